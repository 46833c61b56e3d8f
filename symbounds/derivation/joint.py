"""Different confidence bounds that hold together, within one budget of failure."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import sympy

from symbounds.core.errors import InputError
from symbounds.core.symbols import delta
from symbounds.derivation.bound import Bound
from symbounds.derivation.chains import best, theorem
from symbounds.derivation.evaluation import Value
from symbounds.derivation.inputs import share_out
from symbounds.derivation.refusals import free_level
from symbounds.derivation.rules.level_shares import portions
from symbounds.latex.write import expression_latex
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.statements import inequality_latex


@dataclass(frozen=True)
class Union:
    """All the `parts` hold together, except with probability `failure`."""

    parts: tuple[Bound, ...]
    failure: sympy.Expr

    def evaluate(self, *, digits: int = 15, **values: object) -> tuple[Value, ...]:
        """The value of each part. A name that several parts have gets one value in all."""
        values_of = share_out([part.step.statement for part in self.parts], values)
        pairs = zip(self.parts, values_of, strict=True)
        return tuple(part.evaluate(digits=digits, **own) for part, own in pairs)

    def best(self) -> Bound:
        """The least of the parts, if they all bound the same quantity."""
        return best(self.parts)

    def latex(self, *, notation: Mapping[str, str] | None = None) -> str:
        """The parts, one under another, after the probability with which they all hold."""
        spellings = [Spelling(part.step.statement, notation or {}) for part in self.parts]
        level = expression_latex(1 - self.failure, spellings[0].notation)
        rows = [rf"\text{{With probability at least }} {level}:", *map(inequality_latex, spellings)]
        return (
            "\\begin{aligned}\n" + " \\\\\n".join(f"  &{row}" for row in rows) + "\n\\end{aligned}"
        )

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self.latex()}$"


def union(*bounds: str | Bound, shares: Iterable[object] | None = None) -> Union:
    """Make confidence bounds hold together, each with its share of delta (equal by default)."""
    if not bounds:
        raise InputError("a union bound needs at least one bound")
    parts = []
    given = portions(shares, len(bounds))
    for bound, portion in zip(bounds, given, strict=True):
        part = bound if isinstance(bound, Bound) else theorem(bound)
        level = free_level(part.step.statement, "a union bound")
        part = part.rename(**{level.name: delta.name}).specialise(delta=portion * delta)
        parts.append(part.assume(delta > 0, delta < 1))
    return Union(tuple(parts), sum(given) * delta)
