"""The functions of learning theory that SymPy lacks.

Each simplifies where that is cheap and otherwise stays as written, so building an expression never
starts a long computation. `doit` asks for the exact value and `evalf` for a decimal one.
"""

from functools import partial
from typing import Any

import sympy
from sympy.core.function import ArgumentIndexError

from symbounds.core.powers import SMALL_BITS, HeldPower, raised_latex, require_buildable
from symbounds.intervals import binomials, inverses
from symbounds.intervals.binomials import binomial_bits, binomial_sum
from symbounds.intervals.enclosure import nearest_float
from symbounds.intervals.program import IntervalFunction


class _Enclosed(IntervalFunction):
    """A real function whose decimal value is read off its certified enclosure."""

    def _eval_evalf(self, prec: int) -> sympy.Expr | None:
        return nearest_float(self, prec) if self.is_number else None

    def _eval_is_extended_real(self) -> bool | None:
        return True if all(argument.is_extended_real for argument in self.args) else None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # `lambdify` calls a function's `_imp_`.
        cls._imp_ = staticmethod(partial(_floats, cls))


def _floats(function: type[_Enclosed], *arguments: Any) -> Any:
    """The function at numbers or arrays, in floating point."""
    from symbounds.intervals import arrays

    symbols = sympy.symbols(f"x:{len(arguments)}")
    return arrays.evaluate(function(*symbols), dict(zip(symbols, arguments, strict=True)))[()]


class BinomialSum(_Enclosed):
    """Sauer's sum of C(m, i) over i = 0, ..., d, for whole numbers m, d >= 0."""

    on_intervals = staticmethod(binomials.sauer_sum)
    log_on_intervals = staticmethod(binomials.log_of_sauer_sum)

    @classmethod
    def eval(cls, m: sympy.Expr, d: sympy.Expr) -> sympy.Expr | None:
        if d is sympy.S.Zero:
            return sympy.S.One
        if _are_counts(m, d) and binomial_bits(m.p, d.p) <= SMALL_BITS:
            return sympy.Integer(binomial_sum(m.p, d.p))
        return None

    def doit(self, **hints: Any) -> sympy.Expr:
        m, d = (argument.doit(**hints) for argument in self.args)
        if not _are_counts(m, d):
            return self.func(m, d)
        bits = binomial_bits(m.p, d.p)
        require_buildable(max(bits, bits * min(d.p, m.p) // 1024), "Sauer's sum")
        return sympy.Integer(binomial_sum(m.p, d.p))

    def _eval_rewrite_as_Sum(self, m: sympy.Expr, d: sympy.Expr, **hints: Any) -> sympy.Expr:
        index = sympy.Dummy("i", integer=True)
        return sympy.Sum(sympy.binomial(m, index), (index, 0, d))

    def _eval_is_integer(self) -> bool | None:
        return True if _are_counts(*self.args) else None

    _eval_is_positive = _eval_is_integer

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        m, d = map(printer._print, self.args)
        return raised_latex(rf"\left(\sum_{{i=0}}^{{{d}}} \binom{{{m}}}{{i}}\right)", exp)


class BernoulliKL(_Enclosed):
    """kl(q, p) = q log(q/p) + (1 - q) log((1 - q)/(1 - p)), with 0 log 0 = 0."""

    on_intervals = staticmethod(inverses.bernoulli_kl)

    @classmethod
    def eval(cls, q: sympy.Expr, p: sympy.Expr) -> sympy.Expr | None:
        return sympy.S.Zero if q == p and q.is_Rational and 0 <= q <= 1 else None

    def _eval_rewrite_as_log(self, q: sympy.Expr, p: sympy.Expr, **hints: Any) -> sympy.Expr:
        weights = ((q, p), (1 - q, 1 - p))
        return sympy.Add(*(a * sympy.log(a / b) for a, b in weights if a != 0))

    def doit(self, **hints: Any) -> sympy.Expr:
        q, p = (argument.doit(**hints) for argument in self.args)
        return self._eval_rewrite_as_log(q, p) if q.is_number else self.func(q, p)

    def fdiff(self, argindex: int = 1) -> sympy.Expr:
        q, p = self.args
        if argindex == 1:
            return sympy.log(q / p) - sympy.log((1 - q) / (1 - p))
        return (p - q) / (p * (1 - p))

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        q, p = map(printer._print, self.args)
        return raised_latex(rf"\operatorname{{kl}}\left({q} \,\middle\|\, {p}\right)", exp)


class KLInverse(_Enclosed):
    """The largest p in [q, 1] with kl(q, p) <= t, for q in [0, 1] and t >= 0."""

    on_intervals = staticmethod(inverses.kl_inverse)

    @classmethod
    def eval(cls, q: sympy.Expr, t: sympy.Expr) -> sympy.Expr | None:
        return q if t is sympy.S.Zero and q.is_Rational and 0 <= q <= 1 else None

    def doit(self, **hints: Any) -> sympy.Expr:
        q, t = (argument.doit(**hints) for argument in self.args)
        if q == 0:
            return 1 - HeldPower(sympy.E, -t) if t.is_number else 1 - sympy.exp(-t)
        return sympy.S.One if q == 1 else self.func(q, t)

    def fdiff(self, argindex: int = 1) -> sympy.Expr:
        """From kl(q, p) = t."""
        divergence = BernoulliKL(self.args[0], self)
        return (-divergence.fdiff(1) if argindex == 1 else 1) / divergence.fdiff(2)

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        q, t = map(printer._print, self.args)
        return raised_latex(rf"\operatorname{{kl}}^{{-1}}\left({q}, {t}\right)", exp)


class BinomialInverse(_Enclosed):
    """Clopper and Pearson's limit: the largest p with Pr[Bin(m, p) <= errors] >= delta."""

    on_intervals = staticmethod(inverses.binomial_inverse)

    @classmethod
    def eval(cls, errors: sympy.Expr, m: sympy.Expr, delta: sympy.Expr) -> sympy.Expr | None:
        all_wrong = _are_counts(errors, m) and errors == m
        return sympy.S.One if all_wrong and delta.is_Rational and 0 < delta <= 1 else None

    def doit(self, **hints: Any) -> sympy.Expr:
        errors, m, delta = (argument.doit(**hints) for argument in self.args)
        if errors == 0 and m != 0:
            raised = HeldPower if m.is_number and delta.is_number else sympy.Pow
            return 1 - raised(delta, 1 / m)
        return self.func(errors, m, delta)

    def fdiff(self, argindex: int = 1) -> sympy.Expr:
        """In delta, from the density of the beta distribution. The other two are whole."""
        errors, m, _ = self.args
        if argindex != 3:
            raise ArgumentIndexError(self, argindex)
        count = (m - errors) * sympy.binomial(m, errors)
        return -1 / (count * self**errors * (1 - self) ** (m - errors - 1))

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        arguments = ", ".join(map(printer._print, self.args))
        return raised_latex(rf"\overline{{\operatorname{{Bin}}}}\left({arguments}\right)", exp)


def _are_counts(*numbers: sympy.Expr) -> bool:
    return all(number.is_Integer and number.p >= 0 for number in numbers)
