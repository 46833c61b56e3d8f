"""Have Coq check the evidence for every accepted claim, in one run."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from symbounds.coq.batch import Outcome
from symbounds.core.errors import SymboundsError
from symbounds.derivation.certificate.plain_claims import PlainClaim, certify
from symbounds.manuscript.assembly.link_theorems import assembled
from symbounds.manuscript.containment import Failure, contained
from symbounds.manuscript.findings import ACCEPTED, Evidence, Finding, Replay


def replayed(findings: Iterable[Finding]) -> list[Finding]:
    """The findings, with each accepted one marked by whether Coq agreed, and if not, why not."""
    result = list(findings)
    asked: dict[int, tuple[PlainClaim, Replay]] = {}
    for at, finding in enumerate(result):
        if finding.verdict in ACCEPTED:
            written = _written(finding.evidence)
            if isinstance(written, Failure):
                result[at] = replace(finding, replayed=False, replay=Replay(written.reason))
            else:
                asked[at] = written
    outcomes = certify(claim for claim, _ in asked.values())
    for (at, (_, replay)), outcome in zip(asked.items(), outcomes, strict=True):
        replay = replay if outcome.accepted else Replay(_objection(outcome))
        result[at] = replace(result[at], replayed=outcome.accepted, replay=replay)
    return result


def _written(evidence: Evidence | None) -> tuple[PlainClaim, Replay] | Failure:
    """The kernel's work and the writing each have the time of one claim."""
    if evidence is None:
        return Failure("it has no proof in a form that Coq could follow")
    made = contained(partial(_claim, evidence), refusals=(SymboundsError,))
    if isinstance(made, Failure):
        return made
    claim, standing = made
    written = contained(lambda: claim.written[0], refusals=(SymboundsError,))
    if isinstance(written, Failure):
        return written
    return claim, Replay(
        statement=written[-1].statement if claim.theorem else "", standing=standing
    )


def _claim(evidence: Evidence) -> tuple[PlainClaim, tuple[str, ...]]:
    if evidence.link is not None:
        theorem, standing = assembled(evidence.link)
        return PlainClaim(theorem=theorem), standing
    return PlainClaim(evidence.bound and evidence.bound.step, evidence.inequalities), ()


def _objection(outcome: Outcome) -> str:
    if outcome.message.startswith("Timeout"):
        return "Coq ran out of time"
    return f"Coq could not follow a step, and says: {outcome.message[:200].rstrip('.')}"
