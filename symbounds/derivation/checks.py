"""The side conditions that rules share. Each passes only on a proof."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import Proved, Refuted, contradiction, monotonicity, prove
from symbounds.core.domain import Domain
from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.statement import Form, Statement
from symbounds.core.symbols import in_order


def at_most(smaller: sympy.Expr, larger: sympy.Expr) -> Relational:
    """The relation, which SymPy is not asked to decide."""
    return sympy.Le(smaller, larger, evaluate=False)


def holds(relation: Relational, domain: Domain) -> bool:
    """Whether the relation is proved throughout the domain."""
    return relation in domain.conditions or isinstance(prove(relation, domain), Proved)


def require(relation: Relational, domain: Domain, purpose: str) -> Proved:
    """The proof of a relation that a step needs."""
    answer = prove(relation, domain)
    if isinstance(answer, Proved):
        return answer
    if isinstance(answer, Refuted):
        shown = {s: value for s, value in answer.witness.items() if relation.has(s)}
        where = f" at {point(shown)}" if shown else ""
        raise UnsoundStepError(f"{purpose} needs {plain(relation)}, which fails{where}")
    raise UnsoundStepError(f"{purpose} needs {plain(relation)}, which could not be proved")


def point(values: Mapping[sympy.Symbol, sympy.Expr]) -> str:
    """For example `m = 10, d = 2`."""
    return ", ".join(f"{symbol} = {plain(values[symbol])}" for symbol in in_order(values))


def require_consistent(statement: Statement) -> None:
    """Refuse conditions that no values meet."""
    if clash := contradiction(statement.domain):
        listed = " and ".join(map(plain, clash))
        raise UnsoundStepError(f"the assumptions of {statement.name} are contradictory: {listed}")


def require_form(statement: Statement, purpose: str, *forms: Form) -> None:
    """Refuse a statement of another form."""
    if statement.form not in forms:
        wanted = " or ".join(_FORM_NAMES[form] for form in forms)
        found = _FORM_NAMES[statement.form]
        raise UnsoundStepError(f"{purpose} needs {wanted}, and {statement.name} is {found}")


_FORM_NAMES = {
    Form.TAIL: "a tail bound",
    Form.COMPLEMENT: "the complement of a tail bound",
    Form.CONFIDENCE: "a confidence bound",
    Form.SURE: "an inequality that always holds",
    Form.EQUALITY: "an equation",
}


def require_plain(statement: Statement, purpose: str) -> None:
    """Refuse a statement whose event is guarded, which a change of setting would lose track of."""
    if statement.copies:
        raise UnsoundStepError(f"{purpose} must come before the union bound over classes")
    if statement.given:
        names = ", ".join(symbol.name for symbol in statement.given)
        raise UnsoundStepError(f"{purpose} must come before a value is given to {names}")


def free_level(statement: Statement, purpose: str) -> sympy.Symbol:
    """The failure probability, if the statement holds for every value of it in (0, 1)."""
    require_form(statement, purpose, Form.CONFIDENCE)
    level = statement.failure
    assert level is not None
    if not level.is_Symbol:
        raise UnsoundStepError(
            f"{purpose} divides the failure probability, so it must come before that is set"
            f" to {plain(level)}"
        )
    tied = {c for c in statement.conditions if c.has(level)} - {level > 0, level < 1}
    if tied or statement.left.has(level) or any(level in use.symbols for use in statement.uses):
        raise UnsoundStepError(f"{purpose} divides {level}, on which an assumption depends")
    return level


def require_monotone(
    statement: Statement, symbol: sympy.Symbol, direction: int, domain: Domain, why: str
) -> None:
    """Refuse unless the statement stays true as the symbol moves up (1) or down (-1)."""
    looser = -1 if statement.form is Form.COMPLEMENT else 1
    parts = [("bound", statement.bound, looser), ("left side", statement.left, -1)]
    if statement.threshold is not None:
        parts.append(("threshold", statement.threshold, 1))
    for c in statement.conditions:
        slack = c.gts - c.lts if c.rel_op in ("<", "<=", ">", ">=") else None
        parts.append((f"condition {plain(c)}", c if slack is None else slack, -1))
    unbounded = without_limit(statement, symbol, direction, domain)
    for place, part, wanted in (entry for entry in parts if entry[1].has(symbol)):
        found = None if part.is_Relational else monotonicity(part, symbol, unbounded)
        if found not in (0, wanted * direction):
            moves = {1: "increases with", -1: "decreases with", None: "is not provably monotone in"}
            raise UnsoundStepError(
                f"{why}: the {place} of {statement.name} {moves[found]} {symbol}"
            )


def without_limit(statement: Statement, symbol: sympy.Symbol, side: int, domain: Domain) -> Domain:
    """The domain in which to move a symbol: its replacement may be fractional or out of range."""
    dropped = {c for c in statement.conditions if c.has(symbol) and symbol in statement.meanings}
    dropped |= {
        c for c in statement.limits if c.lhs == symbol and (c.rel_op[0] == "<") == (side > 0)
    }
    kept = tuple(c for c in domain.conditions if c not in dropped)
    return replace(domain, conditions=kept, integers=domain.integers - {symbol})


def joined(domains: Iterable[Domain]) -> Domain:
    """The points that lie in every domain."""
    parts = list(domains)
    conditions = dict.fromkeys(c for domain in parts for c in domain.conditions)
    return Domain(tuple(conditions), frozenset().union(*(domain.integers for domain in parts)))
