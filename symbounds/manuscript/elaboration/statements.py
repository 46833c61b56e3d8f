"""The facts that each link, and the words around it, state."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import takewhile

import sympy
from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.latex.read.tree import Kind, Node
from symbounds.manuscript.elaboration import cues, letters
from symbounds.manuscript.elaboration.atoms import (
    AVERAGES,
    INFINITY,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    fresh,
    is_a,
    name,
    names_in,
    opened,
    parts_at,
    substituted,
)
from symbounds.manuscript.elaboration.comparisons import Comparison, compared, conditions
from symbounds.manuscript.elaboration.descriptions import Description, descriptions_in, subjects
from symbounds.manuscript.elaboration.events import ORDER, is_dots
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.meanings import Meanings
from symbounds.manuscript.outline import scopes
from symbounds.manuscript.outline.cues import DEFINING, FORMULA, LISTING
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.outline.relations import HAS_LINK, readable_chains
from symbounds.manuscript.outline.scopes import Sentence

_ROW_END = re.compile(r"\\\\")
_INLINE = re.compile(r"\$([^$]+)\$")
_ASIDE = re.compile(r"[\s.,]*(?:&|\\q?quad)[\s&]*\((.*)\)\s*", re.DOTALL)
_FIRST_TWO = re.compile(r"=\s*(\d{1,9})\s*,\s*(\d{1,9})")
_MEMBERS = letters.FUNCTIONS | letters.INDICES | letters.DATA | {"w", "theta"}
_STATUS = {Mood.ASSERTED: Status.ASSERTED, Mood.ASSUMED: Status.ASSUMED}


class Statements:
    def __init__(self, meanings: Meanings, links: Sequence[Link]) -> None:
        self.meanings, self.outline = meanings, meanings.outline
        self.links_of: dict[Sentence, list[Link]] = {}
        for link in links:
            self.links_of.setdefault(link.sentence, []).append(link)
        self.facts, self.in_words = cache(self._facts), cache(self._in_words)
        self.descriptions = cache(lambda sentence: [*descriptions_in(self.outline, sentence)])
        self.quantified, self.status = cache(self._quantified), cache(self._status)
        self._plain, self.particular = cache(self._plain_facts), cache(self._particular)

    def _status(self, link: Link) -> Status | None:
        """How a link may be relied on. None if it is only talked about."""
        chain, sentence = link.utterance.chain, link.sentence
        words = sentence.words.split(FORMULA)
        at = sentence.formulas.index(link.index)
        before = FORMULA.join(words[: at + 1])[-(40 if link.formula.display else 200) :]
        beside = " ".join((*chain.before, *chain.after, words[at][-6:], words[at + 1][:6]))
        is_defined = link.mood is Mood.DEFINED and link.sign in ("=", ":=")
        if link.mood in (Mood.SOUGHT, Mood.DENIED) or link.formula.fault:
            return None
        if cues.ALTERNATIVE.search(beside) or "iff" in beside or "implied by" in beside:
            return None
        if "implies" in chain.after and link.mood is Mood.ASSERTED:
            return None
        if self._enumerated(link):
            return Status.ASSUMED
        is_by_chance = link.mood is not Mood.ASSERTED and (
            cues.BY_CHANCE.match(words[at + 1]) or cues.BY_CHANCE.search(_beside(link))
        )
        if (is_by_chance or cues.LOOSELY.match(words[at + 1])) and not self._is_quantifier(link):
            return None
        if is_defined:
            return Status.DEFINED
        if cues.MENTIONING.search(before) and not self._is_quantifier(link):
            return None
        if sentence.scope.kind is scopes.Kind.DEFINITION and not link.formula.display:
            return Status.ASSUMED
        if link.mood is Mood.ASSERTED and self._is_a_hypothesis(link, words[at]):
            return Status.ASSUMED
        return _STATUS.get(link.mood, Status.ASSERTED)

    def _is_a_hypothesis(self, link: Link, before: str) -> bool:
        return link.sign in ("in", "sim") or bool(
            not link.formula.display and (DEFINING.search(before) or cues.FOR_ALL.search(before))
        )

    def _is_quantifier(self, link: Link) -> bool:
        return link.utterance.chain.quantified or bool(cues.FOR_ALL.search(link.formula.before))

    def _plain_facts(self, link: Link) -> list[Fact]:
        """What a link says, before any variable is taken to stand for all its values."""
        status = self.status(link)
        if status is None:
            return []
        with suppress(SymboundsError):
            if items := self._enumerated(link):
                return [*self._enumeration(link, items)]
            if link.sign == "in":
                return [*self._memberships(link), *self._optimal(link)]
            if link.sign in ("=", ":=") and (special := [*self._optimal(link), *self._class(link)]):
                return special
            if (found := self._compared(link, link, link.sign, status)) is not None:
                return [*found, *self._shared(link, found), *self._from_first(link, status)]
        return []

    def _compared(self, first: Link, last: Link, sign: str, status: Status) -> list[Fact] | None:
        """The fact between the left side of one link and the right side of a later one."""
        sign = "=" if sign in (":=", "=:") else sign
        opening = first.chain[0]
        left, right = (self.meanings.side(opening, each) for each in (first.left, last.right))
        if not (left and right) or sign not in (*ORDER, "=", "!=") or left.value == right.value:
            return self._event_named(first) if first is last and sign == "=" else None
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
            claim = Comparison(parts_at(found, [best.value])[-1] - found.body, ">=")
            range_ = tuple(conditions(found.parts[0]))
            own = frozenset(found.bound)
            places = {"links": (link,), "places": (link.span,), "optimum": best.value.family}
            yield Fact(claim, Status.DEFINED, variables=own, guards=range_, **places)  # type: ignore[arg-type]

    def _class(self, link: Link) -> Iterator[Fact]:
        named, node = self.meanings.side(link.chain[0], link.left), link.right.node
        members = self.meanings.elaborator(link).functions(node) if node else None
        if named and members is not None and is_a(named.value, Head.NAME, Head.INDEX):
            claim = Comparison(named.value - members, "=")
            yield Fact(claim, Status.DEFINED, named.value, links=(link,), places=(link.span,))
            for gap, _ in conditions(members.body.parts[0]):  # a class is not empty
                radius = gap + sum(a for a in atoms_in(gap) if a.is_a(Head.NORM))
                if is_a(radius, Head.NAME) and radius not in members.body.bound:
                    yield Fact(Comparison(radius, ">="), Status.ASSUMED, places=(link.span,))

    def remarks(self, link: Link) -> Iterator[Fact]:
        r"""The relations that the author gives as the reason beside a link, as `(z := u - v)`."""
        text = link.formula.text
        row = _ROW_END.split(text[link.right.end :], maxsplit=1)[0] if link.formula.display else ""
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
                    own = frozenset(filter(_is_implicit, _scripts(claim.gap) & names_in(claim.gap)))
                    yield Fact(claim, status, left if is_named else None, own, own, places=(place,))

    def _event_named(self, link: Link) -> list[Fact] | None:
        left, right = self.meanings.side(link.chain[0], link.left), link.right.node
        if not (left and right and isinstance(left.value, Atom) and right.kind is Kind.CHAIN):
            return None
        subject = Atom(Head.HOLDS, "", (left.value,))
        claim = Comparison(subject - self.meanings.elaborator(link).event(right), "=")
        return [Fact(claim, Status.DEFINED, subject, links=(link,), places=(link.span,))]

    def _from_first(self, link: Link, status: Status) -> list[Fact]:
        """What a chain says of its first member, by its end and by its last equation."""
        if not link.previous or (link.next and (link.next.sign == "=" or link.sign != "=")):
            return []
        signs = {each.sign for each in link.chain[: link.chain.index(link) + 1]} - {"=", ":="}
        if len({sign[0] for sign in signs}) > 1 or not signs <= {*ORDER}:
            return []
        is_whole = all(self.status(each) for each in link.chain)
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
                yield replace(found[0], claim=Comparison(gap, found[0].claim.sign))

    def _enumerated(self, link: Link) -> list[Node] | None:
        r"""For the `i = 1` of `i = 1, \dots, n`, the items that follow."""
        if link.sign != "=" or link.is_in_chain or "dots" not in link.formula.text:
            return None
        chains = readable_chains(link.formula.text)
        later = (chain for chain in chains if chain.members[0].start >= link.right.end)
        items = takewhile(lambda chain: not chain.signs and chain.before == (",",), later)
        nodes = [node for chain in items if (node := chain.members[0].node)]
        is_index = link.left.node and link.left.node.kind is Kind.NAME and not link.left.node.below
        return nodes if is_index and any(map(is_dots, nodes)) else None

    def _enumeration(self, link: Link, items: list[Node]) -> Iterator[Fact]:
        index, first = (self.meanings.side(link, each) for each in (link.left, link.right))
        if index and first:
            # The reader takes the start of `1,2,\dots` for one number with a decimal comma.
            start = _FIRST_TWO.search(link.formula.text, link.left.end)
            ends = [
                index.value
                - (first.value if first.value.is_Integer or not start else int(start[1]))
            ]
            if not is_dots(items[-1]):
                ends.append(self.meanings.elaborator(link).lower(items[-1]) - index.value)
            for gap in (gap for gap in ends if INFINITY not in names_in(gap)):
                yield Fact(
                    Comparison(gap, ">="), Status.ASSUMED, links=(link,), places=(link.span,)
                )

    def _exclusions(self, index: int) -> Iterator[Fact]:
        r"""What `g \notin H` says, which is no link."""
        formula = self.outline.formulas[index]
        chains = readable_chains(formula.text) if "notin" in formula.text else ()
        for chain in chains if len(chains) == 1 and not formula.display else ():
            nodes = [member.node for member in chain.members if member.node]
            is_plain = [sign.text for sign in chain.signs] == ["notin"] and len(nodes) == 2
            if is_plain and (
                DEFINING.search(formula.before) or cues.FOR_ALL.search(formula.before)
            ):
                reader = self.meanings.plain_elaborator(index, nodes)
                event = reader.membership(reader.anything(nodes[0]), nodes[1])
                yield Fact(Comparison(event, "="), Status.ASSUMED, places=(formula.span(),))

    def _is_a_condition(self, fact: Fact) -> bool:
        """Whether it only says which indices are meant, as in "for all i with b_i > 0"."""
        link = fact.links[0] if fact.links else None
        if link is None or link.index == link.sentence.formulas[0]:
            return False
        earlier = self.outline.formulas[link.index - 1]
        if HAS_LINK.search(earlier.text) and cues.PROVIDED.fullmatch(earlier.after):
            return True
        is_quantified = cues.FOR_ALL.search(earlier.before[-60:]) is not None
        is_index = any(not node.below for node in subjects(earlier.text))
        return is_quantified and is_index and cues.RESTRICTING.fullmatch(earlier.after) is not None

    def _memberships(self, link: Link) -> Iterator[Fact]:
        left, space = self.meanings.side(link.chain[0], link.left), link.right.node
        if left and space:
            listed = self._listed(link)
            elements = [_general(listed[0])] if "dots" in link.formula.text and listed else listed
            for element in (left.value, *elements):
                event = self.meanings.elaborator(link).membership(element, space)
                for claim in conditions(event):
                    yield Fact(claim, Status.ASSUMED, links=(link,), places=(link.span,))

    def _particular(self, sentence: Sentence) -> frozenset[Atom]:
        """The names that a sentence says "for some" of, or picks by a property."""
        found: list[Node] = []
        for formula in (self.outline.formulas[index] for index in sentence.formulas):
            is_some = cues.FOR_SOME.search(formula.before[-60:]) or "exists" in formula.text[:8]
            is_value = "=" in formula.text and "dots" not in formula.text
            start = _FIRST_TWO.search(formula.text)
            is_value |= start is not None and int(start[2]) != int(start[1]) + 1
            is_some = is_some or (is_value and cues.AT_A_VALUE.search(formula.before[-8:]))
            if not formula.display and (is_some or cues.SINGLING_OUT.match(formula.after)):
                found += (node for node in subjects(formula.text) if not node.below)
        return frozenset(name(node.text, *node.marks, *node.variant.split()) for node in found)

    def _has_own_witness(self, sentence: Sentence, free: frozenset[Atom]) -> bool:
        """In "for every h there is a g", one g does not serve for another h."""
        words = sentence.words.split(FORMULA)
        first = next((at for at, each in enumerate(words) if cues.FOR_ALL.search(each)), len(words))
        is_nested = any(map(cues.FOR_SOME.search, words[first + 1 : -1]))
        return is_nested and not free.isdisjoint(self.particular(sentence))

    def _is_on_an_event(self, fact: Fact, sentence: Sentence) -> bool:
        """Whether it may have been drawn from something that holds only with some probability."""
        compound = [atom for atom in _top(fact) if not atom.is_a(Head.NAME)]
        if fact.claim.sign == "=" or (compound and all(a.is_a(*AVERAGES) for a in compound)):
            return False
        scope, at = sentence.scope, sentence.position
        earlier = scope.parts[0 if scope.kind is scopes.Kind.PROOF else max(at - 3, 0) : at + 1]
        return any(isinstance(s, Sentence) and cues.ON_AN_EVENT.search(s.words) for s in earlier)

    def _fixed_beforehand(self, sentence: Sentence) -> frozenset[Atom]:
        """The h of "for any h, with probability ...", which has an event of its own."""
        words = sentence.words.split(FORMULA)
        at = next((at for at, each in enumerate(words) if cues.LIKELY.search(each)), 0)
        before, after = (self._for_all(p) for p in (sentence.formulas[:at], sentence.formulas[at:]))
        return frozenset(each for each in before - after if each.letter in _MEMBERS)

    def _quantified(self, sentence: Sentence) -> frozenset[Atom]:
        """The names that a sentence says "for all" of."""
        return self._for_all(sentence.formulas)

    def _for_all(self, indices: Sequence[int]) -> frozenset[Atom]:
        found: list[Node] = []
        is_listed = False
        for index in indices:
            formula = self.outline.formulas[index]
            is_listed = is_listed and LISTING.fullmatch(formula.before) is not None
            is_listed = is_listed or bool(cues.FOR_ALL.search(formula.before[-60:]))
            is_within = is_listed and not formula.display
            for chain in readable_chains(formula.text):
                said = " ".join(word.removeprefix("prose ") for word in chain.before[:1])
                is_within = is_within or chain.quantified or bool(cues.FOR_ALL.search(said))
                nodes = [member.node for member in chain.members[:2]]
                first = nodes[-1] if nodes[0] and nodes[0].kind is Kind.NUMBER else nodes[0]
                if is_within and first and first.kind is Kind.NAME and not first.below:
                    is_some = "exists" in formula.text[: chain.members[0].start][-12:]
                    found += [first] * (not is_some)
                is_within = is_within and not chain.signs
        return frozenset(name(node.text, *node.marks, *node.variant.split()) for node in found)

    def hypotheses(self, sentence: Sentence) -> Iterator[Fact]:
        for link in self.links_of.get(sentence, ()):
            if self.status(link) is Status.ASSUMED:
                yield from self._plain(link)
        yield from self.in_words(sentence)

    def _facts(self, link: Link) -> list[Fact]:
        """What a link says, for all the values of its variables."""
        return [self._generalised(fact, link.sentence) for fact in self._plain(link)]

    def _generalised(self, fact: Fact, sentence: Sentence) -> Fact:
        free = names_in(fact.claim.gap)
        bare = {atom for atom in _top(fact) if atom.is_a(Head.NAME)}
        is_range = all(is_a(atom, Head.NAME) or atom.label == "in" for atom in _top(fact))
        explicit = frozenset() if is_range else self.quantified(sentence) & free
        alike = frozenset[Atom]()  # the D of L_D stands for any other D
        is_defined = bool(fact.links) and self.status(fact.links[0]) is Status.DEFINED
        if is_defined and fact.subject and fact.subject.family:
            explicit |= _arguments(fact.subject) & names_in(fact.value)
            alike = _scripts(fact.subject) & names_in(fact.value)
        implicit = frozenset(filter(_is_implicit, _scripts(fact.claim.gap) & free))
        implicit -= bare if fact.status is not Status.DEFINED else set()
        if fact.status is Status.ASSUMED:
            implicit |= {each for each in free if each.label in letters.DATA} - bare
        if not is_defined:
            is_single = self._has_own_witness(sentence, free) or self._is_a_condition(fact)
            is_single |= any(cues.PARTLY.search(_beside(link)) for link in fact.links[:1])
            some = free if is_single else self.particular(sentence)
            explicit, implicit = explicit - some, implicit - some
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
                or self._is_a_condition(other)
            )
        ]
        level = cues.LIKELY.search(sentence.text) if fact.status is Status.ASSERTED else None
        is_likely = level is not None
        if level and not cues.UNIFORM.search(sentence.text, level.start()):
            implicit, explicit = variables, frozenset()  # each value has an event of its own
        elif is_likely:
            own = variables & self._fixed_beforehand(sentence)
            implicit, explicit = implicit | own, explicit - own
        elif fact.status is Status.ASSERTED:
            is_likely = self._is_on_an_event(fact, sentence)
        return replace(
            fact,
            variables=variables,
            implicit=implicit - explicit,
            guards=(*fact.guards, *guards),
            is_likely=bool(is_likely),
        )

    def _in_words(self, sentence: Sentence) -> list[Fact]:
        """The facts that stand in words, such as "a positive x" and "with mean zero"."""
        found: list[Fact] = []
        for index in sentence.formulas:
            with suppress(SymboundsError):
                found += self._declared(index)
                found += self._minimiser(index)
                found += self._exclusions(index)
                found += self._lipschitz(index)
        for description in self.descriptions(sentence):
            with suppress(SymboundsError):
                found += self._described(description)
        return [replace(fact, variables=fact.implicit | fact.variables) for fact in found]

    def _worded(self, claim: Comparison, index: int, subject: Atom | None = None) -> Fact:
        implicit = frozenset(filter(_is_implicit, _scripts(claim.gap) & names_in(claim.gap)))
        places = (self.outline.formulas[index].span(),)
        return Fact(claim, Status.ASSUMED, subject, implicit=implicit, places=places)

    def _declared(self, index: int) -> Iterator[Fact]:
        """Signs in words, and those of a set such as the positive reals."""
        text = self.outline.formulas[index].text
        if not self.outline.formulas[index].display and not {"<", ">"} & set(text):
            for each in self.meanings.declarations.of(index):
                for sign, limit in each.limits if "\\le" not in text and "\\ge" not in text else ():
                    if not limit.start and not limit.end:
                        element = self.meanings.plain_elaborator(index, ()).scripted(each.name)
                        yield self._worded(compared(element, sign, sympy.S.Zero), index)

    def _lipschitz(self, index: int) -> Iterator[Fact]:
        formula = self.outline.formulas[index]
        if cues.LIPSCHITZ.match(formula.after) and len(names := subjects(formula.text)) == 1:
            constant = self.meanings.plain_elaborator(index, ()).scripted(names[0])
            yield self._worded(Comparison(constant, ">="), index)

    def _minimiser(self, index: int) -> Iterator[Fact]:
        formulas = self.outline.formulas
        if index + 1 < len(formulas) and cues.MINIMISING.fullmatch(formulas[index].after):
            best, objective = (subjects(formulas[at].text) for at in (index, index + 1))
            if len(best) == len(objective) == 1:
                reader = self.meanings.plain_elaborator(index, ())
                other = fresh(name(best[0].text), frozenset())
                values = (other, reader.scripted(best[0]))
                calls = [Atom(Head.CALL, "", (reader.scripted(objective[0]), v)) for v in values]
                fact = self._worded(Comparison(calls[0] - calls[1], ">="), index)
                yield replace(fact, implicit=frozenset([other]))

    def _described(self, description: Description) -> Iterator[Fact]:
        reader = self.meanings.plain_elaborator(description.index, ())
        is_family = "dots" in self.outline.formulas[description.index].text
        atoms = (reader.scripted(node) for node in description.names)
        for element in dict.fromkeys(_general(atom) if is_family else atom for atom in atoms):
            if "centred" in description.traits and "signs" not in description.traits:
                mean = Atom(Head.MEAN, "", (0, 1, element))
                yield self._worded(Comparison(mean, "="), description.index, mean)
            if "nonnegative" in description.traits and "random" in description.traits:
                yield self._worded(Comparison(element, ">="), description.index)
            if (at := description.interval) is not None:
                chains = readable_chains(self.outline.formulas[at].text)
                if (
                    len(chains) == 1
                    and not chains[0].signs
                    and (space := chains[0].members[0].node)
                ):
                    event = self.meanings.plain_elaborator(at, [space]).membership(element, space)
                    yield from (self._worded(claim, at) for claim in conditions(event))


def _beside(link: Link) -> str:
    """What its formula has in the link's row, outside the relation itself."""
    text, members = link.formula.text, link.utterance.chain.members
    before, after = (
        _ROW_END.split(text[: members[0].start]),
        _ROW_END.split(text[members[-1].end :]),
    )
    return f"{before[-1]} {after[0]}"


