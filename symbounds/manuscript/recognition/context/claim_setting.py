"""The facts around a claim, lowered into the claim's own symbols."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import takewhile

import sympy
from sympy.core.relational import Relational

from symbounds.core.errors import SymboundsError
from symbounds.latex.read.lowering import RELATIONS
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.outline.relations import names_in
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.declarations import Declarations, Sort
from symbounds.manuscript.recognition.context.setting_facts import (
    DRAWS,
    LOSS,
    UNEXPLAINED,
    SettingFact,
    bounds_the_loss,
)
from symbounds.manuscript.recognition.context.surroundings import Reach, Surroundings
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom
from symbounds.manuscript.recognition.symbols.reader import Reader
from symbounds.manuscript.sources.spans import Span

_NEAREST = 4
# Facts that hold for one passage only, and parameters that a label in words surely gives.
_PASSING = ("failure", "chance", "rare", "count")
_TOLD = ("L", "r", "variance", "sigma", "step", "beta", "failure", "chance", "rare")


@dataclass(frozen=True)
class Stated:
    """A fact's values. A `binding` one is in force and surely about this parameter.

    `span` is its place, unless it is out of force or comes from the project's settings.
    """

    values: tuple[sympy.Expr, ...]
    binding: bool
    span: Span | None = None
    about: str = ""


@dataclass(eq=False)
class Setting:
    """`directed` is the notation of a comment, and `declared` that of the project's table.

    The `established_range` of an accepted link is the next one's `chain_range`.
    `sides` are those of the link, each with its formula's text. If the link is one row of a bound
    in cases, `case` has that row's comparisons. If it bounds one of several terms under a
    maximum, `joint_parts` is their number.
    """

    context: Surroundings
    reader: Reader
    span: Span
    directed: list[tuple[str, str, Node]]
    declared: list[tuple[str, str, Node]]
    declarations: Declarations
    is_later_link: bool = False
    sides: tuple[tuple[str, Node], ...] = ()
    case: tuple[Node, ...] | None = None
    joint_parts: int = 1
    chain_range: list[tuple[sympy.Expr, ...]] = field(default_factory=list)
    established_range: list[tuple[sympy.Expr, ...]] = field(default_factory=list)
    _stated: dict[tuple[str, bool], list[Stated]] = field(default_factory=dict)

    @property
    def theorem(self) -> str | None:
        """The theorem or chain that a comment names."""
        directive = self.context.formula.directive
        return directive.theorem if directive else None

    @property
    def is_told(self) -> bool:
        """Whether the author has said what some names mean."""
        return bool(self.theorem) or any(traits.sorts for traits in self.reader.told.values())

    def sort(self, name: Node) -> Sort | None:
        """What the text last said a name is, up to the end of the claim's sentence."""
        given = (
            at for sentence in self.context.passage if sentence.given for at in sentence.formulas
        )
        told = (
            d.sort for at in given for d in self.declarations.of(at) if d.name == name and d.sort
        )
        last = max([self.context.index, *self.context.after])
        return next(told, None) or self.declarations.sort(name, last)

    def is_variable(self, name: Node) -> bool:
        """Whether the author uses e or pi as a name of their own."""
        return not name.variant and self.sort(name) is not None

    def ordered(self, name: str) -> sympy.Expr | None:
        """The value that a comment gives a parameter."""
        found = (self.lowered(latex, (node,)) for key, latex, node in self.directed if key == name)
        return next((values[0] for values in found if values), None)

    def stated(self, key: str, *, far: bool = True) -> list[Stated]:
        """What is said of a parameter, nearest first: in force, and if `far` elsewhere too."""
        if (key, far) not in self._stated:
            nearest: dict[object, Stated] = {}
            for stated in self._find(key, far):
                nearest.setdefault(stated.values, stated)
            self._stated[key, far] = list(nearest.values())
        return self._stated[key, far]

    @property
    def ranges(self) -> list[tuple[sympy.Expr, ...]]:
        """The ends of each range that surely is that of the claim's variables, nearest first."""
        return [stated.values for stated in self.stated("range") if stated.binding]

    @property
    def dimensions(self) -> list[sympy.Expr]:
        """Those of the spaces in which the text puts the claim's variables."""
        own = (
            fact for fact in self.facts_about_variables("n") if fact.about in {*self.variables, ""}
        )
        return [value for fact in own for value in self.lowered(fact.source, fact.nodes) or ()]

    def facts_about_variables(self, *keys: str) -> Iterator[SettingFact]:
        """Those with one of the keys, in the sentences that describe the claim's variables."""
        read = self.context.read
        return (fact for sentence in self.about_variables for fact in read.facts(sentence, keys))

    def _find(self, key: str, far: bool) -> Iterator[Stated]:
        facts = self.context.facts(*((key, "values") if key == "range" else (key,)))
        if key == "range" and any(atom.is_a_sup_norm and atom.subject for atom in self._atoms):
            yield from self.stated("cube", far=False)
            radii = (each for each in self.stated("r", far=False) if each.about == "norm infty")
            yield from (replace(each, values=(-each.values[0], *each.values)) for each in radii)
        if key == "range" and self.chain_range and not self._has_range:
            yield Stated(self.chain_range[0], binding=True)
        is_overridden, tried = False, Counter[Reach]()
        for fact, reach in facts:
            if reach is Reach.EXPIRED and (not far or tried[reach] == _NEAREST):
                break
            is_binding = self._binds(fact, reach) and not (
                is_overridden and reach is Reach.STANDING
            )
            tried[reach] += 1
            if tried[reach] > _NEAREST and not (is_binding and reach is Reach.STANDING):
                continue
            values = self.lowered(fact.source, fact.nodes)
            values = values and self._as_chosen(values, fact)
            if values and key == "range" and LOSS in fact.subjects and self._is_of_differences:
                values = (values[0] - values[1], values[1] - values[0])
            is_own = key not in ("m", "d") or fact.sentence is self.context.sentence
            if values is not None and (is_own or _lasts(values[0], reach)):
                is_binding = is_binding and not self._may_be_of_inputs(fact, values)
                is_binding = is_binding and not self._was_narrowed(fact, values)
                is_overridden |= is_binding
                span = None if reach is Reach.EXPIRED else self.context.span_of(fact)
                yield Stated(values, is_binding, span, fact.about)
        if key == "range" and any(atom.hint("bias") and not atom.letter for atom in self._atoms):
            yield Stated((sympy.S.Zero, sympy.S.One), binding=True)
        if key == "range" and any(map(_is_mean_of_signs, self.reader.atoms.values())):
            yield Stated((-sympy.S.One, sympy.S.One), binding=not self._has_range)
        for name, latex, node in self.declared:
            if name == key and (values := self.lowered(latex, (node,))):
                yield Stated(values, False)

    @cached_property
    def _is_of_differences(self) -> bool:
        """Whether each of the claim's variables is defined as one loss less another."""
        terms = [atom.node.parts[-1] for atom in self._atoms if atom.summand]
        definitions = [self.reader.names.definition(term) for term in terms]
        values = (each.value for each in definitions if each and each.value.kind is Kind.SUM)
        pairs = (value.parts for value in values if value.parts[-1].kind is Kind.NEGATION)
        return any(
            first.arguments and first.head == last.parts[0].head for first, *_, last in pairs
        )

    def _as_chosen(
        self, values: tuple[sympy.Expr, ...], fact: SettingFact
    ) -> tuple[sympy.Expr, ...]:
        """The values after "take a = 0" or "b - a = 1", for letters that the claim lacks."""
        context = self.context
        letters = {name for node in fact.nodes for name in node.names()}
        letters -= names_in(context.formula.text)
        is_open = letters and fact.sentence and fact.key not in (*_PASSING, "m", "d")
        for width in context.facts_in_force("width") if is_open and len(values) == 2 else ():
            sides = self.lowered(width.source, width.nodes) if letters else None
            if sides and sides[0] in (values[1] - values[0], values[0] - values[1]):
                return sympy.S.Zero, sides[1]
        for choice in context.facts_in_force("choice") if is_open else ():
            assert choice.sentence and fact.sentence
            is_later = choice.sentence.start >= fact.sentence.start
            if choice.about in letters and is_later and not context.is_another_case(choice):
                letters.remove(choice.about)
                if chosen := self.lowered(choice.source, choice.nodes):
                    values = tuple(value.xreplace({chosen[0]: chosen[1]}) for value in values)
        return values

    def _was_narrowed(self, fact: SettingFact, values: tuple[sympy.Expr, ...]) -> bool:
        """Whether a passage since has given a width to a range whose ends the claim lacks."""
        is_general = fact.key == "range" and all(value.is_Symbol for value in values)
        letters = {name for node in fact.nodes for name in node.names()}
        if not (is_general and fact.sentence) or letters & names_in(self.context.formula.text):
            return False
        later = (width.sentence for width, _ in self.context.facts("width") if width.sentence)
        return any(sentence.start > fact.sentence.start for sentence in later)

    def _binds(self, fact: SettingFact, reach: Reach) -> bool:
        """In the claim's passage a fact is taken to be about it. An earlier one must show that."""
        if reach is Reach.EXPIRED or (reach is Reach.STANDING and fact.key in _PASSING):
            return False
        if fact.key not in ("range", "values"):
            return fact.key not in ("n", "m", "d") and (fact.about != "label" or fact.key in _TOLD)
        if reach is Reach.STANDING:
            return self._is_about_the_claim(fact)
        if fact.key == "range":
            return bounds_the_loss(fact) or fact.about in self.variables
        if "f" in fact.subjects and LOSS not in self._subjects:
            return True
        # Two values are those of the labels, unless they are a variable's.
        return bool(self.variables) and fact.about in {*self.variables, "", "X", "Z"}

    def _is_about_the_claim(self, fact: SettingFact) -> bool:
        letters = set(fact.subjects & self._subjects) - {LOSS, DRAWS}
        if letters:
            return not self.context.is_replaced(fact.sentence, letters)
        is_named = any(subject.isupper() for subject in fact.subjects)
        if LOSS in fact.subjects & self._subjects:
            return fact.key == "range"
        is_unnamed = DRAWS in self._subjects and not any(map(str.isupper, self.variables))
        return is_unnamed and DRAWS in fact.subjects and not (is_named and fact.key == "values")

    @cached_property
    def _subjects(self) -> set[str]:
        """What the claim's randomness comes from: its variables, its functions, or a loss."""
        atoms = self._atoms
        if any("risk" in atom.sorts for atom in atoms):
            return {LOSS}
        applied = (atom.node.parts[-1] for atom in atoms if atom.summand)
        functions = {term.head.text for term in applied if term.arguments}
        if "ell" in functions:
            return {LOSS}
        return {*self.variables, *functions, *[DRAWS] * bool(self.variables)}

    @property
    def _atoms(self) -> list[BoundAtom]:
        return list(self.reader.atoms.values())

    def _may_be_of_inputs(self, fact: SettingFact, values: tuple[sympy.Expr, ...]) -> bool:
        """Next to a bound on a risk, [0, 255] is more likely the range of the data."""
        is_odd = fact.about == UNEXPLAINED and values != (0, 1) and values[1].is_number
        return is_odd and any("risk" in atom.sorts for atom in self.reader.atoms.values())

    @property
    def is_unbounded(self) -> bool:
        """Whether the text gives the variables a range with an infinite end."""
        in_force = takewhile(lambda f: f[1] is not Reach.EXPIRED, self.context.facts("range"))
        nearest = next((fact for fact, reach in in_force if self._binds(fact, reach)), None)
        return nearest is not None and any("infty" in end.names() for end in nearest.nodes)

    @cached_property
    def about_variables(self) -> list[Sentence]:
        """The sentences in force that describe the claim's variables or loss, nearest first."""
        found, read = list(self.context.passage), self.context.read
        if LOSS in self._subjects:
            found += self.context.standing(notation.LOSS)
        is_introduced = any(self._introduces(sentence) for sentence in found)
        letters = re.compile("|".join(map(re.escape, sorted(self.variables))) or "^(?!)")
        for sentence in self.context.standing(letters):
            if sentence.is_lasting or not is_introduced:
                found += [sentence] * bool(self.variables & read.introduced(sentence))
            is_introduced = is_introduced or self._introduces(sentence)
        return found

    def _introduces(self, sentence: Sentence) -> bool:
        return sentence.introduces and bool(self.variables & self.context.read.introduced(sentence))

    @property
    def _has_range(self) -> bool:
        return any(fact.key in ("range", "values") for fact in self.context.passage_facts)

    @cached_property
    def variables(self) -> set[str]:
        """The letters of the random variables whose mean or sum the claim is about."""
        is_lone = all(atom.empiricality <= 0 for atom in self._atoms)
        means = (
            atom
            for atom in self._atoms
            if atom.terms
            or (atom.empiricality > 0 and atom.scale != "risk")
            or (is_lone and atom.is_variable)
        )
        return {letter for atom in means for letter in atom.variables}

    def lowered(self, source: str, nodes: tuple[Node, ...]) -> tuple[sympy.Expr, ...] | None:
        try:
            with self.reader.aside():
                return tuple(_positive_root(self.reader.read(source, node)) for node in nodes)
        except SymboundsError:
            return None

    @cached_property
    def places_of_conditions(self) -> dict[Relational, Span]:
        r"""Comparisons of bare symbols, such as `m \ge d`, that are in force."""
        context, found = self.context, dict[Relational, Span]()
        letters = {name for atom in self._atoms for name in atom.node.names()}
        for comparison in self.case or ():
            if sides := self.lowered(context.formula.text, comparison.parts):
                found[RELATIONS[comparison.marks[0]](*sides, evaluate=False)] = self.span
        for fact, reach in context.facts("condition"):
            if reach is Reach.EXPIRED:
                break
            own = set(fact.nodes[0].names())
            is_stated = (
                self._is_beside(fact)
                if fact.index == context.index
                else (
                    (reach is Reach.PASSAGE and not context.is_another_case(fact))
                    or (
                        own <= letters
                        and context.read.moods(fact.index) == {Mood.ASSUMED}
                        and not context.is_replaced(fact.sentence, own)
                    )
                )
            )
            if is_stated and (sides := self.lowered(fact.source, fact.nodes[0].parts)):
                condition = RELATIONS[fact.nodes[0].marks[0]](*sides, evaluate=False)
                found.setdefault(condition, context.span_of(fact))
        return found

    def _is_beside(self, fact: SettingFact) -> bool:
        """Whether a comparison in the claim's own display is a condition on its row."""
        text = self.context.formula.text
        sides = [node for source, node in self.sides if source == text]
        parts = [part for part in fact.nodes[0].parts if part.end]
        if not (sides and parts):
            return False
        start, end = min(part.start for part in parts), max(part.end for part in parts)
        is_after = start >= sides[-1].end
        between = text[sides[-1].end : start] if is_after else text[end : sides[0].start]
        before = text[:start].rpartition("\\\\")[2]
        is_announced = setting_cues.CONDITION_BESIDE.search(between if is_after else before)
        return bool(between and is_announced) and "\\\\" not in between

    @property
    def conditions(self) -> list[Relational]:
        return list(self.places_of_conditions)


def _lasts(size: sympy.Expr, reach: Reach) -> bool:
    """A size such as m - 1 belongs to one step of an induction, and a number to one example."""
    return bool(size.is_Symbol or (reach is Reach.PASSAGE and not size.is_Add))


def _is_mean_of_signs(atom: BoundAtom) -> bool:
    return bool(atom.summand) and atom.node.parts[-1].is_a(Kind.NAME, "sigma", "epsilon")


@lru_cache(maxsize=1024)
def _positive_root(expr: sympy.Expr) -> sympy.Expr:
    r"""`\|x\|^2 \le r^2` gives the radius r, as authors mean it."""
    powers = (part for part in sympy.Mul.make_args(expr) if part.is_Pow)
    is_nested = any(part.base.is_Pow or part.base.is_Mul for part in powers)
    return sympy.powdenest(expr, force=True) if is_nested else expr
