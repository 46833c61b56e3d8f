"""Have Coq check many derivations and plain claims in one run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import sympy
from sympy.core.relational import Relational

from symbounds.coq.batch import Lemma, Outcome, check_batch
from symbounds.coq.build import Progress, no_progress
from symbounds.coq.scope import Binder, symbol_name
from symbounds.coq.statements import Layer
from symbounds.coq.terms import Level, Printer, Term, UnprintableError
from symbounds.core.domain import Domain
from symbounds.core.errors import LimitError
from symbounds.core.symbols import in_order
from symbounds.derivation.certificate.export import export
from symbounds.derivation.certificate.inequalities import inequality_proof, with_tacit_conditions
from symbounds.derivation.certificate.numbers import bits_for, bounds_on_parts
from symbounds.derivation.certificate.script import introduce
from symbounds.derivation.steps import Step
from symbounds.verification import tie

_DIGITS = 40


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
        except (UnprintableError, LimitError) as error:
            unwritten[number] = Outcome("claim", str(error))
    checked = iter(check_batch(tie.preamble(cited, "Certificate"), pieces, progress=progress))
    return [unwritten.get(k) or next(checked) for k in range(len(pieces) + len(unwritten))]


def _lemmas(claim: Claim) -> tuple[list[Lemma], Sequence[str]]:
    numbered = enumerate(claim.relations, 1)
    lemmas = [_relation(f"relation_{k}", relation, domain) for k, (relation, domain) in numbered]
    if claim.derivation is None:
        if not lemmas:
            raise UnprintableError("there is nothing to check")
        return lemmas, ()
    certificate = export(claim.derivation)
    if certificate.not_certified:
        raise UnprintableError(certificate.not_certified[0])
    return [*certificate.lemmas, *lemmas], certificate.cited


def _relation(name: str, relation: Relational, domain: Domain) -> Lemma:
    """That both sides are defined, and so related, wherever the domain's conditions hold."""
    domain = Domain(with_tacit_conditions(domain.conditions, domain), domain.integers)
    symbols = in_order(relation.free_symbols.union(*(c.free_symbols for c in domain.conditions)))
    printer = Printer(lambda symbol: Term(symbol_name(symbol), Level.ATOM), lambda _: None)
    whole = (f"is_integer {symbol_name(s)}" for s in symbols if s in domain.integers)
    binders = tuple(Binder(symbol_name(symbol), "R") for symbol in symbols)
    layer = Layer(binders, (*whole, *map(printer.relation, domain.conditions)))
    goals = " /\\\n  ".join([printer.relation(relation), *printer.domain_goals(relation.args)])
    if relation.free_symbols:
        proof = [*inequality_proof(relation, domain, printer), "repeat apply conj; in_domain."]
    else:
        parts = bounds_on_parts(sympy.Tuple(*relation.args), {}, printer, _DIGITS)
        proof = [*parts, f"repeat apply conj; first [ number {bits_for(_DIGITS)} | in_domain ]."]
    return Lemma(
        name, layer.for_all(goals, "\n  "), [introduce(layer), "open_assumptions.", *proof]
    )
