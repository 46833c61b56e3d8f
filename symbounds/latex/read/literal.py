"""A syntax tree to SymPy with nothing guessed, for deciding whether a step is true by algebra.

Whatever is not the arithmetic of real numbers becomes an opaque symbol, which is equal only to the
very same tree. Arrays, which here are all things that need not commute, keep their order.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import reduce

import sympy
from sympy.core.relational import Relational

from symbounds.latex.read import shapes
from symbounds.latex.read.habits import varying_names
from symbounds.latex.read.lowering import CONSTANTS, Lowering, is_binomial_sum, sum_limits
from symbounds.latex.read.tree import Kind, Node, ReadError, written
from symbounds.latex.write import Notation, expression_latex

MOST_TERMS = 64
"""A product of arrays, or a summand, is multiplied out only up to this many terms."""


@dataclass(frozen=True)
class Opaque:
    """What a symbol stands for. An array is the ordered product of its `factors`."""

    node: Node
    latex: str
    names: frozenset[str]
    factors: tuple[sympy.Symbol, ...] = ()


class Literal(Lowering):
    """`is_array` and `is_variable` say what a name is; the latter is asked only of e and pi.
    The letters in `functions` may act on what follows them.

    `facts` hold of the opaque symbols by their form, as that a norm is not negative. `bases` are
    the signs that powers such as `x^n` and `x^{1/3}` need here, but an author may not mean.
    """

    def __init__(
        self,
        is_array: Callable[[Node], bool],
        is_variable: Callable[[Node], bool],
        functions: Collection[str] = (),
        log_base: int | None = None,
    ) -> None:
        super().__init__("", log_base)
        self.is_array, self.is_variable, self.functions = is_array, is_variable, functions
        self.opaque: dict[sympy.Symbol, Opaque] = {}
        self.facts: list[Relational] = []
        self.bases: list[Relational] = []
        self.met: list[sympy.Symbol] = []
        self._symbols: dict[object, sympy.Symbol] = {}

    @property
    def notation(self) -> Notation:
        spelled = {symbol: part.latex for symbol, part in self.opaque.items()}
        applied = frozenset(s for s, part in self.opaque.items() if part.node.arguments)
        return Notation(spelled, quantities=applied)

    def known(self, node: Node) -> sympy.Expr | None:
        if shapes.is_beyond_algebra(node):
            return super().unknown(node)
        if node.kind is Kind.POWER and shapes.is_exponential(node):
            return None if self.holds_array(node) else self.call(_as_exp(node))
        if shapes.is_opaque(node, self.functions) or (node in CONSTANTS and self.is_variable(node)):
            return self.unknown(node)
        if node.is_a(Kind.OPERATOR, "sum") and not is_binomial_sum(node):
            return self.total(node)
        return None

    def arithmetic(self, node: Node) -> sympy.Expr | None:
        if node.kind in (Kind.SUM, Kind.NEGATION, Kind.NAME, Kind.NUMBER):
            return super().arithmetic(node)
        operands = filter(None, (node, node.below, node.above, *node.arguments))
        if not any(map(self.holds_array, operands)):
            is_count = node.is_a(Kind.CALL, "abs") and shapes.is_set(node.parts[0])
            return None if is_count else super().arithmetic(node)
        if node.kind is Kind.PRODUCT and not node.variant:
            return self.ordered(self.each(node.parts))
        if node.kind is Kind.POWER and node.parts[1].is_a(Kind.NUMBER, "2", "3", "4"):
            return self.ordered([self.lower(node.parts[0])] * int(node.parts[1].text))
        return None

    def require(self, relation: type[Relational], value: sympy.Expr, node: Node) -> None:
        if relation is not sympy.Ne or value.is_number:
            super().require(relation, value, node)
            return
        for base, _ in (factor.as_base_exp() for factor in sympy.Mul.make_args(value)):
            if not base.is_number:
                super().require(relation, base, node)

    def raised(self, base: sympy.Expr, exponent: sympy.Expr, node: Node) -> sympy.Expr:
        known = len(self.conditions)
        value = super().raised(base, exponent, node)
        is_odd_root = exponent.is_Rational and exponent.q > 1 and exponent.q % 2
        if is_odd_root or (base.as_coeff_Mul()[1].is_Symbol and not exponent.is_number):
            self.bases += self.conditions[known:]
            del self.conditions[known:]
        return value

    def unknown(self, node: Node) -> sympy.Expr:
        names = frozenset(shapes.mentioned(node))
        part = Opaque(node, written(self.source, node), names)
        symbol = self.symbol(node.identity, part, is_array=self.holds_array(node, inside=False))
        counts = not (node.is_a(Kind.CALL, "abs") and self.may_be_determinant(node.parts[0]))
        if counts and not self.opaque[symbol].factors and shapes.is_never_negative(node):
            self.facts.append(sympy.Ge(symbol, 0, evaluate=False))
        if node.kind is Kind.PROBABILITY and not node.marks:
            self.facts.append(sympy.Le(symbol, 1, evaluate=False))
        return symbol

    def symbol(self, key: object, part: Opaque, *, is_array: bool) -> sympy.Symbol:
        if key not in self._symbols:
            symbol = self._symbols[key] = sympy.Symbol(f"x{len(self._symbols) + 1}")
            self.opaque[symbol] = replace(part, factors=part.factors or (symbol,) * is_array)
        self.met.append(self._symbols[key])
        return self._symbols[key]

    def may_be_determinant(self, node: Node) -> bool:
        return self.holds_array(node) and not shapes.is_set(node)

    def holds_array(self, node: Node, *, inside: bool = True) -> bool:
        """Whether a node's value may be an array, or with `inside`, be computed from one."""
        if node.head.kind is Kind.NAME:
            return self.is_array(node.head) and not shapes.is_scalar_function(node)
        if shapes.is_scalar_function(node) and not (inside and node.is_a(Kind.CALL, "abs")):
            return False
        parts = node.parts[:1] if shapes.is_transposed(node) else node.parts
        return any(self.holds_array(part, inside=False) for part in parts)

    def ordered(self, factors: list[sympy.Expr]) -> sympy.Expr | None:
        """A product multiplied out, with one symbol for each sequence of arrays."""
        expanded = [self.terms(factor, self.is_factor) for factor in factors]
        if reduce(lambda count, terms: count * len(terms), expanded, 1) > MOST_TERMS:
            return None
        products: list[tuple[sympy.Expr, tuple[sympy.Symbol, ...]]] = [(sympy.S.One, ())]
        for terms in expanded:
            products = [
                (scale * own, word + (() if array == 1 else self.opaque[array].factors))
                for scale, word in products
                for own, array in terms
            ]
        return sympy.Add(*(scale * self.word(word) for scale, word in products))

    def is_factor(self, symbol: sympy.Symbol) -> bool:
        return bool(self.opaque[symbol].factors)

    def word(self, factors: tuple[sympy.Symbol, ...]) -> sympy.Expr:
        if len(factors) < 2:
            return factors[0] if factors else sympy.S.One
        parts = [self.opaque[factor] for factor in factors]
        names = frozenset(name for part in parts for name in part.names)
        node = Node(Kind.PRODUCT, parts=tuple(part.node for part in parts))
        product = Opaque(node, " ".join(part.latex for part in parts), names, factors)
        return self.symbol(factors, product, is_array=True)

    def terms(
        self, value: sympy.Expr, varies: Callable[[sympy.Symbol], bool]
    ) -> list[tuple[sympy.Expr, sympy.Expr]]:
        """The terms of a value, each as a fixed factor and the rest."""
        varying = [symbol for symbol in value.free_symbols if varies(symbol)]
        return list(_split(value, varying))

    def total(self, node: Node) -> sympy.Expr | None:
        """A finite sum, term by term, with what does not vary taken out."""
        if node.below is None or node.marks or "infty" in (node.above or node.below).names():
            return None
        index, known = varying_names(node.below) | {shapes.UNREAD}, len(self.conditions)

        def varies(symbol: sympy.Symbol) -> bool:
            return self.is_factor(symbol) or not index.isdisjoint(self.opaque[symbol].names)

        try:
            body = self.lower(node.parts[0])
        except ReadError:
            del self.conditions[known:]
            return None
        own = self.conditions[known:]
        self.conditions[known:] = [c for c in own if not any(map(varies, c.free_symbols))]
        terms = self.terms(body, varies)
        return sympy.Add(*(scale * self.summed(node, term) for scale, term in terms))

    def summed(self, node: Node, term: sympy.Expr) -> sympy.Expr:
        limits = sum_limits(node)
        if term == 1 and limits and limits[1] == Node(Kind.NUMBER, "1") and node.above:
            return self.lower(node.above)
        head = replace(node, parts=())
        scripts = (("_", node.below), ("^", node.above))
        limited = "".join(f"{sign}{{{written(self.source, s)}}}" for sign, s in scripts if s)
        parts = [self.opaque[symbol] for symbol in term.free_symbols]
        names = frozenset(shapes.mentioned(head)).union(*(part.names for part in parts))
        summand = expression_latex(term, self.notation)
        part = Opaque(node, rf"\sum{limited} {summand}", names)
        symbol = self.symbol((head.identity, term), part, is_array=any(p.factors for p in parts))
        if not self.is_factor(symbol) and self.is_never_negative(term):
            self.facts.append(sympy.Ge(symbol, 0, evaluate=False))
        return symbol

    def is_never_negative(self, term: sympy.Expr) -> bool:
        known = {fact.lhs for fact in self.facts if fact.rel_op == ">="}
        powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(term))
        return all(
            base in known or base in (1, sympy.E) or isinstance(base, sympy.Abs) or power.is_even
            for base, power in powers
        )


def _split(
    value: sympy.Expr, varying: list[sympy.Symbol]
) -> Iterator[tuple[sympy.Expr, sympy.Expr]]:
    if not value.has(*varying):
        yield value, sympy.S.One
    elif value.is_Add:
        for term in value.args:
            yield from _split(term, varying)
    else:
        scale, rest = value.as_independent(*varying, as_Add=False)
        inner = _split(rest, varying) if rest.is_Add else [(sympy.S.One, rest)]
        yield from ((scale * own, term) for own, term in inner)


def _as_exp(node: Node) -> Node:
    return replace(node, kind=Kind.CALL, text="exp", parts=node.parts[1:])
