"""What authors take for granted of a risk, its estimate on a sample, and a class."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations, product

import sympy
from sympy import Expr

from symbounds.intervals import power
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import (
    ZeroComparison,
    holding,
)
from symbounds.manuscript.elaboration.facts import Fact
from symbounds.manuscript.elaboration.randomness import ANY_MEAN, covers, drawn_by
from symbounds.manuscript.elaboration.step_atoms import (
    ANY_POINT,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    limits,
    name,
    names_in,
)
from symbounds.manuscript.elaboration.worded import ERM
from symbounds.manuscript.justification.goals import (
    ABOVE,
    Goal,
    Replacement,
    by_convention,
    estimated,
    ready,
)
from symbounds.manuscript.justification.proofs import LinkStep, Rule, guessed_step
from symbounds.manuscript.justification.rules.usual_definitions import is_empirical

_SIZES = ("m", "n", "N")


def estimates(goal: Goal) -> Iterator[Replacement]:
    yield from _minimisers(goal)
    yield from _excess_risks(goal)
    yield from _subclasses(goal)
    for call in goal.atoms(Head.CALL):
        yield from _written_out(goal, call)
    for mean in goal.atoms(Head.MEAN):
        if mean.parts[1] == 1:
            yield from _unbiased(goal, mean)
            yield from _without_errors(goal, mean)


def _subclasses(goal: Goal) -> Iterator[Replacement]:
    """The bad members of a class are guessed to be no more than all of them."""
    sizes = [part for part in goal.parts if isinstance(part, sympy.Abs)]
    for part, whole in permutations(sizes, 2):
        own = part.args[0]
        if _is_a_bad_set(own) and own.parts[0] == whole.args[0]:
            step = guessed_step(estimated(part, whole, ABOVE))
            yield Replacement(part, whole, ABOVE, ready(step))


def _is_a_bad_set(members: Expr) -> bool:
    """Whether it is written as `H_B` or `H_{bad}` is."""
    script = all_atoms(members.body) if is_a(members, Head.INDEX) else ()
    spelled = "".join(atom.letter for atom in script if atom.is_a(Head.NAME))
    return spelled.lower() in ("b", "bad") and members.letter == "H"


def _written_out(goal: Goal, call: Atom) -> Iterator[Replacement]:
    r"""`\hat E_S[g]` as the mean of g over the points that the other side sums over."""
    is_own = any(
        fact.subject and fact.subject.family == call.family for fact in goal.premises.facts
    )
    for total in goal.atoms(Head.SUM) if call.family == name("E", "hat") and not is_own else ():
        own, ends = goal.entering(total)[1], limits(total)
        scripts = names_in(call.parts[0]) - {call.family}
        if ends and ends[0] == 1 and is_a(own.body, Head.CALL) and own.body.parts[0] == call.body:
            points = names_in(own.body) - names_in(call.body) - {*own.bound}
            if points and all(covers(scripts or frozenset([name("S")]), each) for each in points):
                yield by_convention(call, total / ends[1], is_guess=True)


def _is_fixed_member(goal: Goal, member: Expr) -> bool:
    """Whether nothing shows that it was chosen with the sample in hand."""
    is_plain = is_a(member, Head.NAME) and member.letter in letters.FUNCTIONS | {"w", "theta"}
    return is_plain and not goal.premises.randomness.varies(member)


def is_true_risk(call: Atom) -> bool:
    if not call.is_a(Head.CALL) or len(call.parts) != 2 or call.letter not in letters.RISKS:
        return False
    scripts = {each.letter for each in names_in(call.parts[0]) - {call.family}}
    return scripts <= {"D", "P"} and not is_empirical(call)


def _true_risks(atoms: Iterable[Atom], estimate: Atom) -> Iterator[Atom]:
    """Those of the atoms of which this is the estimate."""
    mean = ANY_MEAN.with_body(Atom(Head.CALL, "", (estimate.body, ANY_POINT)))
    for atom in atoms:
        is_risk = is_true_risk(atom) and (atom.letter, atom.body) == (
            estimate.letter,
            estimate.body,
        )
        if is_risk or (estimate.letter == "E" and atom == mean):
            yield atom


def _unbiased(goal: Goal, mean: Atom) -> Iterator[Replacement]:
    """The mean of a fixed member's empirical risk is its risk."""
    estimate, drawn = mean.body, drawn_by(mean)
    if is_a(estimate, Head.CALL) and _is_an_estimate(estimate):
        samples = {each for each in names_in(estimate.parts[0]) if each.letter == "S"}
        is_averaged = mean.parts[0] == 0 or (
            {each.letter for each in drawn} == {"S"} and samples <= drawn
        )
        if is_averaged and _is_fixed_member(goal, estimate.body):
            for risk in _true_risks(goal.atoms(), estimate):
                yield by_convention(mean, risk, is_guess=True)


def _is_an_estimate(call: Atom) -> bool:
    return is_empirical_risk(call) or (call.family == name("E", "hat") and len(call.parts) == 2)


