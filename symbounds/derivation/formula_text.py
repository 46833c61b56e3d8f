"""A formula as a user types it, in which every word is a symbol."""

import re
from typing import Any

import sympy

from symbounds.core.brackets import closing, split_outside
from symbounds.core.errors import InputError, LimitError
from symbounds.core.greek import spelled_out
from symbounds.core.symbols import fresh
from symbounds.core.sympy_binders import NAMES
from symbounds.intervals import (
    as_typed,
    substitute,
)
from symbounds.statements.statement import mapped

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")
_NOT_A_NAME = re.compile(
    r"[eE]\d*|pi|exp|ln|log(_?\d+)?|sqrt|[td]?frac\d*|[Aa]bs|[Mm]in|[Mm]ax|floor|ceil(ing)?"
    r"|binom(ial)?|left|right|cdot|times|[lg]eq?|neq?|sum"
)
_HYPERBOLIC = {
    "cosh": "((exp({0}) + exp(-({0})))/2)",
    "sinh": "((exp({0}) - exp(-({0})))/2)",
    "tanh": "(1 - 2/(exp(2*({0})) + 1))",
}
_HYPERBOLIC_CALL = re.compile(rf"(?<![A-Za-z_])\\?({'|'.join(_HYPERBOLIC)})\s*\(")
_MOST_HYPERBOLIC = 100
BINDER_CALL = re.compile(rf"(?<![\w\\])({'|'.join(NAMES.values())})\s*\(")
_MISREADINGS = {
    r"(\^|\*\*)(\d+|[A-Za-z])(\^|\*\*)": "a tower of powers needs brackets, as in 2^(3^4)",
    r"!=": "leave a space before !=, or after a factorial",
    r"(?<!\\)%": "% is not arithmetic here; write 0.05 for 5%",
    r"\b(and|or|not|if|for|where)\b": "{} is not part of a formula; give one relation at a time",
    r"\b(?:(?:arc|a)?(?:sin|cos|tan)h?|erfc?|sigmoid|sign|sgn|prod|pow|round|cbrt|lg|log1p"
    r"|expm1|Exp|Log|Ln|Sqrt)(?=\s*\()": (
        "there is no function {}; there are sqrt, exp, log, log2, abs, min, max, floor, ceil,"
        " binomial, cosh, sinh, tanh, sum, product and integral"
    ),
}


def symbol_named(name: object) -> sympy.Symbol:
    """A new symbol with a name that every output can carry."""
    text = name.name if isinstance(name, sympy.Symbol) else name
    if not isinstance(text, str) or not _NAME.fullmatch(text):
        raise InputError(
            f"{as_typed(text)!r} is no name: use a letter, then letters, digits and underscores"
        )
    return sympy.Symbol(text)


def names_in(text: str) -> set[str]:
    """The words of a formula that stand for symbols."""
    spelled = spelled_out(text, gap=" ").replace(" _", "_")
    words = {word.rstrip("_") for word in _NAME.findall(spelled)}
    return {word for word in words if not _NOT_A_NAME.fullmatch(word)}


def read_text(text: str, *, relation: bool) -> Any:
    """An expression, or else a relation."""
    return reading_of(text, relation=relation).expr


def _with_exponentials(text: str) -> str:
    """The text with each hyperbolic function written out, as the prover knows it."""
    for _ in range(_MOST_HYPERBOLIC + 1):
        call = _HYPERBOLIC_CALL.search(text)
        if not call or (end := closing(text, call.end() - 1)) == len(text):
            return text
        written = _HYPERBOLIC[call[1]].format(text[call.end() : end])
        text = f"{text[: call.start()]}{written}{text[end + 1 :]}"
    raise LimitError(f"written out, it has over {_MOST_HYPERBOLIC} hyperbolic functions")


def _without_binders(text: str) -> tuple[str, dict[sympy.Symbol, sympy.Expr]]:
    """The text with a name for each sum, product and integral, and what each name stands for."""
    found: dict[sympy.Symbol, sympy.Expr] = {}
    while call := BINDER_CALL.search(text):
        end = closing(text, call.end() - 1)
        parts = split_outside(text[call.end() : end], ",")
        if len(parts) != 4 or end == len(text):
            raise InputError(f"write {call[1]}(formula, variable, lower end, upper end)")
        body, lower, upper = (read_text(parts[place], relation=False) for place in (0, 2, 3))
        head = next(head for head, name in NAMES.items() if name == call[1])
        name = fresh(sympy.Symbol("binder"), map(sympy.Symbol, names_in(text)))
        found[name] = head(body, (symbol_named(parts[1]), lower, upper))
        text = f"{text[: call.start()]}({name}){text[end + 1 :]}"
    return text, found


def reading_of(text: str, *, relation: bool) -> Any:
    """The same, with the conditions under which it is defined as it was typed."""
    from symbounds.latex import read
    from symbounds.latex.write.names_and_numbers import name_latex

    try:
        bare, binders = _without_binders(_with_exponentials(re.sub(r"\s!=", r" \\ne ", text)))
        symbols = {sympy.Symbol(name): name_latex(name) for name in names_in(bare)}
        refuse_misreadings(bare)
        reading = (read.read_relation if relation else read.read_expression)(bare, symbols)
        return mapped(reading, lambda part: substitute(part, binders)) if binders else reading
    except InputError as error:
        refusal = LimitError if isinstance(error, LimitError) else InputError
        raise refusal(f"in {as_typed(text)}: {error}") from None


def refuse_misreadings(text: str) -> None:
    """Any word is a symbol and any gap a product, so most of these would read as something else."""
    for pattern, advice in _MISREADINGS.items():
        if found := re.search(pattern, text):
            raise InputError(advice.format(found[0]))
