"""Whether a step that needs more chance of failure than it allows can only be a slip."""

from collections.abc import Sequence
from dataclasses import replace

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration import fact_cues, reason_cues
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import name, names_in
from symbounds.manuscript.justification import likely_facts
from symbounds.manuscript.justification.failure_events import LikelyEvent, distinct
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import Rule
from symbounds.manuscript.outline.scopes import Scope, ScopeKind, Sentence

_SMALL_LEVEL = Fact(ZeroComparison(sympy.Rational(1, 100) - name("delta"), ">="), Status.GUESSED)


def is_overspent(question: LinkQuestion, events: Sequence[LikelyEvent], excess: Expr) -> bool:
    """`excess` is what the events need beyond what the link allows.

    What is said "for any j" may be meant for all at once, unless a union bound is named.
    """
    link = question.knowledge.link
    words, united = link.sentence.words, [event for event in events if event.united is link]
    is_named = reason_cues.REASONS[Rule.UNION].search(question.knowledge.reasons)
    if not (is_named if united else len(distinct(events)) > 1):
        return False
    if reason_cues.VARYING.search(words) or "independen" in words or _has_a_constant(excess):
        return False
    if any(_may_be_inferred(event.source.sentence) for event in events):
        return False
    if any(_may_be_uniform(event, question) for event in united):
        return False
    several = (ZeroComparison(event.copies - 2, ">=") for event in united if event.copies)
    shown = question.premises.plainly(ZeroComparison(excess, ">"), Frame().given(*several))
    return shown is not None


def may_have_slack(question: LinkQuestion, shared: LinkQuestion) -> bool:
    """Whether a link may leave room for its facts at the lower levels of `shared`."""
    is_other = likely_facts.shows_other_levels(question.values, question.facts)
    if is_other or _has_a_constant(question.claim.gap):
        return True
    is_small = replace(shared, restating=lambda facts: [*shared.restating(facts), _SMALL_LEVEL])
    return is_small.proof() is not None


def _may_be_inferred(sentence: Sentence) -> bool:
    """Whether it may hold on the event of an earlier result, as a corollary does."""
    scope = sentence.scope
    if fact_cues.INFERRING.match(sentence.words):
        return True
    if scope.kind is not ScopeKind.STATEMENT or scope.parent is None:
        return False
    proofs = (p for p in scope.parent.parts if isinstance(p, Scope) and p.proves is scope)
    texts = (each.text for own in (scope, *proofs) for each in own.sentences())
    return scope.name.lower().startswith("cor") or any(map(fact_cues.CITING.search, texts))


def _may_be_uniform(event: LikelyEvent, question: LinkQuestion) -> bool:
    """A bound that has the number of copies in it may have paid for their union already."""
    quantifiers = question.knowledge.document.statements.quantifiers
    counts = {each.letter for each in names_in(event.copies or sympy.S.One)}
    is_paid = counts <= event.source.right.letters
    return is_paid or bool(quantifiers.claimed_at_once(event.source.sentence))


def _has_a_constant(expr: Expr) -> bool:
    """An unnamed constant may change from line to line."""
    return any(each.letter in ("C", "c") and not each.marks for each in names_in(expr))
