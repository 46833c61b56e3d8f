import re
from dataclasses import replace
from decimal import Context
from pathlib import Path

import pytest

import symbounds as sb
from symbounds.coq.batch import check_batch
from symbounds.derivation import rules
from symbounds.derivation.certificate.export import REPLAYS, export
from symbounds.derivation.certificate.numbers import literal
from symbounds.verification import tie
from tests.derivation.certificate.random_derivations import random_certificates
from tests.derivation.chains import DERIVED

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
    outcomes = check_batch(tie.preamble(cited, "Certificate"), pieces, jobs=2)
    return {key: o for key, o in zip(certificates, outcomes, strict=True) if not o.accepted}


def with_enclosure(certificate, old, new):
    enclosure = next(lemma for lemma in certificate.lemmas if lemma.name == "enclosure")
    assert old in enclosure.statement
    return replace(
        certificate, lemmas=[replace(enclosure, statement=enclosure.statement.replace(old, new))]
    )


def test_every_rule_has_a_replay_that_a_test_uses():
    sources = "".join(file.read_text("utf-8") for file in Path(rules.__file__).parent.glob("*.py"))
    named = set(re.findall(r'(?:\.then|Step|Case|_checked)\(\s*"(\w+)"', sources))
    used = {step.rule for chain in CHAINS for step in sb.theorem(chain).step.walk()}
    assert named | {"theorem"} == REPLAYS.keys() == used | {"best_of"}


@pytest.mark.coq
def test_coq_replays_every_rule():
    certificates = {chain: sb.theorem(chain).certificate() for chain in CHAINS}
    certificates["best_of"] = sb.union("binary", "vc", "binary_empirical").best().certificate()
    assert rejections(certificates) == {}


@pytest.mark.coq
def test_coq_replays_random_derivations():
    assert rejections(random_certificates(seed=1, count=40)) == {}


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
def test_coq_catches_a_step_that_python_got_wrong():
    def forged(chain, change):
        step = sb.theorem(chain).step
        return export(replace(step, statement=change(step.statement)))

    certificates = {
        "factor 2 lost": forged("hoeffding+two_sided", lambda s: replace(s, bound=s.bound / 2)),
        "delta spent twice": forged(
            "binary+to_empirical", lambda s: replace(s, failure=s.failure / 2)
        ),
        "hypothesis lost": forged(
            "margin+linear_rademacher", lambda s: replace(s, hypotheses=s.hypotheses[:-1])
        ),
    }
    rejected = rejections(certificates)
    assert {key: o.rejected for key, o in rejected.items()} == dict.fromkeys(
        certificates, "derived"
    )


@pytest.mark.coq
def test_a_stored_certificate_of_format_1_is_still_accepted():
    result = sb.verify_file(Path(__file__).with_name("format_1.v"))
    assert result.accepted, result.problems


def test_a_users_lemma_is_a_premise():
    certificate = sb.theorem("binary+lemma(rad <= sqrt(k/m), k > 0, name=sparse)").certificate()
    derived = next(lemma for lemma in certificate.lemmas if lemma.name == "derived")
    assert "rad D H m <= sqrt (u_k / INR m) ->" in derived.statement
    assert certificate.rests_on == ("sparse",) and "unproved lemma sparse" in certificate.text


def test_a_step_without_a_replay_is_reported_and_has_no_proof():
    certificate = export(replace(sb.theorem("hoeffding+complement").step, rule="new_rule"))
    assert certificate.not_certified == ("derived: the library has no lemma for the rule new_rule",)
    assert "NOT CERTIFIED" in certificate.text and "Admitted" not in certificate.text


def test_too_long_a_sum_is_reported():
    certificate = sb.theorem("test_set").certificate(errors=300_000, m=10**6, delta="0.05")
    assert certificate.not_certified[0].startswith("enclosure: ")
