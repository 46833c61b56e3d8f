"""A formula for the value at which an expression crosses a target, by undoing one step at a time.

Each step is an equivalence, given the signs of what it divides by or takes a root of. A sign that
cannot be proved from the domain becomes a condition of the answer.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import sympy
from sympy.core.relational import Relational

from symbounds.algebra.jupyter import SIGNS, after, displayed
from symbounds.algebra.prover import prove
from symbounds.algebra.solving.power_sums import LOG, affine, as_power, shift
from symbounds.core.caveats import Caveated
from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.core.powers import HeldPower
from symbounds.intervals import build, decide, power
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, KLInverse

Direction: TypeAlias = Literal["from", "up to"]

_MAX_STEPS = 40
_SIGN_BUDGET = 1500


@dataclass(frozen=True, repr=False)
class ClosedForm(Caveated):
    """Under the conditions, each allowed value from, or up to, the threshold meets the target."""

    direction: Direction
    threshold: sympy.Expr
    conditions: tuple[Relational, ...]
    symbol: sympy.Symbol

    def _repr_latex_(self) -> str:
        provided = after("provided that", self.conditions)
        return displayed(self.symbol, SIGNS[self.direction], self.threshold, *provided, of=self)


def closed_form(
    expr: sympy.Expr, symbol: sympy.Symbol, target: sympy.Expr, domain: Domain
) -> ClosedForm | None:
    """Solves `expr <= target` for the symbol. Other symbols may stay. None if no way is known."""
    if not expr.has(symbol) or target.has(symbol):
        return None
    try:
        return _Isolation(symbol, domain).run(_Goal(expr, target, at_most=True))
    except SymboundsError:
        return None


@dataclass(frozen=True)
class _Goal:
    """left <= right, or left >= right. Only the left side has the symbol."""

    left: sympy.Expr
    right: sympy.Expr
    at_most: bool

    def then(self, left: sympy.Expr, right: sympy.Expr, sign: int = 1) -> "_Goal":
        return _Goal(left, right, self.at_most == (sign > 0))


class _NoFormula(SymboundsError):
    """A step needs a sign that is false."""


class _Isolation:
    def __init__(self, symbol: sympy.Symbol, domain: Domain) -> None:
        self._symbol = symbol
        self._domain = domain
        self._conditions: list[Relational] = []

    def run(self, start: _Goal) -> ClosedForm | None:
        goal: _Goal | None = start
        for _ in range(_MAX_STEPS):
            if goal is None:
                break
            if goal.left == self._symbol:
                conditions = tuple(dict.fromkeys(self._conditions))
                return ClosedForm(
                    "up to" if goal.at_most else "from", goal.right, conditions, self._symbol
                )
            goal = self._undone(goal) or self._collected(goal)
        return None

    def _truth(self, relation: Relational) -> bool | None:
        if not relation.free_symbols:
            return decide(relation, {})
        return True if prove(relation, self._domain, budget=_SIGN_BUDGET) else None

    def _require(self, order: type[Relational], left: sympy.Expr, right: sympy.Expr = 0) -> None:
        relation = order(left, right, evaluate=False)
        truth = self._truth(relation)
        if truth is False:
            raise _NoFormula
        if truth is None:
            if right == 0:
                factors = sympy.Mul.make_args(left)
                open_factors = (
                    f for f in factors if not self._truth(sympy.Gt(f, 0, evaluate=False))
                )
                relation = order(sympy.Mul(*open_factors), 0, evaluate=False)
            self._conditions.append(relation)
            self._domain = self._domain.given(relation)

    def _sign(self, expr: sympy.Expr) -> int:
        """The sign that the expression has, or must be assumed to have."""
        coefficient, rest = expr.as_coeff_Mul()
        if coefficient < 0:
            return -self._sign(-expr)
        is_negative = rest != 1 and self._truth(sympy.Le(rest, 0, evaluate=False))
        self._require(sympy.Lt if is_negative else sympy.Gt, rest if coefficient else coefficient)
        return -1 if is_negative else 1

    def _undone(self, goal: _Goal) -> _Goal | None:
        """Moves the outermost operation to the right side, if only one operand has the symbol."""
        left, right = goal.left, goal.right
        if left.is_Add or left.is_Mul:
            constant, varying = left.as_independent(self._symbol, as_Add=left.is_Add)
            if left.is_Add:
                return goal.then(varying, right - constant) if constant != 0 else None
            if constant == 1:
                return None
            return goal.then(varying, _quotient(right, constant), self._sign(constant))
        if isinstance(left, sympy.exp):
            self._require(sympy.Gt, right)
            return goal.then(left.args[0], build(sympy.log, right))
        if isinstance(left, sympy.log) and len(left.args) == 1:
            return goal.then(left.args[0], build(sympy.exp, right))
        if isinstance(left, sympy.Pow | HeldPower):
            return self._power_undone(goal, *left.args)
        return self._inverse_undone(goal) if goal.at_most else None

    def _power_undone(self, goal: _Goal, base: sympy.Expr, exponent: sympy.Expr) -> _Goal | None:
        self._require(sympy.Gt, goal.right)
        if not exponent.has(self._symbol):
            if not (exponent.is_Rational and exponent.q > 1):
                self._require(sympy.Ge, base)
            return goal.then(base, power(goal.right, 1 / exponent), self._sign(exponent))
        self._require(sympy.Gt, base)
        return goal.then(exponent * build(sympy.log, base), build(sympy.log, goal.right))

    def _inverse_undone(self, goal: _Goal) -> _Goal | None:
        left, right = goal.left, goal.right
        if isinstance(left, KLInverse) and not left.args[0].has(self._symbol):
            self._require(sympy.Gt, right, left.args[0])
            self._require(sympy.Lt, right, sympy.S.One)
            return goal.then(left.args[1], BernoulliKL(left.args[0], right))
        if isinstance(left, BinomialInverse) and left.args[0] == 0:
            self._require(sympy.Lt, right, sympy.S.One)
            _, m, delta = left.args
            return goal.then(-build(sympy.log, delta) / m, -build(sympy.log, 1 - right))
        return None

    def _collected(self, goal: _Goal) -> _Goal | None:
        """Gathers several occurrences of the symbol into one."""
        for variable, left in shift(goal.left, self._symbol):
            collected = self._in_one_variable(goal, left, variable)
            if collected is not None:
                return collected
        return self._without_denominator(goal)

    def _in_one_variable(self, goal: _Goal, left: sympy.Expr, variable: sympy.Expr) -> _Goal | None:
        """`left` is the left side with the symbol standing for `variable`."""
        terms = as_power(left, self._symbol)
        if terms is None:
            return None
        constant = terms.pop(0) if 0 in terms and not terms[0].has(LOG) else 0
        right = goal.right - constant
        has_log = any(coefficient.has(LOG) for coefficient in terms.values())
        if len(terms) == 1 and has_log:
            ((exponent, coefficient),) = terms.items()
            collected = self._logarithmic(goal.then(variable, right), coefficient, exponent)
        elif len(terms) == 1:
            ((exponent, coefficient),) = terms.items()
            raised = variable**exponent
            collected = goal.then(raised, _quotient(right, coefficient), self._sign(coefficient))
        else:
            collected = None if has_log else self._quadratic(goal.then(variable, right), terms)
        if collected is not None:
            self._require(sympy.Ge, variable)
        return collected

    def _quadratic(self, goal: _Goal, terms: dict[sympy.Expr, sympy.Expr]) -> _Goal | None:
        """a y^2 + b y = c has one positive root y if a and c have the same sign."""
        exponent = min(terms, key=abs, default=0)
        if set(terms) != {exponent, 2 * exponent}:
            return None
        sign = self._sign(terms[2 * exponent])
        a, b, c = sign * terms[2 * exponent], sign * terms[exponent], sign * goal.right
        self._require(sympy.Gt, c)
        middle, rest = map(sympy.factor_terms, (-b / (2 * a), c / a))
        root = middle + power(middle**2 + rest, sympy.S.Half)
        return goal.then(goal.left**exponent, root, sign)

    def _logarithmic(self, goal: _Goal, coefficient: sympy.Expr, p: sympy.Expr) -> _Goal | None:
        """(a + b log x) x^p = c becomes w e^w = z, with w = p (log x + a/b)."""
        line = affine(coefficient, LOG)
        if line is None:
            return None
        (a, b), x, c = line, goal.left, goal.right
        sign = self._sign(b)
        if p == 0:
            return goal.then(sympy.log(x), _quotient(c - a, b), sign)
        z = c * p / b * _exp_of_sum(p * a / b)
        principal = _exp_of_sum(sympy.LambertW(z, evaluate=False) / p - a / b)
        # The left side is w e^w times a constant with the sign of p b, so the goal is either
        # w e^w <= z or w e^w >= z. The first holds up to the principal root if z > 0.
        upward = 1 if p > 0 else -1
        if (sign == upward) == goal.at_most:
            self._require(sympy.Gt, c * sign * upward)
            return _Goal(x, principal, at_most=upward > 0)
        # The second holds from the principal root on, and if z < 0 also up to the lower root.
        self._require(sympy.Le, sympy.expand_mul(-sympy.E * z), sympy.S.One)
        past_turn = sympy.Ge(x, _exp_of_sum(-1 / p - a / b), evaluate=False)
        z_is_positive = sympy.Ge(c * sign * upward, 0, evaluate=False)
        if self._truth(z_is_positive) or (upward > 0 and self._truth(past_turn)):
            return _Goal(x, principal, at_most=upward < 0)
        self._require(sympy.Gt, -c * sign * upward)
        root = power(c * p / (b * sympy.LambertW(z, -1, evaluate=False)), 1 / p)
        return _Goal(x, root, at_most=upward > 0)

    def _without_denominator(self, goal: _Goal) -> _Goal | None:
        divisors = [f.base for f in sympy.Mul.make_args(goal.left) if f.is_Pow and f.exp == -1]
        divisor = next((base for base in divisors if base.is_Add), None)
        if divisor is None:
            return None
        left = goal.left * divisor - goal.right * divisor
        return goal.then(left, sympy.S.Zero, self._sign(divisor))


def _quotient(above: sympy.Expr, below: sympy.Expr) -> sympy.Expr:
    return build(sympy.Mul, above, power(below, sympy.S.NegativeOne))


def _exp_of_sum(exponent: sympy.Expr) -> sympy.Expr:
    """exp(a + log(b)) as b exp(a)."""
    terms = sympy.Add.make_args(sympy.expand_mul(exponent))
    return sympy.Mul(*(build(sympy.exp, term) for term in terms))
