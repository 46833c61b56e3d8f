"""The objects with which the assumptions of any statement are shown to be consistent.

Every class is a constant function or the hyperplanes (see Witness*.v), so choosing an example
comes down to choosing numbers. The objects are Coq text.
"""

from collections.abc import Callable, Iterable

import sympy

from symbounds.catalog.vocabulary import cover_terms, predictors, tail_terms
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.statements.concepts import Hypothesis, Quantity

WIDTH = sympy.Symbol("width of the example")

OBJECTS = {
    "Z": "space",
    "D": "two_points",
    "Q": "iid two_points _",
    "laws": "fun _ : nat => two_points",
    "y": "fun _ : space => 1",
    "terms": "fun _ _ => 0",
    "c": "fun _ => «width»",
    "K": "fun _ _ => 0",
    "P": "point tt",
    "p": "fun _ => 1",
    "run": "fun _ => tt",
    "steps": "fun _ _ => two_points",
    "u": "«constant»",
    "M": "fun _ _ => «constant»",
    "Y": "fun _ => O",
    "E": "fun _ _ => False",
    "d": "fun _ _ => 0",
    "V": "real_line",
    "v": "0",
    "T": "fun _ => True",
    "Is": "fun _ => unit",
    "ps": "fun k => (/ 2) ^ S k",
    **dict.fromkeys(("us", "w", "xs"), "fun _ => 0"),
    "Fs": "fun _ _ _ => «constant»",
    **dict.fromkeys(("X", "Hs"), "fun _ _ _ => 0"),
}
"""By the name of the variable. An index, a member, a class and a variable depend on hypotheses."""

PLANES = {h.HYPERPLANES: "all_hyperplanes", h.HOMOGENEOUS_HYPERPLANES: "all_homogeneous"}
OF_PLANES = {
    h.ZERO_ONE_LOSSES: "fun i => error (fun _ => 1) («G» i)",
    h.SCALED: "fun i z => «c» * «G» i z",
}
"""A class that is made member by member from the hyperplanes."""

_NETWORKS = (predictors.TWO_LAYER, predictors.L1_NETWORK, predictors.FROBENIUS_NETWORK)

CONSTANTS: dict[Hypothesis, Callable[..., sympy.Expr]] = {
    h.BINARY: lambda: 1,
    tail_terms.GAUSSIAN_SQUARE: lambda: 1,
    **dict.fromkeys((tail_terms.MEAN_EQUALS, tail_terms.SUPERMARTINGALE), lambda mu: mu),
    h.CANONICAL_HYPERPLANES: lambda r, Lambda: 1,
    h.ZERO_ONE_LOSSES: lambda scores: 0,
    h.SCALED: lambda c, inner: c * inner,
    h.SUMS: lambda first, second: first + second,
    h.CONVEX_HULL: lambda inner: inner,
    predictors.SCORES_IN: lambda k, scores: scores,
    predictors.CENTRED_IMAGE: lambda K, inner: 0,
    **dict.fromkeys(_NETWORKS, lambda *sizes: 0),
    **dict.fromkeys((h.LINEAR, h.AFFINE, h.L1_LINEAR, h.KERNEL), lambda *sizes: 0),
    **dict.fromkeys((h.IN_RANGE, h.VARIABLE_IN_RANGE), lambda a, b: a),
}
"""The constant that meets a hypothesis, from its arguments and the constants of its other classes.
Of the hypotheses on one class, the first in this table decides."""

Pairs = Iterable[tuple[sympy.Expr, sympy.Expr]]

NEEDS: dict[Hypothesis, Callable[..., Pairs]] = {
    **dict.fromkeys(
        (h.IN_RANGE, h.VARIABLE_IN_RANGE), lambda value, m, a, b: [(a, value), (value, b)]
    ),
    tail_terms.RARE_EVENTS: lambda value, m, N, p: [(1, N)],
    tail_terms.LOG_MGF_AT_MOST: lambda value, m, t, psi: [(0, psi)],
    cover_terms.COVERED_BY_SMALL: lambda value, m, u, r, N: [(-u - r, value), (value, u + r)],
    cover_terms.NORMS_AT_MOST: lambda value, m, r: [(-r, value), (value, r)],
    cover_terms.PACKINGS_AT_MOST: lambda value, m, u, N: [(1, N)],
    h.FEW_VECTORS: lambda value, m, N, r: [(m * value**2, r**2)],
    h.CANONICAL_HYPERPLANES: lambda value, m, r, Lambda: [(1, r * Lambda)],
}
"""What a class's constant asks of the size and the arguments: pairs, the smaller first."""

QUANTITIES: dict[Quantity, Callable[[sympy.Expr], sympy.Expr]] = {
    q.SQUARED_WIDTHS: lambda m: m * WIDTH**2,
    **dict.fromkeys(
        (q.GROWTH, predictors.DOUBLE_GROWTH, q.TEST_RISK, q.ERROR, cover_terms.COVERING_NUMBER),
        lambda m: sympy.S.One,
    ),
}
"""The value of a quantity that a condition can be about, by the sample size. Any other is 0."""

QUANTITIES_OF_PLANES: dict[tuple[Quantity, Hypothesis], Callable[[sympy.Expr], sympy.Expr]] = {
    (q.VC_DIMENSION, h.HYPERPLANES): lambda n: n + 1,
    (q.VC_DIMENSION, h.HOMOGENEOUS_HYPERPLANES): lambda n: n,
}

MEANS = (q.MEAN, q.EXPECTATION, q.POSTERIOR_RISK)
"""The quantities whose value is the constant of their variable or class."""

LEFT_OUT = (cover_terms.FINITE_INTEGRAL,)
"""The hypotheses that are about a formula alone, so that no choice of objects bears on them."""
