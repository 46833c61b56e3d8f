"""Rules for uniform random signs, and for labels that are 1 or -1."""

from collections.abc import Iterator
from functools import partial

import sympy
from sympy import Add, Expr, Mul

from symbounds.manuscript.elaboration.comparisons import (
    ZeroComparison,
)
from symbounds.manuscript.elaboration.facts import Status
from symbounds.manuscript.elaboration.randomness import drawn_by
from symbounds.manuscript.elaboration.step_atoms import (
    BINDERS,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    in_order,
    name,
    names_in,
    rebuilt,
    replaced,
    substituted,
    terms,
)
from symbounds.manuscript.justification.goals import (
    EQUAL,
    Goal,
    Replacement,
)
from symbounds.manuscript.justification.proofs import Rule
from symbounds.manuscript.justification.rules.random_variables import (
    averages,
    by_law,
    is_sign,
    varying_in,
)


def estimates(goal: Goal) -> Iterator[Replacement]:
    for mean in goal.atoms(Head.MEAN):
        if mean.parts[1] == 1:
            yield from _of_signs(goal, goal.entering(mean)[1])


def disagreements(goal: Goal) -> Iterator[Replacement]:
    """Whether a prediction and a label agree is (1 + their product)/2, if both are 1 or -1."""
    inside = all_atoms(goal.gap)
    bodies = (goal.gap, *(atom.body for atom in inside if atom.bound or atom.is_a(Head.MEAN)))
    products = [{atom.family for atom in atoms_in(term)} for body in bodies for term in terms(body)]
    for event in (atom for atom in inside if atom.is_a(Head.ZERO)):
        pair = atoms_in(event.body)
        is_difference = len(pair) == 2 and event.body in (pair[0] - pair[1], pair[1] - pair[0])
        if not is_difference or not any({a.family for a in pair} <= each for each in products):
            continue
        unsaid = [each for each in pair if not goal.premises.randomness.has(each.family, "unit")]
        if all(_may_be_label(goal, each) or _may_be_prediction(goal, each) for each in unsaid):
            guesses = [ZeroComparison(each**2 - 1, "=") for each in unsaid]
            for holder in (atom for atom in goal.atoms() if event in all_atoms(atom)):
                value = rebuilt(holder, {event: (1 + Mul(*pair)) / 2}.get)
                yield goal.guessing(Rule.LABELS, holder, value, EQUAL, *guesses, cost=0)


def _may_be_prediction(goal: Goal, atom: Atom) -> bool:
    """Whether it is an h(x) to which the text gives no other values than 1 and -1."""
    has, function = goal.premises.randomness.has, name(atom.letter)
    said = (a for fact in goal.premises.facts if fact.places for a in atoms_in(fact.claim.gap))
    is_ranged = has(function, "onto other values") or any(a.letter == atom.letter for a in said)
    is_signed = has(function, "onto signs") or not is_ranged
    return atom.is_a(Head.CALL) and atom.letter in ("h", "c") and is_signed


def _of_signs(goal: Goal, mean: Atom) -> Iterator[Replacement]:
    """A function of one sign has the mean of its two values."""
    drawn = in_order(drawn_by(mean))
    if len(drawn) == 1 and not mean.bound and goal.premises.randomness.is_sign(drawn[0]):
        is_single = not any(atom.parts[:1] == (drawn[0],) for atom in all_atoms(mean.body))
        ends = [substituted(mean.body, {drawn[0]: sympy.Integer(each)}) for each in (1, -1)]
        if is_single and goal.premises.randomness.is_fixed(ends[0], mean):
            yield by_law(goal, Rule.SIGNS, mean, Add(*ends) / 2, set(drawn))
            return
    about = varying_in(goal, mean.body, mean)
    signs = [atom for atom in about if is_sign(goal, atom)]
    if len(signs) != 1 or not averages(mean, signs[0]):
        return
    others = about - {signs[0]}
    is_apart = all(atom.letter in ("x", "y", "z", "X", "Y", "Z") for atom in others)
    hidden = (each for atom in others for each in atom.free)
    if any(goal.premises.randomness.may_rest_on(each, signs) for each in hidden):
        return
    if is_apart and signs[0] in atoms_in(mean.body) and not _hides(mean.body, signs[0]):
        values = (replaced(mean.body, signs[0], sympy.Integer(each)) for each in (1, -1))
        yield by_law(goal, Rule.SIGNS, mean, mean.with_body(Add(*values) / 2), about)


