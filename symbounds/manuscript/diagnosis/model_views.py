"""The ways in which a link and its facts are put to the finite models."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration import reason_cues
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    BINDERS,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    in_order,
    is_a,
    is_chance,
    mapped,
    names_in,
    replaced,
    size,
    subexpressions,
)
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.goals import Goal, Replacement, estimated
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import Rule
from symbounds.manuscript.justification.rules import citing, equalities, tail_rules
from symbounds.manuscript.justification.step_search import StepSearch

_MOST_BOUNDS, _MOST_EQUATIONS, _LARGEST, _EFFORT = 4, 3, 160, 6


@dataclass(frozen=True)
class ModelView:
    """`seen` gives what stands for a side in a model. `attained` are the bounds put in for that.

    A view that `is_abstract` does not look inside sums and means, but takes each as one number.
    """

    seen: Callable[[Expr], Expr]
    facts: list[Fact]
    attained: tuple[Replacement, ...] = ()
    is_abstract: bool = False


def views_of(question: LinkQuestion, *, is_argued: bool) -> Iterator[ModelView]:
    """Only a link that `is_argued` from earlier results is compared with their bounds."""
    normal = question.premises.normal(Frame())
    expanded = question.premises.normal(Frame(is_expanded=True))
    if _has_same_binders(question, normal):
        yield _abstract(question, normal)
        if _is_about_vectors(question) or _has_a_root_of_a_mean(question):
            yield ModelView(question.in_closed_form, question.facts)
    elif question.sign == "=" and _has_same_binders(question, expanded):
        yield _abstract(question, expanded)
    elif view := _with_equals_identified(question):
        yield view
    elif _is_self_contained(question):
        yield ModelView(question.in_closed_form, question.facts)
    if not _has_same_binders(question, normal) and (view := _with_rules_applied(question)):
        yield view
    if is_argued and (view := with_bounds_attained(question)):
        yield view


def _is_about_vectors(question: LinkQuestion) -> bool:
    """Whether it has lengths and inner products, which only real vectors relate, and no binder."""
    atoms = [atom for side in question.values for atom in all_atoms(side)]
    is_plain = not any(atom.is_a(*BINDERS, Head.ORDERED, Head.OPAQUE) for atom in atoms)
    return is_plain and _has_vectors(question) and _is_self_contained(question)


def _has_a_root_of_a_mean(question: LinkQuestion) -> bool:
    """As after Jensen's inequality, where a slip may lie inside the mean."""
    parts = (part for side in question.values for part in subexpressions(side))
    has_root = any(p.is_Pow and p.exp == sympy.S.Half and is_a(p.base, Head.MEAN) for p in parts)
    return has_root and _is_self_contained(question)


def _has_vectors(question: LinkQuestion) -> bool:
    return any(a.is_a(Head.NORM, Head.INNER) for side in question.values for a in atoms_in(side))


def _with_equals_identified(question: LinkQuestion) -> ModelView | None:
    """Where the rules show a mean to be 0 or one on the other side, only the rest can slip."""
    normal = question.premises.normal(Frame())
    left, right = ({a for a in atoms_in(normal(s)) if a.is_a(*BINDERS)} for s in question.values)
    lone, others = in_order(left - right), in_order(right - left)
    is_calculation = question.sign == "=" and question.knowledge.link.is_in_chain
    if not is_calculation or len(lone) > 2 or len(others) > 1:
        return None
    found = {}
    for atom in lone:
        claims = ((each, ZeroComparison(atom - each, "=")) for each in (*others, sympy.S.Zero))
        shown = (
            e for e, claim in claims if StepSearch(question.premises, _EFFORT).show(claim, Frame())
        )
        if (value := next(shown, None)) is None:
            return None
        found[atom] = value

    def seen(expr: Expr) -> Expr:
        return mapped(normal(expr), lambda atom: found.get(atom, atom))

    return _abstract(question, seen) if _has_same_binders(question, seen) else None


