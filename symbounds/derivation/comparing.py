"""Put two bounds, or any inequality, to the prover."""

import re
from collections.abc import Iterable

import sympy
from sympy.core.relational import Relational

from symbounds import algebra
from symbounds.algebra import comparison
from symbounds.algebra.reductions import argue
from symbounds.catalog import CATALOG
from symbounds.core.arguments import several
from symbounds.core.domain import Domain, declared_domain
from symbounds.core.plain import plain
from symbounds.core.symbols import MEANINGS
from symbounds.derivation.bound import Bound
from symbounds.derivation.chains import as_bound
from symbounds.derivation.formula_text import symbol_named
from symbounds.derivation.inputs import (
    allowed,
    conditions_of_text,
    read_condition,
    read_conditions,
    read_expression,
    settable,
    share_out,
)
from symbounds.derivation.own_symbols import Own, given_back, own_symbols
from symbounds.derivation.refusals import holds, joined
from symbounds.intervals import substitute
from symbounds.statements.statement import Statement


def compare(first: object, second: object, /, **values: object) -> comparison.Comparison:
    """Which right-hand side is smaller where both apply. A name means one number in both.

    One of the two may be a number, a SymPy expression, or the text of a formula.
    """
    sides = [_side(given) for given in (first, second)]
    bounds = [side for side in sides if isinstance(side, Bound)]
    own = own_symbols(
        first, second, [each.own for each in (first, second) if isinstance(each, Bound)]
    )
    free = {s.name for side in sides if not isinstance(side, Bound) for s in side.free_symbols}
    known = {name for bound in bounds for name in settable(bound.step.statement)}
    theirs = {name: value for name, value in values.items() if name not in free - known}
    portions = share_out([bound.step.statement for bound in bounds], theirs)
    defaults = {s.name: v for bound in bounds for s, v in bound.step.statement.defaults.items()}
    filled = [
        bound.substitute(
            **{**{s.name: v for s, v in bound.step.statement.defaults.items()}, **portion}
        )
        for bound, portion in zip(bounds, portions, strict=True)
    ]
    given = {
        sympy.Symbol(n): read_expression(v, n) for n, v in (defaults | values).items() if n in free
    }
    waiting = iter(filled)
    left, right = (
        next(waiting).step.statement.bound if isinstance(side, Bound) else substitute(side, given)
        for side in sides
    )
    declared = declared_domain(symbol for symbol in own if symbol.name in free - values.keys())
    theirs_domain = Domain(
        read_conditions(declared.conditions), frozenset(map(symbol_named, declared.integers))
    )
    domain = joined([*(_of_inputs(bound.step.statement) for bound in filled), theirs_domain])
    return comparison.compare(left, right, domain).resting_on(*(bound.basis for bound in filled))


def _side(given: object) -> Bound | sympy.Expr:
    """Text is a chain if it names a theorem or a rule, or is one word."""
    if isinstance(given, str) and (word := re.match(r"[(\s]*([A-Za-z]\w*)", given)):
        names = {*CATALOG, *Bound.rule_names(), "lemma", "assumed"}
        if names & set(re.findall(r"\w+", given)) or given.strip() in {word[1]} - {*MEANINGS}:
            return as_bound(given)
    return as_bound(given) if isinstance(given, Bound) else read_expression(given, "the expression")


def _of_inputs(statement: Statement) -> Domain:
    """The domain without what it says of the left side."""
    inputs, whole = set(statement.inputs), allowed(statement)
    conditions = tuple(c for c in whole.conditions if c.free_symbols <= inputs)
    return Domain(conditions, whole.integers & inputs)


def prove(
    claim: object, *, assuming: Iterable[object] = (), integers: Iterable[str | sympy.Symbol] = ()
) -> algebra.Answer:
    """`Proved` with its steps, `Refuted` with an exact witness, or `Undecided`."""
    relation, domain, own = posed(claim, assuming, integers)
    needed = conditions_of_text([claim])
    answer = argue(relation, domain.given(*needed))
    if not isinstance(answer, algebra.Refuted) and (unshown := _first_unshown(needed, domain)):
        return algebra.Undecided(
            f"could not show that both sides are defined: that needs {plain(unshown[0])}"
        )
    return _given_back(answer, own)


def posed(
    claim: object, assuming: Iterable[object], integers: Iterable[str | sympy.Symbol]
) -> tuple[Relational, Domain, Own]:
    """A claim and its conditions as the prover takes them, and the user's own symbols in them."""
    assuming, integers = several(assuming), several(integers)
    own = own_symbols(claim, assuming, integers)
    declared = declared_domain(own)
    conditions = (*read_conditions(assuming), *read_conditions(declared.conditions))
    whole = frozenset(map(symbol_named, (*integers, *declared.integers)))
    domain = Domain((*conditions, *conditions_of_text(assuming)), whole)
    return read_condition(claim), domain, own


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
