"""Read a general statement in a special case: a sum as a mean, a loss as the ramp loss."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import sympy

from symbounds.catalog import lookup
from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.concepts import Quantity, Use
from symbounds.core.errors import UnsoundStepError
from symbounds.core.statement import Statement
from symbounds.core.symbols import N, a, b, emp_rad, emp_risk, growth, m, r, rad, rho, risk
from symbounds.derivation.checks import require_monotone, require_plain
from symbounds.derivation.inputs import Values, require_met
from symbounds.derivation.rules.parameters import assume, specialise
from symbounds.derivation.steps import Step
from symbounds.intervals import substitute

_LABELLED = {q.LABELLED_RAD: q.RAD, q.LABELLED_EMP_RAD: q.EMP_RAD}
_GAP = lookup("symmetrization").left


@dataclass(frozen=True)
class Case:
    """How the setting of the theorem `special` is an instance of the setting of `general`.

    Each general quantity equals its expression in the special ones, or lies below (1) or above
    (-1) it. `values` are the general hypotheses' parameters, and the left side is `scale` times
    what it becomes.
    """

    rule: str
    reason: str
    general: str
    special: str
    quantities: Mapping[Quantity, tuple[sympy.Expr, int]]
    values: Values = field(default_factory=dict)
    meanings: Mapping[sympy.Symbol, Use[Quantity]] = field(default_factory=dict)
    conditions: tuple[sympy.Rel, ...] = ()
    scale: sympy.Expr = sympy.S.One


SUM_TO_MEAN = Case(
    "sum_to_mean",
    "for identically distributed terms, dividing by their number",
    "hoeffding_sum",
    "hoeffding",
    {
        q.SUM: (m * emp_risk, 0),
        q.EXPECTED_SUM: (m * risk, 0),
        q.SQUARED_WIDTHS: (m * (b - a) ** 2, 0),
    },
    conditions=(m >= 1, a < b),
    scale=m,
)
TO_SUM = Case(
    "to_sum",
    "for a sum of independent terms",
    "mcdiarmid",
    "hoeffding_sum",
    {
        q.VALUE: (emp_risk, 0),
        q.EXPECTED_VALUE: (risk, 0),
        q.SQUARED_WIDTHS: (sympy.Symbol("sum_c2"), 0),
    },
)
TO_LARGEST_GAP = Case(
    "to_largest_gap",
    "for the largest gap in the class",
    "mcdiarmid",
    "rademacher",
    {
        q.VALUE: (risk - emp_risk, -1),
        q.EXPECTED_VALUE: (_GAP, 0),
        q.SQUARED_WIDTHS: ((b - a) ** 2 / m, 0),
    },
    meanings={_GAP: lookup("symmetrization").meanings[_GAP]},
    conditions=(m >= 1, a < b),
)
TO_ZERO_ONE = Case(
    "to_zero_one",
    "for the 0-1 loss, which has half the complexity",
    "rademacher",
    "binary",
    {
        q.EXPECTATION: (risk, 0),
        q.AVERAGE: (emp_risk, 0),
        q.RAD: (rad / 2, 0),
        q.EMP_RAD: (emp_rad / 2, 0),
    },
    {a: sympy.S.Zero, b: sympy.S.One},
    {emp_rad: q.EMP_RAD.of("H").within(0)},
)
TO_RAMP = Case(
    "to_ramp",
    "for the ramp loss, with the contraction lemma",
    "rademacher",
    "margin",
    {
        q.EXPECTATION: (risk, -1),
        q.AVERAGE: (emp_risk, 0),
        q.RAD: (rad / rho, 1),
        q.EMP_RAD: (emp_rad / rho, 1),
    },
    TO_ZERO_ONE.values,
    {rad: q.LABELLED_RAD.of("H").within(0), emp_rad: q.LABELLED_EMP_RAD.of("H").within(0)},
    (rho > 0,),
)
TO_BINARY = Case(
    "to_binary",
    "for the sign patterns of the class",
    "massart",
    "massart_growth",
    {q.EMP_RAD: (lookup("massart_growth").left, 0)},
    {r: sympy.sqrt(m), N: growth},
)


def in_case(step: Step, case: Case) -> Step:
    """The statement, read in the special case."""
    special = lookup(case.special)
    _require_general(step.statement, case, special)
    quantities = {s: v for s, v in case.values.items() if v.free_symbols & set(special.meanings)}
    step = _with_values(step, case, {s: v for s, v in case.values.items() if s not in quantities})
    old = step.statement
    readings = {symbol: case.quantities[use.concept] for symbol, use in old.meanings.items()}
    for symbol, (_, direction) in readings.items():
        if direction:
            require_monotone(
                old, symbol, direction, old.domain, f"{case.rule} only bounds {symbol}"
            )
    sized = {m: old.size}
    values = quantities | {s: substitute(value, sized) for s, (value, _) in readings.items()}
    new = _rescaled(
        old.mapped(lambda part: substitute(part, values)), substitute(case.scale, sized)
    )
    special = special.mapped(lambda part: substitute(part, sized))
    added = [substitute(condition, sized) for condition in case.conditions]
    require_met(new, (c for c in added if not c.free_symbols), {}, {})
    inherited = (c for c in new.conditions if not c.free_symbols & set(quantities.values()))
    new = replace(
        new,
        meanings={**special.meanings, **case.meanings},
        title=special.title,
        hypotheses=special.hypotheses,
        members=special.members,
        conditions=tuple(c for c in (*inherited, *added) if c.free_symbols),
        counts=old.counts | special.counts & (special.symbols - {m} | old.size.free_symbols),
        defaults=special.defaults,
        when_tuned=special.when_tuned,
    )
    read = step.then(case.rule, new, case.reason, quantities=values)
    return assume(read, (c for c in added if c.free_symbols))


def _require_general(old: Statement, case: Case, special: Statement) -> None:
    require_plain(old, case.rule)
    general = lookup(case.general)
    same_setting = {use.concept for use in old.hypotheses} == {
        use.concept for use in general.hypotheses
    }
    known = all(use.concept in case.quantities for use in old.meanings.values())
    if not same_setting or not known or old.members != general.members:
        raise UnsoundStepError(
            f"{case.rule} needs the setting of {case.general}, which {old.name} does not have"
        )
    introduced = (special.symbols | set(case.meanings)) - general.symbols
    if clash := introduced & set(old.fixed + old.uniform):
        raise UnsoundStepError(
            f"{case.rule} needs the name {min(map(str, clash))}; rename it in {old.name}"
        )


def _with_values(step: Step, case: Case, values: Values) -> Step:
    """Set the hypotheses' parameters as the case needs, whatever they are called by now."""
    stated = {p: v for use in step.statement.hypotheses for p, v in use.values.items()}
    wanted = {stated[p]: substitute(v, {m: step.statement.size}) for p, v in values.items()}
    renamed = [p for p in case.values if p not in values and stated[p] != p]
    if renamed or any(not have.is_Symbol and have != value for have, value in wanted.items()):
        needs = ", ".join(f"{symbol} = {value}" for symbol, value in case.values.items())
        raise UnsoundStepError(f"{case.rule} sets {needs}, so it must come before they are set")
    chosen = specialise(step, wanted)
    return chosen if chosen is step else chosen.because("")


