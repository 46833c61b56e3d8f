"""The names that a manuscript has defined so far, and the notation that its author declared."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from symbounds.core.errors import InputError
from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.groups import grouped
from symbounds.latex.read.scanner import tokenize
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.outline_cues import PASSING, caseless
from symbounds.manuscript.outline.relations import Chain, Member, readable_chains
from symbounds.manuscript.recognised_entries import recognised
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.sentences import Sentences
from symbounds.manuscript.recognition.context.surroundings import Surroundings
from symbounds.manuscript.recognition.notation import UNNORMALISED
from symbounds.manuscript.recognition.symbols.bound_atoms import Definition
from symbounds.manuscript.recognition.symbols.name_traits import (
    EMPIRICAL_COMPLEXITY,
    Traits,
    sort_of,
    traits_of,
)
from symbounds.statements.concepts import Quantity, Role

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
        self.entries: defaultdict[Node, list[tuple[int, Node | None, Member]]] = defaultdict(list)
        self._read = 0
        self._given = [at for at, sentence in self.outline.sentences.items() if sentence.given]

    def definition(self, node: Node, context: Surroundings) -> Definition | None:
        """The definition of a name that holds at a place: that of its sentence, or the last."""
        self._read_up_to(max([context.index, *context.after]))
        name = _convention(node) if _is_complexity(node) else node.head
        entries = self.entries.get(name, [])
        later = [entry for entry in entries if entry[0] in context.after]
        earlier = [e for e in reversed(entries) if e[0] < context.index or e[0] in context.before]
        for index, first, second in (*later, *earlier[:_NEAREST]):
            if second.node and self._holds(name, index, context):
                return Definition(index, second.source, first or second.node, second.node)
        return None

    def _holds(self, name: Node, index: int, context: Surroundings) -> bool:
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
            if index and setting_cues.NAMING_AN_EVENT.fullmatch(
                self.outline.formulas[index].before[:80]
            ):
                self._note_event(index)
            if index and setting_cues.NAMING.fullmatch(self.outline.formulas[index].before[:20]):
                self._note_in_words(index)
            for chain in readable_chains(text) if _EQUALS.search(text) else ():
                self._note(chain, index)

    def _note_event(self, index: int) -> None:
        """Record "let $A$ be the event that $...$"."""
        names = readable_chains(self.outline.formulas[index - 1].text)
        text = self.outline.formulas[index].text
        if (
            len(names) == len(readable_chains(text)) == 1
            and not names[0].signs
            and (name := names[0].members[0].node)
        ):
            event = Member(text, tuple(grouped(tokenize(text))))
            self.entries[name].append((index, None, event))

    def _note_in_words(self, index: int) -> None:
        r"""Record "define $S$ to be $\sum_i X_i$"."""
        name, value = (self.outline.formulas[at] for at in (index - 1, index))
        chains = (*readable_chains(name.text), *readable_chains(value.text))
        is_whole = setting_cues.CLAUSE_END.match(value.after) or value.display
        if len(chains) == 2 and is_whole and not any(chain.signs for chain in chains):
            first, second = (chain.members[0] for chain in chains)
            if first.node and first.node.kind is Kind.NAME and second.node and second.node.parts:
                self.entries[first.node].append((index, first.node, second))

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
            self.entries[name.head].append((index, first.node, chain.members[1]))
        elif suprema := _suprema(chain.members[1]):
            # Once a convention is fixed, an equation about another class is a result.
            classes = {each for part in name.arguments for each in part.names()}
            is_own = any(node.below and classes & set(node.below.names()) for node in suprema)
            if (is_own and len(chain.signs) == 1) or _convention(name) not in self.entries:
                self.entries[_convention(name)].append((index, first.node, chain.members[1]))


def _is_a_square(node: Node) -> bool:
    return node.kind is Kind.POWER and node.parts[1].is_a(Kind.NUMBER, "2")


@dataclass(frozen=True)
class NamesAt:
    """What the names mean at one place."""

    glossary: Glossary
    context: Surroundings

    def definition(self, node: Node) -> Definition | None:
        return self.glossary.definition(node, self.context)

    def value(self, node: Node) -> Definition | None:
        """The definition, if it is surely still meant, so that its value may be put in.

        A number that a letter was given further up belongs to an example or to a case.
        """
        context, definition = self.context, self.definition(node)
        if definition is None or definition.place in context.near:
            return definition
        sentence = context.outline.sentences[definition.place]
        is_passing = PASSING.match(sentence.words) or not definition.value.names()
        is_gone = is_passing or context.is_replaced(sentence, [node.head.text])
        return definition if context.sentence.sees_names_of(sentence) and not is_gone else None

    def is_mean(self, node: Node) -> bool:
        return node.text in self.context.means

    @property
    def random_letters(self) -> frozenset[str]:
        return self.context.random_letters

    def mentions(self, cue: str) -> bool:
        return self.context.mentions(cue)

    def is_total(self, node: Node) -> bool:
        """Whether the nearest sentence that says what the letter is calls it a sum or a count."""
        if node.kind is not Kind.NAME or node.marks or not node.text.isupper():
            return False
        for sentence in self.context.in_force(setting_cues.TOTAL):
            texts = (match["name"] for match in setting_cues.TOTAL.finditer(sentence.text))
            names = (chain.members[0].node for text in texts for chain in readable_chains(text))
            if node in names:
                return not self.context.is_replaced(sentence, [node.text])
        return False

    def trials(self, node: Node) -> tuple[str, Node] | None:
        """The number of trials, with its formula, if words say that the name sums so many."""
        sentences = self.context.in_force(setting_cues.TOTAL) if self.is_total(node) else ()
        counts = (m for one in sentences for m in setting_cues.TOTAL.finditer(one.text))
        trials = next((m["trials"] for m in counts if m["name"].strip() == node.text), None)
        return (trials, read_tree(trials)) if trials else None

    def is_fixed(self, point: Node) -> bool:
        """Whether a vector is a plain letter of which nothing says that the noise decides it."""
        context = self.context
        is_plain = point.kind is Kind.NAME and set(point.marks) <= {"bold"} and point.text.islower()
        if not is_plain or self.law(point) or self.definition(point):
            return False
        said = (one for one in context.passage if point.text in context.letters_in(one))
        return not any(setting_cues.DEPENDING.search(one.text) for one in said)

    def is_unit(self, latex: str) -> bool:
        """Whether the text in force gives this vector the length 1."""
        words = caseless(setting_cues.A_UNIT.format(name=re.escape(latex)))
        return self.context.stating(words) is not None

    def has_members(self, node: Node) -> bool:
        r"""Whether it is a bare capital, and its sentence has something `\in` it."""
        is_capital = node == Node(Kind.NAME, node.text) and re.fullmatch("[A-Z]", node.text)
        member = rf"\\in\s*{node.text}(?![\w(^])"
        return bool(is_capital and re.search(member, self.context.sentence.text))

    def law(self, node: Node) -> tuple[str, Node] | None:
        """The nearest law that the text in force gives its letter, with its formula."""
        laws = (law for law in self.context.facts_in_force("law") if law.about == node.text)
        return next(((law.source, law.nodes[0]) for law in laws), None)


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
        elif quantity := _quantities().get(name):
            empiricality = {Role.TRUE: -2, Role.EMPIRICAL: 3}.get(quantity.role, 0)
            scale = traits_of(node).scale
            sort = "risk" if empiricality else sort_of(quantity)
            told[node.head] = Traits(
                (sort,), empiricality, (scale or "risk") if empiricality else ""
            )
    return told


@cache
def _quantities() -> dict[str, Quantity]:
    meanings = (item for entry in recognised().values() for item in entry.meanings.items())
    return {symbol.name: use.concept for symbol, use in reversed(list(meanings))}
