"""Typical values at which to compare a claim with a theorem, before anything is proved."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import sympy

from symbounds.core.symbols import a, b, delta, epsilon, m, r
from symbounds.intervals.floats import close, rough, roughly_holds
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, by_name, symbols_in

# One column for each probe. They vary which term of a bound is the largest.
_TYPICAL = {
    "m": (1000, 100, 10**4, 10**5, 200, 10**6, 50, 10**4, 400, 10**7, 2000, 10**5),
    "delta": (0.05, 0.1, 0.01, 0.4, 1e-4, 0.05, 0.3, 1e-9, 0.45, 0.2, 1e-3, 1e-20),
    "d": (10, 3, 20, 30, 4, 5, 3, 3, 12, 25, 8, 4),
    "n": (10, 3, 100, 1000, 4, 5, 3, 3, 50, 10**4, 8, 4),
    "N": (100, 10, 10**4, 10**12, 4, 1000, 3, 5, 10**6, 10**20, 20, 3),
    "growth": (10**6, 100, 10**12, 10**30, 20, 10**9, 50, 10, 10**8, 10**40, 1000, 8),
    "rad": (0.1, 0.05, 0.02, 0.2, 0.01, 0.15, 0.001, 1e-4, 0.1, 0.25, 0.03, 1e-5),
    "emp_risk": (0.1, 0.05, 0.2, 0.01, 0.3, 0.02, 0.1, 0.001, 0.15, 0.05, 0.4, 0.1),
    "r": (2, 0.5, 3, 5, 0.2, 10, 0.3, 0.1, 1.5, 20, 0.7, 0.05),
    "Lambda": (1.5, 2, 0.5, 4, 3, 5, 0.4, 0.2, 0.8, 6, 2, 0.3),
    "rho": (0.5, 0.8, 0.25, 0.7, 0.9, 0.4, 0.6, 0.01, 0.75, 0.6, 0.2, 0.001),
    "rho_max": (2, 1, 3, 1.5, 1, 10, 4, 5, 1, 2, 8, 1),
    "trace": (800, 30, 10**5, 10**6, 20, 10**7, 10, 100, 500, 10**9, 900, 50),
    "kl": (10, 2, 100, 3000, 0.5, 10**4, 0.1, 1, 30, 10**5, 5, 0.2),
    "weight": (0.01, 0.1, 1e-4, 1e-12, 0.25, 1e-3, 0.5, 0.2, 1e-6, 1e-20, 0.05, 0.3),
    "errors": (50, 5, 200, 300, 2, 100, 1, 10, 20, 50, 70, 3),
    "beta": (1e-3, 0.01, 1e-3, 1e-4, 1e-4, 1e-5, 0.002, 1e-7, 0.005, 1e-5, 1e-4, 1e-8),
    "variance": (0.1, 0.25, 0.01, 0.2, 0.001, 0.05, 0.02, 0.1, 0.003, 0.15, 0.04, 1e-4),
    "sum_c2": (4000, 4, 2000, 0.5, 3000, 0.01, 10, 300, 1.5, 10**5, 10**5, 7),
    "mu": (0.02, 0.2, 0.003, 2e-4, 0.1, 3e-5, 0.3, 0.001, 0.05, 2e-6, 0.01, 1e-4),
    "gamma": (0.5, 0.3, 0.9, 2, 0.7, 0.99, 5, 0.2, 0.6, 9, 0.4, 0.8),
    "u": (0.1, 0.05, 0.2, 0.01, 0.15, 0.3, 0.02, 0.001, 0.25, 0.1, 0.4, 0.01),
    "a": (0.25, 0.1, 0.2, 0.15, 0.05, 0.3, 0.1, 0.2, 0.35, 0.1, 0.25, 0.05),
}
_ALIKE = {"emp_rad": "rad", "emp_variance": "variance", "growth2": "growth"}
_TYPICAL |= {name: _TYPICAL[like] for name, like in _ALIKE.items()}
_OTHER = (2, 0.5, 3, 1.5, 0.7, 5, 0.4, 4, 1.2, 0.8, 2.5, 0.6)
COUNT = len(_OTHER)
# A point with no coincidences, at which equal values mean equal formulas.
_GENERIC = {"m": 37, "d": 3, "errors": 5, "epsilon": 0.0931, "delta": 0.0713, "a": 0.217}
_GENERIC |= {
    "mu": 0.173,
    "gamma": 0.413,
    "rho": 0.377,
    "emp_risk": 0.1237,
    "weight": 0.0419,
    "N": 19,
    "n": 13,
    "growth": 997,
}

Values = dict[sympy.Symbol, float]


@dataclass(frozen=True)
class Probe:
    """`point` gives the author's atoms; `trivial` is where the bound stops saying anything."""

    point: Values
    claim: float
    theorem: float
    trivial: float

    @property
    def is_tighter(self) -> bool:
        """Whether the claim says more here than the theorem, or is undefined."""
        below = self.claim < min(self.theorem, self.trivial) and not close(self.claim, self.theorem)
        return below or math.isnan(self.claim)


def seems_equal(binding: Binding) -> bool:
    point: Values = {}
    for index, (symbol, value) in enumerate(binding.raw.items()):
        for offset, atom in enumerate(_symbols(value) or [SIZE] * (symbol == m)):
            generic = _GENERIC.get(symbol.name, 1.31 + 0.173 * index) + 0.0117 * offset
            point.setdefault(atom, generic)
    claim, theorem = _sides(binding, _completed(binding, point, 0))
    if (math.isnan(theorem) and math.isnan(claim)) or theorem == claim == 0:
        return any(close(probe.claim, probe.theorem) for probe in islice(probes(binding), 1))
    return close(claim, theorem)


