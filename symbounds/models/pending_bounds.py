"""The bounds of a report before delta is divided among them, and their evaluation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import ROUND_CEILING, Context, Decimal

import sympy

from symbounds.algebra.solving.targets import UnreachableError
from symbounds.core.numerals import numeral
from symbounds.derivation.chains import theorem
from symbounds.derivation.refusals import at_most
from symbounds.experiments.validation import Floats
from symbounds.intervals import decide, exact
from symbounds.models.report_parts import DIGITS, RiskBound, count_errors

_UP = Context(prec=DIGITS, rounding=ROUND_CEILING)


def rounded_up(number: float) -> Decimal:
    """A short decimal that is not below a measured value."""
    return _UP.plus(Decimal(number))


@dataclass(frozen=True)
class ChainAtValues:
    """A chain, and every value of it but m and delta."""

    chain: str
    values: Mapping[str, object]


@dataclass(frozen=True, kw_only=True, eq=False)
class PendingBound:
    """`now` is None if the bound is not applicable. `later` is the bound on a larger sample.

    `choices` counts the classes or models among which the data chose. They share delta.
    `reasons` void the guarantee, and so do `doubts`, which only a look at the data raised.
    """

    name: str
    m: int = 0
    now: ChainAtValues | None = None
    later: ChainAtValues | None = None
    reasons: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    choices: int = 1
    margins: Floats | None = None
    tried: Mapping[str, Floats] = field(default_factory=dict)

    def evaluated(self, delta: sympy.Expr) -> RiskBound:
        bare = RiskBound(name=self.name, reasons=self.reasons + self.doubts, margins=self.margins)
        if self.now is None:
            return bare
        given = {**self.now.values, "m": self.m, "delta": delta / self.choices}
        values = {name: numeral(exact(value, name)) for name, value in given.items()}
        # The calculator would refuse a margin chosen from the data if the theorem fixed it.
        chosen = values.keys() & {"emp_risk", "errors", "trace", "rho", "j"}
        value = theorem(self.now.chain).evaluate(digits=DIGITS, from_data=chosen, **values)
        return replace(bare, chain=self.now.chain, values=values, value=value, tried=self.tried)

    def with_sample_size(self, delta: sympy.Expr, target: sympy.Expr) -> RiskBound:
        bound = self.evaluated(delta)
        sizes = self._solved(delta, target)
        if bound.value and decide(at_most(bound.value.exact, target), {}):
            sizes.append(self.m)
        return replace(bound, sample_size=min(sizes, default=None))

    def _solved(self, delta: sympy.Expr, target: sympy.Expr) -> list[int]:
        if self.later is None:
            return []
        values = {**self.later.values, "delta": delta / self.choices}
        try:
            solution = theorem(self.later.chain).solve("m", target=target, digits=15, **values)
        except UnreachableError:
            return []
        return [int(solution.value)]


def best_of(
    claims: Sequence[PendingBound], delta: sympy.Expr, *, ways: int = 0
) -> RiskBound | None:
    """The least guarantee, with delta split among them all, or so many `ways` if that is more.

    The split must not depend on the data, so a bound that is in doubt keeps its share.
    """
    valid = [claim for claim in claims if claim.now and not claim.reasons]
    bounds = [claim.evaluated(delta / max(len(valid), ways)) for claim in valid]
    guarantees = (bound for bound in bounds if bound.guarantee)
    return min(guarantees, key=lambda bound: bound.upper or 0, default=None)


def not_applicable(name: str, reason: str) -> PendingBound:
    return PendingBound(name=name, reasons=(reason,))


def pending_vc(margins: Floats, chain: str, **dimension: int) -> PendingBound:
    """The VC bound, with `d` given or a chain that finds it from `n`."""
    size = len(margins)
    instance = ChainAtValues(
        chain, {"emp_risk": sympy.Rational(count_errors(margins), size), **dimension}
    )
    lemma = chain.partition("+")[2]
    d = int(theorem(lemma).evaluate(digits=15, n=dimension["n"]).upper) if lemma else dimension["d"]
    if size < d:
        reason = f"it needs m >= d, but m = {size} and the VC dimension is d = {d}"
        return PendingBound(name="vc", m=size, later=instance, reasons=(reason,))
    return PendingBound(name="vc", m=size, now=instance, later=instance)


def pending_held_out(margins: Floats | None) -> PendingBound:
    if margins is None:
        return not_applicable("test_set", "no held-out data was given")
    size, errors = len(margins), count_errors(margins)
    # A count of errors cannot follow m smoothly. The kl bound takes a rate, and is never smaller.
    later = ChainAtValues("chernoff_kl", {"emp_risk": sympy.Rational(errors, size)})
    return PendingBound(
        name="test_set", m=size, now=ChainAtValues("test_set", {"errors": errors}), later=later
    )
