"""Which term of a claim differs from the theorem's, and by what factor."""

from collections.abc import Callable, Iterator

import sympy

from symbounds.algebra import normal_form
from symbounds.core.domain import Domain

Write = Callable[[sympy.Expr], str]


def differences(theorem: sympy.Expr, claim: sympy.Expr, domain: Domain, write: Write) -> list[str]:
    """For example: "the exponent is -4 n t^2 where the theorem has -2 n t^2 (a factor 2)"."""
    found = []
    for place, ours, theirs in _parts(theorem, claim):
        if ours == 0:
            found.append(f"it adds the term {write(theirs)}")
        elif theirs == 0:
            found.append(f"it lacks the term {write(ours)}")
        elif (ratio := _ratio(theirs, ours, domain)) != 1:
            factor = f" (a factor {write(ratio)})" if ratio is not None else ""
            found.append(f"{place} {write(theirs)} where the theorem has {write(ours)}{factor}")
    return found or [f"it has {write(claim)} where the theorem has {write(theorem)}"]


def _parts(theorem: sympy.Expr, claim: sympy.Expr) -> Iterator[tuple[str, sympy.Expr, sympy.Expr]]:
    (our_factor, our_exponent), (factor, exponent) = _exponential(theorem), _exponential(claim)
    if our_exponent != 0 and exponent != 0:
        yield "the factor in front is", our_factor, factor
        yield "the exponent is", our_exponent, exponent
        return
    ours, theirs = (list(sympy.Add.make_args(side)) for side in (theorem, claim))
    if 1 in (len(ours), len(theirs)) and theorem.free_symbols == claim.free_symbols:
        yield "it has", theorem, claim
        return
    while ours and theirs:
        pairs = ((x, y) for x in ours for y in theirs)
        x, y = min(pairs, key=lambda pair: len(pair[0].free_symbols ^ pair[1].free_symbols))
        ours.remove(x)
        theirs.remove(y)
        yield "it has", x, y
    yield from (("", term, sympy.S.Zero) for term in ours)
    yield from (("", sympy.S.Zero, term) for term in theirs)


def _exponential(expr: sympy.Expr) -> tuple[sympy.Expr, sympy.Expr]:
    factors = sympy.Mul.make_args(expr)
    powers = [factor for factor in factors if isinstance(factor, sympy.exp)]
    rest = sympy.Mul(*(factor for factor in factors if factor not in powers))
    return rest, sympy.Add(*(power.args[0] for power in powers))


def _ratio(theirs: sympy.Expr, ours: sympy.Expr, domain: Domain) -> sympy.Expr | None:
    """The quotient, if it is a product of powers of numbers and symbols."""
    ratio = theirs / ours
    if ratio.free_symbols:
        inside = domain.given(sympy.Ne(ours, 0, evaluate=False))
        ratio = normal_form(ratio, inside)
    bases = (factor.as_base_exp()[0] for factor in sympy.Mul.make_args(ratio))
    return ratio if all(base.is_Atom for base in bases) and not ratio.has(sympy.exp) else None
