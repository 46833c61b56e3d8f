"""Finding one's way in typed text that has brackets."""

from collections.abc import Iterator


def _depths(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    """Each offset, with the number of brackets that are open after it."""
    depth = 0
    for offset in range(start, len(text)):
        depth += (text[offset] in "([{") - (text[offset] in ")]}")
        yield offset, depth


def split_outside(text: str, separator: str) -> list[str]:
    """The pieces between the separators that stand outside all brackets."""
    cuts = [offset for offset, depth in _depths(text) if depth == 0 and text[offset] == separator]
    ends = zip([-1, *cuts], [*cuts, len(text)], strict=True)
    return [text[start + 1 : end].strip() for start, end in ends]


def closing(text: str, opening: int) -> int:
    """The offset of the bracket that closes this one, or the text's length if none does."""
    return next((offset for offset, depth in _depths(text, opening) if depth == 0), len(text))
