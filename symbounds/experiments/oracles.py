"""Exact values of complexities and probabilities, from counting alone.

Nothing here uses a bound. Each function returns a rational number, or two that enclose the value.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, islice

import gmpy2
from gmpy2 import comb, mpq, mpz


def binomial_weights(m: int, p: mpq) -> Iterator[mpz]:
    """Pr[Bin(m, p) = k] for k = 0, ..., m, each times the m-th power of p's denominator."""
    heads, tails = p.numerator, p.denominator - p.numerator
    if tails == 0:
        yield from (mpz(k == m) for k in range(m + 1))
        return
    weight = tails**m
    for k in range(m + 1):
        yield weight
        weight = weight * ((m - k) * heads) // ((k + 1) * tails)


def mean_absolute_sum(m: int) -> mpq:
    """E|s_1 + ... + s_m| for fair signs."""
    return mpq(m * comb(m - 1, (m - 1) // 2), mpz(2) ** (m - 1)) if m else mpq(0)


def mean_root_of_majority(m: int) -> tuple[mpq, mpq]:
    """Encloses the mean of the root of the number of m fair signs that the more common one has."""
    weights = enumerate(binomial_weights(m, mpq(1, 2)))
    total = sum(weight * gmpy2.isqrt(max(k, m - k) << 256) for k, weight in weights)
    lower = mpq(total >> m, 2**128)
    return lower, lower + mpq(2 * (m > 1), 2**128)


def coin_kl_moment(m: int) -> mpq:
    """E exp(m kl(frequency, p)) for m tosses, which is the same for every bias 0 < p < 1.

    The sum of C(m, k) (k/m)^k (1 - k/m)^(m - k) is that of m!/((m - k)! m^k), by Abel's identity.
    """
    total = scale = mpz(1)
    for k in range(1, m + 1):
        scale *= m
        total = scale + k * total
    return mpq(total, scale)


def thresholds_complexity(m: int) -> mpq:
    """Thresholds facing one way, into {-1, +1}, on m distinct points.

    The sum of E|s_1 + ... + s_k| / k over k <= m telescopes to this.
    """
    return (mean_absolute_sum(m) + mean_absolute_sum(m + 1) - 1) / m


def thresholds_gap_tail(m: int, epsilon: mpq) -> mpq:
    """Pr[sup (F - F_m) > epsilon] for a continuous distribution function F (Birnbaum, Tingey)."""
    if epsilon <= 0:
        return mpq(1)
    top, bottom = epsilon.numerator * m, epsilon.denominator
    last = min(m, int(gmpy2.floor(m * (1 - epsilon))))
    terms = (
        comb(m, j) * ((m - j) * bottom - top) ** (m - j) * top * (top + j * bottom) ** (j - 1)
        for j in range(1, last + 1)
    )
    first = (m * bottom - top) ** m if epsilon < 1 else 0
    return mpq(first + sum(terms), (m * bottom) ** m)


def intervals_complexity(m: int) -> mpq:
    """Intervals into {-1, +1}, the empty one included, on m distinct points."""
    reached = sum(2**m - _walks_with_runs_below(m, level) for level in range(1, m + 1))
    return mpq(2 * reached, m * 2**m)


def _walks_with_runs_below(m: int, level: int) -> int:
    """Counts sign vectors by the best sum of a run that ends at the latest sign."""
    counts = [1] + [0] * (level - 1)
    for _ in range(m):
        risen, fallen = [counts[0], *counts[:-1]], [*counts[1:], 0]
        counts = [up + down for up, down in zip(risen, fallen, strict=True)]
    return sum(counts)


def small_sets_complexity(m: int, d: int) -> mpq:
    """The functions that are +1 on at most d points and -1 elsewhere, on m distinct points."""
    d = min(d, m)
    weights = enumerate(islice(binomial_weights(m, mpq(1, 2)), d))
    shortfall = mpq(sum((d - k) * weight for k, weight in weights), mpz(2) ** m)
    return 2 * (d - shortfall) / m


def blocks_supremum(length: int, count: int) -> tuple[mpq, mpq]:
    """Encloses the expected maximum of `count` independent sums of `length` fair signs."""
    cumulative = list(accumulate(binomial_weights(length, mpq(1, 2))))[:-1]
    ends = []
    for rounding in (gmpy2.RoundUp, gmpy2.RoundDown):
        with gmpy2.context(precision=int(count).bit_length() + 80, round=rounding):
            below = sum(gmpy2.mpfr(mpq(part, 2**length)) ** count for part in cumulative)
            ends.append(length - 2 * _short(below, rounding))
    return ends[0], ends[1]


def _short(value: gmpy2.mpfr, rounding: int) -> mpq:
    """A rational of modest size on the same side of the value."""
    whole = gmpy2.ceil if rounding == gmpy2.RoundUp else gmpy2.floor
    return mpq(mpz(whole(value * 2**64)), 2**64)


def sets_of_size_at_most(m: int, d: int) -> mpz:
    """The number of subsets of m points that have at most d of them."""
    return sum(islice(binomial_weights(m, mpq(1, 2)), min(d, m) + 1))


def separable_labellings(m: int, n: int) -> int:
    """Cover's count, for m points in general position and half-spaces through the origin of R^n."""
    return int(2 * sets_of_size_at_most(m - 1, n - 1)) if m else 1


def most_shattered(n: int) -> int:
    """The most points in general position in R^n that those half-spaces label in every way."""
    return bisect_left(range(2 * n + 2), True, key=lambda m: separable_labellings(m, n) < 2**m) - 1
