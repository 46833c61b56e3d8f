"""Why a claim that follows from a theorem by algebra may still be about something else."""

import re
from collections.abc import Iterator

import sympy

from symbounds.core.symbols import m
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.relations import names_in
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import ClaimShape
from symbounds.manuscript.recognition.claims.moments import VALUE
from symbounds.manuscript.recognition.claims.stated_levels import is_index
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.declarations import Sort
from symbounds.manuscript.recognition.context.ranging_variables import listed_beside, ranging_inside
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.search.symbol_options import is_variance_of
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, BoundAtom
from symbounds.manuscript.recognition.symbols.name_traits import (
    COMPLEXITY,
    EMPIRICAL_COMPLEXITY,
    is_class,
)
from symbounds.manuscript.recognition.verdicts.other_settings import OTHER_SETTINGS
from symbounds.manuscript.recognition.verdicts.role_doubts import RoleDoubts
from symbounds.manuscript.recognition.verdicts.situation import Situation


class Doubts(Situation):
    def doubt(self, binding: Binding) -> str:
        """Why a claim that follows from the theorem by algebra still cannot be accepted."""
        subject, template = self.subject, binding.template
        is_absolute = subject.true is not None and "absolute" in subject.true.sorts
        is_counted = "finite" in template.hypotheses or "growth" in template.quantities.values()
        is_absolute = is_absolute and not (is_counted and subject.doubles("N"))
        if is_absolute and subject.kind not in ("gap", VALUE) and not self.keeps_its_modulus:
            return "the text puts a modulus inside the supremum, which the theorem does not have"
        is_sum = subject.kind == "gap" and subject.scale != "function"
        is_dependent = self.mentions("martingale") and not self.mentions("independent")
        if is_sum and is_dependent and {"iid", "independent"} & set(template.hypotheses):
            return "the text speaks of a martingale, and the theorem of independent draws"
        if template.has_margin and not self.is_directed and (loss := self._loss_without_margin()):
            return f"the theorem needs a margin loss, and {loss.latex} shows no margin"
        if (
            template.scale in ("mean", "total")
            and self.is_learned
            and not self.mentions("fresh_sample")
        ):
            return "the theorem is about a fixed hypothesis, and this one seems to be learned"
        if not template.statement.members and (arm := self.chosen_index):
            return f"the theorem is about one fixed mean, and {arm} seems to depend on the sample"
        if not template.statement.members and self._seems_meant_for_a_class(binding):
            return "the theorem is about one fixed hypothesis, and the text about a whole class"
        if "finite" in template.hypotheses and self._counts_a_cover:
            return "the theorem is about a finite class, and the text about one with a finite cover"
        if misread := RoleDoubts(self.claim, self.setting).doubt(binding):
            return misread
        for setting in OTHER_SETTINGS:
            if setting.concerns(subject, template) and setting.words.search(
                self.setting.context.text
            ):
                return setting.reason
        if not template.statement.members and (listed := self._listed_index):
            return f"it holds for each {listed}, and the text may mean all of them at once"
        if other := self._size_of_another_class():
            return f"it counts {other.latex}, and is claimed for all of another class"
        if letter := self._unused_scale(binding):
            return f"it needs a scale of 1, and the text has a {letter} that the bound lacks"
        if self._has_a_network(binding):
            return "the theorem is about linear functions, and the text about a network"
        if not template.statement.copies and (index := self._ranging_index()):
            return f"the theorem is about one class, and the claim about one for each {index}"
        if any("paired" in atom.sorts for atom in subject.atoms):
            return "the text defines this risk over pairs of members, and the theorem over one"
        if binding.raw.get(m, 1) != 1 and any(is_variance_of(a, subject) for a in self.atoms):
            return "it has the variance of the mean or sum, and the theorem that of one term"
        if other := self._variance_of_another():
            return f"{other.latex} seems to be the variance of another variable"
        is_defined = subject.empirical is not None and "scaled" in subject.empirical.sorts
        if is_defined and any(option.guessed for option in binding.options):
            return "we cannot tell from its definition how far one draw moves the variable"
        if "variance" in {symbol.name for symbol in binding.raw} and self._has_sample_variance:
            return "the theorem has the true variance, and the claim seems to have an estimate"
        if (
            template.root == "packing_covering"
            and len({a.hint("u") for a in self.atoms} - {None}) > 1
        ):
            return "the theorem has one radius for the cover and the packing"
        if template.requires and (made := self._made_from_the_draws()):
            return f"the text gives the draws light tails, and {made.latex} is a function of them"
        if self.is_a_double_sum and any(o.guessed and not self.ranges for o in binding.options):
            return "each term is itself a sum, whose range the text does not give"
        if subject.kind == "gap" and (sampled := self._taken_for_its_mean(binding)):
            return f"the text defines {sampled.latex} on the sample, and the theorem has its mean"
        if template.is_binary and subject.kind == "gap" and self._has_outputs_zero_and_one:
            return "the theorem is about outputs -1 and 1, and the text about 0 and 1"
        if (lone := self._not_said_to_be_centred) and not template.requires:
            return f"it needs {lone} to have mean 0, and the text describes it without that"
        if squares := self._squares_of_other_widths():
            return f"{squares.latex} does not sum the squares of the widths that the text states"
        if norm := self._largest_entry(binding):
            return f"the theorem has a Euclidean norm, and {norm.latex} is the largest entry"
        if not template.statement.members and (count := self._random_size(binding)):
            return f"the theorem has a fixed sample size, and {count.latex} seems to be random"
        if size := self._size_of_another_sample(binding):
            return f"the text counts its draws with a letter other than {size.latex}"
        if self._stops_short():
            return "its integral may stop short of the radius of the class"
        if self.claim.uncounted:
            return f"the claim is for all {self.claim.uncounted} at once, which needs a union bound"
        if (draw := self._single_draw()) and binding.raw.get(m, 1) != 1:
            return f"the theorem is about a mean or a sum, and {draw.latex} seems to be one draw"
        if factor := self._unused_factor():
            return f"each term has a factor {factor}, whose stated range the bound does not use"
        return binding.doubt

    def _seems_meant_for_a_class(self, binding: Binding) -> bool:
        """Prose leaves the order of quantifiers open, and a class in the setting then tells it."""
        claim, subject, context = self.claim, self.subject, self.setting.context
        is_of_a_member = subject.scale in ("risk", "mean") and (
            subject.members or not subject.atoms
        )
        if claim.has_event or claim.failure is None or self.is_directed or not is_of_a_member:
            return False
        sizes = {stated.values[0] for stated in self.setting.stated("N") if stated.binding}
        is_counted = any("cardinality" in a.sorts or a.symbol in sizes for a in self.atoms)
        is_best = any("star" in member.marks for member in subject.members)
        if is_counted or is_best or claim.copies != 1 or "stable" in binding.template.hypotheses:
            return False
        if any(setting_cues.ONE_MEMBER.search(sentence.text) for sentence in context.passage):
            return False
        if self.is_cited(binding) and not self.mentions("union_bound"):
            return False
        return bool(sizes) or subject.is_of_a_posterior or context.speaks_of("whole_class")

    @property
    def _counts_a_cover(self) -> bool:
        """Whether a bound for all members has the size of a cover, and is not about its centres."""
        is_centre = any(member.below or member.marks for member in self.subject.members)
        is_counted = any("cardinality" in atom.sorts for atom in self.atoms)
        is_for_all = self.subject.uniform and not (is_centre or is_counted)
        return is_for_all and self.mentions("uniformly_covered")

    @property
    def _listed_index(self) -> str:
        r"""The j of a `j = 1, \dots, K` beside the display, after a level in the prose."""
        is_single = self.claim.shape is ClaimShape.CONFIDENCE and self.claim.copies == 1
        listed = listed_beside(self.setting.context) if is_single else ()
        return next((each.name.text for each in listed if is_index(each, self.subject)), "")

    def _size_of_another_class(self) -> BoundAtom | None:
        """The one size in a bound, if its members range over a class of another name."""
        sizes = [
            a for a in self.atoms if "cardinality" in a.sorts and a.node.is_a(Kind.CALL, "abs")
        ]
        own = (each for each in ranging_inside(self.setting.context) if each.size)
        spaces = {each.size.parts[0].text for each in own if each.size and each.size.parts}
        is_other = len(sizes) == 1 and spaces and spaces.isdisjoint(sizes[0].node.names())
        return sizes[0] if is_other and self.subject.members else None

    def _unused_scale(self, binding: Binding) -> str | None:
        """A letter of the claim's passage that may be a scale which the binding takes to be 1."""
        letters = {letter for option in binding.options for letter in option.stands_in_for}
        used = {atom.letter for atom in self.atoms}
        inner = (node for member in self.subject.members for node in member.walk())
        margins = {
            node.below.text for node in inner if node.below and node.text in ("Phi", "phi", "ell")
        }
        return min(letters & (self.setting.context.parameters | margins) - used, default=None)

    def _has_a_network(self, binding: Binding) -> bool:
        template, context = binding.template, self.setting.context
        is_linear = any(cue.norms for cue in template.hypothesis_cues)
        is_own = self.subject.true is not None and bool(self.subject.true.node.arguments)
        return (
            is_linear
            and is_own
            and context.mentions("l1_network")
            and not context.mentions("hyperplanes")
        )

    @property
    def _has_sample_variance(self) -> bool:
        own = notation.HABITS["emp_variance"].letters
        hatted = (a for a in self.atoms if a.letter in own and a.empiricality > 0)
        is_said = self.mentions("sample_variance")
        return any(a not in self.subject.atoms and (is_said or a.node.marks) for a in hatted)

    def _made_from_the_draws(self) -> BoundAtom | None:
        """The variable, if it is no mean or sum of draws and is not itself called sub-Gaussian."""
        atom, context = self.subject.empirical, self.setting.context
        if atom is None or self.subject.scale == "risk" or self.subject.limit is not None:
            return None
        definition = self.setting.reader.names.definition(atom.node) if atom.letter else None
        inner = definition.value if definition else atom.node
        is_curved = any(node.kind is Kind.POWER and not node.text for node in _operands(inner))
        said = context.in_force(notation.CUES["light_tails"])
        return (
            atom
            if is_curved and not any(set(atom.node.names()) & context.letters_in(s) for s in said)
            else None
        )

    def _taken_for_its_mean(self, binding: Binding) -> BoundAtom | None:
        expected = (s for s, sort in binding.template.quantities.items() if sort == COMPLEXITY)
        values = {binding.raw.get(symbol) for symbol in expected}
        return next((a for a in self.atoms if a.symbol in values and "sampled" in a.sorts), None)

    @property
    def _has_outputs_zero_and_one(self) -> bool:
        """Such outputs halve the complexity of a class."""
        has_complexity = any(EMPIRICAL_COMPLEXITY in atom.sorts for atom in self.atoms)
        values = {
            fact.nodes[0].kind
            for fact in self.setting.context.passage_facts
            if fact.key == "values"
        }
        return has_complexity and values == {Kind.NUMBER}

    @property
    def _not_said_to_be_centred(self) -> str:
        """A variable that must have mean 0, if the text only gives it a range or a variance."""
        context = self.setting.context
        presuming = (a for a in self.subject.atoms if "mean 0" in a.presumes)
        letters = {letter for atom in presuming for letter in atom.variables}
        ranged = {fact.about for fact in context.passage_facts if fact.key == "range"}
        letters &= ranged
        if self.is_lone_variable and any(is_variance_of(a, self.subject) for a in self.atoms):
            letters |= {atom.latex for atom in self.subject.atoms}
        return "" if context.speaks_of("centred") else min(letters, default="")

    def _squares_of_other_widths(self) -> BoundAtom | None:
        """A sum of squares with the ends of a stated range, in other than their difference."""
        atoms = self.setting.reader.atoms

        def by_letter(value: sympy.Expr) -> sympy.Expr:
            return value.xreplace(
                {s: sympy.Symbol(atoms[s].letter) for s in value.free_symbols if s in atoms}
            )

        widths = [by_letter(high - low) for low, high in self.ranges]
        for atom in (atom for atom in self.atoms if "squares" in atom.sorts):
            lowered = self.setting.lowered(atom.source, atom.node.parts[0].parts[:1])
            base = by_letter(lowered[0]) if lowered else sympy.S.Zero
            own = [
                width for width in widths if width.is_Add and width.free_symbols & base.free_symbols
            ]
            if own and not any(base in (width, -width) for width in own):
                return atom
        return None

    def _largest_entry(self, binding: Binding) -> BoundAtom | None:
        is_euclidean = not {"l1_linear", "l1_network"} & set(binding.template.hypotheses)
        used = {
            s for value in binding.raw.values() if not value.has(SIZE) for s in value.free_symbols
        }
        norms = (a for a in self.atoms if "norm" in a.sorts and a.symbol in used and is_euclidean)
        is_of_vectors = self.subject.is_signed_sum or self.subject.kind.endswith("complexity")
        return next((a for a in norms if is_of_vectors and "infty" in a.node.names()), None)

    def _random_size(self, binding: Binding) -> BoundAtom | None:
        size = self.setting.reader.atoms.get(binding.raw.get(m))
        is_counted = size and size.letter.isupper() and (size.node.below or size.node.arguments)
        is_stopped = size and size.letter == "tau"
        return size if (is_counted or is_stopped) and self.mentions("random_size") else None

    def _size_of_another_sample(self, binding: Binding) -> BoundAtom | None:
        r"""An `n` that only the bound has, where the text has `X_1, \dots, X_m` or "of size m"."""
        setting, context = self.setting, self.setting.context
        size = setting.reader.atoms.get(binding.raw.get(m))
        if size is None or size.letter not in notation.SIZES:
            return None
        written = {name for atom in self.subject.atoms for name in atom.node.names()}
        if size.letter in written.union(*map(context.letters_in, context.passage)):
            return None
        counts = (
            declared
            for index in context.before
            for declared in setting.declarations.of(index)
            if declared.sort is Sort.COUNT and declared.name.text in notation.SIZES
        )
        lists = (count.source for count in counts if "dots" in count.source)
        is_listed = any(setting.variables & names_in(text) for text in lists)
        sizes = (fact.nodes[0] for fact in context.facts_in_force("m"))
        others = {"m", "n"} - names_in(context.formula.text)
        is_worded = any(each.is_a(Kind.NAME, *others) for each in sizes)
        earlier = context.standing(re.compile(size.letter))
        is_new = is_worded and not any(size.letter in context.letters_in(one) for one in earlier)
        return size if is_listed or is_new else None

    def _variance_of_another(self) -> BoundAtom | None:
        own = self.subject.empirical.variables if self.subject.empirical else frozenset()
        variances = (a for a in self.atoms if "variance" in a.sorts and a.node.arguments)
        named = (a for a in variances if a.node.arguments[0].kind is Kind.NAME)
        is_plain = bool(own) and all(map(str.isupper, own))
        return next((a for a in named if is_plain and a.node.arguments[0].text not in own), None)

    def _stops_short(self) -> bool:
        """Whether an integral ends below half of a stated bound on the class."""
        ends = (atom.hint("end") for atom in self.atoms)
        pairs = ((end, high - low) for end in ends if end is not None for low, high in self.ranges)
        return any(
            not ((ratio := 4 * end / width).is_number and ratio >= 1) for end, width in pairs
        )

    def _single_draw(self) -> BoundAtom | None:
        atom = self.subject.empirical
        if atom is None or not atom.letter or atom.node.marks or atom.terms or not atom.node.below:
            return None
        is_one = atom.node.below.kind is Kind.NUMBER or atom.node.below.is_a(Kind.NAME, "i", "j")
        return atom if is_one else None

    def _unused_factor(self) -> str | None:
        """A weight in a mean, as in `w_i l_i`, bounded by something that the claim lacks."""
        summands = (atom.node.parts[-1] for atom in self.subject.atoms if atom.summand)
        factors = {f.text for s in summands if s.kind is Kind.PRODUCT for f in s.parts}
        for fact in self.setting.context.passage_facts:
            is_of_a_factor = fact.key == "range" and fact.about and fact.about in factors
            ends = is_of_a_factor and self.setting.lowered(fact.source, fact.nodes)
            if ends and not ends[1].free_symbols <= set(self.claim.symbols):
                return fact.about
        return None

    def _ranging_index(self) -> str | None:
        """The index of a class such as H_k, if it ranges inside the probability."""
        atoms = self.setting.reader.atoms
        classes = (node for atom in self.atoms for node in atom.node.arguments if is_class(node))
        indices = {node.below for node in classes}
        ranging = (atoms[symbol] for symbol in self.claim.quantified if symbol in atoms)
        return next((atom.latex for atom in ranging if atom.node in indices), None)

    def _loss_without_margin(self) -> BoundAtom | None:
        loss = self.subject.empirical
        if loss is None or any(atom.hint("rho") is not None for atom in self.subject.atoms):
            return None
        label = loss.node.head.below.spelled() if loss.node.head.below else ""
        return loss if loss.scale == "risk" and label in {"", "S", "D", *notation.SIZES} else None


def _operands(node: Node) -> Iterator[Node]:
    """The node and all that it is computed from, without their scripts."""
    yield node
    for part in node.parts:
        yield from _operands(part)
