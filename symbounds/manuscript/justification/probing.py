"""A quick look at a few points, which spares the prover most false claims."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration.atoms import Atom, atoms_in
from symbounds.manuscript.elaboration.comparisons import Comparison

Point = Mapping[Atom, float]
_POINTS, _ATTEMPTS = 16, 80
_FUNCTIONS: dict[Any, Callable[..., float]] = {
    sympy.Add: lambda *parts: math.fsum(parts),
    sympy.Mul: lambda *parts: math.prod(parts),
    sympy.Pow: math.pow,
    sympy.exp: math.exp,
    sympy.log: math.log,
    sympy.Abs: abs,
    sympy.Min: min,
    sympy.Max: max,
    sympy.floor: math.floor,
    sympy.ceiling: math.ceil,
    sympy.factorial: lambda k: math.gamma(k + 1),
    sympy.binomial: lambda n, k: math.comb(_whole(n), _whole(k)) if k >= 0 else 0,
}


def _whole(value: float) -> int:
    if value != round(value):
        raise ArithmeticError("not a whole number")
    return round(value)


@lru_cache(maxsize=2**14)
def in_floats(expr: Expr) -> Callable[[Callable[[Atom], float]], float]:
    """The value of arithmetic, given those of its atoms. It raises where it is not defined."""
    if isinstance(expr, Atom):
        return lambda value: value(expr)
    if not expr.args:
        return partial(_constant, float(expr)) if expr.is_extended_real else lambda _: _unknown()
    function, parts = _FUNCTIONS.get(expr.func, _unknown), [in_floats(part) for part in expr.args]
    return lambda value: function(*[part(value) for part in parts])


@lru_cache(maxsize=2**14)
def _terms_in_floats(expr: Expr) -> list[Callable[[Callable[[Atom], float]], float]]:
    return [in_floats(term) for term in sympy.Add.make_args(expr)]


def _unknown(*_: float) -> float:
    raise ArithmeticError("no float is known for this function")


def roughly_holds(claim: Comparison, value: Callable[[Atom], float]) -> bool | None:
    """None where floats cannot tell, or the claim is not defined."""
    try:
        parts = [term(value) for term in _terms_in_floats(claim.gap)]
        gap, size = math.fsum(parts), max(map(abs, parts))
    except (ArithmeticError, ValueError):
        return None
    if not math.isfinite(gap) or abs(gap) <= 1e-9 * size:
        return None if gap else claim.sign in ("=", ">=")
    return claim.sign == "!=" or (claim.sign != "=" and gap > 0)


def may_hold(claim: Comparison, conditions: Sequence[Comparison], whole: frozenset[Atom]) -> bool:
    """False if the claim seems false or undefined at a point that meets the conditions."""
    atoms = dict.fromkeys(a for each in (claim, *conditions) for a in atoms_in(each.gap))
    own = {a: tuple(each for each in conditions if atoms_in(each.gap) == (a,)) for a in atoms}
    columns = [_column(own[atom], atom in whole, at) for at, atom in enumerate(atoms)]
    joint = [each for each in conditions if len(atoms_in(each.gap)) != 1]
    weak, met = claim._replace(sign=">=") if claim.sign == ">" else claim, 0
    for values in zip(*columns, strict=False) if atoms else [()]:
        point = dict(zip(atoms, values, strict=True))
        if all(roughly_holds(each, point.__getitem__) for each in joint):
            if roughly_holds(weak, point.__getitem__) is False or _is_undefined(claim, point):
                return False
            if (met := met + 1) == _POINTS:
                break
    return True


def _is_undefined(claim: Comparison, point: Point) -> bool:
    try:
        in_floats(claim.gap)(point.__getitem__)
    except ValueError:
        # Rounding may have taken a root's argument just below 0, or a tiny number to 0.
        return all(0.05 < abs(value) < 20 for value in point.values()) and not claim.gap.has(
            sympy.exp
        )
    except ArithmeticError:
        return False
    return False


@lru_cache(maxsize=2**12)
def _column(conditions: tuple[Comparison, ...], is_whole: bool, seed: int) -> tuple[float, ...]:
    """Values of one atom that seem to meet its own conditions."""
    random = Random(seed)
    drawn = (_draw(random, conditions, is_whole, signed=at % 3 == 2) for at in range(_ATTEMPTS))
    return tuple(value for value in drawn if value is not None)


def _draw(
    random: Random, conditions: tuple[Comparison, ...], is_whole: bool, *, signed: bool
) -> float | None:
    for attempt in range(8):
        value = random.randint(1, 9) if is_whole else math.exp(random.gauss(0, 1.3))
        value = -value if signed and random.random() < 0.5 else value
        value = (0, 1)[attempt - 6] if attempt > 5 else value  # as an event that is known
        if all(roughly_holds(each, partial(_constant, value)) for each in conditions):
            return value
    return None


def _constant(value: float, _: object) -> float:
    return value
