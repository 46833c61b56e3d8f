"""Specialise, rename, and assume more."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import sympy
from sympy.core.relational import Relational

from symbounds.core.domain import declared_domain
from symbounds.core.errors import InputError, UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import SAMPLE_DEPENDENT, in_order
from symbounds.derivation.inputs import Values, require_met
from symbounds.derivation.refusals import point
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.closing import Spare, finished
from symbounds.derivation.tactics.consequences import Consequences
from symbounds.derivation.tactics.opened import Opened, for_every_copy
from symbounds.derivation.tactics.sides import with_equation
from symbounds.derivation.tactics.tidying import tidied
from symbounds.kernel import theorem as kernel
from symbounds.statements.setting import AMONG_FIRST, UP_TO
from symbounds.statements.statement import Statement
from symbounds.statements.view import concept_of, key_of
from symbounds.terms.from_sympy import as_natural, as_real, term_of
from symbounds.terms.logic import EQUAL
from symbounds.terms.real_functions import REAL_POWER
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import (
    family_sort,
    in_dependency_order,
    spine,
    substitute,
    subterms,
)
from symbounds.terms.sympy_view import atoms, is_comparison
from symbounds.terms.tree import IS_INTEGER, NATURAL, REAL, Term, Variable


def term_in(step: Step, node: sympy.Basic, naturals: Iterable[sympy.Symbol] = ()) -> Term:
    """An expression or relation over a step's symbols. Any other is a new parameter."""
    terms, whole = step.reading.terms, set(naturals)
    return term_of(
        node, lambda s: terms.get(s) or Variable(s.name, NATURAL if s in whole else REAL)
    )


def specialise(step: Step, values: Values, typed: Mapping[str, object] | None = None) -> Step:
    """Put expressions for parameters, all at once. A quantity's value becomes a guard."""
    old, terms = step.statement, step.reading.terms
    values = {symbol: value for symbol, value in values.items() if value != symbol}
    numbers = {symbol: value for symbol, value in values.items() if value.is_number}
    closed = (c for c in old.domain.conditions if c.free_symbols <= numbers.keys())
    require_met(old, closed, numbers, typed or {})
    if absent := in_order(values.keys() - terms.keys() - old.size.free_symbols):
        raise InputError(f"{old.name} has no parameter {absent[0]}")
    if not (values := {symbol: value for symbol, value in values.items() if symbol in terms}):
        return step
    for symbol, value in values.items():
        _require_fixed_in_advance(old, symbol, value, values)
    naturals = [value for symbol, value in values.items() if symbol in old.naturals]
    new = {terms[symbol]: term_in(step, value, naturals) for symbol, value in values.items()}
    opened = Opened.of(step)
    for index in (index for index in opened.indices if index in new):
        opened, new = _for_one_copy(opened, index, new)
    given = {term: value for term, value in new.items() if concept_of(term)}
    opened, variables = with_values(opened, {t: v for t, v in new.items() if t not in given})
    size = new.get(terms[old.size]) if old.size in terms else None
    if size is not None and not opened.knowledge().prove(size >= 0):
        opened = opened.assuming(size >= 1)
    for quantity, value in given.items():
        equation = EQUAL(substitute(quantity, variables), value)
        opened = with_equation(opened, kernel.assume(equation), keep_left=True).assuming(equation)
    defaults = {
        n: v for n, v in step.presentation.defaults.items() if sympy.Symbol(n) not in values
    }
    gone = {symbol.name for symbol, value in values.items() if not value.has(symbol)}
    described = {n: text for n, text in step.presentation.described.items() if n not in gone}
    described |= {
        v.name: old.description(s.name)
        for s, v in values.items()
        if v.is_Symbol and v not in old.symbols
    }
    reason = f"taking {point(values)}"
    # A limit such as `Lambda >= 0` says nothing once it has become `M^L >= 0` beside `M > 0`.
    plain_limits = (t for t in Opened.of(step).assumed if is_comparison(t) and not is_compound(t))
    moved = {tidied(substitute(limit, variables)) for limit in plain_limits}
    result = finished(
        opened.presented(defaults=defaults, described=described),
        "specialise",
        [step],
        reason,
        spare=lambda term: term in moved and is_compound(term),
        values=values,
    )
    require_met(
        result.statement, (c for c in result.statement.limits if not c.free_symbols), {}, {}
    )
    return result


