"""What each name is in a finite model: a number, a count, a member, a vector or a random one."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.facts import Fact
from symbounds.manuscript.elaboration.randomness import Randomness, drawn_by
from symbounds.manuscript.elaboration.step_atoms import (
    AVERAGES,
    INFINITY,
    RANGED,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_a,
    names_in,
    stands_bare,
    substituted,
    terms,
)
from symbounds.manuscript.justification.atom_matching import proposals
from symbounds.manuscript.justification.vectors import scaled

MOST_VALUES = 10_000
"""How many values of atoms the models of one link may compute."""


class Roles:
    """`definitions` are the equations by which a model computes a name and does not draw it."""

    def __init__(
        self,
        sides: Sequence[Expr],
        facts: Sequence[Fact],
        randomness: Randomness,
        is_abstract: bool,
    ) -> None:
        self.randomness, self.work = randomness, MOST_VALUES
        self.is_abstract = is_abstract
        self.definitions = list(_as_definitions(facts))
        texts = [*sides, *(fact.claim.gap for fact in facts)]
        inside = [atom for text in texts for atom in all_atoms(text)]
        ranged = [atom for atom in inside if atom.is_a(*RANGED)]
        means = [atom for atom in inside if atom.is_a(*AVERAGES)]
        self.numbers = {atom for text in texts for atom in _numbers(text)}
        self.laws = {mean.parts[0] for mean in means if mean.bound}
        extents = [part for binder in ranged for part in factors(binder.parts[0])]
        self.sets = {e.parts[1] for e in extents if is_a(e, Head.HOLDS) and e.label == "in"}
        ends = (end for e in extents if is_a(e, Head.BETWEEN) for end in e.parts[1:])
        self.limits = {atom for end in ends for atom in atoms_in(end)}
        bound = {each.letter for atom in inside for each in atom.bound} | letters.INDICES
        bound |= {each.letter for fact in facts for each in fact.variables}
        names = frozenset().union(*map(names_in, texts))
        self.random = {each for each in names if randomness.is_random(each)} - self.limits
        for mean in means:
            unknown = {each for each in mean.free if not randomness.is_fixed(each, mean)}
            self.random |= unknown if self.random.isdisjoint(unknown) and not mean.bound else set()
        self.members = {
            each for each in names - self.numbers - self.limits - self.sets if each.letter in bound
        } - {each for each in self.random if each.letter not in letters.FUNCTIONS}
        self.random -= self.members
        self.functions = {atom.parts[0] for atom in inside if atom.is_a(Head.CALL)}
        lengths = (atom for atom in inside if not self.measures_a_function(atom))
        self.vectors = {family for atom in lengths for family in _vectors(atom)}
        for fact in self.definitions:
            if fact.subject and fact.subject.family in self.vectors:
                self.vectors |= set(_families(fact.value))
        if is_abstract:
            self.random, self.vectors, self.laws = set(), set(), set()
        self.is_centred = any(randomness.has(each, "centred") for each in self.random)
        self._unfolded: dict[Atom, Expr | None] = {}

    def definition(self, atom: Atom, bound: Collection[Atom]) -> Expr | None:
        if atom not in self._unfolded:
            self._unfolded[atom] = next(self._values(atom), None)
        is_shadowed = atom.family in bound
        return None if is_shadowed else self._unfolded[atom]

    def _values(self, atom: Atom) -> Iterator[Expr]:
        for fact in self.definitions:
            assert fact.subject is not None
            if fact.subject.head is atom.head and fact.subject.family == atom.family:
                for values in proposals(fact.subject, atom, fact.variables):
                    value = substituted(fact.value, values)
                    if substituted(fact.subject, values) == atom and not stands_bare(atom, value):
                        yield value

    def varies(self, family: Atom, mean: Atom) -> bool:
        drawn = drawn_by(mean)
        return not (drawn and self.randomness.is_fixed(family, mean))

    def is_vector(self, expr: Expr) -> bool:
        return bool(self.vectors) and not self.vectors.isdisjoint(_families(expr))

    def measures_a_function(self, atom: Atom) -> bool:
        return atom.is_a(Head.NORM) and atom.parts[0] in self.functions

    def is_label(self, atom: Atom) -> bool:
        """Whether a script or an argument only names something, as a class or a sample does."""
        is_counted = atom in self.numbers or atom in self.members or atom in self.limits
        return atom.is_a(Head.NAME) and not is_counted and atom not in self.random

    def is_continuous(self, binder: Atom, variable: Atom) -> bool:
        """Whether a variable runs over numbers or vectors, of which two are no fair sample."""
        is_listed = all(is_a(part, Head.HOLDS) for part in factors(binder.parts[0]))
        return variable in _numbers(binder.body) and not (is_listed and binder.is_a(Head.SUM))


def _as_definitions(facts: Sequence[Fact]) -> Iterator[Fact]:
    """Each equation that can be solved for a name which no nearer one has taken."""
    taken: set[Atom] = set()
    for fact in (each for each in facts if each.claim.sign == "=" and not each.is_likely):
        gap = fact.claim.gap
        if any(atom.is_a(Head.SUM) and INFINITY in atom.free for atom in all_atoms(gap)):
            continue
        lone = (a for a in atoms_in(gap) if a.family and gap.coeff(a).is_Rational and gap.coeff(a))
        for atom in (*filter(None, [fact.subject]), *lone):
            rest = gap - gap.coeff(atom) * atom
            others, is_used = all_atoms(rest), stands_bare(atom, rest)
            is_free = atom.family and atom not in taken and not is_used
            if is_free and (atom == fact.subject or taken.isdisjoint(others)):
                taken.add(atom)
                # A recurrence would never end if it were unfolded at every index.
                recurs = any(a.family == atom.family and a.free & fact.variables for a in others)
                variables = frozenset[Atom]() if recurs else fact.variables
                claim = fact.claim._replace(gap=gap / gap.coeff(atom))
                yield Fact(claim, fact.status, atom, variables, links=fact.links)
                break


def _numbers(expr: Expr) -> Iterator[Atom]:
    """The names that are computed with, and are not only arguments, scripts or members."""
    for atom in atoms_in(expr):
        if atom.is_a(Head.NAME):
            yield atom
        elif atom.is_a(Head.INDEX, Head.CALL):
            computed = (part for part in atom.parts[1:] if not is_a(part, Head.NAME))
            yield from (
                each for part in computed if atom.is_a(Head.CALL) for each in _numbers(part)
            )
        elif atom.is_a(*RANGED, *AVERAGES):
            yield from _numbers(atom.body)
        elif not atom.is_a(Head.HOLDS, Head.BETWEEN, Head.OPAQUE):
            yield from (each for part in atom.parts for each in _numbers(part))


def _vectors(atom: Atom) -> Iterator[Atom]:
    count = {Head.NORM: 1, Head.INNER: 2}.get(atom.head, 0)
    for vector in atom.parts[:count]:
        yield from _families(vector)


@lru_cache(maxsize=2**12)
def _families(vector: Expr) -> tuple[Atom, ...]:
    """The names that are vectors if this expression is one."""
    found: list[Atom] = []
    for term in terms(vector):
        for _, core in scaled(term):
            for part in factors(core):
                if is_a(part, Head.SUM, Head.MEAN):
                    found += _families(part.body)
                elif part.is_Add:
                    found += _families(part)
                elif isinstance(part, Atom) and part.family:
                    found.append(part.family)
    return tuple(found)
