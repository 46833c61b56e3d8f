"""A finite model in which a lone claim is certainly false."""

import re
from collections.abc import Sequence
from contextlib import suppress

import sympy

from symbounds.core.errors import SymboundsError
from symbounds.latex.read.spelling_tables import LETTERS
from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.answers import RefutedStep
from symbounds.manuscript.diagnosis.model_sampling import ModelSampler
from symbounds.manuscript.diagnosis.model_views import ModelView
from symbounds.manuscript.diagnosis.models import Model, NoValueError, OutOfWorkError
from symbounds.manuscript.diagnosis.roles import MOST_VALUES
from symbounds.manuscript.diagnosis.witness_words import in_words, witness_of
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.step_atoms import (
    AVERAGES,
    INFINITY,
    RANGED,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    limits,
    terms,
)
from symbounds.manuscript.justification.link_questions import LinkQuestion

_ATTEMPTS = 40
_RESERVED = letters.INDICATORS | {"E", "P", "Omega", "emptyset", "varnothing", "dots"}
_NUMBER = re.compile(r"-?\d+(/\d+)?")


def counterexample(question: LinkQuestion, integers: Sequence[str]) -> RefutedStep | None:
    """Floats propose the model, and exact arithmetic checks it against every condition."""
    said = [fact for fact in question.facts if fact.places]
    texts = (*question.values, *(fact.claim.gap for fact in said))
    atoms = [atom for text in texts for atom in all_atoms(text)]
    if not all(map(_has_one_meaning, atoms)) or _has_components(atoms):
        return None
    with suppress(OutOfWorkError, NoValueError, SymboundsError):
        view = ModelView(lambda side: side, question.facts)
        sampler = ModelSampler(question.values, view, question.premises)
        is_sampled = any(fact.variables & sampler.roles.numbers for fact in said)
        if is_sampled or not all(fact in sampler.facts for fact in said):
            return None
        for rough in sampler.models(_ATTEMPTS):
            sampler.roles.work = MOST_VALUES
            with suppress(NoValueError, SymboundsError):
                model = None if rough.holds(question.claim) else rough.copy(exact=True)
                if model and _refutes(model, sampler, question) and _is_whole(model, integers):
                    return _refuted(model, question)
    return None


def _has_one_meaning(atom: Atom) -> bool:
    """A function or a law may be a particular one, and a range may be more than a model has."""
    if atom.is_a(*RANGED):
        extent = atom.parts[0]
        is_a_set = is_a(extent, Head.HOLDS) and extent.label == "in"
        is_unknown = is_a_set and is_a(extent.parts[1], Head.NAME) and not extent.parts[1].marks
        return (bool(limits(atom)) and INFINITY not in atom.free) or is_unknown
    if atom.is_a(*AVERAGES):
        return atom.parts[0] == 0 and not atom.bound
    if atom.is_a(Head.NORM, Head.INNER):
        has_number = any(term.is_number for part in atom.parts[:-1] for term in terms(part))
        known = (0, 1, 2, INFINITY) if atom.is_a(Head.NORM) else (0,)
        return atom.parts[-1] in known and not has_number
    if atom.is_a(Head.HOLDS) and atom.label != "in":
        return all(is_a(part, Head.NAME, Head.INDEX) for part in atom.parts)
    if atom.is_a(Head.NAME):
        is_a_letter = len(atom.letter) == 1 or atom.letter in LETTERS
        return is_a_letter and atom.letter not in _RESERVED and not atom.marks
    return not atom.is_a(Head.CALL, Head.OPAQUE, Head.ORDERED, Head.INTEGRAL)


def _has_components(atoms: Sequence[Atom]) -> bool:
    """A model does not know that `x_i` is a component of the vector x."""
    vectors = [part for atom in atoms if atom.is_a(Head.NORM, Head.INNER) for part in atom.parts]
    vectors += [a.body for v in vectors for a in all_atoms(v) if a.is_a(*RANGED, *AVERAGES)]
    whole = {atom for vector in vectors for atom in atoms_in(vector)}
    return any(atom.is_a(Head.INDEX) and atom.parts[0] in whole for atom in atoms)


def _refutes(model: Model, sampler: ModelSampler, question: LinkQuestion) -> bool:
    is_met = all(sampler.meets(model, fact) for fact in sampler.facts) and not sampler.unmet
    return is_met and not model.holds(question.claim)


def _is_whole(model: Model, integers: Sequence[str]) -> bool:
    letters = {re.split(r"[_^]", each.lstrip("\\"))[0] for each in integers}
    if any(each.letter in letters for each in model.roles.random):
        return False
    named = (v for key, v in model.table.items() if getattr(key[0], "letter", "") in letters)
    return all(value.is_Integer for value in named)


def _refuted(model: Model, question: LinkQuestion) -> RefutedStep:
    values = witness_of(model, question.values)
    left, right = map(model.value, question.values)
    spelled = {spoken(name): value for name, value in values.items()}
    numbers = {
        sympy.Symbol(name): sympy.Rational(value)
        for name, value in spelled.items()
        if _NUMBER.fullmatch(value)
    }
    return RefutedStep(numbers, spelled, in_words(values, (left, right), question.sign))
