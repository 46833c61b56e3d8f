"""How many slips of the pen lead from a theorem to a claim.

This is what tells a mistyped theorem from a different one, about which we must stay silent.
Both are first put in a form where symbols are positive, roots are split and logarithms merged.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple, TypeAlias

import sympy

from symbounds.intervals.floats import close, rough
from symbounds.intervals.functions import BinomialSum

CONSTANT, SLIP, LOST_TERM, FOREIGN = 0.5, 1.0, 1.4, 3.0
_MOST_TERMS = 5
_SUM_SIGN = sympy.Symbol("sum sign")


class Call(NamedTuple):
    name: str
    arguments: tuple["Sum", ...]


Factor: TypeAlias = "sympy.Symbol | Call"


class Monomial(NamedTuple):
    coefficient: float
    powers: frozenset[tuple[Factor, float]] = frozenset()

    def times(self, other: "Monomial") -> "Monomial":
        powers = dict(self.powers)
        for factor, exponent in other.powers:
            powers[factor] = powers.get(factor, 0) + exponent
        kept = frozenset((factor, exponent) for factor, exponent in powers.items() if exponent)
        return Monomial(self.coefficient * other.coefficient, kept)

    def raised(self, exponent: float) -> "Monomial":
        sign = -1 if self.coefficient < 0 and exponent % 2 else 1
        powers = frozenset((factor, own * exponent) for factor, own in self.powers)
        return Monomial(sign * abs(self.coefficient) ** exponent, powers)


Sum = tuple[Monomial, ...]


@dataclass(frozen=True)
class Distance:
    """`moved` holds the symbols whose power or place differs."""

    cost: float = 0.0
    moved: frozenset[sympy.Symbol] = frozenset()

    def __add__(self, other: "Distance") -> "Distance":
        return Distance(self.cost + other.cost, self.moved | other.moved)


def distance(theorem: sympy.Expr, claim: sympy.Expr) -> Distance:
    try:
        ours, theirs = _outline(theorem), _outline(claim)
        found = [_between_sums(ours, theirs)]
        if found[0].cost > 2 * SLIP:
            slipped = (*_unrooted(ours), *_without_a_repeated_log(ours))
            found += [Distance(SLIP) + _between_sums(other, theirs) for other in slipped]
        return min(found, key=lambda option: option.cost)
    except (OverflowError, ZeroDivisionError):
        return Distance(math.inf)


def _unrooted(terms: Sum) -> Iterator[Sum]:
    """The sum with one root of a sum taken off, which lets that sum's terms out."""
    for index, term in enumerate(terms):
        for factor, exponent in term.powers:
            if isinstance(factor, Call) and factor.name == "sum" and exponent == 0.5:
                outside = Monomial(term.coefficient, term.powers - {(factor, exponent)}).raised(2.0)
                inner = (outside.times(part) for part in factor.arguments[0])
                yield (*terms[:index], *inner, *terms[index + 1 :])


def _without_a_repeated_log(terms: Sum) -> Iterator[Sum]:
    """The sum with a logarithm left out of one term, where another term has it too."""
    for index, term in enumerate(terms):
        others = {factor for other in terms if other is not term for factor, _ in other.powers}
        for factor, exponent in term.powers:
            if isinstance(factor, Call) and factor.name == "log" and factor in others:
                rest = Monomial(term.coefficient, term.powers - {(factor, exponent)})
                yield (*terms[:index], rest, *terms[index + 1 :])


def _call(name: str, *arguments: Sum) -> Monomial:
    return Monomial(1.0, frozenset({(Call(name, arguments), 1.0)}))