def _with_rules_applied(question: LinkQuestion) -> ModelView | None:
    """Where equations of the rules give both sides the same sums and means, the rest can slip."""
    premises, normal = question.premises, question.premises.normal(Frame())
    search, chosen = StepSearch(premises, _EFFORT), list[Replacement]()

    def seen(expr: Expr) -> Expr:
        for each in chosen:
            expr = replaced(normal(expr), each.part, each.value)
        return normal(expr)

    def unshared(*sides: Expr) -> int:
        left, right = ({a for a in atoms_in(side) if a.is_a(*BINDERS)} for side in sides)
        return len(left ^ right)

    is_calculation = question.knowledge.link.is_in_chain and question.knowledge.link.formula.display
    while is_calculation and len(chosen) < _MOST_EQUATIONS:
        sides = [seen(side) for side in question.values]
        goal = Goal(ZeroComparison(sides[0] - sides[1], "="), Frame(), premises, search.show)
        after = {
            each: unshared(*(normal(replaced(side, each.part, each.value)) for side in sides))
            for each in equalities(goal)
        }
        nearer = (
            each for each in sorted(after, key=after.__getitem__) if after[each] < unshared(*sides)
        )
        if (best := next(filter(_is_sure, islice(nearer, _MOST_EQUATIONS)), None)) is None:
            break
        chosen.append(best)
        if _has_same_binders(question, seen):
            return _abstract(question, seen)
    return None


def _is_sure(estimate: Replacement) -> bool:
    """Whether it holds, and by no convention from which the text may differ."""
    proof = estimate.why()
    return proof is not None and not any(s.fact and s.fact.is_convention for s in proof.walk())


def _has_same_binders(question: LinkQuestion, seen: Callable[[Expr], Expr]) -> bool:
    left, right = (
        {a for a in atoms_in(seen(side)) if a.is_a(*BINDERS)} for side in question.values
    )
    return left == right


def _is_self_contained(question: LinkQuestion) -> bool:
    """Whether the sides are small, and have the same functions and variables.

    A table is no fair model of a function that only one side has, since its meaning is the step.
    """
    randomness = question.premises.randomness
    found = []
    for side in question.values:
        families = {a.family for a in all_atoms(side) if a.family and a.parts} & names_in(side)
        families |= set(filter(randomness.is_random, names_in(side)))
        families -= _points_of_members(side)
        found.append({each for each in families if each and not randomness.are_signs(each)})
    laws = {a.parts[0] for side in question.values for a in all_atoms(side) if a.is_a(Head.MEAN)}
    defined = {f.subject.family for f in question.facts if f.subject and not _has_binder(f.value)}
    if _has_vectors(question) and not laws:  # an update brings in the names of its right side
        updates = [f.value for f in question.facts if f.subject and f.subject.family in defined]
        defined = defined.union(*map(names_in, updates))
    is_small = sum(map(size, question.values)) <= _LARGEST
    lone = (found[0] ^ found[1]) - laws - defined
    return is_small and {each.letter for each in lone} <= _cancelled(question)


def _cancelled(question: LinkQuestion) -> set[str]:
    """The letters that are written on both sides, and drop out of one."""
    link = question.knowledge.link
    left, right = (
        {each.letter for atom in all_atoms(side) for each in (*atom.free, *atom.bound)}
        for side in question.values
    )
    return link.left.letters & link.right.letters & (left ^ right)


def _points_of_members(side: Expr) -> set[Atom]:
    """The names that only say where the members of a class are evaluated."""
    calls = [a for a in all_atoms(side) if a.is_a(Head.CALL) and a.parts[0] not in names_in(side)]
    points = {point for call in calls for point in call.parts[1:] if is_a(point, Head.INDEX)}
    others = {a.family for a in all_atoms(side) if a.parts and a not in points}
    return {each.family for each in points if each.body.is_number} - others


def _abstract(
    question: LinkQuestion, seen: Callable[[Expr], Expr], *attained: Replacement
) -> ModelView:
    """The facts are those that the prover would have of the atoms, and all equations."""
    premises, gap = question.premises, seen(question.claim.gap)
    sides = sum(map(abs, map(seen, question.values)), sympy.S.Zero)
    steps = premises.known(ZeroComparison(sides, ">="), (), Frame())
    facts = [Fact(step.claim, Status.ASSUMED) for step in steps]
    for atom in atoms_in(gap):
        equations = (each for each in premises.about(atom, Frame()) if each.claim.sign == "=")
        facts += (
            Fact(e.claim, e.fact.status, places=e.fact.places)
            for e in equations
            if not e.fact.subject
        )
    defined = [fact for fact in question.facts if fact.subject and not _has_binder(fact.claim.gap)]
    ranges = [f for f in question.facts if _is_a_range(f, gap)]
    if question.sign == "=":
        ranges = [fact for fact in ranges if not _is_about_hidden_function(fact, gap)]
    return ModelView(
        seen,
        [*defined, *facts, *(f for f in ranges if f.status is not Status.ASSERTED)],
        attained,
        True,
    )


