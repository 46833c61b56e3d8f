"""An expression compiled once into nested closures, so that no later evaluation runs any SymPy."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, ClassVar, TypeAlias

import gmpy2
import sympy
from gmpy2 import mpq

from symbounds.core.errors import InputError, LimitError
from symbounds.core.powers import HeldPower
from symbounds.core.sympy_binders import BINDERS, Parts, parts_of
from symbounds.intervals import binder_enclosures, binomials, lambert, operations, roots_and_logs
from symbounds.intervals.interval import (
    INFINITY,
    MINUS_INFINITY,
    WHOLE_LINE,
    Interval,
    Rounding,
    UndefinedError,
    Value,
    rounding_at,
)
from symbounds.intervals.operations import add, multiply, reciprocal

Box: TypeAlias = Mapping[sympy.Symbol, Any]
"""For each symbol an `Interval`, or an exact number: SymPy's, an int, a Fraction, mpq or mpfr."""

Node: TypeAlias = Callable[[Sequence[Value], Rounding], Value]

_REAL = type(gmpy2.mpfr(0))
_HALF = sympy.S.Half
_MAX_SPLIT_LOGARITHMS = 6  # each level of nesting doubles the work
_FUNCTIONS: dict[type, Callable[..., Value]] = {
    sympy.exp: roots_and_logs.exponential,
    sympy.Abs: operations.absolute,
    sympy.floor: operations.floor,
    sympy.ceiling: operations.ceiling,
    sympy.factorial: binomials.factorial,
    sympy.binomial: binomials.binomial,
    sympy.LambertW: lambert.lambert_w,
}
_FOLDS = {sympy.Add: add, sympy.Min: operations.minimum, sympy.Max: operations.maximum}
_LOGARITHMS: dict[type, Callable[..., Value]] = {
    sympy.factorial: binomials.log_of_factorial,
    sympy.binomial: binomials.log_of_binomial,
}
_GROWING = (sympy.exp, HeldPower, *_LOGARITHMS)


class IntervalFunction(sympy.Function):  # type: ignore[misc]
    """A SymPy function of our own, which brings its evaluation on intervals.

    One that can overflow also brings an evaluation of its logarithm.
    """

    on_intervals: ClassVar[Callable[..., Value]]
    log_on_intervals: ClassVar[Callable[..., Value] | None] = None


class Program:
    """A compiled expression. `run` takes a value for each of its `symbols`, in their order."""

    def __init__(self, expr: sympy.Expr) -> None:
        self.symbols = tuple(sorted(expr.free_symbols, key=str))
        try:
            self.run = _Compiler(self.symbols).node(expr)
        except RecursionError:
            raise LimitError("the expression is nested too deeply to evaluate") from None

    def over(self, box: Box, bits: int = 64, *, where_defined: bool = False) -> Interval:
        """An interval that holds the value at every point of the box.

        A box that reaches outside the domain of a root, logarithm or divisor raises
        `UndefinedError`. With `where_defined` such points are left out, and only a box that has no
        other raises it.
        """
        rounding = rounding_at(bits, where_defined)
        return Interval(*rounding.pair(self.value(box, rounding)))

    def value(self, box: Box, rounding: Rounding) -> Value:
        """As `over`, but a result that is known exactly stays a rational."""
        try:
            inputs = [as_value(box[symbol], rounding) for symbol in self.symbols]
        except KeyError:
            self.require_values(box)
            raise
        return self.run(inputs, rounding)

    def require_values(self, box: Box) -> None:
        if missing := ", ".join(str(symbol) for symbol in self.symbols if symbol not in box):
            raise InputError(f"no value was given for {missing}") from None


@lru_cache(maxsize=8192)
def compiled(expr: sympy.Expr) -> Program:
    """The program of an expression, compiled on first use."""
    return Program(expr)


def as_value(number: Any, rounding: Rounding) -> Value:
    if isinstance(number, sympy.Rational):
        return mpq(number.p, number.q)
    if isinstance(number, tuple):
        return _endpoint(number[0], rounding, 0), _endpoint(number[1], rounding, 1)
    if isinstance(number, sympy.Basic):
        return compiled(number).value({}, rounding)
    if type(number) is _REAL and not operations.is_short(number):
        return number, number
    return mpq(number)


def _endpoint(number: Any, rounding: Rounding, side: int) -> Any:
    if type(number) is _REAL:
        return number
    if number in (sympy.oo, -sympy.oo):
        return INFINITY if number > 0 else MINUS_INFINITY
    return rounding.pair(as_value(number, rounding))[side]


