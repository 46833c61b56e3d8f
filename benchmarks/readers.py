"""How many typed bounds each LaTeX reader reads correctly, judged by value.

The other readers are not told which letters are variables, so their results get the benefit of
the doubt: `e` may be Euler's number, `d(x)` a product, `\\log` to base 10, and a name in lower
case. Where a reader offers several readings, one right reading is enough.
"""

import math
import tomllib
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import sympy
from latex2sympy2_extended import latex2sympy
from sympy.core.function import AppliedUndef
from sympy.parsing.latex import parse_latex

from benchmarks.measure import Row
from symbounds.latex.read import read_expression

_LATIN = {"a": (-1, 2), "b": (3, 7), "c": (0.3, 0.2), "d": (3, 5), "k": (11, 6), "m": (37, 23)}
_LATIN |= {"n": (29, 41), "r": (5, 3), "t": (0.4, 0.3)}
_GREEK = {"delta": (0.05, 0.3), "epsilon": (0.1, 0.2), "rho": (0.7, 1.1), "sigma": (1.3, 0.6)}
_GREEK |= {"Lambda": (1.7, 2.3)}
# Each variable's value at two points.
_VALUES = _LATIN | _GREEK
_SYMBOLS = {sympy.Symbol(name): "\\" * (name in _GREEK) + name for name in _VALUES}

Reader = Callable[[str], object]
_PEERS: dict[str, Reader] = {
    "SymPy parse_latex (ANTLR)": partial(parse_latex, backend="antlr"),
    "SymPy parse_latex (Lark)": partial(parse_latex, backend="lark"),
    "latex2sympy2_extended": latex2sympy,
}


def run() -> Iterator[Row]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    names = {symbol.name: symbol for symbol in _SYMBOLS}
    meanings = {
        latex: sympy.parse_expr(meaning, names)
        for latex, meaning in tomllib.loads(text)["formulas"].items()
    }
    ours = sum(_is_right(_ours, latex, meaning) for latex, meaning in meanings.items())
    for name, peer in _PEERS.items():
        right = sum(
            _is_right(peer, latex, meaning) or _is_right(peer, _with_ln(latex), meaning)
            for latex, meaning in meanings.items()
        )
        yield Row("Read typed bounds", name, right, ours, unit=f"correct of {len(meanings)}")


def _ours(latex: str) -> object:
    return read_expression(latex, _SYMBOLS).expr


def _with_ln(latex: str) -> str:
    return latex.replace(r"\log", r"\ln").replace(r"\ln_", r"\log_")


def _is_right(reader: Reader, latex: str, meaning: sympy.Expr) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            result = reader(latex)
    except Exception:  # Each reader refuses in its own way.
        return False
    readings = getattr(result, "children", [result])
    return any(all(_agree(one, meaning, point) for point in (0, 1)) for one in readings)


def _agree(reading: sympy.Expr, meaning: sympy.Expr, point: int) -> bool:
    expected = _value(meaning, point)
    try:
        return math.isclose(_value(reading, point), expected, rel_tol=1e-9)
    except (TypeError, ValueError, AttributeError):
        return False


def _value(expression: sympy.Expr, point: int) -> float:
    values = {name.lower(): sympy.Rational(str(both[point])) for name, both in _VALUES.items()}
    values["e"] = sympy.E
    products = expression.replace(
        lambda part: isinstance(part, AppliedUndef) and part.name in values,
        lambda call: sympy.Symbol(call.name) * sympy.Mul(*call.args),
    )
    at = {symbol: values.get(symbol.name.lower(), symbol) for symbol in products.free_symbols}
    return float(products.xreplace(at).doit())
