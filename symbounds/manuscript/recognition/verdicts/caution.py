"""When to say nothing. A false alarm costs more than a miss, and a wrong yes most of all."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import sympy

from symbounds.catalog.cues import CUES, TWO_SIDED_AS_THEY_ARE
from symbounds.core.symbols import delta, m
from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.tree import Kind, Node
from symbounds.latex.write.spelling import Spelling
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.outline.relations import HAS_RELATION, names_in
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import Claim, Shape
from symbounds.manuscript.recognition.context import cues
from symbounds.manuscript.recognition.context.facts import facts_in
from symbounds.manuscript.recognition.context.setting import Setting
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.search.distance import SLIP
from symbounds.manuscript.recognition.search.floats import rough
from symbounds.manuscript.recognition.search.options import LEFT_OUT, UNUSUAL, is_variance_of
from symbounds.manuscript.recognition.search.rivals import NEAR, Rival
from symbounds.manuscript.recognition.symbols.atoms import Atom, Subject
from symbounds.manuscript.recognition.symbols.gaps import coefficient
from symbounds.manuscript.recognition.symbols.sorts import (
    EMPIRICAL_COMPLEXITY,
    is_class,
    labels,
    margin_hints,
)
from symbounds.statements.shape import Form

_CLEARLY_NEARER, _OTHER_RATE, _FAR_BELOW = 0.4, 1.3, 20


@dataclass(frozen=True)
class Caution:
    """A comment that names the theorem lifts most of these reservations."""

    claim: Claim
    setting: Setting

    @property
    def subject(self) -> Subject:
        return self.claim.subject

    @property
    def is_directed(self) -> bool:
        return self.setting.theorem is not None

    def mentions(self, cue: str) -> bool:
        return self.setting.context.mentions(cue)

    @cached_property
    def _atoms(self) -> list[Atom]:
        atoms = self.setting.reader.atoms
        return [*self.subject.atoms, *(atoms[s] for s in self.claim.symbols if s in atoms)]

    @cached_property
    def _ranges(self) -> list[tuple[sympy.Expr, ...]]:
        return [stated.values for stated in self.setting.stated("range") if stated.binding]

    @property
    def _is_centred(self) -> bool:
        """Whether the subject is a lone variable, which we take to have mean 0."""
        return self.subject.true is None and self.subject.empirical is not None

    @property
    def rules_out_all(self) -> bool:
        """Whether the claim is a lower bound, or about a lone variable that cannot have mean 0."""
        if self.is_directed:
            return False
        if self.claim.backwards and self.mentions("lower_bound"):
            return True
        is_a_sum = self.subject.kind == "gap" and self.subject.scale != "risk" and self._is_centred
        is_presumed = any(atom.presumes for atom in self.subject.atoms)
        is_centred = is_a_sum or (is_presumed and not self.mentions("centred"))
        if is_centred and not self.mentions("centred") and self._has_another_mean:
            return True
        return is_centred and any(low.is_Rational and low >= 0 for low, _ in self._ranges)

    @property
    def _has_another_mean(self) -> bool:
        read = self.setting.context.read
        facts = (
            f for sentence in self.setting.about_variables for f in read.facts(sentence, ("mu",))
        )
        return any(not fact.nodes[0].is_a(Kind.NUMBER, "0") for fact in facts)

    def is_meant(self, binding: Binding, *, exactly: bool) -> bool:
        """A bound that is a mere symbol, or relates two classes, needs a sign that it is meant."""
        if self.is_directed:
            return True
        if self._takes_a_constant_for_a_scale(binding):
            return False
        if self.claim.failure is not None:
            is_of_risks = all(atom.sorts for atom in self.subject.atoms)
            is_verbatim = exactly and is_of_risks and self._is_verbatim(binding)
            return not binding.view.theorem.is_Symbol or is_verbatim
        is_cued = all(map(self.mentions, binding.template.cues))
        denials = (re.compile(CUES[cue].denied, re.I) for cue in binding.template.cues)
        is_cued = is_cued and not any(map(self.setting.context.stating, denials))
        is_thin = all(term.is_Atom for term in sympy.Add.make_args(binding.theorem))
        is_equation = self.claim.shape is Shape.EQUALITY
        if not exactly:
            return is_cued and not is_thin and not is_equation
        if self.claim.backwards and (is_thin or binding.template.statement.form is Form.EQUALITY):
            return False
        if is_thin:
            return (is_cued and bool(binding.template.cues)) or self._is_verbatim(binding)
        is_telling = is_equation or len(binding.theorem.free_symbols) > 1
        return is_cued or (is_telling and binding.cost <= UNUSUAL) or self._is_verbatim(binding)

    def _takes_a_constant_for_a_scale(self, binding: Binding) -> bool:
        atoms = self.setting.reader.atoms
        guessed = {atoms[s].letter for o in binding.options if o.guessed for s in o.uses}
        return not guessed.isdisjoint(notation.CONSTANTS) and self.mentions("constant")

    def _is_verbatim(self, binding: Binding) -> bool:
        """Whether the claim is in the very notation in which the catalogue prints it."""
        statement, atoms = binding.template.statement, self.setting.reader.atoms
        pairs = [(s, v) for s, v in binding.raw.items() if s in binding.view.theorem.free_symbols]
        if self.subject.expr.is_Symbol:
            pairs.append((statement.left, self.subject.expr))
        if not all(value in atoms for _, value in pairs):
            return False
        trees = [(read_tree(Spelling(statement).write(s)), atoms[v].node) for s, v in pairs]
        if binding.template.kind == "empirical":
            return all(_loss_marks(ours) == _loss_marks(theirs) for ours, theirs in trees)
        return all(ours == theirs for ours, theirs in trees)

    def tuned(self, binding: Binding) -> sympy.Symbol | None:
        """A parameter that the claim quantifies inside the probability, but the theorem fixes."""
        fixed = (v for s, v in binding.raw.items() if s in binding.template.statement.fixed)
        return next((value for value in fixed if value in self.claim.quantified), None)

    def doubt(self, binding: Binding) -> str:
        """Why a claim that follows from the theorem by algebra still cannot be accepted."""
        subject, template = self.subject, binding.template
        if subject.kind != "gap" and subject.true and "absolute" in subject.true.sorts:
            return "the text puts a modulus inside the supremum, which the theorem does not have"
        is_sum = subject.kind == "gap" and subject.scale != "function"
        is_dependent = self.mentions("martingale") and not self.mentions("independent")
        if is_sum and is_dependent and "martingale" not in template.hypotheses:
            return "the text speaks of a martingale, and the theorem of independent draws"
        if template.has_margin and not self.is_directed and (loss := self._loss_without_margin()):
            return f"the theorem needs a margin loss, and {loss.latex} shows no margin"
        if (
            template.scale in ("mean", "total")
            and self._is_learned
            and not self.mentions("fresh_sample")
        ):
            return "the theorem is about a fixed hypothesis, and this one seems to be learned"
        if not template.statement.copies and (index := self._ranging_index()):
            return f"the theorem is about one class, and the claim about one for each {index}"
        if any("paired" in atom.sorts for atom in subject.atoms):
            return "the text defines this risk over pairs of members, and the theorem over one"
        if binding.raw.get(m, 1) != 1 and any(is_variance_of(a, subject) for a in self._atoms):
            return "it has the variance of the mean or sum, and the theorem that of one term"
        if other := self._variance_of_another():
            return f"{other.latex} seems to be the variance of another variable"
        is_defined = subject.empirical is not None and "scaled" in subject.empirical.sorts
        if is_defined and any(option.guessed for option in binding.options):
            return "we cannot tell from its definition how far one draw moves the variable"
        if self._stops_short():
            return "its integral may stop short of the radius of the class"
        if self.claim.uncounted:
            return f"the claim is for all {self.claim.uncounted} at once, which needs a union bound"
        if (draw := self._single_draw()) and binding.raw.get(m, 1) != 1:
            return f"the theorem is about a mean or a sum, and {draw.latex} seems to be one draw"
        if factor := self._unused_factor():
            return f"each term has a factor {factor}, whose stated range the bound does not use"
        return binding.doubt

    def _variance_of_another(self) -> Atom | None:
        own = self.subject.empirical.variables if self.subject.empirical else frozenset()
        variances = (a for a in self._atoms if "variance" in a.sorts and a.node.arguments)
        named = (a for a in variances if a.node.arguments[0].kind is Kind.NAME)
        is_plain = bool(own) and all(map(str.isupper, own))
        return next((a for a in named if is_plain and a.node.arguments[0].text not in own), None)

    def _stops_short(self) -> bool:
        """Whether an integral ends below half of a stated bound on the class."""
        ends = (atom.hint("end") for atom in self._atoms)
        pairs = ((end, high - low) for end in ends if end is not None for low, high in self._ranges)
        return any(
            not ((ratio := 4 * end / width).is_number and ratio >= 1) for end, width in pairs
        )

    def _single_draw(self) -> Atom | None:
        atom = self.subject.empirical
        if atom is None or not atom.letter or atom.node.marks or atom.terms or not atom.node.below:
            return None
        is_one = atom.node.below.kind is Kind.NUMBER or atom.node.below.is_a(Kind.NAME, "i", "j")
        return atom if is_one else None

    def _unused_factor(self) -> str | None:
        """A weight in a mean, as in `w_i l_i`, bounded by something that the claim lacks."""
        summands = (atom.node.parts[-1] for atom in self.subject.atoms if atom.summand)
        factors = {f.text for s in summands if s.kind is Kind.PRODUCT for f in s.parts}
        for fact in self.setting.context.firm:
            is_of_a_factor = fact.key == "range" and fact.about and fact.about in factors
            ends = is_of_a_factor and self.setting.lowered(fact.source, fact.nodes)
            if ends and not ends[1].free_symbols <= set(self.claim.symbols):
                return fact.about
        return None

    def _ranging_index(self) -> str | None:
        """The index of a class such as H_k, if it ranges inside the probability."""
        atoms = self.setting.reader.atoms
        classes = (node for atom in self._atoms for node in atom.node.arguments if is_class(node))
        indices = {node.below for node in classes}
        ranging = (atoms[symbol] for symbol in self.claim.quantified if symbol in atoms)
        return next((atom.latex for atom in ranging if atom.node in indices), None)

    @property
    def _is_learned(self) -> bool:
        members = [node for atom in self.subject.atoms for node in atom.node.arguments[:1]]
        marked = ("hat" in n.marks or (n.below and n.below.text == "S") for n in members)
        inner = (node for atom in self.subject.atoms for node in list(atom.node.walk())[1:])
        applied = (node.head for node in inner if node.arguments and "hat" in node.head.marks)
        is_applied = any(name.text in ("h", "f", "g") for name in applied)
        return (self.subject.scale == "risk" and any(marked)) or is_applied

    def _loss_without_margin(self) -> Atom | None:
        loss = self.subject.empirical
        if loss is None or any(atom.hint("rho") is not None for atom in self.subject.atoms):
            return None
        label = loss.node.head.below.spelled() if loss.node.head.below else ""
        return loss if loss.scale == "risk" and label in {"", "S", "D", *notation.SIZES} else None

    def may_accept(self, rival: Rival, rivals: list[Rival]) -> bool:
        """A claim unlike the theorem follows from it only if every role in it is plain to see."""
        if self.tuned(rival.binding) is not None or (rival.lost and not self.claim.symbols):
            return False
        if self.is_directed:
            return rival.is_looser
        if not (_has_plain_roles(rival) and rival.is_looser):
            return False
        nearer = (r for r in rivals if r.is_near and r.score <= rival.score - _CLEARLY_NEARER)
        return not any(other.disagrees_with(rival) and not other.is_looser for other in nearer)

    def is_cited(self, binding: Binding) -> bool:
        """Whether the author says that the claim comes from this theorem."""
        return bool(self.setting.context.cited & binding.template.authors)

    def is_near(self, rival: Rival) -> bool:
        """Whether the claim is within two slips of the theorem, or three of one that it names."""
        is_cited = self.is_cited(rival.binding) and rival.binding.cost < UNUSUAL
        return rival.is_near or self.is_directed or (is_cited and rival.score <= NEAR + SLIP)

    def may_flag(self, rival: Rival) -> bool:
        """Whether a claim that is near a theorem, and tighter, can only be a slip."""
        if self.is_directed:
            return True
        is_certain = self.subject.certain or (self._is_centred and bool(self._ranges))
        is_certain = is_certain or (self._is_centred and self._has_stated_scale(rival.binding))
        if self._has_sharper_constants(rival.binding) and not _has_another_rate(rival):
            return False
        is_certain = is_certain or (self.claim.size is not None and self.is_cited(rival.binding))
        if not is_certain or not self.claim.symbols or self._has_other_convention(rival.binding):
            return False
        bound = self.setting.reader.atoms.get(self.claim.value)
        if self.claim.failure is None and bound and bound.sorts == ("plain",):
            return False  # it only gives the bound a name
        own = {atom.symbol for atom in self.subject.atoms}
        if not rival.binding.template.centre and any(
            own & condition.free_symbols for condition in self.setting.conditions
        ):
            return False  # the text knows more about the mean than the theorem does
        if self.subject.two_sided and TWO_SIDED_AS_THEY_ARE & set(rival.binding.template.theorems):
            level = rival.binding.raw.get(delta, delta)
            one_sided = rival.binding.theorem.xreplace({level: 2 * level})
            if not any(p.claim < rough(one_sided, p.point) * (1 - 1e-9) for p in rival.probes):
                return False
        if rival.binding.raw.get(m, m).is_Add:
            return False  # a step of an induction, about some other class
        return not self._may_lack(rival.lost) and not self._rests_on_a_guess(rival)

    def _has_stated_scale(self, binding: Binding) -> bool:
        """Whether the text puts a lone variable in a setting such as sub-Gaussian."""
        return bool(binding.template.requires) and not any(o.guessed for o in binding.options)

    def _has_sharper_constants(self, binding: Binding) -> bool:
        text = " ".join(sentence.text for sentence in self.setting.about_variables)
        return any(re.search(cue.sharper, text, re.I) for cue in binding.template.hypothesis_cues)

    def _has_other_convention(self, binding: Binding) -> bool:
        """A modulus in the complexity changes its constants, and so do values 0 and 1.

        A complexity that is divided by the sample size was defined as a sum.
        """
        size = binding.raw.get(m)
        complexities = (a.symbol for a in self._atoms if EMPIRICAL_COMPLEXITY in a.sorts)
        factors = (coefficient(binding.claim, symbol) for symbol in complexities)
        if size is not None and size.is_Symbol and any(f and f.has(1 / size) for f in factors):
            return True
        is_halved = self.subject.kind.endswith("complexity") and binding.template.is_binary
        has_modulus = any("absolute" in atom.sorts for atom in self._atoms)
        is_paired = any("paired" in atom.sorts for atom in self._atoms)
        return has_modulus or is_paired or (is_halved and self.mentions("zero_one_values"))

    def _may_lack(self, lost: list[sympy.Symbol]) -> bool:
        """Whether a true result could be without these symbols."""
        subject = self.subject
        if m in lost:
            is_single_draw = subject.kind == "gap" and not subject.scale
            return is_single_draw or any(atom.letter in ("m", "n", "N") for atom in self._atoms)
        return bool(lost) and subject.kind in ("gap", "risk") and not subject.uniform

    def _rests_on_a_guess(self, rival: Rival) -> bool:
        has_unit = self.subject.scale in ("risk", "mean") and self.claim.failure is not None
        guesses = [option for option in rival.binding.options if option.guessed]
        atoms = self.setting.reader.atoms
        unsure = (o for o in rival.binding.options if o.guessed or o.cost >= UNUSUAL)
        names = (atoms[s].node for option in unsure for s in option.uses if s in atoms)
        if any(name.text in notation.CONSTANTS and not _is_indexed(name) for name in names):
            return True  # it may be a constant that the author leaves open
        return any(
            o.uses & rival.distance.moved or o.cost >= UNUSUAL or not (o.uses or has_unit)
            for o in guesses
        )

    def is_all_stated(self, binding: Binding) -> bool:
        """Whether the text gives the theorem's whole setting, so that a counterexample counts.

        A bound on a risk or a class may rest on what the author knows about that class.
        """
        claim, view = self.claim, binding.view
        if claim.inverse or view.inverse or view.stretch != 1 or claim.failure is None:
            return False
        if binding.template.statement.members or self.subject.scale == "risk":
            return False
        is_assumed = any(option.cost and len(option.values) > 1 for option in binding.options)
        is_open = any(option.guessed or option.lost or option.doubt for option in binding.options)
        is_whole = self.subject.certain and not (is_assumed or is_open or claim.copies != 1)
        return is_whole and all(map(self._is_understood, self.setting.about_variables))

    def _is_understood(self, sentence: Sentence) -> bool:
        """Whether a sentence says no more of the variables than a counterexample can meet."""
        context, variables = self.setting.context, self.setting.variables
        own = {*variables, *(atom.letter for atom in self.subject.atoms)}
        if own.isdisjoint(context.letters_in(sentence)):
            return True
        prose = cues.COMMANDS.sub(" ", sentence.words)
        if not cues.PLAIN_WORDS.issuperset(re.findall(r"[^\W\d_]{2,}", prose.lower())):
            return False
        for index in set(sentence.formulas) - {context.index}:
            text = context.formulas[index].text
            keys = {fact.key for fact in facts_in(text)}
            says_more = HAS_RELATION.search(text) and not own.isdisjoint(names_in(text))
            is_read = keys & {"range", "magnitude"} or context.read.moods(index) == {Mood.DEFINED}
            if keys & {"law", "variance"} or (says_more and not is_read) or cues.NUMBER.match(text):
                return False
        return True


def _has_another_rate(rival: Rival) -> bool:
    """Whether the claim differs by more than a constant in front, or inside a logarithm."""
    view = rival.binding.view
    if view.is_tail and view.theorem.has(sympy.exp):
        logs = [
            (math.log(max(p.claim, 1e-300)), math.log(p.theorem))
            for p in rival.probes
            if p.theorem > 0
        ]
        claim, theorem = min(logs, key=lambda pair: pair[1], default=(0, 0))
        return claim < _OTHER_RATE * theorem
    if delta in view.pinned and view.theorem.has(sympy.log):
        return all(_OTHER_RATE * probe.claim < probe.theorem for probe in rival.probes)
    return any(_FAR_BELOW * probe.claim < probe.theorem for probe in rival.probes)


def _is_indexed(name: Node) -> bool:
    return name.below is not None and name.below.kind is Kind.NAME


def _has_plain_roles(rival: Rival) -> bool:
    options = rival.binding.options
    guesses = [option for option in options if option.guessed]
    if not (guesses or rival.lost or any(option.cost >= UNUSUAL for option in options)):
        return True
    if any(
        o.uses & rival.distance.moved or o.cost >= UNUSUAL or (o.uses and rival.lost)
        for o in guesses
    ):
        return False
    if guesses and any(option.cost >= UNUSUAL for option in options):
        return False
    absent = [o for o in options if o.cost >= LEFT_OUT and (o.lost or (o.guessed and not o.uses))]
    return rival.is_near and len(absent) < 2


def _loss_marks(node: Node) -> object:
    """What tells one empirical loss from another: a margin, and a sign above it."""
    return bool(margin_hints(labels(node.head))), {"<", "<="} & set(node.head.marks)
