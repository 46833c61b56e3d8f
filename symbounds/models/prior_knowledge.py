"""What the user says was known before the data, checked as far as the data can."""

from collections.abc import Iterable
from dataclasses import dataclass

import sympy

from symbounds.core.errors import InputError, nearest_hint
from symbounds.experiments import validation
from symbounds.intervals import as_typed, decide, exact

DECLARABLE = ("preprocessing", "gamma", "radius", "test")

_MOST_CANDIDATES = 10**18


@dataclass(frozen=True, kw_only=True)
class PriorKnowledge:
    """`independent` and `from_data` settle whether the training data decided something."""

    radius: sympy.Expr | None = None
    B: sympy.Expr | None = None
    rho_max: sympy.Expr | None = None
    independent: frozenset[str] = frozenset()
    from_data: frozenset[str] = frozenset()
    candidates: int = 1

    def __post_init__(self) -> None:
        if both := self.independent & self.from_data:
            raise InputError(f"{min(both)} cannot be both independent and from the data")

    def is_from_data(self, name: str, *, seems: bool) -> bool:
        return name in self.from_data or (seems and name not in self.independent)


def names_of(given: Iterable[str], option: str) -> frozenset[str]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    names = frozenset(map(str, given if is_list else [given]))
    for name in sorted(names - set(DECLARABLE)):
        hint = nearest_hint(name, DECLARABLE)
        raise InputError(f"{option} takes {', '.join(DECLARABLE)}; got {as_typed(name)}{hint}")
    return names


def count_of(candidates: object) -> int:
    return validation.whole(candidates, "candidates", least=1, most=_MOST_CANDIDATES)


def size_of(value: object, name: str, *, may_vanish: bool = False) -> sympy.Expr | None:
    if value is None:
        return None
    if not validation.size(value, name) and not may_vanish:
        raise InputError(f"{name} must be positive; got {as_typed(value)}")
    return exact(value, name)


def level_of(value: object, name: str) -> sympy.Expr:
    """A number strictly between 0 and 1."""
    level = exact(value, name)
    sides = (sympy.Gt(level, 0, evaluate=False), sympy.Lt(level, 1, evaluate=False))
    if not all(decide(side, {}) for side in sides):
        raise InputError(f"{name} must lie strictly between 0 and 1; got {as_typed(value)}")
    return level


def target_of(value: object) -> sympy.Expr:
    """Floats propose the rho that reaches a target soonest, so it must fit one."""
    validation.chance(value, "target")
    return exact(value, "target")
