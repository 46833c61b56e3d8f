"""Use the document's own definitions, assumptions and earlier results."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import sympy
from sympy import Add, Expr

from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    BINDERS,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_event,
    mapped,
    names_in,
    terms,
)
from symbounds.manuscript.justification.atom_matching import Values, proposals
from symbounds.manuscript.justification.fact_instances import FactInstance
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.goals import (
    EQUAL,
    Goal,
    Lazy,
    Move,
    Replacement,
    estimated,
)
from symbounds.manuscript.justification.proofs import LinkStep, Rule, every
from symbounds.manuscript.justification.spreading import spread

_MOST_NEAR = 4


def _cost(fact: Fact) -> float:
    """An assertion may itself be wrong, so it is tried after a definition or an assumption."""
    return 1.5 if fact.status is Status.ASSERTED else 0.8


def unfoldings(goal: Goal) -> Iterator[Move]:
    """The goal with an equation's value in every place of its subject, at any depth."""
    families = {atom.family or atom.head for atom in all_atoms(goal.gap)}
    for fact in goal.premises.facts:
        if fact.subject is not None and (fact.subject.family or fact.subject.head) in families:
            reasons: list[Lazy] = []
            unfolding = _Unfolding(goal, fact, reasons, _latest(goal, fact))
            gap = _unfolded(unfolding, goal.gap, goal.frame)
            if gap != goal.gap:
                finish = partial(_by_equations, goal, reasons)
                yield Move(ZeroComparison(gap, goal.sign), goal.frame, finish, _cost(fact))


def _by_equations(goal: Goal, reasons: list[Lazy], rest: LinkStep) -> LinkStep | None:
    shown = every(reason() for reason in reasons)
    return LinkStep(Rule.REWRITING, goal.claim, (rest, *shown)) if shown else None


class _Unfolding(NamedTuple):
    """`reasons` collects the instances used. A recurrence is used only at its `latest` term."""

    goal: Goal
    fact: Fact
    reasons: list[Lazy]
    latest: Expr | None


def _latest(goal: Goal, fact: Fact) -> Expr | None:
    """For a recurrence, how far the goal's last term is from that of the definition."""
    assert fact.subject is not None
    if fact.subject.family not in names_in(fact.value) or not fact.variables:
        return None
    own = (atom for atom in all_atoms(goal.gap) if atom.family == fact.subject.family)
    found = (values for atom in own for values in proposals(fact.subject, atom, fact.variables))
    return max(map(_offset, found), default=None)


def _offset(values: Values) -> Expr:
    return Add(*(value.as_coeff_Add()[0] for value in values.values()))


def _unfolded(unfolding: _Unfolding, expr: Expr, frame: Frame) -> Expr:
    goal, fact, reasons, latest = unfolding
    subject, instances = fact.subject, goal.premises.instances(frame)
    assert subject is not None
    needed = subject.free - fact.variables

    def change(atom: Atom) -> Expr:
        if not needed <= atom.free:
            return atom
        for values in [{}] if atom == subject else proposals(subject, atom, fact.variables):
            instance = instances.at(fact, values) if latest in (None, _offset(values)) else None
            if instance and not (fact.is_likely and frame.is_pointwise):
                value = atom - instance.raw.gap
                if atom not in atoms_in(value):
                    reasons.append(partial(_cited, goal, instance, frame))
                    return value
        if atom.is_a(Head.NAME):
            return atom
        inside, own = frame, atom
        if atom.is_a(*BINDERS):
            inside, own = frame.entering(atom, goal.premises.randomness)
        # The x of `x_i` is another thing than the number x. A subscript only names a law.
        kept = 1 if atom.is_a(Head.INDEX, Head.CALL, Head.MEAN, Head.VARIANCE) else 0
        outside = (_unfolded(unfolding, part, frame) for part in own.parts[kept:-1])
        last = [_unfolded(unfolding, own.body, inside)] if own.parts[kept:] else []
        return own.with_parts(*own.parts[:kept], *outside, *last)

    return mapped(expr, change)


def _cited(goal: Goal, instance: FactInstance, frame: Frame) -> LinkStep | None:
    step = goal.premises.cited(instance, frame)
    if step is None or frame == goal.frame:
        return step
    variables = tuple(each for each in frame.variables if each not in goal.frame.variables)
    return goal.discharged(LinkStep(Rule.REWRITING, step.claim, (step,)), frame, variables)


