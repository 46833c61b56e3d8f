"""Doubts that what the text says of one variable or function holds of the one in the claim."""

import sympy

from symbounds.catalog.cues import CUES
from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.outline.outline_cues import caseless
from symbounds.manuscript.outline.relations import names_in
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.moments import VALUE
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.setting_facts import BY_ITS_MOMENTS
from symbounds.manuscript.recognition.symbols.written_laws import as_normal
from symbounds.manuscript.recognition.symbols.written_operators import has_signs
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit, draws_in, operands

_PROXY = sympy.Symbol("sigma")


def function_of_light_tails(fit: Fit) -> str | None:
    """The variable is no mean or sum of draws, and is not itself called sub-Gaussian."""
    subject, atom = fit.subject, fit.subject.empirical
    if not (atom and fit.template.requires) or subject.scale == "risk" or subject.limit is not None:
        return None
    inner = fit.unfolded(atom).node if atom.letter else atom.node
    is_curved = any(node.kind is Kind.POWER and not node.text for node in operands(inner))
    if is_curved and fit.letters_called(notation.CUES["light_tails"]).isdisjoint(atom.node.names()):
        return f"the text gives the draws light tails, and {atom.latex} is a function of them"
    return None


def light_tails_of_another(fit: Fit) -> str | None:
    own = fit.variables & notation.VARIABLES if fit.template.requires else set()
    called = fit.letters_called(notation.CUES["light_tails"]) & notation.VARIABLES if own else set()
    if called and own.isdisjoint(called) and fit.mentions("light_tails"):
        return f"the text gives light tails to {min(called)}, and the claim is about {min(own)}"
    return None


def may_be_negative(fit: Fit) -> str | None:
    """Markov's inequality is used for a difference of variables, or for a logarithm."""
    for term in fit.terms if fit.subject.kind == VALUE else ():
        parts = term.node.parts if term.node.kind is Kind.SUM else (term.node,)
        is_signed = any(
            (part.kind is Kind.NEGATION or part.is_a(Kind.CALL, "log")) and draws_in(part)
            for part in parts
        )
        factors = (node.parts for node in operands(term.node) if node.kind is Kind.PRODUCT)
        is_signed |= any(has_signs(each, bare=False) for each in factors) and fit.mentions("signs")
        called = fit.letters_called(caseless(CUES["mean_at_most"].stated)) if is_signed else set()
        if is_signed and called.isdisjoint(fit.variables):
            return f"the theorem needs a variable that is never negative, and {term.latex} may be"
    return None


def differences_of_another_function(fit: Fit) -> str | None:
    is_a_variance = fit.subject.kind == "value_variance"
    atom = fit.subject.true if is_a_variance else fit.subject.empirical
    if atom is None or not (is_a_variance or fit.template.scale == "function"):
        return None
    value = atom.node.parts[-1] if is_a_variance else atom.node
    bounded = {fact.about for fact in fit.context.passage_facts if fact.key == "step"}
    others = bounded - {"", "label"}
    if value.arguments and others and bounded.isdisjoint({value.head.text, "label"}):
        return f"the text bounds the differences of {min(others)}, and not of {value.head.text}"
    return None


def constant_of_another_function(fit: Fit) -> str | None:
    """The passage calls one function Lipschitz, and the class is composed with another."""
    own = fit.subject.true
    images = own.node.arguments if own and "lipschitz_image" in fit.template.hypotheses else ()
    outer = {image.parts[0].head.text for image in images if image.kind is Kind.COMPOSITION}
    called = fit.letters_called(caseless("lipschitz")) if outer else set()
    is_brought_in = any(outer & fit.context.letters_in(one) for one in fit.context.passage)
    if is_brought_in and called & notation.OUTER_FUNCTIONS and called.isdisjoint(outer):
        return f"the text calls another function Lipschitz, and not {min(outer)}"
    return None


def variance_for_the_proxy(fit: Fit) -> str | None:
    """The sub-Gaussian parameter is a letter that the text only calls the standard deviation."""
    scale = fit.setting.reader.atoms.get(fit.binding.raw.get(_PROXY))
    if scale is None or not fit.is_called("variance", scale) or fit.is_called("sigma", scale):
        return None
    said = " ".join(sentence.text for sentence in fit.setting.about_variables)
    if not caseless(CUES["subgaussian"].sharper).search(said):
        return f"the theorem has the sub-Gaussian parameter, and {scale.latex} gives the variance"
    return None


def moments_at_some_rates(fit: Fit) -> str | None:
    """A bound on the moment generating function is supposed only for small or positive rates."""
    facts = fit.context.facts_in_force("sigma") if fit.template.requires else ()
    given = next((fact for fact in facts if fact.about == BY_ITS_MOMENTS), None)
    if given is None or given.sentence is None or "b" in {s.name for s in fit.binding.raw}:
        return None
    rates = names_in(given.source) & notation.RATES
    limits = (chain for chain in fit.chains([given.sentence]) if chain.signs)
    texts = [c.members[0].source for c in limits if c.members[0].source != given.source]
    own = [text for text in texts if rates & names_in(text) and "mathbb" not in text]
    subject = fit.subject
    has_both_sides = subject.two_sided or subject.side == 1 or subject.doubles("N")
    if own and (has_both_sides or not all(map(setting_cues.POSITIVE.fullmatch, own))):
        return "the text bounds the moments only at some rates, and the theorem needs more"
    return None


def vector_for_a_number(fit: Fit) -> str | None:
    atom = fit.subject.empirical
    is_whole = atom and atom.letter and not atom.node.below and "bar" not in atom.node.marks
    law = fit.setting.reader.names.law(atom.node) if atom and is_whole else None
    if atom and law and (normal := as_normal(law[1])) and normal.is_isotropic:
        return f"the theorem is about a number, and {atom.latex} is a vector"
    return None


def values_for_the_differences(fit: Fit) -> str | None:
    """The text bounds the martingale itself, where the theorem bounds its steps."""
    centre, estimate = fit.subject.true, fit.subject.empirical
    if not (centre and estimate and centre.letter == estimate.letter != ""):
        return None
    limits = {(fact.key, fact.about) for fact in fit.context.passage_facts}
    is_only = ("range", estimate.letter) in limits and ("magnitude", estimate.letter) not in limits
    if is_only and fit.template.is_of_a_martingale and not fit.setting.stated("step"):
        return f"the theorem bounds the steps of {estimate.letter}, and the text its values"
    return None


DOUBTS = (
    function_of_light_tails,
    light_tails_of_another,
    may_be_negative,
    differences_of_another_function,
    constant_of_another_function,
    variance_for_the_proxy,
    moments_at_some_rates,
    vector_for_a_number,
    values_for_the_differences,
)
