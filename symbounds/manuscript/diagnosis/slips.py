"""Is a link without a proof a slip?

Two in three valid steps look false without their context. So a slip needs both a witness that
meets the facts in force, and one small edit after which the link is proved.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from itertools import tee

import sympy

from symbounds.core.errors import SymboundsError
from symbounds.latex.read import shapes
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.diagnosis.mending import (
    WEAK,
    Mended,
    edited,
    mendings,
    rescalings,
)
from symbounds.manuscript.diagnosis.model_views import views_of
from symbounds.manuscript.diagnosis.models import NoValueError, OutOfWorkError
from symbounds.manuscript.diagnosis.plausibility import (
    convinces,
    is_closed,
    is_with_its_chain,
    may_be_meant,
)
from symbounds.manuscript.diagnosis.quoted import recomputed
from symbounds.manuscript.diagnosis.refutation import FailingModel, Refutation
from symbounds.manuscript.diagnosis.roles import MOST_VALUES
from symbounds.manuscript.diagnosis.step_edits import Edit
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    atoms_in,
)
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.manuscript.outline.relations import Member

_MOST_PROOFS, _EFFORT = 3, 9


@dataclass(frozen=True)
class Slip:
    """`mended` is the link after the `edit`, which is made in `member` or else in the sign."""

    counterexample: FailingModel
    edit: Edit
    member: Member | None
    mended: LinkQuestion
    proof: LinkStep


def slip_in(question: LinkQuestion, *, is_argued: bool) -> Slip | None:
    """With `is_argued`, the text says that the link follows from what it has shown."""
    if question.sign in WEAK:
        question = replace(question, sign=WEAK[question.sign])
    link = question.knowledge.link
    is_stated = (
        link.formula.display
        or link.is_in_chain
        or not any(a.parts for a in atoms_in(question.claim.gap))
    )
    if not is_stated or not is_closed(question):
        return None
    edits = partial(copy, tee(mendings(question), 1)[0])  # each edit is read once, for all views
    with suppress(SymboundsError):
        for view in views_of(question, is_argued=is_argued):
            with suppress(OutOfWorkError, NoValueError):
                if slip := _slip(Refutation(question, view, is_argued), edits):
                    return slip
    return None


def _slip(refutation: Refutation, edits: Callable[[], Iterator[Mended]]) -> Slip | None:
    is_hopeless = refutation.sign == "=" and not refutation.always_fails
    if not refutation.failing or is_hopeless:
        return None
    refutation.sampler.roles.work = 4 * MOST_VALUES
    holding: list[Mended] = []
    with suppress(OutOfWorkError):
        for each in edits():
            if refutation.holds_in_models(each[2]) and may_be_meant(refutation, *each):
                holding.append(each)
                if refutation.is_tight(each[2]) and len(holding) > 2:
                    break
    refutation.sampler.roles.work = 4 * MOST_VALUES
    scaled = rescalings(refutation.question, *refutation.sides)
    if not any(refutation.is_tight(each[2]) for each in holding):
        holding += (each for each in scaled if may_be_meant(refutation, *each))
    elif refutation.sides[0].has(sympy.Abs):  # in a model, the size of a set passes for a 2
        holding[:0] = (each for each in scaled if may_be_meant(refutation, *each))
    tightest = sorted(holding, key=partial(_unlikeliness, refutation))
    chosen = {each[0]: each for each in (*tightest[:_MOST_PROOFS], *holding[:_MOST_PROOFS])}
    for edit, member, mended in chosen.values():
        proof = mended.pruned_proof(_EFFORT)
        if proof and convinces(refutation, edit, member, mended, proof):
            found = refutation.counterexample()
            return Slip(found, edit, member, mended, proof) if found else None
    return None


def _unlikeliness(refutation: Refutation, mending: Mended) -> float:
    """What was meant is seldom loose, against the rest of its chain, or the same side twice."""
    _, member, mended = mending
    if member is None:
        return math.inf if is_with_its_chain(refutation.link) else 0
    is_idle = mended.sign != "=" and mended.claim.gap == 0
    return math.inf if is_idle else refutation.slack(mended)


def always_fails(question: LinkQuestion) -> bool:
    """Whether a link with the same names on both sides is false in every model that was drawn."""
    with suppress(SymboundsError, OutOfWorkError, NoValueError):
        if question.sign not in WEAK and is_closed(question):
            view = next(views_of(question, is_argued=False), None)
            return view is not None and Refutation(question, view).always_fails
    return False


def failed_identity(question: LinkQuestion) -> FailingModel | None:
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
        refutation = Refutation(question, next(views_of(question, is_argued=False)))
        if refutation.always_fails and not refutation.may_have_missed_a_fact:
            return refutation.counterexample()
    return None


def misquoted(question: LinkQuestion) -> tuple[Edit, LinkStep] | None:
    """The right number for a bound that is quoted from an earlier result, and its proof."""
    found, right = recomputed(question), question.knowledge.link.right
    if found is None or found[1] or (side := edited(question, found[0], right)) is None:
        return None
    proof = replace(question, right=side).pruned_proof()
    return (found[0], proof) if proof else None


def _is_a_number(atom: Atom) -> bool:
    """A word may have laws of its own, and i may be imaginary."""
    return shapes.is_letter(Node(Kind.NAME, atom.letter)) and atom.label != "i"