def _rescaled(statement: Statement, scale: sympy.Expr) -> Statement:
    if scale == 1:
        return statement

    def divided(side: sympy.Expr) -> sympy.Expr:
        if isinstance(side, sympy.Abs):
            return sympy.Abs(divided(side.args[0]), evaluate=False)
        return sympy.Add(*(term / scale for term in sympy.Add.make_args(side)))

    if statement.threshold is None:
        return replace(statement, left=divided(statement.left), bound=divided(statement.bound))
    return replace(statement, left=divided(statement.left), threshold=divided(statement.threshold))


def sum_to_mean(step: Step) -> Step:
    """From a sum with any widths to the mean of m variables in [a, b]."""
    deviation = step.statement.threshold
    mean = in_case(step, SUM_TO_MEAN)
    if deviation is None or not deviation.is_Symbol:
        return mean
    conditions = [c for c in step.statement.conditions if c.free_symbols == {deviation}]
    return assume(specialise(mean, {deviation: mean.statement.size * deviation}), conditions)


def drop_labels(step: Step) -> Step:
    """Labels only flip the random signs, so y H has the complexity of H."""
    old = step.statement
    require_plain(old, "dropping the labels")
    labelled = {s: use for s, use in old.meanings.items() if use.concept in _LABELLED}
    if not labelled:
        raise UnsoundStepError(f"{old.name} has no complexity of a labelled class")
    plain = {s: replace(use, concept=_LABELLED[use.concept]) for s, use in labelled.items()}
    new = replace(old, meanings={**old.meanings, **plain})
    return step.then("drop_labels", new, "the labels only flip the random signs")
