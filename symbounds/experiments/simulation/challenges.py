"""A statement in one experiment: its hypotheses become conditions, and its failure an event."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from sympy import Expr, Symbol
from sympy.core.relational import Relational

from symbounds.core.symbols import in_order
from symbounds.experiments.simulation.box_checks import Check
from symbounds.experiments.worlds import EXPERIMENTS, world_values
from symbounds.experiments.worlds.constructed_worlds import (
    CONSTRUCTIONS,
    construct,
    needs,
    suitable_levels,
)
from symbounds.experiments.worlds.world import (
    NO_CHANCE,
    ONE,
    STATISTIC,
    ZERO,
    Computed,
    DeferredCall,
    Demands,
    Experiment,
    Knob,
    ModelFamily,
    TwoValued,
    World,
    at_most,
    equal,
)
from symbounds.experiments.worlds.world_values import UnmetError
from symbounds.intervals import UndefinedError, substitute
from symbounds.intervals.functions import BinomialInverse, KLInverse
from symbounds.statements.concepts import Lemma, Role
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement

TAILS = (Form.TAIL, Form.COMPLEMENT)
_OVER_SAMPLES = (Role.COMPLEXITY, Role.EXPECTED_GAP, Role.TRUE, Role.EXCESS)


@dataclass(frozen=True)
class Event:
    """One member breaks the statement: it is spoken of, and its two sides are the wrong way."""

    guards: tuple[Check, ...]
    broken: Check
    left: Expr
    right: Expr


@dataclass(frozen=True, eq=False)
class Challenge:
    """Where the `conditions` hold, the statement allows the events a probability of `allowed`."""

    experiment: str
    statement: Statement
    world: World
    conditions: tuple[Check, ...]
    events: tuple[Event, ...]
    allowed: Expr

    @cached_property
    def law(self) -> DeferredCall:
        used = set().union(*(part.free_symbols for part in self._in_events))
        is_random = not used.isdisjoint((STATISTIC, *self.world.others))
        return self.world.law if self.world.law and is_random else NO_CHANCE

    @cached_property
    def oracles(self) -> tuple[Computed, ...]:
        """Those that the test needs, each after any that its arguments need."""
        return _oracles_in(self._needed)

    @cached_property
    def knobs(self) -> tuple[Knob, ...]:
        arguments = (argument for oracle in self.oracles for argument in oracle.call.arguments)
        parts = (*self._needed, *arguments)
        found = set().union(*(part.atoms(Knob) for part in parts))
        return tuple(sorted(found, key=str))

    @cached_property
    def parameters(self) -> tuple[Symbol, ...]:
        """The parameters that make a difference here."""
        arguments = (argument for oracle in self.oracles for argument in oracle.call.arguments)
        story = (part for part in self.world.story if not isinstance(part, str))
        parts = (*self._in_events, self.allowed, *self.law.arguments, *arguments, *story)
        tying = (c.difference for c in self.conditions if len(c.difference.free_symbols) > 1)
        used = set().union(*(part.free_symbols for part in (*parts, *tying)))
        return tuple(symbol for symbol in parameters_of(self.statement) if symbol in used)

    @cached_property
    def is_costly(self) -> bool:
        """Whether each evaluation has to solve an equation."""
        return any(part.has(KLInverse, BinomialInverse) for part in self._in_events)

    @cached_property
    def story_oracles(self) -> tuple[Computed, ...]:
        return _oracles_in(part for part in self.world.story if not isinstance(part, str))

    @property
    def _in_events(self) -> Iterator[Expr]:
        for event in self.events:
            yield from (event.left, event.right, *(guard.difference for guard in event.guards))

    @property
    def _needed(self) -> tuple[Expr, ...]:
        conditions = (condition.difference for condition in self.conditions)
        return (*self._in_events, *conditions, self.allowed, *self.law.arguments)


def _oracles_in(parts: Iterable[Expr]) -> tuple[Computed, ...]:
    direct = sorted(set().union(*(part.atoms(Computed) for part in parts)), key=str)
    ordered = (each for one in direct for each in (*_oracles_in(one.call.arguments), one))
    return tuple(dict.fromkeys(ordered))


def parameters_of(statement: Statement) -> tuple[Symbol, ...]:
    """Every symbol that is not a quantity. One value of a uniform parameter is tried at a time."""
    return in_order((statement.symbols | statement.ranging) - set(statement.meanings))


@lru_cache(maxsize=256)
def challenges_of(
    statement: Statement, widths: tuple[Expr, ...] = (), squared_widths: Expr | None = None
) -> tuple[Challenge, ...]:
    """A challenge for each world that can meet the hypotheses and knows the quantities."""
    made = {use.families[0] for use in statement.hypotheses if use.concept in CONSTRUCTIONS}
    levels = {n: suitable_levels(statement, n) for n in statement.families if n not in made}
    plain = {name: _demands(statement, name, widths, squared_widths) for name in levels}
    challenges = []
    for experiment in EXPERIMENTS.values():
        for variant in _variants(levels, experiment):
            demands_by_family = {
                name: replace(plain[name], off=off, on=on) for name, (off, on) in variant.items()
            }
            with suppress(UnmetError, UndefinedError):
                challenges.append(_challenge(statement, experiment, demands_by_family))
    return tuple(challenges)


def _demands(
    statement: Statement, name: str, widths: tuple[Expr, ...], squared_widths: Expr | None
) -> Demands:
    def is_plain(part: Expr | None) -> bool:
        return part is not None and part.free_symbols.isdisjoint(statement.meanings)

    own = {symbol: use for symbol, use in statement.meanings.items() if use.families == (name,)}
    limits = (c for c in statement.conditions if c.rel_op in ("<=", ">="))
    hypotheses = (use for use in statement.hypotheses if use.families == (name,))
    return Demands(
        m=statement.size,
        off=ZERO,
        on=ONE,
        hypotheses=tuple(map(world_values.of_one_member, hypotheses)),
        quantities=tuple(own.values()),
        ceilings={own[c.lts].concept: c.gts for c in limits if c.lts in own and is_plain(c.gts)},
        threshold=statement.threshold if is_plain(statement.threshold) else None,
        widths=widths,
        squared_widths=squared_widths,
    )


def _variants(
    levels: Mapping[str, list[tuple[Expr, Expr]]], experiment: Experiment
) -> Iterator[dict[str, tuple[Expr, Expr]]]:
    for index in range(max(map(len, levels.values()), default=0)):
        variant = {name: pairs[index % len(pairs)] for name, pairs in levels.items()}
        yield variant
        if experiment.oriented:
            yield {name: (on, off) for name, (off, on) in variant.items()}


def _challenge(
    statement: Statement, experiment: Experiment, demands_by_family: Mapping[str, Demands]
) -> Challenge:
    built = {name: experiment.build(demands) for name, demands in demands_by_family.items()}
    world = world_values.known(next(filter(None, built.values()), None))
    worlds = {name: each or world for name, each in built.items()}
    if any(each.law != world.law for each in worlds.values()):
        raise UnmetError
    if world.law is None and not _is_about_one_sample(statement):
        raise UnmetError
    if not world.picks.keys() <= set(statement.uniform):
        raise UnmetError
    families = _families(statement, {name: each.family for name, each in worlds.items()})
    chance = {STATISTIC, *world.others}
    met = _checks(_hypotheses(statement, families), *(each.conditions for each in worlds.values()))
    members = _members(statement, families)
    values = [_Values(statement, families, member, world.picks) for member in members]
    allowed = {each.of(_allowed(statement)) for each in values}
    settled = (*allowed, *(check.difference for check in met))
    if len(allowed) != 1 or any(part.free_symbols & chance for part in settled):
        raise UnmetError
    events = tuple(dict.fromkeys(event for each in values for event in each.events(chance)))
    if not events:
        raise UnmetError
    fixed = _checks(values[0].relations(about_members=False))
    return Challenge(experiment.name, statement, world, (*fixed, *met), events, allowed.pop())


def _is_about_one_sample(statement: Statement) -> bool:
    return (
        statement.form in (Form.SURE, Form.EQUALITY)
        and not any(use.concept.role in _OVER_SAMPLES for use in statement.meanings.values())
        and not any(isinstance(use.concept, Lemma) for use in statement.hypotheses)
    )


def _families(statement: Statement, roots: Mapping[str, ModelFamily]) -> dict[str, ModelFamily]:
    families = dict(roots)
    waiting = [use for use in statement.hypotheses if use.concept in CONSTRUCTIONS]
    while waiting:
        ready = (use for use in waiting if families.keys() >= set(use.families[1:]))
        use = world_values.known(next(ready, None))
        name, *parts = use.families
        if name in families:
            raise UnmetError
        families[name] = construct(statement, use, [families[part] for part in parts])
        waiting.remove(use)
    return families


def _hypotheses(statement: Statement, families: Mapping[str, ModelFamily]) -> Iterator[Relational]:
    is_counting = all(use.concept.role is Role.GROWTH for use in statement.meanings.values())
    yield at_most(0 if is_counting else 1, statement.size)
    for use in map(world_values.of_one_member, statement.hypotheses):
        if use.concept in CONSTRUCTIONS:
            yield from needs(use)
        elif use.concept not in world_values.ALWAYS_MET:
            family = families[world_values.known(next(iter(use.families), None))]
            yield from world_values.conditions_for(use, family, statement.size)


def _members(
    statement: Statement, families: Mapping[str, ModelFamily]
) -> tuple[TwoValued | None, ...]:
    """A family that lists none may measure the quantities of one member itself."""
    return (statement.members and families[statement.members.families[0]].members) or (None,)


def _allowed(statement: Statement) -> Expr:
    if statement.form in TAILS:
        return statement.bound if statement.form is Form.TAIL else 1 - statement.bound
    return ZERO if statement.failure is None else statement.failure


def _checks(*groups: Iterable[Relational]) -> tuple[Check, ...]:
    """Those that depend on something. One that is plainly false rules the world out."""
    checks = dict.fromkeys(Check.of(relation) for group in groups for relation in group)
    if not all(check.holds({}) for check in checks if check.difference.is_number):
        raise UnmetError
    return tuple(check for check in checks if not check.difference.is_number)


@dataclass(frozen=True)
class _Values:
    """The statement's quantities for one member."""

    statement: Statement
    families: Mapping[str, ModelFamily]
    member: TwoValued | None
    picks: Mapping[Expr, Expr]

    @cached_property
    def _quantities(self) -> dict[Symbol, Expr]:
        statement = self.statement
        selected = statement.members.families if statement.members else None
        return {
            symbol: world_values.measure(
                use,
                self.families[use.families[0]],
                self.member if use.families == selected else None,
                statement.size,
            )
            for symbol, use in statement.meanings.items()
        }

    def of(self, expression: Expr) -> Expr:
        return substitute(expression, {**self._quantities, **self.picks})

    def relations(self, *, about_members: bool) -> Iterator[Relational]:
        """The conditions that stand inside the probability, or those that stand outside it."""
        statement, unions = self.statement, self.statement.unions
        given = (equal(symbol, value) for symbol, value in statement.given.items())
        indexed = [at_most(1, copies.index) for copies in unions]
        indexed += (at_most(each.index, each.count) for each in unions if each.count is not None)
        for relation in (*statement.conditions, *given, *indexed):
            is_inside = bool(statement.random(relation)) or relation.has(*self.picks)
            if is_inside == about_members:
                yield self.of(relation)

    def events(self, chance: set[Symbol]) -> Iterator[Event]:
        statement = self.statement
        is_tail = statement.form in TAILS
        left = self.of(statement.left)
        right = self.of(statement.threshold if is_tail else statement.bound)
        sign = ">=" if is_tail and not statement.strict else ">"
        broken = Check(left - right, "!=" if statement.form is Form.EQUALITY else sign)
        selection = self._selection()
        with suppress(UnmetError):
            guards = _checks(selection, self.relations(about_members=True))
            collected = tuple(guard.collected(chance) for guard in guards)
            yield Event(collected, broken.collected(chance), left, right)

    def _selection(self) -> Iterable[Relational]:
        members, quantities = self.statement.members, self.statement.meanings
        if members is None:
            return ()
        family = self.families[members.families[0]]
        return world_values.selection(members, family, self.member, quantities.values())
