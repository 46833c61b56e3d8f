"""Compare sums, means and integrals by their bodies, and functions by their arguments."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations

import sympy
from sympy import Add, Expr

from symbounds.intervals import build, power
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import Sign, ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    BINDERS,
    RANGED,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_a,
    is_event,
    opened,
    parts_at,
    subexpressions,
    terms,
)
from symbounds.manuscript.justification.goals import (
    ABOVE,
    EQUAL,
    Goal,
    Move,
    Replacement,
    estimated,
)
from symbounds.manuscript.justification.linear_form import extent_of, size_of
from symbounds.manuscript.justification.probing import may_hold
from symbounds.manuscript.justification.proofs import LinkStep, Rule, every, guessed_step
from symbounds.manuscript.justification.spreading import spread

_LINEAR = (Head.MEAN, Head.SUM, Head.INTEGRAL)


def kind_of(binder: Atom) -> tuple[object, ...]:
    """What two binders share if they differ only in their bodies."""
    return binder.head, binder.label * binder.is_a(Head.MEAN), extent_of(binder)


def merged(goal: Goal) -> Iterator[Move]:
    """The goal as one sum or one mean, whose body then has the sign."""
    linear = [part for term in terms(goal.gap) for part in factors(term) if is_a(part, *_LINEAR)]
    linear += [mean.body for mean in linear if _is_known_first(goal, mean)]
    for binder in {kind_of(each): each for each in linear}.values():
        frame, own = goal.entering(binder)
        body, rest = sympy.S.Zero, sympy.S.Zero
        for term in terms(goal.gap):
            if (inside := _inside(goal, term, own)) is not None:
                body += inside
            else:
                rest += term
        size = sympy.S.One if own.is_a(Head.MEAN) else size_of(own)
        if body == 0 or (goal.sign == ">" and size is None):
            continue
        if rest == 0 or (size is not None and _may_enter(goal, rest, own)):
            whole = body if rest == 0 else body + rest / size
            yield Move(ZeroComparison(whole, goal.sign), frame, partial(_summed, goal, own, 0))
        if rest != 0 and not own.is_a(Head.MEAN):
            sign: Sign = "=" if goal.sign == "=" else ">="
            yield Move(ZeroComparison(body, sign), frame, partial(_summed, goal, own, rest), 4)


def _is_known_first(goal: Goal, mean: Atom) -> bool:
    """Whether of two means that commute, a fact speaks of the outer one alone."""
    if not (
        mean.is_a(Head.MEAN)
        and is_a(mean.body, Head.MEAN)
        and goal.premises.conventions.commute(mean, mean.body)
    ):
        return False
    said = (atom for fact in goal.premises.facts for atom in atoms_in(fact.claim.gap))
    alike = (atom for atom in said if atom.is_a(Head.MEAN) and kind_of(atom) == kind_of(mean))
    return any(not is_a(atom.body, Head.MEAN) for atom in alike)


def _inside(goal: Goal, term: Expr, binder: Atom) -> Expr | None:
    """The body that gives a term under this binder. A mean also comes out of a sum."""
    linear = [part for part in factors(term) if is_a(part, *_LINEAR)]
    for part in sorted(linear, key=lambda each: -len(each.name)):
        body = parts_at(part, binder.bound)[-1] if kind_of(part) == kind_of(binder) else None
        if body is None and part.is_a(Head.SUM) and binder.is_a(Head.MEAN):
            total = opened(part, frozenset((*goal.frame.variables, *binder.bound)))
            inner = _inside(goal, total.body, binder)
            is_fixed = inner is not None and _may_enter(goal, total.with_body(1), binder)
            body = total.with_body(inner) if is_fixed else None
        if body is None and is_a(part.body, Head.MEAN) and part.is_a(Head.MEAN) and not part.bound:
            may_pass = goal.premises.conventions.commute(part, part.body)
            inner = _inside(goal, part.body, binder) if may_pass else None
            body = None if inner is None else part.with_body(inner)
        if body is not None and _may_enter(goal, term / part, binder):
            return term / part * body
    return None


def _may_enter(goal: Goal, expr: Expr, binder: Atom) -> bool:
    return not binder.is_a(Head.MEAN) or goal.premises.randomness.is_fixed(expr, binder)


def _summed(goal: Goal, binder: Atom, rest: Expr, body: LinkStep) -> LinkStep | None:
    whole = ZeroComparison(binder.with_body(body.claim.gap), body.claim.sign)
    own = _over(goal, binder, whole, (body,))
    others = goal.search(ZeroComparison(rest, goal.sign), goal.frame) if rest != 0 else own
    if own is None or others is None:
        return None
    return LinkStep(Rule.NORMAL_FORM, goal.claim, tuple(dict.fromkeys((own, others))))


def _over(
    goal: Goal, binder: Atom, claim: ZeroComparison, shown: tuple[LinkStep, ...]
) -> LinkStep | None:
    """The step from the bodies to the binders. An integral must run upwards."""
    if binder.is_a(Head.INTEGRAL) and claim.sign != "=" and (width := size_of(binder)) is not None:
        needed = ZeroComparison(width, claim.sign)
        if goal.premises.plainly(ZeroComparison(-width, ">="), goal.frame):
            return None
        upwards = goal.premises.plainly(needed, goal.frame) or _in_order(goal, binder, needed)
        if upwards is None:
            return None
        shown = (*shown, upwards)
    is_of_events = binder.is_a(Head.MEAN) and is_event(binder.body)
    step = LinkStep(Rule.EVENTS if is_of_events else Rule.TERMWISE, claim, shown)
    return goal.discharged(step, goal.entering(binder)[0], binder.bound)


def _in_order(goal: Goal, integral: Atom, needed: ZeroComparison) -> LinkStep | None:
    """Limits are taken to be in order, but two terms of a sequence only by a guess.

    Radii are guessed to shrink, and other sequences to grow.
    """
    first, last = integral.parts[:2]
    if not (is_a(first, Head.INDEX) and is_a(last, Head.INDEX) and first.family == last.family):
        return LinkStep(Rule.GIVEN, needed, fact=Fact(needed, Status.STANDING))
    if shown := goal.search(needed, goal.frame):
        return shown
    is_usual = (last.body - first.body).could_extract_minus_sign() == (
        first.letter in letters.RADII
    )
    return (
        guessed_step(needed) if is_usual and not goal.search(needed.negation, goal.frame) else None
    )


def lifted(goal: Goal, binder: Atom, body: Expr, side: int, shown: LinkStep) -> LinkStep | None:
    """From a comparison of two bodies, that of their binder, as `entering` opens it."""
    premises: tuple[LinkStep, ...] | None = (shown,)
    if binder.is_a(Head.PRODUCT) and side != EQUAL:
        smaller = ZeroComparison(binder.body if side == ABOVE else body, ">=")
        premises = every((shown, goal.premises.plainly(smaller, goal.entering(binder)[0])))
    claim = estimated(binder, binder.with_body(body), side)
    return _over(goal, binder, claim, premises) if premises else None


def counterparts(goal: Goal) -> Iterator[Replacement]:
    """One atom in the place of another that differs from it only inside."""
    for one, other in permutations(goal.atoms(), 2):
        if one.head is not other.head or one.is_a(Head.NAME) or len(one.parts) != len(other.parts):
            continue
        if one.is_a(*RANGED, *_LINEAR) and kind_of(one) == kind_of(other):
            is_merged = one.is_a(*_LINEAR) and _is_linear(goal, one) and _is_linear(goal, other)
            sides = () if is_merged else goal.wanted_sides(one) - {EQUAL} or {EQUAL}
            if (
                not is_merged
                and is_event(one.body)
                and one.is_a(Head.MEAN)
                and one.name < other.name
            ):
                claim = ZeroComparison(1 - other - one, "=")
                yield Replacement(one, 1 - other, EQUAL, partial(goal.search, claim, goal.frame), 2)
            for side in sides:
                if side == ABOVE or one.name < other.name or side not in goal.wanted_sides(other):
                    for like in (_weighed(goal, one, other), *_rescaled(goal, other)):
                        why = partial(_by_bodies, goal, one, like, side)
                        yield Replacement(one, like, side, why, 2)
        elif not one.bound and one.label == other.label and one.name < other.name:
            pairs = [
                pair for pair in zip(one.parts, other.parts, strict=True) if pair[0] != pair[1]
            ]
            is_open = all(not (a.is_Atom and b.is_Atom) or _are_binders(a, b) for a, b in pairs)
            if is_open and not is_event(one) and one.free == other.free:
                yield Replacement(one, other, EQUAL, partial(_by_parts, goal, one, other, pairs), 2)


def equal_arguments(goal: Goal) -> Iterator[Replacement]:
    """One logarithm or root in the place of another, whose fraction is only written otherwise."""
    curved = (
        p for p in goal.parts if isinstance(p, sympy.log) or (p.is_Pow and not p.exp.is_Integer)
    )
    fractions = [part for part in curved if atoms_in(part.args[0])]
    for one, other in combinations(fractions, 2):
        is_alike = one.func is other.func and one.args[1:] == other.args[1:]
        claim = ZeroComparison(other.args[0] - one.args[0], "=")
        is_alike = is_alike and set(atoms_in(one)) == set(atoms_in(other))
        if is_alike and may_hold(claim, (), frozenset()):
            why = partial(_by_parts_of_a_curve, goal, one, other, claim)
            yield Replacement(one, other, EQUAL, why, 0.5)


def _by_parts_of_a_curve(
    goal: Goal, one: Expr, other: Expr, inside: ZeroComparison
) -> LinkStep | None:
    shown = goal.premises.plainly(inside, goal.frame)
    return shown and LinkStep(Rule.REWRITING, estimated(one, other, EQUAL), (shown,))


def _weighed(goal: Goal, one: Atom, other: Atom) -> Atom:
    """A supremum with the constant put back that the normal form took out of one of the two."""
    ours, theirs = goal.gap.coeff(one), goal.gap.coeff(other)
    if not one.is_a(Head.SUPREMUM) or is_event(one) or 0 in (ours, theirs) or ours == -theirs:
        return other
    scale = -theirs / ours
    is_plain = all(atom.is_a(Head.NAME) for atom in atoms_in(scale))
    if not is_plain or not goal.premises.plainly(ZeroComparison(scale, ">"), goal.frame):
        return other
    own = goal.entering(other)[1]
    return own.with_body(scale * own.body)


def _rescaled(goal: Goal, binder: Atom) -> Iterator[Atom]:
    """A product with a constant put back that the normal form took out of one, as a power."""
    size = size_of(binder) if binder.is_a(Head.PRODUCT) else None
    for part in goal.parts if size is not None else ():
        if part.is_Pow and part.exp == size and part.base.is_Rational and part.base > 0:
            yield from (binder.with_body(binder.body * part.base**sign) for sign in (1, -1))


def _are_binders(*parts: Expr) -> bool:
    return all(is_a(part, *BINDERS) or is_event(part) for part in parts)


def _is_linear(goal: Goal, atom: Atom) -> bool:
    own = [term for term in terms(goal.gap) if term.has(atom)]
    if not all(atom in factors(term) for term in own):
        return False
    others = (each for term in own for each in atoms_in(term / atom))
    return not any(each.is_a(*BINDERS) for each in others)


def _by_bodies(goal: Goal, one: Atom, other: Atom, side: int) -> LinkStep | None:
    frame, own = goal.entering(one)
    body = parts_at(other, own.bound)[-1]
    shown = goal.search(estimated(own.body, body, side), frame)
    return shown and lifted(goal, own, body, side, shown)


def _by_parts(
    goal: Goal, one: Atom, other: Atom, pairs: list[tuple[Expr, Expr]]
) -> LinkStep | None:
    # A mean's condition is about every outcome, and not only about the one at hand.
    frame = goal.entering(one)[0] if one.is_a(*BINDERS) else goal.frame
    frame = replace(frame, supposed=tuple(e for e in frame.supposed if e in goal.frame.supposed))
    shown = every(goal.search(ZeroComparison(b - a, "="), frame) for a, b in pairs)
    return LinkStep(Rule.REWRITING, estimated(one, other, EQUAL), shown) if shown else None


def inverted(goal: Goal) -> Iterator[Move]:
    """The goal solved for what stands in a logarithm, an exponential or a root."""
    for term in terms(goal.gap):
        for part in factors(term):
            inside = part.args[0] if part.args else part
            binders = [atom for atom in atoms_in(inside) if atom.is_a(*BINDERS)]
            if not (binders and part.args):
                continue
            rest, scale = goal.gap - term, term / part
            if rest.has(part) or scale.has(*binders):
                continue
            if (level := _inverse(part, spread(-rest / scale))) is not None:
                rises = -1 if part.is_Pow and part.exp.is_negative else 1
                turn = -rises if scale.could_extract_minus_sign() else rises
                claim = ZeroComparison(turn * (inside - level), goal.sign)
                yield Move(claim, goal.frame, partial(_by_arithmetic, goal))


def _inverse(function: Expr, level: Expr) -> Expr | None:
    if isinstance(function, sympy.log):
        return build(sympy.exp, level)
    if level == 0 or (level.could_extract_minus_sign() and not level.is_Add):
        return None
    if isinstance(function, sympy.exp):
        return Add(
            *(p.args[0] if isinstance(p, sympy.exp) else sympy.log(p) for p in factors(level))
        )
    is_root = function.is_Pow and function.exp.is_Rational and (1 / function.exp).is_Integer
    return power(level, 1 / function.exp) if is_root else None


def _by_arithmetic(goal: Goal, step: LinkStep) -> LinkStep | None:
    return goal.premises.plainly(goal.claim, goal.frame, goal.premises.normalised(step, goal.frame))


def multiplied_out(goal: Goal) -> Iterator[Move]:
    """The goal with the squares in its sums and means expanded."""
    if not goal.frame.is_expanded and any(map(_expands, all_atoms(goal.gap))):
        frame = replace(goal.frame, is_expanded=True)
        said = (atom for fact in goal.premises.facts for atom in atoms_in(fact.claim.gap))
        spreads = [atom.free for atom in said if atom.is_a(Head.VARIANCE)]
        has_variance = any(mean.free in spreads for mean in goal.atoms(Head.MEAN))
        if has_variance or goal.premises.normal(frame)(goal.gap) != goal.gap:
            yield Move(goal.claim, frame, lambda step: step, -2)  # it only seems to get longer


def _expands(atom: Atom) -> bool:
    if atom.is_a(Head.VARIANCE, Head.NORM, Head.PRODUCT):
        return True
    return atom.is_a(*_LINEAR) and any(p.is_Pow or p.is_Mul for p in subexpressions(atom.body))
