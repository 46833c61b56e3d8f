"""Union bounds over numbered statements. Each accounts for the whole failure probability."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count as count_from

import sympy

from symbounds.catalog.steps import order_lemmas, probability_lemmas, union_lemmas
from symbounds.catalog.vocabulary import objects
from symbounds.core.domain import Domain
from symbounds.core.errors import InputError, UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import fresh, in_order, j
from symbounds.derivation.refusals import at_most, free_level, has_free_level, holds, require_form
from symbounds.derivation.rules.aligning import compatible, own_for_each
from symbounds.derivation.rules.identifying import own_quantities
from symbounds.derivation.rules.parameters import term_in, with_values
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics import monotone_steps
from symbounds.derivation.tactics.applying import applied, peeled, quantified
from symbounds.derivation.tactics.closing import finished, gathered, proved_from, settled
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import required, with_level
from symbounds.derivation.tactics.tidying import tidied
from symbounds.intervals import decide, is_whole
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.statements.concepts import Hypothesis, OwnSupposition
from symbounds.statements.own import is_own
from symbounds.statements.setting import AMONG_FIRST, SAMPLE, UP_TO, Z, is_parameter, last_index
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement
from symbounds.statements.view import concept_of
from symbounds.terms import substitution
from symbounds.terms.from_sympy import term_of
from symbounds.terms.logic import EQUAL, Citation
from symbounds.terms.sorts import match
from symbounds.terms.substitution import apply, in_dependency_order, spine, substitute
from symbounds.terms.sympy_view import View
from symbounds.terms.tree import AS_REAL, NATURAL, Term, Variable

FAILING = (Form.CONFIDENCE, Form.TAIL, Form.COMPLEMENT)


def union_of_copies(step: Step, count: sympy.Expr) -> Step:
    """The statement for so many classes at once.

    Each gets an equal share of a failure probability that is still free. Any other adds up.
    """
    old = step.statement
    whole = count.is_Symbol or (
        count.is_number and is_whole(count) and decide(at_most(sympy.S.One, count), {})
    )
    if not whole or count in old.symbols | old.ranging:
        raise InputError(
            f"the number of classes must be a new name or a whole number from 1; got {plain(count)}"
        )
    require_form(old, "a union bound", *FAILING)
    index = Variable(fresh(j, {*old.symbols, *old.ranging, count}).name, NATURAL)
    size = term_in(step, count, [count])
    limits = (index >= 1, UP_TO(index, size))
    opened = _copied(Opened.of(step), index).assuming(size >= 1, *limits)
    if has_free_level(old):
        opened = at_share(opened, step.reading.terms[old.failure], 1 / size)
    opened = settled(opened)
    likely = applied(union_lemmas.OVER_COPIES, for_each(opened, [index], limits))
    assert opened.sample is not None
    result = opened.around(likely, opened.sample, (index, *opened.ranging))
    return finished(result, "union", [step], f"a union bound over {plain(count)} classes")


def union_weighted(step: Step, share: sympy.Expr, over: sympy.Symbol | None = None) -> Step:
    """The statement for j = 1, 2, ... at once, or for all values of a whole parameter."""
    old = step.statement
    symbol = _index_of(old, share, over)
    series = _series_above(share, symbol)
    level = step.reading.terms[free_level(old, "a union bound with weights")]
    if over is None:
        index = Variable(fresh(symbol, old.symbols).name, NATURAL)
        opened = _copied(_making_room(Opened.of(step), index), index)
    else:
        index = Variable(over.name, NATURAL)
        opened = _over(step, index)
    last = next(v for v in map(last_index, count_from(1)) if v not in opened.variables)
    limits, weight = (index >= 1, AMONG_FIRST(index, last)), term_of(share, lambda _: index)
    opened = settled(at_share(opened.assuming(*limits), level, weight))
    assert opened.level is not None
    opened = with_level(opened, required(opened, EQUAL(opened.level, weight * level)))
    most = apply(series.conclusion.parts[0], AS_REAL(index)) * level
    larger = monotone_steps.at_most(opened.knowledge(most), weight * level, most)
    opened = with_level(opened, larger or required(opened, weight * level <= most))
    if opened.law is not None and index in opened.law.variables:
        opened = _on_beginning(opened, last)
    shares = applied(series, values={union_lemmas.count: AS_REAL(last)})
    each = for_each(opened, [index], limits)
    weights = {union_lemmas.SHARE_OF: series.conclusion.parts[0]}
    likely = applied(
        union_lemmas.OVER_ALL_NUMBERS,
        each,
        shares,
        values={objects.n: last} | weights | _parts(each, opened, index, level),
    )
    assert opened.sample is not None
    result = opened.around(likely, opened.sample, (index, *opened.ranging))
    reason = f"a union bound over all values of {over}" if over else "a weighted union bound"
    positive = tidied(AS_REAL(index) > 0)
    return finished(result, "union", [step], reason, spare=lambda t: t == positive, weights=share)


def _parts(each: Theorem, opened: Opened, index: Variable, level: Term) -> dict[Variable, Term]:
    """The law, the level and the events of a weighted union, which matching cannot tell apart."""
    assert opened.law is not None
    law, _, event = peeled(each, [index])[0].conclusion.parts
    events = substitution.abstract(index, event)
    return {probability_lemmas.P: law, objects.delta: level, union_lemmas.NUMBERED: events}


def _index_of(old: Statement, share: sympy.Expr, over: sympy.Symbol | None) -> sympy.Symbol:
    symbol = over or next(iter(share.free_symbols), None)
    is_taken = over is None and symbol in old.symbols - {copies.index for copies in old.unions}
    if symbol is None or share.free_symbols != {symbol} or is_taken:
        index = over or "a new index j"
        raise InputError(
            f"the weights must be an expression in {index} alone, such as"
            f" {plain(1 / ((over or j) * ((over or j) + 1)))}"
        )
    # Whoever takes a union over a parameter of their own assumption means it to be whole.
    is_whole = over in old.counts or (own_quantities(old) and over != old.failure)
    if over is not None and not (is_whole and over in old.fixed):
        raise UnsoundStepError(f"a union runs over a fixed whole parameter, and {over} is not one")
    if over is not None and (old.size != over and old.size.has(over)):
        raise UnsoundStepError(
            f"the sample size is {plain(old.size)}; a union needs it to be {over}"
        )
    if any(copies.count is not None and copies.count.has(symbol) for copies in old.unions if over):
        raise UnsoundStepError(f"{over} counts the classes of a union, so no union runs over it")
    return symbol


def _series_above(share: sympy.Expr, index: sympy.Symbol) -> Citation:
    """A series with a sum of at most 1, below which the weights stay."""
    numbers, place = Domain((index >= 1,), frozenset({index})), Variable(index.name, NATURAL)
    known = {
        View().expression(apply(lemma.conclusion.parts[0], AS_REAL(place))): lemma
        for lemma in union_lemmas.SERIES
    }
    above = (known[s] for s in known if s == share or holds(at_most(share, s), numbers))
    series = known.get(share) or next(above, None)
    if series is None or not holds(sympy.Gt(share, 0, evaluate=False), numbers):
        raise UnsoundStepError(
            f"the weights {plain(share)} could not be shown positive with a sum of at most 1;"
            f" they must stay below one of {', '.join(map(plain, known))}"
        )
    return series


def _making_room(opened: Opened, index: Variable) -> Opened:
    """An earlier index that no formula shows gives up its name."""
    other = substitution.fresh(index, opened.variables)
    return opened.instantiated({index: other}) if index in opened.ranging else opened


def _copied(opened: Opened, index: Variable, only: Iterable[Variable] | None = None) -> Opened:
    """Give each copy its own families and parameters, but for those of the law and the level."""
    counts = (term.parts[1] for term in opened.assumed if term.is_a(UP_TO, AMONG_FIRST))
    common = (term.variables for term in (*filter(None, (opened.law, opened.level)), *counts))
    free = opened.variables - opened.inner - {index}
    own = {v for v in free - frozenset().union(*common) if v.owner or is_parameter(v)}
    own = (own if only is None else set(only)) | {v for v in free if index in v.sort.variables}
    values: dict[Variable, Term] = {}
    for variable in in_dependency_order(own):
        values[variable] = own_for_each(
            replace(variable, sort=substitute(variable.sort, values)), [index]
        )
    return opened.instantiated(values)


def _over(step: Step, index: Variable) -> Opened:
    """The bound with a parameter as the index.

    Each value has its own class or quantity, if the parameter stands in what is assumed of that.
    """
    parameter = step.reading.terms[sympy.Symbol(index.name)]
    opened, _ = with_values(Opened.of(step), {parameter: AS_REAL(index)})
    hypotheses = (term for term in opened.assumed if concept_of(term, Hypothesis))
    describes = any(index in term.variables for term in hypotheses)
    if describes and step.reading.size != index:
        return _copied(opened, index)
    assumed = (t for t in opened.assumed if concept_of(t, OwnSupposition) and index in t.variables)
    mentioned = frozenset().union(*(term.variables for term in assumed))
    heads = (spine(term)[0] for term in step.reading.terms.values() if is_own(term))
    return _copied(opened, index, mentioned.intersection(heads))


def _on_beginning(opened: Opened, last: Variable) -> Opened:
    """The bound for the first draws of a sample whose size is the last index."""
    likely = gathered(opened)
    fitting = (
        x for x in union_lemmas.BEGINNINGS if match(x.hypotheses[0], likely.conclusion) is not None
    )
    longer = applied(next(fitting), likely, values={objects.n: last})
    assert opened.sample is not None
    whole = Variable("s0", SAMPLE(Z, last))
    return opened.around(longer, whole, (opened.sample, *opened.ranging))


def at_share(opened: Opened, level: Term, share: Term) -> Opened:
    """The bound at a share of its free failure probability, under the same conditions on that."""
    assert isinstance(level, Variable)
    changed = opened.instantiated({level: share * level})
    limits = (level > 0, level < 1)
    before = {substitute(limit, {level: share * level}): limit for limit in limits}
    return replace(changed, assumed=tuple(before.get(term, term) for term in changed.assumed))


def for_each(opened: Opened, variables: Sequence[Variable], limits: Sequence[Term]) -> Theorem:
    """That a settled bound is likely at all values of the variables within the limits.

    What else it assumes of them goes inside the probability.
    """
    theorem, outer = gathered(opened), [t for t in opened.assumed if not opened.is_inner(t)]
    about = [t for t in outer if t not in limits and not t.variables.isdisjoint(variables)]
    knowledge = opened.assuming(without=about).knowledge(opened.law)
    for guard in reversed(about):
        theorem = applied(probability_lemmas.GUARDED, kernel.discharge(guard, theorem))
    return quantified(proved_from(knowledge, theorem, opened), variables, limits)


def best_of(steps: Sequence[Step]) -> Step:
    """The least of several confidence bounds on one quantity. Their failures add up."""
    every = [step.statement for step in steps]
    _require_same_subject(every)
    best = Opened.of(steps[0])
    for other in map(Opened.of, steps[1:]):
        if (other.left, other.law) != (best.left, best.law):
            raise UnsoundStepError(f"{best.name} and {other.name} bound different things")
        best = best.assuming(*compatible(best, other)).joined(other, _least)
        ranging = tuple(dict.fromkeys((*best.ranging, *other.ranging)))
        shown = best.presentation.joined(other.presentation, best.name)
        best = replace(best, ranging=ranging, presentation=shown)
    name = f"min({', '.join(statement.name for statement in every)})"
    best = best.presented(name=name, title="The best of several bounds")
    return finished(best, "best_of", steps, "a union bound, keeping the least")


def _least(one: Theorem, other: Theorem) -> Theorem:
    return one if one.conclusion == other.conclusion else applied(order_lemmas.LEAST, one, other)


def _require_same_subject(every: Sequence[Statement]) -> None:
    first, meanings = every[0], dict(every[0].meanings)
    for statement in every:
        require_form(statement, "taking the best bound", Form.CONFIDENCE)
        if (statement.left, statement.members, statement.unions) != (
            first.left,
            first.members,
            first.unions,
        ):
            raise UnsoundStepError(f"{first.name} and {statement.name} bound different things")
    for symbol, use in (pair for statement in every for pair in statement.meanings.items()):
        if meanings.setdefault(symbol, use) != use or any(symbol in s.fixed for s in every):
            raise UnsoundStepError(
                f"{symbol} means different things in the bounds; rename it in one"
            )
    uniform = {symbol for statement in every for symbol in statement.uniform}
    if tuned := uniform & {symbol for statement in every for symbol in statement.fixed}:
        raise UnsoundStepError(f"{in_order(tuned)[0]} is fixed in one bound and free in another")
