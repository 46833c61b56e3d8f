"""Coq follows the prover's steps."""

from dataclasses import replace

import pytest
import sympy
from sympy import Abs, Eq, Le, Max, Ne, Rational, ceiling, exp, floor, log, sqrt

import symbounds as sb
from symbounds.algebra import Proved, prove
from symbounds.algebra.forms.claims import ProverRule
from symbounds.algebra.tactics import lemmas
from symbounds.coq.batch import check_batch
from symbounds.core.domain import Domain
from symbounds.derivation.certificate.claim_certificates import relation_steps
from symbounds.derivation.certificate.evidence import step_writers
from symbounds.derivation.certificate.evidence.stock import STOCK
from symbounds.derivation.certificate.plain_claims import PlainClaim, certify
from symbounds.intervals.functions import BinomialSum, KLInverse
from symbounds.verification import tie
from tests.algebra.claims import TRUE
from tests.catalog.test_variants import VARIANTS

x, y, m, d = sympy.symbols("x y m d")

CHAINS = [
    *(f"{chain}+weaken({variant})" for chain, variant in VARIANTS),
    "dudley+entropy(A^2/u^2)",
    "dudley+entropy(A/u)",
    "dudley(a=0)+entropy((A/u)^(3/2))",
    "dudley+ball_covering",
    "margin_uniform+simplify(absorb)",
    "subgaussian_mean+weaken(exp(-m*epsilon^2/(2*sigma^2)) + 1/m)+to_confidence",
]


def claim(small, large, *conditions, kind=Le):
    return kind(small, large, evaluate=False), Domain(conditions, frozenset({m, d}))


FOLLOWED = {
    "factors": claim(3 * x * y**2, x**3 + 2 * y**3, x >= 0, y >= 0),
    "means": claim(2 * x * y, x**2 + 2 * y**2),
    "roots of two orders": claim(x ** Rational(1, 3), sqrt(x), x >= 1),
    "subadditivity": claim(sqrt(x + y), sqrt(x) + sqrt(y), x >= 0, y >= 0),
    "concavity": claim(sqrt(x) + 2 * sqrt(y), sqrt(5 * (x + y)), x >= 0, y >= 0),
    "a number": claim(exp(x) * log(7), 2 * exp(x)),
    "one value": claim(log(m + 1), log(2) * m, m > 0, m < 2),
    "an equation given": claim(log(y), 2 * log(x), x > 0, Eq(y, x**2), kind=Eq),
    "a divisor of either sign": claim(2 * sqrt(y) / x, y + 1 / x**2, Ne(x, 0), y >= 0),
    "a turning point": claim(-exp(-1), x * log(x), x > 0),
    "a kink": claim(Max(x, y) ** 2, x**2 + y**2),
    "the triangle": claim(Abs(x + y), Abs(x) + Abs(y)),
    "a derivative": claim(d * log(m / d) + d, y * log(m / y) + y, d >= 1, d <= y, y <= m),
    "boxes out to infinity": claim(log(m) / m, Rational(1, 100), m >= 648),
    "boxes": claim(exp(x) * log(x), 1234 * x / 400 - 1, x >= 1, x <= 2),
    "rounding": claim(floor(x + m) + 1, ceiling(y) + m + 1, x <= y),
    "a whole maximum": claim(ceiling(m * Max(m, 2)), Max(m, 2) ** 2, m >= 1),
    "Sauer's sum": claim(log(BinomialSum(m, d)), d * log(m + 1), m >= 1, d >= 1),
    "kl": claim(KLInverse(x, y), KLInverse(x, 2 * y), x >= 0, x <= 1, y >= 0),
}
FOLLOWED |= {
    name: TRUE[name] for name in ("cosh", "a factorial", "refined Pinsker", "one binomial")
}
UNFOLLOWED = {
    name: TRUE[name]
    for name in ("the test set bound against Chernoff", "a consistent hypothesis, closed range")
}
CLAIMS = FOLLOWED | UNFOLLOWED


@pytest.fixture(scope="module")
def outcomes():
    found = certify(PlainClaim(relations=[each]) for each in CLAIMS.values())
    return dict(zip(CLAIMS, found, strict=True))


@pytest.mark.coq
@pytest.mark.parametrize(
    "name",
    [*FOLLOWED, *(pytest.param(n, marks=pytest.mark.xfail(strict=True)) for n in UNFOLLOWED)],
)
def test_coq_follows_each_kind_of_step(name, outcomes):
    assert outcomes[name].accepted, outcomes[name].message


@pytest.mark.coq
def test_coq_replays_the_arithmetic_of_every_variant():
    used = {}
    for chain in CHAINS:
        certificate = sb.theorem(chain).certificate()
        assert not [gap for gap in certificate.not_certified if gap.startswith("arithmetic")], chain
        own = (lemma for lemma in certificate.lemmas if lemma.name.startswith("arithmetic_"))
        used |= {replace(lemma, name="step", proof=tuple(lemma.proof)): chain for lemma in own}
    found = check_batch(tie.preamble(()), [[lemma] for lemma in used])
    pairs = zip(used.values(), found, strict=True)
    assert {chain: outcome.message for chain, outcome in pairs if not outcome.accepted} == {}


@pytest.mark.coq
def test_a_certificate_with_the_provers_steps_passes_the_screen(tmp_path):
    bound = sb.theorem("hoeffding(a=0, b=1)+weaken(1/(1 + 2*m*epsilon^2))")
    (path := tmp_path / "steps.v").write_text(bound.certificate().text)
    assert "stock_" in path.read_text()
    result = sb.verify_file(path)
    assert result.accepted, result.problems


@pytest.mark.parametrize("name", FOLLOWED)
def test_the_steps_are_written_and_not_left_to_a_search(name):
    *_, last = relation_steps(*FOLLOWED[name])
    assert "exact" in last.lemma.proof[-1] and "arithmetic" not in last.lemma.proof[-1]


def test_every_step_has_a_kind_with_a_writer():
    assert set(ProverRule) - set(step_writers._WRITERS) == {ProverRule.CASE, ProverRule.REWRITING}
    answer = prove(*FOLLOWED["concavity"])
    assert isinstance(answer, Proved) and ProverRule.CONCAVITY in {
        step.kind for step in answer.steps
    }


def test_each_stock_lemma_is_one_of_the_provers():
    about = (lemma for group in lemmas.FUNCTION_LEMMAS.values() for lemma in group)
    theirs = (*about, *lemmas.LOG_LEMMAS, *lemmas.EXP_LEMMAS, lemmas.HOEFFDING, lemmas.CATONI)
    assert {name for name in STOCK if "monotone" not in name} <= {each.name for each in theirs}


def test_a_step_that_cannot_be_written_is_reported():
    chain = "test_set+weaken(klinv(errors/m, log(1/delta)/m))"
    certificate = sb.theorem(chain).certificate()
    assert any(gap.startswith("arithmetic_") for gap in certificate.not_certified)
    assert "Admitted" not in certificate.text


def test_an_easy_step_is_left_to_coq():
    assert "named" not in sb.theorem("hoeffding+two_sided").certificate().text
