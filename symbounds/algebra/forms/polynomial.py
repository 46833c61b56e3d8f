"""Sums of rational multiples of products of atoms raised to rational powers.

A polynomial is *defined* at a point if every logarithm has a positive argument, no zero is raised
to a negative power and nothing negative to a fractional one. The arithmetic here is exact at each
point where the operands are defined.
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from gmpy2 import mpq

Rational: TypeAlias = Any  # an int or an mpq

LARGEST_EXPANDED_POWER = 8
MOST_PRODUCTS = 1500
MOST_BITS = 20_000
_CALL_SIZE = 30
_TOO_MANY_TERMS = "the expression has too many terms once multiplied out"


class GaveUp(Exception):
    """The work cannot go on. The message is the reason given for "undecided"."""


class UnknownKind(Enum):
    SYMBOL = "symbol"
    CONSTANT = "pi"
    INTEGER = "integer"  # under a root, or with a power too large to write out
    EXP = "exp"  # of one monomial
    LOG = "log"
    BASE = "base"  # a sum that is not negative, kept whole under a root or a fraction bar
    SUM = "sum"  # the same, of unknown sign
    CALL = "call"  # any other function


class Unknown(str):
    """An indivisible factor. It is the string that spells it, so it hashes and sorts at C speed."""

    kind: UnknownKind
    head: Any
    args: tuple["Poly", ...]
    symbols: frozenset["Unknown"]

    def __new__(
        cls, kind: UnknownKind, head: Any = None, args: tuple["Poly", ...] = ()
    ) -> "Unknown":
        spelling = f"{kind.value}:{_name(kind, head)}({','.join(arg.spelling for arg in args)})"
        atom = super().__new__(cls, spelling)
        atom.kind, atom.head, atom.args = kind, head, args
        own = [atom] if kind is UnknownKind.SYMBOL else []
        atom.symbols = frozenset(own).union(*(arg.symbols for arg in args))
        return atom

    def calls(self, function: Any) -> bool:
        return self.kind is UnknownKind.CALL and self.head is function


def _name(kind: UnknownKind, head: Any) -> str:
    if kind is UnknownKind.SYMBOL:
        return repr((head.name, getattr(head, "dummy_index", 0), sorted(head.assumptions0.items())))
    if kind is UnknownKind.CALL:
        return f"{head.__module__}.{head.__name__}"
    if kind is UnknownKind.CONSTANT:
        return str(head)
    return f"{head:x}" if kind is UnknownKind.INTEGER else ""


Monomial: TypeAlias = tuple[tuple[Unknown, Rational], ...]  # sorted, with no zero exponent
_WRAPPERS = (UnknownKind.BASE, UnknownKind.SUM)


def multiply(first: Monomial, second: Monomial) -> Monomial:
    if not first or not second:
        return first or second
    exponents = dict(first)
    for atom, exponent in second:
        exponents[atom] = exponents.get(atom, 0) + exponent
    return tuple(sorted(item for item in exponents.items() if item[1]))


def raised(monomial: Monomial, power: Rational) -> Monomial:
    return tuple((atom, exponent * power) for atom, exponent in monomial) if power else ()


def divide(first: Monomial, second: Monomial) -> Monomial:
    return multiply(first, raised(second, -1))


def variable_part(monomial: Monomial) -> Monomial:
    return tuple(item for item in monomial if item[0].symbols)


def constant_part(monomial: Monomial) -> Monomial:
    return tuple(item for item in monomial if not item[0].symbols)


def radical_part(monomial: Monomial, *, constants: bool = False) -> Monomial:
    """The exponentials, and the fractional part of each other power."""
    powers = (
        (a, e if a.kind is UnknownKind.EXP else e % 1)
        for a, e in monomial
        if constants or a.symbols
    )
    return tuple(item for item in powers if item[1])


class Poly:
    """An immutable map from monomials to coefficients other than zero."""

    def __init__(self, terms: dict[Monomial, Rational]) -> None:
        self.terms = terms

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __len__(self) -> int:
        return len(self.terms)

    def __iter__(self) -> Iterator[tuple[Monomial, Rational]]:
        return iter(self.terms.items())

    @cached_property
    def spelling(self) -> str:
        return "+".join(
            f"{coefficient}" + "".join(f"*{atom}^{exponent}" for atom, exponent in monomial)
            for monomial, coefficient in sorted(self)
        )

    @cached_property
    def atoms(self) -> tuple[Unknown, ...]:
        return tuple(sorted({atom for monomial in self.terms for atom, _ in monomial}))

    @cached_property
    def nested_atoms(self) -> tuple[Unknown, ...]:
        """Every atom at any depth, each after those inside it."""
        inner = (found for atom in self.atoms for arg in atom.args for found in arg.nested_atoms)
        return tuple(dict.fromkeys((*inner, *self.atoms)))

    @cached_property
    def symbols(self) -> frozenset[Unknown]:
        return frozenset().union(*(atom.symbols for atom in self.atoms))

    @cached_property
    def size(self) -> int:
        """The terms and factors at any depth: what a step of work on this is charged by."""
        holders = (self, *(arg for atom in self.nested_atoms for arg in atom.args))
        factors = sum(1 + len(monomial) for holder in holders for monomial in holder.terms)
        return factors + _CALL_SIZE * sum(
            atom.kind is UnknownKind.CALL for atom in self.nested_atoms
        )

    @property
    def rational(self) -> Rational | None:
        """The value, if this is a rational number."""
        if not self.terms:
            return mpq(0)
        return self.terms.get(()) if len(self.terms) == 1 else None

    def __add__(self, other: "Poly | Rational") -> "Poly":
        return total((self, _lifted(other)))

    def __neg__(self) -> "Poly":
        return self.scaled(-1)

    def __sub__(self, other: "Poly | Rational") -> "Poly":
        return self + -other

    def __mul__(self, other: "Poly") -> "Poly":
        if len(self) * len(other) > MOST_PRODUCTS:
            raise GaveUp(_TOO_MANY_TERMS)
        return collect((multiply(m, n), c * d) for m, c in self for n, d in other)

    def scaled(self, factor: Rational) -> "Poly":
        return Poly({monomial: c * factor for monomial, c in self} if factor else {})

    def times(self, factor: Monomial) -> "Poly":
        return collect((multiply(monomial, factor), c) for monomial, c in self) if factor else self

    def linear_in(self, atom: Unknown) -> tuple["Poly", "Poly"] | None:
        """The slope and the intercept, if neither holds the symbol `atom`."""
        unit = ((atom, 1),)
        slope = Poly({divide(m, unit): c for m, c in self if unit[0] in m})
        intercept = Poly({m: c for m, c in self if unit[0] not in m})
        return (
            None if not slope or atom in slope.symbols | intercept.symbols else (slope, intercept)
        )


def number(value: Rational) -> Poly:
    return Poly({(): mpq(value)} if value else {})


ZERO, ONE = number(0), number(1)


def _lifted(value: Poly | Rational) -> Poly:
    return value if isinstance(value, Poly) else number(value)


def term(monomial: Monomial, coefficient: Rational = 1) -> Poly:
    return collect([(monomial, mpq(coefficient))])


def single(atom: Unknown, exponent: Rational = 1) -> Poly:
    return term(((atom, exponent),)) if exponent else ONE


def total(polys: Iterable[Poly]) -> Poly:
    return _added(item for poly in polys for item in poly)


def product(polys: Iterable[Poly]) -> Poly:
    result = ONE
    for poly in polys:
        result = poly if result is ONE else result * poly
    return result


def collect(terms: Iterable[tuple[Monomial, Rational]]) -> Poly:
    """Add terms, writing out whole powers of integers and of sums."""
    return _added(item for monomial, c in terms for item in _written_out(monomial, c))


def _added(terms: Iterable[tuple[Monomial, Rational]]) -> Poly:
    sums: dict[Monomial, Rational] = {}
    for count, (monomial, coefficient) in enumerate(terms):
        if count > 4 * MOST_PRODUCTS:
            raise GaveUp(_TOO_MANY_TERMS)
        before = sums.get(monomial)
        sums[monomial] = coefficient if before is None else before + coefficient
    # In a fixed order, so that no search depends on which of two equal polynomials a cache kept.
    return Poly({monomial: sums[monomial] for monomial in sorted(sums) if sums[monomial]})


def _written_out(monomial: Monomial, coefficient: Rational) -> Iterable[tuple[Monomial, Rational]]:
    for atom, exponent in monomial:
        if atom.kind is UnknownKind.INTEGER and not 0 < exponent < 1:
            whole = int(exponent // 1)
            if abs(whole) * atom.head.bit_length() <= MOST_BITS:
                rest = multiply(monomial, ((atom, -whole),))
                return _written_out(rest, coefficient * mpq(atom.head) ** whole)
        elif atom.kind in _WRAPPERS and 1 <= exponent <= LARGEST_EXPANDED_POWER:
            return _multiplied_out(monomial).scaled(coefficient)
    return ((monomial, coefficient),)


@lru_cache(maxsize=1024)
def _multiplied_out(monomial: Monomial) -> Poly:
    sums = tuple(
        (atom, int(exponent // 1))
        for atom, exponent in monomial
        if atom.kind in _WRAPPERS and 1 <= exponent <= LARGEST_EXPANDED_POWER
    )
    factors = (atom.args[0] for atom, count in sums for _ in range(count))
    return product(factors).times(divide(monomial, sums))


def height(value: Rational) -> int:
    """The bits that a rational number takes."""
    return int(max(value.numerator.bit_length(), value.denominator.bit_length()))
