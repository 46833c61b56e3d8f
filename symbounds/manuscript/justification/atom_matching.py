"""Values that may turn a fact into one about a given atom. They are only proposals."""

from collections.abc import Iterator
from itertools import islice

from sympy import Add, Expr, Mul

from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    atoms_in,
    factors,
    names_in,
    opened,
    renamed,
    terms,
)
from symbounds.manuscript.justification.spreading import spread

Values = dict[Atom, Expr]
_MOST = 4


def proposals(pattern: Expr, target: Expr, variables: frozenset[Atom]) -> list[Values]:
    """Values for the variables, under which the pattern may become the target."""
    return list(islice(_matches(pattern, target, variables, {}), _MOST))


def _matches(
    pattern: Expr, target: Expr, variables: frozenset[Atom], known: Values
) -> Iterator[Values]:
    waiting = (names_in(pattern) & variables).difference(known)
    if not waiting:
        if pattern == target or names_in(pattern) & variables:
            yield known
    elif pattern in waiting:
        yield {**known, pattern: target}
    elif isinstance(pattern, Atom):
        yield from _atoms_match(pattern, target, variables, known)
    elif not waiting.isdisjoint(atoms_in(pattern)) and (
        solved := _solved(pattern, target, waiting)
    ):
        yield {**known, **solved}
    elif pattern.is_Add or pattern.is_Mul:
        yield from _some_part_matches(pattern, target, variables, known)
    elif pattern.func == target.func:
        yield from _all_match(pattern.args, target.args, variables, known)


def _atoms_match(
    pattern: Atom, target: Expr, variables: frozenset[Atom], known: Values
) -> Iterator[Values]:
    if not isinstance(target, Atom) or pattern.head is not target.head:
        return
    if len(pattern.bound) != len(target.bound) or len(pattern.parts) != len(target.parts):
        return
    if not pattern.bound:
        if pattern.label == target.label:
            parts = _in_scale(pattern, target, variables)
            yield from _all_match(pattern.parts, parts, variables, known)
        return
    target = opened(target, pattern.free | variables)
    parts = renamed(pattern, target.bound).parts
    for values in _all_match(parts, target.parts, variables, known):
        if all(names_in(value).isdisjoint(target.bound) for value in values.values()):
            yield values


def _in_scale(pattern: Atom, target: Atom, variables: frozenset[Atom]) -> tuple[Expr, ...]:
    """The target's parts. The event `2X > e` is put as `X > e/2` if the pattern has X once."""
    if pattern.is_a(Head.AT_MOST, Head.BELOW):
        scales = {core: scale for scale, core in (t.as_coeff_Mul() for t in terms(target.body))}
        for scale, core in (term.as_coeff_Mul() for term in terms(pattern.body)):
            if core in scales and names_in(core) - variables and scale / scales[core] > 0:
                return (spread(scale / scales[core] * target.body),)
    return target.parts


def _all_match(
    patterns: tuple[Expr, ...], targets: tuple[Expr, ...], variables: frozenset[Atom], known: Values
) -> Iterator[Values]:
    if not patterns:
        yield known
    elif len(patterns) == len(targets):
        for values in _matches(patterns[0], targets[0], variables, known):
            yield from _all_match(patterns[1:], targets[1:], variables, values)


def _some_part_matches(
    pattern: Expr, target: Expr, variables: frozenset[Atom], known: Values
) -> Iterator[Values]:
    """Sums and products have no order, so each open part is tried against each of the target's."""
    split = terms if pattern.is_Add else factors
    is_open = [(names_in(part) & variables).difference(known) for part in split(pattern)]
    part = next(part for part, own in zip(split(pattern), is_open, strict=True) if own)
    rest = pattern.func(*(other for other in split(pattern) if other != part))
    for other in split(target):
        for values in _matches(part, other, variables, known):
            is_done = (names_in(rest) & variables) <= values.keys()
            left = pattern.func(*(each for each in split(target) if each != other))
            yield from [values] if is_done else _matches(rest, left, variables, values)


def _solved(pattern: Expr, target: Expr, waiting: frozenset[Atom]) -> Values | None:
    """The value of the one open variable, if the pattern is of the first degree in it."""
    if len(waiting) != 1:
        return None
    (variable,) = waiting
    own = [term for term in terms(pattern) if variable in names_in(term)]
    if any(variable in names_in(term / variable) for term in own):
        return None
    rest, slopes = target - pattern + Add(*own), [term / variable for term in own]
    # Of `t X - t mu`, the terms in X alone give t.
    marks = [each for each in factors(slopes[0]) if isinstance(each, Atom)] if slopes[1:] else []
    chosen = Add(*(term for term in terms(rest) if set(marks) <= set(factors(term))))
    value = spread(Mul(chosen, 1 / slopes[0]))
    is_tangled = any(atom in atoms_in(value) for slope in slopes for atom in atoms_in(slope))
    return None if is_tangled else {variable: value}
