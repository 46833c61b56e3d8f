"""A theorem derived by the rules and put in the claim's terms. Here the prover decides."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from math import isfinite

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import Answer, Proved, monotonicity, prove
from symbounds.algebra.strategy import DEFAULT_BUDGET
from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.core.powers import HeldPower, rational_bits
from symbounds.core.symbols import a, epsilon, m
from symbounds.derivation.rules.parameters import specialise
from symbounds.derivation.steps import Step
from symbounds.intervals import UndefinedError, decide, substitute
from symbounds.manuscript.recognition.claims.claim import Claim
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.search.templates import RULES, Template, derived
from symbounds.manuscript.recognition.search.typical_points import Probe
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, by_name, symbol_for
from symbounds.manuscript.recognition.symbols.name_traits import COMPLEXITY
from symbounds.manuscript.sources.spans import Span
from symbounds.statements.statement import Statement

SHORT_BUDGET = 2500
_SHORT_BITS = 28
Exact = dict[sympy.Symbol, sympy.Expr]


@dataclass(frozen=True)
class ProvedRelation:
    """A relation, and the conditions beyond the theorem's own under which it was proved."""

    relation: Relational
    domain: Domain
    added: tuple[Relational, ...]


def instance_of(binding: Binding, claim: Claim, setting: Setting) -> "Instance | None":
    """The instance, unless a rule refuses the derivation or the values break a condition."""
    for recipe in _recipes(binding, claim):
        step = derived(recipe)
        if step is None:
            continue
        instance = Instance(binding, claim, setting, Template(recipe, step.statement), step)
        try:
            if instance.is_sound:
                return instance
        except SymboundsError:
            continue
    return None


def affordable(relation: Relational, budget: int) -> int:
    """The prover counts steps, and each is slow on long numbers."""
    is_long = any(rational_bits(number) > _SHORT_BITS for number in relation.atoms(sympy.Rational))
    return min(budget, SHORT_BUDGET) if is_long or relation.has(HeldPower) else budget


def _cancelled(condition: Relational) -> Relational:
    """`t + q > q` as `t > 0`."""
    shared = set(sympy.Add.make_args(condition.lhs)) & set(sympy.Add.make_args(condition.rhs))
    return condition.func(*(side - sympy.Add(*shared) for side in condition.args), evaluate=False)


def _follows(condition: Relational, domain: Domain) -> bool:
    if condition.rel_op == "!=":
        condition = sympy.Gt(*condition.args, evaluate=False)
    return bool(prove(condition, domain, budget=SHORT_BUDGET))


def _recipes(binding: Binding, claim: Claim) -> list[tuple[str, ...]]:
    template, subject = binding.template, claim.subject
    recipe = list(template.recipe)
    is_turned = subject.side == -template.side and not template.is_relative
    if subject.kind == "gap" and not subject.two_sided and is_turned:
        recipe.insert(1 + ("rescaled" in recipe), "other tail")
    if claim.failure is not None and binding.view.is_tail == (template.statement.threshold is None):
        recipe.append("tail form" if binding.view.is_tail else "confidence form")
    if subject.kind != COMPLEXITY or template.kind == COMPLEXITY:
        return [tuple(recipe)]
    may_be_empirical = subject.true is not None and len(subject.true.sorts) > 1
    return [(*recipe, "in expectation"), *[tuple(recipe)] * may_be_empirical]


