"""Rewrite Markdown or plain text as the TeX that it stands for, without its code and comments."""

import html
import re
from collections.abc import Generator, Iterator

from symbounds.manuscript.sources.delimiters import MATH_ENVIRONMENTS, End, find_end
from symbounds.manuscript.sources.drafts import DIRECTIVE
from symbounds.manuscript.sources.scanning import DIRECTIVE_MARK, Layout
from symbounds.manuscript.sources.spans import Piece, Source, Span, TracedText

# Offsets of some text, and what replaces it.
Edit = tuple[int, int, str]

_MATH_FENCE = re.compile(r"\s*(?:math|katex|\{math\}|\{=(?:la)?tex\})", re.IGNORECASE)
_PROSE_FENCE = re.compile(
    r"\s*\{(?:prf:\w+|admonition|note|tip|important|warning|hint|dropdown|proof|theorem|margin)\}"
)
_FENCE_OPTIONS = re.compile(r"(?:[ \t>]*:[\w-]+:.*\n)*")
_ADMONITION = re.compile(r"(?:!!!|\?\?\?\+?|===) ")
_QUOTE_MARKS = re.compile(r"(?:[ \t]*>)*")
_EMPTY_QUOTE_LINE = re.compile(r"^[ \t]*>[ \t>]*$", re.MULTILINE)
_PROSE = re.compile(
    rf"""
      (?P<comment> <!-- | <(?:pre|code|script|style|del|s)(?=[\s>]) | \{{%\s*(?:comment|highlight) )
    | (?P<directive> %+[ ]*symbounds[ ]*:.* )
    | (?P<role> \$`(?=[^`\n]+`\$) | (?:\{{math\}}|:math:)`(?=[^`\n]+`) )
    | (?P<code> `+ | ~~(?=\S) )
    | (?P<heading> ^\#{{1,6}}(?=[ ]) )
    | (?P<dropped> ^(?:[ \t]*>)+ | \\end\{{document\}} )
    | (?P<opener> \$\$? | \\\\?[(\[] | \\begin\{{(?:{MATH_ENVIRONMENTS})\*?\}} )
    | \\[\\$`]
    """,
    re.VERBOSE | re.MULTILINE,
)
_PRICE = re.compile(r"[\d.,]+[kKM]?(?:[\s,.;)/-]+(?!log|ln|exp)[^\W\d_]{2}|[\u3000-\u9fff，])")
_WORD = re.compile(r" (?!log|ln|exp)[a-z]{2,} ")
_FORMULA_START = re.compile(r"[a-zA-Z0-9\\]")
_OTHER_OPENER = re.compile(r"\\[(\[]")
_NEW_ITEM = re.compile(r"\n(?=[ >]*(?:\d+[.)]|[*-]|#+) +[*_]*[^\W\d_]{3})")
_IN_FORMULA = re.compile(
    r"(?P<slashes>\\+)(?P<next>.?)|&(?:lt|gt|amp|le|ge|nbsp);|(?<!\d)%.*|(?<=\n)(?:[ \t]*>)+"
)
_SINGLE_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*\\[a-zA-Z]")
_DOUBLED_COMMAND = re.compile(r"\\\\[a-zA-Z]{2}")


def markdown_as_tex(source: Source, *, indented_code: bool = True) -> list[Piece]:
    whole = TracedText([Piece(source.text, Span(source, 0, len(source.text)))])
    blocks = TracedText(_edited(whole, _block_edits(source, indented_code)))
    blank = ((*line.span(), "") for line in _EMPTY_QUOTE_LINE.finditer(blocks.text))
    prose = TracedText(_edited(blocks, blank))
    return _edited(prose, _prose_edits(Layout(prose.text)))


def _edited(traced: TracedText, edits: Iterator[Edit]) -> list[Piece]:
    pieces, position = [], 0
    for start, end, text in edits:
        pieces += traced.pieces(position, start)
        if text and start < end:
            pieces.append(Piece(text, traced.span(start, end), False))
        position = end
    return pieces + traced.pieces(position, len(traced.text))


def _block_edits(source: Source, indented_code: bool) -> Iterator[Edit]:
    """Drop code blocks, and turn the fences of mathematics into dollar signs."""
    from markdown_it import MarkdownIt

    lines = source.lines
    in_admonition = False
    for block in MarkdownIt("commonmark").disable(["inline", "html_block"]).parse(source.text):
        if block.map is None:
            continue
        first, last = block.map
        start, end = source.line_offset(first + 1), source.line_offset(last + 1)
        if block.type == "fence":
            yield from _fence_edits(source, start, end, block.markup, block.info)
        elif block.type == "code_block":
            # Without a blank line before it, this is an indented line of a display.
            after_blank = first == 0 or not lines[first - 1].strip(" \t>")
            if indented_code and after_blank and not in_admonition:
                yield start, end, "\n"
        else:
            in_admonition = bool(_ADMONITION.match(lines[first]))


def _fence_edits(source: Source, start: int, end: int, markup: str, info: str) -> Iterator[Edit]:
    text = source.text
    math = _MATH_FENCE.match(info)
    if not (math or _PROSE_FENCE.match(info)):
        yield start, end, "\n"
        return
    content = text.find("\n", start, end) + 1 or end
    if options := _FENCE_OPTIONS.match(text, content, end):
        content = options.end()
    sign = "$$" if math and not math[0].endswith("tex}") else ""
    yield text.index(markup, start), content, sign + "\n"
    closer = text.rfind(markup, content, end)
    if closer >= 0 and not text[closer:end].strip(markup[0] + " \t\n"):
        yield len(text[:closer].rstrip(markup[0])), end, sign + "\n"


