"""Every kind of result pickles and copies to an equal value."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import symbounds as sb
from symbounds.coq.coq_outcomes import Checked, Verification
from symbounds.intervals import UndefinedError
from symbounds.latex.read.syntax_tree import ReadError

EXAMPLES = Path(__file__).parents[1] / "docs/examples"
VC, VALUES = sb.theorem("vc"), {"emp_risk": 0, "d": 3, "delta": "0.05"}
X = np.random.default_rng(0).normal(size=(8, 2))
CLASSES = [
    sb.classes.Linear(),
    sb.classes.L1(),
    sb.classes.Stumps(),
    sb.classes.HalfSpaces(),
    sb.classes.Kernel("rbf"),
    sb.classes.Finite(),
    sb.classes.Lipschitz(sb.classes.Linear(), L=2),
]
RESULTS = {
    "derived bound": lambda: sb.theorem("binary+vc_rademacher+two_sided+union(3)"),
    "statement": lambda: VC.statement,
    "derived statement": lambda: sb.theorem("binary+lemma(rad <= 1/m)+union(3)").statement,
    "value": lambda: VC.evaluate(m=100, **VALUES),
    "terms": lambda: VC.evaluate(m=100, **VALUES).terms,
    "solution": lambda: VC.solve("m", target="0.1", **VALUES),
    "closed form": lambda: sb.theorem("hoeffding").closed_form("m", target="delta"),
    "optimum": lambda: sb.theorem("kernel_trace").optimize("m", r=1),
    "optimum of a function": lambda: sb.theorem("margin_uniform").optimize(
        "rho", emp_risk=lambda rho: rho / 2, rad="0.01", rho_max=1, m=99, delta="0.1", digits=3
    ),
    "rate": VC.rate,
    "crossing": lambda: sb.compare("hoeffding", "bernstein", variance="0.1", m=100, b=1),
    "comparison": lambda: sb.compare("hoeffding", "hoeffding_two_sided"),
    "comparison of equals": lambda: sb.compare("vc", "vc"),
    "step between equals": lambda: sb.compare("vc", "vc").proof.steps[-1],
    "proved": lambda: sb.prove("x^2 >= 0"),
    "refuted": lambda: sb.prove("x >= 0"),
    "undecided": lambda: sb.Undecided("too hard"),
    "certificate": VC.certificate,
    "verification": lambda: Verification((Checked("vc"),)),
    "derivation": lambda: sb.theorem("binary+vc_rademacher").derivation,
    "assumptions": lambda: VC.assumptions,
    "floats": lambda: sb.evaluate_floats(VC, m=[1, 100], **VALUES),
    "table": lambda: sb.table(VC, over="m=1,100", **VALUES),
    "plot": lambda: sb.plot_bounds(VC, over="m=10,100", **VALUES),
    "simulation": lambda: sb.simulate("hoeffding", claim="exp(-8*m*epsilon^2)", trials=5),
    "data": lambda: sb.read_data(EXAMPLES / "seeds.csv", labelled=True),
    "report": lambda: sb.report([1, 0], X, X[:, 0] > 0),
    "check": lambda: sb.check(EXAMPLES / "paper"),
    "dimension": lambda: sb.vc_dimension(sb.classes.Stumps(), X),
    "dichotomies": lambda: sb.count_dichotomies(sb.classes.Stumps(), X),
    **{
        f"estimate {number}": lambda each=each: sb.empirical_rademacher(each, X)
        for number, each in enumerate(CLASSES)
    },
}


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("make", RESULTS.values(), ids=RESULTS)
def test_a_copy_is_equal(make):
    result = make()
    for duplicate in (pickled, copy.copy, copy.deepcopy):
        assert duplicate(result) == result


def test_results_that_differ_are_not_equal():
    assert RESULTS["report"]() != sb.report([1, 0], 2 * X, X[:, 0] > 0)
    assert RESULTS["floats"]() != sb.evaluate_floats(VC, m=[1, 101], **VALUES)
    assert RESULTS["plot"]() != sb.plot_bounds(VC, over="m=10,1000", **VALUES)


def test_a_copied_finding_keeps_its_evidence():
    findings = [each for each in RESULTS["check"]().findings if each.evidence]
    bounds = [repr(each.evidence.bound) for each in pickled(findings)]
    assert bounds == [repr(each.evidence.bound) for each in findings] and "<Bound" in str(bounds)


@pytest.mark.parametrize(
    "error", [sb.LimitError("long"), UndefinedError("a root", False), ReadError("broken", 1, 2)]
)
def test_a_refusal_crosses_between_processes(error):
    twin = pickled(error)
    assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))
