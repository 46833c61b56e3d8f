"""The parts of a formula that are not arithmetic, as SymPy symbols that remember their structure.

SymPy and the prover see an atom as one unknown. The rules for steps look inside it. Two atoms that
differ only in the names of bound variables are equal.

An event is its indicator: "and" is a product, "not" is one minus, and "exists" is a supremum.
A probability is the mean of an indicator, and an infimum is `-sup(-f)`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum, auto
from functools import lru_cache
from itertools import count
from typing import Any

import sympy
from sympy import Expr

from symbounds.intervals import build

_UNORDERED = (sympy.Add, sympy.Mul, sympy.Min, sympy.Max)


class Head(StrEnum):
    """What an atom is. Each comment lists its parts."""

    NAME = auto()
    INDEX = auto()  # a name, then its scripts
    CALL = auto()  # a function, then its arguments
    OPAQUE = auto()  # whatever it mentions
    ORDERED = auto()  # factors that need not commute
    NORM = auto()  # a vector, and the norm's subscript or 0
    INNER = auto()  # two vectors, and the subscript or 0
    SUM = auto()  # a range, which is an event, and a body
    PRODUCT = auto()  # likewise
    SUPREMUM = auto()  # likewise; its label is "max" if it is said to be attained
    INTEGRAL = auto()  # two limits and a body
    MEAN = auto()  # its subscript or 0, what it is conditioned on or 1, and a body
    VARIANCE = auto()  # likewise
    AT_MOST = auto()  # the event that its part is at most 0
    BELOW = auto()  # the event that its part is below 0
    ZERO = auto()  # the event that its part is 0
    BETWEEN = auto()  # the event that its first part is a whole number between the others
    HOLDS = auto()  # the event that its part names


EVENTS = (Head.AT_MOST, Head.BELOW, Head.ZERO, Head.BETWEEN, Head.HOLDS)
RANGED = (Head.SUM, Head.PRODUCT, Head.SUPREMUM)
AVERAGES = (Head.MEAN, Head.VARIANCE)
BINDERS = (*RANGED, *AVERAGES, Head.INTEGRAL)


class Atom(sympy.Symbol):  # type: ignore[misc]
    """A name's `label` is its letter and then its marks. `free` has the names that it mentions.

    Its `family` is the name that it is, indexes or calls. `letter` and `marks` are that name's.
    """

    __slots__ = ("bound", "family", "free", "head", "label", "letter", "marks", "parts")
    family: "Atom | None"
    letter: str
    marks: list[str]
    head: Head
    label: str
    parts: tuple[Expr, ...]
    bound: tuple["Atom", ...]
    free: frozenset["Atom"]

    def __new__(
        cls,
        head: Head,
        label: str = "",
        parts: Iterable[Expr | int] = (),
        bound: tuple["Atom", ...] = (),
    ) -> "Atom":
        own = tuple([sympy.Integer(part) if isinstance(part, int) else part for part in parts])
        self: Atom = sympy.Symbol.__xnew__(cls, _spelled(head, label, own, bound, ()), real=True)
        self.head, self.label, self.parts, self.bound = head, label, own, bound
        self.family, self.letter, self.marks = None, "", []
        if head is Head.NAME:
            self.family, self.free = self, frozenset([self])
            self.letter, *self.marks = label.split(" ")
            return self
        if head in (Head.INDEX, Head.CALL) and isinstance(first := own[0], Atom):
            self.family, self.letter, self.marks = first.family, first.letter, first.marks
        self.free = frozenset().union(*map(names_in, own)).difference(bound)
        return self

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is Atom and self.name == other.name)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return Atom, (self.head, self.label, self.parts, self.bound)

    def is_a(self, *heads: Head) -> bool:
        return self.head in heads

    @property
    def body(self) -> Expr:
        return self.parts[-1]

    def with_parts(self, *parts: Expr | int) -> "Atom":
        return Atom(self.head, self.label, parts, self.bound)

    def with_body(self, body: Expr | int) -> "Atom":
        return self.with_parts(*self.parts[:-1], body)


def name(letter: str, *marks: str) -> Atom:
    return _name(" ".join((letter, *marks)))


@lru_cache(maxsize=2**12)
def _name(label: str) -> Atom:
    return Atom(Head.NAME, label)


def is_a(expr: Expr, *heads: Head) -> bool:
    return isinstance(expr, Atom) and expr.head in heads


def _spelled(
    head: Head,
    label: str,
    parts: tuple[Expr, ...],
    bound: tuple[Atom, ...],
    outer: tuple[Atom, ...],
) -> str:
    """A text that only equal atoms share. A bound variable is spelled as its distance."""
    if head is Head.NAME:
        return label
    inside = [_spelling(part, (*bound, *outer)) for part in parts]
    if head is Head.INNER:
        inside[:2] = sorted(inside[:2])
    own = "" if head is Head.SUPREMUM else label
    return f"{head.value}{len(bound)}<{own}>({','.join(inside)})"


@lru_cache(maxsize=2**16)
def _spelling(expr: Expr, outer: tuple[Atom, ...]) -> str:
    if outer and names_in(expr).isdisjoint(outer):
        return _spelling(expr, ())
    if isinstance(expr, Atom):
        if not outer:
            return str(expr.name)
        if expr.head is Head.NAME:
            return f"#{outer.index(expr)}"
        return _spelled(expr.head, expr.label, expr.parts, expr.bound, outer)
    if not expr.args:
        return f"{expr.p}/{expr.q}" if expr.is_Rational else type(expr).__name__
    inside = [_spelling(part, outer) for part in expr.args]
    ordered = sorted(inside) if isinstance(expr, _UNORDERED) else inside
    return f"{type(expr).__name__}({','.join(ordered)})"


@lru_cache(maxsize=2**16)
def atoms_in(expr: Expr) -> tuple[Atom, ...]:
    """The atoms that arithmetic sees, in an order that is the same on every run."""
    if isinstance(expr, Atom):
        return (expr,)
    return tuple(dict.fromkeys(atom for part in expr.args for atom in atoms_in(part)))


@lru_cache(maxsize=2**16)
def names_in(expr: Expr) -> frozenset[Atom]:
    """The names that are free in an expression, at any depth."""
    return frozenset().union(*(atom.free for atom in atoms_in(expr)))


@lru_cache(maxsize=2**14)
def all_atoms(expr: Expr) -> tuple[Atom, ...]:
    """The atoms at any depth, outermost first. They may mention variables bound around them."""
    inner = (each for atom in atoms_in(expr) for part in atom.parts for each in all_atoms(part))
    return tuple(dict.fromkeys((*atoms_in(expr), *inner)))


def stands_bare(atom: Atom, expr: Expr) -> bool:
    """Whether it stands there by itself, and not only as the p of `p_i` does."""
    inside = all_atoms(expr)
    scripts = (each.parts[each.is_a(Head.INDEX, Head.CALL) :] for each in inside)
    return any(atom in atoms_in(part) for parts in ([expr], *scripts) for part in parts)


@lru_cache(maxsize=2**16)
def size(expr: Expr) -> int:
    """The number of its nodes, those within atoms too."""
    return 1 + sum(map(size, expr.parts if isinstance(expr, Atom) else expr.args))


def in_order(atoms: Iterable[Atom]) -> list[Atom]:
    return sorted(atoms, key=lambda atom: atom.name)


def mapped(expr: Expr, change: Callable[[Atom], Expr]) -> Expr:
    """The arithmetic with each of its atoms changed."""
    if isinstance(expr, Atom):
        return change(expr)
    if not atoms_in(expr):
        return expr
    arguments = tuple(mapped(part, change) for part in expr.args)
    return expr if arguments == expr.args else build(expr.func, *arguments)


def rebuilt(expr: Expr, change: Callable[[Atom], Expr | None]) -> Expr:
    """The expression with the atoms that `change` gives a value replaced, at any depth.

    Such an atom may mention the variables that are bound around it.
    """

    def visit(atom: Atom) -> Expr:
        if (value := change(atom)) is not None:
            return value
        return (
            atom.with_parts(*(mapped(part, visit) for part in atom.parts)) if atom.parts else atom
        )

    return mapped(expr, visit)


def replaced(expr: Expr, old: Expr, new: Expr) -> Expr:
    """The arithmetic with one part exchanged. Nothing changes inside an atom."""
    if expr == old:
        return new
    if not expr.args or any(atom not in atoms_in(expr) for atom in atoms_in(old)[:1]):
        return expr
    arguments = tuple(replaced(part, old, new) for part in expr.args)
    return expr if arguments == expr.args else build(expr.func, *arguments)


def substituted(expr: Expr, values: Mapping[Atom, Expr]) -> Expr:
    """The expression with values for some atoms, at any depth. No variable is captured."""
    if not any(old.free <= names_in(expr) for old in values):
        return expr

    def change(atom: Atom) -> Expr:
        if atom in values:
            return values[atom]
        if not any(old.free <= atom.free for old in values):
            return atom
        if atom.bound:
            taken = frozenset().union(*map(names_in, (*values, *values.values())))
            atom = opened(atom, taken) if not taken.isdisjoint(atom.bound) else atom
        return atom.with_parts(*(substituted(part, values) for part in atom.parts))

    return mapped(expr, change)


def as_written(variable: Atom) -> Atom:
    """The author's name that a fresh variable is a copy of."""
    return name(variable.letter, *(mark for mark in variable.marks if not mark.startswith("@")))


