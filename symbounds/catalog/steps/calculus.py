"""The derivative of each operator, by the chain rule."""

from symbounds.catalog.steps.lemma import lemma
from symbounds.terms.binders import FORMULA
from symbounds.terms.logic import Citation
from symbounds.terms.real_functions import EXP, LOG, REAL_POWER, SQRT
from symbounds.terms.substitution import abstract
from symbounds.terms.tree import (
    DIFFERENT,
    NATURAL,
    POWER,
    PROPOSITION,
    REAL,
    Operand,
    Operator,
    Term,
    Variable,
)

_f, _g, _n = Variable("f", FORMULA), Variable("g", FORMULA), Variable("n", NATURAL)
_u, x, _y, _w, _c = (Variable(name, REAL) for name in "uxywc")

HAS_DERIVATIVE = Operator(
    "has_derivative", (_f, x, _y), PROPOSITION, "derivable_pt_lim «f» «x» «y»"
)

_one, _other = HAS_DERIVATIVE(_f, x, _y), HAS_DERIVATIVE(_g, x, _w)


def _rule(name: str, value: Term, slope: Operand, *given: Term) -> Citation:
    return lemma(
        f"derivative_of_{name}", HAS_DERIVATIVE(abstract(_u, value), x, slope), given=given
    )


LEMMAS = DERIVATIVES = (
    _rule("constant", _c, 0),
    _rule("identity", _u, 1),
    _rule("sum", _f(_u) + _g(_u), _y + _w, _one, _other),
    _rule("difference", _f(_u) - _g(_u), _y - _w, _one, _other),
    _rule("negation", -_f(_u), -_y, _one),
    _rule("product", _f(_u) * _g(_u), _y * _g(x) + _f(x) * _w, _one, _other),
    _rule(
        "quotient",
        _f(_u) / _g(_u),
        (_y * _g(x) - _f(x) * _w) / _g(x) ** 2,
        *(_one, _other, DIFFERENT(_g(x), 0)),
    ),
    _rule(
        "power", POWER(_f(_u), _n), _n * POWER(_f(x), _n) * _y / _f(x), _one, DIFFERENT(_f(x), 0)
    ),
    _rule(
        "real_power",
        REAL_POWER(_f(_u), _g(_u)),
        REAL_POWER(_f(x), _g(x)) * (_w * LOG(_f(x)) + _g(x) * _y / _f(x)),
        *(_one, _other, _f(x) > 0),
    ),
    _rule("root", SQRT(_f(_u)), _y / (2 * SQRT(_f(x))), _one, _f(x) > 0),
    _rule("exponential", EXP(_f(_u)), EXP(_f(x)) * _y, _one),
    _rule("logarithm", LOG(_f(_u)), _y / _f(x), _one, _f(x) > 0),
)
