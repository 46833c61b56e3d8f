"""Compare the chance of failure that a step allows itself with what its facts need."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import sympy
from sympy import Add, Expr

from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.elaboration import fact_cues
from symbounds.manuscript.elaboration.atom_latex import latex_of
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.meanings import Side
from symbounds.manuscript.elaboration.step_atoms import Atom, Head, in_order, name, names_in
from symbounds.manuscript.findings import Finding, Verdict
from symbounds.manuscript.justification import likely_facts
from symbounds.manuscript.justification.failure_events import (
    LikelyEvent,
    LikelyEvents,
    events_in,
    for_all,
)
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import LinkStep, Rule
from symbounds.manuscript.outline.links import Link

_SMALL_LEVEL = Fact(ZeroComparison(sympy.Rational(1, 100) - name("delta"), ">="), Status.GUESSED)


class FailureBudget:
    """That of one link, as it is put in `question`. `allowed` is the delta of its sentence."""

    def __init__(
        self, question: LinkQuestion, events_of: Callable[[Link], LikelyEvents | None]
    ) -> None:
        self.question, self.events_of, self.link = question, events_of, question.knowledge.link
        self.statements = question.knowledge.document.statements
        self.allowed = self.statements.failure(self.link.sentence)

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
        """The claim that the link fails at most so often, where a moment may show that."""
        question, names = self.question, names_in(self.question.claim.gap)
        if self.allowed is None or question.sign == "=" or not names.isdisjoint(self._at_once):
            return None
        if not fact_cues.REASONS[Rule.MARKOV].search(question.knowledge.reasons):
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
        copies = [event.copies for event in events]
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
        events = [*events_in(proof, self.link, self.events_of)]
        if question.values != self.question.values:  # it was shown as a tail
            at = tuple(in_order(names_in(self.question.claim.gap)))
            events.append(LikelyEvent(sentence, at, self.allowed))
        return tuple(dict.fromkeys(for_all(events, in_order(self._at_once), ranges, self.link)))

    def accounted(self, finding: Finding, question: LinkQuestion, events: LikelyEvents) -> Finding:
        """The finding on a proved link, once its own probability is compared with what it needs."""
        if question.values == self.question.values:  # one sentence speaks of one event
            events = tuple(event for event in events if event.sentence is not self.link.sentence)
        words = self.link.sentence.words
        is_on_an_event = any(
            each.is_likely for each in self.statements.worded.of(self.link.sentence)
        )
        cues = (fact_cues.WITH_A_CHANCE if is_on_an_event else fact_cues.LIKELY, fact_cues.SURELY)
        has_level = any(cue.search(words) for cue in cues)
        is_united = any(event.united is self.link for event in events)
        if not events or (self.allowed is None and not has_level and not is_united):
            detail = "holds on the events of the statements that it uses"
            return replace(finding, details=(*finding.details, *[detail] * bool(events)))
        left_open = Finding(finding.span, Verdict.UNDECIDED, "", uses=finding.uses)
        left_open = replace(left_open, written=finding.written)
        if self.allowed is None or any(event.failure is None for event in events):
            return replace(left_open, message="follows, but only with some probability")
        total = Add(*(event.failure for event in events))
        if question.holds(ZeroComparison(self.allowed - total, ">=")):
            return finding
        shown = f"add up to {spoken(latex_of(total))}, not {spoken(latex_of(self.allowed))}"
        is_short = self._is_overspent(question, events, total) and not self._may_have_slack(events)
        return replace(
            left_open,
            verdict=Verdict.UNSUPPORTED if is_short else Verdict.UNDECIDED,
            message=f"the failure probabilities {shown}",
            read_as=finding.read_as,
            details=(f"it holds with probability at least {spoken(latex_of(1 - total))}",),
        )

    def _is_overspent(self, question: LinkQuestion, events: LikelyEvents, total: Expr) -> bool:
        """A statement that is drawn from an earlier one may hold on the same event.

        One that is made "for any j" may be meant for all at once, unless a union bound is named.
        """
        if any(fact_cues.INFERRING.match(event.sentence.words) for event in events):
            return False
        united = [event for event in events if event.united is self.link]
        is_named = fact_cues.REASONS[Rule.UNION].search(question.knowledge.reasons)
        if question is not self.question or not (is_named if united else len(events) > 1):
            return False
        several = (ZeroComparison(event.copies - 2, ">=") for event in united if event.copies)
        excess = ZeroComparison(total - self.allowed, ">")
        return question.premises.plainly(excess, Frame().given(*several)) is not None

    def _may_have_slack(self, events: LikelyEvents) -> bool:
        """Whether the link may leave room for its facts at lower levels."""
        question, shared = self.question, self.shared_among(events)
        if shared is None:
            return False
        letters = {each.letter for side in question.values for each in names_in(side)}
        if letters & {"C", "c"} or likely_facts.shows_other_levels(question.values, question.facts):
            return True
        restating = shared.restating
        is_small = replace(shared, restating=lambda facts: [*restating(facts), _SMALL_LEVEL])
        return is_small.proof() is not None