def estimates(goal: Goal) -> Iterator[Replacement]:
    """Each fact about an atom of the goal, solved for it."""
    atoms, instances = goal.atoms(), goal.premises.instances(goal.frame)
    about = dict.fromkeys(each for atom in atoms for each in goal.premises.about(atom, goal.frame))
    for instance in dict.fromkeys(
        each for own in about for each in instances.completed(own, atoms)
    ):
        fact = instance.fact
        is_partial = (fact.variables - fact.implicit) & names_in(instance.claim.gap) - names_in(
            goal.gap
        )
        if fact.status is not Status.STANDING and instance.claim.sign != "!=" and not is_partial:
            why = partial(goal.premises.cited, instance, goal.frame)
            for claim in _without_modulus(instance.claim):
                yield from _solved(goal, claim, why, instance.fact)
    for claim in goal.frame.supposed:
        if claim.sign != "!=" and any(atom.is_a(*BINDERS) for atom in atoms_in(claim.gap)):
            own = goal.premises.normalised(LinkStep(Rule.SUPPOSED, claim), goal.frame)
            yield from _solved(goal, own.claim, lambda own=own: own, None)  # type: ignore[misc]


def _without_modulus(claim: ZeroComparison) -> Iterator[ZeroComparison]:
    yield claim
    for term in terms(claim.gap) if claim.sign != "=" else ():
        scale, part = term.as_coeff_Mul()
        if scale < 0 and isinstance(part, sympy.Abs):
            for sign in (1, -1):
                yield ZeroComparison(claim.gap - term + sign * scale * part.args[0], ">=")


def _solved(
    goal: Goal, claim: ZeroComparison, why: Lazy, fact: Fact | None
) -> Iterator[Replacement]:
    for part in dict.fromkeys(p for term in terms(claim.gap) for p in factors(term)):
        if part.is_number or part not in goal.parts or is_event(part):
            continue
        own = [term for term in terms(claim.gap) if part in factors(term)]
        scale, rest = Add(*(term / part for term in own)), claim.gap - Add(*own)
        if rest.has(part) or scale.has(part) or (fact and part == fact.subject):
            continue
        is_named = all(atom.is_a(Head.NAME) for atom in atoms_in(part))
        is_named = is_named and (
            fact is None or fact.failure is None or part not in _bounded_by(fact)
        )
        is_named = is_named and not (goal.frame.is_pointwise and _is_an_indicator(goal.gap / part))
        if is_named and (claim.sign != "=" or (fact and fact.subject)):
            # The prover has the ranges of plain names already.
            is_new = not set(atoms_in(rest)) <= set(goal.atoms())
            is_new = is_new and not any(a.is_a(*BINDERS) for a in atoms_in(goal.gap.coeff(part)))
            if not (fact and fact.status is Status.ASSERTED and is_new and scale in (1, -1)):
                continue
        side = EQUAL if claim.sign == "=" else 1 if scale.could_extract_minus_sign() else -1
        value = spread(-rest / scale)
        reason = partial(_rearranged, goal, estimated(part, value, side), why)
        yield Replacement(part, value, side, reason, _cost(fact) if fact else 1)


def _is_an_indicator(factor: Expr) -> bool:
    return not factor.is_number and (is_event(factor) or is_event(-factor))


def _bounded_by(fact: Fact) -> list[Expr]:
    return [-term for term in terms(fact.claim.gap)]


def _rearranged(goal: Goal, claim: ZeroComparison, why: Lazy) -> LinkStep | None:
    reason = why()
    return reason and goal.premises.plainly(claim, goal.frame, reason)


def subtractions(goal: Goal) -> Iterator[Move]:
    """The goal less a fact about a sum or a mean that is like one of its own, but not the same."""
    own = [(term, part) for term in terms(goal.gap) for part in factors(term) if _is_linear(part)]
    instances, found = goal.premises.instances(goal.frame), 0
    for fact in goal.premises.facts if own else ():
        if fact.status is Status.STANDING or (fact.is_likely and goal.frame.is_pointwise):
            continue
        instance = instances.at(fact, {})
        if instance is None or instance.claim.sign == "!=" or found >= _MOST_NEAR:
            continue
        if goal.sign == "=" and instance.claim.sign != "=":
            continue
        for scale in dict.fromkeys(_scales(own, instance.claim)):
            found += 1
            why = partial(goal.premises.cited, instance, goal.frame)
            yield goal.less(scale, instance.claim, why, _cost(fact) - 2)


def _is_linear(part: Expr) -> bool:
    return isinstance(part, Atom) and part.is_a(Head.MEAN, Head.SUM, Head.SUPREMUM)


def _scales(own: list[tuple[Expr, Atom]], claim: ZeroComparison) -> Iterator[Expr]:
    for term in terms(claim.gap):
        for theirs in filter(_is_linear, factors(term)):
            for ours, atom in own:
                shared, every_name = atom.free & theirs.free, names_in(atom + theirs)
                is_like = atom.head is theirs.head and 3 * len(shared) >= 2 * len(every_name)
                if is_like and atom != theirs and theirs not in (each for _, each in own):
                    scale = ours / atom / (term / theirs)
                    is_turned = scale.could_extract_minus_sign()
                    yield -scale if is_turned and claim.sign != "=" else scale
