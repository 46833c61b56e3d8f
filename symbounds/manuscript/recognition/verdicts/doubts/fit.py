"""A claim in its setting, together with the theorem that its formula fits."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import sympy

from symbounds.core.symbols import epsilon, m
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.outline.outline_cues import FORMULA, caseless
from symbounds.manuscript.outline.relations import Chain, names_in, readable_chains
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.moments import VALUE
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.surroundings import Surroundings
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.search.templates import Template
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, by_name
from symbounds.manuscript.recognition.symbols.written_operators import is_series
from symbounds.manuscript.recognition.verdicts.situation import Situation

_ARITHMETIC = (Kind.SUM, Kind.NEGATION, Kind.PRODUCT, Kind.RECIPROCAL, Kind.POWER, Kind.ROOT)


class Excerpt(NamedTuple):
    """A part of the formula whose text is `source`."""

    source: str
    node: Node

    @property
    def latex(self) -> str:
        return written(self.source, self.node)

    @property
    def is_computed(self) -> bool:
        """Whether it is arithmetic, or a known function such as a logarithm."""
        return self.node.kind in (*_ARITHMETIC, Kind.CALL) and not is_series(self.node)


@dataclass(frozen=True)
class Fit(Situation):
    binding: Binding

    @property
    def template(self) -> Template:
        return self.binding.template

    @property
    def context(self) -> Surroundings:
        return self.setting.context

    @property
    def is_of_a_class(self) -> bool:
        """Whether the theorem holds for several members at once."""
        return bool(self.template.statement.members)

    @property
    def is_of_several_draws(self) -> bool:
        return bool(self.binding.raw.get(m, 1) != 1)

    @property
    def has_a_guess(self) -> bool:
        return any(option.guessed for option in self.binding.options)

    @property
    def size(self) -> BoundAtom | None:
        """The author's symbol for the sample size."""
        return self.setting.reader.atoms.get(self.binding.raw.get(m))

    @property
    def member(self) -> Excerpt | None:
        """The h of a claim about the risk R(h)."""
        risk = self.subject.true if self.subject.scale == "risk" else None
        return (
            Excerpt(risk.source, risk.node.arguments[0]) if risk and risk.node.arguments else None
        )

    @property
    def averaged(self) -> Node | None:
        """The Y of a centre that is written or defined as `E[Y]`."""
        centre = self.subject.true
        if centre is None or self.subject.kind not in ("gap", VALUE):
            return None
        value = self.unfolded(centre).node
        return value.parts[0] if value.is_a(Kind.OPERATOR, "E") else None

    @cached_property
    def parameters(self) -> list[BoundAtom]:
        """The author's symbols that bound something in the theorem. A mean of a gap does not."""
        subject, atoms = self.subject, self.setting.reader.atoms
        others = (m, epsilon, *self.binding.view.pinned)
        values = (value for symbol, value in self.binding.raw.items() if symbol not in others)
        used = [atoms[s] for value in values for s in by_name(value.free_symbols) if s in atoms]
        if subject.kind == "gap":
            return [atom for atom in used if atom != subject.true]
        return [*used, subject.true] if subject.true and subject.empirical else used

    @cached_property
    def terms(self) -> list[Excerpt]:
        """What the estimate sums, or the one variable, and then what the text defines that as."""
        estimate = self.subject.empirical or self.subject.true
        if estimate is None:
            return []
        source, value = self.unfolded(estimate)
        own = [Excerpt(source, term) for term in terms_of(value)]
        if not own and estimate.scale == "risk":
            return list(self._definitions(Node(Kind.APPLY, parts=(Node(Kind.NAME, "ell"),))))
        if not own and estimate.node.kind is Kind.OPERATOR:  # a maximum, or a moment
            own = [Excerpt(source, Node(Kind.NAME, letter)) for letter in sorted(estimate.terms)]
        own = own or [Excerpt(estimate.source, estimate.node)]
        return [*own, *(each for term in own for each in self._definitions(term.node))]

    @property
    def variables(self) -> set[str]:
        """The letters of the random variables that the claim itself names as its terms."""
        return {term.node.text for term in self.terms[:1] if term.node.kind is Kind.NAME}

    def _definitions(self, term: Node) -> Iterator[Excerpt]:
        """Those of a function, or of a variable at any index."""
        if term.kind is Kind.APPLY and (known := self.setting.reader.names.definition(term)):
            yield Excerpt(known.source, known.value)
        is_a_variable = term.kind is Kind.NAME and (term.below or term.text in notation.VARIABLES)
        for chain in self.chains(self.setting.about_variables if is_a_variable else ()):
            if not chain.signs or chain.signs[0].text not in ("=", ":="):
                continue
            name, value = chain.members[0].node, chain.members[1]
            if name and value.node and name.is_a(Kind.NAME, term.text) and not name.marks:
                is_alike = (name.below is None) == (term.below is None)
                if is_alike or (name.below and "bar" in term.marks):
                    yield Excerpt(value.source, value.node)

    def unfolded(self, atom: BoundAtom) -> Excerpt:
        """What the text defines a name to be, or else the atom itself."""
        known = self.setting.reader.names.definition(atom.node)
        return Excerpt(known.source, known.value) if known else Excerpt(atom.source, atom.node)

    def chains(self, sentences: Iterable[Sentence]) -> Iterator[Chain]:
        """The statements in their formulas, but for the claim's own."""
        places = (at for one in sentences for at in one.formulas if at != self.context.index)
        return (chain for at in places for chain in readable_chains(self.context.formulas[at].text))

    def letters_called(self, words: re.Pattern[str]) -> set[str]:
        """The letters in each clause in force that has these words."""
        found: set[str] = set()
        for sentence in self.context.in_force(words):
            places = iter(sentence.formulas)
            for clause in setting_cues.NEXT_CLAUSE.split(sentence.words):
                own = [next(places) for _ in range(clause.count(FORMULA))]
                texts = [self.context.formulas[at].text for at in own if at != self.context.index]
                if words.search(" ".join([clause, *texts])):
                    found = found.union(*map(names_in, texts))
        return found

    def negates(self, cue: str) -> bool:
        """Whether the passage has one of the words of `notation.CUES` only to take it back."""
        return not set(self.context.passage).isdisjoint(self.context.negating(notation.CUES[cue]))

    def is_called(self, key: str, atom: BoundAtom) -> bool:
        """Whether a fact with this key gives the letter, or a power or root of it."""
        values = (fact.nodes[-1] for fact in self.setting.facts_about_variables(key))
        return bool(atom.letter) and any(_base_of(value) == atom.node for value in values)

    def is_described(self, latex: str, words: str) -> bool:
        """Whether a sentence in force has these words right before or soon after the name."""
        name = rf"\$\s*{re.escape(latex)}\s*(\$|(:?=|>|\\in)[^$]*\$)"
        cue = caseless(rf"({words})[^$.,;]{{0,12}}{name}|{name}((?! and )[^$.,;]){{0,25}}({words})")
        return any(cue.search(each.text) for each in self.context.in_force(caseless(words)))


