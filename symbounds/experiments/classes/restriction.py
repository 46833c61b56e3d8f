"""What the estimator needs to know of a class on the given points."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from symbounds.experiments.classes.sign_vectors import Signs
from symbounds.experiments.validation import Floats

Kind = Literal["two-sided", "lower estimate", "upper estimate"]


@dataclass(frozen=True)
class Gram:
    """A Gram matrix in extended precision, each entry within `error` of the truth."""

    entries: NDArray[np.longdouble]
    error: float


@dataclass(frozen=True)
class Restriction:
    """A class on m points. Its complexity is `(scale * E suprema + bias * E|sum of signs|) / m`.

    Changing sign i moves the supremum by at most 2 c_i, and `spread` is the Euclidean norm of c.
    The expected value of `suprema` is within `rounding` of the true one, which lies between
    `floor` and `ceiling`. `gram` is given where the supremum is the norm of the signed sum.
    """

    m: int
    suprema: Callable[[Signs], Floats]
    spread: float
    ceiling: float
    floor: float = 0.0
    rounding: float = 0.0
    scale: float = 1.0
    bias: float = 0.0
    gram: Callable[[], Gram] | None = None
    kind: Kind = "two-sided"
    notes: tuple[str, ...] = ()