def _hides(body: Expr, sign: Atom) -> bool:
    return any(sign.family in atom.free for atom in atoms_in(body) if atom != sign)


def symmetries(goal: Goal) -> Iterator[Replacement]:
    """Signs keep their law when they are turned, or multiplied by labels."""
    means = [mean for mean in goal.atoms(Head.MEAN) if mean.parts[1] == 1]
    for mean in means if len(means) > 1 else ():
        inside = all_atoms(mean)
        signs = {atom.family for atom in inside if is_sign(goal, atom) and averages(mean, atom)}
        if len(signs) != 1 or any(a.bound and not signs.isdisjoint(a.bound) for a in inside[1:]):
            continue
        (sign,) = signs
        about = {atom for atom in inside if atom.family == sign and atom.parts}
        taken = {sign, *(variable for atom in inside[1:] for variable in atom.bound)}
        units = (a for a in all_atoms(goal.gap) if a.is_a(Head.INDEX) and a.family not in taken)
        labels = {a.with_body(0) for a in units if len(a.parts) == 2 and _may_be_label(goal, a)}
        for label in (None, *sorted(labels, key=lambda atom: atom.name)):
            for turn in (1, -1)[label is None :]:
                body = _turned(mean.body, sign, partial(_factor, turn, label))
                if body is not None:
                    used = about | ({label} if label is not None else set())
                    yield by_law(goal, Rule.SYMMETRY, mean, mean.with_body(body), used)


def _may_be_label(goal: Goal, atom: Atom) -> bool:
    """Whether it is 1 or -1, or is a y of which the text gives no other range."""
    said = (
        f.claim.gap for f in goal.premises.facts if f.status in (Status.ASSUMED, Status.DEFINED)
    )
    outside = (Head.CALL, *BINDERS)
    own = (g for g in said for a in atoms_in(g) if atom.family in a.free and not a.is_a(*outside))
    is_real = atom.family is not None and goal.premises.unstated.is_any_real(atom.family)
    has_range = is_real or not all(map(_is_by_a_classifier, own))
    is_usual = atom.family is not None and atom.family.label == "y" and not has_range
    return is_usual or goal.premises.randomness.has(atom.family, "unit")


def _is_by_a_classifier(gap: Expr) -> bool:
    r"""As `y = \mathrm{sgn}(h(x))` and `y h(x) > 0` are."""
    calls = [atom for atom in atoms_in(gap) if atom.is_a(Head.CALL)]
    is_a_margin = any(len(atoms_in(term)) == 2 for term in terms(gap))
    return len(calls) == 1 and (is_a_margin or calls[0].letter in ("sgn", "sign"))


def _factor(turn: int, label: Atom | None, index: Expr) -> Expr:
    return turn * (sympy.S.One if label is None else label.with_body(index))


def _turned(expr: Expr, sign: Atom | None, factor: partial[Expr]) -> Expr | None:
    """The expression with each sign multiplied, or None if the signs also stand as one vector."""

    def is_one(atom: Atom) -> bool:
        return atom.is_a(Head.INDEX) and atom.parts[0] == sign and len(atom.parts) == 2

    is_lost = sign in names_in(rebuilt(expr, lambda atom: sympy.S.One if is_one(atom) else None))
    turned = rebuilt(expr, lambda atom: factor(atom.body) * atom if is_one(atom) else None)
    return None if is_lost else turned
