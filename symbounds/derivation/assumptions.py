"""A statement's assumptions in words."""

from dataclasses import dataclass

from sympy.core.relational import Relational

from symbounds.core.plain import plain
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.spoken import spoken
from symbounds.latex.write.statements import given_clauses, ranges
from symbounds.statements.concepts import Unproved
from symbounds.statements.statement import Statement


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
        Structural(use.concept.name, spelling.text(use), isinstance(use.concept, Unproved))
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
