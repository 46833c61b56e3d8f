"""Bounds by name: `binary+massart_growth`, `finite_class+two_sided+rescale(0, M)`."""

import inspect
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from symbounds.catalog import CATALOG
from symbounds.core.errors import InputError, LimitError, nearest_hint
from symbounds.derivation import rules
from symbounds.derivation.bound import Bound
from symbounds.derivation.deriving import Deriving
from symbounds.derivation.inputs import read_condition, read_conditions, read_expression
from symbounds.derivation.steps import cite
from symbounds.intervals import as_typed

MAX_LINKS = 100
RULES = tuple(
    name
    for name, member in vars(Deriving).items()
    if inspect.isfunction(member) and not name.startswith("_") and name != "using"
)
_LINK = re.compile(r"(\w+)\s*(?:\((.*)\))?", re.DOTALL)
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
    conditions = read_conditions(assuming)
    chance = None if failure is None else read_expression(failure, "failure")
    return Bound(rules.lemmas.lemma(name, read_condition(claim), conditions, chance))


def as_bound(given: "str | Deriving") -> Bound:
    """A bound, given as itself or by name."""
    if isinstance(given, Deriving):
        return given if isinstance(given, Bound) else Bound(given.step)
    return theorem(given)


@lru_cache(maxsize=1024)
def _chain(text: str) -> Bound:
    links = _split(text, "+")
    if len(links) > MAX_LINKS:
        raise LimitError(f"a chain may have {MAX_LINKS} links; this one has {len(links)}")
    if not all(links):
        raise InputError(f"the chain {as_typed(text)!r} has an empty link")
    bound = _source(*_parsed(links[0]))
    for link in links[1:]:
        bound = _apply(bound, *_parsed(link))
    return replace(bound, chain="".join(text.split()))


def _source(name: str, arguments: list[str]) -> Bound:
    if name == "lemma":
        named = [a for a in arguments if re.match(r"(name|failure)\s*=", a)]
        relations = [a for a in arguments if a not in named]
        if not relations:
            raise InputError("a lemma needs a claim, as in lemma(rad <= sqrt(k/m))")
        return lemma(relations[0], assuming=relations[1:], **_options(named))
    if name in RULES:
        raise InputError(f"{name} is a rule, so it follows a theorem, as in hoeffding+two_sided")
    bound = Bound(cite(name))
    return _apply(bound, "specialise", arguments) if arguments else bound


def _apply(bound: Bound, name: str, arguments: list[str]) -> Bound:
    if name not in RULES:
        if name not in CATALOG and name != "lemma":
            hint = nearest_hint(name, [*CATALOG, *RULES]) or "; `symbounds list` shows the theorems"
            raise InputError(f"no theorem or rule is called {as_typed(name)!r}{hint}")
        return bound.using(_source(name, arguments))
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
