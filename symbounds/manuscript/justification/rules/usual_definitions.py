"""The definitions that authors take for granted: Rademacher complexity and covariance."""

from collections.abc import Iterator

from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.randomness import drawn_by
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    fresh,
    is_a,
    limits,
    member,
    name,
    names_in,
)
from symbounds.manuscript.justification.goals import Goal, Replacement, by_convention


def estimates(goal: Goal) -> Iterator[Replacement]:
    defined = {
        fact.subject.letter for fact in goal.premises.facts if fact.subject and _defines(fact)
    }
    for call in goal.atoms(Head.CALL):
        if call.letter not in defined:
            for value in dict.fromkeys((*_complexities(goal, call), *_covariances(call))):
                yield by_convention(call, value)
    for mean in goal.atoms(Head.MEAN):
        for other in goal.atoms(Head.CALL) if _is_complexity(mean.body) else ():
            is_same = mean.body.letter == other.letter and mean.body.parts[1:] == other.parts[1:]
            if is_same and is_empirical(mean.body) and not is_empirical(other):
                yield by_convention(mean, other)


def _defines(fact: Fact) -> bool:
    is_own = fact.status is Status.DEFINED and fact.subject is not None
    inside = all_atoms(fact.claim.gap)
    is_by_another = any(map(_is_complexity, set(inside) - {fact.subject}))
    return is_own and any(atom.is_a(Head.MEAN) for atom in inside) and not is_by_another


def _is_complexity(call: Expr) -> bool:
    if not isinstance(call, Atom) or not call.is_a(Head.CALL) or len(call.parts) != 2:
        return False
    of_a_class = isinstance(call.body, Atom) and (call.body.bound or call.body.letter.isupper())
    return bool(of_a_class) and call.letter in letters.COMPLEXITIES


def is_empirical(call: Atom) -> bool:
    scripts = names_in(call.parts[0]) - {call.family}
    return "hat" in call.marks or any(each.letter == "S" for each in scripts)


def _complexities(goal: Goal, call: Atom) -> Iterator[Expr]:
    """The usual definition, in the signs, points and mean of the other side."""
    for mean in goal.atoms(Head.MEAN) if _is_complexity(call) else ():
        drawn = drawn_by(mean)
        is_over_signs = bool(drawn) and all(each.letter in letters.SIGNS for each in drawn)
        if mean.parts[1] != 1 or (drawn and is_over_signs != is_empirical(call)):
            continue
        for total in (atom for atom in all_atoms(mean) if atom.is_a(Head.SUM)):
            own = [
                a
                for a in all_atoms(total.body)
                if a.is_a(Head.INDEX) and a.parts[1:] == total.bound
            ]
            signs = [atom for atom in own if atom.letter in letters.SIGNS]
            points = [atom for atom in own if atom.letter.lower() in ("x", "z")]
            ends = limits(total)
            if len(signs) == len(points) == 1 and ends and ends[0] == 1:
                function = fresh(name("f"), mean.free.union(goal.frame.variables))
                body = total.with_body(signs[0] * Atom(Head.CALL, "", (function, points[0])))
                best = Atom(Head.SUPREMUM, "", (member(function, call.body), body), (function,))
                yield mean.with_body(best) / ends[1]


def _covariances(call: Atom) -> Iterator[Expr]:
    if call.letter.lower() == "cov" and len(call.parts) == 3 and is_a(call.parts[0], Head.NAME):
        one, other = call.parts[1:]
        means = [Atom(Head.MEAN, "", (0, 1, body)) for body in (one * other, one, other)]
        yield means[0] - means[1] * means[2]
