"""A manuscript's formulas as chains of members, parsed on demand and only once."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice

from symbounds.core.errors import LimitError
from symbounds.latex.read.choices import readings
from symbounds.latex.read.clauses import Clause, clauses
from symbounds.latex.read.parser import parse
from symbounds.latex.read.syntax_tree import Node, ReadError
from symbounds.latex.read.tokens import Token, Type, flattened

HAS_RELATION = re.compile(
    r"[<>=≤≥≈⩽⩾≦≧＜＞＝≔≜]|\\(le|ge|lt|gt|approx|simeq|coloneq|triangleq)"
    r"|\\in\s*(\\[a-zA-Z]+\s*)?[\[(][^,]{0,80}\\sqrt"  # a confidence interval
    r"|\\in\b[^,]{0,80}\\pm[^,]{0,20}\\sqrt"
)
HAS_LINK = re.compile(rf"{HAS_RELATION.pattern}|[∈∼≠≲≳]|\\(in|sim|neq?|equiv|defeq|doteq)(?![a-z])")
Notes = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Member:
    """What stands between two relation signs. `unread` is text beside it that may alter it."""

    source: str = field(repr=False)
    tokens: tuple[Token, ...]
    unread: str = ""

    @cached_property
    def _usual(self) -> tuple[Node, Notes] | ReadError:
        try:
            return next(readings(lambda way: parse(self.source, self.tokens, way)))
        except ReadError as error:
            return error.with_traceback(None)
        except LimitError as error:
            return ReadError(str(error), self.start, self.end)

    @property
    def error(self) -> ReadError | None:
        return self._usual if isinstance(self._usual, ReadError) else None

    @property
    def node(self) -> Node | None:
        """The usual reading."""
        return None if isinstance(self._usual, ReadError) else self._usual[0]

    @property
    def letters(self) -> set[str]:
        return set(self.node.names()) if self.node else set()

    @property
    def notes(self) -> Notes:
        return () if isinstance(self._usual, ReadError) else self._usual[1]

    @cached_property
    def alternatives(self) -> list[tuple[Node, Notes]]:
        """The less usual readings."""
        if self.node is None:
            return []
        return list(islice(readings(lambda way: parse(self.source, self.tokens, way)), 1, None))

    @property
    def start(self) -> int:
        return self.tokens[0].start if self.tokens else 0

    @property
    def end(self) -> int:
        return self.tokens[-1].end if self.tokens else 0


@dataclass(frozen=True, eq=False)
class Chain:
    members: tuple[Member, ...]
    signs: tuple[Token, ...]
    quantified: bool = False
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


@lru_cache(maxsize=8192)
def chains_in(text: str) -> tuple[Chain, ...] | LimitError:
    """The statements of a formula, or the limit that it exceeds."""
    try:
        return tuple(_chain(text, clause) for clause in clauses(text))
    except LimitError as error:
        return error.with_traceback(None)


def readable_chains(text: str) -> tuple[Chain, ...]:
    """The statements of a formula; none if it exceeds a limit."""
    chains = chains_in(text)
    return chains if isinstance(chains, tuple) else ()


@lru_cache(maxsize=8192)
def names_in(text: str) -> frozenset[str]:
    """The letters and words that a formula uses as names."""
    members = (member for chain in readable_chains(text) for member in chain.members)
    tokens = (token for member in members for token in flattened(member.tokens))
    return frozenset(token.text for token in tokens if token.type is Type.NAME)


def _chain(text: str, clause: Clause) -> Chain:
    members = tuple(Member(text, *each) for each in zip(clause.members, clause.unread, strict=True))
    return Chain(members, clause.relations, clause.quantified, clause.before, clause.after)
