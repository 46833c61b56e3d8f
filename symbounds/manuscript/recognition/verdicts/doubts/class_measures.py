"""Doubts about the class, prior or posterior that a bound measures."""

import re

import sympy

from symbounds.catalog.cues import CUES
from symbounds.core.symbols import m
from symbounds.latex.read.syntax_tree import Kind, written
from symbounds.manuscript.outline.outline_cues import caseless
from symbounds.manuscript.recognition.claims.quantity_claims import is_image
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE
from symbounds.manuscript.recognition.symbols.name_traits import (
    COMPLEXITY,
    EMPIRICAL_COMPLEXITY,
    is_class,
)
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit, is_at_least


def size_of_a_cover(fit: Fit) -> str | None:
    """A bound for all members has the size of a cover, and is not about its centres."""
    is_centre = any(member.below or member.marks for member in fit.subject.members)
    is_counted = any("cardinality" in atom.sorts for atom in fit.atoms)
    largest = fit.setting.reader.atoms.get(fit.subject.expr)
    over = largest.node.below if largest else None
    if largest and over and over.marks == ("in",) and over.parts[1].kind is Kind.NAME:
        name = re.escape(written(largest.source, over.parts[1]))
        is_centre |= bool(fit.context.stating(caseless(setting_cues.A_COVER.format(name=name))))
    is_for_all = fit.subject.uniform and not (is_centre or is_counted)
    if "finite" in fit.template.hypotheses and is_for_all and fit.mentions("uniformly_covered"):
        return "the theorem is about a finite class, and the text about one with a finite cover"
    return None


def other_divergence(fit: Fit) -> str | None:
    """It must be that of the posterior whose risk is bounded, from a prior that is fixed."""
    members = fit.subject.members
    inside = {node.text for atom in fit.subject.atoms for node in atom.node.walk()}
    for atom in fit.atoms:
        if "divergence" not in atom.sorts or len(atom.node.arguments) != 2:
            continue
        posterior, prior = atom.node.arguments
        if prior.below and prior.below.is_a(Kind.NAME, "S"):
            return f"the prior in {atom.latex} seems to depend on the sample"
        has_a_namesake = any(member.text == posterior.text for member in members)
        is_other = posterior.text not in inside or (posterior not in members and has_a_namesake)
        if posterior.kind is Kind.NAME and members and is_other:
            return f"{atom.latex} is not about the posterior whose risk is bounded"
    return None


def class_bounded_by_its_image(fit: Fit) -> str | None:
    own = fit.subject.true
    others = [atom for atom in fit.atoms if atom != own and EMPIRICAL_COMPLEXITY in atom.sorts]
    if own is None or EMPIRICAL_COMPLEXITY not in own.sorts or len(others) != 1:
        return None
    inner = others[0].node
    is_within = set(own.node.names()) <= set(inner.names())
    is_reversed = is_within and is_image(inner) and not is_image(own.node)
    if is_reversed and "lipschitz_image" in fit.template.hypotheses:
        return "the theorem bounds the image of a class by the class, and this does the reverse"
    return None


def sampled_complexity(fit: Fit) -> str | None:
    expected = (symbol for symbol, sort in fit.template.quantities.items() if sort == COMPLEXITY)
    values = {fit.binding.raw.get(symbol) for symbol in expected}
    for atom in fit.atoms if fit.subject.kind == "gap" else ():
        if atom.symbol in values and "sampled" in atom.sorts:
            return f"the text defines {atom.latex} on the sample, and the theorem has its mean"
    return None


def outputs_zero_and_one(fit: Fit) -> str | None:
    """Such outputs halve the complexity of a class."""
    is_of_signs = fit.template.is_binary and fit.subject.kind == "gap"
    has_complexity = any(EMPIRICAL_COMPLEXITY in atom.sorts for atom in fit.atoms)
    least = {fact.nodes[0].kind for fact in fit.context.passage_facts if fact.key == "values"}
    if is_of_signs and has_complexity and least == {Kind.NUMBER}:
        return "the theorem is about outputs -1 and 1, and the text about 0 and 1"
    return None


def weight_of_another_member(fit: Fit) -> str | None:
    for atom in (each for each in fit.parameters if "weight" in each.sorts):
        if fit.subject.members and fit.subject.members.isdisjoint(atom.node.arguments):
            return f"{atom.latex} is not the weight of the member whose risk is bounded"
    return None


