"""Margin losses and margin bounds."""

from symbounds.catalog.entries import (
    LEVEL,
    Entry,
    H,
    confidence,
    entry,
    foundations,
    with_confidence,
)
from symbounds.catalog.generalization import emp_error, emp_rad, rad
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.catalog.vocabulary.objects import D, Family, Lambda, m, r, rho, rho_max, s, y
from symbounds.statements.shape import Form
from symbounds.terms.real_functions import LOG, SQRT
from symbounds.terms.tree import Term

_F = Family("F")
_ramp_loss, _below, _within = (
    loss(y, rho, H.members, H.member, s)
    for loss in (q.RAMP_LOSS, q.MARGIN_ERROR, q.WEAK_MARGIN_ERROR)
)


def _ordering(name: str, title: str, smaller: Term, larger: Term) -> Entry:
    """One margin loss is at most another, for every member and on every sample."""
    return Entry(
        name=name,
        title=title,
        source=foundations("Chapter 5"),
        form=Form.SURE,
        left=smaller,
        bound=larger,
        conditions=(m >= 1, rho > 0),
        ranging=(H.member,),
        names={smaller: "loss"},
    )


_BOUNDED = "here the class must be bounded"
_labelled = (h.LABELS(y), h.MEASURABLE_LOSSES(D, y, H.members, m))
_grid_cost = SQRT(LOG(LOG(2 * rho_max / rho) / LOG(2)) / m)

margin = with_confidence(
    "margin",
    "Margin bound",
    foundations(f"Theorem 5.8; {_BOUNDED}"),
    left=q.ERROR(D, y, H.members, H.member),
    bound=_ramp_loss + 2 * rad / rho + confidence(1),
    conditions=(*LEVEL, rho > 0),
    hypotheses=(_labelled[0], h.BOUNDED(H.members), _labelled[1]),
    ranging=(H.member,),
    when_tuned="margin_uniform",
)
margin_empirical = entry(
    margin,
    "margin_empirical",
    "Margin bound, with the empirical complexity",
    foundations(f"Theorem 5.8; {_BOUNDED} at each point"),
    bound=_ramp_loss + 2 * emp_rad / rho + 3 * confidence(2),
    hypotheses=(_labelled[0], h.POINTWISE_BOUNDED(H.members), _labelled[1]),
    when_tuned="margin_uniform_empirical",
)
margin_uniform = entry(
    margin,
    "margin_uniform",
    "Margin bound for all margins at once",
    foundations(f"Theorem 5.9; its r is our rho_max, and {_BOUNDED}"),
    bound=_ramp_loss + 4 * rad / rho + _grid_cost + confidence(2),
    conditions=(*margin.conditions, rho <= rho_max),
    ranging=(H.member, rho),
    when_tuned="",
)
margin_uniform_empirical = entry(
    margin_uniform,
    "margin_uniform_empirical",
    "Margin bound for all margins at once, with the empirical complexity",
    foundations(f"Theorem 5.9; its r is our rho_max, and {_BOUNDED} at each point"),
    bound=_ramp_loss + 4 * emp_rad / rho + _grid_cost + 3 * confidence(4),
    hypotheses=margin_empirical.hypotheses,
)
linear_margin = entry(
    margin,
    "linear_margin",
    "Margin bound for linear functions",
    foundations("Corollary 5.11"),
    bound=_ramp_loss + 2 * r * Lambda / (rho * SQRT(m)) + confidence(1),
    conditions=(*margin.conditions, r >= 0, Lambda >= 0),
    hypotheses=(*_labelled, h.LINEAR(H.members, r, Lambda)),
    when_tuned="linear_margin_uniform",
)
kernel_margin = entry(
    margin,
    "kernel_margin",
    "Margin bound for a kernel class",
    foundations("Corollary 6.13, in its form with the trace"),
    bound=_ramp_loss + 2 * Lambda * SQRT(q.TRACE(H.kernel, s)) / (rho * m) + 3 * confidence(2),
    conditions=(*margin.conditions, Lambda >= 0),
    hypotheses=(*_labelled, h.KERNEL(H.members, H.kernel, Lambda)),
    when_tuned="margin_uniform_empirical+kernel_rademacher",
)
linear_margin_uniform = entry(
    linear_margin,
    "linear_margin_uniform",
    "Margin bound for linear functions and all margins at once",
    foundations("Theorems 5.9 and 5.10"),
    bound=_ramp_loss + 4 * r * Lambda / (rho * SQRT(m)) + _grid_cost + confidence(2),
    conditions=(*linear_margin.conditions, rho <= rho_max),
    ranging=(H.member, rho),
    when_tuned="",
)
convex_hull_margin = entry(
    margin,
    "convex_hull_margin",
    "Margin bound for convex combinations, as in boosting",
    foundations("Chapter 7"),
    left=q.ERROR(D, y, _F.members, _F.member),
    bound=q.RAMP_LOSS(y, rho, _F.members, _F.member, s) + 2 * rad / rho + confidence(1),
    hypotheses=(
        h.LABELS(y),
        h.BOUNDED(H.members),
        h.CONVEX_HULL(_F.members, H.members),
        h.MEASURABLE_LOSSES(D, y, _F.members, m),
    ),
    ranging=(_F.member,),
    when_tuned="margin_uniform+convex_hull",
)

SUBJECT = "Margins"
ENTRIES = (
    _ordering("error_le_ramp", "The error is at most the ramp loss", emp_error, _ramp_loss),
    _ordering(
        "ramp_le_indicator",
        "The ramp loss is at most the share of margins below rho",
        _ramp_loss,
        _below,
    ),
    _ordering(
        "indicator_le_weak",
        "The share of margins below rho is at most the share up to rho",
        _below,
        _within,
    ),
    margin,
    margin_empirical,
    margin_uniform,
    margin_uniform_empirical,
    linear_margin,
    kernel_margin,
    linear_margin_uniform,
    convex_hull_margin,
)
