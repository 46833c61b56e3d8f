"""Doubts that a norm is the distance of a mean of bounded vectors from its expectation."""

from dataclasses import replace

from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.outline.relations import names_in
from symbounds.manuscript.recognition.context.ranging_variables import ranging_inside
from symbounds.manuscript.recognition.verdicts.doubts import centres, dependent_terms, quantity
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit


def _inside(fit: Fit) -> Fit | None:
    """The same fit, about the difference within the norm."""
    norm = fit.subject.true if fit.subject.kind == "vector_deviation" else None
    gap = norm.subject if norm else None
    return replace(fit, claim=replace(fit.claim, subject=gap)) if gap else None


def other_difference(fit: Fit) -> str | None:
    inside, doubts = _inside(fit), (*quantity.DOUBTS, *centres.DOUBTS, *dependent_terms.DOUBTS)
    return next(filter(None, (doubt(inside) for doubt in doubts)), None) if inside else None


def norm_of_another_term(fit: Fit) -> str | None:
    r"""The text bounds `\|x\|`, and each term is `\Phi(x_i)` or `x_i x_i^\top`."""
    inside = _inside(fit)
    if inside is None or not inside.terms:
        return None
    term = inside.terms[0]
    limits = [fact for fact in fit.context.facts_in_force("r") if fact.about != "label"]
    is_bounded = not limits or any(term.node.head.text in names_in(f.source) for f in limits)
    if term.node.head.kind is not Kind.NAME or not is_bounded:
        return f"the theorem bounds the norm of each term, and the text not that of {term.latex}"
    return None


def norm_of_matrices(fit: Fit) -> str | None:
    if (
        _inside(fit)
        and fit.mentions("linear_algebra")
        and "frobenius" not in fit.context.text.lower()
    ):
        return "the theorem needs the norm of an inner product, and this may be that of an operator"
    return None


def means_at_once(fit: Fit) -> str | None:
    names = {name for atom in fit.subject.atoms for name in atom.node.names()} - {"i"}
    for each in ranging_inside(fit.context) if _inside(fit) else ():
        if each.name.text in names:
            return f"the theorem is about one mean, and the claim about all {each.name.text}"
    return None


DOUBTS = (other_difference, norm_of_another_term, norm_of_matrices, means_at_once)