def _prose_edits(layout: Layout) -> Iterator[Edit]:
    text, position = layout.text, 0
    # For each closer that was not found, the offset up to which it is known to be missing.
    missing: dict[str, int] = {}
    while found := _PROSE.search(text, position):
        start, position = found.span()
        if found["comment"] or found["code"]:
            closer = _closer_of(found[0])
            limit = layout.paragraph_end(position) if found["code"] else len(text)
            end = text.find(closer, position, limit) if missing.get(closer) != limit else -1
            if end < 0:
                missing[closer] = limit
                continue
            position = end + len(closer)
            yield start, position, DIRECTIVE_MARK if DIRECTIVE.match(text, start) else " "
        elif found["directive"]:
            yield start, position, DIRECTIVE_MARK
        elif found["role"]:
            end = text.index("`", position)
            position = end + 1 + found[0].startswith("$")
            yield from [(start, found.end(), "$"), (end, position, "$")]
        elif found["heading"] or found["dropped"]:
            yield start, position, r"\section" if found["heading"] else ""
        elif found["opener"]:
            position = yield from _formula_edits(layout, found)


def _closer_of(opener: str) -> str:
    if opener.startswith("{%"):
        return "end" + opener.lstrip("{% \t\n")
    if opener.startswith("<"):
        return "-->" if opener == "<!--" else f"</{opener[1:]}>"
    return opener


def _formula_edits(layout: Layout, opener: re.Match[str]) -> Generator[Edit, None, int]:
    """The edits within one formula. Returns the offset at which prose goes on."""
    text, start = layout.text, opener.end()
    end = find_end(layout, opener[0], start)
    item = _NEW_ITEM.search(text, start, end.content) if opener[0] == "$" else None
    if item:
        end = End(item.start(), item.start())
    if _is_literal(text, opener, end):
        yield opener.start(), start, r"\$" * len(opener[0]) if "$" in opener[0] else opener[0][-1]
        return start
    doubled = opener[0].startswith("\\\\")
    if doubled:
        yield opener.start(), start, opener[0][1:]
    yield from _escape_edits(text, start, end.content)
    if doubled and end.closed:
        yield end.content, end.content + 1, ""
    if item:
        # A list item is a paragraph of its own, even with no blank line before it.
        yield *item.span(), "\n\n"
    return item.end() if item else end.delimiter


def _is_literal(text: str, opener: re.Match[str], end: End) -> bool:
    """Whether an opener is only a currency sign or an escaped bracket."""
    content = text[opener.end() : min(end.content, opener.end() + 500)]
    price = opener[0] == "$" and _PRICE.match(content) is not None
    if not end.closed:
        return price or opener[0].startswith("\\\\") or "\\" not in content
    if opener[0] != "$" or "\\" in content:
        return price and _OTHER_OPENER.search(content) is not None
    following = text[end.delimiter : end.delimiter + 1]
    loose_end, tight_next = content[-1] in " \n(", _FORMULA_START.match(following) is not None
    if price:
        return loose_end or tight_next or _WORD.search(content) is not None
    if content[0].isdigit() and following.isdigit():
        return True
    if content[0] in " .,;)":
        # As in "40$" or "US$ 7".
        suffix = text[opener.start() - 1 : opener.start()].isalnum()
        return suffix and _WORD.search(content) is not None
    return loose_end and tight_next


def _escape_edits(text: str, start: int, end: int) -> Iterator[Edit]:
    """Undo what was typed to get a formula past Markdown."""
    content = text[start:end]
    doubled = not _SINGLE_COMMAND.search(content) and bool(_DOUBLED_COMMAND.search(content))
    escaped = ",;!" + "{}" * (r"\\}" in content) + "|" * (content.count(r"\\|") > 1)
    quotes = _quote_level(text, start) if "\n" in content else 0
    for found in _IN_FORMULA.finditer(text, start, end):
        if slashes := found["slashes"]:
            kept = _slashes_meant(len(slashes), found["next"], doubled, escaped)
            if kept < len(slashes):
                yield found.start(), found.end("slashes") - kept, ""
        elif found[0][0] == "&":
            yield *found.span(), html.unescape(found[0])
        elif found[0][0] == "%":
            yield *found.span(), DIRECTIVE_MARK if DIRECTIVE.match(found[0]) else ""
        else:
            marks = found[0].split(">")[:-1][:quotes]
            yield found.start(), found.start() + sum(len(space) + 1 for space in marks), ""


def _slashes_meant(count: int, following: str, doubled: bool, escaped: str) -> int:
    if following and following in "_*<[]^+-" and count == 1:
        return 0
    if doubled:
        return (count + 1) // 2
    if following and following in escaped and count in (2, 3):
        return 1
    return 2 if count > 2 and not following.strip() else count


def _quote_level(text: str, offset: int) -> int:
    marks = _QUOTE_MARKS.match(text, text.rfind("\n", 0, offset) + 1)
    return marks[0].count(">") if marks else 0
