"""The names that a manuscript has defined so far, and the notation that its author declared."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from symbounds.core.errors import InputError
from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.tree import Kind, Node
from symbounds.manuscript.entries import recognised
from symbounds.manuscript.outline.relations import Chain, Member, readable_chains
from symbounds.manuscript.recognition.context.sentences import Sentences
from symbounds.manuscript.recognition.context.surroundings import Context
from symbounds.manuscript.recognition.notation import UNNORMALISED
from symbounds.manuscript.recognition.symbols.atoms import Definition
from symbounds.manuscript.recognition.symbols.sorts import (
    EMPIRICAL_COMPLEXITY,
    Traits,
    sort_of,
    traits_of,
)
from symbounds.statements.concepts import Role

_LONGEST_NAME, _NEAREST = 10, 8
_EQUALS = re.compile(r"[=≔≜]|coloneq|triangleq")


def _convention(node: Node) -> Node:
    """The one name of a complexity's expected and empirical forms."""
    return Node(Kind.NAME, node.head.text, marks=(*sorted({*node.head.marks} - {"hat"}), "any"))


def _is_complexity(node: Node) -> bool:
    return EMPIRICAL_COMPLEXITY in traits_of(node).sorts and node.head.text not in UNNORMALISED


def _suprema(member: Member) -> list[Node]:
    return [n for n in member.node.walk() if n.is_a(Kind.OPERATOR, "sup")] if member.node else []


class Glossary:
    """The equations that give a name a meaning. They are read only as far as they are asked for."""

    def __init__(self, sentences: Sentences) -> None:
        self.sentences, self.outline = sentences, sentences.outline
        self.forget()

    def forget(self) -> None:
        """Start again, as after a formula has been set aside."""
        self.entries: defaultdict[Node, list[tuple[int, Member, Member]]] = defaultdict(list)
        self._read = 0
        self._given = [at for at, sentence in self.outline.sentences.items() if sentence.given]

    def definition(self, node: Node, context: Context) -> Definition | None:
        """The definition of a name that holds at a place: that of its sentence, or the last."""
        self._read_up_to(max([context.index, *context.after]))
        name = _convention(node) if _is_complexity(node) else node.head
        entries = self.entries.get(name, [])
        later = [entry for entry in entries if entry[0] in context.after]
        earlier = [e for e in reversed(entries) if e[0] < context.index or e[0] in context.before]
        for index, first, second in (*later, *earlier[:_NEAREST]):
            if second.node and first.node and self._holds(name, index, context):
                return Definition(index, second.source, first.node, second.node)
        return None

    def _holds(self, name: Node, index: int, context: Context) -> bool:
        """A bare letter is soon used again for something else, and a marked name seldom."""
        sentence = self.outline.sentences[index]
        if sentence in context.passage:
            return True
        if name.marks or name.below or (len(name.text) > 1 and name.text[0].isupper()):
            return True
        is_seen = context.sentence.sees_names_of(sentence)
        return is_seen and not context.is_replaced(sentence, [name.text])

    def _read_up_to(self, last: int) -> None:
        waiting = [*self._given, *range(self._read, last + 1)]
        self._given, self._read = [], max(self._read, last + 1)
        for index in waiting:
            text = self.outline.formulas[index].text
            for chain in readable_chains(text) if _EQUALS.search(text) else ():
                self._note(chain, index)

    def _note(self, chain: Chain, index: int) -> None:
        """Record the chain if it has the form `name = ...`."""
        first = chain.members[0]
        if not chain.signs or chain.signs[0].text not in ("=", ":="):
            return
        if not 0 < len(first.tokens) <= _LONGEST_NAME or first.node is None:
            return
        name = first.node.parts[0] if _is_a_square(first.node) else first.node
        if name.head.kind is not Kind.NAME:
            return
        if not _is_complexity(name):
            self.entries[name.head].append((index, first, chain.members[1]))
        elif suprema := _suprema(chain.members[1]):
            # Once a convention is fixed, an equation about another class is a result.
            classes = {each for part in name.arguments for each in part.names()}
            is_own = any(node.below and classes & set(node.below.names()) for node in suprema)
            if (is_own and len(chain.signs) == 1) or _convention(name) not in self.entries:
                self.entries[_convention(name)].append((index, first, chain.members[1]))


def _is_a_square(node: Node) -> bool:
    return node.kind is Kind.POWER and node.parts[1].is_a(Kind.NUMBER, "2")


@dataclass(frozen=True)
class NamesAt:
    """What the names mean at one place."""

    glossary: Glossary
    context: Context

    def definition(self, node: Node) -> Definition | None:
        return self.glossary.definition(node, self.context)

    def is_mean(self, node: Node) -> bool:
        return node.text in self.context.means


def declared(table: Mapping[str, Iterable[str]]) -> list[tuple[str, str, Node]]:
    """Each name in a notation table, with the author's LaTeX and its tree."""
    found = []
    for name, spellings in table.items():
        for latex in spellings:
            with suppress(InputError):
                found.append((name, latex, read_tree(latex)))
    return found


def told_traits(declarations: list[tuple[str, str, Node]]) -> dict[Node, Traits]:
    """The traits of the quantities among the declarations, with or without their arguments.

    The sample size is listed too, with none.
    """
    told = {}
    for name, _, node in declarations:
        if name == "m":
            told[node] = Traits()
        elif role := _roles().get(name):
            leaning = {Role.TRUE: -2, Role.EMPIRICAL: 3}.get(role, 0)
            scale = traits_of(node).scale
            sort = "risk" if leaning else sort_of(role)
            told[node.head] = Traits((sort,), leaning, (scale or "risk") if leaning else "")
    return told


@cache
def _roles() -> dict[str, Role]:
    meanings = (item for entry in recognised().values() for item in entry.meanings.items())
    return {symbol.name: use.concept.role for symbol, use in meanings}
