"""Doubts that the terms of a mean or sum are independent."""

from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.recognition.verdicts.doubts.fit import Excerpt, Fit, draws_in


def martingale_for_independence(fit: Fit) -> str | None:
    is_sum = fit.subject.kind == "gap" and fit.subject.scale != "function"
    is_dependent = fit.mentions("martingale") and not fit.mentions("independent")
    if is_sum and is_dependent and fit.template.needs_independence:
        return "the text speaks of a martingale, and the theorem of independent draws"
    return None


def shared_draws(fit: Fit) -> str | None:
    r"""A term has two draws, as `X_i X_{i+1}` has, or is defined from the one before it."""
    is_step_stated = fit.template.scale == "function" and not fit.has_a_guess
    if is_step_stated or not (fit.template.needs_independence and fit.is_of_several_draws):
        return None
    is_indexed = any(term.node.below or "bar" in term.node.marks for term in fit.terms[:1])
    for place, term in enumerate(fit.terms):
        draws = (draw for draw in draws_in(term.node) if draw.below or "bar" in draw.marks)
        indexed = {(draw.text, draw.below) for draw in draws}
        letters = {letter for letter, _ in indexed}
        is_cumulative = place and is_indexed and (letters & fit.variables or _sums_up_to_it(term))
        if len(indexed) > len(letters) or is_cumulative:
            return f"the theorem has independent terms, and {term.latex} ties each to the others"
    return None


def _sums_up_to_it(term: Excerpt) -> bool:
    """Whether it has a sum that ends at the index of a term."""
    sums = (node for node in term.node.walk() if node.is_a(Kind.OPERATOR, "sum") and node.above)
    return any(node.above and not {"i", "j", "t"}.isdisjoint(node.above.names()) for node in sums)


DOUBTS = (
    martingale_for_independence,
    shared_draws,
)
