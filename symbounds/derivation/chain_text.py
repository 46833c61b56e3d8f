"""Reading a chain: `binary+massart_growth`, `finite_class+two_sided+rescale(0, M)`."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from functools import lru_cache
from typing import Any, Protocol, Self, TypeVar, cast

from symbounds.catalog import CATALOG
from symbounds.core.brackets import closing, split_outside
from symbounds.core.errors import (
    InputError,
    LimitError,
    SymboundsError,
    UnsoundStepError,
    nearest_hint,
)
from symbounds.derivation import rules
from symbounds.derivation.formula_text import names_in
from symbounds.derivation.inputs import read_condition, read_expression
from symbounds.intervals import as_typed

MAX_LINKS = 100
MAX_DEPTH = 20
_LINK = re.compile(r"(\w+|(?=\())\s*(?:\((.*)\))?", re.DOTALL)
_ASSUMED_OPTION = re.compile(r"(name|failure|tail|random)\s*=")
_KEYWORD = re.compile(r"(\w+)\s*=(?!=)(.*)", re.DOTALL)


class Chainable(Protocol):
    """What a chain needs of a bound. Each of its `rule_names` is a method too."""

    @classmethod
    def rule_names(cls) -> tuple[str, ...]: ...
    @classmethod
    def from_theorem(cls, name: str) -> Self: ...
    @classmethod
    def from_lemma(
        cls, claim: object, *, assuming: Any, name: str = ..., failure: Any = ...
    ) -> Self: ...
    @classmethod
    def from_assumption(cls, claim: object, *, assuming: Any, name: str = ...) -> Self: ...
    @classmethod
    def sum_of(cls, bounds: Sequence[Self], shares: object = ...) -> Self: ...
    @classmethod
    def minimum_of(cls, bounds: Sequence[Self], shares: object = ...) -> Self: ...
    @classmethod
    def least_of(cls, bounds: Sequence[Self]) -> Self: ...
    def using(self, lemma: Self) -> Self: ...
    def typed_as(self, text: str) -> Self: ...


B = TypeVar("B", bound=Chainable)


def read_chain(kind: type[B], text: str) -> B:
    """The bound that a chain derives."""
    if not isinstance(text, str):
        raise InputError(f"a theorem is named by text; got {as_typed(text)}")
    return cast(B, _remembered(kind, text, 0))


def with_random(text: str, names: Set[str]) -> str:
    """The chain, with these names among the quantities of each assumption that mentions them."""
    for call in reversed(list(re.finditer(r"\bassumed\(", text))):
        end = closing(text, call.end() - 1)
        arguments = split_outside(text[call.end() : end], ",")
        options = _options(a for a in arguments if _ASSUMED_OPTION.match(a))
        claim, chance = (
            read_condition(arguments[0]),
            options.get("failure", options.get("tail", "0")),
        )
        usual = map(str, rules.assuming.quantities_of(claim, read_expression(chance, "")))
        random = {*(names_in(options.get("random", "")) or usual), *names & names_in(arguments[0])}
        kept = (a for a in arguments if not a.startswith("random="))
        text = (
            f"{text[: call.end()]}{', '.join(kept)}, random={' '.join(sorted(random))}{text[end:]}"
        )
    return text


def _chain(kind: type[B], text: str, depth: int) -> B:
    links = split_outside(text, "+")
    if len(links) > MAX_LINKS:
        raise LimitError(f"a chain may have {MAX_LINKS} links; this one has {len(links)}")
    if depth > MAX_DEPTH:
        raise LimitError(f"a chain may have brackets {MAX_DEPTH} deep")
    if not all(links):
        raise InputError(f"the chain {as_typed(text)!r} has an empty link")
    bound, waiting = _source(kind, links[0], depth), links[1:]
    while waiting:
        bound, waiting = _continued(bound, waiting, depth)
    return bound.typed_as("".join(text.split()))


_remembered: Callable[..., Any] = lru_cache(maxsize=1024)(_chain)


def _continued(bound: B, links: list[str], depth: int) -> tuple[B, list[str]]:
    """The bound after the first link, and the links that are left.

    A theorem that does not fit alone may fit once the next ones are put into it.
    """
    name, arguments = _parsed(links[0])
    if name in (*bound.rule_names(), "using"):
        return _apply(bound, name, arguments), links[1:]
    inner = _source(type(bound), links[0], depth, follows=True)
    try:
        return bound.using(inner), links[1:]
    except UnsoundStepError:
        with suppress(SymboundsError):
            for taken, link in enumerate(links[1:], 2):
                inner = inner.using(_source(type(bound), link, depth))
                with suppress(UnsoundStepError):
                    return bound.using(inner), links[taken:]
        raise


def _source(kind: type[B], link: str, depth: int, *, follows: bool = False) -> B:
    name, arguments = _parsed(link)
    if not name:
        return _chain(kind, link[1:-1], depth + 1)
    if name == "min" and arguments:
        return kind.least_of([_chain(kind, argument, depth + 1) for argument in arguments])
    if name in ("add", "minimum"):
        named = [a for a in arguments if re.match(r"shares\s*=", a)]
        parts = [_chain(kind, a, depth + 1) for a in arguments if a not in named]
        return (kind.sum_of if name == "add" else kind.minimum_of)(parts, **_options(named))
    if name == "assumed":
        named = [a for a in arguments if _ASSUMED_OPTION.match(a)]
        claim, *conditions = [a for a in arguments if a not in named] or [""]
        return kind.from_assumption(claim, assuming=conditions, **_options(named))
    if name == "lemma":
        named = [a for a in arguments if re.match(r"(name|failure)\s*=", a)]
        relations = [a for a in arguments if a not in named]
        if not relations:
            raise InputError("a lemma needs a claim, as in lemma(rad <= sqrt(k/m))")
        return kind.from_lemma(relations[0], assuming=relations[1:], **_options(named))
    if name in kind.rule_names():
        raise InputError(f"{name} is a rule, so it follows a theorem, as in hoeffding+two_sided")
    if follows and name not in CATALOG:
        hint = (
            nearest_hint(name, [*CATALOG, *kind.rule_names()])
            or "; `symbounds list` shows the theorems"
        )
        raise InputError(f"no theorem or rule is called {as_typed(name)!r}{hint}")
    bound = kind.from_theorem(name)
    return _apply(bound, "specialise", arguments) if arguments else bound


def _apply(bound: B, name: str, arguments: list[str]) -> B:
    named = [a for a in arguments if name != "assume" and _KEYWORD.fullmatch(a)]
    positional, options = [a for a in arguments if a not in named], _options(named)
    method = getattr(bound, name)
    try:
        inspect.signature(method).bind(*positional, **options)
    except TypeError as error:
        raise InputError(f"the rule {name} cannot take these arguments: {error}") from None
    derived: B = method(*positional, **options)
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
    return parts[1], split_outside(parts[2], ",") if parts[2] and parts[2].strip() else []
