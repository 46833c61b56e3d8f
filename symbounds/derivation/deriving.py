"""The rules as methods: each reads its arguments, and gives a new bound."""

from dataclasses import dataclass, field, replace
from typing import Self

import sympy

from symbounds.core.errors import InputError
from symbounds.core.symbols import a, b, m
from symbounds.derivation import rules
from symbounds.derivation.inputs import (
    find_symbol,
    read_conditions,
    read_expression,
    read_values,
    settable,
    symbol_named,
)
from symbounds.derivation.steps import Step


@dataclass(frozen=True)
class Deriving:
    """The part of `Bound` that derives new bounds. Expressions may be text, numbers or SymPy.

    `chain` is the text that names the bound, if it was made from one.
    """

    step: Step
    chain: str = field(default="", compare=False)

    def _next(self, step: Step) -> Self:
        return self if step is self.step else replace(self, step=step, chain="")

    def using(self, lemma: "str | Deriving", *, quantity: str | None = None) -> Self:
        """Replace a quantity by the bound that a theorem, a chain or a lemma puts on it."""
        from symbounds.derivation.chains import as_bound

        statement = self.step.statement
        known = {symbol.name: symbol for symbol in statement.meanings}
        symbol = None if quantity is None else find_symbol(statement, quantity, known)
        return self._next(rules.substitution.using(self.step, as_bound(lemma).step, symbol))

    def substitute(self, /, **values: object) -> Self:
        """Give some of the values, as numbers or SymPy expressions."""
        statement = self.step.statement
        known = settable(statement)
        symbolic = {n: v for n, v in values.items() if isinstance(v, sympy.Expr) and v.free_symbols}
        typed = {name: value for name, value in values.items() if name not in symbolic}
        exact = read_values(statement, known, typed)
        for name, value in symbolic.items():
            if name == "c" and "sum_c2" in known:
                name, value = "sum_c2", exact.get(m, statement.size) * value**2
            exact[find_symbol(statement, name, known)] = read_expression(value, name)
        return self._next(rules.parameters.specialise(self.step, exact, typed))

    def specialise(self, /, **values: object) -> Self:
        """Like `substitute`, but text is an expression, such as `epsilon="epsilon/2"`."""
        return self.substitute(**{name: read_expression(v, name) for name, v in values.items()})

    def rename(self, /, **names: str) -> Self:
        """Call symbols by other names."""
        statement = self.step.statement
        known = {symbol.name: symbol for symbol in statement.symbols}
        pairs = {
            find_symbol(statement, old, known): symbol_named(new) for old, new in names.items()
        }
        return self._next(rules.parameters.rename(self.step, pairs))

    def assume(self, *conditions: object) -> Self:
        """Add conditions on the parameters, such as `"m >= 100"`."""
        return self._next(rules.parameters.assume(self.step, read_conditions(conditions)))

    def weaken(self, bound: object) -> Self:
        """Replace the right-hand side by one that is proved to be equal or looser."""
        return self._next(rules.weakening.weaken(self.step, read_expression(bound, "the bound")))

    def simplify(self, how: str = "shorten") -> Self:
        """Ways: shorten, collect, merge_logs, split_logs, merge_roots, split_roots, absorb."""
        return self._next(rules.simplifying.simplify(self.step, str(how)))

    def isolate(self) -> Self:
        """Turn `risk - emp_risk <= B` into `risk <= emp_risk + B`."""
        return self._next(rules.weakening.isolate(self.step))

    def to_confidence(self, deviation: object = None) -> Self:
        """From a tail to a bound with probability 1 - delta, at a deviation found or proposed."""
        proposed = None if deviation is None else read_expression(deviation, "the deviation")
        return self._next(rules.forms.to_confidence(self.step, proposed))

    def to_tail(self) -> Self:
        """From a confidence bound to the probability of a deviation epsilon."""
        return self._next(rules.forms.to_tail(self.step))

    def complement(self) -> Self:
        """The probability of the opposite event."""
        return self._next(rules.forms.complement(self.step))

    def other_tail(self) -> Self:
        """The deviation in the other direction."""
        return self._next(rules.symmetry.other_tail(self.step))

    def two_sided(self) -> Self:
        """Both directions at once."""
        return self._next(rules.symmetry.two_sided(self.step))

    def rescale(self, a: object = a, b: object = b) -> Self:
        """The bound for values in [a, b]."""
        ends = read_expression(a, "a"), read_expression(b, "b")
        return self._next(rules.rescaling.rescale(self.step, *ends))

    def union(self, count: object = None, *, weights: object = None) -> Self:
        """For `count` classes at once, or for classes j = 1, 2, ... with `weights` of delta."""
        if (count is None) == (weights is None):
            raise InputError("a union bound takes either a number of classes or their weights")
        if weights is None:
            return self._next(
                rules.unions.union_of_copies(self.step, read_expression(count, "count"))
            )
        return self._next(
            rules.unions.union_weighted(self.step, read_expression(weights, "weights"))
        )

    def over_finite_class(self) -> Self:
        """From one variable to every member of a class of N."""
        return self._next(rules.unions.union_over_class(self.step))

    def over_weighted_class(self) -> Self:
        """From one variable to every member of a countable class with prior weights."""
        return self._next(rules.unions.union_over_class(self.step, weighted=True))

    def expectation(self) -> Self:
        """From a bound on the empirical complexity to one on the expected complexity."""
        return self._next(rules.substitution.expectation(self.step))

    def to_empirical(self) -> Self:
        """Replace the expected complexity by the empirical one."""
        return self._next(rules.learning.to_empirical(self.step))

    def excess_risk(self, route: str = "direct") -> Self:
        """The excess risk of a minimiser: `"direct"`, or `"twice"` the two-sided deviation."""
        routes = {
            "direct": rules.learning.excess_risk_direct,
            "twice": rules.learning.excess_risk_twice,
        }
        if not isinstance(route, str) or route not in routes:
            raise InputError(f"the route to the excess risk is direct or twice; got {route!r}")
        return self._next(routes[route](self.step))

    def uniform_over(self, parameter: str = "rho", top: str | None = None) -> Self:
        """Let a fixed parameter be chosen from the data, anywhere in (0, top]."""
        symbol = find_symbol(self.step.statement, parameter, settable(self.step.statement))
        largest = symbol_named(top or f"{symbol}_max")
        return self._next(rules.learning.uniform_over(self.step, symbol, largest))

    def sum_to_mean(self) -> Self:
        """From a sum of independent terms to the mean of m identically distributed ones."""
        return self._next(rules.cases.sum_to_mean(self.step))

    def to_sum(self) -> Self:
        """From a function with bounded differences to a sum."""
        return self._next(rules.cases.in_case(self.step, rules.cases.TO_SUM))

    def to_largest_gap(self) -> Self:
        """From a function with bounded differences to the largest gap in a class."""
        return self._next(rules.cases.in_case(self.step, rules.cases.TO_LARGEST_GAP))

    def to_binary(self) -> Self:
        """From a set of vectors to the sign patterns of a binary class."""
        return self._next(rules.cases.in_case(self.step, rules.cases.TO_BINARY))

    def to_zero_one(self) -> Self:
        """From a class of losses to binary classifiers."""
        return self._next(rules.cases.in_case(self.step, rules.cases.TO_ZERO_ONE))

    def to_ramp(self) -> Self:
        """From a class of losses to scores, through the ramp loss."""
        return self._next(rules.cases.in_case(self.step, rules.cases.TO_RAMP))

    def drop_labels(self) -> Self:
        """Replace the complexity of y H by that of H."""
        return self._next(rules.cases.drop_labels(self.step))
