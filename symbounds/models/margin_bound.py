"""The margin bound for all rho at once, on a class that was fixed before the data.

The weights are scaled into the unit ball, so their trained norm enters no theorem. A bound B on
the bias, and the top rho_max of the margins, must be fixed too. Where they are not known, the
bound is taken over a ladder of classes, a power of two apart, of which the j-th has the share
1/(j (j + 1)) of delta. The data may then choose the rung.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context, Decimal

import numpy as np
import sympy

from symbounds.derivation.float_values import evaluate_floats
from symbounds.experiments.validation import Floats
from symbounds.intervals import exact
from symbounds.models.pending_bounds import ChainAtValues, PendingBound, rounded_up
from symbounds.models.scorers import slack

LADDER = "+union(weights=1/(j*(j+1)))"

_TOP_OVER_RUNG = 16
_OCTAVES = 20
_QUANTILES = 400
_DOWN = Context(prec=4, rounding=ROUND_FLOOR)
_CONSTANTS = "affine_rademacher(r=0,Lambda=0)"

Values = dict[str, sympy.Expr]


@dataclass(frozen=True, kw_only=True, eq=False)
class MarginProblem:
    """Margins, and one way to bound the complexity of their class: radius, trace or emp_rad.

    `bias` is the size of the scaled bias, or None if the class has none. No margin can exceed
    `reach`. `radius`, `B` and `rho_max` are None unless they were known in advance.
    """

    margins: Floats
    reach: float
    bias: float | None = None
    radius: sympy.Expr | None = None
    trace: Decimal | None = None
    emp_rad: sympy.Expr | None = None
    B: sympy.Expr | None = None
    rho_max: sympy.Expr | None = None

    @property
    def climbs_for_bias(self) -> bool:
        return self.bias is not None and self.B is None

    @property
    def climbs_for_top(self) -> bool:
        return self.rho_max is None and self.radius is None

    def claim(self, name: str, delta: sympy.Expr, target: sympy.Expr) -> PendingBound:
        """Floats propose rho and the rung. Any choice is valid, so they decide nothing."""
        size, ladder = len(self.margins), LADDER * (self.climbs_for_bias or self.climbs_for_top)
        chain, measured = self._theorem()
        rungs, rhos = self._rungs(), _candidates(self.margins, self._highest_rho())
        losses = ramp_losses(self.margins, np.array(rhos, dtype=float))
        grid = {key: np.array([[float(rung[key])] for rung in rungs]) for key in rungs[0]}
        grid |= {"emp_risk": losses, "rho": np.array(rhos, dtype=float)}
        totals = evaluate_floats(chain + ladder, m=size, delta=delta, **measured, **grid).values

        def least(costs: Floats) -> dict[str, object]:
            rung, at = np.unravel_index(np.nanargmin(costs), costs.shape)
            loss = ramp_loss(self.margins, rhos[at])
            return {"emp_risk": loss, **measured, "rho": rhos[at], **rungs[rung]}

        # All terms but the loss shrink as 1/sqrt(m), so this is least where the m needed is.
        room = np.where(losses < float(target), float(target) - losses, np.nan)
        later = None
        if self.emp_rad is None and not np.isnan(room).all():
            later = _projected(chain, ladder, least((totals - losses) / room), size)
        now = ChainAtValues(chain + ladder, least(totals))
        chosen = np.nan_to_num(totals, nan=np.inf).argmin(axis=0)
        tried = {key: row if row.ndim == 1 else row[chosen, 0] for key, row in grid.items()}
        return PendingBound(
            name=name, m=size, now=now, later=later, margins=self.margins, tried=tried
        )

    def _theorem(self) -> tuple[str, dict[str, object]]:
        if self.emp_rad is not None:
            return "margin_uniform_empirical", {"emp_rad": self.emp_rad}
        if self.radius is not None:
            chain = (
                "linear_margin_uniform" if self.bias is None else "margin_uniform+affine_rademacher"
            )
            return chain, {"r": self.radius, "Lambda": 1}
        lemma = "kernel_rademacher"
        lemma = lemma if self.bias is None else f"sum_of_classes+{lemma}+{_CONSTANTS}"
        return f"margin_uniform_empirical+{lemma}", {"trace": self.trace, "Lambda": 1}

    def _highest_rho(self) -> float:
        return min(self.reach or 1.0, max(float(rung["rho_max"]) for rung in self._rungs()))

    def _rungs(self) -> list[Values]:
        """The classes that hold the classifier and are worth a look."""
        unit = self.radius or sympy.S.One
        if not (self.climbs_for_bias or self.climbs_for_top):
            return [self._fixed_by(unit)]
        needed = (self.bias or 0.0) if self.climbs_for_bias else 0.0
        least = max(needed, (self.reach or 1.0) / 2**_OCTAVES)
        first = math.floor(math.log2(least / float(unit)))
        steps = {k: unit * sympy.Integer(2) ** k for k in range(first, first + _OCTAVES + 3)}
        return [
            self._fixed_by(step) | {"j": sympy.Integer(2 * k if k > 0 else 1 - 2 * k)}
            for k, step in steps.items()
            if step >= sympy.Rational(needed)
        ]

    def _fixed_by(self, step: sympy.Expr) -> Values:
        """A class must depend on its rung and on what was known in advance, and on nothing else."""
        bias = {} if self.bias is None else {"B": step if self.B is None else self.B}
        top = _TOP_OVER_RUNG * step if self.radius is None else self.radius + bias.get("B", 0)
        return bias | {"rho_max": self.rho_max or top}


def _projected(chain: str, ladder: str, values: Mapping[str, object], size: int) -> ChainAtValues:
    """The trace of a larger sample grows in proportion, as if every point had a typical norm."""
    if "trace" not in values:
        return ChainAtValues(chain + ladder, values)
    others = {name: value for name, value in values.items() if name != "trace"}
    typical = sympy.sqrt(exact(values["trace"], "trace") / size, evaluate=False)
    return ChainAtValues(f"{chain}+kernel_trace{ladder}", others | {"r": typical})


def _candidates(margins: Floats, highest: float) -> list[Decimal]:
    """Between two margins the loss is linear in 1/rho, so the best rho is at one or at an end."""
    inside = margins[(margins > 0) & (margins < highest)]
    levels = np.linspace(0, 1, _QUANTILES)
    kinks = np.quantile(inside, levels, method="nearest") if len(inside) else inside
    even = np.geomspace(highest / 2**10, highest, _QUANTILES)
    return sorted({_DOWN.plus(Decimal(repr(float(rho)))) for rho in (*kinks, *even)})


def ramp_losses(margins: Floats, rhos: Floats) -> Floats:
    """The mean ramp loss at each rho, in floating point."""
    ordered = np.sort(np.maximum(margins, 0))
    below = np.searchsorted(ordered, rhos)
    return np.asarray((below - np.append(0, np.cumsum(ordered))[below] / rhos) / len(ordered))


def ramp_loss(margins: Floats, rho: Decimal) -> Decimal:
    """The mean ramp loss, rounded up."""
    reached = np.maximum(margins, 0) / float(rho) * (1 - slack(0))
    mean = math.fsum(np.maximum(1 - reached, 0)) / len(margins)
    return min(rounded_up(mean * (1 + slack(0))), Decimal(1))
