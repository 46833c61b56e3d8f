"""The blocks of Markdown: code is dropped, and other fences become the TeX they stand for."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from symbounds.manuscript.sources import size_limits
from symbounds.manuscript.sources.spans import Edit, Source

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_THEOREMS = (
    "theorem|lemma|corollary|proposition|conjecture|definition|assumption|axiom|property|criterion"
    "|observation|claim|proof|remark|example|exercise|solution|algorithm"
)
_CONTAINERS = (
    "admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning|dropdown"
    "|toggle|margin|sidebar|aside|topic|epigraph|card|grid|grid-item|grid-item-card|tab-set"
    "|tab-item|tabbed|div|container|only|figure|table|list-table|glossary|asis|block2?"
)
# Each pattern matches the start of a fence's info string.
_MATH = re.compile(r"\s*(?:\{math\}|(?:math|katex|mathjax|\{\.math\})(?![\w-]).*)", re.IGNORECASE)
_TEX = re.compile(r"\s*(?:\{=(?:la)?tex\}|\{raw\}\s*(?:la)?tex\b)", re.IGNORECASE)
# MyST, bookdown, Obsidian's admonitions, and the divs of Pandoc and Docusaurus.
_THEOREM = re.compile(rf"\s*(?:\{{(?:prf:|\.)?|ad-)?({_THEOREMS})(?![\w-])\}}?", re.IGNORECASE)
_PROSE = re.compile(
    rf"\s*(?:\{{(?:prf:\w+|{_THEOREMS}|{_CONTAINERS})(?![\w-])\}}?|ad-[\w-]+)", re.IGNORECASE
)
_CODE = re.compile(r"\s*\{(?:code|code-block|code-cell|sourcecode|literalinclude|mermaid|raw)\}")
_OPTIONS = re.compile(r"(?:[ \t>]*:[\w-]+:.*\n)+|[ \t>]*---\n(?:[ \t>]*[\w-]+:.*\n)+[ \t>]*---\n")
_OWN_DELIMITER = re.compile(r"[\s>]*(?:\$|\\\[)")
_INDENTING = re.compile(r"\s*(?:!!!|\?\?\?\+?|===) ")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.colon_fence import colon_fence_plugin

    return MarkdownIt("commonmark").use(colon_fence_plugin).disable(["inline", "html_block"])


def block_edits(source: Source, *, indented_code: bool) -> Iterator[Edit]:
    return _edits_in(source, source.text, 0, 0, indented_code)


def _edits_in(
    source: Source, text: str, lines_above: int, depth: int, indented_code: bool
) -> Iterator[Edit]:
    """The edits for a file, or for the `text` of a fence within it."""
    in_admonition = False
    for block in _parser().parse(text):
        if block.map is None:
            continue
        first, last = (line + lines_above for line in block.map)
        start, end = source.line_offset(first + 1), source.line_offset(last + 1)
        if block.type in ("fence", "colon_fence"):
            inside: Iterator[Edit] = iter(())
            if _holds_prose(block) and depth < size_limits.FENCE_DEPTH:
                # Authors indent what a fence holds, and mean no code by it.
                inside = _edits_in(source, block.content, first + 1, depth + 1, False)
            yield from _fence_edits(source.text, start, end, block, inside)
        elif block.type == "code_block":
            # Without a blank line before it, this is an indented line of a display.
            after_blank = first == 0 or not source.lines[first - 1].strip(" \t>")
            if indented_code and after_blank and not in_admonition:
                yield start, end, "\n"
        else:
            in_admonition = bool(_INDENTING.match(source.lines[first]))


def _holds_prose(fence: "Token") -> bool:
    if fence.type == "fence":
        return bool(_PROSE.match(fence.info))
    return not any(kind.match(fence.info) for kind in (_MATH, _TEX, _CODE))


def _fence_edits(
    text: str, start: int, end: int, fence: "Token", inside: Iterator[Edit]
) -> Iterator[Edit]:
    opening = text.index(fence.markup, start)
    info = opening + len(fence.markup)
    content = text.find("\n", start, end) + 1 or end
    if _holds_prose(fence):
        # The rest of the line is a title, which may name the theorem.
        theorem = _THEOREM.match(text, info, content)
        name = theorem[1].lower() if theorem else ""
        after = name and rf"\end{{{name}}}"
        yield opening, theorem.end() if theorem else info, "\n" + (name and rf"\begin{{{name}}}")
        yield from inside
    elif kind := _MATH.match(text, info, content) or _TEX.match(text, info, content):
        options = _OPTIONS.match(text, content, end)
        first = kind.end() if text[kind.end() : content].strip() else content
        first = options.end() if options and first == content else first
        after = "" if kind.re is _TEX or _OWN_DELIMITER.match(text, first, end) else "$$"
        yield opening, first, after + "\n"
    else:
        yield start, end, "\n"
        return
    # The last line is the closer, unless the fence is never closed and holds that line too.
    if _line_count(text[content:end]) > _line_count(fence.content):
        closer = text.find(fence.markup, text.rfind("\n", content - 1, end - 1) + 1, end)
        if closer >= content:
            yield closer, end, after + "\n" * (1 + _holds_prose(fence))


def _line_count(text: str) -> int:
    return text[:-1].count("\n") + bool(text)
