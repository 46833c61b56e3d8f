"""Where a rate is read: counts are large, levels are small, and the text's choices are put in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import sympy
from sympy import Expr, Rational

from symbounds.core.domain import Domain
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.knowledge import Knowledge
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    atoms_in,
    in_order,
    is_a,
    names_in,
    substituted,
)
from symbounds.manuscript.outline import relations
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.rates.order_reading import RateClaim
from symbounds.manuscript.rates.ratio_growth import RatioGrowth

SIZES = frozenset({"n", "m", "N", "T"})
"""Sample sizes and horizons. No O hides them."""
LEVELS = frozenset({"delta", "epsilon"})
_COUNTS = letters.COUNTS | {"k"}
_LEAST_COUNT, _MOST_LEVEL, _MOST_ROUNDS = 3, Rational(1, 2), 4
_LOOSE = re.compile(
    r"\\(ll|gg|asymp|propto|approx|simeq|sim|lesssim|gtrsim|Theta|Omega|omega)(?![a-zA-Z])"
    r"|(?<![a-zA-Z])[Oo]\}?\s*(\\[a-zA-Z]+\s*)?\("
)
_TENDS = r"\s*\\(to|rightarrow|downarrow|uparrow|searrow)\s*"


def direction(atom: Atom) -> int:
    """1 for a count, which grows, -1 for a level, which shrinks, and 0 if we cannot tell."""
    if not atom.is_a(Head.NAME):
        return 0
    return 1 if atom.label in _COUNTS or is_size(atom) else -(atom.label in LEVELS)


def is_size(atom: Atom) -> bool:
    return atom.label.endswith(" @size")


@dataclass(frozen=True)
class RateRegion:
    """`claim` has the `choices` put in. `facts` are what else the text says of its names.

    `sets` has the modulus, such as `|H|`, for which each name that `is_size` stands.
    """

    claim: RateClaim
    knowledge: Knowledge
    choices: tuple[Fact, ...]
    facts: tuple[Fact, ...]
    sets: dict[Atom, Expr]

    @cached_property
    def atoms(self) -> list[Atom]:
        return in_order({*atoms_in(self.claim.excess), *atoms_in(self.claim.order)})

    @cached_property
    def hidden(self) -> list[Atom]:
        """What stands only on the left, and so belongs to the constant."""
        right = atoms_in(self.claim.order)
        return [atom for atom in self.atoms if atom not in right and atom.label not in SIZES]

    @cached_property
    def varying(self) -> list[Atom]:
        return [atom for atom in self.atoms if atom not in self.hidden]

    @cached_property
    def hypotheses(self) -> list[Fact]:
        """The range of a count or a level is left out: the usual one stands in its place."""
        return [
            fact
            for fact in self.facts
            if fact.status is Status.ASSUMED and not (fact.guards or fact.is_likely)
            if fact.claim.sign in (">", ">=") and {*atoms_in(fact.claim.gap)} <= {*self.atoms}
            if not is_range_of_a_limit(fact)
        ]

    @cached_property
    def usual(self) -> list[ZeroComparison]:
        counts = [ZeroComparison(a - _LEAST_COUNT, ">=") for a in self.atoms if direction(a) > 0]
        levels = [a for a in self.atoms if direction(a) < 0]
        ends = ((ZeroComparison(a, ">"), ZeroComparison(_MOST_LEVEL - a, ">=")) for a in levels)
        return [*counts, *(end for pair in ends for end in pair)]

    @cached_property
    def guesses(self) -> list[ZeroComparison]:
        """Any other quantity is taken to be positive, unless the text bounds it from below."""
        gaps = [fact.claim.gap for fact in self.hypotheses if len(atoms_in(fact.claim.gap)) == 1]
        others = (atom for atom in self.atoms if not direction(atom))
        return [
            ZeroComparison(a, ">") for a in others if not any(g.coeff(a).is_positive for g in gaps)
        ]

    @cached_property
    def domain(self) -> Domain:
        claims = (*self.usual, *self.guesses, *(fact.claim for fact in self.hypotheses))
        return Domain(tuple(claim.relation for claim in claims))

    @cached_property
    def loosely_tied(self) -> list[frozenset[str]]:
        r"""The letters of each relation nearby, such as `d \ll n`, that gives no fact."""
        own = {atom.letter for atom in self.atoms}
        found = [relations.names_in(text) for text in self._asides() if _LOOSE.search(text)]
        found += (relations.names_in(link.formula.text) for link in self._unread())
        return [frozenset(each) & own for each in found]

    def _unread(self) -> Iterator[Link]:
        statements = self.knowledge.document.statements
        for sentence in self.knowledge.sentences:
            for link in statements.links_of.get(sentence, ()):
                is_said = link.mood is not Mood.ASSERTED or not link.formula.display
                if is_said and link.index != self.knowledge.link.index:
                    yield from [link] * (not statements.facts(link))

    def _asides(self) -> Iterator[str]:
        link = self.knowledge.link
        formulas = self.knowledge.document.outline.formulas
        near = (index for sentence in self.knowledge.sentences for index in sentence.formulas)
        yield from (formulas[i].text for i in near if i != link.index and not formulas[i].display)
        for other in self.knowledge.document.statements.links_of.get(link.sentence, ()):
            if other.index == link.index and other not in link.chain:
                yield other.formula.text[other.left.start : other.right.end]

    def growth(self, variable: Atom) -> RatioGrowth:
        return RatioGrowth(variable, direction(variable), self.domain)

    def is_eventually_true(self, fact: Fact, variable: Atom) -> bool:
        growth = self.growth(variable)
        leading = growth.of(fact.claim.gap) if fact.claim.sign != "=" else None
        return bool(leading and (fact.claim.sign == "!=" or growth.is_positive(leading.factor)))

    @property
    def is_usual(self) -> bool:
        """Whether the text lets the counts grow and the levels shrink."""
        for atom in filter(direction, self.varying):
            wrong = "0" if direction(atom) > 0 else r"\+?\\infty"
            tends = re.compile(rf"{re.escape(atom.letter)}{_TENDS}{wrong}")
            ranges = (f for f in self.facts if atoms_in(f.claim.gap) == (atom,) and not f.subject)
            if any(map(tends.search, (*self._asides(), self.knowledge.link.formula.text))):
                return False
            if not all(self.is_eventually_true(fact, atom) for fact in ranges):
                return False
        return True


def region_of(claim: RateClaim, knowledge: Knowledge, *, unfolds: bool = True) -> RateRegion:
    said = [
        fact
        for fact in knowledge.facts
        if not fact.variables and knowledge.link not in fact.links
        if fact.status is not Status.GUESSED
    ]
    choices: list[Fact] = []
    for _ in range(_MOST_ROUNDS * unfolds):
        for fact in said:
            if fact.subject and fact not in choices and _is_a_choice(fact, claim):
                choices.append(fact)
                claim = _with_values(claim, {fact.subject: fact.value})
    moduli = sympy.Tuple(claim.excess, claim.order).atoms(sympy.Abs)
    sets = {
        Atom(Head.NAME, f"{each.args[0].label} @size"): each
        for each in moduli
        if is_a(each.args[0], Head.NAME) and each.args[0].letter.isupper()
        if "cal" in each.args[0].marks or each.args[0].letter in ("H", "F")
    }
    sizes = {modulus: size for size, modulus in sets.items()}
    claim = replace(claim, excess=claim.excess.xreplace(sizes), order=claim.order.xreplace(sizes))
    facts = (
        replace(fact, claim=fact.claim._replace(gap=fact.claim.gap.xreplace(sizes)))
        for fact in said
        if fact not in choices
    )
    return RateRegion(claim, knowledge, tuple(choices), tuple(facts), sets)


def _is_a_choice(fact: Fact, claim: RateClaim) -> bool:
    """A number for a variable of the rate is an example. With it any rate would hold."""
    subject = fact.subject
    if subject is None or fact.status is not Status.DEFINED or fact.guards or fact.is_likely:
        return False
    if not subject.is_a(Head.NAME) or subject in names_in(fact.value):
        return False
    is_variable = subject in names_in(claim.order) or subject.label in SIZES
    is_used = subject in names_in(claim.order) | names_in(claim.excess)
    return is_used and (bool(names_in(fact.value)) or not is_variable)


def _with_values(claim: RateClaim, values: dict[Atom, Expr]) -> RateClaim:
    excess, order = (substituted(side, values) for side in (claim.excess, claim.order))
    return replace(claim, excess=excess, order=order)


def is_range_of_a_limit(fact: Fact) -> bool:
    atoms = atoms_in(fact.claim.gap)
    return len(atoms) == 1 and bool(direction(atoms[0]))
