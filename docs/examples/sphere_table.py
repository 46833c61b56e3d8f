"""Margin terms do not see the dimension, and VC terms do: points on the unit sphere.

The margin term is (2/rho) times the empirical complexity of {x -> w.x : ||w|| <= 1}, at rho = 1/2.
The VC term is for hyperplanes with a bias, so d = n + 1. Both are terms, not whole bounds.
"""

import numpy as np

import symbounds as sb

RHO = 0.5
ROW = "{:>4}  {:>4}  {:<17}  {:<16}  {:<7}  {:<17}  {}"


def vc_term(m, n):
    try:
        return f"{sb.theorem('vc_rademacher').evaluate(m=m, d=n + 1).upper:.3f}"
    except sb.AssumptionError:
        return "not applicable"


rng = np.random.default_rng(2)
print(ROW.format("n", "m", "complexity", "95% interval", "ceiling", "margin term", "VC term"))
for n in (2, 1000):
    for m in (10, 100, 1000):
        directions = rng.standard_normal((m, n))
        points = directions / np.linalg.norm(directions, axis=1, keepdims=True)
        found = sb.empirical_rademacher(sb.classes.Linear(Lambda=1), points, draws=2000, seed=m + n)
        ceiling = sb.theorem("linear_rademacher").evaluate(r=1, Lambda=1, m=m).upper
        value, error = found.value, found.standard_error
        cells = (
            f"{value:.4f} +- {error:.5f}",
            f"{found.lower:.4f} to {found.upper:.4f}",
            f"{ceiling:.4f}",
            f"{2 * value / RHO:.3f} +- {2 * error / RHO:.4f}",
            vc_term(m, n),
        )
        print(ROW.format(n, m, *cells))
