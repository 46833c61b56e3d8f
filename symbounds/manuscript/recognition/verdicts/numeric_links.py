"""Links between two numbers, decided exactly, and `\\approx` to the digits that are printed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import sympy

from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.intervals import UndefinedError, decide, enclose
from symbounds.latex.read.lowering import CONSTANTS, RELATIONS, has_open_base
from symbounds.latex.read.shapes import is_exponential
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.latex.write import expression_latex
from symbounds.manuscript.findings import Evidence, Finding, Verdict
from symbounds.manuscript.recognition.claims.link_readings import LinkReading

_SIGNS = {"<=": r"\le", ">=": r"\ge", "approx": r"\approx"}
_LARGE = 20
_TEN, _HUNDRED = Node(Kind.NUMBER, "10"), Node(Kind.NUMBER, "100")
_BASES = (Node(Kind.NUMBER, "2"), _TEN, Node(Kind.NAME, "e"))
_PERCENT = re.compile(r"(\s|~|\\[,; ])*(\\?%|per ?cent)")


def numeric_verdict(link: LinkReading) -> Finding | None:
    left, right = link.nodes
    if (
        _is_mixed_fraction(left)
        or _is_mixed_fraction(right)
        or (_is_literal(left) and _is_literal(right))
    ):
        return None
    if _may_hold_a_variable(link) or _may_be_percent(link):
        return None
    sign = _SIGNS.get(link.sign, link.sign)
    read_as = f"{expression_latex(link.left)} {sign} {expression_latex(link.right)}"
    try:
        return _verdict(link, read_as)
    except UndefinedError as error:
        verdict = Verdict.FALSE if error.certain else Verdict.UNDECIDED
        return Finding(link.span, verdict, str(error), read_as=read_as)


def _may_hold_a_variable(link: LinkReading) -> bool:
    r"""Whether e or pi may be the author's own name, as in `e \le 0.1` and `\pi = 1/2`.

    It is the constant where the two sides agree to the first digit, and under a root or a
    logarithm.
    """
    names = [name for side in link.nodes for name in _constants(side)]
    if any(link.setting.is_variable(name) for name, _ in names):
        return True
    if not any(is_bare and not name.variant for name, is_bare in names):
        return False
    if link.sign == "=" and any(node.is_a(Kind.NAME, "e", "pi") for node in link.nodes):
        is_decimal = any(node.kind is Kind.NUMBER and "." in node.text for node in link.nodes)
        return not (is_decimal and _agree_at_first_digit(link))
    return not _agree_at_first_digit(link)


def _constants(node: Node, is_bare: bool = True) -> Iterator[tuple[Node, bool]]:
    """Each e and pi but the base of an exponential, and whether only arithmetic holds it."""
    if node in CONSTANTS:
        yield node, is_bare
    is_power = node.kind is Kind.POWER
    is_plain = node.kind in (Kind.SUM, Kind.NEGATION, Kind.PRODUCT, Kind.RECIPROCAL)
    is_plain |= node.is_a(Kind.CALL, "abs", "min", "max")
    is_plain |= is_power and node.parts[0] in CONSTANTS
    for part in node.parts[is_power and is_exponential(node) :]:
        yield from _constants(part, is_bare and is_plain)


def _agree_at_first_digit(link: LinkReading) -> bool:
    left, right = (enclose(side, {}, digits=6).lower for side in (link.left, link.right))
    if not (left and right):
        return left == right
    return abs(left - right) < Decimal(1).scaleb(min(left.adjusted(), right.adjusted()))


def _may_be_percent(link: LinkReading) -> bool:
    r"""Whether a percent sign follows the formula, or answers a factor 100, as a mere unit."""
    formula = link.setting.context.formula
    is_last = not formula.text[link.nodes[1].end :].strip()
    times_hundred = link.nodes[0].kind is Kind.PRODUCT and _HUNDRED in link.nodes[0].parts
    return bool(is_last and _PERCENT.match(formula.after)) or (
        times_hundred and "%" in link.written(1)
    )


def _verdict(link: LinkReading, read_as: str) -> Finding | None:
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
        stated = link.setting.reader.log_base
        is_natural = not stated and "lg" not in link.text
        read = "the natural logarithm" if is_natural else f"to base {stated or 2}"
        message = f"true only if log is to base {base}; it was read as {read}"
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


def _relations(link: LinkReading, left: sympy.Expr, right: sympy.Expr) -> list[sympy.Basic]:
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
        exponent = (number.normalize() if node.text.isdigit() else number).as_tuple().exponent
        return sympy.Integer(10) ** int(exponent) if whole or not node.text.isdigit() else None
    if (
        node.kind is not Kind.PRODUCT
        or len(node.parts) != 2
        or node.parts[0].kind is not Kind.NUMBER
    ):
        return None
    unit, scale = _last_digit(node.parts[0], whole=whole), node.parts[1]
    if scale.kind is Kind.RECIPROCAL and scale.parts[0].end == 0:
        return (unit or sympy.S.One) / 100  # a percent sign, whose 100 stands nowhere in the text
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


def _other_base(link: LinkReading) -> str | None:
    """Texts differ in the base of a bare log, which is no reason for an alarm."""
    if not any(has_open_base(node) for side in link.nodes for node in side.walk()):
        return None
    # Many a false inequality is true to some base, so it takes equal sides, or a word of bits.
    equal = link if link.sign in ("=", "approx") else replace(link, sign="=")
    for base in _BASES:
        in_bits = base.text == "2" and link.setting.context.mentions("bits")
        with suppress(SymboundsError):
            sides = [link.with_log_base(base, index) for index in (0, 1)]
            relations = _relations(link, *sides) + ([] if in_bits else _relations(equal, *sides))
            if all(decide(relation, {}) for relation in relations):
                return base.text
    return None


def _decimal(value: sympy.Expr) -> str:
    return f"{enclose(value, {}, digits=12).lower:.8g}"


def _corrected(link: LinkReading) -> str | None:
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
