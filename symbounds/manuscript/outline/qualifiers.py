"""Whether a sentence says a property outright, or takes it back, weakens it or gives it to another.

Each function takes the words of a property, such as "independent", as a regular expression.
"""

import re

from symbounds.manuscript.outline.outline_cues import caseless

_REACH = 80
_NEGATING = caseless(
    r"(\b(not|no longer|without|drop(s|ping)?|remov(e|ing)|fails? to|rather than|nicht|pas)|n't)\W+"
    r"((necessarily|assum\w+|suppos\w+|requir\w+|need|be|is|are|have|take|satisfy|to|that|it|they"
    r"|of|an?|the|any|uniformly|\$[^$]{1,12}\$|notwendig\w*|nécessairement)[\s~-]+){0,6}$"
    r"|\b(almost|nearly|approximately|asymptotically)[\s~-]+$|不(一定|必|再)?(是|满足)?$"
)
_WEAKENING = caseless(
    r"\b(non|piecewise|biased|sparse|scaled|dependent"
    r"|wise|or)[\s~-]+$"
)
# "A sum of independent draws" is not independent, and "a sequence of" them is.
_OF_A_PART = caseless(
    r"\b(be|is|are|denotes?)( an?| the)?"
    r" (sums?|functions?|products?|averages?|maxim\w+|differences?|mixtures?) of( \w+){0,3} $"
    r"|\bwhose \w+ (is )?$|\b(plus|minus|times) an? (\w+ ){0,2}$"
)
_QUALIFYING = caseless(r"\w*\.?\s+(or|near|under|function of|noise added)\b|\.\d")


def negates(text: str, words: re.Pattern[str]) -> bool:
    """Whether the text has the words only after a "not", a "nearly" or their like."""
    return all(_follows(_NEGATING, match) for match in words.finditer(text))


def affirms(text: str, words: re.Pattern[str]) -> bool:
    """Whether the text has the words with nothing beside them that changes what they say."""
    return any(
        not any(_follows(cue, match) for cue in (_NEGATING, _WEAKENING, _OF_A_PART))
        and not _QUALIFYING.match(text, match.end())
        for match in words.finditer(text)
    )


def _follows(cue: re.Pattern[str], match: re.Match[str]) -> bool:
    return cue.search(match.string, max(0, match.start() - _REACH), match.start()) is not None
