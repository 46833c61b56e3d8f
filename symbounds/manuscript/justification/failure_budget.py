"""Add up the failure probabilities of the statements that a step combines."""

from collections.abc import Callable
from dataclasses import replace

from sympy import Add, Expr

from symbounds.core.errors import SymboundsError
from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.elaboration import fact_cues
from symbounds.manuscript.elaboration.atom_latex import latex_of
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.document import Document
from symbounds.manuscript.elaboration.facts import Status
from symbounds.manuscript.elaboration.step_atoms import substituted
from symbounds.manuscript.findings import Finding, Verdict
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.outline.scopes import Sentence

Events = dict[tuple[object, ...], Expr | None]
"""The failure probability of each event, or None where it was not read."""


class Levels:
    """`events_of` gives the events on which an accepted link holds, so none is paid for twice."""

    def __init__(self, document: Document, events_of: Callable[[Link], Events | None]) -> None:
        self.document, self.events_of = document, events_of

    def failure(self, sentence: Sentence) -> Expr | None:
        """The delta of a sentence's "with probability at least 1 - delta"."""
        for index in sentence.formulas:
            formula = self.document.outline.formulas[index]
            chains = readable_chains(formula.text)
            node = chains[0].members[-1].node if len(chains) == 1 else None
            if node and fact_cues.AT_LEAST.search(formula.before[-60:]):
                try:
                    return 1 - self.document.meanings.plain_elaborator(index, [node]).lower(node)
                except SymboundsError:
                    return None
        return None

    def accounted(self, finding: Finding, question: LinkQuestion, events: Events) -> Finding:
        """The finding on a proved link, once its own probability is compared with what it needs."""
        link = question.knowledge.link
        events = {key: x for key, x in events.items() if key[0] is not link.sentence}
        allowed, spent = self.failure(link.sentence), [x for x in events.values() if x is not None]
        words = link.sentence.words
        has_level = fact_cues.LIKELY.search(words) or fact_cues.SURELY.search(words)
        if not events or (allowed is None and not has_level):
            detail = "holds on the events of the statements that it uses"
            return replace(finding, details=(*finding.details, *[detail] * bool(events)))
        left_open = Finding(finding.span, Verdict.UNDECIDED, "", uses=finding.uses)
        left_open = replace(left_open, written=finding.written)
        if allowed is None or len(spent) < len(events):
            return replace(left_open, message="follows, but only with some probability")
        total = Add(*spent)
        if question.holds(ZeroComparison(allowed - total, ">=")):
            return finding
        shown = f"add up to {spoken(latex_of(total))}, not {spoken(latex_of(allowed))}"
        is_short = question.premises.plainly(ZeroComparison(total - allowed, ">"), Frame())
        is_clear = len(events) > 1 and all(map(self._is_a_new_event, events))
        verdict = Verdict.UNSUPPORTED if is_short and is_clear else Verdict.UNDECIDED
        return replace(
            left_open,
            verdict=verdict,
            message=f"the failure probabilities {shown}",
            read_as=finding.read_as,
            details=(f"it holds with probability at least {spoken(latex_of(1 - total))}",),
        )

    def _is_a_new_event(self, key: tuple[object, ...]) -> bool:
        """A statement that is drawn from an earlier one may hold on the same event."""
        sentence = key[0]
        return isinstance(sentence, Sentence) and not fact_cues.INFERRING.match(sentence.words)

    def needed(self, proof: LinkStep) -> Events:
        """The events on which the statements hold that a proof uses."""
        found: Events = {}
        for step in proof.walk():
            if (fact := step.fact) is None or fact.status is not Status.ASSERTED:
                continue
            known = [self.events_of(link) for link in fact.links]
            if None not in known:
                found |= {key: x for events in known for key, x in (events or {}).items()}
            elif fact.is_likely:
                sentence = fact.links[0].sentence
                own = tuple(pair for pair in step.values if pair[0] in fact.implicit)
                failure = self.failure(sentence)
                values = dict((*fact.choices, *step.values))
                found[sentence, own] = failure if failure is None else substituted(failure, values)
        return found
