"""Inequalities whose truth is known from mathematics."""

from sympy import (
    Abs,
    E,
    Eq,
    Le,
    Lt,
    Max,
    Min,
    Rational,
    binomial,
    ceiling,
    exp,
    factorial,
    floor,
    sqrt,
)
from sympy import log as ln

from symbounds.core.powers import HeldPower
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse
from tests.algebra.language import (
    HALF,
    MARGIN,
    POSITIVE,
    SAMPLE,
    TAIL,
    VC,
    a,
    b,
    d,
    delta,
    epsilon,
    growth,
    k,
    m,
    n,
    q,
    r,
    rad,
    rho,
    rho_max,
    t,
    v,
    where,
    x,
    y,
    z,
)  # fmt: skip


def confidence(count):
    return sqrt(ln(count / delta) / (2 * m))


def numeric(kind, left, right):
    return kind(left, right, evaluate=False), where()


VC_TERM = sqrt(2 * d * ln(E * m / d) / m)
LOG_LOG = sqrt(ln(ln(2 * rho_max / rho) / ln(2)) / m)
BENNETT = exp(-m * v / b**2 * ((1 + b * epsilon / v) * ln(1 + b * epsilon / v) - b * epsilon / v))
BERNSTEIN = exp(-m * epsilon**2 / (2 * v + 2 * b * epsilon / 3))
VARIANCE = TAIL.given(v > 0, b > 0)
KL = where(q >= 0, q <= 1, t >= 0)
ERRORS = SAMPLE.given(k >= 0, k <= m)
WIDTH = TAIL.given(a < b)
COUNTS = where(m >= 0, d >= 0)
GROWTH = SAMPLE.given(growth >= 1)
PAC = SAMPLE.given(q >= 0, q <= 1, x >= 0)
PAC_LEVEL = (x + ln(2 * sqrt(m) / delta)) / m

EQUAL = {
    "a split logarithm": (Eq(VC_TERM, sqrt(2 * d * (1 + ln(m) - ln(d)) / m)), VC),
    "a split root": (Eq(confidence(1), sqrt(-ln(delta) / 2) / sqrt(m)), SAMPLE),
    "log 4": (Eq(ln(4 / delta), 2 * ln(2) - ln(delta)), SAMPLE),
    "a perfect square": (Eq(sqrt(x**2 + 2 * x * y + y**2), x + y), POSITIVE),
    "a square of unknown sign": (Eq(sqrt(x**2 - 2 * x * y + y**2), Abs(y - x)), where()),
    "a width outside the root": (
        Eq(sqrt((b - a) ** 2 * ln(2 / delta) / (2 * m)), (b - a) * confidence(2)),
        SAMPLE.given(a < b),
    ),
    "an expanded width": (
        Eq(exp(-m * epsilon**2 / (b - a) ** 2), exp(-m * epsilon**2 / (a**2 - 2 * a * b + b**2))),
        WIDTH,
    ),
    "Bernstein rescaled": (
        Eq(BERNSTEIN, exp(-3 * m * epsilon**2 / (6 * v + 2 * b * epsilon))),
        VARIANCE,
    ),
    "a power as an exponential": (Eq((E * m / d) ** d, exp(d * (1 + ln(m / d)))), VC),
    "the logarithm of a power": (Eq(sqrt(2 * ln((E * m / d) ** d) / m), VC_TERM), VC),
    "a tail inverted": (Eq(2 * exp(-2 * m * confidence(2) ** 2), delta), SAMPLE),
    "the iterated logarithm": (
        Eq(LOG_LOG, sqrt(ln(1 + ln(rho_max / rho) / ln(2))) / sqrt(m)),
        MARGIN,
    ),
    "fractions": (Eq(1 / (x + y) + y / (x * (x + y)), 1 / x), POSITIVE),
    "nested roots": numeric(Eq, sqrt(3 + 2 * sqrt(2)), 1 + sqrt(2)),
    "an equation among the conditions": (Eq(sqrt(x * y), y * sqrt(2)), where(Eq(x, 2 * y), y >= 0)),
    "max plus min": (Eq(Max(x, y) + Min(x, y), x + y), where()),
}

