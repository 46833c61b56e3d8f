"""Coq's proof of one step of arithmetic, which the kernel took from the oracle."""

from collections.abc import Iterable, Iterator, Sequence

import sympy

from symbounds.coq.batch import Lemma
from symbounds.coq.printing import CoqPrinter, in_reading_order, wrapped
from symbounds.core.domain import Domain
from symbounds.derivation.certificate.inequalities import inequality_proof
from symbounds.derivation.certificate.numbers import bits_for, bounds_on_constants, bounds_on_parts
from symbounds.terms.from_sympy import term_of
from symbounds.terms.logic import EQUAL
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import fresh, subterms
from symbounds.terms.tree import (
    ADD,
    AT_LEAST,
    AT_MOST,
    IS_INTEGER,
    NATURAL,
    SUBTRACT,
    Application,
    Number,
    Term,
    Variable,
)
from symbounds.terms.view import View, atoms, is_comparison

_DIGITS = 40


def arithmetic_lemma(facts: Sequence[Term], goal: Term) -> tuple[Lemma, list[Term]]:
    """The step with a variable for each atom, as yet unnamed, and the atoms to apply it at."""
    names: dict[Term, Variable] = {}
    found = list(dict.fromkeys(atom for term in (goal, *facts) for atom in atoms(term)))
    for atom in found:
        taken = (*names.values(), *(other for other in found if isinstance(other, Variable)))
        names[atom] = (
            atom if isinstance(atom, Variable) else fresh(Variable("q", sort_of(atom)), taken)
        )

    def general(term: Term) -> Term:
        if term in names or not isinstance(term, Application):
            return names.get(term, term)
        return Application(term.operator, tuple(map(general, term.arguments)))

    facts, goal, printer = list(map(general, facts)), general(goal), CoqPrinter()
    variables = in_reading_order(names.values())
    statement = printer.statement(variables, facts, goal)
    ways = " | ".join(f"solve [ {way} ]" for way in _ways(facts, goal, printer))
    proof = [
        "intros; open_assumptions.",
        wrapped(f"first [ {ways} ]." if "| solve" in ways else f"{ways[8:-2]}."),
    ]
    of_variable = {variable: atom for atom, variable in names.items()}
    return Lemma("", statement, proof), [of_variable[variable] for variable in variables]


def _ways(facts: Sequence[Term], goal: Term, printer: CoqPrinter) -> Iterator[str]:
    """Tactics that may prove the goal, the likeliest first."""
    if not goal.variables and is_comparison(goal) and _has_functions(goal):
        yield "; ".join([*bounds_on_parts(goal, printer, _DIGITS), f"number {bits_for(_DIGITS)}"])
    parts = [step for term in (goal, *facts) for step in bounds_on_parts(term, printer, _DIGITS)]
    is_hard = goal.is_a(AT_MOST, AT_LEAST, EQUAL) and _has_functions(goal) and goal.variables
    is_sign = any(isinstance(side, Number) for side in goal.parts)
    quick = "; ".join([*dict.fromkeys(parts), "arithmetic"])
    yield from [quick] * (is_sign or not is_hard)
    if is_hard:
        yield "; ".join([*dict.fromkeys(parts), *_by_evidence(facts, goal, printer), "lra"])
    yield from [quick] * bool(is_hard and not is_sign)


def _has_functions(term: Term) -> bool:
    return any(isinstance(part, Application) and part.operator.sympy for part in subterms(term))


def _by_evidence(facts: Iterable[Term], goal: Term, printer: CoqPrinter) -> Iterator[str]:
    """The prover says how the terms pair off, in SymPy's spelling of them."""
    view = View()
    relation = view.relation(goal)
    conditions = tuple(view.relation(fact) for fact in facts if is_comparison(fact))
    whole = {view.expression(fact.parts[0]) for fact in facts if fact.is_a(IS_INTEGER)}
    naturals = [symbol for atom, symbol in view.symbols.items() if sort_of(atom) == NATURAL]
    signs = (sympy.Ge(symbol, 0, evaluate=False) for symbol in naturals)
    domain = Domain((*conditions, *signs), frozenset({*whole, *naturals}))

    def spelled(expression: sympy.Expr) -> Term:
        return term_of(expression, view.terms.__getitem__)

    if goal.is_a(AT_MOST, AT_LEAST):
        yield from bounds_on_constants(spelled(relation), printer)
    yield from inequality_proof(relation, domain, lambda x: printer.argument(spelled(x)))
    for side in goal.parts:
        for summand in _summands(side):
            if (other := spelled(view.expression(summand))) != summand:
                yield f"assert ({printer.write(EQUAL(summand, other))}) by (read_wholes; equal)"


def _summands(term: Term) -> list[Term]:
    is_sum = term.is_a(ADD, SUBTRACT)
    return [summand for part in term.parts for summand in _summands(part)] if is_sum else [term]
