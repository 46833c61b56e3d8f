"""A bound at a formula for the best value of one parameter."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import sympy
from sympy.core.relational import Relational

from symbounds.algebra.solving.best_choice import choose, gathered_at
from symbounds.core.caveats import Caveated
from symbounds.core.errors import InputError, SymboundsError
from symbounds.core.plain import plain
from symbounds.core.symbols import in_order
from symbounds.derivation.chain_text import read_chain
from symbounds.derivation.deriving import Deriving
from symbounds.derivation.inputs import allowed, read_expression
from symbounds.derivation.own_symbols import given_back
from symbounds.derivation.queries import tunable_symbol
from symbounds.derivation.refusals import holds
from symbounds.derivation.rules.parameters import chosen_from_data
from symbounds.intervals import substitute
from symbounds.latex.write import expression_latex
from symbounds.statements.statement import Statement

B = TypeVar("B", bound=Deriving)


@dataclass(frozen=True, repr=False)
class Tuning(Caveated, Generic[B]):
    """`bound` is the bound at `symbol = argument`, and holds like any other.

    What depends on the symbol is proved to be within `factor` of its least value: 1 for the best
    choice. It is None for a choice that only balances the terms, perhaps with logarithms left out.
    """

    symbol: sympy.Symbol
    argument: sympy.Expr
    bound: B
    factor: int | None

    @property
    def is_best(self) -> bool:
        """Whether no value is better."""
        return self.factor == 1

    @property
    def verdict(self) -> str:
        """How good the choice is, in a sentence."""
        if self.is_best:
            return f"No {self.symbol} gives less."
        found = f"No formula was proved to be the best {self.symbol}."
        if self.factor:
            return f"{found} This one attains the rate: it is within a factor {self.factor}."
        return f"{found} This one balances the terms; how near it comes was not proved."

    def _repr_latex_(self) -> str:
        choice = " = ".join(map(expression_latex, (self.symbol, self.argument)))
        return self.bound._repr_latex_()[:-1] + rf" \quad ({choice})$"  # type: ignore[attr-defined, no-any-return]


def tune(bound: B, name: object, values: Mapping[str, object]) -> Tuning[B]:
    """The choice is made for the bound with its symbols, and the values are put in after."""
    statement = bound.step.statement
    symbol = tunable_symbol(statement, name, values)
    if symbol in statement.counts:
        raise InputError(f"{symbol} is a whole number, so no formula is sought for it")
    signs = _signs(statement, symbol)
    choice = choose(statement.bound, symbol, allowed(statement).given(*signs))
    if choice is None:
        raise InputError(
            f"no formula was found for a good {symbol} in {plain(statement.bound)}; give numbers"
            " for the other symbols, and optimise those"
        )
    if symbol in statement.fixed and statement.random(choice.argument):
        raise chosen_from_data(statement, symbol)
    unknown = [sign for sign in signs if not holds(sign, statement.domain)]
    chosen = bound.assume(*unknown).substitute(**{symbol.name: choice.argument})
    gathered = gathered_at(statement.bound, symbol, choice.argument)
    tuned = _as_named(_shortest(chosen.tidy(), gathered)).specialise(**values)
    given = {sympy.Symbol(n): read_expression(value, n) for n, value in values.items()}
    pair = given_back((symbol, substitute(choice.argument, given)), tuned.own)
    return Tuning(*pair, tuned, choice.factor)


def _as_named(bound: B) -> B:
    """SymPy may arrange a formula anew on reading it, and `check` must derive what we print."""
    with suppress(SymboundsError):
        return replace(bound, step=read_chain(type(bound), bound.name).step)
    return bound


def _shortest(bound: B, proposed: sympy.Expr) -> B:
    forms = [bound]
    with suppress(SymboundsError):
        forms.append(bound.simplify())
    if len(plain(proposed)) < _length(forms[-1]):
        with suppress(SymboundsError):
            form = bound.weaken(proposed)
            forms += [form] * bool(form.step.arguments.get("equal"))
    return min(forms, key=_length)


def _length(bound: Deriving) -> int:
    return len(plain(bound.step.statement.bound))


def _signs(statement: Statement, symbol: sympy.Symbol) -> list[Relational]:
    """That the parameters beside the symbol are positive, which a formula for it will need."""
    moving = statement.bound.as_independent(symbol, as_Add=True)[1]
    beside = moving.free_symbols.intersection(statement.fixed) - {symbol, *statement.defaults}
    signs = (sympy.Gt(other, 0, evaluate=False) for other in in_order(beside))
    return [sign for sign in signs if not holds(sign.negated, statement.domain)]
