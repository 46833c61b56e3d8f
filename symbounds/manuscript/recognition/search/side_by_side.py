"""A claim and a theorem side by side, both as tails or both as confidence bounds."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import sympy
from sympy.core.relational import Relational

from symbounds.core.symbols import delta, epsilon
from symbounds.intervals import build
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import Claim, ClaimShape
from symbounds.manuscript.recognition.claims.inversion import Inverse, isolated
from symbounds.manuscript.recognition.search.templates import Template
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, BoundAtom, symbols_in
from symbounds.manuscript.recognition.symbols.gaps import coefficient

LEVEL = sympy.Symbol("'level")
"""The failure probability of a claim that was rewritten as a confidence bound."""


@dataclass(frozen=True)
class SideBySide:
    """The claim holds if `theorem <= claim`, once the theorem's symbols are bound.

    `pinned` binds the theorem's epsilon or delta, and `pivot` is the author's symbol in it.
    The author's subject is `stretch` times smaller than the theorem's. If the claim had to be
    rewritten, `inverse` says how. `counts` are the sizes of a union, and `conditions` what the
    text states. The `unexplained` atoms of a threshold need a role too,
    and the `reserved` ones may have no other.
    """

    is_tail: bool
    claim: sympy.Expr
    theorem: sympy.Expr
    pinned: dict[sympy.Symbol, sympy.Expr] = field(default_factory=dict)
    pivot: sympy.Symbol | None = None
    stretch: sympy.Expr = sympy.S.One
    inverse: Inverse | None = None
    counts: frozenset[sympy.Symbol] = frozenset()
    conditions: tuple[Relational, ...] = ()
    unexplained: frozenset[sympy.Symbol] = frozenset()
    reserved: frozenset[sympy.Symbol] = frozenset()

    @property
    def pinned_symbols(self) -> frozenset[sympy.Symbol]:
        return frozenset().union(*map(symbols_in, self.pinned.values()))

    @property
    def needed(self) -> frozenset[sympy.Symbol]:
        """The author's atoms that must each be given a role."""
        own, pinned = symbols_in(self.claim) - {SIZE}, self.pinned_symbols - {SIZE}
        is_fixed = self.is_tail and self.pivot is None and epsilon in self.pinned
        return (is_fixed and pinned - own) or own - pinned | self.unexplained

    @property
    def implies_size(self) -> bool:
        return SIZE in self.pinned_symbols or SIZE in symbols_in(self.claim)


