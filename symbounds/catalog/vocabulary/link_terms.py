"""The words in which a link of an author's chain is stated, as DefinitionsLinks.v defines them.

Every index, outcome and object is a real number. A random variable is a function of the outcome,
and a vector is one of the coordinate.
"""

from symbounds.terms.binders import FORMULA
from symbounds.terms.substitution import function_sort
from symbounds.terms.tree import PROPOSITION, REAL, Operator, Term, Variable

SET = function_sort(REAL, PROPOSITION)
FAMILY = function_sort(REAL, REAL, REAL)
FUNCTIONAL = function_sort(FORMULA, REAL)
"""The sort of a sum, a mean, an integral or a norm."""
ADMISSION = function_sort(FORMULA, PROPOSITION)
"""The sort of "is summable" and "is integrable"."""

A, B = Variable("A", SET), Variable("B", SET)
C = Variable("C", ADMISSION)
L, M, N = (Variable(name, FUNCTIONAL) for name in "LMN")
J, K = Variable("J", function_sort(FAMILY, REAL)), Variable("K", function_sort(FAMILY, PROPOSITION))
f, g = Variable("f", FORMULA), Variable("g", FORMULA)
F, X = Variable("F", FAMILY), Variable("X", FAMILY)
P = Variable("P", PROPOSITION)
a, b, c = (Variable(name, REAL) for name in "abc")


def _word(name: str, sort: Term, *parameters: Variable) -> Operator:
    coq = " ".join([name, *(f"«{parameter.name}»" for parameter in parameters)])
    return Operator(name, parameters, sort, coq)


ANYTHING = _word("anything", SET)()
INTEGERS_FROM = _word("integers_from", SET, a)
INTEGERS_BETWEEN = _word("integers_between", SET, a, b)
FINITE = _word("finite_set", PROPOSITION, A)
OCCUPIED = _word("occupied", PROPOSITION, A)

INDICATOR = _word("indicator", REAL, P)
ZERO_OR_ONE = _word("zero_or_one", PROPOSITION, a)
SUP_OVER = _word("sup_over", FUNCTIONAL, A)
BOUNDED_OVER = _word("bounded_over", ADMISSION, A)
ATTAINED_OVER = _word("attained_over", ADMISSION, A)
SUM_OVER = _word("sum_over", FUNCTIONAL, A)
SUMMABLE = _word("summable", ADMISSION, A)
PRODUCT_OVER = _word("product_over", FUNCTIONAL, A)
LENGTH_OVER = _word("length_over", FUNCTIONAL, A)
CONVEX = _word("convex_on_line", PROPOSITION, f)

POSITIVE_LINEAR = _word("positive_linear", PROPOSITION, A, C, L)
OF_MASS = _word("of_mass", PROPOSITION, A, C, L, c)
EXPECTATION = _word("expectation", PROPOSITION, C, L)
KEEPS_POSITIVE = _word("keeps_positive", PROPOSITION, A, C, L)
JOINT_MEAN = _word("joint_mean", PROPOSITION, L, M, K, J)
HAS_DENSITY = _word("has_density", PROPOSITION, M, f, L)
INDEPENDENT_PAIR = _word("independent_pair", PROPOSITION, C, L, f, g)
INDEPENDENT_FAMILY = _word("independent_family", PROPOSITION, C, L, A, X)
SAME_LAW = _word("same_law", PROPOSITION, L, M, f, g)
FAIR_SIGN = _word("fair_sign", PROPOSITION, C, L, f)
SYMMETRIC_FAMILY = _word("symmetric_family", PROPOSITION, L, X)
NAMES_EVERY_VECTOR = _word("names_every_vector", PROPOSITION, A, F)
SEMINORM = _word("seminorm", PROPOSITION, N)