TEXTBOOK = {
    "Vapnik, classical": (
        VC_TERM + confidence(2) <= 2 * sqrt(2 / m * (d * ln(2 * E * m / d) + ln(4 / delta))),
        VC,
    ),
    "Bousquet et al., growth": (
        sqrt(2 * ln(growth) / m) + confidence(1) <= 2 * sqrt(2 * (ln(growth) + ln(2 / delta)) / m),
        GROWTH,
    ),
    "Bousquet et al., empirical": (
        2 * rad + 2 * confidence(1) <= 2 * rad + sqrt(2 * ln(2 / delta) / m),
        MARGIN,
    ),
    "Abu-Mostafa": (
        VC_TERM + confidence(2) <= sqrt(8 / m * ln(4 * ((2 * m) ** d + 1) / delta)),
        VC,
    ),
    "Shalev-Shwartz and Ben-David, Rademacher": (
        2 * rad + 3 * b * confidence(2) <= 2 * rad + 4 * b * sqrt(2 * ln(4 / delta) / m),
        MARGIN.given(b > 0),
    ),
    "Shalev-Shwartz and Ben-David, VC": (
        VC_TERM + confidence(2) <= sqrt(8 * d * ln(E * m / d) / m) + sqrt(2 * ln(4 / delta) / m),
        VC,
    ),
    "Shalev-Shwartz and Ben-David, one root": (
        VC_TERM + confidence(2) <= 2 * sqrt((8 * d * ln(E * m / d) + 2 * ln(4 / delta)) / m),
        VC,
    ),
    "Shalev-Shwartz and Ben-David, Markov": (confidence(1) <= 1 / (delta * sqrt(2 * m)), SAMPLE),
    "Shalev-Shwartz and Ben-David, uniform margin": (
        LOG_LOG + confidence(2) <= sqrt(2 * ln(4 * ln(2 * rho_max / rho) / ln(2) / delta) / m),
        MARGIN,
    ),
    "Wainwright": (4 * sqrt(d * ln(m + 1) / m) >= VC_TERM, VC),
    "Wainwright, from Sauer": (
        sqrt(2 * ln(BinomialSum(m, d)) / m) <= 2 * sqrt(d * ln(m + 1) / m),
        where(m >= 1, d >= 0),
    ),
    "Devroye et al., tail": (
        2 * exp(-2 * m * epsilon**2) <= 8 * growth * exp(-m * epsilon**2 / 32),
        TAIL.given(growth >= 1),
    ),
    "Hoeffding, loose": (exp(-2 * m * epsilon**2) <= exp(-m * epsilon**2 / 3), TAIL),
    "Hoeffding, lost minus": (exp(-2 * m * epsilon**2) <= exp(2 * m * epsilon**2), TAIL),
    "Hoeffding, any range": (
        exp(-2 * m * epsilon**2 / (b - a) ** 2) <= 2 * exp(-m * epsilon**2 / (2 * (b - a) ** 2)),
        WIDTH,
    ),
    "Hoeffding against Chebyshev": (
        2 * exp(-2 * m * epsilon**2) <= 1 / (2 * m * epsilon**2),
        where(m >= 1, epsilon > 0),
    ),
    "Rademacher, loose": (2 * rad + confidence(1) <= 4 * rad + sqrt(2 * ln(2 / delta) / m), MARGIN),
    "a finite class, split": (
        sqrt((ln(growth) + ln(1 / delta)) / (2 * m)) <= sqrt(ln(growth) / (2 * m)) + confidence(1),
        GROWTH,
    ),
    "fixed against uniform margin": (
        2 * rad / rho + confidence(1) <= 4 * rad / rho + LOG_LOG + confidence(2),
        MARGIN,
    ),
    "three terms under one root": (
        2 * r / sqrt(m) + LOG_LOG + confidence(2)
        <= sqrt(3 * (4 * r**2 / m + LOG_LOG**2 + confidence(2) ** 2)),
        MARGIN.given(r >= 0),
    ),
    "McAllester, with m - 1": (
        sqrt(PAC_LEVEL / 2) <= sqrt((x + ln(m / delta)) / (2 * (m - 1))),
        PAC.given(m >= 4),
    ),
    "PAC-Bayes by Pinsker": (KLInverse(q, PAC_LEVEL) <= q + sqrt(PAC_LEVEL / 2), PAC),
    "PAC-Bayes, looser level": (
        KLInverse(q, PAC_LEVEL) <= KLInverse(q, (x + ln((m + 1) / delta)) / m),
        PAC,
    ),
    "Bennett against Bernstein": (BENNETT <= BERNSTEIN, VARIANCE),
    "Bernstein, simplified": (
        exp(-m * epsilon**2 / (2 * (v + b * epsilon))) >= BERNSTEIN,
        VARIANCE,
    ),
    "Bernstein, two regimes": (
        exp(-Min(m * epsilon**2 / (4 * v), 3 * m * epsilon / (4 * b))) >= BERNSTEIN,
        VARIANCE,
    ),
    "the test set bound against Hoeffding": (
        BinomialInverse(k, m, delta) <= k / m + confidence(1),
        ERRORS,
    ),
    "the test set bound against Chernoff": (
        BinomialInverse(k, m, delta) <= KLInverse(k / m, ln(1 / delta) / m),
        ERRORS,
    ),
    "no errors": (1 - delta ** (1 / m) <= ln(1 / delta) / m, SAMPLE),
}

