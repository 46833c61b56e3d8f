"""Judge the links that no theorem of the catalogue has decided, as steps of the author's proof."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sympy import Expr

from symbounds.manuscript.containment import Failure, contained
from symbounds.manuscript.diagnosis.literal_claims import (
    gives_a_new_value,
    has_other_reading,
    is_surely_claimed,
)
from symbounds.manuscript.diagnosis.mending import WEAK
from symbounds.manuscript.diagnosis.misprints import misprint_in, wrong_subject
from symbounds.manuscript.diagnosis.plausibility import is_seldom_equal
from symbounds.manuscript.diagnosis.slips import (
    always_fails,
    failed_identity,
    misquoted,
    slip_in,
)
from symbounds.manuscript.diagnosis.tacit_assumptions import holds_tacitly
from symbounds.manuscript.diagnosis.worded_reasons import has_an_unread_reason
from symbounds.manuscript.elaboration.document import Document
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.knowledge import Knowledge
from symbounds.manuscript.elaboration.link_status import beside_it
from symbounds.manuscript.elaboration.step_atoms import BINDERS, Head, atoms_in, is_a, names_in
from symbounds.manuscript.findings import ACCEPTED, AS_A_BOUND, NOT_READ, Finding, Verdict
from symbounds.manuscript.justification.failure_budget import FailureBudget
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.manuscript.justification.spreading import spread
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.step_findings import (
    accepted,
    flagged,
    place_of,
    said,
    undecided,
    with_misprint,
    with_sides_differing,
    with_wrong_number,
)
from symbounds.manuscript.verdict_log import LinkStanding, VerdictLog

SIGNS = ("<", "<=", ">", ">=", "=")
_WORDS = re.compile(r"\\(text|mbox|margin|tag)")
_SPARE_EFFORT, _SECOND_EFFORT = 4, 10


class StepJudge:
    """The work on one link. The `log` has its finding as a known bound, and those before it."""

    def __init__(self, document: Document, log: VerdictLog, link: Link) -> None:
        self.document, self.log, self.link = document, log, link
        self.standing = LinkStanding()

    def verdict(self) -> tuple[Finding, LinkStanding]:
        """A new finding if the link is proved or is seen to be a slip, and otherwise the old."""
        link, old = self.link, self.log.finding(self.link)
        is_own = old.theorem is None or (old.verdict in ACCEPTED and not _is_about_head(old))
        is_settled = old.aborted or (old.is_checked and is_own and not old.guessed)
        is_directed = link.formula.directive and link.formula.directive.theorem
        if is_settled or is_directed or link.formula.fault or link.sign not in SIGNS:
            return old, self.standing
        new = contained(partial(self._verdict, link, old))
        if isinstance(new, Failure):
            message = f"not checked: {new.reason}"
            new = old if old.is_checked else replace(undecided(old, message), aborted=True)
        if new and new.guessed and old.theorem and old.verdict is Verdict.UNDECIDED:
            return old, LinkStanding()  # a guess does not lift what the text says against a theorem
        return new or old, self.standing

    def _verdict(self, link: Link, old: Finding) -> Finding | None:
        sides = self.document.meanings.sides(link)
        if unread := link.left.unread or link.right.unread:
            return self._beside_unread(unread, old)
        if sides is None or not _is_worth_asking(link, *(side.value for side in sides)):
            return None
        if link.sign != "=" and (sides[0].is_array or sides[1].is_array):
            return None
        names = names_in(sides[0].value) | names_in(sides[1].value)
        knowledge = Knowledge(self.document, link, names)
        if old.flagged and _is_about_head(old) and not self._follows_a_verdict:
            return None  # a right step may be the first to show that the chain went wrong
        if old.flagged or old.guessed:  # the author's own assumptions may give it with no theorem
            own = LinkQuestion(knowledge, sides[0], link.sign, sides[1], _is_not_asserted)
            plain = self._proved(own, old)
            if old.flagged or (plain and plain.is_checked):
                is_better = plain and plain.is_checked and not (plain.guessed or plain.vacuous)
                return plain if is_better else None
        question = LinkQuestion(knowledge, sides[0], link.sign, sides[1], self._may_rest_on)
        if old.is_checked:
            return self._as_a_link(question, old) if _is_about_head(old) else None
        refuted = (self._refuted(each, old) for each in self._budget(question).questions())
        found = self._proved(question, old) or self._nearly(question, old)
        return found or next(filter(None, refuted), None)

    def _budget(self, question: LinkQuestion) -> FailureBudget:
        return FailureBudget(question, lambda earlier: self.log.standing(earlier).events)

    @property
    def _follows_a_verdict(self) -> bool:
        return self.link.previous is not None and self.log.standing(self.link.previous).is_checked

    def _beside_unread(self, unread: str, old: Finding) -> Finding | None:
        """Say why a link is left open whose sides alone are equal."""
        link, read = self.link, self.document.meanings.read
        left, right = (m.node and read(link, m.source, m.node) for m in (link.left, link.right))
        is_plain = left and right and spread(left.value - right.value, True) == 0
        return undecided(old, NOT_READ.format(unread)) if is_plain else None

    def _as_a_link(self, question: LinkQuestion, old: Finding) -> Finding | None:
        """That a chain's first member is rightly bounded does not make this link right."""
        if question.proof():
            return None
        found = self._after_a_slip(question, old) or self._refuted(question, old)
        if found is None and always_fails(question):
            return undecided(old, f"{old.message} bounds the chain, but this link does not follow")
        return found

    def _is_unflagged(self, fact: Fact) -> bool:
        return not any(map(self.log.is_flagged, fact.links))

    def _may_rest_on(self, fact: Fact) -> bool:
        """Two equations of one sentence must not each be shown from the other."""
        own = (each for each in fact.links if each.sentence is self.link.sentence)
        shown = (each for each in own if self.log.standing(each).is_checked)
        is_circular = any(self.link.span in self.log.finding(each).uses for each in shown)
        return self._is_unflagged(fact) and not is_circular

    def _proved(self, question: LinkQuestion, old: Finding) -> Finding | None:
        """The link from its facts, at the first of their levels that it can afford."""
        budget, outcomes = self._budget(question), list[tuple[Finding, LinkStanding]]()

        def attempts() -> Iterator[LinkQuestion]:
            yield from budget.questions()
            spent = next((each.events for _, each in outcomes if each.events), ())
            yield from filter(None, [budget.shared_among(spent), budget.as_a_tail()])

        for attempt in attempts():
            self.standing = LinkStanding()
            if finding := self._proved_as_put(attempt, budget, old):
                if finding.is_checked and not finding.flagged:
                    return finding
                outcomes.append((finding, self.standing))
        gravest = max(outcomes, key=lambda each: each[0].flagged, default=(None, LinkStanding()))
        finding, self.standing = gravest
        return finding

    def _proved_as_put(
        self, question: LinkQuestion, budget: FailureBudget, old: Finding
    ) -> Finding | None:
        proof = question.proof()
        if proof is None and self._may_be_misled(question):
            question = replace(question, admits=_is_not_asserted)
            proof = question.proof(_SECOND_EFFORT)
        if proof is None:
            return None
        proof = question.premises.pruned(proof)
        if unchecked := self._unchecked_in(proof):
            plain = replace(question, admits=_is_not_asserted)
            if (better := plain.proof(_SPARE_EFFORT)) is not None:
                question, proof, unchecked = plain, plain.premises.pruned(better), []
        facts = proof.facts
        link, atoms = question.knowledge.link, atoms_in(question.claim.gap)
        borrowed = (fact.claim for fact in facts if fact.status is Status.GUESSED and fact.places)
        if question.claim in borrowed:
            return None  # it only repeats a hypothesis of the theorem before it
        is_of_one = len(atoms) == 1 and not atoms[0].bound and not link.is_in_chain
        if is_of_one and facts and not any(fact.places for fact in facts):
            if question.claim.gap.as_independent(atoms[0])[1] in (atoms[0], -atoms[0]):
                return None  # it says just what we would have guessed
            habits = [fact for fact in facts if fact not in question.facts]
            if habits and atoms[0] not in question.knowledge.sorts:
                return undecided(
                    old, f"it holds if {said(habits)[0]}, which the text does not state"
                )
        is_argued = self._is_argued(question) or _rewrites_rows(question, proof, unchecked)
        if unchecked and (question.knowledge.has_proof or not is_argued):
            message = f"follows from {place_of(unchecked[0].span, old.span)}, which is not checked"
            return replace(old, message=message) if old.verdict is Verdict.SKIPPED else None
        finding = accepted(old, question, proof, [each.span for each in unchecked])
        events = budget.needed(question, proof)
        supposed = (e for fact in facts for e in fact.links if e in question.knowledge.antecedents)
        is_conditional = not all(self.log.standing(each).is_checked for each in supposed)
        is_loose = is_seldom_equal(question, proof)
        self.standing = LinkStanding(
            events=events, is_conditional=is_conditional, is_loose=is_loose
        )
        return budget.accounted(finding, question, events)

    def _may_be_misled(self, question: LinkQuestion) -> bool:
        """Whether earlier results may have used up the search of a step that needs none."""
        has_binders = any(atom.is_a(*BINDERS) for atom in atoms_in(question.claim.gap))
        is_calculation = self.link.is_in_chain and self.link.formula.display
        return has_binders and is_calculation and not all(map(_is_not_asserted, question.facts))

    def _unchecked_in(self, proof: LinkStep) -> list[Link]:
        asserted = (fact for fact in proof.facts if fact.status is Status.ASSERTED)
        links = (link for fact in asserted for link in fact.links)
        return [link for link in links if not self.log.standing(link).is_checked]

    def _is_argued(self, question: LinkQuestion) -> bool:
        """Whether the text derives the link, and does not merely state it."""
        knowledge = question.knowledge
        return self.link.is_in_chain or knowledge.is_derived or bool(knowledge.antecedents)

    def _after_a_slip(self, question: LinkQuestion, old: Finding) -> Finding | None:
        """A misprint in a middle member breaks two links, and is reported at the first."""
        link, earlier = question.knowledge.link, question.knowledge.link.previous
        slip = self.log.standing(earlier).slip if earlier else None
        is_shared = slip is not None and slip.member is link.left
        if earlier and slip and is_shared and replace(question, left=slip.mended.right).proof():
            place = place_of(earlier.span, old.span)
            return undecided(old, f"follows once the slip at {place} is mended")
        return None

    def _nearly(self, question: LinkQuestion, old: Finding) -> Finding | None:
        """A link that only a strict sign, or an earlier slip, keeps from being proved."""
        link = question.knowledge.link
        if after := self._after_a_slip(question, old):
            return after
        has_flagged = not all(map(self._is_unflagged, question.knowledge.facts))
        if has_flagged and (proof := replace(question, admits=lambda _: True).proof()):
            return self._on_a_flagged_link(proof, old)
        if link.sign in WEAK and replace(question, sign=WEAK[link.sign]).proof():
            return undecided(old, "the strict sign is not shown: the two sides may be equal")
        return None

    def _on_a_flagged_link(self, proof: LinkStep, old: Finding) -> Finding | None:
        links = (link for fact in proof.facts for link in fact.links)
        spans = [link.span for link in links if self.log.is_flagged(link)]
        if not spans:
            return None
        message = f"follows from {place_of(spans[0], old.span)}, which is flagged"
        return replace(undecided(old, message), uses=tuple(dict.fromkeys(spans)))

    def _refuted(self, question: LinkQuestion, old: Finding) -> Finding | None:
        link = question.knowledge.link
        if not is_surely_claimed(question):
            return None
        if not link.is_in_chain and gives_a_new_value(question):
            misprint = next(wrong_subject(question), None)
            return misprint and with_misprint(old, misprint)
        if number := misquoted(question):
            return with_wrong_number(old, link, *number)
        slip = slip_in(question, is_argued=self._is_argued(question))
        failure = None if slip else failed_identity(question)
        misprint = None if slip or failure else misprint_in(question, self._is_loose)
        if not (slip or failure or misprint) or has_other_reading(question):
            return None
        if has_an_unread_reason(link) or holds_tacitly(question):
            return None
        self.standing = LinkStanding(slip=slip)
        if misprint:
            return with_misprint(old, misprint)
        if failure:
            return with_sides_differing(old, link, failure)
        return flagged(old, link, slip) if slip else None

    def _is_loose(self, earlier: Link) -> bool:
        return earlier.sign != "=" and self.log.standing(earlier).is_loose


def _is_about_head(finding: Finding) -> bool:
    return any(detail.startswith(AS_A_BOUND) for detail in finding.details)


def _rewrites_rows(question: LinkQuestion, proof: LinkStep, earlier: list[Link]) -> bool:
    """Whether it is the rows above it, rearranged. A list of separate results is not that."""
    link = question.knowledge.link
    is_above = all(
        each.index == link.index and each.token.start < link.token.start for each in earlier
    )
    is_bare = not any(_WORDS.search(beside_it(each)) for each in (link, *earlier))
    is_algebra = not any(step.rule.is_named for step in proof.walk())
    return is_above and is_bare and is_algebra and "row" in link.utterance.chain.before


def _is_not_asserted(fact: Fact) -> bool:
    return fact.status is not Status.ASSERTED


def _is_worth_asking(link: Link, left: Expr, right: Expr) -> bool:
    """A lone `x > 0` or `a = b` in the running text is a remark, and no step."""
    sides = [side for side in (left, right) if not side.is_number]
    is_bare = all(is_a(side, Head.NAME, Head.INDEX) for side in sides)
    return bool(sides) and ((link.is_in_chain and link.formula.display) or not is_bare)
