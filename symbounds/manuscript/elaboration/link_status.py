"""How a link may be relied on: as assumed, defined or asserted, or not at all."""

import re
from collections.abc import Sequence
from itertools import takewhile

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.elaboration import fact_cues, letters, level_cues
from symbounds.manuscript.elaboration.events import is_dots
from symbounds.manuscript.elaboration.facts import Status
from symbounds.manuscript.outline import scopes
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.outline.outline_cues import DEFINING, FORMULA
from symbounds.manuscript.outline.relations import readable_chains

ROW_END = re.compile(r"\\\\")
_STATUS = {Mood.ASSERTED: Status.ASSERTED, Mood.ASSUMED: Status.ASSUMED}


def status_of(link: Link, siblings: Sequence[Link]) -> Status | None:
    """None if it is only talked about. `siblings` are all the links of its sentence."""
    sentence = link.sentence
    earlier, after = sentence.prose_before(link.index), sentence.prose_after(link.index)[0]
    before = FORMULA.join(earlier)[-(40 if link.formula.display else 200) :]
    is_defined = link.mood is Mood.DEFINED and link.sign in ("=", ":=")
    if _is_not_stated(link, before, after):
        return None
    if enumerated(link):
        return Status.ASSUMED
    if _is_a_condition_on_words(link, earlier[-1], siblings) or _is_qualified(link, after):
        return None
    if is_defined and (_is_an_update(link) or _is_constrained_in_words(link, after)):
        return None
    if is_defined or _defines_a_functional(link):
        return Status.DEFINED
    is_loose = fact_cues.LOOSE_OPENING.match(sentence.words) and "E" not in link.formula.text
    if (is_loose or fact_cues.MENTIONING.search(before)) and not is_a_quantifier(link):
        return None
    if sentence.scope.kind is scopes.ScopeKind.DEFINITION and not link.formula.display:
        return Status.ASSUMED
    if link.mood is Mood.ASSERTED and _is_a_hypothesis(link, earlier[-1]):
        return Status.ASSUMED
    return _STATUS.get(link.mood, Status.ASSERTED)


def _is_not_stated(link: Link, before: str, after: str) -> bool:
    """Whether it is a goal, an aside, one of two alternatives, or a part of an implication."""
    chain, is_asserted = link.utterance.chain, link.mood is Mood.ASSERTED
    if link.mood in (Mood.SOUGHT, Mood.DENIED) or link.formula.fault:
        return True
    is_a_figure = link.right.node is not None and not link.right.node.names()
    if (is_a_figure or link.mood is Mood.ASSUMED) and fact_cues.IN_AN_ASIDE.search(before):
        return True
    is_unsure = level_cues.UNLIKELY.search(before) or fact_cues.UNMET.search(before)
    if is_unsure and not is_a_quantifier(link):
        return True
    beside = " ".join((*chain.before, *chain.after, before.rpartition(FORMULA)[2][-6:], after[:6]))
    if fact_cues.ALTERNATIVE.search(beside) or "iff" in beside or "implied by" in beside:
        return True
    is_implied = "implies" in chain.after or fact_cues.AN_IMPLICATION.search(link.sentence.text)
    return is_asserted and bool(is_implied)


def _is_qualified(link: Link, after: str) -> bool:
    """Whether it holds only loosely, by chance, or where a bound is attained."""
    if fact_cues.ATTAINING.search(" ".join(link.utterance.words_before.split())):
        return True
    is_by_chance = link.mood is not Mood.ASSERTED and (
        fact_cues.BY_CHANCE.match(after) or fact_cues.BY_CHANCE.search(beside_it(link))
    )
    return bool(is_by_chance or fact_cues.LOOSELY.match(after)) and not is_a_quantifier(link)


def _is_a_condition_on_words(link: Link, before: str, siblings: Sequence[Link]) -> bool:
    """As in "an arm is good if ...", whose sentence claims no formula under it."""
    is_claimed = any(each.mood is Mood.ASSERTED for each in siblings)
    is_stated = link.sentence.scope.kind is scopes.ScopeKind.STATEMENT
    return not (is_claimed or is_stated) and bool(fact_cues.TRAILING_CONDITION.search(before))


def _is_an_update(link: Link) -> bool:
    r"""Whether it is as `w := w - \eta g`, whose two w differ."""
    name, value = link.left.node, link.right.node
    is_a_name = name is not None and name.kind is Kind.NAME
    return bool(is_a_name and value and value.kind is Kind.SUM and name in value.parts)


def _is_constrained_in_words(link: Link, after: str) -> bool:
    r"""Whether it is as `u = \arg\min_x f(x)` is, with a "subject to" after it."""
    later = (after[:60], link.formula.text[link.right.end :])
    is_optimal = fact_cues.AN_OPTIMUM.search(link.right.source, link.right.start, link.right.end)
    return bool(is_optimal) and any(map(fact_cues.CONSTRAINING.search, later))


def _defines_a_functional(link: Link) -> bool:
    r"""Whether it is as `L(h) = \sum \dots` is, anywhere in the list after a "let"."""
    left, right = link.left.node, link.right.node
    if link.mood is not Mood.ASSUMED or link.sign != "=" or not (left and right):
        return False
    is_named = left.kind is Kind.APPLY or (left.kind is Kind.OPERATOR and "hat" in left.marks)
    has_operator = any(node.kind is Kind.OPERATOR for node in right.walk())
    return is_named and has_operator and link.sentence.introduces and not link.is_in_chain


def _is_a_hypothesis(link: Link, before: str) -> bool:
    return link.sign in ("in", "sim") or bool(
        not link.formula.display and (DEFINING.search(before) or fact_cues.FOR_ALL.search(before))
    )


def is_a_tuning(link: Link) -> bool:
    """Whether a theorem chooses a step size or a level by it, which other results choose anew."""
    name, is_stated = link.left.node, link.sentence.scope.kind is scopes.ScopeKind.STATEMENT
    is_tuned = (
        name is not None and name.text in letters.TUNED and name == Node(Kind.NAME, name.text)
    )
    return is_stated and is_tuned and link.mood is Mood.DEFINED and link.sign == "="


def is_a_quantifier(link: Link) -> bool:
    return link.utterance.chain.quantified or bool(fact_cues.FOR_ALL.search(link.formula.before))


def enumerated(link: Link) -> list[Node] | None:
    r"""For the `i = 1` of `i = 1, \dots, n`, the items that follow."""
    if link.sign != "=" or link.is_in_chain or "dots" not in link.formula.text:
        return None
    chains = readable_chains(link.formula.text)
    later = (chain for chain in chains if chain.members[0].start >= link.right.end)
    items = takewhile(lambda chain: not chain.signs and chain.before == (",",), later)
    nodes = [node for chain in items if (node := chain.members[0].node)]
    is_index = link.left.node and link.left.node.kind is Kind.NAME and not link.left.node.below
    return nodes if is_index and any(map(is_dots, nodes)) else None


def beside_it(link: Link) -> str:
    """What its formula has in the link's row, outside the relation itself."""
    text, members = link.formula.text, link.utterance.chain.members
    before, after = (
        ROW_END.split(text[: members[0].start]),
        ROW_END.split(text[members[-1].end :]),
    )
    return f"{before[-1]} {after[0]}"
