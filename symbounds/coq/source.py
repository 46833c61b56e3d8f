"""Coq source as a list of sentences, without its comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

THEOREM_WORDS = ("Theorem", "Lemma", "Corollary", "Proposition", "Fact", "Remark", "Example")

_COMMENT_TOKEN = re.compile(r'\(\*|\*\)|"[^"]*"')
# One full stop or three end a sentence. Two do not: `[easy .. |]`.
_STRING_OR_END = re.compile(r'"[^"]*"|((?<!\.)(?:\.|\.\.\.)(?=[ \t\r\n]|\Z))')
# Bullets, braces and goal selectors stand before a command or tactic without a full stop.
_LEAD_IN = re.compile(r"(?:[\s{}*+-]|(?:\d[\d\s,-]*|\[[\w'\s]*\]\s*|all\s*|!\s*):)*", re.ASCII)
_NAME = re.compile(r"[^\W\d][\w']*")
_REQUIRE = re.compile(r"(?:From\s+(\S+)\s+)?Require\s+(?:(?:Import|Export)\s+)?(.*)\.", re.DOTALL)


@dataclass(frozen=True)
class CoqSentence:
    """One command or tactic, and the line and the character at which it starts."""

    text: str
    line: int
    start: int = 0

    @property
    def head(self) -> str:
        """The word that it opens with, or nothing if it opens with a sign."""
        word = _NAME.match(self.text)
        return word[0] if word else ""

    @property
    def theorem(self) -> str | None:
        """The name of the theorem or lemma that it states, if it states one."""
        if self.head not in THEOREM_WORDS:
            return None
        name = _NAME.search(self.text, len(self.head))
        return name[0] if name else None

    @property
    def required(self) -> tuple[str, ...]:
        """The qualified names of the modules that it loads."""
        require = _REQUIRE.fullmatch(self.text)
        if not require:
            return ()
        prefix = f"{require[1]}." if require[1] else ""
        return tuple(prefix + module for module in require[2].split())


def without_comments(source: str) -> str:
    """The source with each comment blanked, line for line. An unclosed one runs to the end."""
    pieces, depth, start = [], 0, 0
    for token in _COMMENT_TOKEN.finditer(source):
        if token[0] == "(*":
            if depth == 0:
                pieces.append(source[start : token.start()])
                start = token.start()
            depth += 1
        elif token[0] == "*)" and depth:
            depth -= 1
            if depth == 0:
                pieces.append(re.sub(r"[^\n]", " ", source[start : token.end()]))
                start = token.end()
    return "".join(pieces) + ("(*" if depth else source[start:])


def sentences(source: str) -> Iterator[CoqSentence]:
    """Each sentence in turn. Only the last can lack its full stop."""
    code = without_comments(source)
    ends = [token.end() for token in _STRING_OR_END.finditer(code) if token[1]]
    start, line = 0, 1
    for end in [*ends, len(code)]:
        lead_in = _LEAD_IN.match(code, start, end)
        first = lead_in.end() if lead_in else start
        if first < end:
            yield CoqSentence(code[first:end], line + code.count("\n", start, first), first)
        start, line = end, line + code.count("\n", start, end)
