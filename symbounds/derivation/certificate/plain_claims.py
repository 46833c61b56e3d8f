"""Plain claims for Coq: one as a certificate, or many with derivations in one run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import find_point, prove
from symbounds.coq.batch import BatchLemma, Outcome, check_batch
from symbounds.coq.build import Progress, no_progress
from symbounds.coq.coq_text import CoqPrinter, NotWrittenError, wrapped
from symbounds.core.domain import Domain
from symbounds.core.errors import InputError
from symbounds.core.symbols import in_order
from symbounds.derivation.certificate.arithmetic_proofs import Arithmetic, arithmetic_lemma
from symbounds.derivation.certificate.export import Certificate, export
from symbounds.derivation.certificate.replay import ReplayWriter
from symbounds.derivation.steps import Step
from symbounds.kernel.theorem import Theorem
from symbounds.terms.definedness import conditions_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.logic import TRUE, for_some
from symbounds.terms.substitution import fresh
from symbounds.terms.tree import IS_INTEGER, REAL, Term, Variable
from symbounds.verification import tie
from symbounds.verification.witness import NO_EXAMPLE


@dataclass(frozen=True)
class PlainClaim:
    """A derivation, some relations that each hold on a domain, or both; or else a theorem."""

    derivation: Step | None = None
    relations: Sequence[tuple[Relational, Domain]] = ()
    theorem: Theorem | None = None

    @cached_property
    def written(self) -> tuple[list[BatchLemma], Sequence[str]]:
        """Its lemmas, and the names of the library's theorems that they cite."""
        return _lemmas(self)


def certify(claims: Iterable[PlainClaim], *, progress: Progress = no_progress) -> list[Outcome]:
    """Coq's outcome for each claim. One that is not accepted is not certified, and may be true."""
    pieces, cited, unwritten = [], set(), {}
    for number, claim in enumerate(claims):
        try:
            lemmas, theorems = claim.written
            pieces.append(lemmas)
            cited |= set(theorems)
        except (NotWrittenError, InputError) as error:
            unwritten[number] = Outcome("claim", str(error))
    checked = iter(check_batch(tie.preamble(cited), pieces, progress=progress))
    return [unwritten.get(k) or next(checked) for k in range(len(pieces) + len(unwritten))]


def _lemmas(claim: PlainClaim) -> tuple[list[BatchLemma], Sequence[str]]:
    if claim.theorem is not None:
        replay = ReplayWriter()
        replay.state(claim.theorem, "claim")
        return replay.lemmas, replay.cited
    steps = (s.lemma for relation, domain in claim.relations for s in _relation(relation, domain))
    lemmas = [replace(lemma, name=f"relation_{k}") for k, lemma in enumerate(steps, 1)]
    if claim.derivation is None:
        if not lemmas:
            raise NotWrittenError("there is nothing to check")
        return lemmas, ()
    certificate = export(claim.derivation)
    # Coq may still find a step of arithmetic by itself.
    if gaps := [gap for gap in certificate.not_certified if not gap.startswith("arithmetic")]:
        raise NotWrittenError(gaps[0])
    return [*certificate.lemmas, *lemmas], certificate.cited


def relation_certificate(relation: Relational, domain: Domain) -> Certificate:
    """That both sides are defined and so related, and that the conditions can hold together."""
    *defined, claim = _relation(relation, domain)
    named = {f"defined_{k}": step for k, step in enumerate(defined, 1)} | {"claim": claim}
    lemmas = [replace(step.lemma, name=name, keyword="Theorem") for name, step in named.items()]
    gaps = [f"{name}: {step.gap}" for name, step in named.items() if step.gap]
    if relation.rel_op == "!=" or not prove(relation, domain):
        gaps = ["claim: Coq cannot follow the argument that was used"]
    if (example := _example(domain)) is None:
        gaps.append("nonvacuous: no point was found that meets the conditions")
    lemmas.append(replace(example or NO_EXAMPLE, keyword="Theorem"))
    return Certificate(tuple(lemmas), (), (), tuple(gaps), ("",) * len(lemmas))


def _relation(relation: Relational, domain: Domain) -> Iterator[Arithmetic]:
    """That both sides are defined, and so related, wherever the domain's conditions hold."""
    variables = _variables(relation, *domain.conditions)
    goal, facts = term_of(relation, variables.__getitem__), _facts(domain, variables)
    return (arithmetic_lemma(facts, each) for each in (*conditions_of([goal]), goal))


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
