"""Arguments that turn a claim into others for the prover: what to try when it is undecided."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from typing import NamedTuple

import sympy
from sympy.core.relational import Relational

from symbounds.algebra.prover import find_point, prove
from symbounds.algebra.prover_answers import Answer, ProofStep, Proved, Refuted, Undecided
from symbounds.core.domain import Domain
from symbounds.core.errors import LimitError, SymboundsError
from symbounds.core.plain import plain
from symbounds.core.symbols import in_order
from symbounds.core.sympy_binders import BINDERS, parts_of, varying_binders
from symbounds.intervals import substitute
from symbounds.terms.definedness import definedness

_FIRST_ENDS = range(5)
_LATER_ENDS = (1, 2, 3, 5, 10, 30)
_MOST_TRIES = 6
_SMOOTH = (sympy.Add, sympy.Mul, sympy.Pow, sympy.exp, sympy.log, sympy.Symbol)
_OPPOSITE = {"<=": sympy.Gt, "<": sympy.Ge, ">=": sympy.Lt, ">": sympy.Le}

Part = tuple[Relational, Domain]


class Through(NamedTuple):
    """The claim follows once this has been shown."""

    lemma: Relational


class Contraposition(NamedTuple):
    """This condition would fail if the claim did."""

    condition: Relational


class Concavity(NamedTuple):
    """The claim holds at both ends, and the gap between its sides is concave in the symbol."""

    symbol: sympy.Symbol
    low: sympy.Expr
    high: sympy.Expr


class Induction(NamedTuple):
    """On the upper end of the sum, from `start` on."""

    total: sympy.Sum
    start: sympy.Integer


Method = Through | Contraposition | Concavity | Induction


class Argument(NamedTuple):
    """A method, a reader's words for it, and the claims from which it gives the relation."""

    method: Method
    reason: str
    parts: Sequence[Part]


@dataclass(frozen=True)
class Argued(Proved):
    """Proved by way of other claims. A certificate follows the same `method`."""

    method: Method

    def __reduce__(self) -> tuple[type[Proved], tuple[object, ...]]:
        return Argued, (self.relation, partial(tuple, self.steps), self.method)


def argue(relation: Relational, domain: Domain) -> Answer:
    """The prover's answer, or else what an argument by way of other claims gives."""
    if relation.rel_op == "!=":
        return _different(relation, domain)
    if varying_binders(relation):
        return _by_induction(relation, domain)
    answer = prove(relation, domain)
    if not isinstance(answer, Undecided) or relation.rel_op == "==":
        return answer
    # On an empty domain, or where a side is undefined, not even this is proved.
    if not all(prove(_at_most(side, side), domain) for side in relation.args):
        return answer
    for way in (_by_concavity, _by_a_tangent, _by_contraposition):
        for argument in islice(way(relation, domain), _MOST_TRIES):
            with suppress(LimitError):
                if proof := _carried_out(relation, domain, argument):
                    return proof
    return answer


def _carried_out(relation: Relational, domain: Domain, argument: Argument) -> Proved | None:
    method, reason, parts = argument
    proofs = []
    for claim, where in parts:
        if not isinstance(proof := prove(claim, where), Proved):
            return None
        case = tuple(c for c in where.conditions if c not in domain.conditions)
        # That a side is defined is no step for a reader.
        proofs += [(proof, case)] * (claim.lhs != claim.rhs or claim.lhs.is_number)
    return Argued(relation, lambda: _steps(relation, reason, proofs), method)


def _steps(
    relation: Relational, reason: str, proofs: Iterable[tuple[Proved, tuple[Relational, ...]]]
) -> tuple[ProofStep, ...]:
    steps: list[ProofStep] = []
    lasts = []
    for proof, case in proofs:
        start = len(steps)
        steps += (
            replace(s, premises=tuple(start + p for p in s.premises), case=(*case, *s.case))
            for s in proof.steps
        )
        lasts.append(len(steps) - 1)
    template = reason.replace("{", "{{").replace("}", "}}")
    return (*steps, ProofStep(template, relation, premises=tuple(lasts)))


