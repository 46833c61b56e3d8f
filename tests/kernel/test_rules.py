"""What each rule gives, and what it refuses."""

import pytest

from symbounds.kernel import theorem as kernel
from symbounds.statements.setting import LAW, SAMPLE, WITH_CONFIDENCE, Z
from symbounds.terms.logic import AND, EQUAL, EXISTS, IMPLIES, Citation, for_all, for_some
from symbounds.terms.substitution import IllFormedError, abstract, function_sort
from symbounds.terms.tree import (
    NATURAL,
    PROPOSITION,
    REAL,
    TYPE,
    Abstraction,
    Application,
    Number,
    Position,
    Variable,
)

x, y, z = (Variable(name, REAL) for name in "xyz")
m, n = (Variable(name, NATURAL) for name in "mn")
A, B, C = (Variable(name, PROPOSITION) for name in "ABC")
T, U = (Variable(name, TYPE) for name in "TU")
v, P = Variable("v", T), Variable("P", function_sort(T, PROPOSITION))
ABSURD = Number(1) <= 0


def says(theorem):
    return theorem.hypotheses, theorem.conclusion


def refused(fault=""):
    return pytest.raises(IllFormedError, match=fault or None)


def test_a_citation_is_remembered_by_all_that_follows_from_it():
    first, second = Citation("first", (C,), IMPLIES(A, B)), Citation("second", (), A)
    theorem = kernel.modus_ponens(kernel.cite(first), kernel.cite(second))
    assert says(theorem) == ((C,), B)
    assert kernel.generalise(C, kernel.discharge(C, theorem)).citations == {first, second}
    assert not theorem.uses_arithmetic


def test_so_is_a_use_of_arithmetic():
    theorem = kernel.generalise(x, kernel.arithmetic((), x <= x + 1))
    assert theorem.uses_arithmetic and not theorem.citations


@pytest.mark.parametrize(
    "term",
    [
        x,
        REAL,
        Position(0),
        abstract(x, x <= 0),
        AND(A, x),
        P(x),
        EQUAL(x, A),
        Application(AND, (A,)),
    ],
)
@pytest.mark.parametrize(
    "rule",
    [
        kernel.assume,
        lambda term: kernel.cite(Citation("it", (), term)),
        lambda term: kernel.cite(Citation("it", (term,), A)),
        lambda term: kernel.under((A, term), kernel.assume(A)),
        lambda term: kernel.discharge(term, kernel.assume(A)),
        lambda term: kernel.arithmetic((term,), x <= x),
        lambda term: kernel.arithmetic((), term),
    ],
)
def test_only_a_proposition_is_assumed_or_concluded(rule, term):
    with refused():
        rule(term)


def test_hypotheses_can_be_added_and_reordered_but_not_dropped():
    theorem = kernel.under((B, A, B), kernel.assume(A))
    assert says(theorem) == ((B, A), A)
    with refused("a hypothesis would be lost"):
        kernel.under((A,), theorem)


def test_hypotheses_given_one_by_one_are_not_lost():
    theorem = kernel.under((each for each in [ABSURD]), kernel.assume(ABSURD))
    assert theorem.hypotheses == (ABSURD,)


def test_discharging_takes_away_that_hypothesis_alone():
    theorem = kernel.under((A, B), kernel.assume(A))
    assert says(kernel.discharge(B, theorem)) == ((A,), IMPLIES(B, A))
    assert says(kernel.discharge(C, theorem)) == ((A, B), IMPLIES(C, A))


def test_modus_ponens_keeps_the_hypotheses_of_both_premises():
    theorem = kernel.modus_ponens(kernel.assume(IMPLIES(A, B)), kernel.assume(A))
    assert says(theorem) == ((IMPLIES(A, B), A), B)


@pytest.mark.parametrize(
    ("implication", "premise"),
    [(IMPLIES(A, B), B), (AND(A, B), A), (A, A), (IMPLIES(x < y, B), x <= y)],
)
def test_modus_ponens_needs_the_very_premise(implication, premise):
    with refused("the premise differs"):
        kernel.modus_ponens(kernel.assume(implication), kernel.assume(premise))


def test_nothing_is_generalised_of_which_something_is_assumed():
    with refused("depends on x"):
        kernel.generalise(x, kernel.assume(x > 0))
    theorem = kernel.generalise(x, kernel.discharge(x > 0, kernel.assume(x > 0)))
    assert says(theorem) == ((), for_all([y], y > 0, [y > 0]))


def test_nor_a_number_that_the_sort_of_another_variable_mentions():
    s = Variable("s", SAMPLE(Z, m))
    theorem = kernel.discharge(EQUAL(s, s), kernel.assume(EQUAL(s, s)))
    with refused("depends on m"):
        kernel.generalise(m, theorem)
    assert kernel.generalise(m, kernel.generalise(s, theorem)).variables == {Z}


def test_specialising_captures_nothing():
    larger = kernel.assume(for_all([x], for_some([y], y > x)))
    at_y = kernel.specialise(y, larger).conclusion
    assert at_y == for_some([z], z > y) != for_some([y], y > y)


