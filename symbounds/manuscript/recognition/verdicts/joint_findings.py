"""One finding on a claim that was judged in parts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from symbounds.manuscript.findings import Finding, Verdict

T = TypeVar("T")


def accepted_together(findings: Sequence[Finding], message: str) -> Finding:
    """All the parts were accepted. Coq replays one derivation for a claim, and so not this one."""
    return replace(
        findings[-1],
        verdict=Verdict.WEAKER,
        message=message,
        theorem="+".join(_each_once([finding.theorem] for finding in findings if finding.theorem)),
        read_as=", \\quad ".join(finding.read_as or "" for finding in findings),
        details=(),
        suggestion=None,
        assumptions=_each_once(finding.assumptions for finding in findings),
        guessed=_each_once(finding.guessed for finding in findings),
        uses=_each_once(finding.uses for finding in findings),
        evidence=None,
    )


def _each_once(groups: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))
