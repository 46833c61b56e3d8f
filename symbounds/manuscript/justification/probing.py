"""A quick look at a few points, which spares the prover most false claims."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from random import Random

import sympy
from sympy import Expr

from symbounds.intervals.floats import in_floats
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.step_atoms import Atom, atoms_in

Point = Mapping[Atom, float]
_POINTS, _ATTEMPTS = 16, 80


@lru_cache(maxsize=2**14)
def _terms_in_floats(expr: Expr) -> list[Callable[[Callable[[Atom], float]], float]]:
    return [in_floats(term) for term in sympy.Add.make_args(expr)]


def roughly_holds(claim: ZeroComparison, value: Callable[[Atom], float]) -> bool | None:
    """None where floats cannot tell, or the claim is not defined."""
    try:
        parts = [term(value) for term in _terms_in_floats(claim.gap)]
        gap, size = math.fsum(parts), max(map(abs, parts))
    except (ArithmeticError, ValueError):
        return None
    if not math.isfinite(gap) or abs(gap) <= 1e-9 * size:
        return None if gap else claim.sign in ("=", ">=")
    return claim.sign == "!=" or (claim.sign != "=" and gap > 0)


def may_hold(
    claim: ZeroComparison, conditions: Sequence[ZeroComparison], whole: frozenset[Atom]
) -> bool:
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


def _is_undefined(claim: ZeroComparison, point: Point) -> bool:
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
def _column(conditions: tuple[ZeroComparison, ...], is_whole: bool, seed: int) -> tuple[float, ...]:
    """Values of one atom that seem to meet its own conditions."""
    random = Random(seed)
    drawn = (_draw(random, conditions, is_whole, signed=at % 3 == 2) for at in range(_ATTEMPTS))
    return tuple(value for value in drawn if value is not None)


def _draw(
    random: Random, conditions: tuple[ZeroComparison, ...], is_whole: bool, *, signed: bool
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
