"""What each figure draws, read back from matplotlib's own objects."""

import sys
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from scipy import stats

import symbounds as sb
from symbounds.catalog import CATALOG

pytestmark = pytest.mark.slow

VC = {"over": "m=10..10^6", "emp_risk": 0.05, "d": 50, "delta": 0.05}
USUAL = {"emp_risk": 0.1, "delta": 0.05, "epsilon": 0.1, "errors": 0, "a": 0, "rad": 0.1, "N": 9}
USUAL |= {"gamma": 0.5, "emp_variance": 0.1, "k": 2}


def drawn(plot, label):
    artists = (a for axes in plot.figure.axes for a in (*axes.lines, *axes.collections))
    return next(artist for artist in artists if artist.get_label() == label)


def heights(region):
    values = np.concatenate([path.vertices[:, 1] for path in region.get_paths()])
    return values.min(), values.max()


def test_a_curve_starts_where_its_assumptions_hold():
    plot = sb.plot_bounds(["vc", "finite_class"], N=10, **VC)
    m, values = drawn(plot, "vc").get_data()
    assert (m[0], m[-1]) == (10, 10**6) and np.isnan(values[m < 50]).all()
    m, values = m[m >= 50], values[m >= 50]
    gap = np.sqrt(100 * np.log(np.e * m / 50) / m) + np.sqrt(np.log(20) / (2 * m))
    assert values == pytest.approx(0.05 + gap)
    assert np.isfinite(drawn(plot, "finite_class").get_ydata()).all()
    assert len(plot.notes) == 1 and plot.figure.axes[0].get_xscale() == "log"


def test_the_shade_covers_what_is_vacuous():
    upper = sb.plot_bounds("vc", **VC)
    assert heights(drawn(upper, "vacuous")) == (1, upper.figure.axes[0].get_ylim()[1])
    wide = sb.plot_bounds("rademacher", over="m=1..9", emp_risk=1, rad=0, delta=0.1, b=5)
    assert heights(drawn(wide, "vacuous"))[0] == 5
    lower = sb.plot_bounds("hoeffding_two_sided+complement", over="m=1..300", epsilon=0.1)
    assert heights(drawn(lower, "vacuous")) == (lower.figure.axes[0].get_ylim()[0], 0)


def test_a_count_is_shown_from_its_least_value():
    axes = sb.plot_bounds("sauer", over="m=1..10^4", d=20, points=20).figure.axes[0]
    assert axes.get_yscale() == "log" and axes.get_ylim()[0] < 2


def test_terms_stack_up_to_the_bound():
    plot = sb.plot_terms("vc", **VC)
    first, _, last, _ = plot.figure.axes[0].collections
    assert heights(first) == (0, 0.05)
    assert heights(last)[1] == pytest.approx(np.nanmax(drawn(plot, "total").get_ydata()))


@pytest.mark.parametrize("name", CATALOG)
def test_every_entry_can_be_drawn(name):
    names = [*sb.theorem(name).parameters]
    names += ["m"] * ("c" in names and name != "scaled_class" and "m" not in names)
    varied = "m" if "m" in names else names[0]
    values = {each: USUAL.get(each, 1) for each in names if each != varied}
    values |= {"epsilon": 1} if name == "erm_sample_size" else {}
    values |= {"a": 0.1} if name in ("dudley_inverse_square", "regularized_stability") else {}
    values |= {"mu": 0.5} if name.startswith("chernoff_kl_") else {}
    over = f"{varied}=1..100" if varied != "emp_risk" else "emp_risk=0..1"
    plot = sb.plot_terms(name, over=over, points=5, **values)
    assert np.isfinite(drawn(plot, "total").get_ydata()).any()


def test_a_simulated_tail_is_the_binomial_one_and_stays_under_its_bound():
    plot = sb.plot_simulation("hoeffding", over="m=10,20,50", epsilon=0.2, experiment="coin")
    m, exact = drawn(plot, "exact").get_data()
    assert drawn(plot, "bound").get_ydata() == pytest.approx(np.exp(-0.08 * m), rel=1e-4)
    fair = stats.binom.sf(np.round(0.7 * m) - 1, m.astype(int), 0.5)
    assert (0.999 * fair <= exact).all() and (exact < np.exp(-0.08 * m)).all()


def test_a_confidence_bound_is_set_against_its_failures():
    plot = sb.plot_simulation("test_set", over="m=20,40", delta=0.1, trials=100)
    assert drawn(plot, "allowed").get_ydata() == pytest.approx([0.1, 0.1])
    assert (drawn(plot, "exact").get_ydata() <= 0.1).all()


def test_the_trade_off_is_least_at_the_reported_rho():
    points = np.random.default_rng(0).normal([2, 0], 0.6, (5000, 2))
    labels = np.arange(5000) % 2 * 2 - 1
    report = sb.report([1, 0], points * labels[:, None], labels, bias=0.1)
    rhos, values = drawn(sb.plot_margins(report), "bound").get_data()
    assert values.min() == pytest.approx(float(report["margin"].upper), abs=1e-4)
    assert rhos[values.argmin()] == pytest.approx(float(report["margin"].values["rho"]), rel=0.03)
    assert len(sb.plot_margins(sb.report_scores([1, -1], [1, 0])).figure.axes) == 1


def test_files_are_what_their_names_say_and_repeat(tmp_path):
    before = dict(matplotlib.rcParams)
    plots = [sb.plot_bounds({r"_$\oops$ <&>": "vc"}, **VC) for _ in range(2)]
    first, second = (plot.save(tmp_path / "a.pdf").read_bytes() for plot in plots)
    assert first == second and first.startswith(b"%PDF") and b"/Type3" not in first
    assert plots[0].save(tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    assert ElementTree.parse(plots[0].save(tmp_path / "a.svg")).getroot().tag.endswith("svg")
    assert "oops" in plots[0]._repr_svg_() and dict(matplotlib.rcParams) == before
    for name, message in [("a.jpg", "must end in"), ("no/a.pdf", "cannot write")]:
        with pytest.raises(sb.InputError, match=message):
            plots[0].save(tmp_path / name)


@pytest.mark.parametrize(
    ("draw", "changes", "message"),
    [
        (sb.plot_bounds, {"over": "m=1..9"}, "needs m >= d"),
        (sb.plot_bounds, {"over": "m=100"}, "two or more"),
        (sb.plot_bounds, {"over": "m=1..10^400"}, "floating point"),
        (sb.plot_simulation, {}, "measures emp_risk"),
    ],
)
def test_refusals(draw, changes, message):
    with pytest.raises(sb.SymboundsError, match=message):
        draw("vc", **VC | changes)


def test_without_matplotlib_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.style", None)
    with pytest.raises(sb.MissingToolError, match=r"symbounds\[plots\]"):
        sb.plot_bounds("vc", **VC)
