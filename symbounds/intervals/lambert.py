"""The two real branches of Lambert's W, which closed-form sample sizes are written in."""

import gmpy2

from symbounds.intervals.interval import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Pair,
    Real,
    Rounding,
    UndefinedError,
    Value,
)
from symbounds.intervals.operations import EXACT_ONE, multiply, negate, within
from symbounds.intervals.roots_and_logs import exponential

_OUTSIDE = "a Lambert W with no real value"
_NEWTON_STEPS = 60


def lambert_w(z: Value, branch: Value, rounding: Rounding) -> Value:
    """The w with w exp(w) = z: at least -1 on branch 0, and at most -1 on branch -1."""
    if branch not in (0, -1):
        raise UndefinedError(_OUTSIDE)
    least, surely_inside = negate(exponential(-EXACT_ONE, rounding), rounding)
    lower, upper = rounding.pair(within(z, least, ZERO if branch else INFINITY, _OUTSIDE, rounding))
    if branch and not lower:
        raise UndefinedError(_OUTSIDE)
    if lower < surely_inside or (branch and not upper):
        rounding.doubt(_OUTSIDE)
    if branch:
        lower, upper = upper, lower
    return _around(lower, int(branch), rounding)[0], _around(upper, int(branch), rounding)[1]


def _around(z: Real, branch: int, rounding: Rounding) -> Pair:
    """Newton's method proposes, and the sign of w exp(w) - z on each side is checked."""
    fine = rounding.finer(rounding.bits)
    minus_one = fine.down.minus(ONE)
    widest = (MINUS_INFINITY, minus_one) if branch else (minus_one, INFINITY)
    if not z or z == INFINITY:
        return widest if branch or z else (ZERO, ZERO)
    with gmpy2.context(precision=fine.bits):
        w = _newton(z, branch, rounding.bits)
        gap = gmpy2.div_2exp(abs(w), rounding.bits)
        below, above = max(w - gap, widest[0]), min(w + gap, widest[1])
    if not (gmpy2.is_finite(w) and below <= above):
        return widest
    at_below, at_above = (multiply((x, x), exponential((x, x), fine), fine) for x in (below, above))
    checks = (at_below[0] > z, at_above[1] < z) if branch else (at_below[1] < z, at_above[0] > z)
    return below if checks[0] else widest[0], above if checks[1] else widest[1]


def _newton(z: Real, branch: int, bits: int) -> Real:
    if z < -0.25:
        offset = gmpy2.sqrt(max(2 * (gmpy2.exp(1) * z + 1), ZERO))
        w = -1 - offset if branch else -1 + offset / (1 + offset / 3)
    else:
        w = gmpy2.log(-z) - gmpy2.log(-gmpy2.log(-z)) if branch else gmpy2.log1p(z)
    for _ in range(_NEWTON_STEPS):
        step = (w - gmpy2.log(z / w)) * w / (1 + w)
        w -= step
        if not abs(step) > gmpy2.div_2exp(abs(w), bits + 2):
            break
    return w
