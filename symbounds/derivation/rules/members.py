"""Union bounds over the members of a class, and over the values of a real parameter."""

from dataclasses import replace

import sympy

from symbounds.catalog.entries import AS_RISKS
from symbounds.catalog.steps import probability_lemmas, union_lemmas
from symbounds.catalog.steps.range_lemmas import RANGES
from symbounds.catalog.vocabulary import objects
from symbounds.core.errors import UnsoundStepError
from symbounds.core.symbols import N, fresh
from symbounds.derivation.refusals import (
    free_level,
    has_free_level,
    require_form,
    require_single,
    require_ungiven,
)
from symbounds.derivation.rules.unions import FAILING, at_share, for_each, union_of_copies
from symbounds.derivation.rules.weakening import weaken
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied, peeled, quantified
from symbounds.derivation.tactics.closing import NotCarriedError, finished, proved_from, settled
from symbounds.derivation.tactics.monotone_steps import loosened
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import read_by, required, with_level
from symbounds.intervals import substitute as substituted
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.statements.statement import Statement
from symbounds.statements.view import concept_of
from symbounds.terms import substitution
from symbounds.terms.logic import EQUAL
from symbounds.terms.sorts import match
from symbounds.terms.substitution import abstract, exchange, substitute
from symbounds.terms.sympy_view import atoms
from symbounds.terms.tree import ADD, AS_REAL, NATURAL, REAL, Number, Term, Variable

_CLASS, _MEMBER = union_lemmas.MEMBERS.members, union_lemmas.MEMBERS.member
_PURPOSE = "a union bound over a class"


def over_finite_class(step: Step) -> Step:
    """From one fixed variable to every member of a class of N."""
    old = step.statement
    require_form(old, _PURPOSE, *FAILING)
    symbol = fresh(N, old.symbols | old.ranging)
    if not old.members and not _is_about_one_variable(step):
        # A sum, a martingale or a function of the sample is not a member of a class of losses.
        return union_of_copies(step, symbol)
    size = Variable(symbol.name, NATURAL)
    opened = _for_a_member(step).assuming(
        substitute(union_lemmas.FINITE_CLASS, {objects.N: size}), size >= 1
    )
    if has_free_level(old):
        opened = at_share(opened, step.reading.terms[old.failure], 1 / size)
    opened = settled(opened)
    each = for_each(opened, [_MEMBER], [])
    law, level, event = peeled(each, [_MEMBER])[0].conclusion.parts
    of_function = abstract(
        union_lemmas.ONE_VARIABLE, exchange(event, {_CLASS(_MEMBER): union_lemmas.ONE_VARIABLE})
    )
    values = {probability_lemmas.P: law, objects.delta: level, objects.F: _CLASS}
    values |= {union_lemmas.OF_FUNCTION: of_function, union_lemmas.count: AS_REAL(size)}
    return _for_all_members(step, opened, applied(union_lemmas.OVER_MEMBERS, each, values=values))


def over_weighted_class(step: Step) -> Step:
    """From one fixed variable to every member of a countable class with prior weights."""
    level = step.reading.terms[free_level(step.statement, _PURPOSE)]
    opened = _for_a_member(step).assuming(union_lemmas.WEIGHTED_CLASS)
    opened = settled(read_by(at_share(opened, level, union_lemmas.WEIGHT), union_lemmas.AS_MEMBER))
    assert opened.level is not None
    share, small = union_lemmas.WEIGHT * level, _trivial_share(step)
    opened = with_level(opened, required(opened, EQUAL(opened.level, share)))
    each = for_each(opened, [_MEMBER], [])
    guards = [t for t in opened.assumed if _MEMBER in t.variables and not opened.is_inner(t)]
    assert opened.sample is not None
    sure = quantified(
        _trivially(opened, share, small), [_MEMBER, opened.sample], [share < small, *guards]
    )
    return _for_all_members(step, opened, applied(union_lemmas.OVER_WEIGHTS, each, sure))


def _is_about_one_variable(step: Step) -> bool:
    owned = {variable for variable in step.theorem.variables if variable.owner}
    return {variable.owner for variable in owned} == {union_lemmas.ONE_VARIABLE.owner} and not any(
        variable.name for variable in owned
    )


