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


def assume(
    claim: object,
    *,
    failure: object = None,
    tail: object = None,
    name: str = "mine",
    assuming: Iterable[object] = (),
    random: Iterable[object] = (),
) -> Bound:
    """Assume any inequality: always, except with probability `failure`, or as a `tail`.

    A tail's claim is the event whose probability is at most `tail`. The symbols that stand only on
    the left are quantities, unless `random` lists those; the others are parameters.
    """
    options = {"failure": failure, "tail": tail, "assuming": assuming, "random": random}
    return Bound.from_assumption(claim, name=name, **options)


def add(*bounds: str | Bound, shares: Iterable[object] | None = None) -> Bound:
    """The sum of bounds. Those that may fail divide one failure probability, equally by default."""
    return Bound.sum_of(_bounds(bounds), shares)


def minimum(*bounds: str | Bound, shares: Iterable[object] | None = None) -> Bound:
    """The least of bounds on one thing, which divide one failure probability as in `add`."""
    return Bound.minimum_of(_bounds(bounds), shares)


def _bounds(given: Iterable[str | Bound]) -> list[Bound]:
    return [each if isinstance(each, Bound) else theorem(each) for each in given]
