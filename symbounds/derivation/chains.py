"""The ways to get a bound: by name or chain, as a lemma, or as the least of several."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from symbounds.derivation.bound import Bound
from symbounds.derivation.chain_text import read_chain

RULES = Bound.rule_names()


def theorem(name: str) -> Bound:
    """A theorem of the catalogue, with each later theorem or rule of a chain applied in turn."""
    return read_chain(Bound, name)


def lemma(
    claim: object, *, name: str = "mine", assuming: Iterable[object] = (), failure: object = None
) -> Bound:
    """Assume a bound of your own, such as `"rad <= sqrt(k/m)"`. What uses it is marked."""
    return Bound.from_lemma(claim, name=name, assuming=assuming, failure=failure)


def best(bounds: Sequence[Bound]) -> Bound:
    """The least of several confidence bounds on one quantity, at the sum of their failures."""
    return Bound.least_of(bounds)


def as_bound(given: "str | Bound") -> Bound:
    """A bound, given as itself or by name, in plain symbols."""
    if isinstance(given, Bound):
        return replace(given, own=frozenset()) if given.own else given
    return theorem(given)
