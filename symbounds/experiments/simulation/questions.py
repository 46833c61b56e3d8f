"""What a user asks to have tested: a statement, perhaps altered, and the values that are fixed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import sympy
from sympy import Expr, Symbol

from symbounds.core.arguments import several
from symbounds.core.errors import InputError
from symbounds.core.plain import plain
from symbounds.core.symbols import sum_c2
from symbounds.derivation import inputs
from symbounds.experiments.simulation.box_checks import Check
from symbounds.experiments.simulation.challenges import Challenge, challenges_of
from symbounds.experiments.simulation.conjectures import claimed
from symbounds.intervals import as_typed
from symbounds.statements.statement import Statement


class UntestedError(InputError):
    """No experiment meets the hypotheses, so nothing was tested."""


@dataclass(frozen=True)
class Question:
    statement: Statement
    fixed: Mapping[Symbol, Expr]
    widths: tuple[Expr, ...] = ()
    squared_widths: Expr | None = None
    notes: tuple[str, ...] = ()

    @classmethod
    def about(cls, statement: Statement, values: Mapping[Symbol, Expr]) -> "Question":
        """A formula that leaves out the range is a claim about the usual range."""
        sides = (statement.left, statement.bound, statement.threshold or sympy.S.Zero)
        usual = {s: v for s, v in statement.defaults.items() if not any(p.has(s) for p in sides)}
        fixed = usual | {s: value for s, value in values.items() if s not in statement.meanings}
        return cls(statement, fixed, squared_widths={**statement.given, **values}.get(sum_c2))

    @property
    def challenges(self) -> tuple[Challenge, ...]:
        return challenges_of(self.statement, self.widths, self.squared_widths)


def asked(
    theorem: Statement, typed: Mapping[str, object], claim: object, drop: Iterable[object]
) -> Question:
    statement = _without(theorem, several(drop))
    values = inputs.read_values(theorem, inputs.settable(statement), typed)
    widths = tuple(inputs.listed_widths(typed.get("c")) or ())
    if widths and statement.size.is_Symbol:
        values[statement.size] = sympy.Integer(len(widths))
    statement, notes = (statement, ()) if claim is None else claimed(statement, claim, widths)
    question = Question.about(statement, values)
    known = {**{s: v for s, v in values.items() if v.is_number}, **question.fixed}
    closed = (each for each in statement.domain.conditions if each.free_symbols <= known.keys())
    inputs.require_met(statement, closed, known, typed)
    if ignored := [s.name for s in values if s in statement.meanings and s != sum_c2]:
        notes += (f"each experiment measures {' and '.join(ignored)}, so yours went unused",)
    return replace(question, widths=widths, notes=notes)


def _without(statement: Statement, drop: Iterable[object]) -> Statement:
    conditions = {Check.of(condition): condition for condition in statement.conditions}
    for text in drop:
        if conditions.pop(Check.of(inputs.read_condition(text)), None) is None:
            listed = ", ".join(map(plain, statement.conditions)) or "none"
            raise InputError(f"{statement.name} has no condition {as_typed(text)}; it has {listed}")
    is_same = len(conditions) == len(set(statement.conditions))
    return statement if is_same else replace(statement, conditions=tuple(conditions.values()))
