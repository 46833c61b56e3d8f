"""What a simulation found."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from typing import Literal

import sympy

from symbounds.core.caveats import Caveated
from symbounds.core.plain import plain
from symbounds.intervals import enclose
from symbounds.latex.write.caveat_text import caveat_marks
from symbounds.latex.write.names_and_numbers import decimal_number_latex

Ends = tuple[Decimal, Decimal]

FALSE_ALARM = Decimal("1e-9")

_LONGEST = 40


@dataclass(frozen=True, kw_only=True)
class Result:
    """One experiment at one setting of the parameters.

    For a tail, `quantity` is its probability. Otherwise `quantity` and `bound` are the two sides
    for the member with the least slack, averaged over the trials. `chance` encloses the exact
    probability of the tail or of failure, and `allowed` is what the statement permits it. Of
    `trials` samples, `failures` fell in that event, and `interval` is Clopper and Pearson's at 95%.
    Where nothing is left to chance there are no trials.
    """

    experiment: str
    story: str
    values: Mapping[str, sympy.Expr]
    quantity: Decimal | None
    bound: Decimal | None
    slack: Decimal | None
    chance: Ends | None
    allowed: Decimal
    trials: int
    failures: int
    interval: Ends


@dataclass(frozen=True, kw_only=True)
class Counterexample:
    """A world that meets every hypothesis, and in which the statement fails too often.

    It fails with probability at least `chance`, where at most `allowed` is claimed. "exact"
    evidence is certified; "sampled" evidence is wrong with probability at most `false_alarm`.
    """

    experiment: str
    story: str
    values: Mapping[str, sympy.Expr]
    chance: Decimal
    allowed: Decimal
    evidence: Literal["exact", "sampled"]
    finding: str

    def __str__(self) -> str:
        where = f" at {listed(self.values)}" if self.values else ""
        return f"{self.finding}{where}, for {self.story}"


@dataclass(frozen=True, kw_only=True, repr=False)
class Simulation(Caveated):
    """A statement is refuted or it is not. No experiment can show that it is true.

    `searched` counts the settings that were tried. A true statement is refuted with probability
    at most `false_alarm`, over the whole run.
    """

    name: str
    counterexample: Counterexample | None
    experiments: tuple[Result, ...]
    searched: int
    seed: int
    false_alarm: Decimal
    notes: tuple[str, ...]

    @property
    def refuted(self) -> bool:
        return self.counterexample is not None

    def __str__(self) -> str:
        assumed = "".join(
            f"; the lemma {name} was assumed, and not tested" for name in self.rests_on
        )
        unproved = f"; Coq has not accepted {', '.join(self.unproved)}"
        return self._verdict() + assumed + unproved * bool(self.unproved)

    def _verdict(self) -> str:
        if self.counterexample is None:
            settings = f"{self.searched:,} setting{'s' * (self.searched != 1)}"
            return f"not refuted in {settings}; that is no proof"
        if self.counterexample.evidence == "exact":
            return f"refuted exactly: {self.counterexample}"
        rate = f"false-alarm rate {self.false_alarm:g}"
        return f"refuted by sampling ({rate}): {self.counterexample}"

    def _repr_latex_(self) -> str:
        head = r" & ".join(rf"\text{{{word}}}" for word in ("", "quantity", "bound", "slack"))
        verdict = "refuted" if self.refuted else "not refuted"
        rows = [rf"\textbf{{{verdict}}}{head} \\ \hline", *map(_row_latex, self.experiments)]
        marks = "".join(caveat_marks(self))
        return rf"$\begin{{array}}{{lrrr}} {' '.join(rows)} \end{{array}}{marks}$"


def _row_latex(result: Result) -> str:
    numbers = (result.quantity, result.bound, result.slack)
    cells = ("" if number is None else decimal_number_latex(number) for number in numbers)
    return rf"\text{{{result.experiment.replace('_', ' ')}}} & {' & '.join(cells)} \\"


def listed(values: Mapping[str, sympy.Expr]) -> str:
    return ", ".join(f"{name} = {short(value)}" for name, value in values.items())


def short(number: sympy.Expr) -> str:
    """An exact number as it would be typed: 0.05, 1e-12 or 1/3. A long one is rounded."""
    if number.is_Rational and max(abs(number.p), number.q) < 10**1000:
        decimal = Context(prec=12).divide(number.p, number.q).normalize()
        if Fraction(decimal) == Fraction(number.p, number.q):
            return (
                f"{decimal:f}" if -5 < decimal.adjusted() < 7 else f"{decimal:e}".replace("+", "")
            )
    text = plain(number)
    return text if len(text) <= _LONGEST else f"about {enclose(number, {}, 6).upper:g}"