@dataclass(frozen=True, eq=False)
class Instance:
    """Every expression here is in plain symbols: the theorem's own, as far as they go."""

    binding: Binding
    claim: Claim
    setting: Setting
    template: Template
    step: Step

    @property
    def statement(self) -> Statement:
        return self.step.statement

    @cached_property
    def bound_symbols(self) -> Exact:
        """The binding, under the names that the derivation gave the theorem's symbols."""
        sketched, own = self.binding.values, self.side.free_symbols
        lacking = [symbol for symbol in own if symbol not in sketched]
        spare = [s for s in sketched if s not in own and s in self.binding.template.quantities]
        renamed = dict(zip(spare, lacking, strict=False)) if len(spare) == 1 else {}
        return {renamed.get(symbol, symbol): value for symbol, value in sketched.items()}

    @property
    def side(self) -> sympy.Expr:
        return self.statement.bound if self.binding.view.is_tail else self.template.value

    @cached_property
    def names(self) -> dict[sympy.Symbol, sympy.Symbol]:
        """A plain symbol for each of the author's atoms."""
        names: dict[sympy.Symbol, sympy.Symbol] = {}
        for symbol, value in self.bound_symbols.items():
            if value.is_Symbol:
                names.setdefault(value, symbol)
        parts = [*self.bound_symbols.values(), self.binding.claim, self.claim.subject.expr]
        written = (*self.claim.expressions, *(self.binding.view.inverse or ()))
        parts += [self.binding.sized(part) for part in written]
        others = {symbol for part in parts for symbol in part.free_symbols} - names.keys()
        spare = (sympy.Symbol(f"x{number}") for number in count(1))
        return names | dict(zip(by_name(others), spare, strict=False))

    def plain(self, expr: sympy.Basic) -> sympy.Expr:
        return substitute(
            substitute(expr, dict(self.claim.change)),
            {SIZE: self.bound_symbols.get(m, SIZE).xreplace(self.names)}
            | {k: v for k, v in self.names.items() if k != SIZE},
        )

    @cached_property
    def values(self) -> Exact:
        return {symbol: self.plain(value) for symbol, value in self.bound_symbols.items()}

    @cached_property
    def theorem(self) -> sympy.Expr:
        return substitute(self.side, self.values)

    def side_without(self, symbol: sympy.Symbol) -> sympy.Expr:
        """The theorem's side, with one of its own symbols left standing."""
        return substitute(self.side, self.values | {symbol: symbol})

    @cached_property
    def claimed(self) -> sympy.Expr:
        return self.plain(self.binding.claim)

    @cached_property
    def conditions(self) -> list[Relational]:
        """The theorem's numeric conditions."""
        return [substitute(condition, self.values) for condition in self.statement.conditions]

    @cached_property
    def domain(self) -> Domain:
        limits = [substitute(limit, self.values) for limit in self.statement.limits]
        counts = [self.values.get(symbol, symbol) for symbol in {*self.statement.counts, m}]
        whole = frozenset(symbol for value in counts for symbol in value.free_symbols)
        size = [sympy.Ge(self.values[m], 1, evaluate=False)] if m in self.values else []
        size += [
            sympy.Ge(c, 0, evaluate=False)
            for c in by_name(whole)
            if c in counts and c != self.values.get(m, m)
        ]
        facts = [*self.conditions, *limits, *size, *self.positive, *self._of_copies]
        return Domain(tuple(dict.fromkeys(fact for fact in facts if fact.free_symbols)), whole)

    @property
    def _of_copies(self) -> list[Relational]:
        """A union is over at least one event, and its failure probability is below 1."""
        claim = self.claim
        if claim.copies == 1 or claim.failure is None:
            return []
        factors = sympy.Mul.make_args(claim.copies)
        counts = (self.plain(each.as_base_exp()[0]) for each in factors if each.free_symbols)
        level = self.plain(claim.failure * claim.copies)
        below = [sympy.Lt(level, 1, evaluate=False)] * level.is_Symbol
        return [*(sympy.Ge(count, 1, evaluate=False) for count in counts), *below]

    @cached_property
    def positive(self) -> list[Relational]:
        """Symbols that only stand inside a parameter's value, as c does in m c^2, are positive."""
        ends = self.values.get(a, sympy.S.Zero)
        inner = {
            s for value in self.values.values() if not value.is_Symbol for s in value.free_symbols
        }
        inner -= {value for value in self.values.values() if value.is_Symbol}
        return [sympy.Gt(s, 0, evaluate=False) for s in by_name(inner) if s != ends]

    @property
    def is_sound(self) -> bool:
        if self.side.free_symbols - self.bound_symbols.keys():
            return False
        closed = (condition for condition in self.conditions if not condition.free_symbols)
        return all(decide(condition, {}) for condition in closed)

    def proof(self, *, equal: bool, budget: int = DEFAULT_BUDGET) -> ProvedRelation | Answer:
        """The proof that the theorem's bound equals the claim's, or is at most it."""
        kind = sympy.Eq if equal else sympy.Le
        relation = kind(self.theorem, self.claimed, evaluate=False)
        budget = affordable(relation, budget)
        answer = prove(relation, self.domain, budget=budget)
        added: tuple[Relational, ...] = ()
        if not answer and (added := self._further_conditions()):
            answer = prove(relation, self.domain.given(*added), budget=budget)
        if isinstance(answer, Proved):
            return ProvedRelation(relation, self.domain.given(*added), added)
        return answer

    @cached_property
    def stated_conditions(self) -> dict[Relational, Span | None]:
        """What the author states, with its place, or needs for the formula to be defined."""
        setting, known = self.setting, {*self.names, SIZE}
        stated = dict.fromkeys(setting.reader.conditions) | setting.places_of_conditions
        known |= dict(self.claim.change).keys()
        own = (c for c in stated if c.free_symbols and c.free_symbols <= known)
        found = {_cancelled(self.plain(condition)): stated[condition] for condition in own}
        used = sympy.Tuple(self.claimed, self.theorem, *self.conditions).free_symbols
        return {c: place for c, place in found.items() if c.free_symbols <= used}

    @property
    def definitions(self) -> list[Span]:
        """The places of the definitions that gave the claim's names their meanings."""
        reader, formulas = self.setting.reader, self.setting.context.formulas
        atoms = [*self.claim.subject.atoms, *(reader.atoms.get(s) for s in by_name(self.names))]
        used = [reader.used.get(symbol_for(atom.node)) for atom in atoms if atom]
        found = filter(None, (*used, *reader.unfolded))
        return [formulas[each.place].span(each.name.start, each.value.end) for each in found]

    def _further_conditions(self) -> tuple[Relational, ...]:
        """The stated conditions that are new, and that a deviation is small enough to occur."""
        found = list(self.stated_conditions)
        if epsilon in self.values and self.binding.view.is_tail and (limits := self.template.range):
            width = substitute(limits[1] - limits[0], self.values)
            found.append(sympy.Le(self.values[epsilon], width, evaluate=False))
        if self.binding.view.is_tail and self.claimed.as_coeff_Mul()[1].is_Symbol:
            found.append(sympy.Lt(self.claimed, 1, evaluate=False))
        return tuple(c for c in dict.fromkeys(found) if not _follows(c, self.domain))

    @property
    def is_faithful(self) -> bool:
        """Whether the claim was rewritten without change of meaning."""
        for inverse in filter(None, (self.claim.inverse, self.binding.view.inverse)):
            expr, symbol, solution, target = map(self.plain, inverse)
            free = by_name(expr.free_symbols - self.theorem.free_symbols | {symbol})
            domain = self.domain.given(*(sympy.Gt(s, 0, evaluate=False) for s in free))
            back = sympy.Eq(substitute(expr, {symbol: solution}), target, evaluate=False)
            defined = domain.given(*self._further_conditions())
            if not (prove(back, domain) or prove(back, defined)):
                return False
            if monotonicity(expr, symbol, domain) is None:
                return False
        return all(prove(relation, domain) for relation, domain in self.untuning)

    @property
    def untuning(self) -> list[tuple[Relational, Domain]]:
        """That the bound as written is no less than at its best rate, if it was taken at that."""
        if (free_rate := self.claim.free_rate) is None:
            return []
        rate, written, best = map(self.plain, (free_rate.rate, free_rate.written, free_rate.best))
        domain = self.domain.given(sympy.Gt(rate, 0, evaluate=False))
        return [(sympy.Le(best, written, evaluate=False), domain)]

    def is_vacuous(self) -> bool:
        """Whether the claim is proved never to be below the trivial value."""
        limits = self.template.range
        if not (self.binding.view.is_tail or limits):
            return False
        width = limits and substitute(limits[1] - limits[0], self.values)
        trivial = sympy.S.One if self.binding.view.is_tail else width
        return bool(
            prove(sympy.Le(trivial, self.claimed, evaluate=False), self.domain, budget=SHORT_BUDGET)
        )

    def witness(self, probe: Probe) -> Exact | None:
        """The probe's exact point, if the claim is surely tighter there, or surely undefined."""
        if not all(map(isfinite, probe.point.values())):
            return None
        point = {
            self.names[s]: sympy.Rational(repr(x))
            for s, x in probe.point.items()
            if s in self.names
        }
        used = self.theorem.free_symbols | self.claimed.free_symbols
        if any(
            symbol in self.domain.integers and not value.is_Integer
            for symbol, value in point.items()
        ):
            return None
        conditions = [c for c in self.domain.conditions if c.free_symbols <= point.keys()]
        known = {*self.names, *dict(self.claim.change)}
        stated = [c for c in self.setting.conditions if c.free_symbols <= known]
        conditions += [c for c in map(self.plain, stated) if c.free_symbols <= point.keys()]
        try:
            if not used <= point.keys() or not all(decide(c, point) for c in conditions):
                return None
            is_tighter = decide(sympy.Lt(self.claimed, self.theorem, evaluate=False), point)
        except UndefinedError as error:
            is_tighter = error.certain
        return {s: value for s, value in point.items() if s in used} if is_tighter else None

    def as_claimed(self) -> Statement:
        """The theorem's setting, under all that the author states, with the claim's bound."""
        values = {s: v for s, v in self.values.items() if s in self.statement.symbols}
        statement = specialise(self.step, values).statement
        moved = substitute(self.statement.bound - self.side, values)
        conditions = (*statement.conditions, *self.positive, *self.stated_conditions)
        return replace(statement, bound=self.claimed + moved, conditions=conditions, strict=True)

    @property
    def rules(self) -> list[str]:
        return [name for name in self.template.recipe if name in RULES]
