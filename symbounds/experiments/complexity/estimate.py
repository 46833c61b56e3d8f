"""A measured complexity, its interval, and its use in a bound."""

import math
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from typing import Any

from symbounds.core.errors import InputError
from symbounds.experiments.classes.base import HypothesisClass
from symbounds.experiments.classes.restriction import Kind
from symbounds.experiments.validation import chance
from symbounds.intervals import exact
from symbounds.latex.write.names_and_numbers import decimal_number_latex

# Covers the last few operations in floating point, and the parameters' conversion to it.
_SLOP = 2.0**-46


@dataclass(frozen=True)
class Measurement:
    """A mean over sign vectors, from which an interval follows at any level.

    As a function of all the signs drawn, the mean has bounded differences, so by McDiarmid's
    inequality it strays beyond `spread * sqrt(2 log(1/p))` on one side with probability at most p.
    """

    m: int
    draws: int | None
    mean: float
    rounding: float
    spread: float
    floor: float
    ceiling: float
    kind: Kind

    def lower(self, miss: float) -> float:
        if self.kind == "upper estimate":
            return 0.0
        return max(self.mean - self._radius(miss), self.floor) * (1 - _SLOP)

    def upper(self, miss: float) -> float:
        if self.kind == "lower estimate":
            return math.inf
        return min(self.mean + self._radius(miss), self.ceiling) * (1 + _SLOP)

    def _radius(self, miss: float) -> float:
        chance = self.spread * math.sqrt(-2 * math.log(miss)) if self.spread else 0.0
        return chance + self.rounding + _SLOP * (abs(self.mean) + chance)


@dataclass(frozen=True)
class Estimate:
    """An empirical Rademacher complexity.

    The truth lies from `lower` to `upper`, except with probability `delta` over the signs; `delta`
    is 0 and `draws` is None if all signs were listed. `ceiling` is the closed-form bound that the
    points' norms or ranges give. If `kind` is not "two-sided", one end says nothing.
    """

    value: float
    lower: float
    upper: float
    standard_error: float
    delta: float
    ceiling: float
    kind: Kind
    m: int
    draws: int | None
    seed: int | None
    hypotheses: HypothesisClass
    notes: tuple[str, ...]
    _measurement: Measurement = field(repr=False)

    @classmethod
    def of(cls, measurement: Measurement, *, delta: float, **details: Any) -> "Estimate":
        lower, upper = measurement.lower(delta / 2), measurement.upper(delta / 2)
        value = min(max(measurement.mean, measurement.floor), measurement.ceiling)
        return cls(
            value=value,
            lower=min(lower, value),
            upper=max(upper, value),
            delta=delta,
            ceiling=measurement.ceiling,
            kind=measurement.kind,
            m=measurement.m,
            draws=measurement.draws,
            _measurement=measurement,
            **details,
        )

    def inputs(self, delta: Any, *, share: Any = "1/10") -> dict[str, Any]:
        """`emp_rad`, `m` and `delta` for a bound that is to fail with probability at most `delta`.

        The random signs take their `share` of delta, and the theorem gets the rest.
        """
        total, part = exact(delta, "delta"), exact(share, "share")
        upper = self._measurement.upper(chance(delta, "delta") * chance(share, "share"))
        spent = 0 if self.draws is None else total * part
        if self.kind == "lower estimate" or math.isinf(upper):
            raise InputError(f"this estimate cannot feed a bound: {'; '.join(self.notes)}")
        return {"emp_rad": exact(upper, "emp_rad"), "m": self.m, "delta": total - spent}

    def __str__(self) -> str:
        how = "all signs" if self.draws is None else f"{100 * (1 - self.delta):.10g}% confidence"
        kind = "" if self.kind == "two-sided" else f", {self.kind}"
        value, lower, upper = self._decimals()
        return f"{value:g} in [{lower:g}, {upper:g}] ({how}{kind})"

    def _repr_latex_(self) -> str:
        value, lower, upper = (
            decimal_number_latex(number) if number.is_finite() else r"\infty"
            for number in self._decimals()
        )
        return rf"$\widehat{{\mathfrak{{R}}}}_S \approx {value} \in [{lower}, {upper}]$"

    def _decimals(self) -> list[Decimal]:
        """The value, and the interval rounded outwards."""
        digits = 12 if self.draws is None else 5
        pairs = (
            (self.value, ROUND_HALF_EVEN),
            (self.lower, ROUND_FLOOR),
            (self.upper, ROUND_CEILING),
        )
        return [Context(digits, way).create_decimal_from_float(number) for number, way in pairs]
