"""The definitions that authors take for granted: Rademacher complexity, KL and covariance."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    fresh,
    is_a,
    limits,
    member,
    name,
    names_in,
)
from symbounds.manuscript.elaboration.comparisons import Comparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.randomness import drawn_by
from symbounds.manuscript.elaboration.worded import ERM
from symbounds.manuscript.justification.goals import ABOVE, Estimate, Goal, by_convention
from symbounds.manuscript.justification.proofs import Rule, Step, guessed_step

_RISKS = ("R", "L", "err", "Err", "epsilon")


def estimates(goal: Goal) -> Iterator[Estimate]:
    defined = {
        fact.subject.letter for fact in goal.premises.facts if fact.subject and _defines(fact)
    }
    for call in goal.atoms(Head.CALL):
        if call.letter not in defined:
            for value in dict.fromkeys(
                (*_complexities(goal, call), *_divergences(goal, call), *_covariances(call))
            ):
                yield by_convention(call, value)
    for mean in goal.atoms(Head.MEAN):
        for other in goal.atoms(Head.CALL) if _is_complexity(mean.body) else ():
            is_same = mean.body.letter == other.letter and mean.body.parts[1:] == other.parts[1:]
            if is_same and _is_empirical(mean.body) and not _is_empirical(other):
                yield by_convention(mean, other)


def minimisers(goal: Goal) -> Iterator[Estimate]:
    """What the text calls an empirical risk minimiser does best on the sample, in its class."""
    risks = [call for call in goal.atoms(Head.CALL) if _is_empirical_risk(call)]
    if len(risks) < 2:
        return
    said = ((f, a) for f in goal.premises.facts for a in atoms_in(f.claim.gap) if a.label == ERM)
    for (fact, best), (one, other) in product(said, permutations(risks, 2)):
        if one.parts == (other.parts[0], best.body):
            claim = Comparison(other - one, ">=")
            rival = Comparison(Atom(Head.HOLDS, "in the class", (other.body,)) - 1, "=")
            guess = guessed_step(rival)
            step = Step(Rule.GIVEN, claim, (guess,), replace(fact, claim=claim))
            yield Estimate(one, other, ABOVE, lambda step=step: step)  # type: ignore[misc]


def _is_empirical_risk(call: Atom) -> bool:
    scripts = {each.letter for each in names_in(call.parts[0]) - {call.family}}
    is_plain = len(call.parts) == 2 and scripts <= {"S", "n", "m"}
    return is_plain and call.letter in _RISKS and _is_empirical(call)


def _defines(fact: Fact) -> bool:
    is_own = fact.status is Status.DEFINED and fact.subject is not None
    return is_own and any(atom.is_a(Head.MEAN) for atom in all_atoms(fact.claim.gap))


def _is_complexity(call: Expr) -> bool:
    if not isinstance(call, Atom) or not call.is_a(Head.CALL) or len(call.parts) != 2:
        return False
    of_a_class = isinstance(call.body, Atom) and (call.body.bound or call.body.letter.isupper())
    return bool(of_a_class) and call.letter in letters.COMPLEXITIES


def _is_empirical(call: Atom) -> bool:
    scripts = names_in(call.parts[0]) - {call.family}
    return "hat" in call.marks or any(each.letter == "S" for each in scripts)


def _complexities(goal: Goal, call: Atom) -> Iterator[Expr]:
    """The usual definition, in the signs, points and mean of the other side."""
    for mean in goal.atoms(Head.MEAN) if _is_complexity(call) else ():
        drawn = drawn_by(mean)
        is_over_signs = bool(drawn) and all(each.letter in letters.SIGNS for each in drawn)
        if mean.parts[1] != 1 or (drawn and is_over_signs != _is_empirical(call)):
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


def _divergences(goal: Goal, call: Atom) -> Iterator[Expr]:
    if call.letter == "KL" and len(call.parts) == 3 and is_a(call.parts[0], Head.NAME):
        for mean in goal.atoms(Head.MEAN):
            if mean.parts[:2] == (call.parts[1], 1) and len(mean.bound) == 1:
                own = goal.entering(mean)[1]
                first, second = (Atom(Head.CALL, "", (law, *own.bound)) for law in call.parts[1:])
                yield own.with_body(sympy.log(first / second))


def _covariances(call: Atom) -> Iterator[Expr]:
    if call.letter.lower() == "cov" and len(call.parts) == 3 and is_a(call.parts[0], Head.NAME):
        one, other = call.parts[1:]
        means = [Atom(Head.MEAN, "", (0, 1, body)) for body in (one * other, one, other)]
        yield means[0] - means[1] * means[2]
