"""What the text around a formula says.

Facts close by are firm: the claim is held to them. Facts further off only allow a reading.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, takewhile

from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.tree import Kind, Node
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context.facts import UNEXPLAINED, Fact, facts_in
from symbounds.manuscript.recognition.symbols.formulas import readable_chains
from symbounds.manuscript.sources.formulas import Formula

_FIRM_PROSE, _FIRM_FORMULAS = 700, 24
_LOOSE_FORMULAS = 40
_SENTENCE_END = re.compile(r"[.。!?](\s+[A-Z0-9\\#*]|\s*$)|。")
_SHORT_PROSE, _LONGEST_LABELLED = 120, 60
_NORM = re.compile(r"\\\||Vert|\|\||‖|[Kk]\(")
# What a formula further off must hold, to be worth parsing for a parameter.
_LOOSE_SIGNS = {
    "failure": re.compile(r"^[^1]{0,12}1\s*[-−]"),
    "range": re.compile(r"\[[^]]*,|(?<!\\)\||vert|\\le.*\\le"),
    "r": _NORM,
    "Lambda": _NORM,
    "N": re.compile(r"(?<!\\)\||vert"),
    "n": re.compile(r"R\}?\^"),
    "rho_max": re.compile(r"rho|gamma|theta"),
}
_CONTINUES = re.compile(r"\s*(其中|式中|成立|这里|[,，]|$)")
_OPENS_A_LINK = re.compile(r"[\s&]*([<>=≤≥]|\\[lg]e(q|qslant)?(?![a-z]))")
_DECIMAL_LEVEL = re.compile(r"probab[^.]{0,30}\s(0\.9[0-9]*)\s*[,:]?\s*$")
_PERCENT = re.compile(r"\b(9[0-9](?:\.[0-9]+)?)\s*\\?%")
_LEVEL_IN_PROSE = re.compile(r"\b1\s*[-−–]\s*([δαηβ]|delta)")


@dataclass(eq=False)
class Context:
    formulas: Sequence[Formula] = field(repr=False)
    index: int
    _mentioned: dict[str, bool] = field(default_factory=dict)

    @property
    def formula(self) -> Formula:
        return self.formulas[self.index]

    @cached_property
    def before(self) -> list[Formula]:
        """The formulas that lead up to this one, nearest first."""
        found: list[Formula] = []
        later, prose = self.formula, 0
        for earlier in reversed(self.formulas[max(0, self.index - _FIRM_FORMULAS) : self.index]):
            prose += len(later.before)
            if prose > _FIRM_PROSE or not self._belongs(earlier, later):
                break
            found.append(later := earlier)
        return found

    @staticmethod
    def _belongs(earlier: Formula, later: Formula) -> bool:
        """Whether two neighbours share a setting. A display that ends its sentence closes one."""
        if (earlier.section, earlier.block) != (later.section, later.block):
            return False
        if earlier.block:
            return True
        if earlier.display and _merely_follows(earlier, later):
            return False
        if earlier.display:
            is_near = earlier.paragraph == later.paragraph or len(later.before) < _SHORT_PROSE
            return is_near and _goes_on(earlier) and not _SENTENCE_END.search(later.before)
        # Markdown sets a display apart from the sentence that it belongs to.
        return later.paragraph - earlier.paragraph <= later.display

    @cached_property
    def after(self) -> list[Formula]:
        """The formulas in the rest of the sentence."""
        found: list[Formula] = []
        earlier = self.formula
        for later in self.formulas[self.index + 1 : self.index + 6]:
            if not _goes_on(earlier) or _SENTENCE_END.search(later.before):
                break
            if len(later.before) > _SHORT_PROSE or later.block != earlier.block:
                break
            found.append(earlier := later)
        return found

    @property
    def near(self) -> list[int]:
        """The indices of this formula, of those after it, and of those before, nearest first."""
        last, first = self.index + len(self.after), self.index - len(self.before)
        return [*range(self.index, last + 1), *range(self.index - 1, first - 1, -1)]

    @cached_property
    def firm(self) -> list[Fact]:
        near = [self.formula, *self.before, *self.after]
        facts = [fact for formula in near for fact in _facts(formula)]
        return [*facts, *self._levels(), *self._ranges()]

    def _ranges(self) -> Iterator[Fact]:
        """A range in words: between $0$ and $10$."""
        opening, middle = notation.BETWEEN
        for high, low in pairwise(self.before):
            if opening.search(low.before[-20:]) and middle.search(high.before):
                text = f"[{low.text}, {high.text}]"
                yield from facts_in(text)

    @cached_property
    def quantified(self) -> list[tuple[str, Node]]:
        """The variables that are said to range inside the probability: after its level."""
        found = [
            chain.members[0] for chain in readable_chains(self.formula.text) if chain.quantified
        ]
        inside = list(takewhile(lambda f: all(x.key != "failure" for x in _facts(f)), self.before))
        inside = inside if len(inside) < len(self.before) else []
        for formula in self.before if self.mentions("simultaneously") else inside:
            if notation.FOR_ALL.search(formula.before[-30:]):
                members = [chain.members[0] for chain in readable_chains(formula.text)]
                # "For all margins" is often said loosely of one that is fixed.
                is_margin = any(m.node and m.node.text in notation.MARGINS for m in members)
                is_loose = is_margin and ">" in formula.text and not self.mentions("simultaneously")
                found += [] if is_loose else members
        return [(member.source, member.node) for member in found if member.node]

    def loose(self, key: str) -> Iterator[Fact]:
        """The facts further off that may be about a parameter, nearest first."""
        end, sign = self.index - len(self.before), _LOOSE_SIGNS.get(key)
        for formula in reversed(self.formulas[max(0, self.index - _LOOSE_FORMULAS) : end]):
            if sign and sign.search(formula.text):
                yield from facts_in(formula.text)
            if key in notation.LABELS:
                yield from _labelled(formula, key)

    def _levels(self) -> Iterator[Fact]:
        """A confidence level that is typed in the prose."""
        near = self.formula.before[-200:] + " " + self.formula.after[:80]
        if match := _LEVEL_IN_PROSE.search(near):
            yield Fact("failure", match[1], (read_tree(match[1]),))
        last = [f"{f.before[-40:]} {f.text} " for f in self.before[:1]]
        if match := _DECIMAL_LEVEL.search("".join([*last, self.formula.before[-60:]])):
            yield Fact("failure", f"1 - {match[1]}", (read_tree(f"1 - {match[1]}"),))
        if match := _PERCENT.search(" ".join([near, *(f.text for f in self.before[:2])])):
            text = f"1 - {match[1]}/100"
            yield Fact("failure", text, (read_tree(text),))

    @cached_property
    def text(self) -> str:
        """All that is written close by, prose and mathematics."""
        pieces = [self.formula.before[-300:], self.formula.text]
        for formula in self.before:
            pieces[:0] = [formula.before[-300:], formula.text]
        for formula in self.after:
            pieces += [formula.before, formula.text]
        last = self.after[-1] if self.after else self.formula
        rest = _SENTENCE_END.split(last.after[:150])[0] if _goes_on(last) else ""
        return " ".join([*pieces, rest])

    def mentions(self, cue: str) -> bool:
        if cue not in self._mentioned:
            self._mentioned[cue] = notation.CUES[cue].search(self.text) is not None
        return self._mentioned[cue]


def _merely_follows(earlier: Formula, later: Formula) -> bool:
    """Whether two displays are items of a list of formulas, with nothing that joins them."""
    is_apart = later.display and earlier.paragraph != later.paragraph and not later.before.strip()
    return (
        is_apart and not earlier.text.rstrip().endswith(",") and not _OPENS_A_LINK.match(later.text)
    )


def _goes_on(formula: Formula) -> bool:
    """Whether the sentence continues after a formula."""
    if formula.text.rstrip().endswith((".", "。")):
        return False
    first = formula.after.lstrip()[:1]
    is_uncased = first.isalpha() and not first.islower() and not first.isupper()
    if is_uncased and formula.display:
        return _CONTINUES.match(formula.after) is not None
    return not (first.isupper() or first in ("#", "."))


def _facts(formula: Formula) -> Iterator[Fact]:
    for fact in facts_in(formula.text):
        is_bare = fact.key == "range" and not fact.about
        is_unexplained = is_bare and not notation.LOSS.search(formula.before[-80:])
        yield replace(fact, about=UNEXPLAINED) if is_unexplained else fact
    for key in notation.LABELS:
        yield from _labelled(formula, key)


def _labelled(formula: Formula, key: str) -> Iterator[Fact]:
    """The formula as a parameter's value, if the words next to it say so."""
    leading, trailing = notation.LABELS[key]
    is_short = len(formula.text) <= _LONGEST_LABELLED
    is_named = is_short and (
        trailing.search(formula.after[:30]) or leading.search(formula.before[-50:])
    )
    if is_named and (node := _first_member(formula)):
        yield Fact(key, formula.text, (node,), "label")


def _first_member(formula: Formula) -> Node | None:
    node = next((chain.members[0].node for chain in readable_chains(formula.text)), None)
    return node if node and node.kind not in (Kind.LIST, Kind.APPLY, Kind.PROBABILITY) else None
