"""Have Coq check many derivations and plain claims in one run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import sympy
from sympy.core.relational import Relational

from symbounds.coq.batch import Lemma, Outcome, check_batch
from symbounds.coq.build import Progress, no_progress
from symbounds.coq.printing import NotWrittenError
from symbounds.core.domain import Domain
from symbounds.core.errors import InputError
from symbounds.core.symbols import in_order
from symbounds.derivation.certificate.arithmetic import arithmetic_lemma
from symbounds.derivation.certificate.export import export
from symbounds.derivation.steps import Step
from symbounds.terms.definedness import conditions_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.substitution import fresh
from symbounds.terms.tree import IS_INTEGER, REAL, Variable
from symbounds.verification import tie


@dataclass(frozen=True)
class Claim:
    """A derivation, some relations that each hold on a domain, or both."""

    derivation: Step | None = None
    relations: Sequence[tuple[Relational, Domain]] = ()


def certify(claims: Iterable[Claim], *, progress: Progress = no_progress) -> list[Outcome]:
    """Coq's outcome for each claim. One that is not accepted is not certified, and may be true."""
    pieces, cited, unwritten = [], set(), {}
    for number, claim in enumerate(claims):
        try:
            lemmas, theorems = _lemmas(claim)
            pieces.append(lemmas)
            cited |= set(theorems)
        except (NotWrittenError, InputError) as error:
            unwritten[number] = Outcome("claim", str(error))
    checked = iter(check_batch(tie.preamble(cited), pieces, progress=progress))
    return [unwritten.get(k) or next(checked) for k in range(len(pieces) + len(unwritten))]


def _lemmas(claim: Claim) -> tuple[list[Lemma], Sequence[str]]:
    steps = (lemma for relation, domain in claim.relations for lemma in _relation(relation, domain))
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


def _relation(relation: Relational, domain: Domain) -> Iterator[Lemma]:
    """That both sides are defined, and so related, wherever the domain's conditions hold."""
    variables: dict[sympy.Symbol, Variable] = {}
    for symbol in in_order(sympy.Tuple(relation, *domain.conditions).free_symbols):
        variables[symbol] = fresh(Variable(symbol.name, REAL), variables.values())
    goal, *stated = (
        term_of(each, variables.__getitem__) for each in (relation, *domain.conditions)
    )
    whole = [IS_INTEGER(variables[symbol]) for symbol in variables if symbol in domain.integers]
    # In Python a condition holds only where it is defined. In Coq `sqrt x >= 0` always holds.
    tacit = (condition for condition in conditions_of(stated) if condition.variables)
    facts = list(dict.fromkeys([*whole, *stated, *tacit]))
    for each in (*conditions_of([goal]), goal):
        yield arithmetic_lemma(facts, each).lemma
