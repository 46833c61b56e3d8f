"""A user's SymPy symbols. Inside, each is a plain symbol of its name, and a condition or two."""

from collections.abc import Iterable
from typing import TypeVar

import sympy

from symbounds.core.errors import InputError
from symbounds.intervals import substitute
from symbounds.statements.statement import mapped

Own = frozenset[sympy.Symbol]
Result = TypeVar("Result")


def own_symbols(*arguments: object, known: Own = frozenset()) -> Own:
    """The symbols in some arguments that are more than a name, beside those `known` already."""
    found = {symbol.name: symbol for symbol in known}
    for symbol in _symbols_in(arguments):
        if symbol != sympy.Symbol(symbol.name):
            if symbol.is_real is False or not symbol.is_commutative:
                raise InputError(f"{symbol} is declared not to be a real number")
            if found.setdefault(symbol.name, symbol) != symbol:
                raise InputError(f"two different symbols are called {symbol}")
    return frozenset(found.values())


def _symbols_in(argument: object) -> Iterable[sympy.Symbol]:
    if isinstance(argument, sympy.Basic):
        return argument.free_symbols  # type: ignore[no-any-return]
    is_container = isinstance(argument, list | tuple | set | frozenset)
    return (s for item in argument for s in _symbols_in(item)) if is_container else ()  # type: ignore[attr-defined]


def given_back(result: Result, own: Own) -> Result:
    """A result in the user's own symbols."""
    symbols = {sympy.Symbol(symbol.name): symbol for symbol in own}
    return mapped(result, lambda part: substitute(part, symbols)) if own else result
