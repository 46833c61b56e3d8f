import pytest

from symbounds.catalog.vocabulary.link_terms import INTEGERS_BETWEEN
from symbounds.manuscript.assembly.compatibility import require_compatible
from symbounds.manuscript.assembly.context import DEFINED, STATED, Ledger, ProofContext
from symbounds.manuscript.assembly.equations import NotAssembledError
from symbounds.terms.binders import FORMULA
from symbounds.terms.tree import REAL, Variable

a, n = Variable("a", FORMULA), Variable("n", REAL)


def check(*claims):
    """Each claim is a function of an index from 1 to n, with the reason for taking it."""
    ledger = Ledger()
    for claim, reason in claims:
        inside, index = ProofContext(ledger).entering(INTEGERS_BETWEEN(1, n))
        inside.taken(claim(index), reason)
    return require_compatible(list(ledger.reasons), ledger)


@pytest.mark.parametrize(
    "other", [lambda i: -a(i) > 0, lambda i: a(i) + i <= 1], ids=["opposite", "by the range"]
)
@pytest.mark.parametrize("reason", [DEFINED, STATED])
def test_a_standing_condition_must_not_contradict_another_hypothesis(other, reason):
    with pytest.raises(NotAssembledError, match="contradict"):
        check((lambda i: a(i) > 0, DEFINED), (other, reason))


def test_conditions_that_can_hold_together_pass():
    assert check((lambda i: a(i) > 0, DEFINED), (lambda i: a(i) <= i, STATED)) is None


def test_the_text_may_argue_from_a_contradiction():
    assert check((lambda i: a(i) > 0, STATED), (lambda i: a(i) < 0, STATED)) is None
