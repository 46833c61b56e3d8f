"""Slips that show in a link's form, where no finite model is needed or can be had.

Each is still believed only if the link is proved once it is mended.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from symbounds.latex.read.habits import bound_names
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.diagnosis.mending import REVERSED, WEAK, edited, mendings
from symbounds.manuscript.diagnosis.plausibility import is_against_its_chain, is_reversed
from symbounds.manuscript.diagnosis.step_edits import Edit
from symbounds.manuscript.elaboration import letters, reason_cues
from symbounds.manuscript.elaboration.descriptions import subjects
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.indices import free_indices
from symbounds.manuscript.elaboration.randomness import outside_means
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    is_tail,
    names_in,
)
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import LinkStep, Rule
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.relations import Member
from symbounds.manuscript.outline.scopes import Sentence

_EFFORT, _MOST_TRIES = 9, 3
_OPENING = re.compile(r"[\[(|]|\\(left|[bB]ig|\{)")
_BY_A_MOMENT = {Rule.MARKOV, Rule.CHEBYSHEV, Rule.CASES}


class Misprint(NamedTuple):
    """The `edit` is made in `member`, or else in the sign. `telltale` says what gives it away."""

    edit: Edit
    member: Member | None
    mended: LinkQuestion
    proof: LinkStep
    telltale: str


def misprint_in(question: LinkQuestion, is_loose: Callable[[Link], bool]) -> Misprint | None:
    """`is_loose` tells the earlier inequalities that are equations only in trivial cases."""
    kinds = (_reversal, _lost_sum, _lost_mean, wrong_subject)
    found = next((each for kind in kinds for each in kind(question)), None)
    return found or _overstated(question, is_loose)


def _reversal(question: LinkQuestion) -> Iterator[Misprint]:
    """A displayed link that is proved with its sign turned."""
    link = question.knowledge.link
    question = replace(question, sign=WEAK.get(question.sign, question.sign))
    if not link.formula.display or question.sign not in REVERSED:
        return
    edit, member, mended = next(mendings(question), (None, None, question))
    if edit is None or member is not None:
        return
    has_means = any(atom.is_a(Head.MEAN) for atom in atoms_in(question.claim.gap))
    is_promising = has_means or is_against_its_chain(link)
    proof = mended.pruned_proof() if is_promising else mended.pruned_proof(_EFFORT // 2)
    if proof and is_reversed(question, proof):
        why = "as written it holds only if the two sides are equal"
        yield Misprint(edit, None, mended, proof, why)


def _lost_sum(question: LinkQuestion) -> Iterator[Misprint]:
    """An index that the left sums over is free on the right, which is then just one term.

    A count beside it may rightly stand for the sum, so the mended sides must be equal.
    """
    link, (left, right) = question.knowledge.link, question.values
    free = {each.letter for each in free_indices(right) - names_in(left)}
    formulas = (question.knowledge.document.outline.formulas[at] for at in link.sentence.formulas)
    # The words may pick one index, let the other terms vanish, or sum over repeated ones.
    free -= {node.text for each in formulas if not each.display for node in subjects(each.text)}
    ours, theirs = link.left.node, link.right.node
    if not (free and ours and theirs and link.formula.display):
        return
    near = (link.sentence, *link.sentence.lead_in[:1])
    is_sparse = any(reason_cues.VANISHING.search(each.words) for each in near)
    if is_sparse or link.sentence.is_under(reason_cues.SUMMATION_CONVENTION):
        return
    sums = (node for node in ours.walk() if node.is_a(Kind.OPERATOR, "sum") and node.below)
    for total in islice(sums, _MOST_TRIES):
        index = min(bound_names(total.below), default="")
        places = _smallest_with(theirs, index) if index in free else ()
        for node in islice(places, _MOST_TRIES):
            sign = written(link.left.source, replace(total, end=total.parts[0].start))
            text = f"{sign} {'(@)' if node.kind is Kind.SUM else '@'}"
            edit = Edit(node.start, node.end, text, f"the sum over {index} is lost", 2)
            side = edited(question, edit, link.right)
            if side and (proof := replace(question, sign="=", right=side).pruned_proof(_EFFORT)):
                why = f"{index} is summed over on the left, and has no value on the right"
                yield Misprint(edit, link.right, replace(question, right=side), proof, why)


def _smallest_with(node: Node, letter: str) -> Iterator[Node]:
    """The parts that hold every use of a letter, smallest first."""
    inner = [part for part in node.parts if letter in part.names()]
    if len(inner) == 1 and node.kind in (Kind.SUM, Kind.PRODUCT, Kind.NEGATION):
        yield from _smallest_with(inner[0], letter)
    if node.kind not in (Kind.RECIPROCAL, Kind.NEGATION):
        yield node


def _lost_mean(question: LinkQuestion) -> Iterator[Misprint]:
    """A tail is bounded by its own random variable, where Markov's inequality has the mean."""
    link, (left, right) = question.knowledge.link, question.values
    ours, theirs = link.left.node, link.right.node
    is_plain = is_a(left, Head.MEAN) and is_tail(left) and left.parts[:2] == (0, 1)
    if not (is_plain and ours and theirs and question.sign == "<="):
        return
    is_random = question.premises.randomness.is_random
    stray = sorted(each.letter for each in outside_means(right) & left.free if is_random(each))
    events = (node for node in ours.walk() if node.kind is Kind.CHAIN)
    variables = (part for event in events for part in event.parts if {*stray} & {*part.names()})
    for variable in islice(variables, 1):
        forms = (variable, *variable.parts[: variable.is_a(Kind.CALL, "abs")])
        for node in islice((each for each in theirs.walk() if each in forms), 1):
            inside, shown = written(link.left.source, variable), spoken(stray[0])
            text = rf"{_mean_sign(link)}[{inside}]"
            edit = Edit(node.start, node.end, text, "the expectation is lost", 2)
            side = edited(question, edit, link.right)
            proof = side and (mended := replace(question, right=side)).pruned_proof(_EFFORT)
            if proof and not _BY_A_MOMENT.isdisjoint(step.rule for step in proof.walk()):
                why = f"the left side is a number, and the right side has the random {shown}"
                yield Misprint(edit, link.right, mended, proof, why)


