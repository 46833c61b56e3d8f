"""Which of a document's facts are in force at a link."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, takewhile

from symbounds.core.errors import SymboundsError
from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.elaboration import fact_cues, letters, level_cues, reason_cues, trait_cues
from symbounds.manuscript.elaboration.descriptions import SIGN_TRAITS
from symbounds.manuscript.elaboration.document import UBIQUITOUS, Document, family_of
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.later_choices import with_choices
from symbounds.manuscript.elaboration.standpoint import Standpoint
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    atoms_in,
    in_order,
    is_a,
    name,
    names_in,
)
from symbounds.manuscript.outline import relations, scopes
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.outline_cues import PASSING, SETTING_TITLE
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition.context.declarations import Sort

MOST_SENTENCES = 120
"""How many earlier sentences about a link's names are read, nearest first."""
MOST_ASSERTIONS = 24
"""How many earlier assertions are tried, besides those that the author cites."""


@dataclass
class Knowledge:
    """What the text says around a link about the `names` in it, and about those that they lead to.

    `unread` has the letters of relations in force that could not be used. Each of the `groups` has
    names that are said to be independent of each other.
    """

    document: Document
    link: Link
    names: frozenset[Atom]
    facts: list[Fact] = field(default_factory=list)
    traits: dict[Atom, frozenset[str]] = field(default_factory=dict)
    sorts: dict[Atom, Sort] = field(default_factory=dict)
    unread: set[str] = field(default_factory=set)
    described: set[Atom] = field(default_factory=set)
    sentences: list[Sentence] = field(default_factory=list)
    groups: list[frozenset[Atom]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._own, self._standpoint = self.link.sentence, Standpoint(self.document, self.link)
        self._wanted = {each.letter for each in self.names} - UBIQUITOUS
        self._wanted |= self.document.letters(self._own) if self._standpoint.cited else set()
        self._wanted |= {"ell"} if trait_cues.NO_ERRORS.search(self.link.formula.text) else set()
        self._wanted |= {each.letter for each in self._events_about_it()}
        self._wanted.update(self._given_values())
        self._gone: set[Atom] = set()  # names that meant something else before
        self._defined: dict[Atom, Sentence] = {}
        self._bounded: dict[frozenset[Atom], Sentence] = {}
        self._assertions = 0
        for fact in self.document.statements.supposed_for(self.link):
            self._take(fact, self._own, set())
        for sentence in islice(self._relevant(), MOST_SENTENCES):
            self._read(sentence)
        self._read_far_definitions()
        self._keep_to_chosen_values()
        if trait_cues.COMPLEXITY.search(
            self.link.formula.text
        ):  # its definition gives sigma a meaning
            self.traits.setdefault(name("sigma"), SIGN_TRAITS)
        self._describe_the_sample()
        self.facts[:0] = self.document.statements.remarks(self.link)
        # `z >= 0` and `z <= 0` are two cases. Together they would make anything hold at z = 0.
        gaps = {fact.claim.gap for fact in self.facts if fact.claim.sign in (">", ">=")}
        self.facts = [f for f in self.facts if f.claim.sign == "=" or -f.claim.gap not in gaps]
        with suppress(SymboundsError):  # a choice may leave an earlier formula undefined
            quantifiers = self.document.statements.quantifiers
            self.facts = with_choices(self.facts, self.names, self.traits, quantifiers)

    def is_cited(self, sentence: Sentence) -> bool:
        return self._standpoint.is_cited(sentence)

    @property
    def antecedents(self) -> list[Link]:
        return self.document.statements.antecedents(self.link)

    @property
    def is_citing(self) -> bool:
        return bool(self._standpoint.cited)

    @property
    def has_proof(self) -> bool:
        return self._standpoint.sentence is not self._own

    @property
    def is_derived(self) -> bool:
        """Whether the text gives the link as a consequence of what it has shown."""
        is_in_proof = any(scope.kind is scopes.ScopeKind.PROOF for scope in self._standpoint.open)
        return is_in_proof or bool(
            self._standpoint.cited or reason_cues.DERIVING.search(self._own.words)
        )

    @property
    def around(self) -> list[Sentence]:
        """The link's sentence and its neighbours, or all of its proof."""
        scope, at = self._own.scope, self._own.position
        near = (
            scope.parts
            if scope.kind is scopes.ScopeKind.PROOF
            else scope.parts[max(at - 3, 0) : at + 3]
        )
        return [part for part in near if isinstance(part, Sentence)]

    @cached_property
    def reasons(self) -> str:
        """The words beside the link and before its display, as the author typed them."""
        span = self.link.span
        end = span.source.text.find("\n", span.end)
        return f"{self._own.words} {span.source.text[span.start : end if end > 0 else None][:600]}"

    @cached_property
    def _on_events(self) -> set[Sentence]:
        """The sentences that suppose a named event which the text has not left since."""
        own, worded = self._own, self.document.statements.worded
        stated = (each for scope in self._standpoint.proved for each in scope.sentences())
        earlier = [*stated, *(each for each in self.around if each.position < own.position)]
        since = takewhile(
            lambda s: not level_cues.OFF_AN_EVENT.search(s.text), (own, *earlier[::-1])
        )
        cued = (each for each in (own, *since) if level_cues.ABOUT_AN_EVENT.search(each.words))
        return {each for each in cued if any(fact.is_likely for fact in worded.of(each))}

    def _events_about_it(self) -> Iterator[Atom]:
        """The names of events that are defined close by. Their chances may be given later."""
        statements = self.document.statements
        naming = (each for each in self.around if "event" in each.words)
        for link in (link for each in naming for link in statements.links_of.get(each, ())):
            for fact in statements.facts(link):
                if is_a(fact.subject, Head.HOLDS) and self.names & names_in(fact.value):
                    yield from names_in(fact.subject)

    def _given_values(self) -> Iterator[str]:
        """The letters of a `b - a = 1` that leads up to the link. The link may have lost them."""
        for link in self.document.statements.links_of[self._own]:
            is_a_value = link.sign == "=" and link.right.node and not link.right.letters
            if is_a_value and link.index < self.link.index:
                yield from link.left.letters - UBIQUITOUS

    def _relevant(self) -> Iterator[Sentence]:
        document, own = self.document, self._own
        explanation = own.explanation
        yield own
        if explanation in document.order and explanation:
            yield explanation
        for at in range(document.order[self._standpoint.sentence], -1, -1):
            if (sentence := document.sentences[at]) in (own, explanation):
                continue
            if sentence.scope in self._standpoint.open and sentence in document.new_cases:
                if document.letters(sentence) & self._wanted:
                    yield sentence
                self._standpoint.closed_cases.add(sentence.scope)
            elif sentence in self._on_events or not self._wanted.isdisjoint(
                document.letters(sentence)
            ):
                yield sentence

    def _read(self, sentence: Sentence) -> None:
        statements, holds = self.document.statements, self._standpoint.hypotheses_hold(sentence)
        if holds and self._standpoint.is_left_out(sentence):
            self.unread |= self.document.letters(sentence)
            return
        if not (
            holds
            or sentence.scope in self._standpoint.open
            or self._own.sees_names_of(sentence)
            or self._standpoint.is_cited(sentence)
        ):
            return
        self.sentences += [sentence] * holds
        redefined: set[Atom] = set()
        if not holds and self._standpoint.is_remarked_on(sentence):
            for fact in statements.as_guesses(sentence):
                self._take(fact, sentence, redefined)
        for link in reversed(statements.links_of.get(sentence, ())):
            if self._standpoint.may_use(link, holds) and self._is_about_wanted(link):
                facts = statements.facts(link)
                if not facts and link.sign not in ("in", "sim", "to", "subset"):
                    self.unread |= _letters_of(link)
                for fact in facts:
                    self._take(fact, sentence, redefined)
        is_supposed = holds and not self._standpoint.is_to_be_shown(sentence)
        for fact in statements.worded.of(sentence):
            is_in_force = is_supposed and (not fact.is_likely or sentence in self._on_events)
            is_defined = fact.status is Status.DEFINED and not PASSING.match(sentence.words)
            if is_in_force or is_defined:
                self._take(fact, sentence, redefined)
        if is_supposed:
            self._describe(sentence)
        if sentence is self._own and sentence in self.document.new_cases:
            self._standpoint.closed_cases.add(sentence.scope)
        self._gone |= redefined | (self.document.named(sentence) if holds else set())

    def _keep_to_chosen_values(self) -> None:
        """What is said of an index or a point that the text has picked is said of that one."""
        chosen = {f.optimum or f.subject for f in self.facts if f.status is Status.DEFINED}
        chosen.update(*map(self.document.statements.quantifiers.particular, self.sentences))
        chosen -= {each for each in chosen if each and each.letter in letters.POSITIVE - {"t"}}
        for at, fact in enumerate(self.facts):
            if fact.status is not Status.DEFINED and (own := fact.implicit & chosen):
                variables, implicit = fact.variables - own, fact.implicit - own
                self.facts[at] = replace(fact, variables=variables, implicit=implicit)

    def _read_far_definitions(self) -> None:
        """A function that a definition names keeps its meaning in later chapters."""
        taken = {fact.subject.family for fact in self.facts if fact.subject}
        for each in in_order(self.names - taken - self._gone):
            links = self.document.definitions.get(each.letter, ())
            earlier = (link for link in reversed(links) if link.index < self.link.index)
            facts = (fact for link in earlier for fact in self.document.statements.facts(link))
            own = (f for f in facts if f.subject and f.subject.family == each and f.subject.parts)
            is_telling = bool(each.marks) or each.letter not in letters.FUNCTIONS | letters.DATA
            self.facts += islice(own, int(is_telling))

    def _describe(self, sentence: Sentence) -> None:
        for description in self.document.statements.worded.descriptions(sentence):
            if "independent" in description.traits:
                self.groups.append(frozenset(map(family_of, description.names)))
            for atom in set(map(family_of, description.names)) - self._gone:
                self.traits[atom] = self.traits.get(atom, frozenset()) | description.traits
        is_here = sentence.scope.section is self._own.scope.section
        for index in sentence.formulas:
            for each in self.document.meanings.declarations.of(index):
                is_kept = is_here or each.name.text in letters.COUNTS | {"delta"}
                if (
                    each.sort
                    and is_kept
                    and not each.name.below
                    and family_of(each.name) not in self._gone
                ):
                    self.sorts.setdefault(family_of(each.name), each.sort)
            chains = relations.readable_chains(self.document.outline.formulas[index].text)
            if not any(chain.signs for chain in chains):
                nodes = (chain.members[0].node for chain in chains)
                self.described |= {
                    family_of(n) for n in nodes if n and n.kind is Kind.NAME
                } - self._gone

    def _describe_the_sample(self) -> None:
        """What words say of "the sample" holds of its points, unless they are described too."""
        points = [each for each in self.names if each.letter in letters.DATA]
        said = frozenset().union(*(self.traits.get(each, ()) for each in points))
        if points and said.isdisjoint(("random", "constant", "entangled", "adapted")):
            near = (self._own, *self._own.lead_in)
            if any(trait_cues.IID_SAMPLE.search(each.words) for each in near):
                for each in points:
                    self.traits[each] = self.traits.get(each, frozenset()) | {"independent"}
        primed = [each for each in self.names if each.marks == ["prime"]]
        if primed and any(trait_cues.NEIGHBOURING.search(each.words) for each in self.around):
            for each in primed:
                self.traits[each] = self.traits.get(each, frozenset()) | {"neighbour"}

    def _is_about_wanted(self, link: Link) -> bool:
        return not self._wanted.isdisjoint(relations.names_in(link.formula.text))

    def _take(self, fact: Fact, sentence: Sentence, redefined: set[Atom]) -> None:
        free = names_in(fact.claim.gap) - fact.variables
        if not free.isdisjoint(self._gone) or self._is_unwanted(fact):
            return
        if self._is_forgotten(fact, sentence) or self._is_of_one_value(fact, sentence):
            return
        if self._is_a_replaced_range(fact, sentence):
            # It gives nothing now, but keeps that range from being taken for granted.
            fact = replace(fact, guards=(fact.claim,))
        if fact.status is Status.DEFINED and fact.subject and fact.subject.family:
            if self._defined.setdefault(fact.subject, sentence) is not sentence:
                # The later definition is of another thing, and so is all that was said in between.
                self._gone.add(fact.subject.family)
                self.facts = [f for f in self.facts if not self._is_about_old(f, fact.subject)]
                return
        elif fact.status is Status.ASSUMED and not fact.variables:
            # Of two suppositions about the same names, in other sentences, the later one counts.
            about = frozenset(fact.claim.gap.free_symbols)
            if self._bounded.setdefault(about, sentence) is not sentence:
                return
        elif fact.status is Status.ASSERTED:
            self._assertions += not self._standpoint.is_cited(sentence)
            if self._assertions > MOST_ASSERTIONS and not self._standpoint.is_cited(sentence):
                self.unread |= {each.letter for each in free}
                return
            fact = self._under_its_hypotheses(fact, sentence)
            if sentence is self._own or self._standpoint.is_cited_itself(sentence):
                fact = replace(fact, is_pointed_to=True)
        if fact.status is not Status.ASSERTED or len(self._wanted) < 12:
            self._wanted |= {each.letter for each in free} - UBIQUITOUS
        if fact.status is Status.ASSUMED and sentence.introduces and self._is_a_range(fact):
            self._defined |= dict.fromkeys(self.names & fact.claim.gap.free_symbols, sentence)
        self.facts.append(fact)

    def _is_unwanted(self, fact: Fact) -> bool:
        if fact.is_likely and not fact.links:
            return False  # an event is supposed, and its definition says of what it speaks
        names = names_in(fact.claim.gap)
        if names <= fact.variables:  # it is about what its guards name, as the members of a class
            names = names.union(*(names_in(guard.gap) for guard in fact.guards))
        return self._wanted.isdisjoint(each.letter for each in names)

    def _is_forgotten(self, fact: Fact, sentence: Sentence) -> bool:
        """Most letters are too soon used again for a range or a value to outlast its section."""
        is_here = sentence.scope.section is self._own.scope.section
        if is_here or sentence.is_lasting or sentence.scope in self._standpoint.proved:
            return False
        atoms = atoms_in(fact.claim.gap)
        is_usual = all(atom.letter in letters.POSITIVE | letters.COUNTS for atom in atoms)
        is_short_lived = all(atom.is_a(Head.NAME) for atom in atoms) and not (
            is_usual and not fact.subject
        )
        return is_short_lived and not SETTING_TITLE.search(sentence.scope.section.title)

    @cached_property
    def _for_all(self) -> frozenset[Atom]:
        """The names that the link is claimed for all values of, whatever they stood for before."""
        quantified = self.document.statements.quantifiers.quantified(self._own)
        return frozenset() if fact_cues.SUCH.search(self._own.words) else quantified & self.names

    def _is_of_one_value(self, fact: Fact, sentence: Sentence) -> bool:
        """Whether it is about a value that the text had picked, where the link is about all.

        What was shown of an arbitrary value holds of all, and a range that is not given anew stays.
        """
        names = self._for_all & names_in(fact.claim.gap) - (fact.variables - fact.implicit)
        if not names:
            return False
        if sentence in (self._own, self._own.explanation):
            return fact.subject in names and fact.value.is_number
        statements = self.document.statements
        if fact.status is Status.ASSERTED:
            is_closed = (
                sentence.scope not in self._standpoint.open
                and sentence.scope.kind is scopes.ScopeKind.STATEMENT
            )
            sources = sentence.scope.sentences() if is_closed else [sentence]
            return any(not names.isdisjoint(statements.quantifiers.particular(s)) for s in sources)
        if fact.status is Status.DEFINED:
            return fact.subject in names
        atoms = atoms_in(fact.claim.gap)
        if not all(a.is_a(Head.NAME) or a.label == "in" for a in atoms):
            return not names <= fact.variables
        ranged = (link.left.node for link in statements.links_of[self._own] if link.sign == "in")
        return any(node and family_of(node) in names for node in ranged)

    def _is_a_replaced_range(self, fact: Fact, sentence: Sentence) -> bool:
        """Whether it limits an earlier "for all", whose variable is now limited anew."""
        statements = self.document.statements
        if sentence is self._own or fact.status is not Status.ASSUMED or not self._for_all:
            return False
        names = self._for_all & statements.quantifiers.quantified(sentence)
        atoms = {*atoms_in(fact.claim.gap)}
        own = (
            each.left.node for each in statements.links_of[self._own] if not each.formula.display
        )
        is_anew = any(node and family_of(node) in names & atoms for node in own)
        return is_anew and len(atoms) > 1 and all(atom.is_a(Head.NAME) for atom in atoms)

    def _is_a_range(self, fact: Fact) -> bool:
        return len(fact.claim.gap.free_symbols) == 1

    def _is_about_old(self, fact: Fact, subject: Atom) -> bool:
        newer = (f for f in self.facts if f.subject == subject and f.status is Status.DEFINED)
        since = next((self.facts.index(each) for each in newer), len(self.facts))
        return self.facts.index(fact) > since and subject.family in names_in(fact.claim.gap)

    def _under_its_hypotheses(self, fact: Fact, sentence: Sentence) -> Fact:
        """An assertion of a closed statement, or of an earlier sentence, brings its conditions."""
        is_closed = sentence.scope not in self._standpoint.open
        sources = list(sentence.scope.sentences()) if is_closed else [sentence]
        if sentence is self._own or (not is_closed and self._standpoint.hypotheses_hold(sentence)):
            return fact
        statements = self.document.statements
        guards = [each.claim for source in sources for each in statements.hypotheses(source)]
        return replace(fact, guards=tuple(dict.fromkeys((*fact.guards, *guards))))


def _letters_of(link: Link) -> set[str]:
    nodes = (member.node for member in (link.left, link.right))
    found = {letter for node in nodes if node for letter in node.names()}
    return (
        found if link.left.node and link.right.node else set(relations.names_in(link.formula.text))
    )
