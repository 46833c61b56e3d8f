"""A syntax tree to SymPy.

SymPy cancels (x - 1)/(x - 1) as it builds, so each root, logarithm and divisor is recorded as a
condition before SymPy sees it.
"""

import sympy
from sympy.core.relational import Relational

from symbounds.core.errors import LimitError
from symbounds.intervals import build, decide, exact, power
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError

MOST_ROUNDED_DIGITS = 4000
RELATIONS = {"<=": sympy.Le, "<": sympy.Lt, ">=": sympy.Ge, ">": sympy.Gt, "=": sympy.Eq}
_CALLS = {
    "abs": sympy.Abs,
    "floor": sympy.floor,
    "ceiling": sympy.ceiling,
    "binomial": sympy.binomial,
    "factorial": sympy.factorial,
    "min": sympy.Min,
    "max": sympy.Max,
}
# Functions that are written as a name with arguments, by name and number of arguments.
_NAMED = {
    ("abs", 1): sympy.Abs,
    ("Abs", 1): sympy.Abs,
    ("floor", 1): sympy.floor,
    ("ceil", 1): sympy.ceiling,
    ("ceiling", 1): sympy.ceiling,
    ("factorial", 1): sympy.factorial,
    ("binomial", 2): sympy.binomial,
    ("kl", 2): BernoulliKL,
    ("BernoulliKL", 2): BernoulliKL,
    ("klinv", 2): KLInverse,
    ("KLInverse", 2): KLInverse,
    ("BinomialSum", 2): BinomialSum,
    ("Bin", 3): BinomialInverse,
    ("BinomialInverse", 3): BinomialInverse,
}
_MINUS_ONE = Node(Kind.NEGATION, parts=(Node(Kind.NUMBER, "1"),))
CONSTANTS = {
    Node(Kind.NAME, "e"): sympy.E,
    Node(Kind.NAME, "pi"): sympy.pi,
}


class Lowering:
    """Arithmetic only. A subclass says what the names mean."""

    def __init__(self, source: str, log_base: int | None = None) -> None:
        r"""`log_base` is that of a bare `\log`, if it is not natural."""
        self.source, self.log_base = source, log_base
        self.conditions: list[Relational] = []

    def known(self, node: Node) -> sympy.Expr | None:
        """The meaning of a node that is not to be taken apart."""
        return None

    def unknown(self, node: Node) -> sympy.Expr:
        """The meaning of a node that is no arithmetic."""
        text = " ".join(self.source[node.start : node.end].split())[:60]
        raise ReadError(f"cannot read {text} as a number", node.start, node.end)

    def lower(self, node: Node) -> sympy.Expr:
        value = self.known(node)
        if value is None:
            value = self.arithmetic(node)
        return self.unknown(node) if value is None else value

    def read(self, source: str, node: Node) -> sympy.Expr:
        """Lower a node of another formula."""
        outer, self.source = self.source, source
        try:
            return self.lower(node)
        finally:
            self.source = outer

    def each(self, nodes: tuple[Node, ...]) -> list[sympy.Expr]:
        return [self.lower(node) for node in nodes]

    def arithmetic(self, node: Node) -> sympy.Expr | None:
        match node.kind:
            case Kind.NUMBER:
                small = node.text.isdigit() and len(node.text) < 20
                return sympy.Integer(int(node.text)) if small else exact(node.text, "a number")
            case Kind.NAME:
                return CONSTANTS.get(node)
            case Kind.SUM:
                return build(sympy.Add, *self.each(node.parts))
            case Kind.NEGATION:
                return -self.lower(node.parts[0])
            case Kind.PRODUCT:
                return build(sympy.Mul, *self.each(node.parts))
            case Kind.RECIPROCAL:
                return self.raised(self.lower(node.parts[0]), sympy.S.NegativeOne, node)
            case Kind.POWER:
                base, exponent = self.each(node.parts)
                return self.raised(base, exponent, node)
            case Kind.ROOT:
                index = self.lower(node.above) if node.above else sympy.Integer(2)
                exponent = self.raised(index, sympy.S.NegativeOne, node)
                return self.raised(self.lower(node.parts[0]), exponent, node)
            case Kind.CALL:
                return self.call(node)
            case Kind.APPLY:
                function = named_function(node)
                return function and _applied(function, self.each(node.arguments))
        return self.binomial_sum(node) if is_binomial_sum(node) else None

    def require(self, relation: type[Relational], value: sympy.Expr, node: Node) -> None:
        """Record that `value` stands in this relation to 0."""
        condition = relation(value, 0, evaluate=False)
        if not value.is_Rational:
            self.conditions.append(condition)
        elif not relation(value, 0):
            text = " ".join(self.source[node.start : node.end].split())[:60]
            what = f"division by {text}" if node.kind is Kind.RECIPROCAL else text
            raise ReadError(f"{what} is undefined", node.start, node.end, broken=True)

    def raised(self, base: sympy.Expr, exponent: sympy.Expr, node: Node) -> sympy.Expr:
        if exponent.is_Integer:
            if exponent < 0:
                self.require(sympy.Ne, base, node)
        elif base is not sympy.E:
            is_root = exponent.is_Rational and exponent > 0
            self.require(sympy.Ge if is_root else sympy.Gt, base, node)
        return power(base, exponent)

    def logarithm(self, node: Node) -> sympy.Expr:
        value = self.lower(node)
        self.require(sympy.Gt, value, node)
        return build(sympy.log, value)

    def call(self, node: Node) -> sympy.Expr | None:
        if not is_known_call(node):
            return None
        if node.text == "exp":
            return power(sympy.E, self.lower(node.parts[0]))
        if node.text != "log":
            return _applied(_CALLS[node.text], self.each(node.parts))
        value, base = self.logarithm(node.parts[0]), node.below
        if is_bare_log(node) and self.log_base:
            base = Node(Kind.NUMBER, str(self.log_base))
        if base is None:
            return value
        return value * self.raised(self.logarithm(base), sympy.S.NegativeOne, node)

    def binomial_sum(self, node: Node) -> sympy.Expr | None:
        limits = sum_limits(node)
        if limits is None or limits[1].kind is not Kind.NUMBER or limits[1].text not in "0 1 2":
            return None
        index, first, last = limits
        size, chosen = _binomial_parts(node.parts[0]) or (index, first)
        if chosen != index or index in size.walk():
            return None
        top = self.lower(size)
        left_out = (sympy.S.Zero, sympy.S.One, 1 + top)[int(first.text)]
        return BinomialSum(top, self.lower(last)) - left_out


