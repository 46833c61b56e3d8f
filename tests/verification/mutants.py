"""Wrong versions of a catalogue entry: each constant up and down, each assumption dropped."""

from dataclasses import replace

from symbounds.catalog.vocabulary.objects import rho
from symbounds.coq.coq_text import statement_text
from symbounds.statements.setting import LAW
from symbounds.terms.sympy_view import factors, is_arithmetic
from symbounds.terms.tree import (
    ADD,
    AS_REAL,
    DIVIDE,
    MULTIPLY,
    NATURAL,
    NEGATE,
    POWER,
    SUBTRACT,
    WHOLE,
    Application,
    Number,
    Variable,
)


def coq_text(entry):
    return statement_text(entry.citation.hypotheses, entry.citation.conclusion)


def moved(number):
    if number.is_exponent:
        return [replace(number, value=value) for value in (2 * number.value, number.value - 1)]
    if number.value == 0:
        return [Number(1), -Number(1)]
    return [Number(2 * number.value), Number(3 * number.value) / 4]


def with_one_replaced(items, changes):
    for position, item in enumerate(items):
        for changed in changes(item):
            yield (*items[:position], changed, *items[position + 1 :])


def with_a_constant_moved(term, *, is_summand=True):
    """A summand, and the argument of a function, has a constant even if that is an unwritten 1."""
    if isinstance(term, Number):
        yield from moved(term)
        return
    is_written = any(isinstance(factor, Number) for factor in factors(term))
    if is_summand and not is_written and not term.is_a(ADD, SUBTRACT):
        yield from (2 * term, 3 * term / 4)
    if is_arithmetic(term):
        is_product = term.is_a(MULTIPLY, DIVIDE, NEGATE, POWER)
        for position, parameter in enumerate(term.operator.parameters):
            part = term.parts[position]
            is_count = parameter.sort == NATURAL and not is_product
            if is_count and term.is_a(AS_REAL):
                continue
            for changed in with_a_constant_moved(part, is_summand=not is_product):
                changed = WHOLE(changed) if is_count else changed
                parts = (*term.parts[:position], changed, *term.parts[position + 1 :])
                yield Application(term.operator, parts)


def with_a_written_constant_moved(assumption):
    for parts in with_one_replaced(
        assumption.parts, lambda part: with_a_constant_moved(part, is_summand=False)
    ):
        yield Application(assumption.operator, parts)


def constant_mutants(entry):
    for field in ("left", "bound", "threshold", "failure"):
        if (term := getattr(entry, field)) is not None:
            for changed in with_a_constant_moved(term):
                yield f"{field} {changed}", replace(entry, **{field: changed})
    for field in ("conditions", "hypotheses"):
        for changed in with_one_replaced(getattr(entry, field), with_a_written_constant_moved):
            yield f"{field} {changed}", replace(entry, **{field: changed})


def assumption_mutants(entry):
    for field in ("conditions", "hypotheses"):
        for dropped in getattr(entry, field):
            kept = tuple(term for term in getattr(entry, field) if term is not dropped)
            yield f"without {dropped}", replace(entry, **{field: kept})
    if entry.failure is not None or entry.threshold is not None:
        any_law = Variable("Q", LAW(entry.sample.sort), "any")
        yield "under any law", replace(entry, law=any_law)
    if entry.failure is not None and rho in entry.citation.conclusion.variables:
        yield "with rho uniform", replace(entry, ranging=(*entry.ranging, rho))
