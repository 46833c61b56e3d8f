"""The prover beside SymPy's `simplify`, on bounds as manuscripts write them."""

import itertools
from collections.abc import Callable, Iterator

import sympy
from sympy import E, log, sqrt

from benchmarks.measure import Row, best_time
from symbounds.algebra import Proved, Refuted, prove
from symbounds.core.domain import Domain

m, d, delta = sympy.symbols("m d delta")
DOMAIN = Domain((d >= 1, m >= d, delta > 0, delta < 1), frozenset({m, d}))
# SymPy can be told that symbols are positive, though not that m >= d or delta < 1.
POSITIVE = {symbol: sympy.Symbol(symbol.name, positive=True) for symbol in (m, d, delta)}

_CLAIMS = 10
# Every claim has a new constant, so that neither side can answer from a cache of whole claims.
_constants = itertools.count(3)


def _bound(constant: int) -> sympy.Expr:
    return sqrt(constant * d * log(E * m / d) / m) + sqrt(log(constant / delta) / (2 * m))


def _equal(constant: int) -> sympy.Rel:
    complexity = sqrt(constant * d * (1 + log(m) - log(d)) / m)
    confidence = sqrt((log(constant) - log(delta)) / 2) / sqrt(m)
    return sympy.Eq(_bound(constant), complexity + confidence, evaluate=False)


def _row(work: str, claim: Callable[[int], sympy.Rel], expected: type) -> Row:
    claims = [claim(next(_constants)) for _ in range(_CLAIMS)]
    gaps = [(each.lhs - each.rhs).xreplace(POSITIVE) for each in claims]
    ours = best_time(lambda: [prove(each, DOMAIN) for each in claims], repeats=1)
    theirs = best_time(lambda: [sympy.simplify(gap) for gap in gaps], repeats=1)
    assert all(isinstance(prove(each, DOMAIN), expected) for each in claims)
    return Row(
        work, "simplify(a - b), which decides no inequality", theirs / _CLAIMS, ours / _CLAIMS
    )


def run() -> Iterator[Row]:
    _row("warm up", _equal, Proved)
    yield _row("Prove two forms of the VC bound equal", _equal, Proved)
    yield _row(
        "Refute a VC bound with smaller constants", lambda c: _bound(c) <= _bound(2), Refuted
    )
    yield _row("Prove a VC bound with larger constants", lambda c: _bound(2) <= _bound(c), Proved)