def with_values(opened: Opened, values: Mapping[Term, Term]) -> tuple[Opened, dict[Variable, Term]]:
    """The bound with real numbers for parameters, and what that made of each variable."""
    whole = [
        condition
        for target, value in values.items()
        if sort_of(target) == NATURAL or IS_INTEGER(target) in opened.assumed
        for condition in conditions_of_wholeness(opened, target, value)
    ]
    variables = dict(
        for_every_copy(target, as_natural(value) if sort_of(target) == NATURAL else value)
        for target, value in values.items()
    )
    uniform = [values[v].variables for v in opened.ranging if v in values]
    fixed = [value.variables for target, value in values.items() if target not in opened.ranging]
    outside = (opened.variables - {*opened.ranging}).union(*fixed)
    kept = [v for v in opened.ranging if v not in values]
    ranging = [*kept, *in_dependency_order(frozenset().union(*uniform) - outside - {*kept})]
    was_whole = [IS_INTEGER(target) for target in values]
    result = opened.assuming(without=was_whole).instantiated(variables).assuming(*whole)
    images = (v if v in values else substitute(v, variables) for v in ranging)
    return replace(result, ranging=tuple(images)), variables  # type: ignore[arg-type]


def conditions_of_wholeness(opened: Opened, target: Term, value: Term) -> list[Term]:
    """The parameters that must be whole so that a count is."""
    goal = IS_INTEGER(value)
    if opened.knowledge().prove(goal):
        return []
    reals = (atom for atom in atoms(value) if sort_of(atom) == REAL and not concept_of(atom))
    whole: list[Term] = [IS_INTEGER(atom) for atom in dict.fromkeys(reals)]
    exponents = (part.parts[1] >= 0 for part in subterms(value) if part.is_a(REAL_POWER))
    whole += (sign for sign in exponents if not opened.knowledge().prove(sign))
    if not Consequences((*opened.assumed, *whole)).prove(goal):
        name, got = opened.shown(target), plain(opened.shown(value))
        raise InputError(f"{name} must be a whole number; got {name} = {got}")
    return whole


def _for_one_copy(
    opened: Opened, index: Term, values: Mapping[Term, Term]
) -> tuple[Opened, dict[Term, Term]]:
    """Make all the copies alike, since only one of them will be spoken of."""
    calls = [part for term in opened.stated for part in subterms(term)]
    variables = opened.variables.union(opened.ranging)
    calls += (part for variable in variables for part in subterms(variable.sort))
    calls += [part for call in calls if index in spine(call)[1] for part in subterms(sort_of(call))]
    copied = {}
    for call in sorted(calls, key=lambda call: call.size):
        head, indices = spine(call)
        if index in indices and set(indices) <= set(opened.indices):
            copied[head] = call
    alike: dict[Variable, Term] = {}
    for head in in_dependency_order(copied):  # type: ignore[arg-type]
        others = [each for each in spine(copied[head])[1] if each != index]
        sort = substitute(sort_of(copied[head]), alike)
        for other in reversed(others):
            sort = family_sort(other, sort)  # type: ignore[arg-type]
        alike[head] = for_every_copy(copied[head], replace(head, sort=sort)(*others))[1]
    (guard,) = (t for t in opened.assumed if t.is_a(UP_TO, AMONG_FIRST) and t.parts[0] == index)
    opened = opened.assuming(without=[guard])
    if guard.is_a(UP_TO):
        opened = opened.assuming(index <= guard.parts[1])
    else:
        alike[guard.parts[1]] = as_natural(values[index])  # type: ignore[index]
    changed = {substitute(k, alike): substitute(v, alike) for k, v in values.items()}
    return opened.instantiated(alike), changed


def chosen_from_data(statement: Statement, symbol: sympy.Symbol) -> UnsoundStepError:
    """The refusal of a fixed parameter that looks at the sample."""
    in_setting = any(symbol in use.symbols for use in statement.hypotheses)
    is_plain = symbol in statement.counts or in_setting or symbol == statement.failure
    tunable = statement.when_tuned and not is_plain
    advice = f"; use {statement.when_tuned}, which allows the choice" if tunable else ""
    return UnsoundStepError(
        f"{statement.name} holds only for a {symbol} fixed before the sample is drawn, so"
        f" {symbol} cannot be chosen from the data{advice}"
    )


