"""Whether the text asserts a relation, or only assumes, defines, seeks or denies it."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from symbounds.latex.read import syntax_tree
from symbounds.latex.read.tokens import Type, flattened
from symbounds.manuscript.outline import outline_cues
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.relations import Chain, Member, readable_chains
from symbounds.manuscript.outline.scopes import ScopeKind
from symbounds.manuscript.sources.formulas import Formula

_IMPLICATIONS = {"implies", "iff", "implied by"}
_BY_ENVIRONMENT = {ScopeKind.DEFINITION: "DEFINED", ScopeKind.ASSUMPTION: "ASSUMED"}


class Mood(Enum):
    """Each value is the reason why a relation in that mood is not judged."""

    ASSERTED = ""
    ASSUMED = "a hypothesis"
    DEFINED = "a definition"
    SOUGHT = "a goal"
    DENIED = "denied by the text"


@dataclass(frozen=True)
class Utterance:
    """A chain of relations, in the formula at `index`, with the words around it."""

    outline: Outline
    index: int
    chain: Chain

    @property
    def formula(self) -> Formula:
        return self.outline.formulas[self.index]

    @cached_property
    def _earlier(self) -> list[Chain]:
        chains = readable_chains(self.formula.text)
        return list(chains[: chains.index(self.chain)]) if self.chain in chains else []

    @cached_property
    def _sentence_before(self) -> str:
        prose = self.outline.sentences[self.index].prose_before(self.index)
        return outline_cues.FORMULA.join(prose)[-600:]

    @cached_property
    def words_before(self) -> str:
        """The words between the last formula or relation and this one."""
        words = [spelled.removeprefix("prose ") for spelled in self.chain.before[::-1]]
        prose = "" if self._earlier else self._sentence_before.rpartition(outline_cues.FORMULA)[2]
        return " ".join([prose[-80:], *(word for word in words if word not in ("gap", "row"))])

    @cached_property
    def mood(self) -> Mood:
        """The mood of the chain's first link."""
        sentence, chain = self.outline.sentences[self.index], self.chain
        if sentence.given or chain.quantified:
            return Mood.ASSUMED
        if self._is_denied:
            return Mood.DENIED
        if outline_cues.SEEKING.search(self.words_before) and not self._is_a_calculation:
            return Mood.SOUGHT
        if outline_cues.ASKING.match(sentence.words) and not self._in_supposing_clause:
            return Mood.SOUGHT
        if self._names_something:
            return Mood.DEFINED
        if sentence.scope.kind in _BY_ENVIRONMENT:
            return Mood[_BY_ENVIRONMENT[sentence.scope.kind]]
        if outline_cues.SUPPOSING.search(self.words_before) or self._is_in_a_supposed_list:
            return Mood.ASSUMED
        if outline_cues.SUPPOSING_FOR_ALL.search(" ".join(self._sentence_before[-200:].split())):
            return Mood.ASSUMED
        is_supposed = self._is_in_a_supposing_sentence or self._is_a_condition
        return Mood.ASSUMED if is_supposed else Mood.ASSERTED

    def mood_of(self, link: int) -> Mood:
        """In `let y = a = b` the first link defines, and the second asserts."""
        if self.chain.signs[link].text == ":=":
            return Mood.DEFINED
        is_wholly = self.outline.sentences[self.index].scope.kind in _BY_ENVIRONMENT
        goes_on = link and self.mood is Mood.DEFINED and not is_wholly
        return Mood.ASSERTED if goes_on and not self._sets_several else self.mood

    @property
    def _is_denied(self) -> bool:
        return bool(
            outline_cues.DENYING.search(self.words_before)
            or outline_cues.DENYING_OF_ALL.search(self._sentence_before[-60:])
            or outline_cues.DENIED.match(self.formula.after[:60])
        )

    @property
    def _is_a_calculation(self) -> bool:
        return any(sign.text == "approx" for sign in self.chain.signs)

    @property
    def _sets_several(self) -> bool:
        """As `a = b = 1` does."""
        return all(map(_is_a_name, self.chain.members[:-1]))

    @property
    def _names_something(self) -> bool:
        first, signs = self.chain.members[0], self.chain.signs
        if not signs or signs[0].text not in ("=", ":="):
            return False
        is_announced = outline_cues.DEFINING.search(self.words_before) or self._in_supposing_clause
        last = self.chain.members[-1]
        is_tuple = len(last.tokens) == 1 and bool(
            last.node and last.node.kind is syntax_tree.Kind.LIST
        )
        is_announced = is_announced or is_tuple
        return signs[0].text == ":=" or bool(is_announced and _is_a_name(first))

    @property
    def _is_in_a_supposed_list(self) -> bool:
        """As the second formula of "if A and B" is. After a bare comma a conclusion may follow."""
        parts = self._sentence_before.split(outline_cues.FORMULA)
        if self._earlier or not parts[-1].strip(", "):
            return False
        while len(parts) > 1 and outline_cues.LISTING.fullmatch(parts[-1]):
            parts.pop()
        return outline_cues.SUPPOSING.search(parts[-1]) is not None

    @property
    def _is_in_a_supposing_sentence(self) -> bool:
        """As B and C are in "Suppose that X has A; and B, and C", which concludes nothing."""
        words = self._sentence_before
        if self.formula.display or outline_cues.ASSERTING.search(words):
            return False
        is_after_a_comma = not self.words_before.strip(", ")
        is_listed = not is_after_a_comma or outline_cues.LISTED_NEXT.match(self.formula.after)
        return bool(is_listed and outline_cues.OPENS_SUPPOSING.match(words))

    @cached_property
    def _in_supposing_clause(self) -> bool:
        if self.formula.display and not self._earlier:
            return False
        words = (
            self.words_before
            if self.formula.display
            else f"{self._sentence_before} {self.words_before}"
        )
        last = next(reversed([*outline_cues.CLAUSE.finditer(words)]), None)
        if last is None or not last["supposes"]:
            return False
        # A comma ends the clause, unless a list of conditions on bare names goes on.
        is_past = re.search("[,，](?! and\\b)", words[last.end() :])
        return not is_past or (self._is_about_a_bare_name and self._is_listed)

    @property
    def _is_listed(self) -> bool:
        return (
            not self.words_before.strip()
            or outline_cues.LISTING.fullmatch(self.words_before) is not None
        )

    @property
    def _is_about_a_bare_name(self) -> bool:
        nodes = [member.node for member in self.chain.members]
        return any(
            node and node.kind is syntax_tree.Kind.NAME and not node.marks for node in nodes[:2]
        )

    @property
    def _is_a_condition(self) -> bool:
        r"""Whether it is a short comparison such as `t > 0`, after "for" or beside a claim."""
        members = self.chain.members
        is_aside = self.formula.display and any(chain.signs for chain in self._earlier)
        is_aside = is_aside and not {"row", "implies"} & set(self.chain.before)
        if not (self._in_supposing_clause or is_aside) or not all(map(_is_short, members)):
            return False
        if is_aside:
            return self._is_about_a_bare_name
        return any(map(_is_a_lone_quantity, members))

    @property
    def is_premise(self) -> bool:
        """Whether it is one side of an equivalence, which may well be false."""
        return "iff" in self.chain.before or "iff" in self.chain.after

    @property
    def may_be_condition(self) -> bool:
        """Whether an equation may hold only for some values, as one that is to be solved."""
        if _IMPLICATIONS & {*self.chain.before, *self.chain.after}:
            return True
        is_solution = outline_cues.SOLVING.search(self.words_before)
        return not is_solution and outline_cues.CONDITIONING.search(self.words_before) is not None

    @property
    def is_derived(self) -> bool:
        """Whether it is set as the steps of a calculation are."""
        return self.formula.display or outline_cues.DERIVING.search(self.words_before) is not None


def _is_a_name(member: Member) -> bool:
    """Whether it is one name, with any scripts, power and arguments."""
    tokens = member.tokens
    if not tokens or tokens[0].type not in (Type.NAME, Type.MARK) or len(tokens) > 12:
        return False
    node = member.node
    base = node.parts[0] if node and node.kind is syntax_tree.Kind.POWER else node
    return base is not None and base.head.kind is syntax_tree.Kind.NAME


def _is_a_lone_quantity(member: Member) -> bool:
    return _is_a_name(member) or any(t.is_a(Type.GROUP, "abs", "norm") for t in member.tokens[:1])


def _is_short(member: Member) -> bool:
    """Whether it has no event, root, logarithm or exponential."""
    tokens = list(flattened(member.tokens))
    is_curved = any(token.text in ("sqrt", "log", "exp", "e", "binomial") for token in tokens)
    return not is_curved and not any(token.type is Type.RELATION for token in tokens)
