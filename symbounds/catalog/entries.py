"""What an entry of the catalogue is, and the pieces that many share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import IID_LAW, D, Family, delta, m, s
from symbounds.statements.concepts import Concept
from symbounds.statements.shape import Form, Shape
from symbounds.statements.view import Presentation, key_of
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.real_functions import LOG, SQRT
from symbounds.terms.tree import AT_MOST, BELOW, Term, Variable

LEVEL = (m >= 1, delta > 0, delta < 1)
UNIT_RANGE = {"a": 0, "b": 1}
AS_RISKS: tuple[Concept, ...] = (q.RISK, q.EMP_RISK, h.LOSS_IN_RANGE)
"""The words for a class whose members are predictors, and whose values are their losses."""

CONCENTRATION = "Boucheron, Lugosi and Massart (2013), Concentration Inequalities, Chapter 2"

H, G, X = Family("H"), Family("G"), Family("X")


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A theorem: under the `hypotheses` and `conditions`, `left` is related to `bound` by `form`.

    It holds for all values of the `ranging` variables at once, and an assumption about one of those
    stands inside the quantifier. In a tail, `bound` is on the chance that `left` reaches the
    `threshold`; otherwise it is on `left`, and holds but with probability `failure`.
    `strict` puts > for >= in a tail. `names` has the quantities that go by another name than usual,
    and `described` says what a parameter is where that is not the usual meaning of its name.
    """

    name: str
    title: str
    source: str
    form: Form
    left: Term
    bound: Term
    hypotheses: tuple[Term, ...] = ()
    conditions: tuple[Term, ...] = ()
    ranging: tuple[Variable, ...] = ()
    law: Term = field(default=IID_LAW(D, m))
    sample: Variable = s
    threshold: Term | None = None
    strict: bool = False
    failure: Term | None = None
    names: Mapping[Term, str] = field(default_factory=dict, hash=False)
    worded: tuple[Concept, ...] = ()
    defaults: Mapping[str, int] = field(default_factory=dict, hash=False)
    described: Mapping[str, str] = field(default_factory=dict, hash=False)
    when_tuned: str = ""

    @cached_property
    def citation(self) -> Citation:
        """The statement that the kernel cites, and that Coq checks."""
        assumed, inner = (*self.hypotheses, *self.conditions), {self.sample, *self.ranging}
        guards = tuple(term for term in assumed if not inner.isdisjoint(term.variables))
        outer = tuple(term for term in assumed if term not in guards)
        return Citation(self.name, outer, self._shape(guards).conclusion)

    def _shape(self, guards: tuple[Term, ...]) -> Shape:
        if self.threshold is not None:
            outside = AT_MOST if self.strict else BELOW
            claim: Term = outside(self.left, self.threshold)
            chance = self.bound
        elif self.failure is not None:
            claim, chance = self.left <= self.bound, self.failure
        else:
            claim = (
                EQUAL(self.left, self.bound)
                if self.form is Form.EQUALITY
                else self.left <= self.bound
            )
            return Shape(self.form, claim, (*claim.variables & {s}, *self.ranging), guards)
        return Shape(self.form, claim, self.ranging, guards, self.law, chance, self.sample)

    @property
    def presentation(self) -> Presentation:
        """Its names and words."""
        return Presentation(
            name=self.name,
            title=self.title,
            source=self.source,
            names={key_of(quantity): name for quantity, name in self.names.items()},
            worded=self.worded,
            defaults=self.defaults,
            described=self.described,
            when_tuned=self.when_tuned,
        )


def entry(base: Entry, name: str, title: str, source: str, **changes: Any) -> Entry:
    """An entry that is like another but for the given fields."""
    return replace(base, name=name, title=title, source=source, **changes)


def with_confidence(name: str, title: str, source: str, **fields: Any) -> Entry:
    """An entry that holds with probability at least 1 - delta."""
    fields = {"conditions": LEVEL, **fields}
    return Entry(
        name=name, title=title, source=source, form=Form.CONFIDENCE, failure=delta, **fields
    )


def foundations(result: str) -> str:
    """A citation of the book whose constants the classical entries have."""
    return f"Mohri, Rostamizadeh and Talwalkar, Foundations of Machine Learning, 2nd ed., {result}"


def confidence(ways: int) -> Term:
    """Hoeffding's deviation for a mean in [0, 1], when delta is split so many ways."""
    return SQRT(LOG(ways / delta) / (2 * m))
