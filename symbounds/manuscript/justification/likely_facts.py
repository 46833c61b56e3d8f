"""A result that may fail, at another level or threshold, and as a tail or with a confidence."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import sympy
from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, comparison_of
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.named_events import holding_on, on_named_events
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_a,
    is_chance,
    name,
    names_in,
    replaced,
    subexpressions,
    substituted,
)
from symbounds.manuscript.recognition.claims.inversion import isolated

_MOST_MATCHES = 2


def in_other_forms(facts: list[Fact], gap: Expr, allowed: Expr | None) -> list[Fact]:
    """The facts, and their forms that suit the link `gap >= 0`.

    The link's sentence may state an `allowed` chance of failure.
    """
    found, chances = list(facts), list(filter(_is_plain_chance, atoms_in(gap)))
    named = names_in(gap) | names_in(allowed or sympy.S.Zero)
    for fact in facts if chances or allowed is not None else ():
        tails = []
        if chances and fact.failure is not None and fact.claim.sign in (">", ">="):
            tails.append(_as_a_tail(fact, chances[0]))
        for likely in _with_a_confidence(fact):
            parameter = _free_parameter(likely, facts)
            found += [likely] * (allowed is not None and parameter in (None, *named))
            tails[:] = [fact] * bool(chances)
            if tails and parameter and parameter not in fact.variables:
                guards = _guards_on(parameter, fact, facts)
                tails.append(replace(fact, variables=fact.variables | {parameter}, guards=guards))
        found += (_facing(tail, chances[0], gap) for tail in tails)
    return list(dict.fromkeys((*found, *on_named_events(found))))


def has_a_free_level(facts: Sequence[Fact]) -> bool:
    forms = (each for fact in facts for each in (fact, *_with_a_confidence(fact)))
    return any(_free_parameter(each, facts) for each in forms)


def at_a_share(share: Expr, facts: list[Fact]) -> list[Fact]:
    """The facts, with each one whose level is free taken so that it fails with this chance."""
    found = []
    for fact in facts:
        forms = [*_with_a_confidence(fact)] or [fact]
        chosen = [each for form in forms for each in _failing_with(share, form, facts)]
        found += [fact] * (fact.failure is None or not chosen) + chosen
    return found


def at_levels_of(sides: Sequence[Expr], facts: list[Fact]) -> list[Fact]:
    r"""The facts at the levels that a link shows, as `\log(2/\delta)` shows half of delta."""
    if all(fact.failure is None for fact in facts):
        return facts
    found, shown = [], _logged(sides)
    for fact in facts:
        level = _free_parameter(fact, facts)
        values = _matching(level, _logged([fact.claim.gap]), shown) if level else []
        found += [_at(fact, level, value, facts) for value in values if level] or [fact]
    return found


def shows_other_levels(sides: Sequence[Expr], facts: Sequence[Fact]) -> bool:
    """Whether a link has the level of a fact in a logarithm that none of them has."""
    levels = {_free_parameter(fact, facts) for fact in facts}
    own = _logged(fact.claim.gap for fact in facts)
    return any(each not in own and names_in(each) & levels for each in _logged(sides))


def _is_plain_chance(atom: Atom) -> bool:
    return is_chance(atom) and atom.parts[1] == 1


def _as_a_tail(fact: Fact, chance: Atom) -> Fact:
    assert fact.failure is not None
    claim = ZeroComparison(fact.failure - chance.with_body(fact.claim.negation.event), ">=")
    return replace(fact, claim=claim, subject=None, is_likely=False, failure=None)


def _facing(tail: Fact, chance: Atom, gap: Expr) -> Fact:
    """The tail for the complement of its event, if it bounds that from the side that is wanted."""
    own = next(filter(is_chance, atoms_in(tail.claim.gap)))
    event, scale = comparison_of(own.body), tail.claim.gap.coeff(own)
    if event is None or event.sign == "=" or not (scale * gap.coeff(chance)).is_negative:
        return tail
    opposite = event.negation
    if scale < 0 and is_a(chance.body, Head.AT_MOST):
        opposite = opposite._replace(sign=">=")  # a larger event is likelier still
    turned = replaced(tail.claim.gap, own, 1 - own.with_body(opposite.event))
    return replace(tail, claim=tail.claim._replace(gap=turned))


def _with_a_confidence(tail: Fact) -> Iterator[Fact]:
    """What holds outside an event whose chance is bounded above, or on one bounded below."""
    gap = tail.claim.gap
    chances = [atom for atom in atoms_in(gap) if is_chance(atom)]
    if len(chances) != 1 or tail.failure is not None or tail.claim.sign not in (">", ">="):
        return
    chance, scale = chances[0], gap.coeff(chances[0])
    limit = chance - gap / scale if scale in (1, -1) else chance
    if limit.has(chance) or not _is_plain_chance(chance):
        return
    event, failure = (1 - chance.body, limit) if scale < 0 else (chance.body, 1 - limit)
    likely = replace(tail, implicit=tail.variables, is_likely=True, failure=failure)
    yield from holding_on(event, replace(likely, singly=names_in(gap)))


def _free_parameter(fact: Fact, facts: Sequence[Fact]) -> Atom | None:
    """The level or threshold that a result holds for every value of.

    It must show in the result or its conditions. Otherwise a smaller one would cost nothing.
    """
    if fact.failure is None:
        return None
    limits = (guard.gap for guard in fact.guards if len(names_in(guard.gap)) > 1)
    shown = {atom for gap in (fact.claim.gap, *limits) for atom in atoms_in(gap)}
    scripts = (atom.body for atom in all_atoms(fact.claim.gap) if atom.is_a(Head.INDEX))
    shown &= names_in(fact.failure).difference(*map(names_in, scripts))
    usual = letters.THRESHOLDS if fact.status is Status.ASSERTED else ()
    stated = [
        each for each in (*letters.THRESHOLDS, *letters.RATES) if name(each) in fact.variables
    ]
    free = (name(each) for each in (*stated, *usual) if name(each) in shown)
    return next((each for each in free if not _is_tied(each, fact, facts)), None)


def _is_tied(parameter: Atom, fact: Fact, facts: Sequence[Fact]) -> bool:
    """Whether the parameter was fixed before the fact, or one of its names is defined by it."""
    for other in (each for each in facts if each.status is Status.DEFINED and each.subject):
        assert other.subject is not None
        if other.subject == parameter and _is_before(other, fact):
            return parameter not in fact.variables
        is_hidden = parameter in names_in(other.value) - other.subject.free
        if is_hidden and other.subject.family in names_in(fact.claim.gap):
            return True
    return False


def _is_before(other: Fact, fact: Fact) -> bool:
    if not (other.links and fact.links):
        return True
    return other.links[0].index <= fact.links[0].sentence.formulas[-1]


def _guards_on(parameter: Atom, fact: Fact, facts: Sequence[Fact]) -> tuple[ZeroComparison, ...]:
    """The fact's conditions, with all that had been supposed of its parameter by then."""
    supposed = (each for each in facts if each.status is Status.ASSUMED and each is not fact)
    own = (each for each in supposed if parameter in names_in(each.claim.gap) - each.variables)
    earlier = (each.claim for each in own if _is_before(each, fact) and each.links != fact.links)
    return tuple(dict.fromkeys((*fact.guards, *earlier, ZeroComparison(parameter, ">"))))


