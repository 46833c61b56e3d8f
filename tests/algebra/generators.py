"""Seeded random formulas and domains, many of them barely true, barely false or undefined."""

import random

import sympy
from sympy import E, Rational, exp, log, sqrt

from symbounds.core.errors import SymboundsError
from symbounds.intervals import build, power
from tests.algebra.claims import TRUE
from tests.algebra.language import HALF, d, m, where, x, y

_NUMBERS = [Rational(text) for text in ("1", "1", "2", "2", "3", "1/2", "-1", "1/10", "4")] + [E]
_CONDITIONS = [
    [x > 0, x > 0, x >= 0, x >= 1, x > -1, x < 0, x**2 >= 1, sympy.Ne(x, 0), log(x) >= 1],
    [y > 0, y >= 0, y >= x, y > x, x * y >= 1, sympy.Eq(y, 2 * x), y >= 1],
    [x < 1, x <= 1, x <= 3, y <= 2, y < 1, x + y <= 4, m >= x, d <= 5, d >= 0, d >= 0, d >= 0],
    [m >= 1, m >= 1, m >= 0, m > d, m >= 3],
    [d >= 1, d >= 1, m >= d, d >= 0],
]
_UNARY = [
    *(sqrt, sqrt, log, log, exp),
    lambda u: exp(-u),
    lambda u: log(1 + u),
    lambda u: 1 / u,
    lambda u: u**2,
    lambda u: power(u, Rational(-1, 2)),
    lambda u: power(u, Rational(2, 3)),
    lambda u: build(sympy.Abs, u),
    lambda u: build(sympy.floor, u),
    lambda u: build(sympy.ceiling, u),
]
_BINARY = [
    *[lambda u, w: u + w, lambda u, w: u * w] * 4,
    *[lambda u, w: u - w, lambda u, w: u / w] * 2,
    lambda u, w: build(sympy.Max, u, w),
    lambda u, w: build(sympy.Min, u, w),
    lambda u, w: power(u, w) if w.is_Symbol else u + w,
]


def is_real_formula(expr):
    return not expr.has(
        sympy.I, sympy.zoo, sympy.nan, sympy.oo, sympy.re, sympy.im, sympy.pi
    ) and not any(
        node.is_Pow and node.base.is_number and node.base.is_negative
        for node in sympy.preorder_traversal(expr)
    )


def _formula(generator, symbols, depth):
    roll = generator.random()
    if depth == 0 or roll < 0.1:
        return generator.choice(symbols if generator.random() < 0.7 else _NUMBERS)
    if roll < 0.45:
        return generator.choice(_UNARY)(_formula(generator, symbols, depth - 1))
    parts = (_formula(generator, symbols, depth - 1) for _ in range(2))
    return generator.choice(_BINARY)(*parts)


def formula(generator, symbols, depth=3):
    while True:
        try:
            expr = _formula(generator, symbols, depth)
        except (SymboundsError, ValueError, TypeError):
            continue
        if expr.free_symbols and is_real_formula(expr):
            return expr


def setting(generator):
    """Some symbols, and a domain for them."""
    symbols = generator.choice([[x], [x], [m], [x, y], [x, y], [m, d], [x, m]])
    chosen = (generator.choice(choices) for choices in _CONDITIONS)
    return symbols, where(*(c for c in chosen if c.free_symbols <= set(symbols)))


def _nudged(generator, expr, symbols):
    """The expression with one part changed a little."""
    part = generator.choice(sorted(set(sympy.preorder_traversal(expr)), key=str))
    change = generator.choice(
        [
            part + 1,
            part - HALF,
            2 * part,
            part / 2,
            part * Rational(99, 100),
            part**2,
            part + generator.choice(symbols),
            sympy.expand(part, force=True),
            sqrt(part**2),
        ]
    )
    try:
        new = expr.xreplace({part: change})
    except (SymboundsError, ValueError, TypeError):
        return expr
    return new if is_real_formula(new) else expr


def random_claim(seed):
    generator = random.Random(seed)
    symbols, domain = setting(generator)
    left = formula(generator, symbols)
    alike = generator.random() < 0.6
    right = _nudged(generator, left, symbols) if alike else formula(generator, symbols, 2)
    kind = generator.choice([sympy.Le, sympy.Le, sympy.Lt, sympy.Ge, sympy.Gt, sympy.Eq])
    return kind(left, right, evaluate=False), domain


def mutated_claim(seed):
    """A true claim with a side nudged, a condition dropped, or its sign made strict."""
    generator = random.Random(seed)
    relation, domain = generator.choice([c for c in TRUE.values() if c[0].free_symbols])
    sides, conditions, kind = list(relation.args), list(domain.conditions), relation.func
    roll, side = generator.random(), generator.randrange(2)
    if roll < 0.25 and conditions:
        conditions.remove(generator.choice(conditions))
    elif roll < 0.35:
        kind = {sympy.Le: sympy.Lt, sympy.Ge: sympy.Gt}.get(kind, kind)
    else:
        sides[side] = _nudged(generator, sides[side], sorted(relation.free_symbols, key=str))
    return kind(*sides, evaluate=False), where(*conditions)