def _without_errors(goal: Goal, chance: Atom) -> Iterator[Replacement]:
    """A fixed member of risk r is right on m independent points with chance at most (1 - r)^m."""
    estimate = atoms_in(chance.body.body)[:1] if is_a(chance.body, Head.ZERO) else ()
    sizes = [atom for atom in goal.atoms(Head.NAME) if atom.label in _SIZES]
    if not estimate or chance.body.body not in (estimate[0], -estimate[0]) or len(sizes) != 1:
        return
    (call,), (size,) = estimate, sizes
    if not (
        is_a(call, Head.CALL) and is_empirical_risk(call) and _is_fixed_member(goal, call.body)
    ):
        return
    counts = (each for each in chance.free if each.label in _SIZES)
    said = (fact.claim.gap for fact in goal.premises.facts if fact.claim.sign != "=")
    ranges = ((gap, atom) for gap in said for atom in atoms_in(gap) if atom.letter == "ell")
    is_unit = all(gap in (loss, 1 - loss) for gap, loss in ranges)
    if any(each != size for each in counts) or goal.sign == "=" or not is_unit:
        return
    guess = holding("sample size", call.parts[0], size)
    for level, reasons in _least_risks(goal, call):
        value = power(1 - level, size)
        premises = (*reasons, guessed_step(guess))
        step = LinkStep(
            Rule.NO_ERRORS, estimated(chance, value, ABOVE), premises, part=chance, value=value
        )
        yield Replacement(chance, value, ABOVE, ready(step))


def _least_risks(goal: Goal, estimate: Atom) -> Iterator[tuple[Expr, tuple[LinkStep, ...]]]:
    """What the member's risk is at least, and why."""
    yield from ((risk, ()) for risk in _true_risks(goal.atoms(), estimate))
    local = [each.gap for each in goal.frame.supposed]
    for gap in (*local, *(fact.claim.gap for fact in goal.premises.facts)):
        for risk in _true_risks(atoms_in(gap), estimate):
            claim = ZeroComparison(gap, ">=")
            if gap.coeff(risk) == 1 and (shown := goal.premises.plainly(claim, goal.frame)):
                yield risk - gap, (shown,)
    ranges = (atom for gap in local for atom in atoms_in(gap) if atom.label == "in")
    for bad in (each.body for each in ranges if each.parts[0] == estimate.body):
        levels = (atom for atom in goal.atoms(Head.NAME) if atom.letter == "epsilon")
        for level in levels if _is_a_bad_set(bad) else ():
            yield level, (guessed_step(holding("bad", bad, level)),)


def _minimisers(goal: Goal) -> Iterator[Replacement]:
    """What the text calls an empirical risk minimiser does best on the sample, in its class."""
    risks = [call for call in goal.atoms(Head.CALL) if is_empirical_risk(call)]
    if len(risks) < 2:
        return
    said = _called_minimisers(goal)
    for (fact, best), (one, other) in product(said, permutations(risks, 2)):
        if one.parts == (other.parts[0], best.body):
            step = _does_no_worse(fact, other - one, other.body)
            yield Replacement(one, other, ABOVE, ready(step))


def _excess_risks(goal: Goal) -> Iterator[Replacement]:
    """Beside a largest gap, a minimiser's risk with its lead on the sample added."""
    risks = [call for call in goal.atoms(Head.CALL) if is_true_risk(call)]
    if len(risks) != 2 or any(map(is_empirical_risk, goal.atoms(Head.CALL))):
        return
    inside = (atom for top in goal.atoms(Head.SUPREMUM) for atom in all_atoms(top.body))
    estimate = next((a for a in inside if a.is_a(Head.CALL) and is_empirical_risk(a)), None)
    said = _called_minimisers(goal)
    for (fact, best), (one, other) in product(said, permutations(risks)) if estimate else ():
        if estimate and one.body == best.body:
            lead = estimate.with_body(other.body) - estimate.with_body(one.body)
            step = _does_no_worse(fact, lead, other.body)
            yield Replacement(one, one + lead, ABOVE, ready(step))


def _called_minimisers(goal: Goal) -> Iterator[tuple[Fact, Atom]]:
    return ((f, a) for f in goal.premises.facts for a in atoms_in(f.claim.gap) if a.label == ERM)


def _does_no_worse(fact: Fact, lead: Expr, rival: Expr) -> LinkStep:
    """A minimiser's lead over a rival is not negative, if the rival is in its class."""
    claim, guess = ZeroComparison(lead, ">="), guessed_step(holding("in the class", rival))
    return LinkStep(Rule.GIVEN, claim, (guess,), replace(fact, claim=claim))


def is_empirical_risk(call: Atom) -> bool:
    scripts = {each.letter for each in names_in(call.parts[0]) - {call.family}}
    is_plain = call.is_a(Head.CALL) and len(call.parts) == 2 and scripts <= {"S", "n", "m"}
    return is_plain and call.letter in letters.RISKS and is_empirical(call)
