"""A derivation, as a tree of steps."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from sympy.core.relational import Relational

from symbounds.catalog import lookup
from symbounds.core.statement import Statement


@dataclass(frozen=True, eq=False)
class Step:
    """A statement, and the rule by which it follows from its premises.

    `arguments` holds all else that the rule used, so that Coq can replay it. `reason` is for a
    reader of the proof; it is empty for bookkeeping. `loosens` marks a weakening.
    """

    rule: str
    statement: Statement
    premises: tuple["Step", ...] = ()
    arguments: Mapping[str, Any] = field(default_factory=dict)
    reason: str = ""
    loosens: bool = False

    def then(self, rule: str, statement: Statement, reason: str = "", **arguments: Any) -> "Step":
        """The step that a rule with this one premise gives."""
        return Step(rule, tidy(statement), (self,), arguments, reason)

    def because(self, reason: str) -> "Step":
        """The same step, explained in other words."""
        return replace(self, reason=reason)

    def walk(self) -> Iterator["Step"]:
        """Every step of the tree once, premises first."""
        seen: set[Step] = set()
        pending = [(self, False)]
        while pending:
            step, ready = pending.pop()
            if ready:
                yield step
            elif step not in seen:
                seen.add(step)
                pending += [(step, True), *((p, False) for p in reversed(step.premises))]


@cache
def cite(name: str) -> Step:
    """The step that cites a theorem of the catalogue."""
    statement = lookup(name)
    return Step("theorem", tidy(statement), arguments={"name": name}, reason=statement.title)


def tidy(statement: Statement) -> Statement:
    """The statement without repeats, and without entries for symbols that it no longer has."""
    parts = (statement.left, statement.bound, statement.threshold, *statement.conditions)
    stated = set(statement.given).union(
        *(p.free_symbols for p in (*parts, *statement.given.values()) if p is not None)
    )
    used = replace(statement, meanings={s: u for s, u in statement.meanings.items() if s in stated})
    return replace(
        used,
        conditions=tuple(dict.fromkeys(map(_symbol_first, used.conditions))),
        hypotheses=tuple(dict.fromkeys(used.hypotheses)),
        uniform=tuple(s for s in dict.fromkeys(used.uniform) if s in used.symbols),
        counts=used.counts & used.symbols,
        defaults={s: v for s, v in used.defaults.items() if s in used.symbols},
    )


def _symbol_first(condition: Relational) -> Relational:
    """`M > 0`, and not `0 < M`."""
    if not condition.lhs.is_number:
        return condition
    return condition.reversed.func(condition.rhs, condition.lhs, evaluate=False)
