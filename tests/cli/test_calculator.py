import json
import subprocess
import sys
from decimal import Decimal

import pytest
import sympy

VALUES = "emp_risk=0.05 m=50_000 d=10 delta=1/20"


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("show vc", "name latex parameters assumptions"),
        ("compare hoeffding bernstein variance=0.1 m=100 b=1", "relation crossovers"),
        ("rate vc --in m", "rate latex constant"),
        ("prove log(x)<=x-1 --if x>0", "answer steps"),
        (f"eval vc {VALUES}", "lower upper exact terms vacuous assumptions"),
        ("latex vc d=3 --theorem -n m=n,log=ln", "latex"),
        ("derive binary+vc_rademacher --latex", "latex steps assumptions"),
        ("solve vc --for m --target 0.1 emp_risk=0 d=10 delta=0.05", "value"),
        ("solve hoeffding --for m --target delta --formula", "value latex"),
        (
            "optimize margin_uniform --over rho emp_risk=rho rad=0.01 rho_max=1 m=99 delta=0.1",
            "argument upper",
        ),
    ],
)
def test_each_command_prints_text_or_one_json_value(run, line, keys):
    status, output, errors = run(line)
    assert (status, errors) == (0, "") and output
    assert set(keys.split()) <= json.loads(run(f"{line} --json")[1]).keys()


def test_the_exact_value_is_sympy_syntax_and_lies_in_the_enclosure(run):
    result = json.loads(run(f"eval binary+massart_growth+sauer_exponential {VALUES} --json")[1])
    value = Decimal(str(sympy.sympify(result["exact"]).evalf(40)))
    assert Decimal(result["lower"]) < value < Decimal(result["upper"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("eval vc emp_risk=0 m=369 d=1001 delta=0.05", "vc needs m >= d; got m = 369, d = 1001"),
        (f"eval vc {VALUES} m=7", "m is given twice"),
        ("eval vc m", "expected name=value"),
        (f"eval vc {VALUES} digits=3", "digits is not a parameter"),
        (f"eval vc {VALUES} --digits 0", "digits"),
        ("show \x1b[2Jvc", "\\x1b"),
        ("solve vc --for m --target 0.01 emp_risk=0.05 d=10 delta=0.05", "0.05"),
    ],
)
def test_a_refusal_is_one_message_and_status_2(run, line, message):
    status, output, errors = run(line)
    assert (status, output) == (2, "")
    assert message in errors and errors.count("\n") == 1


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--help", {"sympy"}),
        (f"eval vc {VALUES}", {"numpy", "rich", "filelock", "symbounds.algebra"}),
    ],
)
def test_a_command_loads_only_what_it_needs(line, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "symbounds", *line.split()]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not unwanted & {row.rpartition("|")[2].strip() for row in imports.splitlines()}


def test_the_list_of_rules_holds_only_rules(run):
    rules = json.loads(run("list --rules --json")[1])
    assert rules[0]["name"] == "substitute"
    assert not any("\n" in rule["title"] for rule in rules)
    assert "no theorem or rule is called 'chain'" in run("show vc+chain")[2]


@pytest.mark.parametrize(
    ("name", "difference"),
    [("stability", "2 beta and 4 m beta"), ("massart", "every sample"), ("mcallester", "m >= 8")],
)
def test_a_source_says_how_our_statement_differs(run, name, difference):
    assert difference in json.loads(run(f"show {name} --json")[1])["source"]


def test_the_list_is_grouped_by_subject_and_can_be_searched(run):
    lines = run("list")[1].splitlines()
    assert lines[lines.index("# Covering and chaining") + 1].startswith("packing_covering ")
    found = {row["name"] for row in json.loads(run("list Sub-Gaussian maximum --json")[1])}
    assert found == {"subgaussian_maximum", "subgaussian_maximum_tail"}
    assert run("list --rules dudley")[1].startswith("entropy ")
    status, out, errors = run("list dudly")
    assert (status, out) == (2, "") and "did you mean dudley?" in errors
