"""Sections, environments and sentences, and which earlier sentences hold in a later one."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile
from operator import itemgetter

from symbounds.manuscript.outline import outline_cues
from symbounds.manuscript.outline.cue_search import searcher

ANY = re.compile("")


class ScopeKind(Enum):
    """A statement is a theorem, an example or any other environment whose facts end with it."""

    DOCUMENT = auto()
    SECTION = auto()
    STATEMENT = auto()
    PROOF = auto()
    ASSUMPTION = auto()
    DEFINITION = auto()


@dataclass(eq=False)
class Scope:
    """A node of the outline.

    `name` is that of an environment, and empty if only a word such as "Theorem 1." opens the scope.
    `depth` is 0 for a chapter. A proof, or a section that is titled as one, `proves` a statement.
    """

    kind: ScopeKind
    parent: "Scope | None" = field(default=None, repr=False)
    name: str = ""
    title: str = ""
    depth: int = 0
    label: str = ""
    proves: "Scope | None" = field(default=None, repr=False)
    parts: list["Scope | Sentence"] = field(default_factory=list, repr=False)
    position: int = 0
    _found: dict[object, tuple[list[tuple[int, "Sentence"]], int]] = field(
        default_factory=dict, repr=False
    )

    def add(self, part: "Scope | Sentence") -> None:
        part.position = len(self.parts)
        self.parts.append(part)

    def outwards(self) -> Iterator["Scope"]:
        """This scope and those that hold it, innermost first."""
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    @property
    def section(self) -> "Scope":
        """The innermost section that holds it, or the document."""
        return next(s for s in self.outwards() if s.kind in (ScopeKind.SECTION, ScopeKind.DOCUMENT))

    @property
    def announcement(self) -> str:
        """For an untitled statement, the sentence just before it or else its section's title."""
        if (
            self.kind is not ScopeKind.STATEMENT
            or self.parent is None
            or (self.name and self.title)
        ):
            return ""
        before = self.parent.parts[self.position - 1] if self.position else None
        if isinstance(before, Sentence) and outline_cues.ANNOUNCING.search(before.words):
            return before.words
        return self.parent.title if before is None else ""

    def sentences(self) -> Iterator["Sentence"]:
        """All the sentences within, last first."""
        for part in reversed(self.parts):
            yield from part.sentences() if isinstance(part, Scope) else (part,)

    @cached_property
    def lasting(self) -> list["Sentence"]:
        """The sentences that still hold once the scope has ended, last first."""
        if self.kind is ScopeKind.ASSUMPTION:
            return list(self.sentences())
        if self.kind is not ScopeKind.SECTION:
            return []
        standing = self.before(len(self.parts), ANY, in_force=True)
        if outline_cues.SETTING_TITLE.search(self.title) or self._only_sets_up:
            return list(standing)
        return [sentence for sentence in standing if sentence.is_lasting] if self.depth else []

    @property
    def _only_sets_up(self) -> bool:
        """Whether it opens its parent with a setting, and draws no conclusion from it."""
        assert self.parent is not None
        earlier = self.parent.parts[: self.position]
        is_first = not any(isinstance(part, Scope) for part in earlier)
        return is_first and not any(sentence.concludes for sentence in self.sentences())

    def before(
        self, position: int, words: re.Pattern[str], *, in_force: bool
    ) -> Iterator["Sentence"]:
        """The sentences with these words in the parts before a position, last first.

        Each part is searched once, so that a long section costs each of its claims little.
        """
        found, searched = self._found.get((words, in_force), ([], 0))
        has_words = searcher(words)
        for part in self.parts[searched:position]:
            if isinstance(part, Scope):
                own = reversed(part.lasting if in_force else list(part.sentences()))
                found += ((part.position, one) for one in own if has_words(one.text))
            elif has_words(part.text) and not (in_force and self._ends_with(part)):
                found.append((part.position, part))
        self._found[words, in_force] = found, max(searched, position)
        end = bisect_left(found, position, key=itemgetter(0))
        return (found[index][1] for index in range(end - 1, -1, -1))

    def _ends_with(self, sentence: "Sentence") -> bool:
        return self.kind is not ScopeKind.STATEMENT and sentence.is_passing