def fresh(variable: Atom, taken: frozenset[Atom]) -> Atom:
    """A copy of a name that no author can write, and that is not among those taken."""
    plain = as_written(variable)
    copies = (name(plain.letter, *plain.marks, f"@{number}") for number in count(1))
    return next(copy for copy in copies if copy not in taken)


def is_whole_space(extent: Expr, variable: Atom) -> bool:
    r"""Whether a range only names the space of its variable, as `x \in \mathcal X` does."""
    is_member = is_a(extent, Head.HOLDS) and extent.label == "in" and is_a(extent.body, Head.NAME)
    return is_member and extent.body.letter.lower() == variable.letter


def is_fresh(atom: Atom) -> bool:
    return atom.is_a(Head.NAME) and " @" in atom.label


def opened(binder: Atom, taken: frozenset[Atom]) -> Atom:
    """The same binder with fresh variables, so that its parts can stand on their own."""
    variables: list[Atom] = []
    for variable in binder.bound:
        variables.append(fresh(variable, taken.union(binder.free, variables)))
    return renamed(binder, tuple(variables))


@lru_cache(maxsize=2**14)
def _renamed(binder: Atom, own: tuple[Atom, ...], variables: tuple[Atom, ...]) -> Atom:
    # Equal binders may have other variables, so `own` is part of the cache's key.
    return Atom(binder.head, binder.label, parts_at(binder, variables), variables)


