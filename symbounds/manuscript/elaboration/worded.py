"""The facts that a sentence states in words."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

import sympy

from symbounds.core.errors import SymboundsError
from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.elaboration import fact_cues, trait_cues
from symbounds.manuscript.elaboration.braces import braced_facts
from symbounds.manuscript.elaboration.comparisons import (
    ZeroComparison,
    compared,
    conditions,
    holding,
)
from symbounds.manuscript.elaboration.descriptions import Description, descriptions_in, subjects
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.indices import (
    free_indices,
    general_member,
)
from symbounds.manuscript.elaboration.meanings import Meanings
from symbounds.manuscript.elaboration.named_events import supposed_at
from symbounds.manuscript.elaboration.properties import Property, properties_in
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    atoms_in,
    fresh,
    member,
    name,
    names_in,
    replaced,
    substituted,
)
from symbounds.manuscript.outline.outline_cues import DEFINING, SUPPOSING
from symbounds.manuscript.outline.qualifiers import affirms
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.outline.scopes import Sentence

_ANY = {
    name("upsilon", *["prime"] * count): name(letter, "@0") for count, letter in enumerate("uv", 1)
}
"""What stands for each of a template's `ANY_VALUES`."""
_LOSS, _ARGUMENTS = name("ell"), [name("u", f"@{at}") for at in range(3)]
ERM = "minimises the empirical risk"


