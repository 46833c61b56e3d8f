"""Bounds by name: `binary+massart_growth`, `finite_class+two_sided+rescale(0, M)`."""

import inspect
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from symbounds.catalog import CATALOG
from symbounds.core.arguments import several
from symbounds.core.domain import declared_domain
from symbounds.core.errors import (
    InputError,
    LimitError,
    SymboundsError,
    UnsoundStepError,
    nearest_hint,
)
from symbounds.core.plain import plain
from symbounds.derivation import rules
from symbounds.derivation.bound import Bound
from symbounds.derivation.deriving import Deriving
from symbounds.derivation.inputs import read_condition, read_conditions, read_expression
from symbounds.derivation.own_symbols import own_symbols
from symbounds.derivation.steps import cite
from symbounds.intervals import as_typed

MAX_LINKS = 100
MAX_DEPTH = 20
RULES = tuple(
    name
    for name, member in vars(Deriving).items()
    if inspect.isfunction(member) and not name.startswith("_") and name != "using"
)
_LINK = re.compile(r"(\w+|(?=\())\s*(?:\((.*)\))?", re.DOTALL)
_KEYWORD = re.compile(r"(\w+)\s*=(?!=)(.*)", re.DOTALL)


def theorem(name: str) -> Bound:
    """A theorem of the catalogue, with each later theorem or rule of a chain applied in turn."""
    if not isinstance(name, str):
        raise InputError(f"a theorem is named by text; got {as_typed(name)}")
    return _chain(name)


def lemma(
    claim: object, *, name: str = "mine", assuming: Iterable[object] = (), failure: object = None
) -> Bound:
    """Assume a bound of your own, such as `"rad <= sqrt(k/m)"`. What uses it is marked."""
    assuming = several(assuming)
    relation, conditions = read_condition(claim), read_conditions(assuming)
    chance = None if failure is None else read_expression(failure, "failure")
    own = own_symbols(claim, assuming, failure)
    declared = read_conditions(declared_domain(own).conditions)
    step = rules.lemmas.lemma(name, relation, (*conditions, *declared), chance)
    texts = [*map(plain, (relation, *conditions, *declared)), f"name={step.statement.name}"]
    texts += [] if chance is None else [f"failure={plain(chance)}"]
    return Bound(
        rules.parameters.with_assumptions(step, own)[0], f"lemma({', '.join(texts)})", own=own
    )


def best(bounds: Sequence[Bound]) -> Bound:
    """The least of several confidence bounds on one quantity, at the sum of their failures."""
    step = rules.unions.best_of([bound.step for bound in bounds])
    own = own_symbols([bound.own for bound in bounds])
    return Bound(step, f"min({', '.join(bound.name for bound in bounds)})", own=own)


def as_bound(given: "str | Bound") -> Bound:
    """A bound, given as itself or by name, in plain symbols."""
    if isinstance(given, Bound):
        return replace(given, own=frozenset()) if given.own else given
    return theorem(given)


@lru_cache(maxsize=1024)
def _chain(text: str, depth: int = 0) -> Bound:
    links = _split(text, "+")
    if len(links) > MAX_LINKS:
        raise LimitError(f"a chain may have {MAX_LINKS} links; this one has {len(links)}")
    if depth > MAX_DEPTH:
        raise LimitError(f"a chain may have brackets {MAX_DEPTH} deep")
    if not all(links):
        raise InputError(f"the chain {as_typed(text)!r} has an empty link")
    bound, waiting = _source(links[0], depth), links[1:]
    while waiting:
        bound, waiting = _continued(bound, waiting, depth)
    return replace(bound, typed="".join(text.split()))


def _continued(bound: Bound, links: list[str], depth: int) -> tuple[Bound, list[str]]:
    """The bound after the first link, and the links that are left.

    A theorem that does not fit alone may fit once the next ones are put into it.
    """
    name, arguments = _parsed(links[0])
    if name in (*RULES, "using"):
        return _apply(bound, name, arguments), links[1:]
    inner = _source(links[0], depth, follows=True)
    try:
        return bound.using(inner), links[1:]
    except UnsoundStepError:
        with suppress(SymboundsError):
            for taken, link in enumerate(links[1:], 2):
                inner = inner.using(_source(link, depth))
                with suppress(UnsoundStepError):
                    return bound.using(inner), links[taken:]
        raise


def _source(link: str, depth: int, *, follows: bool = False) -> Bound:
    name, arguments = _parsed(link)
    if not name:
        return _chain(link[1:-1], depth + 1)
    if name == "min" and arguments:
        return best([_chain(argument, depth + 1) for argument in arguments])
    if name == "lemma":
        named = [a for a in arguments if re.match(r"(name|failure)\s*=", a)]
        relations = [a for a in arguments if a not in named]
        if not relations:
            raise InputError("a lemma needs a claim, as in lemma(rad <= sqrt(k/m))")
        return lemma(relations[0], assuming=relations[1:], **_options(named))
    if name in RULES:
        raise InputError(f"{name} is a rule, so it follows a theorem, as in hoeffding+two_sided")
    if follows and name not in CATALOG:
        hint = nearest_hint(name, [*CATALOG, *RULES]) or "; `symbounds list` shows the theorems"
        raise InputError(f"no theorem or rule is called {as_typed(name)!r}{hint}")
    bound = Bound(cite(name), name)
    return _apply(bound, "specialise", arguments) if arguments else bound


def _apply(bound: Bound, name: str, arguments: list[str]) -> Bound:
    named = [a for a in arguments if name != "assume" and _KEYWORD.fullmatch(a)]
    positional, options = [a for a in arguments if a not in named], _options(named)
    method = getattr(bound, name)
    try:
        inspect.signature(method).bind(*positional, **options)
    except TypeError as error:
        raise InputError(f"the rule {name} cannot take these arguments: {error}") from None
    derived: Bound = method(*positional, **options)
    return derived


def _options(arguments: Iterable[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for argument in arguments:
        name, _, value = (part.strip() for part in argument.partition("="))
        if name in options:
            raise InputError(f"{name} is given twice")
        options[name] = value
    return options


def _parsed(link: str) -> tuple[str, list[str]]:
    parts = _LINK.fullmatch(link)
    if not parts:
        raise InputError(f"{as_typed(link)!r} is not a theorem's name, nor a rule(with, arguments)")
    return parts[1], _split(parts[2], ",") if parts[2] and parts[2].strip() else []


def _split(text: str, separator: str) -> list[str]:
    """The pieces between the separators that stand outside all brackets."""
    pieces, depth, start = [], 0, 0
    for offset, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if character == separator and depth == 0:
            pieces.append(text[start:offset].strip())
            start = offset + 1
    return [*pieces, text[start:].strip()]
