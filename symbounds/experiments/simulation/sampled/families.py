"""The user's class in the place of each class that a statement speaks of."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.errors import InputError
from symbounds.experiments import classes
from symbounds.experiments.classes.base import BinaryClass, HypothesisClass
from symbounds.experiments.classes.finite import table_restriction
from symbounds.experiments.classes.restriction import Restriction
from symbounds.experiments.simulation.sampled.drawing import Sample, blaming, column
from symbounds.experiments.validation import Floats
from symbounds.statements.statement import Statement

Loss = Callable[[Floats, Floats], Any]

_CLASS_LETTERS = "FGH"
_MOST_LISTED = 12
_OF_LOSSES = (q.EXPECTATION, q.AVERAGE, q.EXCESS_RISK)


def zero_one(outputs: Floats, labels: Floats) -> Floats:
    """A tie is an error."""
    return (outputs * labels <= 0).astype(np.float64)


@dataclass(frozen=True)
class SampledFamily:
    """The functions of a class on points of so many `columns` or, with a `loss`, their losses."""

    functions: HypothesisClass
    columns: int
    loss: Loss | None = None

    @property
    def count(self) -> int | None:
        return self.functions.count(self.columns)

    @property
    def dimension(self) -> int | None:
        return None if self.loss else self.functions.dimension(self.columns)

    @property
    def is_binary(self) -> bool:
        return isinstance(self.functions, BinaryClass)

    @property
    def is_costly(self) -> bool:
        """Whether a member takes long to find, or to evaluate."""
        is_kernel = isinstance(self.functions, classes.Kernel) and self.functions.kernel != "linear"
        return is_kernel or isinstance(self.functions, classes.Custom)

    @property
    def is_searched(self) -> bool:
        """Whether each vector of signs takes a fit of its own."""
        return isinstance(self.functions, classes.Custom | classes.HalfSpaces)

    @property
    def has_complexity(self) -> bool:
        is_known = self.loss is zero_one and self.is_binary
        return self.loss is None or is_known or self.count is not None

    def of(self, outputs: Floats, sample: Sample) -> Floats:
        """The values of a member, from the outputs of its function."""
        if self.loss is None:
            return outputs
        with blaming("the loss"):
            losses = self.loss(outputs.copy(), sample.labels.copy())
        return column(losses, len(outputs), "the losses")

    def outputs(self, sample: Sample) -> Floats:
        """A column for each function of a finite class."""
        with blaming("a function of the class"):
            table = self.functions.values(sample.points.copy())
        assert table is not None
        if not np.isfinite(table).all():
            raise InputError("a function of the class gave a value that is not a finite number")
        return table

    def table(self, sample: Sample) -> Floats:
        """A column for each member of a finite family."""
        outputs = self.outputs(sample)
        if self.loss is zero_one:
            return np.asarray(zero_one(outputs, sample.labels[:, None]))
        return np.column_stack([self.of(c, sample) for c in outputs.T]) if self.loss else outputs

    def on(self, sample: Sample) -> Restriction:
        if self.count is not None:
            return table_restriction(self.table(sample))
        points = sample.points.copy()
        is_long = isinstance(self.functions, classes.HalfSpaces) and len(points) > _MOST_LISTED
        restriction = self._unlisted(points) if is_long else self.functions.on(points)
        # The 0-1 loss is (1 - y h)/2, and a fixed y only relabels the random signs.
        return replace(restriction, scale=restriction.scale / 2) if self.loss else restriction

    def _unlisted(self, points: Floats) -> Restriction:
        """From below by the members that a fit finds, and from above by Sauer and Massart."""
        m, d = len(points), self.functions.dimension(self.columns) or len(points)
        growth = sum(math.comb(m, k) for k in range(d + 1))
        searched = classes.Custom(self.functions.fit, bound=1).on(points)
        return replace(searched, ceiling=min(m, math.sqrt(2 * m * math.log(growth))))

    def magnitude(self, sample: Sample) -> float:
        if self.loss is zero_one:
            return 1.0
        if self.count is not None:
            return float(np.abs(self.table(sample)).max())
        return math.inf if self.loss else self.functions.magnitude(sample.points)

    def __str__(self) -> str:
        name = f"the class {type(self.functions).__name__}"
        if self.loss is None:
            return name
        return f"{'the 0-1' if self.loss is zero_one else 'your'} losses of {name}"


def families_of(
    statement: Statement, given: object, loss: Loss | None, sample: Sample
) -> dict[str, SampledFamily]:
    """A class of losses gets the losses of the user's class, if there are labels."""
    names = [name for name in statement.families if name[0] in _CLASS_LETTERS]
    losses_of = {
        use.families[0]: use.families[1]
        for use in statement.hypotheses
        if use.concept == h.ZERO_ONE_LOSSES
    }
    of_losses = {
        use.families[0]
        for use in (*statement.meanings.values(), *statement.hypotheses)
        if use.concept in (*_OF_LOSSES, h.IN_RANGE)
    }
    if loss is not None and not (callable(loss) and of_losses - losses_of.keys()):
        raise InputError("loss is a function of (outputs, y), for a bound on a class of losses")
    usual = loss or (zero_one if len(sample.parts) == 2 else None)
    found = {
        name: SampledFamily(
            _as_class(each), sample.points.shape[1], usual if name in of_losses else None
        )
        for name, each in _by_name(statement, given, names, losses_of).items()
    }
    for name, inner in losses_of.items():
        if inner in found:
            found[name] = replace(found[inner], loss=zero_one)
    return found


def _by_name(
    statement: Statement, given: object, names: Sequence[str], losses_of: Mapping[str, str]
) -> Mapping[str, object]:
    if given is None:
        return {}
    if not names:
        raise InputError(f"{statement.name} speaks of no class, so it takes no hypotheses")
    if isinstance(given, Mapping):
        if given.keys() - set(names):
            raise InputError(f"the classes of {statement.name} are {', '.join(names)}")
        return given
    about = (use.families[0] for use in statement.meanings.values() if use.families)
    measured = sorted({losses_of.get(name, name) for name in about if name in names})
    if len(measured) > 1:
        example = ", ".join(f'"{name}": ...' for name in measured)
        raise InputError(f"{statement.name} has several classes; give hypotheses={{{example}}}")
    return {(measured or names)[0]: given}


def _as_class(given: object) -> HypothesisClass:
    if isinstance(given, list | tuple):
        return classes.Finite(given)
    if not isinstance(given, HypothesisClass):
        raise InputError(
            "hypotheses must be a class such as classes.Stumps(), a list of functions, or"
            f" classes.Custom(maximiser); got {given!r:.60}"
        )
    return given
