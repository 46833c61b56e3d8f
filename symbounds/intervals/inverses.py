"""The Bernoulli divergence, its inverse, and the inverse of the binomial distribution function.

Newton's method proposes each inverse in log-odds, where both equations are convex and neither 0 nor
1 loses digits. Interval arithmetic then checks the sign on each side, and only that is trusted.
"""

from collections.abc import Callable

import gmpy2
from gmpy2 import mpq

from symbounds.intervals.binomials import counts, log_binomial, tail_over_last_term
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
    ends,
)
from symbounds.intervals.operations import (
    EXACT_ONE,
    EXACT_ZERO,
    add,
    divide,
    is_short,
    multiply,
    negate,
    subtract,
    within,
)
from symbounds.intervals.roots_and_logs import (
    exponential,
    logarithm,
    logistic,
    softplus,
    square_root,
)

_BAD_PROBABILITY = "a probability outside [0, 1]"
_INFINITE = "an infinite divergence"
_NEWTON_STEPS = 80
_LONGEST_COUNT_BITS = 2048

Equation = Callable[[Real], tuple[Pair, Real]]
"""An increasing convex function of the log-odds: an enclosure of its value, and about its slope."""


def bernoulli_kl(q: Value, p: Value, rounding: Rounding) -> Value:
    q, p = (within(a, ZERO, ONE, _BAD_PROBABILITY, rounding) for a in (q, p))
    if type(q) is not tuple and type(p) is not tuple:
        return _kl_at(q, p, rounding)
    # kl is least where q and p are nearest, and greatest where they are farthest apart.
    (q_least, q_most), (p_least, p_most) = _ends_as_values(q), _ends_as_values(p)
    corners = ((q_least, p_most), (q_most, p_least))
    upper = max(_kl_or_infinity(*corner, rounding)[1] for corner in corners)
    if ends(q)[1] < ends(p)[0]:
        return max(ZERO, rounding.pair(_kl_at(q_most, p_least, rounding))[0]), upper
    if ends(p)[1] < ends(q)[0]:
        return max(ZERO, rounding.pair(_kl_at(q_least, p_most, rounding))[0]), upper
    return ZERO, upper


def _kl_or_infinity(q: Value, p: Value, rounding: Rounding) -> Pair:
    try:
        return rounding.pair(_kl_at(q, p, rounding))
    except UndefinedError:
        rounding.doubt(_INFINITE)
        return ZERO, INFINITY


def _kl_at(q: Value, p: Value, rounding: Rounding) -> Value:
    total = EXACT_ZERO
    opposite = (subtract(EXACT_ONE, q, rounding), subtract(EXACT_ONE, p, rounding))
    for weight, chance in ((q, p), opposite):
        if not ends(weight)[1]:
            continue
        if not ends(chance)[1]:
            raise UndefinedError(_INFINITE)
        term = multiply(weight, logarithm(divide(weight, chance, rounding), rounding), rounding)
        total = add(total, term, rounding)
    return total


def _ends_as_values(a: Value) -> tuple[Value, Value]:
    lower, upper = (
        end if type(a) is not tuple else mpq(end) if is_short(end) else (end, end)
        for end in ends(a)
    )
    return lower, upper


def kl_inverse(q: Value, t: Value, rounding: Rounding) -> Value:
    """The largest p >= q with kl(q, p) <= t. It rises with both q and t."""
    q = within(q, ZERO, ONE, _BAD_PROBABILITY, rounding)
    t = within(t, ZERO, INFINITY, "a negative divergence", rounding)
    if not ends(t)[1]:
        return q
    if ends(q)[0] == 1:
        return EXACT_ONE
    (q_least, q_most), (t_least, t_most) = _ends_as_values(q), rounding.pair(t)
    lower, upper = _kl_inverse_at(q_least, t_least, rounding)
    if (q_least, t_least) != (q_most, t_most):
        upper = _kl_inverse_at(q_most, t_most, rounding)[1]
    return lower, upper


