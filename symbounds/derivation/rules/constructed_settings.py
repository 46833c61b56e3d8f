"""Applying a bound to constructed objects, which the rules that change a setting all do."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import starmap

from symbounds.catalog.steps.constructions import READINGS
from symbounds.catalog.steps.setting_lemmas import OFFSET, RANGED, SLOPE
from symbounds.derivation.tactics.closing import NotCarriedError
from symbounds.derivation.tactics.consequences import is_numeric
from symbounds.derivation.tactics.opened import Opened, for_every_copy
from symbounds.derivation.tactics.sides import read_by
from symbounds.statements.concepts import Construction
from symbounds.statements.view import concept_of
from symbounds.terms.sorts import match
from symbounds.terms.substitution import substitute, subterms
from symbounds.terms.tree import Term, Variable


def in_setting(
    opened: Opened,
    values: Mapping[Variable, Term],
    hypotheses: Iterable[Term],
    members: Iterable[Variable] = (),
) -> Opened:
    """The bound for other objects, in the quantities of those that they are made from.

    It is to state these structural `hypotheses`, and to hold for these further `members`.
    """
    changed, members = opened.instantiated(values), tuple(members)
    assumed = (*hypotheses, *filter(is_numeric, changed.assumed))
    changed = replace(
        changed, assumed=tuple(dict.fromkeys(assumed)), ranging=(*changed.ranging, *members)
    )
    read = read_by(changed, READINGS, members)
    for term in (part for stated in read.stated for part in subterms(stated) if concept_of(part)):
        if any(concept_of(part, Construction) for part in term.parts):
            raise NotCarriedError(opened.name, f"its {concept_of(term).name.replace('_', ' ')}")
    return read


def with_objects(opened: Opened, images: Mapping[Term, Term], hypotheses: Iterable[Term]) -> Opened:
    """Likewise for some of its objects, in every copy."""
    return in_setting(opened, dict(starmap(for_every_copy, images.items())), hypotheses)


def structural(opened: Opened) -> list[Term]:
    """What is assumed, but for the numeric conditions."""
    return [term for term in opened.assumed if not is_numeric(term)]


def stated_ranges(opened: Opened) -> Iterator[Term]:
    """The hypotheses that give an object a range. Each has the object, and then the two ends."""
    patterns = [pattern.operator for pattern, _ in RANGED]
    return (term for term in opened.assumed if term.is_a(*patterns))


def image(stated_range: Term, slope: Term, offset: Term) -> Term:
    """The object of a range under a linear map."""
    fits = ((match(pattern, stated_range), mapped) for pattern, mapped in RANGED)
    values, mapped = next((values, mapped) for values, mapped in fits if values is not None)
    return substitute(mapped, {**values, SLOPE: slope, OFFSET: offset})
