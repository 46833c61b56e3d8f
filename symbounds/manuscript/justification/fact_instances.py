"""The instances of the document's facts that speak of given atoms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    AVERAGES,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    is_fresh,
    names_in,
    substituted,
)
from symbounds.manuscript.justification.atom_matching import Values, proposals
from symbounds.manuscript.justification.linear_form import NormalForm

_INDEX_LETTERS = letters.INDICES | letters.TIMES | letters.COUNTS | {"a", "r", "u", "tau"}


@dataclass(frozen=True, eq=False)
class FactInstance:
    """A fact at values for its variables. `claim` is in normal form, and `raw` as written."""

    fact: Fact
    values: tuple[tuple[Atom, Expr], ...]
    raw: ZeroComparison
    claim: ZeroComparison

    @property
    def guards(self) -> list[ZeroComparison]:
        values = dict(self.values)
        return [ZeroComparison(substituted(gap, values), sign) for gap, sign in self.fact.guards]


class Instances:
    def __init__(self, facts: Sequence[Fact], normal: NormalForm) -> None:
        self.facts, self.normal = facts, normal
        self.about, self._instance = cache(self._about), cache(self._instance_at)

    def _about(self, atom: Atom) -> list[FactInstance]:
        """The instances in whose arithmetic an atom stands."""
        found = []
        for fact in self.facts:
            if self._may_speak_of(fact, atom):
                for values in self._proposals(fact, atom):
                    instance = self.at(fact, values)
                    if instance and atom in atoms_in(instance.claim.gap):
                        found.append(instance)
        return list(dict.fromkeys(found))

    def _may_speak_of(self, fact: Fact, atom: Atom) -> bool:
        if atom.is_a(Head.NAME):
            return atom in names_in(fact.claim.gap) and atom not in fact.variables
        return any(each.head is atom.head for each in all_atoms(fact.claim.gap)) or bool(
            atom.is_a(Head.SUM, Head.MEAN, Head.NORM) and atom.free & names_in(fact.claim.gap)
        )

    def _proposals(self, fact: Fact, atom: Atom) -> Iterator[Values]:
        yield {}
        general = self.at(fact, {})
        for pattern in atoms_in(general.claim.gap) if general and fact.variables else ():
            if not pattern.is_a(Head.NAME) and not pattern.free.isdisjoint(fact.variables):
                yield from proposals(pattern, atom, fact.variables)

    def completed(self, instance: FactInstance, atoms: Sequence[Atom]) -> Iterator[FactInstance]:
        """The instance, and those in which its other variables speak of more of these atoms."""
        yield instance
        fact, known = instance.fact, dict(instance.values)
        waiting = fact.variables.difference(known)
        for pattern in atoms_in(instance.claim.gap) if known and waiting else ():
            if not pattern.is_a(Head.NAME) and not pattern.free.isdisjoint(waiting):
                for values in (v for atom in atoms for v in proposals(pattern, atom, waiting)):
                    yield from filter(None, [self.at(fact, {**known, **values})])

    def at(self, fact: Fact, values: Values) -> FactInstance | None:
        """None if the fact does not cover such values."""
        changed = ((variable, value) for variable, value in values.items() if variable != value)
        return self._instance(fact, tuple(sorted(changed, key=lambda pair: pair[0].name)))

    def _instance_at(
        self, fact: Fact, values: tuple[tuple[Atom, Expr], ...]
    ) -> FactInstance | None:
        if not all(self._may_stand_for(fact, *pair) for pair in values):
            return None
        try:
            raw = ZeroComparison(substituted(fact.claim.gap, dict(values)), fact.claim.sign)
            return FactInstance(fact, values, raw, ZeroComparison(self.normal(raw.gap), raw.sign))
        except SymboundsError:
            return None

    def _may_stand_for(self, fact: Fact, variable: Atom, value: Expr) -> bool:
        if variable in fact.implicit and not _is_alike(variable, value):
            return False
        if fact.status is Status.DEFINED:
            return True
        # What holds for each fixed h need not hold for one that depends on the sample.
        means = (a for a in all_atoms(fact.claim.gap) if a.is_a(*AVERAGES) and variable in a.free)
        is_chosen = any(
            each.letter in letters.FUNCTIONS and not is_fresh(each) and "star" not in each.marks
            for each in names_in(value) - {variable}
        )
        is_chosen = is_chosen or (variable.letter in letters.INDICES and _may_be_picked(value))
        is_random = is_chosen or any(map(self.normal.randomness.is_random, names_in(value)))
        # Under a sum or a supremum it is paid for once for each member, if its price is known.
        is_paid = fact.failure is not None or variable.letter in letters.COUNTED
        is_varying = is_random or (not is_paid and any(map(is_fresh, names_in(value))))
        if fact.is_likely and is_varying and variable in fact.implicit:
            return False
        is_a_draw = variable.letter in letters.DATA and variable in fact.implicit
        return all(
            (
                is_a_draw
                and m.free == {variable}
                and m.parts[:2] == (0, 1)
                and is_a(value, Head.INDEX)
            )
            or (not is_chosen and self.normal.randomness.is_fixed(value, m))
            for m in means
        )


def _may_be_picked(index: Expr) -> bool:
    r"""Whether it is as in `X_{(1)}` or `X_{\max}`, which the draws may decide."""
    inside = all_atoms(index)
    return any(each.is_a(Head.OPAQUE) or each.letter in ("max", "min") for each in inside)


def _is_alike(variable: Atom, value: Expr) -> bool:
    if variable.letter in _INDEX_LETTERS:
        atoms = atoms_in(value)
        is_index = (is_fresh(a) or (a.label in _INDEX_LETTERS) for a in atoms)
        return all(is_index) and (not value.is_number or bool(value.is_Integer))
    return is_a(value, Head.NAME, Head.INDEX) and value.letter == variable.letter
