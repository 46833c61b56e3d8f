"""Coq's proof of one step of arithmetic, which the kernel took from the oracle."""

from collections.abc import Sequence
from typing import NamedTuple

from symbounds.coq.batch import BatchLemma
from symbounds.coq.coq_text import CoqPrinter, NotWrittenError, in_reading_order, wrapped
from symbounds.derivation.certificate.evidence.whole_proofs import followed
from symbounds.derivation.certificate.numbers import bits_for, bounds_on_parts
from symbounds.terms.logic import EQUAL
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import fresh, subterms
from symbounds.terms.sympy_view import atoms, is_comparison
from symbounds.terms.tree import (
    ADD,
    SUBTRACT,
    Application,
    Number,
    Term,
    Variable,
)

_DIGITS = 40
# Where the prover's steps take more lines than this, Coq's own search tends to be the slower.
_FEW_LINES = 50
# A longer sum that is compared with a number is no mere sign: its terms may have to cancel.
_FEW_NODES = 8


class Arithmetic(NamedTuple):
    """`gap` says why the prover's steps are missing, if Coq is left to search for a hard proof."""

    lemma: BatchLemma
    atoms: list[Term]
    gap: str


def arithmetic_lemma(facts: Sequence[Term], goal: Term) -> Arithmetic:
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
    proof, gap = _proof(variables, facts, goal, printer)
    of_variable = {variable: atom for atom, variable in names.items()}
    return Arithmetic(BatchLemma("", statement, proof), [of_variable[v] for v in variables], gap)


def _proof(
    variables: Sequence[Variable], facts: Sequence[Term], goal: Term, printer: CoqPrinter
) -> tuple[list[str], str]:
    """Coq's own tactics take the easy goals, and it follows the prover through the rest."""
    parts = [step for term in (goal, *facts) for step in bounds_on_parts(term, printer, _DIGITS)]
    quick = "; ".join(["open_assumptions", *dict.fromkeys(parts), "arithmetic"])
    if not is_comparison(goal) or goal in facts:
        return _first(quick), ""
    if not goal.variables and _has_functions(goal):
        own = [*bounds_on_parts(goal, printer, _DIGITS), f"number {bits_for(_DIGITS)}"]
        return _first("; ".join(own), quick), ""
    uses_equation = any(fact.is_a(EQUAL) for fact in facts)
    if not _has_functions(goal) and (
        not goal.variables or (goal.is_a(EQUAL) and not uses_equation)
    ):
        return _first(quick), ""
    has_terms = any(side.is_a(ADD, SUBTRACT) and side.size > _FEW_NODES for side in goal.parts)
    is_sign = any(isinstance(side, Number) for side in goal.parts) and not has_terms
    is_easy = is_sign or not _has_functions(goal)
    try:
        tactics, is_plain = followed(variables, facts, goal, printer)
    except NotWrittenError as error:
        return _first(quick), "" if is_easy else str(error)
    is_short = is_easy and is_plain and len(tactics) <= _FEW_LINES
    if is_short and not (uses_equation or goal.is_a(EQUAL)):
        return _first(quick), ""
    # One sentence, since a top level prints the growing context after each.
    steps = ";\n  ".join(map(wrapped, tactics))
    if is_short or (goal.is_a(EQUAL) and is_easy):
        return ["intros.", f"first [ lra | solve [ {steps} ] | {wrapped(quick)} ]."], ""
    return ["intros.", f"first [ lra | {steps} ]." if is_easy else f"{steps}."], ""


def _first(*ways: str) -> list[str]:
    solved = " | ".join(f"solve [ {way} ]" for way in ways)
    return ["intros.", wrapped(f"first [ {solved} ]." if len(ways) > 1 else f"{ways[0]}.")]


def _has_functions(term: Term) -> bool:
    return any(isinstance(part, Application) and part.operator.sympy for part in subterms(term))
