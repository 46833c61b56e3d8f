"""Choose among the candidates: an equal theorem, a stronger one, or one that is a slip away.

Floats order the candidates. Acceptance needs a proof, and an alarm needs an exact witness and a
claim so near the theorem that it can hardly be a different result.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, permutations

import sympy

from symbounds.algebra.strategy import DEFAULT_BUDGET
from symbounds.core.errors import SymboundsError
from symbounds.core.statement import Form
from symbounds.core.symbols import m
from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.tree import Node
from symbounds.latex.write.spelling import Spelling
from symbounds.manuscript.findings import Finding, Verdict
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.atoms import SIZE
from symbounds.manuscript.recognition.bindings import Binding
from symbounds.manuscript.recognition.candidates import Candidates
from symbounds.manuscript.recognition.claims import Claim, Shape
from symbounds.manuscript.recognition.distance import FOREIGN, Distance, distance
from symbounds.manuscript.recognition.instance import Instance, Proof, instance_of
from symbounds.manuscript.recognition.options import UNUSUAL
from symbounds.manuscript.recognition.probes import Probe, probes, seems_equal
from symbounds.manuscript.recognition.setting import Setting
from symbounds.manuscript.recognition.sorts import labels, margin_hints
from symbounds.manuscript.recognition.verdicts import Verdicts

NEAR = 2.25
"""The most that slips and unlikely letters may add up to in a claim that is flagged."""
_KIN = {"emp_rad": "rad", "Lambda": "r", "sum_c2": "a"}
_SHORT_BUDGET = 2500
_PLAIN, _FAR_FETCHED = 0.8, 2.6
_SURE_ENOUGH, _SHORTLIST, _ATTEMPTS = 0.6, 24, 3


@dataclass(frozen=True, eq=False)
class Rival:
    """A binding under which the claim and the theorem differ."""

    binding: Binding

    @cached_property
    def probes(self) -> list[Probe]:
        return list(probes(self.binding))

    @cached_property
    def distance(self) -> Distance:
        try:
            return distance(self.binding.theorem, self.binding.claim)
        except SymboundsError:
            return Distance(math.inf)

    @property
    def score(self) -> float:
        return self.binding.cost + self.distance.cost

    @property
    def rank(self) -> float:
        """Among theorems that are all far off, the plainest comes first."""
        return self.binding.cost + min(self.distance.cost, NEAR + 0.1)

    @cached_property
    def is_looser(self) -> bool:
        first = next(probes(self.binding), None)
        if first is None or first.is_tighter:
            return False
        return not any(probe.is_tighter for probe in self.probes)

    @property
    def roles(self) -> dict[sympy.Symbol, str]:
        return {s: option.values[0][0].name for option in self.binding.options for s in option.uses}


def _cost(binding: Binding) -> float:
    return binding.cost


def judge(claim: Claim, setting: Setting) -> Finding | None:
    """The verdict, or None if the claim is not one that we know."""
    return _Judge(claim, setting).verdict() or _confusion(claim, setting)


def _confusion(claim: Claim, setting: Setting) -> Finding | None:
    """A claim that would be a theorem, if two of its letters were one."""
    atoms = [setting.reader.atoms[s] for s in sorted(claim.symbols - {SIZE}, key=str)]
    if not claim.subject.certain or claim.backwards or claim.is_open or claim.inverse:
        return None
    for typed, meant in permutations(atoms, 2):
        is_bare = not (typed.node.below or meant.node.below or typed.node.marks or meant.node.marks)
        if is_bare and any({typed.letter, meant.letter} <= pair for pair in notation.CONFUSED):
            change = {typed.symbol: meant.symbol}
            failure = claim.failure and claim.failure.xreplace(change)
            merged = replace(claim, value=claim.value.xreplace(change), failure=failure)
            if typed.letter != "delta" and (found := _Judge(merged, setting).plain_match()):
                message = (
                    f"this is {found.message}, but for {typed.latex} in place of {meant.latex}"
                )
                changes = {"suggestion": found.read_as, "read_as": "", "evidence": None}
                return replace(found, verdict=Verdict.UNSUPPORTED, message=message, **changes)
    return None


class _Judge:
    def __init__(self, claim: Claim, setting: Setting) -> None:
        self.claim, self.setting = claim, setting
        self.is_directed = setting.theorem is not None

    def verdict(self) -> Finding | None:
        if not self.is_directed and self.is_ruled_out():
            return None
        candidates = Candidates(self.claim, self.setting)
        finding, is_settled = self.among(candidates, _PLAIN)
        return finding if is_settled else self.among(candidates, _FAR_FETCHED)[0] or finding

    def plain_match(self) -> Finding | None:
        """The verdict if the claim equals a theorem with nothing guessed."""
        found = Candidates(self.claim, self.setting).found(_SURE_ENOUGH / 2, chains=False)
        equal = [b for b in found if seems_equal(b) and not any(o.guessed for o in b.options)]
        finding = None if self.is_ruled_out() else self.first_equal(sorted(equal, key=_cost))
        return finding if finding and finding.verdict is Verdict.MATCHES else None

    def among(self, candidates: Candidates, limit: float) -> tuple[Finding | None, bool]:
        """The verdict within a limit of cost, and whether it rests on a theorem that is near."""
        found = candidates.found(limit, chains=False)
        equal = list(filter(seems_equal, found))
        if not any(b.cost <= _SURE_ENOUGH and not (b.last_resort or b.doubt) for b in equal):
            chains = candidates.found(limit, chains=True)
            found, equal = found + chains, equal + list(filter(seems_equal, chains))
        equal = [b for b in sorted(equal, key=_cost) if self.is_meant(b, exactly=True)]
        usual = [binding for binding in equal if not (binding.last_resort or binding.doubt)]
        finding = self.first_equal(usual)
        if self.claim.backwards or (finding and finding.verdict is not Verdict.UNDECIDED):
            return finding, finding is not None
        others = (b for b in sorted(found, key=_cost) if b not in equal)
        rivals = self.shortlist(Rival(b) for b in others if self.is_meant(b, exactly=False))
        looser = self.looser(rivals)
        if not (looser and looser.evidence):
            doubtful = self.first_equal([binding for binding in equal if binding not in usual])
            looser = finding or doubtful or self.slip(rivals) or looser
        return looser, looser is not None and any(rival.score <= NEAR for rival in rivals)

    @staticmethod
    def shortlist(rivals: Iterable[Rival]) -> list[Rival]:
        """The cheapest rivals, nearest first. One that is very near makes dearer ones pointless."""
        chosen: list[Rival] = []
        for rival in islice(rivals, _SHORTLIST):
            if chosen and rival.binding.cost > min(other.score for other in chosen):
                break
            chosen.append(rival)
        return sorted(chosen, key=lambda rival: rival.rank)

    def is_ruled_out(self) -> bool:
        """A stated unbounded law rules out every bounded reading."""
        if self.claim.backwards and self.setting.context.mentions("lower_bound"):
            return True
        if self.claim.subject.kind != "gap" or self.claim.subject.scale == "risk":
            return False
        is_bounded = any(stated.binding for stated in self.setting.stated("range"))
        if self.claim.subject.true is None and self.claim.subject.empirical:
            if any(
                s.binding and s.values[0].is_number and s.values[0] >= 0
                for s in self.setting.stated("range")
            ):
                return True
        return self.setting.context.mentions("unbounded") and not is_bounded

    def is_meant(self, binding: Binding, *, exactly: bool) -> bool:
        """A bound that is a mere symbol, or relates two classes, needs a sign that it is meant."""
        if self.is_directed:
            return True
        context, template = self.setting.context, binding.template
        guessed = {s for option in binding.options if option.guessed for s in option.uses}
        atoms = self.setting.reader.atoms
        if any(atoms[s].letter in notation.CONSTANTS for s in guessed) and context.mentions(
            "constant"
        ):
            return False
        cues = template.cues
        if template.statement.failure is not None or template.statement.threshold is not None:
            return not binding.view.theorem.is_Symbol or (exactly and self.is_verbatim(binding))
        is_cued = all(map(context.mentions, cues))
        is_thin = all(term.is_Atom for term in sympy.Add.make_args(binding.theorem))
        if not exactly:
            return is_cued and not is_thin and self.claim.shape is not Shape.EQUALITY
        if self.claim.backwards and (is_thin or template.statement.form is Form.EQUALITY):
            return False
        if is_thin:
            return (bool(cues) and is_cued) or self.is_verbatim(binding)
        is_equation = self.claim.shape is Shape.EQUALITY and binding.cost <= _SURE_ENOUGH
        has_symbol = len(binding.theorem.free_symbols) > 1 and binding.cost <= _SURE_ENOUGH
        return is_cued or is_equation or has_symbol or self.is_verbatim(binding)

    def is_verbatim(self, binding: Binding) -> bool:
        """Whether the claim is in the very notation in which the catalogue prints it."""
        statement, atoms = binding.template.statement, self.setting.reader.atoms
        spelling = Spelling(statement)
        pairs = [(s, v) for s, v in binding.raw.items() if s in binding.view.theorem.free_symbols]
        if self.claim.subject.expr.is_Symbol:
            pairs.append((statement.left, self.claim.subject.expr))
        key = _loss_marks if binding.template.kind == "empirical" else lambda node: node
        return all(
            v in atoms and key(read_tree(spelling.write(s))) == key(atoms[v].node) for s, v in pairs
        )

    def instance(self, binding: Binding) -> Instance | None:
        return instance_of(binding, self.claim, self.setting)

    def tuned(self, binding: Binding) -> sympy.Symbol | None:
        """A parameter that the claim quantifies inside the probability, but the theorem fixes."""
        fixed = (v for s, v in binding.raw.items() if s not in binding.template.statement.uniform)
        return next((value for value in fixed if value in self.claim.quantified), None)

    def doubt(self, binding: Binding) -> str:
        subject = self.claim.subject
        if subject.kind != "gap" and subject.true and "absolute" in subject.true.sorts:
            return "the text puts a modulus inside the supremum, which the theorem does not have"
        mentions = self.setting.context.mentions
        if subject.kind == "gap" and subject.scale != "function" and mentions("martingale"):
            if "martingale" not in binding.template.hypotheses and not mentions("independence"):
                return "the text speaks of a martingale, and the theorem of independent draws"
        estimate, wanted = subject.empirical, binding.template.estimate
        if wanted and wanted.arguments and estimate:
            is_marked = any(atom.hint("rho") is not None for atom in subject.atoms)
            plain_labels = {"", "S", "D", *notation.SIZES}
            label = estimate.node.head.below.spelled() if estimate.node.head.below else ""
            if (
                not is_marked
                and estimate.scale == "risk"
                and label in plain_labels
                and not self.is_directed
            ):
                return f"the theorem needs a margin loss, and {estimate.latex} shows no margin"
        return binding.doubt

    def first_equal(self, equal: list[Binding]) -> Finding | None:
        unproved = None
        for binding in sorted(equal, key=lambda b: self.tuned(b) is not None)[: 2 * _ATTEMPTS]:
            if (instance := self.instance(binding)) is None:
                continue
            verdicts, proof = Verdicts(instance), instance.proof(equal=True)
            if not isinstance(proof, Proof) or not instance.is_faithful:
                unproved = unproved or verdicts.undecided("it seems equal, but no proof was found")
            elif self.claim.backwards:
                return (
                    verdicts.backwards()
                    if self.claim.subject.certain and binding.cost < 1
                    else None
                )
            elif (symbol := self.tuned(binding)) is not None:
                return verdicts.not_uniform(symbol)
            elif doubt := self.doubt(binding):
                unproved = unproved or verdicts.undecided(doubt)
            else:
                return verdicts.matches(proof)
        return None if self.claim.backwards else unproved

    def looser(self, rivals: list[Rival]) -> Finding | None:
        if self.claim.shape is Shape.EQUALITY:
            return None
        unproved, tried = None, set()
        for rival in rivals:
            if (
                rival.binding.theorem in tried
                or not self.may_accept(rival, rivals)
                or not (instance := self.instance(rival.binding))
            ):
                continue
            is_long_shot = rival.score > NEAR >= rivals[0].score and not rivals[0].is_looser
            budget = _SHORT_BUDGET if is_long_shot else DEFAULT_BUDGET
            verdicts, proof = Verdicts(instance), instance.proof(equal=False, budget=budget)
            if not isinstance(proof, Proof):
                unproved = unproved or verdicts.undecided(proof)
            elif doubt := self.doubt(rival.binding):
                unproved = unproved or verdicts.undecided(doubt)
            elif instance.is_faithful:
                return verdicts.weaker(proof, rival.probes[0])
            tried.add(rival.binding.theorem)
            if len(tried) == _ATTEMPTS:
                break
        return unproved

    def may_accept(self, rival: Rival, rivals: list[Rival]) -> bool:
        """A claim unlike the theorem follows from it only if every role in it is plain to see."""
        binding = rival.binding
        if self.tuned(binding) is not None:
            return False
        if self.is_directed:
            return rival.is_looser
        if any(o.guessed or _is_lost(o.lost, rival) or o.cost >= UNUSUAL for o in binding.options):
            guesses = [option for option in binding.options if option.guessed]
            moves_a_guess = any(o.uses & rival.distance.moved or o.cost >= UNUSUAL for o in guesses)
            if rival.score > NEAR or moves_a_guess or _only_guesses(binding):
                return False
        if not rival.is_looser:
            return False
        nearer = (other for other in rivals if other.score <= min(NEAR, rival.score - 0.4))
        return not any(_disagree(other, rival) and not other.is_looser for other in nearer)

    def slip(self, rivals: list[Rival]) -> Finding | None:
        for rival in rivals[: 2 * _ATTEMPTS]:
            if rival.score > NEAR and not self.is_directed:
                break
            if not rival.probes or not (instance := self.instance(rival.binding)):
                continue
            if rival.is_looser or not self.may_flag(rival):
                return None
            for probe in (probe for probe in rival.probes if probe.is_tighter):
                if witness := instance.witness(probe):
                    verdicts = Verdicts(instance)
                    finding = verdicts.unsupported(witness, probe)
                    return verdicts.refuted(finding) if self.is_all_stated(rival) else finding
            return None
        return None

    def is_all_stated(self, rival: Rival) -> bool:
        """Whether the text gives the theorem's whole setting, so that a counterexample counts.

        A bound for every member of a class may rest on what the author knows about that class.
        """
        binding, statement = rival.binding, rival.binding.template.statement
        is_rewritten = self.claim.inverse or binding.view.inverse or binding.view.stretch != 1
        if is_rewritten or statement.members or not self.claim.subject.certain:
            return False
        if any(
            o.guessed or o.lost or o.doubt or (o.cost and len(o.values) > 1)
            for o in binding.options
        ):
            return False
        return self.claim.failure is not None and self.claim.subject.scale != "risk"

    def is_other_coding(self, binding: Binding) -> bool:
        """A class with values 0 and 1 has half the complexity of one with values -1 and 1."""
        is_halved = self.claim.subject.kind.endswith("complexity") and binding.template.is_binary
        return is_halved and self.setting.context.mentions("zero_one_values")

    def may_flag(self, rival: Rival) -> bool:
        if self.is_directed:
            return True
        subject, atoms = self.claim.subject, self.setting.reader.atoms
        involved = [*subject.atoms, *(atoms[s] for s in self.claim.symbols if s in atoms)]
        if any("absolute" in atom.sorts for atom in involved) or rival.distance.cost >= FOREIGN:
            return False
        if rival.binding.raw.get(m, m).is_Add:
            return False  # a step of an induction, about some other class
        if not self.claim.symbols or self.is_other_coding(rival.binding):
            return False
        has_size = any(atom.letter in ("m", "n", "N") for atom in involved)
        if has_size and any(
            _is_lost(o.lost, rival) and o.values[0][0] == m for o in rival.binding.options
        ):
            return False
        is_single = subject.kind in ("gap", "risk") and not subject.uniform
        if is_single and any(o.lost and o.values[0][0] != m for o in rival.binding.options):
            return False  # it may well be about one hypothesis, or one algorithm
        is_placed = subject.scale in ("risk", "mean") and self.claim.failure is not None
        has_range = any(stated.binding for stated in self.setting.stated("range"))
        if not subject.certain and not (has_range and subject.true is None and subject.empirical):
            return False
        for option in rival.binding.options:
            if option.guessed and (
                option.uses & rival.distance.moved or not (option.uses or is_placed)
            ):
                return False
            if (
                _is_lost(option.lost, rival)
                and option.values[0][0] == m
                and not subject.scale
                and subject.kind == "gap"
            ):
                return False
        return True


def _loss_marks(node: Node) -> object:
    """What tells one empirical loss from another: a margin, and a sign above it."""
    return bool(margin_hints(labels(node.head))), {"<", "<="} & set(node.head.marks)


def _is_lost(lost: bool, rival: Rival) -> bool:
    """A sample size that is nowhere named is not lost if it cancels."""
    binding = rival.binding
    missing = binding.theorem.free_symbols ^ binding.claim.free_symbols
    return lost and any(symbol == SIZE or "missing" in symbol.name for symbol in missing)


def _only_guesses(binding: Binding) -> bool:
    return (
        sum(
            option.lost or (option.guessed and not option.uses)
            for option in binding.options
            if option.cost > 0.3
        )
        > 1
    )


def _disagree(first: Rival, second: Rival) -> bool:
    """Whether two bindings take the author's symbols to mean different things."""
    ours, theirs = first.roles, second.roles
    if any(
        _KIN.get(ours[s], ours[s]) != _KIN.get(theirs[s], theirs[s]) for s in ours.keys() & theirs
    ):
        return True
    values, others = first.binding.raw, second.binding.raw
    shared = (values.keys() & others.keys()) - first.binding.view.pinned.keys()
    pairs = ((values[s], others[s]) for s in shared)
    return any(
        x != y and x.free_symbols - {SIZE} == y.free_symbols - {SIZE} != set() for x, y in pairs
    )
