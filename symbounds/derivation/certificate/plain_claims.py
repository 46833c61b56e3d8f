"""Have Coq check many claims in one run: derivations, relations and theorems."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sympy.core.relational import Relational

from symbounds.coq.batch import BatchLemma, Outcome, check_batch
from symbounds.coq.build import Progress, no_progress
from symbounds.coq.coq_text import NotWrittenError
from symbounds.core.domain import Domain
from symbounds.core.errors import InputError
from symbounds.derivation.certificate.claim_certificates import relation_steps
from symbounds.derivation.certificate.export import export
from symbounds.derivation.certificate.replay import ReplayWriter
from symbounds.derivation.steps import Step
from symbounds.kernel.theorem import Theorem
from symbounds.verification import tie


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
    steps = (s for relation, domain in claim.relations for s in relation_steps(relation, domain))
    lemmas = [replace(step.lemma, name=f"relation_{k}") for k, step in enumerate(steps, 1)]
    if claim.derivation is None:
        if not lemmas:
            raise NotWrittenError("there is nothing to check")
        return lemmas, ()
    certificate = export(claim.derivation)
    # Coq may still find a step of arithmetic by itself.
    if gaps := [gap for gap in certificate.not_certified if not gap.startswith("arithmetic")]:
        raise NotWrittenError(gaps[0])
    return [*certificate.lemmas, *lemmas], certificate.cited
