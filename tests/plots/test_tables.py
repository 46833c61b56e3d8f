import csv
import io
import subprocess
from decimal import Decimal

import mpmath
import pytest

import symbounds as sb

VC = {"emp_risk": "0.05", "d": 50, "delta": "0.05"}
HOSTILE = r"=1+1 \input{x} $50% a_b & #1 ^~ <i>"


def column(table, index=0):
    return [row[index] for row in table.rows()[1:]]


def test_upper_bounds_are_rounded_up_and_lower_bounds_down():
    table = sb.table(["hoeffding", "hoeffding+complement"], over="m=1..40", points=40, epsilon=0.3)
    for size, upper, lower in table.rows()[1:]:
        tail = mpmath.exp(-2 * int(size) * mpmath.mpf("0.09"))
        assert tail < mpmath.mpf(upper) < tail * 1.001
        assert 1 - tail - 1e-4 < mpmath.mpf(lower) < 1 - tail


def test_each_theorem_takes_its_own_values_and_has_gaps_where_it_does_not_apply():
    table = sb.table(["vc", "finite_class"], over="m=10..10^4", N=10, **VC)
    assert column(table) == ["10", "100", "1000", "10000"]
    assert table.cells[0][0] is None and table.cells[0][1] is not None
    assert [cell.vacuous for cell, _ in table.cells[1:]] == [True, False, False]
    assert r"$10$ & -- & $0.5647$ \\" in table.latex() and r"^\dagger" in table.latex()


@pytest.mark.parametrize(
    ("over", "options", "points"),
    [
        ("epsilon=0..1", {"points": 5}, ["0", "0.25", "0.5", "0.75", "1"]),
        ("epsilon=0.9991..0.9993", {"points": 3}, ["0.9991", "0.9992", "0.9993"]),
        ("epsilon=1e-400..1e-200", {"points": 3}, ["1e-400", "1e-300", "1e-200"]),
        ("epsilon=1..4", {"points": 3, "log": True}, ["1", "2", "4"]),
        ("epsilon=1/3, 0.1", {}, ["1/3", "0.1"]),
        (("epsilon", range(2)), {}, ["0", "1"]),
    ],
)
def test_points_are_exact_and_round(over, options, points):
    assert column(sb.table("hoeffding", over=over, m=1, **options)) == points


def test_a_value_may_follow_the_parameter():
    table = sb.table("test_set", over="m=100,110", errors="m/20", delta=0.05)
    assert column(table, 1) == ["0.1023", ""]
    same = sb.table(["mcdiarmid", "hoeffding"], over="m=10,100", c="1/m", epsilon=0.1)
    assert column(same, 1) == column(same, 2)


def test_labels_stay_text():
    table = sb.table({HOSTILE: "vc"}, over="m=1000", **VC)
    headings, row = csv.reader(io.StringIO(table.csv()))
    assert headings == ["m", f"'{HOSTILE}"] and Decimal(row[1]) == table.cells[0][0].upper
    assert "<i>" not in table._repr_html_()


@pytest.mark.parametrize(
    ("over", "values", "message"),
    [
        ("m", VC, "say what varies"),
        ("m=100..10", VC, "must rise"),
        ("m=1..2..3", VC, "a range is written"),
        ("m=1.5..9", VC, "whole number"),
        ("m=1..9", VC, "needs m >= d"),
        ("k=1..9", VC, "no parameter k"),
        ("m=100", VC | {"m": 5}, "is what varies"),
        ("m=100", VC | {"delta": 2}, "needs delta < 1"),
        ("m=100", VC | {"d": "m/k"}, "may depend on m alone"),
        ("m=100", {"d": 5}, "needs a value for emp_risk"),
        ("m=1..9", VC | {"points": 10**9}, "points must be"),
    ],
)
def test_refusals(over, values, message):
    with pytest.raises(sb.SymboundsError, match=message):
        sb.table("vc", over=over, **values)


@pytest.mark.tex
def test_tables_compile(tmp_path):
    tables = [
        sb.table({HOSTILE: "vc"}, over="m=10..10^9", **VC).latex(caption=HOSTILE),
        sb.table(["hoeffding", "hoeffding+complement"], over="epsilon=0,1/3,90", m=99).latex(),
    ]
    opening = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "all.tex").write_text(opening + "\n".join(tables) + r"\end{document}")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-2000:]