def _kl_inverse_at(q: Value, t: Real, rounding: Rounding) -> Pair:
    down, up = rounding.down, rounding.up
    q_lower, q_upper = rounding.pair(q)
    if not t:
        return q_lower, q_upper
    if q == 1 or t == INFINITY:
        return ONE, ONE
    at_zero = down.minus(up.expm1(up.minus(t))), up.minus(down.expm1(down.minus(t)))
    if not q_upper:
        return at_zero
    crude = max(q_lower, at_zero[0]), _above_kl_inverse(q, t, rounding)
    if type(q) is tuple:
        # q is too small to hold as a rational, so a larger one stands in for it.
        larger = up.div_2exp(min(t, ONE), 2 * rounding.bits)
        is_usable = is_short(larger) and larger >= q_upper
        return (crude[0], _kl_inverse_at(mpq(larger), t, rounding)[1]) if is_usable else crude
    if up.sub(crude[1], crude[0]) <= down.div_2exp(crude[0], rounding.bits - 2):
        return crude
    if t > 2 * rounding.bits:
        return crude
    lower, upper = _solve_kl(q, t, crude[1], rounding)
    return max(lower, crude[0]), min(upper, crude[1])


def _above_kl_inverse(q: Value, t: Real, rounding: Rounding) -> Real:
    """q + sqrt(2 q t) + 2 t, and above one half the smaller q + sqrt(2 q (1 - q) t)."""
    twice = multiply(mpq(2), (t, t), rounding)
    if ends(q)[0] >= 0.5:
        spread, extra = multiply(q, subtract(EXACT_ONE, q, rounding), rounding), EXACT_ZERO
    else:
        spread, extra = q, twice
    root = square_root(multiply(spread, twice, rounding), rounding)
    return min(ONE, rounding.pair(add(add(q, root, rounding), extra, rounding))[1])


def _solve_kl(q: Value, t: Real, start: Real, rounding: Rounding) -> Pair:
    """In log-odds x, kl(q, p) = softplus(x) - q x - entropy(q)."""
    smallness = gmpy2.get_exp(rounding.down.div(ONE, t))
    # The terms cancel down to t, though never by more than this before the crude enclosure is
    # tight. Near q = 1 the root is as large as t/(1 - q), and the slope as small as 1 - q.
    cancelled = max(0, min(smallness, 2 * rounding.bits + _smallness(min(q, 1 - q))))
    fine = rounding.finer(48 + cancelled + 2 * _smallness(1 - q))
    down = fine.down
    level = add((t, t), _entropy(q, fine), fine)
    weight = fine.pair(q)

    def equation(x: Real) -> tuple[Pair, Real]:
        linear = add(multiply(weight, (x, x), fine), level, fine)
        slope = down.sub(logistic((x, x), fine)[0], weight[1])
        return subtract(softplus((x, x), fine), linear, fine), slope

    guess = down.div(level[1], fine.pair(1 - q)[0])
    if start < ONE:
        guess = min(guess, down.log(down.div(start, down.sub(ONE, start))))
    lower, upper = _root(equation, guess, rounding.bits, fine)
    # kl = t has a second solution below q, which the check on the upper side must not have found.
    if logistic((upper, upper), fine)[0] < q:
        upper = INFINITY
    return rounding.pair(logistic((lower, upper), rounding))


def _smallness(chance: Value) -> int:
    """About -log2 of a positive rational."""
    return int(chance.denominator.bit_length() - chance.numerator.bit_length()) + 1


def _entropy(q: Value, rounding: Rounding) -> Value:
    terms = (multiply(-weight, logarithm(weight, rounding), rounding) for weight in (q, 1 - q))
    return add(next(terms), next(terms), rounding)


def _root(equation: Equation, x: Real, bits: int, fine: Rounding) -> Pair:
    """Points where the equation is surely negative and surely positive; infinite if not found."""
    down, up = fine.down, fine.up
    tolerance = down.div_2exp(ONE, bits + 2)
    for _ in range(_NEWTON_STEPS):
        value, slope = equation(x)
        if not slope > 0:
            break
        step = down.div(value[0], slope)
        x = down.sub(x, step)
        if down.abs(step) < tolerance:
            break
    below, above = down.sub(x, tolerance), up.add(x, tolerance)
    return (
        below if equation(below)[0][1] < 0 else MINUS_INFINITY,
        above if equation(above)[0][0] > 0 else INFINITY,
    )


