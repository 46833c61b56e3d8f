"""Doubts that the centre of a deviation is the mean of the claim's own variable."""

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.relations import names_in
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.search.symbol_options import is_variance_of
from symbounds.manuscript.recognition.symbols.name_traits import traits_of
from symbounds.manuscript.recognition.symbols.written_operators import is_series
from symbounds.manuscript.recognition.verdicts.doubts.fit import (
    Fit,
    comparisons_in,
    operands,
    terms_of,
)

_INPUTS = notation.DRAWN | {"y"}
_SHAPING = (Kind.POWER, Kind.ROOT, Kind.CALL)


def limit_on_the_other_side(fit: Fit) -> str | None:
    """A bound on the mean may stand for it only in the tail that lies beyond that bound."""
    subject, centre = fit.subject, fit.subject.true
    if subject.kind != "gap" or not (centre and centre.letter):
        return None
    sides = {"mean_above": -1, "mean_below": 1, "mu": 0}
    facts = fit.setting.facts_about_variables(*sides)
    said = {sides[fact.key] for fact in facts if fact.nodes[0] == centre.node}
    if centre.hint("mean") is not None:
        said = {side for key, side in sides.items() if f"own_{key}" in centre.sorts}
    is_exact = not said or 0 in said or said == {-1, 1}
    if is_exact or (said == {subject.side} and not subject.two_sided):
        return None
    return f"{centre.latex} only bounds the mean, and on the wrong side for this tail"


def median_for_the_mean(fit: Fit) -> str | None:
    if (centre := fit.subject.true) and fit.is_called("median", centre):
        return f"the theorem is about the mean, and {centre.latex} is a median"
    return None


def mean_of_another_variable(fit: Fit) -> str | None:
    """The centre is `E[Y]`, and the text does not tie Y to the claim's own variable."""
    averaged, estimate = fit.averaged, fit.subject.empirical
    own = notation.VARIABLES & estimate.variables if estimate else frozenset()
    if not (averaged and own) or not averaged.is_a(Kind.NAME, *notation.VARIABLES - own):
        return None
    said = [one for one in fit.setting.about_variables if own & fit.context.letters_in(one)]
    both = [one for one in said if averaged.text in fit.context.letters_in(one)]
    equations = (c for c in fit.chains(both) if c.signs and c.signs[0].text in ("=", ":="))
    formulas = (chain.members[0].source for chain in equations)
    is_tied = any(averaged.text in names and own & names for names in map(names_in, formulas))
    if said and not (is_tied or any(setting_cues.SAME_LAW.search(one.text) for one in both)):
        return f"it has the mean of {averaged.text}, which the text does not tie to {min(own)}"
    return None


def mean_of_another_index(fit: Fit) -> str | None:
    r"""As in `\hat\mu_a - \mu_b`, or `\mu_1` where each draw has a mean of its own."""
    centre, estimate = fit.subject.true, fit.subject.empirical
    if fit.subject.kind != "gap" or not (centre and estimate and centre.letter):
        return None
    ours, theirs = centre.node.below, estimate.node.below
    if ours is None or ours.is_a(Kind.NUMBER, "0") or centre.scale == "risk":
        return None
    if centre.letter == estimate.letter and theirs and theirs.text not in notation.PLAIN_SIZES:
        is_other = ours.kind == theirs.kind and ours != theirs and not ours.parts
        is_other = is_other and not {ours.text, theirs.text} & notation.EMPIRICAL_BY_LABEL.keys()
    else:
        listed = (c.members[0].node for c in fit.chains(fit.context.passage) if not c.signs)
        scripts = {node.below for node in listed if node and node.text == centre.letter}
        is_other = theirs is None and ours.kind is Kind.NUMBER and len(scripts) > 1
    return f"{centre.latex} may not be the mean of {estimate.latex}" if is_other else None