@dataclass(eq=False)
class Views:
    """The views of one claim."""

    claim: Claim
    atoms: dict[sympy.Symbol, BoundAtom]
    conditions: tuple[Relational, ...]

    def of(self, template: Template, is_likely: Callable[[Template], bool]) -> SideBySide | None:
        """The view of a theorem. A slow derivation is tried only if the theorem `is_likely`."""
        view, true = self._of(template, is_likely), self.claim.subject.true
        if view and template.centre and true and (mean := true.hint("mean")) is not None:
            view = replace(view, pinned={template.centre: mean} | view.pinned)
        return view and replace(
            view, counts=symbols_in(self.claim.copies), conditions=self.conditions
        )

    def _of(self, template: Template, is_likely: Callable[[Template], bool]) -> SideBySide | None:
        claim, statement = self.claim, template.statement
        is_sure = statement.failure is None and statement.threshold is None
        if claim.failure is None or is_sure:
            return self._sure(template) if claim.failure is None and is_sure else None
        if template.is_relative:
            return self._relative(template)
        stretch = _stretch(claim.subject.scale, template.scale)
        value, failure = claim.value * stretch, claim.failure
        if self._is_confidence:
            if template.confidence is not None:
                pinned = {delta: failure}
                return SideBySide(False, value, template.confidence, pinned, self._level, stretch)
            if is_likely(template) and (solved := template.derived_confidence):
                return SideBySide(False, value, solved, {delta: failure}, self._level, stretch)
            return template.tail and SideBySide(
                True, failure, template.tail, {epsilon: value}, None, stretch
            )
        if (self._is_tail or template.centre) and template.tail is not None:
            return SideBySide(True, failure, template.tail, {epsilon: value}, self._pivot, stretch)
        if template.kind == "mean_square" and template.tail is not None:  # it has no other form
            return SideBySide(True, failure, template.tail, {epsilon: value}, None, stretch)
        if self._inverse is None or template.confidence is None:
            return None
        value = self._as_confidence * stretch
        return SideBySide(
            False, value, template.confidence, {delta: LEVEL}, LEVEL, stretch, self._inverse
        )

    def _relative(self, template: Template) -> SideBySide | None:
        """The view of a tail whose bound depends on the mean."""
        claim, statement, centre = self.claim, template.statement, template.centre
        subject = claim.subject
        assert subject.empirical is not None and statement.threshold is not None
        stretch = _stretch(subject.scale or "total", template.scale)
        mean = subject.expr.xreplace({subject.empirical.symbol: 0})
        mean = -mean if mean.could_extract_minus_sign() else mean
        # The theorem's threshold, as a distance from the mean.
        threshold = statement.threshold - (0 if statement.left.has(centre) else centre)
        (ratio,) = threshold.free_symbols - {centre}
        value = claim.value * stretch if threshold == ratio else sympy.cancel(claim.value / mean)
        pinned = {centre: mean * stretch, ratio: value}
        is_plain = threshold == ratio or sympy.expand(threshold - ratio * centre) == 0
        view = SideBySide(True, self._failure, statement.bound, pinned, None, stretch)
        others = symbols_in(value) - symbols_in(mean) - symbols_in(self._failure) - {SIZE}
        own = (s for s in symbols_in(value) - others if self._letter(s) not in notation.SIZES)
        return replace(view, unexplained=others, reserved=frozenset(own)) if is_plain else None

    def _sure(self, template: Template) -> SideBySide:
        # A whole number is at most x exactly if it is at most the floor of x.
        is_floor = isinstance(template.value, sympy.floor) and self.claim.shape is ClaimShape.SURE
        value = build(sympy.floor, self.claim.value) if is_floor else self.claim.value
        return SideBySide(False, value, template.value)

    @property
    def _failure(self) -> sympy.Expr:
        assert self.claim.failure is not None
        return self.claim.failure

    @cached_property
    def _is_confidence(self) -> bool:
        rest = self._failure.as_coeff_Mul()[1]
        is_power = rest.is_Pow and rest.base.is_Symbol and rest.exp.is_number  # such as 1/n^2
        is_size = self.claim.shape is ClaimShape.SIZE
        return bool(self._level is not None or rest.is_number or is_power or is_size)

    @cached_property
    def _is_tail(self) -> bool:
        value, pivot = self.claim.value, self._pivot
        is_linear = pivot and coefficient(value, pivot) == value / pivot
        is_the_mean = any(
            atom.symbol == value.as_coeff_Mul()[1] for atom in self.claim.subject.atoms
        )
        return bool(value.is_number or is_the_mean or self._is_a_share_of_the_size or is_linear)

    @property
    def _is_a_share_of_the_size(self) -> bool:
        """Whether a total's threshold is like n/4, which has no free deviation."""
        size = self.claim.value.as_coeff_Mul()[1]
        subject = self.claim.subject
        is_counted = any(atom.hint("m") == size for atom in subject.atoms)
        is_size = is_counted or self._letter(size) in notation.PLAIN_SIZES
        return subject.scale == "total" and is_size

    @cached_property
    def _inverse(self) -> Inverse | None:
        solved = self._pivot and isolated(self._failure, self._pivot, LEVEL)
        return Inverse(self._failure, self._pivot, solved[0], LEVEL) if solved else None

    @cached_property
    def _as_confidence(self) -> sympy.Expr:
        assert self._inverse is not None
        return self.claim.value.xreplace({self._inverse.symbol: self._inverse.solution})

    @cached_property
    def _level(self) -> sympy.Symbol | None:
        """The symbol that the failure probability is a share of, as in delta/2 and delta/k."""
        failure = self._failure
        linear = [part for part in sympy.Mul.make_args(failure) if part.is_Symbol]
        if failure.has(sympy.exp) or any(p.is_Pow and p.exp != -1 for p in failure.args):
            return None
        if len(failure.free_symbols) == 1 and linear:
            return linear[0]
        return next((s for s in linear if self._letter(s) in notation.LEVELS), None)

    def _letter(self, symbol: sympy.Symbol) -> str:
        return self.atoms[symbol].letter if symbol in self.atoms else ""

    @cached_property
    def _pivot(self) -> sympy.Symbol | None:
        """The author's free deviation: a symbol that the threshold and the probability share."""

        def unlikeliness(symbol: sympy.Symbol) -> tuple[bool, bool, bool, str]:
            is_linear = coefficient(self.claim.value, symbol) is not None
            is_size = self._letter(symbol) in notation.SIZES
            return not self._failure.has(symbol), is_size, not is_linear, symbol.name

        free = () if self._is_a_share_of_the_size else self.claim.value.free_symbols
        return min(filter(self._letter, free), key=unlikeliness, default=None)


def _stretch(claimed: str, stated: str) -> sympy.Expr:
    if claimed in ("mean", "risk") and stated == "total":
        return SIZE
    return 1 / SIZE if claimed == "total" and stated in ("mean", "risk") else sympy.S.One
