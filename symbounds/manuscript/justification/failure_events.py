"""The events on which the facts of a proof hold, and the chance that each of them fails."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact
from symbounds.manuscript.elaboration.levels import LinkLevel, LinkLevels
from symbounds.manuscript.elaboration.step_atoms import (
    ANYWHERE,
    INFINITY,
    Atom,
    Head,
    atoms_in,
    in_order,
    names_in,
    substituted,
    terms,
)
from symbounds.manuscript.justification.linear_form import size_of
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.manuscript.outline.links import Link


@dataclass(frozen=True)
class LikelyEvent:
    """That a `source` link holds, with the values that `at` gives its names.

    It stands for so many `copies` once a link has used it for all the values of an index. `united`
    then has that link.
    """

    source: Link
    level: LinkLevel
    at: tuple[tuple[Atom, Expr], ...]
    copies: Expr | None = sympy.S.One
    united: Link | None = None

    @classmethod
    def of(cls, source: Link, level: LinkLevel, names: Iterable[Atom]) -> "LikelyEvent":
        return cls(source, level, tuple((each, each) for each in in_order(names)))

    @property
    def failure(self) -> Expr | None:
        return self.level.failure

    @property
    def identity(self) -> object:
        """What all the uses of one event have in common."""
        return self.level, frozenset((old, new) for old, new in self.at if old != new)

    def with_values(self, values: Mapping[Atom, Expr]) -> "LikelyEvent":
        at = tuple((old, substituted(new, values)) for old, new in self.at)
        failure = self.failure and substituted(self.failure, values)
        return replace(self, at=at, level=self.level._replace(failure=failure))

    def for_all(self, variable: Atom, extent: Expr, link: Link) -> "LikelyEvent":
        """The event that it holds throughout a range, by a union bound."""
        if not any(variable in names_in(value) for _, value in self.at):
            return self

        def total(term: Expr) -> Expr:
            is_varying = variable in names_in(term) or term == 1
            return Atom(Head.SUM, "", (extent, term), (variable,)) if is_varying else term

        size, failure = size_of(total(sympy.S.One)), self.failure
        if failure is not None and variable in names_in(failure):
            failure = total(failure) if extent != ANYWHERE else None
        else:
            failure = failure and size and size * failure
        at, copies = (
            tuple((old, total(new)) for old, new in self.at),
            self.copies and size and self.copies * size,
        )
        return LikelyEvent(self.source, self.level._replace(failure=failure), at, copies, link)


LikelyEvents = tuple[LikelyEvent, ...]


def distinct(events: Iterable[LikelyEvent]) -> list[LikelyEvent]:
    return list({event.identity: event for event in events}.values())


def events_in(
    proof: LinkStep,
    link: Link,
    levels: LinkLevels,
    events_of: Callable[[Link], LikelyEvents | None],
) -> Iterator[LikelyEvent]:
    """`events_of` gives those of an accepted link, so that none is paid for twice."""
    known: dict[LinkStep, list[LikelyEvent]] = {}

    def visit(step: LinkStep) -> list[LikelyEvent]:
        if step not in known:
            own = _events_of(step.fact, dict(step.values), levels, events_of) if step.fact else ()
            found = [*own, *(event for premise in step.premises for event in visit(premise))]
            known[step] = [*dict.fromkeys(for_all(found, step.variables, step.supposed, link))]
        return known[step]

    yield from visit(proof)


def for_all(
    events: Iterable[LikelyEvent],
    variables: Sequence[Atom],
    ranges: Sequence[ZeroComparison],
    link: Link,
) -> Iterator[LikelyEvent]:
    for event in events:
        for variable in reversed(variables):
            event = event.for_all(variable, _extent(variable, ranges), link)
        yield event


def _events_of(
    fact: Fact,
    values: dict[Atom, Expr],
    levels: LinkLevels,
    events_of: Callable[[Link], LikelyEvents | None],
) -> Iterator[LikelyEvent]:
    known = [events_of(link) for link in fact.links]
    earlier = [event for events in known for event in events or ()]
    if fact.is_likely and (None in known or (fact.failure is not None and not earlier)):
        source = fact.links[0]
        stated = levels.of(source)
        level = LinkLevel(stated.place if stated else (source.index, 0), fact.failure)
        names = fact.singly & names_in(fact.claim.gap)
        yield LikelyEvent.of(source, level, names).with_values(values)
    else:
        for event in earlier:
            for parameter, value in fact.choices:
                event = event.with_values({parameter: value})
            yield event.with_values(values)


def _extent(variable: Atom, ranges: Sequence[ZeroComparison]) -> Expr:
    """The set or the run of whole numbers that a variable is said to lie in."""
    ends: dict[Expr, Expr] = {}
    for gap, sign in ranges:
        sets = [a for a in atoms_in(gap) if a.label == "in" and a.parts[0] == variable]
        if sets and sign == "=":
            return sets[0]
        for slope in (s for s in (1, -1) if sign == ">=" and s * variable in terms(gap)):
            ends.setdefault(slope, variable - slope * gap)
    first, last = ends.get(1), ends.get(-1, INFINITY)
    is_counted = first is not None and first.is_Integer and variable.letter in letters.COUNTED
    return (
        Atom(Head.BETWEEN, "", (variable, first, last))
        if first is not None and is_counted
        else ANYWHERE
    )
