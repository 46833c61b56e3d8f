"""The theorem of a whole link, and what it takes for granted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.compatibility import require_compatible
from symbounds.manuscript.assembly.concluding import Concluding
from symbounds.manuscript.assembly.context import STATED, Ledger, ProofContext
from symbounds.manuscript.assembly.equations import NotAssembledError
from symbounds.manuscript.assembly.places import Place
from symbounds.manuscript.assembly.rules import (
    inequalities,
    known_laws,
    logic_assembly,
    order_assembly,
    pascal,
    probability_assembly,
    range_assembly,
    sample_points,
    tail_bounds,
    weighting,
)
from symbounds.manuscript.assembly.translation import Bindings, Translation
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import INFINITY, Head, atoms_in, is_fresh, names_in
from symbounds.manuscript.justification.proofs import LinkStep, ProvedLink, Rule
from symbounds.terms.logic import EQUAL
from symbounds.terms.substitution import IllFormedError
from symbounds.terms.tree import ABOVE, AT_LEAST, AT_MOST, BELOW, DIFFERENT

_SIGNS = {"<=": AT_MOST, "<": BELOW, ">=": AT_LEAST, ">": ABOVE, "=": EQUAL, "!=": DIFFERENT}
_RANGES = "names have the ranges that the text gives them"
_RULES: dict[Rule, Callable[[LinkStep, Place], Theorem]] = {
    Rule.GIVEN: logic_assembly.given,
    Rule.SUPPOSED: logic_assembly.supposed,
    Rule.ARITHMETIC: logic_assembly.from_premises,
    Rule.NORMAL_FORM: logic_assembly.from_premises,
    Rule.LINEARITY: logic_assembly.from_premises,
    Rule.VARIANCE: logic_assembly.from_premises,
    Rule.REWRITING: logic_assembly.rewriting,
    Rule.CASES: logic_assembly.cases,
    Rule.SIGN: order_assembly.sign,
    Rule.TERMWISE: order_assembly.termwise,
    Rule.EVENTS: order_assembly.termwise,
    Rule.LEAST_BOUND: order_assembly.every_member,
    Rule.MEMBER: order_assembly.member,
    Rule.UNION: order_assembly.member,
    Rule.JENSEN: inequalities.jensen,
    Rule.CAUCHY_SCHWARZ: inequalities.cauchy_schwarz,
    Rule.TRIANGLE: inequalities.triangle,
    Rule.DUAL_NORM: inequalities.over_a_ball,
    Rule.INDEPENDENCE: probability_assembly.independence,
    Rule.SIGNS: probability_assembly.signs,
    Rule.SYMMETRY: probability_assembly.symmetry,
    Rule.HOEFFDING: probability_assembly.hoeffding,
    Rule.CONDITIONING: probability_assembly.conditioning,
    Rule.CHANGE_OF_MEASURE: probability_assembly.change_of_measure,
    Rule.NORMS: inequalities.ordered_norms,
    Rule.WEIGHTS: weighting.weights,
    Rule.CONVEXITY: weighting.convexity,
    Rule.EXPONENTIAL: weighting.below_an_exponential,
    Rule.AM_GM: weighting.am_gm,
    Rule.DONSKER_VARADHAN: weighting.donsker_varadhan,
    Rule.COIN: known_laws.coin,
    Rule.IDENTICAL: known_laws.identical,
    Rule.VALUES: known_laws.over_values,
    Rule.LABELS: sample_points.labels,
    Rule.NEIGHBOURS: sample_points.neighbours,
    Rule.POPOVICIU: tail_bounds.popoviciu,
    Rule.MARKOV: tail_bounds.markov,
    Rule.CHEBYSHEV: tail_bounds.by_the_variance,
    Rule.CANTELLI: tail_bounds.by_the_variance,
    Rule.HOEFFDING_SUM: tail_bounds.hoeffding,
    Rule.CHERNOFF: tail_bounds.chernoff,
    Rule.PASCAL: pascal.by_the_row_above,
    Rule.BINOMIAL: pascal.below_a_power,
    Rule.RANGE: range_assembly.changed,
    Rule.SERIES: range_assembly.known_sum,
}


class Assembled(NamedTuple):
    """`standing` says in words which of the theorem's hypotheses are neither facts nor guesses."""

    theorem: Theorem
    standing: tuple[str, ...]


def assembled(proved: ProvedLink) -> Assembled:
    """The kernel's theorem that the link holds, by the search's proof of it."""
    left, sign, right, proof, randomness, facts = proved
    steps, ledger = list(proof.walk()), Ledger()
    if missing := next((step for step in steps if step.rule not in _RULES), None):
        raise NotAssembledError(f"there is no lemma for {missing.rule.value.strip('()')}")
    translation = Translation((left, right, *(s.claim.gap for s in steps)), randomness, ledger)
    place = Place(Concluding(translation), ProofContext(ledger), Bindings(), _Steps())
    link = _SIGNS[sign](place.number(left), place.number(right))
    place = replace(place, context=place.context.knowing(*map(place.proof, _about_names(steps))))
    ledger.at_hand += _ranges(facts, place)
    for step in filter(_gives_signs, steps):
        with suppress(NotAssembledError):
            place.proof(step)
    theorem = place.conclude(link, place.proof(proof))
    if theorem.conclusion != link or not set(theorem.hypotheses) <= ledger.reasons.keys():
        raise IllFormedError("the theorem is not that of the link")
    require_compatible(theorem.hypotheses, ledger)
    reasons = dict.fromkeys(ledger.reasons[each] for each in theorem.hypotheses)
    return Assembled(theorem, tuple(reason for reason in reasons if reason != STATED))


def _about_names(steps: list[LinkStep]) -> Iterator[LinkStep]:
    """The ranges of plain names that the proof uses anywhere, which side conditions may need."""
    for step in steps:
        about = atoms_in(step.claim.gap)
        is_plain = all(atom.is_a(Head.NAME) and not is_fresh(atom) for atom in about)
        if step.rule is Rule.GIVEN and not step.premises and is_plain and step.claim.sign != "=":
            yield step


def _gives_signs(step: LinkStep) -> bool:
    """Whether it shows a base to be positive, which the steps before it may need."""
    return step.rule is Rule.AM_GM and not any(map(is_fresh, names_in(step.claim.gap)))


def _ranges(facts: Sequence[Fact], place: Place) -> Iterator[Theorem]:
    """The ranges that the text gives plain names, which the proof may have done without."""
    for fact in facts:
        about = atoms_in(fact.claim.gap)
        is_plain = all(atom.is_a(Head.NAME) and atom != INFINITY for atom in about)
        is_range = fact.status is Status.ASSUMED and fact.claim.sign in (">", ">=")
        if is_plain and is_range and not (fact.guards or fact.is_likely):
            claim = place.translation.claim(fact.claim, place.bindings)
            yield place.context.taken(claim, _RANGES)


class _Steps:
    """The theorem of each step, made once for each place in which it is used."""

    def __init__(self) -> None:
        self._made: dict[tuple[object, ...], Theorem] = {}

    def __call__(self, step: LinkStep, place: Place) -> Theorem:
        key = step, place.context.known, frozenset(place.bindings.values.items())
        if key not in self._made:
            self._made[key] = _RULES[step.rule](step, place)
        return self._made[key]