def _at_most(small: sympy.Expr, large: sympy.Expr) -> Relational:
    return sympy.Le(small, large, evaluate=False)


def _below(small: sympy.Expr, large: sympy.Expr) -> Relational:
    return sympy.Lt(small, large, evaluate=False)


def _gap(relation: Relational) -> sympy.Expr:
    """The side that is said to be larger, less the other."""
    return relation.gts - relation.lts if relation.rel_op != "==" else relation.rhs - relation.lhs


def _changed(relation: Relational, values: dict[sympy.Symbol, sympy.Expr]) -> Relational:
    return relation.func(*(substitute(side, values) for side in relation.args), evaluate=False)


def _different(relation: Relational, domain: Domain) -> Answer:
    for order in (relation.args, relation.args[::-1]):
        argument = Argument(Through(_below(*order)), "one is larger", [(_below(*order), domain)])
        if proof := _carried_out(relation, domain, argument):
            return proof
    witness = find_point(domain.given(sympy.Eq(*relation.args, evaluate=False)))
    if witness is None:
        return Undecided("neither side was shown to be the larger, nor the two to meet")
    return Refuted(witness)


def _by_concavity(relation: Relational, domain: Domain) -> Iterator[Argument]:
    """A concave function that is not negative at the ends of a segment is not negative on it."""
    gap = _gap(relation)
    for symbol in in_order(gap.free_symbols):
        limits = [c for c in domain.conditions if c.rel_op[0] in "<>" and c.has(symbol)]
        lows = [c.lts for c in limits if c.gts == symbol and not c.lts.has(symbol)]
        highs = [c.gts for c in limits if c.lts == symbol and not c.gts.has(symbol)]
        moving = {part for side in relation.args for part in sympy.preorder_traversal(side)}
        moving = {part for part in moving if part.has(symbol)}
        if not all(isinstance(part, _SMOOTH) for part in moving):
            continue
        bases = [
            part.args[0]
            for part in _sorted(moving)
            if isinstance(part, sympy.log)
            or (part.is_Pow and not (part.exp.is_Integer and part.exp > 0))
        ]
        others = domain.without(symbol)
        for low, high in product(lows, highs):
            segment = others.given(_at_most(low, symbol), _at_most(symbol, high))
            inside = others.given(_below(low, symbol), _below(symbol, high))
            ordered = others.given(_at_most(low, high))
            with suppress(SymboundsError):
                parts = [(_changed(relation, {symbol: end}), ordered) for end in (low, high)]
                parts.append((_at_most(gap.diff(symbol, 2), sympy.S.Zero), inside))
                # Then both sides are smooth inside the segment, and continuous on it.
                parts += [(_below(sympy.S.Zero, base), inside) for base in bases]
                parts += [(_at_most(side, side), segment) for side in relation.args]
                varies = (part for part in moving if part.is_Pow and not part.exp.is_Rational)
                parts += [(_below(sympy.S.Zero, p.base), segment) for p in _sorted(varies)]
                reason = f"it holds at both ends, and the gap is concave in {symbol}"
                yield Argument(Concavity(symbol, low, high), reason, parts)


def _sorted(parts: Iterable[sympy.Basic]) -> list[sympy.Expr]:
    return sorted(parts, key=sympy.default_sort_key)


def _by_a_tangent(relation: Relational, domain: Domain) -> Iterator[Argument]:
    """Where x is set against a log x, the tangent at 2a leaves half of x."""
    for stated in (relation, *(c for c in domain.conditions if c.rel_op[0] in "<>")):
        gap = sympy.expand_mul(_gap(stated))
        for logarithm in _sorted(gap.atoms(sympy.log)):
            (inner,) = logarithm.args
            if not inner.is_Symbol or not (slope := gap.coeff(inner)) or not gap.coeff(logarithm):
                continue
            for factor in (2, 1):
                point = -factor * gap.coeff(logarithm) / slope
                tangent = _at_most(logarithm, sympy.log(point) + inner / point - 1)
                if not point.has(inner) and not point.is_nonpositive:
                    parts = [(tangent, domain), (relation, domain.given(tangent))]
                    reason = f"the logarithm lies below its tangent at {plain(point)}"
                    yield Argument(Through(tangent), reason, parts)


