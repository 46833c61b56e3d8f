"""Sections, environments and sentences, and which earlier sentences hold in a later one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from symbounds.manuscript.outline import cues


class Kind(Enum):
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
    `depth` is 0 for a chapter. A proof `proves` a statement.
    """

    kind: Kind
    parent: "Scope | None" = field(default=None, repr=False)
    name: str = ""
    title: str = ""
    depth: int = 0
    proves: "Scope | None" = field(default=None, repr=False)
    parts: list["Scope | Sentence"] = field(default_factory=list, repr=False)
    position: int = 0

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
        return next(s for s in self.outwards() if s.kind in (Kind.SECTION, Kind.DOCUMENT))

    def sentences(self) -> Iterator["Sentence"]:
        """All the sentences within, last first."""
        for part in reversed(self.parts):
            yield from part.sentences() if isinstance(part, Scope) else (part,)

    @cached_property
    def lasting(self) -> list["Sentence"]:
        """The sentences that still hold once the scope has ended, last first."""
        if self.kind is Kind.ASSUMPTION:
            return list(self.sentences())
        if self.kind is not Kind.SECTION:
            return []
        if cues.SETTING_TITLE.search(self.title) or self._only_sets_up:
            return list(self.standing(len(self.parts)))
        standing = self.standing(len(self.parts)) if self.depth else ()
        return [sentence for sentence in standing if sentence.is_lasting]

    @property
    def _only_sets_up(self) -> bool:
        """Whether it opens its parent with a setting, and draws no conclusion from it."""
        assert self.parent is not None
        earlier = self.parent.parts[: self.position]
        is_first = not any(isinstance(part, Scope) for part in earlier)
        return is_first and not any(sentence.concludes for sentence in self.sentences())

    def standing(self, position: int) -> Iterator["Sentence"]:
        """What the parts before a position leave in force, last first."""
        for part in reversed(self.parts[:position]):
            if isinstance(part, Scope):
                yield from part.lasting
            elif self.kind is Kind.STATEMENT or not part.is_passing:
                yield part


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
    def is_lasting(self) -> bool:
        """Whether it is meant for the rest of the document."""
        is_assumption = any(scope.kind is Kind.ASSUMPTION for scope in self.scope.outwards())
        return is_assumption or cues.LASTING.search(self.words) is not None

    @cached_property
    def introduces(self) -> bool:
        """Whether it brings in new objects, so that older ones of the same name are gone."""
        return bool(
            cues.INTRODUCING.search(self.words) and not cues.REFERRING_BACK.search(self.words)
        )

    @cached_property
    def is_passing(self) -> bool:
        """Whether its hypotheses end with it, as in "For x > 0, ..." and "If ..., then ..."."""
        if self.given or self.is_lasting:
            return False
        is_own = self.concludes and not cues.INTRODUCING.search(self.words)
        return is_own or cues.PASSING.match(self.words) is not None

    @property
    def explanation(self) -> "Sentence | None":
        """The next sentence, if it says what this one's symbols are."""
        later = self.scope.parts[self.position + 1 : self.position + 2]
        found = (s for s in later if isinstance(s, Sentence) and cues.EXPLAINING.match(s.words))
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

    def standing(self) -> Iterator["Sentence"]:
        """The sentences before its passage that are still in force, nearest first."""
        position = self.position - len(self.lead_in)
        for scope in self.scope.outwards():
            yield from scope.standing(position)
            if scope.proves:
                yield from scope.proves.sentences()
            position = scope.position

    def earlier(self) -> Iterator["Sentence"]:
        """All the sentences before it in its section, in force or not, nearest first."""
        position = self.position
        for scope in self.scope.outwards():
            for part in reversed(scope.parts[:position]):
                yield from part.sentences() if isinstance(part, Scope) else (part,)
            if scope.kind is Kind.SECTION and scope.depth < 2:
                return
            position = scope.position

    def sees_names_of(self, other: "Sentence") -> bool:
        """Whether a name that an earlier sentence defines still means the same here."""
        open_here = {*self.scope.outwards(), *(s.proves for s in self.scope.outwards())}
        for scope in other.scope.outwards():
            if scope in open_here:
                return True
            if scope.kind in (Kind.STATEMENT, Kind.PROOF) and scope.name:
                return False
            if scope.kind is Kind.SECTION and scope.depth < 2 and other not in scope.lasting:
                return False
        return True
