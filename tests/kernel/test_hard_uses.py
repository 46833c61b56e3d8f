"""Three proofs that go under binders, made of nothing but terms and the kernel's rules."""

import pytest

from symbounds.catalog.steps import union_lemmas
from symbounds.kernel import theorem as kernel
from symbounds.statements.setting import LAW, UP_TO, WITH_CONFIDENCE
from symbounds.terms.logic import Citation, for_all
from symbounds.terms.printing import Printer
from symbounds.terms.real_functions import LOG, SQRT
from symbounds.terms.sorts import match
from symbounds.terms.substitution import IllFormedError, abstract, function_sort
from symbounds.terms.tree import NATURAL, PROPOSITION, REAL, TYPE, Operator, Variable

x, y, z = (Variable(name, REAL) for name in "xyz")
Omega, Index = Variable("Omega", TYPE), Variable("Index", TYPE)
P, w, h = Variable("P", LAW(Omega)), Variable("w", Omega), Variable("h", Index)


def instance(lemma, goal):
    """The lemma with this goal for its conclusion."""
    return kernel.instantiate(match(lemma.conclusion, goal), kernel.cite(lemma))


def cut(theorem, *proofs):
    for proof in proofs:
        assert proof.conclusion in theorem.hypotheses
        theorem = kernel.modus_ponens(kernel.discharge(proof.conclusion, theorem), proof)
    return theorem


def for_each(variable, theorem, guards=()):
    for guard in reversed(guards):
        theorem = kernel.discharge(guard, theorem)
    return kernel.generalise(variable, theorem)


# A nested union bound

j, k = Variable("j", NATURAL), Variable("k", NATURAL)
K, T, delta = (Variable(name, REAL) for name in ("K", "T", "delta"))
GOOD = Variable("good", function_sort(NATURAL, NATURAL, Omega, PROPOSITION))


def likely(failure, event):
    return WITH_CONFIDENCE(P, failure, abstract(w, event))


def up_to(index, count):
    return index >= 1, UP_TO(index, count)


def union(index, count, theorem):
    each = for_each(index, theorem, up_to(index, count))
    premise = union_lemmas.OVER_COPIES.hypotheses[0]
    values = match(premise, each.conclusion)
    return cut(kernel.instantiate(values, kernel.cite(union_lemmas.OVER_COPIES)), each)


def test_a_nested_union_multiplies_the_failure_by_both_counts():
    given = for_all([j, k], likely(delta, GOOD(j, k, w)))
    one = kernel.specialise(k, kernel.specialise(j, kernel.assume(given)))
    both = cut(
        union(j, K, union(k, T, one)), kernel.arithmetic((T >= 1, delta >= 0), T * delta >= 0)
    )
    event = for_all([j], for_all([k], GOOD(j, k, w), up_to(k, T)), up_to(j, K))
    assert both.conclusion == likely(K * (T * delta), event)
    assert set(both.hypotheses) == {given, K >= 1, T >= 1, delta >= 0}


def test_a_union_cannot_run_over_an_index_of_which_something_is_assumed():
    with pytest.raises(IllFormedError, match="depends on k"):
        union(k, T, kernel.assume(likely(delta, GOOD(j, k, w))))


def test_the_inner_count_cannot_escape_with_the_outer_index():
    inner = for_all([k], GOOD(j, k, w), up_to(k, j))
    each = for_all([j], likely(j * delta, inner), up_to(j, K))
    assert match(union_lemmas.OVER_COPIES.hypotheses[0], each) is None


# Dudley's integral

epsilon, alpha, m, d, rad = (Variable(n, REAL) for n in ("epsilon", "alpha", "m", "d", "rad"))
f, g, covering = (Variable(name, function_sort(REAL, REAL)) for name in ("f", "g", "covering"))
INTEGRAL = Operator(
    "integral",
    (x, y, f),
    REAL,
    "integral «x» «y» «f»",
    r"\int_{«x»}^{«y»} «f.body» \, d«f.variable»",
)


def chained(start, entropy, variable=epsilon):
    return 4 * start + 12 / SQRT(m) * INTEGRAL(start, 1, abstract(variable, SQRT(entropy)))


DUDLEY = Citation("dudley", (alpha > 0, m >= 1), rad <= chained(alpha, LOG(covering(epsilon))))
LARGER_INTEGRAND = Citation(
    "larger_integrand",
    (x <= y, for_all([z], f(z) <= g(z), [x <= z, z <= y])),
    INTEGRAL(x, y, abstract(z, f(z))) <= INTEGRAL(x, y, abstract(z, g(z))),
)


