"""Have Coq check the evidence for every accepted claim, in one run."""

from collections.abc import Iterable
from dataclasses import replace

from symbounds.core.errors import SymboundsError
from symbounds.derivation.certificate.claims import Claim, certify
from symbounds.manuscript.findings import ACCEPTED, Evidence, Finding


def replayed(findings: Iterable[Finding]) -> list[Finding]:
    """The findings, with each accepted one marked by whether Coq agreed."""
    result = list(findings)
    claims = {at: _claim(f.evidence) for at, f in enumerate(result) if f.verdict in ACCEPTED}
    for at, outcome in zip(claims, certify(claims.values()), strict=True):
        result[at] = replace(result[at], replayed=outcome.accepted)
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
