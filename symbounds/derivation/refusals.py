"""The refusals that rules share, in the user's words, before the kernel would refuse."""

from collections.abc import Iterable, Mapping

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import Proved, Refuted, prove
from symbounds.core.domain import Domain
from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import in_order
from symbounds.statements.concepts import Assumption
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement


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


def require_single(statement: Statement, purpose: str) -> None:
    """Refuse a statement that is already a union."""
    if statement.unions:
        raise UnsoundStepError(f"{purpose} must come before the union bound over classes")


def require_ungiven(statement: Statement, purpose: str) -> None:
    """Refuse a statement in which a quantity has a value, which the rule would change."""
    if statement.given:
        names = ", ".join(symbol.name for symbol in statement.given)
        raise UnsoundStepError(f"{purpose} must come before a value is given to {names}")


def has_free_level(statement: Statement) -> bool:
    """Whether a confidence bound holds for every failure probability in (0, 1)."""
    level = statement.failure
    if level is None or level not in statement.fixed or level in statement.counts:
        return False
    tied = {c for c in statement.conditions if c.has(level)} - {level > 0, level < 1}
    # A user's assumption is made at whatever level the bound is used.
    uses = (use for use in statement.uses if not isinstance(use.concept, Assumption))
    in_setting = any(level in use.symbols for use in uses)
    in_values = any(value.has(level) for value in statement.given.values())
    return not (tied or in_setting or in_values or statement.left.has(level))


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
    if not has_free_level(statement):
        raise UnsoundStepError(f"{purpose} divides {level}, on which an assumption depends")
    return level


def joined(domains: Iterable[Domain]) -> Domain:
    """The points that lie in every domain."""
    parts = list(domains)
    conditions = dict.fromkeys(c for domain in parts for c in domain.conditions)
    return Domain(tuple(conditions), frozenset().union(*(domain.integers for domain in parts)))
