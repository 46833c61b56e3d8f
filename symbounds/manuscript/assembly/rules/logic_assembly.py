"""The steps that go unsaid: facts, arithmetic, equals for equals, and cases."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import sympy

from symbounds.catalog.steps.links import supremum_lemmas
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import is_binder
from symbounds.manuscript.assembly.context import STATED, ProofContext
from symbounds.manuscript.assembly.equations import (
    Exchange,
    NotAssembledError,
    by,
    chained,
    left,
    right,
    same,
)
from symbounds.manuscript.assembly.places import Place, no_lemma
from symbounds.manuscript.assembly.translation import COORDINATE, ZERO, Bindings
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.step_atoms import Atom, atoms_in, substituted
from symbounds.manuscript.justification.proofs import LinkStep, Rule
from symbounds.terms.logic import EQUAL, NOT, for_all
from symbounds.terms.matching import match_shape
from symbounds.terms.substitution import apply, spine, substitute
from symbounds.terms.sympy_view import atoms
from symbounds.terms.tree import AT_LEAST, AT_MOST, Application, Term, Variable


def given(step: LinkStep, place: Place, claim: Term | None = None) -> Theorem:
    """A fact, at the arguments at which it is used. The kernel checks its guards."""
    assert step.fact is not None
    claim, values = claim or place.goal(step), dict(step.values)
    outcomes = {place.bindings.values.get(kind) for kind in place.translation.kinds}
    if step.fact.is_likely and not claim.variables.isdisjoint(outcomes):
        raise NotAssembledError("a fact that is only likely does not hold for every outcome")
    own = (ZeroComparison(substituted(gap, values), sign) for gap, sign in step.fact.guards)
    guards = [place.translation.claim(guard, place.bindings) for guard in own]
    theorem, shown = place.context.taken(for_all([], claim, guards), STATED), place.premises(step)
    for guard in guards:
        theorem = kernel.modus_ponens(theorem, place.conclude(guard, *shown))
    return theorem


def supposed(step: LinkStep, place: Place) -> Theorem:
    return _as_supposed(place.goal(step), place)


def _as_supposed(goal: Term, place: Place) -> Theorem:
    """One supposition at a time, since in a case that cannot arise they contradict each other."""
    near = place.context.near(goal)
    alike = (each for each in near if set(atoms(each.conclusion)) == set(atoms(goal)))
    shown = (place.context.follows(goal, [each]) for each in alike)
    return next(filter(None, shown), None) or place.conclude(goal, *near)


def from_premises(step: LinkStep, place: Place) -> Theorem:
    return place.conclude(place.goal(step), *place.premises(step))


def by_cases(claim: Term, place: Place, branch: Callable[[bool, Place], Theorem]) -> Theorem:
    """What holds both if a claim does and if it does not."""
    cases = {True: claim, False: NOT(claim)}
    shown = (kernel.discharge(c, branch(holds, place.supposing(c))) for holds, c in cases.items())
    return by(supremum_lemmas.CASES, *shown)


def cases(step: LinkStep, place: Place) -> Theorem:
    if step.part is None:
        return from_premises(step, place)
    return _of_event(step, place) if isinstance(step.part, Atom) else _of_kink(step, place)


def _of_event(step: LinkStep, place: Place) -> Theorem:
    goal, indicator = place.goal(step), place.number(step.part)

    def branch(holds: bool, inside: Place) -> Theorem:
        own = step.premises[not holds]
        shown = inside.proof(own.premises[0])
        if own.premises[0].claim != own.claim:
            return _from_absurdity(goal, shown, inside)
        value = inside.context.lookup(EQUAL(indicator, place.number(sympy.Integer(holds))))
        value = value or by(supremum_lemmas.HOLDS, kernel.assume(indicator.parts[0]))
        return inside.concluding.with_value(goal, inside.context, value, shown)

    return by_cases(indicator.parts[0], place, branch)


def _from_absurdity(goal: Term, shown: Theorem, place: Place) -> Theorem:
    """Anything, from a comparison whose opposite was supposed."""
    claim = shown.conclusion
    assert isinstance(claim, Application)
    opposite = supremum_lemmas.OPPOSITES[claim.operator](*claim.parts)
    denied = _as_supposed(opposite, place)
    return by(supremum_lemmas.ABSURDITIES[claim.operator], shown, denied, Q=goal)


def _of_kink(step: LinkStep, place: Place) -> Theorem:
    """A modulus, a maximum or a minimum is one of its two branches."""
    part = step.part
    assert part is not None
    branches = (part.args[0], -part.args[0]) if isinstance(part, sympy.Abs) else part.args
    first, second = map(place.number, branches)
    is_first = first <= second if isinstance(part, sympy.Min) else first >= second

    def branch(holds: bool, inside: Place) -> Theorem:
        case = kernel.assume(is_first if holds else NOT(is_first))
        case = (
            case
            if holds
            else by(supremum_lemmas.DENIALS[AT_MOST if is_first.is_a(AT_MOST) else AT_LEAST], case)
        )
        value = inside.context.equal(place.number(part), first if holds else second, [case])
        shown = inside.proof(step.premises[not holds])
        return inside.concluding.with_value(place.goal(step), inside.context, value, shown)

    return by_cases(is_first, place, branch)


def rewriting(step: LinkStep, place: Place) -> Theorem:
    goal = place.goal(step)
    if step.part is not None:
        *rest, reason = place.premises(step)
        equation = place.conclude(EQUAL(place.number(step.part), place.number(step.value)), reason)
        return place.concluding.with_value(goal, place.context, equation, *rest)
    if pairs := _differing_parts(step):
        shown = zip(pairs, place.premises(step), strict=True)
        own = (place.conclude(EQUAL(*map(place.number, pair)), each) for pair, each in shown)
        equations = {left(each): each for each in own}
        exchange = Exchange(goal, equations.__getitem__, equations.__contains__, is_deep=True)
        return exchange.backwards(place.conclude(exchange.after))
    unfolding = _RewritingReplay(
        place, [rule for each in step.premises[1:] for rule in _rules(each, place)]
    )
    exchange = unfolding.of_atoms(goal, place.context)
    return exchange.backwards(place.conclude(exchange.after, place.proof(step.premises[0])))


def _differing_parts(step: LinkStep) -> list[tuple[sympy.Expr, sympy.Expr]]:
    """The arguments of two atoms, if the step equates those atoms by them."""
    gap, about = step.claim.gap, atoms_in(step.claim.gap)
    if len(about) != 2 or gap not in (about[0] - about[1], about[1] - about[0]):
        return []
    one, other = about if gap == about[1] - about[0] else about[::-1]
    pairs = [(a, b) for a, b in zip(one.parts, other.parts, strict=False) if a != b]
    return pairs if [b - a for a, b in pairs] == [p.claim.gap for p in step.premises] else []


@dataclass(frozen=True)
class _Rule:
    """An equation of the text, which `step` cites, for whatever fits the `pattern` of its subject.

    The variables that the pattern leaves open are in `place`. For a vector, `coordinate` is one.
    """

    step: LinkStep
    place: Place
    pattern: Term
    value: Term
    claim: Term
    free: frozenset[Variable]

    def at(self, atom: Term, context: ProofContext, outcomes: Bindings) -> Theorem | None:
        fixed: dict[Variable, Term] = {v: v for v in self.pattern.variables - self.free}
        for kind in self.place.translation.kinds:
            (hole,) = self.place.bindings.values[kind].variables
            fixed[hole] = self.place.translation.outcome(kind, outcomes)
        if (values := match_shape(self.pattern, atom, fixed)) is None:
            return None
        bound = {key: substitute(term, values) for key, term in self.place.bindings.values.items()}
        here = replace(self.place, context=context, bindings=self.place.bindings.given(bound))
        fact = given(self.step, here, substitute(self.claim, values))
        return context.equal(atom, substitute(self.value, values), [fact])


def _rules(step: LinkStep, place: Place) -> Iterator[_Rule]:
    """For the subject as a vector, and as a number."""
    names, ledger, translation = step.variables, place.context.ledger, place.translation
    while step.rule is not Rule.GIVEN:
        if step.rule not in (Rule.REWRITING, Rule.NORMAL_FORM):
            raise no_lemma(step)
        step = step.premises[0]
    assert step.fact is not None and step.fact.subject is not None
    subject = substituted(step.fact.subject, dict(step.values))
    holes = {key: ledger.local("x") for key in (*names, *translation.kinds)}
    place, k = replace(place, bindings=place.bindings.given(holes)), ledger.local("k")
    for read in (partial(translation.vector, at=place.bindings, coordinate=k), place.number):
        pattern = read(subject)
        if spine(pattern)[0] == COORDINATE or read == place.number:
            value, claim = read(subject - step.claim.gap), EQUAL(read(step.claim.gap), ZERO)
            yield _Rule(step, place, pattern, value, claim, frozenset([k, *holes.values()]))


@dataclass(frozen=True)
class _RewritingReplay:
    place: Place
    rules: list[_Rule]

    def of_atoms(self, term: Term, context: ProofContext) -> Exchange:
        return Exchange(term, partial(self._atom, context=context))

    def _atom(self, atom: Term, context: ProofContext) -> Theorem:
        if equation := next(
            filter(None, (rule.at(atom, context, self.place.bindings) for rule in self.rules)), None
        ):
            return equation
        needed = (rule.pattern.variables - rule.free for rule in self.rules)
        if not any(variables <= atom.variables for variables in needed):
            return same(atom)
        head, arguments = spine(atom)
        name = arguments[0] if head in self.place.translation.named_first else None

        def argument(term: Term) -> Theorem:
            return same(term) if term is name else self.of_atoms(term, context).equation

        equation = Exchange.of_arguments(atom, argument).equation
        if not is_binder(atom):
            return equation
        head, function = right(equation).parts
        binder = self.place.concluding.binder(head, context)
        inside, x = binder.entering(function)
        kind = self.place.translation.kind_under.get(spine(head)[0])
        place = replace(self.place, bindings=self.place.bindings.given({kind: x} if kind else {}))
        body = _RewritingReplay(place, self.rules).of_atoms(apply(function, x), inside)
        return chained(equation, binder.congruent(inside, body.equation))
