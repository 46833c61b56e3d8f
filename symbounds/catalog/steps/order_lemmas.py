"""Chaining, rearranging and scaling comparisons, and the direction in which each operator moves."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import F, f, m, n, s
from symbounds.catalog.vocabulary.objects import y as labels
from symbounds.statements.concepts import Quantity
from symbounds.terms import real_functions as fn
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.tree import AT_MOST, BELOW, POWER, REAL, Operand, Term, Variable

x, y, z, x2, y2, z2, k = (Variable(name, REAL) for name in ("x", "y", "z", "x2", "y2", "z2", "k"))

REFLEXIVE = lemma("at_most_itself", x <= x)
TO_AT_MOST = {
    BELOW: lemma("at_most_if_below", x <= y, given=(x < y,)),
    EQUAL: lemma("at_most_if_equal", x <= y, given=(EQUAL(x, y),)),
}
LOOSENED = {
    sign: lemma(f"{sign.name}_loosened", sign(x2, y2), given=(sign(x, y), x2 <= x, y <= y2))
    for sign in (AT_MOST, BELOW)
}
RESTATED = {
    sign: lemma(
        f"{sign.name}_restated",
        sign(x2, y2),
        given=(sign(x, y), k > 0, EQUAL(y2 - x2, k * (y - x))),
    )
    for sign in (AT_MOST, BELOW, EQUAL)
}
SCALED_SIZE = lemma("size_scaled", EQUAL(k * fn.ABS(x), fn.ABS(y)), given=(k > 0, EQUAL(y, k * x)))
BOTH_SIDES = {
    sign: lemma(f"{sign.name}_both_sides", sign(fn.ABS(x), y), given=(sign(x, y), sign(-x, y)))
    for sign in (AT_MOST, BELOW)
}
LEAST = lemma("at_most_least", x <= fn.MIN(y, z), given=(x <= y, x <= z))


def _moves(name: str, smaller: Term, larger: Term, *given: Term) -> Citation:
    return lemma(f"monotone_{name}", smaller <= larger, given=given)


def _margin_loss(loss: Quantity) -> Citation:
    small, large = (loss(labels, margin, F, f, s) for margin in (x, y))
    return _moves(loss.name, small, large, x <= y, x > 0)


def _inverse(errors: Operand, level: Operand) -> Term:
    return fn.BINOMIAL_INVERSE(errors, m, level)


ADDED = _moves("sum", x + x2, y + y2, x <= y, x2 <= y2)
MONOTONE = (
    ADDED,
    _moves("difference", x - y2, y - x2, x <= y, x2 <= y2),
    _moves("opposite", -y, -x, x <= y),
    _moves("multiple", z * x, z * y, z >= 0, x <= y),
    _moves("negative_multiple", z * y, z * x, z <= 0, x <= y),
    _moves("factor", x * z, y * z, z >= 0, x <= y),
    _moves("negative_factor", y * z, x * z, z <= 0, x <= y),
    _moves("product", x * x2, y * y2, x <= y, x2 <= y2, x >= 0, x2 >= 0),
    _moves("dividend", x / z, y / z, z > 0, x <= y),
    _moves("negative_dividend", y / z, x / z, z < 0, x <= y),
    _moves("quotient", x / y2, y / x2, x >= 0, x <= y, x2 <= y2, x2 > 0),
    _moves("negative_quotient", x / x2, y / y2, y <= 0, x <= y, x2 <= y2, x2 > 0),
    _moves("power", POWER(x, n), POWER(y, n), x <= y, x >= 0),
    _moves("base", fn.REAL_POWER(x, z), fn.REAL_POWER(y, z), z >= 0, x <= y, x > 0),
    _moves("exponent", fn.REAL_POWER(z, x), fn.REAL_POWER(z, y), z >= 1, x <= y),
    _moves("root", fn.SQRT(x), fn.SQRT(y), x <= y),
    _moves("log", fn.LOG(x), fn.LOG(y), x <= y, x > 0),
    _moves("exp", fn.EXP(x), fn.EXP(y), x <= y),
    _moves("size", fn.ABS(x), fn.ABS(y), x <= y, x >= 0),
    _moves("min", fn.MIN(x, x2), fn.MIN(y, y2), x <= y, x2 <= y2),
    _moves("max", fn.MAX(x, x2), fn.MAX(y, y2), x <= y, x2 <= y2),
    _moves("floor", fn.FLOOR(x), fn.FLOOR(y), x <= y),
    _moves("ceiling", fn.CEILING(x), fn.CEILING(y), x <= y),
    _moves(
        "kl_inverse", fn.KL_INVERSE(x, x2), fn.KL_INVERSE(y, y2), x <= y, x2 <= y2, x >= 0, y <= 1
    ),
    _moves("binomial_inverse", _inverse(x, y2), _inverse(y, x2), x <= y, x2 <= y2, x >= 0, y2 <= 1),
    *map(_margin_loss, (q.RAMP_LOSS, q.MARGIN_ERROR, q.WEAK_MARGIN_ERROR)),
)
"""A premise between two of a lemma's variables is proved by descending further."""

LEMMAS = (
    *(REFLEXIVE, *TO_AT_MOST.values(), *LOOSENED.values(), *RESTATED.values(), SCALED_SIZE),
    *(*BOTH_SIDES.values(), LEAST, *MONOTONE),
)
