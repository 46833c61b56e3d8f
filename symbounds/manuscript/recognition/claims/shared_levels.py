r"""Several bounds under one level, such as the two sides of `a - c \le b \le a + c`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import sympy

from symbounds.core.errors import SymboundsError
from symbounds.manuscript.outline.relations import Chain, readable_chains
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition.claims.claim import (
    AT_LEAST,
    AT_MOST,
    Claim,
    atoms_in,
    both_sides,
)
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols.gaps import is_negative, split_gap


def with_its_share(claim: Claim, slack: sympy.Expr, setting: Setting) -> Claim:
    """The claim at its share of the level, or with its mirror image as one two-sided claim.

    A link's `slack` is its larger side less its smaller. The share is that of a union bound.
    Some other argument may need less, so a claim at its share is never flagged.
    """
    subject, value = claim.subject, claim.value
    count = together = max(1, _said_to_hold_together(setting))
    for slacks in () if subject.two_sided or claim.backwards else _chains(slack, setting):
        for other in (each for each in slacks if _is_other_side(each, slack, claim, setting)):
            mismatch = slack * (value + subject.expr) - other * (value - subject.expr)
            if subject.kind == "gap" and sympy.expand(mismatch) == 0:
                # Two rows may be meant one at a time, so only a sandwich is ever flagged.
                is_sandwich = slack in slacks
                both = replace(both_sides(subject), certain=subject.certain and is_sandwich)
                others = together - (not is_sandwich)
                return _shared(replace(claim, subject=both), max(1, others) * setting.joint_parts)
            count = max(count, 2)
    return _shared(claim, count * setting.joint_parts)


def _shared(claim: Claim, count: int) -> Claim:
    if count == 1 or claim.failure is None:
        return claim
    subject = replace(claim.subject, certain=False)
    return replace(
        claim, subject=subject, failure=claim.failure / count, copies=count * claim.copies
    )


def _under_one_level(setting: Setting) -> list[Sentence]:
    """The claim's sentence, or the whole list if it is an item with no level of its own."""
    own = setting.context.sentence
    return [own] if setting_cues.LEVEL_WORD.search(own.words) else own.with_its_list


def _said_to_hold_together(setting: Setting) -> int:
    """The number of bounds in the sentence, if it says "both" or the like after its level."""
    context, sentences = setting.context, _under_one_level(setting)
    level = setting_cues.LEVEL_WORD.search(words := sentences[0].words)
    if not (level and setting_cues.TOGETHER.search(words, level.end())):
        return 1
    texts = (context.formulas[at].text for one in sentences for at in one.formulas)
    return sum(
        any(sign.text in AT_MOST + AT_LEAST for sign in chain.signs)
        and any("sqrt" in text[member.start : member.end] for member in chain.members)
        for text in texts
        for chain in readable_chains(text)
    )


def _chains(own: sympy.Expr, setting: Setting) -> Iterator[list[sympy.Expr]]:
    """The slacks of each chain under the claim's level: its own, and maybe all of the sentence."""
    context, sentences = setting.context, _under_one_level(setting)
    text = " ".join(one.text for one in sentences)
    is_joint = len(setting_cues.LEVEL_WORD.findall(text)) == 1
    is_joint = is_joint and not setting_cues.SEPARATELY.search(text)
    for at in [at for one in sentences for at in one.formulas] if is_joint else [context.index]:
        source = context.formulas[at].text
        for chain in readable_chains(source):
            slacks = list(_slacks(source, chain, setting))
            if is_joint or own in slacks:
                yield slacks


def _slacks(source: str, chain: Chain, setting: Setting) -> Iterator[sympy.Expr]:
    reader = setting.reader
    for sign, (left, right) in zip(chain.signs, pairwise(chain.members), strict=True):
        if left.node and right.node and sign.text in AT_MOST + AT_LEAST:
            with suppress(SymboundsError):
                with reader.aside():
                    rise = reader.read(source, right.node) - reader.read(source, left.node)
                yield rise if sign.text in AT_MOST else -rise


def _is_other_side(other: sympy.Expr, own: sympy.Expr, claim: Claim, setting: Setting) -> bool:
    """Whether a link bounds this deviation, or one like it, the other way round."""
    subject, level = claim.subject, claim.failure.free_symbols if claim.failure else set()
    nodes = {atom.node for atom in subject.atoms}
    bounded = {atom.symbol for atom in atoms_in(own, setting) if atom.node in nodes}
    bounded = (subject.expr.free_symbols & own.free_symbols) or bounded
    width = claim.value.free_symbols if subject.kind == "gap" else set()
    if other == own or other.free_symbols.isdisjoint((level | width) - bounded):
        return False
    if bounded and all(is_negative(own.diff(each) * other.diff(each)) for each in bounded):
        return True
    split = split_gap(other, setting.reader.atoms, enclosed=False) if subject.side else None
    if split is None or split.subject.kind != "gap" or split.subject.two_sided:
        return False
    return (split.subject.side == subject.side) != is_negative(split.factor)
