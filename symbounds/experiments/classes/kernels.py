"""Balls in the Hilbert space of a kernel."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symbounds.core.errors import InputError, nearest_hint
from symbounds.experiments import validation
from symbounds.experiments.classes.base import Function, HypothesisClass, Patterns
from symbounds.experiments.classes.halfspaces import Rows, as_written, ball_patterns, require_few
from symbounds.experiments.classes.norm_balls import (
    EPSILON,
    EXTENDED_EPSILON,
    MOST_KEPT,
    ball_of_gram,
    ball_of_points,
)
from symbounds.experiments.classes.restriction import Gram, Restriction
from symbounds.experiments.classes.semidefinite import distance_to_semidefinite
from symbounds.experiments.classes.sign_vectors import Matrix
from symbounds.experiments.validation import Floats

KERNEL_PARAMETERS: dict[str, dict[str, int]] = {
    "linear": {},
    "rbf": {"gamma": 1},
    "polynomial": {"gamma": 1, "degree": 2, "coef0": 1},
    "precomputed": {},
}


@dataclass(frozen=True)
class Kernel(HypothesisClass):
    """The functions f + b with ||f|| <= Lambda in the kernel's space, and |b| <= B.

    The kernels are "linear", x.y; "rbf", exp(-gamma ||x - y||^2); "polynomial",
    (gamma x.y + coef0)^degree; and "precomputed", where the data is the Gram matrix.
    """

    kernel: str = "rbf"
    Lambda: Any = 1
    B: Any = 0
    gamma: Any = None
    degree: Any = None
    coef0: Any = None

    def __post_init__(self) -> None:
        if not isinstance(self.kernel, str) or self.kernel not in KERNEL_PARAMETERS:
            hint = nearest_hint(str(self.kernel), KERNEL_PARAMETERS)
            known = ", ".join(KERNEL_PARAMETERS)
            raise InputError(f"the kernel must be one of {known}; got {self.kernel}{hint}")
        defaults = KERNEL_PARAMETERS[self.kernel]
        for name in ("gamma", "degree", "coef0"):
            if getattr(self, name) is None:
                object.__setattr__(self, name, defaults.get(name))
            elif name not in defaults:
                raise InputError(f"the {self.kernel} kernel has no {name}")
        self._keep_sizes("Lambda", "B", *(name for name in defaults if name != "degree"))
        if "degree" in defaults:
            object.__setattr__(
                self, "degree", validation.whole(self.degree, "degree", least=1, most=99)
            )

    def on(self, points: Floats) -> Restriction:
        if self.kernel == "linear":
            ball = ball_of_points(points)
        elif self.kernel == "precomputed":
            ball = _precomputed(points)
        else:
            ball = _Computed.of(self, points).ball()
        return replace(ball, scale=self.Lambda, bias=self.B)

    def patterns(self, points: Floats) -> Patterns:
        features = self._features(points)
        return ball_patterns(features, has_weights=self.Lambda > 0, has_bias=self.B > 0)

    def fit(self, weights: Floats, points: Floats) -> Function:
        square = weights @ self._expansion(weights, points, 0, points)
        # The square is rounded up, so that the function stays inside the ball.
        square += 1e-9 * np.abs(weights).sum() ** 2 * self.diagonal(points).max()
        scaled = weights * self.Lambda / (math.sqrt(square) or 1)
        return partial(self._expansion, scaled, points, self.B * np.sign(weights.sum()))

    def magnitude(self, points: Floats) -> float:
        return float(self.Lambda * math.sqrt(self.diagonal(points).max()) + self.B)

    def diagonal(self, points: Floats) -> Floats:
        """The kernel of each point with itself."""
        if self.kernel == "precomputed":
            raise InputError("a precomputed kernel has no values at new points; name the kernel")
        if self.kernel == "rbf":
            return np.ones(len(points))
        return self._of_products(np.square(points).sum(axis=1))

    def _of_products(self, products: Floats) -> Floats:
        if self.kernel == "linear":
            return products
        return np.asarray((self.gamma * products + self.coef0) ** self.degree)

    def _expansion(self, weights: Floats, centres: Floats, bias: float, points: Floats) -> Floats:
        if self.kernel == "linear":
            return points @ (weights @ centres) + bias
        blocks = np.array_split(points, -(-len(points) * len(centres) // 2**17))
        return np.concatenate([self._between(b, centres) @ weights for b in blocks]) + bias

    def _between(self, points: Floats, centres: Floats) -> Floats:
        if self.kernel != "rbf":
            return self._of_products(points @ centres.T)
        x, y = points - centres.mean(axis=0), centres - centres.mean(axis=0)
        exponents: Floats = x @ (2 * self.gamma * y.T)
        exponents -= self.gamma * np.square(x).sum(axis=1)[:, None]
        exponents -= self.gamma * np.square(y).sum(axis=1)
        return np.exp(exponents, out=exponents)

    def _features(self, points: Floats) -> Rows:
        """Rows whose columns span the values that the functions can take on the points."""
        rows = as_written(points)
        if self.kernel == "precomputed":
            distance_to_semidefinite(points)
        if self.kernel in ("linear", "precomputed"):
            return rows
        require_few(len(rows) ** 2)
        if self.kernel == "rbf":
            # The Gram matrix of distinct points is invertible, so they take any values at all.
            return [[Fraction(x == y or self.gamma == 0) for y in rows] for x in rows]
        gamma, coef0 = Fraction(repr(self.gamma)), Fraction(repr(self.coef0))
        products = [[sum(map(Fraction.__mul__, x, y)) for y in rows] for x in rows]
        return [[(gamma * entry + coef0) ** self.degree for entry in row] for row in products]


def _precomputed(matrix: Floats) -> Restriction:
    distance = distance_to_semidefinite(matrix)
    gram = partial(_given, matrix, distance)
    # A factorisation that succeeds shows only that the matrix is within its own rounding.
    unseen = len(matrix) * EPSILON * float(matrix.diagonal().max())
    ball = ball_of_gram(matrix, matrix.diagonal(), distance + 4 * unseen, gram)
    note = (
        f"the Gram matrix is positive semidefinite only to within {distance:.1e} in an entry, "
        "as if it had been rounded; the interval allows for that"
    )
    return replace(ball, notes=(note,) if distance else ())


def _given(matrix: Floats, error: float) -> Gram:
    return Gram(matrix.astype(np.longdouble), error)


@dataclass(frozen=True)
class _Computed:
    """A Gram matrix that is computed a block at a time."""

    kernel: Kernel
    points: Floats
    centre: Floats
    squares: Floats

    @classmethod
    def of(cls, kernel: Kernel, points: Floats) -> "_Computed":
        validation.largest_entry(points)
        # Distances do not depend on the origin, and cancel least about the middle.
        centre = points.mean(axis=0) if kernel.kernel == "rbf" else np.zeros(points.shape[1])
        parts = np.array_split(points, -(-points.size // 2**20))
        squares = np.concatenate([np.square(part - centre).sum(axis=1) for part in parts])
        return cls(kernel, points, centre, squares)

    @property
    def shape(self) -> tuple[int, ...]:
        return len(self.points), len(self.points)

    def __getitem__(self, block: tuple[slice, slice]) -> Floats:
        rows, columns = block
        products: Floats = (self.points[rows] - self.centre) @ (
            self.points[columns] - self.centre
        ).T
        if self.kernel.kernel == "polynomial":
            return self._power(products)
        products *= 2
        products -= self.squares[rows, None]
        products -= self.squares[None, columns]
        np.minimum(products, 0, out=products)
        products *= self.kernel.gamma
        return np.exp(products, out=products)

    def ball(self) -> Restriction:
        m, n = self.points.shape
        if self.kernel.kernel == "rbf":
            diagonal = np.ones(m)
            error = min(1, EPSILON * (4 * (n + 4) * self.kernel.gamma * self.squares.max() + 8))
        else:
            with np.errstate(over="ignore"):
                diagonal = self._power(self.squares)
            largest = validation.largest_entry(diagonal[:, None], "the kernel's diagonal")
            error = self._power_error(EPSILON, largest)
        matrix: Matrix = self[:, :] if m <= MOST_KEPT else self
        return ball_of_gram(matrix, diagonal, error, self._extended)

    def _power(self, products: NDArray[Any]) -> NDArray[Any]:
        return np.asarray((self.kernel.gamma * products + self.kernel.coef0) ** self.kernel.degree)

    def _power_error(self, epsilon: float, largest: float) -> float:
        return math.prod([self.kernel.degree, self.points.shape[1] + 8, epsilon, largest])

    def _extended(self) -> Gram:
        points = self.points.astype(np.longdouble)
        if self.kernel.kernel == "polynomial":
            entries = self._power(points @ points.T)
            return Gram(entries, self._power_error(EXTENDED_EPSILON, float(entries.max())))
        squares = np.array([np.square(points - point).sum(axis=1) for point in points])
        # A relative error in t moves exp(-t) by no more than that, since t exp(-t) < 1.
        error = (points.shape[1] + 8) * EXTENDED_EPSILON
        return Gram(np.exp(-self.kernel.gamma * squares), error)
