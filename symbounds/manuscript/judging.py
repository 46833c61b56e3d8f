"""Judge every link of a manuscript: as a known bound, as a step of a proof, and as a rate."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from symbounds.manuscript.elaboration.document import Document
from symbounds.manuscript.elaboration.link_facts import step_explained_by
from symbounds.manuscript.findings import Finding, Verdict
from symbounds.manuscript.outline.building import outline_of
from symbounds.manuscript.outline.links import Link, links_in
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.outline.outline_cues import NOT_LITERAL
from symbounds.manuscript.outline.scopes import ScopeKind
from symbounds.manuscript.printed import as_printed
from symbounds.manuscript.rates.verdicts import RateJudge
from symbounds.manuscript.recognition import Recogniser
from symbounds.manuscript.sources.formulas import Manuscript
from symbounds.manuscript.step_findings import undecided
from symbounds.manuscript.step_judge import SIGNS, StepJudge
from symbounds.manuscript.verdict_log import Judgement, LinkStanding, VerdictLog

_REFUTED = (Verdict.UNSUPPORTED, Verdict.FALSE)
_SHORTEST_STRETCH = 40
"""In formulas. A verdict that relies on another stretch may have to be reached twice."""


class Draft(NamedTuple):
    """A stretch, judged without waiting for the others.

    `recognised` has the findings on each formula as a known bound, and `places` says which of them
    is that on each link.
    """

    recognised: dict[int, list[Finding]]
    places: dict[Link, int]
    judgements: dict[Link, Judgement]

    def findings(self) -> list[Finding]:
        """As they stand if the other stretches turn out as it took them to be."""
        judged = {(link.index, self.places[link]): each for link, each in self.judgements.items()}
        return [
            judged[index, at].finding if (index, at) in judged else finding
            for index, own in self.recognised.items()
            for at, finding in enumerate(own)
        ]


class Judging:
    """The work on one manuscript. Its stretches may be drafted in any order, by any process."""

    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript, self.outline = manuscript, outline_of(manuscript)
        self.links = list(links_in(self.outline))
        self._document = Document(self.outline, self.links)
        self._recogniser = Recogniser(
            manuscript, self.outline, self._document.meanings.declarations
        )
        self._rates, self._drafted = RateJudge(self._document), VerdictLog()
        self._links_of: dict[int, list[Link]] = {}
        for link in self.links:
            self._links_of.setdefault(link.index, []).append(link)

    def stretches(self, shortest: int = _SHORTEST_STRETCH) -> list[range]:
        """The formulas in runs that split no sentence or chain. Long runs split no proof."""
        count, sentences = len(self.manuscript.formulas), self.outline.sentences
        continued = (link for link in self.links if link.previous)
        joined = {at + 1 for link in continued for at in range(link.chain[0].index, link.index)}
        cuts = [0]
        for index in range(1, count):
            if index - cuts[-1] >= shortest and index not in joined:
                sentence = sentences[index]
                is_in_proof = any(
                    scope.kind is ScopeKind.PROOF for scope in sentence.scope.outwards()
                )
                if sentence is not sentences[index - 1] and not (is_in_proof and shortest > 1):
                    cuts.append(index)
        return [range(*ends) for ends in pairwise([*cuts, count])]

    def expect(self, findings: list[Finding]) -> None:
        """Let drafts take these findings, from an earlier version of the text, for granted."""
        for link, at in _places(self.links, findings):
            self._drafted.enter(link, findings[at])

    def draft(self, stretch: range) -> Draft:
        recognised = self._recogniser.findings(stretch)
        places = {
            link: at
            for index, findings in recognised.items()
            for link, at in _places(self._links_of.get(index, ()), findings)
        }
        for link, at in places.items():
            own, text = recognised[link.index], self.manuscript.text.text
            own[at] = as_printed(self.outline, text, link.index, own[at])
            self._drafted.enter(link, own[at])
        asked = self._in_logical_order(places)
        return Draft(
            recognised, places, {link: self._judged(link, self._drafted) for link in asked}
        )

    def findings(self, drafts: Iterable[Draft]) -> list[Finding]:
        """One finding for each link of the drafted stretches, in reading order."""
        found, places, judgements = Draft({}, {}, {})
        log = VerdictLog()
        for draft in drafts:
            found |= draft.recognised
            places |= draft.places
            judgements |= draft.judgements
        is_aborted = any(finding.aborted for own in found.values() for finding in own)
        if is_aborted and (unreadable := self._recogniser.unreadable()):
            return self._without(unreadable, found.keys())
        for link, at in places.items():
            log.enter(link, found[link.index][at])
        for link in self._in_logical_order(places):
            judgement = judgements.get(link)
            if judgement is None or not log.bears_out(judgement):
                judgement = self._judged(link, log)
            log.enter(link, judgement.finding, judgement.standing)
            found[link.index][places[link]] = judgement.finding
        judged = (finding for index in sorted(found) for finding in found[index])
        return [*judged, *self._ignored()]

    def _ignored(self) -> Iterator[Finding]:
        for formula in self.manuscript.formulas:
            if formula.directive and formula.directive.ignore:
                reason = "ignored, as the comment before it asks"
                yield Finding(formula.span(), Verdict.SKIPPED, reason)

    def _without(self, unreadable: dict[int, Finding], indices: Iterable[int]) -> list[Finding]:
        """A formula that cannot even serve as context is blanked, so as to spare its neighbours."""
        formulas, wanted = enumerate(self.manuscript.formulas), set(indices)
        blanked = tuple(replace(one, text="") if at in unreadable else one for at, one in formulas)
        again = Judging(replace(self.manuscript, formulas=blanked))
        stretches = (each for each in again.stretches() if not wanted.isdisjoint(each))
        return [*again.findings(map(again.draft, stretches)), *unreadable.values()]

    def _in_logical_order(self, links: Iterable[Link]) -> list[Link]:
        """A statement is judged where its proof ends, and a step after the reason given for it."""
        asserted = (link for link in links if link.mood is Mood.ASSERTED)
        turn_of = self._document.turn_of
        return sorted(
            asserted, key=lambda link: (turn_of(link.sentence), step_explained_by(link) is None)
        )

    def _judged(self, link: Link, log: VerdictLog) -> Judgement:
        return log.judged(link, partial(self._verdict, link, log))

    def _verdict(self, link: Link, log: VerdictLog) -> tuple[Finding, LinkStanding]:
        finding, standing = StepJudge(self._document, log, link).verdict()
        if finding.verdict in _REFUTED and NOT_LITERAL.search(link.sentence.words):
            message = f"{finding.message}, but the text may not mean it literally"
            finding, standing = undecided(finding, message), LinkStanding()
        return self._rates.finding(link, finding), standing


def _places(links: Iterable[Link], findings: list[Finding]) -> Iterator[tuple[Link, int]]:
    """Where each link's finding stands. Links from one macro share a span, and come in order."""
    waiting: dict[object, list[int]] = {}
    for at, finding in enumerate(findings):
        waiting.setdefault(finding.span, []).append(at)
    for link in links:
        if link.sign in (*SIGNS, ":=", "approx", "other") and waiting.get(link.span):
            yield link, waiting[link.span].pop(0)
