"""The prover's polynomials as Coq text, with a variable for each atom and each root of one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import sympy
from gmpy2 import mpq

from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.polynomial import (
    Monomial,
    Poly,
    Rational,
    Unknown,
    UnknownKind,
    multiply,
    number,
    total,
)
from symbounds.coq.coq_text import NotWrittenError
from symbounds.derivation.certificate.evidence.script import Script, definition
from symbounds.terms.real_functions import FUNCTIONS
from symbounds.terms.tree import NATURAL

WRAPPERS = (UnknownKind.BASE, UnknownKind.SUM, UnknownKind.INTEGER)
_LARGEST_POWER = 2000  # Coq writes an exponent in unary


@dataclass(frozen=True)
class CoqValue:
    """Text, the polynomial that it multiplies out to, and the powers of atoms that it holds.

    Unlike the prover's arithmetic, this treats every atom as a mere variable, as `field` does.
    """

    text: str
    poly: Poly
    powers: frozenset[tuple[Unknown, Rational]] = frozenset()

    def __add__(self, other: "CoqValue") -> "CoqValue":
        return self._with(other, "+", self.poly + other.poly)

    def __sub__(self, other: "CoqValue") -> "CoqValue":
        return self._with(other, "-", self.poly - other.poly)

    def __mul__(self, other: "CoqValue") -> "CoqValue":
        return self._with(other, "*", times(self.poly, other.poly))

    def __neg__(self) -> "CoqValue":
        return CoqValue(f"(Ropp {self.text})", -self.poly, self.powers)

    def __pow__(self, count: int) -> "CoqValue":
        poly = reduce(times, [self.poly] * unary(count), number(1))
        return CoqValue(f"({self.text} ^ {count})", poly, self.powers)

    def _with(self, other: "CoqValue", sign: str, poly: Poly) -> "CoqValue":
        return CoqValue(f"({self.text} {sign} {other.text})", poly, self.powers | other.powers)


def times(first: Poly, second: Poly) -> Poly:
    return total(Poly({multiply(m, n): c * d for n, d in second}) for m, c in first)


def bare(atom: Unknown, exponent: Rational = 1) -> Poly:
    """A power of an atom, which is not written out even if the atom stands for a sum."""
    return Poly({((atom, exponent),) if exponent else (): mpq(1)})


def unary(count: Rational) -> int:
    if count > _LARGEST_POWER:
        raise NotWrittenError(f"Coq is not asked to multiply out a power above {_LARGEST_POWER}")
    return int(count)


def numeral(value: Rational) -> str:
    text = str(mpq(value)).replace("/", " / ")
    return text if text.isdigit() else f"({text})"


def constant(value: Rational) -> CoqValue:
    return CoqValue(numeral(value), number(value))


def added(values: Iterable[CoqValue]) -> CoqValue:
    return reduce(CoqValue.__add__, list(values) or [constant(0)])


def inside(wrapper: Unknown) -> Poly:
    """What a sum or an integer that is kept whole stands for."""
    return number(wrapper.head) if wrapper.kind is UnknownKind.INTEGER else wrapper.args[0]


def step_of(atom: Unknown, exponent: Rational) -> Rational:
    """The power of the atom that gets a variable, of which this one is a whole power."""
    return abs(mpq(exponent)) if atom.kind is UnknownKind.EXP else mpq(1, exponent.denominator)


def function_name(head: Any) -> str:
    if head not in FUNCTIONS:
        raise NotWrittenError("Coq is not given a power whose base may be zero or negative")
    return FUNCTIONS[head].coq.split()[0]


@dataclass
class CoqSpelling:
    """`symbols` has the text of each symbol."""

    script: Script
    symbols: Mapping[sympy.Symbol, str]
    _variables: dict[tuple[Unknown, Rational], str] = field(default_factory=dict)

    def __call__(self, poly: Poly) -> CoqValue:
        return added(self.term(monomial, coefficient) for monomial, coefficient in sorted(poly))

    def claim(self, claim: SignClaim) -> str:
        return f"0 {'<' if claim.strict else '<='} {self(claim.poly).text}"

    def term(self, monomial: Monomial, coefficient: Rational) -> CoqValue:
        factors = [numeral(coefficient)] * (coefficient != 1 or not monomial)
        factors += (self._power(atom, exponent) for atom, exponent in monomial)
        text = f"({' * '.join(factors)})" if len(factors) > 1 else factors[0]
        return CoqValue(text, Poly({monomial: mpq(coefficient)}), frozenset(monomial))

    def variable(self, atom: Unknown, step: Rational = 1) -> str:
        if atom.kind is UnknownKind.SYMBOL and step == 1:
            return self.symbols[atom.head]
        if (atom, step) not in self._variables:
            self._variables[atom, step] = self.script.named(self._meaning(atom, step))
        return self._variables[atom, step]

    def definition(self, atom: Unknown, step: Rational = 1) -> str:
        return definition(self.variable(atom, step))

    def _power(self, atom: Unknown, exponent: Rational) -> str:
        step = step_of(atom, exponent)
        base, count = self.variable(atom, step), unary(abs(exponent) / step)
        base = base if exponent > 0 else f"(/ {base})"
        return base if count == 1 else f"({base} ^ {count})"

    def _meaning(self, atom: Unknown, step: Rational) -> str:
        if atom.kind is UnknownKind.EXP:
            return f"exp {self(atom.args[0].scaled(step)).text}"
        if step != 1:
            return f"nth_root {unary(1 / step)} {self.variable(atom)}"
        if atom.kind in WRAPPERS:
            return self(inside(atom)).text
        if atom.kind is UnknownKind.LOG:
            return f"ln {self(atom.args[0]).text}"
        if atom.head is sympy.pi:
            return "PI"
        name, parameters = function_name(atom.head), FUNCTIONS[atom.head].parameters
        if len(parameters) != len(atom.args):
            raise NotWrittenError("Coq is not given the least or greatest of more than two terms")
        texts = (
            f"(whole {self(arg).text})" if parameter.sort == NATURAL else self(arg).text
            for parameter, arg in zip(parameters, atom.args, strict=True)
        )
        return " ".join([name, *texts])
