"""The largest variance on a range, and the tail bounds, by what the search recorded of them."""

from symbounds.catalog.steps.links import chances, supremum_lemmas
from symbounds.catalog.vocabulary import link_terms as w
from symbounds.derivation.tactics.applying import conjuncts
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.binder_theorems import ONE, Binder
from symbounds.manuscript.assembly.context import DEFINED, function_of
from symbounds.manuscript.assembly.equations import NotAssembledError, by
from symbounds.manuscript.assembly.places import Place, no_lemma, part_of
from symbounds.manuscript.assembly.rules.probability_assembly import independent_family
from symbounds.manuscript.elaboration.step_atoms import Atom, Head, renamed
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.terms.logic import EQUAL, NOT, Citation
from symbounds.terms.real_functions import ABS, EXP
from symbounds.terms.substitution import apply
from symbounds.terms.tree import Application, Term

_CHERNOFF = {
    (1, False): chances.CHERNOFF_UPPER,
    (-1, False): chances.CHERNOFF_LOWER,
    (1, True): chances.LOOSE_UPPER,
    (-1, True): chances.LOOSE_LOWER,
    (0, True): chances.LOOSE_TWO_SIDED,
}
"""By the side of the tail, which is 0 for both, and by whether the bound is loosened."""


def popoviciu(step: LinkStep, place: Place) -> Theorem:
    atom = renamed(part_of(step), step.variables)
    mean, f = place.binder(Atom(Head.MEAN, atom.label, atom.parts, atom.bound))
    inside, x = place.entering(atom)
    above, below = (premise.claim.gap for premise in step.premises)
    low, high = place.number(atom.body - above), place.number(atom.body + below)
    shown = inside.premises(step)
    premises = (
        *_with_variance(mean, f),
        inside.for_each(low <= apply(f, x), shown[0]),
        inside.for_each(apply(f, x) <= high, shown[1]),
    )
    instance = by(chances.POPOVICIU, *premises, f=f, a=low, b=high, **mean.values)
    return place.conclude(place.goal(step), instance)


def _with_variance(mean: Binder, f: Term) -> tuple[Theorem, ...]:
    x = mean.context.ledger.local("w")
    square = function_of(x, (apply(f, x) - mean.head(f)) ** 2)
    return mean.expectation, mean.admitted(f), mean.admitted(square)


class _TailStep:
    """A step whose first premises are `ranges`, which hold at every outcome.

    The others are guards, but for a last one that may equate the variable with a sum.
    """

    def __init__(self, step: LinkStep, place: Place, ranges: int = 0) -> None:
        self.step, self.place, chance = step, place, part_of(step)
        self.about = {name.label: value for name, value in step.values}
        self.mean, self.f = place.binder(chance.with_body(self.about["variable"]))
        self.inside, self.x = place.entering(chance)
        self.value, self.side = apply(self.f, self.x), place.number(self.about["side"])
        self.is_defined = self.about.get("sum", self.about["variable"]) != self.about["variable"]
        guards = step.premises[ranges : len(step.premises) - self.is_defined]
        self.guards = [place.proof(each) for each in guards]

    def number(self, name: str) -> Term:
        return self.place.number(self.about[name])

    def shown(self, claim: Term) -> Theorem:
        return self.place.conclude(claim, *self.guards)

    @property
    def deviation(self) -> Term:
        """From the mean, towards the tail."""
        gap = self.value - self.mean.head(self.f)
        return self.side * gap if self.about["side"] else ABS(gap)

    @property
    def is_side(self) -> list[Theorem]:
        return [self.place.conclude(EQUAL(self.side**2, ONE))] if self.about["side"] else []

    def by(self, lemma: Citation, tail: Term, *premises: Theorem, **values: Term) -> Theorem:
        """The step, by a lemma for an event in which the claim `tail` holds."""
        step, mean, x = self.step, self.mean, self.x
        indicator = self.place.binder(part_of(step))[1]
        if not apply(indicator, x).is_a(w.INDICATOR):
            raise no_lemma(step)
        (event,), admitted, facts = apply(indicator, x).parts, mean.admitted(indicator), []
        assert isinstance(event, Application)
        holds = kernel.assume(event)
        if step.claim.gap.coeff(step.part) > 0:
            own = {**mean.values, "B": function_of(x, event)}
            admitted, rest = conjuncts(by(chances.COMPLEMENT, mean.expectation, admitted, **own))
            holds = by(supremum_lemmas.DENIALS[event.operator], kernel.assume(NOT(event)))
            event, facts = NOT(event), [rest]
        within = self.place.supposing(event).conclude(tail, holds, *self.guards)
        each = kernel.generalise(x, kernel.discharge(event, within))
        values = {**mean.values, "B": function_of(x, event), "f": self.f, "p": self.side, **values}
        instance = by(lemma, admitted, each, *premises, **values)
        return self.place.conclude(self.place.goal(step), instance, *facts, *self.guards)

    def of_a_sum(self) -> tuple[list[Theorem], dict[str, Term]]:
        """That the variable is a sum of independent terms in ranges, and the lemmas' values."""
        step, place, mean, total = self.step, self.place, self.mean, self.about.get("sum")
        if not isinstance(total, Atom):
            raise NotAssembledError("the lemmas know a binomial variable only as a sum")
        binder, (among, i) = place.binder(total)[0], place.entering(total)
        averaged = part_of(step).with_body(total.body)
        (here, term), (inside, x) = among.binder(averaged), among.entering(averaged)
        above, below = (premise.claim.gap for premise in step.premises[:2])
        low, high = among.number(total.body - above), among.number(total.body + below)
        tilts, t = among.context.entering(w.ANYTHING, "t")
        tilted = function_of(x, EXP(t * apply(term, x)))
        each = (
            here.admitted(term),
            tilts.leaving(place.concluding.binder(mean.head, tilts).admitted(tilted)),
            inside.for_each(low <= apply(term, x), inside.proof(step.premises[0])),
            inside.for_each(apply(term, x) <= high, inside.proof(step.premises[1])),
        )
        definition = map(self.inside.proof, step.premises[-1:] * self.is_defined)
        family = function_of(i, term)
        premises = [
            *(mean.expectation, binder.finite, independent_family(mean, binder.members, family)),
            self.inside.for_each(EQUAL(self.value, self.inside.number(total)), *definition),
            *map(among.context.leaving, each),
        ]
        ends = {"g": function_of(i, low), "h": function_of(i, high)}
        return premises, {"A": binder.members, "X": family, **ends}


