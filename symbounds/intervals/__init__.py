"""Exact input, and outward-rounded evaluation of an expression."""

from symbounds.intervals.decision import decide, is_whole
from symbounds.intervals.enclosure import MAX_DIGITS, Enclosure, enclose
from symbounds.intervals.exact_substitution import build, power, substitute
from symbounds.intervals.exactness import as_typed, exact
from symbounds.intervals.interval import Interval, UndefinedError
from symbounds.intervals.program import Box, Program, compiled

__all__ = [
    "MAX_DIGITS",
    "Box",
    "Enclosure",
    "Interval",
    "Program",
    "UndefinedError",
    "as_typed",
    "build",
    "compiled",
    "decide",
    "enclose",
    "exact",
    "is_whole",
    "power",
    "substitute",
]
