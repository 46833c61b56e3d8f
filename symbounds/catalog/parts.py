"""Pieces that many entries share."""

from dataclasses import replace

import sympy

from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.concepts import End, Quantity, Use
from symbounds.core.statement import Form, Statement
from symbounds.core.symbols import a, b, delta, emp_rad, emp_risk, m, rad, risk

Meanings = dict[sympy.Symbol, Use[Quantity]]

LEVEL = (m >= 1, delta > 0, delta < 1)
UNIT_RANGE = {a: sympy.S.Zero, b: sympy.S.One}

# The common ground of every bound that holds with probability at least 1 - delta.
WITH_CONFIDENCE = Statement(
    name="",
    title="",
    form=Form.CONFIDENCE,
    left=risk,
    bound=sympy.S.One,
    failure=delta,
    meanings={},
    conditions=LEVEL,
)


def entry(base: Statement, name: str, title: str, source: str, **changes: object) -> Statement:
    """An entry that is like another but for the given fields."""
    return replace(base, name=name, title=title, source=source, **changes)  # type: ignore[arg-type]


def foundations(result: str) -> str:
    """A citation of the book whose constants the classical entries have."""
    return f"Mohri, Rostamizadeh and Talwalkar, Foundations of Machine Learning, 2nd ed., {result}"


def confidence(ways: int) -> sympy.Expr:
    """Hoeffding's deviation for a mean in [0, 1], when delta is split so many ways."""
    return sympy.sqrt(sympy.log(ways / delta) / (2 * m))


def risks(
    true: Quantity,
    empirical: Quantity,
    family: str,
    lower: End = 0,
    upper: End = 1,
) -> Meanings:
    """The meanings of `risk` and `emp_risk`, which lie in one range."""
    pairs = ((risk, true), (emp_risk, empirical))
    return {symbol: concept.of(family).within(lower, upper) for symbol, concept in pairs}


def expected_complexity(family: str) -> Meanings:
    """The meaning of `rad`."""
    return {rad: q.RAD.of(family).within(0)}


def empirical_complexity(family: str) -> Meanings:
    """The meaning of `emp_rad`."""
    return {emp_rad: q.EMP_RAD.of(family).within(0)}
