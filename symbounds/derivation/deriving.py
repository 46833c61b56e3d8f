"""The rules as methods: each reads its arguments, and gives a new bound."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Self

import sympy

from symbounds.core.arguments import several
from symbounds.core.errors import InputError, SymboundsError
from symbounds.core.plain import plain
from symbounds.core.symbols import a, b, m
from symbounds.derivation import rules, starting
from symbounds.derivation.chain_text import read_chain, with_random
from symbounds.derivation.formula_text import symbol_named
from symbounds.derivation.inputs import (
    find_symbol,
    read_conditions,
    read_expression,
    read_values,
    settable,
    with_powers,
)
from symbounds.derivation.linking import Linking, RuleCall
from symbounds.derivation.own_symbols import own_symbols
from symbounds.derivation.steps import Step, cite
from symbounds.intervals import exact
from symbounds.statements.concepts import Assumption


@dataclass(frozen=True, eq=False)
class Deriving(Linking):
    """The part of `Bound` that derives new bounds. Expressions may be text, numbers or SymPy."""

    @classmethod
    def from_theorem(cls, name: str) -> Self:
        """An entry of the catalogue."""
        return cls(cite(name), name)

    @classmethod
    def from_lemma(
        cls, claim: object, *, assuming: object = (), name: str = "mine", failure: object = None
    ) -> Self:
        """A bound that the user assumes."""
        step, chain, own = starting.lemma(claim, assuming, name, failure)
        return cls(step, chain, own=own)

    @classmethod
    def from_assumption(
        cls,
        claim: object,
        *,
        assuming: object = (),
        name: str = "mine",
        failure: object = None,
        tail: object = None,
        random: object = (),
    ) -> Self:
        """Any inequality that the user assumes."""
        step, chain, own = starting.assumption(claim, assuming, name, failure, tail, random)
        return cls(step, chain, own=own)

    @classmethod
    def sum_of(cls, bounds: Sequence[Self], shares: object = None) -> Self:
        """The sum of several bounds."""
        return cls._combined("add", rules.combining.total, bounds, shares)

    @classmethod
    def minimum_of(cls, bounds: Sequence[Self], shares: object = None) -> Self:
        """The least of several bounds, which share one failure probability."""
        return cls._combined("minimum", rules.combining.least, bounds, shares)

    @classmethod
    def _combined(
        cls, name: str, rule: Callable[..., Step], bounds: Sequence[Self], shares: object
    ) -> Self:
        if not bounds:
            raise InputError(f"{name} needs at least one bound")
        parts = shares.strip("[] ").split(",") if isinstance(shares, str) else shares
        given = None if parts is None else [exact(part, "a share") for part in several(parts)]
        bounds = [bound._with_random(bounds) for bound in bounds]
        texts = [bound.name for bound in bounds]
        texts += [] if given is None else [f"shares=[{', '.join(map(plain, given))}]"]
        own = own_symbols([bound.own for bound in bounds])
        return cls(
            rule([bound.step for bound in bounds], given), f"{name}({', '.join(texts)})", own=own
        )

    def _with_random(self, others: Sequence["Deriving"]) -> Self:
        """The bound, where a parameter of its assumptions that another measures is a quantity."""
        statement = self.step.statement
        uses = (use for use in statement.hypotheses if isinstance(use.concept, Assumption))
        assumed = frozenset().union(*(use.symbols for use in uses)).difference(statement.meanings)
        measured = {symbol for other in others for symbol in other.step.statement.meanings}
        if names := frozenset(symbol.name for symbol in assumed & measured):
            with suppress(SymboundsError):
                return read_chain(type(self), with_random(self.name, names))._assuming(self.own)
        return self

    @classmethod
    def least_of(cls, bounds: Sequence[Self]) -> Self:
        """The least of several confidence bounds."""
        steps = [bound.step for bound in bounds]
        if any(rules.identifying.own_quantities(step.statement) for step in steps):
            step = rules.combining.least_as_they_are(steps)
        else:
            step = rules.unions.best_of(steps)
        own = own_symbols([bound.own for bound in bounds])
        return cls(step, f"min({', '.join(bound.name for bound in bounds)})", own=own)

    @staticmethod
    @cache
    def rule_names() -> tuple[str, ...]:
        """The rules that a chain can name."""
        methods = (name for name, member in vars(Deriving).items() if inspect.isfunction(member))
        return tuple(name for name in methods if name[0] != "_" and name != "using")

    def using(self, lemma: "str | Deriving", *, quantity: str | None = None) -> Self:
        """Replace a quantity by the bound that a theorem, a chain or a lemma puts on it."""
        inner = lemma if isinstance(lemma, Deriving) else read_chain(type(self), lemma)
        if (outer := self._with_random([inner])) is not self:
            return outer.using(inner, quantity=quantity)
        statement, inner = self.step.statement, inner._with_random([self])
        known = {symbol.name: symbol for symbol in statement.meanings}
        symbol = None if quantity is None else find_symbol(statement, quantity, known)
        text = inner.name
        grouped = f"({text})" if inner.made else text
        text = grouped if symbol is None else f"using({text}, quantity={symbol})"
        link = RuleCall("using", text, rules.plugging_in.using, (inner.step, symbol))
        return self._linked(link, own_symbols(inner.own, known=self.own))

    def substitute(self, /, **values: object) -> Self:
        """Give some of the values, as numbers or SymPy expressions."""
        return self._at(values, tuple(values.values()))

    def specialise(self, /, **values: object) -> Self:
        """Like `substitute`, but text is an expression, such as `epsilon="epsilon/2"`."""
        read = {name: read_expression(value, name) for name, value in values.items()}
        return self._at(read, tuple(values.values()))

    def _at(self, values: Mapping[str, object], given: tuple[object, ...]) -> Self:
        if not values:
            return self
        statement = self.step.statement
        known = settable(statement)
        symbolic = {n: v for n, v in values.items() if isinstance(v, sympy.Expr) and v.free_symbols}
        typed = {name: value for name, value in values.items() if name not in symbolic}
        exact = read_values(statement, known, typed)
        for name, value in symbolic.items():
            if name == "c" and "sum_c2" in known:
                name, value = "sum_c2", exact.get(m, statement.size) * value**2
            exact[find_symbol(statement, name, known)] = with_powers(read_expression(value, name))
        shown = {symbol.name: value for symbol, value in exact.items()}
        return self._then(
            "specialise", rules.parameters.specialise, exact, typed, shown=shown, given=given
        )

    def rename(self, /, **names: str) -> Self:
        """Call symbols by other names."""
        statement = self.step.statement
        known = {symbol.name: symbol for symbol in statement.symbols}
        pairs = {
            find_symbol(statement, old, known): symbol_named(new) for old, new in names.items()
        }
        shown, given = {old.name: new for old, new in pairs.items()}, tuple(names.values())
        return self._then("rename", rules.parameters.rename, pairs, shown=shown, given=given)

    def assume(self, *conditions: object) -> Self:
        """Add conditions on the parameters, such as `"m >= 100"`."""
        read = read_conditions(conditions)
        return self._then(
            "assume", rules.parameters.assume, read, shown=_in_turn(*read), given=conditions
        )

    def weaken(self, bound: object) -> Self:
        """Replace the right-hand side by one that is proved to be equal or looser."""
        read = read_expression(bound, "the bound")
        return self._then(
            "weaken", rules.weakening.weaken, read, shown=_in_turn(read), given=(bound,)
        )

    def simplify(self, how: str = "shorten") -> Self:
        """Ways: shorten, collect, merge_logs, split_logs, merge_roots, split_roots, absorb."""
        return self._then("simplify", rules.simplifying.simplify, str(how), shown=_in_turn(how))

    def scale(self, factor: object) -> Self:
        """Multiply both sides by a positive factor."""
        read = read_expression(factor, "the factor")
        return self._then(
            "scale", rules.combining.scaled, read, shown=_in_turn(read), given=(factor,)
        )

    def shift(self, term: object) -> Self:
        """Add a term to both sides."""
        read = read_expression(term, "the term")
        return self._then(
            "shift", rules.weakening.rearrange, read, shown=_in_turn(read), given=(term,)
        )

    def tidy(self) -> Self:
        """Leave out the conditions that follow from the others."""
        return self._then("tidy", rules.parameters.tidy)

    def isolate(self) -> Self:
        """Turn `risk - emp_risk <= B` into `risk <= emp_risk + B`."""
        return self._then("isolate", rules.weakening.isolate)

    def to_confidence(self, deviation: object = None) -> Self:
        """From a tail to a bound with probability 1 - delta, at a deviation found or proposed."""
        proposed = [] if deviation is None else [read_expression(deviation, "the deviation")]
        rule, shown = rules.forms.to_confidence, _in_turn(*proposed)
        return self._then("to_confidence", rule, *proposed, shown=shown, given=(deviation,))

    def to_tail(self) -> Self:
        """From a confidence bound to the probability of a deviation epsilon."""
        return self._then("to_tail", rules.forms.to_tail)

    def complement(self) -> Self:
        """The probability of the opposite event."""
        return self._then("complement", rules.forms.complement)

    def other_tail(self) -> Self:
        """The deviation in the other direction."""
        return self._then("other_tail", rules.symmetry.other_tail)

    def two_sided(self) -> Self:
        """Both directions at once."""
        return self._then("two_sided", rules.symmetry.two_sided)

    def rescale(self, a: object = a, b: object = b) -> Self:
        """The bound for values in [a, b]."""
        ends = read_expression(a, "a"), read_expression(b, "b")
        return self._then(
            "rescale", rules.rescaling.rescale, *ends, shown=_in_turn(*ends), given=(a, b)
        )

    def union(self, count: object = None, *, weights: object = None, over: object = None) -> Self:
        """For `count` classes at once; or, with `weights`, for all j or all values `over`."""
        if (count is None) == (weights is None) or (over is not None and weights is None):
            raise InputError("a union bound takes either a number of classes or their weights")
        if weights is None:
            size = read_expression(count, "count")
            return self._then(
                "union", rules.unions.union_of_copies, size, shown=_in_turn(size), given=(count,)
            )
        statement, share = self.step.statement, read_expression(weights, "weights")
        index = None if over is None else find_symbol(statement, over, settable(statement))
        shown = {"weights": share} | ({} if index is None else {"over": index})
        return self._then(
            "union", rules.unions.union_weighted, share, index, shown=shown, given=(weights,)
        )

    def over_finite_class(self) -> Self:
        """From one variable to every member of a class of N."""
        return self._then("over_finite_class", rules.members.over_finite_class)

    def over_weighted_class(self) -> Self:
        """From one variable to every member of a countable class with prior weights."""
        return self._then("over_weighted_class", rules.members.over_weighted_class)

    def entropy(self, formula: object) -> Self:
        """Find Dudley's integral from a bound on log N(u), such as `"d*log(3/u)"`."""
        read = read_expression(formula, "the entropy")
        return self._then(
            "entropy", rules.entropy.entropy, read, shown=_in_turn(read), given=(formula,)
        )

    def expectation(self) -> Self:
        """From a bound on the empirical complexity to one on the expected complexity."""
        return self._then("expectation", rules.averaging.expectation)

    def to_empirical(self) -> Self:
        """Replace the expected complexity by the empirical one."""
        return self._then("to_empirical", rules.learning.to_empirical)

    def excess_risk(self, route: str = "direct") -> Self:
        """The excess risk of a minimiser: `"direct"`, or `"twice"` the two-sided deviation."""
        routes = {
            "direct": rules.learning.excess_risk_direct,
            "twice": rules.learning.excess_risk_twice,
        }
        if not isinstance(route, str) or route not in routes:
            raise InputError(f"the route to the excess risk is direct or twice; got {route!r}")
        return self._then("excess_risk", routes[route], shown=_in_turn(route))

    def uniform_over(self, parameter: str = "rho", top: str | None = None) -> Self:
        """Let a fixed parameter be chosen from the data, anywhere in (0, top]."""
        symbol = find_symbol(self.step.statement, parameter, settable(self.step.statement))
        largest = symbol_named(top or f"{symbol}_max")
        rule, shown = rules.members.uniform_over, _in_turn(symbol, largest)
        return self._then("uniform_over", rule, symbol, largest, shown=shown, given=(top,))

    def sum_to_mean(self) -> Self:
        """From a sum of independent terms to the mean of m identically distributed ones."""
        return self._then("sum_to_mean", rules.special_cases.sum_to_mean)

    def to_sum(self) -> Self:
        """From a function with bounded differences to a sum."""
        return self._in_case("to_sum")

    def to_largest_gap(self) -> Self:
        """From a function with bounded differences to the largest gap in a class."""
        return self._in_case("to_largest_gap")

    def to_bounded(self) -> Self:
        """From a sub-Gaussian variable to one with values in [a, b]."""
        return self._in_case("to_bounded")

    def to_binary(self) -> Self:
        """From a set of vectors to the sign patterns of a binary class."""
        return self._in_case("to_binary")

    def to_zero_one(self) -> Self:
        """From a class of losses to binary classifiers."""
        return self._in_case("to_zero_one")

    def to_ramp(self) -> Self:
        """From a class of losses to scores, through the ramp loss."""
        return self._in_case("to_ramp")

    def drop_labels(self) -> Self:
        """Replace the complexity of y H by that of H."""
        return self._then("drop_labels", rules.special_cases.drop_labels)

    def _in_case(self, name: str) -> Self:
        return self._then(name, rules.special_cases.in_case, name)


def _in_turn(*arguments: object) -> dict[str, object]:
    """Arguments that a chain gives by their place, and not by name."""
    return {str(place): argument for place, argument in enumerate(arguments)}
