"""Two ways in which a link and its facts are put to the finite models."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sympy import Expr

from symbounds.manuscript.elaboration.atoms import BINDERS, Head, all_atoms, atoms_in, replaced
from symbounds.manuscript.elaboration.comparisons import Comparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.goals import Estimate, Goal, estimated
from symbounds.manuscript.justification.links import Question
from symbounds.manuscript.justification.rules import document
from symbounds.manuscript.justification.search import Search

_MOST_BOUNDS = 4


@dataclass(frozen=True)
class View:
    """`seen` gives what stands for a side in a model. `attained` are the bounds put in for that."""

    seen: Callable[[Expr], Expr]
    facts: list[Fact]
    attained: tuple[Estimate, ...] = ()


def views_of(question: Question) -> Iterator[View]:
    yield View(question.in_closed_form, question.facts)
    if view := _with_bounds_attained(question):
        yield view


def _with_bounds_attained(question: Question) -> View | None:
    """Each quantity at the bound that the text gives it, where no coin could be fine enough."""
    premises, normal = question.premises, question.premises.normal(Frame())
    gap, chosen, others = normal(question.claim.gap), list[Estimate](), list[Fact]()
    while len(chosen) < _MOST_BOUNDS:
        goal = Goal(Comparison(gap, question.claim.sign), Frame(), premises, Search(premises).show)
        found = [
            each
            for each in document.estimates(goal)
            if each.side in goal.wanted_sides(each.part) and _is_quantity(each.part)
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

    if not chosen or any(atom.is_a(Head.MEAN) for atom in atoms_in(gap)):
        return None
    gone = {atom.family or atom.head for each in chosen for atom in atoms_in(each.part)}
    kept = [
        f
        for f in question.facts
        if gone.isdisjoint(a.family or a.head for a in all_atoms(f.claim.gap))
    ]
    others = [Fact(Comparison(seen(f.claim.gap), f.claim.sign), f.status) for f in others]
    return View(seen, [*kept, *others], tuple(chosen))


def _is_quantity(part: Expr) -> bool:
    return any(atom.is_a(*BINDERS, Head.CALL, Head.NORM) for atom in atoms_in(part))