@pytest.mark.parametrize(
    ("term", "premise"),
    [
        (x, x > 0),
        (x, for_some([y], y > 0)),
        (x, for_all([n], n >= 0)),
        (A, for_all([y], y > 0)),
        (Position(0), for_all([y], y > 0)),
        (TYPE, for_all([T], for_all([v], EQUAL(v, v)))),
    ],
)
def test_specialising_needs_a_quantifier_and_a_term_of_its_sort(term, premise):
    with refused():
        kernel.specialise(term, kernel.assume(premise))


def test_instantiating_changes_the_hypotheses_too_and_all_at_once():
    theorem = kernel.instantiate({x: y, y: x + 1}, kernel.assume(x <= y))
    assert says(theorem) == ((y <= x + 1,), y <= x + 1)


@pytest.mark.parametrize("values", [{x: A}, {x: n}, {n: x}, {x: Position(0)}, {n: Number(1)}])
def test_a_value_must_have_the_sort_of_its_variable(values):
    with refused():
        kernel.instantiate(values, kernel.assume(x <= n))


def test_a_sort_and_its_members_are_instantiated_together():
    theorem = kernel.assume(P(v))
    positive = kernel.instantiate({T: REAL, P: abstract(y, y > 0), v: x}, theorem)
    assert positive.conclusion == (x > 0)
    with refused("another sort"):
        kernel.instantiate({v: x}, theorem)
    with refused("another sort"):
        kernel.instantiate({T: TYPE}, theorem)


def test_a_parameter_cannot_be_made_to_depend_on_the_sample():
    s, law = Variable("s", SAMPLE(Z, m)), Variable("law", LAW(SAMPLE(Z, m)))
    loss, other = Variable("loss", function_sort(s.sort, REAL)), Variable("other", s.sort)

    def likely(sample, level):
        return WITH_CONFIDENCE(law, z, abstract(sample, loss(sample) <= level))

    tuned = kernel.instantiate({x: loss(s)}, kernel.assume(likely(s, x)))
    assert tuned.conclusion == likely(other, loss(s)) != likely(s, loss(s))
    assert s in tuned.variables


def test_rewriting_changes_the_places_that_the_motive_marks():
    equation, premise = kernel.assume(EQUAL(x, y)), kernel.assume(x <= x + 1)
    theorem = kernel.rewrite(abstract(z, z <= x + 1), equation, premise)
    assert says(theorem) == ((x <= x + 1, EQUAL(x, y)), y <= x + 1)


@pytest.mark.parametrize(
    ("motive", "equation", "premise"),
    [
        (abstract(z, z > 0), x <= y, x > 0),
        (abstract(z, z > 0), EQUAL(y, x), x > 0),
        (abstract(n, n > 0), EQUAL(x, y), x > 0),
        (abstract(z, z + 1), EQUAL(x, y), x > 0),
        (Abstraction("z", REAL, Position(1) > 0), EQUAL(x, y), x > 0),
        # An equation about a free x says nothing of a bound one.
        (abstract(z, for_some([x], z > 0)), EQUAL(x, y), for_some([x], x > 0)),
    ],
)
def test_rewriting_needs_an_equation_whose_left_side_gives_the_premise(motive, equation, premise):
    with refused():
        kernel.rewrite(motive, kernel.assume(equation), kernel.assume(premise))


# A sort may be empty. Then "for all v, 1 <= 0" is true, and 1 <= 0 must not follow.


def picked():
    return kernel.specialise(v, kernel.assume(for_all([v], ABSURD)))


def test_a_proof_remembers_the_member_that_it_picked():
    theorem = kernel.discharge(for_all([v], ABSURD), picked())
    assert v not in theorem.conclusion.variables and v in theorem.variables
    with refused("depends on T"):
        kernel.generalise(T, theorem)


@pytest.mark.parametrize(
    "step",
    [
        lambda theorem: kernel.under((*theorem.hypotheses, A), theorem),
        lambda theorem: kernel.generalise(x, theorem),
        lambda theorem: kernel.specialise(x, kernel.generalise(x, theorem)),
        lambda theorem: kernel.instantiate({x: y}, theorem),
        lambda theorem: kernel.modus_ponens(kernel.assume(IMPLIES(ABSURD, A)), theorem),
        lambda theorem: kernel.modus_ponens(kernel.discharge(A, theorem), kernel.assume(A)),
        lambda theorem: kernel.rewrite(abstract(z, ABSURD), kernel.assume(EQUAL(x, y)), theorem),
    ],
)
def test_no_rule_forgets_that_member(step):
    assert v in step(picked()).variables


def test_it_follows_its_sort_and_goes_only_for_a_value_or_a_quantifier():
    assert Variable("v", U) in kernel.instantiate({T: U}, picked()).variables
    assert not kernel.instantiate({T: REAL, v: Number(0)}, picked()).variables
    assert kernel.generalise(v, picked()).conclusion == for_all([v], ABSURD)


def test_some_member_does_not_follow_from_all_without_one():
    witness = kernel.cite(Citation("witness", (P(v),), EXISTS(P)))
    each = kernel.specialise(v, kernel.assume(for_all([v], P(v))))
    assert v in kernel.modus_ponens(kernel.discharge(P(v), witness), each).variables
