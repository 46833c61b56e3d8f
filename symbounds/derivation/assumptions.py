"""A statement's assumptions in words."""

import re
from dataclasses import dataclass

from sympy.core.relational import Relational

from symbounds.core.concepts import Lemma
from symbounds.core.plain import plain
from symbounds.core.statement import Statement
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.statements import given_clauses, ranges

_SPOKEN = {
    "le": "<=",
    "ge": ">=",
    "in": "in",
    "pm": "+-",
    "mapsto": "->",
    "langle": "<",
    "rangle": ">",
    "ldots": "...",
    "circ": "o",
    "cdot": "*",
    "infty": "inf",
    "|": "||",
}
_SILENT = re.compile(r"\\(?:left|right|math(?:cal|bb|bf|rm)|operatorname|textit|,)(?![a-z])")


@dataclass(frozen=True)
class Structural:
    """An assumption that is not a relation between numbers. `assumed` marks a user's lemma."""

    name: str
    latex: str
    assumed: bool = False

    def __str__(self) -> str:
        return spoken(self.latex)

    def _repr_latex_(self) -> str:
        return self.latex


def assumptions(statement: Statement) -> tuple[Relational | Structural, ...]:
    """The numeric assumptions as SymPy relations, and then the structural ones."""
    spelling = Spelling(statement)
    structural = [
        Structural(use.concept.name, spelling.text(use), isinstance(use.concept, Lemma))
        for use in statement.hypotheses
    ]
    structural += [Structural("given", clause) for clause in given_clauses(spelling)]
    if statement.fixed and statement.hypotheses and _is_random(statement):
        names = ", ".join(f"${spelling.write(symbol)}$" for symbol in statement.fixed)
        structural.append(Structural("fixed", f"fixed before the sample is drawn: {names}"))
    return (*statement.conditions, *structural)


def _is_random(statement: Statement) -> bool:
    return statement.failure is not None or statement.threshold is not None


def assumption_texts(statement: Statement) -> list[str]:
    """Every assumption as plain text."""
    return [plain(a) if isinstance(a, Relational) else str(a) for a in assumptions(statement)]


def range_texts(statement: Statement) -> list[str]:
    """What the statement holds for all at once, as plain text."""
    return [spoken(text) for text in ranges(Spelling(statement))]


def spoken(latex: str) -> str:
    """Our own LaTeX, made readable on a terminal."""
    text = latex.replace(r"\mathfrak{R}", "Rad").replace(r"\widehat", "emp_").replace("$", "")
    text = _SILENT.sub("", text)
    shapes = ((r"\\frac\{([^{}]*)\}\{([^{}]*)\}", _quotient), (r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)"))
    before = None
    while text != before:
        before = text
        for pattern, replacement in shapes:
            text = re.sub(pattern, replacement, text)
        text = re.sub(r"([_^])\{([^{}]*)\}", lambda m: m[1] + _grouped(m[2]), text)
        text = re.sub(r"(?<![_^}])(?<!\\frac)(?<!\\sqrt)\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"\\([A-Za-z]+|.)", lambda m: _SPOKEN.get(m[1], m[1]), text)
    return re.sub(r"< (\w+, \w+) >", r"<\1>", text).replace("+- 1", "+-1")


def _quotient(fraction: re.Match[str]) -> str:
    return f"{_grouped(fraction[1])}/{_grouped(fraction[2])}"


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"\\?[\w.]+", text) else f"({text})"
