"""A Gaussian kernel shatters any distinct points, and yet its margin bound is finite.

Its Gram matrix K is invertible, so K a = y can be solved for any labels y. But the solution has
the norm sqrt(y.a), and a margin bound is about a ball of fixed norm, which few labellings fit into.
"""

import itertools

import numpy as np

import symbounds as sb

GAMMA, LAMBDA = 2, 3
rng = np.random.default_rng(0)

print(" m  labellings  fitted  largest norm  fitted within norm 3")
for m in (4, 8, 12):
    points = rng.uniform(-1, 1, (m, 2))
    gram = np.exp(-GAMMA * np.square(points[:, None] - points[None]).sum(axis=2))
    labels = np.array(list(itertools.product([-1, 1], repeat=m))).T
    weights = np.linalg.solve(gram, labels)
    fitted = (np.sign(gram @ weights) == labels).all(axis=0).sum()
    norms = np.sqrt((labels * weights).sum(axis=0))
    print(f"{m:2}  {2**m:10}  {fitted:6}  {norms.max():12.1f}  {(norms <= LAMBDA).sum():20}")

ball = sb.classes.Kernel("rbf", gamma=GAMMA, Lambda=LAMBDA)
print("VC dimension on the last points:", sb.vc_dimension(ball, points))

sample = rng.uniform(-1, 1, (1500, 2))
inputs = sb.empirical_rademacher(ball, sample, draws=1000).inputs(delta="0.05")
gap = sb.theorem("margin_empirical").evaluate(emp_risk=0, rho=1, digits=3, **inputs)
print(f"With 1500 points, risk <= margin loss + {gap.upper}, with probability 0.95")
