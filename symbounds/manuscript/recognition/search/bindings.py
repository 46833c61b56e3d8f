"""Ways to give every atom of a claim a role in a theorem."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import accumulate, islice

import sympy

from symbounds.core.symbols import a, b, in_order, m
from symbounds.intervals import substitute
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.search.role_option import UNUSUAL, Option
from symbounds.manuscript.recognition.search.side_by_side import SideBySide
from symbounds.manuscript.recognition.search.symbol_options import Options
from symbounds.manuscript.recognition.search.templates import Template
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, symbols_in

Symbols = frozenset[sympy.Symbol]
_MOST_BINDINGS = 60


@dataclass(frozen=True, eq=False)
class Binding:
    """A theorem with a value for each symbol. `cost` says how unlikely those values are."""

    template: Template
    view: SideBySide
    options: tuple[Option, ...]
    cost: float

    @cached_property
    def raw(self) -> dict[sympy.Symbol, sympy.Expr]:
        """The value of each of the theorem's symbols, with the sample size still as `SIZE`."""
        chosen = {symbol: value for option in self.options for symbol, value in option.values}
        return chosen | self.view.pinned

    def sized(self, expr: sympy.Expr) -> sympy.Expr:
        return expr.xreplace({SIZE: self.raw.get(m, SIZE)})

    @cached_property
    def values(self) -> dict[sympy.Symbol, sympy.Expr]:
        return {symbol: self.sized(value) for symbol, value in self.raw.items()}

    @cached_property
    def claim(self) -> sympy.Expr:
        return self.sized(self.view.claim)

    @cached_property
    def theorem(self) -> sympy.Expr:
        """The theorem's side, in the author's symbols."""
        return _substituted(self.view.theorem, tuple(self.values.items()))

    @property
    def doubt(self) -> str:
        return next((option.doubt for option in self.options if option.doubt), "")

    @property
    def last_resort(self) -> bool:
        return any(option.last_resort for option in self.options)


@lru_cache(maxsize=4096)
def _substituted(
    expr: sympy.Expr, values: tuple[tuple[sympy.Symbol, sympy.Expr], ...]
) -> sympy.Expr:
    return substitute(expr, dict(values))


def bindings(
    template: Template, view: SideBySide, options: Options, cost: float, limit: float
) -> Iterator[Binding]:
    """Each way to use all the claim's atoms, each of them once, at no more than `limit`."""
    slots = _slots(view.theorem, frozenset(view.pinned))
    choices = [options.of(symbol, template) for symbol in slots]
    implied = any(option.implies_size for found in choices for option in found)
    if implied or view.implies_size or m in symbols_in(view.theorem):
        slots, choices = (m, *slots), [options.of(m, template), *choices]
    may_lose = len(template.theorems) == 1
    choices = [
        [o for o in found if o.cost <= limit - cost and _is_fit(o, slots, options, may_lose)]
        for found in choices
    ]
    if all(choices):
        reserved = view.reserved | frozenset([view.pivot] if view.pivot else [])
        search = _BindingSearch(choices, view.needed, limit)
        for chosen, spent in islice(search.extend((), reserved, cost), _MOST_BINDINGS):
            yield Binding(template, view, chosen, spent)


@cache
def _slots(theorem: sympy.Expr, pinned: Symbols) -> tuple[sympy.Symbol, ...]:
    symbols = symbols_in(theorem) - pinned - {m}
    return in_order(symbols - {b} if a in symbols else symbols)


class _BindingSearch:
    def __init__(self, choices: list[list[Option]], needed: Symbols, limit: float) -> None:
        self.choices, self.needed, self.limit = choices, needed, limit
        usable = (frozenset().union(*(o.uses for o in found)) for found in reversed(choices))
        self.reachable: list[Symbols] = list(
            accumulate(usable, frozenset.union, initial=frozenset())
        )[::-1]
        self.least = list(accumulate((c[0].cost for c in reversed(choices)), initial=0.0))[::-1]

    def extend(
        self, chosen: tuple[Option, ...], used: Symbols, spent: float
    ) -> Iterator[tuple[tuple[Option, ...], float]]:
        depth, lacking = len(chosen), self.needed - used
        if not lacking <= self.reachable[depth] or len(lacking) > 2 * (len(self.choices) - depth):
            return
        if depth == len(self.choices):
            yield chosen, spent
            return
        has_lost = any(option.lost for option in chosen)
        for option in self.choices[depth]:
            if spent + option.cost + self.least[depth + 1] > self.limit:
                break
            is_free = used.isdisjoint(option.uses) or _shares(option, chosen)
            if is_free and not (option.lost and has_lost):
                yield from self.extend((*chosen, option), used | option.uses, spent + option.cost)


def _shares(option: Option, chosen: tuple[Option, ...]) -> bool:
    """A stated value may use another parameter's symbol, as the step 1/m does."""
    symbol, value = option.values[-1]
    is_stated = (option.stated or option.cost == 0) and all(
        o.cost < UNUSUAL for o in chosen if o.uses & option.uses
    )
    return is_stated and (not value.is_Symbol or symbol.name in ("rho_max", "growth", "mu"))


def _is_fit(
    option: Option, slots: tuple[sympy.Symbol, ...], options: Options, may_lose: bool
) -> bool:
    """An unusual letter for one parameter is no option if it is the very name of another."""
    symbol, value = option.values[0]
    if option.lost:
        return may_lose or symbol == m
    if option.cost < UNUSUAL or value.is_Add:
        return True
    letters = {options.setting.reader.atoms[atom].letter for atom in option.uses}
    others = (notation.OWN_LETTERS.get(slot.name, ()) for slot in slots if slot != symbol)
    return all(letters.isdisjoint(own) for own in others)
