"""The verdicts so far, and a record of which of them each later verdict relied on.

The record lets the stretches of a manuscript be judged apart. A verdict that was reached without
knowing the earlier ones still stands if they turn out as it took them to be.
"""

from collections.abc import Callable
from typing import NamedTuple

from symbounds.manuscript.diagnosis.slips import Slip
from symbounds.manuscript.findings import Finding
from symbounds.manuscript.justification.failure_events import LikelyEvents
from symbounds.manuscript.outline.links import Link


class LinkStanding(NamedTuple):
    """What a later step may ask of a link. It has `events` once the rules for steps proved it.

    One that `is_conditional` was shown from an antecedent that is not checked, so nor is it.
    One that `is_loose` was shown by a rule that is an equation only in trivial cases.
    """

    is_flagged: bool = False
    is_checked: bool = False
    slip: Slip | None = None
    events: LikelyEvents | None = None
    is_conditional: bool = False
    is_loose: bool = False


class Judgement(NamedTuple):
    """A link's finding, with the standings and flags of other links that it took for granted."""

    finding: Finding
    standing: LinkStanding
    standings: dict[Link, LinkStanding]
    flags: dict[Link, bool]


class VerdictLog:
    def __init__(self) -> None:
        self._findings: dict[Link, Finding] = {}
        self._standings: dict[Link, LinkStanding] = {}
        self._asked: tuple[dict[Link, LinkStanding], dict[Link, bool]] = {}, {}

    def finding(self, link: Link) -> Finding:
        return self._findings[link]

    def enter(self, link: Link, finding: Finding, standing: LinkStanding = LinkStanding()) -> None:  # noqa: B008
        self._findings[link] = finding
        is_checked = finding.is_checked and not standing.is_conditional
        self._standings[link] = standing._replace(is_flagged=finding.flagged, is_checked=is_checked)

    def standing(self, link: Link) -> LinkStanding:
        return self._asked[0].setdefault(link, self._peek(link))

    def is_flagged(self, link: Link) -> bool:
        return self._asked[1].setdefault(link, self._peek(link).is_flagged)

    def judged(self, link: Link, judge: Callable[[], tuple[Finding, LinkStanding]]) -> Judgement:
        """Enter the verdict of `judge`, and note what it asked of the log."""
        self._asked = {}, {}
        self.enter(link, *judge())
        return Judgement(self._findings[link], self._standings[link], *self._asked)

    def bears_out(self, judgement: Judgement) -> bool:
        """Whether all that a judgement took for granted is so."""
        flags = (self._peek(link).is_flagged == flag for link, flag in judgement.flags.items())
        standings = (self._peek(link) == each for link, each in judgement.standings.items())
        return all(flags) and all(standings)

    def _peek(self, link: Link) -> LinkStanding:
        return self._standings.get(link, LinkStanding())
