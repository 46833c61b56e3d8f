"""The normal form of norms, inner products and products of arrays."""

from collections.abc import Callable
from itertools import product

import sympy
from sympy import Add, Expr, Mul

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    atoms_in,
    factors,
    is_a,
    names_in,
    opened,
    terms,
)
from symbounds.manuscript.justification.spreading import MOST_TERMS, common_factor


def is_scalar(expr: Expr) -> bool:
    """Whether a factor of a vector is a number."""
    if not isinstance(expr, Atom):
        return (not expr.is_Add and not expr.is_Mul) or all(map(is_scalar, atoms_in(expr)))
    if expr.is_a(Head.SUM, Head.MEAN):
        return all(all(map(is_scalar, factors(term))) for term in terms(expr.body))
    if expr.family:
        return expr.letter in letters.SCALARS and "bold" not in expr.marks
    return not expr.is_a(Head.ORDERED, Head.OPAQUE, Head.INDEX, Head.CALL)


def scaled(vector: Expr) -> list[tuple[Expr, Expr]]:
    """A vector as a sum of numbers, each times a vector."""
    found = []
    for term in terms(vector):
        own = [part for part in factors(term) if not is_scalar(part)]
        # If every letter is a number's, the bare names keep together.
        core = Mul(*(own or (part for part in factors(term) if isinstance(part, Atom))))
        found.append((term / core, core))
    return found


def norm(vector: Expr, subscript: Expr, modulus: Callable[[Expr], Expr]) -> Expr:
    if vector == 0:
        return vector
    shared = set.intersection(*(set(factors(scale)) for scale, _ in scaled(vector)))
    scale, rest = common_factor(vector, shared.__contains__)
    rest = -rest if rest.could_extract_minus_sign() else rest
    return modulus(scale) * Atom(Head.NORM, "", (rest, subscript))


def inner(first: Expr, second: Expr, subscript: Expr, euclidean: Expr) -> Expr:
    """Spread over both vectors, and moved inside their sums. `euclidean` is a subscript."""
    pairs = list(product(scaled(first), scaled(second)))
    if len(pairs) > MOST_TERMS:
        return Atom(Head.INNER, "", (first, second, subscript))
    found = []
    for (scale, one), (other_scale, other) in pairs:
        one, other = (other, one) if is_a(other, Head.SUM) else (one, other)
        if isinstance(one, Atom) and one.is_a(Head.SUM):
            total = opened(one, names_in(other))
            own: Expr = total.with_body(Atom(Head.INNER, "", (total.body, other, subscript)))
        elif one == other:
            own = Atom(Head.NORM, "", (one, euclidean if subscript == 0 else subscript)) ** 2
        else:
            own = Atom(Head.INNER, "", (one, other, subscript))
        found.append(scale * other_scale * own)
    return Add(*found)


def ordered(parts: tuple[Expr, ...]) -> Expr:
    """A product of arrays multiplied out, with the order of its factors kept."""
    choices = [scaled(part) for part in parts]
    if sympy.prod(map(len, choices)) > MOST_TERMS:
        return Atom(Head.ORDERED, "", parts)
    found = []
    for choice in product(*choices):
        cores = (core for _, core in choice if core != 1 and not _is_identity(core))
        flat = [p for core in cores for p in (core.parts if is_a(core, Head.ORDERED) else (core,))]
        identity = [core for _, core in choice if _is_identity(core)][:1]
        word = Atom(Head.ORDERED, "", flat) if len(flat) > 1 else Mul(*flat or identity)
        found.append(Mul(*(scale for scale, _ in choice)) * word)
    return Add(*found)


def _is_identity(core: Expr) -> bool:
    """`I`, or `I_d`, among the factors of a product of matrices."""
    is_sized = is_a(core, Head.INDEX) and all(is_a(part, Head.NAME) for part in core.parts)
    is_plain = is_a(core, Head.NAME) or (is_sized and core.body.label in letters.COUNTS | {"p"})
    return is_plain and core.letter == "I" and set(core.marks) <= {"bold"}
