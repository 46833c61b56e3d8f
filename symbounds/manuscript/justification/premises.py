"""Arithmetic from the facts in force: the leaves of every proof."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, permutations

import sympy
from sympy import Expr

from symbounds.algebra import is_provable
from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.intervals import build
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import Sign, ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.randomness import Randomness
from symbounds.manuscript.elaboration.step_atoms import (
    BINDERS,
    EVENTS,
    INFINITY,
    RANGED,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    is_event,
    is_fresh,
    names_in,
    replaced,
    subexpressions,
    terms,
)
from symbounds.manuscript.justification.fact_instances import FactInstance, Instances
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.linear_form import Conventions, NormalForm
from symbounds.manuscript.justification.probing import may_hold
from symbounds.manuscript.justification.proofs import LinkStep, Rule, every
from symbounds.manuscript.justification.unstated import Unstated

MOST_CONDITIONS = 30
MOST_NODES = 250
_BUDGET = 1600
_DEEPEST = 14
"""Guards may call for ever larger instances of a fact."""
_SAID = (Status.ASSUMED, Status.DEFINED)
_LAST_TO_GO = (Status.GUESSED, Status.ASSERTED, Status.DEFINED, Status.ASSUMED, Status.STANDING)


class Premises:
    """The facts at one link. `calls` counts the questions put to the prover."""

    def __init__(
        self,
        sides: Sequence[Expr],
        facts: Sequence[Fact],
        randomness: Randomness,
        unstated: Unstated,
        conventions: Conventions,
    ) -> None:
        self.facts, self.randomness, self.unstated, self.calls = facts, randomness, unstated, 0
        self.conventions = conventions
        positive = cache(self._is_plainly_positive)
        self._forms = [
            NormalForm(sides, randomness, positive, conventions, expands=e) for e in (False, True)
        ]
        self._instances = [Instances(facts, form) for form in self._forms]
        self._habits = cache(lambda atom: [*self._habits_of(atom)])
        self._signs = cache(lambda atom, frame: [*self._signs_of(atom, frame)])
        self._shown: dict[tuple[object, ...], LinkStep | None] = {}
        self._depth = 0

    def normal(self, frame: Frame) -> NormalForm:
        return self._forms[frame.is_expanded]

    def instances(self, frame: Frame) -> Instances:
        return self._instances[frame.is_expanded]

    def about(self, atom: Atom, frame: Frame) -> Iterator[FactInstance]:
        found = self.instances(frame).about(atom)
        return (each for each in found if not (each.fact.is_likely and frame.is_pointwise))

    def _once(
        self, key: tuple[object, ...], work: Callable[[], LinkStep | None]
    ) -> LinkStep | None:
        """A question that comes up again while it is being answered has the answer no."""
        if key not in self._shown and self._depth < _DEEPEST:
            self._shown[key] = None
            self._depth += 1
            try:
                self._shown[key] = work()
            finally:
                self._depth -= 1
        return self._shown.get(key)

    def _habits_of(self, atom: Atom) -> Iterator[LinkStep]:
        """What goes without saying of it, unless the text denies that, as `q > n + 1` may."""
        plain = (f for f in self.facts if f.status in _SAID and not (f.guards or f.variables))
        own = [f for f in plain if atom in atoms_in(f.claim.gap) and _is_of_names(f.claim.gap)]
        others = dict.fromkeys(a for fact in own for a in atoms_in(fact.claim.gap) if a != atom)
        ranges = [fact for fact in own if fact.claim.sign != "="]
        floors = (f for a in others for f in self.unstated.about(a) if f.claim.gap.coeff(a) == 1)
        known = [*map(_given, chain(ranges, floors))]
        value = next((f.value for f in own if f.subject == atom and f.claim.sign == "="), atom)
        for habit in self.unstated.about(atom):
            gap, sign = habit.claim.negation
            denial = ZeroComparison(replaced(gap, atom, value), sign)
            if not (
                own and habit.status is Status.GUESSED and self.follows(denial, known, Frame())
            ):
                yield _given(habit)

    def _is_plainly_positive(self, expr: Expr) -> LinkStep | None:
        """For the normal form, which cannot wait for the normal forms of the facts."""
        if isinstance(expr, sympy.exp):
            return LinkStep(Rule.ARITHMETIC, ZeroComparison(expr, ">"))
        own = set(atoms_in(expr))
        if not all(atom.family for atom in own):
            return None
        plain = (f for f in self.facts if not (f.guards or f.is_likely or f.claim.sign == "="))
        said = [_given(fact) for fact in plain if set(atoms_in(fact.claim.gap)) <= own]
        habits = [step for atom in atoms_in(expr) for step in self._habits(atom)]
        return self.follows(ZeroComparison(expr, ">"), [*said, *habits], Frame())

    def cited(self, instance: FactInstance, frame: Frame) -> LinkStep | None:
        """An instance as a step, if its guards hold."""

        def work() -> LinkStep | None:
            guards = [self.guard(each, frame) for each in instance.guards]
            if not all(guards):
                return None
            own = tuple(filter(None, guards))
            step = LinkStep(Rule.GIVEN, instance.raw, own, instance.fact, instance.values)
            return self.normalised(step, frame)

        return self._once((instance, frame), work)

    def normalised(self, step: LinkStep, frame: Frame) -> LinkStep:
        normal = self.normal(frame)
        gap = normal(step.claim.gap)
        if gap == step.claim.gap:
            return step
        premises = (step, *normal.signs_used(step.claim.gap))
        return LinkStep(Rule.NORMAL_FORM, ZeroComparison(gap, step.claim.sign), premises)

    def guard(self, claim: ZeroComparison, frame: Frame) -> LinkStep | None:
        """A side condition. A free index or member is taken to lie where it must.

        That is only so where the text does not say where it lies.
        """
        if shown := self.plainly(claim, frame):
            return shown
        atoms = atoms_in(claim.gap)
        said = [fact.claim.gap for fact in self.facts if fact.status is Status.ASSUMED]
        if len(atoms) == 1 and atoms[0].is_a(Head.HOLDS) and atoms[0].label == "in":
            element = atoms[0].parts[0]
            local = [a for each in frame.supposed for a in atoms_in(each.gap)]
            ranges = (a for a in chain(local, *map(atoms_in, said)) if a.label == "in")
            is_elsewhere = element in local or any(each.parts[0] == element for each in ranges)
            is_named = isinstance(element, Atom) and claim.sign == "="
            return _given(Fact(claim, Status.STANDING)) if is_named and not is_elsewhere else None
        indices = [atom for atom in atoms if is_fresh(atom)] or [*filter(self._is_index, atoms)]
        is_range = len(indices) == 1 and claim.sign == ">=" and self._is_index(indices[0])
        if is_range and is_fresh(indices[0]):  # as in a sum whose range goes without saying
            is_range = not any(indices[0] in names_in(each.gap) for each in frame.supposed)
        is_plain = all(t.is_Integer or t in atoms or -t in atoms for t in terms(claim.gap))
        if not (is_range and is_plain) or self.plainly(claim.negation, frame):
            return None
        is_bounded = any(gap.coeff(indices[0]) == claim.gap.coeff(indices[0]) for gap in said)
        return None if is_bounded else _given(Fact(claim, Status.STANDING))

    def _is_index(self, atom: Atom) -> bool:
        if not atom.is_a(Head.NAME) or any(mark[0] != "@" for mark in atom.marks):
            return False
        inside = (a for fact in self.facts for a in all_atoms(fact.claim.gap) if a.is_a(Head.INDEX))
        scripts = (each.letter for indexed in inside for each in names_in(indexed.body))
        return atom.letter in letters.INDICES or (
            atom.letter in letters.TIMES and atom.letter in scripts
        )

    def plainly(self, claim: ZeroComparison, frame: Frame, *more: LinkStep) -> LinkStep | None:
        """A claim by normal form and arithmetic alone, from the facts and any further steps."""

        def work() -> LinkStep | None:
            normal = self.normal(frame)
            own = ZeroComparison(normal(claim.gap), claim.sign)
            if own.truth is not None and not frame.supposed and not more:
                shown = LinkStep(Rule.ARITHMETIC, own) if own.truth else None
            else:
                shown = self.follows(own, [*more, *self.known(own, more, frame)], frame)
            if shown is None or own == claim:
                return shown
            return LinkStep(Rule.NORMAL_FORM, claim, (shown, *normal.signs_used(claim.gap)))

        return self._once((claim, frame, more), work)

    def known(
        self, claim: ZeroComparison, more: Sequence[LinkStep], frame: Frame
    ) -> list[LinkStep]:
        """What is known of the atoms of a claim, and of the plain names that bound them."""
        if claim.truth:
            return []
        gaps = (claim.gap, *(step.claim.gap for step in more))
        atoms = dict.fromkeys(atom for gap in gaps for atom in atoms_in(gap))
        local = [self.normalised(LinkStep(Rule.SUPPOSED, each), frame) for each in frame.supposed]
        found: list[LinkStep] = []
        for _ in range(2):
            near = [s for s in local if not atoms.keys().isdisjoint(atoms_in(s.claim.gap))]
            atoms |= dict.fromkeys(atom for step in near for atom in atoms_in(step.claim.gap))
        found += near
        own = list(atoms)
        for instance in dict.fromkeys(each for atom in own for each in self.about(atom, frame)):
            others = [atom for atom in atoms_in(instance.claim.gap) if atom not in own]
            is_a_range = instance.fact.status is Status.ASSUMED and len(others) <= 2
            is_near = not others or (is_a_range and all(a.family or a.parts[1:] for a in others))
            is_equation = instance.claim.sign == "=" and not is_event(instance.claim.gap + 1)
            if is_near and not is_equation and (step := self.cited(instance, frame)):
                found.append(step)
                atoms |= dict.fromkeys(others)
        # The sign of a binder is not looked for under a supposition about it, which would not end.
        kept = (e for e in frame.supposed if not any(a.is_a(*BINDERS) for a in all_atoms(e.gap)))
        plain = replace(frame, supposed=tuple(kept))
        for atom in atoms:
            if atom not in own:
                alone = (e for e in self.about(atom, frame) if atoms_in(e.claim.gap) == (atom,))
                bounds = (self.cited(each, frame) for each in alone if each.claim.sign != "=")
                found += filter(None, bounds)
            found += (*self._signs(atom, plain), *self._habits(atom))
        return found

    def _signs_of(self, atom: Atom, frame: Frame) -> Iterator[LinkStep]:
        """The bounds that an atom has by its form."""
        if atom.is_a(Head.NORM, Head.VARIANCE, *EVENTS) or is_event(atom):
            yield LinkStep(Rule.SIGN, ZeroComparison(atom, ">="))
        for instance in self.about(atom, frame) if atom.is_a(Head.NAME) else ():
            if instance.fact.subject == atom and instance.fact.status is Status.DEFINED:
                positive = ZeroComparison(instance.fact.value, ">")
                if both := every((self.plainly(positive, frame), self.cited(instance, frame))):
                    yield LinkStep(Rule.ARITHMETIC, ZeroComparison(atom, ">"), both)
        if is_event(atom) or (atom.is_a(Head.MEAN) and is_event(atom.body)):
            yield LinkStep(Rule.SIGN, ZeroComparison(1 - atom, ">="))
        if is_a(atom, Head.NAME, Head.INDEX) and self.randomness.has(atom.family, "unit"):
            yield from (LinkStep(Rule.SIGNS, ZeroComparison(1 + s * atom, ">=")) for s in (1, -1))
        if atom.is_a(*RANGED, Head.MEAN) and not is_event(atom) and len(frame.variables) < 8:
            inside, own = frame.entering(atom, self.randomness)
            signs: tuple[Sign, ...] = (">", ">=") if _keeps_strict(own) else (">=",)
            for sign in signs:
                if body := self.plainly(ZeroComparison(own.body, sign), inside):
                    supposed = tuple(e for e in inside.supposed if e not in frame.supposed)
                    step = LinkStep(
                        Rule.SIGN, ZeroComparison(atom, sign), (body,), variables=own.bound
                    )
                    yield replace(step, supposed=supposed)
                    return

    def follows(
        self, claim: ZeroComparison, known: Sequence[LinkStep], frame: Frame
    ) -> LinkStep | None:
        """A claim from these very steps, with the atoms as unknown numbers."""
        if claim.truth:
            return LinkStep(Rule.ARITHMETIC, claim)
        steps = list({step.claim: step for step in reversed(known)}.values())[::-1]
        steps = [step for step in steps if not step.claim.truth][:MOST_CONDITIONS]
        if same := next((step for step in steps if _implies(step.claim, claim)), None):
            return LinkStep(Rule.ARITHMETIC, claim, (same,))
        if claim.gap.has(sympy.log):
            steps += [each for step in steps for each in _in_logarithms(step)]
        if claim.sign == "!=":
            orders = (ZeroComparison(sign * claim.gap, ">") for sign in (1, -1))
            shown = next(filter(None, (self.follows(each, known, frame) for each in orders)), None)
            return shown and LinkStep(Rule.ARITHMETIC, claim, (shown,))
        is_shown = self._proves(claim, steps, self._whole(frame))
        return LinkStep(Rule.ARITHMETIC, claim, tuple(steps)) if is_shown else None

    def _whole(self, frame: Frame) -> frozenset[Atom]:
        return frame.whole.union(self.unstated.whole)

    def _proves(
        self, claim: ZeroComparison, steps: Sequence[LinkStep], whole: frozenset[Atom]
    ) -> bool:
        conditions = [step.claim for step in steps]
        is_large = sum(1 for _ in subexpressions(claim.gap)) > MOST_NODES
        if is_large or not may_hold(claim, conditions, whole):
            return False
        self.calls += 1
        atoms = {atom for each in (claim, *conditions) for atom in atoms_in(each.gap)}
        domain = Domain(tuple(each.relation for each in conditions), whole & atoms)
        try:
            return is_provable(claim.relation, domain, _BUDGET // (4 if claim.sign == "=" else 1))
        except SymboundsError:
            return False

    def pruned(self, proof: LinkStep) -> LinkStep:
        """The proof without the facts that its arithmetic can spare, guesses first."""
        whole = self.unstated.whole.union(v for step in proof.walk() for v in step.variables)
        indices = frozenset(v for v in whole if not is_fresh(v) or _is_counted(v, proof))

        @cache
        def visit(step: LinkStep) -> LinkStep:
            kept = list(step.premises)
            if step.rule is Rule.ARITHMETIC and step.claim.sign != "!=":
                holds = partial(self._proves, step.claim, whole=indices)
                for spare in sorted(kept, key=_order_of_pruning):
                    rest = [each for each in kept if each is not spare]
                    kept = rest if holds(rest) else kept
            return replace(step, premises=tuple(map(visit, kept)))

        return visit(proof)


def _in_logarithms(step: LinkStep) -> Iterator[LinkStep]:
    """What is above an exponential, as a bound on its logarithm. The prover does not try that."""
    own = terms(step.claim.gap)
    for small, large in permutations(own, 2) if len(own) == 2 and step.claim.sign[0] == ">" else ():
        base, exponent = (-small).as_base_exp()
        if base.is_number and base.is_positive and not exponent.is_number:
            gap = build(sympy.log, large) - exponent * sympy.log(base)
            yield LinkStep(Rule.ARITHMETIC, step.claim._replace(gap=gap), (step,))


def _is_of_names(gap: Expr) -> bool:
    return all(atom.is_a(Head.NAME) for atom in atoms_in(gap))


def _keeps_strict(binder: Atom) -> bool:
    """A condition may leave a sum no terms, and an endless product may tend to 0."""
    if is_event(binder.body):
        return False
    if binder.is_a(Head.SUM):
        return is_a(binder.parts[0], Head.BETWEEN, Head.HOLDS)
    return not (binder.is_a(Head.PRODUCT) and INFINITY in names_in(binder.parts[0]))


def _is_counted(variable: Atom, proof: LinkStep) -> bool:
    return variable.letter in letters.INDICES | letters.TIMES and any(
        variable in names_in(each.gap) for step in proof.walk() for each in step.supposed
    )


def _order_of_pruning(step: LinkStep) -> int:
    statuses = [each.fact.status for each in step.walk() if each.fact]
    return min(map(_LAST_TO_GO.index, statuses), default=len(_LAST_TO_GO))


def _given(fact: Fact) -> LinkStep:
    return LinkStep(Rule.GIVEN, fact.claim, fact=fact)


def _implies(known: ZeroComparison, claim: ZeroComparison) -> bool:
    is_weaker = claim.sign == known.sign or (claim.sign, known.sign) in ((">=", ">"), (">=", "="))
    return known.gap == claim.gap and is_weaker
