"""The facts that each link states."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.elaboration import (
    fact_cues,
    letters,
    level_cues,
    named_events,
    reason_cues,
)
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, compared, conditions
from symbounds.manuscript.elaboration.events import ORDER, is_dots
from symbounds.manuscript.elaboration.facts import Fact, Status, at_every_member
from symbounds.manuscript.elaboration.implications import antecedents
from symbounds.manuscript.elaboration.indices import (
    free_indices,
    general_member,
    names_in_scripts,
    parameters_of,
)
from symbounds.manuscript.elaboration.levels import LinkLevels, text_with_its_level
from symbounds.manuscript.elaboration.link_status import (
    ROW_END,
    beside_it,
    enumerated,
    is_a_quantifier,
    is_a_tuning,
    status_of,
)
from symbounds.manuscript.elaboration.meanings import Meanings
from symbounds.manuscript.elaboration.quantifiers import FIRST_TWO, Quantifiers
from symbounds.manuscript.elaboration.step_atoms import (
    INFINITY,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    name,
    names_in,
    opened,
    parts_at,
    substituted,
)
from symbounds.manuscript.elaboration.worded import WordedFacts, at_every_argument
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.outline.outline_cues import FORMULA
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.outline.scopes import Sentence

_INLINE = re.compile(r"\$([^$]+)\$")
_ASIDE = re.compile(r"[\s.,]*(?:&|\\q?quad)[\s&]*\((.*)\)\s*", re.DOTALL)


class Statements:
    def __init__(self, meanings: Meanings, links: Sequence[Link]) -> None:
        self.meanings, self.outline = meanings, meanings.outline
        self.links_of: dict[Sentence, list[Link]] = {}
        for link in links:
            self.links_of.setdefault(link.sentence, []).append(link)
        self.worded, self.quantifiers = WordedFacts(meanings), Quantifiers(self.outline)
        self.facts = cache(self._facts)
        self.status = cache(lambda link: status_of(link, self.links_of[link.sentence]))
        self._plain = cache(lambda link: self._plain_facts(link, self.status(link)))
        self.antecedents = cache(lambda link: antecedents(link, self.links_of[link.sentence]))
        self.levels = LinkLevels(meanings, self.links_of)

    def supposed_for(self, link: Link) -> Iterator[Fact]:
        """What its antecedents say, of just the values that they show.

        One that holds only with some probability says nothing of a mean that it does not show.
        """
        is_likely = level_cues.LIKELY.search(link.sentence.words) is not None
        for each in self.antecedents(link):
            if is_likely and _has_a_mean(link) and not _has_a_mean(each):
                continue
            yield from self._plain_facts(each, Status.ASSUMED)

    def _plain_facts(self, link: Link, status: Status | None) -> list[Fact]:
        """What a link says, before any variable is taken to stand for all its values."""
        with suppress(SymboundsError):
            if status is None:
                others = [each for each in self.links_of[link.sentence] if each is not link]
                every = self.quantifiers.quantified(link.sentence)
                return [*named_events.defined_in_words(self.meanings, link, others, every)]
            if items := enumerated(link):
                return [*self._enumeration(link, items)]
            if link.sign == "in":
                return [*self._optimal(link)] or _of_its_values([*self._memberships(link)])
            if link.sign in ("=", ":=") and (special := [*self._optimal(link), *self._class(link)]):
                return special
            is_equation = link.sign in ("=", ":=")
            if is_equation and (
                named := [*named_events.defined_by_an_equation(self.meanings, link)]
            ):
                return named
            found = self._compared(link, link, link.sign, status) or []
            found = _of_its_values(found) if status is Status.ASSUMED else found
            return [*found, *self._shared(link, found), *self._from_first(link, status)]
        return []

    def _compared(self, first: Link, last: Link, sign: str, status: Status) -> list[Fact] | None:
        """The fact between the left side of one link and the right side of a later one."""
        sign = "=" if sign in (":=", "=:") else sign
        opening = first.chain[0]
        left, right = (self.meanings.side(opening, each) for each in (first.left, last.right))
        if not (left and right) or sign not in (*ORDER, "=", "!=") or left.value == right.value:
            return None
        if sign in ORDER and (left.is_array or right.is_array):
            return None
        links = tuple(first.chain[first.chain.index(first) : first.chain.index(last) + 1])
        sides = [left.value, right.value]
        is_turned = last.sign == "=:" or not isinstance(left.value, Atom)
        sides = sides[::-1] if sign == "=" and is_turned else sides
        is_named = isinstance(sides[0], Atom) and sides[0] not in all_atoms(sides[1])
        subject = sides[0] if sign == "=" and is_named else None
        claim = compared(sides[0], sign, sides[1])
        return [Fact(claim, status, subject, links=links, places=(last.span,))]

    def _optimal(self, link: Link) -> Iterator[Fact]:
        r"""What `h = \arg\min_g L(g)` says: no member does better."""
        best, node = self.meanings.side(link.chain[0], link.left), link.right.node
        found = self.meanings.elaborator(link).optimised(node) if node else None
        if best and found and isinstance(best.value, Atom) and len(found.bound) == 1:
            found = opened(found, best.value.free)
            claim = ZeroComparison(parts_at(found, [best.value])[-1] - found.body, ">=")
            range_ = tuple(conditions(found.parts[0]))
            own = frozenset(found.bound)
            places = {"links": (link,), "places": (link.span,), "optimum": best.value.family}
            yield Fact(claim, Status.DEFINED, variables=own, guards=range_, **places)  # type: ignore[arg-type]
            reached = ZeroComparison(found - parts_at(found, [best.value])[-1], "=")
            yield Fact(reached, Status.DEFINED, found, links=(link,), places=(link.span,))
            for inside in conditions(parts_at(found, [best.value])[0]):
                yield Fact(inside, Status.ASSUMED, links=(link,), places=(link.span,))

    def _class(self, link: Link) -> Iterator[Fact]:
        named, node = self.meanings.side(link.chain[0], link.left), link.right.node
        members = self.meanings.elaborator(link).functions(node) if node else None
        if named and members is not None and is_a(named.value, Head.NAME, Head.INDEX):
            claim = ZeroComparison(named.value - members, "=")
            yield Fact(claim, Status.DEFINED, named.value, links=(link,), places=(link.span,))
            for gap, _ in conditions(members.body.parts[0]):  # a class is not empty
                radius = gap + sum(a for a in atoms_in(gap) if a.is_a(Head.NORM))
                if is_a(radius, Head.NAME) and radius not in members.body.bound:
                    yield Fact(ZeroComparison(radius, ">="), Status.ASSUMED, places=(link.span,))

    def remarks(self, link: Link) -> Iterator[Fact]:
        r"""The reasons that the author gives under a brace, or beside a link as `(z := u - v)`."""
        for index in dict.fromkeys((link.index, (link.previous or link).index)):
            braced = (each.fact for each in self.worded.braced(index) if each.may_serve(link))
            yield from (fact for fact in braced if fact.status is Status.ASSERTED)
        text = link.formula.text
        row = ROW_END.split(text[link.right.end :], maxsplit=1)[0] if link.formula.display else ""
        aside = _ASIDE.fullmatch(row)
        for remark in _INLINE.findall(row) or ([aside[1]] if aside else []):
            for chain in readable_chains(remark):
                nodes = [member.node for member in chain.members]
                sign = chain.signs[0].text.replace(":=", "=") if len(nodes) == 2 else ""
                sides = [node and self.meanings.read(link, remark, node) for node in nodes]
                if sign in (*ORDER, "=") and sides[0] and sides[1] and sides[0] != sides[1]:
                    left, right = sides[0].value, sides[1].value
                    is_named = (
                        sign == "=" and isinstance(left, Atom) and left not in all_atoms(right)
                    )
                    status = Status.DEFINED if chain.signs[0].text == ":=" else Status.ASSERTED
                    place = link.formula.span(link.right.end, link.right.end + len(row))
                    claim = compared(left, sign, right)
                    own = free_indices(claim.gap)
                    yield Fact(claim, status, left if is_named else None, own, own, places=(place,))

    def _from_first(self, link: Link, status: Status) -> list[Fact]:
        """What a chain says of its first member, by its end and by its last equation."""
        if not link.previous or (link.next and (link.next.sign == "=" or link.sign != "=")):
            return []
        signs = {each.sign for each in link.chain[: link.chain.index(link) + 1]} - {"=", ":="}
        if len({sign[0] for sign in signs}) > 1 or not signs <= {*ORDER}:
            return []
        # The name that ends `A <= B := c` does not make a definition of what the chain asserts.
        is_named = status is Status.DEFINED and self.status(link.previous) is Status.ASSERTED
        is_whole = all(self.status(each) for each in link.chain) and not is_named
        sign = min(signs, key=len, default="=")
        return (self._compared(link.chain[0], link, sign, status) or []) if is_whole else []

    def _listed(self, link: Link) -> list[Expr]:
        """The a and b of `a, b, c > 0`."""
        found: list[Expr] = []
        for chain in readable_chains(link.formula.text):
            node = chain.members[0].node
            if chain.members[0].start >= link.left.start or link.previous:
                break
            if not chain.signs and node and node.kind is Kind.NAME and chain.after == (",",):
                found += [self.meanings.elaborator(link).scripted(node)] * (node.text != "dots")
            else:
                found = []
        return found

    def _shared(self, link: Link, found: list[Fact]) -> Iterator[Fact]:
        left = self.meanings.side(link.chain[0], link.left)
        if found and left and isinstance(left.value, Atom) and link.sign in ORDER:
            for other in self._listed(link):
                gap = substituted(found[0].claim.gap, {left.value: other})
                yield replace(found[0], claim=ZeroComparison(gap, found[0].claim.sign))

    def _enumeration(self, link: Link, items: list[Node]) -> Iterator[Fact]:
        index, first = (self.meanings.side(link, each) for each in (link.left, link.right))
        if index and first:
            # The reader takes the start of `1,2,\dots` for one number with a decimal comma.
            start = FIRST_TWO.search(link.formula.text, link.left.end)
            ends = [
                index.value
                - (first.value if first.value.is_Integer or not start else int(start[1]))
            ]
            if not is_dots(items[-1]):
                ends.append(self.meanings.elaborator(link).lower(items[-1]) - index.value)
            for gap in (gap for gap in ends if INFINITY not in names_in(gap)):
                yield Fact(
                    ZeroComparison(gap, ">="), Status.ASSUMED, links=(link,), places=(link.span,)
                )

    def _memberships(self, link: Link) -> Iterator[Fact]:
        left, space = self.meanings.side(link.chain[0], link.left), link.right.node
        if left and space:
            listed = self._listed(link)
            elements = (
                [general_member(listed[0])] if "dots" in link.formula.text and listed else listed
            )
            for element in (left.value, *elements):
                event = self.meanings.elaborator(link).membership(element, space)
                for claim in conditions(event):
                    yield Fact(claim, Status.ASSUMED, links=(link,), places=(link.span,))

    def hypotheses(self, sentence: Sentence) -> Iterator[Fact]:
        for link in self.links_of.get(sentence, ()):
            if self.status(link) is Status.ASSUMED:
                yield from self._plain(link)
        worded = (fact for fact in self.worded.of(sentence) if fact.status is not Status.DEFINED)
        yield from (fact for fact in worded if not fact.is_likely)

    def as_guesses(self, sentence: Sentence) -> Iterator[Fact]:
        """Its hypotheses on a family, a function or a mean. A plain letter is too soon reused.

        The value that it gives a parameter is one too.
        """
        links = self.links_of.get(sentence, ())
        chosen = (fact for link in links if is_a_tuning(link) for fact in self.facts(link))
        yield from (replace(fact, status=Status.GUESSED) for fact in chosen)
        supposed = (link for link in links if self.status(link) is Status.ASSUMED)
        worded = (fact for fact in self.worded.of(sentence) if fact.status is Status.ASSUMED)
        for fact in (*(fact for link in supposed for fact in self.facts(link)), *worded):
            if any(atom.parts for atom in _top(fact)) and not fact.is_likely:
                yield replace(fact, status=Status.GUESSED)

    def _facts(self, link: Link) -> list[Fact]:
        """What a link says, for all the values of its variables."""
        facts = [self._generalised(fact, link.sentence) for fact in self._plain(link)]
        derived = ((*at_every_member(fact), *_on_the_ghost_sample(fact)) for fact in facts)
        return [*facts, *(each for own in derived for each in own)]

    def _generalised(self, fact: Fact, sentence: Sentence) -> Fact:
        if fact.subject and fact.subject.is_a(Head.HOLDS):  # E has no other t than that of E_t
            own = free_indices(fact.subject)
            return replace(fact, variables=own, implicit=own)
        free = names_in(fact.claim.gap)
        bare = {atom for atom in _top(fact) if atom.is_a(Head.NAME)}
        is_range = all(is_a(atom, Head.NAME) or atom.label == "in" for atom in _top(fact))
        explicit = frozenset() if is_range else self.quantifiers.quantified(sentence) & free
        alike = frozenset[Atom]()  # the D of L_D stands for any other D
        is_defined = bool(fact.links) and self.status(fact.links[0]) is Status.DEFINED
        if is_defined and fact.subject and fact.subject.family:
            explicit |= parameters_of(fact.subject) & names_in(fact.value)
            alike = names_in_scripts(fact.subject) & names_in(fact.value)
        implicit = free_indices(fact.claim.gap)
        implicit -= bare if fact.status is not Status.DEFINED else set()
        if fact.status is Status.ASSUMED:
            shown = fact.subject.free if fact.subject else free
            implicit |= {each for each in shown if each.label in letters.DATA} - bare
        if not is_defined:
            is_single = self.quantifiers.has_own_witness(
                sentence, free
            ) or self.quantifiers.is_a_condition(fact)
            is_single |= any(fact_cues.PARTLY.search(beside_it(link)) for link in fact.links[:1])
            is_single |= any(map(self.quantifiers.is_limited_in_words, fact.links[:1]))
            is_single |= fact_cues.ON_SOME_OCCASIONS.match(sentence.words) is not None
            some = free if is_single else self.quantifiers.particular(sentence)
            explicit, implicit = explicit - some, implicit - some
        elif self._defines_only_some(fact):
            explicit, implicit = frozenset(), frozenset()
        explicit |= fact.variables
        implicit |= alike
        # "For every b := c" names one b. Of all b, it would make any two things equal.
        explicit, implicit = explicit - {fact.subject}, implicit - {fact.subject}
        variables = explicit | implicit
        guards = [
            other.claim
            for other in self.hypotheses(sentence)
            if other.links != fact.links
            and not names_in(other.claim.gap).isdisjoint(variables)
            and (
                fact.status is Status.ASSERTED
                or _is_about(other, variables)
                or self.quantifiers.is_a_condition(other)
            )
        ]
        may_fail = fact.status is Status.ASSERTED or self._is_supposed_likely(fact)
        text = text_with_its_level(sentence)
        level = level_cues.LIKELY.search(text) if may_fail else None
        is_likely, singly = level is not None, frozenset[Atom]()
        if level and not level_cues.UNIFORM.search(text, level.start()):
            implicit, explicit, singly = variables, frozenset(), free
        elif is_likely:
            own = variables & self.quantifiers.fixed_beforehand(sentence)
            implicit, explicit = implicit | own, explicit - own
            singly = own | (free - self.quantifiers.claimed_at_once(sentence))
        elif fact.status is Status.ASSERTED:
            is_likely = self.quantifiers.is_on_an_event(fact, sentence)
        return replace(
            fact,
            variables=variables,
            implicit=implicit - explicit,
            guards=(*fact.guards, *guards),
            is_likely=bool(is_likely),
            failure=self.levels.failure(fact.links[0]) if level and fact.links else None,
            singly=singly,
        )

    def _defines_only_some(self, definition: Fact) -> bool:
        """As "let a_i = 1 for the good arms" does. A "for the risk" only names a formula."""
        link = definition.links[0]
        is_nearby = fact_cues.ONLY_NEARBY.match(link.formula.after) is not None
        is_a_value = definition.subject is not None and definition.value.is_number
        return (is_nearby or is_a_value) and self.quantifiers.is_limited_in_words(link)

    def _is_supposed_likely(self, fact: Fact) -> bool:
        r"""Whether it is the X of "assume that with probability `1 - \delta`, X"."""
        link = fact.links[0] if fact.links and fact.status is Status.ASSUMED else None
        if link is None or link.sign not in ORDER or is_a_quantifier(link):
            return False
        sentence = link.sentence
        parts = sentence.prose_before(link.index)
        is_claimed = any(
            each.mood is Mood.ASSERTED for each in self.links_of[sentence] if each.formula.display
        )
        if is_claimed or self.levels.failure(link) == 0:
            return False
        return level_cues.AFTER_A_LEVEL.search(FORMULA.join(parts)) is not None


def _has_a_mean(link: Link) -> bool:
    nodes = (node for side in (link.left, link.right) if side.node for node in side.node.walk())
    return any(node.kind is Kind.PROBABILITY or node.is_a(Kind.OPERATOR, "E") for node in nodes)


def _of_its_values(ranges: list[Fact]) -> list[Fact]:
    return [each for fact in ranges for each in (fact, *at_every_argument(fact))]


def step_explained_by(link: Link) -> int | None:
    """The display, earlier in its sentence, that a relation is given as the reason for."""
    indices, formulas = link.sentence.formulas, link.utterance.outline.formulas
    last = indices.index(link.index)
    first = next((at for at in range(last, -1, -1) if formulas[indices[at]].display), last)
    between = link.sentence.words_between(indices[first], link.index)
    return indices[first] if reason_cues.GIVING_A_REASON.fullmatch(between) else None


def _on_the_ghost_sample(fact: Fact) -> Iterator[Fact]:
    """What is defined on S by its points z_i means the like on S', whose points are the z'_i."""
    sample = name("S")
    if fact.status is not Status.DEFINED or not fact.subject or sample not in fact.subject.free:
        return
    if fact.subject.family == sample:
        return  # it is a partial sum, and no sample
    indexed = {atom.parts[0] for atom in all_atoms(fact.value) if atom.is_a(Head.INDEX)}
    points = {
        each for each in names_in(fact.value) & indexed if each.letter.lower() in letters.DATA
    }
    if points and not any(each.marks for each in points):
        primed = {each: name(each.letter, "prime") for each in (sample, *points)}
        yield replace(
            fact,
            claim=fact.claim._replace(gap=substituted(fact.claim.gap, primed)),
            subject=substituted(fact.subject, primed),
            variables=fact.variables - {sample},
            implicit=fact.implicit - {sample},
            is_convention=True,
        )


def _top(fact: Fact) -> list[Atom]:
    return list(atoms_in(fact.claim.gap))


def _is_about(fact: Fact, variables: frozenset[Atom]) -> bool:
    """Whether a hypothesis gives one of the variables its range."""
    elements = (atom.parts[0] if atom.label == "in" else atom for atom in _top(fact))
    return not variables.isdisjoint(elements)