def probes(binding: Binding) -> Iterator[Probe]:
    """The probes at which the theorem applies, and the text's conditions hold if they do at any."""
    if not binding.view.conditions:
        return _probes(binding)
    found = list(_probes(binding))
    stated = [
        c for c in binding.view.conditions if found and symbols_in(c) <= found[0].point.keys()
    ]
    inside = [one for one in found if all(roughly_holds(c, one.point) for c in stated)]
    return iter(inside or found)


def _probes(binding: Binding) -> Iterator[Probe]:
    conditions = binding.template.statement.conditions
    for column in range(COUNT):
        point = _point(binding, column)
        values = _theorem_values(binding, point)
        claim, theorem = rough(binding.view.claim, point), rough(binding.view.theorem, values)
        checkable = (c for c in conditions if symbols_in(c) <= values.keys())
        if math.isfinite(theorem) and all(roughly_holds(c, values) for c in checkable):
            yield Probe(point, claim, theorem, _trivial(binding, values))


def _symbols(value: sympy.Expr) -> list[sympy.Symbol]:
    return by_name(symbols_in(value) - {SIZE})


def _typical(symbol: sympy.Symbol, column: int, index: int) -> float:
    row = _TYPICAL.get(symbol.name)
    return row[column] if row else _OTHER[(column + 5 * index) % COUNT]


def _point(binding: Binding, column: int) -> Values:
    """Values for the author's atoms that give the theorem's symbols typical values."""
    point: Values = dict.fromkeys(binding.view.counts, _TYPICAL["m"][column])
    for index, (symbol, value) in enumerate(binding.raw.items()):
        if symbol == epsilon:
            continue
        atoms = _symbols(value)[::-1] or [SIZE] * (symbol == m)  # so b, not a, widens b - a
        unset = [atom for atom in atoms if atom not in point]
        point |= dict.fromkeys(unset[1:], _TYPICAL["d" if symbol == m else "a"][column])
        if unset:
            ends = symbol == a and unset[0] in binding.raw.get(b, b).free_symbols
            target = _typical(b if ends else symbol, column, index)
            is_own = symbols_in(value) <= symbols_in(binding.view.claim)
            if symbol.name == "variance" and binding.template.is_of_one and is_own and column % 2:
                target = 1 / target  # with no range, nothing keeps a variance small
            is_whole = symbol in binding.template.statement.counts
            is_whole |= symbol == delta and bool(binding.view.counts)
            is_whole |= symbol == r and not value.is_Add  # in M sqrt(m) it is M that is near 1
            point[unset[0]] = (
                target
                if ends or value.is_Symbol or is_whole
                else _reaching(value, unset[0], target, point)
            )
        if symbol == m:
            point[SIZE] = rough(value, point)
    if (threshold := binding.raw.get(epsilon)) is not None:
        pivot = binding.view.pivot
        _completed(binding, point, column, delta)
        if pivot is not None and binding.view.is_tail:
            point[pivot] = _reaching(threshold, pivot, _deviation(binding, point, column), point)
    return _completed(binding, point, column)


def _completed(
    binding: Binding, point: Values, column: int, like: sympy.Symbol | None = None
) -> Values:
    if m in binding.raw and SIZE not in point:
        point[SIZE] = rough(binding.raw[m], point)
    for value in (binding.view.claim, *binding.view.pinned.values()):
        for atom in symbols_in(value) - point.keys():
            point[atom] = _TYPICAL["delta"][column] if like else _OTHER[column]
    return point


def _reaching(value: sympy.Expr, atom: sympy.Symbol, target: float, point: Values) -> float:
    """A round value of the atom at which `value`, linear or a power, is near target."""
    at_one, at_two = (rough(value, {SIZE: 1.0, **point, atom: x}) for x in (1.0, 2.0))
    slope = at_two - at_one
    is_linear = close(rough(value, {SIZE: 1.0, **point, atom: 3.0}), at_two + slope)
    if value.has(sympy.Add) and is_linear and slope:
        return round(1 + (target - at_one) / slope, 6)
    if not all(0 < x < math.inf for x in (at_one, at_two, target)) or close(at_one, at_two):
        return target
    exponent = (math.log(target) - math.log(at_one)) / (math.log2(at_two) - math.log2(at_one))
    return float(f"{math.exp(max(-300, min(300, exponent))):.2g}")


def _deviation(binding: Binding, point: Values, column: int) -> float:
    """The epsilon at which the theorem's tail is a typical failure probability."""
    values, level = _theorem_values(binding, point), min(0.95, 2 * _TYPICAL["delta"][column])
    low, high = -16.0, 24.0
    conditions = binding.template.statement.conditions
    limits = [c for c in conditions if c.rel_op[0] in "<>" and c.lts.has(epsilon)]
    limits = [limit for limit in limits if symbols_in(limit) <= values.keys()]
    for _ in range(12):
        middle = (low + high) / 2
        values[epsilon] = math.exp(middle)
        is_allowed = all(roughly_holds(limit, values) for limit in limits)
        is_small = is_allowed and rough(binding.view.theorem, values) > level
        low, high = (middle, high) if is_small else (low, middle)
    return math.exp(high)


def _theorem_values(binding: Binding, point: Values) -> Values:
    return {symbol: rough(value, point) for symbol, value in binding.raw.items()}


def _sides(binding: Binding, point: Values) -> tuple[float, float]:
    view = binding.view
    return rough(view.claim, point), rough(view.theorem, _theorem_values(binding, point))


def _trivial(binding: Binding, values: Values) -> float:
    if binding.view.is_tail:
        return 1.0
    limits = binding.template.range
    if limits is None or not (limits[1] - limits[0]).free_symbols <= values.keys():
        return math.inf
    return rough(limits[1] - limits[0], values)
