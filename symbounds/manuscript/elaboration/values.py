"""The meaning of names and arithmetic. What is not understood stays opaque, and nothing is lost."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

import sympy
from sympy import Expr
from sympy.core.relational import Relational

from symbounds.intervals import build
from symbounds.intervals.functions import BernoulliKL
from symbounds.latex.read import shapes
from symbounds.latex.read.lowering import CONSTANTS, Lowering, is_known_call, named_function
from symbounds.latex.read.spelling_tables import INFIXES
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.array_names import Arrays, is_scalar, untransposed
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, compared
from symbounds.manuscript.elaboration.measures import with_measure_applied
from symbounds.manuscript.elaboration.step_atoms import Atom, Head, atoms_in, factors, name

_INNER_PRODUCTS = {("", separator, "") for separator in (",", ";", "mid")}
_MEMBERS = {Node(Kind.NAME, letter) for letter in letters.FUNCTIONS}
_HYPERBOLIC = {
    "cosh": lambda up, down: (up + down) / 2,
    "sinh": lambda up, down: (up - down) / 2,
    "tanh": lambda up, down: (up - down) / (up + down),
}


@dataclass(frozen=True)
class Usage:
    """How a formula uses its letters.

    `functions` act on a bracket that follows, and `numbers` multiply it. `variables` are e or pi
    where the text has taken them for something else.
    """

    arrays: Arrays
    functions: frozenset[str] = frozenset()
    numbers: frozenset[str] = frozenset()
    variables: frozenset[str] = frozenset()
    log_base: int | None = None


class ValueReader(Lowering):
    """`defined` has what roots, logarithms and divisors need, with the variables bound there."""

    def __init__(self, source: str, usage: Usage) -> None:
        super().__init__(source, usage.log_base)
        self.usage, self.arrays = usage, usage.arrays
        self.defined: list[tuple[ZeroComparison, tuple[Atom, ...]]] = []
        self.bound: tuple[Atom, ...] = ()

    @contextmanager
    def binding(self, variables: Sequence[Atom]) -> Iterator[None]:
        outer, self.bound = self.bound, (*self.bound, *variables)
        try:
            yield
        finally:
            self.bound = outer

    def require(self, relation: type[Relational], value: Expr, node: Node) -> None:
        if value.is_Rational:
            super().require(relation, value, node)
            return
        needed = [f.as_base_exp()[0] for f in factors(value)] if relation is sympy.Ne else [value]
        conditions = (compared(each, relation.rel_op, sympy.S.Zero) for each in needed)
        self.defined += ((each, self.bound) for each in conditions if not each.gap.is_number)

    def raised(self, base: Expr, exponent: Expr, node: Node) -> Expr:
        """`x^n` and `x^{1/3}` are defined for a negative x too, and tell nothing of its sign."""
        known = len(self.defined)
        value = super().raised(base, exponent, node)
        is_real = not letters.REAL_EXPONENTS.isdisjoint(each.label for each in atoms_in(exponent))
        if not (is_real or exponent.is_Integer or (exponent.is_Rational and exponent.q % 2 == 0)):
            del self.defined[known:]
        return value

    def unread(self, node: Node) -> ReadError:
        text = " ".join(self.source[node.start : node.end].split())[:60]
        return ReadError(f"cannot read {text} as a number", node.start, node.end)

    def known(self, node: Node) -> Expr | None:
        if (extreme := _as_an_extreme(node)) and not self.arrays.may_be_array(node):
            return self.lower(extreme)
        if applied := with_measure_applied(node):
            return self.lower(applied)
        if shapes.is_beyond_algebra(node):
            raise self.unread(node)
        match node.kind:
            case Kind.NAME:
                return self.named(node)
            case Kind.APPLY:
                return self.applied(node)
            case Kind.PRODUCT:
                return self.multiplied(node)
            case Kind.POWER:
                return self.powered(node)
            case Kind.CALL:
                return self.called(node)
            case Kind.SUM if shapes.is_opaque(node):
                raise self.unread(node)
            case Kind.SUM if any(map(_is_a_class, node.parts)):
                return self.opaque(node)  # F - F is not empty, and F + F is not 2F
            case Kind.ROOT | Kind.RECIPROCAL if self.arrays.may_be_array(node):
                return self.opaque(node)
        return None

    def unknown(self, node: Node) -> Expr:
        return self.opaque(node)

    def anything(self, node: Node) -> Expr:
        """An argument or a script, which need be no number."""
        known = len(self.defined)
        try:
            return self.lower(node)
        except ReadError:
            del self.defined[known:]
            return self.opaque(node)

    def opaque(self, node: Node) -> Atom:
        if node.kind is Kind.NAME:
            return self.scripted(node)
        label = " ".join((node.kind.value, node.text, *node.marks, node.variant))
        label += "_" * bool(node.below) + "^" * bool(node.above)
        scripts = [self.script(each) for each in (node.below, node.above) if each]
        read = self.script if node.kind is Kind.POWER else self.anything
        parts = [*map(read, node.parts), *scripts]
        is_unread = node.kind is Kind.LABEL or "prose" in label
        return Atom(Head.OPAQUE, label, [*parts, *self.bound * is_unread])

    def script(self, node: Node) -> Expr:
        """Letters that are run together keep their order: `a_{ij}` is not `a_{ji}`."""
        is_run = node.kind is Kind.PRODUCT and all(
            p.kind is not Kind.RECIPROCAL for p in node.parts
        )
        if is_run and node.parts[0].kind is not Kind.NUMBER:
            own = (self.scripted(p) if p in CONSTANTS else self.script(p) for p in node.parts)
            return Atom(Head.OPAQUE, "letters", own)
        if node.kind is Kind.NAME and not shapes.is_letter(node) and not node.below:
            inside = [variable for variable in self.bound if variable.letter in node.text]
            return Atom(Head.OPAQUE, "word", (self.scripted(node), *inside))
        return self.anything(node)

    def named(self, node: Node) -> Expr:
        is_taken = node.text in self.usage.variables or name(node.text) in self.bound
        if node in CONSTANTS and not is_taken:
            return CONSTANTS[node]
        return self.scripted(node)

    def scripted(self, node: Node) -> Atom:
        atom = name(node.text, *node.marks, *node.variant.split())
        for label, script in (("_", node.below), ("^", node.above)):
            if script:
                is_listed = script.kind is Kind.LIST and set(script.marks) <= {"", ","}
                scripts = script.parts if is_listed and script.text != "(" else (script,)
                atom = Atom(Head.INDEX, label, (atom, *map(self.script, scripts)))
        return atom

    def applied(self, node: Node) -> Expr | None:
        head, arguments = node.head, node.arguments
        if function := named_function(node):
            if function is BernoulliKL:
                self._require_chances(*arguments)
            return None
        is_plain = len(arguments) == 1 and not (node.text or node.marks or node.below)
        if is_plain and head == Node(Kind.NAME, head.text) and head.text in _HYPERBOLIC:
            value = self.lower(arguments[0])
            return _HYPERBOLIC[head.text](build(sympy.exp, value), build(sympy.exp, -value))
        if self.is_product(node):
            return self.lower(head) * self.lower(arguments[0])
        if shapes.is_order(node):
            raise self.unread(node)
        label = " ".join(filter(None, (node.text, *node.marks, node.variant)))
        scripts = [self.script(each) for each in (node.below, node.above) if each]
        call = Atom(Head.CALL, label, (self.scripted(head), *map(self.anything, arguments)))
        return Atom(Head.INDEX, "_", (call, *scripts)) if scripts else call

    def _require_chances(self, first: Node, second: Node) -> None:
        """Where `kl(first, second)` is finite."""
        for node, relation in ((first, sympy.Ge), (second, sympy.Gt)):
            if not (value := self.lower(node)).is_number:
                self.require(relation, value, node)
                self.require(relation, 1 - value, node)

    def is_product(self, node: Node) -> bool:
        """Whether a name and a bracket, which were parsed as a call, are a number times it."""
        head = node.head
        is_plain = len(node.arguments) == 1 and not (node.text or node.marks or node.below)
        if (
            is_plain
            and head.text in letters.PARAMETERS
            and _is_a_chernoff_factor(node.arguments[0])
        ):
            return not head.marks
        if is_plain and node.arguments[0] in _MEMBERS:
            return False  # nobody puts a factor h in brackets
        return is_plain and head.text in self.usage.numbers and not (head.below or head.marks)

    def multiplied(self, node: Node, *, is_vector: bool = False) -> Expr:
        parts = self.with_calls(node.parts)
        if shapes.is_opaque(replace(node, parts=tuple(parts))):
            return self.opaque(node)
        arrays = [part for part in parts if self.arrays.may_be_array(part)]
        if is_vector:
            arrays = [p for p in parts if self.arrays.may_be_array(p) or not is_scalar(p)]
        if len(arrays) < 2:
            return build(sympy.Mul, *self.each(tuple(parts)))
        scalars = self.each(tuple(part for part in parts if part not in arrays))
        if node.variant:
            return self.opaque(node)
        if (pair := self.arrays.dotted(parts)) and len(arrays) == 2:
            return build(sympy.Mul, *scalars, Atom(Head.INNER, "", (*map(self.vector, pair), 0)))
        return build(sympy.Mul, *scalars, Atom(Head.ORDERED, "", map(self.vector, arrays)))

    def with_calls(self, parts: Sequence[Node]) -> list[Node]:
        """The factors, with each function joined to the bracket after it, as in `g^2(z)`."""
        joined = list(parts[:1])
        for before, part in pairwise(parts):
            # In `\nabla u v` the gradient may be that of the product.
            is_whole = untransposed(part).kind is Kind.APPLY or part is parts[-1]
            is_named = is_whole and untransposed(part).head.kind is Kind.NAME
            if before.is_a(Kind.NAME, "nabla") and is_named:
                joined[-1] = _gradient(before, part)
                continue
            base = before.parts[0] if before.kind is Kind.POWER and not before.text else before
            is_usual = base in _MEMBERS and part.is_a(Kind.NAME, *letters.DATA)
            is_function = is_usual or base.is_a(Kind.NAME, *self.usage.functions)
            between = self.source[before.end : part.start]
            if not (is_function and joined[-1] is before and {"(", "["} & set(between)):
                joined.append(part)
                continue
            call = Node(Kind.APPLY, parts=(base, part), start=before.start, end=part.end)
            if base is not before and not before.parts[1].is_a(Kind.NUMBER, "2", "3", "4"):
                call = replace(call, parts=(replace(base, above=before.parts[1]), part))
            elif base is not before:
                call = replace(before, parts=(call, before.parts[1]))
            joined[-1] = call
        return joined

    def vector(self, node: Node) -> Expr:
        """What stands in a norm or an inner product."""
        if node.kind is Kind.SUM and not shapes.is_opaque(node):
            return build(sympy.Add, *map(self.vector, node.parts))
        if node.kind is Kind.NEGATION:
            return -self.vector(node.parts[0])
        if node.kind is Kind.PRODUCT and not shapes.is_beyond_algebra(node):
            return self.multiplied(node, is_vector=True)
        is_raised = node.kind is Kind.POWER and not shapes.is_opaque(node) and not is_scalar(node)
        is_repeated = is_raised and self.arrays.may_be_array(node.parts[0])
        return self.opaque(node) if is_raised and not is_repeated else self.lower(node)

    def powered(self, node: Node) -> Expr | None:
        base, exponent = node.parts
        if shapes.is_exponential(node) and not self.arrays.may_be_array(exponent):
            return self.exponential(exponent)
        if self.is_product(base):
            return self.lower(base.head) * self.lower(
                replace(node, parts=(base.parts[1], exponent))
            )
        if node.text == "(" and base.head.kind is Kind.NAME:
            return Atom(Head.INDEX, "^", (self.anything(base), self.script(exponent)))
        is_index = base.kind is Kind.NAME and base.text not in letters.PARAMETERS | {"w"}
        is_plain = exponent.kind is Kind.NAME and exponent.text in letters.INDICES
        if shapes.is_opaque(node) and (is_index or not is_plain):
            is_known = is_plain and base.text in letters.DATA and self._is_in_series(exponent)
            return None if is_known else self.opaque(node)
        if self.arrays.may_be_array(base) and exponent.is_a(Kind.NUMBER, "2", "3", "4"):
            return Atom(Head.ORDERED, "", [self.vector(base)] * int(exponent.text))
        is_array = self.arrays.may_be_array(base) or self.arrays.may_be_array(exponent)
        return self.opaque(node) if is_array else None

    def _is_in_series(self, exponent: Node) -> bool:
        return "infty" in self.source and name(exponent.text) in self.bound

    def exponential(self, exponent: Node) -> Expr:
        inside = (p for node in exponent.walk() if node.kind is Kind.PRODUCT for p in node.parts)
        if name("i") not in self.bound and any(p == Node(Kind.NAME, "i") for p in inside):
            return Atom(Head.OPAQUE, "complex exponential", (self.anything(exponent),))
        return build(sympy.exp, self.lower(exponent))

    def called(self, node: Node) -> Expr | None:
        inside = node.parts[0]
        below = _exponent_of(node.below) if node.below and node.text == "norm" else node.below
        subscript = self.script(below) if below and node.text != "log" else 0
        is_plain = not (node.marks or node.above or (below and below.text == "0"))
        if node.text == "norm" and is_plain:
            return Atom(Head.NORM, "", (self.vector(inside), subscript))
        if node.text == "angle" and is_plain and inside.marks in _INNER_PRODUCTS:
            return Atom(Head.INNER, "", (*map(self.vector, inside.parts), subscript))
        if node.text == "abs" and is_plain and not node.below:
            return self.modulus(node)
        if node.text == "scripted" and node.below and node.below.is_a(Kind.LABEL, "+"):
            inside = inside.parts[0] if inside.is_a(Kind.CALL, "[") else inside
            return build(sympy.Max, self.lower(inside), sympy.S.Zero)
        if not is_known_call(node) or any(map(self.arrays.may_be_array, node.parts)):
            return self.opaque(node)
        if node.text in ("min", "max") and (len(node.parts) < 2 or shapes.is_opaque(node)):
            return self.opaque(node)
        return self.exponential(inside) if node.text == "exp" else None

    def modulus(self, node: Node) -> Expr:
        """The size of a set is the modulus of its name. Bars around a matrix may mean anything."""
        inside = node.parts[0]
        is_named = inside.head.kind is Kind.NAME and inside.head.text not in INFIXES
        if shapes.is_set(inside) or node.variant == "card":
            return sympy.Abs(self.anything(inside) if is_named else self.opaque(inside))
        if self.arrays.may_be_array(inside):
            return self.opaque(node)
        return sympy.Abs(self.lower(inside))


def _as_an_extreme(node: Node) -> Node | None:
    r"""`a \vee b` as a maximum and `a \wedge b` as a minimum, unless they may join statements."""
    if node.kind is not Kind.LIST or node.marks not in (("", "or", ""), ("", "and", "")):
        return None
    is_stated = any(each.kind in (Kind.CHAIN, Kind.QUANTIFIER) for each in node.parts)
    if is_stated or any(each.head.text in letters.EVENTS for each in node.parts):
        return None
    return replace(node, kind=Kind.CALL, text="max" if "or" in node.marks else "min", marks=())


def _exponent_of(space: Node) -> Node:
    r"""The p of `\ell_p` or `\ell^p`. Any other subscript of a norm stays as it is."""
    if space.kind is Kind.POWER and space.parts[0] == Node(Kind.NAME, "ell"):
        return space.parts[1]
    is_plain = space.is_a(Kind.NAME, "ell", "l") and not (space.marks or space.above)
    return space.below if is_plain and space.below else space


def _is_a_class(node: Node) -> bool:
    return node.is_a(Kind.NAME, *letters.CLASSES) and "cal" in node.marks


def _gradient(nabla: Node, function: Node) -> Node:
    """One vector, which no factor may come between."""
    span = {"start": nabla.start, "end": function.end}
    own = untransposed(function)
    is_plain = own.kind is Kind.APPLY and not (own.text or own.marks or own.below or own.above)
    gradient = Node(Kind.APPLY, parts=(nabla, *(own.parts if is_plain else [own])), **span)  # type: ignore[arg-type]
    turned = replace(gradient, kind=Kind.CALL, text="scripted", parts=(gradient,), marks=("top",))
    return turned if shapes.is_transposed(function) else gradient


def _is_a_chernoff_factor(node: Node) -> bool:
    """As `e^t - 1`, which is the argument of no function."""
    powers = (part for part in node.parts if part.kind is Kind.POWER)
    return node.kind is Kind.SUM and any(map(shapes.is_exponential, powers))
