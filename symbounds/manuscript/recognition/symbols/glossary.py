"""The names that a manuscript has defined so far, and the notation that its author declared."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

from symbounds.core.errors import InputError
from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.tree import Kind, Node
from symbounds.manuscript.entries import recognised
from symbounds.manuscript.recognition.notation import UNNORMALISED
from symbounds.manuscript.recognition.symbols.formulas import Chain, Member
from symbounds.manuscript.recognition.symbols.sorts import (
    EMPIRICAL_COMPLEXITY,
    Traits,
    sort_of,
    traits_of,
)
from symbounds.statements.concepts import Role

_LONGEST_NAME = 10
_LIFETIME = 60  # formulas; a bare letter is soon used again for something else


def _convention(node: Node) -> Node:
    """The one name of a complexity's expected and empirical forms."""
    return Node(Kind.NAME, node.head.text, marks=(*sorted({*node.head.marks} - {"hat"}), "any"))


def _is_complexity(node: Node) -> bool:
    return EMPIRICAL_COMPLEXITY in traits_of(node).sorts and node.head.text not in UNNORMALISED


def _suprema(member: Member) -> list[Node]:
    return [n for n in member.node.walk() if n.is_a(Kind.OPERATOR, "sup")] if member.node else []


class Glossary:
    def __init__(self) -> None:
        self.entries: dict[Node, tuple[Member, int]] = {}
        self.now = 0

    def note(self, chain: Chain, index: int) -> None:
        """Record the chain if it has the form `name = ...`."""
        first = chain.members[0]
        if chain.signs[0].text not in ("=", ":=") or not 0 < len(first.tokens) <= _LONGEST_NAME:
            return
        if first.node is None or first.node.head.kind is not Kind.NAME:
            return
        if not _is_complexity(first.node):
            self.entries[first.node.head] = chain.members[1], index
        elif suprema := _suprema(chain.members[1]):
            # Once a convention is fixed, an equation about another class is a result.
            classes = {name for part in first.node.arguments for name in part.names()}
            is_own = any(node.below and classes & set(node.below.names()) for node in suprema)
            if is_own or _convention(first.node) not in self.entries:
                self.entries[_convention(first.node)] = chain.members[1], index

    def forget(self, index: int) -> None:
        """Drop what one formula defined."""
        self.entries = {name: entry for name, entry in self.entries.items() if entry[1] != index}

    def definition(self, node: Node) -> tuple[str, Node] | None:
        name = _convention(node) if _is_complexity(node) else node.head
        member, index = self.entries.get(name, (None, 0))
        if member is None or member.node is None or index == self.now:
            return None
        is_word = len(name.text) > 1 and name.text[0].isupper()
        is_stale = self.now - index > _LIFETIME and not (name.marks or name.below or is_word)
        return None if is_stale else (member.source, member.node)


def declared(table: Mapping[str, Iterable[str]]) -> list[tuple[str, str, Node]]:
    """Each name in a notation table, with the author's LaTeX and its tree."""
    found = []
    for name, spellings in table.items():
        for latex in spellings:
            with suppress(InputError):
                found.append((name, latex, read_tree(latex)))
    return found


def told_traits(declarations: list[tuple[str, str, Node]]) -> dict[Node, Traits]:
    """The traits of the quantities among the declarations, with or without their arguments."""
    told = {}
    for name, _, node in declarations:
        if role := _roles().get(name):
            leaning = {Role.TRUE: -2, Role.EMPIRICAL: 3}.get(role, 0)
            scale = traits_of(node).scale
            sort = "risk" if leaning else sort_of(role)
            told[node.head] = Traits((sort,), leaning, (scale or "risk") if leaning else "")
    return told


@cache
def _roles() -> dict[str, Role]:
    meanings = (item for entry in recognised().values() for item in entry.meanings.items())
    return {symbol.name: use.concept.role for symbol, use in meanings}
