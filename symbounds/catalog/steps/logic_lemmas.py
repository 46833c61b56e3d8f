"""Logic, beyond the kernel's implication and "for all"."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.statements.concepts import Supposition
from symbounds.statements.setting import REACHES
from symbounds.terms.logic import AND, EQUAL, EXISTS, IMPLIES, NOT, Citation, for_all
from symbounds.terms.substitution import function_sort
from symbounds.terms.tree import PROPOSITION, REAL, TYPE, Operator, Variable

A, B = Variable("A", PROPOSITION), Variable("B", PROPOSITION)
T = Variable("T", TYPE)
v, w = Variable("v", T), Variable("w", T)
E = Variable("E", function_sort(T, PROPOSITION))
_x, _y = Variable("x", REAL), Variable("y", REAL)

AT_HAND = Operator("at_hand", (v,), PROPOSITION, "«v» = «v»")
"""True of everything. As a premise it asks a tactic for some variable of that sort."""

ANYTHING = lemma("anything_at_hand", AT_HAND(v))
TRUTH = lemma("truth")
AND_BOTH = lemma("both_of_and", AND(A, B), given=(A, B))
AND_LEFT = lemma("left_of_and", A, given=(AND(A, B),))
AND_RIGHT = lemma("right_of_and", B, given=(AND(A, B),))
SAME = lemma("equal_to_itself", EQUAL(v, v))
REVERSED = lemma("equal_reversed", EQUAL(w, v), given=(EQUAL(v, w),))

NOT_THIS = lemma("not_this_one", NOT(E(v)), given=(NOT(EXISTS(E)),))
NOT_ANY = lemma("not_any", NOT(EXISTS(E)), given=(for_all([v], NOT(E(v))),))
NOT_THE_OTHER = lemma("not_the_other", NOT(B), given=(NOT(AND(A, B)), A))
NOT_BOTH = lemma("not_both", NOT(AND(A, B)), given=(IMPLIES(A, NOT(B)),))
FROM_NEGATION = (
    lemma("below_unless_reached", _x < _y, given=(NOT(REACHES(_x, _y)),)),
    lemma("at_most_unless_above", _x <= _y, given=(NOT(_x > _y),)),
)
TO_NEGATION = (
    lemma("not_reached_if_below", NOT(REACHES(_x, _y)), given=(_x < _y,)),
    lemma("not_above_if_at_most", NOT(_x > _y), given=(_x <= _y,)),
)


def as_supposed(supposition: Operator) -> Citation:
    """A user's lemma gives what it says. The name is ours alone, and Coq does not see it."""
    return lemma("as_supposed", A, given=(supposition(A),))


LEMMAS = (
    *(
        ANYTHING,
        TRUTH,
        AND_BOTH,
        AND_LEFT,
        AND_RIGHT,
        SAME,
        REVERSED,
        NOT_THIS,
        NOT_ANY,
        NOT_THE_OTHER,
        NOT_BOTH,
    ),
    *(*FROM_NEGATION, *TO_NEGATION, as_supposed(Supposition("any"))),
)