STOCK = {
    "log(1/delta) is positive": (ln(1 / delta) > 0, SAMPLE),
    "subadditivity": (sqrt(x + y) <= sqrt(x) + sqrt(y), where(x >= 0, y >= 0)),
    "concavity": (sqrt(x) + sqrt(y) <= sqrt(2 * x + 2 * y), where(x >= 0, y >= 0)),
    "weighted concavity": (sqrt(x) + 2 * sqrt(y) <= sqrt(5 * (x + y)), POSITIVE),
    "the mean inequality": (sqrt(x * y) <= (x + y) / 2, POSITIVE),
    "Young": (sqrt(2 * x * y) <= x / z + z * y / 2, POSITIVE.given(z > 0)),
    "three squares": (x * y + y * z + z * x <= x**2 + y**2 + z**2, where()),
    "1 + x": (1 + x <= exp(x), where()),
    "1 - x": (1 - x <= exp(-x), where()),
    "log x": (ln(x) <= x - 1, POSITIVE),
    "log(1 + x) from below": (x / (1 + x) <= ln(1 + x), where(x > -1)),
    "log(1 + x), second order": (x - x**2 / 2 <= ln(1 + x), where(x >= 0)),
    "log against a root": (ln(m) <= sqrt(m), where(m >= 1)),
    "x log x": (x * ln(x) >= -1 / E, POSITIVE),
    "compound interest": ((1 + d / m) ** m <= exp(d), VC),
    "a consistent hypothesis": ((1 - x) ** m <= exp(-m * x), where(m >= 1, x >= 0, x < 1)),
    "a consistent hypothesis, closed range": (
        (1 - x) ** m <= exp(-m * x),
        where(m >= 1, x >= 0, x <= 1),
    ),
    "e^x on the unit interval": (exp(x) <= 1 + x + x**2, where(x >= -1, x <= 1)),
    "cosh": ((exp(x) + exp(-x)) / 2 <= exp(x**2 / 2), where()),
    "Hoeffding's lemma": (ln(1 - q + q * exp(x)) - q * x <= x**2 / 8, where(q > 0, q < 1)),
    "a tail cut off at 1": (
        Min(1, 2 * exp(-2 * m * x**2)) <= 4 * exp(-m * x**2 / 8),
        where(m >= 1),
    ),
    "a variance": (x * (1 - x) <= Rational(1, 4), where()),
    "Sauer, polynomial": (BinomialSum(m, d) <= (m + 1) ** d, COUNTS),
    "Sauer, exponential": (BinomialSum(m, d) <= (E * m / d) ** d, VC),
    "Sauer, looser": (BinomialSum(m, d) <= (2 * E * m / d) ** d, VC),
    "Sauer, doubled sample": (BinomialSum(m, d) <= BinomialSum(2 * m, d), COUNTS),
    "Sauer for d >= 3": ((E * m / d) ** d <= m**d, VC.given(d >= 3)),
    "one binomial": (ln(binomial(m, d)) <= d * ln(E * m / d), VC),
    "a factorial": (ln(factorial(m)) <= m * ln(m), where(m >= 1)),
    "floor": (floor(x**2 * y**2) <= (x * y) ** 2, where()),
    "ceiling": (ceiling(x) <= 2 * x, where(x >= 1)),
    "floor is monotone": (floor(x) <= floor(x + y), POSITIVE),
    "the triangle inequality": (Abs(x + y) <= Abs(x) + Abs(y), where()),
    "the ramp": (Min(1, Max(0, 1 - x / rho)) <= Max(0, 1 - x / rho), where(rho > 0)),
    "Pinsker": (KLInverse(q, t) <= q + sqrt(t / 2), KL),
    "Pinsker, loosened": (KLInverse(q, t) <= q + sqrt(t), KL),
    "refined Pinsker": (KLInverse(q, t) <= 2 * q + 3 * t, KL),
    "kl from below": (BernoulliKL(q, x) >= (x - q) ** 2, KL.given(x > 0, x < 1)),
    "the binomial inverse in delta": (
        BinomialInverse(k, m, delta) <= BinomialInverse(k, m, delta / 2),
        ERRORS,
    ),
    "a chain of conditions": (a < z, where(a < b, b <= y, y <= z)),
    "whole numbers": (m >= d + 1, where(m > d)),
    "a ratio of ordered symbols": (d / m <= 1, VC),
    "a sample size": (
        2 * exp(-2 * m * epsilon**2) <= delta,
        SAMPLE.given(epsilon > 0, m >= ln(2 / delta) / (2 * epsilon**2)),
    ),
    "a sample size, as a deviation": (
        confidence(2) <= epsilon,
        SAMPLE.given(epsilon > 0, m >= ln(2 / delta) / (2 * epsilon**2)),
    ),
    "a dimension bounded above": (VC_TERM.subs(d, n) >= VC_TERM, VC.given(d <= n, n <= m)),
    "two tails": (exp(-2 * x) + exp(-3 * x) <= 2 * exp(-x), POSITIVE),
    "from 648 on": (ln(m) / m <= Rational(1, 100), where(m >= 648)),
    "the VC term from 16861 on": (VC_TERM.subs(d, 10) <= Rational(1, 10), where(m >= 16861)),
    "an inner maximum": (ln(m + 1) ** 2 / (m + 3) <= HALF, where(m >= 1)),
    "a gap between integers": (m**2 >= 3 * m - 2, where()),
    "2^m": (m**2 <= 2**m, where(m >= 4)),
    "a polynomial times a tail": (x**3 * exp(-x) <= Rational(27, 20), POSITIVE),
    "two symbols on a box": (
        x * exp(-y) + y * exp(-x) <= Rational(21, 10),
        where(x >= 0, x <= 2, y >= 0, y <= 2),
    ),
    "tiny numbers": numeric(Lt, exp(-200), 2 * exp(-200)),
    "a rounded number": numeric(Le, sqrt(ln(20) / 200), Rational(1224, 10000)),
    "huge numbers": numeric(Lt, HeldPower(2, 10**6), HeldPower(3, 10**6)),
}

