"""What a report holds."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

import numpy as np

from symbounds.core.caveats import Caveated
from symbounds.core.equality import EqualByContent
from symbounds.core.errors import InputError, nearest_hint
from symbounds.core.moved import moved_to
from symbounds.derivation.evaluation import Value
from symbounds.experiments.validation import Floats

__getattr__ = moved_to(Report="symbounds.models.rendering")

DIGITS = 6
QUANTILES = {"least": 0, "5%": 0.05, "25%": 0.25, "median": 0.5, "75%": 0.75, "largest": 1}


class Standing(StrEnum):
    """How an input stands to the training data."""

    FIXED = "fixed"
    ASSUMED = "assumed fixed"
    PAID = "paid for"
    UNPAID = "not paid for"
    UNUSED = "not used"


@dataclass(frozen=True)
class Input:
    """Something that a bound rests on, and that the data decided or might have."""

    name: str
    standing: Standing
    note: str


@dataclass(frozen=True, kw_only=True, eq=False)
class RiskBound(EqualByContent):
    """One bound on the error rate. `value` is None if it is not applicable.

    `reasons` says why it is not applicable or is no guarantee. `sample_size` is the m from which on
    it would meet the target, were the loss and the rest to stay as they are; None if there is none.
    A margin bound has the `margins` that it was measured on, and in `tried` an array for each of
    its values that changes with rho.
    """

    name: str
    chain: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    value: Value | None = None
    reasons: tuple[str, ...] = ()
    sample_size: int | None = None
    margins: Floats | None = field(default=None, repr=False)
    tried: Mapping[str, Floats] = field(default_factory=dict, repr=False)

    @property
    def upper(self) -> Decimal | None:
        return None if self.value is None else self.value.upper

    @property
    def guarantee(self) -> bool:
        return self.value is not None and not self.reasons

    @property
    def vacuous(self) -> bool:
        return self.value is not None and self.value.vacuous

    @property
    def status(self) -> str:
        if self.value is None:
            return "not applicable"
        faults = ["no guarantee"] * bool(self.reasons) + ["vacuous"] * self.vacuous
        return ", ".join(faults) or "guarantee"

    @property
    def terms(self) -> dict[str, Decimal]:
        """Each summand, rounded up, under the name of what it pays for."""
        terms = self.value.terms if self.value and len(self.value.terms) > 1 else ()
        return {term_name(term.expression): term.upper for term in terms}

    @property
    def command(self) -> str | None:
        """The command that gives this number."""
        words = ["symbounds", "eval", self.chain, *(f"{n}={v}" for n, v in self.values.items())]
        return None if self.value is None else shlex.join(words)


def term_name(term: object) -> str:
    names = {"emp_risk": "training loss", "delta": "confidence", "rho_max": "choice of rho"}
    found = {symbol.name for symbol in getattr(term, "free_symbols", ())}
    return next((name for symbol, name in names.items() if symbol in found), "complexity")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ReportContents(EqualByContent):
    """Each of the `bounds` that is a guarantee fails, taken alone, with probability `delta`.

    `best` is the least of them once delta is split among them all, and so may be quoted after
    looking. `margins` are lower bounds on y f(x), with the weights scaled to norm 1.
    """

    model: str
    classes: tuple[object, object]
    delta: str
    target: str
    margins: Floats
    bounds: tuple[RiskBound, ...]
    best: RiskBound | None
    inputs: tuple[Input, ...]
    notes: tuple[str, ...] = ()

    @property
    def m(self) -> int:
        return len(self.margins)

    @property
    def errors(self) -> int:
        """The training errors. A tie is one."""
        return count_errors(self.margins)

    @property
    def basis(self) -> Caveated:
        """All that its bounds rest on without proof."""
        return Caveated().resting_on(*(bound.value for bound in self.bounds if bound.value))

    @property
    def unproved(self) -> tuple[str, ...]:
        """The catalogue's entries that it uses, and that Coq has not accepted."""
        return self.basis.unproved

    @property
    def quantiles(self) -> dict[str, float]:
        levels = np.quantile(self.margins, list(QUANTILES.values()))
        return dict(zip(QUANTILES, levels.tolist(), strict=True))

    def __getitem__(self, name: str) -> RiskBound:
        by_name = {bound.name: bound for bound in self.bounds}
        if name not in by_name:
            hint = nearest_hint(str(name), by_name) or f"; it has {', '.join(by_name)}"
            raise InputError(f"the report has no bound {name}{hint}")
        return by_name[name]


def count_errors(margins: Floats) -> int:
    return int(np.count_nonzero(margins <= 0))