@lru_cache(maxsize=4096)
def _outline(expr: sympy.Expr) -> Sum:
    if not expr.free_symbols:
        return (Monomial(rough(expr, {})),)
    if expr.is_Symbol:
        return (Monomial(1.0, frozenset({(expr, 1.0)})),)
    parts = [_outline(part) for part in expr.args]
    if expr.is_Add:
        terms = [term for part in parts for term in part]
        constants = [
            math.exp(t.coefficient) for t in terms if not t.powers and abs(t.coefficient) < 50
        ]
        return _with_logs_merged(terms, constants)
    if expr.is_Mul:
        return _product(parts)
    if expr.is_Pow and expr.exp.is_Rational:
        return (_as_term(parts[0]).raised(float(expr.exp)),)
    if isinstance(expr, sympy.log) and expr.args[0].is_Pow and not expr.args[0].exp.is_number:
        return _product([_outline(expr.args[0].exp), _outline(sympy.log(expr.args[0].base))])
    if isinstance(expr, BinomialSum):  # so that losing the sum sign is one slip
        return (_call("binomial", *parts).times(Monomial(1.0, frozenset({(_SUM_SIGN, 1.0)}))),)
    return (_call(type(expr).__name__, *parts),)


def _is_bare(terms: Sum) -> bool:
    """A sum such as b - a or m - 1, which acts as one symbol."""
    simple = (
        len(t.powers) < 2 and all(isinstance(f, sympy.Symbol) and e == 1 for f, e in t.powers)
        for t in terms
    )
    return len(terms) == 2 and all(simple) and all(abs(term.coefficient) == 1 for term in terms)


def _product(parts: list[Sum]) -> Sum:
    terms = [Monomial(1.0)]
    for part in parts:
        is_unit = _is_bare(part) or len(terms) * len(part) > 2 * _MOST_TERMS
        terms = [
            ours.times(theirs)
            for ours in terms
            for theirs in ((_as_term(part),) if is_unit else part)
        ]
    return tuple(terms)


def _as_term(terms: Sum) -> Monomial:
    """A sum as one term, with the powers that all its terms share taken out."""
    if len(terms) == 1:
        return terms[0]
    shared = frozenset.intersection(*(term.powers for term in terms))
    scale = min(abs(term.coefficient) for term in terms) or 1.0
    inner = tuple(Monomial(term.coefficient / scale, term.powers - shared) for term in terms)
    return Monomial(scale, shared).times(_call("sum", inner))


def _with_logs_merged(terms: list[Monomial], constants: list[float]) -> Sum:
    """log N - log delta + 1 as log(e N/delta)."""
    merged: dict[Monomial, Monomial] = {}
    others = []
    for term in terms:
        logs = [
            (f, e) for f, e in term.powers if isinstance(f, Call) and f.name == "log" and e == 1
        ]
        if len(logs) != 1 or len(logs[0][0].arguments[0]) != 1:
            others.append(term)
            continue
        outside = Monomial(abs(term.coefficient), term.powers - {logs[0]})
        inside = logs[0][0].arguments[0][0].raised(math.copysign(1, term.coefficient))
        merged[outside] = merged.get(outside, Monomial(1.0)).times(inside)
    if constants and Monomial(1.0) in merged:
        merged[Monomial(1.0)] = merged[Monomial(1.0)].times(Monomial(math.prod(constants)))
        others = [term for term in others if term.powers]
    return (
        *others,
        *(outside.times(_call("log", (inside,))) for outside, inside in merged.items()),
    )


def _symbols(thing: "Factor | Monomial") -> frozenset[sympy.Symbol]:
    if isinstance(thing, Monomial):
        return frozenset().union(*(_symbols(factor) for factor, _ in thing.powers))
    if isinstance(thing, Call):
        return frozenset().union(*(_symbols(term) for terms in thing.arguments for term in terms))
    return frozenset({thing})


@lru_cache(maxsize=4096)
def _between_sums(theorem: Sum, claim: Sum) -> Distance:
    size = max(len(theorem), len(claim))
    if size > _MOST_TERMS:
        return Distance(0.0 if set(theorem) == set(claim) else math.inf)
    ours: list[Monomial | None] = [*theorem, *[None] * (size - len(theorem))]
    theirs: list[Monomial | None] = [*claim, *[None] * (size - len(claim))]
    table = [[_between(x, y) for y in theirs] for x in ours]
    order = min(
        permutations(range(size)), key=lambda p: sum(table[i][j].cost for i, j in enumerate(p))
    )
    return sum((table[i][j] for i, j in enumerate(order)), Distance())


