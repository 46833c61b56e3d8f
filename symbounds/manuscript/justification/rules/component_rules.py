"""A vector through its components, and one norm against another."""

from collections.abc import Iterator
from itertools import permutations, product

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.step_atoms import (
    INFINITY,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    limits,
    mapped,
    names_in,
    substituted,
)
from symbounds.manuscript.justification import vectors
from symbounds.manuscript.justification.goals import ABOVE, Goal, Replacement, by_convention
from symbounds.manuscript.justification.proofs import Rule

_OF_OPERATORS = ("op", "2")


def estimates(goal: Goal) -> Iterator[Replacement]:
    binders = goal.atoms(Head.SUM, Head.PRODUCT)
    ranges = [each for each in binders if (ends := limits(each)) and ends[0] == 1]
    for holder in goal.atoms(Head.NORM, Head.INNER, Head.MEAN) if ranges else ():
        inside = [a for a in all_atoms(holder) if a.is_a(Head.NORM, Head.INNER)]
        for atom, binder in product(inside if holder.is_a(Head.MEAN) else [holder], ranges):
            own = goal.entering(binder)[1]
            total = Atom(Head.SUM, "", own.parts, own.bound)
            if atom.free <= holder.free and (value := _by_components(goal, atom, total)):
                yield by_convention(holder, substituted(holder, {atom: value}), is_guess=True)
    if goal.sign != "=":
        yield from _ordered(goal)
        for norm in goal.atoms(Head.NORM):
            yield from _of_a_product(goal, norm)


def _by_components(goal: Goal, atom: Atom, total: Atom) -> Expr | None:
    """Where the link has both `x` and a sum over `x_i`, that is guessed to run over all of x."""
    *whole, subscript = atom.parts
    named = {core for vector in whole for _, core in vectors.scaled(vector)}
    summed = {a.parts[0] for a in all_atoms(total.body) if a.parts[1:] == total.bound}
    if not named <= summed or not all(is_a(each, Head.NAME) for each in named):
        return None
    first, *others = (_component(vector, named, total.bound[0]) for vector in whole)
    if others:
        return total.with_body(first * others[0]) if subscript == 0 else None
    if subscript in (2, goal.premises.normal(goal.frame).euclidean):
        return sympy.sqrt(total.with_body(first**2))
    return total.with_body(abs(first)) if subscript == 1 else None


def _component(vector: Expr, named: set[Expr], index: Atom) -> Expr:
    return mapped(vector, lambda a: Atom(Head.INDEX, "_", (a, index)) if a in named else a)


def _exponent(norm: Atom) -> Expr | None:
    subscript = norm.parts[1]
    if INFINITY in names_in(subscript):
        return sympy.oo if len(names_in(subscript)) == 1 else None
    return subscript if subscript.is_Integer and subscript >= 1 else None


def _ordered(goal: Goal) -> Iterator[Replacement]:
    """A vector's p-norm falls as p grows. For a function or a random variable it would rise."""
    for one, other in permutations(goal.atoms(Head.NORM), 2):
        cores = [core for _, core in vectors.scaled(one.parts[0])]
        larger, smaller = _exponent(one), _exponent(other)
        if larger is None or smaller is None or one.parts[0] != other.parts[0]:
            continue
        if larger > smaller and all(_is_a_point(goal, c) for c in cores):
            yield goal.lemma(Rule.NORMS, one, other, ABOVE)
            for size in goal.atoms(Head.NAME):
                if all(
                    goal.premises.randomness.has(c.family, f"dimension {size.label}") for c in cores
                ):
                    yield goal.lemma(
                        Rule.NORMS, other, size ** (1 / smaller - 1 / larger) * one, ABOVE
                    )


def _is_a_point(goal: Goal, core: Expr) -> bool:
    has = goal.premises.randomness.has
    if not is_a(core, Head.NAME, Head.INDEX) or has(core.family, "random"):
        return False
    return core.letter[0].islower() and core.letter not in letters.FUNCTIONS


def _of_a_product(goal: Goal, norm: Atom) -> Iterator[Replacement]:
    """`|A x|` is at most the norm of A as an operator, times that of x."""
    product, subscript = norm.parts
    if not is_a(product, Head.ORDERED) or _label(subscript) not in ("0", "F", *_OF_OPERATORS):
        return
    first, *rest = product.parts
    image = norm.with_parts(product.with_parts(*rest) if rest[1:] else rest[0], subscript)
    for other in goal.atoms(Head.NORM):
        label = _label(other.parts[1])
        is_matrix = label in ("op", "F") or all(_is_a_matrix(goal, a) for a in atoms_in(first))
        is_plain = subscript != 0 or goal.premises.normal(goal.frame).euclidean != 2 or label == "0"
        is_fit = label in ("0", "F", *_OF_OPERATORS) and is_matrix and is_plain
        if other.parts[0] == first and is_fit:
            yield goal.lemma(Rule.NORMS, norm, other * image, ABOVE)


def _is_a_matrix(goal: Goal, atom: Atom) -> bool:
    is_usual = atom.letter[:1].isupper() and atom.letter not in ("X", "Y", "Z")
    return is_usual or goal.premises.randomness.has(atom.family, "matrix")


def _label(subscript: Expr) -> str:
    if subscript.is_Integer:
        return str(subscript)
    return "".join(atom.label for atom in all_atoms(subscript) if atom.is_a(Head.NAME))