def markov(step: LinkStep, place: Place) -> Theorem:
    tail = _TailStep(step, place, ranges=1)
    mean, inside, c = tail.mean, tail.inside, tail.number("level")
    sign = inside.for_each(tail.value >= 0, inside.proof(step.premises[0]))
    premises = mean.expectation, mean.admitted(tail.f), sign, tail.shown(c > 0)
    return tail.by(chances.MARKOV, c <= tail.value, *premises, c=c)


def by_the_variance(step: LinkStep, place: Place) -> Theorem:
    """Chebyshev's inequality for both tails, and Cantelli's for one."""
    tail = _TailStep(step, place)
    c, lemma = tail.number("distance"), chances.CANTELLI if tail.is_side else chances.CHEBYSHEV
    premises = *_with_variance(tail.mean, tail.f), tail.shown(c > 0), *tail.is_side
    return tail.by(lemma, c <= tail.deviation, *premises, c=c)


def hoeffding(step: LinkStep, place: Place) -> Theorem:
    tail = _TailStep(step, place, ranges=2)
    (premises, values), c = tail.of_a_sum(), tail.number("distance")
    i = place.context.ledger.local("i")
    squares = function_of(i, (apply(values["h"], i) - apply(values["g"], i)) ** 2)
    widths = place.concluding.forms[0].of_atoms(w.SUM_OVER(values["A"])(squares) > 0, place.context)
    wide = widths.backwards(place.context.granted(widths.after, DEFINED))
    tail.guards.append(wide)
    premises += tail.shown(c >= 0), wide, *tail.is_side
    lemma = chances.HOEFFDING if tail.is_side else chances.HOEFFDING_TWO_SIDED
    return tail.by(lemma, c <= tail.deviation, *premises, c=c, **values)


def chernoff(step: LinkStep, place: Place) -> Theorem:
    tail = _TailStep(step, place, ranges=2)
    (premises, values), b, side = tail.of_a_sum(), tail.number("mean"), int(tail.about["side"])
    a = place.number(tail.about["distance"] / tail.about["mean"])
    premises += tail.shown(EQUAL(tail.mean.head(tail.f), b)), tail.shown(a > 0)
    lemma = _CHERNOFF[side, bool(tail.about["is_loose"])]
    premises += [tail.shown(a < 1)] if lemma is chances.CHERNOFF_LOWER else []
    deviation = (ABS(tail.value - b), tail.value - b, b - tail.value)[side]
    return tail.by(lemma, a * b <= deviation, *premises, a=a, b=b, **values)
