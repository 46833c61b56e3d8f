"""Rewrite what only sets a formula's type: spaces, boxes around one symbol, and font switches."""

import re
from collections.abc import Iterator

from symbounds.manuscript.sources.fonts import NEW_SWITCHES, SWITCHES, alphabet_of, font_after
from symbounds.manuscript.sources.scanning import DIRECTIVE_MARK, GroupIndex
from symbounds.manuscript.sources.spans import Edit, TracedText

_LENGTH = (
    r"\s*+[-+]?\s*+(?:[0-9.]++\s*+(?:pt|em|ex|mu|mm|cm|in|bp|sp|fil+)"
    r"|[0-9.]*\\[a-z]*(?:space|skip|sep|width)(?![a-zA-Z]))"
)
# \kern and \mkern with a number are left to the reader, which sees a blackboard P in I\kern-.3em P.
_SPACING = re.compile(
    rf"""
      {DIRECTIVE_MARK}
    | \\[hm]skip {_LENGTH} (?:\s*plus{_LENGTH})? (?:\s*minus{_LENGTH})?
    | \\m?kern (?=[-\s0-9.]*\\) {_LENGTH}
    | \\(?:fboxsep|arraycolsep|(?:thin|med|thick)muskip) \s*=? {_LENGTH}
    | \\rule (?:\[[^\]]{{0,40}}\])? \{{0(?:pt|em|ex|mm|cm|in)\}} \{{[^{{}}]{{0,40}}\}}
    | \\math(?:op|rel|bin|ord|inner|punct) \s* \{{\s*\}} (?!\s*[_^])
    | (?: (?<=\\exp) | (?<=\\log) | (?<=\\ln) | (?<=\\Pr) ) \s* \{{\}}
    """,
    re.VERBOSE,
)
_BOX = re.compile(
    rf"""
    \\(?: text(?P<style>rm|it|sf|bf|up|sc|normal)? | [mh]box | makebox (?:\[[^\]]{{0,40}}\])* )
    \s* \{{ (?P<inner>\{{)? (?P<switches>{SWITCHES})
    (?: \$ (?P<math>[^$]+) \$ | (?P<word>[A-Za-z]+) | \{{ (?P<braced>[A-Za-z]+) \}} )
    (?(inner)\}}) \}}
    """,
    re.VERBOSE,
)
# Only at the end, where no later row could be taken to continue the condition.
_LAST_CONDITION = re.compile(
    r"\\(?:text|textrm|mbox)\{\s*(?:for(?: all| any| every)?|if|when|whenever|where|provided)"
    r"\s+(\$)[^$]+(\$[\s.,]*\})[\s.,]*\Z"
)
_ENSURE_MATH = re.compile(r"\\ensuremath\s*(?=\{)")
_STATEMENT = re.compile(r"[<=>≤≥]|\\(?:[lg]eq?|[lg]eqslant|neq?|in|sim|to|forall)(?![a-zA-Z])")
_NEW_SWITCHES = re.compile(NEW_SWITCHES)


def without_typography(formula: TracedText) -> TracedText:
    for edits in (_spacing_edits, _ensure_math_edits, _box_edits, _switch_edits, _condition_edits):
        if found := list(edits(formula.text)):
            formula = TracedText(formula.edited(found))
    return formula


def _spacing_edits(text: str) -> Iterator[Edit]:
    return ((*found.span(), " ") for found in _SPACING.finditer(text))


def _ensure_math_edits(text: str) -> Iterator[Edit]:
    r"""`\ensuremath{..}` is its content, which stays a group only as a script."""
    layout = GroupIndex(text)
    edits: list[Edit] = []
    for command in _ENSURE_MATH.finditer(text):
        start, brace = command.span()
        end = layout.group_ends.get(brace)
        if end is None or text[max(start - 9, 0) : start].rstrip().endswith(("_", "^")):
            edits.append((start, brace, " "))
        else:
            edits += [(start, brace + 1, " "), (end - 1, end, " ")]
    return iter(sorted(edits))


def _box_edits(text: str) -> Iterator[Edit]:
    r"""`\mbox{\boldmath$w$}` is `\boldsymbol{w}`, and `\text{\normalfont err}` is `\text{err}`."""
    for box in _BOX.finditer(text):
        part = "math" if box["math"] else "word" if box["word"] else "braced"
        font = font_after(box["switches"])
        if font is None or _STATEMENT.search(box[part]) or not (box["switches"] or box["math"]):
            continue
        if box["math"]:
            # No other switch of the text reaches into its mathematics.
            command = alphabet_of("bf") * (r"\boldmath" in box["switches"])
        elif font == "rm":
            command = rf"\text{box['style'] or ''}"
        else:
            command = rf"\text{font}" if font in ("sf", "tt", "sc", "bf") else alphabet_of(font)
        yield box.start(), box.start(part), command + "{"
        yield box.end(part), box.end(), "}"


def _switch_edits(text: str) -> Iterator[Edit]:
    for switches in _NEW_SWITCHES.finditer(text):
        if font := font_after(switches[0]):
            yield *switches.span(), r"\rm " if font == "sc" else rf"\{font} "


def _condition_edits(text: str) -> Iterator[Edit]:
    r"""`\text{for $x>0$}` is `\text{for }x>0`."""
    if condition := _LAST_CONDITION.search(text):
        yield from [(*condition.span(1), "}"), (*condition.span(2), " ")]