class _Compiler:
    def __init__(self, symbols: Sequence[sympy.Symbol]) -> None:
        self._places = {symbol: place for place, symbol in enumerate(symbols)}
        self.node = cache(self._node)

    def _node(self, expr: sympy.Expr) -> Node:
        if expr in self._places:
            place = self._places[expr]
            return lambda inputs, rounding: inputs[place]
        if expr.is_Rational:
            number = mpq(expr.p, expr.q)
            return lambda inputs, rounding: number
        node = self._compound(expr)
        return node if expr.free_symbols else _remembered(node)

    def _compound(self, expr: sympy.Expr) -> Node:
        kind = type(expr)
        if expr is sympy.E:
            return self._call(roots_and_logs.exponential, sympy.S.One)
        if expr is sympy.pi:
            return lambda inputs, rounding: (rounding.down.const_pi(), rounding.up.const_pi())
        if kind is sympy.Mul:
            return self._product(list(expr.args))
        if kind in (sympy.Pow, HeldPower):
            return self._power(*expr.args)
        if kind is sympy.log and len(expr.args) == 1:
            return self._logarithm(expr.args[0])
        if kind is sympy.log:
            above, below = (sympy.log(part, evaluate=False) for part in expr.args)
            return self._product([above, sympy.Pow(below, -1, evaluate=False)])
        if kind in _FOLDS:
            # Rational parts first: they stay exact for as long as possible.
            return _fold(_FOLDS[kind], [self.node(part) for part in _rational_first(expr.args)])
        if kind is sympy.LambertW and len(expr.args) == 1:
            return self._call(lambert.lambert_w, *expr.args, sympy.S.Zero)
        if kind in BINDERS:
            return self._binder(expr)
        if kind in _FUNCTIONS:
            return self._call(_FUNCTIONS[kind], *expr.args)
        if issubclass(kind, IntervalFunction):
            return self._call(kind.on_intervals, *expr.args)
        return _unusable(expr)

    def _binder(self, expr: sympy.Expr) -> Node:
        places = {symbol: self._places[symbol] for symbol in expr.free_symbols}

        def node(inputs: Sequence[Value], rounding: Rounding) -> Value:
            coarse = binder_enclosures.rounding_for(rounding)
            given = (
                (s, binder_enclosures.coarsened(inputs[place], coarse))
                for s, place in places.items()
            )
            found = _binder_value(expr, frozenset(given), coarse)
            if not isinstance(found, UndefinedError):
                return found
            if found.certain:
                raise found
            rounding.doubt(found.what)
            return WHOLE_LINE

        return node

    def _call(self, function: Callable[..., Value], *arguments: sympy.Expr) -> Node:
        return _applied(function, *map(self.node, arguments))

    def _power(self, base: sympy.Expr, exponent: sympy.Expr) -> Node:
        if base is sympy.E:
            return self._call(roots_and_logs.exponential, exponent)
        if exponent is sympy.S.NegativeOne:
            return self._call(reciprocal, base)
        if exponent is _HALF:
            return self._call(roots_and_logs.square_root, base)
        if exponent == -_HALF:
            return _applied(reciprocal, self._call(roots_and_logs.square_root, base))
        return self._call(roots_and_logs.power, base, exponent)

    def _product(self, factors: list[sympy.Expr]) -> Node:
        """SymPy splits log2(x) and sqrt(x/2) into factors. Put together again they can be exact."""
        joined = self._take_based_logarithms(factors)
        roots = [factor for factor in factors if factor.is_Pow and factor.exp in (_HALF, -_HALF)]
        if len(roots) > 1:
            factors = [factor for factor in factors if factor not in roots]
            roots.sort(key=lambda root: not _is_rational(root.base))
            radicands = [self._radicand(root) for root in roots]
            joined.append(_applied(roots_and_logs.square_root, _fold(multiply, radicands)))
        return _fold(multiply, [*map(self.node, _rational_first(factors)), *joined])

    def _radicand(self, root: sympy.Pow) -> Node:
        if root.base.is_Rational and root.base.p > 0:
            return self.node(root.base if root.exp is _HALF else 1 / root.base)
        checked = self._call(roots_and_logs.radicand, root.base)
        return checked if root.exp is _HALF else _applied(reciprocal, checked)

    def _take_based_logarithms(self, factors: list[sympy.Expr]) -> list[Node]:
        nodes = []
        for divisor in [factor for factor in factors if _is_over_log_of_base(factor)]:
            above = next((factor for factor in factors if _is_logarithm(factor)), None)
            if above is not None and not _may_overflow(above.args[0]):
                factors.remove(divisor)
                factors.remove(above)
                base = divisor.base.args[0]
                nodes.append(self._call(roots_and_logs.logarithm_to_base, above.args[0], base))
        return nodes

    def _logarithm(self, argument: sympy.Expr) -> Node:
        """The logarithm of a power, product or count need not build it, and so cannot overflow."""
        kind = type(argument)
        if own := _LOGARITHMS.get(kind) or getattr(kind, "log_on_intervals", None):
            return self._call(own, *argument.args)
        if kind is sympy.exp:
            return self.node(argument.args[0])
        if argument is sympy.E:
            return self.node(sympy.S.One)
        direct = self._call(roots_and_logs.logarithm, argument)
        if not _may_overflow(argument) or argument.count(sympy.log) > _MAX_SPLIT_LOGARITHMS:
            return direct
        if kind in (sympy.Pow, HeldPower):
            base, exponent = argument.args
            return _either(_fold(multiply, [self.node(exponent), self._logarithm(base)]), direct)
        if kind in (sympy.Mul, sympy.Add):
            join = add if kind is sympy.Mul else _log_of_sum
            return _either(_fold(join, [self._logarithm(part) for part in argument.args]), direct)
        return direct


