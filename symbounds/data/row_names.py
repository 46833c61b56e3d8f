"""The first column that R and pandas write to name the rows. As a feature it would swamp a norm."""

from collections.abc import Sequence

from symbounds.data import cells

UNNAMED = ("", "Unnamed: 0")
SKIPPED = "column 1 has no name and only numbers the rows, so it was skipped"


def are_row_names(firsts: Sequence[str], lines: Sequence[str]) -> bool:
    """Whether the first cells of these lines, which have no name above them, only name the rows."""
    if len(set(firsts)) < len(firsts):
        return False
    return _are_quoted(lines) or all(map(cells.is_text, firsts)) or _count_up(firsts)


def are_quoted_row_numbers(firsts: Sequence[str], lines: Sequence[str]) -> bool:
    """What R writes when it is asked for no header."""
    return len(firsts) > 2 and _count_up(firsts) and _are_quoted(lines)


def _are_quoted(lines: Sequence[str]) -> bool:
    """R quotes the names, and no number. Other programs quote every cell."""
    return all(line.startswith('"') and _has_bare_digit(line) for line in lines)


def _has_bare_digit(line: str) -> bool:
    return any(character.isdigit() for character in "".join(line.split('"')[::2]))


def _count_up(firsts: Sequence[str]) -> bool:
    counts = ([str(start + step) for step in range(len(firsts))] for start in (0, 1))
    return len(firsts) > 1 and [first.strip() for first in firsts] in counts
