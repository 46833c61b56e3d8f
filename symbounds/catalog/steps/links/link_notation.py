"""The letters and shorthands that these lemmas share."""

from symbounds.catalog.vocabulary.link_terms import ANYTHING, SUM_OVER, A
from symbounds.terms.binders import FORMULA
from symbounds.terms.logic import for_all
from symbounds.terms.substitution import abstract
from symbounds.terms.tree import REAL, Operand, Term, Variable, as_sort

i, j, p, x = (Variable(name, REAL) for name in "ijpx")
h = Variable("h", FORMULA)


def of_x(body: Operand) -> Term:
    """A function of x."""
    return abstract(x, as_sort(body, REAL))


def of_i(body: Term) -> Term:
    """A function of i."""
    return abstract(i, body)


def throughout(claim: Term, members: Term = A) -> Term:
    """The claim, for every x of a set."""
    return for_all([x], claim, [members(x)])


def everywhere(claim: Term) -> Term:
    """The claim, for every outcome or coordinate x."""
    return throughout(claim, ANYTHING)


def total(body: Operand, members: Term = A) -> Term:
    """The sum over the x of a set."""
    return SUM_OVER(members)(of_x(body))
