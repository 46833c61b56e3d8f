"""Is a link without a proof a slip?

Two in three valid steps look false without their context. So a slip needs both a witness that
meets the facts in force, and one small edit after which the link is proved.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice, tee

from sympy import Expr

from symbounds.core.errors import SymboundsError
from symbounds.latex.read import shapes
from symbounds.latex.read.tree import Kind, Node
from symbounds.manuscript.diagnosis.edits import Change, Edit, edits_of, turned
from symbounds.manuscript.diagnosis.models import Model, NoValueError, OutOfWorkError
from symbounds.manuscript.diagnosis.quoted import recomputed
from symbounds.manuscript.diagnosis.roles import MOST_VALUES
from symbounds.manuscript.diagnosis.sampling import Sampler
from symbounds.manuscript.diagnosis.views import View, views_of
from symbounds.manuscript.elaboration import cues, letters
from symbounds.manuscript.elaboration.atoms import (
    BINDERS,
    INFINITY,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_event,
    names_in,
)
from symbounds.manuscript.elaboration.comparisons import Comparison, compared
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.meanings import Side
from symbounds.manuscript.justification.goals import EQUAL
from symbounds.manuscript.justification.proofs import Rule, Step
from symbounds.manuscript.justification.questions import Question
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.relations import Member, readable_chains

_MODELS, _ATTEMPTS, _MOST_EDITS, _MOST_PROOFS, _EFFORT = 8, 12, 300, 3, 9
_WEAK = {"<": "<=", ">": ">="}
_REVERSED = {"<=": ">=", ">=": "<="}
_SHARP = {Rule.JENSEN, Rule.CAUCHY_SCHWARZ, Rule.TRIANGLE}
_NAMED = _SHARP | {Rule.CASES, Rule.UNION, Rule.HOEFFDING, Rule.LEAST_BOUND}
_OF_VECTORS = (Head.NORM, Head.INNER)
_Mended = tuple[Edit, Member | None, Question]


@dataclass(frozen=True)
class Counterexample:
    """A model in which a link fails. It `is_certain` if it meets all that the text says.

    With `is_at_bounds`, the `sides` have each bounded quantity at its bound.
    """

    model: Model
    sides: tuple[Expr, Expr]
    is_at_bounds: bool
    is_certain: bool


@dataclass(frozen=True)
class Slip:
    """`mended` is the link after the `edit`, which is made in `member` or else in the sign."""

    counterexample: Counterexample
    edit: Edit
    member: Member | None
    mended: Question
    proof: Step


def slip_in(question: Question, *, is_argued: bool) -> Slip | None:
    """With `is_argued`, the text says that the link follows from what it has shown."""
    if question.sign in _WEAK:
        question = replace(question, sign=_WEAK[question.sign])
    link = question.knowledge.link
    is_stated = (
        link.formula.display
        or link.is_in_chain
        or not any(a.parts for a in atoms_in(question.claim.gap))
    )
    if not is_stated or not _is_closed(question):
        return None
    edits = partial(copy, tee(_mended(question), 1)[0])  # each edit is read once, for all views
    with suppress(SymboundsError):
        for view in views_of(question, is_argued=is_argued):
            with suppress(OutOfWorkError, NoValueError):
                if slip := _Diagnosis(question, view, is_argued).slip(edits):
                    return slip
    return None


def always_fails(question: Question) -> bool:
    """Whether a link with the same names on both sides is false in every model that was drawn."""
    with suppress(SymboundsError, OutOfWorkError, NoValueError):
        if question.sign not in _WEAK and _is_closed(question):
            view = next(views_of(question, is_argued=False), None)
            return view is not None and _Diagnosis(question, view, False).always_fails
    return False


def failed_identity(question: Question) -> Counterexample | None:
    """Against an equation of plain algebra that fails inside a calculation. It needs no edit."""
    link, (left, right) = question.knowledge.link, map(atoms_in, question.values)
    is_plain = all(atom.is_a(Head.NAME, Head.INDEX) and _is_a_number(atom) for atom in left)
    if question.sign != "=" or not link.is_in_chain or set(left) != set(right) or not is_plain:
        return None
    ends = (link.chain[0].left.node, link.chain[-1].right.node)
    has_bounds = any(each.sign not in ("=", ":=") for each in link.chain)
    is_solved = not has_bounds and any(end and not end.names() for end in ends)
    is_of_arrays = question.left.is_array or all(atom.letter.isupper() for atom in left)
    if len(left) < 2 or is_solved or is_of_arrays or link.utterance.may_be_condition:
        return None
    with suppress(SymboundsError, OutOfWorkError, NoValueError):
        diagnosis = _Diagnosis(question, next(views_of(question, is_argued=False)), False)
        if diagnosis.always_fails and not diagnosis.may_have_missed_a_fact:
            return diagnosis.counterexample()
    return None


def misquoted(question: Question) -> tuple[Edit, Step] | None:
    """The right number for a bound that is quoted from an earlier result, and its proof."""
    found, right = recomputed(question), question.knowledge.link.right
    if found is None or found[1] or (side := _read(question, found[0], right)) is None:
        return None
    mended = replace(question, right=side)
    proof = mended.proof()
    return (found[0], mended.premises.pruned(proof)) if proof else None


def _is_closed(question: Question) -> bool:
    """Whether each name stands on both sides, or a fact ties it to the others.

    One plain name may be a stray factor, if the next member has it too.
    """
    link, premises = question.knowledge.link, question.premises
    left, right = map(names_in, question.values)
    shared = _letters_in(link.left) & _letters_in(link.right)
    ties = (f for f in premises.facts if f.subject or len(names_in(f.claim.gap)) > 1)
    tied = {name for fact in ties if fact.places for name in names_in(fact.claim.gap)}
    lone = [
        each
        for each in (left ^ right) - tied - {INFINITY}
        if each.letter not in shared and not premises.randomness.is_unit(each)
    ]
    later = _letters_in(link.next.right) if link.next else set()
    is_stray = len(lone) == 1 and lone[0].letter in later & letters.PARAMETERS
    unread = [{atom for atom in all_atoms(side) if _is_unread(atom)} for side in question.values]
    has_names = bool(left and right) or (link.is_in_chain and bool(left | right))
    return (not lone or is_stray) and unread[0] == unread[1] and has_names


def _is_a_number(atom: Atom) -> bool:
    """A word may have laws of its own, and i may be imaginary."""
    return shapes.is_letter(Node(Kind.NAME, atom.letter)) and atom.label != "i"


def _letters_in(member: Member) -> set[str]:
    return set(member.node.names()) if member.node else set()


def _mended(question: Question) -> Iterator[_Mended]:
    link = question.knowledge.link
    token = link.token
    if question.sign in _REVERSED:
        for edit in turned(
            link.formula.text, token.start, token.end, "the step points the wrong way"
        ):
            yield edit, None, replace(question, sign=_REVERSED[question.sign])
    pairs = ((link.right, link.left, 0.0), (link.left, link.right, 0.7))
    edits = [(e.size + late, e, own) for own, other, late in pairs for e in edits_of(own, other)]
    for _, edit, member in sorted(edits, key=lambda each: each[0])[:_MOST_EDITS]:
        if (side := _read(question, edit, member)) is not None:
            changed = {"right" if member is link.right else "left": side}
            yield edit, member, replace(question, **changed)  # type: ignore[arg-type]
    for sign, command in (("<=", r"\le"), (">=", r"\ge")) if question.sign == "=" else ():
        edit = Edit(
            token.start, token.end, command, "the step is an inequality, not an equation", 3
        )
        yield edit, None, replace(question, sign=sign)


def _read(question: Question, edit: Edit, member: Member) -> Side | None:
    text = edit.applied(member.source, member.start, member.end)
    chains = readable_chains(text)
    node = chains[0].members[0].node if len(chains) == 1 and not chains[0].signs else None
    meanings = question.knowledge.document.meanings
    return meanings.read(question.knowledge.link, text, node) if node else None


class _Diagnosis:
    def __init__(self, question: Question, view: View, is_argued: bool) -> None:
        self.question, self.view, self.is_argued = question, view, is_argued
        self.sign = question.sign
        self.knowledge = question.knowledge
        self.link: Link = question.knowledge.link

    def slip(self, edits: Callable[[], Iterator[_Mended]]) -> Slip | None:
        is_hopeless = self.sign == "=" and not self.always_fails
        if not self._failing or is_hopeless:
            return None
        self._sampler.roles.work = 4 * MOST_VALUES
        holding: list[_Mended] = []
        with suppress(OutOfWorkError):
            for each in edits():
                if self._holds_in_models(each[2]) and self._may_be_meant(each[0], each[2]):
                    holding.append(each)
                    if self._is_tight(each[2]) and len(holding) > 2:
                        break
        self._sampler.roles.work = 4 * MOST_VALUES
        tightest = sorted(holding, key=lambda e: 0 if e[1] is None else self._slack(e[2]))
        chosen = {each[0]: each for each in (*tightest[:_MOST_PROOFS], *holding[:_MOST_PROOFS])}
        for edit, member, mended in chosen.values():
            proof = mended.proof(_EFFORT)
            proof = proof and mended.premises.pruned(proof)
            if proof and self._convinces(edit, member, mended, proof):
                found = self.counterexample()
                return Slip(found, edit, member, mended, proof) if found else None
        return None

    @cached_property
    def _sides(self) -> tuple[Expr, Expr]:
        left, right = (self.view.seen(side) for side in self.question.values)
        return left, right

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._sides, self.view, self.question.premises)

    @cached_property
    def _models(self) -> list[Model]:
        # An event tells two sides apart in few models.
        times = 4 if any(map(is_event, all_atoms(self._claim.gap))) else 1
        found: list[Model] = []
        with suppress(OutOfWorkError):
            found += islice(self._sampler.models(times * _ATTEMPTS), times * _MODELS)
        self._sampler.roles.work = MOST_VALUES
        return found

    @cached_property
    def _claim(self) -> Comparison:
        return compared(self._sides[0], self.sign, self._sides[1])

    @cached_property
    def _failing(self) -> list[Model]:
        return [model for model in self._models if not model.holds(self._claim)]

    @cached_property
    def always_fails(self) -> bool:
        """Whether it is false wherever its sides differ, so that no range could save it."""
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
        is_cited = any(map(_is_a_result, facts))
        if (is_cited and not self.is_argued) or (self._is_at_bounds and not is_cited):
            return False
        if any(fact.is_convention for fact in facts):
            return False
        if self._hides_a_definition and not self._is_tight(mended):
            return False
        if edit.is_of_a_power and self._may_be_binary:
            return False
        is_by_rule = not rules.isdisjoint(_NAMED)
        is_scale_free = _keeps_its_letters(edit) or (
            member is None and not rules.isdisjoint(_SHARP)
        )
        if not is_scale_free and self._may_be_normalised:
            return False
        whole = (a for s in self._sides for a in atoms_in(s) if a.is_a(*BINDERS, *_OF_VECTORS))
        if self.view.is_abstract and self.sign != "=" and is_by_rule and [*whole]:
            return False
        if self.sign == "=":
            is_sharp = not is_cited and rules.isdisjoint(
                _NAMED - _SHARP | {Rule.MEMBER, Rule.RANGE}
            )
            is_known = (_keeps_its_letters(edit) or not self._unread_equations) and (
                member is not None or is_sharp
            )
            return self.always_fails and is_known
        if member is None:
            is_calculation = self.link.is_in_chain and self.link.formula.display
            return self.always_fails and (is_calculation or not is_cited)
        if self._is_tight(mended) and self.always_fails:
            return is_cited or is_by_rule or edit.is_numeric or self.link.is_in_chain
        # Any claim holds once its small side is negated or its large side blown up.
        if member is self.link.left or edit.change is Change.SIGN:
            return False
        if edit.is_numeric and self._is_loosened(mended, edit) and not self._is_in_an_event(mended):
            return self.always_fails or is_by_rule or (is_cited and self.link.is_in_chain)
        is_small = edit.size < 2.2 and not edit.is_numeric and not self._is_in_an_event(mended)
        return (
            is_small
            and is_by_rule
            and not is_cited
            and (self.always_fails or not self._has_unread_range)
        )

    @property
    def _hides_a_definition(self) -> bool:
        """Whether a vector is defined, perhaps so that a loose inequality is an equation."""
        lengths = {a for s in self._sides for a in atoms_in(s) if a.is_a(*_OF_VECTORS)}
        inside = {each for length in lengths for each in all_atoms(length)} - lengths
        defined = {f.subject for f in self.question.facts if f.status is Status.DEFINED}
        return not inside.isdisjoint(defined)

    def _is_in_an_event(self, mended: Question) -> bool:
        events = [
            {a for a in all_atoms(q.right.value) if is_event(a)} for q in (mended, self.question)
        ]
        return events[0] != events[1]

    @property
    def _is_at_bounds(self) -> bool:
        return any(each.side != EQUAL for each in self.view.attained)

    def _slack(self, mended: Question) -> float:
        """By how much a mended link holds, in the worst model. What was meant is seldom loose."""
        if self._is_tight(mended):
            return 0
        return float(min(abs(model.value(self._gap(mended).gap)) for model in self._failing))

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
    def _may_be_binary(self) -> bool:
        """Whether the text speaks of values 0 and 1, whose powers are all equal."""
        return any(cues.BINARY.search(sentence.text) for sentence in self.knowledge.sentences)

    @property
    def _unread_equations(self) -> bool:
        return any(fact.claim.sign == "=" for fact in self._sampler.unmet if fact.places)

    @property
    def _has_unread_range(self) -> bool:
        numbers = {each.letter for each in self.knowledge.described & self._sampler.roles.numbers}
        random = {each.letter for each in self._sampler.roles.random}
        return not self._letters.isdisjoint((self.knowledge.unread | numbers) - random)

    @property
    def may_have_missed_a_fact(self) -> bool:
        return self._unread_equations or self._may_be_binary or self._may_be_normalised

    @property
    def _may_be_normalised(self) -> bool:
        """Whether the text anywhere gives a name of the link the length or the sum 1."""
        names = frozenset().union(*map(names_in, self.question.values))
        return not self.knowledge.document.normalised.isdisjoint(each.letter for each in names)

    def counterexample(self) -> Counterexample | None:
        """One of the models that floats proposed, once exact arithmetic has confirmed it."""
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
                        return Counterexample(
                            model, self._sides, self._is_at_bounds, self._is_certain
                        )
        return None

    @property
    def _is_certain(self) -> bool:
        sampler = self._sampler
        is_sampled = any(f.variables & sampler.roles.numbers for f in sampler.facts)
        atoms = (atom for side in self._sides for atom in all_atoms(side))
        has_functions = any(atom.is_a(Head.CALL, Head.OPAQUE, Head.ORDERED) for atom in atoms)
        has_binders = any(a.bound or a.is_a(Head.MEAN) for a in atoms_in(self._claim.gap))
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
        return not is_open and not self._has_unread_range


def _keeps_its_letters(edit: Edit) -> bool:
    """Whether only a term that is 0 could make the edit needless. A square is so for a 1 too."""
    return edit.change in (Change.CONSTANT, Change.SIGN)


def _is_unread(atom: Expr) -> bool:
    if atom.is_a(Head.NORM):
        return not (atom.parts[1] in (0, 1, 2) or INFINITY in atom.free) or not atom.free
    is_label = atom.label in ("word", "letters", "over")
    return atom.is_a(Head.OPAQUE, Head.ORDERED, Head.INTEGRAL) and not is_label


def _is_a_result(fact: Fact) -> bool:
    """Whether a fact of the text says more than a definition, or the range of a name."""
    atoms = atoms_in(fact.claim.gap)
    is_a_range = len(atoms) == 1 and atoms[0].is_a(Head.NAME, Head.INDEX) and fact.claim.sign != "="
    is_a_bound = fact.claim.sign != "=" and any(atom.parts for atom in atoms)
    return bool(fact.places) and not is_a_range and (fact.status is Status.ASSERTED or is_a_bound)


def _clumsiness(model: Model) -> int:
    return sum(abs(value.p) + value.q for value in model.table.values())
