"""Rewrite a bound as a person would. Each proposal counts only once the prover has accepted it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import sympy

from symbounds.algebra.forms.approximate import precise
from symbounds.algebra.forms.as_sympy import expression, rational
from symbounds.algebra.forms.gathering import gathered, shared_factor
from symbounds.algebra.forms.polynomial import GaveUp, Poly, Unknown, UnknownKind
from symbounds.algebra.normalising import check_size, read, region_of
from symbounds.algebra.prover import prove
from symbounds.algebra.prover_answers import Proved, Undecided
from symbounds.core.domain import Domain
from symbounds.core.errors import AssumptionError, SymboundsError
from symbounds.intervals import build

Proposal = Callable[[sympy.Expr], Iterator[sympy.Expr]]

BUDGET = 8000
_MOST_ATTEMPTS = 24


@dataclass(frozen=True)
class Rewriting:
    """`proof` shows that `expr` equals the original, or else that it is a weaker bound."""

    expr: sympy.Expr
    is_equality: bool
    proof: Proved


def rewritten(
    expr: sympy.Expr, domain: Domain, proposal: Proposal, weaker: type | None = None
) -> Rewriting:
    """Make the proposed changes, outermost first, that leave an equal (or `weaker`) expression."""
    check_size(expr)
    same = prove(sympy.Eq(expr, expr, evaluate=False), domain)
    if not isinstance(same, Proved):
        reason = same.reason if isinstance(same, Undecided) else ""
        raise AssumptionError(f"the expression cannot be rewritten: {reason}")
    best, tried = Rewriting(expr, True, same), {expr}
    while len(tried) < _MOST_ATTEMPTS:
        new = next((new for new in _changes(best.expr, proposal) if new not in tried), None)
        if new is None:
            break
        tried.add(new)
        best = _accepted(expr, new, domain, weaker) or best
    return best


def _changes(expr: sympy.Expr, proposal: Proposal) -> Iterator[sympy.Expr]:
    with suppress(GaveUp, SymboundsError):
        yield from proposal(expr) if expr.args else ()
    for index, arg in enumerate(expr.args):
        for new in _changes(arg, proposal):
            yield build(expr.func, *expr.args[:index], new, *expr.args[index + 1 :])


def _accepted(
    old: sympy.Expr, new: sympy.Expr, domain: Domain, weaker: type | None
) -> Rewriting | None:
    for kind in filter(None, (sympy.Eq, weaker)):
        answer = prove(kind(old, new, evaluate=False), domain, budget=BUDGET)
        if isinstance(answer, Proved):
            return Rewriting(new, kind is sympy.Eq, answer)
    return None


def normal(expr: sympy.Expr, domain: Domain) -> Poly:
    with precise():
        return read(expr, region_of(domain))[0]


def length(expr: sympy.Expr) -> int:
    """Roughly the ink that an expression takes, where roots in a product share one sign."""
    if expr.is_Rational:
        return int(1 + (expr.q != 1) + (expr.p.bit_length() + expr.q.bit_length()) // 12)
    if expr.is_Pow and expr.exp.is_Rational and abs(expr.exp) in (1, sympy.S.Half):
        return length(expr.base) + (expr.exp.q == 2 and not expr.base.is_Rational)
    if expr.is_Mul:
        return sum(length(factor) for factor in expr.args if factor != -1)
    return sum(map(length, expr.args), len(expr.args) - 1 if expr.is_Add else 1)


def simplify(expr: sympy.Expr, domain: Domain) -> Rewriting:
    """The shortest equal form that is found."""

    def shorter(part: sympy.Expr) -> Iterator[sympy.Expr]:
        new = gathered(normal(part, domain))
        if length(new) < length(part):
            yield new

    return rewritten(expr, domain, shorter)


def merge_logs(expr: sympy.Expr, domain: Domain) -> Rewriting:
    """log N + log(1/delta) becomes log(N/delta)."""

    def merged(part: sympy.Expr) -> Iterator[sympy.Expr]:
        if part.is_Add:
            terms = [term for term in part.args if term.is_Rational or _has_log_factor(term)]
            new = gathered(normal(sympy.Add(*terms), domain))
            if len(sympy.Add.make_args(new)) < len(terms):
                yield sympy.Add(new, *(term for term in part.args if term not in terms))

    return rewritten(expr, domain, merged)


def _has_log_factor(term: sympy.Expr) -> bool:
    return any(isinstance(factor, sympy.log) for factor in sympy.Mul.make_args(term))


def split_logs(expr: sympy.Expr, domain: Domain) -> Rewriting:
    """log(4/delta) becomes log 4 + log(1/delta). An iterated logarithm stays whole."""

    def split(part: sympy.Expr) -> Iterator[sympy.Expr]:
        if isinstance(part, sympy.log) and part.free_symbols and not part.args[0].has(sympy.log):
            poly = normal(part, domain)
            numbers = Poly({m: c for m, c in poly if not any(atom.symbols for atom, _ in m)})
            yield _one_logarithm(numbers) + expression(poly - numbers)

    return rewritten(expr, domain, split)


def _one_logarithm(numbers: Poly) -> sympy.Expr:
    """log 4 rather than 2 log 2."""
    scale, rest = gathered(numbers).as_coeff_Mul()
    if isinstance(rest, sympy.log) and scale.is_Integer and 1 < scale < 10:
        return sympy.log(rest.args[0] ** scale)
    return scale * rest


def collect(expr: sympy.Expr, symbol: sympy.Symbol, domain: Domain) -> Rewriting:
    """Write terms with the same power of `symbol`, such as 1/sqrt(m), with that power once."""
    atom = Unknown(UnknownKind.SYMBOL, symbol)

    def collected(part: sympy.Expr) -> Iterator[sympy.Expr]:
        groups = defaultdict(list)
        for term in part.args if part.is_Add else ():
            poly = normal(term, domain)
            groups[dict(shared_factor(poly)).get(atom, 0)].append((term, poly))
        for exponent, group in groups.items():
            if exponent and len(group) > 1:
                inner = (gathered(poly.times(((atom, -exponent),))) for _, poly in group)
                rest = part - sympy.Add(*(term for term, _ in group))
                yield rest + symbol ** rational(exponent) * sympy.Add(*inner)

    return rewritten(expr, domain, collected)
