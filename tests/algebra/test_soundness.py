"""Whatever is proved survives mpmath at random points, and every witness is one."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise, product

import pytest
import sympy
from sympy import Rational

from symbounds.algebra import Proved, Refuted, monotonicity, prove
from symbounds.algebra.forms.approximate import precise
from symbounds.algebra.forms.as_sympy import expression
from symbounds.algebra.forms.normal import Normaliser
from symbounds.algebra.forms.polynomial import GaveUp, number
from symbounds.algebra.forms.probes import Probes
from symbounds.algebra.forms.region import Region
from symbounds.algebra.loosening import absorb, merge_roots, split_roots
from symbounds.algebra.rates import rate
from symbounds.algebra.rewriting import merge_logs, simplify, split_logs
from symbounds.algebra.strategy import new_search
from symbounds.algebra.tactics import lemmas
from symbounds.algebra.witnesses import Hunt
from symbounds.core.errors import AssumptionError
from tests.algebra.claims import FALSE, TRUE
from tests.algebra.generators import formula, mutated_claim, random_claim, setting
from tests.algebra.language import Undefined, counterexample, is_inside, is_true, points, room


def check(relation, domain, answer):
    if isinstance(answer, Proved):
        assert counterexample(relation, domain, count=12) is None, relation
    elif isinstance(answer, Refuted):
        with suppress(OverflowError):
            assert is_inside(domain, answer.witness), relation
            assert not is_true(relation, answer.witness), relation
    return type(answer)


@pytest.mark.slow
@pytest.mark.parametrize("generate", [random_claim, mutated_claim])
def test_answers_to_random_claims_stand(generate):
    claims = map(generate, range(200 if generate is random_claim else 90))
    answers = Counter(check(*claim, prove(*claim, budget=2000)) for claim in claims)
    assert answers[Proved] >= 25 and answers[Refuted] >= 25


@pytest.mark.slow
def test_no_proof_rests_on_the_probes(monkeypatch):
    """With no witnesses and no pruning, the tactics meet false claims, and must fail on them."""
    monkeypatch.setattr(Hunt, "among_probes", lambda hunt: None)
    monkeypatch.setattr(Hunt, "by_descent", lambda hunt: None)
    monkeypatch.setattr(Probes, "allow", lambda probes, poly, strict=False: True)
    monkeypatch.setattr(Probes, "direction", lambda probes, poly: 1 - 2 * (len(poly.spelling) % 2))
    uncached = prove.__wrapped__
    assert not any(uncached(*claim, budget=1000) for claim in FALSE.values())
    claims = [
        generate(seed) for generate in (random_claim, mutated_claim) for seed in range(500, 540)
    ]
    answers = Counter(check(*claim, uncached(*claim, budget=600)) for claim in claims)
    assert answers[Proved] >= 10


@pytest.mark.slow
@pytest.mark.parametrize("name", TRUE)
def test_every_step_of_a_proof_is_true(name):
    relation, domain = TRUE[name]
    for step in prove(relation, domain).steps:
        assert counterexample(step.relation, domain.given(*step.case), count=3) is None, step


@pytest.mark.slow
def test_a_direction_holds_between_random_points():
    directions = Counter()
    for seed in range(80):
        generator = random.Random(seed)
        symbols, domain = setting(generator)
        expr, symbol = formula(generator, symbols), symbols[0]
        directions[direction := monotonicity(expr, symbol, domain)] += 1
        for point, other in pairwise(points(domain, expr, symbol, count=10) if direction else ()):
            low, high = sorted((point[symbol], other[symbol]))
            if all(is_inside(domain, {**point, symbol: end}) for end in (low, high)):
                moved = sympy.Dummy()
                with sympy.evaluate(False):
                    claim = sympy.Le(expr, expr.xreplace({symbol: moved}))
                with suppress(Undefined, OverflowError):
                    assert direction * room(claim, {**point, symbol: low, moved: high}) >= 0, expr
    assert directions[1] >= 10 and directions[-1] >= 5


@pytest.mark.slow
def test_rewritings_and_rates_of_random_formulas_hold():
    changed = 0
    for seed in range(40):
        generator = random.Random(seed)
        symbols, domain = setting(generator)
        expr = formula(generator, symbols)
        with suppress(AssumptionError):
            for way in (simplify, merge_logs, split_logs, merge_roots, split_roots, absorb):
                if (found := way(expr, domain)).expr != expr:
                    changed += 1
                    kind = sympy.Eq if found.is_equality else sympy.Le
                    assert counterexample(kind(expr, found.expr, evaluate=False), domain) is None
            found = rate(expr, domain, sorted(expr.free_symbols, key=str)[:1])
            assert counterexample(found.proof.relation, domain.given(*found.conditions)) is None
    assert changed >= 5


_COUNTS = [Fraction(n) for n in (0, 1, 2, 5, 9)]
_SHARES = [Fraction(text) for text in ("0", "1/20", "1/2", "9/10", "1")]
_REALS = [Fraction(text) for text in ("-7/2", "-1/10", "0", "1/3", "1", "4")]
_ARGUMENTS = {
    "Abs": [_REALS],
    "floor": [_REALS],
    "ceiling": [_REALS],
    "factorial": [_COUNTS],
    "binomial": [_COUNTS, _COUNTS],
    "BinomialSum": [_COUNTS, _COUNTS],
    "BernoulliKL": [_SHARES, _SHARES[1:-1]],
    "KLInverse": [_SHARES, _REALS[2:]],
    "BinomialInverse": [_COUNTS[:4], _COUNTS[3:], _SHARES[1:-1]],
}


def _instances():
    """Each lemma with numbers for its arguments, as functions of a normaliser."""
    for function, stock in lemmas.FUNCTION_LEMMAS.items():
        for row in product(*_ARGUMENTS[function.__name__]):
            call = function(*map(Rational, row), evaluate=False)
            yield from ((lemma, [call, *map(Rational, row)]) for lemma in stock)
            if function.__name__ == "KLInverse":
                yield from ((lemmas.CATONI, [call, *map(Rational, (*row, c))]) for c in _REALS)
    for value in map(Rational, _REALS):
        for a, b in product(map(Rational, _SHARES[1:]), map(Rational, _SHARES)):
            yield lemmas.HOEFFDING, [sympy.log(a + b * sympy.exp(value)), a, b, value]
        yield from (
            (lemma, [value, 3 * sympy.exp(value), Rational(3)]) for lemma in lemmas.EXP_LEMMAS
        )
        yield from (
            (lemma, [value, 3 * sympy.exp(value), Rational(3)]) for lemma in lemmas.LOG_LEMMAS
        )


@pytest.mark.slow
def test_each_stock_lemma_is_true_at_exact_numbers():
    checked = set()
    for lemma, arguments in _instances():
        with precise(), suppress(GaveUp):
            rewrite = Normaliser(new_search(Region(), 10_000))
            polys = [rewrite.read(argument) for argument in arguments]
            if all(map(rewrite.shows, lemma.conditions(*polys))):
                gap = expression(lemma.gap(rewrite, *polys) + number(1))
                assert room(sympy.Ge(gap, 1, evaluate=False), {}) >= -1e-30, (
                    lemma.reason,
                    arguments,
                )
                checked.add(lemma)
    assert checked == {lemma for lemma, _ in _instances()}