def renamed(binder: Atom, variables: tuple[Atom, ...]) -> Atom:
    return binder if variables == binder.bound else _renamed(binder, binder.bound, variables)


def parts_at(binder: Atom, values: Iterable[Expr]) -> tuple[Expr, ...]:
    """The parts of a binder with values for its variables."""
    pairs = dict(zip(binder.bound, values, strict=True))
    return tuple(substituted(part, pairs) for part in binder.parts)


def factors(expr: Expr) -> tuple[Expr, ...]:
    return expr.args if expr.is_Mul else () if expr is sympy.S.One else (expr,)


def terms(expr: Expr) -> tuple[Expr, ...]:
    return expr.args if expr.is_Add else () if expr is sympy.S.Zero else (expr,)


def subexpressions(expr: Expr) -> Iterator[Expr]:
    """The arithmetic parts, outermost first."""
    yield expr
    for part in expr.args:
        yield from subexpressions(part)


INFINITY = name("infty")
ANY_POINT = name("z", "any")
"""The argument that `E[g]` leaves out."""
ANYWHERE = Atom(Head.HOLDS, "anywhere")
"""The range of a sum or a supremum whose author gives none."""


def limits(binder: Atom) -> tuple[Expr, Expr] | None:
    """The first and last index, if the range is just the whole numbers between them."""
    extent = binder.parts[0]
    if isinstance(extent, Atom) and extent.is_a(Head.BETWEEN) and extent.parts[:1] == binder.bound:
        return extent.parts[1], extent.parts[2]
    return None


def with_limits(binder: Atom, first: Expr, last: Expr) -> Atom:
    """The same sum or product between other indices."""
    binder = opened(binder, names_in(first) | names_in(last))
    return binder.with_parts(Atom(Head.BETWEEN, "", (*binder.bound, first, last)), binder.body)


def member(element: Expr, collection: Expr) -> Atom:
    """The event that something lies in a set of which nothing is known."""
    return Atom(Head.HOLDS, "in", (element, collection))


@lru_cache(maxsize=2**14)
def is_event(expr: Expr) -> bool:
    """Whether its form shows that it is 0 or 1."""
    if isinstance(expr, Atom):
        return expr.is_a(*EVENTS) or (expr.is_a(Head.SUPREMUM) and is_event(expr.body))
    if expr.is_Add:
        return not (1 - expr).is_Add and is_event(1 - expr)
    return expr in (0, 1) or (expr.is_Mul and all(map(is_event, expr.args)))


def is_chance(atom: Atom) -> bool:
    return atom.is_a(Head.MEAN) and is_event(atom.body)


def is_tail(atom: Atom) -> bool:
    """Whether it is the chance of one comparison."""
    return atom.is_a(Head.MEAN) and is_a(atom.body, Head.AT_MOST, Head.BELOW)
