"""Have Coq check the evidence for every accepted claim, in one run."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from symbounds.core.errors import SymboundsError
from symbounds.derivation.certificate.claims import Claim, certify
from symbounds.manuscript.containment import Failure, contained
from symbounds.manuscript.findings import ACCEPTED, Evidence, Finding, Replay


def replayed(findings: Iterable[Finding]) -> list[Finding]:
    """The findings, with each accepted one marked by whether Coq agreed."""
    result = list(findings)
    claims: dict[int, Claim] = {}
    for at, finding in enumerate(result):
        if finding.verdict in ACCEPTED:
            claim = contained(partial(_claim, finding.evidence))
            if isinstance(claim, Failure):
                result[at] = replace(finding, replayed=False, replay=Replay(claim.reason))
            else:
                claims[at] = claim
    for at, outcome in zip(claims, certify(claims.values()), strict=True):
        result[at] = replace(result[at], replayed=outcome.accepted, replay=Replay(outcome.message))
    return result


def _claim(evidence: Evidence | None) -> Claim:
    """An empty claim is never accepted, which is right for evidence that cannot be built."""
    if evidence is None:
        return Claim()
    try:
        bound = evidence.bound
    except SymboundsError:
        return Claim()
    return Claim(bound and bound.step, evidence.inequalities)
