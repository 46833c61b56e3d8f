"""A constant with which a rate is proved."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

import sympy
from sympy import Expr, S

from symbounds.algebra import is_provable
from symbounds.algebra.rates import rate
from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.manuscript.elaboration.step_atoms import Head, atoms_in, names_in
from symbounds.manuscript.outline.outline_cues import caseless
from symbounds.manuscript.rates.ratio_growth import LEVEL
from symbounds.manuscript.rates.regions import RateRegion, direction

_BUDGET, _MOST_POINTS, _MOST_LOGS = 1500, 400, 3
_TRIALS = {1: (3, 8, 100, 10**6), -1: (0.5, 0.1, 1e-6), 0: (1, 0.01, 100)}

_ONLY_UNIVERSAL = caseless(
    r"(hid\w+|omit\w*|suppress\w*|up to) only (an? )?(universal|absolute|numerical) constant"
    r"|only (hid\w+|omit\w*|suppress\w*) (an? )?(universal|absolute|numerical) constant"
)


class Constant(NamedTuple):
    """The excess is at most `value * order`. The order has any logarithms that its O hides."""

    value: Expr
    order: Expr


def constant_for(region: RateRegion) -> Constant | None:
    claim, domain = region.claim, region.domain
    if not _may_hide(region) or not _shows(S.Zero, claim.order, domain):
        return None
    for order in _orders(region):
        if _is_outgrown(region, order):
            continue
        value = _constant(claim.excess, order, region)
        if value is not None and claim.is_two_sided and not _shows(S.Zero, claim.excess, domain):
            other = _constant(-claim.excess, order, region)
            value = None if other is None else sympy.Max(value, other)
        if value is not None:
            return Constant(value, order)
    return None


def _may_hide(region: RateRegion) -> bool:
    """In `R = O(T)`, or once the text relates R to T, the letter is no constant."""
    hidden, varying = set(region.hidden), set(region.varying)
    if not hidden:
        return bool(varying)
    if not all(atom.is_a(Head.NAME) for atom in hidden):
        return False
    excess = region.claim.excess
    if varying.isdisjoint(atoms_in(excess)) or hidden & set(sympy.Add.make_args(excess)):
        return False
    moving = frozenset().union(*(atom.free for atom in varying))
    said = (names_in(fact.claim.gap) for fact in region.facts)
    if any(hidden & names and moving & names for names in said):
        return False
    own = {atom.letter for atom in hidden}
    if not own <= {"c", "C"} and region.knowledge.link.sentence.is_under(_ONLY_UNIVERSAL):
        return False
    return not any(own & tie and tie - own for tie in region.loosely_tied)


def _orders(region: RateRegion) -> Iterator[Expr]:
    yield region.claim.order
    large = sympy.Mul(*(atom ** direction(atom) for atom in region.varying))
    if region.claim.hides_logs and large != 1:
        for power in range(1, _MOST_LOGS + 1):
            yield region.claim.order * sympy.log(large) ** power


def _is_outgrown(region: RateRegion, order: Expr) -> bool:
    """Spares the prover a search that cannot succeed, unless the text ties the variable."""
    tied = {atom for fact in region.hypotheses for atom in atoms_in(fact.claim.gap)}
    for variable in filter(direction, set(region.varying) - tied):
        growth = region.growth(variable)
        leading = growth.of(region.claim.excess / order)
        if leading and leading.powers > LEVEL and growth.is_positive(leading.factor):
            return True
    return False


def _constant(excess: Expr, order: Expr, region: RateRegion) -> Expr | None:
    domain = region.domain
    if not excess.has(*region.hidden) and (whole := _multiple(excess, order, domain)):
        return whole
    total = S.Zero
    for term in sympy.Add.make_args(excess):
        if not _shows(term, S.Zero, domain):
            if (own := _of_term(term, order, region)) is None:
                return None
            total += own
    return total if total != 0 else S.One


def _of_term(term: Expr, order: Expr, region: RateRegion) -> Expr | None:
    domain = region.domain
    scale, shape = term.as_independent(*region.varying, as_Add=False)
    is_apart = not shape.has(*region.hidden) and _shows(S.Zero, scale, domain)
    if is_apart and (multiple := _multiple(shape, order, domain)):
        return scale * multiple
    with suppress(SymboundsError):
        found = rate(term, domain, region.varying)
        is_plain = found.offset == 0 and not found.conditions
        if is_plain and _shows(S.Zero, found.constant, domain):
            multiple = _multiple(found.order, order, domain)
            return None if multiple is None else found.constant * multiple
    return None


def _multiple(small: Expr, order: Expr, domain: Domain) -> Expr | None:
    """Floats only propose the whole number. The prover decides."""
    least = max(1, math.ceil(_largest_ratio(small / order, domain) - 1e-9))
    trials = (S(least * spare) for spare in (1, 2, 8))
    return next((each for each in trials if _shows(small, each * order, domain)), None)


def _largest_ratio(ratio: Expr, domain: Domain) -> float:
    atoms = atoms_in(sympy.Tuple(ratio, *domain.conditions))
    gaps = [condition.lhs for condition in domain.conditions]
    largest = 1.0
    with suppress(NameError, NotImplementedError):  # a function that floats do not have
        values = sympy.lambdify(atoms, [ratio, *gaps], "math", dummify=True)
        for point in islice(product(*(_TRIALS[direction(atom)] for atom in atoms)), _MOST_POINTS):
            with suppress(ArithmeticError, ValueError, TypeError):
                value, *margins = values(*map(float, point))
                if math.isfinite(value) and min(margins, default=0) >= 0:
                    largest = max(largest, value)
    return largest


def _shows(small: Expr, large: Expr, domain: Domain) -> bool:
    return is_provable(sympy.Le(small, large, evaluate=False), domain, _BUDGET)