@lru_cache(maxsize=16384)
def _between(theorem: Monomial | None, claim: Monomial | None) -> Distance:
    if theorem is None or claim is None:
        term = claim if theorem is None else theorem
        assert term is not None
        cost = SLIP if not term.powers else LOST_TERM if claim is None else FOREIGN
        return Distance(cost, _symbols(term))
    options = [_between_terms(theorem, claim)]
    if options[0].cost > SLIP:
        options += _slipped(theorem, claim)
    return min(options, key=lambda option: option.cost)


def _slipped(theorem: Monomial, claim: Monomial) -> list[Distance]:
    """The distances that remain once a term has lost a root, a logarithm or a power."""
    slip = Distance(SLIP)
    found = []
    if len(theorem.powers) > 1:
        powers = (2.0, -1.0)
        found += [slip + _between_terms(theorem.raised(power), claim) for power in powers]
    unrooted = frozenset((f, 2 * e if e % 1 == 0.5 else e) for f, e in theorem.powers)
    if unrooted != theorem.powers:
        found.append(slip + _between_terms(Monomial(claim.coefficient, unrooted), claim))
    for factor, exponent in theorem.powers:
        if isinstance(factor, Call) and factor.name in ("log", "Pow"):
            rest = Monomial(theorem.coefficient, theorem.powers - {(factor, exponent)})
            bare = rest.times(_as_term(factor.arguments[0]).raised(exponent))
            found.append(slip + _between_terms(bare, claim))
    return found


def _between_terms(theorem: Monomial, claim: Monomial) -> Distance:
    ours, theirs = dict(theorem.powers), dict(claim.powers)
    total = Distance(SLIP * (theorem.coefficient * claim.coefficient < 0))
    total += _between_calls(
        [(f, e) for f, e in ours.items() if isinstance(f, Call)],
        [(f, e) for f, e in theirs.items() if isinstance(f, Call)],
    )
    symbols = [f for f in {*ours, *theirs} if isinstance(f, sympy.Symbol)]
    changed = [s for s in symbols if ours.get(s, 0) != theirs.get(s, 0)]
    before, after = (sorted(side.get(s, 0) for s in changed) for side in (ours, theirs))
    is_swap = len(changed) == 2 and before == after
    is_other = (
        len(changed) > 1 and not is_swap and ours and theirs and ours.keys().isdisjoint(theirs)
    )
    total += Distance(
        SLIP * (len(changed) - is_swap) + LOST_TERM * bool(is_other), frozenset(changed)
    )
    is_same = close(abs(theorem.coefficient), abs(claim.coefficient))
    return total + Distance(CONSTANT * (not is_same) * (0.5 if changed else 1))


def _between_calls(ours: list[tuple[Call, float]], theirs: list[tuple[Call, float]]) -> Distance:
    total = Distance()
    for call, exponent in sorted(ours, key=lambda pair: pair[0].name):
        options = [
            (
                sum(
                    map(_between_sums, call.arguments, other.arguments),
                    Distance(SLIP * (exponent != power)),
                ),
                index,
            )
            for index, (other, power) in enumerate(theirs)
            if other.name == call.name
        ]
        if options:
            best, index = min(options, key=lambda option: option[0].cost)
            moved = (
                _symbols(call)
                if exponent != theirs.pop(index)[1] and call.name == "sum"
                else frozenset()
            )
            total += best + Distance(0.0, moved)
        else:
            total += Distance(
                SLIP if call.name == "sum" and _is_bare(call.arguments[0]) else FOREIGN,
                _symbols(call),
            )
    return sum((Distance(FOREIGN, _symbols(call)) for call, _ in theirs), total)
