"""Dividing a failure probability among the bounds that may fail."""

from collections.abc import Iterable, Sequence

import sympy

from symbounds.core.arguments import several
from symbounds.core.errors import InputError, UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import fresh
from symbounds.derivation.refusals import free_level, has_free_level
from symbounds.derivation.rules.parameters import follows_from, rename, term_in, with_values
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.intervals import decide, exact


def shared_out(steps: Sequence[Step], shares: Iterable[object] | None = None) -> list[Step]:
    """Each statement at its share of one failure probability, where several have it free.

    The shares are for all the statements, or for those that may fail. By default they are equal,
    among statements that give their failure probability one name.
    """
    failing = [k for k, step in enumerate(steps) if step.statement.failure is not None]
    if shares is None:
        free = [k for k in failing if has_free_level(steps[k].statement)]
        names = [steps[k].statement.failure for k in free]
        parts = {k: sympy.Rational(1, names.count(n)) for k, n in zip(free, names, strict=True)}
        return [
            share(step, parts[k]) if parts.get(k, 1) != 1 else step for k, step in enumerate(steps)
        ]
    given = list(several(shares))
    given = [given[k] for k in failing] if len(given) == len(steps) else given
    parts = dict(zip(failing, portions(given, len(failing)), strict=True))
    levels = [free_level(steps[k].statement, "sharing the failure probability") for k in failing]
    return [
        share(at_level(step, levels[0]), parts[k]) if k in parts else step
        for k, step in enumerate(steps)
    ]


def at_level(step: Step, level: sympy.Symbol) -> Step:
    """The statement with this name for its failure probability."""
    statement = step.statement
    return rename(step, {level: fresh(level, statement.symbols), statement.failure: level})


def share(step: Step, part: sympy.Expr) -> Step:
    """The statement at a part of its failure probability."""
    symbol = step.statement.failure
    assert symbol is not None
    level, smaller = step.reading.terms[symbol], part * symbol
    opened, _ = with_values(Opened.of(step), {level: term_in(step, smaller)})
    limits = (level > 0, level < 1)
    reason = f"at level {plain(smaller)}"
    return finished(
        opened.assuming(*limits),
        "specialise",
        [step],
        reason,
        spare=follows_from(limits),
        values={symbol: smaller},
    )


def portions(shares: Iterable[object] | None, count: int) -> Sequence[sympy.Expr]:
    """The shares as exact numbers, which are equal unless they are given."""
    if shares is None:
        return [sympy.Rational(1, count)] * count
    portions = [exact(share, "a share") for share in several(shares)]
    if len(portions) != count:
        raise InputError(f"there are {count} bounds but {len(portions)} shares")
    positive = all(decide(sympy.Gt(portion, 0, evaluate=False), {}) for portion in portions)
    if not positive or not decide(sympy.Le(sum(portions), 1, evaluate=False), {}):
        listed = ", ".join(map(plain, portions))
        raise UnsoundStepError(
            f"the shares of delta must be positive with a sum of at most 1; got {listed}"
        )
    return portions