def binomial_inverse(errors: Value, m: Value, delta: Value, rounding: Rounding) -> Value:
    """The largest p with Pr[Bin(m, p) <= errors] >= delta. It falls with both m and delta."""
    (k_least, k_most), (m_least, m_most) = counts(errors, rounding), counts(m, rounding)
    delta = within(delta, ZERO, ONE, _BAD_PROBABILITY, rounding)
    delta_least, delta_most = _ends_as_values(delta)
    upper = EXACT_ONE if k_most is None else _limit(k_most, m_least, delta_least, rounding)
    if (k_least, m_least, delta_least) == (k_most, m_most, delta_most):
        return upper
    lower = EXACT_ZERO if m_most is None else _limit(k_least, m_most, delta_most, rounding)
    return rounding.pair(lower)[0], rounding.pair(upper)[1]


def _limit(k: int, m: int, delta: Value, rounding: Rounding) -> Value:
    if k >= m or delta == 0:
        return EXACT_ONE
    if delta == 1:
        return EXACT_ZERO
    if m.bit_length() > _LONGEST_COUNT_BITS:
        return ZERO, _chernoff_limit(k, m, logarithm(delta, rounding)[0], rounding)
    if ends(delta)[0] > 0.5:
        # Count the successes instead, so that the sum always runs down a tail.
        mirrored = _limit_in_log_odds(m - k - 1, m, subtract(EXACT_ONE, delta, rounding), rounding)
        return logistic(negate(mirrored, rounding), rounding)
    return logistic(_limit_in_log_odds(k, m, delta, rounding), rounding)


def _limit_in_log_odds(k: int, m: int, delta: Value, rounding: Rounding) -> Pair:
    """Solves log(delta) - log Pr[Bin(m, p) <= k] = 0, for delta <= 1/2."""
    fine = rounding.finer(m.bit_length() + 48)
    down = fine.down
    log_delta = logarithm(delta, fine)
    level = subtract(log_delta, log_binomial(m, k, fine), fine)

    def equation(x: Real) -> tuple[Pair, Real]:
        point, opposite = (x, x), negate((x, x), fine)
        surprise = add(
            multiply(mpq(k), softplus(opposite, fine), fine),
            multiply(mpq(m - k), softplus(point, fine), fine),
            fine,
        )
        odds_against = exponential(opposite, fine)
        ratio = (ONE, ONE) if not k else _tail_ratio(m, k, odds_against, fine)
        slope = down.div(down.mul(logistic(point, fine)[0], m - k), ratio[1])
        return subtract(add(level, surprise, fine), logarithm(ratio, fine), fine), slope

    return _root(equation, _limit_guess(k, m, log_delta[0], fine), rounding.bits, fine)


def _tail_ratio(m: int, k: int, odds_against: Pair, rounding: Rounding) -> Pair:
    if is_short(odds_against[0]) and odds_against[0]:
        return tail_over_last_term(m, k, odds_against, rounding)
    # The odds are too small to hold as a rational, and a geometric series is as good as the sum.
    first = rounding.up.mul(odds_against[1], rounding.pair(mpq(k, m - k + 1))[1])
    return ONE, rounding.up.div(ONE, rounding.down.sub(ONE, first)) if first < ONE else INFINITY


def _chernoff_limit(k: int, m: int, log_delta: Real, rounding: Rounding) -> Real:
    t = rounding.pair(divide(negate((log_delta, log_delta), rounding), mpq(m), rounding))[1]
    return _above_kl_inverse(mpq(k, m), t, rounding)


def _limit_guess(k: int, m: int, log_delta: Real, rounding: Rounding) -> Real:
    """Log-odds above the limit and near it, from Chernoff's bound."""
    down = rounding.down
    q, t = mpq(k, m), down.div(down.minus(log_delta), m)
    start = _chernoff_limit(k, m, log_delta, rounding)
    level = down.add(t, _entropy(q, rounding)[1]) if k else t
    guess = down.div(level, rounding.pair(1 - q)[0])
    return min(guess, down.log(down.div(start, down.sub(ONE, start)))) if start < ONE else guess
