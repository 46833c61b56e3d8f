"""Specialise, rename, and assume more."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import sympy
from sympy.core.relational import Relational

from symbounds.core.domain import Domain
from symbounds.core.errors import InputError, UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.statement import Copies, Statement
from symbounds.core.symbols import SAMPLE_DEPENDENT, in_order
from symbounds.derivation.checks import holds, point, require_consistent
from symbounds.derivation.inputs import Values, require_met
from symbounds.derivation.steps import Step
from symbounds.intervals import is_whole, substitute


def specialise(step: Step, values: Values, typed: Mapping[str, object] | None = None) -> Step:
    """Put expressions for parameters, all at once. A quantity's value becomes a guard."""
    values = {symbol: value for symbol, value in values.items() if value != symbol}
    if not values:
        return step
    old = step.statement
    for symbol, value in values.items():
        _require_fixed_in_advance(old, symbol, value, values)
    numbers = {symbol: value for symbol, value in values.items() if value.is_number}
    closed = (c for c in old.domain.conditions if c.free_symbols <= numbers.keys())
    require_met(old, closed, numbers, typed or {})
    parameters = {s: v for s, v in values.items() if s not in old.meanings}
    new = replace(
        old.mapped(lambda part: substitute(part, values)), left=substitute(old.left, parameters)
    )
    new = replace(
        new,
        conditions=tuple(c for c in new.conditions if c.free_symbols),
        given={**new.given, **{s: v for s, v in values.items() if s in old.meanings}},
        uniform=_still_uniform(old, values),
        copies=_copies_left(old, new.copies, values),
        counts=old.counts.difference(values).union(*_counted(old, values)),
        defaults={s: v for s, v in old.defaults.items() if s not in values},
    )
    require_met(new, (c for c in new.limits if not c.free_symbols), {}, {})
    require_consistent(new)
    return step.then("specialise", new, f"taking {point(values)}", values=values)


def chosen_from_data(statement: Statement, symbol: sympy.Symbol) -> UnsoundStepError:
    """The refusal of a fixed parameter that looks at the sample."""
    tunable = statement.when_tuned and symbol.name in ("rho", "C")
    advice = f"; use {statement.when_tuned}, which allows the choice" if tunable else ""
    return UnsoundStepError(
        f"{statement.name} holds only for a {symbol} fixed before the sample is drawn, so"
        f" {symbol} cannot be chosen from the data{advice}"
    )


def _require_fixed_in_advance(
    statement: Statement, symbol: sympy.Symbol, value: sympy.Expr, values: Values
) -> None:
    mentioned = value.free_symbols
    if statement.random(value) or (mentioned - statement.symbols) & SAMPLE_DEPENDENT:
        raise chosen_from_data(statement, symbol)
    if mentioned & set(statement.meanings) & {*values, *statement.given}:
        raise UnsoundStepError(f"{plain(value)} holds a quantity that is itself given a value")
    if mentioned & set(statement.meanings) and any(symbol in u.symbols for u in statement.uses):
        raise UnsoundStepError(f"{symbol} describes the setting, so no quantity can stand for it")
    inside = set(statement.uniform) - values.keys() | set(statement.uniform) & mentioned
    if symbol in statement.fixed and mentioned & inside:
        raise chosen_from_data(statement, symbol)
    copies = statement.copies
    own = {copies.index, *copies.varying} if copies else set()
    if symbol in statement.fixed and symbol not in own and mentioned & own:
        raise UnsoundStepError(f"{symbol} is shared by all the classes; {plain(value)} is not")
    if copies and symbol == copies.index and not value.is_number:
        raise UnsoundStepError(f"the index {symbol} can only be set to a number")


def _counted(statement: Statement, values: Values) -> Iterable[set[sympy.Symbol]]:
    """The symbols that must be whole so that the counts are."""
    for symbol in statement.counts.intersection(values):
        value = values[symbol]
        if (value.is_number and is_whole(value)) or isinstance(value, sympy.floor | sympy.ceiling):
            continue
        nodes = sympy.preorder_traversal(value)
        if not all(map(_keeps_whole, nodes)):
            raise InputError(f"{symbol} must be a whole number; got {symbol} = {plain(value)}")
        yield value.free_symbols


