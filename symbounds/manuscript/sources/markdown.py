"""Rewrite Markdown or plain text as the TeX that it stands for, without its code and comments."""

import re
from collections.abc import Generator, Iterator
from typing import NamedTuple

from symbounds.manuscript.sources.delimiters import MATH_ENVIRONMENTS, End, find_end
from symbounds.manuscript.sources.drafts import DIRECTIVE
from symbounds.manuscript.sources.escapes import escape_edits
from symbounds.manuscript.sources.fences import block_edits
from symbounds.manuscript.sources.scanning import DIRECTIVE_MARK, GroupIndex
from symbounds.manuscript.sources.site_macros import front_matter_definitions, script_definitions
from symbounds.manuscript.sources.spans import Edit, Piece, Source, Span, TracedText

_EMPTY_QUOTE_LINE = re.compile(r"^[ \t]*>[ \t>]*$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---\n(?:.*\n){1,500}?---$", re.MULTILINE)
_MYST_SIGNS = re.compile(r"^(?:```+|:::+)\{(?:prf:|math\}|code-cell|admon|note\})|^jupytext:", re.M)
_JEKYLL_SIGNS = re.compile(r"^layout:|^\{:|\{%-?\s*(?:include|raw|highlight)\b", re.MULTILINE)
_PROSE = re.compile(
    rf"""
      (?P<math_tag> <script\s[^<>]{{0,100}}math/tex[^<>]{{0,100}}> | <d-math(?:\s+block\S{{0,3}})?>
        | \{{%-?\s*(?:katex|math|mathjax|latex)(?:\s+display)?\s*-?%\}}
        | \{{\{{<\s*katex(?:\s+display[^<>]{{0,10}}?)?\s*>\}}\}} )
    | (?P<comment> <!-- | <(?:pre|code|script|style|del|s)(?=[\s>]) | \{{::comment\}} | \{{/\*
        | \{{%-?\s*(?:comment|highlight|codeblock|\#) | \{{\{{<\s*highlight )
    | (?P<obsidian_comment> (?<![%\d])%%(?!%) )
    | (?P<directive> %+[ ]*symbounds[ ]*:.* )
    | (?P<myst_comment> ^% )
    | (?P<role> \$`(?=[^`\n]+`\$) | (?:\{{math\}}|:math:)`(?=[^`\n]+`) )
    | (?P<code> `+ | ~~(?=\S) )
    | (?P<heading> ^\#{{1,6}}(?=[ ]) )
    | (?P<dropped> ^(?:[ \t]*>)+ | \\end\{{document\}} | ^\[(?://|comment)\]:[ ]*(?:\#|<>).*
        | (?<!\S)\\(?=\$\$[^$\n]+\$\$) )
    | (?P<opener> \$\$? | \\\\?[(\[] | \\begin\{{(?:{MATH_ENVIRONMENTS})\*?\}} )
    | \\[\\$`%]
    """,
    re.VERBOSE | re.MULTILINE,
)
_HEADINGS = (r"\chapter", r"\section", r"\subsection", r"\subsubsection")
_CLOSERS = {
    "<!--": "-->",
    "{::comment}": r"\{:/(?:comment)?\}",
    "{/*": r"\*/\}",
    "{%#": r"%\}",
    "%%": "%%",
}
_PRICE = re.compile(r"[\d.,]+[kKM]?(?:[\s,.;)/-]+(?!log|ln|exp)[^\W\d_]{2}|[\u3000-\u9fff，])")
_WORD = re.compile(r" (?!log|ln|exp)[a-z]{2,} ")
_FORMULA_START = re.compile(r"[a-zA-Z0-9\\]")
_OTHER_OPENER = re.compile(r"\\[(\[]")
_NEW_ITEM = re.compile(r"\n(?=[ >]*(?:\d+[.)]|[*-]|#+) +[*_]*[^\W\d_]{3})")


def markdown_as_tex(source: Source, *, indented_code: bool = True) -> list[Piece]:
    whole = TracedText([Piece(source.text, Span(source, 0, len(source.text)))])
    blocks = TracedText(whole.edited(block_edits(source, indented_code=indented_code)))
    blank = ((*line.span(), "") for line in _EMPTY_QUOTE_LINE.finditer(blocks.text))
    prose = TracedText(blocks.edited(blank))
    pieces = prose.edited(_prose_edits(GroupIndex(prose.text), _Dialect.of(source)))
    if front := _FRONT_MATTER.match(source.text):
        pieces.insert(0, Piece(front_matter_definitions(front[0]), Span(source, 0, 3), False))
    return pieces


class _Dialect(NamedTuple):
    """The marks that mean something in one kind of Markdown, and are plain text in the others."""

    obsidian: bool
    myst: bool
    kramdown: bool

    @classmethod
    def of(cls, source: Source) -> "_Dialect":
        # Obsidian opens only .md files, and %% is an operator of R and a magic of notebooks.
        other = source.path.lower().endswith((".txt", ".rmd", ".qmd", ".ipynb"))
        myst, jekyll = _MYST_SIGNS.search(source.text), _JEKYLL_SIGNS.search(source.text)
        return cls(not (other or myst), bool(myst), bool(jekyll))