def _is_a_range(fact: Fact, gap: Expr) -> bool:
    """An inequality, or that one of the gap's own numbers lies in some set."""
    if fact.claim.sign != "=":
        return not _has_binder(fact.claim.gap)
    members = (atom.parts[0] for atom in atoms_in(fact.claim.gap) if atom.label == "in")
    own = {atom.family for atom in atoms_in(gap) if atom.is_a(Head.NAME, Head.INDEX)}
    return any(isinstance(each, Atom) and each.family in own for each in members)


def _is_about_hidden_function(fact: Fact, gap: Expr) -> bool:
    """Such as a Lipschitz condition, which no table meets, on what stands only inside a mean."""
    functions = {atom.family for atom in all_atoms(fact.claim.gap) if atom.is_a(Head.CALL)}
    shown = (atom for atom in atoms_in(gap) if not atom.is_a(*BINDERS))
    families = {inner.family for atom in shown for inner in all_atoms(atom)}
    return bool(fact.variables and functions) and functions.isdisjoint(families)


def _has_binder(expr: Expr) -> bool:
    return any(atom.is_a(*BINDERS) for atom in atoms_in(expr))


def with_bounds_attained(question: LinkQuestion) -> ModelView | None:
    """Each quantity at the bound that the text gives it, where no coin could be fine enough."""
    premises, normal = question.premises, question.premises.normal(Frame())
    gap, chosen, others = normal(question.claim.gap), list[Replacement](), list[Fact]()
    while len(chosen) < _MOST_BOUNDS:
        goal = Goal(
            ZeroComparison(gap, question.claim.sign), Frame(), premises, StepSearch(premises).show
        )
        found = [
            each
            for each in (*citing.estimates(goal), *_inside_binders(goal), *_unions(goal, question))
            if each.side in goal.wanted_sides(each.part) and _is_quantity(each, question)
            if not any(earlier.part in all_atoms(each.value) for earlier in chosen) and each.why()
        ]
        if not found:
            break
        best = min(found, key=lambda each: len(atoms_in(replaced(gap, each.part, each.value))))
        claims = (estimated(best.value, e.value, e.side) for e in found if e.part == best.part)
        others += (Fact(claim, Status.ASSERTED) for claim in claims if claim.gap != 0)
        chosen.append(best)
        gap = normal(replaced(gap, best.part, best.value))

    def seen(expr: Expr) -> Expr:
        expr = normal(expr)
        for each in chosen:
            expr = normal(replaced(expr, each.part, each.value))
        return expr

    if not chosen or not _has_same_binders(question, seen):
        return None
    view = _abstract(question, seen, *chosen)
    others = [Fact(ZeroComparison(seen(f.claim.gap), f.claim.sign), f.status) for f in others]
    return replace(view, facts=[*view.facts, *others])


def _inside_binders(goal: Goal) -> Iterator[Replacement]:
    """A bound on a quantity with the mean taken on both sides, or on a chance with the sum."""
    for binder in goal.atoms(Head.MEAN, Head.SUM):
        inside, own = goal.entering(binder)
        is_summed = binder.is_a(Head.SUM) and is_a(own.body, Head.MEAN) and is_chance(own.body)
        if is_summed or (binder.is_a(Head.MEAN) and is_a(own.body, Head.CALL)):
            inner = replace(goal, claim=ZeroComparison(own.body, ">="), frame=inside)
            for each in citing.estimates(inner):
                if each.part == own.body:
                    yield each._replace(part=binder, value=goal.normal(own.with_body(each.value)))


def _unions(goal: Goal, question: LinkQuestion) -> Iterator[Replacement]:
    """The union bound, where the author names it."""
    if reason_cues.REASONS[Rule.UNION].search(question.knowledge.reasons):
        yield from (each for each in tail_rules.unions(goal) if is_a(each.value, Head.SUM))


def _is_quantity(bounded: Replacement, question: LinkQuestion) -> bool:
    """A plain name counts only where a probability is spent on its bound."""
    if any(atom.is_a(*BINDERS, Head.CALL, Head.NORM) for atom in atoms_in(bounded.part)):
        return True
    likely = (fact.claim.gap for fact in question.facts if fact.failure is not None)
    return bounded.part == question.left.value and any(bounded.part in atoms_in(g) for g in likely)
