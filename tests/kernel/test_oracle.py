"""Arithmetic: what follows is accepted, and what is false or undefined is not."""

import itertools
import operator
import random
from dataclasses import replace
from fractions import Fraction

import pytest
import sympy

from symbounds.core.errors import SymboundsError
from symbounds.kernel.oracle import NotShownError
from symbounds.kernel.theorem import arithmetic
from symbounds.terms import tree
from symbounds.terms.logic import EQUAL
from symbounds.terms.real_functions import ABS, EXP, FLOOR, LOG, MAX, MIN, PI, REAL_POWER, SQRT
from symbounds.terms.substitution import function_sort
from symbounds.terms.tree import (
    AS_REAL,
    DIFFERENT,
    IS_INTEGER,
    NATURAL,
    POWER,
    REAL,
    WHOLE,
    Number,
    Operator,
    Variable,
)

x, y, m, delta = (Variable(name, REAL) for name in ("x", "y", "m", "delta"))
n, f = Variable("n", NATURAL), Variable("f", function_sort(REAL, REAL))
ZERO, ONE = Number(0), Number(1)


@pytest.mark.parametrize(
    ("facts", "goal"),
    [
        ((), x**2 >= 0),
        ((), n >= 0),
        ((), PI() < Number(22) / 7),
        ((n > 0,), n >= 1),
        ((x <= y, y < 0), x < 0),
        ((x > 0,), EQUAL(x / x, 1)),
        ((x >= 0,), EQUAL(SQRT(x) ** 2, x)),
        ((x > 0,), LOG(x) <= x - 1),
        ((LOG(x) >= 1, x > 0), 2 * LOG(x) >= 2),
        ((x > 0, y < 0), DIFFERENT(x * y, 0)),
        ((f(x) <= 1,), 2 * f(x) <= 2),
        ((IS_INTEGER(x),), IS_INTEGER(2 * x - n + FLOOR(y))),
    ],
)
def test_what_follows_is_a_theorem_under_its_facts(facts, goal):
    theorem = arithmetic(facts, goal)
    assert (theorem.hypotheses, theorem.conclusion) == (facts, goal)


@pytest.mark.parametrize(
    ("facts", "goal"),
    [
        ((), ONE <= 0),
        ((), x < x),
        ((), DIFFERENT(x, x)),
        ((), x**2 > 0),
        ((), x**2 >= x),
        ((), n >= 1),
        ((), EQUAL(SQRT(x**2), x)),
        ((), ONE + ONE / 10**40 <= 1),
        ((), PI() <= Number(3141592653589793238462643383279) / 10**30),
        ((x <= y,), x**2 <= y**2),
        ((x > 0,), DIFFERENT(x * y, 0)),
        ((IS_INTEGER(x),), x >= 0),
        ((IS_INTEGER(x),), IS_INTEGER(x / 2)),
        ((), IS_INTEGER(REAL_POWER(2, -AS_REAL(n)))),
        ((), IS_INTEGER(SQRT(2))),
        # 0^0 is 1, and a negative number has whole powers.
        ((), EQUAL(POWER(0, n), 0)),
        ((x >= 0,), POWER(x, n) > 0),
        ((), POWER(x, n) >= 0),
        ((POWER(x, n) > 0,), x > 0),
        # A name means nothing, and two atoms that share one are two.
        ((), m >= 1),
        ((), delta < 1),
        ((), Variable("pi", REAL) > 3),
        ((), EQUAL(f(x), f(y))),
        ((), Variable("n", REAL) >= 0 * AS_REAL(n)),
        ((x > 0,), Variable("x", REAL, "H") > 0),
    ],
)
def test_what_is_false_somewhere_is_refused(facts, goal):
    with pytest.raises(NotShownError):
        arithmetic(facts, goal)


