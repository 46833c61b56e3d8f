"""Ways to give every atom of a claim a role in a theorem."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import sympy

from symbounds.core.symbols import a, b, in_order, m
from symbounds.intervals import substitute
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.atoms import SIZE
from symbounds.manuscript.recognition.options import UNUSUAL, Option, Options
from symbounds.manuscript.recognition.templates import Template
from symbounds.manuscript.recognition.views import View

MAX_COST = 3.0
_MOST_BINDINGS = 150


@dataclass(frozen=True, eq=False)
class Binding:
    template: Template
    view: View
    options: tuple[Option, ...]
    cost: float

    @cached_property
    def raw(self) -> dict[sympy.Symbol, sympy.Expr]:
        """The value of each of the theorem's symbols, with the sample size still as `SIZE`."""
        return {
            s: value for option in self.options for s, value in option.values
        } | self.view.pinned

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
        return substitute(self.view.theorem, self.values)

    @property
    def doubt(self) -> str:
        return next((option.doubt for option in self.options if option.doubt), "")

    @property
    def last_resort(self) -> bool:
        return any(option.last_resort for option in self.options)


def bindings(template: Template, view: View, options: Options, cost: float) -> Iterator[Binding]:
    """Each way to use all the claim's atoms, each of them once."""
    symbols = view.theorem.free_symbols - view.pinned.keys()
    pinned = {s for value in view.pinned.values() for s in value.free_symbols}
    needed = frozenset(view.claim.free_symbols - pinned - {SIZE})
    if view.is_tail and view.pivot is None:
        needed = frozenset(pinned - view.claim.free_symbols - {SIZE}) or needed
    slots = [s for s in in_order(symbols) if s != m and not (s == b and a in symbols)]
    choices = [options.of(symbol, template) for symbol in slots]
    implied = any(value.has(SIZE) for found in choices for o in found for _, value in o.values)
    if m in symbols or implied or SIZE in pinned or view.claim.has(SIZE):
        slots, choices = [m, *slots], [options.of(m, template), *choices]
    choices = [[o for o in found if _is_fit(o, slots, options)] for found in choices]
    reachable = [
        frozenset().union(*(o.uses for found in choices[i:] for o in found))
        for i in range(len(choices) + 1)
    ]
    found = 0

    def extend(
        chosen: tuple[Option, ...], used: frozenset[sympy.Symbol], spent: float
    ) -> Iterator[Binding]:
        nonlocal found
        depth = len(chosen)
        if not needed - used <= reachable[depth] or len(needed - used) > 2 * (len(choices) - depth):
            return
        if depth == len(choices):
            found += 1
            yield Binding(template, view, chosen, spent)
            return
        may_lose = len(template.theorems) == 1 and not any(option.lost for option in chosen)
        for option in choices[depth]:
            if spent + option.cost > MAX_COST or found > _MOST_BINDINGS:
                break
            is_free = not option.uses & used or (
                option.cost == 0 and len(option.uses) == 1 and _may_share(option)
            )
            if is_free and (may_lose or not option.lost or option.values[0][0] == m):
                yield from extend((*chosen, option), used | option.uses, spent + option.cost)

    yield from extend((), frozenset([view.pivot] if view.pivot else []), cost)


def _may_share(option: Option) -> bool:
    """A stated value may use another parameter's symbol, as the step 1/m does."""
    symbol, value = option.values[-1]
    return not value.is_Symbol or symbol.name == "rho_max"


def _is_fit(option: Option, slots: list[sympy.Symbol], options: Options) -> bool:
    """An unusual letter for one parameter is no option if it is a usual one for another."""
    if option.cost < UNUSUAL or option.lost or option.values[0][1].is_Add:
        return True
    letters = {options.setting.reader.atoms[symbol].letter for symbol in option.uses}
    habits = (notation.HABITS.get(symbol.name) for symbol in slots if symbol != option.values[0][0])
    return not any(
        habit and not habit.scale and letters & habit.letters and letters & _OWN for habit in habits
    )


_OWN = frozenset({"m", "n", "d", "rho", "gamma"})