def _keeps_whole(node: sympy.Expr) -> bool:
    if node.is_Pow:
        return bool(node.exp.is_Symbol or (node.exp.is_Integer and node.exp >= 0))
    return bool(node.is_Integer or node.is_Symbol or node.is_Add or node.is_Mul)


def _still_uniform(statement: Statement, values: Values) -> tuple[sympy.Symbol, ...]:
    """New symbols that stand only for uniform parameters are uniform too."""
    reached = (values.get(symbol, symbol).free_symbols for symbol in statement.uniform)
    elsewhere = (value.free_symbols for s, value in values.items() if s in statement.fixed)
    index = [statement.copies.index] if statement.copies else []
    outside = {*statement.fixed, *index} - values.keys()
    return in_order(set().union(*reached) - outside.union(*elsewhere))


def _copies_left(old: Statement, copies: Copies | None, values: Values) -> Copies | None:
    if copies is None or copies.index in values:
        return None
    return replace(copies, varying=tuple(s for s in copies.varying if s not in values))


def rename(
    step: Step,
    symbols: Mapping[sympy.Symbol, sympy.Symbol],
    families: Mapping[str, str] | None = None,
) -> Step:
    """Call symbols and classes by other names, keeping different things apart."""
    old = step.statement
    symbols = {before: after for before, after in symbols.items() if before != after}
    families = {before: after for before, after in (families or {}).items() if before != after}
    if not symbols and not families:
        return step
    names = [symbols.get(symbol, symbol) for symbol in old.symbols]
    if clash := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"{old.name} would have two things called {clash}")

    def called(items: Iterable[sympy.Symbol]) -> tuple[sympy.Symbol, ...]:
        return tuple(symbols.get(symbol, symbol) for symbol in items)

    def keyed(table: Mapping[sympy.Symbol, object]) -> dict[sympy.Symbol, sympy.Expr]:
        return dict(zip(called(table), table.values(), strict=True))

    new = old.about(families).mapped(lambda part: substitute(part, symbols))
    copies = new.copies
    new = replace(
        new,
        meanings=keyed(new.meanings),
        given=keyed(new.given),
        defaults=keyed(new.defaults),
        uniform=called(new.uniform),
        counts=frozenset(called(new.counts)),
        copies=copies and Copies(called([copies.index])[0], copies.count, called(copies.varying)),
    )
    return step.then("rename", new, symbols=symbols, families=families)


def assume(step: Step, conditions: Iterable[Relational]) -> Step:
    """Add conditions, and drop those of the premise that then follow."""
    old = step.statement
    added = tuple(dict.fromkeys(c for c in conditions if c is not sympy.true))
    for condition in added:
        if random := old.random(condition):
            raise UnsoundStepError(
                f"{random[0]} depends on the sample, so nothing can be assumed of it in advance"
            )
    require_met(old, (c for c in added if not c.free_symbols), {}, {})
    kept = list(dict.fromkeys((*old.conditions, *(c for c in added if c.free_symbols))))
    require_consistent(replace(old, conditions=tuple(kept)))
    touched = set().union(*(c.free_symbols for c in added))
    for condition in (c for c in old.conditions if c not in added and c.free_symbols & touched):
        # A guard inside the probability says nothing of the parameters outside it.
        inner = old.ranging - condition.free_symbols
        others = tuple(c for c in kept if c != condition and not c.free_symbols & inner)
        if not _is_basic(condition) and holds(condition, Domain(others, old.counts)):
            kept.remove(condition)
    if tuple(kept) == old.conditions:
        return step
    return step.then("assume", replace(old, conditions=tuple(kept)), conditions=added)


def _is_basic(condition: Relational) -> bool:
    """A limit such as `m >= 1` is kept even when it follows, since readers look for it."""
    return bool(condition.lhs.is_Symbol and condition.rhs.is_number)
