"""The range in which a quantity lies, read off the catalogue's lemmas without proving anything.

A statement uses it to refuse impossible values and to tell a vacuous bound. A derivation does not:
it has the kernel apply the same lemmas.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from symbounds.statements.concepts import Hypothesis, Quantity
from symbounds.terms.logic import Citation, conjuncts
from symbounds.terms.matching import Bindings
from symbounds.terms.sorts import match
from symbounds.terms.substitution import substitute
from symbounds.terms.tree import ABOVE, AT_MOST, IS_INTEGER, Application, Term


@dataclass(frozen=True)
class Limits:
    lower: Term | None = None
    upper: Term | None = None
    open_below: bool = False
    is_whole: bool = False

    def claims(self, quantity: Term) -> list[Term]:
        """What the limits say of the quantity."""
        lower, upper = self.lower, self.upper
        above = (
            [] if lower is None else [quantity > lower if self.open_below else quantity >= lower]
        )
        below = [] if upper is None else [quantity <= upper]
        return [*above, *below, *[IS_INTEGER(quantity)] * self.is_whole]


def subject(lemma: Citation) -> Term:
    """The quantity whose range a lemma gives. It stands first in each part of the conclusion."""
    return conjuncts(lemma.conclusion)[0].parts[0]


@dataclass(frozen=True)
class QuantityRanges:
    """The `trivial` lemmas give a limit only for the quantity that a statement bounds.

    Of two `usual` lemmas that apply, the earlier is the sharper.
    """

    usual: Sequence[Citation]
    trivial: Sequence[Citation]

    def limits(self, quantity: Term, assumed: Sequence[Term], *, is_bounded: bool) -> Limits:
        """By each lemma whose structural premises are assumed, if they are not routine."""
        assert isinstance(quantity, Application) and isinstance(quantity.operator, Quantity)
        limits = Limits()
        for lemma in (*reversed(self.usual), *(self.trivial if is_bounded else ())):
            if subject(lemma).is_a(quantity.operator):
                values = _met(lemma.hypotheses, assumed, match(subject(lemma), quantity))
                for claim in conjuncts(lemma.conclusion) if values is not None else ():
                    limits = _with(limits, substitute(claim, values or {}))
        return limits


def _met(
    premises: Iterable[Term], assumed: Sequence[Term], values: Bindings | None
) -> Bindings | None:
    for premise in premises:
        operator = premise.operator if isinstance(premise, Application) else None
        if values is not None and isinstance(operator, Hypothesis) and not operator.routine:
            found = (match(premise, term, values) for term in assumed if term.is_a(operator))
            values = next((each for each in found if each is not None), None)
    return values


def _with(limits: Limits, claim: Term) -> Limits:
    if claim.is_a(IS_INTEGER):
        return replace(limits, is_whole=True)
    if claim.is_a(AT_MOST):
        return replace(limits, upper=claim.parts[1])
    return replace(limits, lower=claim.parts[1], open_below=claim.is_a(ABOVE))
