"""Applying a lemma, rewriting with an equation, and going in and out of quantifiers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from symbounds.catalog.steps import logic_lemmas
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.terms.logic import AND, FOR_ALL, IMPLIES, Citation
from symbounds.terms.matching import Bindings
from symbounds.terms.sorts import match, sort_of, with_sorts
from symbounds.terms.substitution import IllFormedError, abstract, exchange, fresh
from symbounds.terms.tree import Abstraction, Term, Variable

_cited = cache(kernel.cite)


def cut(theorem: Theorem, *proofs: Theorem) -> Theorem:
    """The theorem, with the hypotheses of each proof in place of the one that it proves."""
    for proof in proofs:
        if proof.conclusion in theorem.hypotheses and proof.rule is not kernel.assume:
            theorem = kernel.modus_ponens(kernel.discharge(proof.conclusion, theorem), proof)
    return theorem


def applied(
    lemma: Citation,
    *premises: Theorem,
    goal: Term | None = None,
    values: Mapping[Variable, Term] | None = None,
) -> Theorem:
    """The lemma's instance for these first premises and this goal. Its other premises stay open."""
    pairs = [] if goal is None else [(lemma.conclusion, goal)]
    pairs += zip(lemma.hypotheses, (premise.conclusion for premise in premises), strict=False)
    bindings = fitted(pairs, values)
    if bindings is None or not _cited(lemma).variables <= bindings.keys():
        raise IllFormedError(f"the lemma {lemma.name} does not fit")
    return cut(kernel.instantiate(bindings, _cited(lemma)), *premises)


def fitted(
    pairs: Iterable[tuple[Term, Term]], values: Mapping[Variable, Term] | None = None
) -> Bindings | None:
    """The values that turn each pattern into its term. One with no open variable is passed over."""
    bindings = with_sorts(values or {})
    for pattern, term in pairs:
        if bindings is not None and not pattern.variables <= bindings.keys():
            bindings = match(pattern, term, bindings)
    return bindings


def first_applied(lemmas: Iterable[Citation], premise: Theorem) -> Theorem:
    """The instance of the first lemma that takes this premise."""
    fitting = (x for x in lemmas if match(x.hypotheses[0], premise.conclusion) is not None)
    return applied(next(fitting), premise)


def conjuncts(theorem: Theorem) -> list[Theorem]:
    """A theorem for each part of a conjunction."""
    if not theorem.conclusion.is_a(AND):
        return [theorem]
    return [
        applied(logic_lemmas.AND_LEFT, theorem),
        *conjuncts(applied(logic_lemmas.AND_RIGHT, theorem)),
    ]


def reversed_equation(equation: Theorem) -> Theorem:
    """b = a, from a = b."""
    return applied(logic_lemmas.REVERSED, equation)


def motive(term: Term, old: Term, places: Sequence[int] | None = None) -> Abstraction:
    """The term as a function of a part: wherever that stands, or only in these arguments."""
    hole = fresh(Variable("x", sort_of(old)), term.variables)
    if places is None:
        return abstract(hole, exchange(term, {old: hole}))
    parts = (exchange(x, {old: hole}) if k in places else x for k, x in enumerate(term.parts))
    return abstract(hole, term.operator(*parts))  # type: ignore[attr-defined]


def rewritten(theorem: Theorem, equation: Theorem, places: Sequence[int] | None = None) -> Theorem:
    """The theorem with the equation's right side for its left."""
    function = motive(theorem.conclusion, equation.conclusion.parts[0], places)
    return kernel.rewrite(function, equation, theorem) if function.body.reach else theorem


def quantified(theorem: Theorem, variables: Sequence[Variable], guards: Sequence[Term]) -> Theorem:
    """The theorem, for all values of the variables that meet the guards."""
    for guard in reversed(guards):
        theorem = kernel.discharge(guard, theorem)
    for variable in reversed(variables):
        theorem = kernel.generalise(variable, theorem)
    return theorem


def peeled(theorem: Theorem, variables: Sequence[Variable]) -> tuple[Theorem, list[Term]]:
    """What a theorem says at these values of its bound variables, and the guards that takes."""
    waiting, guards = iter(variables), []
    while theorem.conclusion.is_a(FOR_ALL, IMPLIES):
        if theorem.conclusion.is_a(FOR_ALL):
            theorem = kernel.specialise(next(waiting), theorem)
        else:
            guards.append(theorem.conclusion.parts[0])
            theorem = kernel.modus_ponens(theorem, kernel.assume(guards[-1]))
    return theorem, guards
