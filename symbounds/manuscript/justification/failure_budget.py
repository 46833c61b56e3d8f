"""Compare the chance of failure that a step allows itself with what its facts need."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

import sympy
from sympy import Add

from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.elaboration import level_cues, reason_cues
from symbounds.manuscript.elaboration.atom_latex import latex_of
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact
from symbounds.manuscript.elaboration.levels import text_with_its_level
from symbounds.manuscript.elaboration.meanings import Side
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    atoms_in,
    in_order,
    is_tail,
    names_in,
)
from symbounds.manuscript.findings import Finding, Verdict
from symbounds.manuscript.justification import likely_facts
from symbounds.manuscript.justification.failure_events import (
    LikelyEvent,
    LikelyEvents,
    distinct,
    events_in,
    for_all,
)
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.overspending import is_overspent, may_have_slack
from symbounds.manuscript.justification.proofs import LinkStep, Rule
from symbounds.manuscript.outline.links import Link


class FailureBudget:
    """That of one link, as it is put in `question`. `allowed` is the delta of its sentence."""

    def __init__(
        self, question: LinkQuestion, events_of: Callable[[Link], LikelyEvents | None]
    ) -> None:
        self.question, self.events_of, self.link = question, events_of, question.knowledge.link
        self.statements = question.knowledge.document.statements
        self.level = self.statements.levels.of(self.link)
        self.allowed = self.statements.levels.failure(self.link)

    def questions(self) -> Iterator[LinkQuestion]:
        """The link, with its facts at the levels that it shows, at their own, and at its own."""
        question = self.question
        shown = partial(likely_facts.at_levels_of, question.values)
        restatings: list[Callable[[list[Fact]], list[Fact]]] = [shown, question.restating]
        if self.allowed is not None:
            restatings.append(partial(likely_facts.at_a_share, self.allowed))
        facts = [*filter(question.admits, question.knowledge.facts)]
        for restating in restatings:
            if restating is question.restating:
                yield question
            elif restating(facts) != facts:
                yield replace(question, restating=restating)

    def as_a_tail(self) -> LinkQuestion | None:
        """That the link fails at most so often, if a moment or a tail may show it."""
        question, names = self.question, names_in(self.question.claim.gap)
        if self.allowed is None or question.sign == "=" or not names.isdisjoint(self._at_once):
            return None
        is_named = reason_cues.REASONS[Rule.MARKOV].search(question.knowledge.reasons)
        said = (atom for fact in question.premises.facts for atom in atoms_in(fact.claim.gap))
        own = {*atoms_in(question.claim.gap)}
        tails = filter(is_tail, said)
        if not is_named and all(own.isdisjoint(atoms_in(each.body.body)) for each in tails):
            return None
        chance = Atom(Head.MEAN, "", (0, 1, question.claim.negation.event))
        defined = (*question.left.defined, *question.right.defined)
        left, right = Side(chance, (), False), Side(self.allowed, defined, False)
        return replace(question, left=left, sign="<=", right=right)

    @property
    def _at_once(self) -> frozenset[Atom]:
        at_once = self.statements.quantifiers.claimed_at_once(self.link.sentence)
        return at_once - names_in(self.allowed or sympy.S.Zero)

    def shared_among(self, events: LikelyEvents) -> LinkQuestion | None:
        """The link, with an equal share of what it allows for each of these events."""
        copies = [event.copies for event in distinct(events)]
        if self.allowed is None or None in copies or (count := Add(*copies)) in (0, 1):
            return None
        if not likely_facts.has_a_free_level(self.question.knowledge.facts):
            return None
        restating = partial(likely_facts.at_a_share, self.allowed / count)
        return replace(self.question, restating=restating)

    def needed(self, question: LinkQuestion, proof: LinkStep) -> LikelyEvents:
        """The events on which a proof holds, for all that the link's sentence claims at once."""
        sentence = self.link.sentence
        ranges = [fact.claim for fact in self.statements.hypotheses(sentence)]
        events = [*events_in(proof, self.link, self.statements.levels, self.events_of)]
        if question.values != self.question.values and self.level:  # it was shown as a tail
            level = self.level._replace(place=(self.link.index, self.link.token.start))
            events.append(LikelyEvent.of(self.link, level, names_in(self.question.claim.gap)))
        return tuple(dict.fromkeys(for_all(events, in_order(self._at_once), ranges, self.link)))

    def accounted(self, finding: Finding, question: LinkQuestion, events: LikelyEvents) -> Finding:
        """The finding on a proved link, once its own probability is compared with what it needs."""
        own = self._from_elsewhere(events)
        events = (*self._from_elsewhere(self._spent_already), *own) if own else ()
        text = text_with_its_level(self.link.sentence)
        worded = self.statements.worded.of(self.link.sentence)
        cue = level_cues.WITH_A_CHANCE if any(f.is_likely for f in worded) else level_cues.LIKELY
        has_level = cue.search(text) or level_cues.SURELY.search(self.link.sentence.words)
        is_united = any(event.united is self.link for event in events)
        if not events or (self.allowed is None and not has_level and not is_united):
            detail = "holds on the events of the statements that it uses"
            return replace(finding, details=(*finding.details, *[detail] * bool(events)))
        left_open = Finding(finding.span, Verdict.UNDECIDED, "", uses=finding.uses)
        left_open = replace(left_open, written=finding.written)
        if self.allowed is None or any(event.failure is None for event in events):
            return replace(left_open, message="follows, but only with some probability")
        total = Add(*(event.failure for event in distinct(events)))
        if question.holds(ZeroComparison(self.allowed - total, ">=")):
            return finding
        shown = f"add up to {spoken(latex_of(total))}, not {spoken(latex_of(self.allowed))}"
        is_alone = len(distinct(events)) == len(distinct(own))  # an earlier link may have slack
        is_short = is_alone and question is self.question
        is_short = is_short and is_overspent(question, events, total - self.allowed)
        if is_short and (shared := self.shared_among(events)):
            is_short = not may_have_slack(question, shared)
        return replace(
            left_open,
            verdict=Verdict.UNSUPPORTED if is_short else Verdict.UNDECIDED,
            message=f"the failure probabilities {shown}",
            read_as=finding.read_as,
            details=(f"it holds with probability at least {spoken(latex_of(1 - total))}",),
        )

    @property
    def _spent_already(self) -> Iterator[LikelyEvent]:
        """The earlier links of its sentence draw on the same chance of failure."""
        links = self.statements.links_of[self.link.sentence]
        for link in links[: links.index(self.link)] if self.level else ():
            if self.statements.levels.of(link) == self.level:
                yield from self.events_of(link) or ()

    def _from_elsewhere(self, events: Iterable[LikelyEvent]) -> list[LikelyEvent]:
        """What its sentence has claimed at the same level is not paid for again."""
        levels, link = self.statements.levels, self.link
        return [
            event
            for event in events
            if event.source is link
            or event.source.sentence is not link.sentence
            or levels.of(event.source) != self.level
        ]
