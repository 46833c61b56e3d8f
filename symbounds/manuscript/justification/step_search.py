"""Best-first search for a proof of one link."""

import heapq
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count

from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    in_order,
    size,
    terms,
)
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.goals import Goal, Move
from symbounds.manuscript.justification.premises import Premises
from symbounds.manuscript.justification.proofs import LinkStep, Rule
from symbounds.manuscript.justification.rules import moves_from

MOST_GOALS = 18
"""How many goals one link's search may look at. It counts work, so every machine agrees."""
_SIDE_GOALS, _DEEPEST, _LONGEST_PATH = 6, 4, 9
_MOST_PROVER_CALLS, _GROWTH = 24, 70
_DETOUR = 7
"""How much worse than the link itself a goal may seem, and still be looked at."""


@dataclass(frozen=True, eq=False)
class _Path:
    """A move, and the moves that led to the goal that it was made from."""

    move: Move
    earlier: "_Path | None"
    cost: float
    length: int


class StepSearch:
    def __init__(self, premises: Premises, effort: int = MOST_GOALS) -> None:
        self.premises, self.effort = premises, effort
        self._last_call = premises.calls + _MOST_PROVER_CALLS
        self._shown: dict[tuple[ZeroComparison, Frame], LinkStep | None] = {}

    def show(self, claim: ZeroComparison, frame: Frame, depth: int = 0) -> LinkStep | None:
        """A proof of the claim, if one is found in time."""
        if (claim, frame) not in self._shown:
            self._shown[claim, frame] = None
            self._shown[claim, frame] = self._search(claim, frame, depth)
        return self._shown[claim, frame]

    def _search(self, claim: ZeroComparison, frame: Frame, depth: int) -> LinkStep | None:
        order, seen = count(), set[tuple[ZeroComparison, Frame]]()
        waiting = [(0.0, next(order), _Path(Move(claim, frame, lambda step: step), None, 0, 0))]
        patience = _SIDE_GOALS if depth else self.effort
        largest, furthest = 2 * size(claim.gap) + _GROWTH, 1.3 * _distance(claim.gap) + _DETOUR
        while waiting and patience:
            path = heapq.heappop(waiting)[-1]
            with suppress(SymboundsError):
                goal = self._goal(path.move, depth)
                if shown := self.premises.plainly(goal.claim, goal.frame):
                    if proof := self._finished(path, shown):
                        return proof
                    continue
                if (goal.claim, goal.frame) in seen or not path.move.is_open():
                    continue
                seen.add((goal.claim, goal.frame))
                patience, self.effort = patience - 1, self.effort - 1
                if self.effort < -_SIDE_GOALS or self.premises.calls > self._last_call:
                    return None
                if depth < _DEEPEST and path.length < _LONGEST_PATH:
                    for score, longer in self._onwards(goal, path, largest):
                        if score <= furthest:
                            heapq.heappush(waiting, (score, next(order), longer))
        return None

    def _goal(self, move: Move, depth: int) -> Goal:
        claim = ZeroComparison(self.premises.normal(move.frame)(move.claim.gap), move.claim.sign)
        side: Callable[[ZeroComparison, Frame], LinkStep | None] = partial(
            self.show, depth=depth + 1
        )
        return Goal(claim, move.frame, self.premises, side)

    def _onwards(self, goal: Goal, path: _Path, largest: int) -> Iterator[tuple[float, _Path]]:
        for move in (each for each in moves_from(goal) if size(each.claim.gap) <= largest):
            with suppress(SymboundsError):
                gap = self.premises.normal(move.frame)(move.claim.gap)
                longer = _Path(move, path, path.cost + move.cost, path.length + 1)
                yield longer.cost + _distance(gap), longer

    def _finished(self, path: _Path | None, step: LinkStep | None) -> LinkStep | None:
        while path and step:
            claim = path.move.claim
            if step.claim != claim:
                signs = self.premises.normal(path.move.frame).signs_used(claim.gap)
                step = LinkStep(Rule.NORMAL_FORM, claim, (step, *signs))
            step, path = path.move.finish(step), path.earlier
        return step


@lru_cache(maxsize=2**14)
def _distance(gap: Expr) -> float:
    """How far a goal seems from arithmetic: what stands on one side alone must still go."""
    below = [term for term in terms(gap) if term.as_coeff_Mul()[0].is_negative]
    sides = below, [term for term in terms(gap) if term not in below]
    atoms = [{atom for term in side for atom in atoms_in(term)} for side in sides]
    names = [frozenset().union(*(atom.free for atom in own)) for own in atoms]
    lone, unmatched = in_order(atoms[0] ^ atoms[1]), names[0] ^ names[1]
    return sum(map(_weight, lone)) + len(unmatched) + len(terms(gap)) / 10


def _weight(atom: Atom) -> float:
    binders = sum(1 for each in all_atoms(atom) if each.bound or each.is_a(Head.MEAN))
    return 0.3 if atom.is_a(Head.NAME) else 1 + binders
