"""Links between two numbers, decided exactly, and `\\approx` to the digits that are printed."""

from decimal import Decimal

import sympy

from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.intervals import UndefinedError, decide, enclose
from symbounds.latex.read.lowering import RELATIONS
from symbounds.latex.read.tree import Kind, Node
from symbounds.latex.write import expression_latex
from symbounds.manuscript.findings import Evidence, Finding, Verdict
from symbounds.manuscript.recognition.claims.links import Link

_SIGNS = {"<=": r"\le", ">=": r"\ge", "approx": r"\approx"}
_LARGE = 20
_TEN = Node(Kind.NUMBER, "10")


def numeric_verdict(link: Link) -> Finding | None:
    left, right = link.nodes
    if (
        _is_mixed_fraction(left)
        or _is_mixed_fraction(right)
        or (_is_literal(left) and _is_literal(right))
    ):
        return None
    sign = _SIGNS.get(link.sign, link.sign)
    read_as = f"{expression_latex(link.left)} {sign} {expression_latex(link.right)}"
    try:
        return _verdict(link, read_as)
    except UndefinedError as error:
        verdict = Verdict.FALSE if error.certain else Verdict.UNDECIDED
        return Finding(link.span, verdict, str(error), read_as=read_as)


def _verdict(link: Link, read_as: str) -> Finding | None:
    relations = _relations(link, link.left, link.right)
    if not relations:
        return None
    truths = [decide(relation, {}) for relation in relations]
    if all(truths):
        rounded = "true to the digits printed" if len(relations) > 1 else "true"
        evidence = Evidence(None, tuple((relation, Domain()) for relation in relations))
        return Finding(link.span, Verdict.MATCHES, rounded, read_as=read_as, evidence=evidence)
    if False not in truths:
        return Finding(
            link.span, Verdict.UNDECIDED, "the sides are too close to tell apart", read_as=read_as
        )
    if link.left.is_Integer and link.setting.context.mentions("other_arithmetic"):
        return None
    if base := _other_base(link):
        message = f"true only if log is to base {base}; it was read as the natural logarithm"
        return Finding(link.span, Verdict.UNDECIDED, message, read_as=read_as)
    sides = [
        (name, side)
        for name, side, node in zip(
            ("left", "right"), (link.left, link.right), link.nodes, strict=True
        )
        if not _is_literal(node)
    ]
    values = {name: _decimal(side) for name, side in sides}
    message = " and ".join(f"the {name} side is {value}" for name, value in values.items())
    return Finding(
        link.span,
        Verdict.FALSE,
        message,
        read_as=read_as,
        witness=values,
        suggestion=_corrected(link),
    )


def _relations(link: Link, left: sympy.Expr, right: sympy.Expr) -> list[sympy.Basic]:
    """What the link claims. A decimal after `=` or `\\approx` may be rounded or cut."""
    if link.sign not in ("=", "approx"):
        return [RELATIONS[link.sign](left, right, evaluate=False)]
    exact = sympy.Eq(left, right, evaluate=False)
    units = [_last_digit(node, whole=link.sign == "approx") for node in link.nodes]
    if link.nodes[1].kind is Kind.NUMBER and right >= _LARGE and not left.is_Integer:
        units[1] = units[1] or sympy.S.One  # a sample size is rounded up without a word
    unit = units[1] or (units[0] if link.nodes[1].kind is not Kind.POWER else None)
    if unit is None:
        return [exact] * (link.sign == "=")
    if (left - right).is_Rational and left == right:
        return [exact]
    return [
        sympy.Lt(left, right + unit, evaluate=False),
        sympy.Gt(left, right - unit, evaluate=False),
    ]


def _is_literal(node: Node) -> bool:
    return _last_digit(node, whole=True) is not None


def _last_digit(node: Node, *, whole: bool) -> sympy.Rational | None:
    r"""The worth of the last significant digit of `0.12`, `1.2 \times 10^{-3}` or `12\%`."""
    if node.kind is Kind.NEGATION:
        return _last_digit(node.parts[0], whole=whole)
    if node.kind is Kind.NUMBER:
        number = Decimal(node.text)
        exponent = (number if "." in node.text else number.normalize()).as_tuple().exponent
        return sympy.Integer(10) ** int(exponent) if whole or "." in node.text else None
    if (
        node.kind is not Kind.PRODUCT
        or len(node.parts) != 2
        or node.parts[0].kind is not Kind.NUMBER
    ):
        return None
    unit, scale = _last_digit(node.parts[0], whole=whole), node.parts[1]
    if unit is not None and scale.kind is Kind.RECIPROCAL and scale.parts[0].end == 0:
        return unit / 100  # a percent sign, whose 100 stands nowhere in the text
    if unit is None or scale.kind is not Kind.POWER or scale.parts[0] != _TEN:
        return None
    power = scale.parts[1]
    digits = (power.parts[0] if power.kind is Kind.NEGATION else power).text
    if not digits.isdigit() or len(digits) > 3:
        return None
    return unit * sympy.Integer(10) ** (
        -int(digits) if power.kind is Kind.NEGATION else int(digits)
    )


def _is_mixed_fraction(node: Node) -> bool:
    r"""`2\frac12` may be a sum."""
    return any(
        first.kind is Kind.NUMBER
        and second.kind is Kind.PRODUCT
        and second.start - first.end < 2
        and all(n.kind in (Kind.NUMBER, Kind.RECIPROCAL, Kind.PRODUCT) for n in second.walk())
        for product in node.walk()
        if product.kind is Kind.PRODUCT
        for first, second in zip(product.parts, product.parts[1:], strict=False)
    )


def _other_base(link: Link) -> int | None:
    """Many texts mean base 2 or 10 by a bare log. That is no reason for an alarm."""
    if "log" not in link.text:
        return None
    for base in (2, 10):
        sides = [link.with_log_base(base, index) for index in (0, 1)]
        try:
            if all(decide(relation, {}) for relation in _relations(link, *sides)) and link.sign in (
                "=",
                "approx",
            ):
                return base
        except SymboundsError:
            continue
    return None


def _decimal(value: sympy.Expr) -> str:
    return f"{enclose(value, {}, digits=12).lower:.8g}"


def _corrected(link: Link) -> str | None:
    """The link with its printed number put right, to as many digits."""
    unit = _last_digit(link.nodes[1], whole=True)
    if unit is None or _is_literal(link.nodes[0]):
        return None
    enclosure = enclose(link.left / unit, {}, digits=30)
    if enclosure.upper.adjusted() > 25:
        return None
    ways = {"<": (enclosure.upper, "ROUND_CEILING"), ">": (enclosure.lower, "ROUND_FLOOR")}
    end, rounding = ways.get(link.sign[0], (enclosure.lower, "ROUND_HALF_EVEN"))
    number = int(end.to_integral_value(rounding)) * unit
    digits = f"{Decimal(number.p) / Decimal(number.q):f}"
    sign = {"<": r"\le", ">": r"\ge"}.get(link.sign[0], "=" if number == link.left else r"\approx")
    return f"{link.written(0)} {sign} {digits}"
