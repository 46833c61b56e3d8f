"""Choose among the candidates: an equal theorem, a stronger one, or one that is a slip away.

Floats order the candidates. Acceptance needs a proof, and an alarm needs an exact witness and a
claim so near the theorem that it can hardly be a different result.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations

import sympy

from symbounds.algebra.strategy import DEFAULT_BUDGET
from symbounds.manuscript.findings import ACCEPTED, Evidence, Finding, Verdict
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import Claim, ClaimShape
from symbounds.manuscript.recognition.claims.free_rates import at_the_best_rate
from symbounds.manuscript.recognition.claims.known_moments import (
    in_units_of_the_mean,
    with_variance_named,
)
from symbounds.manuscript.recognition.claims.moments import VALUE
from symbounds.manuscript.recognition.claims.thresholds import with_threshold_named
from symbounds.manuscript.recognition.claims.uniform_forms import other_forms
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.search.candidates import Candidates
from symbounds.manuscript.recognition.search.near_theorems import NearTheorem, shortlist
from symbounds.manuscript.recognition.search.typical_points import seems_equal
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, by_name
from symbounds.manuscript.recognition.verdicts.alarms import Alarms
from symbounds.manuscript.recognition.verdicts.author_symbols import Writer, in_words
from symbounds.manuscript.recognition.verdicts.doubts import Fit, first_doubt
from symbounds.manuscript.recognition.verdicts.hypothesis_status import Hypotheses, Support
from symbounds.manuscript.recognition.verdicts.instance import (
    SHORT_BUDGET,
    Instance,
    ProvedRelation,
    instance_of,
)
from symbounds.manuscript.recognition.verdicts.intent import Intent
from symbounds.manuscript.recognition.verdicts.joint_findings import accepted_together
from symbounds.manuscript.recognition.verdicts.wording import Wording

# Limits on the cost of a binding. The search widens only if the plainer ones settle nothing.
_OBVIOUS, _USUAL, _PLAIN, _FAR_FETCHED = 0.3, 0.6, 0.8, 2.6
_ATTEMPTS = 3
_GROSS = 0.9  # a smaller slip is seldom broken by the small samples that are searched


def judge(claim: Claim, setting: Setting) -> Finding | None:
    """The verdict, or None if the claim is not one that we know."""
    claim = with_variance_named(with_threshold_named(claim, setting), setting)
    finding = _Judge(claim, setting).verdict() or _side_by_side(claim, setting)
    if finding is None or finding.verdict is Verdict.UNDECIDED:
        forms = (*other_forms(claim, setting), *in_units_of_the_mean(claim, setting))
        others = filter(None, (judge(other, setting) for other in forms))
        finding = next((other for other in others if other.is_checked), finding)
    if (finding is None or finding.verdict is Verdict.UNDECIDED) and claim.free_rate is None:
        finding = _at_the_best_rate(claim, setting) or finding
    if finding is None or finding.verdict is Verdict.UNSUPPORTED:
        finding = _with_growth_for_size(claim, setting) or finding
    return finding or _with_letters_confused(claim, setting)


def _at_the_best_rate(claim: Claim, setting: Setting) -> Finding | None:
    for tuned in at_the_best_rate(claim, setting):
        finding = judge(tuned, setting)
        if not (finding and finding.is_checked and tuned.free_rate):
            continue
        if tuned.free_rate.is_claimed or not finding.flagged:
            rate = in_words(setting.reader.atoms[tuned.free_rate.rate].latex)
            message = f"at the best {rate}, it {'is ' * (finding.verdict is Verdict.MATCHES)}"
            return replace(finding, message=message + finding.message, suggestion=None)
    return None


def _side_by_side(claim: Claim, setting: Setting) -> Finding | None:
    """A relative error on both sides, as two tails that each get half of its chance."""
    subject, true = claim.subject, claim.subject.true
    if not (subject.two_sided and claim.failure is not None and true) or subject.signed == 0:
        return None
    is_relative = subject.empirical is not None and true.symbol in claim.symbols
    if not (is_relative or subject.kind == "mean_square") or claim.backwards or subject.uniform:
        return None
    sides, is_enough_for_one = [], False
    for expr in (subject.signed, -subject.signed):
        side = subject.side if is_relative else -int(expr.coeff(true.symbol))
        one = replace(subject, expr=expr, two_sided=False, side=side)
        half = replace(claim, subject=one, failure=claim.failure / 2)
        sides.append(finding := _Judge(half, setting).verdict())
        # Half of the chance is only our way to share it; one tail may have all of it.
        whole = replace(half, failure=claim.failure)
        alone = _Judge(whole, setting).verdict() if finding and finding.flagged else None
        if alone and alone.verdict is Verdict.UNSUPPORTED:
            details = (*alone.details, "this is one of its two tails")
            return replace(alone, details=details, suggestion=None)
        is_enough_for_one |= alone is not None and alone.verdict in ACCEPTED
    lower, upper = sides
    if is_enough_for_one and lower and upper and lower.flagged and upper.flagged:
        message = "the event has two tails, and this is enough for only one of them"
        flagged = Finding(
            upper.span, Verdict.UNSUPPORTED, message, f"{lower.theorem}+{upper.theorem}"
        )
        return replace(flagged, assumptions=upper.assumptions, uses=upper.uses)
    if not (lower and upper and lower.evidence and upper.evidence):
        return None
    both = Evidence(
        lower.evidence.derive, (*lower.evidence.inequalities, *upper.evidence.inequalities)
    )
    message = "follows from the bounds on its two tails, by a union bound"
    return replace(accepted_together((lower, upper), message), evidence=both)


def _with_letters_confused(claim: Claim, setting: Setting) -> Finding | None:
    """A claim that would be a theorem, if two of its letters were one."""
    if not claim.subject.certain or claim.backwards or claim.is_open or claim.inverse:
        return None
    atoms = [setting.reader.atoms[s] for s in by_name(claim.symbols - {SIZE})]
    bare = [atom for atom in atoms if not (atom.node.below or atom.node.marks)]
    for typed, meant in permutations(bare, 2):
        if (typed.letter, meant.letter) not in notation.CONFUSED:
            continue
        change = {typed.symbol: meant.symbol}
        failure = claim.failure and claim.failure.xreplace(change)
        merged = replace(claim, value=claim.value.xreplace(change), failure=failure)
        if found := _Judge(merged, setting).obvious_match():
            message = f"this is {found.message}, but for {typed.latex} in place of {meant.latex}"
            flagged = Finding(found.span, Verdict.UNSUPPORTED, message, found.theorem)
            return replace(
                flagged, suggestion=found.read_as, assumptions=found.assumptions, uses=found.uses
            )
    return None


def _with_growth_for_size(claim: Claim, setting: Setting) -> Finding | None:
    """The bound for a finite class, with a growth function where the size of the class belongs.

    The sample decides which members differ on it, so a union bound over those needs a ghost sample.
    """
    atoms, subject = setting.reader.atoms, claim.subject
    counts = [atoms[s] for s in claim.symbols - {SIZE} if "growth" in atoms[s].sorts]
    is_of_risks = subject.certain and subject.true is not None and subject.scale == "risk"
    if len(counts) != 1 or not is_of_risks or claim.backwards or claim.is_open or claim.inverse:
        return None
    if setting.context.mentions("wishful") or setting.context.mentions("fixed_points"):
        return None
    # At the number of all the points that there are, it does count the members.
    points = counts[0].hint("m")
    if points is None or not points.free_symbols <= claim.symbols:
        return None
    size = sympy.Symbol(f"{counts[0].symbol.name} as a size")
    atoms[size] = replace(counts[0], symbol=size, sorts=("cardinality",), hints=())
    change = {counts[0].symbol: size}
    failure = claim.failure and claim.failure.xreplace(change)
    found = _Judge(replace(claim, value=claim.value.xreplace(change), failure=failure), setting)
    finite = found.verdict()
    if finite is None or finite.verdict is not Verdict.MATCHES:
        return None
    message = f"this is {finite.message}, with the growth function for the size of the class"
    details = ("a union bound over the growth function needs a ghost sample, and larger constants",)
    return Finding(finite.span, Verdict.UNSUPPORTED, message, finite.theorem, details=details)


def _by_cost(bindings: Iterable[Binding]) -> list[Binding]:
    return sorted(bindings, key=lambda binding: binding.cost)


def _is_usual(binding: Binding) -> bool:
    return not (binding.last_resort or binding.doubt)


class _Judge:
    def __init__(self, claim: Claim, setting: Setting) -> None:
        self.claim, self.setting = claim, setting
        self.intent, self.candidates = Intent(claim, setting), Candidates(claim, setting)
        self.alarms = Alarms(claim, setting)

    def verdict(self) -> Finding | None:
        if self.intent.rules_out_all:
            return None
        finding, is_settled = self.within(_PLAIN)
        return finding if is_settled else self.within(_FAR_FETCHED)[0] or finding

    def obvious_match(self) -> Finding | None:
        """The verdict if the claim equals a theorem with nothing guessed."""
        found = self.candidates.found(_OBVIOUS, chains=False)
        equal = [b for b in found if seems_equal(b) and not any(o.guessed for o in b.options)]
        finding = None if self.intent.rules_out_all else self.equal(_by_cost(equal))
        return finding if finding and finding.verdict is Verdict.MATCHES else None

    def within(self, limit: float) -> tuple[Finding | None, bool]:
        """The verdict within a limit of cost, and whether it rests on a theorem that is near."""
        equal, others = self.sorted_out(limit)
        finding = self.equal(list(filter(_is_usual, equal)))
        if self.claim.backwards or (finding and finding.verdict is not Verdict.UNDECIDED):
            return finding, finding is not None
        comparisons = shortlist(b for b in others if self.intent.is_meant(b, exactly=False))
        best = self.looser(comparisons)
        if not (best and best.verdict is Verdict.WEAKER):
            doubtful = self.equal([binding for binding in equal if not _is_usual(binding)])
            beyond = self.beyond_its_range(equal, others) if finding else None
            best = beyond or finding or doubtful or self.slip(comparisons) or best
        return best, best is not None and any(comparison.is_near for comparison in comparisons)

    def sorted_out(self, limit: float) -> tuple[list[Binding], list[Binding]]:
        """The bindings under which the claim seems equal to the theorem, and the others."""
        found = self.candidates.found(limit, chains=False)
        equal = list(filter(seems_equal, found))
        if not any(binding.cost <= _USUAL and _is_usual(binding) for binding in equal):
            chains = self.candidates.found(limit, chains=True)
            found, equal = found + chains, equal + list(filter(seems_equal, chains))
        meant = (binding for binding in equal if self.intent.is_meant(binding, exactly=True))
        return _by_cost(meant), _by_cost(binding for binding in found if binding not in equal)

    def instance(self, binding: Binding) -> Instance | None:
        return instance_of(binding, self.claim, self.setting)

    def doubt(self, binding: Binding) -> str:
        return first_doubt(Fit(self.claim, self.setting, binding))

    def equal(self, bindings: list[Binding]) -> Finding | None:
        unproved = None
        bindings = sorted(bindings, key=lambda binding: self.intent.tuned(binding) is not None)
        for instance in filter(None, map(self.instance, bindings[: 2 * _ATTEMPTS])):
            binding, words, proof = instance.binding, Wording(instance), instance.proof(equal=True)
            if not isinstance(proof, ProvedRelation) or not instance.is_faithful:
                unproved = unproved or words.undecided("it seems equal, but no proof was found")
            elif self.claim.backwards:
                is_sure = self.claim.subject.certain and binding.cost <= _PLAIN
                return words.backwards() if is_sure else None
            elif self.claim.shape is ClaimShape.EQUALITY and binding.template.is_strict:
                return (
                    words.not_equal()
                    if binding.cost <= _USUAL and not self.setting.is_later_link
                    else None
                )
            elif (symbol := self.intent.tuned(binding)) is not None:
                return words.not_uniform(symbol)
            elif doubt := self.doubt(binding):
                unproved = unproved or words.undecided(doubt)
            elif (finding := words.matches(proof)).verdict in ACCEPTED:
                return finding
            else:
                unproved = unproved or finding
        return None if self.claim.backwards else unproved

    def looser(self, comparisons: list[NearTheorem]) -> Finding | None:
        unproved = None
        tried: set[sympy.Expr] = set()
        for comparison in comparisons if self.claim.shape is not ClaimShape.EQUALITY else ():
            is_new = comparison.binding.theorem not in tried and len(tried) < _ATTEMPTS
            instance = (
                is_new
                and self.intent.may_accept(comparison, comparisons)
                and self.instance(comparison.binding)
            )
            if not instance:
                continue
            tried.add(comparison.binding.theorem)
            nearest = comparisons[0]
            is_outdone = nearest.is_near and not (nearest.is_looser or nearest.may_be_by_bennett)
            is_long_shot = is_outdone and not comparison.is_near
            proof = instance.proof(
                equal=False, budget=SHORT_BUDGET if is_long_shot else DEFAULT_BUDGET
            )
            if not isinstance(proof, ProvedRelation):
                # Nearly every tail is above Markov's somewhere, and resembles it none the more.
                if comparison.is_near or self.claim.subject.kind != VALUE:
                    unproved = unproved or Wording(instance).undecided(proof)
            elif doubt := self.doubt(comparison.binding):
                unproved = unproved or Wording(instance).undecided(doubt)
            elif instance.is_faithful:
                finding = Wording(instance).weaker(proof, comparison.probes)
                if finding.verdict is Verdict.WEAKER:
                    return finding
                unproved = unproved or finding
        return unproved

    def beyond_its_range(self, equal: list[Binding], others: list[Binding]) -> Finding | None:
        """The alarm, if a looser form is claimed where it says more than the theorem itself."""
        loose = next((binding for binding in equal if binding.template.is_loosened), None)
        instance = loose and self.instance(loose)
        obstacle = instance and Hypotheses(Writer(instance)).obstacle
        if not (loose and obstacle and obstacle.status is Support.CONTRADICTED):
            return None
        recipe = (loose.template.root, *loose.template.recipe[1:])
        own = (NearTheorem(binding) for binding in others if binding.template.recipe == recipe)
        for comparison in (each for each in own if each.binding.raw == loose.raw):
            exact = self.alarms.may_flag(comparison) and self.instance(comparison.binding)
            if exact and (found := self.alarm(comparison, exact)):
                message = f"{found.message.partition(':')[0]}: this form needs {obstacle.text}"
                return replace(found, message=message, uses=(*obstacle.places, *found.uses))
        return None

    def slip(self, comparisons: list[NearTheorem]) -> Finding | None:
        """The alarm, if the nearest theorem that can be derived gives less than is claimed."""
        for comparison in comparisons[: 2 * _ATTEMPTS]:
            if not self.alarms.is_near(comparison):
                break
            if self._is_only_below_a_loose_form(comparison, comparisons):
                return None
            if comparison.probes and (instance := self.instance(comparison.binding)):
                return (
                    self.alarm(comparison, instance) if self.alarms.may_flag(comparison) else None
                )
        return None

    @staticmethod
    def _is_only_below_a_loose_form(
        comparison: NearTheorem, comparisons: list[NearTheorem]
    ) -> bool:
        """Whether the claim still seems to follow from the theorem that a usual form loosens."""
        template = comparison.binding.template
        alike = (other for other in comparisons if not other.disagrees_with(comparison))
        own = (other for other in alike if other.binding.template.recipe[0] == template.root)
        return template.recipe[0] != template.root and any(other.is_looser for other in own)

    def alarm(self, comparison: NearTheorem, instance: Instance) -> Finding | None:
        for probe in comparison.probes:
            if probe.is_tighter and (witness := instance.witness(probe)):
                words = Wording(instance)
                finding = words.unsupported(witness, probe, comparison.probes)
                is_gross = any(p.claim < _GROSS * p.theorem for p in comparison.probes)
                is_stated = is_gross and self.alarms.is_all_stated(comparison.binding)
                return words.refuted(finding) if is_stated else finding
        return None
