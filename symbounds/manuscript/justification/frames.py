"""Where in a proof a claim stands: under which binders, and in which case."""

from dataclasses import dataclass, replace

from sympy import Expr

from symbounds.manuscript.elaboration.comparisons import ZeroComparison, conditions
from symbounds.manuscript.elaboration.randomness import Randomness
from symbounds.manuscript.elaboration.step_atoms import (
    AVERAGES,
    INFINITY,
    Atom,
    Head,
    factors,
    is_a,
    names_in,
    opened,
)


@dataclass(frozen=True)
class Frame:
    """`variables` are those of the binders that were entered, and `whole` the indices among them.

    Under a mean a claim `is_pointwise`, so that what only probably holds is of no use. In a frame
    that `is_expanded`, the normal form multiplies squares out.
    """

    variables: tuple[Atom, ...] = ()
    whole: frozenset[Atom] = frozenset()
    supposed: tuple[ZeroComparison, ...] = ()
    is_pointwise: bool = False
    is_expanded: bool = False

    def given(self, *more: ZeroComparison) -> "Frame":
        return replace(self, supposed=tuple(dict.fromkeys((*self.supposed, *more))))

    def entering(self, binder: Atom, randomness: Randomness) -> tuple["Frame", Atom]:
        """The frame inside a binder, and the binder with the variables that it has there."""
        binder = opened(binder, frozenset(self.variables))
        frame = replace(self, variables=(*self.variables, *binder.bound))
        if binder.is_a(*AVERAGES):
            # The case of one outcome says nothing of the others, over which this mean runs.
            kept = tuple(each for each in self.supposed if randomness.is_fixed(each.gap, binder))
            frame = replace(frame, supposed=kept, is_pointwise=True)
        extent = binder.parts[0]
        counted = (part.parts[0] for part in factors(extent) if is_a(part, Head.BETWEEN))
        frame = replace(frame, whole=frame.whole.union(counted))
        return frame.given(*range_of(binder)), binder


def range_of(binder: Atom) -> list[ZeroComparison]:
    """What holds of a binder's variables."""
    if binder.is_a(Head.INTEGRAL):
        gaps: list[Expr] = [binder.bound[0] - binder.parts[0], binder.parts[1] - binder.bound[0]]
        return [ZeroComparison(gap, ">") for gap in gaps if INFINITY not in names_in(gap)]
    event = binder.parts[1] if binder.is_a(*AVERAGES) else binder.parts[0]
    return [each for each in conditions(event) if names_in(each.gap)]
