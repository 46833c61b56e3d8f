"""Put two bounds, or any inequality, to the prover."""

from collections.abc import Iterable

import sympy

from symbounds import algebra
from symbounds.algebra import comparison
from symbounds.core.arguments import several
from symbounds.core.domain import Domain
from symbounds.core.statement import Statement
from symbounds.derivation.bound import Bound
from symbounds.derivation.chains import as_bound
from symbounds.derivation.checks import joined
from symbounds.derivation.inputs import (
    allowed,
    read_condition,
    read_conditions,
    share_out,
    symbol_named,
)


def compare(first: str | Bound, second: str | Bound, /, **values: object) -> comparison.Comparison:
    """Which right-hand side is smaller where both apply. A name means one number in both."""
    bounds = [Bound(as_bound(given).step) for given in (first, second)]
    portions = share_out([bound.statement for bound in bounds], values)
    left, right = (
        bound.substitute(**{**{s.name: v for s, v in bound.statement.defaults.items()}, **own})
        for bound, own in zip(bounds, portions, strict=True)
    )
    domain = joined(_of_inputs(bound.statement) for bound in (left, right))
    return comparison.compare(left.bound, right.bound, domain).resting_on(left.basis, right.basis)


def _of_inputs(statement: Statement) -> Domain:
    """The domain without what it says of the left side."""
    inputs, whole = set(statement.inputs), allowed(statement)
    conditions = tuple(c for c in whole.conditions if c.free_symbols <= inputs)
    return Domain(conditions, whole.integers & inputs)


def prove(
    claim: object, *, assuming: Iterable[object] = (), integers: Iterable[str | sympy.Symbol] = ()
) -> algebra.Answer:
    """`Proved` with its steps, `Refuted` with an exact witness, or `Undecided`."""
    whole = map(symbol_named, several(integers))
    return algebra.prove(read_condition(claim), Domain(read_conditions(assuming), frozenset(whole)))