def _require_fixed_in_advance(
    statement: Statement, symbol: sympy.Symbol, value: sympy.Expr, values: Values
) -> None:
    mentioned = value.free_symbols
    quantities = mentioned & set(statement.meanings)
    looks_at_sample = statement.random(value) and symbol not in statement.uniform
    if looks_at_sample or (mentioned - statement.symbols) & SAMPLE_DEPENDENT:
        raise chosen_from_data(statement, symbol)
    if quantities & {*values, *statement.given}:
        raise UnsoundStepError(f"{plain(value)} holds a quantity that is itself given a value")
    in_setting = statement.size.has(symbol) or any(symbol in u.symbols for u in statement.uses)
    if quantities and (in_setting or any(c.count == symbol for c in statement.unions)):
        raise UnsoundStepError(f"{symbol} describes the setting, so no quantity can stand for it")
    if symbol in statement.fixed and mentioned & set(statement.uniform):
        raise chosen_from_data(statement, symbol)
    for copies in statement.unions:
        own = {copies.index, *copies.varying}
        own |= {s for s in quantities if copies.families & set(statement.meanings[s].families)}
        own |= quantities if statement.size == copies.index else set()
        if symbol in statement.fixed and symbol not in own and mentioned & own:
            raise UnsoundStepError(f"{symbol} is shared by all the classes; {plain(value)} is not")
        if symbol == copies.index and not value.is_number:
            raise UnsoundStepError(f"the index {symbol} can only be set to a number")


def rename(step: Step, symbols: Mapping[sympy.Symbol, sympy.Symbol]) -> Step:
    """Call symbols by other names, keeping different things apart."""
    old, terms = step.statement, step.reading.terms
    symbols = {before: after for before, after in symbols.items() if before != after}
    names = [symbols.get(symbol, symbol) for symbol in old.symbols | old.ranging]
    if clash := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"{old.name} would have two things called {clash}")
    called = {terms[before]: after.name for before, after in symbols.items() if before in terms}
    if not called:
        return step
    opened = Opened.of(step)
    heads = {spine(term)[0]: name for term, name in called.items() if not concept_of(term)}
    variables = {head: replace(head, name=name) for head, name in heads.items()}  # type: ignore[call-arg]
    quantities = {key_of(term): name for term, name in called.items() if concept_of(term)}
    texts = {before.name: after.name for before, after in symbols.items()}
    described = {**{name: old.description(name) for name in texts}, **step.presentation.described}
    shown = replace(
        replace(opened.presentation, described=described).renamed(texts),
        names={**opened.presentation.names, **quantities},
    )
    opened = replace(opened.instantiated(variables), presentation=shown)  # type: ignore[arg-type]
    return finished(opened, "rename", [step], names=symbols)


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
    opened = Opened.of(step)
    view, stated = opened.view(), [term for term in opened.assumed if is_comparison(term)]
    known = {relation: term for term in stated for relation in _both_ways(view.relation(term))}
    terms = [known.get(c) or term_in(step, c) for c in added if c.free_symbols]
    result = finished(opened.assuming(*terms), "assume", [step], spare=follows_from(terms))
    return step if result.statement == old else result


def tidy(step: Step) -> Step:
    """Drop the conditions that follow from the others, but for plain limits."""
    result = finished(Opened.of(step), "assume", [step], spare=is_compound)
    return step if result.statement == step.statement else result


def with_assumptions(step: Step, own: Iterable[sympy.Symbol]) -> tuple[Step, list[Relational]]:
    """The step with what SymPy assumes of these symbols, and the conditions that this adds."""
    statement, declared = step.statement, declared_domain(own)
    plain_symbols = {symbol: sympy.Symbol(symbol.name) for symbol in own}
    parameters = {s for s, ours in plain_symbols.items() if ours not in statement.meanings}
    stated = (
        c.func(plain_symbols[c.lhs], c.rhs, evaluate=False)
        for c in declared.conditions
        if c.lhs in parameters
    )
    whole = [plain_symbols[symbol] for symbol in in_order(declared.integers & parameters)]
    opened = Opened.of(step)
    new = [c for c in stated if not opened.knowledge().prove(term_in(step, c))]
    terms = [term_in(step, c) for c in new]
    terms += (IS_INTEGER(term_in(step, s)) for s in whole if s not in statement.counts)
    if terms:
        step = finished(opened.assuming(*terms), "assume", [step], spare=follows_from(terms))
    return step, new


def _both_ways(relation: Relational) -> tuple[Relational, Relational]:
    return relation, relation.reversed.func(relation.rhs, relation.lhs, evaluate=False)


def follows_from(added: Iterable[Term]) -> Spare:
    """Picks the conditions that these may have made spare.

    A limit such as `m >= 1` is kept even when it follows, since readers look for it.
    """
    added = [tidied(term) for term in added]
    touched = {atom for term in added for atom in atoms(term)}

    def is_spare(term: Term) -> bool:
        return is_compound(term) and term not in added and not touched.isdisjoint(atoms(term))

    return is_spare


def is_compound(term: Term) -> bool:
    """Whether it is a condition, other than a limit such as `m >= 1` or a quantity's value."""
    if not is_comparison(term):
        return False
    bare = [as_real(atom) for atom in atoms(term)]
    is_limit = len(bare) == 1 and bare[0] in term.parts
    return not is_limit and not (term.is_a(EQUAL) and concept_of(term.parts[0]))
