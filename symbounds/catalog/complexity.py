"""Bounds on the Rademacher complexity of a class."""

from dataclasses import replace

from symbounds.catalog.entries import Entry, G, H, entry, foundations
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import B, Family, L, Lambda, N, c, m, n, r, s, y
from symbounds.statements.shape import Form
from symbounds.terms.real_functions import ABS, LOG, SQRT
from symbounds.terms.tree import Term

_H2, _image = Family("H2"), Family("G", H.index)
_emp_rad, _trace = q.EMP_RAD(H.members, s), q.TRACE(H.kernel, s)

_EVERY_POINT = "a radius r on the sample is enough for it, and here r must hold at every point"

massart = Entry(
    name="massart",
    title="Massart's lemma",
    source=foundations(
        "Theorem 3.7; there N and r are those of one set of vectors, so one sample is enough, and"
        " here they must hold on every sample"
    ),
    form=Form.SURE,
    left=_emp_rad,
    bound=r * SQRT(2 * LOG(N)) / m,
    conditions=(m >= 1, N >= 1, r >= 0),
    hypotheses=(h.FEW_VECTORS(H.members, m, N, r),),
    names={_emp_rad: "complexity"},
)
linear_rademacher = entry(
    massart,
    "linear_rademacher",
    "Rademacher complexity of linear functions",
    foundations(f"Theorem 5.10; {_EVERY_POINT}"),
    bound=r * Lambda / SQRT(m),
    conditions=(m >= 1, r >= 0, Lambda >= 0),
    hypotheses=(h.LINEAR(H.members, r, Lambda),),
)
kernel_rademacher = entry(
    massart,
    "kernel_rademacher",
    "Rademacher complexity of a kernel class",
    foundations("Theorem 6.12"),
    bound=Lambda * SQRT(_trace) / m,
    conditions=(m >= 1, Lambda >= 0),
    hypotheses=(h.KERNEL(H.members, H.kernel, Lambda),),
)
kernel_trace = entry(
    massart,
    "kernel_trace",
    "The trace of a bounded kernel",
    f"{kernel_rademacher.source}; {_EVERY_POINT}",
    left=_trace,
    bound=m * r**2,
    names={_trace: "gram_trace"},
    conditions=(r >= 0,),
    hypotheses=(h.KERNEL_RADIUS(H.kernel, r),),
)
affine_rademacher = entry(
    linear_rademacher,
    "affine_rademacher",
    "Rademacher complexity of linear functions with a bounded bias",
    f"From {foundations('Theorem 5.10')}, which has no bias",
    bound=(r * Lambda + B) / SQRT(m),
    conditions=(*linear_rademacher.conditions, B >= 0),
    hypotheses=(h.AFFINE(H.members, r, Lambda, B),),
)
l1_rademacher = entry(
    linear_rademacher,
    "l1_rademacher",
    "Rademacher complexity of linear functions in an L1 ball",
    "Shalev-Shwartz and Ben-David (2014), Understanding Machine Learning, Chapter 26;"
    f" {_EVERY_POINT}",
    bound=r * Lambda * SQRT(2 * LOG(2 * n) / m),
    conditions=(*linear_rademacher.conditions, n >= 1),
    hypotheses=(h.L1_LINEAR(H.members, r, Lambda, n),),
)

contraction = Entry(
    name="contraction",
    title="Talagrand's contraction lemma",
    source=foundations("Lemma 5.7"),
    form=Form.SURE,
    left=q.EMP_RAD(_image.members, s),
    bound=L * _emp_rad,
    conditions=(m >= 1, L >= 0),
    hypotheses=(h.POINTWISE_BOUNDED(H.members), h.LIPSCHITZ_IMAGE(_image.members, H.members, L)),
    names={q.EMP_RAD(G.members, s): "complexity"},
)
zero_one_loss = entry(
    contraction,
    "zero_one_loss",
    "The 0-1 loss halves the complexity",
    foundations("Lemma 3.4"),
    form=Form.EQUALITY,
    bound=_emp_rad / 2,
    conditions=(m >= 1,),
    hypotheses=(h.LABELS(y), h.BINARY(H.members), h.ZERO_ONE_LOSSES(_image.members, H.members, y)),
)


def _structural(name: str, title: str, bound: Term, made: Term, *parts: Family) -> Entry:
    """The complexity of a class that is made from others."""
    return entry(
        contraction,
        name,
        title,
        "Bartlett and Mendelson (2002), Rademacher and Gaussian complexities; here the complexity"
        " has no absolute value and no factor 2",
        left=q.EMP_RAD(made.parts[0], s),
        bound=bound,
        conditions=(m >= 1,),
        hypotheses=(*(h.POINTWISE_BOUNDED(part.members) for part in parts), made),
    )


_scaled = _structural(
    "scaled_class",
    "Complexity of a scaled class",
    ABS(c) * _emp_rad,
    h.SCALED(_image.members, H.members, c),
    H,
)
_shifted = _structural(
    "shifted_class",
    "Complexity of a shifted class",
    _emp_rad,
    h.SHIFTED(_image.members, H.members),
    H,
)
convex_hull = _structural(
    "convex_hull", "Complexity of a convex hull", _emp_rad, h.CONVEX_HULL(G.members, H.members), H
)
sum_of_classes = _structural(
    "sum_of_classes",
    "Complexity of a sum of two classes",
    _emp_rad + q.EMP_RAD(_H2.members, s),
    h.SUMS(G.members, H.members, _H2.members),
    H,
    _H2,
)

SUBJECT = "Rademacher complexity"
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
    convex_hull,
    sum_of_classes,
)
