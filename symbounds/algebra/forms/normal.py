"""Bring expressions to the normal form, splitting roots and logarithms only under proved signs."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.claims import Proof, Sign, SignClaim
from symbounds.algebra.forms.factoring import factors, integer_factors
from symbounds.algebra.forms.gathering import gathered
from symbounds.algebra.forms.polynomial import (
    LARGEST_EXPANDED_POWER,
    MOST_BITS,
    ONE,
    ZERO,
    GaveUp,
    Monomial,
    Poly,
    Rational,
    Unknown,
    UnknownKind,
    height,
    number,
    product,
    raised,
    single,
    term,
    total,
)
from symbounds.algebra.forms.region import Region
from symbounds.core.errors import SymboundsError
from symbounds.core.plain import plain
from symbounds.core.powers import HeldPower
from symbounds.core.sympy_binders import BINDERS
from symbounds.intervals import decide
from symbounds.intervals.functions import BinomialSum, KLInverse
from symbounds.terms.definedness import requirements
from symbounds.terms.real_functions import FUNCTIONS

_FEW = 4

Powers = list[tuple[Poly, Rational]]


class Oracle(Protocol):
    """What the normal form asks of the prover."""

    @property
    def region(self) -> Region: ...

    def sign(self, poly: Poly) -> Sign | None: ...

    def settle(self, claim: SignClaim) -> Proof | None: ...


class Normaliser:
    """Builds polynomials that are defined on the whole region, or gives up.

    `used` collects the proofs of the signs on which the rewriting relied.
    """

    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle
        self._region = oracle.region
        self.used: list[Proof] = []

    def read(self, expr: sympy.Basic, values: Mapping[Any, Poly] | None = None) -> Poly:
        """The normal form of `expr`, with `values` in place of some symbols."""
        values = self._region.definitions if values is None else values
        if expr.is_Rational:
            if height(mpq(expr.p, expr.q)) > 5 * MOST_BITS:
                raise GaveUp("a number has too many digits")
            return number(mpq(expr.p, expr.q))
        if expr.is_Symbol:
            return values[expr] if expr in values else single(Unknown(UnknownKind.SYMBOL, expr))
        if expr is sympy.E:
            return self.exp(ONE)
        if expr is sympy.pi or (isinstance(expr, BINDERS) and _is_positive_number(expr)):
            return single(Unknown(UnknownKind.CONSTANT, expr))
        if isinstance(expr, BINDERS):
            raise GaveUp(f"the prover does not look inside {plain(expr)}")
        if expr.is_Pow and expr.exp.is_Rational and not expr.exp.is_Integer:
            return self._root(self._read_factors(expr.base, values), mpq(expr.exp.p, expr.exp.q))
        if expr.is_Pow and expr.exp.is_Integer and expr.exp.p < 0:
            parts = self._read_factors(expr.base, values)
            return product(self.power(part, count * expr.exp.p) for part, count in parts)
        if isinstance(expr, sympy.log) and len(expr.args) == 1:
            return self._log(self._read_factors(expr.args[0], values))
        return self.apply(expr.func, [self.read(arg, values) for arg in expr.args])

    def _read_factors(self, expr: sympy.Basic, values: Mapping[Any, Poly]) -> Powers:
        """The factors as written: multiplying them out would only mean factoring again."""
        return [
            (self.read(part.base, values), part.exp.p)
            if part.is_Pow and part.exp.is_Integer and part.exp.p > 0
            else (self.read(part, values), 1)
            for part in sympy.Mul.make_args(expr)
        ]

    def apply(self, function: Any, args: list[Poly]) -> Poly:
        if function is sympy.Add:
            return total(args)
        if function is sympy.Mul:
            return product(args)
        if function is sympy.exp:
            return self.exp(*args)
        if function in (sympy.Pow, HeldPower):
            return self._general_power(*args)
        if function is sympy.Abs:
            return self._size(*args)
        if function in (sympy.Max, sympy.Min):
            return self._extreme(function, args)
        if function in (sympy.floor, sympy.ceiling):
            return self._rounding(function, *args)
        if function in FUNCTIONS and len(args) == len(FUNCTIONS[function].parameters):
            return self._special(function, args)
        raise GaveUp(f"the prover does not know {function.__name__}")

    def substitute(self, poly: Poly, symbol: Unknown, value: Poly) -> Poly:
        return total(
            product(self._substituted(atom, e, symbol, value) for atom, e in monomial).scaled(c)
            for monomial, c in poly
        )

    def _substituted(self, atom: Unknown, exponent: Rational, symbol: Unknown, value: Poly) -> Poly:
        if symbol not in atom.symbols:
            return single(atom, exponent)
        args = [self.substitute(arg, symbol, value) for arg in atom.args]
        match atom.kind:
            case UnknownKind.EXP:
                return self.exp(args[0].scaled(exponent))
            case UnknownKind.LOG:
                value = self.log(args[0])
            case UnknownKind.BASE | UnknownKind.SUM:
                value = args[0]
            case UnknownKind.CALL:
                value = self.apply(atom.head, args)
        return self.power(value, exponent)

    def power(self, base: Poly, exponent: Rational) -> Poly:
        if exponent.denominator != 1:
            return self._root([(base, 1)], exponent)
        if 0 <= exponent <= LARGEST_EXPANDED_POWER:
            return product([base] * int(exponent))
        if not base:
            if exponent < 0:
                raise GaveUp("there is a division by zero")
            return ZERO
        scale, parts = _parts([(base, 1)])
        powers = (self._whole_power(part, count, exponent) for part, count in parts)
        return product((_rational_power(scale, exponent), *powers))

    def _whole_power(self, part: Poly, count: Rational, exponent: Rational) -> Poly:
        atom = _lone_atom(part)
        if atom and (exponent * count > 0 or count < 0):
            return single(atom, count * exponent)
        sign = self._sign(part)
        if exponent < 0 and not (sign and sign.strict) and not self._region.is_nonzero(part):
            raise GaveUp(f"could not show that the divisor {_shown(part)} is never zero")
        if atom or not sign:
            return single(atom or Unknown(UnknownKind.SUM, args=(part,)), count * exponent)
        whole = single(
            Unknown(UnknownKind.BASE, args=(part.scaled(sign.direction),)), count * exponent
        )
        return whole.scaled(sign.direction ** int(count * exponent % 2))

    def _root(self, radicand: Powers, exponent: Rational) -> Poly:
        if not all(part for part, _ in radicand):
            return self.power(ZERO, 1 if exponent > 0 else -1)
        scale, parts = self._signed_parts(radicand, strict=exponent < 0)
        atoms = (
            single(_lone_atom(part) or Unknown(UnknownKind.BASE, args=(part,)), count * exponent)
            for part, count in parts
        )
        return product((term(raised(integer_factors(scale), exponent)), *atoms))

    def log(self, argument: Poly) -> Poly:
        return self._log([(argument, 1)])

    def _log(self, argument: Powers) -> Poly:
        if not all(part for part, _ in argument):
            raise GaveUp("there is a logarithm of zero")
        scale, parts = self._signed_parts(argument, strict=True)
        parts += [(_bare(atom), count) for atom, count in integer_factors(scale)]
        return total(self._log_of_part(part).scaled(count) for part, count in parts)

    def _log_of_part(self, part: Poly) -> Poly:
        atom = _lone_atom(part)
        if atom and atom.kind is UnknownKind.EXP:
            return atom.args[0]
        if atom and atom.kind in (UnknownKind.INTEGER, UnknownKind.BASE, UnknownKind.SUM):
            part = number(atom.head) if atom.kind is UnknownKind.INTEGER else atom.args[0]
        elif atom and self._region.ranges.of(part).high <= 1:
            # log(1/delta) is the better atom: its sign is plain to see.
            return -single(Unknown(UnknownKind.LOG, args=(single(atom, -1),)))
        return single(Unknown(UnknownKind.LOG, args=(part,)))

    def _signed_parts(self, whole: Powers, *, strict: bool) -> tuple[Rational, Powers]:
        """The product as a positive rational times powers of parts that are not negative."""
        scale, parts = _parts(whole)
        signed, unsigned = [], []
        for part, count in parts:
            found = self._oriented(part, count, strict=strict)
            if found:
                signed.append((found[1], count))
                scale *= found[0] ** int(count % 2) if count.denominator == 1 else 1
            else:
                unsigned.append(self.power(part, count))
        if not unsigned and scale > 0:
            return scale, signed
        rest = product(unsigned).scaled(1 if scale > 0 else -1)
        if self.shows(SignClaim(rest, strict)):
            return abs(scale), [*signed, (rest, 1)]
        rest = product(self.power(part, count) for part, count in whole)
        self.require(SignClaim(rest, strict))
        return mpq(1), [(rest, 1)]

    def _oriented(self, part: Poly, count: Rational, *, strict: bool) -> tuple[int, Poly] | None:
        """The sign of a part, if that matters, and its absolute value."""
        nonzero = not strict or count < 0 or self._region.is_nonzero(part)
        if count.denominator != 1:  # it stands under a root already
            return (1, part) if nonzero or self.shows(SignClaim(part, True)) else None
        sign = self._sign(part)
        if sign and (sign.strict or nonzero):
            return sign.direction, part.scaled(sign.direction)
        if count % 2 == 0 and nonzero:
            return 1, single(Unknown(UnknownKind.CALL, sympy.Abs, (part,)))
        return None

    def exp(self, exponent: Poly) -> Poly:
        return product(self._exp_of_term(monomial, c) for monomial, c in exponent)

    def _exp_of_term(self, monomial: Monomial, coefficient: Rational) -> Poly:
        argument = Poly({monomial: mpq(1)})
        atom = _lone_atom(argument)
        if atom and atom.kind is UnknownKind.LOG:
            return self.power(atom.args[0], coefficient)
        return single(Unknown(UnknownKind.EXP, args=(argument,)), coefficient)

    def _general_power(self, base: Poly, exponent: Poly) -> Poly:
        if exponent.rational is not None:
            return self.power(base, exponent.rational)
        if not base and self.shows(SignClaim(exponent, True)):
            return ZERO
        if self.shows(SignClaim(base, True)):
            return self.exp(exponent * self.log(base))
        if not (self._region.is_whole(exponent) and self.shows(SignClaim(exponent))):
            self.require(SignClaim(base), SignClaim(exponent, True))
        return single(Unknown(UnknownKind.CALL, sympy.Pow, (base, exponent)))

    def _size(self, poly: Poly) -> Poly:
        if not poly:
            return ZERO
        if sign := self._sign(poly):
            return poly.scaled(sign.direction)
        scale, parts = _parts([(poly, 1)])
        return product(self._size_of_part(part, count) for part, count in parts).scaled(abs(scale))

    def _size_of_part(self, part: Poly, count: Rational) -> Poly:
        atom = _lone_atom(part)
        if count % 2 != 1:
            return single(atom, count) if atom else self.power(part, count)
        if sign := self._sign(part):
            return (single(atom, count) if atom else self.power(part, count)).scaled(sign.direction)
        return single(Unknown(UnknownKind.CALL, sympy.Abs, (part,)), count)

    def _extreme(self, function: Any, args: list[Poly]) -> Poly:
        direction = 1 if function is sympy.Max else -1
        kept = sorted(set(args), key=lambda arg: arg.spelling)
        for arg in list(kept):
            others = [other for other in kept if other is not arg]
            if any(self.shows(SignClaim((other - arg).scaled(direction))) for other in others):
                kept = others
        return (
            kept[0] if len(kept) == 1 else single(Unknown(UnknownKind.CALL, function, tuple(kept)))
        )

    def _rounding(self, function: Any, argument: Poly) -> Poly:
        whole = Poly({m: c for m, c in argument if self._region.is_whole(Poly({m: c}))})
        if whole == argument:
            return whole
        atom = Unknown(UnknownKind.CALL, function, (argument - whole,))
        reach = self._region.ranges.of_atom(atom)
        return whole + (number(reach.low) if reach.low == reach.high else single(atom))

    def _special(self, function: Any, args: list[Poly]) -> Poly:
        symbols, whole, needed = requirements(FUNCTIONS[function])
        values = dict(zip(symbols, args, strict=True))
        for arg in map(values.__getitem__, whole):
            if not self._region.is_whole(arg):
                raise GaveUp(f"could not show that {_shown(arg)} is a whole number")
        gaps = (self.read(need.gts, values) - self.read(need.lts, values) for need in needed)
        self.require(*map(SignClaim, gaps, (need.rel_op in "<>" for need in needed)))
        if function in (sympy.binomial, BinomialSum) and args[1].rational in range(_FEW):
            return _binomials(args[0], int(args[1].rational or 0), summed=function is BinomialSum)
        if function is KLInverse and not (args[0] and args[1]):
            return args[0] if args[0] else ONE - self.exp(-args[1])
        return single(Unknown(UnknownKind.CALL, function, tuple(args)))

    def _sign(self, poly: Poly) -> Sign | None:
        sign = self._oracle.sign(poly)
        if sign:
            self.used.append(sign.proof)
        return sign

    def shows(self, claim: SignClaim) -> bool:
        proof = self._oracle.settle(claim)
        if proof:
            self.used.append(proof)
        return proof is not None

    def require(self, *claims: SignClaim) -> None:
        for claim in claims:
            if not self.shows(claim):
                needed = f"{_shown(claim.poly)} {'>' if claim.strict else '>='} 0"
                raise GaveUp(f"could not show that both sides are defined: that needs {needed}")


def _binomials(size: Poly, count: int, *, summed: bool) -> Poly:
    """C(size, count), or the sum up to it, as a polynomial in `size`."""
    terms = [ONE]
    for index in range(count):
        terms.append((terms[-1] * (size - index)).scaled(mpq(1, index + 1)))
    return total(terms) if summed else terms[-1]


def _shown(poly: Poly) -> str:
    return plain(gathered(poly))


def _bare(atom: Unknown) -> Poly:
    """The atom as it is, where `single` would write it out."""
    return Poly({((atom, 1),): mpq(1)})


def _lone_atom(poly: Poly) -> Unknown | None:
    return poly.atoms[0] if len(poly.atoms) == 1 and poly == _bare(poly.atoms[0]) else None


def _parts(whole: Iterable[tuple[Poly, Rational]]) -> tuple[Rational, Powers]:
    """A product of whole powers as a rational times powers of atoms and irreducible sums."""
    scale, counts = mpq(1), dict[Poly, Any]()
    for poly, power in whole:
        unit, monomial, sums = factors(poly)
        if not unit or power * height(unit) > 5 * MOST_BITS:
            raise GaveUp("a factor is zero, or has too many digits")
        scale *= unit**power
        for part, count in (*((_bare(atom), e) for atom, e in monomial), *sums):
            counts[part] = counts.get(part, 0) + count * power
    return scale, [(part, count) for part, count in counts.items() if count]


def _rational_power(value: Rational, exponent: Rational) -> Poly:
    size = term(raised(integer_factors(abs(value)), exponent))
    return -size if value < 0 and exponent % 2 else size


def _is_positive_number(expr: sympy.Expr) -> bool:
    try:
        return not expr.free_symbols and bool(decide(sympy.Gt(expr, 0, evaluate=False), {}))
    except SymboundsError:
        return False
