"""What can go wrong in reading a file."""

from dataclasses import dataclass

from symbounds.manuscript.sources.spans import Span


@dataclass(frozen=True)
class Problem:
    """Trouble with a file rather than with a claim. An `error` left part of the file unchecked."""

    span: Span
    message: str
    error: bool = False
