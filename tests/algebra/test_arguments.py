"""Claims that need an argument beside the prover's own, and false ones that look like them."""

import pytest
import sympy

import symbounds as sb

TRUE = [
    ("log(u*v^2) > 3", ["u > 1", "v != 0", "log(v^2) > 3"]),
    ("p > q*s", ["k > 0", "k*q*s < 0", "k*p > 0"]),
    ("n >= d*log(n)", ["d > 0", "n > 0", "n >= 2*d*log(d)"]),
    ("n <= 2*d*log(2*d) + 2*c", ["d > 0", "n > 0", "n <= d*log(n) + c"]),
    ("cosh(s) <= exp(s^2/2)", []),
    ("cosh(s)^2 - sinh(s)^2 = 1", []),
    (r"\tanh(s) \le s", ["s >= 0"]),
    ("r <= q + c^2 + c*sqrt(q)", ["r >= 0", "q >= 0", "c >= 0", "r <= q + c*sqrt(r)"]),
    ("exp(s*p) <= 1 - p + p*exp(s)", ["0 <= p <= 1"]),
    ("u^2 + 1 != 0", []),
    (r"\sum_{k=1}^N 1/\sqrt{k} \le 2\sqrt{N}", ["N >= 1"]),
    ("sum(1/k, k, 1, N) <= 1 + log(N)", ["N >= 1"]),
    ("sum(1/k, k, 1, N) >= log(N + 1)", ["N >= 0"]),
    ("sum(1/k^2, k, 1, N) <= 2 - 1/N", ["N >= 1"]),
    ("2*sum(k, k, 1, N) = N*(N + 1)", ["N >= 0"]),
]
FALSE = [
    ("p > q*s", ["k != 0", "k*q*s < 0", "k*p > 0"]),
    ("n >= d*log(n)", ["d > 0", "n > 0", "n >= d*log(d)"]),
    ("cosh(s) <= exp(s^2/3)", []),
    pytest.param(
        "r <= q + c^2",
        ["r >= 0", "q >= 0", "c >= 0", "r <= q + c*sqrt(r)"],
        marks=pytest.mark.xfail(strict=True, reason="no point near the last condition is tried"),
    ),
    ("exp(s*p) <= 1 - p + p*exp(s)", ["0 <= p <= 2"]),
    ("sqrt(p^2) >= 1", ["-1 <= p <= 1"]),
    ("u^2 != 4", ["u >= 2"]),
    (r"\sum_{k=1}^N 1/\sqrt{k} \le \sqrt{N}", ["N >= 1"]),
    ("sum(1/k, k, 1, N) <= 1/2 + log(N + 1)", ["N >= 0"]),
]


@pytest.mark.parametrize(("claim", "given"), TRUE)
def test_a_true_claim_is_proved_in_steps_that_end_with_it(claim, given):
    answer = sb.prove(claim, assuming=given, integers=["N"])
    assert isinstance(answer, sb.Proved) and answer.steps[-1].relation == answer.relation
    assert all(premise < k for k, step in enumerate(answer.steps) for premise in step.premises)


@pytest.mark.parametrize(("claim", "given"), FALSE)
def test_a_false_claim_is_refuted(claim, given):
    assert isinstance(sb.prove(claim, assuming=given, integers=["N"]), sb.Refuted)


@pytest.mark.parametrize(
    ("claim", "given", "whole"),
    [
        ("sum(1/(k - 7)^2, k, 1, N) >= 0", ["N >= 1"], ["N"]),
        ("r <= q + c^2", ["r >= 0", "q >= 0", "c >= 0", "r <= q + c*sqrt(r)"], []),
        ("sum(1/k, k, 0, N) >= 0", ["N >= 1"], ["N"]),
        ("sum(1, k, 1, N) >= N", ["N >= 1"], []),
        ("sum(k, k, 1, N) >= 0", [], ["N"]),
        ("sum(1/k, k, 1, N) <= 100", ["N >= 1"], ["N"]),
        ("sum(N, k, 1, N) <= N*(N + 1)/2", ["N >= 1"], ["N"]),
    ],
)
def test_a_claim_that_is_false_or_undefined_somewhere_is_not_proved(claim, given, whole):
    assert not sb.prove(claim, assuming=given, integers=whole)


def test_sympys_hyperbolic_functions_are_taken():
    s = sympy.Symbol("s", positive=True)
    assert sb.prove(sympy.Le(s, sympy.sinh(s), evaluate=False))


def test_hyperbolic_functions_nested_without_end_are_refused():
    with pytest.raises(sb.LimitError):
        sb.prove("cosh(" * 30 + "s" + ")" * 30 + " >= 1")


@pytest.mark.coq
@pytest.mark.parametrize(
    ("claim", "given"),
    [
        *TRUE,
        ("sqrt(x + y) <= sqrt(x) + sqrt(y)", ["x >= 0", "y >= 0"]),
        ("log(N)/N <= 1/2", ["N > 0"]),
        ("exp(-s*p) <= 1 - (1 - exp(-s))*p", ["s > 0", "p >= 0", "p <= 1"]),
        ("sum(c/k^2, k, 2, N) < c - c/N", ["c > 0", "N >= 3"]),
    ],
)
def test_coq_accepts_the_certificate_of_a_claim(claim, given, run, tmp_path):
    path, conditions = tmp_path / "claim.v", "".join(f" --if '{each}'" for each in given)
    status, _, said = run(f"prove '{claim}'{conditions} --whole N --certificate {path}")
    assert (status, said) == (0, "") and sb.verify_file(path).accepted


@pytest.mark.coq
def test_coq_rejects_a_certificate_by_induction_whose_claim_was_tightened(run, tmp_path):
    path = tmp_path / "claim.v"
    run(f"prove 'sum(1/k, k, 1, N) <= 7 + log(N)' --if 'N >= 1' --whole N --certificate {path}")
    assert "7 + ln" in path.read_text()
    path.write_text(path.read_text().replace("7 + ln", "0 + ln"))
    assert not sb.verify_file(path).accepted


def test_a_claim_that_is_not_proved_gets_no_certificate(run, tmp_path):
    status, _, said = run(f"prove 'x^2 <= x' --certificate {tmp_path / 'claim.v'}")
    assert status == 1 and "not written" in said and not [*tmp_path.iterdir()]
