"""Why a symbol may not play the part that a theorem gives it, by what the text says of it."""

import re
from collections.abc import Iterator

from symbounds.core.symbols import d, epsilon, m
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.outline.outline_cues import caseless
from symbounds.manuscript.outline.relations import HAS_RELATION, names_in
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.quantity_claims import is_image
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.search.templates import template
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, by_name
from symbounds.manuscript.recognition.symbols.name_traits import COMPLEXITY, EMPIRICAL_COMPLEXITY
from symbounds.manuscript.recognition.verdicts.situation import Situation

_UPPER_LIMITS = ("r", "Lambda", "N", "d", "variance", "range", "mu", "mean_above", "b")


class RoleDoubts(Situation):
    def doubt(self, binding: Binding) -> str:
        """The reason, in the author's symbols, or an empty text."""
        if limit := self._limit_on_the_other_side():
            return f"{limit.latex} only bounds the mean, and on the wrong side for this tail"
        if (centre := self.subject.true) and self._is_called("median", centre):
            return f"the theorem is about the mean, and {centre.latex} is a median"
        if other := self._averaged_in_place_of_the_draws():
            return f"the centre is the mean of {other}, which the text does not tie to the draws"
        if reason := self._of_an_estimate() or self._of_a_rival() or self._of_a_divergence():
            return reason
        for atom in self._parameters(binding):
            if self._depends_on_the_sample(atom, binding):
                return f"the theorem has a fixed number where {atom.latex} depends on the sample"
            if self._is_no_dimension(atom, binding):
                return (
                    f"the theorem has a VC dimension, and the text has another use for {atom.latex}"
                )
            is_lower = self._is_called("lower_limit", atom) or self._is_called("mean_below", atom)
            if is_lower and not any(self._is_called(key, atom) for key in _UPPER_LIMITS):
                return f"the theorem needs an upper limit, and {atom.latex} is a lower one"
            if self._is_called("mean_size", atom) and not self._is_about_an_average_size(binding):
                return f"{atom.latex} bounds a size on average, and the theorem needs it always to"
        if "lipschitz_image" in binding.template.hypotheses and self._bounds_a_class_by_its_image:
            return "the theorem bounds the image of a class by the class, and this does the reverse"
        if binding.template.range == (0, 1) and (weight := self._weight()):
            return f"each term has a weight {weight}, so its range is not that of the theorem"
        return ""

    def _is_described(self, latex: str, words: str) -> bool:
        """Whether a sentence in force has these words right before or soon after the name."""
        name = rf"\$\s*{re.escape(latex)}\s*(\$|:?=[^$]*\$)"
        cue = caseless(rf"({words})[^$.,;]{{0,12}}{name}|{name}((?! and )[^$.,;]){{0,25}}({words})")
        return any(cue.search(each.text) for each in self.setting.context.in_force(caseless(words)))

    def _of_an_estimate(self) -> str:
        atom = self.subject.empirical
        is_other = atom and atom.letter and self._is_described(atom.latex, setting_cues.NO_MEAN)
        return (
            f"the theorem is about a mean, and {atom.latex} is not one" if atom and is_other else ""
        )

    def _of_a_rival(self) -> str:
        """An excess risk is over the best of the class, and not over the best of all."""
        best = self.subject.empirical if self.subject.kind == "excess" else None
        if best is None:
            return ""
        is_free = "best" in best.sorts and "measurable" in best.latex
        names = (best.latex, *(written(best.source, node) for node in best.node.arguments))
        if is_free or any(self._is_described(name, r"\bbayes\b") for name in names):
            return f"the theorem compares with the best of the class, and {best.latex} may be less"
        return ""

    def _of_a_divergence(self) -> str:
        """It must be that of the posterior whose risk is bounded, from a prior that is fixed."""
        inside = {node.text for atom in self.subject.atoms for node in atom.node.walk()}
        for atom in self.atoms:
            if "divergence" not in atom.sorts or len(atom.node.arguments) != 2:
                continue
            posterior, prior = atom.node.arguments
            if prior.below and prior.below.is_a(Kind.NAME, "S"):
                return f"the prior in {atom.latex} seems to depend on the sample"
            rivals = (member for member in self.subject.members if member.text == posterior.text)
            is_other = posterior.text not in inside or (
                posterior not in self.subject.members and any(rivals)
            )
            if posterior.kind is Kind.NAME and self.subject.members and is_other:
                return f"{atom.latex} is not about the posterior whose risk is bounded"
        return ""

    def _depends_on_the_sample(self, atom: BoundAtom, binding: Binding) -> bool:
        """As the norm of the very member does, or a margin that is read off the sample."""
        if self.claim.failure is None or not binding.template.statement.members:
            return False
        if atom.node.is_a(Kind.CALL, "norm"):
            return atom.node.parts[0] in self.subject.members
        fixed = {binding.raw.get(symbol) for symbol in binding.template.statement.fixed}
        return atom.symbol in fixed and self._is_described(atom.latex, setting_cues.READ_OFF)

    def _is_no_dimension(self, atom: BoundAtom, binding: Binding) -> bool:
        """Whether the passage brings the letter in, and no word of the VC dimension is in force."""
        context, template = self.setting.context, binding.template
        if binding.raw.get(d) != atom.symbol or "vc_at_most" not in template.hypotheses:
            return False
        texts = (context.formulas[index].text for index in context.near[1:])
        is_used = any(
            atom.letter in names_in(each) for each in texts if not HAS_RELATION.search(each)
        )
        is_cited = self.is_cited(binding) or self.is_directed
        return is_used and not (is_cited or context.speaks_of("dimension"))

    def _is_called(self, key: str, atom: BoundAtom) -> bool:
        """Whether a fact with this key gives the letter, or a power or root of it."""
        values = (fact.nodes[-1] for fact in self.setting.facts_about_variables(key))
        return bool(atom.letter) and any(_without_powers(value) == atom.node for value in values)

    def _averaged_in_place_of_the_draws(self) -> str:
        """The Y of a centre `E[Y]`, where the draws have another letter and Y is new."""
        centre, estimate = self.subject.true, self.subject.empirical
        if self.subject.kind != "gap" or not (centre and estimate and estimate.scale == "mean"):
            return ""
        definition = self.setting.reader.names.definition(centre.node) if centre.letter else None
        mean = definition.value if definition else centre.node
        inner = mean.parts[0] if mean.is_a(Kind.OPERATOR, "E") else None
        own = {letter for letter in estimate.variables if letter in notation.VARIABLES}
        if not (inner and own) or not inner.is_a(Kind.NAME, *notation.VARIABLES - own):
            return ""
        context = self.setting.context
        places = [at for one in self.setting.about_variables for at in one.formulas]
        others = set(places) - {context.index, definition.place if definition else -1}
        is_known = any(inner.text in names_in(context.formulas[at].text) for at in others)
        has_own = any(
            fact.nodes[0] != centre.node for fact in self.setting.facts_about_variables("mu")
        )
        return inner.text if others and (not is_known or (definition and has_own)) else ""

    def _parameters(self, binding: Binding) -> Iterator[BoundAtom]:
        """The author's symbols that bound something in the theorem. A mean of a gap does not."""
        atoms, others = self.setting.reader.atoms, (m, epsilon, *binding.view.pinned)
        values = (value for symbol, value in binding.raw.items() if symbol not in others)
        used = (atoms[s] for value in values for s in by_name(value.free_symbols) if s in atoms)
        yield from (a for a in used if self.subject.kind != "gap" or a != self.subject.true)
        if self.subject.kind != "gap" and self.subject.true and self.subject.empirical:
            yield self.subject.true

    def _is_about_an_average_size(self, binding: Binding) -> bool:
        """An expected complexity needs only the mean of the squared norms."""
        atom, first = self.subject.true, template((binding.template.root,))
        return COMPLEXITY in (*(atom.sorts if atom else ()), *(first.sorts if first else ()))

    def _limit_on_the_other_side(self) -> BoundAtom | None:
        """A bound on the mean may stand for it only in the tail that lies beyond that bound."""
        subject = self.subject
        if subject.kind != "gap" or not (subject.true and subject.true.letter):
            return None
        sides = {"mean_above": -1, "mean_below": 1, "mu": 0}
        said = {
            sides[fact.key]
            for fact in self.setting.facts_about_variables(*sides)
            if fact.nodes[0] == subject.true.node
        }
        is_exact = not said or 0 in said or said == {-1, 1}
        is_beyond = said == {subject.side} and not subject.two_sided
        return None if is_exact or is_beyond else subject.true

    @property
    def _bounds_a_class_by_its_image(self) -> bool:
        own = self.subject.true
        others = [a for a in self.atoms if a != own and EMPIRICAL_COMPLEXITY in a.sorts]
        if own is None or EMPIRICAL_COMPLEXITY not in own.sorts or len(others) != 1:
            return False
        inner = others[0].node
        is_within = set(own.node.names()) <= set(inner.names())
        return is_within and is_image(inner) and not is_image(own.node)

    def _weight(self) -> str:
        r"""The w of an estimate that is written or defined as `\sum_i w_i X_i`, with no range."""
        atom = self.subject.empirical
        if atom is None or "signed" in atom.sorts:
            return ""
        definition = self.setting.reader.names.definition(atom.node)
        nodes = (definition.value if definition else atom.node).walk()
        terms = (node.parts[0] for node in nodes if node.is_a(Kind.OPERATOR, "sum"))
        factors = (f for term in terms if term.kind is Kind.PRODUCT for f in term.parts)
        weights = {f.head.text for f in factors if f.head.below or f.arguments} & notation.WEIGHING
        ranged = {fact.about for fact in self.setting.facts_about_variables("range", "values")}
        return min(weights - ranged, default="")


def _without_powers(node: Node) -> Node:
    return _without_powers(node.parts[0]) if node.kind in (Kind.POWER, Kind.ROOT) else node
