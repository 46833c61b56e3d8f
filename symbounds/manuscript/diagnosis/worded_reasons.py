"""A reason that only words give, such as "since the first term is zero".

No model can be shown to meet it, so a step that has one is not flagged.
"""

from collections.abc import Iterator

from symbounds.manuscript.elaboration import reason_cues
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.outline_cues import FORMULA, caseless
from symbounds.manuscript.outline.scopes import Sentence

_WORDS = r"[a-z'-]+(?: [a-z'-]+)"
_CLAUSE = rf"{_WORDS}{{0,6}} (?:is|are|has|have|(?:only )?takes?)(?: [a-z'-]+){{1,8}}"
_BEFORE = (
    caseless(rf"\b(?:since|because|as) ({_CLAUSE}),(?: we \w+)?(?: that)?\W*$"),
    caseless(rf"^\W*({_CLAUSE})(?:,? (?:and )?(?:so|hence|thus|therefore)(?: we \w+)?|:)\W*$"),
    caseless(rf"^\W*in the ({_WORDS}{{0,2}} (?:case|regime)),\W*$"),
)
_AFTER = caseless(
    rf"\W*(?:(?:since|because|as) ({_CLAUSE})|(?:by|where we used?) the ((?:[a-z]+ )?"
    r"(?:constraint|condition)s?))\s*(?:[.,;]|$)"
)
_A_STATEMENT = caseless(rf"\W*({_CLAUSE})\W*")
_INFERRING = caseless(r"\W*(hence|thus|therefore|so)\W*")
# Reasons that the rules know, and remarks on the calculation that are no reasons.
_UNDERSTOOD = caseless(
    "|".join(cue.pattern for cue in reason_cues.REASONS.values())
    + r"|independ|identical|convex|linear|\b(we|let|this|there)\b|follow|given|\bas\b"
)


def has_an_unread_reason(link: Link) -> bool:
    return any(not _UNDERSTOOD.search(reason) for reason in _reasons(link))


def _reasons(link: Link) -> Iterator[str]:
    sentence = link.sentence
    words, at = sentence.prose, sentence.formulas.index(link.index)
    before, after = (" ".join(each.split()) for each in words[at : at + 2])
    opening = FORMULA * bool(at) + before[-160:]
    matches = [*(cue.search(opening) for cue in _BEFORE), _AFTER.match(after[:160])]
    earlier = sentence.scope.parts[sentence.position - 1] if sentence.position else None
    if isinstance(earlier, Sentence) and _INFERRING.fullmatch(opening):
        matches.append(_A_STATEMENT.fullmatch(" ".join(earlier.words.split())))
    yield from (match[match.lastindex or 0] for match in matches if match)