def _for_a_member(step: Step) -> Opened:
    require_single(step.statement, _PURPOSE)
    if not _is_about_one_variable(step):
        raise UnsoundStepError(f"{_PURPOSE} needs a bound about one variable")
    opened = Opened.of(step)
    if opened.level is not None and union_lemmas.ONE_VARIABLE in opened.level.variables:
        raise UnsoundStepError(
            f"{_PURPOSE} needs one probability for all members, and that of {opened.name} depends"
            " on the member"
        )
    one, every = union_lemmas.CLASS_RANGE
    fits = ((term, match(one, term)) for term in opened.assumed)
    ranges = {term: substitute(every, values) for term, values in fits if values is not None}
    opened = replace(opened, assumed=tuple(ranges.get(term, term) for term in opened.assumed))
    return opened.instantiated({union_lemmas.ONE_VARIABLE: _CLASS(_MEMBER)})


def _for_all_members(step: Step, opened: Opened, likely: Theorem) -> Step:
    assert opened.sample is not None
    result = read_by(
        opened.around(likely, opened.sample, (_MEMBER, *opened.ranging)), union_lemmas.AS_MEMBER
    )
    result = result.presented(title=f"{step.statement.title}, over a class", worded=AS_RISKS)
    return finished(result, "union_over_class", [step], "a union bound over the class")


def _trivial_share(step: Step) -> Term:
    assert step.reading.size is not None
    return substitute(union_lemmas.TRIVIAL_SHARE, {objects.m: step.reading.size})


def _trivially(opened: Opened, share: Term, small: Term) -> Theorem:
    """The whole event, on every sample, if the share is so small that the bound says nothing."""
    found = (
        RANGES.limits(x, opened.assumed, is_bounded=False)
        for x in atoms(opened.left)
        if concept_of(x)
    )
    limits = next((each for each in found if each.lower and each.upper), None)
    summands = _summands(opened.right)
    moving = [term for term in summands if share.variables <= term.variables]
    rest = [term for term in summands if term not in moving]
    assuming = opened.assuming(share < small)
    try:
        if limits is None or limits.upper is None or limits.lower is None:
            raise NotCarriedError(opened.name, "a range")
        values = {
            union_lemmas.REST: sum(rest, Number(0)),
            union_lemmas.MOVING: sum(moving, Number(0)),
        }
        values |= {union_lemmas.WIDTH: limits.upper - limits.lower}
        claim = applied(
            union_lemmas.TRIVIALLY,
            kernel.assume(share < small),
            goal=opened.claim.conclusion,
            values=values,
        )
        claim = proved_from(assuming.knowledge(), claim, opened)
    except NotCarriedError:
        raise UnsoundStepError(
            f"a union over infinitely many needs a bound that is beyond the range of the loss at a"
            f" small share of delta, and that of {opened.name} could not be shown to be"
        ) from None
    return quantified(claim, opened.ranging, [t for t in opened.assumed if opened.is_inner(t)])


def _summands(term: Term) -> list[Term]:
    return [x for part in term.parts for x in _summands(part)] if term.is_a(ADD) else [term]


