"""Draw finite models that meet the facts in force."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from random import Random

from sympy import Expr, Rational

from symbounds.core.errors import SymboundsError
from symbounds.manuscript.diagnosis.model_views import ModelView
from symbounds.manuscript.diagnosis.models import MEMBERS, Key, Model, NoValueError
from symbounds.manuscript.diagnosis.roles import Roles
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    all_atoms,
    atoms_in,
    in_order,
    names_in,
)
from symbounds.manuscript.justification.premises import Premises


def _rationals(text: str) -> tuple[Rational, ...]:
    return tuple(map(Rational, text.split()))


_ANY = _rationals("1/10 1/5 1/3 1/2 2/3 3/2 2 3 5 7")
_SMALL = _rationals("1/100 1/20 1/10 1/5 1/3")
_SIGNED = _rationals("-2 -1 0 1/2 1 2 3 4")
_LARGE = _rationals("3 5 10 30 100 1000")
_FEW = _rationals("2 3 3 4")
_EXTREME = _rationals("-1 -1/2 -5 -10 1/1000 1/100 12 30 100")
_CHANCES = _rationals("1/4 1/3 2/3")
_REPAIRS, _MOST_FAILURES, _MOST_CASES, _MOST_FACTS = 40, 2, 30, 30


class ModelSampler:
    """`unmet` has the facts that no finite model can evaluate, which a witness cannot vouch for."""

    def __init__(self, sides: Sequence[Expr], view: ModelView, premises: Premises) -> None:
        self.sides, self.premises = sides, premises
        self.facts = _connected(sides, view.facts)
        self.roles = Roles(sides, self.facts, premises.randomness, view.is_abstract)
        self.unmet: set[Fact] = set()
        self._is_modest = False
        self._random, self._names = Random(0), frozenset().union(*map(names_in, sides))

    @cached_property
    def habits(self) -> list[Fact]:
        """A witness keeps to what we would have guessed, since the author may mean that."""
        texts = (*self.sides, *(fact.value for fact in self.roles.definitions))
        free = frozenset().union(*map(names_in, texts))
        atoms = dict.fromkeys(a for text in texts for a in all_atoms(text) if a.free <= free)
        own = (atom for atom in atoms if atom.family not in self.roles.vectors)
        if self.roles.is_abstract:
            own = (atom for text in texts for atom in atoms_in(text))
        return [fact for atom in own for fact in self.premises.unstated.about(atom)]

    @cached_property
    def _hardest_first(self) -> list[Fact]:
        return [*self.habits, *self.facts]

    def _draw(self, key: Key) -> Rational:
        first, roles = key[0], self.roles
        if first == "coin":
            return Rational(self._random.randrange(2))
        if first == "chance":
            return self._random.choice(_CHANCES)
        is_plain = isinstance(first, Atom) and len(key) == 1
        if is_plain and first in roles.sets and not roles.is_abstract:
            return Rational(len(MEMBERS))
        if is_plain and first in roles.members:
            return Rational(self._random.choice(MEMBERS))
        if isinstance(first, Atom) and first.family and roles.randomness.is_unit(first.family):
            return Rational(self._random.choice((1, -1)))
        pool = _SIGNED if first == "outcome" or "component" in key else _ANY
        if isinstance(first, Atom) and first in roles.limits:
            pool = _LARGE if roles.is_abstract else _FEW
        elif is_plain and (first.letter in letters.COUNTS or "cal" in first.marks):
            pool = _LARGE
        elif is_plain and first.letter in ("delta", "epsilon"):
            pool = _SMALL
        elif pool is _ANY and not is_plain and self._is_modest:
            pool = _ANY[:5]
        return self._random.choice(pool)

    def models(self, attempts: int) -> Iterator[Model]:
        """Models that meet the facts, and in which the sides have values."""
        failures = 0
        for attempt in range(attempts):
            # One large entry of a table would outweigh all that goes wrong at the small ones.
            self._is_modest = attempt % 3 == 2 and not failures
            if (failures := failures + 1) > _MOST_FAILURES:
                return
            model = Model(self.roles, self._draw)
            for repair in range(_REPAIRS):
                if (keys := self._broken(model)) is None:
                    failures = 0
                    model.settle()
                    yield model
                    break
                if not keys:
                    return
                key = self._random.choice(keys)
                is_free = isinstance(key[0], Atom) and model.table[key] in _ANY and repair % 2 == 1
                is_free = (
                    is_free
                    and key[0] not in self.roles.limits | self.roles.members | self.roles.sets
                )
                model.table[key] = self._random.choice(_EXTREME) if is_free else self._draw(key)

    def _broken(self, model: Model) -> list[Key] | None:
        """The keys of the first thing that is wrong with a model, or None if nothing is."""
        for fact in self._hardest_first:
            if fact not in self.unmet and not self.meets(model, fact):
                self._hardest_first.insert(
                    0, self._hardest_first.pop(self._hardest_first.index(fact))
                )
                return list(model.read) or self._give_up(fact, model)
        for side in self.sides:
            model.read = {}
            try:
                model.value(side)
            except (NoValueError, SymboundsError):
                return list(model.read)
        if model.table.get(("outcome", 0), "a") == model.table.get(("outcome", 1), "b"):
            return [("outcome", 0)]
        return None

    def _give_up(self, fact: Fact, model: Model) -> list[Key]:
        self.unmet.add(fact)
        return list(model.table)

    def meets(self, model: Model, fact: Fact) -> bool:
        # An abstract model has one value for `x_i`, and none for the other members of its family.
        is_literal = self.roles.is_abstract and fact.variables <= self._names
        variables = [] if is_literal else in_order(fact.variables)
        choices = [self._values_for(variable, model) for variable in variables]
        for values in islice(product(*choices), _MOST_CASES):
            model.read = {}
            try:
                if not model.meets(
                    fact.claim, fact.guards, dict(zip(variables, values, strict=True))
                ):
                    return False
            except (NoValueError, SymboundsError):
                if fact.status is Status.STANDING and model.read and not fact.variables:
                    return False
                self.unmet.add(fact)
        return True

    def _values_for(self, variable: Atom, model: Model) -> list[object]:
        """Every index and member. Of the numbers, a few, and those that the model has."""
        if variable in self.roles.numbers:
            values = [*dict.fromkeys((*model.table.values(), *_ANY[::3]))]
        else:
            sizes = (model.table.get((each,), 2) for each in self.roles.limits)
            values = list(map(Rational, range(1, int(max(sizes, default=2)) + 1)))
        return values if model.exact else list(map(float, values))


def _connected(sides: Sequence[Expr], facts: Sequence[Fact]) -> list[Fact]:
    """The facts that are about the names of the sides.

    An assertion that brings in a quantity of its own is met by the choice of that quantity.
    """
    names = set().union(*map(names_in, sides))
    for _ in range(3):
        for fact in facts:
            if fact.subject is not None and fact.subject.family in names:
                names |= names_in(fact.claim.gap) - fact.variables
    found = []
    for fact in facts:
        own = names_in(fact.claim.gap) - fact.variables
        is_idle = fact.subject is not None and fact.subject.family not in (None, *names)
        is_a_range = fact.status is Status.ASSUMED and len(own - names) <= 2
        if not own.isdisjoint(names) and not is_idle and (own <= names or is_a_range):
            found.append(fact)
    return found[:_MOST_FACTS]
