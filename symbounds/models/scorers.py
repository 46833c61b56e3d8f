"""Scores and norms in floating point, each with an allowance for its rounding.

A sum of n products is off by less than n units of EPSILON times the sum of their sizes, in
whatever order it is added. That is twice the classical bound, and so also covers the rounding of
the allowance itself.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symbounds.core.errors import InputError
from symbounds.experiments.validation import Floats
from symbounds.models.samples import Points, is_sparse, squared_norms

EPSILON = 2.0**-52

_SPARE_OPERATIONS = 16
_UNDERFLOW = 1e-300
_BLOCK_ENTRIES = 2**20


def slack(terms: int) -> float:
    """The relative allowance for a sum of so many terms, and a few operations around it."""
    return (terms + _SPARE_OPERATIONS) * EPSILON


@dataclass(frozen=True, eq=False)
class Scores:
    """Each exact score is within its `allowance` of its value."""

    values: Floats
    allowance: Floats

    def margins(self, signs: Floats, norm: float = 1.0) -> Floats:
        """Lower bounds on the margins of the scores over `norm`. A doubtful sign is an error."""
        margins = (signs * self.values - self.allowance) / norm
        return np.asarray(margins - np.abs(margins) * slack(0))


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """x -> <weights, x> + bias. The bias is None if the model can have none."""

    weights: Floats
    bias: float | None

    @cached_property
    def norm(self) -> float:
        """An upper bound on the norm of the weights."""
        return math.sqrt(float(self.weights @ self.weights) * (1 + slack(len(self.weights))))

    def require_width(self, points: Points) -> None:
        _require_width(points, len(self.weights))

    def scores(self, points: Points) -> Scores:
        bias = self.bias or 0.0
        sizes = abs(points) @ np.abs(self.weights) + abs(bias)
        return Scores(points @ self.weights + bias, sizes * slack(len(self.weights)) + _UNDERFLOW)


@dataclass(frozen=True, eq=False)
class RbfExpansion:
    """x -> sum_i coefficients_i exp(-gamma |x - centres_i|^2) + bias."""

    centres: Points
    coefficients: Floats
    gamma: float
    bias: float

    @cached_property
    def norm(self) -> float:
        """An upper bound on the norm of the sum in the kernel's space."""
        at_centres, sizes = self._sums(self.centres), np.abs(self.coefficients)
        spread = at_centres.allowance + np.abs(at_centres.values) * slack(len(sizes))
        square = float(self.coefficients @ at_centres.values + sizes @ spread)
        return math.sqrt(square) * (1 + slack(0))

    def require_width(self, points: Points) -> None:
        _require_width(points, self.centres.shape[1])

    def scores(self, points: Points) -> Scores:
        sums = self._sums(points)
        return Scores(sums.values + self.bias, sums.allowance + abs(self.bias) * slack(0))

    def _sums(self, points: Points) -> Scores:
        centres = self.centres
        if not (is_sparse(points) or is_sparse(centres)):
            # Distances between points far from the origin would cancel.
            points, centres = points - centres[0], centres - centres[0]
        rows = max(1, _BLOCK_ENTRIES // centres.shape[0])
        starts = range(0, points.shape[0], rows)
        blocks = [self._block(points[start : start + rows], centres) for start in starts]
        return Scores(*map(np.concatenate, zip(*blocks, strict=True)))

    def _block(self, points: Points, centres: Points) -> tuple[Floats, Floats]:
        products = points @ centres.T
        lengths = squared_norms(points)[:, None] + squared_norms(centres)
        distances = lengths - 2 * (products.toarray() if is_sparse(products) else products)
        doubt = 2 * slack(points.shape[1]) * lengths
        highest = np.exp(-self.gamma * np.maximum(distances - doubt, 0))
        lowest = np.exp(-self.gamma * (distances + doubt))
        spread = highest - lowest + highest * slack(centres.shape[0]) + _UNDERFLOW
        return highest @ self.coefficients, spread @ np.abs(self.coefficients)


Scorer = Hyperplane | RbfExpansion


def _require_width(points: Points, width: int) -> None:
    if points.shape[1] != width:
        raise InputError(f"the model takes {width} features, but the data has {points.shape[1]}")