def is_at_least(value: sympy.Expr, other: sympy.Expr) -> bool:
    """Whether it is a multiple of the other, by a number that is at least 1."""
    ratio = sympy.cancel(value / other)
    return bool(ratio.is_number and ratio.is_real and ratio >= 1)


def terms_of(node: Node) -> list[Node]:
    """The term of each sum within the node, or the last one of a sum with dots."""
    sums = (inner for inner in node.walk() if inner.is_a(Kind.OPERATOR, "sum") or is_series(inner))
    return [each.parts[-1] for each in sums]


def operands(node: Node) -> Iterator[Node]:
    """The node and all that it is computed from, without their scripts."""
    yield node
    for part in node.parts:
        yield from operands(part)


def comparisons_in(node: Node) -> list[Node]:
    """The comparisons of two things within it, as in an indicator or a probability."""
    chains = (inner for inner in operands(node) if inner.kind is Kind.CHAIN)
    return [chain for chain in chains if len(chain.parts) == 2]


def draws_in(node: Node) -> list[Node]:
    """The names within that are usual for random variables."""
    return [inner for inner in operands(node) if inner.is_a(Kind.NAME, *notation.DRAWN)]


def _base_of(node: Node) -> Node:
    return _base_of(node.parts[0]) if node.kind in (Kind.POWER, Kind.ROOT) else node