def _mean_sign(link: Link) -> str:
    """As the link spells it, if it has a mean."""
    for member in (link.right, link.left):
        for node in member.node.walk() if member.node else ():
            if node.is_a(Kind.OPERATOR, "E") and not node.below:
                return _OPENING.split(member.source[node.start : node.parts[0].start])[0].strip()
    return r"\mathbb{E}"


def wrong_subject(question: LinkQuestion) -> Iterator[Misprint]:
    """The sentence solves for one quantity, or bounds it by way of another, and names the other."""
    link, (left, right) = question.knowledge.link, question.values
    if link.is_in_chain or not isinstance(left, Atom) or not link.left.node:
        return
    if not question.knowledge.is_derived or (question.sign == "=" and left not in all_atoms(right)):
        return
    own = [f for f in question.facts if f.links and f.links[0].sentence is link.sentence]
    own = [fact for fact in own if fact.links[0].index <= link.index and not fact.variables]
    about = [fact for fact in own if left in atoms_in(fact.claim.gap)]
    for meant in islice(_other_subjects(question, about), _MOST_TRIES):
        words = f"{spoken(written(link.left.source, link.left.node))} stands for {spoken(meant)}"
        edit = Edit(link.left.node.start, link.left.node.end, meant, words, 2)
        side = edited(question, edit, link.left)
        proof = side and (mended := replace(question, left=side)).pruned_proof(_EFFORT)
        used = proof.facts if proof else []
        # A mended link that only repeats a fact is not what was meant, as in an update.
        gaps = {fact.claim.gap for fact in used if fact in about}
        is_worked_out = bool(gaps and gaps - {mended.claim.gap, -mended.claim.gap})
        if proof and is_worked_out and all(f in own or not f.places for f in used):
            why = "what the sentence starts from gives this for another quantity"
            yield Misprint(edit, link.left, mended, proof, why)


def _other_subjects(question: LinkQuestion, facts: list[Fact]) -> Iterator[str]:
    """As the author wrote them: the quantities of these facts that the link has lost."""
    meanings, own = question.knowledge.document.meanings, all_atoms(question.claim.gap)
    found: dict[Atom, str] = {}
    for fact in facts:
        lost = [atom for atom in atoms_in(fact.claim.gap) if atom not in own]
        members = (each for link in fact.links for each in (link.left, link.right))
        for member in members if len(lost) == 1 and lost[0].letter not in letters.INDICES else ():
            nodes = member.node.walk() if member.node else ()
            for node in (each for each in nodes if each.kind in (Kind.NAME, Kind.APPLY)):
                side = meanings.read(fact.links[0], member.source, node)
                if side and side.value == lost[0]:
                    found.setdefault(lost[0], written(member.source, node))
    return iter(found.values())


def _overstated(question: LinkQuestion, is_loose: Callable[[Link], bool]) -> Misprint | None:
    """An equation in a calculation, which the same proof has shown only as a loose inequality."""
    link = question.knowledge.link
    if question.sign != "=" or not (link.is_in_chain and link.formula.display):
        return None
    earlier = (each for fact in question.facts for each in fact.links)
    loose = {each for each in earlier if each.sentence.scope is link.sentence.scope}
    if not (loose := {*filter(is_loose, loose)}) or _may_be_a_special_case(question, loose):
        return None
    sides = (question.knowledge.document.meanings.sides(each) or () for each in loose)
    if any({side.value for side in own} == {*question.values} for own in sides):
        return None  # who writes the same sides again means the new sign
    for sign, command in (("<=", r"\le"), (">=", r"\ge")):
        proof = (mended := replace(question, sign=sign)).pruned_proof(_EFFORT)
        if proof and any(not loose.isdisjoint(fact.links) for fact in proof.facts):
            words = "the step is an inequality, not an equation"
            edit = Edit(link.token.start, link.token.end, command, words, 3)
            why = "the result that it rests on is an inequality, and seldom an equation"
            return Misprint(edit, None, mended, proof, why)
    return None


def _may_be_a_special_case(question: LinkQuestion, loose: set[Link]) -> bool:
    """Whether the text has supposed or bounded more since then, or speaks of equality."""
    own, statements = question.knowledge.link, question.knowledge.document.statements
    first = min(loose, key=lambda each: each.index)
    since = own.sentence.scope.parts[first.sentence.position : own.sentence.position + 1]
    sentences = [part for part in since if isinstance(part, Sentence)]
    links = (link for each in sentences for link in statements.links_of.get(each, ()))
    between = (link for link in links if first.chain[-1].index < link.index < own.index)
    is_said = any(reason_cues.BEYOND_THE_INEQUALITY.search(each.words) for each in sentences)
    is_new = (statements.status(e) is not Status.ASSERTED or e.sign != "=" for e in between)
    return is_said or any(is_new)
