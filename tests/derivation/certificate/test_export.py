import re
from contextlib import suppress
from dataclasses import replace
from decimal import Context
from pathlib import Path

import pytest

import symbounds as sb
from symbounds.coq.batch import check_batch
from symbounds.derivation.certificate.numbers import literal
from symbounds.derivation.chains import RULES
from symbounds.derivation.steps import Step
from symbounds.experiments.simulation.running import UntestedError
from symbounds.kernel import theorem as kernel
from symbounds.verification import tie
from tests.derivation.certificate.random_derivations import certificate_of, random_chains
from tests.derivation.chains import DERIVED

ROOT = Path(__file__).parents[3]
CHAINS = [
    *DERIVED,
    "finite_class+to_tail",
    "finite_class+union(weights=6/(pi^2*j^2))",
    "stability+union(weights=2^(-j))+assume(m >= 100)",
    "pac_bayes_kl+rescale(0, M)",
    "margin+convex_hull+vc_rademacher+hyperplane_vc",
    "hoeffding(epsilon=sqrt(x))",
    "sauer(m=100, d=3)",
    "bernstein(epsilon=t/m)",
    "vc+simplify(absorb)",
    "sauer+weaken((m+1)^d)",
    "finite_class+two_sided+rescale(0, M)+union(5)",
    "vc+union(K)+union(T)+two_sided+rename(m=size)",
    "hoeffding+to_confidence+union(over=m, weights=1/(m*(m+1)))+specialise(delta=1/20)",
    "bernstein+over_finite_class",
    "hoeffding+to_confidence+scale(k)+shift(1)+specialise(k=1/sqrt(m))+tidy",
    "subgaussian_mean+to_bounded",
    "subgaussian_mean+two_sided+to_confidence+union(K)",
    "margin+frobenius_network",
    "covering_bound+ball_covering",
    "rademacher+dudley+ball_covering",
    "dudley+entropy(A^2/u^2)",
    "dudley(a=0)+entropy(A/u)",
    "dudley+entropy(d*log(3/u))",
    "vc_realizable+sauer_exponential",
    "stability+regularized_stability",
    "multiclass_margin+union(weights=2^(-j))+specialise(j=1)",
    "hyperplane_vc+assume(vc_dimension <= 3)",
    "ball_covering+assume(covering_number <= 3)",
    "chernoff_kl+weaken(emp_risk+sqrt(log(1/delta)/(2*m)))",
]
VALUES = [
    ("binary+massart_growth+sauer", "emp_risk=0.05 m=50000 d=10 delta=1e-400"),
    ("hoeffding", "m=10^9 epsilon=1/2"),
    ("hoeffding+complement", "m=1000 epsilon=0.05"),
    ("mcdiarmid", "c=0.1,0.2 epsilon=0.3"),
    ("linear_rademacher", "m=100 r=1 Lambda=3"),
    ("sauer", "m=10^9 d=2000"),
    ("sauer+canonical_vc", "m=100 r=3/2 Lambda=1"),
    ("test_set", "errors=5 m=100 delta=0.05"),
    ("test_set", "errors=0 m=100000 delta=0.05"),
    ("test_set", "errors=7 m=7 delta=0.05"),
    ("chernoff_kl", "emp_risk=0 m=100 delta=0.05"),
    ("pac_bayes_kl", "emp_risk=0.1 kl=3 m=1000 delta=0.05"),
    ("catoni", "emp_risk=0.1 kl=5 C=1 m=1000 delta=0.05"),
]


def rejections(certificates):
    """What Coq says of each certificate that it does not accept, from one batch."""
    cited = {name for certificate in certificates.values() for name in certificate.cited}
    pieces = [certificate.lemmas for certificate in certificates.values()]
    outcomes = check_batch(tie.preamble(cited), pieces, jobs=2)
    return {key: o for key, o in zip(certificates, outcomes, strict=True) if not o.accepted}


def with_enclosure(certificate, old, new):
    enclosure = next(lemma for lemma in certificate.lemmas if lemma.name == "enclosure")
    assert old in enclosure.statement
    return replace(
        certificate, lemmas=[replace(enclosure, statement=enclosure.statement.replace(old, new))]
    )


def chains_in_the_manual():
    """Whatever stands in a page as a chain, and is not shown there to be refused."""
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    link = r"\w*\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)|\w+"
    texts = (re.findall(rf"(?:{link})(?:\+(?:{link}))+", p.read_text("utf-8")) for p in pages)
    bounds = {}
    for text in sorted(set().union(*texts)):
        with suppress(sb.SymboundsError):
            bounds[text] = sb.theorem(text)
    return bounds


def test_the_chains_that_coq_replays_use_every_rule():
    used = set(re.findall(r"\+(\w+)", " ".join(CHAINS)))
    assert set(RULES) - used == {"substitute"}  # which a chain spells `specialise`
    steps = (s for c in CHAINS for s in kernel.premises_first(sb.theorem(c).step.theorem))
    assert {step.rule for step in steps} == set(kernel.RULES)