@pytest.mark.parametrize(
    ("facts", "goal", "needed"),
    [
        ((), EQUAL(x / x, 1), "x != 0"),
        ((), EQUAL(ZERO / 0, 1), "0 != 0"),
        ((), EQUAL(x * (y / y), x), "y != 0"),
        ((x < 0,), EQUAL(SQRT(x) ** 2, x), "x >= 0"),
        ((), EQUAL(EXP(LOG(x)), x), "x > 0"),
        ((), EQUAL(REAL_POWER(x, 1), x), "x > 0"),
        ((x >= 0,), EQUAL(AS_REAL(WHOLE(x)), x), "a whole number"),
        ((IS_INTEGER(x),), EQUAL(AS_REAL(WHOLE(x)), x), "x >= 0"),
    ],
)
def test_a_goal_must_be_defined(facts, goal, needed):
    with pytest.raises(NotShownError, match=needed):
        arithmetic(facts, goal)


@pytest.mark.parametrize(
    ("facts", "goal"),
    [
        ((SQRT(x) >= 0,), x >= 0),
        ((SQRT(x) ** 2 >= 0,), x >= 0),
        ((EXP(LOG(x)) > 0,), x > 0),
        ((x / x <= 0,), ONE <= 0),
        ((AS_REAL(WHOLE(x)) >= 0,), x >= 0),
        ((EXP(LOG(x)) >= y, EXP(LOG(y)) > 0), x > 0),
    ],
)
def test_a_fact_that_holds_only_because_functions_are_total_tells_nothing(facts, goal):
    with pytest.raises(NotShownError):
        arithmetic(facts, goal)


def test_a_changed_record_does_not_widen_a_domain():
    root, t = replace(SQRT, domain=()), Variable("unused_elsewhere", REAL)
    with pytest.raises(SymboundsError):
        arithmetic((), EQUAL(root(t) ** 2, t))


def test_a_changed_record_does_not_say_what_a_function_is():
    logarithm = Operator("mine", (x,), REAL, "ln «x»", sympy=sympy.exp)
    with pytest.raises(SymboundsError):
        arithmetic((), logarithm(x) > 0)


# Random claims, against exact arithmetic in which x/0 is 0, as it is in Coq.

BINARY = {
    tree.ADD: operator.add,
    tree.SUBTRACT: operator.sub,
    tree.MULTIPLY: operator.mul,
    tree.DIVIDE: lambda top, bottom: top / bottom if bottom else Fraction(0),
    MIN: min,
    MAX: max,
}
SIGNS = {
    tree.AT_MOST: operator.le,
    tree.BELOW: operator.lt,
    EQUAL: operator.eq,
    DIFFERENT: operator.ne,
}
MEANINGS = {**BINARY, **SIGNS, ABS: abs, POWER: operator.pow, AS_REAL: Fraction}


def value(term, point):
    if isinstance(term, Number):
        return Fraction(term.value)
    if isinstance(term, Variable):
        return point[term]
    return MEANINGS[term.operator](*(value(part, point) for part in term.parts))


def formula(rng, depth):
    if not depth or rng.random() < 0.2:
        return rng.choice([x, x, y, AS_REAL(n), ZERO, ONE, Number(2)])
    inner = formula(rng, depth - 1)
    if rng.random() < 0.3:
        return rng.choice([ABS(inner), inner**2, POWER(inner, n)])
    return rng.choice(list(BINARY))(inner, formula(rng, depth - 1))


def test_no_random_claim_that_it_accepts_has_a_counterexample():
    rng, accepted = random.Random(1), 0
    reals = [Fraction(k, 2) for k in (-4, -2, -1, 0, 1, 2, 4)]
    points = [{x: a, y: b, n: k} for a, b, k in itertools.product(reals, reals, range(3))]
    for _ in range(200):
        fact, goal = (rng.choice(list(SIGNS))(formula(rng, 2), formula(rng, k)) for k in (0, 1))
        try:
            arithmetic((fact,), goal)
        except NotShownError:
            continue
        accepted += 1
        assert all(value(goal, point) for point in points if value(fact, point)), (fact, goal)
    assert accepted >= 10
