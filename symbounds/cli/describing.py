"""What commands say about a bound."""

from symbounds.cli.output import caveat_fields, caveat_lines, section
from symbounds.core.plain import plain
from symbounds.derivation.assumptions import assumption_texts, range_texts
from symbounds.derivation.bound import Bound
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.spoken import spoken
from symbounds.latex.write.statements import sides
from symbounds.statements.statement import Statement


def claim(statement: Statement, right: str | None = None) -> str:
    """The statement on one line, with its right-hand side or another."""
    left, sign, _ = sides(Spelling(statement))
    return f"{spoken(left)} {spoken(sign)} {right or plain(statement.bound)}"


def scope(statement: Statement) -> list[str]:
    """The probability with which it holds, and for what all at once."""
    parts = []
    if statement.failure is not None:
        parts.append(
            f"except with probability {spoken(Spelling(statement).write(statement.failure))}"
        )
    if statement.threshold is None and (ranges := range_texts(statement)):
        parts.append("for all " + " and all ".join(ranges))
    if any(
        copies.index == statement.size and copies.index.is_Symbol for copies in statement.unions
    ):
        parts.append(f"where S is the first {statement.size} draws of one sequence")
    return [", ".join(parts)] if parts else []


def assumption_lines(bound: Bound) -> list[str]:
    """The numeric assumptions on one line, then each structural one, then what is unproved."""
    texts, numeric = assumption_texts(bound.statement), len(bound.statement.conditions)
    lines = section("Assuming", filter(None, [", ".join(texts[:numeric]), *texts[numeric:]]))
    return lines + caveat_lines(bound.basis)


def common_fields(bound: Bound) -> dict[str, object]:
    """The JSON that every command about one bound has."""
    statement = bound.statement
    return {
        "name": statement.name,
        "chain": bound.name,
        "assumptions": assumption_texts(statement),
        "failure": None if statement.failure is None else plain(statement.failure),
        "for_all": range_texts(statement),
        **caveat_fields(bound.basis),
    }