@dataclass(eq=False)
class Sentence:
    """`start` and `end` are offsets in the expanded text, and `formulas` are indices.

    `words` has a placeholder for each formula, and `text` the formula itself between dollar signs.
    Sentences that run on as one thought share their `passage`. One that `concludes` has a
    substantial inequality. One that is `given` is an `assume` directive.
    """

    scope: Scope = field(repr=False)
    start: int
    end: int
    formulas: tuple[int, ...]
    words: str
    text: str
    passage: int
    concludes: bool = False
    given: bool = False
    position: int = 0

    @cached_property
    def prose(self) -> list[str]:
        """The words before each formula, and those after the last."""
        return self.words.split(outline_cues.FORMULA)

    def prose_before(self, index: int) -> list[str]:
        """The runs of words up to one of its formulas."""
        return self.prose[: self.formulas.index(index) + 1]

    def prose_after(self, index: int) -> list[str]:
        return self.prose[self.formulas.index(index) + 1 :]

    def words_between(self, first: int, last: int) -> str:
        return " ".join(self.prose_before(last)[len(self.prose_before(first)) :])

    @cached_property
    def is_lasting(self) -> bool:
        """Whether it is meant for the rest of the document."""
        is_assumption = any(scope.kind is ScopeKind.ASSUMPTION for scope in self.scope.outwards())
        return is_assumption or outline_cues.LASTING.search(self.words) is not None

    @cached_property
    def introduces(self) -> bool:
        """Whether it brings in new objects, so that older ones of the same name are gone."""
        return bool(
            outline_cues.INTRODUCING.search(self.words)
            and not outline_cues.REFERRING_BACK.search(self.words)
        )

    @cached_property
    def is_passing(self) -> bool:
        """Whether its hypotheses end with it, as in "For x > 0, ..." and "If ..., then ..."."""
        if self.given or self.is_lasting:
            return False
        is_own = self.concludes and not outline_cues.INTRODUCING.search(self.words)
        return is_own or outline_cues.PASSING.match(self.words) is not None

    @property
    def heading(self) -> str:
        """The title of its environment, or of the section that its passage opens."""
        is_first = self.position == len(self.lead_in)
        return self.scope.title if is_first or self.scope.kind is not ScopeKind.SECTION else ""

    @cached_property
    def explanation(self) -> "Sentence | None":
        """The next sentence, if it says what this one's symbols are."""
        later = self.scope.parts[self.position + 1 : self.position + 2]
        found = (
            s for s in later if isinstance(s, Sentence) and outline_cues.EXPLAINING.match(s.words)
        )
        return next(found, None)

    @cached_property
    def lead_in(self) -> list["Sentence"]:
        """The earlier sentences of its passage, nearest first."""
        found = []
        for position in range(self.position - 1, -1, -1):
            part = self.scope.parts[position]
            if not isinstance(part, Sentence) or part.passage != self.passage:
                break
            found.append(part)
        return found

    @cached_property
    def with_its_list(self) -> list["Sentence"]:
        """For an item, the sentence that opens its list and all the items. Otherwise itself."""
        parts = self.scope.parts
        if not _is_item(self):
            return [self]
        earlier = list(takewhile(_is_item, reversed(parts[: self.position])))
        start = max(0, self.position - len(earlier) - 1)
        run = (parts[start], *takewhile(_is_item, parts[start + 1 :]))
        return [part for part in run if isinstance(part, Sentence)]

    def standing(self, words: re.Pattern[str] = ANY) -> Iterator["Sentence"]:
        """The sentences in force from before its passage that have these words, nearest first."""
        position = self.position - len(self.lead_in)
        for scope in self.scope.outwards():
            yield from scope.before(position, words, in_force=True)
            if scope.proves:
                yield from scope.proves.before(len(scope.proves.parts), words, in_force=False)
            position = scope.position

    def is_under(self, words: re.Pattern[str]) -> bool:
        """Whether it has these words, or a sentence in force before it has."""
        is_near = any(words.search(each.text) for each in (self, *self.lead_in))
        return is_near or any(self.standing(words))

    def earlier(self, words: re.Pattern[str]) -> Iterator["Sentence"]:
        """The sentences of its section before it that have these words, in force or not."""
        position = self.position
        for scope in self.scope.outwards():
            yield from scope.before(position, words, in_force=False)
            if scope.kind is ScopeKind.SECTION and scope.depth < 2:
                return
            position = scope.position

    @cached_property
    def last_statement(self) -> Scope | None:
        position = self.position
        for scope in self.scope.outwards():
            parts = (scope.parts[index] for index in range(position - 1, -1, -1))
            earlier = (part for part in parts if isinstance(part, Scope))
            found = next((part for part in earlier if part.kind is ScopeKind.STATEMENT), None)
            if found or scope.kind is ScopeKind.SECTION:
                return found
            position = scope.position
        return None

    def sees_names_of(self, other: "Sentence") -> bool:
        """Whether a name that an earlier sentence defines still means the same here."""
        open_here = {*self.scope.outwards(), *(s.proves for s in self.scope.outwards())}
        open_here.add(self.last_statement)  # the remarks on a theorem go on using its names
        for scope in other.scope.outwards():
            if scope in open_here:
                return True
            if scope.kind in (ScopeKind.STATEMENT, ScopeKind.PROOF) and scope.name:
                return False
            if scope.kind is ScopeKind.SECTION and scope.depth < 2 and other not in scope.lasting:
                return False
        return True


def _is_item(part: Scope | Sentence) -> bool:
    return isinstance(part, Sentence) and part.words.lstrip().startswith(r"\item")