def not_said_to_be_centred(fit: Fit) -> str | None:
    """A variable must have mean 0, and the text only gives it a range or a variance."""
    presuming = (atom for atom in fit.subject.atoms if "mean 0" in atom.presumes)
    letters = {letter for atom in presuming for letter in atom.variables}
    ranges = (fact for fact in fit.context.passage_facts if fact.key == "range")
    letters &= {letter for fact in ranges for letter in (fact.about, *fact.subjects)}
    if fit.is_lone_variable and any(is_variance_of(atom, fit.subject) for atom in fit.atoms):
        letters |= {atom.latex for atom in fit.subject.atoms}
    if letters and not (fit.template.requires or fit.context.speaks_of("centred")):
        return f"it needs {min(letters)} to have mean 0, and the text describes it without that"
    return None


def said_not_to_be_centred(fit: Fit) -> str | None:
    is_presumed = fit.is_lone_variable or any("mean 0" in a.presumes for a in fit.subject.atoms)
    if is_presumed and fit.negates("centred"):
        return "it needs mean 0, which the text does not assume"
    return None


def defined_as_no_mean(fit: Fit) -> str | None:
    r"""The centre is `f(E X)`, `E X + 1`, `\min_i E X_i`, a worst case, or given the draw."""
    centre = fit.subject.true
    if centre is None or fit.subject.kind != "gap":
        return None
    value = fit.unfolded(centre).node
    is_extreme = value.is_a(Kind.OPERATOR, "sup", "inf")
    is_shifted = value.kind is Kind.SUM and not is_series(value) and centre.scale != "risk"
    inner = value.parts if is_shifted else value.arguments if centre.scale != "risk" else ()
    averaged = fit.averaged
    is_given = (
        averaged and averaged.kind is Kind.LIST and averaged.parts[0] in averaged.parts[-1].parts
    )
    if is_extreme or is_given or any(part.is_a(Kind.OPERATOR, "E") for part in inner):
        return f"the theorem is about the mean, and {centre.latex} is something else"
    return None


def mean_of_another_term(fit: Fit) -> str | None:
    """The centre is `E[X^2]` or `E[g(X)]`, where each term is `X_i` or `f(X_i)`."""
    averaged, estimate = fit.averaged, fit.subject.empirical
    if not (averaged and estimate) or estimate.scale not in ("mean", "total", "risk"):
        return None
    is_own = averaged.head == estimate.node.head or "bar" in averaged.marks or terms_of(averaged)
    is_a_risk = "risk" in traits_of(averaged).sorts  # as under a posterior
    if (
        not (is_own or is_a_risk)
        and fit.terms
        and all(_differ(term.node, averaged) for term in fit.terms)
    ):
        return f"the centre is not the mean of {fit.terms[0].latex}"
    return None


def mean_on_another_scale(fit: Fit) -> str | None:
    """A sum is compared with the mean of one term, or a sample mean with that of the sum."""
    averaged, centre, estimate = fit.averaged, fit.subject.true, fit.subject.empirical
    if not (averaged and centre and estimate and fit.is_of_several_draws):
        return None
    gap = fit.subject.signed if fit.subject.two_sided else fit.subject.expr
    is_of_a_term = averaged.is_a(Kind.NAME, *fit.variables) and averaged.below is not None
    is_of_the_sum = averaged.is_a(Kind.OPERATOR, "sum") or is_series(averaged)
    is_other = {"total": is_of_a_term and averaged != estimate.node, "mean": is_of_the_sum}
    if estimate.letter and is_other.get(estimate.scale) and gap.coeff(centre.symbol) in (1, -1):
        return f"{centre.latex} is the mean of one term or of the sum, and {estimate.latex} is not"
    return None


def other_stated_mean(fit: Fit) -> str | None:
    r"""The claim's passage gives the draws a mean such as `2\mu`, and the centre is another."""
    centre, estimate = fit.subject.true, fit.subject.empirical
    if not (centre and centre.letter and estimate and estimate.scale == "mean") or fit.averaged:
        return None
    facts = (fact for fact in fit.context.passage_facts if fact.key == "mu")
    means = [f.nodes[0] for f in facts if f.about == "label" or centre.letter in f.nodes[0].names()]
    is_brought_in = any(centre.letter in fit.context.letters_in(s) for s in fit.context.passage)
    is_stated = any(
        mean.is_a(Kind.NAME, centre.letter) or mean.spelled() == centre.node.spelled()
        for mean in means
    )
    if means and is_brought_in and not is_stated and fit.unfolded(centre).node == centre.node:
        return f"the text gives the draws a mean other than {centre.latex}"
    return None


