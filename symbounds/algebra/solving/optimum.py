"""The value of one parameter that makes an expression least."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType
from typing import TypeAlias

import sympy

from symbounds.algebra.jupyter import displayed
from symbounds.algebra.solving.allowed_values import describe, parameter_range
from symbounds.algebra.solving.grid import MOST_DIGITS, Grid
from symbounds.algebra.solving.least import least_value
from symbounds.algebra.solving.sampling import SampledCurve, sampled_least
from symbounds.algebra.solving.scan import Curve
from symbounds.core.arguments import several
from symbounds.core.caveats import Caveated
from symbounds.core.domain import Domain
from symbounds.core.errors import AssumptionError, InputError
from symbounds.core.plain import plain
from symbounds.intervals import Enclosure, enclose, exact, substitute
from symbounds.intervals.enclosure import checked_digits, rounded_down

Dependent: TypeAlias = sympy.Expr | Callable[[Fraction], object]


@dataclass(frozen=True, repr=False)
class Optimum(Caveated):
    """The best argument found, every input there, and the certified value at exactly that point.

    No allowed argument gives less than `floor`. It is None when an input comes from a Python
    function, about whose other values nothing can be proved. If `open_end` is not None, the value
    keeps falling towards that end of the range, which no allowed argument reaches.
    """

    symbol: sympy.Symbol
    argument: sympy.Expr
    text: str
    values: Mapping[sympy.Symbol, sympy.Expr] = field(hash=False)
    enclosure: Enclosure
    floor: Decimal | None
    open_end: sympy.Expr | None

    def _repr_latex_(self) -> str:
        return displayed(
            self.symbol,
            "=",
            self.argument,
            rf"\quad \text{{gives {self.enclosure.upper}}}",
            of=self,
        )


def optimize(
    expr: sympy.Expr,
    symbol: sympy.Symbol,
    values: Mapping[sympy.Symbol, sympy.Expr],
    domain: Domain,
    *,
    dependent: Mapping[sympy.Symbol, Dependent] = MappingProxyType({}),
    candidates: Iterable[object] = (),
    digits: int = 15,
) -> Optimum:
    """Minimises `expr` over the values of `symbol` that the domain allows.

    `dependent` gives other inputs as expressions in the symbol, or as Python functions of it. A
    function is only sampled, so name the arguments at which it jumps in `candidates`.
    """
    formulas = {name: rule for name, rule in dependent.items() if isinstance(rule, sympy.Expr)}
    functions = {name: rule for name, rule in dependent.items() if name not in formulas}
    values = {name: value for name, value in values.items() if name not in {symbol, *dependent}}
    expr = substitute(expr, formulas)
    conditions = [substitute(condition, formulas) for condition in domain.conditions]
    if not expr.has(symbol, *functions):
        raise InputError(f"the value does not depend on {symbol}")
    if domain.integers & formulas.keys():
        names = ", ".join(sorted(map(str, domain.integers & formulas.keys())))
        raise InputError(f"{names} must be whole, so give it as a Python function, not a formula")
    grid = Grid(checked_digits(digits, most=MOST_DIGITS), whole=symbol in domain.integers)
    known = Domain(tuple(c for c in conditions if not c.has(*functions)), domain.integers)
    allowed = parameter_range(symbol, values, known, grid)
    floor = None
    if functions:
        whole_domain = Domain(tuple(conditions), domain.integers)
        curve = SampledCurve(expr, symbol, values, functions, whole_domain)
        least = sampled_least(
            curve, allowed, grid, [exact(x, str(symbol)) for x in several(candidates)]
        )
        values = curve.inputs(least.point) if least else values
    else:
        least = least_value(Curve(expr, symbol, values, known), values, allowed, grid)
        floor = rounded_down(least.floor, digits) if least else None
    if least is None:
        stretch = describe(symbol, allowed.lower, allowed.upper)
        needs = "".join(f" and {plain(constraint.condition)}" for constraint in allowed.constraints)
        raise AssumptionError(f"found no {symbol} that gives a value, with {stretch}{needs}")
    inputs = {**values, symbol: least.point.exact}
    inputs |= {name: substitute(formula, inputs) for name, formula in formulas.items()}
    open_end = least.open_end and least.open_end.exact
    enclosure = enclose(expr, inputs, digits)
    argument, text = least.point.exact, least.point.text()
    return Optimum(symbol, argument, text, inputs, enclosure, floor, open_end)