def other_image(fit: Fit) -> str | None:
    """The class is composed twice, or on its inputs, or with a function that may be steep."""
    own = fit.subject.true
    images = own.node.arguments if own and "lipschitz_image" in fit.template.hypotheses else ()
    for image in (each for each in images if each.kind is Kind.COMPOSITION):
        *outer, inner = (part for part in image.parts if part.text != "S")
        is_defined = outer and fit.setting.reader.names.definition(outer[0]) is not None
        is_steep = setting_cues.STEEP_LOSS.search(fit.context.text)
        is_called_so = fit.context.stating(caseless(CUES["lipschitz_image"].stated))
        is_unread = (is_defined or is_steep) and fit.has_a_guess and not is_called_so
        if own and (is_unread or len(outer) != 1 or not is_class(inner)):
            return f"{own.latex} may not be of one Lipschitz function of the class"
    return None


def two_samples(fit: Fit) -> str | None:
    scripts = (atom.node.head.below for atom in fit.atoms if EMPIRICAL_COMPLEXITY in atom.sorts)
    if len({script.text for script in scripts if script and script.is_a(Kind.NAME, "S", "T")}) > 1:
        return "the theorem has one sample, and the complexities are on two"
    return None


def signs_that_are_bits(fit: Fit) -> str | None:
    is_written = any(atom.node.kind is Kind.OPERATOR for atom in fit.subject.atoms)
    facts = (f for f in fit.context.passage_facts if f.key == "values" and f.about == "sigma")
    is_a_bit = any(fact.nodes[0].kind is Kind.NUMBER for fact in facts)
    if is_written and is_a_bit and fit.subject.kind.endswith("complexity"):
        return "the theorem has signs -1 and 1, and the text gives them other values"
    return None


def other_definition(fit: Fit) -> str | None:
    """A complexity is defined with an unusual factor, or with its supremum outside the mean."""
    reader = fit.setting.reader
    for atom in (each for each in fit.atoms if EMPIRICAL_COMPLEXITY in each.sorts):
        value = fit.unfolded(atom).node
        factor, model = reader.defined(atom.node) if atom.factor == 1 else (1, None)
        is_scaled = model and EMPIRICAL_COMPLEXITY in model.sorts and _is_unusual(factor)
        is_outside = value.is_a(Kind.OPERATOR, "sup") and value.parts[0].is_a(Kind.OPERATOR, "E")
        if is_scaled or (is_outside and "sup" not in {node.text for node in value.parts[0].walk()}):
            return f"the text defines {atom.latex} in another way than the theorem does"
    return None


def growth_at_fewer_points(fit: Fit) -> str | None:
    sizes = (*(atom.hint("m") for atom in fit.subject.atoms), fit.binding.values.get(m))
    size = next((each for each in sizes if each is not None and not each.has(SIZE)), None)
    for atom in (each for each in fit.atoms if "growth" in each.sorts):
        points = atom.hint("m")
        if points and size and not is_at_least(points, size):
            return f"{atom.latex} may count the patterns on fewer points than the sample has"
    return None


def complexity_before_a_steep_loss(fit: Fit) -> str | None:
    """The complexity is that of the predictors, and the loss may stretch their values."""
    own = {member.text.upper() for member in fit.subject.members}
    complexities = (atom for atom in fit.atoms if EMPIRICAL_COMPLEXITY in atom.sorts)
    classes = (node for atom in complexities for node in atom.node.arguments[:1])
    is_of_predictors = any(node.is_a(Kind.NAME, *own) for node in classes) if own else False
    is_steep = setting_cues.STEEP_LOSS.search(fit.context.text) and not fit.template.cues
    if fit.subject.scale == "risk" and is_of_predictors and is_steep:
        return "the theorem has the complexity of the losses, and the claim that of the predictors"
    return None


def _is_unusual(factor: sympy.Expr) -> bool:
    """Whether it is a number other than 1, or has a root of the sample size."""
    has_a_root = any(not power.exp.is_Integer for power in factor.atoms(sympy.Pow))
    return bool(factor.is_number and factor != 1) or has_a_root


DOUBTS = (
    size_of_a_cover,
    other_divergence,
    class_bounded_by_its_image,
    sampled_complexity,
    outputs_zero_and_one,
    weight_of_another_member,
    other_image,
    two_samples,
    signs_that_are_bits,
    other_definition,
    growth_at_fewer_points,
    complexity_before_a_steep_loss,
)
