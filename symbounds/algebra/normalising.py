"""From SymPy to the prover's own forms. Each answer depends on its arguments alone, and is kept."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import sympy

from symbounds.algebra.forms.claims import Proof, Sign, SignClaim
from symbounds.algebra.forms.normal import Normaliser
from symbounds.algebra.forms.polynomial import GaveUp, Poly, UnknownKind, total
from symbounds.algebra.forms.region import Region
from symbounds.algebra.search import OutOfBudget, Search
from symbounds.algebra.strategy import new_search
from symbounds.core.domain import Domain
from symbounds.core.errors import LimitError
from symbounds.terms.definedness import definedness

MOST_NODES = 4000
MOST_CONDITIONS = 100
DEEPEST = 40
_SIGN_BUDGET = 3000
_READING_BUDGET = 20_000
_TOO_LONG = "could not show, within the budget, that both sides are defined"
_EVERYWHERE = Region()


def check_size(*exprs: sympy.Basic) -> None:
    level, nodes = list(exprs), 0
    for _ in range(DEEPEST):
        nodes += len(level)
        if nodes > MOST_NODES:
            raise LimitError(f"the prover takes formulas of at most {MOST_NODES} parts")
        if not (level := [arg for node in level for arg in node.args]):
            return
    raise LimitError(f"the prover takes formulas nested at most {DEEPEST} deep")


def read(expr: sympy.Expr, region: Region) -> tuple[Poly, tuple[Proof, ...]]:
    """The normal form, with proofs of the signs that it rests on; or else `GaveUp`."""
    readings, steps = [], 0
    for term in sympy.Add.make_args(expr):
        reading = _read_term(term, region)
        if isinstance(reading, str):
            raise GaveUp(reading)
        readings.append(reading)
        if (steps := steps + reading.steps) > _READING_BUDGET:
            raise GaveUp(_TOO_LONG)
    return total(each.poly for each in readings), tuple(p for each in readings for p in each.signs)


class _Reading(NamedTuple):
    poly: Poly
    signs: tuple[Proof, ...]
    steps: int


@lru_cache(maxsize=8192)
def _read_term(expr: sympy.Expr, region: Region) -> _Reading | str:
    oracle = _Remembering(region)
    rewrite = Normaliser(oracle)
    try:
        return _Reading(rewrite.read(expr), tuple(rewrite.used), oracle.steps)
    except GaveUp as reason:
        return str(reason)


@dataclass
class _Remembering:
    """Keeps its answers, and charges for them all the same: history must change no verdict."""

    region: Region
    steps: int = 0

    def sign(self, poly: Poly) -> Sign | None:
        found: Sign | None = self._charged(*_asked(Search.sign, poly, self.region))
        return found

    def settle(self, claim: SignClaim) -> Proof | None:
        found: Proof | None = self._charged(*_asked(Search.settle, claim, self.region))
        return found

    def _charged(self, answer: Any, steps: int) -> Any:
        self.steps += steps
        if self.steps > _READING_BUDGET:
            raise GaveUp(_TOO_LONG)
        return answer


@lru_cache(maxsize=8192)
def _asked(method: Callable[[Search, Any], Any], question: Any, region: Region) -> tuple[Any, int]:
    search, answer = new_search(region, _SIGN_BUDGET), None
    with suppress(OutOfBudget):
        answer = method(search, question)
    return answer, _SIGN_BUDGET - search.effort.steps


def gap(relation: sympy.Basic, region: Region) -> tuple[Poly, tuple[Proof, ...]]:
    """The side that is said to be larger, less the other."""
    (left, used), (right, more) = read(relation.lhs, region), read(relation.rhs, region)
    return left - right if relation.rel_op in (">", ">=") else right - left, used + more


@lru_cache(maxsize=1024)
def region_of(domain: Domain) -> Region:
    """A region that holds the domain. A condition that cannot be read is left out."""
    if len(domain.conditions) > MOST_CONDITIONS:
        raise LimitError(f"the prover takes at most {MOST_CONDITIONS} conditions")
    check_size(*domain.conditions)
    region = Region(integers=domain.integers)
    conditions = [c for given in domain.conditions for c in _implied_by(given)]
    pending = sorted(dict.fromkeys(conditions), key=complexity)
    for _ in range(2):
        unread = []
        for condition in pending:
            try:
                region = _with_condition(region, condition)
            except GaveUp:
                unread.append(condition)
        pending = unread
    return region


def _implied_by(condition: sympy.Basic) -> tuple[sympy.Basic, ...]:
    """A relation holds only where it is defined, so what that takes is known too."""
    if isinstance(condition, sympy.And):
        return tuple(implied for part in condition.args for implied in _implied_by(part))
    return (*definedness(condition), condition) if condition.is_Relational else (condition,)


@lru_cache(maxsize=4096)
def complexity(condition: sympy.Basic) -> tuple[bool, int]:
    """Equations come first. Then simple conditions, on which reading the others may depend."""
    size = sum(1 for _ in sympy.preorder_traversal(condition)) + len(condition.free_symbols)
    return not isinstance(condition, sympy.Eq), size + 2 * isinstance(condition, sympy.Ne)


def _with_condition(region: Region, condition: sympy.Basic) -> Region:
    if condition is sympy.false:
        return region.given(SignClaim(total(()), True))
    if not condition.is_Relational:
        return region
    is_plain = not region.definitions and not any(side.args for side in condition.args)
    poly, _ = gap(condition, _EVERYWHERE if is_plain else region)
    if condition.rel_op == "!=":
        return _with_nonzero(region, poly)
    if condition.rel_op == "==":
        return _with_definition(region.given(SignClaim(poly), SignClaim(-poly)), poly)
    claim = SignClaim(poly, condition.rel_op in ("<", ">"))
    is_known = not is_plain and region.ranges.of(poly).is_above_zero(claim.strict)
    return region if is_known else region.given(claim)


def _with_nonzero(region: Region, poly: Poly) -> Region:
    if sign := _Remembering(region).sign(poly):
        return region if sign.strict else region.given(SignClaim(poly.scaled(sign.direction), True))
    return replace(region.given(SignClaim(poly * poly, True)), nonzero=region.nonzero | {poly})


def _with_definition(region: Region, zero: Poly) -> Region:
    """Let the equation eliminate a symbol, if it gives one in terms of the others."""
    taken = frozenset().union(*(value.symbols for value in region.definitions.values()))
    for symbol in zero.atoms:
        line = (
            zero.linear_in(symbol)
            if symbol.kind is UnknownKind.SYMBOL and symbol not in taken
            else None
        )
        if line and line[0].rational:
            value = line[1].scaled(-1 / line[0].rational)
            if region.is_whole(value) or not region.is_whole_atom(symbol):
                return replace(region, definitions={**region.definitions, symbol.head: value})
    return region
