"""Places where a formula can be read in two ways, and the readings that result."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from symbounds.latex.read.syntax_tree import ReadError

MAX_READINGS = 12
T = TypeVar("T")


@dataclass
class Choices:
    """One way through the ambiguous places: the usual reading at each, but for `unusual` ones."""

    unusual: frozenset[int] = frozenset()
    met: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def choose(self, place: int, *, usual: bool, yes: str = "", no: str = "") -> bool:
        """The answer taken at `place`. The note for that answer, if there is one, is kept."""
        answer = usual != (place in self.unusual)
        self.met.append(place)
        if (note := yes if answer else no) and note not in self.notes:
            self.notes.append(note)
        return answer


def readings(read: Callable[[Choices], T]) -> Iterator[tuple[T, tuple[str, ...]]]:
    """What `read` gives under each way of choosing, the most usual first, with its notes."""
    waiting: deque[frozenset[int]] = deque([frozenset()])
    seen = set(waiting)
    while waiting:
        choices = Choices(waiting.popleft())
        try:
            result = read(choices)
        except ReadError:
            if not choices.unusual:
                raise
            continue
        yield result, tuple(choices.notes)
        for place in choices.met:
            if (other := choices.unusual | {place}) not in seen and len(seen) < MAX_READINGS:
                seen.add(other)
                waiting.append(other)