def _applied(function: type[sympy.Function], arguments: list[sympy.Expr]) -> sympy.Expr:
    value = build(function, *arguments)
    # Asked for the sign of a rounded number, SymPy works out all its digits.
    if isinstance(value, (sympy.floor, sympy.ceiling)) and value.is_number:
        limit = sympy.Integer(10) ** MOST_ROUNDED_DIGITS
        size = sympy.Abs(arguments[0], evaluate=False)
        if not decide(sympy.Lt(size, limit, evaluate=False), {}):
            raise LimitError(f"a number of more than {MOST_ROUNDED_DIGITS} digits is not rounded")
    return value


def is_known_call(node: Node) -> bool:
    r"""Whether a call is of a function that we know, which `\log^*` and `\log_+` are not."""
    if node.marks or node.above:
        return False
    if node.text == "log":
        return node.below is None or (node.below.kind is not Kind.LABEL and node.below.text != "(")
    return node.below is None and (node.text == "exp" or node.text in _CALLS)


def is_bare_log(node: Node) -> bool:
    return node.is_a(Kind.CALL, "log") and node.below is None and node.variant != "ln"


def has_open_base(node: Node) -> bool:
    r"""Whether a node is a `\log` or `\lg`, whose base differs from text to text."""
    return is_bare_log(node) or (node.is_a(Kind.CALL, "log") and node.variant == "lg")


def named_function(node: Node) -> type[sympy.Function] | None:
    """The function that an application such as `kl^{-1}(q, t)` calls, if we know it."""
    head, name = node.head, node.head.text
    marks = set(head.marks) - {"bold"} - ({"bar"} if name == "Bin" else set())
    if marks or node.marks or head.below or node.below or head.above not in (None, _MINUS_ONE):
        return None
    if head.above:
        name = name.lower() + "inv"
    function: type[sympy.Function] | None = _NAMED.get((name, len(node.arguments)))
    return function


def sum_limits(node: Node) -> tuple[Node, Node, Node] | None:
    r"""The index, first and last value of `\sum_{i=1}^m`, `\sum_{i \le d}` or `\sum_i^m`."""
    below = node.below
    if below is not None and below.kind is Kind.CHAIN:
        if below.marks == ("=",) and node.above:
            return below.parts[0], below.parts[1], node.above
        if below.marks == ("<=", "<="):
            return below.parts[1], below.parts[0], below.parts[2]
        if below.marks == ("<=",):
            first = "0" if _binomial_parts(node.parts[0]) else "1"
            return below.parts[0], Node(Kind.NUMBER, first), below.parts[1]
    elif below is not None and below.kind is Kind.NAME and node.above:
        return below, Node(Kind.NUMBER, "1"), node.above
    return None


def is_binomial_sum(node: Node) -> bool:
    is_sum = node.is_a(Kind.OPERATOR, "sum") and not node.marks
    return is_sum and _binomial_parts(node.parts[0]) is not None


def _binomial_parts(node: Node) -> tuple[Node, ...] | None:
    r"""The two arguments of `\binom mi`, `C(m, i)` or `C_m^i`."""
    if node.is_a(Kind.CALL, "binomial"):
        return node.parts
    if node.head.is_a(Kind.NAME, "C") and len(node.arguments) == 2:
        return node.arguments
    if node.kind is Kind.POWER and node.parts[0].is_a(Kind.NAME, "C") and node.parts[0].below:
        return node.parts[0].below, node.parts[1]
    return None
