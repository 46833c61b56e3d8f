"""Only the kernel makes a theorem, and it stays small."""

import copy
import dataclasses
import pickle
from pathlib import Path
from types import SimpleNamespace

import pytest

import symbounds
from symbounds.kernel import theorem as kernel
from symbounds.kernel.oracle import NotShownError
from symbounds.kernel.theorem import Theorem
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.substitution import IllFormedError, abstract
from symbounds.terms.tree import REAL, Number, Variable

x, y, z = (Variable(name, REAL) for name in "xyz")
ABSURD = Number(1) <= 0
PACKAGE = Path(symbounds.__file__).parent


@pytest.fixture
def theorem():
    """A proof that takes each rule."""
    cited = kernel.instantiate({y: x + 1}, kernel.cite(Citation("it", (x <= y,), x < y + 1)))
    cut = kernel.modus_ponens(
        kernel.discharge(x <= x + 1, cited), kernel.arithmetic((), x <= x + 1)
    )
    at_y = kernel.specialise(y, kernel.generalise(x, cut))
    rewritten = kernel.rewrite(abstract(x, x < y + 1 + 1), kernel.assume(EQUAL(y, z)), at_y)
    return kernel.under((z > 0, EQUAL(y, z)), rewritten)


def fields(theorem):
    return {name: getattr(theorem, name) for name in Theorem.__slots__}


def test_it_has_no_constructor_and_no_subclass(theorem):
    with pytest.raises(TypeError, match="only the rules"):
        Theorem(**fields(theorem))
    with pytest.raises(TypeError, match="only the rules"):
        type("Mine", (Theorem,), {})


def test_it_cannot_be_changed(theorem):
    with pytest.raises(TypeError):
        dataclasses.replace(theorem, conclusion=ABSURD)
    with pytest.raises(AttributeError):
        theorem.conclusion = ABSURD
    with pytest.raises(AttributeError):
        del theorem.hypotheses
    with pytest.raises(dataclasses.FrozenInstanceError):
        theorem.conclusion.arguments = ()
    assert not hasattr(theorem, "__dict__")


def test_a_lookalike_is_no_premise(theorem):
    lookalike = SimpleNamespace(**fields(theorem) | {"hypotheses": (), "conclusion": ABSURD})
    with pytest.raises(IllFormedError, match="a premise is no theorem"):
        kernel.under((), lookalike)


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda theorem: pickle.loads(pickle.dumps(theorem))]
)
def test_a_copy_is_proved_again_by_the_same_steps(theorem, copied):
    def steps(last):
        proof = kernel.premises_first(last)
        return [fields(step) | {"premises": len(step.premises)} for step in proof]

    assert {step["rule"] for step in steps(theorem)} == set(kernel.RULES)
    assert steps(copied(theorem)) == steps(theorem)


def test_a_stored_theorem_that_was_edited_does_not_load():
    stored = pickle.dumps(kernel.arithmetic((), Number(1234) <= 5678), protocol=0)
    assert b"1234" in stored
    with pytest.raises(NotShownError):
        pickle.loads(stored.replace(b"1234", b"9234"))


def test_a_long_proof_is_stored_without_recursion():
    theorem = kernel.assume(x > 0)
    for _ in range(3000):
        theorem = kernel.under((x > 0,), theorem)
    assert pickle.loads(pickle.dumps(theorem)).conclusion == (x > 0)


def test_the_kernel_is_under_800_lines():
    texts = [path.read_text("utf-8") for path in (PACKAGE / "kernel").rglob("*.py")]
    assert 100 < sum(len(text.splitlines()) for text in texts) < 800


def test_no_other_module_goes_round_the_rules():
    marks = ("__new__(Theorem", "kernel._", "theorem import _")
    texts = {path: path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    making = [path for path, text in texts.items() if any(mark in text for mark in marks)]
    assert making == [PACKAGE / "kernel" / "theorem.py"]
