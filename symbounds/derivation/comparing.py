"""Put two bounds, or any inequality, to the prover."""

from collections.abc import Iterable

import sympy
from sympy.core.relational import Relational

from symbounds import algebra
from symbounds.algebra import comparison
from symbounds.core.arguments import several
from symbounds.core.binders import varying_binders
from symbounds.core.domain import Domain, declared_domain
from symbounds.core.plain import plain
from symbounds.derivation.bound import Bound
from symbounds.derivation.chains import as_bound
from symbounds.derivation.checks import holds, joined
from symbounds.derivation.inputs import (
    allowed,
    conditions_of_text,
    read_condition,
    read_conditions,
    share_out,
    symbol_named,
)
from symbounds.derivation.own_symbols import Own, given_back, own_symbols
from symbounds.statements.statement import Statement


def compare(first: str | Bound, second: str | Bound, /, **values: object) -> comparison.Comparison:
    """Which right-hand side is smaller where both apply. A name means one number in both."""
    bounds = [as_bound(given) for given in (first, second)]
    portions = share_out([bound.step.statement for bound in bounds], values)
    left, right = (
        bound.substitute(**{**{s.name: v for s, v in bound.step.statement.defaults.items()}, **own})
        for bound, own in zip(bounds, portions, strict=True)
    )
    domain = joined(_of_inputs(bound.step.statement) for bound in (left, right))
    return comparison.compare(
        left.step.statement.bound, right.step.statement.bound, domain
    ).resting_on(left.basis, right.basis)


def _of_inputs(statement: Statement) -> Domain:
    """The domain without what it says of the left side."""
    inputs, whole = set(statement.inputs), allowed(statement)
    conditions = tuple(c for c in whole.conditions if c.free_symbols <= inputs)
    return Domain(conditions, whole.integers & inputs)


def prove(
    claim: object, *, assuming: Iterable[object] = (), integers: Iterable[str | sympy.Symbol] = ()
) -> algebra.Answer:
    """`Proved` with its steps, `Refuted` with an exact witness, or `Undecided`."""
    assuming, integers = several(assuming), several(integers)
    own = own_symbols(claim, assuming, integers)
    declared = declared_domain(own)
    conditions = (*read_conditions(assuming), *read_conditions(declared.conditions))
    whole = frozenset(map(symbol_named, (*integers, *declared.integers)))
    domain = Domain((*conditions, *conditions_of_text(assuming)), whole)
    relation, needed = read_condition(claim), conditions_of_text([claim])
    if binders := varying_binders(relation):
        return algebra.Undecided(f"could not show that {plain(binders[0])} is defined")
    answer = algebra.prove(relation, domain.given(*needed))
    if not isinstance(answer, algebra.Refuted) and (unshown := _first_unshown(needed, domain)):
        return algebra.Undecided(
            f"could not show that both sides are defined: that needs {plain(unshown[0])}"
        )
    return _given_back(answer, own)


def _first_unshown(conditions: Iterable[Relational], domain: Domain) -> list[Relational]:
    """SymPy cancels `x/x` as it reads, so what the text needs is asked of the prover here."""
    for condition in conditions:
        signs = (sympy.Gt, sympy.Lt) if condition.rel_op == "!=" else (condition.func,)
        is_shown = (holds(sign(*condition.args, evaluate=False), domain) for sign in signs)
        if condition not in domain.conditions and not any(is_shown):
            return [condition]
    return []


def _given_back(answer: algebra.Answer, own: Own) -> algebra.Answer:
    if own and isinstance(answer, algebra.Proved):
        return algebra.Proved(
            given_back(answer.relation, own), lambda: given_back(answer.steps, own)
        )
    return given_back(answer, own)
