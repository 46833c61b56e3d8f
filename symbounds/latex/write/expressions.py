"""Any expression in textbook form and order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import sympy
from sympy.core.relational import Relational

from symbounds.core.errors import InputError
from symbounds.core.layout import (
    BinaryLog,
    Layout,
    Product,
    Ratio,
    is_log,
    is_negative,
    is_product,
    negated,
    regroup,
)
from symbounds.core.powers import HeldPower
from symbounds.core.sympy_binders import BINDERS, parts_of
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse
from symbounds.latex.write.names_and_numbers import decimal_latex, integer_latex, name_latex

_SIGNS = {"<=": r"\le", "<": "<", ">=": r"\ge", ">": ">", "==": "=", "!=": r"\ne"}
_TEMPLATES = {
    sympy.Abs: r"\left|{0}\right|",
    sympy.floor: r"\left\lfloor {0} \right\rfloor",
    sympy.ceiling: r"\left\lceil {0} \right\rceil",
    sympy.binomial: r"\binom{{{0}}}{{{1}}}",
    BinomialSum: r"\sum_{{i=0}}^{{{1}}} \binom{{{0}}}{{i}}",
}
_OPERATORS = {
    sympy.exp: r"\exp",
    sympy.Min: r"\min",
    sympy.Max: r"\max",
    BernoulliKL: r"\operatorname{kl}",
    KLInverse: r"\operatorname{kl}^{-1}",
    BinomialInverse: r"\overline{\operatorname{Bin}}",
}
_TALL = (r"\frac", r"\sum", r"\prod", r"\int", r"\binom", r"\left", r"\sqrt")


@dataclass(frozen=True)
class Notation(Layout):
    """How symbols are spelled, beside where they stand."""

    symbols: Mapping[sympy.Symbol, str] = field(default_factory=dict)
    log: str = r"\log"


def expression_latex(expression: sympy.Expr, notation: Notation | None = None) -> str:
    """The expression as a textbook prints it."""
    return _LatexWriter(notation or Notation()).write(expression)


def relation_latex(relation: Relational, notation: Notation | None = None) -> str:
    """An equation or inequality."""
    left, right = (expression_latex(side, notation) for side in relation.args)
    return f"{left} {_SIGNS[relation.rel_op]} {right}"


def bracketed(text: str) -> str:
    """The text in round brackets as tall as it needs."""
    return rf"\left({text}\right)" if any(mark in text for mark in _TALL) else f"({text})"


def _joined(factors: Iterable[str]) -> str:
    text = ""
    for factor in factors:
        needs_dot = text and (factor[0].isdigit() or factor.startswith(r"\frac"))
        text += (r" \cdot " if needs_dot else " " * bool(text)) + factor
    return text


@dataclass(frozen=True)
class _LatexWriter:
    notation: Notation

    def write(self, node: sympy.Expr) -> str:
        if node.is_Add:
            return self._sum(node)
        if is_negative(node):
            size = negated(node)
            return "-" + (self.write(size) if size.is_Mul else self._factor(size, last=True))
        if node.is_Rational:
            return decimal_latex(node) or self._ratio(Ratio(node))
        if is_product(node):
            return self._product(regroup(node))
        return self._primary(node)

    def _sum(self, node: sympy.Expr) -> str:
        first, *rest = map(self._term, self.notation.terms(node))
        return first + "".join(f" - {t[1:]}" if t[0] == "-" else f" + {t}" for t in rest)

    def _term(self, node: sympy.Expr) -> str:
        return bracketed(self.write(node)) if node.is_Add else self.write(node)

    def _product(self, product: Product) -> str:
        outer, radicand = product.outer, product.radicand
        under = [] if product.divisor.is_one else [self._root(product.divisor)]
        root = [] if radicand.is_one else [self._root(radicand)]
        over, after = ([], root) if radicand.is_fraction else (root, [])
        apart = self._apart(outer)
        rest = Ratio(outer.number, [f for f in outer.above if f not in apart], outer.below)
        after += [self._factor(factor, last=factor is apart[-1]) for factor in apart]
        if not after or rest.is_fraction or under:
            return _joined([self._ratio(rest, over, under), *after])
        number = [integer_latex(rest.number.p)] * (rest.number != 1)
        factors = (self._factor(factor, last=False) for factor in self.notation.factors(rest.above))
        return _joined([*number, *factors, *over, *after])

    def _apart(self, ratio: Ratio) -> list[sympy.Expr]:
        """The factors that follow a fraction and do not stand in it."""
        following = (f for f in self.notation.factors(ratio.above) if self._follows(f))
        return [] if self.notation.quantities.intersection(ratio.below) else list(following)

    def _follows(self, factor: sympy.Expr) -> bool:
        if factor.is_Add and not factor.has(sympy.exp):
            return any(mark in self.write(factor) for mark in (r"\sqrt{\frac", r"\left("))
        return factor in self.notation.quantities or isinstance(factor, (sympy.exp, *BINDERS))

    def _root(self, radicand: Ratio) -> str:
        return rf"\sqrt{{{self._ratio(radicand)}}}"

    def _ratio(self, ratio: Ratio, over: Iterable[str] = (), under: Iterable[str] = ()) -> str:
        top = self._line(ratio.number.p, ratio.above, list(over))
        bottom = self._line(ratio.number.q, ratio.below, list(under))
        if bottom == "1":
            return top
        return rf"\frac{{{top}}}{{{bottom}}}"

    def _line(self, number: int, factors: list[sympy.Expr], roots: list[str]) -> str:
        """One side of a fraction bar."""
        if number < 0:
            rest = self._line(-number, factors, roots)
            return "-" + (
                bracketed(rest) if number == -1 and any(f.is_Add for f in factors) else rest
            )
        if number == 1 and len(factors) == 1 and not roots:
            return self.write(factors[0])
        ordered = self.notation.factors(factors)
        texts = [self._factor(f, last=f is ordered[-1]) for f in ordered]
        logs = sum(is_log(f) for f in ordered)
        texts[len(texts) - logs : len(texts) - logs] = roots
        return _joined([integer_latex(number)] * (number != 1 or not texts) + texts)

    def _factor(self, node: sympy.Expr, *, last: bool) -> str:
        text = self.write(node)
        open_ended = is_log(node) or text.startswith((r"\sum", r"\prod"))
        open_ended |= node.is_Symbol and r"}\sum" in text
        loose = node.is_Add or _is_difference(node, text) or text[0] == "-"
        loose = loose or (open_ended and not last)
        return bracketed(text) if loose else text

    def _primary(self, node: sympy.Expr) -> str:
        if node.is_Symbol:
            return self.notation.symbols.get(node) or name_latex(node.name)
        if node in (sympy.E, sympy.pi):
            return "e" if node == sympy.E else r"\pi"
        if node.is_Pow or isinstance(node, HeldPower):
            return f"{self._base(node.args[0])}^{{{self._exponent(node.args[1])}}}"
        if is_log(node):
            return self._logarithm(node)
        if isinstance(node, sympy.factorial):
            return self._base(node.args[0]) + "!"
        return self._binder(node) if isinstance(node, BINDERS) else self._function(node)

    def _binder(self, node: sympy.Expr) -> str:
        body, variable, lower, upper = parts_of(node)
        name, start, end = name_latex(variable.name), self.write(lower), self.write(upper)
        text = self._factor(body, last=True)
        if isinstance(node, sympy.Integral):
            return rf"\int_{{{start}}}^{{{end}}} {text} \, d{name}"
        sign = r"\sum" if isinstance(node, sympy.Sum) else r"\prod"
        return rf"{sign}_{{{name}={start}}}^{{{end}}} {text}"

    def _function(self, node: sympy.Expr) -> str:
        arguments = [self.write(argument) for argument in node.args]
        if node.func in _TEMPLATES:
            return _TEMPLATES[node.func].format(*arguments)
        if node.func in _OPERATORS:
            return _OPERATORS[node.func] + bracketed(", ".join(arguments))
        if isinstance(node, sympy.LambertW):
            branch = arguments[1] if len(arguments) > 1 else "0"
            return f"W_{{{branch}}}" + bracketed(arguments[0])
        raise InputError(f"cannot write {type(node).__name__} as LaTeX")

    def _base(self, node: sympy.Expr) -> str:
        text = self.write(node)
        simple = node.is_Atom and node not in self.notation.quantities
        plain = simple and not any(mark in text for mark in ("^", "-", r"\frac", r"\cdot"))
        return text if plain or isinstance(node, sympy.Abs) else bracketed(text)

    def _exponent(self, node: sympy.Expr) -> str:
        return f"{node.p}/{node.q}" if node.is_Rational and 1 < node.q < 100 else self.write(node)

    def _logarithm(self, node: sympy.Expr) -> str:
        name = r"\log_2" if isinstance(node, BinaryLog) else self.notation.log
        argument = self.write(node.args[0])
        whole = _is_one_piece(node.args[0], argument, (self.notation.log, r"\log_2"))
        return f"{name} {argument}" if whole else name + bracketed(argument)


def _is_difference(node: sympy.Expr, text: str) -> bool:
    """Whether a symbol is spelled as a difference, as an excess risk is."""
    return bool(node.is_Symbol and " - " in text and not text.endswith("]"))


def _is_one_piece(node: sympy.Expr, text: str, logs: tuple[str, ...]) -> bool:
    """Whether a logarithm's argument is unmistakable without brackets."""
    if node.is_Atom:
        return r"\cdot" not in text and r"\sum" not in text
    if node.is_Add:
        return False
    product = regroup(node)
    factors = (*product.outer.above, *product.outer.below)
    if text.startswith(logs):
        return len(factors) == 1 and product.radicand.is_one
    return text.startswith(r"\frac") and _closes_at_end(text, groups=2)


def _closes_at_end(text: str, *, groups: int) -> bool:
    depth = 0
    for offset, character in enumerate(text):
        depth += (character == "{") - (character == "}")
        groups -= character == "}" and depth == 0
        if groups == 0:
            return offset == len(text) - 1
    return False
