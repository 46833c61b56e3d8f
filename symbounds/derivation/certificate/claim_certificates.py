"""The certificate of one claim that was put to the prover."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import find_point
from symbounds.algebra.reductions import Method
from symbounds.coq.batch import BatchLemma
from symbounds.coq.coq_text import CoqPrinter, wrapped
from symbounds.core.domain import Domain
from symbounds.core.symbols import in_order
from symbounds.derivation.certificate.argument_proofs import argued_lemmas
from symbounds.derivation.certificate.arithmetic_proofs import Arithmetic, arithmetic_lemma
from symbounds.derivation.certificate.export import Certificate
from symbounds.derivation.certificate.replay import ReplayWriter
from symbounds.kernel.theorem import Theorem
from symbounds.terms.binders import SUM
from symbounds.terms.definedness import conditions_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.logic import TRUE, for_some
from symbounds.terms.substitution import fresh, opened
from symbounds.terms.sympy_view import atoms
from symbounds.terms.tree import IS_INTEGER, REAL, Abstraction, Term, Variable
from symbounds.verification.witness import NO_EXAMPLE


def relation_certificate(
    relation: Relational, domain: Domain, method: Method | None = None
) -> Certificate:
    """That both sides are defined and so related, and that the conditions can hold together."""
    facts, goal, read = _as_terms(relation, domain)
    steps = argued_lemmas(facts, goal, method, read) if method else [arithmetic_lemma(facts, goal)]
    defined = {f"defined_{k}": step for k, step in enumerate(_defined(facts, goal), 1)}
    theorems = (
        step._replace(lemma=replace(step.lemma, name=name, keyword="Theorem"))
        for name, step in {**defined, "claim": steps[-1]}.items()
    )
    steps = [*steps[:-1], *theorems]
    gaps = [f"{step.lemma.name}: {step.gap}" for step in steps if step.gap]
    if (example := _example(domain)) is None:
        gaps.append("nonvacuous: no point was found that meets the conditions")
    lemmas = (*(step.lemma for step in steps), replace(example or NO_EXAMPLE, keyword="Theorem"))
    return Certificate(lemmas, (), (), tuple(gaps), ("",) * len(lemmas))


def theorem_certificate(theorem: Theorem, remark: str) -> Certificate:
    """A theorem of the kernel as `claim`. No example is sought that meets its hypotheses."""
    replay = ReplayWriter()
    replay.state(theorem, "claim")
    *lemmas, claim = replay.lemmas
    return Certificate(
        (*lemmas, replace(claim, keyword="Theorem")),
        tuple(dict.fromkeys(replay.cited)),
        (),
        tuple(f"{name}: {gap}" for name, gap in replay.gaps.items()),
        (*("",) * len(lemmas), remark),
    )


def relation_steps(relation: Relational, domain: Domain) -> list[Arithmetic]:
    """That both sides are defined, and so related, wherever the domain's conditions hold."""
    facts, goal, _ = _as_terms(relation, domain)
    return [*_defined(facts, goal), arithmetic_lemma(facts, goal)]


def _as_terms(
    relation: Relational, domain: Domain
) -> tuple[list[Term], Term, Callable[[sympy.Basic], Term]]:
    """The facts, the goal, and what reads another formula in the same variables."""
    variables = _variables(relation, *domain.conditions)
    read = partial(term_of, meaning=variables.__getitem__)
    return _facts(domain, variables), read(relation), read


def _defined(facts: Sequence[Term], formula: Term) -> Iterator[Arithmetic]:
    """The conditions of a formula, and those of each term of its sums."""
    yield from (arithmetic_lemma(facts, each) for each in conditions_of([formula]))
    for total in dict.fromkeys(atom for atom in atoms(formula) if atom.is_a(SUM)):
        terms, lower, upper = total.parts
        assert isinstance(terms, Abstraction)
        limits = (IS_INTEGER(lower), IS_INTEGER(upper), lower <= upper + 1)
        yield from (arithmetic_lemma(facts, each) for each in limits if each.variables)
        taken = formula.variables.union(*(fact.variables for fact in facts))
        index, term = opened(terms, taken)
        yield from _defined([*facts, IS_INTEGER(index), lower <= index, index <= upper], term)


def _variables(*relations: Relational) -> dict[sympy.Symbol, Variable]:
    variables: dict[sympy.Symbol, Variable] = {}
    for symbol in in_order(sympy.Tuple(*relations).free_symbols):
        variables[symbol] = fresh(Variable(symbol.name, REAL), variables.values())
    return variables


def _facts(domain: Domain, variables: dict[sympy.Symbol, Variable]) -> list[Term]:
    stated = [term_of(each, variables.__getitem__) for each in domain.conditions]
    whole = [IS_INTEGER(variables[symbol]) for symbol in variables if symbol in domain.integers]
    # In Python a condition holds only where it is defined. In Coq `sqrt x >= 0` always holds.
    tacit = (condition for condition in conditions_of(stated) if condition.variables)
    return list(dict.fromkeys([*whole, *stated, *tacit]))


def _example(domain: Domain) -> BatchLemma | None:
    variables, printer = _variables(*domain.conditions), CoqPrinter()
    if (point := find_point(domain, variables)) is None:
        return None
    statement = printer.write(for_some([*variables.values()], TRUE, _facts(domain, variables)))
    values = (printer.argument(term_of(point[s], variables.__getitem__)) for s in variables)
    each = "first [ exact I | arithmetic | number 96%positive ]"
    proof = [*(f"exists {value}." for value in values), f"repeat apply conj; {each}."]
    return BatchLemma("nonvacuous", wrapped(statement), proof)
