"""Laws, samples and probability: the words in which every bound says how likely it is."""

from symbounds.terms.logic import EQUAL
from symbounds.terms.substitution import function_sort
from symbounds.terms.tree import (
    FUNCTION,
    NATURAL,
    PROPOSITION,
    REAL,
    TYPE,
    Operator,
    Term,
    Variable,
)

Z = Variable("Z", TYPE)
"""The space of examples."""
_T = Variable("T", TYPE)
_m, _n, _j = (Variable(name, NATURAL) for name in "mnj")
_x, _y = Variable("x", REAL), Variable("y", REAL)

LAW = Operator("law", (_T,), TYPE, "law «T»")
SAMPLE = Operator("sample", (Z, _m), TYPE, "sample «Z» «m»", "«Z»^{«m»}")

_law, _event = Variable("P", LAW(_T)), Variable("A", function_sort(_T, PROPOSITION))

PROBABILITY = Operator(
    "probability", (_law, _event), REAL, "Pr «P» «A»", r"\Pr_{«A.variable» \sim «P»}[«A.body»]"
)
WITH_CONFIDENCE = Operator(
    "with_confidence",
    (_law, Variable("delta", REAL), _event),
    PROPOSITION,
    "with_confidence «P» «delta» «A»",
    r"\Pr_{«A.variable» \sim «P»}[«A.body»] \ge 1 - («delta»)",
)
REACHES = Operator(
    "reaches",
    (_x, _y),
    PROPOSITION,
    "«x» >= «y»",
    r"«x» \ge «y»",
    text="«x» >= «y»",
    level=EQUAL.level,
    operands=EQUAL.operands,
)
"""`>=` in the event of a tail, which the library writes this way round."""

UP_TO = Operator("up_to", (_j, _x), PROPOSITION, "INR «j» <= «x»", r"«j» \le «x»")
"""The range of the index of finitely many statements that hold together."""
AMONG_FIRST = Operator("among_first", (_j, _n), PROPOSITION, "INR «j» <= INR «n»", r"«j» \le «n»")
"""The same for infinitely many. A law need not be countably additive, so the statement is made for
the first n of them, whatever n is. For a probability measure that is the same."""
BEGINS_WITH = Operator(
    "begins_with",
    (Variable("s", SAMPLE(Z, _n)), Variable("t", SAMPLE(Z, _m))),
    PROPOSITION,
    "begins_with «s» «t»",
)


def last_index(number: int) -> Variable:
    """The n of the union with this number. It has an owner, so no parameter can be the same."""
    return Variable("", NATURAL, f"last{number}")


def is_parameter(variable: Variable) -> bool:
    """Whether a variable is a number, or has a number for each index of a union."""
    sort: Term = variable.sort
    while sort.is_a(FUNCTION) and sort.parts[0].parts[0] == NATURAL:
        sort = sort.parts[0].parts[1]
    return not variable.owner and sort in (REAL, NATURAL)
