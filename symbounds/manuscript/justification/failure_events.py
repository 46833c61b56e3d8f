"""The events on which the facts of a proof hold, and the chance that each of them fails."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact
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
from symbounds.manuscript.outline.scopes import Sentence


@dataclass(frozen=True)
class LikelyEvent:
    """That a sentence's claim holds `at` these values. Its `failure` is None if it was not read.

    It stands for so many `copies` once a link has used it for all the values of an index. `united`
    then has that link.
    """

    sentence: Sentence
    at: tuple[Expr, ...]
    failure: Expr | None
    copies: Expr | None = sympy.S.One
    united: Link | None = field(default=None, compare=False)

    def with_values(self, values: Mapping[Atom, Expr]) -> "LikelyEvent":
        at = tuple(substituted(each, values) for each in self.at)
        return replace(self, at=at, failure=self.failure and substituted(self.failure, values))

    def for_all(self, variable: Atom, extent: Expr, link: Link) -> "LikelyEvent":
        """The event that it holds throughout a range, by a union bound."""
        if not any(variable in names_in(each) for each in self.at):
            return self

        def total(term: Expr) -> Atom:
            return Atom(Head.SUM, "", (extent, term), (variable,))

        size, failure = size_of(total(sympy.S.One)), self.failure
        if failure is not None and variable in names_in(failure):
            failure = total(failure) if extent != ANYWHERE else None
        else:
            failure = failure and size and size * failure
        at = tuple(total(each) if variable in names_in(each) else each for each in self.at)
        return LikelyEvent(
            self.sentence, at, failure, self.copies and size and self.copies * size, link
        )


LikelyEvents = tuple[LikelyEvent, ...]


def events_in(
    proof: LinkStep, link: Link, events_of: Callable[[Link], LikelyEvents | None]
) -> Iterator[LikelyEvent]:
    """`events_of` gives those of an accepted link, so that none is paid for twice."""
    known: dict[LinkStep, list[LikelyEvent]] = {}

    def visit(step: LinkStep) -> list[LikelyEvent]:
        if step not in known:
            own = _events_of(step.fact, dict(step.values), events_of) if step.fact else ()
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
    fact: Fact, values: dict[Atom, Expr], events_of: Callable[[Link], LikelyEvents | None]
) -> Iterator[LikelyEvent]:
    known = [events_of(link) for link in fact.links]
    earlier = [event for events in known for event in events or ()]
    if fact.is_likely and (None in known or (fact.failure is not None and not earlier)):
        at = tuple(in_order(fact.singly & names_in(fact.claim.gap)))
        yield LikelyEvent(fact.links[0].sentence, at, fact.failure).with_values(values)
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
