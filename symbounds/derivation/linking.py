"""How a rule becomes the next link of a chain, or an earlier one if it fits only there."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import sympy

from symbounds.core.errors import SymboundsError, UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import MEANINGS
from symbounds.derivation import rules
from symbounds.derivation.own_symbols import Own, own_symbols
from symbounds.derivation.steps import Step

# Rules that apply a theorem to other objects, or divide its failure probability. Where the bound
# as it stands refuses one, it may still fit before the links that only fill the bound in.
_FIRST_IF_NEED_BE = {
    *("other_tail", "two_sided", "rescale", "union", "over_finite_class", "over_weighted_class"),
    *("expectation", "to_empirical", "excess_risk", "uniform_over", "to_tail", "using"),
    *("sum_to_mean", "to_sum", "to_largest_gap", "to_binary", "to_zero_one", "to_ramp"),
    "to_bounded",
}
_IN_USERS_SYMBOLS = {"specialise", "assume", "weaken", "entropy", "scale", "shift"}
_FILLING_IN = {"using", "specialise", "assume", "union", "rescale"}


class RuleCall(NamedTuple):
    """One rule of a chain: its name, its text, and the call that applies it to a step."""

    name: str
    text: str
    rule: Callable[..., Step]
    arguments: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Linking:
    """A derivation and the chain that names it.

    `chain` is text that reads back as this bound, and `typed` the text that it was made from, if
    any. `own` has the user's SymPy symbols. `made` is the last link and the bound before it.
    """

    step: Step
    chain: str = ""
    typed: str = ""
    own: Own = frozenset()
    made: "tuple[Linking, RuleCall] | None" = field(default=None, repr=False)

    @property
    def name(self) -> str:
        """The theorem's name, or a chain that `theorem` reads back as this bound."""
        return self.chain or self.step.statement.name

    def typed_as(self, text: str) -> Self:
        """The bound, marked as made from this text."""
        return replace(self, typed=text)

    def _then(
        self,
        name: str,
        rule: Callable[..., Step],
        *arguments: Any,
        shown: Mapping[str, object] | None = None,
        given: tuple[object, ...] = (),
    ) -> Self:
        """Apply a rule. `shown` has its arguments as a chain writes them, `given` as they came."""
        pairs = (
            (key, plain(x) if isinstance(x, sympy.Basic) else x) for key, x in (shown or {}).items()
        )
        listed = ", ".join(
            f"{key}={text}" if key.isidentifier() else str(text) for key, text in pairs
        )
        link = RuleCall(name, f"{name}({listed})" if listed else name, rule, arguments)
        result = self._linked(link, own_symbols(given, known=self.own))
        return result._undescribed(self) if name in _IN_USERS_SYMBOLS else result

    def _undescribed(self, before: "Linking") -> Self:
        """A symbol that the user brought is not one of ours that has the same letter."""
        shown, new = (
            self.step.presentation,
            self.step.statement.symbols - before.step.statement.symbols,
        )
        if names := {symbol.name for symbol in new} & MEANINGS.keys() - shown.described.keys():
            shown = replace(shown, described={**shown.described, **dict.fromkeys(names, "")})
            return replace(self, step=replace(self.step, presentation=shown))
        return self

    def _linked(self, link: RuleCall, own: Own) -> Self:
        # A symbol that is new to the bound must first get its place in it.
        early = self._assuming(own) if link.name == "weaken" else self
        result = early._reordered(link)
        if result.step is self.step and own == self.own:
            return self
        chain = "+".join([early.name, link.text])
        return replace(result, chain=chain, typed="")._assuming(own)

    def _assuming(self, own: Own) -> Self:
        """The bound with the assumptions of the user's symbols among its conditions."""
        if own == self.own:
            return self
        step, conditions = rules.parameters.with_assumptions(self.step, own - self.own)
        stated = f"+assume({', '.join(map(plain, conditions))})" if conditions else ""
        return replace(self, step=step, chain=self.chain + stated, own=own)

    def _reordered(self, link: RuleCall) -> Self:
        """The link applied last or, if that is refused, as late as it can be."""
        try:
            return self._applied(link)
        except UnsoundStepError:
            earlier, last = self.made or (self, link)
            can_pass = last.name in _FILLING_IN and (link.name != "using" or last.name == "union")
            if self.made and link.name in _FIRST_IF_NEED_BE and can_pass:
                with suppress(SymboundsError):
                    moved = earlier._reordered(link)
                    is_undone = link.name == last.name == "rescale"
                    moved = moved if is_undone else moved._applied(last)
                    return replace(self, step=moved.step, made=moved.made)
            raise

    def _applied(self, link: RuleCall) -> Self:
        step = link.rule(self.step, *link.arguments)
        return self if step is self.step else replace(self, step=step, made=(self, link))