def uniform_over(step: Step, symbol: sympy.Symbol, top: sympy.Symbol) -> Step:
    """Let a fixed parameter range over (0, top], by a union bound over top/2, top/4, ...

    The k-th value gets delta/(2 k^2). Any value lies within a factor 2 above the k-th, for some
    k <= log2(2 top / value).
    """
    old, purpose = step.statement, f"a grid over {symbol}"
    level = free_level(old, purpose)
    require_single(old, purpose)
    require_ungiven(old, purpose)
    _require_scale_parameter(old, symbol, level, top)
    opened, terms = Opened.of(step), step.reading.terms
    scale, chance = terms[symbol], terms[level]
    assert isinstance(scale, Variable) and isinstance(chance, Variable)
    point, share = (
        substitution.fresh(v, opened.variables) for v in (union_lemmas.point, union_lemmas.share)
    )
    values = {
        objects.rho: scale,
        objects.delta: chance,
        union_lemmas.top: Variable(top.name, REAL),
    }
    values |= {union_lemmas.point: point, union_lemmas.share: share}
    on_grid, near = (
        [substitute(t, values) for t in ts] for ts in (union_lemmas.ON_GRID, union_lemmas.NEAR_GRID)
    )
    at_point = settled(opened.instantiated({scale: point, chance: share}))
    small, sample = _trivial_share(step), at_point.sample
    assert sample is not None
    each = for_each(at_point, [point, share], on_grid)
    between = _between_points(
        opened,
        at_point.around(peeled(each, [point, share])[0], sample, at_point.ranging),
        near,
        values,
    )
    sure = quantified(
        _trivially(at_point, share, small), [point, share, sample], [*on_grid, share < small]
    )
    likely = applied(
        union_lemmas.OVER_GRID,
        each,
        sure,
        between,
        values={objects.delta: chance, union_lemmas.top: values[union_lemmas.top]},
    )
    result = opened.around(likely, sample, (scale, *opened.ranging))
    result = replace(result, ranging=(*opened.ranging, scale)).presented(when_tuned="")
    uniform = finished(result, "uniform_over", [step], "a union bound over a geometric grid")
    position = sympy.log(2 * top / symbol) / sympy.log(2)
    halved = substituted(old.bound, {symbol: symbol / 2, level: level / 2})
    return _with_own_term(uniform, halved, position)


def _between_points(
    opened: Opened, at_point: Opened, near: list[Term], values: dict[Variable, Variable]
) -> Theorem:
    """That the bound at a point of the grid gives a looser one at any value just above it."""
    value, level, point, share = (
        values[v] for v in (objects.rho, objects.delta, union_lemmas.point, union_lemmas.share)
    )
    quantities = {atom: atom for atom in atoms(opened.right) if concept_of(atom)}
    changes: dict[Term, Term] = {
        value: value / 2,
        level: substitute(union_lemmas.GRID_SHARE, values),
    }
    right = exchange(opened.right, quantities | changes)
    known = at_point.assuming(*near, level > 0, level < 1)
    claim = loosened(known.knowledge(), at_point.claim, opened.left, right)
    if claim is None:
        raise UnsoundStepError(
            f"{opened.shown(value)} cannot be rounded down to a grid: the bound is not provably"
            " decreasing in it and in the failure probability"
        )
    assert at_point.sample is not None and at_point.event is not None
    claim = proved_from(known.knowledge(), claim, opened, but=[at_point.event])
    claim = quantified(
        claim, at_point.ranging, [t for t in at_point.assumed if at_point.is_inner(t)]
    )
    on_grid = [substitute(term, values) for term in union_lemmas.ON_GRID]
    return quantified(
        claim, [value, point, share, at_point.sample], [*near, *on_grid, at_point.event]
    )


def _with_own_term(step: Step, halved: sympy.Expr, position: sympy.Expr) -> Step:
    """Give the cost of the grid a term of its own, as textbooks do, if that can be proved."""
    level = step.statement.failure
    costs = dict.fromkeys(
        (log for log in halved.atoms(sympy.log) if log.has(level)), 2 * sympy.log(position)
    )
    extra = halved.as_independent(level, as_Add=True)[1].xreplace(costs)
    try:
        return weaken(step, halved + extra).because("by subadditivity of the root")
    except UnsoundStepError:
        return step


def _require_scale_parameter(
    old: Statement, symbol: sympy.Symbol, level: sympy.Symbol, top: sympy.Symbol
) -> None:
    why = f"{symbol} cannot be rounded down to a grid"
    if top in old.symbols:
        raise UnsoundStepError(
            f"{old.name} already has a {top}; give the top of the grid another name"
        )
    conditions = {c for c in old.conditions if c.has(symbol)}
    in_setting = any(symbol in use.symbols for use in old.hypotheses) or (old.size + old.left).has(
        symbol
    )
    if (
        symbol not in old.fixed
        or symbol == level
        or symbol in old.counts
        or conditions != {symbol > 0}
        or in_setting
    ):
        raise UnsoundStepError(
            f"{why}: it must be a fixed real parameter, on which the class does not depend, and"
            f" of which only {symbol} > 0 is assumed"
        )