def other_bias(fit: Fit) -> str | None:
    """A binomial variable is centred by another letter than the chance of its trials."""
    centre, estimate = fit.subject.true, fit.subject.empirical
    bias = estimate.hint("bias") if estimate else None
    if centre and bias is not None and centre.letter in notation.BIASES and bias != centre.symbol:
        return f"the trials have a chance other than {centre.latex}"
    return None


def chance_of_another_event(fit: Fit) -> str | None:
    """The terms count one event, and the centre is the chance of its opposite or of another."""
    centre = fit.subject.true
    if not (centre and fit.terms) or fit.subject.kind != "gap" or fit.template.has_margin:
        return None
    events = [comparisons_in(node) for node in (fit.unfolded(centre).node, fit.terms[-1].node)]
    if any(len(each) != 1 for each in events):
        return None
    (ours,), (theirs,) = events
    is_opposite = {*ours.marks, *theirs.marks} == {"=", "!="}
    ends = {event.parts[1] for event in (ours, theirs)}
    is_moved = len(ends) == 2 and all(end.kind is Kind.NUMBER for end in ends)
    if is_opposite or (is_moved and ours.marks == theirs.marks):
        return f"{centre.latex} is not the chance of what the terms count"
    return None


def random_centre(fit: Fit) -> str | None:
    """The centre is one more draw, or the start of another process."""
    centre, estimate = fit.subject.true, fit.subject.empirical
    if not (centre and estimate) or fit.subject.kind != "gap":
        return None
    is_a_draw = centre.letter in ("X", "Y", "Z") and not centre.node.marks
    is_own_start = centre.node.below is not None and centre.letter == estimate.letter
    is_a_mean = fit.unfolded(centre).node != centre.node or fit.is_called("mu", centre)
    if is_a_draw and not (is_own_start or is_a_mean) and estimate.letter in ("X", "Y", "Z"):
        return f"the theorem is about a mean, and {centre.latex} seems to be random"
    return None


def mean_that_ignores_the_past(fit: Fit) -> str | None:
    """A martingale needs each term less its mean given the past, and the text has a plain mean."""
    centre, estimate = fit.subject.true, fit.subject.empirical
    if not (centre and estimate and estimate.summand and fit.template.is_of_a_martingale):
        return None
    term = centre.node.parts[-1] if centre.summand else centre.node
    definition = fit.setting.reader.names.definition(term)
    mean = definition.value if definition else term
    is_plain = mean.is_a(Kind.OPERATOR, "E") and not mean.below and mean.parts[0].kind is Kind.NAME
    if is_plain and not fit.mentions("independent"):
        return "the theorem takes off each term's mean given the past, and the claim its plain mean"
    return None


def _differ(term: Node, averaged: Node) -> bool:
    """Whether they are plainly not one function of a draw, however the draw is written."""
    functions = (term.head, averaged)
    if term.arguments and all(each.is_a(Kind.NAME, "f", "g", "h") for each in functions):
        return term.head.text != averaged.text
    ours, theirs = (set(_bare_names(node)) - _INPUTS for node in (term, averaged))
    if ours and theirs and ours != theirs:
        heads = {node.head.text for node in (term, averaged) if node.arguments} - {"1", "I"}
        return len(heads) == 2 and term.head.text not in theirs and averaged.head.text not in ours
    if ours != theirs:
        return averaged.is_a(Kind.NAME, *(argument.text for argument in term.arguments))
    shapes = ([n.kind for n in operands(node) if n.kind in _SHAPING] for node in (term, averaged))
    return next(shapes) != next(shapes) and _bare_names(term)[:1] == _bare_names(averaged)[:1]


def _bare_names(node: Node) -> list[str]:
    return [inner.text for inner in operands(node) if inner.kind is Kind.NAME]


DOUBTS = (
    limit_on_the_other_side,
    median_for_the_mean,
    mean_of_another_variable,
    mean_of_another_index,
    not_said_to_be_centred,
    said_not_to_be_centred,
    defined_as_no_mean,
    mean_of_another_term,
    mean_on_another_scale,
    other_stated_mean,
    other_bias,
    chance_of_another_event,
    random_centre,
    mean_that_ignores_the_past,
)