def _at(fact: Fact, parameter: Atom, value: Expr, facts: Sequence[Fact]) -> Fact:
    if value == parameter:
        return fact
    guards = _guards_on(parameter, fact, facts)
    if fact.failure == parameter:  # with a chance of failure of 1 or more, nothing is claimed
        guards = tuple(guard for guard in guards if guard.gap != 1 - parameter)
    guarded = replace(fact, guards=guards, implicit=fact.implicit - {parameter})
    return guarded.with_values({parameter: value})


def _failing_with(share: Expr, fact: Fact, facts: Sequence[Fact]) -> Iterator[Fact]:
    parameter = _free_parameter(fact, facts)
    if parameter is None or fact.failure is None:
        return
    if fact.failure == share:
        yield fact
    elif not any(parameter in atom.free - {atom} for atom in atoms_in(fact.failure)):
        with suppress(SymboundsError):
            if solved := isolated(fact.failure, parameter, share):
                chosen = _at(fact, parameter, solved[0], facts)
                yield from (chosen, *_down_to_zero(chosen, solved[0], parameter))


def _down_to_zero(fact: Fact, root: Expr, threshold: Atom) -> Iterator[Fact]:
    """By continuity a tail also holds at a threshold of 0, if its sign is no longer strict."""
    positive = ZeroComparison(root, ">")
    if threshold.letter != "delta" and any(
        p.is_Pow and p.exp.is_Rational and p.exp.q == 2 for p in factors(root) if not p.is_number
    ):
        guards = (each._replace(sign=">=") if each == positive else each for each in fact.guards)
        yield replace(fact, claim=fact.claim._replace(sign=">="), guards=tuple(guards))


def _logged(exprs: Iterable[Expr]) -> list[Expr]:
    """The arguments of the logarithms, at any depth."""
    texts = (t for e in exprs for t in (e, *(p for atom in all_atoms(e) for p in atom.parts)))
    parts = (part for text in texts for part in subexpressions(text))
    return list(dict.fromkeys(part.args[0] for part in parts if isinstance(part, sympy.log)))


def _matching(level: Atom, own: list[Expr], shown: list[Expr]) -> list[Expr]:
    """The shares of a level at which a fact has just the logarithms that are shown."""
    own = [each for each in own if level in names_in(each)]
    ratios = (own[0] / each for each in shown if own and level in names_in(each))
    shares = (level * r for r in ratios if level not in names_in(r) and _is_a_share(r))
    fitting = (s for s in shares if all(substituted(each, {level: s}) in shown for each in own))
    return list(fitting)[:_MOST_MATCHES]


def _is_a_share(ratio: Expr) -> bool:
    """Whether it is no multiple, as `2` and `K` are and `6 / (pi t)^2` is not."""
    over, under = ratio.as_numer_denom()
    return over.is_number and bool(over > 0) and (not under.is_number or bool(over <= under))
