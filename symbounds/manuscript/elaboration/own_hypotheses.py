"""Hypotheses that stand within a claim's reach, but belong to another claim."""

from symbounds.manuscript.elaboration import fact_cues
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.outline_cues import FORMULA, REFERENCE
from symbounds.manuscript.outline.scopes import Scope, ScopeKind, Sentence


def is_for_a_later_claim(hypothesis: Link, claim: Link) -> bool:
    """As the condition in "we have A, and moreover B if C" is not one of A."""
    sentence = claim.sentence
    if hypothesis.sentence is not sentence or hypothesis.index <= claim.index:
        return False
    first, last = (sentence.formulas.index(each.index) for each in (claim, hypothesis))
    between = " ".join(sentence.words.split(FORMULA)[first + 1 : last + 1])
    return fact_cues.FURTHERMORE.search(between) is not None


def is_for_another_item(hypothesis: Sentence, claim: Sentence) -> bool:
    """Whether it is an item "If A, then B", and the claim stands in a later item."""
    if hypothesis.scope is not claim.scope or not fact_cues.CONDITIONAL_ITEM.match(
        hypothesis.words
    ):
        return False
    between = claim.scope.parts[hypothesis.position + 1 : claim.position + 1]
    return any(isinstance(part, Sentence) and part.words.startswith(r"\item") for part in between)


def is_left_out(assumption: Scope, statement: Scope, labels: set[str]) -> bool:
    """Whether a statement cites some of the labels of assumptions, and not that of this one."""
    said = " ".join(each.text for each in statement.sentences())
    cited = {label.strip() for found in REFERENCE.findall(said) for label in found.split(",")}
    is_listed = not cited.isdisjoint(labels) and not fact_cues.CITING_A_RANGE.search(said)
    is_labelled = assumption.kind is ScopeKind.ASSUMPTION and bool(assumption.label)
    return is_listed and is_labelled and assumption.label not in cited
