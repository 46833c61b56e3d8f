"""`prove` on one step with sums, expectations, probabilities, suprema or norms."""

import json
import math
import pickle
from fractions import Fraction

import pytest
from click.testing import CliRunner

import symbounds as sb
from symbounds.algebra import Proved, Refuted, Undecided
from symbounds.cli.commands.compare import prove as command
from symbounds.manuscript.answers import ProvedStep, RefutedStep

JENSEN = r"\sqrt{\mathbb E[Y]} \ge \mathbb E[\sqrt{Y}]"
REVERSED = JENSEN.replace(r"\ge", r"\le")
PRODUCT = r"\mathbb E[XY] = \mathbb E[X] \mathbb E[Y]"
MARKOV = r"\Pr(X \ge t) \le \mathbb E[X]/t"


@pytest.mark.parametrize(
    ("claim", "conditions", "rule"),
    [
        (JENSEN, [], "Jensen"),
        (r"\|x + y\| \le \|x\| + \|y\|", [], "triangle"),
        (r"\langle x, y \rangle \le \|x\| \|y\|", [], "Cauchy-Schwarz"),
        (r"\sum_{i=1}^n a_i \le n B", ["a_i <= B"], "term by term"),
        (r"\sup_x f(x) \ge f(y)", [], "one member"),
        (r"\Pr(A \cup B) \le \Pr(A) + \Pr(B)", [], ""),
        (r"\mathrm{Var}(X) \ge 0", [], ""),
        (r"\delta \mathbb E[X^2] \ge 0", ["delta > 0"], ""),
        (MARKOV, ["X >= 0", "t > 0"], ""),
        (PRODUCT, ["$X$ and $Y$ are independent"], "independence"),
    ],
)
def test_a_right_step_is_proved(claim: str, conditions: list[str], rule: str) -> None:
    answer = sb.prove(claim, assuming=conditions)
    assert isinstance(answer, Proved)
    assert any(rule in step.reason for step in answer.steps)


def test_what_is_taken_for_granted_is_listed() -> None:
    root, scaled = sb.prove(JENSEN), sb.prove(r"\mathbb E[aX] = a \mathbb E[X]")
    assert isinstance(root, ProvedStep)
    assert isinstance(scaled, ProvedStep)
    assert "Y >= 0" in root.assumptions
    assert "a is not random" in scaled.assumptions
    assert pickle.loads(pickle.dumps(root)).assumptions == root.assumptions


def test_the_witness_refutes_the_claim() -> None:
    answer = sb.prove(REVERSED, assuming="Y >= 0")
    assert isinstance(answer, RefutedStep)
    low, high = map(Fraction, answer.model["Y"].split(" or "))
    assert math.sqrt((low + high) / 2) > (math.sqrt(low) + math.sqrt(high)) / 2


@pytest.mark.parametrize(
    ("claim", "conditions"),
    [
        (r"\|x + y\| \ge \|x\| + \|y\|", []),
        (r"\Pr(A \cup B) \ge \Pr(A) + \Pr(B)", []),
        (MARKOV, ["t > 0"]),
    ],
)
def test_a_wrong_step_is_refuted(claim: str, conditions: list[str]) -> None:
    assert isinstance(sb.prove(claim, assuming=conditions), Refuted)


@pytest.mark.parametrize(
    ("claim", "conditions"),
    [
        (r"\|A\|_F \ge \|A\|_2", []),
        (r"\|x\|_1 \ge |x_1|", []),
        (r"\mathbb E[I_A] = \Pr(A)", []),
        (r"\mathbb E[X] = 0", [r"X \sim N(0, 1)"]),
        (r"\mathbb E[X] = 0", ["$X$ is symmetric"]),
        (r"\mathbb E[X] \le 0", ["X <= Y", "Y <= Z", "Z <= W", "W <= 0"]),
    ],
)
def test_a_right_step_is_never_refuted(claim: str, conditions: list[str]) -> None:
    assert not isinstance(sb.prove(claim, assuming=conditions), Refuted)


def test_independence_is_not_supposed() -> None:
    assert not sb.prove(PRODUCT)


@pytest.mark.parametrize("letter", ["lambda", "delta"])
def test_a_guess_is_named_and_proves_nothing(letter: str) -> None:
    answer = sb.prove(rf"\{letter} \|x\| \ge 0")
    assert isinstance(answer, Undecided)
    assert f"{letter} > 0" in answer.reason


@pytest.mark.parametrize(
    "claim", [r"\mathbb E[sqrt(X)] \le 1", r"\mathbb E[X] \le", r"0 \le \|x\| \le 1", r"\|x\|"]
)
def test_what_is_not_one_relation_in_latex_is_refused(claim: str) -> None:
    with pytest.raises(sb.InputError):
        sb.prove(claim)


def test_the_command() -> None:
    holds, fails = (CliRunner().invoke(command, [each, "--json"]) for each in (JENSEN, REVERSED))
    assert (holds.exit_code, fails.exit_code) == (0, 1)
    assert "Y >= 0" in json.loads(holds.output)["assumptions"]
    assert "Y" in json.loads(fails.output)["witness"]


@pytest.mark.coq
@pytest.mark.parametrize(
    ("claim", "stated"),
    [
        (JENSEN, "expectation"),
        (r"\|u + v\| \le \|u\| + \|v\|", "norm"),
        (r"\sum_{j=1}^n a_j \le \sum_{j=1}^n |a_j|", "sum_over"),
    ],
)
def test_coq_accepts_the_certificate_of_a_step(claim, stated, tmp_path) -> None:
    path = tmp_path / "claim.v"
    assert CliRunner().invoke(command, [claim, "--certificate", str(path)]).exit_code == 0
    verification = sb.verify_file(path)
    assert verification.accepted and stated in verification.theorems[0].statement


def test_a_step_that_rests_on_a_rule_with_no_lemma_gets_no_certificate(tmp_path) -> None:
    claim = r"\int_0^1 t^2 \, dt \le \int_0^2 t^2 \, dt + \mathbb E[Y^2]"
    refused = CliRunner().invoke(command, [claim, "--certificate", str(tmp_path / "claim.v")])
    assert "no certificate" in str(refused.exception) and not list(tmp_path.iterdir())
