"""A theorem read as a `Statement`.

Every hypothesis and guard must find its place here, or the reading is refused. So whatever prints
a statement prints all that its theorem assumes.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import sympy
from sympy.core.relational import Relational

from symbounds.core.errors import UnsoundStepError
from symbounds.core.symbols import in_order, m
from symbounds.statements.concepts import (
    ALL,
    Assumption,
    Concept,
    Hypothesis,
    Law,
    Lemma,
    OwnSupposition,
    Quantity,
    Selection,
    Supposition,
    Use,
)
from symbounds.statements.limits import Limits, Ranges
from symbounds.statements.own import OWN, is_own
from symbounds.statements.setting import (
    AMONG_FIRST,
    BEGINS_WITH,
    SAMPLE,
    UP_TO,
    WITH_CONFIDENCE,
    is_parameter,
)
from symbounds.statements.shape import Form, Shape
from symbounds.statements.statement import Copies, Statement
from symbounds.terms.binders import FORMULA
from symbounds.terms.logic import EQUAL
from symbounds.terms.sorts import arguments_of, sort_of
from symbounds.terms.substitution import IllFormedError, apply, spine, subterms
from symbounds.terms.tree import (
    AT_MOST,
    CALL,
    IS_INTEGER,
    NATURAL,
    REAL,
    Abstraction,
    Application,
    Term,
    Variable,
)
from symbounds.terms.view import View, is_comparison, is_formula, shown_atoms, usual_name

QuantityKey = tuple[str, tuple[str, ...]]


@dataclass(frozen=True, kw_only=True)
class Presentation:
    """How a theorem is named and worded. None of this can change what it says.

    `names` has the quantities that are not called as usual, and `worded` the concepts in other
    words. `described` says what a symbol is, if not what its name usually means. `when_tuned` names
    the theorem to use if a fixed parameter was chosen from the data.
    """

    name: str
    title: str
    source: str = ""
    names: Mapping[QuantityKey, str] = field(default_factory=dict, hash=False)
    worded: tuple[Concept, ...] = ()
    defaults: Mapping[str, int] = field(default_factory=dict, hash=False)
    described: Mapping[str, str] = field(default_factory=dict, hash=False)
    when_tuned: str = ""

    def renamed(self, names: Mapping[str, str]) -> "Presentation":
        """With what it says of each symbol said of its new name."""
        defaults = {names.get(name, name): value for name, value in self.defaults.items()}
        described = {names.get(name, name): text for name, text in self.described.items()}
        return replace(self, defaults=defaults, described=described)

    def joined(self, other: "Presentation", name: str) -> "Presentation":
        """For a theorem that is made from both. Where they differ, this one decides."""
        return replace(
            self,
            name=name,
            names={**other.names, **self.names},
            defaults={**other.defaults, **self.defaults},
            described={**other.described, **self.described},
        )


def concept_of(term: Term, kind: type = Concept) -> Any:
    """The operator of a term, if it is a concept of this kind, and otherwise None."""
    if not isinstance(term, Application):
        return None
    operator = OWN if term.is_a(CALL) and is_own(term) else term.operator
    return operator if isinstance(operator, kind) else None


def families_of(term: Term) -> tuple[str, ...]:
    """The owners of the objects that a concept is applied to."""
    heads = (spine(argument)[0] for argument in term.parts)
    return tuple(dict.fromkeys(h.owner for h in heads if isinstance(h, Variable) and h.owner))


def key_of(quantity: Term) -> QuantityKey:
    """What tells a quantity from the others in a statement, whatever values are put in it."""
    return concept_of(quantity).name, families_of(quantity)


class Reading:
    """One theorem's `statement`, and the `terms` for which its symbols stand in its `shape`."""

    def __init__(
        self,
        hypotheses: Sequence[Term],
        conclusion: Term,
        presentation: Presentation,
        ranges: Ranges,
    ) -> None:
        free = conclusion.variables.union(*(hypothesis.variables for hypothesis in hypotheses))
        self.shape = shape = Shape.of(conclusion, free)
        self._presentation, self._ranges = presentation, ranges
        self._assumed = (*hypotheses, *shape.guards)
        self._suppositions = {
            term: Shape.of(term.parts[0], free)
            for term in self._assumed
            if _is_supposed(term) and not concept_of(term, OwnSupposition)
        }
        self._own = {
            term: self._compared(term.parts[0])
            for term in self._assumed
            if concept_of(term, OwnSupposition)
        }
        numbers = (*self._assumed, shape.claim, shape.law, shape.chance)
        self._parts = [term for term in numbers if term is not None]
        self._view = View(self._name, is_formula)
        for atom in sorted(self._atoms(), key=lambda atom: concept_of(atom) is not None):
            self._view.symbol(atom)
        self._require_describable()

    @property
    def terms(self) -> dict[sympy.Symbol, Term]:
        """The parameter or quantity that each symbol stands for."""
        return self._view.terms

    @cached_property
    def statement(self) -> Statement:
        """All that the theorem says."""
        shape, expression, shown = self.shape, self._view.expression, self._presentation
        left, right = map(expression, shape.claim.parts)
        chance = None if shape.chance is None else expression(shape.chance)
        is_tail = shape.form in (Form.TAIL, Form.COMPLEMENT)
        unstated_size = sympy.S.One if shape.sample or self._own else m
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
            uniform=tuple(self._view.symbol(v) for v in self._uniform),
            size=unstated_size if self.size is None else expression(self.size),
            given={expression(g.parts[0]): expression(g.parts[1]) for g in self._given},
            unions=tuple(map(self._copies, self._index_ranges)),
            when_tuned=shown.when_tuned,
        )
        symbols = statement.symbols
        naturals = {s for s, term in self.terms.items() if sort_of(term) == NATURAL} & symbols
        whole = [term for term in limits if limits[term].is_whole]
        whole += (term.parts[0] for term in self._assumed if term.is_a(IS_INTEGER))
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

    # Symbols

    def _atoms(self) -> Iterator[Term]:
        """Every parameter and quantity, those of the claim first."""
        shapes = self._suppositions.values()
        supposed = [n for s in shapes for n in (s.claim.parts[1], s.chance) if n is not None]
        supposed += (part for parts in self._own.values() for part in parts)
        numbers = [self.shape.claim, *self._parts, *supposed, *self._uniform]
        numbers += [] if self.size is None else [self.size]
        for number in numbers:
            if is_comparison(number) or number.is_a(IS_INTEGER) or _is_number(number):
                for atom in shown_atoms(number):
                    yield atom
                    numbers += (
                        part for part in atom.parts if concept_of(atom) and _is_number(part)
                    )
            elif not number.is_a(AMONG_FIRST) and not concept_of(number, Law):
                numbers += filter(_is_number, number.parts)

    def _compared(self, supposed: Term) -> tuple[Term, ...]:
        """A user's comparison on the sample at hand, and then its chance of failing, if any."""
        if not supposed.is_a(WITH_CONFIDENCE):
            _require(is_comparison(supposed), "an assumption is odd")
            return (supposed,)
        law, chance, event = supposed.parts
        samples = (
            v
            for v in (self.shape.sample, *self.shape.ranging)
            if v and v.sort == sort_of(law).parts[0]
        )
        sample = next(samples, None)
        _require(
            sample and (law == self.shape.law or sample != self.shape.sample),
            "an assumption has another law",
        )
        comparison = apply(event, sample)  # type: ignore[arg-type]
        _require(is_comparison(comparison), "an assumption is odd")
        return comparison, chance

    def _name(self, atom: Term) -> str:
        if quantity := concept_of(atom, Quantity):
            return self._presentation.names.get(key_of(atom), quantity.symbol)
        return usual_name(atom)

    @cached_property
    def _concepts(self) -> list[Application]:
        """Every use of a concept, but for those in the user's lemmas."""
        parts = [part for part in self._parts if not _is_supposed(part)]
        parts += (compared[0] for compared in self._own.values())
        found = (term for part in parts for term in subterms(part) if concept_of(term))
        return list(dict.fromkeys(found))  # type: ignore[arg-type]

    @cached_property
    def size(self) -> Term | None:
        """The size of the sample that the quantities are about."""
        samples = [v for v in (self.shape.sample, *self.shape.ranging) if v and _is_sample(v)]
        sizes = {sample.sort.parts[1] for sample in samples[-1:]}
        supposed = (shape.claim.parts[0] for shape in self._suppositions.values())
        for use in (*self._concepts, *supposed):
            if not (is_own(use) or (concept_of(use, Law) and len(samples) > 1)):
                sizes |= {v for p, v in arguments_of(use).items() if p.name == "m"}
        if len(sizes) > 1:
            raise UnsoundStepError("the result would have two sample sizes, and a bound has one")
        return next((size for size in sizes if not getattr(size, "owner", "")), None)

    # Quantifiers

    @cached_property
    def _index_ranges(self) -> list[Term]:
        return [guard for guard in self.shape.guards if guard.is_a(UP_TO, AMONG_FIRST)]

    @cached_property
    def _indices(self) -> list[Term]:
        return [guard.parts[0] for guard in self._index_ranges]

    @cached_property
    def _uniform(self) -> list[Variable]:
        return [v for v in self.shape.ranging if _is_number(v) and v not in self._indices]

    @cached_property
    def _member(self) -> Variable | None:
        members = [v for v in self.shape.ranging if not _is_number(v) and not _is_sample(v)]
        _require(len(members) <= 1, "it ranges over two members")
        return next(iter(members), None)

    def _members(self) -> Use[Selection] | None:
        if self._member is None:
            return None
        selections = [term for term in self._assumed if concept_of(term, Selection)]
        _require(len(selections) <= 1, "it selects its members twice")
        if selections or concept_of(self._member.sort, Selection):
            return self._use(next(iter(selections), self._member.sort))
        about = (families_of(term) for term in self._concepts if self._member in term.parts)
        return Use(ALL, next(about, (spine(self._member.sort)[0].owner,)))  # type: ignore[attr-defined]

    def _copies(self, guard: Term) -> Copies:
        index, limit = guard.parts
        calls = (spine(term) for part in self._parts for term in subterms(part))
        heads = {head for head, arguments in calls if index in arguments}
        varying = (s for s, term in self.terms.items() if spine(term)[0] in heads)
        return Copies(
            self._view.symbol(index),
            self._view.expression(limit) if guard.is_a(UP_TO) else None,
            in_order(varying),
            frozenset(head.owner for head in heads if isinstance(head, Variable)) - {""},
        )

    # Assumptions

    @cached_property
    def _given(self) -> list[Term]:
        """The equations that say what value a quantity has, which then stands nowhere else."""
        elsewhere = [self.shape.claim.parts[1], *(t for t in self._parts if not t.is_a(EQUAL))]
        used = {part for term in elsewhere if term != self.shape.claim for part in subterms(term)}
        equations = (term for term in self._assumed if term.is_a(EQUAL))
        given = {e.parts[0]: e for e in equations if concept_of(e.parts[0], Quantity)}
        return [equation for quantity, equation in given.items() if quantity not in used]

    def _conditions(self) -> Iterator[Relational]:
        others = [term for term in self._parts if term not in self._index_ranges]
        for term in self._assumed:
            index = term.parts[0] if term in self._index_ranges else None
            if index is not None and term.is_a(UP_TO) and self._is_named(index, others):
                yield self._view.relation(index <= term.parts[1])
            elif is_comparison(term) and term not in self._given:
                is_spare = any(
                    term == (j >= 1) and not self._is_named(j, others) for j in self._indices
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
        for term in (*self._assumed, *self._concepts):
            concept = concept_of(term)
            if concept and concept.presumes:
                is_general = "«F»" not in concept.presumes.latex
                presumed = Use(concept.presumes, () if is_general else families_of(term)[:1])
                uses.insert(0 if is_general else len(uses), presumed)
            if term in self._own:
                uses.append(self._assumption(term))
            elif _is_supposed(term):
                uses.append(self._lemma(term))
            elif isinstance(concept, Hypothesis):
                uses.append(self._use(term))
        return uses

    def _assumption(self, supposition: Term) -> Use[Hypothesis]:
        comparison, *chance = self._own[supposition]
        label, sign = concept_of(supposition, OwnSupposition).label, comparison.operator  # type: ignore[attr-defined]
        names = (*(parameter.name for parameter in sign.parameters), *["failure"] * len(chance))
        words = ", except with probability $«failure»$" * len(chance)
        concept = Assumption(
            f"assumption:{label}:{sign.name}:{len(names)}",
            tuple(Variable(name, REAL) for name in names),
            latex=f"${sign.latex}${words} (the unproved assumption «label»)",
            label=label,
            is_about_choice=not comparison.variables.isdisjoint({self._member, *self._uniform}),
        )
        return Use(concept, (), tuple(map(self._view.expression, (*comparison.parts, *chance))))

    def _lemma(self, supposition: Term) -> Use[Hypothesis]:
        shape, label = self._suppositions[supposition], supposition.operator.name  # type: ignore[attr-defined]
        bounded, ceiling = shape.claim.parts
        quantity = concept_of(bounded, Quantity)
        is_plain = (
            shape.form in (Form.SURE, Form.CONFIDENCE) and shape.is_usual and not shape.guards
        )
        _require(quantity and is_plain and all(map(_is_sample, shape.ranging)), "a lemma is odd")
        _require(shape.law in (None, self.shape.law), "a lemma is about another law")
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
        if isinstance(concept, Hypothesis) and self._member in term.variables:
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
        return self._ranges.limits(quantity, self._assumed, is_bounded=is_bounded)

    def _meaning(self, quantity: Term, limits: Limits) -> Use[Quantity]:
        low, high = (
            None if end is None else self._view.expression(end)
            for end in (limits.lower, limits.upper)
        )
        return replace(self._use(quantity), lower=low, upper=high, open_below=limits.open_below)

    # What has no words is refused

    def _require_describable(self) -> None:
        shape = self.shape
        _require(shape.is_usual, "its sign does not suit its form")
        is_known = (
            shape.law is None or isinstance(shape.law, Variable) or concept_of(shape.law, Law)
        )
        _require(is_known, "it has no words for its law")
        chosen = {*self._uniform, *filter(_is_sample, shape.ranging), shape.sample}
        for term in self._assumed:
            if term in self._own and len(self._own[term]) == 1:
                continue
            if concept_of(term, Hypothesis) or _is_supposed(term):
                _require(chosen.isdisjoint(term.variables), "a hypothesis looks at the sample")
            elif term.is_a(IS_INTEGER):
                _require(self._view.expression(term.parts[0]).is_Symbol, "a formula must be whole")
            elif not is_comparison(term):
                is_range = term.is_a(UP_TO, AMONG_FIRST, BEGINS_WITH) or concept_of(term, Selection)
                _require(is_range and term in shape.guards, f"it has no words for {term}")
        for atom in self.terms.values():
            is_named = concept_of(atom, Quantity) or is_parameter(spine(atom)[0])  # type: ignore[arg-type]
            _require(is_named, f"it has no words for {atom}")
        self._require_plain_objects()
        self._require_whole_range()

    def _require_whole_range(self) -> None:
        """An endless union must hold for every last index, and a beginning must exist."""
        for guard in self._index_ranges:
            last, others = (
                guard.parts[1],
                (t for t in self._parts if t not in (guard, self.shape.law)),
            )
            is_free = guard.is_a(UP_TO) or (
                isinstance(last, Variable)
                and not any(last in t.variables for t in others if not t.is_a(BEGINS_WITH))
            )
            _require(is_free and guard.parts[0] in self.shape.ranging, "an index is tied")
        for whole, part in (term.parts for term in self._assumed if term.is_a(BEGINS_WITH)):
            sizes = sort_of(part).parts[1], sort_of(whole).parts[1]
            is_long = sizes[0] == sizes[1] or AMONG_FIRST(*sizes) in self._index_ranges
            _require(is_long and whole == self.shape.sample, "a sample may be too short")

    def _require_plain_objects(self) -> None:
        """A family's name must tell its objects, so each is a variable, at one index throughout."""
        seen: dict[str, Term] = {}
        for use in self._concepts:
            for argument in (part for part in use.parts if not _is_number(part)):
                head, indices = spine(argument)
                is_member = indices[-1:] == (self._member,)
                if is_member and (quantity := concept_of(use, Quantity)):
                    raise UnsoundStepError(
                        f"{quantity.symbol} is defined for one variable, and not for a class"
                    )
                if is_member and concept_of(use, Hypothesis):
                    argument, indices = argument.parts[0], indices[:-1]
                is_plain = isinstance(head, Variable) and set(indices) <= set(self._indices)
                _require(is_plain, f"it has no words for {argument}")
                is_unique = seen.setdefault(usual_name(argument), argument) == argument
                _require(is_unique, f"two things are called {usual_name(argument)}")


def _is_number(term: Term) -> bool:
    return sort_of(term) in (REAL, NATURAL) or (
        isinstance(term, Abstraction) and sort_of(term) == FORMULA
    )


def _is_sample(variable: Variable) -> bool:
    return variable.sort.is_a(SAMPLE)


def _is_supposed(term: Term) -> bool:
    return concept_of(term, Supposition) is not None


def _symbol_first(condition: Relational) -> Relational:
    """`M > 0`, and not `0 < M`."""
    if not condition.lhs.is_number:
        return condition
    return condition.reversed.func(condition.rhs, condition.lhs, evaluate=False)


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise IllFormedError(f"a theorem cannot be shown as a bound: {fault}")
