"""A bound, with everything that must be true for it to hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property

import sympy
from sympy.core.relational import Relational

from symbounds.core.concepts import Change, Hypothesis, Quantity, Selection, Use
from symbounds.core.domain import Domain
from symbounds.core.symbols import COUNTS, in_order, m


class Form(Enum):
    """What a statement says of its `left` side and its `bound`."""

    TAIL = "Pr[left >= threshold] <= bound"
    COMPLEMENT = "Pr[left < threshold] >= bound"
    CONFIDENCE = "left <= bound, with probability at least 1 - failure"
    SURE = "left <= bound, on every sample"
    EQUALITY = "left = bound, on every sample"


@dataclass(frozen=True)
class Copies:
    """The statement holds at once for the families numbered `index` = 1, 2, ..., `count`.

    Without a count there is one for every whole number. Each copy meets the hypotheses, has its
    own quantities, and has its own values of the parameters that are `varying`.
    """

    index: sympy.Symbol
    count: sympy.Expr | None
    varying: tuple[sympy.Symbol, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class Statement:
    """An inequality between SymPy expressions, and its setting.

    A symbol is a quantity if `meanings` has it, and otherwise a parameter. Parameters are fixed
    before the sample is drawn, unless they are `uniform`. The `members`, the uniform parameters,
    the conditions on those, and the `given` values of quantities all stand inside the
    probability: "for all" in a confidence bound or a complement, "for some" in a tail.
    `strict` puts > for >= in a tail, and so <= for < in its complement.
    `when_tuned` names the theorem to use if a fixed parameter was chosen from the data.
    """

    name: str
    title: str
    source: str = ""
    form: Form
    left: sympy.Expr
    bound: sympy.Expr
    meanings: Mapping[sympy.Symbol, Use[Quantity]]
    conditions: tuple[Relational, ...] = ()
    hypotheses: tuple[Use[Hypothesis], ...] = ()
    members: Use[Selection] | None = None
    uniform: tuple[sympy.Symbol, ...] = ()
    threshold: sympy.Expr | None = None
    strict: bool = False
    failure: sympy.Expr | None = None
    size: sympy.Expr = m
    given: Mapping[sympy.Symbol, sympy.Expr] = field(default_factory=dict)
    copies: Copies | None = None
    counts: frozenset[sympy.Symbol] = COUNTS
    defaults: Mapping[sympy.Symbol, sympy.Expr] = field(default_factory=dict)
    when_tuned: str = ""

    @cached_property
    def symbols(self) -> frozenset[sympy.Symbol]:
        """Every symbol that the statement mentions."""
        count = self.copies.count if self.copies else None
        parts = (self.left, self.bound, self.threshold, self.failure, self.size, count)
        expressions = (*parts, *self.conditions, *self.given, *self.given.values())
        direct = (part.free_symbols for part in expressions if part is not None)
        return frozenset().union(*direct, *(use.symbols for use in self.uses))

    @property
    def uses(self) -> tuple[Use[Quantity] | Use[Hypothesis] | Use[Selection], ...]:
        """Every quantity, hypothesis and selection."""
        return (*self.hypotheses, *self.meanings.values(), *filter(None, [self.members]))

    @property
    def families(self) -> tuple[str, ...]:
        """The names of the classes and random objects that the statement is about."""
        return tuple(dict.fromkeys(name for use in self.uses for name in use.families))

    @cached_property
    def inputs(self) -> tuple[sympy.Symbol, ...]:
        """The symbols that a value needs: the bound's, and those a condition ties to them."""
        needed = set(self.bound.free_symbols)
        for _ in self.conditions:
            tied = (c.free_symbols for c in self.conditions if c.free_symbols & needed)
            needed = needed.union(*tied)
        return in_order(needed)

    @cached_property
    def ranging(self) -> frozenset[sympy.Symbol]:
        """The parameters that range inside the probability: uniform ones, and a copy's index."""
        return frozenset([*self.uniform, *([self.copies.index] if self.copies else [])])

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
        return Domain(tuple(dict.fromkeys(facts)), self.counts & self.symbols)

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

    def mapped(self, change: Change) -> "Statement":
        """The statement with every expression changed. This alone proves nothing."""

        def optional(part: sympy.Expr | None) -> sympy.Expr | None:
            return None if part is None else change(part)

        conditions = (c.func(change(c.lhs), change(c.rhs), evaluate=False) for c in self.conditions)
        return replace(
            self,
            left=change(self.left),
            bound=change(self.bound),
            meanings={symbol: use.mapped(change) for symbol, use in self.meanings.items()},
            conditions=tuple(conditions),
            hypotheses=tuple(use.mapped(change) for use in self.hypotheses),
            members=self.members and self.members.mapped(change),
            threshold=optional(self.threshold),
            failure=optional(self.failure),
            size=change(self.size),
            given={symbol: change(value) for symbol, value in self.given.items()},
            copies=self.copies and replace(self.copies, count=optional(self.copies.count)),
        )

    def about(self, names: Mapping[str, str]) -> "Statement":
        """The same statement with its families renamed."""
        return replace(
            self,
            meanings={symbol: use.about(names) for symbol, use in self.meanings.items()},
            hypotheses=tuple(use.about(names) for use in self.hypotheses),
            members=self.members and self.members.about(names),
        )
