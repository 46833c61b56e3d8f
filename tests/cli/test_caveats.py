"""Whatever comes from an unproved entry, or from an assumed lemma, says so."""

import json

import numpy as np
import pytest

import symbounds as sb
from symbounds.derivation import chain_text
from symbounds.verification import record

UNPROVED = "Coq has not accepted binary"
ASSUMING = "binary+lemma(rad<=1/sqrt(m),name=hunch)"
COMMANDS = [
    "show {}",
    "eval {} emp_risk=0 m=100 delta=0.05",
    "latex {}",
    "latex {} --theorem",
    "derive {}",
    "derive {} --latex",
    "solve {} --for m --target 0.1 emp_risk=0 delta=0.05",
    "solve {} --for delta --target 0.5 --formula",
    "optimize {}+excess_risk --over m delta=0.05",
    "compare vc {} m=100 d=2 delta=0.05",
    "rate {}",
    "simulate {} m=4 --trials 5 --search 2",
    "table {} --over m=10,20 emp_risk=0 delta=0.05",
    "table {} --over m=10,20 emp_risk=0 delta=0.05 --csv",
    "table {} --over m=10,20 emp_risk=0 delta=0.05 -o t.tex",
    "plot {} --over m=10,20 emp_risk=0 delta=0.05 -o f.svg",
]


@pytest.fixture
def stale(monkeypatch):
    """The record has lost two entries."""
    recorded = record._recorded()
    kept = {n: d for n, d in recorded["statements"].items() if n not in ("binary", "test_set")}
    monkeypatch.setattr(record, "_recorded", lambda: {**recorded, "statements": kept})
    chain_text._remembered.cache_clear()
    yield
    chain_text._remembered.cache_clear()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_names_the_entry_and_the_lemma(stale, run, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = command.format(f"'{ASSUMING}'")
    status, *streams = run(line)
    said = "".join(streams).replace(ASSUMING, "").replace("binary+hunch", "")
    assert status == 0 and UNPROVED in said and "hunch" in said
    fields = json.loads(run(f"{line} --json")[1])
    assert (fields["unproved"], fields["rests_on"]) == (["binary"], ["hunch"])


def test_a_result_names_them_in_python_and_in_a_notebook(stale):
    bound, values = sb.theorem(ASSUMING), {"emp_risk": 0, "delta": "0.05"}
    results = [
        bound,
        bound.evaluate(m=100, **values),
        bound.solve("m", target="0.1", **values),
        bound.closed_form("delta", target="0.5"),
        bound.excess_risk().optimize("m", delta="0.05"),
        bound.rate(),
        sb.compare(bound, "vc", m=100, d=2, delta="0.05"),
        sb.simulate(bound, m=4, trials=5, search=2),
        sb.evaluate_floats(bound, m=[10, 20], **values),
        sb.table(bound, over="m=10,20", **values),
        sb.plot_bounds(bound, over="m=10,20", **values),
    ]
    for result in results:
        assert (result.unproved, result.rests_on) == (("binary",), ("hunch",))
        assert "unproved=('binary',)" in repr(result) or UNPROVED in repr(result)
        if hasattr(result, "_repr_latex_"):
            assert "not proved: binary" in result._repr_latex_()
            assert "assuming the lemma hunch" in result._repr_latex_()
    assert UNPROVED in results[-2].latex() and UNPROVED in results[-2]._repr_html_()
    assert "hunch. Not proved in Coq: binary." in results[-1]._repr_svg_()
    assert UNPROVED in bound.latex(theorem=True) and UNPROVED in bound.proof_latex()


def test_a_report_names_the_entry(stale):
    scores = np.linspace(-1, 1, 20)
    report = sb.report_scores(scores, scores > 0, test=([-3, 3], [False, True]))
    assert report.unproved == ("test_set",) and "not accepted test_set" in str(report)


def test_a_check_warns_of_the_entry(stale):
    text = sb.theorem("binary").latex(theorem=True).partition("\n")[2]
    result = sb.check(text=text, name="paper.tex")
    assert result.passed() and [UNPROVED in each.message for each in result.problems] == [True]


def test_a_proved_entry_has_no_caveat(stale):
    assert sb.theorem("vc").evaluate(emp_risk=0, m=100, d=2, delta="0.05").caveats == ()
