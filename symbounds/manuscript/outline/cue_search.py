"""Search a sentence for a cue only once, since an edit leaves nearly all sentences as they were."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count

_MOST_SENTENCES = 2**16
_places = count()


@dataclass(slots=True)
class _Searches:
    """Each cue has one bit of both numbers. A long book has a million such answers."""

    tried: int = 0
    found: int = 0


@lru_cache(maxsize=_MOST_SENTENCES)
def _searches(text: str) -> _Searches:
    return _Searches()


@cache
def searcher(cue: re.Pattern[str]) -> Callable[[str], bool]:
    """A test for whether a text has the cue."""
    bit = 1 << next(_places)

    def has_cue(text: str) -> bool:
        searches = _searches(text)
        if not searches.tried & bit:
            if cue.search(text):
                searches.found |= bit
            searches.tried |= bit
        return bool(searches.found & bit)

    return has_cue