def test_a_lower_end_called_like_the_variable_of_integration_stays_free():
    # The covering number also mentions the free epsilon.
    values = {alpha: epsilon, covering: abstract(x, 1 + epsilon / x)}
    theorem = kernel.instantiate(values, kernel.cite(DUDLEY))
    assert theorem.hypotheses == (epsilon > 0, m >= 1)
    assert theorem.conclusion == (rad <= chained(epsilon, LOG(1 + epsilon / z), z))
    assert theorem.conclusion != (rad <= chained(epsilon, LOG(1 + epsilon / epsilon)))
    written = Printer("latex").write(theorem.conclusion)
    assert r"\int_{epsilon}^{1}" in written and not written.endswith(r"\, depsilon")


def test_matching_finds_the_covering_number_under_the_integral():
    values = match(DUDLEY.conclusion, rad <= chained(1 / m, LOG((3 / z) ** 2), z))
    assert values[alpha] == 1 / m and values[covering] == abstract(y, (3 / y) ** 2)


def test_a_bound_on_the_entropy_goes_inside_the_integral():
    entropy, larger = LOG(covering(z)), d / z**2
    within = (alpha <= z, z <= 1)
    small, large = (INTEGRAL(alpha, 1, abstract(z, SQRT(each))) for each in (entropy, larger))
    given = for_all([z], SQRT(entropy) <= SQRT(larger), within)
    inside = instance(LARGER_INTEGRAND, small <= large)
    facts = (DUDLEY.conclusion, small <= large, m >= 1)
    outside = kernel.arithmetic(facts, rad <= chained(alpha, larger, z))
    theorem = cut(outside, kernel.cite(DUDLEY), inside)
    assert theorem.conclusion == (rad <= chained(alpha, d / epsilon**2))
    assert set(theorem.hypotheses) == {alpha > 0, alpha <= 1, m >= 1, given}
    assert theorem.citations == {DUDLEY, LARGER_INTEGRAND}


# E sup (A + B) <= E sup A + E sup B

u, v = (Variable(name, function_sort(Index, REAL)) for name in "uv")
X, Y = (Variable(name, function_sort(Omega, REAL)) for name in "XY")
A, B = (Variable(name, function_sort(Omega, Index, REAL)) for name in "AB")
SUPREMUM = Operator("supremum", (u,), REAL, "sup «u»")
EXPECTED = Operator("expected", (P, X), REAL, "«P» «X»")


def sup(body):
    return SUPREMUM(abstract(h, body))


def mean(body):
    return EXPECTED(P, abstract(w, body))


SUBADDITIVE = Citation("subadditive", (), sup(u(h) + v(h)) <= sup(u(h)) + sup(v(h)))
MONOTONE = Citation("monotone", (for_all([w], X(w) <= Y(w)),), mean(X(w)) <= mean(Y(w)))
ADDITIVE = Citation("additive", (), mean(X(w) + Y(w)) <= mean(X(w)) + mean(Y(w)))


def at(lemma, left):
    """The lemma with this term for its left side."""
    return kernel.instantiate(match(lemma.conclusion.parts[0], left), kernel.cite(lemma))


@pytest.mark.parametrize(
    ("first", "second"),
    [(A(w, h), B(w, h)), (X(w) * u(h), x), (u(h), A(w, h) + sup(B(w, h)))],
)
def test_the_mean_of_a_supremum_splits_by_matching_under_both_binders(first, second):
    pointwise = at(SUBADDITIVE, sup(first + second))
    left, middle = map(mean, pointwise.conclusion.parts)
    averaged = cut(instance(MONOTONE, left <= middle), for_each(w, pointwise))
    split = at(ADDITIVE, middle)
    goal = mean(sup(first + second)) <= mean(sup(first)) + mean(sup(second))
    theorem = cut(kernel.arithmetic((averaged.conclusion, split.conclusion), goal), averaged, split)
    assert (theorem.hypotheses, theorem.conclusion) == ((), goal)
    assert theorem.variables == goal.variables


def test_the_reverse_inequality_is_no_instance():
    reverse = sup(A(w, h)) + sup(B(w, h)) <= sup(A(w, h) + B(w, h))
    assert match(SUBADDITIVE.conclusion, reverse) is None


def test_what_depends_on_the_member_is_no_constant_to_pull_out():
    shifted = sup(u(h) + x)
    assert match(shifted, sup(A(w, h) + X(w)))[x] == X(w)
    assert match(shifted, sup(A(w, h) + B(w, h))) is None