TRUE = EQUAL | TEXTBOOK | STOCK

FALSE = {
    "tiny numbers": numeric(Eq, exp(-200), 2 * exp(-200)),
    "a number rounded down": numeric(Le, sqrt(ln(20) / 200), Rational(1223, 10000)),
    "4 in the exponent": (exp(-2 * m * epsilon**2) <= exp(-4 * m * epsilon**2), TAIL),
    "a misplaced square": (exp(-2 * m * epsilon**2) <= exp(-2 * m**2 * epsilon), TAIL),
    "a lost root": (confidence(1) <= ln(1 / delta) / (2 * m), SAMPLE),
    "a lost 2": (2 * rad + confidence(1) <= rad + 5 * confidence(2), MARGIN),
    "an inverted ratio": (sqrt(2 * d * ln(E * d / m) / m) >= VC_TERM, VC),
    "a lost e": (BinomialSum(m, d) <= (m / d) ** d, VC),
    "Sauer without m >= d": (BinomialSum(m, d) <= (E * m / d) ** d, where(m >= 1, d >= 1)),
    "the root of a square": (Eq(sqrt(x**2), x), where()),
    "a root is not additive": (Eq(sqrt(x + y), sqrt(x) + sqrt(y)), POSITIVE),
    "strict at a point of equality": (ln(x) < x - 1, POSITIVE),
    "strict at an edge": (ln(m) > 0, where(m >= 1)),
    "647": (ln(m) / m <= Rational(1, 100), where(m >= 647)),
    "only far out": (ln(m) <= 100, where(m >= 1)),
    "only at a small delta": (confidence(1) <= 10 / sqrt(m), SAMPLE),
    "only in a narrow dip": ((x - Rational(37, 10)) ** 2 >= Rational(1, 10**6), POSITIVE),
    "only between integers": (x**2 >= 3 * x - 2, where()),
    "a constant slightly too small": (
        sqrt(x) + 2 * sqrt(y) <= sqrt(Rational(499, 100) * (x + y)),
        POSITIVE,
    ),
    "Bernstein against Bennett": (BERNSTEIN <= BENNETT, VARIANCE),
    "Pinsker overdone": (KLInverse(q, t) <= q + sqrt(t / 3), KL),
    "Hoeffding against the test set bound": (
        k / m + confidence(1) <= BinomialInverse(k, m, delta),
        ERRORS,
    ),
    "on a line": (x * y <= 1, where(Eq(x + y, 3))),
    "floor": (Eq(floor(x) + floor(y), floor(x + y)), POSITIVE),
}
