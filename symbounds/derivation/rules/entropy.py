"""Dudley's integral for a given entropy: in closed form if there is one, or else as an integral."""

from collections.abc import Iterator
from contextlib import suppress

import sympy

from symbounds.catalog.steps import cover_lemmas
from symbounds.catalog.steps.cover_lemmas import ENTROPY, RADIUS
from symbounds.core.errors import InputError, UnsoundStepError
from symbounds.core.plain import plain
from symbounds.derivation.rules.parameters import with_values
from symbounds.derivation.rules.weakening import neaten
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied, conjuncts, cut, quantified
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.consequences import Consequences
from symbounds.derivation.tactics.differentiating import derivative
from symbounds.derivation.tactics.opened import Opened
from symbounds.kernel.theorem import Theorem
from symbounds.statements.setting import is_parameter
from symbounds.terms.definedness import conditions_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.matching import Bindings
from symbounds.terms.sorts import match
from symbounds.terms.substitution import abstract, apply, fresh, spine, substitute
from symbounds.terms.tree import REAL, Number, Term, Variable

_LONGEST_INTEGRAND = 40


def entropy(step: Step, formula: sympy.Expr) -> Step:
    """Put for the entropy integral that of a bound on log N(u). Its new parameters are positive."""
    opened, terms = Opened.of(step), step.reading.terms
    radius = fresh(RADIUS, opened.variables)

    def meaning(symbol: sympy.Symbol) -> Term:
        return (
            radius
            if symbol.name == RADIUS.name
            else terms.get(symbol) or Variable(symbol.name, REAL)
        )

    body = term_of(formula, meaning)
    if opened.is_inner(body) or formula.free_symbols & set(step.statement.meanings):
        raise UnsoundStepError("an entropy must be a formula in u and in fixed parameters")
    new = sorted(body.variables - opened.variables - {radius}, key=str)
    opened = opened.assuming(*(parameter > 0 for parameter in new))
    result = with_entropy(opened, abstract(radius, body))
    reason = f"for the entropy {plain(formula)}"
    return neaten(finished(result, "entropy", [step], reason, entropy=formula))


def integral_in(opened: Opened) -> Bindings | None:
    """The parts of a hypothesis on the entropy integral whose value is still a parameter."""
    for hypothesis in opened.assumed:
        values = match(cover_lemmas.INTEGRAL_AT_MOST, hypothesis)
        head = values and spine(values[cover_lemmas.VALUE])[0]
        if isinstance(head, Variable) and is_parameter(head):
            return values
    return None


def with_entropy(opened: Opened, formula: Term) -> Opened:
    """The bound that assumes this entropy in place of a value of the integral."""
    if (values := integral_in(opened)) is None:
        raise UnsoundStepError(f"{opened.name} has no entropy integral that is still to be found")
    parameter = values[cover_lemmas.VALUE]
    old = substitute(cover_lemmas.INTEGRAL_AT_MOST, values), parameter >= 0
    values[cover_lemmas.FORMULA_OF_ENTROPY] = formula
    if parameter in formula.variables:
        raise InputError(
            f"the entropy cannot hold {opened.shown(parameter)}, which is its integral"
        )
    # No class meets a negative entropy.
    at_top = apply(formula, _ends(values)[1]) >= 0
    opened = opened.assuming(substitute(ENTROPY, values), without=old)
    opened = opened if opened.knowledge().prove(at_top) else opened.assuming(at_top)
    opened, proof = next(_integrals(opened, values))
    chosen, _ = with_values(opened, {parameter: proof.conclusion.parts[0].parts[-1]})
    return chosen.proving(*conjuncts(proof))


def _ends(values: Bindings) -> tuple[Term, ...]:
    return tuple(values[end] for end in cover_lemmas.ENDS)


