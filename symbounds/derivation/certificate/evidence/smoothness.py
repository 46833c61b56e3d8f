"""Continuity and the derivative of a formula, for Coq, one operation at a time."""

from collections.abc import Callable
from dataclasses import dataclass

from symbounds.coq.coq_text import CoqPrinter, NotWrittenError
from symbounds.terms import tree
from symbounds.terms.real_functions import EXP, LOG, REAL_POWER, SQRT
from symbounds.terms.tree import Number, Term, Variable


@dataclass(frozen=True)
class Smoothness:
    """Proves a formula continuous at a point, or if `is_smooth` finds its derivative there.

    `show` gives the proof of a comparison that this needs, such as that a divisor is not 0.
    """

    show: Callable[[Term], str]
    printer: CoqPrinter
    variable: Variable
    point: str
    is_smooth: bool

    def of(self, term: Term) -> tuple[str, Term]:
        """The proof, and the derivative."""
        kind = "slope" if self.is_smooth else "steady"
        if self.variable not in term.variables:
            return f"({kind}_constant {self.printer.argument(term)} {self.point})", Number(0)
        if term == self.variable:
            return f"({kind}_variable {self.point})", Number(1)
        first, last = term.parts[0], term.parts[-1]
        if term.is_a(tree.POWER) and last == Number(0):
            return self.of(Number(1))
        if term.is_a(REAL_POWER):
            return self.of(EXP(last * LOG(first)))
        if term.is_a(tree.SUBTRACT):
            return self.of(first + -last)
        if term.is_a(tree.ADD):
            (left, d), (right, e) = self.of(first), self.of(last)
            return f"({kind}_sum {left} {right})", d + e
        if term.is_a(tree.MULTIPLY):
            (left, d), (right, e) = self.of(first), self.of(last)
            return f"({kind}_product {left} {right})", d * last + first * e
        if term.is_a(tree.DIVIDE):
            condition = self.show(tree.DIFFERENT(last, 0))
            outer = f"(slope_of_inverse _ {condition})", -((1 / last) ** 2)
            (left, d), (right, e) = self.of(first), self._inside(last, *outer)
            return f"({kind}_product {left} {right})", d / last + first * e
        if term.is_a(SQRT) and not self.is_smooth:
            outer_proof = f"(continuity_pt_sqrt _ {self.show(first >= 0)})"
            return f"(steady_inside {self.of(first)[0]} {outer_proof})", Number(0)
        return self._inside(first, *self._outer(term))

    def _inside(self, argument: Term, outer: str, rate: Term) -> tuple[str, Term]:
        proof, slope = self.of(argument)
        if self.is_smooth:
            return f"(slope_inside {proof} {outer})", rate * slope
        return f"(steady_inside {proof} (steady_by_slope {outer}))", rate * slope

    def _outer(self, term: Term) -> tuple[str, Term]:
        argument, count = term.parts[0], term.parts[-1]
        if term.is_a(tree.NEGATE):
            return "(slope_of_opposite _)", -Number(1)
        if term.is_a(tree.POWER) and isinstance(count, Number):
            less = count.value - 1
            return f"(slope_of_power {less} _)", count.value * argument**less
        if term.is_a(EXP):
            return "(derivable_pt_lim_exp _)", term
        if term.is_a(LOG):
            return f"(slope_of_log _ {self.show(argument > 0)})", 1 / argument
        if term.is_a(SQRT):
            return f"(slope_of_sqrt _ {self.show(argument > 0)})", 1 / (2 * term)
        raise NotWrittenError("Coq is not given the derivative of this function")