def _by_contraposition(relation: Relational, domain: Domain) -> Iterator[Argument]:
    """A condition such as x <= a + b sqrt(x) fails wherever the claim does."""
    denied = _OPPOSITE[relation.rel_op](*relation.args, evaluate=False)
    for condition in domain.conditions:
        if condition.rel_op in _OPPOSITE and len(condition.free_symbols) > 1:
            others = tuple(c for c in domain.conditions if c != condition)
            where = Domain((*others, *definedness(condition), denied), domain.integers)
            failing = _OPPOSITE[condition.rel_op](*condition.args, evaluate=False)
            reason = f"otherwise {plain(condition)} would fail"
            yield Argument(Contraposition(condition), reason, [(failing, where)])


def _by_induction(relation: Relational, domain: Domain) -> Answer:
    """On the upper end of one sum, whose terms do not depend on that end."""
    total, *more = varying_binders(relation)
    body, index, lower, end = parts_of(total)
    stand_in = sympy.Dummy()
    gap = _gap(
        relation.func(*(s.xreplace({total: stand_in}) for s in relation.args), evaluate=False)
    )
    weight = gap.diff(stand_in)
    is_plain = isinstance(total, sympy.Sum) and lower.is_Integer and not body.has(end, *BINDERS)
    is_linear = gap.is_polynomial(stand_in) and not weight.has(stand_in, end)
    if more or not (is_plain and is_linear) or end not in domain.integers:
        return Undecided(f"could not show that {plain(total)} is defined")
    starts = (lower - 1 + shift for shift in reversed(_FIRST_ENDS))
    start = next((s for s in starts if prove(_at_most(s, end), domain)), None)
    if start is None:
        return Undecided(f"could not show that {end} >= {lower - 1}, as {plain(total)} needs")

    def at(count: sympy.Expr) -> Relational:
        terms = (substitute(body, {index: sympy.Integer(k)}) for k in range(lower, count + 1))
        values = {total: sympy.Add(*terms)}
        sides = (substitute(side.xreplace(values), {end: count}) for side in relation.args)
        return relation.func(*sides, evaluate=False)

    others = domain.without(end)
    onward = Domain((*others.conditions, _at_most(start, end)), domain.integers)
    with suppress(SymboundsError):
        rest, term = gap.xreplace({stand_in: sympy.S.Zero}), substitute(body, {index: end + 1})
        growth = substitute(rest, {end: end + 1}) + weight * term
        sign = sympy.Eq if relation.rel_op == "==" else sympy.Le
        parts = [(at(start), others), (sign(rest, growth, evaluate=False), onward)]
        # Terms may cancel in those two, so each is shown to be defined by itself.
        first = (substitute(body, {index: sympy.Integer(k)}) for k in range(lower, start + 1))
        sides = (side.xreplace({total: stand_in}) for side in relation.args)
        parts += [(_at_most(each, each), onward) for each in (*first, term, *sides)]
        argument = Argument(Induction(total, start), f"induction on {end}", parts)
        if proof := _carried_out(relation, domain, argument):
            return proof
    for count in (start + shift for shift in (0, *_LATER_ENDS)):
        with suppress(SymboundsError):
            there = (_changed(c, {end: count}) for c in domain.conditions)
            answer = prove(at(count), Domain(tuple(there), others.integers), budget=0)
            if isinstance(answer, Refuted):
                return Refuted({**answer.witness, end: count})
    return Undecided(f"induction on {end} did not give it, and no counterexample was found")
