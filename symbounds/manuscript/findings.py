"""What a check says about each claim, and about the run as a whole."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, partial
from operator import getitem
from typing import Any, NamedTuple

from symbounds.core.moved import moved_to
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.spans import Span

__getattr__ = moved_to(CheckResult="symbounds.manuscript.check")


class Verdict(StrEnum):
    MATCHES = "matches"
    WEAKER = "weaker"
    UNSUPPORTED = "unsupported"
    FALSE = "false"
    MALFORMED = "malformed"
    UNDECIDED = "undecided"
    SKIPPED = "skipped"


ACCEPTED = frozenset({Verdict.MATCHES, Verdict.WEAKER})
AS_A_BOUND = "checked as a bound on"
"""How a detail opens if the verdict is on an earlier member of the chain, and not on the link."""
NOT_READ = "`{}` may change the value of what stands beside it, and was not read"
FLAGGED = frozenset({Verdict.UNSUPPORTED, Verdict.FALSE, Verdict.MALFORMED})


@dataclass(frozen=True)
class Evidence:
    """Why a claim was accepted, in the form that Coq replays.

    Each of the `inequalities` is a SymPy relation and the `Domain` on which it was proved. `link`
    is a `ProvedLink`, for a claim that the rules for steps accepted.
    """

    derive: Callable[[], Any] | None = field(default=None, compare=False)
    inequalities: tuple[tuple[Any, Any], ...] = ()
    link: Any = field(default=None, compare=False)

    @cached_property
    def bound(self) -> Any:
        """The derived `Bound` that the claim rests on, if any. Only a replay needs it built."""
        return self.derive() if self.derive else None

    def __reduce__(self) -> tuple[Any, ...]:
        """A closure cannot be pickled, so a copy gets the bound itself."""
        derive = self.derive and partial(getitem, (self.bound,), 0)
        return Evidence, (derive, self.inequalities)


class Replay(NamedTuple):
    """What Coq was asked about a claim.

    `failure` says why it was not replayed, which is no sign that it is wrong. For a step,
    `statement` is the theorem given to Coq, and `standing` describes those of its hypotheses that
    are neither facts of the text nor guesses.
    """

    failure: str = ""
    statement: str = ""
    standing: tuple[str, ...] = ()


class WrittenLink(NamedTuple):
    """One link of a chain in the author's LaTeX, with macros expanded.

    `chain` is the place of the chain's first link, which all its links share.
    """

    chain: Span
    left: str
    sign: str
    right: str


@dataclass(frozen=True)
class Finding:
    """The verdict on one claim.

    `read_as` and `suggestion` are LaTeX. `witness` maps the author's symbols to exact values. A
    `vacuous` claim is true, but its bound is never below the trivial one. `replayed` says whether
    Coq accepted the evidence, and is None unless Coq was asked. An `aborted` claim is undecided
    because of an internal error, or because it ran out of time or memory.

    `message` is a headline, and `details` are the sentences beneath it. `guessed` has the
    assumptions of an accepted claim that the text does not state, and `uses` the places of those
    that it does. A relation that is only assumed, defined, sought or denied is not `asserted`.
    """

    span: Span = field(repr=False)
    verdict: Verdict
    message: str
    theorem: str | None = None
    read_as: str = ""
    assumptions: tuple[str, ...] = ()
    witness: Mapping[str, str] | None = None
    suggestion: str | None = None
    vacuous: bool = False
    evidence: Evidence | None = field(default=None, repr=False, compare=False)
    replayed: bool | None = None
    aborted: bool = False
    details: tuple[str, ...] = ()
    guessed: tuple[str, ...] = ()
    uses: tuple[Span, ...] = field(default=(), repr=False)
    asserted: bool = True
    written: WrittenLink | None = field(default=None, repr=False, compare=False)
    replay: Replay = field(default=Replay(), repr=False, compare=False)

    @property
    def path(self) -> str:
        return self.span.source.path

    @property
    def cell(self) -> int | None:
        """In a notebook, the cell within which `line` counts."""
        return self.span.source.cell

    @property
    def line(self) -> int:
        return self.span.first[0]

    @property
    def column(self) -> int:
        return self.span.first[1]

    @property
    def flagged(self) -> bool:
        return self.verdict in FLAGGED

    @property
    def is_checked(self) -> bool:
        """Whether it has a verdict one way or the other."""
        return self.verdict in ACCEPTED or self.flagged

    def fails(self, *, strict: bool = False, no_guesses: bool = False) -> bool:
        is_open = (strict and self.verdict is Verdict.UNDECIDED) or (no_guesses and self.guessed)
        return self.flagged or bool(is_open)


@dataclass(frozen=True)
class Findings:
    """The findings of one run in reading order, and the problems met on the way."""

    findings: tuple[Finding, ...]
    problems: tuple[Problem, ...] = ()
    files: int = 0

    @property
    def summary(self) -> dict[str, int]:
        """The number of findings with each verdict."""
        counts = Counter(finding.verdict for finding in self.findings)
        return {verdict.value: counts[verdict] for verdict in Verdict}

    @property
    def checked(self) -> int:
        """The number of claims that were recognised."""
        return sum(finding.verdict is not Verdict.SKIPPED for finding in self.findings)

    @property
    def coverage(self) -> dict[str, int]:
        """How many relations the text asserts, and how many of them were accepted or flagged."""
        return {
            "asserted": sum(finding.asserted for finding in self.findings),
            "checked": sum(finding.is_checked for finding in self.findings),
        }

    @property
    def unchecked(self) -> tuple[Finding, ...]:
        """The asserted relations without a verdict."""
        return tuple(one for one in self.findings if one.asserted and not one.is_checked)

    @property
    def complete(self) -> bool:
        """Whether every file could be read to its end."""
        return not any(problem.error for problem in self.problems)

    def fails(self, *, strict: bool = False, no_guesses: bool = False) -> bool:
        """Whether a claim is flagged.

        If `strict`, all must be decided too. With `no_guesses`, no assumption may be guessed.
        """
        failed = any(one.fails(strict=strict, no_guesses=no_guesses) for one in self.findings)
        return failed or (strict and self.checked == 0)

    def passed(self, *, strict: bool = False, no_guesses: bool = False) -> bool:
        """Whether all was read, nothing `fails`, and Coq replayed all that it was asked to."""
        is_replayed = all(one.replayed is not False for one in self.findings)
        return (
            self.complete and is_replayed and not self.fails(strict=strict, no_guesses=no_guesses)
        )
