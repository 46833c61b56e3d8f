"""Small finite models, in which every formula has a value.

A set has two members, a vector lies in the plane, and a function is a table. Each random variable
takes two values with even odds, independently of the others. They all share those values, so that
no unstated "copy" or "identically distributed" is broken.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import sympy
from sympy import Expr

from symbounds.intervals import decide
from symbounds.intervals.floats import in_floats
from symbounds.manuscript.diagnosis.roles import Roles
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, comparison_of
from symbounds.manuscript.elaboration.step_atoms import (
    ANYWHERE,
    EVENTS,
    Atom,
    Head,
    atoms_in,
    factors,
    is_a,
    mapped,
    names_in,
)
from symbounds.manuscript.justification.probing import roughly_holds

MEMBERS = (1, 2)
MOST_TERMS, MOST_COINS = 6, 7
Key = tuple[Any, ...]
"""An atom of the formulas, or a word, and then the values of its indices and arguments."""


class NoValueError(Exception):
    """The formula has no value in a finite model, or none in this one."""


class OutOfWorkError(Exception):
    """The models of one link have computed as many values as they may."""


class _UntossedError(Exception):
    """The outcome does not yet say how the coin of a random variable fell."""

    def __init__(self, depth: int, coin: Key) -> None:
        self.depth, self.coin = depth, coin


@dataclass(frozen=True)
class _Place:
    """The values of bound variables, the outcome under each open mean, and a vector's component."""

    bound: Mapping[Atom, Any] = field(default_factory=dict)
    outcomes: tuple[tuple[Atom | None, Mapping[Key, int]], ...] = ()
    component: int | None = None
    unfolded: int = 0


_OUTSIDE = _Place()


