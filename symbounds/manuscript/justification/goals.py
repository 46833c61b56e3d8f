"""A claim that is still to be shown, and the two ways of getting on with it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration.comparisons import Sign, ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    atoms_in,
    replaced,
    subexpressions,
)
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.premises import Premises
from symbounds.manuscript.justification.proofs import LinkStep, Rule, every, guessed_step

ABOVE, EQUAL, BELOW = 1, 0, -1
Lazy = Callable[[], LinkStep | None]


class Move(NamedTuple):
    """`finish` turns a proof of `claim` into one of the goal, if its side conditions hold.

    They are looked at only then, since most moves lead nowhere. `is_open` says early whether they
    can hold, before the search goes on from the claim.
    """

    claim: ZeroComparison
    frame: Frame
    finish: Callable[[LinkStep], LinkStep | None]
    cost: float = 1
    is_open: Callable[[], object] = lambda: True


class Replacement(NamedTuple):
    """A `value` that lies above or below a `part` of the goal, or equals it. `why` shows that."""

    part: Expr
    value: Expr
    side: int
    why: Lazy
    cost: float = 1


def ready(step: LinkStep) -> Lazy:
    """A step that is built already, for where one is asked for lazily."""
    return lambda: step


def estimated(part: Expr, value: Expr, side: int) -> ZeroComparison:
    return ZeroComparison((side or 1) * (value - part), ">=" if side else "=")


def by_convention(
    part: Atom, value: Expr, side: int = EQUAL, *, is_guess: bool = False
) -> Replacement:
    """What a quantity usually means. A text may differ, so no flag rests on that."""
    claim, status = estimated(part, value, side), Status.GUESSED if is_guess else Status.STANDING
    step = LinkStep(Rule.GIVEN, claim, fact=Fact(claim, status, is_convention=True))
    return Replacement(part, value, side, ready(step))


@dataclass(frozen=True)
class Goal:
    """`search` proves a side condition, with all the rules but less patience."""

    claim: ZeroComparison
    frame: Frame
    premises: Premises
    search: Callable[[ZeroComparison, Frame], LinkStep | None]

    @property
    def gap(self) -> Expr:
        return self.claim.gap

    @property
    def sign(self) -> Sign:
        return self.claim.sign

    @cached_property
    def parts(self) -> list[Expr]:
        return list(dict.fromkeys(subexpressions(self.gap)))

    def atoms(self, *heads: Head) -> list[Atom]:
        return [atom for atom in atoms_in(self.gap) if not heads or atom.head in heads]

    def normal(self, expr: Expr) -> Expr:
        return self.premises.normal(self.frame)(expr)

    def entering(self, binder: Atom) -> tuple[Frame, Atom]:
        """The frame inside a binder, whose variables clash with nothing in the goal."""
        return self.frame.entering(binder, self.premises.randomness)

    def wanted_sides(self, part: Expr) -> set[int]:
        """On which side of a part an estimate would help. This only guides the search."""
        if self.sign == "=":
            return {EQUAL}
        return {EQUAL, *(-slope for slope in _slopes(self.gap, part))}

    def lemma(
        self,
        rule: Rule,
        part: Expr,
        value: Expr,
        side: int,
        *guards: ZeroComparison,
        within: Atom | None = None,
        cost: float = 1,
    ) -> Replacement:
        """An estimate by a rule. Its guards must hold `within` a binder, as `entering` opens it."""

        def why() -> LinkStep | None:
            frame, own = self.entering(within) if within is not None else (self.frame, None)
            shown = every(self.premises.plainly(each, frame) for each in guards)
            if shown is None:
                return None
            step = LinkStep(rule, estimated(part, value, side), shown, part=part, value=value)
            return self.discharged(step, frame, own.bound) if own is not None and guards else step

        return Replacement(part, value, side, why, cost)

    def guessing(
        self,
        rule: Rule,
        part: Expr,
        value: Expr,
        side: int,
        *guesses: ZeroComparison,
        cost: float = 1,
    ) -> Replacement:
        """An estimate by a rule whose conditions the text does not state."""
        premises = tuple(map(guessed_step, guesses))
        step = LinkStep(rule, estimated(part, value, side), premises, part=part, value=value)
        return Replacement(part, value, side, lambda: step, cost)

    def shown_by_search(
        self, rule: Rule, binder: Atom, value: Expr, side: int, *guards: ZeroComparison
    ) -> Replacement:
        """An estimate of a binder, whose guards may take all the rules to show within it."""

        def why() -> LinkStep | None:
            inside, own = self.entering(binder)
            shown = every(self.search(each, inside) for each in guards)
            if shown is None:
                return None
            step = LinkStep(rule, estimated(binder, value, side), shown, part=binder, value=value)
            return self.discharged(step, inside, own.bound)

        return Replacement(binder, value, side, why, 1.5)

    def discharged(
        self, step: LinkStep, inside: Frame, variables: tuple[Atom, ...] = ()
    ) -> LinkStep:
        """A step whose premises were shown in a frame within this one."""
        supposed = tuple(each for each in inside.supposed if each not in self.frame.supposed)
        return replace(step, variables=variables, supposed=supposed)

    def using(self, estimate: Replacement) -> Move:
        """The goal with the estimate in the place of its part."""
        gap = replaced(self.gap, estimate.part, estimate.value)

        def finish(rest: LinkStep) -> LinkStep | None:
            if (reason := estimate.why()) is None:
                return None
            if estimate.side == EQUAL:
                places = {"part": estimate.part, "value": estimate.value}
                return LinkStep(Rule.REWRITING, self.claim, (rest, reason), **places)
            # With one name for the value, its normal form need not be matched against the goal's.
            stand_in = self.normal(estimate.value)
            reason = self.premises.normalised(reason, self.frame)
            loss = ZeroComparison(self.gap - replaced(self.gap, estimate.part, stand_in), ">=")
            shown = self.premises.plainly(loss, self.frame, reason)
            return shown and LinkStep(Rule.ARITHMETIC, self.claim, (rest, shown))

        return Move(ZeroComparison(gap, self.sign), self.frame, finish, estimate.cost, estimate.why)

    def less(self, scale: Expr, known: ZeroComparison, why: Lazy, cost: float = 1) -> Move:
        """The goal less a multiple of what is known."""

        def finish(rest: LinkStep) -> LinkStep | None:
            needed = [] if known.sign == "=" else [ZeroComparison(scale, ">=")]
            signs = every(self.premises.plainly(each, self.frame) for each in needed)
            if signs is None or (reason := why()) is None:
                return None
            return LinkStep(Rule.ARITHMETIC, self.claim, (rest, reason, *signs))

        is_strict = known.sign == ">" and scale.is_positive
        sign = ">=" if self.sign == ">" and is_strict else self.sign
        return Move(ZeroComparison(self.gap - scale * known.gap, sign), self.frame, finish, cost)


def _slopes(expr: Expr, part: Expr) -> Iterator[int]:
    """Whether each occurrence of a part raises or lowers the value, if all letters are positive."""
    if expr == part:
        yield 1
    elif expr.has(part):
        turn = -1 if expr.is_Mul and expr.as_coeff_Mul()[0] < 0 else 1
        if expr.is_Pow and expr.exp.could_extract_minus_sign():
            turn = -1
        for inner in expr.args:
            for slope in _slopes(inner, part):
                yield turn * slope
                yield from [-slope] * (isinstance(expr, sympy.Abs) and expr.args[0].is_Add)
