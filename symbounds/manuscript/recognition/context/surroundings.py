"""What the text around a formula says.

Facts close by are firm: the claim is held to them. Facts further off only allow a reading.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, takewhile

from symbounds.core.errors import InputError
from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.tree import Kind, Node
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context.facts import Fact, facts_in
from symbounds.manuscript.recognition.symbols.formulas import chains_in
from symbounds.manuscript.sources.formulas import Formula

_FIRM_PROSE, _FIRM_FORMULAS = 700, 24
_LOOSE_FORMULAS = 40
_SENTENCE_END = re.compile(r"[.。!?](\s+[A-Z0-9\\#*]|\s*$)|。")
_FOR_ALL = re.compile(r"\b(all|every)\s*$")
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

    def _belongs(self, earlier: Formula, later: Formula) -> bool:
        if (earlier.section, earlier.block) != (later.section, later.block):
            return False
        if earlier.block or earlier.paragraph == later.paragraph:
            return not (
                earlier.display and not earlier.block and _SENTENCE_END.search(later.before[2:])
            )
        # Markdown sets a display apart from the sentence that it belongs to.
        leads_in = later.display and later.paragraph - earlier.paragraph == 1
        goes_on = len(later.before) < 120 and "#" not in later.before
        goes_on &= not later.before.strip()[:1].isupper()
        return goes_on if earlier.display else leads_in

    @cached_property
    def after(self) -> list[Formula]:
        """The formulas in the rest of the sentence."""
        found: list[Formula] = []
        earlier = self.formula
        for later in self.formulas[self.index + 1 : self.index + 6]:
            ended = earlier.text.rstrip().endswith((".", "。")) or _SENTENCE_END.search(
                later.before
            )
            starts_anew = later.before.lstrip()[:1].isupper() or len(later.before) > 120
            if (
                ended
                or starts_anew
                or later.block != earlier.block
                or later.section != earlier.section
            ):
                break
            found.append(earlier := later)
        return found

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
        """The variables that are said to range inside the probability."""
        chains = chains_in(self.formula.text)
        found = [c.members[0] for c in chains if c.quantified] if isinstance(chains, tuple) else []
        if self.mentions("simultaneously"):
            inside = takewhile(
                lambda f: not any(x.key == "failure" for x in _facts(f)), self.before
            )
            for formula in inside:
                if _FOR_ALL.search(formula.before[-20:]) and isinstance(
                    own := chains_in(formula.text), tuple
                ):
                    found += [chain.members[0] for chain in own]
        return [(member.source, member.node) for member in found if member.node]

    @cached_property
    def loose(self) -> list[Fact]:
        end = self.index - len(self.before)
        earlier = self.formulas[max(0, self.index - _LOOSE_FORMULAS) : end]
        return [fact for formula in reversed(earlier) for fact in _facts(formula)]

    def _levels(self) -> Iterator[Fact]:
        """A confidence level that is typed in the prose."""
        near = self.formula.before[-200:] + " " + self.formula.after[:80]
        if match := _LEVEL_IN_PROSE.search(near):
            yield Fact("failure", match[1], (read_tree(match[1]),))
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
        return " ".join([*pieces, _SENTENCE_END.split(last.after[:150])[0]])

    def mentions(self, cue: str) -> bool:
        if cue not in self._mentioned:
            self._mentioned[cue] = notation.CUES[cue].search(self.text) is not None
        return self._mentioned[cue]


def _facts(formula: Formula) -> Iterator[Fact]:
    yield from facts_in(formula.text)
    if len(formula.text) > 60:
        return
    for key, (leading, trailing) in notation.LABELS.items():
        if leading.search(formula.before[-50:]) or trailing.search(formula.after[:30]):
            with suppress(InputError):
                if node := _first_member(formula.text):
                    yield Fact(key, formula.text, (node,), "label")


def _first_member(text: str) -> Node | None:
    chains = chains_in(text)
    node = chains[0].members[0].node if isinstance(chains, tuple) and chains else None
    return node if node and node.kind not in (Kind.LIST, Kind.APPLY, Kind.PROBABILITY) else None