class Model:
    """`table` has the rational value of each key that was needed, and `draw` gives a new one.

    An `exact` model computes with SymPy's numbers, and the others with floats.
    """

    def __init__(
        self, roles: Roles, draw: Callable[[Key], sympy.Rational], *, exact: bool = False
    ) -> None:
        self.roles, self.draw, self.exact = roles, draw, exact
        self.table: dict[Key, sympy.Rational] = {}
        self.read: dict[Key, None] = {}
        self._values: dict[Atom, Any] | None = None

    def settle(self) -> None:
        """Promise that no value in the table will change, so that those of atoms can be kept."""
        self._values = {}

    def copy(self, *, exact: bool = False) -> "Model":
        other = Model(self.roles, self.draw, exact=exact)
        other.table = dict(self.table)
        return other

    def value(self, expr: Expr, place: _Place | None = None) -> Any:
        here = place or _OUTSIDE
        if self.exact:
            return mapped(expr, lambda atom: sympy.sympify(self._atom(atom, here), strict=True))
        return _in_floats(expr, lambda atom: self._atom(atom, here))

    def holds(self, claim: ZeroComparison, place: _Place | None = None) -> bool:
        here = place or _OUTSIDE
        if self.exact:
            truth = decide(ZeroComparison(self.value(claim.gap, here), claim.sign).relation, {})
        else:
            values = {atom: self._atom(atom, here) for atom in atoms_in(claim.gap)}
            _in_floats(claim.gap, values.__getitem__)
            truth = roughly_holds(claim, values.__getitem__)
        # Sides that cannot be told apart count as equal, which never makes a witness.
        return claim.sign in ("=", ">=") if truth is None else truth

    def meets(
        self, claim: ZeroComparison, guards: tuple[ZeroComparison, ...], values: Mapping[Atom, Any]
    ) -> bool:
        """Whether a fact holds at these values, in every outcome and each component."""

        def is_met(place: _Place) -> int:
            return int(not all(self.holds(g, place) for g in guards) or self.holds(claim, place))

        is_vector = self.roles.is_vector(claim.gap)
        places = (_Place(values, component=at) for at in ((0, 1) if is_vector else (None,)))
        return all(self._average(None, place, is_met) == 1 for place in places)

    def _look_up(self, key: Key) -> Any:
        if key not in self.table:
            self.table[key] = self.draw(key)
        self.read[key] = None
        value = self.table[key]
        return value if self.exact else value.p / value.q

    def _atom(self, atom: Atom, place: _Place) -> Any:
        if atom in place.bound:
            return place.bound[atom]
        if self._values is None or place is not _OUTSIDE:
            return self._computed(atom, place)
        if atom not in self._values:
            self._values[atom] = self._computed(atom, place)
        return self._values[atom]

    def _computed(self, atom: Atom, place: _Place) -> Any:
        self.roles.work -= 1
        if self.roles.work < 0:
            raise OutOfWorkError
        if (value := self.roles.definition(atom, place.bound.keys())) is not None:
            if place.unfolded > 8:
                raise NoValueError
            return self.value(value, replace(place, unfolded=place.unfolded + 1))
        if self.roles.is_abstract and atom.family is None:
            if atom.is_a(Head.HOLDS) and atom.label:
                raise NoValueError
            return self._look_up((atom,))
        if atom.is_a(*EVENTS):
            return self._event(atom, place)
        match atom.head:
            case Head.SUM | Head.PRODUCT | Head.SUPREMUM:
                return self._over_range(atom, place)
            case Head.MEAN:
                return self._mean(atom, place, lambda inside: self.value(atom.body, inside))
            case Head.VARIANCE:
                mean = self._mean(atom, place, lambda at: self.value(atom.body, at))
                return self._mean(atom, place, lambda at: (self.value(atom.body, at) - mean) ** 2)
            case Head.NORM:
                return self._norm(atom, place)
            case Head.INNER:
                pairs = zip(*(self._vector(part, place) for part in atom.parts[:2]), strict=True)
                return sum(one * other for one, other in pairs)
            case Head.INTEGRAL:
                return self._look_up(self._key(atom, place))
        return self._leaf(atom, place)

    def _key(self, atom: Atom, place: _Place) -> Key:
        """Functions and families that are bound differ by their value, and others by their name."""
        if atom.is_a(Head.NAME):
            is_member = atom in place.bound or atom in self.roles.members
            return (atom.letter, self._rounded(self._atom(atom, place))) if is_member else (atom,)
        if atom.is_a(Head.INDEX, Head.CALL) and isinstance(atom.parts[0], Atom):
            arguments = (self._argument(part, place) for part in atom.parts[1:])
            return *self._key(atom.parts[0], place), atom.head, *arguments
        free = sorted(atom.free, key=lambda each: each.name)
        return atom, *(self._rounded(place.bound[each]) for each in free if each in place.bound)

    def _argument(self, part: Expr, place: _Place) -> Any:
        if self.roles.is_vector(part):
            return tuple(map(self._rounded, self._vector(part, place)))
        if is_a(part, Head.OPAQUE) and part.label == "letters":
            return tuple(self._argument(each, place) for each in part.parts)
        is_label = isinstance(part, Atom) and self.roles.is_label(part) and part not in place.bound
        return part if is_label else self._rounded(self.value(part, replace(place, component=None)))

    def _rounded(self, value: Any) -> float:
        return float(f"{float(value):.10g}")

    def _leaf(self, atom: Atom, place: _Place) -> Any:
        family = atom.family
        if atom.is_a(Head.CALL) and atom.parts[0] in self.roles.laws and len(atom.parts) == 2:
            return self._weight(atom.parts[0], round(self._argument(atom.parts[1], place)) == 1)
        is_whole = atom.is_a(Head.NAME) or (
            self.roles.is_abstract and atom.free.isdisjoint(place.bound)
        )
        key = (atom,) if is_whole else self._key(atom, place)
        if family in self.roles.vectors:
            if place.component is None:
                raise NoValueError
            key = (*key, "component", place.component)
        if family is None or family not in self.roles.random or family in place.bound:
            return self._look_up(key)
        side = self._coin(family, key, place)
        if self.roles.randomness.is_unit(family):
            return 2 * side - 1
        if self.roles.is_centred:
            return (2 * side - 1) * self._look_up(("spread",))
        return self._look_up(("outcome", side))

    def _coin(self, family: Atom, key: Key, place: _Place) -> int:
        for depth in reversed(range(len(place.outcomes))):
            mean, outcome = place.outcomes[depth]
            if mean is None or self.roles.varies(family, mean):
                if key not in outcome:
                    raise _UntossedError(depth, key)
                return outcome[key]
        return int(self._look_up(("coin", key)))

    def _average(self, mean: Atom | None, place: _Place, body: Callable[[_Place], Any]) -> Any:
        def over(outcome: dict[Key, int]) -> Any:
            try:
                return body(replace(place, outcomes=(*place.outcomes, (mean, outcome))))
            except _UntossedError as missing:
                if missing.depth != len(place.outcomes):
                    raise
                if len(outcome) >= MOST_COINS:
                    raise NoValueError from None
                coin = missing.coin
            half = sympy.S.Half if self.exact else 0.5
            return (over({**outcome, coin: 0}) + over({**outcome, coin: 1})) * half

        return over({})

    def _weight(self, law: Expr, is_first: bool) -> Any:
        chance = self._look_up(("chance", law))
        return chance if is_first else 1 - chance

    def _mean(self, mean: Atom, place: _Place, body: Callable[[_Place], Any]) -> Any:
        given = mean.parts[1]
        if is_a(given, Head.OPAQUE):
            return self._look_up(self._key(mean, place))

        def averaged(inside: Callable[[_Place], Any]) -> Any:
            if not mean.bound:
                return self._average(mean, place, inside)
            draws = ({**place.bound, **dict.fromkeys(mean.bound, each)} for each in MEMBERS)
            values = [self._average(mean, replace(place, bound=each), inside) for each in draws]
            return sum(self._weight(mean.parts[0], not at) * x for at, x in enumerate(values))

        if given == 1:
            return averaged(body)
        if not (chance := averaged(lambda inside: self.value(given, inside))):
            raise NoValueError
        return averaged(lambda inside: self.value(given, inside) * body(inside)) / chance

    def _event(self, event: Atom, place: _Place) -> int:
        if (claim := comparison_of(event)) is not None:
            return int(self.holds(claim, place))
        if event.is_a(Head.BETWEEN):
            index, first, last = (self.value(part, place) for part in event.parts)
            return int(bool(first <= index <= last))
        if event == ANYWHERE or (event.label == "in" and event.parts[0] in self._members(place)):
            return 1
        inner = event.parts[0]
        key = self._key(inner, place) if isinstance(inner, Atom) and not event.label else None
        if key is None or inner.family is None:
            raise NoValueError
        return self._coin(inner.family, key, place)

    def _members(self, place: _Place) -> set[Atom]:
        return {*place.bound, *self.roles.members}

    def _over_range(self, binder: Atom, place: _Place) -> Any:
        values = [self.value(binder.body, inside) for inside in self._range(binder, place)]
        if binder.is_a(Head.SUM):
            return sum(values)
        if binder.is_a(Head.PRODUCT):
            return math.prod(values)
        if not values:
            raise NoValueError
        return max(values, key=float) if not self.exact else sympy.Max(*values)

    def _range(self, binder: Atom, place: _Place) -> Iterator[_Place]:
        choices: list[Any] = []
        for variable in binder.bound:
            own = (p for p in factors(binder.parts[0]) if is_a(p, Head.BETWEEN))
            between = next((part for part in own if part.parts[0] == variable), None)
            if between is None and self.roles.is_continuous(binder, variable):
                raise NoValueError
            if between is None:
                choices.append(MEMBERS)
                continue
            if "infty" in (each.label for each in names_in(between)):
                raise NoValueError
            first, last = (self.value(end, place) for end in between.parts[1:])
            if first != round(first) or last != round(last) or not 0 <= last - first < MOST_TERMS:
                raise NoValueError
            choices.append(range(round(first), round(last) + 1))
        for values in product(*choices):
            inside = replace(
                place, bound={**place.bound, **dict(zip(binder.bound, values, strict=True))}
            )
            if self.value(binder.parts[0], inside):
                yield inside

    def _vector(self, expr: Expr, place: _Place) -> list[Any]:
        return [self.value(expr, replace(place, component=at)) for at in (0, 1)]

    def _norm(self, norm: Atom, place: _Place) -> Any:
        if self.roles.measures_a_function(norm):
            raise NoValueError
        sizes, subscript = [abs(x) for x in self._vector(norm.parts[0], place)], norm.parts[1]
        if subscript == 1:
            return sum(sizes)
        if "infty" in (each.label for each in names_in(subscript)):
            return max(sizes, key=float)
        if subscript not in (0, 2):
            return self._look_up(self._key(norm, place))
        return (sympy.sqrt if self.exact else math.sqrt)(sum(size**2 for size in sizes))


def _in_floats(expr: Expr, value: Callable[[Atom], float]) -> float:
    try:
        number = in_floats(expr)(value)
    except (ArithmeticError, ValueError, TypeError) as error:
        raise NoValueError from error
    if not math.isfinite(number):
        raise NoValueError
    return number
