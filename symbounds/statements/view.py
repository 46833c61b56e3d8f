"""A theorem read as a `Statement`.

Every hypothesis and guard must find its place here, or the reading is refused. So whatever prints
a statement prints all that its theorem assumes.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import sympy
from sympy.core.relational import Relational

from symbounds.core.symbols import in_order, m
from symbounds.statements.anatomy import Anatomy, require
from symbounds.statements.applications import (
    concept_of,
    families_of,
    is_sample,
    is_supposed,
    key_of,
)
from symbounds.statements.concepts import (
    ALL,
    Assumption,
    Hypothesis,
    Lemma,
    OwnSupposition,
    Quantity,
    Selection,
    Use,
)
from symbounds.statements.describable import require_describable
from symbounds.statements.limits import Limits, QuantityRanges
from symbounds.statements.own import is_own
from symbounds.statements.presentation import Presentation
from symbounds.statements.setting import (
    UP_TO,
)
from symbounds.statements.shape import Form
from symbounds.statements.statement import Copies, Statement
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import spine, subterms
from symbounds.terms.sympy_view import View, is_comparison, is_formula, usual_name
from symbounds.terms.tree import (
    AT_MOST,
    IS_INTEGER,
    NATURAL,
    REAL,
    Term,
    Variable,
)

__all__ = ["Presentation", "Reading", "concept_of", "families_of", "key_of"]


class Reading:
    """One theorem's `statement`, and the `terms` for which its symbols stand in its `shape`."""

    def __init__(
        self,
        hypotheses: Sequence[Term],
        conclusion: Term,
        presentation: Presentation,
        ranges: QuantityRanges,
    ) -> None:
        self._theorem = Anatomy(hypotheses, conclusion)
        self.shape = self._theorem.shape
        self._presentation, self._ranges = presentation, ranges
        self._view = View(self._name, is_formula)
        for atom in sorted(self._theorem.atoms(), key=lambda atom: concept_of(atom) is not None):
            self._view.symbol(atom)
        require_describable(self._theorem, self._view)

    @property
    def terms(self) -> dict[sympy.Symbol, Term]:
        """The parameter or quantity that each symbol stands for."""
        return self._view.terms

    @property
    def size(self) -> Term | None:
        """The size of the sample that the quantities are about."""
        return self._theorem.size

    @cached_property
    def statement(self) -> Statement:
        """All that the theorem says."""
        shape, expression, shown = self.shape, self._view.expression, self._presentation
        left, right = map(expression, shape.claim.parts)
        chance = None if shape.chance is None else expression(shape.chance)
        is_tail = shape.form in (Form.TAIL, Form.COMPLEMENT)
        unstated_size = sympy.S.One if shape.sample or self._theorem.assumptions else m
        limits = {term: self.limits(term) for term in self.terms.values() if concept_of(term)}
        statement = Statement(
            name=shown.name,
            title=shown.title,
            source=shown.source,
            form=shape.form,
            left=left,
            bound=chance if is_tail else right,
            threshold=right if is_tail else None,
            strict=is_tail and shape.claim.is_a(AT_MOST),
            failure=None if is_tail else chance,
            meanings={self._view.symbol(t): self._meaning(t, limits[t]) for t in limits},
            conditions=tuple(dict.fromkeys(self._conditions())),
            hypotheses=tuple(dict.fromkeys(self._hypotheses())),
            members=self._members(),
            uniform=tuple(self._view.symbol(v) for v in self._theorem.uniform),
            size=unstated_size if self.size is None else expression(self.size),
            given={expression(g.parts[0]): expression(g.parts[1]) for g in self._theorem.given},
            unions=tuple(map(self._copies, self._theorem.index_ranges)),
            when_tuned=shown.when_tuned,
        )
        symbols = statement.symbols
        naturals = {s for s, term in self.terms.items() if sort_of(term) == NATURAL} & symbols
        whole = [term for term in limits if limits[term].is_whole]
        whole += (term.parts[0] for term in self._theorem.assumed if term.is_a(IS_INTEGER))
        defaults = {sympy.Symbol(name): sympy.Integer(v) for name, v in shown.defaults.items()}
        return replace(
            statement,
            naturals=frozenset(naturals),
            counts=frozenset(
                {
                    *naturals,
                    *map(expression, whole),
                    *[m] * (statement.size == m and self.size is None),
                }
            ),
            defaults={s: v for s, v in defaults.items() if s in statement.fixed},
            described={s: shown.described[s.name] for s in symbols if s.name in shown.described},
        )

    def _name(self, atom: Term) -> str:
        if quantity := concept_of(atom, Quantity):
            return self._presentation.names.get(key_of(atom), quantity.symbol)
        return usual_name(atom)

    # Quantifiers

    def _members(self) -> Use[Selection] | None:
        if self._theorem.member is None:
            return None
        selections = [term for term in self._theorem.assumed if concept_of(term, Selection)]
        require(len(selections) <= 1, "it selects its members twice")
        if selections or concept_of(self._theorem.member.sort, Selection):
            return self._use(next(iter(selections), self._theorem.member.sort))
        about = (
            families_of(term)
            for term in self._theorem.concepts
            if self._theorem.member in term.parts
        )
        return Use(ALL, next(about, (spine(self._theorem.member.sort)[0].owner,)))  # type: ignore[attr-defined]

    def _copies(self, guard: Term) -> Copies:
        index, limit = guard.parts
        calls = (spine(term) for part in self._theorem.parts for term in subterms(part))
        heads = {head for head, arguments in calls if index in arguments}
        varying = (s for s, term in self.terms.items() if spine(term)[0] in heads)
        return Copies(
            self._view.symbol(index),
            self._view.expression(limit) if guard.is_a(UP_TO) else None,
            in_order(varying),
            frozenset(head.owner for head in heads if isinstance(head, Variable)) - {""},
        )

    # Assumptions

    def _conditions(self) -> Iterator[Relational]:
        others = [term for term in self._theorem.parts if term not in self._theorem.index_ranges]
        for term in self._theorem.assumed:
            index = term.parts[0] if term in self._theorem.index_ranges else None
            if index is not None and term.is_a(UP_TO) and self._is_named(index, others):
                yield self._view.relation(index <= term.parts[1])
            elif is_comparison(term) and term not in self._theorem.given:
                is_spare = any(
                    term == (j >= 1) and not self._is_named(j, others)
                    for j in self._theorem.indices
                )
                yield from [] if is_spare else [_symbol_first(self._view.relation(term))]

    def _is_named(self, index: Term, parts: Iterable[Term]) -> bool:
        """Whether an index stands in a formula, and not only as a subscript."""
        numbers = (term for part in parts if part != (index >= 1) for term in subterms(part))
        return index == self.size or any(
            index in term.parts and spine(term)[0] is term for term in numbers
        )

    def _hypotheses(self) -> list[Use[Hypothesis]]:
        uses: list[Use[Hypothesis]] = []
        for term in (*self._theorem.assumed, *self._theorem.concepts):
            concept = concept_of(term)
            if concept and concept.presumes:
                is_general = "«F»" not in concept.presumes.latex
                presumed = Use(concept.presumes, () if is_general else families_of(term)[:1])
                uses.insert(0 if is_general else len(uses), presumed)
            if term in self._theorem.assumptions:
                uses.append(self._assumption(term))
            elif is_supposed(term):
                uses.append(self._lemma(term))
            elif isinstance(concept, Hypothesis):
                uses.append(self._use(term))
        return uses

    def _assumption(self, supposition: Term) -> Use[Hypothesis]:
        comparison, *chance = self._theorem.assumptions[supposition]
        label, sign = concept_of(supposition, OwnSupposition).label, comparison.operator  # type: ignore[attr-defined]
        names = (*(parameter.name for parameter in sign.parameters), *["failure"] * len(chance))
        words = ", except with probability $«failure»$" * len(chance)
        concept = Assumption(
            f"assumption:{label}:{sign.name}:{len(names)}",
            tuple(Variable(name, REAL) for name in names),
            latex=f"${sign.latex}${words} (the unproved assumption «label»)",
            label=label,
            is_about_choice=not comparison.variables.isdisjoint(
                {self._theorem.member, *self._theorem.uniform}
            ),
        )
        return Use(concept, (), tuple(map(self._view.expression, (*comparison.parts, *chance))))

    def _lemma(self, supposition: Term) -> Use[Hypothesis]:
        shape, label = self._theorem.lemmas[supposition], supposition.operator.name  # type: ignore[attr-defined]
        bounded, ceiling = shape.claim.parts
        quantity = concept_of(bounded, Quantity)
        is_plain = (
            shape.form in (Form.SURE, Form.CONFIDENCE) and shape.is_usual and not shape.guards
        )
        require(quantity and is_plain and all(map(is_sample, shape.ranging)), "a lemma is odd")
        require(shape.law in (None, self.shape.law), "a lemma is about another law")
        numbers = {"ceiling": ceiling} | ({} if shape.chance is None else {"failure": shape.chance})
        words = " on every sample" * (quantity.random and shape.chance is None)
        words += ", except with probability $«failure»$" * (shape.chance is not None)
        concept = Lemma(
            f"lemma:{label}:{quantity.name}:{len(numbers)}",
            tuple(Variable(name, REAL) for name in numbers),
            latex=rf"$«quantity» \le «ceiling»${words} (the unproved lemma «label»)",
            quantity=quantity,
            label=label,
        )
        arguments = tuple(map(self._view.expression, numbers.values()))
        return Use(concept, families_of(bounded), arguments)

    def _use(self, term: Term) -> Use[Any]:
        concept = concept_of(term)
        concept = next((other for other in self._presentation.worded if other == concept), concept)
        values = dict(zip(concept.parameters, term.parts, strict=True))
        if isinstance(concept, Hypothesis) and self._theorem.member in term.variables:
            words = concept.latex.replace("«F»", "X")
            each = rf"for each $«f» \in «F»$ and $X_i = «f»(z_i)$, {words}"
            concept = replace(concept, name=f"each_{concept.name}", latex=each)
        arguments = (self._view.expression(values[number]) for number in concept.numbers)
        return Use(concept, families_of(term), tuple(arguments))

    def limits(self, quantity: Term) -> Limits:
        """The range of one of the quantities."""
        if is_own(quantity):
            return Limits()
        is_bounded = quantity == self.shape.claim.parts[0]
        return self._ranges.limits(quantity, self._theorem.assumed, is_bounded=is_bounded)

    def _meaning(self, quantity: Term, limits: Limits) -> Use[Quantity]:
        low, high = (
            None if end is None else self._view.expression(end)
            for end in (limits.lower, limits.upper)
        )
        return replace(self._use(quantity), lower=low, upper=high, open_below=limits.open_below)


def _symbol_first(condition: Relational) -> Relational:
    """`M > 0`, and not `0 < M`."""
    if not condition.lhs.is_number:
        return condition
    return condition.reversed.func(condition.rhs, condition.lhs, evaluate=False)
