"""A bound in SymPy, with everything that must be true for it to hold."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import sympy
from sympy.core.relational import Relational

from symbounds.core.domain import Domain
from symbounds.core.symbols import MEANINGS, in_order, m
from symbounds.statements.concepts import Concept, Hypothesis, Quantity, Selection, Unproved, Use
from symbounds.statements.shape import Form

Changed = TypeVar("Changed")


@dataclass(frozen=True)
class Copies:
    """The statement holds at once for the families numbered `index` = 1, 2, ..., `count`.

    Without a count there is one for every whole number. Each copy meets the hypotheses, and has its
    own `families` and its own values of the parameters that are `varying`. If the index is the
    sample size, the samples are the beginnings of one sequence of draws.
    """

    index: sympy.Symbol
    count: sympy.Expr | None
    varying: tuple[sympy.Symbol, ...]
    families: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Statement:
    """A read-only view of a theorem: an inequality between SymPy expressions, and its setting.

    A statement proves nothing. One that is changed, as an experiment does, is only a conjecture.

    A symbol is a quantity if `meanings` has it, and otherwise a parameter. Parameters are fixed
    before the sample is drawn, unless they are `uniform`. The `members`, the uniform parameters,
    the conditions on those, and the `given` values of quantities all stand inside the
    probability: "for all" in a confidence bound or a complement, "for some" in a tail.
    `strict` puts > for >= in a tail, and so <= for < in its complement.
    `unions` are nested, outermost first. The `counts` are whole, and the `naturals` among them
    are not negative. `when_tuned` names the theorem to use if a fixed parameter was chosen from the
    data.
    """

    name: str
    title: str
    source: str = ""
    form: Form
    left: sympy.Expr
    bound: sympy.Expr
    meanings: Mapping[sympy.Symbol, Use[Quantity]] = field(hash=False)
    conditions: tuple[Relational, ...] = ()
    hypotheses: tuple[Use[Hypothesis], ...] = ()
    members: Use[Selection] | None = None
    uniform: tuple[sympy.Symbol, ...] = ()
    threshold: sympy.Expr | None = None
    strict: bool = False
    failure: sympy.Expr | None = None
    size: sympy.Expr = m
    given: Mapping[sympy.Symbol, sympy.Expr] = field(default_factory=dict, hash=False)
    unions: tuple[Copies, ...] = ()
    counts: frozenset[sympy.Symbol] = frozenset()
    naturals: frozenset[sympy.Symbol] = frozenset()
    defaults: Mapping[sympy.Symbol, sympy.Expr] = field(default_factory=dict, hash=False)
    described: Mapping[sympy.Symbol, str] = field(default_factory=dict, compare=False)
    when_tuned: str = ""

    def description(self, name: str) -> str:
        """What the symbol of this name is, in a few words, if that is known."""
        own = (text for symbol, text in self.described.items() if symbol.name == name)
        return next(own, MEANINGS.get(name, ""))

    @property
    def copies(self) -> Copies | None:
        """The outermost union, if there is one."""
        return next(iter(self.unions), None)

    @cached_property
    def symbols(self) -> frozenset[sympy.Symbol]:
        """Every symbol that the statement mentions."""
        counts = (copies.count for copies in self.unions)
        parts = (self.left, self.bound, self.threshold, self.failure, self.size, *counts)
        expressions = (*parts, *self.conditions, *self.given, *self.given.values())
        direct = (part.free_symbols for part in expressions if part is not None)
        return frozenset().union(*direct, *(use.symbols for use in self.uses))

    @property
    def uses(self) -> tuple[Use[Quantity] | Use[Hypothesis] | Use[Selection], ...]:
        """Every quantity, hypothesis and selection."""
        return (*self.hypotheses, *self.meanings.values(), *filter(None, [self.members]))

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The names of the user's own lemmas that it assumes."""
        concepts = (use.concept for use in self.hypotheses)
        return tuple(dict.fromkeys(each.label for each in concepts if isinstance(each, Unproved)))

    @property
    def families(self) -> tuple[str, ...]:
        """The names of the classes and random objects that the statement is about."""
        return tuple(dict.fromkeys(name for use in self.uses for name in use.families))

    @cached_property
    def inputs(self) -> tuple[sympy.Symbol, ...]:
        """The symbols that a value needs: the bound's, and those a condition ties to them."""
        needed = set(self.bound.free_symbols)
        # In a tail, a condition on the sample is part of the event.
        conditions = [c for c in self.conditions if self.threshold is None or not self.random(c)]
        for _ in conditions:
            tied = (c.free_symbols for c in conditions if c.free_symbols & needed)
            needed = needed.union(*tied)
        return in_order(needed)

    @cached_property
    def ranging(self) -> frozenset[sympy.Symbol]:
        """The parameters that range inside the probability: uniform ones, and indices."""
        return frozenset([*self.uniform, *(copies.index for copies in self.unions)])

    @cached_property
    def fixed(self) -> tuple[sympy.Symbol, ...]:
        """The parameters that must be chosen before the sample is drawn."""
        return in_order(self.symbols.difference(self.ranging, self.meanings))

    @cached_property
    def limits(self) -> tuple[Relational, ...]:
        """The ranges in which the quantities lie."""
        facts = []
        for symbol, use in self.meanings.items():
            value = self.given.get(symbol, symbol)
            if use.lower is not None:
                above = sympy.Gt if use.open_below else sympy.Ge
                facts.append(above(value, use.lower, evaluate=False))
            if use.upper is not None:
                facts.append(sympy.Le(value, use.upper, evaluate=False))
        return tuple(facts)

    @cached_property
    def domain(self) -> Domain:
        """All that is known of the symbols."""
        facts = (fact for fact in (*self.conditions, *self.limits) if fact.free_symbols)
        unlimited = self.naturals.difference(
            {self.size}, *(c.free_symbols for c in self.conditions)
        )
        signs = (sympy.Ge(count, 0, evaluate=False) for count in in_order(unlimited))
        return Domain(tuple(dict.fromkeys((*facts, *signs))), self.counts & self.symbols)

    @cached_property
    def trivial(self) -> sympy.Expr | None:
        """The value at which the bound says nothing, if there is one."""
        if self.form is Form.TAIL:
            return sympy.S.One
        if self.form is Form.COMPLEMENT:
            return sympy.S.Zero
        return None if self.form is Form.EQUALITY else self._largest(self.left)

    def _largest(self, expression: sympy.Expr) -> sympy.Expr | None:
        """The largest value that the limits allow, for a signed sum of quantities."""
        if isinstance(expression, sympy.Abs):
            up, down = (self._largest(sign * expression.args[0]) for sign in (1, -1))
            return up if up == down else None
        total = sympy.S.Zero
        for term in sympy.Add.make_args(expression):
            factor, symbol = term.as_coeff_Mul()
            use = self.meanings.get(symbol)
            end = use and (use.upper if factor > 0 else use.lower)
            if end is None:
                return None
            total += factor * end
        return total

    def random(self, expression: sympy.Expr) -> tuple[sympy.Symbol, ...]:
        """The quantities of an expression that the sample, or a member chosen from it, decides."""
        concepts = {s: use.concept for s, use in self.meanings.items() if expression.has(s)}
        return in_order(s for s, q in concepts.items() if q.random or q.per_member)


def mapped(value: Changed, change: Callable[[sympy.Expr], sympy.Expr]) -> Changed:
    """A statement, or any other result, with every expression in it changed. It proves nothing."""

    def changed(part: Any) -> Any:
        if isinstance(part, Relational):
            return part.func(*map(changed, part.args), evaluate=False)
        if isinstance(part, Mapping):
            return {changed(key): changed(item) for key, item in part.items()}
        if type(part) in (tuple, frozenset):
            return type(part)(map(changed, part))
        if is_dataclass(part) and not isinstance(part, Concept | type):
            return replace(part, **{f.name: changed(getattr(part, f.name)) for f in fields(part)})
        return change(part) if isinstance(part, sympy.Expr) else part

    return changed(value)  # type: ignore[no-any-return]