@pytest.mark.coq
def test_coq_replays_every_rule():
    certificates = {chain: sb.theorem(chain).certificate() for chain in CHAINS}
    certificates["best_of"] = sb.union("binary", "vc", "binary_empirical").best().certificate()
    assert rejections(certificates) == {}


@pytest.mark.coq
def test_coq_replays_every_chain_in_the_manual():
    bounds = chains_in_the_manual()
    assert len(bounds) > 20
    assert (
        rejections({text: b.certificate() for text, b in bounds.items() if text not in CHAINS})
        == {}
    )


WITHOUT_AN_EXAMPLE = "multiclass_margin+assume(rho <= 2*rad)+rename(risk=growth)"


@pytest.mark.xfail(strict=True, reason="the stock classes have complexity 0")
def test_an_example_is_found_where_the_complexity_must_be_positive():
    assert sb.theorem(WITHOUT_AN_EXAMPLE).certificate().not_certified == ()


def constrains_a_quantity(chain):
    """Only then may the stock of examples have none that meets the assumptions."""
    statement = sb.theorem(chain).statement
    return any(condition.has(*statement.meanings) for condition in statement.conditions)


@pytest.mark.coq
def test_coq_replays_random_derivations_and_no_experiment_refutes_them():
    chains = random_chains(seed=1, count=30)
    certificates = {chain: certificate_of(chain, k % 2) for k, chain in enumerate(chains)}
    # `nonvacuous` comes last, so Coq has accepted the derivation itself.
    rejected = {chain: outcome.rejected for chain, outcome in rejections(certificates).items()}
    assert rejected == dict.fromkeys(filter(constrains_a_quantity, rejected), "nonvacuous")
    assert len(rejected) <= 2
    refuted = []
    for chain in chains:
        with suppress(UntestedError):
            refuted.append(sb.simulate(chain, trials=100, search=20).refuted)
    assert len(refuted) > 20 and not any(refuted)


@pytest.mark.coq
def test_an_enclosure_is_accepted_and_then_rejected_with_its_last_digit_moved():
    right, wrong = {}, {}
    for chain, typed in VALUES:
        bound, values = sb.theorem(chain), dict(pair.split("=") for pair in typed.split())
        value, context = bound.evaluate(**values), Context(prec=15, Emin=-(10**17))
        right[typed] = certificate = bound.certificate(**values)
        low, high = f"{literal(value.lower)}\n  <=", f"\n  <= {literal(value.upper)}"
        lowered, raised = context.next_minus(value.upper), context.next_plus(value.lower)
        wrong[typed, "upper"] = with_enclosure(certificate, high, f" <= {literal(lowered)}")
        wrong[typed, "lower"] = with_enclosure(certificate, low, f"{literal(raised)} <=")
    rejected = rejections(right | wrong)
    assert rejected.keys() == wrong.keys()
    assert all("comparison of numbers is false" in o.message for o in rejected.values())


@pytest.mark.coq
def test_coq_catches_a_step_that_the_oracle_got_wrong(monkeypatch):
    monkeypatch.setattr("symbounds.kernel.oracle.require_follows", lambda facts, goal: None)
    monkeypatch.setattr("symbounds.derivation.rules.weakening.holds", lambda *claim: True)
    stronger = sb.theorem("hoeffding").weaken("exp(-3*m*epsilon^2/(b-a)^2)")
    (outcome,) = rejections({"too strong": stronger.certificate()}).values()
    assert outcome.rejected.startswith("arithmetic_")


@pytest.mark.coq
@pytest.mark.parametrize("name", ["format_1.v", "format_2.v"])
def test_a_stored_certificate_is_still_accepted(name):
    result = sb.verify_file(Path(__file__).with_name(name))
    assert result.accepted, result.problems


def test_a_users_lemma_is_a_premise():
    certificate = sb.theorem("binary+lemma(rad <= sqrt(k/m), k > 0, name=sparse)").certificate()
    derived = next(lemma for lemma in certificate.lemmas if lemma.name == "derived")
    assert "(rad D H m <= sqrt (u_k / INR m)) ->" in derived.statement
    assert certificate.rests_on == ("sparse",) and "unproved lemma sparse" in certificate.text


def test_a_bound_holds_nothing_but_a_theorem_of_the_kernel():
    step = sb.theorem("hoeffding").step
    with pytest.raises(sb.SymboundsError, match="needs a theorem of the kernel"):
        Step("theorem", step.statement, step.presentation).statement  # noqa: B018


def test_too_long_a_sum_is_reported():
    certificate = sb.theorem("test_set").certificate(errors=300_000, m=10**6, delta="0.05")
    assert certificate.not_certified[0].startswith("enclosure: ")
    assert "NOT CERTIFIED" in certificate.text and "Admitted" not in certificate.text
