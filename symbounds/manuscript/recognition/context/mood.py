"""Whether the text asserts a relation, or only supposes, seeks or denies it."""

from dataclasses import dataclass

from symbounds.manuscript.recognition.context import cues
from symbounds.manuscript.recognition.symbols.formulas import Chain
from symbounds.manuscript.sources.formulas import Formula

_IMPLICATIONS = {"implies", "iff", "implied by"}


@dataclass(frozen=True)
class Mood:
    """`is_first` says that no other statement of the formula comes before the chain."""

    formula: Formula
    chain: Chain
    is_first: bool

    @property
    def _before(self) -> str:
        words = [spelled.removeprefix("prose ") for spelled in self.chain.before[::-1]]
        prose = self.formula.before[-80:] if self.is_first else ""
        return " ".join([prose, *(word for word in words if word not in ("gap", "row"))])

    @property
    def is_supposed(self) -> bool:
        """Whether it is a hypothesis, an event or a denial, which may well be false."""
        return bool(
            cues.SUPPOSING.search(self._before) or cues.DENYING.match(self.formula.after[:60])
        )

    @property
    def is_premise(self) -> bool:
        return self.is_supposed or "iff" in self.chain.before or "iff" in self.chain.after

    @property
    def may_be_condition(self) -> bool:
        """Whether an equation may hold only for some values, as one that is to be solved."""
        if self.is_supposed or _IMPLICATIONS & {*self.chain.before, *self.chain.after}:
            return True
        return cues.CONDITIONING.search(self._before) is not None

    @property
    def is_derived(self) -> bool:
        """Whether it is set as the steps of a calculation are."""
        return self.formula.display or cues.DERIVING.search(self._before) is not None
