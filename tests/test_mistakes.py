"""What people paste, mistype and pass by accident."""

import math
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version

import pytest
import sympy
from click.testing import CliRunner

import symbounds as sb
from symbounds.cli import app
from symbounds.intervals import exact

VC = {"emp_risk": 0, "d": 10, "delta": 0.05}
POINTS = [1, 2, 3]


def printed(line):
    return CliRunner().invoke(app.app, line.split(), catch_exceptions=False).output


@pytest.mark.parametrize(
    ("text", "value"), [("1e−3", (1, 1000)), ("10⁶", (10**6, 1)), ("2×10⁻¹²", (2, 10**12))]
)
def test_pasted_numbers(text, value):
    assert exact(text, "x") == sympy.Rational(*value)


@pytest.mark.parametrize(
    "line",
    [
        "latex margin_uniform ρ_max=1 δ=0.05",
        "latex vc -n delta=η",
        "latex binary+lemma(rad<=Λ*δ_1/m)",
        "solve hoeffding --for ε --target 0.05 m=100",
    ],
)
def test_a_greek_letter_is_its_name(line):
    names = {"ρ": "rho", "δ": "delta", "η": "eta", "Λ": "Lambda", "ε": "epsilon"}
    assert printed(line) == printed(line.translate(str.maketrans(names)))


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("x!= 1", "leave a space"),
        ("7 % 2 = 7", "not arithmetic"),
        ("sin(x) <= 1", "no function sin"),
        ("x <= 1 or x >= 1", "or is not part"),
        ("2^3^4 > x", "needs brackets"),
        ("x <= ", "in x <= : "),
    ],
)
def test_text_is_refused_rather_than_read_as_another_claim(claim, message):
    with pytest.raises(sb.InputError, match=message):
        sb.prove(claim)


def test_and_joins_conditions():
    assert isinstance(sb.prove("x^2 <= x", assuming="x >= 0 and x <= 1"), sb.Proved)


def test_solving_with_a_value_that_follows_the_parameter():
    values = {"emp_risk": 0, "rad": "1/sqrt(m)", "rho": 1, "delta": 0.05}
    least = math.ceil(100 * (2 + math.sqrt(math.log(20) / 2)) ** 2)
    assert sb.theorem("margin").solve("m", target=0.1, **values).text == str(least)


@pytest.mark.parametrize(
    ("sought", "values", "direction", "answer"),
    [
        ("m", {"c": "1/m"}, "from", math.ceil(50 * math.log(20))),
        ("m", {"c": "0.001"}, "up to", math.floor(20_000 / math.log(20))),
        ("c", {"m": 100}, "up to", math.sqrt(2e-4 / math.log(20))),
    ],
)
def test_solving_with_a_common_width(sought, values, direction, answer):
    found = sb.theorem("mcdiarmid").solve(sought, target=0.05, epsilon=0.1, **values)
    assert (found.direction, float(found.text)) == (direction, pytest.approx(answer))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: exact("1,000", "m"), "no comma"),
        (lambda: exact("5%", "delta"), "write 0.05"),
        (lambda: sb.theorem("vc").evaluate(δ=1), "did you mean delta"),
        (lambda: sb.theorem("vc").evaluate(from_data=True), "no parameter True"),
        (lambda: sb.theorem("vc").solve("m", target=1, digits=10_000, **VC), "1000; got 10000"),
        (lambda: sb.theorem("azuma").solve("c", target=1, c=1), "what is sought"),
        (lambda: sb.theorem("azuma").evaluate(epsilon=1, c={1, 2}), "a set drops"),
        (lambda: sb.theorem("vc").latex(notation="m=n"), "dictionary"),
        (lambda: sb.theorem("vc").simplify([]), "no way"),
        (lambda: sb.theorem("vc").excess_risk([]), "direct or twice"),
        (lambda: sb.theorem("vc").solve("m", target="-1/100", **VC), "down to -1/100"),
        (
            lambda: sb.theorem("hoeffding+complement").solve("m", target=0.95, epsilon=0),
            "chance of failure down to 1 - 0.95",
        ),
        (lambda: sb.theorem("binary+lemma(name=x)"), "needs a claim"),
        (lambda: sb.theorem("vc(self=1)"), "no parameter self"),
        (lambda: sb.table("vc", over="m=10,20", size=1), "vc has no parameter size; the names"),
        (lambda: sb.simulate("hoeffding", claim="5% + 1/m"), "not arithmetic"),
        (lambda: sb.union("vc", "binary", shares="1/2"), "2 bounds but 1"),
        (lambda: sb.read_data(None), "not None"),
        (lambda: sb.simulate("hoeffding", drop=3), "a condition is"),
        (lambda: sb.simulate("hoeffding", progress=True), "progress must"),
        (lambda: sb.empirical_rademacher(sb.classes.L1(), POINTS, progress=1), "progress must"),
        (lambda: sb.table("vc", over=("m", range(10**12)), **VC), "10,000 values"),
        (lambda: sb.table("vc", over="m=10:100", **VC), r"as m=10\.\."),
    ],
)
def test_a_mistake_is_refused_with_its_cause(call, message):
    with pytest.raises(sb.SymboundsError, match=message):
        call()


def test_a_process_pool_refuses_a_lambda():
    own = sb.classes.Custom(lambda signs, points: signs, bound=1)
    with ProcessPoolExecutor(1) as pool, pytest.raises(sb.InputError, match="top level"):
        sb.empirical_rademacher(own, POINTS, executor=pool)


def test_a_parameter_typed_as_an_option(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["symbounds", "eval", "vc", "--delta", "0.05"])
    with pytest.raises(SystemExit, match="2"):
        app.run()
    assert "name=value, with no hyphens" in capsys.readouterr().err


def test_version():
    assert version("symbounds") in printed("--version")


def latex_into(output):
    command = [sys.executable, "-m", "symbounds", "latex", "vc"]
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, check=False)
    return done.returncode, done.stderr


@pytest.mark.slow
def test_a_closed_pipe_is_no_finding():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert latex_into(pipe) == (141, "")


@pytest.mark.slow
def test_output_that_cannot_be_written():
    with open(os.devnull) as read_only:
        status, message = latex_into(read_only)
    assert status == 2
    assert message.startswith("symbounds: cannot write the output")
