"""Proofs of the union bounds, and of the two routes to the excess risk."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import sympy

from symbounds.catalog.vocabulary import quantities as q
from symbounds.coq.scope import Scope, symbol_name
from symbounds.coq.statements import Layer, copy_layer
from symbounds.coq.terms import UnprintableError
from symbounds.core.plain import plain
from symbounds.core.statement import Statement
from symbounds.core.symbols import j
from symbounds.derivation.certificate.script import Fact, Goal, introduce
from symbounds.derivation.rules.symmetry import estimated_pair
from symbounds.derivation.steps import Step
from symbounds.verification.tie import at_copy

_SERIES = {
    1 / (j * (j + 1)): "consecutive_shares",
    2**-j: "halving_shares",
    1 / (2 * j**2): "square_shares",
    6 / (sympy.pi**2 * j**2): "basel_shares",
}
_POINT, _SHARE = sympy.symbols("grid_point grid_share")


def union_of_copies(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterator[str]:
    series, layer = step.arguments.get("series"), copy_layer(goal.scope)
    if series is not None and series not in _SERIES:
        raise UnprintableError(f"the library does not have the sum of {plain(series)}")
    count = step.statement.copies and step.statement.copies.count
    shares = (
        f"({_SERIES[series]} _)"
        if series
        else f"(equal_shares {goal.real(count)} ltac:(comparison))"
    )
    yield from goal.start()
    inner = _without(goal.claim.inner, layer)
    copy_first = layer.for_all(inner.for_all(goal.claim.claim))
    yield f"apply (with_confidence_mono _ _ (fun s => {copy_first})); [| now auto]."
    yield f"apply (union_of_copies _ _ _ _ _ {shares}); [comparison .. |]."
    yield f"{introduce(layer)} {at_copy(step.statement)}"
    yield from _at_share(step, goal, facts[0], inner)


def union_over_class(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterator[str]:
    old, (family,) = facts[0].statement, step.statement.families
    members = goal.scope.object(family, "class")
    fact = replace(facts[0], objects={(old.families[0], "variable"): f"({members} i)"})
    inner = _without(goal.claim.inner, Layer(goal.claim.inner.binders[:1]))
    yield from goal.start()
    if not step.arguments["weighted"]:
        yield f"over_members {members}."
        yield f"intro i. member_in_range {members} i."
        yield from _at_share(step, goal, fact, inner)
        return
    weights, share = goal.scope.object(family, "weights"), step.arguments["share"]
    yield f"over_weights {weights} {_trivial_level(goal)}."
    yield f"{{ intro i. member_in_range {members} i. note_range ({weights} i)."
    yield from _at_share(step, goal, fact, inner)
    yield f"}} intros i s ?. {introduce(inner)}"
    yield from _trivially(goal.scope, old.failure, share * old.failure)


def _at_share(step: Step, goal: Goal, fact: Fact, inner: Layer) -> Iterator[str]:
    """One of the statements that hold together, from the premise at its share of the level."""
    level = fact.statement.failure
    fact = replace(fact, values={level: step.arguments["share"] * level} if level else {})
    yield from goal.apply(fact)
    yield from goal.on_one_sample([fact.name], inner=inner)
    yield goal.ranges()
    yield from goal.at_member(fact)
    yield f"conclude {fact.name}."


def _without(layer: Layer, first: Layer) -> Layer:
    return Layer(layer.binders[len(first.binders) :], layer.premises[len(first.premises) :])


def _trivial_level(goal: Goal) -> str:
    return f"(exp (- (2 * INR {goal.scope.size})))"


def _trivially(scope: Scope, level: sympy.Symbol, share: sympy.Expr) -> Iterator[str]:
    """At a tiny share of the level, the bound is beyond the range of what it bounds."""
    statement = scope.statement
    use = next(use for symbol, use in statement.meanings.items() if statement.left.has(symbol))
    if use.upper is None or use.lower is None:
        raise UnprintableError("an infinite union is replayed only for a quantity with a range")
    rest, moving = statement.bound.as_independent(level, as_Add=True)
    terms = (scope.real(part).argument for part in (share, use.upper - use.lower, moving, rest))
    yield " ".join(f"try note_range {scope.real(s).argument}." for s in statement.meanings)
    yield f"trivially {scope.size} {' '.join(terms)}."


def uniform_over(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterator[str]:
    """The premise holds at a point of the grid, and loosens from there to any value above it."""
    old, symbol, top = facts[0].statement, step.arguments["symbol"], step.arguments["top"]
    level, names = old.failure, {symbol: _POINT, old.failure: _SHARE}
    point, share = symbol_name(_POINT), symbol_name(_SHARE)
    on_grid = Goal(replace(old.mapped(lambda part: part.xreplace(names)), uniform=old.uniform))
    fact = replace(facts[0], values=names)
    ranges = f"forall {point} {share}, 0 < {point} -> 0 < {share} -> {share} < 1"
    value, delta, upper = map(goal.real, (symbol, level, top))
    yield from goal.start()
    yield f"assert (each : {ranges} ->\n    {on_grid.claim.conclusion})."
    yield f"{{ intros {point} {share} ? ? ?."
    yield from on_grid.apply(fact)
    yield from on_grid.on_one_sample([fact.name])
    yield from on_grid.at_member(fact)
    yield f"conclude {fact.name}. }}"
    yield f"over_grid {upper} {_trivial_level(goal)} each."
    yield f"{{ intros {point} {share} s ? ? ? ?. {introduce(on_grid.claim.inner)}"
    yield from _trivially(on_grid.scope, _SHARE, _SHARE)
    yield f"}} intros s near. {introduce(goal.claim.inner)}"
    yield f"destruct (near {value}) as ({point} & {share} & {fact.name} & ?); [easy .. |]."
    yield f"clear near. cbv zeta in *. split_assumptions. {goal.ranges(fixed=True)} {goal.ranges()}"
    yield from on_grid.at_member(replace(fact, reading=""))
    for quantity in (s for s, use in old.meanings.items() if symbol in use.symbols):
        at_point, at_value = on_grid.real(quantity), goal.real(quantity)
        yield f"assert ({at_point} <= {at_value}) by larger_margin."
        yield f"loosen {fact.name} {at_point} {at_value}."
    yield f"loosen {fact.name} {point} ({value} / 2)."
    yield f"loosen {fact.name} {share} ({delta} / (2 * (ln (2 * {upper} / {value}) / ln 2) ^ 2))."
    yield f"conclude {fact.name}."


def excess_risk(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterator[str]:
    """The premise is needed at every member, and not only at the minimiser."""
    fact, old = facts[0], facts[0].statement
    scope, direct = Scope(old), step.rule == "excess_risk_direct"
    truth, estimate = (scope.real(symbol).argument for symbol in estimated_pair(old) or ())
    gap = f"{truth} - {estimate}" if direct else f"Rabs ({truth} - {estimate})"
    yield from goal.start()
    yield from goal.apply(fact)
    if direct:
        level = scope.real(old.failure).argument
        yield f"best_member (least_mean_le D {_losses(old, scope)} {level}) best."
    yield from goal.on_one_sample([fact.name, *["best"] * direct])
    yield f"assert (each : forall i, {gap} <= {scope.real(old.bound).text})."
    yield "{ clear dependent i. intro i."
    yield from goal.at_member(fact)
    yield "by_cases. }"
    rule, last = ("excess_direct", "_ _ each best") if direct else ("excess_twice", "_ each")
    functions = f"(fun i => {truth}) (fun i => {estimate})"
    yield f"pose proof ({rule} {functions} i ltac:(assumption) {last}) as excess."
    yield f"unfold excess_risk. cbv beta in excess. {goal.ranges()} conclude excess."


def _losses(statement: Statement, scope: Scope) -> str:
    """The class of losses, the sample size and the range, as `least_mean_le` takes them."""
    pair = estimated_pair(statement)
    assert pair is not None
    use = statement.meanings[pair[0]]
    losses = "(error_class «y» «F»)" if use.concept == q.ERROR else "«F»"
    ends = (scope.real(end).argument for end in (use.lower, use.upper))
    return f"{scope.fill(losses, use)} {scope.size} {' '.join(ends)}"
