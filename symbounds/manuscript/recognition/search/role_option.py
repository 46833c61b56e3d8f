"""A value that a symbol of a theorem may have in the author's formula, and how unlikely it is."""

from dataclasses import dataclass, replace
from functools import cached_property

import sympy

from symbounds.core.symbols import m
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE

USUAL, RESHAPED, LEFT_OUT, UNUSUAL = 0.1, 0.2, 0.35, 0.6


@dataclass(frozen=True)
class Option:
    """Values for one or two of the theorem's symbols, in the author's atoms and `SIZE`.

    `guessed`: a scale that nothing in the text confirms. `lost`: the formula lacks it.
    `last_resort`: a reading to try only when the usual one gives nothing. `doubt` says why the
    claim cannot be accepted this way. A `stated` value is one that the text in force gives.
    A `crude` value is the worst that can be, so that a better bound is no slip.
    A scale of 1 that nothing states `stands_in_for` the letters that are usual for that scale.
    It `borrows` the symbols that belong to another parameter.
    """

    values: tuple[tuple[sympy.Symbol, sympy.Expr], ...]
    cost: float = 0.0
    guessed: bool = False
    lost: bool = False
    last_resort: bool = False
    doubt: str = ""
    stated: bool = False
    crude: bool = False
    stands_in_for: frozenset[str] = frozenset()
    borrows: frozenset[sympy.Symbol] = frozenset()

    @property
    def symbol(self) -> sympy.Symbol:
        return self.values[0][0]

    @cached_property
    def implies_size(self) -> bool:
        return any(value.has(SIZE) for _, value in self.values)

    @cached_property
    def uses(self) -> frozenset[sympy.Symbol]:
        own = frozenset(s for _, value in self.values for s in value.free_symbols)
        return own - {SIZE} - self.borrows


def single(symbol: sympy.Symbol, value: sympy.Expr, cost: float = 0.0, **flags: bool) -> Option:
    return Option(((symbol, value),), cost, **flags)  # type: ignore[arg-type]


def doubled(option: Option) -> Option:
    """Twice the count, as a modulus needs."""
    values = tuple((symbol, 2 * value) for symbol, value in option.values)
    return option if option.lost else replace(option, values=values)


def missing(symbol: sympy.Symbol) -> sympy.Symbol:
    """A stand-in for a symbol of the theorem that the author's formula lacks."""
    return SIZE if symbol == m else sympy.Symbol(f"'missing:{symbol.name}")