class WordedFacts:
    def __init__(self, meanings: Meanings) -> None:
        self.meanings, self.outline = meanings, meanings.outline
        self.descriptions = cache(lambda sentence: [*descriptions_in(self.outline, sentence)])
        self.of = cache(self._in_words)
        self.braced = cache(lambda index: [*braced_facts(meanings, index)])

    def _in_words(self, sentence: Sentence) -> list[Fact]:
        """The facts that stand in words, such as "a positive x" and "with mean zero"."""
        found: list[Fact] = []
        for index in sentence.formulas:
            found += (
                each.fact for each in self.braced(index) if each.fact.status is Status.DEFINED
            )
            with suppress(SymboundsError):
                found += self._abbreviation(index)
                found += self._declared(index)
                found += self._minimiser(index)
                found += self._exclusions(index)
                found += self._inclusion(index)
                found += self._lipschitz(index)
                found += supposed_at(self.meanings, index)
        for description in self.descriptions(sentence):
            with suppress(SymboundsError):
                found += self._described(description)
        for each in properties_in(self.outline, sentence):
            with suppress(SymboundsError):
                found += self._property(each)
        return [replace(fact, variables=fact.implicit | fact.variables) for fact in found]

    def _worded(self, claim: ZeroComparison, index: int, subject: Atom | None = None) -> Fact:
        implicit = free_indices(claim.gap)
        places = (self.outline.formulas[index].span(),)
        return Fact(claim, Status.ASSUMED, subject, implicit=implicit, places=places)

    def _property(self, said: Property) -> Iterator[Fact]:
        chains = readable_chains(f"{said.text}, {said.guard}" if said.guard else said.text)
        members = [member for chain in chains for member in chain.members]
        nodes = [member.node for member in members if member.node]
        if len(nodes) != len(members) or len(nodes) != 2 + 2 * bool(said.guard):
            return
        reader = self.meanings.plain_elaborator(said.index, nodes, members[0].source)
        left, right = (substituted(reader.lower(node), _ANY) for node in nodes[:2])
        claim = compared(left, chains[0].signs[0].text, right)
        ranges = [reader.membership(reader.anything(nodes[2]), nodes[3])] if said.guard else []
        is_named = claim.sign == "=" and isinstance(left, Atom)
        yield replace(
            self._worded(claim, said.index, left if is_named else None),
            variables=names_in(claim.gap).intersection(_ANY.values()),
            guards=tuple(each for event in ranges for each in conditions(substituted(event, _ANY))),
            is_convention=said.is_convention,
        )

    def _declared(self, index: int) -> Iterator[Fact]:
        """Signs in words, and those of a set such as the positive reals."""
        text = self.outline.formulas[index].text
        if not self.outline.formulas[index].display and not {"<", ">"} & set(text):
            for each in self.meanings.declarations.of(index):
                for sign, limit in each.limits if "\\le" not in text and "\\ge" not in text else ():
                    if not limit.start and not limit.end:
                        element = self.meanings.plain_elaborator(index, ()).scripted(each.name)
                        yield self._worded(compared(element, sign, sympy.S.Zero), index)

    def _exclusions(self, index: int) -> Iterator[Fact]:
        r"""What `g \notin H` says, which is no link."""
        formula = self.outline.formulas[index]
        chains = readable_chains(formula.text) if "notin" in formula.text else ()
        for chain in chains if len(chains) == 1 and not formula.display else ():
            nodes = [member.node for member in chain.members if member.node]
            is_plain = [sign.text for sign in chain.signs] == ["notin"] and len(nodes) == 2
            if is_plain and (
                DEFINING.search(formula.before) or fact_cues.FOR_ALL.search(formula.before)
            ):
                reader = self.meanings.plain_elaborator(index, nodes)
                event = reader.membership(reader.anything(nodes[0]), nodes[1])
                yield Fact(ZeroComparison(event, "="), Status.ASSUMED, places=(formula.span(),))

    def _inclusion(self, index: int) -> Iterator[Fact]:
        r"""What a supposed `F \subseteq G` says, which is no link either."""
        formula = self.outline.formulas[index]
        chains = readable_chains(formula.text) if "subset" in formula.text else ()
        is_supposed = DEFINING.search(formula.before) or SUPPOSING.search(formula.before)
        if len(chains) == 1 and is_supposed and [s.text for s in chains[0].signs] == ["subset"]:
            nodes = [each.node for each in chains[0].members if each.node]
            sets = map(self.meanings.plain_elaborator(index, nodes).anything, nodes)
            claims = [ZeroComparison(member(_ARGUMENTS[0], each) - 1, "=") for each in sets]
            if len(claims) == 2:
                own, guards = frozenset(_ARGUMENTS[:1]), (claims[0],)
                yield replace(self._worded(claims[1], index), variables=own, guards=guards)

    def _abbreviation(self, index: int) -> Iterator[Fact]:
        """As in "denote `s(b - a)` by u" and "`a + b`, which we call c"."""
        pair = self.outline.formulas[index : index + 2]
        before, after = pair[0].before[-60:], pair[0].after
        is_said = (
            fact_cues.DENOTED_BY.fullmatch(after) and affirms(before, fact_cues.DENOTING)
        ) or (fact_cues.WHICH_WE_CALL.fullmatch(after) and fact_cues.PRESENTING.search(before))
        chains = [readable_chains(each.text) for each in pair] if is_said else []
        if [*map(len, chains)] != [1, 1] or chains[1][0].signs:
            return
        long, short = (own[0].members[-1].node for own in chains)
        if long and short and short.kind is Kind.NAME and long.kind is not Kind.NAME:
            value = self.meanings.plain_elaborator(index, [long]).lower(long)
            named = self.meanings.plain_elaborator(index + 1, ()).scripted(short)
            is_plain = {sign.text for sign in chains[0][0].signs} <= {"="}
            if is_plain and named.family not in names_in(value):
                fact = self._worded(compared(named, "=", value), index, named)
                yield replace(fact, status=Status.DEFINED, implicit=free_indices(named))

    def _lipschitz(self, index: int) -> Iterator[Fact]:
        formula = self.outline.formulas[index]
        if trait_cues.LIPSCHITZ.match(formula.after) and len(names := subjects(formula.text)) == 1:
            constant = self.meanings.plain_elaborator(index, ()).scripted(names[0])
            yield self._worded(ZeroComparison(constant, ">="), index)

    def _minimiser(self, index: int) -> Iterator[Fact]:
        formulas = self.outline.formulas
        is_best = trait_cues.BEST_ON_THE_SAMPLE.match(formulas[index].after)
        if is_best and len(best := subjects(formulas[index].text)) == 1:
            learned = self.meanings.plain_elaborator(index, ()).scripted(best[0])
            fact = self._worded(holding(ERM, learned), index)
            yield replace(fact, implicit=frozenset())
        if index + 1 < len(formulas) and trait_cues.MINIMISING.fullmatch(formulas[index].after):
            best, objective = (subjects(formulas[at].text) for at in (index, index + 1))
            if len(best) == len(objective) == 1:
                reader = self.meanings.plain_elaborator(index, ())
                other = fresh(name(best[0].text), frozenset())
                values = (other, reader.scripted(best[0]))
                calls = [Atom(Head.CALL, "", (reader.scripted(objective[0]), v)) for v in values]
                fact = self._worded(ZeroComparison(calls[0] - calls[1], ">="), index)
                yield replace(fact, implicit=frozenset([other]))

    def _described(self, description: Description) -> Iterator[Fact]:
        reader = self.meanings.plain_elaborator(description.index, ())
        is_family = "dots" in self.outline.formulas[description.index].text
        atoms = (reader.scripted(node) for node in description.names)
        for element in dict.fromkeys(general_member(atom) if is_family else atom for atom in atoms):
            if "centred" in description.traits and "signs" not in description.traits:
                mean = Atom(Head.MEAN, "", (0, 1, element))
                yield self._worded(ZeroComparison(mean, "="), description.index, mean)
            if "nonnegative" in description.traits and "random" in description.traits:
                yield self._worded(ZeroComparison(element, ">="), description.index)
            if (at := description.interval) is not None:
                chains = readable_chains(self.outline.formulas[at].text)
                if (
                    len(chains) == 1
                    and not chains[0].signs
                    and (space := chains[0].members[0].node)
                ):
                    event = self.meanings.plain_elaborator(at, [space]).membership(element, space)
                    for fact in (self._worded(claim, at) for claim in conditions(event)):
                        yield from (fact, *at_every_argument(fact))


def at_every_argument(fact: Fact) -> Iterator[Fact]:
    """A range that is given to a loss is that of its values."""
    if fact.claim.sign != "=" and _LOSS in atoms_in(fact.claim.gap):
        for arguments in (_ARGUMENTS[:count] for count in (1, 2, 3)):
            gap = replaced(fact.claim.gap, _LOSS, Atom(Head.CALL, "", (_LOSS, *arguments)))
            yield replace(fact, claim=fact.claim._replace(gap=gap), variables=frozenset(arguments))
