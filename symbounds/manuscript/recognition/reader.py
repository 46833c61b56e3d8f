"""Lower a manuscript's formulas to SymPy over atoms, seeing through what is written out.

A sum over the sample becomes its length times a mean, and an expected supremum of signed means
becomes a Rademacher complexity, so that later stages meet one form only.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import sympy

from symbounds.core.functions import BernoulliKL, BinomialSum
from symbounds.latex.read.habits import bound_names
from symbounds.latex.read.lowering import Lowering, named_function, sum_limits
from symbounds.latex.read.tree import Kind, Node, ReadError
from symbounds.manuscript.recognition import notation, sorts
from symbounds.manuscript.recognition.atoms import SIZE, Atom, Subject, symbol_for, written
from symbounds.manuscript.recognition.gaps import is_negative, split_gap
from symbounds.manuscript.recognition.sorts import COMPLEXITY, EMPIRICAL_COMPLEXITY, Traits

Definitions = Callable[[Node], tuple[str, Node] | None]
_ARITHMETIC = (Kind.SUM, Kind.NEGATION, Kind.PRODUCT, Kind.RECIPROCAL, Kind.POWER, Kind.ROOT)
_UNSHOWN = ("environment", "pm")


class Reader(Lowering):
    """`definitions` finds what the manuscript defined a name as; `told` is a notation table."""

    def __init__(self, definitions: Definitions, told: Mapping[Node, Traits]) -> None:
        super().__init__("")
        self.definitions, self.told = definitions, told
        self.atoms: dict[sympy.Symbol, Atom] = {}
        self.expanding: set[Node] = set()
        self.met: list[sympy.Symbol] = []
        self.sizes: list[sympy.Symbol] = []

    def read(self, source: str, node: Node) -> sympy.Expr:
        outer, self.source = self.source, source
        try:
            return self.lower(node)
        finally:
            self.source = outer

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Lower something that is no part of the claim, and so puts no condition on it."""
        conditions, met = len(self.conditions), len(self.met)
        try:
            yield
        finally:
            del self.conditions[conditions:], self.met[met:]

    def atom(self, node: Node, *kinds: str, latex: str = "", **traits: Any) -> sympy.Symbol:
        symbol = symbol_for(node)
        self.met.append(symbol)
        if symbol not in self.atoms:
            shown = latex or written(self.source, node)
            self.atoms[symbol] = Atom(symbol, node, shown, kinds, self.source, **traits)
        return symbol

    def with_traits(self, node: Node, traits: Traits, latex: str = "") -> sympy.Symbol:
        hints = tuple((name, self.lower(value)) for name, value in traits.hints if value != node)
        return self.atom(
            node,
            *traits.sorts,
            latex=latex,
            leaning=traits.leaning,
            scale=traits.scale,
            hints=hints,
        )

    def known(self, node: Node) -> sympy.Expr | None:
        if self.told and (told := self.told.get(node) or self.told.get(node.head)):
            hints = sorts.traits_of(node).hints if node.head.kind is Kind.NAME else ()
            return self.with_traits(node, replace(told, hints=hints))
        if node.is_a(Kind.CALL, "abs"):
            return self.modulus(node)
        if node.kind is Kind.SUM and any(part.is_a(Kind.NAME, "dots") for part in node.parts):
            return self.series(node)
        if len(node.arguments) == 2 and node.head.text in notation.DIVERGENCES:
            return self.divergence(node)
        return None

    def arithmetic(self, node: Node) -> sympy.Expr | None:
        value = super().arithmetic(node)
        if node.kind is not Kind.PRODUCT or value is None or not value.has(SIZE):
            return value
        # In `\frac1n \sum_i`, the divisor names the length that the sum leaves out.
        divisors = (self.atoms.get(1 / factor) for factor in sympy.Mul.make_args(value))
        size = next(
            (a for a in divisors if a and (a.letter in notation.SIZES or "size" in a.sorts)), None
        )
        if size is None:
            return value
        self.sizes.append(size.symbol)
        return value.xreplace({SIZE: size.symbol})

    def unknown(self, node: Node) -> sympy.Expr:
        if node.head.kind is Kind.NAME:
            return self.named(node)
        if node.kind in (Kind.CHAIN, Kind.LIST, Kind.QUANTIFIER) or node.text in _UNSHOWN:
            return super().unknown(node)
        if node.kind is Kind.PROBABILITY:
            margins = sorts.margin_hints(list(node.walk()))
            leaning = 2 if node.text == "empirical" else -2
            return self.with_traits(node, Traits(("probability",), leaning, "risk", margins))
        if node.is_a(Kind.CALL, "norm"):
            return self.norm(node)
        operators = {"sum": self.total, "E": self.expectation, "sup": self.supremum}
        if node.kind is Kind.OPERATOR and node.text in operators:
            return operators[node.text](node)
        if node.is_a(Kind.OPERATOR, "inf") and self.traits(node.parts[0]).scale == "risk":
            leaning = self.traits(node.parts[0]).leaning
            return self.atom(node, "best", leaning=leaning, scale="risk")
        if node.is_a(Kind.CALL, "angle") and _has_signs(node.parts[0].parts, bare=True):
            return SIZE * self.atom(node, "signed")
        return self.atom(node, "other")

    @staticmethod
    def traits(node: Node) -> Traits:
        return sorts.traits_of(node) if node.head.kind is Kind.NAME else Traits()

    def named(self, node: Node) -> sympy.Expr:
        traits = sorts.traits_of(node)
        if node.head.text in notation.UNNORMALISED:
            return SIZE * self.with_traits(
                node, traits, rf"\frac{{{written(self.source, node)}}}{{n}}"
            )
        factor, model = self.defined(node)
        if model is None:
            return self.with_traits(node, traits)
        symbol = self.with_traits(node, traits)
        own = self.atoms[symbol]
        if EMPIRICAL_COMPLEXITY in own.sorts:
            # Some texts define the complexity with a factor 2, or with a modulus.
            convention = ("absolute",) if "absolute" in model.sorts else ()
            self.atoms[symbol] = replace(own, sorts=(*dict.fromkeys(own.sorts + convention),))
            return self.rescaled(symbol, factor) if factor.is_Rational else symbol
        if traits.sorts == ("plain",) and model.sorts[:1] in (
            ("vc_dimension",),
            ("cardinality",),
            ("norm",),
            ("size",),
        ):
            self.atoms[symbol] = replace(own, sorts=("plain", *model.sorts)) if factor == 1 else own
        elif (
            model.subject or model.leaning or "best" in model.sorts or "expected_gap" in model.sorts
        ):
            self.atoms[symbol] = replace(
                own,
                sorts=own.sorts
                if model.subject is None
                and "best" not in model.sorts
                and "expected_gap" not in model.sorts
                else model.sorts,
                leaning=model.leaning,
                scale=own.scale if own.scale == "risk" else model.scale if factor == 1 else "total",
                hints=own.hints + model.hints,
                subject=model.subject if factor == 1 else None,
            )
        return symbol

    def rescaled(self, symbol: sympy.Symbol, factor: sympy.Expr) -> sympy.Expr:
        """The author's quantity, which is `factor` times the catalogue's."""
        if factor == 1:
            return symbol
        atom = self.atoms[symbol]
        node = Node(Kind.CALL, "rescaled", (atom.node,))
        latex = rf"\frac{{{atom.latex}}}{{{factor}}}"
        self.atoms[symbol_for(node)] = replace(atom, symbol=symbol_for(node), latex=latex)
        return factor * symbol_for(node)

    def defined(self, node: Node) -> tuple[sympy.Expr, Atom | None]:
        """The name's definition as a factor and one atom, if it has such a definition."""
        definition = self.definitions(node.head)
        if definition is None or node.head in self.expanding or len(self.expanding) > 2:
            return sympy.S.One, None
        self.expanding.add(node.head)
        try:
            with self.aside():
                return self.single(self.read(*definition))
        except ReadError:
            return sympy.S.One, None
        finally:
            self.expanding.discard(node.head)

    def single(self, expr: sympy.Expr) -> tuple[sympy.Expr, Atom | None]:
        """The expression as a factor times one quantity that is no bare symbol."""
        factors = [self.atoms.get(factor) for factor in sympy.Mul.make_args(expr)]
        quantities = [
            atom for atom in factors if atom and not (atom.letter and not atom.leaning > 1)
        ]
        if len(quantities) != 1:
            return expr, None
        return expr / quantities[0].symbol, quantities[0]

    def divergence(self, node: Node) -> sympy.Expr | None:
        """kl of two risks is arithmetic; KL of two distributions is a quantity."""
        if node.head.above:
            return None
        if any(
            self.traits(argument).scale in ("risk", "mean") or argument.kind is Kind.OPERATOR
            for argument in node.arguments
        ) and not all(
            a.kind is Kind.NAME and a.text in ("rho", "pi", "nu", "mu") for a in node.arguments
        ):
            return BernoulliKL(*self.each(node.arguments))
        return None if named_function(node) else self.named(node)

    def modulus(self, node: Node) -> sympy.Expr | None:
        inner = node.parts[0]
        if inner.is_a(Kind.NAME, "S", "D", "T") and not inner.below:
            return self.atom(node, "size", *["cardinality"] * (self.source[node.start] != "|"))
        if inner.is_a(Kind.NAME, "h") and not inner.below:
            return self.atom(node, "length")
        if sorts.is_class(inner) and inner.kind is not Kind.SUM and inner.kind is not Kind.PRODUCT:
            scripts = {
                name
                for part in (inner.head.below, *inner.arguments)
                if part
                for name in part.names()
            }
            restricted = bool(scripts & {"S", "C", "x", "X", "D", "z"}) or inner.kind is Kind.LIST
            restricted |= inner.head.below is not None and inner.head.below.kind is Kind.LABEL
            return self.atom(node, "restriction" if restricted else "cardinality")
        if inner.head.is_a(Kind.NAME, "Pi"):
            return self.atom(node, "restriction")
        value = self.lower(inner)
        factor, atom = self.single(value)
        if atom and "signed" in atom.sorts:
            return factor * self.atom(node, "signed", "absolute", hints=atom.hints)
        return self.wrapped(node, value, two_sided=True)

    def wrapped(self, node: Node, value: sympy.Expr, **changes: Any) -> sympy.Expr | None:
        """A deviation inside bars or a supremum, as one atom."""
        split = split_gap(value, self.atoms, enclosed=True)
        if split is None or split.rest != 0 or split.subject.kind != "gap":
            return None
        if is_negative(split.factor):
            if not split.is_signed:
                return None
            split = split.turned()
        latex = written(self.source, node)
        if split.factor != 1:
            latex = rf"\frac{{{latex}}}{{{self.plainly(split.factor)}}}"
        subject = replace(split.subject, **changes)
        return split.factor * self.atom(node, "gap", latex=latex, subject=subject, scale="function")

    def plainly(self, factor: sympy.Expr) -> str:
        return (
            self.atoms[factor].latex
            if factor in self.atoms
            else "n"
            if factor == SIZE
            else str(factor.as_coeff_Mul()[0])
        )

    def norm(self, node: Node) -> sympy.Expr:
        if node.parts[0].kind is Kind.SUM and node.below and sorts.is_class(node.below):
            if [part.names()[:1] for part in node.parts[0].parts] == [["P"], ["P"]]:
                # Texts that write ||P_n - P|| put a modulus into the complexity too.
                subject = Subject(
                    "gap", sympy.S.One, two_sided=True, scale="risk", uniform=True, certain=False
                )
                return self.atom(node, "gap", subject=subject, scale="function")
        return self.atom(node, "norm")

    def series(self, node: Node) -> sympy.Expr:
        first, final = node.parts[0], node.parts[-1]
        if first.is_a(Kind.CALL, "binomial") and final.is_a(Kind.CALL, "binomial"):
            if first.parts[0] == final.parts[0] and first.parts[1].is_a(Kind.NUMBER, "0"):
                return BinomialSum(*self.each(final.parts))
            return self.atom(node, "other")
        last = final.head.below
        count = self.lower(last) if last and last.kind is Kind.NAME else SIZE
        return count * self.mean(node, node.parts[-1], count)

    def total(self, node: Node) -> sympy.Expr:
        limits, body = sum_limits(node), node.parts[0]
        count = self.lower(limits[2]) if limits and limits[1].text == "1" else SIZE
        index = bound_names(node.below) or {"i", "j", "k", "t"}
        if limits and count != SIZE and not index & set(body.names()):
            return count * self.lower(body)
        first, *others = _factors(body)
        if (kind := _squared(first)) and not any(index & set(f.names()) for f in others):
            squares = replace(node, parts=(first,), end=first.end)
            return self.atom(squares, kind, hints=_counted(count)) * sympy.Mul(
                *self.each(tuple(others))
            )
        terms = body.parts if body.kind is Kind.SUM else (body,)
        return count * sympy.Add(*(self.averaged(term, index, node, count) for term in terms))

    def averaged(self, term: Node, index: set[str], total: Node, count: sympy.Expr) -> sympy.Expr:
        """The mean of one term of a sum, with the factors that do not vary taken out."""
        if term.kind is Kind.NEGATION:
            return -self.averaged(term.parts[0], index, total, count)
        if not index & set(term.names()) and term != total.parts[0]:
            return self.lower(term)
        factors = _factors(term)
        fixed = [
            f
            for f in factors
            if f.kind in (Kind.NUMBER, Kind.RECIPROCAL) and not index & set(f.names())
        ]
        varying = [f for f in factors if f not in fixed] or factors
        core = varying[0] if len(varying) == 1 else replace(term, parts=tuple(varying))
        return sympy.Mul(*self.each(tuple(fixed))) * self.mean(
            replace(total, parts=(core,)), core, count
        )

    def mean(self, node: Node, term: Node, count: sympy.Expr) -> sympy.Symbol:
        size = self.plainly(count)
        latex = rf"\frac{{1}}{{{size}}}\sum_i {written(self.source, term)}"
        hints = _counted(count)
        inner = term.parts[0] if term.is_a(Kind.OPERATOR, "E") else None
        if _has_signs(_factors(term), bare=False):
            signed = (
                part
                for f in _factors(term)
                for part in (f, *f.arguments[: f.head.text in notation.SIGNS])
            )
            if any(part.kind is Kind.SUM for part in signed):
                return self.atom(node, "other")  # signs on a difference, halfway through a proof
            return self.atom(
                node, "signed", "mean", latex=latex, leaning=2, scale="mean", hints=hints
            )
        if "variance" in self.traits(term).sorts or (inner and _squared(inner)):
            return self.atom(node, "variance", latex=latex, hints=hints)
        is_true = inner is not None or term.head.is_a(Kind.NAME, "mu", "p", "E")
        scripted = [n.below for n in term.walk() if n.below and n.kind is Kind.NAME]
        compared = [n.parts[-1] for n in term.walk() if n.kind is Kind.CHAIN]
        hints += tuple(
            (name, self.lower(value)) for name, value in sorts.margin_hints(scripted + compared)
        )
        return self.atom(
            node, "mean", latex=latex, leaning=-2 if is_true else 2, scale="mean", hints=hints
        )

    def supremum(self, node: Node) -> sympy.Expr:
        body, variables = node.parts[0], bound_names(node.below)
        first, *others = _factors(body)
        is_squared = first.kind is Kind.POWER and first.parts[1].is_a(Kind.NUMBER, "2")
        norm = first.parts[0] if is_squared else first
        if norm.is_a(Kind.CALL, "norm") and not any(variables & set(f.names()) for f in others):
            largest = self.atom(replace(node, parts=(norm,), end=norm.end), "norm")
            return largest ** (1 + is_squared) * sympy.Mul(*self.each(tuple(others)))
        factor, atom = self.single(value := self.inner(body))
        if atom and "signed" in atom.sorts:
            inside = [
                s for s in factor.free_symbols if s != SIZE and self.atoms[s].letter in variables
            ]
            factor = factor.xreplace(dict.fromkeys(inside, 1))
            return factor * self.atom(node, "correlation", *atom.sorts[1:], hints=atom.hints)
        over_points = bool(bound_names(node.below) & {"x", "t", "z"})
        return (None if over_points else self.wrapped(node, value, uniform=True)) or self.atom(
            node, "other"
        )

    def inner(self, node: Node) -> sympy.Expr:
        """What stands under an operator; it need not be arithmetic."""
        try:
            with self.aside():
                return self.lower(node)
        except ReadError:
            return self.atom(node, "other")

    def expectation(self, node: Node) -> sympy.Expr:
        factor, atom = self.single(value := self.inner(node.parts[0]))
        atom = atom or self.atoms.get(value)
        factor = factor if atom and atom.symbol != value else sympy.S.One
        scripts = set(node.below.names()) if node.below else set()
        if node.marks or (scripts and scripts <= notation.SIZES):
            return self.atom(node, "mean", leaning=2, scale="mean")
        if atom is None:
            return self.atom(node, "mean", leaning=-2)
        if "risk" in atom.sorts and scripts & {"Q", "rho", "q"}:  # a mean over a posterior
            return factor * self.atom(
                node, "risk", leaning=atom.leaning, scale="risk", hints=atom.hints
            )
        latex = written(self.source, node)
        if factor != 1:
            size = self.plainly(factor if not (1 / factor).is_Symbol else 1 / factor)
            latex = (
                rf"\frac{{{latex}}}{{{size}}}" if not (1 / factor).is_Symbol else f"{size} {latex}"
            )
        convention = tuple(kind for kind in atom.sorts if kind == "absolute")
        if "correlation" in atom.sorts:
            signs_only = bool(scripts) and scripts <= notation.SIGNS
            kinds = (EMPIRICAL_COMPLEXITY,) if signs_only else (COMPLEXITY, EMPIRICAL_COMPLEXITY)
            return factor * self.atom(node, *kinds, *convention, latex=latex, hints=atom.hints)
        if EMPIRICAL_COMPLEXITY in atom.sorts:
            return factor * self.atom(node, COMPLEXITY, *convention, latex=latex, hints=atom.hints)
        gap = atom.subject
        kinds = ("expected_gap",) if gap and gap.uniform and gap.true else ("mean",)
        if gap and gap.two_sided:
            kinds += ("absolute",)
        scale = atom.scale if atom.scale != "function" or gap else ""
        return factor * self.atom(node, *kinds, latex=latex, leaning=-2, scale=scale, mean_of=atom)


def _counted(count: sympy.Expr) -> tuple[tuple[str, sympy.Expr], ...]:
    return () if count == SIZE else (("m", count),)


def _factors(term: Node) -> list[Node]:
    if term.kind is not Kind.PRODUCT:
        return [term]
    return [factor for part in term.parts for factor in _factors(part)]


def _has_signs(factors: list[Node] | tuple[Node, ...], *, bare: bool) -> bool:
    """Whether one of several factors is a Rademacher sign."""
    signs = (f.head for f in factors if f.head.kind is Kind.NAME and f.head.text in notation.SIGNS)
    if len(factors) == 1 and not factors[0].arguments:
        return False
    return any((sign.below is None) == bare for sign in signs)


def _squared(term: Node) -> str | None:
    """The sort of a sum of such terms, if they are squares."""
    if len(term.arguments) == 2 and term.arguments[0] == term.arguments[1]:
        return "trace"
    if term.kind is Kind.POWER and term.parts[1].is_a(Kind.NUMBER, "2"):
        return "trace" if term.parts[0].is_a(Kind.CALL, "norm") else "squares"
    return None
