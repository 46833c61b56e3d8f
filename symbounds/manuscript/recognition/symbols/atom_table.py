"""The atoms met while lowering one claim and the facts around it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import sympy

from symbounds.latex.read.lowering import Lowering
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError, written
from symbounds.latex.write import Notation, expression_latex
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, BoundAtom, symbol_for
from symbounds.manuscript.recognition.symbols.gaps import is_negative, split_gap
from symbounds.manuscript.recognition.symbols.name_traits import Traits
from symbounds.manuscript.recognition.symbols.said_of_names import Names


class AtomTable(Lowering):
    """`met` lists the atoms in the order read; `sizes` the symbols that a mean divides by."""

    def __init__(self, names: Names, log_base: int | None) -> None:
        super().__init__("", log_base)
        self.names = names
        self.atoms: dict[sympy.Symbol, BoundAtom] = {}
        self.met: list[sympy.Symbol] = []
        self.sizes: list[sympy.Symbol] = []

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Lower something that is no part of the claim, and so puts no condition on it."""
        conditions, met = len(self.conditions), len(self.met)
        try:
            yield
        finally:
            del self.conditions[conditions:], self.met[met:]

    def is_mean(self, node: Node) -> bool:
        """Whether the text calls this name the mean of something."""
        return node.kind is Kind.NAME and self.names.is_mean(node)

    def inner(self, node: Node) -> sympy.Expr:
        """What stands under an operator; it need not be arithmetic."""
        try:
            with self.aside():
                return self.lower(node)
        except ReadError:
            return self.atom(node, "other")

    def product(self, factors: Sequence[Node]) -> sympy.Expr:
        return sympy.Mul(*self.each(tuple(factors)))

    def atom(self, node: Node, *kinds: str, latex: str = "", **traits: Any) -> sympy.Symbol:
        symbol = symbol_for(node)
        self.met.append(symbol)
        if symbol not in self.atoms:
            shown = latex or written(self.source, node)
            self.atoms[symbol] = BoundAtom(symbol, node, shown, kinds, self.source, **traits)
        return symbol

    def with_traits(self, node: Node, traits: Traits, latex: str = "") -> sympy.Symbol:
        # Traits are cached by equal trees, so their nodes may point into another formula.
        own = {inner: inner for inner in node.walk()} if traits.hints else {}
        hints = tuple(
            (name, self.lower(own[value])) for name, value in traits.hints if value != node
        )
        more = {"empiricality": traits.empiricality, "scale": traits.scale, "hints": hints}
        return self.atom(node, *traits.sorts, latex=latex, **more)

    def single(self, expr: sympy.Expr) -> tuple[sympy.Expr, BoundAtom | None]:
        """The expression as a factor times one quantity that is no bare symbol."""
        factors = filter(None, map(self.atoms.get, sympy.Mul.make_args(expr)))
        quantities = [atom for atom in factors if not atom.letter or atom.empiricality > 1]
        if len(quantities) != 1:
            return expr, None
        return expr / quantities[0].symbol, quantities[0]

    def wrapped(self, node: Node, value: sympy.Expr, **changes: Any) -> sympy.Expr | None:
        """A deviation inside bars or a supremum, as one atom."""
        mean = self._mean_that_divides(value)
        split = split_gap(sympy.expand(value * mean) if mean else value, self.atoms, enclosed=True)
        if split is None or split.rest != 0 or split.subject.kind != "gap":
            return None
        if is_negative(split.factor):
            if not split.is_signed:
                return None
            split = split.turned()
        subject = replace(split.subject, signed=split.subject.expr, **changes)
        factor = split.factor / (mean or 1)
        latex = self.divided(node, factor)
        return factor * self.atom(node, "gap", latex=latex, subject=subject, scale="function")

    def _mean_that_divides(self, value: sympy.Expr) -> sympy.Symbol | None:
        r"""The mean of a relative error, `X/\mu - 1`."""
        number, ratio = value.as_coeff_Add()
        mean = self.atoms.get(sympy.denom(ratio)) if abs(number) == 1 else None
        return mean.symbol if mean and mean.empiricality < 0 else None

    def divided(self, node: Node, factor: sympy.Expr) -> str:
        """LaTeX for the node over a factor: a number, the sample size, or one over either."""
        text, (over, under) = written(self.source, node), sympy.fraction(factor)
        text = text if under == 1 else rf"{self.spelled(under)}\, {text}"
        return text if over == 1 else rf"\frac{{{text}}}{{{self.spelled(over)}}}"

    def spelled(self, product: sympy.Expr) -> str:
        names = {SIZE: "n"} | {symbol: atom.latex for symbol, atom in self.atoms.items()}
        return expression_latex(product, Notation(names))
