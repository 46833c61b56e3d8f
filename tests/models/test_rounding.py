"""Measured inputs err on the safe side, and by little. The oracles are exact, or have 60 digits."""

from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy import sparse

from symbounds.models.margin_bound import ramp_loss, ramp_losses
from symbounds.models.scorers import Hyperplane, RbfExpansion

FORMS = [np.asarray, sparse.csr_array, sparse.csr_matrix]


def dot(left, right):
    return sum(Fraction(a) * Fraction(b) for a, b in zip(left, right, strict=True))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("size", [1e-90, 1, 1e90])
def test_linear_margins_are_never_overstated(form, size):
    rng = np.random.default_rng(0)
    points, weights = size * rng.normal(size=(40, 9)), rng.normal(size=9)
    signs, plane = rng.choice([-1.0, 1.0], 40), Hyperplane(weights, size / 3)
    assert 0 <= Fraction(plane.norm) ** 2 / dot(weights, weights) - 1 < 1e-13
    margins = plane.scores(form(points)).margins(signs, plane.norm)
    for row, sign, margin in zip(points, signs, margins, strict=True):
        true = int(sign) * (dot(row, weights) + Fraction(plane.bias)) / Fraction(plane.norm)
        assert 0 <= true - Fraction(margin) < 1e-12 * size


def test_a_sign_that_rounding_flips_is_an_error():
    point, weights = np.array([[1e16, -1.0, -1e16]]), np.ones(3)
    assert dot(point[0], weights) + Fraction(1, 2) < 0
    assert Hyperplane(weights, 0.5).scores(point).margins(np.ones(1))[0] <= 0


@pytest.mark.parametrize(("form", "offset"), [*((form, 0) for form in FORMS), (np.asarray, 1e9)])
def test_rbf_margins_and_norm_are_never_overstated(form, offset):
    rng = np.random.default_rng(1)
    centres, points = offset + rng.normal(size=(6, 3)), offset + rng.normal(size=(8, 3))
    coefficients, signs = rng.normal(size=6), rng.choice([-1.0, 1.0], 8)
    expansion = RbfExpansion(form(centres), coefficients, 0.7, 0.1)

    def total(x):
        squares = (
            sum((mpmath.mpf(a) - b) ** 2 for a, b in zip(x, c, strict=True)) for c in centres
        )
        return mpmath.fdot(coefficients, [mpmath.exp(-0.7 * square) for square in squares])

    with mpmath.workdps(60):
        norm = mpmath.sqrt(mpmath.fdot(coefficients, map(total, centres)))
        assert 0 <= expansion.norm - norm < 1e-10
        margins = expansion.scores(form(points)).margins(signs)
        for point, sign, margin in zip(points, signs, margins, strict=True):
            assert 0 <= sign * (total(point) + 0.1) - margin < 1e-10


@pytest.mark.parametrize("rho", ["0.001", "0.1", "0.3", "7"])
def test_the_ramp_loss_is_rounded_up(rho):
    margins = np.append(np.random.default_rng(2).normal(0.3, 0.3, 200), [0, 0.1, 0.3])
    true = sum(min(1, max(0, 1 - Fraction(u) / Fraction(rho))) for u in margins) / len(margins)
    assert 0 <= Fraction(ramp_loss(margins, Decimal(rho))) - true < 2e-6
    assert ramp_losses(margins, np.array([float(rho)]))[0] == pytest.approx(float(true))


def test_a_margin_just_short_of_rho_has_a_loss():
    assert Fraction(0.3) < Fraction("0.3")
    assert ramp_loss(np.array([0.3]), Decimal("0.3")) > 0
    assert ramp_loss(np.array([0.31]), Decimal("0.3")) == 0