def _integrals(opened: Opened, values: Bindings) -> Iterator[tuple[Opened, Theorem]]:
    """Proofs of a value of the integral, the best first, each with what it needs assumed."""
    lower, upper = _ends(values)
    radius, view = fresh(RADIUS, opened.variables), opened.view()
    root = sympy.sqrt(view.expression(apply(values[cover_lemmas.FORMULA_OF_ENTROPY], radius)))
    proposal, is_from_zero = _proposal(root, view.symbol(radius)), view.expression(lower) == 0
    if proposal and is_from_zero and proposal[1].has(sympy.oo, -sympy.oo):
        raise UnsoundStepError(
            f"the integral of {plain(root)} diverges at 0, so it must start above"
        )
    # A proposal may have a function that no formula can hold.
    with suppress(InputError):
        if proposal:
            primitive = abstract(radius, term_of(proposal[0], view.terms.__getitem__))
            known = {**values, cover_lemmas.PRIMITIVE: primitive}
            if is_from_zero:
                limit = term_of(proposal[1], view.terms.__getitem__)
                yield from _by_primitive(opened, known, radius, limit)
            else:
                shorter = opened.assuming(lower < upper, without=[lower <= upper])
                later = opened.assuming(lower > 0, without=[lower >= 0])
                yield from _by_primitive(opened, known, radius, None)
                yield from _by_primitive(shorter, known, radius, apply(primitive, lower))
                yield from _by_primitive(later, known, radius, None)
    proof = applied(cover_lemmas.AS_INTEGRAL, values=values)
    yield opened.assuming(proof.hypotheses[1]), proof


def _by_primitive(
    opened: Opened, values: Bindings, radius: Variable, limit: Term | None
) -> Iterator[tuple[Opened, Theorem]]:
    """The primitive is only a proposal, until its derivative is proved to be large enough."""
    lemma = cover_lemmas.BY_PRIMITIVE if limit is None else cover_lemmas.BY_LIMIT
    lower, upper = _ends(values)
    interval = [radius >= lower if limit is None else radius > lower, radius <= upper]
    inside = Consequences((*(t for t in opened.assumed if not opened.is_inner(t)), *interval))
    primitive = values[cover_lemmas.PRIMITIVE]
    if not all(map(opened.knowledge().prove, conditions_of([limit or Number(0)]))):
        return
    if (slope := derivative(inside, primitive, radius)) is None:
        return
    values = {**values, cover_lemmas.SLOPE: abstract(radius, slope.conclusion.parts[2])}
    goals = [apply(substitute(cover_lemmas.ROOT, values), radius) <= slope.conclusion.parts[2]]
    if limit is not None:
        values[cover_lemmas.LIMIT] = limit
        goals.append(limit <= apply(primitive, radius))
    proofs = [slope, *filter(None, map(inside.prove, goals))]
    if len(proofs) > len(goals):
        everywhere = (quantified(proof, [radius], interval) for proof in proofs)
        yield opened, cut(applied(lemma, values=values), *everywhere)


def _proposal(root: sympy.Expr, radius: sympy.Symbol) -> tuple[sympy.Expr, sympy.Expr] | None:
    """A primitive and its limit at 0, for an integrand that SymPy is quick with."""
    # SymPy takes a root apart only over symbols that it knows to be positive.
    positive = {s: sympy.Dummy(s.name, positive=True) for s in root.free_symbols | {radius}}
    integrand, variable = sympy.expand(sympy.powdenest(root.xreplace(positive))), positive[radius]
    integrand = integrand.replace(sympy.Abs, lambda size: size)
    powers = (part for part in integrand.atoms(sympy.Pow) if not part.exp.is_Integer)
    if any(part.base.has(variable) and part.base != variable for part in powers):
        return None
    if sympy.count_ops(integrand) > _LONGEST_INTEGRAND or integrand.has(sympy.Min, sympy.Max):
        return None
    primitive = sympy.integrate(integrand, variable, conds="none")
    if primitive.has(sympy.Integral, sympy.Piecewise):
        return None
    vanishing = {
        p: 0 for p in primitive.atoms(sympy.Pow) if p.base == variable and p.exp.free_symbols
    }
    limit = sympy.limit(primitive.xreplace(vanishing), variable, 0)
    back = {dummy: symbol for symbol, dummy in positive.items()}
    return primitive.xreplace(back), limit.xreplace(back)
