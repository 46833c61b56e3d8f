"""Is a link without a proof a slip?

Two in three valid steps look false without their context. So a slip needs both a witness that
meets the facts in force, and one small edit after which the link is proved.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice

from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.manuscript.diagnosis.edits import Edit, edits_of, turned
from symbounds.manuscript.diagnosis.models import Model, NoValueError, OutOfWorkError
from symbounds.manuscript.diagnosis.roles import MOST_VALUES
from symbounds.manuscript.diagnosis.sampling import Sampler
from symbounds.manuscript.diagnosis.views import View, views_of
from symbounds.manuscript.elaboration import cues, letters
from symbounds.manuscript.elaboration.atoms import Head, all_atoms, names_in
from symbounds.manuscript.elaboration.comparisons import Comparison, compared
from symbounds.manuscript.elaboration.facts import Status
from symbounds.manuscript.elaboration.meanings import Side
from symbounds.manuscript.justification.goals import Estimate
from symbounds.manuscript.justification.links import Question
from symbounds.manuscript.justification.steps import Rule, Step
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.relations import Member, readable_chains

_MODELS, _ATTEMPTS, _MOST_EDITS, _MOST_PROOFS, _EFFORT = 10, 16, 500, 5, 25
_WEAK = {"<": "<=", ">": ">="}
_REVERSED = {"<=": ">=", ">=": "<="}
_SHARP = {Rule.JENSEN, Rule.CAUCHY_SCHWARZ, Rule.TRIANGLE}
_NAMED = _SHARP | {Rule.CASES, Rule.UNION, Rule.HOEFFDING, Rule.LEAST_BOUND}
_Mended = tuple[Edit, Member | None, Question]


@dataclass(frozen=True)
class Slip:
    """`mended` is the link after the `edit`, which is made in `member` or else in the sign.

    It `is_certain` if the witness meets all that the text says about its names.
    """

    witness: Model
    sides: tuple[Expr, Expr]
    attained: tuple[Estimate, ...]
    edit: Edit
    member: Member | None
    mended: Question
    proof: Step
    is_certain: bool


def slip_in(question: Question, *, is_argued: bool) -> Slip | None:
    """With `is_argued`, the text says that the link follows from what it has shown."""
    if question.sign in _WEAK:
        question = replace(question, sign=_WEAK[question.sign])
    if not _is_closed(question):
        return None
    edits = cache(lambda: list(_mended(question)))
    for view in views_of(question):
        with suppress(OutOfWorkError, NoValueError, SymboundsError):
            if slip := _Diagnosis(question, view, is_argued).slip(edits):
                return slip
    return None


def _is_closed(question: Question) -> bool:
    """Whether each name stands on both sides, or a fact ties it to the others."""
    link = question.knowledge.link
    nodes = link.left.node, link.right.node
    written = [set(node.names()) if node else set() for node in nodes]
    left, right = map(names_in, question.values)
    facts = [f for f in question.facts if f.status is not Status.STANDING]
    tied = {name for fact in facts for name in names_in(fact.claim.gap)}
    lone = {each for each in left ^ right if each.letter not in written[0] & written[1]}
    unread = [{atom for atom in all_atoms(side) if _is_unread(atom)} for side in question.values]
    is_explained = all(each in tied or each.label == "infty" for each in lone)
    return is_explained and unread[0] == unread[1] and bool(left | right)


def _mended(question: Question) -> Iterator[_Mended]:
    link = question.knowledge.link
    token = link.token
    if question.sign in _REVERSED:
        for edit in turned(link.formula.text, token.start, token.end, "it points the wrong way"):
            yield edit, None, replace(question, sign=_REVERSED[question.sign])
    pairs = ((link.right, link.left, 0.0), (link.left, link.right, 0.7))
    edits = [(e.size + late, e, own) for own, other, late in pairs for e in edits_of(own, other)]
    for _, edit, member in sorted(edits, key=lambda each: each[0])[:_MOST_EDITS]:
        if (side := _read(question, edit, member)) is not None:
            changed = {"right" if member is link.right else "left": side}
            yield edit, member, replace(question, **changed)  # type: ignore[arg-type]
    for sign, command in (("<=", r"\le"), (">=", r"\ge")) if question.sign == "=" else ():
        edit = Edit(token.start, token.end, command, "it is an inequality, not an equation", 3)
        yield edit, None, replace(question, sign=sign)


def _read(question: Question, edit: Edit, member: Member) -> Side | None:
    text = edit.applied(member.source, member.start, member.end)
    chains = readable_chains(text)
    node = chains[0].members[0].node if len(chains) == 1 and not chains[0].signs else None
    return node and question.knowledge.document.meanings.read(question.knowledge.link, text, node)


class _Diagnosis:
    def __init__(self, question: Question, view: View, is_argued: bool) -> None:
        self.question, self.view, self.is_argued = question, view, is_argued
        self.sign = question.sign
        self.knowledge = question.knowledge
        self.link: Link = question.knowledge.link

    def slip(self, edits: Callable[[], list[_Mended]]) -> Slip | None:
        if not self._failing:
            return None
        tried, self._sampler.roles.work = 0, MOST_VALUES
        for edit, member, mended in edits():
            if tried == _MOST_PROOFS:
                break
            if self._holds_in_models(mended) and self._may_be_meant(edit, mended):
                tried += 1
                proof = mended.proof(_EFFORT)
                proof = proof and mended.premises.pruned(proof)
                if proof and self._convinces(edit, member, mended, proof):
                    return self._witnessed(edit, member, mended, proof)
        return None

    @cached_property
    def _sides(self) -> tuple[Expr, Expr]:
        left, right = (self.view.seen(side) for side in self.question.values)
        return left, right

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._sides, self.view.facts, self.question.premises)

    @cached_property
    def _models(self) -> list[Model]:
        return list(islice(self._sampler.models(_ATTEMPTS), _MODELS))

    @cached_property
    def _claim(self) -> Comparison:
        return compared(self._sides[0], self.sign, self._sides[1])

    @cached_property
    def _failing(self) -> list[Model]:
        return [model for model in self._models if not model.holds(self._claim)]

    @cached_property
    def _always_fails(self) -> bool:
        """Whether it is false wherever its sides differ, so that no unstated range could save it."""
        strict = self._claim._replace(sign=">")
        is_saved = self.sign != "=" and any(model.holds(strict) for model in self._models)
        return not is_saved and len(self._failing) >= 3

    def _gap(self, mended: Question) -> Comparison:
        pairs = zip(mended.values, self.question.values, self._sides, strict=True)
        sides = [old if new == own else self.view.seen(new) for new, own, old in pairs]
        return compared(sides[0], mended.sign, sides[1])

    def _holds_in_models(self, mended: Question) -> bool:
        with suppress(NoValueError, SymboundsError):
            claim = self._gap(mended)
            return all(model.holds(claim) for model in (*self._failing, *self._models))
        return False

    def _may_be_meant(self, edit: Edit, mended: Question) -> bool:
        """An unnamed constant may change from line to line."""
        names = frozenset().union(*map(names_in, self.question.values))
        constants = {each for each in names if each.letter in ("C", "c", "K", "L", "kappa")}
        constants -= {fact.subject for fact in self.question.facts if fact.subject}
        words = " ".join(sentence.words for sentence in self.knowledge.sentences)
        is_said = cues.CHANGING_CONSTANT.search(words) is not None
        may_change = any(each.letter == "C" or is_said for each in constants)
        return not may_change or not (edit.is_numeric or mended.sign != self.sign)

    def _convinces(self, edit: Edit, member: Member | None, mended: Question, proof: Step) -> bool:
        """Whether the edit is likelier than a reason which the author left unsaid."""
        steps = list(proof.walk())
        rules = {step.rule for step in steps}
        facts = [step.fact for step in steps if step.fact]
        is_cited = any(
            f.status is Status.ASSERTED or _is_a_bound(f.claim) for f in facts if f.places
        )
        if (is_cited and not self.is_argued) or (self.view.attained and not is_cited):
            return False
        if self.view.attained and member is None:
            return False  # a bound that is not attained leaves room for either sign
        if self.sign == "=":
            is_sharp = not is_cited and rules.isdisjoint(
                _NAMED - _SHARP | {Rule.MEMBER, Rule.RANGE}
            )
            is_known = not self._unread_equations and (member is not None or is_sharp)
            return self._always_fails and is_known
        if member is None or self._always_fails:
            is_clear = member is None or edit.is_numeric or not rules.isdisjoint(_NAMED)
            return self._always_fails and (is_clear or self._is_tight(mended))
        if not is_cited and rules.isdisjoint(_NAMED):
            return False
        return self._is_loosened(mended, edit) or (not is_cited and not self._has_unread_range)

    def _is_tight(self, mended: Question) -> bool:
        claim = self._gap(mended)._replace(sign="=")
        return all(model.holds(claim) for model in self._models)

    def _is_loosened(self, mended: Question, edit: Edit) -> bool:
        """Whether the link claims more than the mended one in every model."""
        more = Comparison(self._gap(mended).gap - self._claim.gap, ">=")
        return edit.size < 2.2 and all(model.holds(more) for model in self._models)

    @cached_property
    def _letters(self) -> set[str]:
        texts = (*self._sides, *(fact.value for fact in self._sampler.roles.definitions))
        return {each.letter for text in texts for each in names_in(text)} - letters.INDICES

    @property
    def _unread_equations(self) -> bool:
        return any(fact.claim.sign == "=" for fact in self._sampler.unmet if fact.places)

    @property
    def _has_unread_range(self) -> bool:
        numbers = {each.letter for each in self.knowledge.described & self._sampler.roles.numbers}
        random = {each.letter for each in self._sampler.roles.random}
        return not self._letters.isdisjoint((self.knowledge.unread | numbers) - random)

    def _witnessed(
        self, edit: Edit, member: Member | None, mended: Question, proof: Step
    ) -> Slip | None:
        """The slip, once exact arithmetic has confirmed a model that floats proposed."""
        sampler = self._sampler
        sampler.roles.work = MOST_VALUES
        for rough in sorted(self._failing, key=_clumsiness):
            with suppress(NoValueError, SymboundsError):
                model = rough.copy(exact=True)
                facts = (
                    fact for fact in (*sampler.habits, *sampler.facts) if fact not in sampler.unmet
                )
                if all(sampler.meets(model, fact) for fact in facts):
                    model.read = {}
                    if not model.holds(self._claim):
                        found = edit, member, mended, proof, self._is_certain
                        return Slip(model, self._sides, self.view.attained, *found)
        return None

    @property
    def _is_certain(self) -> bool:
        sampler = self._sampler
        is_sampled = any(f.variables & sampler.roles.numbers for f in sampler.facts)
        atoms = (atom for side in self._sides for atom in all_atoms(side))
        has_functions = any(atom.is_a(Head.CALL, Head.OPAQUE, Head.ORDERED) for atom in atoms)
        is_described = not self._letters.isdisjoint(
            each.letter for each in self.knowledge.described
        )
        is_open = sampler.unmet or is_sampled or has_functions or is_described or self.view.attained
        return not is_open and not self._has_unread_range


def _is_unread(atom: Expr) -> bool:
    is_label = atom.label in ("word", "letters", "over")
    return atom.is_a(Head.OPAQUE, Head.ORDERED, Head.INTEGRAL) and not is_label


def _is_a_bound(claim: Comparison) -> bool:
    """Whether a fact says more than the range of a plain name."""
    return claim.sign != "=" and any(atom.parts for atom in all_atoms(claim.gap))


def _clumsiness(model: Model) -> int:
    return sum(abs(value.p) + value.q for value in model.table.values())
