"""A user's label or caption. It stays text, but for harmless mathematics between dollar signs."""

import re
from collections import deque
from collections.abc import Iterator

from symbounds.core.errors import InputError
from symbounds.core.greek import spelled_out
from symbounds.latex.write.names_and_numbers import GREEK, text_latex

# As in Pandoc, "$5 and $10" is no formula.
_FORMULA = re.compile(r"\$(?=\S)([^$]{1,500})(?<=\S)\$(?!\d)")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S")
_KEY = re.compile(r"[A-Za-z0-9:._/+-]{1,200}")
_SIGNS = {"≤": "le", "≥": "ge", "≠": "ne", "≈": "approx", "×": "times", "·": "cdot", "∞": "infty"}


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


_BRACKETS = _commands("{ } | langle rangle lfloor rfloor lceil rceil") | set("()[]|./")
_LETTERS = _commands(" ".join([*GREEK, "pi infty star ast prime top partial nabla"]))
_OPERATORS = _commands(
    "log ln exp min max sup inf lim Pr det dim sum prod int le leq ge geq ne neq ll gg approx sim"
    " simeq asymp propto equiv in notin subset subseteq cup cap to mapsto cdot times pm circ mid"
    " dots ldots cdots quad , ; ! %"
)
_ARGUMENTS = {
    **dict.fromkeys(_commands("frac tfrac binom"), 2),
    **dict.fromkeys(_commands("sqrt hat widehat bar overline tilde widetilde vec boldsymbol"), 1),
    **dict.fromkeys(_commands("mathcal mathfrak mathbb mathbf mathrm mathsf mathit"), 1),
    r"\operatorname": 1,
}
_PLAIN = re.compile(r"[A-Za-z0-9+\-=<>,;:!*]")
_DEEPEST = 20


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The runs of a text, each with whether it is mathematics."""
    text, done = " ".join(text.split()), 0
    for found in _FORMULA.finditer(text):
        formula = "".join(f"\\{n} " if (n := _command_for(c)) else c for c in found[1]).strip()
        if _is_mathematics(formula):
            yield from [(text[done : found.start()], False), (formula, True)]
            done = found.end()
    yield text[done:], False


def user_latex(text: str) -> str:
    """For a LaTeX document."""
    return "".join(f"${run}$" if is_math else _text(run) for run, is_math in pieces(text))


def _text(run: str) -> str:
    """pdflatex knows no Greek letters in text."""
    return "".join(
        f"$\\{name}$" if (name := _command_for(c)) else text_latex(c) or " " for c in run
    )


def _command_for(character: str) -> str:
    name = spelled_out(character)
    return name if f"\\{name}" in _LETTERS else _SIGNS.get(character, "")


def checked_key(key: object, what: str) -> str:
    """A label or a file's name, which LaTeX reads without any escapes."""
    if not isinstance(key, str) or not _KEY.fullmatch(key):
        raise InputError(f"{what} may hold letters, digits and : . _ / + -; got {key!r:.60}")
    return key


def caption_lines(caption: object, label: object) -> list[str]:
    lines = [] if caption is None else [rf"\caption{{{user_latex(str(caption))}}}"]
    if label is not None and caption is None:
        raise InputError("a label refers to a caption, so give one")
    return lines if label is None else [*lines, rf"\label{{{checked_key(label, 'a label')}}}"]


def _is_mathematics(formula: str) -> bool:
    """Known commands only, and so well formed that LaTeX will not stop at it."""
    tokens = deque(_TOKEN.findall(formula))
    return _is_run(tokens, 0) and not tokens


def _is_run(tokens: deque[str], depth: int) -> bool:
    scripts: list[str] = []
    while tokens and tokens[0] not in ("}", r"\right"):
        token = tokens.popleft()
        if token == "'" and "^" not in scripts and scripts[-2:] != ["'", "_"]:
            scripts.append(token)
        elif token in "^_":
            is_second = token in scripts or (token == "^" and "'" in scripts[:-1])
            if is_second or not _is_argument(tokens, depth):
                return False
            scripts.append(token)
        elif _is_atom(token, tokens, depth):
            scripts = []
        else:
            return False
    return True


def _is_atom(token: str, tokens: deque[str], depth: int) -> bool:
    if depth > _DEEPEST:
        return False
    if token == "{":
        return _is_run(tokens, depth + 1) and _next(tokens) == "}"
    if token == r"\left":
        is_open = _next(tokens) in _BRACKETS and _is_run(tokens, depth + 1)
        return is_open and _next(tokens) == r"\right" and _next(tokens) in _BRACKETS
    if token == r"\text":
        is_open = _next(tokens) == "{"
        while tokens and _PLAIN.fullmatch(tokens[0]):
            tokens.popleft()
        return is_open and _next(tokens) == "}"
    if token in _ARGUMENTS:
        return all(_is_argument(tokens, depth) for _ in range(_ARGUMENTS[token]))
    return bool(_PLAIN.fullmatch(token)) or token in _LETTERS | _OPERATORS | _BRACKETS


def _is_argument(tokens: deque[str], depth: int) -> bool:
    token = _next(tokens)
    if token == "{":
        return _is_atom(token, tokens, depth)
    return token in _LETTERS or bool(_PLAIN.fullmatch(token))


def _next(tokens: deque[str]) -> str:
    return tokens.popleft() if tokens else ""
