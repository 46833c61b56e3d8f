"""Doubts about the margin loss of a margin bound."""

from symbounds.core.symbols import rho
from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit, comparisons_in


def loss_without_margin(fit: Fit) -> str | None:
    loss = fit.subject.empirical
    if loss is None or fit.is_directed or not fit.template.has_margin:
        return None
    label = loss.node.head.below.spelled() if loss.node.head.below else ""
    is_plain = loss.scale == "risk" and label in {"", "S", "D", *notation.SIZES}
    if is_plain and all(atom.hint("rho") is None for atom in fit.subject.atoms):
        return f"the theorem needs a margin loss, and {loss.latex} shows no margin"
    return None


def margin_in_the_risk(fit: Fit) -> str | None:
    risk = fit.subject.true if fit.subject.kind == "gap" else None
    if risk and fit.template.has_margin and risk.hint("rho") is not None:
        return f"the theorem bounds the error, and {risk.latex} has a margin"
    return None


def other_margin(fit: Fit) -> str | None:
    r"""The loss is taken at `\rho/2`, or counts other points than those with a margin below it."""
    loss, margin = fit.subject.empirical, fit.setting.reader.atoms.get(fit.binding.raw.get(rho))
    if not (loss and margin and fit.template.has_margin):
        return None
    script = loss.node.head.below
    is_scaled = script and script.kind is Kind.PRODUCT and margin.node in script.parts
    counted = (each for term in fit.terms for each in comparisons_in(term.node))
    own = [each for each in counted if margin.node in each.walk()]
    below = (each.parts[-1 if each.marks[0][0] == "<" else 0] == margin.node for each in own)
    if is_scaled or not all(below):
        return f"{loss.latex} does not count the points with a margin below {margin.latex}"
    return None


DOUBTS = (loss_without_margin, margin_in_the_risk, other_margin)
