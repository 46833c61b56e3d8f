"""The finite models in which a link fails, and how an edit of it fares in them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.diagnosis.model_sampling import ModelSampler
from symbounds.manuscript.diagnosis.model_views import ModelView
from symbounds.manuscript.diagnosis.models import Model, NoValueError, OutOfWorkError
from symbounds.manuscript.diagnosis.roles import MOST_VALUES
from symbounds.manuscript.diagnosis.step_edits import Edit
from symbounds.manuscript.elaboration import letters, trait_cues
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, compared
from symbounds.manuscript.elaboration.step_atoms import (
    Head,
    all_atoms,
    atoms_in,
    is_event,
    names_in,
)
from symbounds.manuscript.justification.goals import EQUAL
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.outline.links import Link

_MODELS, _ATTEMPTS = 8, 12


@dataclass(frozen=True)
class FailingModel:
    """A model in which a link fails. It `is_certain` if it meets all that the text says.

    With `is_at_bounds`, the `sides` have each bounded quantity at its bound.
    """

    model: Model
    sides: tuple[Expr, Expr]
    is_at_bounds: bool
    is_certain: bool


class Refutation:
    """A link under one view. With `is_argued`, the text says that it follows from what is shown."""

    def __init__(self, question: LinkQuestion, view: ModelView, is_argued: bool = False) -> None:
        self.question, self.view, self.is_argued = question, view, is_argued
        self.sign = question.sign
        self.knowledge = question.knowledge
        self.link: Link = question.knowledge.link

    @cached_property
    def sides(self) -> tuple[Expr, Expr]:
        left, right = (self.view.seen(side) for side in self.question.values)
        return left, right

    @cached_property
    def sampler(self) -> ModelSampler:
        return ModelSampler(self.sides, self.view, self.question.premises)

    @cached_property
    def models(self) -> list[Model]:
        times = 4 if self._has_events else 1
        found: list[Model] = []
        with suppress(OutOfWorkError):
            found += islice(self.sampler.models(times * _ATTEMPTS), times * _MODELS)
        self.sampler.roles.work = MOST_VALUES
        return found

    @cached_property
    def _has_events(self) -> bool:
        """An event tells two sides apart in few models."""
        inside = all_atoms(self.claim.gap)
        ranges = {each for atom in inside if atom.bound for each in all_atoms(atom.parts[0])}
        return any(map(is_event, set(inside) - ranges))

    @cached_property
    def claim(self) -> ZeroComparison:
        return compared(self.sides[0], self.sign, self.sides[1])

    @cached_property
    def failing(self) -> list[Model]:
        return [model for model in self.models if not model.holds(self.claim)]

    @cached_property
    def always_fails(self) -> bool:
        """Whether it is false wherever its sides differ, so that no range could save it."""
        strict = self.claim._replace(sign=">")
        is_saved = self.sign != "=" and any(model.holds(strict) for model in self.models)
        return not is_saved and len(self.failing) >= (
            1 if self.sign == "=" and self._has_events else 3
        )

    def _gap(self, mended: LinkQuestion) -> ZeroComparison:
        pairs = zip(mended.values, self.question.values, self.sides, strict=True)
        sides = [old if new == own else self.view.seen(new) for new, own, old in pairs]
        return compared(sides[0], mended.sign, sides[1])

    def holds_in_models(self, mended: LinkQuestion) -> bool:
        with suppress(NoValueError, SymboundsError):
            claim, others = self._gap(mended), (m for m in self.models if m not in self.failing)
            return all(model.holds(claim) for model in (*self.failing, *islice(others, _MODELS)))
        return False

    @property
    def is_at_bounds(self) -> bool:
        return any(each.side != EQUAL for each in self.view.attained)

    def slack(self, mended: LinkQuestion) -> float:
        """By how much a mended link holds, in the worst model."""
        if self.is_tight(mended):
            return 0
        return float(min(abs(model.value(self._gap(mended).gap)) for model in self.failing))

    def is_tight(self, mended: LinkQuestion) -> bool:
        claim = self._gap(mended)._replace(sign="=")
        return all(model.holds(claim) for model in self.models)

    def is_loosened(self, mended: LinkQuestion, edit: Edit) -> bool:
        """Whether the link claims more than the mended one in every model."""
        more = ZeroComparison(self._gap(mended).gap - self.claim.gap, ">=")
        return edit.size < 2.2 and all(model.holds(more) for model in self.models)

    @cached_property
    def _letters(self) -> set[str]:
        texts = (*self.sides, *(fact.value for fact in self.sampler.roles.definitions))
        return {each.letter for text in texts for each in names_in(text)} - letters.INDICES

    @property
    def may_be_binary(self) -> bool:
        """Whether the text speaks of values 0 and 1, whose powers are all equal."""
        return any(trait_cues.BINARY.search(sentence.text) for sentence in self.knowledge.sentences)

    @property
    def is_between_powers(self) -> bool:
        """Whether its sides are the same but for their powers."""
        sides = (self.link.left.node, self.link.right.node)
        return len({side and _without_powers(side) for side in sides}) == 1

    @property
    def unread_equations(self) -> bool:
        stated = (f.claim.gap for f in self.sampler.unmet if f.places and f.claim.sign == "=")
        return not all(map(self._places_a_law, stated))

    def _places_a_law(self, gap: Expr) -> bool:
        """Whether it only says that a law lies in some set."""
        laws = self.sampler.roles.laws
        return all(a.is_a(Head.HOLDS) and a.parts[0] in laws for a in atoms_in(gap))

    @property
    def has_unread_range(self) -> bool:
        numbers = {each.letter for each in self.knowledge.described & self.sampler.roles.numbers}
        random = {each.letter for each in self.sampler.roles.random}
        return not self._letters.isdisjoint((self.knowledge.unread | numbers) - random)

    @property
    def may_have_missed_a_fact(self) -> bool:
        return self.unread_equations or self.may_be_binary or self.may_be_normalised()

    def may_be_normalised(self, edit: Edit | None = None) -> bool:
        """Whether the text gives a name of the link, or one that is edited, the length or sum 1."""
        own = {each.letter for side in self.question.values for each in names_in(side)}
        edited = own & edit.letters if edit and edit.letters else own
        return not self.knowledge.document.normalised.isdisjoint(edited)

    def counterexample(self) -> FailingModel | None:
        """One of the models that floats proposed, once exact arithmetic has confirmed it."""
        sampler = self.sampler
        sampler.roles.work = MOST_VALUES
        for rough in sorted(self.failing, key=_clumsiness):
            with suppress(NoValueError, SymboundsError):
                model = rough.copy(exact=True)
                facts = (
                    fact for fact in (*sampler.habits, *sampler.facts) if fact not in sampler.unmet
                )
                if all(sampler.meets(model, fact) for fact in facts):
                    model.read = {}
                    if not model.holds(self.claim):
                        return FailingModel(model, self.sides, self.is_at_bounds, self._is_certain)
        return None

    @property
    def _is_certain(self) -> bool:
        sampler = self.sampler
        is_sampled = any(f.variables & sampler.roles.numbers for f in sampler.facts)
        atoms = (atom for side in self.sides for atom in all_atoms(side))
        has_functions = any(atom.is_a(Head.CALL, Head.OPAQUE, Head.ORDERED) for atom in atoms)
        has_binders = any(a.bound or a.is_a(Head.MEAN) for a in atoms_in(self.claim.gap))
        has_binders = has_binders and self.view.is_abstract
        is_described = not self._letters.isdisjoint(
            each.letter for each in self.knowledge.described
        )
        is_open = (
            sampler.unmet
            or is_sampled
            or has_functions
            or is_described
            or self.view.attained
            or has_binders
        )
        return not is_open and not self.has_unread_range


def _clumsiness(model: Model) -> int:
    return sum(abs(value.p) + value.q for value in model.table.values())


def _without_powers(node: Node) -> Node:
    if node.kind is Kind.POWER and node.parts[1].kind is Kind.NUMBER:
        return _without_powers(node.parts[0])
    return replace(node, parts=tuple(map(_without_powers, node.parts)))
