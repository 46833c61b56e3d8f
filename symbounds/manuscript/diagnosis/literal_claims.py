"""Whether a link is claimed just as we read it, so that its failure would be a slip."""

import re
from dataclasses import replace

from symbounds.latex.read.lowering import is_bare_log
from symbounds.latex.read.shapes import always_applied
from symbounds.manuscript.elaboration import fact_cues, letters, reason_cues
from symbounds.manuscript.elaboration.facts import Status
from symbounds.manuscript.elaboration.meanings import Side
from symbounds.manuscript.elaboration.step_atoms import Head, atoms_in, is_a, names_in
from symbounds.manuscript.justification.link_questions import LinkQuestion

# A row that starts left of the column may be an equation of its own, whose first sign is a minus.
_NEW_ROW = re.compile(r"\\\\\s*-")


def is_surely_claimed(question: LinkQuestion) -> bool:
    """An equation to solve, a side of an equivalence and a step towards absurdity are not."""
    link, utterance = question.knowledge.link, question.knowledge.link.utterance
    if question.knowledge.document.statements.status(link) is not Status.ASSERTED:
        return False
    is_calculation = len(link.chain) > 2 or any(each.sign != "=" for each in link.chain[1:])
    is_shown = (is_calculation and link.formula.display) or _is_surely_implied(question)
    is_condition = utterance.may_be_condition and not is_shown
    if utterance.is_premise or is_condition or (link.sign == "=" and not utterance.is_derived):
        return False
    borrowed = (fact for fact in question.facts if fact.status is Status.GUESSED and fact.subject)
    if any(fact.subject in names_in(question.claim.gap) for fact in borrowed):
        return False  # it may have another value than it had in the theorem
    if reason_cues.CAVEAT.search(" ".join(link.sentence.words.split())):
        return False
    if r"\approx" in link.sentence.text and r"\approx" not in link.formula.text:
        return False  # under a rough supposition, the sign is rough too
    is_about_numbers = not any(atom.parts for atom in atoms_in(question.claim.gap))
    is_introduced = utterance.formula.before.strip() or question.knowledge.link.sentence.lead_in
    if is_about_numbers and not link.is_in_chain and not is_introduced:
        return False
    if any(_NEW_ROW.search(m.source, m.start, m.end) for m in (link.left, link.right)):
        return False
    return not any(fact_cues.ABSURD.search(each.words) for each in question.knowledge.around)


def _is_surely_implied(question: LinkQuestion) -> bool:
    """An inequality that is solved for one name may only say which values are enough."""
    is_solved = question.sign != "=" and any(is_a(s, Head.NAME) for s in question.values)
    return bool(question.knowledge.antecedents) and not is_solved


def gives_a_new_value(question: LinkQuestion) -> bool:
    """A name that had one value in one example may have another in the next."""
    is_named = question.sign == "=" and is_a(question.left.value, Head.NAME)
    values = (fact.value for fact in question.facts if fact.subject == question.left.value)
    if is_named and question.left.value in names_in(question.right.value):
        return True  # an update, as in an algorithm
    is_solved = "solving" in question.knowledge.link.sentence.words.lower()
    return is_named and any(is_solved or value.is_number for value in values)


def has_other_reading(question: LinkQuestion) -> bool:
    """Whether the link is right under a less usual reading, or with logarithms to base 2."""
    link, meanings = question.knowledge.link, question.knowledge.document.meanings
    for key, member in (("left", link.left), ("right", link.right)):
        for node, _ in member.alternatives[:4]:
            side = meanings.read(link, member.source, node)
            if side and replace(question, **{key: side}).proof():  # type: ignore[arg-type]
                return True
    members = (link.left, link.right)
    if _may_hide_a_function(question):
        return True
    if not any(is_bare_log(n) for m in members if m.node for n in m.node.walk()):
        return False
    left, right = (m.node and meanings.read(link, m.source, m.node, 2) for m in members)
    if not (isinstance(left, Side) and isinstance(right, Side)):
        return False
    return replace(question, left=left, right=right).proof() is not None


def _may_hide_a_function(question: LinkQuestion) -> bool:
    r"""Whether it is like `m(A) / m(B)`, whose m was read as a number and has cancelled."""
    link = question.knowledge.link
    kept = {name.letter for side in question.values for name in names_in(side)}
    return not always_applied([link.left.tokens, link.right.tokens]) & letters.COUNTS <= kept
