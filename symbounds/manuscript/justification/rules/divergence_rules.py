"""The Kullback-Leibler divergence: its usual definition, and what bounds it from below."""

from collections.abc import Iterator

import sympy
from sympy import Expr, Mul

from symbounds.manuscript.elaboration.comparisons import (
    ZeroComparison,
)
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    ANYWHERE,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_a,
    is_whole_space,
    limits,
    name,
    names_in,
    substituted,
    terms,
)
from symbounds.manuscript.justification.goals import (
    ABOVE,
    BELOW,
    Goal,
    Replacement,
    by_convention,
)
from symbounds.manuscript.justification.proofs import Rule

_NAMES = {"KL", "kl", "KLD", "DKL"}
_OF_COINS = {"Ber", "B", "Bern", "Bernoulli", "b", "ber"}
_VARIATION = {"TV", "tv", "TVD"}


def estimates(goal: Goal) -> Iterator[Replacement]:
    own = [fact for fact in goal.premises.facts if fact.subject and fact.status is Status.DEFINED]
    for call in filter(_is_kl, goal.atoms(Head.CALL)):
        definitions = [fact for fact in own if fact.subject and fact.subject.family == call.family]
        if not definitions:
            yield from (by_convention(call, value) for value in _written_out(goal, call))
        if goal.sign != "=" and all(map(_is_the_usual_one, definitions)):
            yield from _by_a_change_of_measure(goal, call)
            yield from _by_pinsker(goal, call)
    for total in goal.atoms(Head.SUM):
        yield from _of_a_law(goal, total)


def _spelling(function: Atom) -> set[str]:
    """Its letter and its subscript, as D and KL."""
    script = function.body if function.is_a(Head.INDEX) else sympy.S.Zero
    inside = (atom.letter for atom in all_atoms(script) if atom.is_a(Head.NAME))
    return {function.letter, "".join(inside)} - {""}


def _is_kl(call: Atom) -> bool:
    if len(call.parts) != 3 or not isinstance(call.parts[0], Atom) or call.parts[0].label == "^":
        return False
    spelling = _spelling(call.parts[0])
    words = spelling - _OF_COINS
    is_of_laws = all(is_a(each, Head.NAME) and each.letter in "PQ" for each in call.parts[1:])
    is_barred = (is_of_laws or words != spelling) and any(
        bar in call.label for bar in ("mid", "parallel")
    )
    return words <= _NAMES | {"D", "d"} and bool(words & _NAMES or is_barred)


def _is_the_usual_one(definition: Fact) -> bool:
    """Whether each of its logarithms is of the first argument over the second, and is added."""
    arguments = definition.subject.parts[1:] if definition.subject else ()
    if len(arguments) == 2 and _has_a_density(definition.value, *arguments):
        return True
    if is_a(definition.value, Head.CALL) and _is_kl(definition.value):  # as that of two coins
        return [*map(_letters, definition.value.parts[1:])] == [*map(_letters, arguments)]
    texts = (definition.value, *(atom.body for atom in all_atoms(definition.value) if atom.parts))
    own = [term for text in texts for term in terms(text) if term.has(sympy.log)]
    ratios = [sympy.fraction(log.args[0]) for term in own for log in term.atoms(sympy.log)]
    is_ordered = all(
        len(arguments) == 2
        and all(_letters(a) <= _letters(x) for a, x in zip(arguments, ratio, strict=True))
        for ratio in ratios
    )
    return bool(own) and is_ordered and all(term.as_coeff_Mul()[0] == 1 for term in own)


def _letters(value: Expr) -> set[str]:
    """Its names without their case, since P has the masses p_i."""
    return {each.label.lower() for each in names_in(value)}


def _has_a_density(value: Expr, first: Expr, second: Expr) -> bool:
    """Whether it is the mean or integral, under the first law, of the log of dQ/dP."""
    if not is_a(value, Head.MEAN, Head.OPAQUE):
        return False
    is_mean = value.is_a(Head.MEAN) and first in names_in(value.parts[0]) and value.parts[1] == 1
    logged = value.body if is_mean else value.body / (name("d") * first)
    is_log = isinstance(logged, sympy.log) or (is_a(logged, Head.OPAQUE) and "log" in logged.label)
    ratios = [atom for atom in all_atoms(logged) if len(atom.parts) == 2] if is_log else []
    named = [[names_in(part) - {name("d")} for part in ratio.parts] for ratio in ratios]
    return named == [[{first}, {second}]]


