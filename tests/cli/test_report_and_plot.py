import json
import shlex
import sys

import numpy as np
import pytest
from scipy import stats

from symbounds.cli import app

pytestmark = pytest.mark.slow

VC = "vc --over m=10..10^4 emp_risk=0 d=50 delta=0.05"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for seed, (name, kinds) in enumerate([("train", "ab"), ("test", "ab"), ("three", "abc")]):
        noise = np.random.default_rng(seed).random((60, 2))
        rows = [
            f"{x + 5 * (k % len(kinds))},{y},{kinds[k % len(kinds)]}"
            for k, (x, y) in enumerate(noise)
        ]
        (tmp_path / f"{name}.csv").write_text("\n".join(["x,y2,kind", *rows]))
    (tmp_path / "other.csv").write_text("x,y2,kind\n1,2,p\n3,4,q\n")
    (tmp_path / "one.csv").write_text("1,2,0.5\n3,4,0.5\n")
    (tmp_path / "halves.csv").write_text("1,2,0.5\n3,5,1.5\n2,2,0.5\n")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["symbounds", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            app.run()
        return stop.value.code, *capsys.readouterr()

    return run


def answer(run, line):
    status, out, err = run(f"{line} --json")
    assert (status, err) == (0, "")
    return json.loads(out)


def test_a_labelled_file_needs_no_option(run):
    status, out, _ = run("report train.csv")
    assert status == 0 and "It errs on 0 of 60 training points." in out
    assert answer(run, "report halves.csv")["classes"] == ["0.5", "1.5"]


def test_each_bound_names_the_command_that_gives_it(run):
    bounds = answer(run, "report train.csv --test test.csv delta=0.01")["bounds"]
    assert [bound["guarantee"] for bound in bounds] == [False, True, True, True]
    assert float(bounds[-1]["upper"]) == pytest.approx(stats.beta.ppf(0.99, 1, 60), abs=1e-6)
    for bound in bounds:
        again = answer(run, bound["command"].removeprefix("symbounds") + " --digits 6")
        assert again["upper"] == bound["upper"]


def test_one_class_against_the_rest_with_rows_held_out(run, tmp_path):
    options = "--positive b --kernel rbf gamma=1 --no-scale --holdout 1/3 --plot m.svg"
    found = answer(run, f"report three.csv {options}")
    assert found["m"] == 40 and found["best"]["values"] == {
        "errors": "0",
        "m": "20",
        "delta": "0.025",
    }
    assert (tmp_path / found["path"]).exists()


def test_a_chain_may_hold_values_of_its_own(run, tmp_path):
    found = answer(run, f"plot finite_class(N=10) {VC} -o bounds.pdf")
    assert (tmp_path / found["path"]).read_bytes().startswith(b"%PDF") and not found["certified"]


def test_a_table_takes_the_form_of_its_file(run, tmp_path):
    found = answer(run, f"table {VC} -o t.tex")
    assert (tmp_path / "t.tex").read_text() == found["latex"]
    assert [row["vacuous"] for row in found["rows"]] == [[None], [True], [False], [False]]
    assert run(f"table {VC} --csv")[1] == found["csv"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("report three.csv", "--positive"),
        ("report three.csv --positive z", "no row has the label z"),
        ("report one.csv", "every row has the label 0.5"),
        ("report train.csv --test other.csv --positive a", "the test labels are p, q"),
        ("report train.csv --test three.csv", "has the label 'c'"),
        ("report train.csv --test test.csv --holdout 0.5", "not both"),
        ("report train.csv --holdout 0.001", "leaves one part empty"),
        ("report train.csv --kernel poly", "linear or rbf"),
        ("report train.csv gamma=1", "--kernel rbf"),
        ("report train.csv radius=9", "--no-scale"),
        ("report train.csv --independent preprocessing", "--no-scale"),
        ("report train.csv --kernel rbf gamma=scale --independent gamma", "give a number"),
        ("report train.csv rho=1", "no parameter rho"),
        ("report train.csv C=0", "C must be positive"),
        (f"plot {VC} -o a.gif", "must end in"),
        (f"plot {VC} points=3 -o a.pdf", "two hyphens"),
        (f"plot {VC} finite_class N=2 --terms -o a.pdf", "shows one bound"),
        (f"plot {VC} --terms --simulate -o a.pdf", "give one of"),
        (f"table {VC} --csv -o a.tex", "either LaTeX"),
        ("table --over m=1..9 d=1", "name from 1"),
    ],
)
def test_refusals(run, line, message):
    status, out, err = run(line)
    assert (status, out) == (2, "") and message in err


def test_without_scikit_learn_the_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.pipeline", None)
    status, _, err = run("report train.csv")
    assert status == 2 and "symbounds[models]" in err
