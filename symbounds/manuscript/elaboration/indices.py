"""Which names in a fact's scripts and brackets stand for all their like."""

from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    is_a,
    name,
    names_in,
)

_TRANSFORMS = ("M", "psi", "phi", "Lambda", "K")


def general_member(atom: Expr) -> Expr:
    """`X_i` for the `X_1` of a list."""
    return atom.with_body(name("i")) if is_a(atom, Head.INDEX) else atom


def parameters_of(subject: Atom, *, is_applied: bool = False) -> frozenset[Atom]:
    """The plain names in the brackets and scripts of a name that is being defined."""
    if not subject.is_a(Head.INDEX, Head.CALL):
        return frozenset()
    head, *others = subject.parts
    own = {part for part in others if is_a(part, Head.NAME) and not {"hat", "star"} & {*part.marks}}
    if subject.is_a(Head.INDEX):  # a script may be a label, as in L_D
        usual = letters.COUNTS | {"X", "Y", "Z"} if is_applied else letters.COUNTS
        own = {part for part in own if _is_implicit(part) or part.letter in usual}
    if isinstance(head, Atom):  # the X of M_X(t) is any random variable
        own |= parameters_of(
            head, is_applied=subject.is_a(Head.CALL) and head.letter in _TRANSFORMS
        )
    return frozenset(own)


def names_in_scripts(expr: Expr) -> frozenset[Atom]:
    indexed = (atom for atom in all_atoms(expr) if atom.is_a(Head.INDEX))
    return frozenset().union(*(names_in(part) for atom in indexed for part in atom.parts[1:]))


def _is_implicit(index: Atom) -> bool:
    return index.label in letters.INDICES | letters.TIMES | {"a"}


def free_indices(expr: Expr) -> frozenset[Atom]:
    """The i of `X_i`, where nothing binds it."""
    return frozenset(filter(_is_implicit, names_in_scripts(expr) & names_in(expr)))