def _prose_edits(layout: GroupIndex, dialect: _Dialect) -> Iterator[Edit]:
    text, position = layout.text, 0
    # For each closer that was not found, the offset up to which it is known to be missing.
    missing: dict[str, int] = {}
    while found := _PROSE.search(text, position):
        start, position = found.span()
        kind = found.lastgroup
        if kind in ("math_tag", "comment", "code") or (found[0] == "%%" and dialect.obsidian):
            pattern = _closer_of(found[0])
            limit = layout.paragraph_end(position) if kind == "code" else len(text)
            is_missing = missing.get(pattern) == limit
            closer = None if is_missing else re.compile(pattern).search(text, position, limit)
            if closer and not _is_line_directive(found, closer):
                yield from _enclosed_edits(found, closer)
                position = closer.end()
                continue
            if closer is None:
                missing[pattern] = limit
        if kind in ("directive", "obsidian_comment", "myst_comment"):
            is_directive = DIRECTIVE.match(text, start)
            if is_directive or (dialect.myst and text[start - 1 : start] in ("", "\n")):
                position = _line_end(text, start)
                yield start, position, DIRECTIVE_MARK if is_directive else " "
        elif kind == "role":
            end = text.index("`", position)
            position = end + 1 + found[0].startswith("$")
            yield from [(start, found.end(), "$"), (end, position, "$")]
        elif kind in ("heading", "dropped"):
            yield start, position, _HEADINGS[min(len(found[0]), 4) - 1] if kind == "heading" else ""
        elif kind == "opener":
            position = yield from _formula_edits(layout, found, dialect)


def _line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def _is_line_directive(opener: re.Match[str], closer: re.Match[str]) -> bool:
    """Whether `%% symbounds:` is written as in TeX, with no closer on its line."""
    text, start = opener.string, opener.start()
    is_directive = opener[0] == "%%" and DIRECTIVE.match(text, start) is not None
    return is_directive and closer.start() > _line_end(text, start)


def _closer_of(opener: str) -> str:
    """A pattern for the end of a tag, a comment or a span of code."""
    if closer := _CLOSERS.get(re.sub(r"(?<=%)-?\s*", "", opener)):
        return closer
    name = re.search("[a-z][a-z-]*[a-z]|s", opener)
    if name is None:
        return re.escape(opener)
    if opener.startswith("{%"):
        return rf"\{{%-?\s*end{name[0]}\s*-?%\}}"
    return rf"\{{\{{<\s*/{name[0]}\s*>\}}\}}" if opener[0] == "{" else f"</{name[0]}>"


def _enclosed_edits(opener: re.Match[str], closer: re.Match[str]) -> Iterator[Edit]:
    text, start, end = opener.string, opener.start(), closer.end()
    if DIRECTIVE.match(text, start):
        yield start, end, DIRECTIVE_MARK
    elif not opener["math_tag"]:
        yield start, end, " " + script_definitions(text[start:end] * (opener[0] == "<script"))
    else:
        signs = (" $$ ", " $$ ") if re.search("display|block", opener[0]) else (r"\(", r"\)")
        if text[opener.end() : closer.start()].lstrip().startswith(("$", r"\[", r"\(")):
            signs = (" ", " ")
        yield *opener.span(), signs[0]
        yield from escape_edits(text, opener.end(), closer.start())
        yield *closer.span(), signs[1]


def _formula_edits(
    layout: GroupIndex, opener: re.Match[str], dialect: _Dialect
) -> Generator[Edit, None, int]:
    """The edits within one formula. Returns the offset at which prose goes on."""
    text, start = layout.text, opener.end()
    end = find_end(layout, opener[0], start)
    item = _NEW_ITEM.search(text, start, end.content) if opener[0] == "$" else None
    if item:
        end = End(item.start(), item.start())
    if _is_literal(text, opener, end):
        yield opener.start(), start, r"\$" * len(opener[0]) if "$" in opener[0] else opener[0][-1]
        return start
    if dialect.kramdown and opener[0] == "$$" and _is_in_a_sentence(text, opener.start(), end):
        yield *opener.span(), r"\("
        yield from escape_edits(text, start, end.content)
        yield *end, r"\)"
        return end.delimiter
    doubled = opener[0].startswith("\\\\")
    if doubled:
        yield opener.start(), start, opener[0][1:]
    yield from escape_edits(text, start, end.content)
    if doubled and end.closed:
        yield end.content, end.content + 1, ""
    if item:
        # A list item is a paragraph of its own, even with no blank line before it.
        yield *item.span(), "\n\n"
    return item.end() if item else end.delimiter


def _is_in_a_sentence(text: str, opening: int, end: End) -> bool:
    """kramdown has only `$$`, which is a display unless it shares its line with words."""
    before = text[max(opening - 80, 0) : opening].rpartition("\n")[2]
    after = text[end.delimiter : end.delimiter + 80].partition("\n")[0]
    is_small = end.closed and not re.search(r"\n|\\begin|\\\\", text[opening : end.content])
    return (
        is_small and re.search(r"[^\W\d_]{2}", re.sub(r"\{%.*?%\}", "", before + after)) is not None
    )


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
