"""The first link of a chain, where that is a statement of the user's own."""

from typing import NamedTuple

from symbounds.core.arguments import several
from symbounds.core.domain import declared_domain
from symbounds.core.errors import InputError
from symbounds.core.plain import plain
from symbounds.derivation import rules
from symbounds.derivation.formula_text import names_in, symbol_named
from symbounds.derivation.inputs import (
    read_condition,
    read_conditions,
    read_expression,
)
from symbounds.derivation.own_symbols import Own, own_symbols
from symbounds.derivation.steps import Step


class Start(NamedTuple):
    """A step, the text that reads back as it, and the user's SymPy symbols in it."""

    step: Step
    chain: str
    own: Own


def lemma(claim: object, assuming: object, name: str, failure: object) -> Start:
    """A bound on a complexity of the user's class."""
    assuming = several(assuming)
    relation, conditions = read_condition(claim), read_conditions(assuming)
    chance = None if failure is None else read_expression(failure, "failure")
    own = own_symbols(claim, assuming, failure)
    conditions += read_conditions(declared_domain(own).conditions)
    step = rules.own_lemmas.lemma(name, relation, conditions, chance)
    texts = [*map(plain, (relation, *conditions)), f"name={step.statement.name}"]
    texts += [] if chance is None else [f"failure={plain(chance)}"]
    step, _ = rules.parameters.with_assumptions(step, own)
    return Start(step, f"lemma({', '.join(texts)})", own)


def assumption(
    claim: object, assuming: object, name: str, failure: object, tail: object, random: object
) -> Start:
    """Any inequality. `random` names its quantities, if they are not just those on its left."""
    if failure is not None and tail is not None:
        raise InputError("give the probability as failure or as tail, not both")
    assuming, name = several(assuming), symbol_named(name).name
    key, given = ("failure", failure) if tail is None else ("tail", tail)
    relation, conditions = read_condition(claim), read_conditions(assuming)
    chance = None if given is None else read_expression(given, key)
    own = own_symbols(claim, assuming, given, several(random))
    declared = read_conditions(declared_domain(own).conditions)
    named = (n for x in several(random) for n in (names_in(x) if isinstance(x, str) else [x]))
    quantities = frozenset(map(symbol_named, named)) or rules.assuming.quantities_of(
        relation, chance
    )
    conditions = tuple(dict.fromkeys((*conditions, *declared)))
    step = rules.assuming.assumed(
        name, relation, conditions, quantities, chance, is_tail=tail is not None
    )
    texts = [*map(plain, (relation, *conditions)), f"name={name}"]
    texts += [] if chance is None else [f"{key}={plain(chance)}"]
    if quantities != rules.assuming.quantities_of(relation, chance):
        texts.append(f"random={' '.join(sorted(map(str, quantities)))}")
    step, _ = rules.parameters.with_assumptions(step, own)
    return Start(step, f"assumed({', '.join(texts)})", own)