def _top(fact: Fact) -> list[Atom]:
    return list(atoms_in(fact.claim.gap))


def _is_about(fact: Fact, variables: frozenset[Atom]) -> bool:
    """Whether a hypothesis gives one of the variables its range."""
    elements = (atom.parts[0] if atom.label == "in" else atom for atom in _top(fact))
    return not variables.isdisjoint(elements)


def _general(atom: Expr) -> Expr:
    """`X_i` for the `X_1` of a list."""
    return atom.with_body(name("i")) if is_a(atom, Head.INDEX) else atom


def _arguments(subject: Atom) -> frozenset[Atom]:
    """The plain names in the brackets and scripts of a name that is being defined."""
    if not subject.is_a(Head.INDEX, Head.CALL):
        return frozenset()
    head, *others = subject.parts
    own = {part for part in others if is_a(part, Head.NAME) and not {"hat", "star"} & {*part.marks}}
    if subject.is_a(Head.INDEX):  # a script may be a label, as in L_D
        own = {part for part in own if _is_implicit(part) or part.letter in letters.COUNTS}
    return frozenset(own) | (_arguments(head) if isinstance(head, Atom) else frozenset())


def _scripts(expr: Expr) -> frozenset[Atom]:
    indexed = (atom for atom in all_atoms(expr) if atom.is_a(Head.INDEX))
    return frozenset().union(*(names_in(part) for atom in indexed for part in atom.parts[1:]))


def _is_implicit(index: Atom) -> bool:
    return index.label in letters.INDICES | letters.TIMES | {"a"}
