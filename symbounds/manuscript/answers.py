"""The prover's answers, for a claim that the rules for steps have decided."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from symbounds.algebra import Proved, Refuted

if TYPE_CHECKING:
    from symbounds.manuscript.justification.proofs import ProvedLink


@dataclass(frozen=True)
class ProvedStep(Proved):
    """It holds under the `assumptions`. Each sum, mean or norm is one symbol in its relations."""

    assumptions: tuple[str, ...] = ()
    link: "ProvedLink | None" = field(default=None, repr=False, compare=False)

    def __reduce__(self) -> tuple[type[Proved], tuple[object, ...]]:
        return ProvedStep, (self.relation, partial(tuple, self.steps), self.assumptions)


@dataclass(frozen=True)
class RefutedStep(Refuted):
    """It fails in a finite `model`. The `witness` has only those of its values that are numbers."""

    model: Mapping[str, str]
    description: str

    def _repr_latex_(self) -> str:
        return r"$\text{False in a finite model}$"
