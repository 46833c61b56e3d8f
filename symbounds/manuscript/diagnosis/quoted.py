"""Recompute a number that the author quotes from a result of their own."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

import sympy

from symbounds.intervals import decide
from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.diagnosis.model_views import with_bounds_attained
from symbounds.manuscript.diagnosis.step_edits import Change, Edit
from symbounds.manuscript.justification.link_questions import LinkQuestion

_ROUNDING = {"<=": ROUND_CEILING, ">=": ROUND_FLOOR}


def recomputed(question: LinkQuestion) -> tuple[Edit, bool] | None:
    """The edit that gives the cited result's number, and whether only rounding is at fault."""
    node = question.knowledge.link.right.node
    is_quoted = node and node.kind is Kind.NUMBER and question.knowledge.is_citing
    view = with_bounds_attained(question) if is_quoted and question.sign in _ROUNDING else None
    if node is None or view is None or not (value := view.seen(question.left.value)).is_number:
        return None
    quoted = Decimal(node.text)
    right = Decimal(str(value.evalf(30))).quantize(quoted, _ROUNDING[question.sign])
    unit = sympy.Integer(10) ** quoted.as_tuple().exponent
    is_near = decide(sympy.Lt(abs(value - question.right.value), unit, evaluate=False), {})
    words = f"the cited result gives {right}, not {quoted}"
    return Edit(node.start, node.end, str(right), words, 1, Change.CONSTANT), is_near is not False
