"""Doubts about what a claim bounds: whether it is the theorem's mean, risk or supremum."""

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.moments import VALUE
from symbounds.manuscript.recognition.symbols.name_traits import traits_of
from symbounds.manuscript.recognition.symbols.written_operators import is_series
from symbounds.manuscript.recognition.verdicts.doubts.fit import (
    Fit,
    draws_in,
    operands,
    terms_of,
)


def modulus_in_the_supremum(fit: Fit) -> str | None:
    subject, template = fit.subject, fit.template
    is_absolute = subject.true is not None and "absolute" in subject.true.sorts
    is_counted = "finite" in template.hypotheses or "growth" in template.quantities.values()
    is_paid_for = is_counted and subject.doubles("N")
    if is_absolute and not (is_paid_for or subject.kind in ("gap", VALUE) or fit.keeps_its_modulus):
        return "the text puts a modulus inside the supremum, which the theorem does not have"
    return None


def risk_of_pairs(fit: Fit) -> str | None:
    if any("paired" in atom.sorts for atom in fit.subject.atoms):
        return "the text defines this risk over pairs of members, and the theorem over one"
    return None


def single_draw(fit: Fit) -> str | None:
    atom = fit.subject.empirical
    if atom is None or not atom.letter or atom.node.marks or atom.terms or not atom.node.below:
        return None
    is_one = atom.node.below.kind is Kind.NUMBER or atom.node.below.is_a(Kind.NAME, "i", "j")
    if is_one and fit.is_of_several_draws:
        return f"the theorem is about a mean or a sum, and {atom.latex} seems to be one draw"
    return None


def defined_as_no_sum(fit: Fit) -> str | None:
    """The estimate is defined as one draw, the least one, or a sum that is shifted or squared."""
    atom = fit.subject.empirical
    is_of_a_sum = fit.template.needs_independence and fit.template.scale != "function"
    if not (atom and atom.letter and is_of_a_sum and fit.is_of_several_draws) or atom.subject:
        return None
    value = fit.unfolded(atom).node
    is_a_draw = (
        value.is_a(Kind.NAME, *notation.VARIABLES) and value.below and not value.below.names()
    )
    if value != atom.node and (is_a_draw or _is_other_than_a_sum(value)):
        return f"the theorem is about a mean or a sum, and {atom.latex} is defined as neither"
    return None


def risk_defined_as_no_mean(fit: Fit) -> str | None:
    """The empirical risk is defined as the total loss, or as a multiple of the mean loss."""
    atom = fit.subject.empirical
    if atom is None or atom.scale != "risk" or fit.subject.kind != "gap":
        return None
    factor, model = fit.setting.reader.defined(atom.node)
    if model and model.summand and factor != 1 and (factor.is_number or factor.is_Symbol):
        return f"the theorem is about a mean loss, and {atom.latex} is defined as a multiple of one"
    return None


def two_empirical_laws(fit: Fit) -> str | None:
    atom = fit.subject.true if fit.subject.kind == "kolmogorov_distance" else None
    laws = (node for node in operands(atom.node) if node.is_a(Kind.NAME, "F")) if atom else ()
    estimates = [law for law in laws if traits_of(law).hints or "hat" in law.marks]
    if len(estimates) > 1:
        return "the theorem has one empirical distribution, and the claim two"
    return None


def _is_other_than_a_sum(node: Node) -> bool:
    """Whether it is made of draws, and is not a multiple of their sum or their count."""
    if node.kind in (Kind.PRODUCT, Kind.NEGATION):
        return any(map(_is_other_than_a_sum, node.parts))
    if node.kind is Kind.NAME or node.is_a(Kind.CALL, "angle"):
        return False
    is_a_count = node.is_a(Kind.CALL, "abs") and node.parts[0].kind is Kind.LIST
    is_a_sum = is_a_count or is_series(node) or node.is_a(Kind.OPERATOR, "sum", "E")
    has_draws = terms_of(node) or any(draw.below or draw.marks for draw in draws_in(node))
    return bool(has_draws) and not (is_a_sum or node.kind in (Kind.APPLY, Kind.PROBABILITY))


DOUBTS = (
    modulus_in_the_supremum,
    risk_of_pairs,
    single_draw,
    defined_as_no_sum,
    risk_defined_as_no_mean,
    two_empirical_laws,
)
