"""Bounds on the Rademacher complexity of a class."""

from dataclasses import replace

from sympy import Abs, Expr, Symbol, log, sqrt

from symbounds.catalog.parts import empirical_complexity, entry, foundations
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.concepts import Hypothesis
from symbounds.core.statement import Form, Statement
from symbounds.core.symbols import B, L, Lambda, N, c, complexity, emp_rad, m, n, r, trace

_EVERY_POINT = "a radius r on the sample is enough for it, and here r must hold at every point"

massart = Statement(
    name="massart",
    title="Massart's lemma",
    source=foundations(
        "Theorem 3.7; there N and r are those of one set of vectors, so one sample is enough, and"
        " here they must hold on every sample"
    ),
    form=Form.SURE,
    left=complexity,
    bound=r * sqrt(2 * log(N)) / m,
    meanings={complexity: q.EMP_RAD.of("H").within(0)},
    conditions=(m >= 1, N >= 1, r >= 0),
    hypotheses=(h.FEW_VECTORS.of("H"),),
)
linear_rademacher = entry(
    massart,
    "linear_rademacher",
    "Rademacher complexity of linear functions",
    foundations(f"Theorem 5.10; {_EVERY_POINT}"),
    bound=r * Lambda / sqrt(m),
    conditions=(m >= 1, r >= 0, Lambda >= 0),
    hypotheses=(h.LINEAR.of("H"),),
)
kernel_rademacher = entry(
    massart,
    "kernel_rademacher",
    "Rademacher complexity of a kernel class",
    foundations("Theorem 6.12"),
    bound=Lambda * sqrt(trace) / m,
    meanings={**massart.meanings, trace: q.TRACE.of("H").within(0)},
    conditions=(m >= 1, Lambda >= 0),
    hypotheses=(h.KERNEL.of("H"),),
)
_gram_trace = Symbol("gram_trace")
kernel_trace = entry(
    massart,
    "kernel_trace",
    "The trace of a bounded kernel",
    f"{kernel_rademacher.source}; {_EVERY_POINT}",
    left=_gram_trace,
    bound=m * r**2,
    meanings={_gram_trace: q.TRACE.of("H")},
    conditions=(r >= 0,),
    hypotheses=(h.KERNEL_RADIUS.of("H"),),
)
affine_rademacher = entry(
    linear_rademacher,
    "affine_rademacher",
    "Rademacher complexity of linear functions with a bounded bias",
    f"From {foundations('Theorem 5.10')}, which has no bias",
    bound=(r * Lambda + B) / sqrt(m),
    conditions=(*linear_rademacher.conditions, B >= 0),
    hypotheses=(h.AFFINE.of("H"),),
)
l1_rademacher = entry(
    linear_rademacher,
    "l1_rademacher",
    "Rademacher complexity of linear functions in an L1 ball",
    "Shalev-Shwartz and Ben-David (2014), Understanding Machine Learning, Chapter 26;"
    f" {_EVERY_POINT}",
    bound=r * Lambda * sqrt(2 * log(2 * n) / m),
    conditions=(*linear_rademacher.conditions, n >= 1),
    hypotheses=(h.L1_LINEAR.of("H"),),
)

contraction = Statement(
    name="contraction",
    title="Talagrand's contraction lemma",
    source=foundations("Lemma 5.7"),
    form=Form.SURE,
    left=complexity,
    bound=L * emp_rad,
    meanings={complexity: q.EMP_RAD.of("G").within(0), **empirical_complexity("H")},
    conditions=(m >= 1, L >= 0),
    hypotheses=(h.POINTWISE_BOUNDED.of("H"), h.LIPSCHITZ_IMAGE.of("G", "H")),
)
zero_one_loss = entry(
    contraction,
    "zero_one_loss",
    "The 0-1 loss halves the complexity",
    foundations("Lemma 3.4"),
    form=Form.EQUALITY,
    bound=emp_rad / 2,
    conditions=(m >= 1,),
    hypotheses=(h.LABELS.of(), h.BINARY.of("H"), h.ZERO_ONE_LOSSES.of("G", "H")),
)


def _structural(name: str, title: str, bound: Expr, made: Hypothesis, *parts: str) -> Statement:
    """The complexity of a class that is made from others."""
    pairs = zip((emp_rad, Symbol("emp_rad_2")), parts, strict=False)
    meanings = {symbol: q.EMP_RAD.of(part).within(0) for symbol, part in pairs}
    return entry(
        contraction,
        name,
        title,
        "Bartlett and Mendelson (2002), Rademacher and Gaussian complexities; here the complexity"
        " has no absolute value and no factor 2",
        bound=bound,
        meanings={complexity: contraction.meanings[complexity], **meanings},
        conditions=(m >= 1,),
        hypotheses=(*(h.POINTWISE_BOUNDED.of(part) for part in parts), made.of("G", *parts)),
    )


_scaled = _structural(
    "scaled_class", "Complexity of a scaled class", Abs(c) * emp_rad, h.SCALED, "H"
)
_shifted = _structural("shifted_class", "Complexity of a shifted class", emp_rad, h.SHIFTED, "H")

ENTRIES = (
    zero_one_loss,
    contraction,
    massart,
    linear_rademacher,
    kernel_rademacher,
    kernel_trace,
    affine_rademacher,
    l1_rademacher,
    replace(_scaled, form=Form.EQUALITY),
    replace(_shifted, form=Form.EQUALITY),
    _structural("convex_hull", "Complexity of a convex hull", emp_rad, h.CONVEX_HULL, "H"),
    _structural(
        "sum_of_classes",
        "Complexity of a sum of two classes",
        emp_rad + Symbol("emp_rad_2"),
        h.SUMS,
        "H",
        "H2",
    ),
)
