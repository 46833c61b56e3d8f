"""A user's own right-hand side, put into a theorem's statement."""

import re
from collections.abc import Iterator
from dataclasses import replace

import sympy
from sympy import Expr, Symbol

from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.errors import InputError
from symbounds.core.symbols import c, emp_rad, rad, sum_c2
from symbounds.derivation import inputs
from symbounds.derivation.formula_text import refuse_misreadings
from symbounds.experiments.simulation.challenges import TAILS
from symbounds.intervals import substitute
from symbounds.latex.read import ReadExpression, read_expression
from symbounds.latex.write.names_and_numbers import name_latex
from symbounds.latex.write.spelling import Spelling
from symbounds.statements.concepts import Quantity, Use
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement

_AT_LEAST = ">="
# A claim may put either complexity where the theorem has the other.
_SIBLINGS = {(rad, q.RAD): (emp_rad, q.EMP_RAD), (emp_rad, q.EMP_RAD): (rad, q.RAD)}
# Ways in which authors vary the printed names of quantities. Any of them may be combined.
_VARIATIONS = (
    (r"\\mathcal\{(\w)\}", r"\1"),
    (r"\\sum_\{i\}", r"\\sum_{i=1}^{m}"),
    (r"\\mathfrak\{R\}", r"\\mathcal{R}"),
    (r"(?<=\\widehat\{R\})_S|(?<=_\{)S, ?", ""),
    (r"(?<=R\}_S)\(.*\)$|(?<=\})\(.*\)$", ""),
)


def claimed(
    statement: Statement, claim: object, widths: tuple[Expr, ...]
) -> tuple[Statement, tuple[str, ...]]:
    """The statement with the claim for its bound, and notes on how the claim was read."""
    if not (isinstance(claim, str) and claim.lstrip().startswith(_AT_LEAST)):
        return _with_bound(statement, claim, widths)
    if statement.form not in (Form.SURE, Form.EQUALITY):
        raise InputError(f"{statement.name} involves a probability, so no claim can start with >=")
    upper, notes = _with_bound(statement, claim.lstrip().removeprefix(_AT_LEAST), widths)
    return replace(upper, form=Form.SURE, left=upper.bound, bound=upper.left), notes


def _with_bound(
    statement: Statement, claim: object, widths: tuple[Expr, ...]
) -> tuple[Statement, tuple[str, ...]]:
    siblings = dict(_siblings(statement))
    extended = replace(statement, meanings={**statement.meanings, **siblings})
    reading = _read(extended, claim)
    if c in reading.expr.free_symbols - statement.symbols and len(set(widths)) > 1:
        raise InputError("the widths differ, so write the claim with sum_c2 and not with c")
    known = {} if c in statement.symbols else {c: sympy.sqrt(sum_c2 / statement.size)}
    bound, *needed = (substitute(part, known) for part in (reading.expr, *reading.conditions))
    if statement.form in TAILS and (random := extended.random(bound)):
        raise InputError(f"a bound on a probability cannot depend on the sample's {random[0]}")
    used = {s: use for s, use in siblings.items() if any(p.has(s) for p in (bound, *needed))}
    altered = replace(
        statement,
        bound=bound,
        meanings={**statement.meanings, **used},
        conditions=tuple(dict.fromkeys((*statement.conditions, *needed))),
    )
    return altered, reading.notes


def _siblings(statement: Statement) -> Iterator[tuple[Symbol, Use[Quantity]]]:
    for symbol, use in statement.meanings.items():
        sibling, concept = _SIBLINGS.get((symbol, use.concept), (symbol, use.concept))
        if sibling != symbol and sibling not in statement.symbols:
            yield sibling, replace(use, concept=concept)


def _read(statement: Statement, claim: object) -> ReadExpression:
    symbols = {*statement.symbols, *statement.meanings}
    if sum_c2 in symbols:
        symbols.add(c)
    if isinstance(claim, str):
        return _read_text(statement, claim, symbols)
    expression = inputs.read_expression(claim, "the claim")
    if strays := sorted(map(str, expression.free_symbols - symbols)):
        raise InputError(f"the claim has {strays[0]}, which is no symbol of {statement.name}")
    return ReadExpression(expression, (), ())


def _read_text(statement: Statement, text: str, symbols: set[Symbol]) -> ReadExpression:
    spelling = Spelling(statement)
    spellings = {symbol: _spellings(spelling.write(symbol)) for symbol in statement.meanings}
    every = [latex for options in spellings.values() for latex in options]
    written = {symbol: name_latex(symbol.name) for symbol in symbols}
    aliases = {}
    for symbol, options in spellings.items():
        for latex in (latex for latex in options if every.count(latex) == 1):
            alias = sympy.Dummy(symbol.name)
            written[alias], aliases[alias] = latex, symbol
    refuse_misreadings(text)
    reading = read_expression(text, written)
    expression, *conditions = (substitute(p, aliases) for p in (reading.expr, *reading.conditions))
    return ReadExpression(expression, tuple(conditions), reading.notes)


def _spellings(printed: str) -> list[str]:
    found = [printed]
    for pattern, replacement in _VARIATIONS:
        found += [re.sub(pattern, replacement, latex) for latex in found]
    return list(dict.fromkeys(found))
