"""Changing the sides of an opened bound: by an equation, by a looser term, by a common factor."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from symbounds.catalog.steps import order_lemmas, probability_lemmas
from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.derivation.tactics.applying import applied, motive, reversed_equation, rewritten
from symbounds.derivation.tactics.closing import NotCarriedError
from symbounds.derivation.tactics.monotone_steps import at_most, loosened
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.tidying import collected, times
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.statements.concepts import Construction, Quantity
from symbounds.statements.view import concept_of, key_of
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.real_functions import ABS
from symbounds.terms.sorts import match
from symbounds.terms.substitution import exchange, subterms
from symbounds.terms.sympy_view import is_comparison
from symbounds.terms.tree import Number, Term, Variable


class NotMonotoneError(UnsoundStepError):
    """A part of a bound is not shown to move the right way with a quantity."""


def mentions(term: Term, part: Term) -> bool:
    """Whether one term stands in another."""
    return part.variables <= term.variables and part in subterms(term)


def required(opened: Opened, goal: Term, *facts: Theorem) -> Theorem:
    """A proof of a comparison that a rule counts on."""
    if (proof := opened.knowledge(goal, *facts).prove(goal)) is None:
        raise NotCarriedError(opened.name, plain(opened.shown(goal)))
    return proof


def with_side(opened: Opened, place: int, side: Term) -> Opened:
    """The bound with an equal term as its left (0) or right (1) side."""
    old = opened.claim.conclusion.parts[place]
    if old == side:
        return opened
    return replace(
        opened, claim=rewritten(opened.claim, required(opened, EQUAL(old, side)), [place])
    )


def with_level(opened: Opened, proof: Theorem) -> Opened:
    """The bound at another failure probability, which the proof shows equal or larger."""
    assert opened.likely is not None
    if proof.conclusion.is_a(EQUAL):
        return replace(opened, likely=rewritten(opened.likely, proof, [1]))
    return replace(opened, likely=applied(probability_lemmas.LOOSER, opened.likely, proof))


def moved_by(opened: Opened, term: Term) -> Opened:
    """The bound with a term added to both sides."""
    return _restated(
        opened, Number(1), collected(opened.left + term), collected(opened.right + term)
    )


def scaled_by(opened: Opened, factor: Term) -> Opened:
    """The bound with both sides multiplied by a positive term."""
    right = times(factor, opened.right)
    if not opened.left.is_a(ABS):
        return _restated(opened, factor, times(factor, opened.left), right)
    left = ABS(times(factor, opened.left.parts[0]))
    size = applied(order_lemmas.SCALED_SIZE, goal=EQUAL(factor * opened.left, left))
    scaled = _restated(opened, factor, factor * opened.left, right)
    return replace(scaled, claim=rewritten(scaled.claim, size, [0]))


def _restated(opened: Opened, factor: Term, left: Term, right: Term) -> Opened:
    sign = opened.claim.conclusion.operator  # type: ignore[attr-defined]
    claim = applied(
        order_lemmas.RESTATED[sign],
        opened.claim,
        goal=sign(left, right),
        values={order_lemmas.k: factor},
    )
    return replace(opened, claim=claim)


def with_equation(opened: Opened, equation: Theorem, *, keep_left: bool = False) -> Opened:
    """The bound with the equation's right side for its left, in its conditions too."""
    old, new = equation.conclusion.parts
    claim = rewritten(opened.claim, equation, [1] if keep_left else [0, 1])
    likely = opened.likely and rewritten(opened.likely, equation, [0, 1])

    def from_new(condition: Term) -> Theorem:
        changed = kernel.assume(exchange(condition, {old: new}))
        return kernel.rewrite(motive(condition, old), reversed_equation(equation), changed)

    return _with_conditions(replace(opened, claim=claim, likely=likely), old, new, from_new)


def with_inequality(opened: Opened, fact: Theorem, old: Term, new: Term) -> Opened:
    """The bound with `new` for `old`, which the fact compares, if each part then only loosens."""

    def changed(term: Term) -> Term:
        return exchange(term, {old: new})

    def checked(proof: Theorem | None, place: str) -> Theorem:
        if proof is None:
            raise NotMonotoneError(f"the {place} of {opened.name} is not shown to move with it")
        return proof

    def from_new(condition: Term) -> Theorem:
        knowledge = opened.assuming(changed(condition), without=[condition]).knowledge(
            condition, fact
        )
        proof = loosened(knowledge, kernel.assume(changed(condition)), *condition.parts)
        is_same = proof is not None and proof.conclusion == condition
        return checked(proof if is_same else None, f"condition {plain(opened.shown(condition))}")

    result = opened
    if mentions(opened.claim.conclusion, old):
        sides = map(changed, (opened.left, opened.right))
        claim = loosened(opened.knowledge(None, fact), opened.claim, *sides)
        result = replace(result, claim=checked(claim, "bound"))
    if (level := opened.level) and mentions(level, old):
        proof = at_most(opened.knowledge(level, fact), level, changed(level))
        result = with_level(result, checked(proof, "probability"))
    return _with_conditions(result, old, new, from_new)


def _with_conditions(
    opened: Opened, old: Term, new: Term, from_new: Callable[[Term], Theorem]
) -> Opened:
    conditions = [term for term in opened.assumed if is_comparison(term) and mentions(term, old)]
    assumed = (exchange(x, {old: new}) if x in conditions else x for x in opened.assumed)
    return replace(opened.proving(*map(from_new, conditions)), assumed=tuple(assumed))


def read_by(opened: Opened, lemmas: Iterable[Citation], spare: Iterable[Variable] = ()) -> Opened:
    """The bound with each quantity that one of the lemmas speaks of written as that lemma says.

    A variable of a lemma that its quantity does not fix is one of the `spare` ones.
    """
    lemmas = tuple(lemmas)
    found = [x for term in opened.stated for x in subterms(term) if concept_of(x)]
    for old in dict.fromkeys(found):
        for lemma in lemmas:
            place = int(_is_constructed(lemma.conclusion.parts[1]))
            values = match(lemma.conclusion.parts[place], old)
            for variable in lemma.conclusion.variables - (values or {}).keys() if values else ():
                fitting = (match(variable, other, values) for other in spare)
                values = next((each for each in fitting if each is not None), values)
            knowledge = opened.knowledge(old)
            if fact := next(knowledge.instances(lemma, values), None):
                opened = _read(opened, fact, old, fact.conclusion.parts[1 - place])
                break
    return opened


def _read(opened: Opened, fact: Theorem, old: Term, new: Term) -> Opened:
    before, after = concept_of(old, Quantity), concept_of(new, Quantity)
    if before and after and before.role == after.role:
        names = opened.presentation.names
        kept = [name for (concept, _), name in names.items() if concept == key_of(old)[0]]
        opened = opened.presented(
            names={**dict.fromkeys([key_of(new)] * (len(kept) == 1), *kept[:1]), **names}
        )
    if fact.conclusion.is_a(EQUAL):
        return with_equation(opened, fact)
    return with_inequality(opened, fact, old, new)


def _is_constructed(term: Term) -> bool:
    return any(concept_of(part, Construction) for part in subterms(term))
