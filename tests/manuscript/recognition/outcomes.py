from symbounds.manuscript.judging import Judging
from symbounds.manuscript.sources.reading import read_text

ACCEPTED, UNKNOWN = {"matches", "weaker"}, {"undecided", "skipped"}
ALLOWED = {
    "accepted": ACCEPTED,
    "quiet": ACCEPTED | UNKNOWN,
    "unknown": UNKNOWN,
    "unflagged": ACCEPTED | UNKNOWN,
    "unaccepted": {"flagged"} | UNKNOWN,
}


def findings(text, suffix=".tex"):
    """The findings other than `skipped`."""
    judging = Judging(read_text(text + "\n", suffix=suffix))
    found = judging.findings(map(judging.draft, judging.stretches()))
    return [finding for finding in found if finding.verdict != "skipped"]


def outcome(text, suffix=".tex"):
    """The gravest verdict in a text, with the flagged ones taken together."""
    found = findings(text, suffix)
    assert not any("internal error" in finding.message for finding in found)
    if any(finding.flagged for finding in found):
        return "flagged"
    verdicts = {finding.verdict for finding in found}
    return next((v for v in ("undecided", "weaker", "matches") if v in verdicts), "skipped")