def _written_out(goal: Goal, call: Atom) -> Iterator[Expr]:
    """As a mean or a sum like one that the goal has, or as 0 between a law and itself."""
    if call.parts[1] == call.parts[2]:
        yield sympy.S.Zero
    for binder in goal.atoms(Head.MEAN, Head.SUM):
        own = goal.entering(binder)[1]
        if len(own.bound) != 1:
            continue
        if binder.is_a(Head.MEAN) and binder.parts[:2] == (call.parts[1], 1):
            first, second = (Atom(Head.CALL, "", (law, *own.bound)) for law in call.parts[1:])
            yield own.with_body(sympy.log(first / second))
        for head, label in ((Head.CALL, ""), (Head.INDEX, "_")) if binder.is_a(Head.SUM) else ():
            first, second = (Atom(head, label, (law, *own.bound)) for law in call.parts[1:])
            if {first, second} <= set(atoms_in(own.body)) and _is_over_all(own):
                yield own.with_body(first * sympy.log(first / second))


def _is_over_all(total: Atom) -> bool:
    r"""Whether it may be over all values, as `\sum_x` and `\sum_{x \in \mathcal X}` are."""
    extent = total.parts[0]
    if is_a(extent, Head.HOLDS) and extent.label == "in":
        return is_whole_space(extent, total.bound[0])
    ends = limits(total)
    return extent == ANYWHERE or bool(ends and ends[0] == 1 and is_a(ends[1], Head.NAME))


def _of_a_law(goal: Goal, total: Atom) -> Iterator[Replacement]:
    """The p(x) and q(x) of a sum of log ratios are guessed to be probabilities."""
    own = goal.entering(total)[1]
    logs = [part for part in factors(own.body) if isinstance(part, sympy.log)]
    weight = own.body / Mul(*logs)
    is_law = is_a(weight, Head.CALL, Head.INDEX) and weight.letter.lower() in ("p", "q")
    if not (
        is_law and weight.parts[1:] == own.bound and _is_over_all(own) and goal.gap.has(sympy.log)
    ):
        return
    if any(
        weight.family in names_in(f.claim.gap) and f.claim.sign == "="
        for f in goal.premises.facts
        if f.places and f.status is not Status.ASSERTED
    ):
        return
    adds_up = ZeroComparison(own.with_body(weight) - 1, "=")
    if not logs:
        yield by_convention(total, sympy.S.One, is_guess=True)
    elif len(logs) == 1 and goal.sign != "=" and weight in atoms_in(logs[0]):
        value = sympy.log(own.with_body(weight * logs[0].args[0]))
        yield goal.guessing(Rule.WEIGHTS, total, value, ABOVE, adds_up)


def _under(mean: Atom, old: Expr, new: Expr) -> Atom | None:
    """The mean under a new law, if it was under the old."""
    subscript = mean.parts[0]
    named = [part for part in subscript.parts if part != 0] if is_a(subscript, Head.OPAQUE) else []
    if old not in (subscript, *named[:1]) or mean.parts[1] != 1 or not isinstance(old, Atom):
        return None
    return mean.with_parts(substituted(mean.parts[0], {old: new}), *mean.parts[1:])


def _by_a_change_of_measure(goal: Goal, call: Atom) -> Iterator[Replacement]:
    """KL(Q, P) is at least the mean of f under Q, less the log of that of exp(f) under P."""
    posterior, prior = call.parts[1:]
    for mean in goal.atoms(Head.MEAN):
        other = _under(mean, prior, posterior) if isinstance(mean.body, sympy.exp) else None
        if other is not None:
            value = other.with_body(mean.body.args[0]) - sympy.log(mean)
            yield goal.lemma(Rule.DONSKER_VARADHAN, call, value, BELOW, cost=0.5)


def _by_pinsker(goal: Goal, call: Atom) -> Iterator[Replacement]:
    first, second = call.parts[1:]
    distances: list[Expr] = []
    for atom in goal.atoms(Head.CALL, Head.NORM):
        if atom.is_a(Head.CALL) and {*atom.parts[1:]} == {first, second} and atom != call:
            distances += [atom] * bool(_spelling(atom.parts[0]) & _VARIATION)
        elif atom.is_a(Head.NORM) and atom.parts[0] in (first - second, second - first):
            script = _spelling(Atom(Head.INDEX, "_", (name("norm"), atom.parts[1])))
            distances += [atom / 2] if atom.parts[1] == 1 else [atom] * bool(script & _VARIATION)
    is_of_numbers = set(atoms_in(first - second)) <= set(goal.atoms())
    for distance in distances or [first - second] * is_of_numbers:
        yield goal.lemma(Rule.PINSKER, call, 2 * distance**2, BELOW)
