"""Meet a hypothesis such as "VC dimension at most d" with a lemma that gives the d."""

from collections.abc import Iterator

from symbounds.catalog.steps import cover_lemmas, order_lemmas
from symbounds.catalog.steps.classes import CEILINGS
from symbounds.core.errors import UnsoundStepError
from symbounds.derivation.refusals import require_form
from symbounds.derivation.rules.aligning import aligned, own_for_each, under_both
from symbounds.derivation.rules.entropy import integral_in, with_entropy
from symbounds.derivation.rules.parameters import with_values
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied, cut, quantified
from symbounds.derivation.tactics.closing import proved_from
from symbounds.derivation.tactics.consequences import is_numeric
from symbounds.derivation.tactics.monotone_steps import loosened
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import required
from symbounds.kernel.theorem import Theorem
from symbounds.statements.concepts import Quantity
from symbounds.statements.setting import is_parameter
from symbounds.statements.shape import Form
from symbounds.terms.from_sympy import as_natural
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.matching import Bindings
from symbounds.terms.real_functions import EXP, LOG, REAL_POWER
from symbounds.terms.sorts import match
from symbounds.terms.substitution import abstract, fresh, in_dependency_order, spine, substitute
from symbounds.terms.tree import AS_REAL, Term, Variable


def is_ceiling(quantity: Quantity) -> bool:
    """Whether theorems have a bound on this quantity as a hypothesis, and not as a term."""
    return any(_quantity(ceiling).is_a(quantity) for ceiling in CEILINGS)


def discharged(outer: Step, lemma: Step, quantity: Quantity) -> Opened:
    """The outer bound with the lemma's bound for the parameter of such a hypothesis."""
    opened = Opened.of(outer)
    require_form(lemma.statement, f"substituting into {opened.name}", Form.SURE, Form.EQUALITY)
    for ceiling, hypothesis, parameter, values in _uses(opened, quantity):
        return _at_ceiling(outer, lemma, ceiling, hypothesis, parameter, values)
    if cover_lemmas.COVERING_NUMBER.is_a(quantity) and (integral := integral_in(opened)):
        return _at_every_radius(outer, lemma, integral)
    raise UnsoundStepError(
        f"{lemma.statement.name} bounds {quantity.name}, which {opened.name} does not use"
    )


def _quantity(ceiling: Citation) -> Term:
    return ceiling.hypotheses[0].parts[0]


def _uses(opened: Opened, quantity: Quantity) -> Iterator[tuple[Citation, Term, Term, Bindings]]:
    for ceiling in (each for each in CEILINGS if _quantity(each).is_a(quantity)):
        for hypothesis in opened.assumed:
            values = match(ceiling.conclusion, hypothesis)
            if values is not None and (parameter := _as_parameter(hypothesis.parts[-1], opened)):
                yield ceiling, hypothesis, parameter, values


def _as_parameter(number: Term, opened: Opened) -> Term | None:
    bare = as_natural(number) if number.is_a(AS_REAL) else number
    head, _ = spine(bare)
    is_free = isinstance(head, Variable) and is_parameter(head) and head not in opened.inner
    return bare if is_free else None


def _with_new_objects(
    opened: Opened, premises: tuple[Term, ...], values: Bindings
) -> tuple[Opened, Bindings]:
    """The bound that also assumes what ties new objects, such as parameters, to its class."""
    values, described = dict(values), dict(opened.presentation.described)
    indices = [j for j in opened.indices if any(j in value.variables for value in values.values())]
    for old in in_dependency_order(frozenset().union(*(p.variables for p in premises)) - {*values}):
        new = fresh(substitute(old, values), opened.variables)  # type: ignore[arg-type]
        values[old] = own_for_each(new, indices)
        described |= (
            {new.name: cover_lemmas.DESCRIBED[old.name]}
            if old.name in cover_lemmas.DESCRIBED
            else {}
        )
    stated = (substitute(premise, values) for premise in premises)
    unknown = (term for term in stated if not opened.knowledge().prove(term))
    return opened.assuming(*unknown).presented(described=described), values


def _at_ceiling(
    outer: Step, lemma: Step, ceiling: Citation, hypothesis: Term, parameter: Term, values: Bindings
) -> Opened:
    opened, values = _with_new_objects(Opened.of(outer), ceiling.hypotheses[1:], values)
    inner = aligned(lemma, outer, substitute(_quantity(ceiling), values), opened)
    if not set(spine(parameter)[1]) >= opened.inner & inner.right.variables:
        raise UnsoundStepError(f"{opened.name} needs one {opened.shown(parameter)} for all classes")
    chosen, variables = with_values(opened, {parameter: inner.right})
    met = substitute(hypothesis, variables)
    others = {
        v: substitute(x, variables) for v, x in values.items() if v != ceiling.conclusion.parts[-1]
    }
    fact = applied(ceiling, _as_inequality(inner.claim), values=others)
    both = under_both(chosen.assuming(without=[met]), inner)
    return both.proving(*filter(None, [both.knowledge(met, fact).prove(met)]))


def _as_inequality(claim: Theorem) -> Theorem:
    return applied(order_lemmas.TO_AT_MOST[EQUAL], claim) if claim.conclusion.is_a(EQUAL) else claim


def _at_every_radius(outer: Step, lemma: Step, values: Bindings) -> Opened:
    """A covering number for every radius gives an entropy."""
    ceiling = cover_lemmas.ENTROPY_FROM_COVERING_NUMBER
    opened, values = _with_new_objects(Opened.of(outer), ceiling.hypotheses[2:], values)
    radius = fresh(
        cover_lemmas.RADIUS, {*opened.variables, *lemma.theorem.variables - {cover_lemmas.RADIUS}}
    )
    at_radius = {**values, cover_lemmas.RADIUS: radius}
    inner = aligned(lemma, outer, substitute(cover_lemmas.COVERING_NUMBER, at_radius), opened)
    moving = [term for term in inner.assumed if radius in term.variables]
    if not all(map(is_numeric, moving)):
        raise UnsoundStepError(f"{opened.name} needs a cover at every radius; {inner.name} has one")
    number = inner.right
    logarithm = number.parts[1] * LOG(number.parts[0]) if number.is_a(REAL_POWER) else LOG(number)
    both, formula = under_both(opened, inner.assuming(without=moving)), abstract(radius, logarithm)
    positive = both.assuming(radius > 0)
    known = positive.knowledge(None, required(positive, number <= EXP(logarithm)))
    bounded = loosened(known, _as_inequality(inner.claim), inner.left, EXP(logarithm))
    finite = known.prove(substitute(cover_lemmas.COVERABLE, at_radius))
    if bounded is None or finite is None:
        raise UnsoundStepError(f"{inner.name} does not show that there is a finite cover")
    proofs = (
        quantified(proved_from(known, each, positive), [radius], [radius > 0])
        for each in (bounded, finite)
    )
    proof = cut(
        applied(ceiling, values={**values, cover_lemmas.FORMULA_OF_ENTROPY: formula}), *proofs
    )
    return with_entropy(both, formula).assuming(without=[proof.conclusion]).proving(proof)
