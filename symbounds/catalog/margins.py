"""Margin losses and margin bounds."""

from sympy import Symbol, log, sqrt

from symbounds.catalog.parts import (
    LEVEL,
    WITH_CONFIDENCE,
    confidence,
    empirical_complexity,
    entry,
    expected_complexity,
    foundations,
    risks,
)
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.concepts import Quantity
from symbounds.core.statement import Form, Statement
from symbounds.core.symbols import Lambda, emp_rad, emp_risk, m, r, rad, rho, rho_max, trace


def _ordering(name: str, title: str, smaller: Quantity, larger: Quantity) -> Statement:
    """One margin loss is at most another, for every member and on every sample."""
    loss = Symbol("loss")
    return Statement(
        name=name,
        title=title,
        source=foundations("Chapter 5"),
        form=Form.SURE,
        left=loss,
        bound=emp_risk,
        meanings={loss: smaller.of("H").within(0, 1), emp_risk: larger.of("H").within(0, 1)},
        conditions=(m >= 1, rho > 0),
        members=h.ALL.of("H"),
    )


_BOUNDED = "here the class must be bounded"
_risks = risks(q.ERROR, q.RAMP_LOSS, "H")
_labelled = (h.IID.of(), h.LABELS.of(), h.MEASURABLE_LOSSES.of("H"))
_grid_cost = sqrt(log(log(2 * rho_max / rho) / log(2)) / m)

margin = entry(
    WITH_CONFIDENCE,
    "margin",
    "Margin bound",
    foundations(f"Theorem 5.8; {_BOUNDED}"),
    bound=emp_risk + 2 * rad / rho + confidence(1),
    meanings=_risks | expected_complexity("H"),
    conditions=(*LEVEL, rho > 0),
    hypotheses=(*_labelled[:2], h.BOUNDED.of("H"), _labelled[2]),
    members=h.ALL.of("H"),
    when_tuned="margin_uniform",
)
margin_empirical = entry(
    margin,
    "margin_empirical",
    "Margin bound, with the empirical complexity",
    foundations(f"Theorem 5.8; {_BOUNDED} at each point"),
    bound=emp_risk + 2 * emp_rad / rho + 3 * confidence(2),
    meanings=_risks | empirical_complexity("H"),
    hypotheses=(*_labelled[:2], h.POINTWISE_BOUNDED.of("H"), _labelled[2]),
    when_tuned="margin_uniform_empirical",
)
margin_uniform = entry(
    margin,
    "margin_uniform",
    "Margin bound for all margins at once",
    foundations(f"Theorem 5.9; its r is our rho_max, and {_BOUNDED}"),
    bound=emp_risk + 4 * rad / rho + _grid_cost + confidence(2),
    conditions=(*margin.conditions, rho <= rho_max),
    uniform=(rho,),
    when_tuned="",
)
margin_uniform_empirical = entry(
    margin_uniform,
    "margin_uniform_empirical",
    "Margin bound for all margins at once, with the empirical complexity",
    foundations(f"Theorem 5.9; its r is our rho_max, and {_BOUNDED} at each point"),
    bound=emp_risk + 4 * emp_rad / rho + _grid_cost + 3 * confidence(4),
    meanings=margin_empirical.meanings,
    hypotheses=margin_empirical.hypotheses,
)
linear_margin = entry(
    margin,
    "linear_margin",
    "Margin bound for linear functions",
    foundations("Corollary 5.11"),
    bound=emp_risk + 2 * r * Lambda / (rho * sqrt(m)) + confidence(1),
    meanings=_risks,
    conditions=(*margin.conditions, r >= 0, Lambda >= 0),
    hypotheses=(*_labelled, h.LINEAR.of("H")),
    when_tuned="linear_margin_uniform",
)
kernel_margin = entry(
    margin,
    "kernel_margin",
    "Margin bound for a kernel class",
    foundations("Corollary 6.13, in its form with the trace"),
    bound=emp_risk + 2 * Lambda * sqrt(trace) / (rho * m) + 3 * confidence(2),
    meanings=_risks | {trace: q.TRACE.of("H").within(0)},
    conditions=(*margin.conditions, Lambda >= 0),
    hypotheses=(*_labelled, h.KERNEL.of("H")),
    when_tuned="margin_uniform_empirical+kernel_rademacher",
)
linear_margin_uniform = entry(
    linear_margin,
    "linear_margin_uniform",
    "Margin bound for linear functions and all margins at once",
    foundations("Theorems 5.9 and 5.10"),
    bound=emp_risk + 4 * r * Lambda / (rho * sqrt(m)) + _grid_cost + confidence(2),
    conditions=(*linear_margin.conditions, rho <= rho_max),
    uniform=(rho,),
    when_tuned="",
)
convex_hull_margin = entry(
    margin,
    "convex_hull_margin",
    "Margin bound for convex combinations, as in boosting",
    foundations("Chapter 7"),
    meanings=risks(q.ERROR, q.RAMP_LOSS, "F") | expected_complexity("H"),
    hypotheses=(
        *_labelled[:2],
        h.BOUNDED.of("H"),
        h.CONVEX_HULL.of("F", "H"),
        h.MEASURABLE_LOSSES.of("F"),
    ),
    members=h.ALL.of("F"),
    when_tuned="margin_uniform+convex_hull",
)

ENTRIES = (
    _ordering("error_le_ramp", "The error is at most the ramp loss", q.EMP_ERROR, q.RAMP_LOSS),
    _ordering(
        "ramp_le_indicator",
        "The ramp loss is at most the share of margins below rho",
        q.RAMP_LOSS,
        q.MARGIN_ERROR,
    ),
    _ordering(
        "indicator_le_weak",
        "The share of margins below rho is at most the share up to rho",
        q.MARGIN_ERROR,
        q.WEAK_MARGIN_ERROR,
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