@lru_cache(maxsize=1024)
def _binder_value(
    expr: sympy.Expr, given: frozenset[tuple[sympy.Symbol, Value]], rounding: Rounding
) -> Value:
    """The value of a sum, product or integral, or why it has none. Either is slow to find."""
    body, name, *limits = parts_of(expr)
    # Its ends may mention a parameter that is called like its variable.
    variable, box = sympy.Dummy(), dict(given)

    def evaluate(part: sympy.Expr, at: Value, rounding: Rounding) -> Value:
        return compiled(part).value({**box, variable: at}, rounding)

    try:
        parts = Parts(body.xreplace({name: variable}), variable, *limits)
        return binder_enclosures.enclosed(type(expr), parts, evaluate, rounding)
    except UndefinedError as error:
        return error


def _applied(function: Callable[..., Value], *nodes: Node) -> Node:
    if len(nodes) == 1:
        (only,) = nodes
        return lambda inputs, rounding: function(only(inputs, rounding), rounding)
    if len(nodes) == 2:
        first, second = nodes
        return lambda inputs, rounding: function(
            first(inputs, rounding), second(inputs, rounding), rounding
        )
    return lambda inputs, rounding: function(*[node(inputs, rounding) for node in nodes], rounding)


def _fold(operation: Callable[[Value, Value, Rounding], Value], nodes: list[Node]) -> Node:
    if len(nodes) <= 2:
        return nodes[0] if len(nodes) == 1 else _applied(operation, *nodes)
    first, *others = nodes

    def folded(inputs: Sequence[Value], rounding: Rounding) -> Value:
        result = first(inputs, rounding)
        for node in others:
            result = operation(result, node(inputs, rounding), rounding)
        return result

    return folded


def _remembered(node: Node) -> Node:
    """A constant, computed once for each of the last few precisions."""
    at_precision = lru_cache(maxsize=4)(lambda rounding: node((), rounding))
    return lambda inputs, rounding: at_precision(rounding)


def _either(split: Node, direct: Node) -> Node:
    """The direct logarithm; where that overflows, the one taken over positive parts."""

    def logarithm(inputs: Sequence[Value], rounding: Rounding) -> Value:
        try:
            value = direct(inputs, rounding)
        except UndefinedError as error:
            with suppress(UndefinedError):
                return split(inputs, rounding_at(rounding.bits))
            raise error
        if type(value) is tuple and not all(map(gmpy2.is_finite, value)):
            with suppress(UndefinedError):
                lower, upper = rounding.pair(split(inputs, rounding_at(rounding.bits)))
                return max(lower, value[0]), min(upper, value[1])
        return value

    return logarithm


def _log_of_sum(a: Value, b: Value, rounding: Rounding) -> Value:
    """log(exp(a) + exp(b)), which rises with both."""
    sides = zip((rounding.down, rounding.up), rounding.pair(a), rounding.pair(b), strict=True)
    return tuple(
        max(x, y)
        if not (gmpy2.is_finite(x) and gmpy2.is_finite(y))
        else side.add(max(x, y), side.log1p(side.exp(side.sub(min(x, y), max(x, y)))))
        for side, x, y in sides
    )


def _unusable(expr: sympy.Basic) -> Node:
    if expr not in (sympy.I, sympy.nan, sympy.zoo, sympy.oo, -sympy.oo):
        raise InputError(f"{type(expr).__name__} has no certified evaluation")

    def undefined(inputs: Sequence[Value], rounding: Rounding) -> Value:
        raise UndefinedError("a part that is not a real number")

    return undefined


def _is_logarithm(expr: sympy.Expr) -> bool:
    return isinstance(expr, sympy.log) and len(expr.args) == 1


def _is_over_log_of_base(factor: sympy.Expr) -> bool:
    if not (factor.is_Pow and factor.exp is sympy.S.NegativeOne and _is_logarithm(factor.base)):
        return False
    base = factor.base.args[0]
    return bool(base.is_Integer and base.p > 1)


def _may_overflow(expr: sympy.Expr) -> bool:
    powers = expr.atoms(sympy.Pow)
    has_own_logarithm = any(type(call).log_on_intervals for call in expr.atoms(IntervalFunction))
    return bool(has_own_logarithm or expr.has(*_GROWING)) or any(
        not power.exp.is_Rational or abs(power.exp.p) > 1000 for power in powers
    )


def _is_rational(expr: sympy.Expr) -> bool:
    """Whether rational inputs give a rational value."""
    if expr.is_Pow:
        return bool(expr.exp.is_Integer) and _is_rational(expr.base)
    if expr.is_Add or expr.is_Mul:
        return all(map(_is_rational, expr.args))
    return bool(expr.is_Symbol or expr.is_Rational)


def _rational_first(parts: Sequence[sympy.Expr]) -> list[sympy.Expr]:
    return sorted(parts, key=lambda part: not _is_rational(part))
