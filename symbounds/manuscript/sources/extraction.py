"""Find the formulas in TeX whose macros have been expanded."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from symbounds.core.errors import SymboundsError
from symbounds.manuscript.sources.delimiters import MATH_ENVIRONMENTS, End, find_end, is_display
from symbounds.manuscript.sources.directives import governed, with_directive
from symbounds.manuscript.sources.formulas import Directive, Formula
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.scanning import DIRECTIVE_MARK, GroupIndex
from symbounds.manuscript.sources.spans import Piece, Span, TracedText
from symbounds.manuscript.sources.typography import without_typography
from symbounds.manuscript.sources.undelimited import undelimited_warnings

_LANDMARK = re.compile(
    rf"""
      (?P<opener> \$\$? | \\[(\[] | \\begin\{{(?:{MATH_ENVIRONMENTS})\*?\}} )
    | (?P<ensure> \\ensuremath\s*(?=\{{) )
    | \\(?P<side> begin | end ) \{{ (?P<name> [^{{}}]{{0,100}} ) \}}
    | (?P<section> \\(?:chapter|(?:sub)*section)(?![a-zA-Z]) )
    | \\[\\$]
    """,
    re.VERBOSE,
)
_OPTIONS = r"\[[^\]]{0,200}\]"
_ARGUMENTS = re.compile(
    rf"(?:(?<=alignat\}})|(?<=alignat\*\}})|(?<=array\}})|(?<=array\*\}})|(?<=edat\}})"
    rf"|(?<=empheq\}}))\s*(?:{_OPTIONS})?\{{[^{{}}]*\}}"
)
# breqn's settings, which an interval or a bracketed sum at the start of the formula is not.
_SETTINGS = re.compile(
    r"\s*\[\s*(?:label|number|compact|spread|frame|style|layout|indent|break|shiftnumber|holdnumber"
    r"|background|color|center|nocenter)(?:[^\[\]{}]|\{[^{}]*\}|\[[^\[\]]*\]){0,300}\]"
)
_WRAPPED = re.compile(
    r"\s*\\begin\{((?:equation|align|gather|multline|eqnarray|displaymath)\*?)\}(.*)\\end\{\1\}",
    re.DOTALL,
)
NOT_A_BLOCK = re.compile(
    r"(?:document|appendi\w+|CJK|multicols|center|flush\w+|minipage|samepage|spacing|sloppypar"
    r"|\w*(?:item|enum|list)\w*|description|small|\w+size|[lL]arge|subequations|linenomath"
    r"|widetext|fleqn|dgroup|dseries|dsuspend)\*?"
)
# How many formulas after a directive are considered for it.
_DIRECTIVE_REACH = 50


class _Found(NamedTuple):
    """The offsets of a formula's opener and content, and where it stands."""

    opener: str
    opening: int
    start: int
    end: End
    block: int


class Extraction:
    """The formulas of one expanded text. Trouble is added to `problems`.

    Reading the formulas also fills `assumed`, with the facts that directives supply.
    """

    def __init__(self, pieces: list[Piece], problems: list[Problem]) -> None:
        self._origin = TracedText(pieces)
        self._layout = GroupIndex(self._origin.text)
        self._text = self._origin.text.replace(DIRECTIVE_MARK, " ")
        self.text = TracedText(
            [p._replace(text=p.text.replace(DIRECTIVE_MARK, " ")) for p in pieces]
        )
        self.assumed: list[Formula] = []
        self._problems = problems
        self._found = list(self._scan())

    def undelimited(self, *, is_tex: bool) -> Iterator[Problem]:
        ends = [0, *(one.end.delimiter for one in self._found)]
        starts = [*(one.opening for one in self._found), len(self._text)]
        return undelimited_warnings(self._origin, zip(ends, starts, strict=True), is_tex=is_tex)

    def formulas(self, read_directive: Callable[[Span], Directive]) -> list[Formula]:
        found = [one for one in self._found if self._text[one.start : one.end.content].strip()]
        ends = [0, *(one.end.delimiter for one in found)]
        starts = [*(one.opening for one in found), len(self._text)]
        prose = [self._text[end:start] for end, start in zip(ends, starts, strict=True)]
        formulas = [self._formula(*parts) for parts in zip(found, prose, prose[1:], strict=False)]
        for mark in re.finditer(DIRECTIVE_MARK, self._origin.text):
            comment = self._origin.span(*mark.span())
            try:
                directive = read_directive(comment)
            except SymboundsError as error:
                message = f"this directive is not applied: {error}"
                self._problems.append(Problem(comment, message, error=True))
                continue
            if directive.assumed:
                origin = TracedText([Piece(directive.assumed, comment, False)])
                self.assumed.append(Formula(origin.text, origin, extent=mark.span()))
                continue
            index = self._governed(
                formulas, found, bisect_right(ends, mark.start()) - 1, mark.end()
            )
            if index is None:
                self._problems.append(Problem(comment, "no formula follows this directive"))
            else:
                formulas[index] = with_directive(formulas[index], directive)
        return formulas

    def _scan(self) -> Iterator[_Found]:
        position = opened = 0
        blocks: list[tuple[str, int]] = []
        while landmark := _LANDMARK.search(self._text, position):
            position = landmark.end()
            if landmark["opener"] or landmark["ensure"]:
                start, end = self._extent(landmark)
                block = blocks[-1][1] if blocks else 0
                yield _Found(landmark["opener"] or "$", landmark.start(), start, end, block)
                position = max(position, end.delimiter)
            elif landmark["section"]:
                blocks.clear()
            elif landmark["side"] == "begin" and not NOT_A_BLOCK.fullmatch(landmark["name"]):
                opened += 1
                blocks.append((landmark["name"], opened))
            elif blocks and landmark["side"] == "end" and blocks[-1][0] == landmark["name"]:
                blocks.pop()

    def _extent(self, landmark: re.Match[str]) -> tuple[int, End]:
        start = landmark.end()
        if landmark["ensure"]:
            close = self._layout.group_ends.get(start)
            return (start + 1, End(close - 1, close)) if close else (start, End(start, start))
        is_breqn = landmark[0].startswith((r"\begin{dmath", r"\begin{darray"))
        if arguments := (_SETTINGS if is_breqn else _ARGUMENTS).match(self._text, start):
            start = arguments.end()
        end = find_end(self._layout, landmark["opener"], start)
        wrapped = _WRAPPED.fullmatch(self._text[start : end.content].rstrip())
        if wrapped and end.closed and wrapped[2].strip() and wrapped[1] not in wrapped[2]:
            return start + wrapped.start(2), End(start + wrapped.end(2), end.delimiter)
        return start, end

    def _formula(self, found: _Found, before: str, after: str) -> Formula:
        fault = None
        if not found.end.closed:
            fault = f"{found.opener} is never closed"
            opener = self._origin.span(found.opening, found.start)
            self._problems.append(Problem(opener, f"this {fault}, so its paragraph may be misread"))
        content = TracedText(self._origin.pieces(found.start, found.end.content))
        content = without_typography(content)
        return Formula(
            content.text,
            content,
            is_display(found.opener),
            before,
            after,
            self._layout.paragraph(found.opening),
            found.block,
            (found.opening, found.end.delimiter),
            fault=fault,
        )

    def _governed(
        self, formulas: list[Formula], found: list[_Found], first: int, offset: int
    ) -> int | None:
        """A directive reaches to the end of the paragraph, or the block, of the next formula."""
        if first == len(formulas):
            return None
        lead = formulas[first]
        near = [
            formula
            for formula in formulas[first : first + _DIRECTIVE_REACH]
            if formula.paragraph == lead.paragraph
            or 0 != formula.block == lead.block
            or (formula.display and formula.paragraph == lead.paragraph + 1)
        ]
        adjacent = not self._text[offset : min(found[first].opening, offset + 500)].strip()
        chosen = governed(near, adjacent)
        return None if chosen is None else formulas.index(near[chosen], first)
