"""Whether an edit that mends a link is likelier than a reason which the author left unsaid."""

import re
from dataclasses import replace

from sympy import Expr

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.diagnosis.refutation import Refutation
from symbounds.manuscript.diagnosis.step_edits import Change, Edit
from symbounds.manuscript.elaboration import letters, reason_cues
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    BINDERS,
    INFINITY,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    names_in,
)
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import LinkStep, Rule
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.relations import Member
from symbounds.manuscript.recognition.context.setting_cues import COMMANDS

_SHARP = {Rule.JENSEN, Rule.CAUCHY_SCHWARZ, Rule.TRIANGLE}
_NAMED = _SHARP | {Rule.CASES, Rule.UNION, Rule.HOEFFDING, Rule.LEAST_BOUND}
_SELDOM_EQUAL = {
    *(Rule.JENSEN, Rule.CONVEXITY, Rule.GHOST_SAMPLE, Rule.AM_GM, Rule.EXPONENTIAL, Rule.PINSKER),
    *(Rule.HOEFFDING, Rule.HOEFFDING_SUM, Rule.CHERNOFF, Rule.CHEBYSHEV, Rule.CANTELLI, Rule.CHORD),
}
_CONSTANTS = ("C", "c", "K", "L", "kappa")
_TUNED = ("lambda", "s", "t", "eta", "theta", "alpha")
_EFFORT = 4
_WORD = re.compile("[a-z]{2,}")
_OF_VECTORS = (Head.NORM, Head.INNER)


def is_against_its_chain(link: Link) -> bool:
    """Whether its chain has other inequalities, and all of them point the other way."""
    others = {each.sign[0] for each in link.chain if each is not link} & {"<", ">"}
    return bool(others) and link.sign[0] not in others


def is_with_its_chain(link: Link) -> bool:
    return any(each.sign[0] == link.sign[0] for each in link.chain if each is not link)


def is_reversed(question: LinkQuestion, proof: LinkStep) -> bool:
    """Whether a proof of the opposite inequality shows a slip, with no model to tell them apart.

    The link then holds only as an equation. Nobody means that where the rest of the chain runs
    the other way, or of a rule that is an equation only in trivial cases.
    """
    if is_against_its_chain(question.knowledge.link):
        return True
    steps = list(proof.walk())
    guesses = (step.claim for step in steps if step.fact and step.fact.status is Status.GUESSED)
    is_sure = all(claim.sign == "=" for claim in guesses)  # a guessed sign may be what turns it
    return is_sure and is_seldom_equal(question, proof)


def is_seldom_equal(question: LinkQuestion, proof: LinkStep) -> bool:
    """Whether the proof is of an inequality that is an equation only in trivial cases."""
    is_by_rule = any(step.rule in _SELDOM_EQUAL for step in proof.walk())
    is_strong = is_by_rule or _moves_a_mean_past_a_supremum(*question.values)
    return question.sign != "=" and is_strong


def _moves_a_mean_past_a_supremum(left: Expr, right: Expr) -> bool:
    def nested(outer: Head, inner: Head, side: Expr) -> int:
        own = (atom for atom in all_atoms(side) if atom.is_a(outer))
        return sum(any(each.is_a(inner) for each in all_atoms(atom.body)) for atom in own)

    inward, outward = (
        nested(*heads, left) - nested(*heads, right)
        for heads in ((Head.SUPREMUM, Head.MEAN), (Head.MEAN, Head.SUPREMUM))
    )
    return inward * outward < 0


def is_closed(question: LinkQuestion) -> bool:
    """Whether each name stands on both sides, or a fact ties it to the others.

    One plain name may be a stray factor, if the next member has it too.
    """
    link, premises = question.knowledge.link, question.premises
    left, right = map(names_in, question.values)
    shared = link.left.letters & link.right.letters
    ties = (f for f in premises.facts if f.subject or len(names_in(f.claim.gap)) > 1)
    tied = {name for fact in ties if fact.places for name in names_in(fact.claim.gap)}
    lone = [
        each
        for each in (left ^ right) - tied - {INFINITY}
        if each.letter not in shared and not premises.randomness.is_unit(each)
    ]
    later = link.next.right.letters if link.next else set()
    is_stray = len(lone) == 1 and lone[0].letter in later & letters.PARAMETERS
    unread = [{atom for atom in all_atoms(side) if _is_unread(atom)} for side in question.values]
    has_names = bool(left and right) or (link.is_in_chain and bool(left | right))
    return (not lone or is_stray) and unread[0] == unread[1] and has_names


def _is_unread(atom: Expr) -> bool:
    if atom.is_a(Head.NORM):
        return not (atom.parts[1] in (0, 1, 2) or INFINITY in atom.free) or not atom.free
    is_label = atom.label in ("word", "letters", "over")
    return atom.is_a(Head.OPAQUE, Head.ORDERED, Head.INTEGRAL) and not is_label


def may_be_meant(
    refutation: Refutation, edit: Edit, member: Member | None, mended: LinkQuestion
) -> bool:
    """What can be told of an edit before a proof is looked for."""
    if _changes_a_free_constant(refutation, edit, mended):
        return False
    if refutation.sign == "=" or member is None or _restores_a_plus(refutation, edit, member):
        return True
    # Any claim holds once its small side is negated or its large side blown up.
    is_cheap = member is refutation.link.left or edit.change is Change.SIGN
    return not is_cheap or (refutation.always_fails and refutation.is_tight(mended))


def _restores_a_plus(refutation: Refutation, edit: Edit, member: Member | None) -> bool:
    return edit.text == "+" and member is refutation.link.right


def _changes_a_free_constant(refutation: Refutation, edit: Edit, mended: LinkQuestion) -> bool:
    """An unnamed constant may change from line to line."""
    names = frozenset().union(*map(names_in, refutation.question.values))
    constants = {each for each in names if each.letter in _CONSTANTS and "cal" not in each.marks}
    constants -= {fact.subject for fact in refutation.question.facts if fact.subject}
    words = " ".join(sentence.words for sentence in refutation.knowledge.sentences)
    is_said = reason_cues.CHANGING_CONSTANT.search(words) is not None
    may_change = any(each.letter == "C" or is_said for each in constants)
    return may_change and (edit.is_numeric or mended.sign != refutation.sign)


def convinces(
    refutation: Refutation, edit: Edit, member: Member | None, mended: LinkQuestion, proof: LinkStep
) -> bool:
    """Whether the edit is likelier than a reason which the author left unsaid."""
    steps = list(proof.walk())
    rules = {step.rule for step in steps}
    facts = proof.facts
    is_cited = any(map(_is_a_result, facts))
    if edit.change is Change.OTHER and refutation.knowledge.antecedents:
        return False  # an implication may have a second reason, which a new factor would stand for
    if (is_cited and not refutation.is_argued) or (refutation.is_at_bounds and not is_cited):
        return False
    if any(fact.is_convention or _presumes_a_member(fact) for fact in facts):
        return False
    if is_cited and not refutation.link.is_in_chain and _may_be_a_new_result(refutation, facts):
        return False
    if (
        _restores_a_plus(refutation, edit, member)
        and Rule.TRIANGLE in rules
        and refutation.always_fails
        and not is_cited
    ):
        return True
    if _hides_a_definition(refutation) and not refutation.is_tight(mended):
        return False
    if (edit.is_of_a_power or refutation.is_between_powers) and refutation.may_be_binary:
        return False
    if member is refutation.link.right and _mends_the_next_equation(mended):
        return True
    is_by_rule = not rules.isdisjoint(_NAMED)
    is_scale_free = _keeps_its_letters(edit) or (member is None and not rules.isdisjoint(_SHARP))
    if not is_scale_free and refutation.may_be_normalised(edit):
        return False
    whole = (a for s in refutation.sides for a in atoms_in(s) if a.is_a(*BINDERS, *_OF_VECTORS))
    if refutation.view.is_abstract and refutation.sign != "=" and is_by_rule and [*whole]:
        return False
    if refutation.sign == "=":
        if edit.change is Change.OTHER and mended.claim.gap == 0 and _has_signs(refutation):
            return False  # a factor that is 1 or -1 drops out beside random signs
        if edit.change is Change.SIGN and _may_be_symmetric(refutation):
            return False
        is_sharp = not is_cited and rules.isdisjoint(_NAMED - _SHARP | {Rule.MEMBER, Rule.RANGE})
        is_sharp = is_sharp or _subtracts_suprema(refutation)
        is_sharp = is_sharp and not _may_be_attained(refutation, rules)
        is_known = (_keeps_its_letters(edit) or not refutation.unread_equations) and (
            member is not None or is_sharp
        )
        return refutation.always_fails and is_known
    if member is None:
        is_calculation = refutation.link.is_in_chain and refutation.link.formula.display
        return refutation.always_fails and (is_calculation or not is_cited)
    if refutation.is_tight(mended) and refutation.always_fails:
        return is_cited or is_by_rule or edit.is_numeric or refutation.link.is_in_chain
    is_restated = refutation.is_at_bounds and any(fact.failure is not None for fact in facts)
    if is_restated and refutation.is_tight(mended) and not refutation.has_unread_range:
        return True
    if edit.change is Change.SIGN or _is_in_an_event(edit, member):
        return False
    if edit.is_numeric and refutation.is_loosened(mended, edit):
        is_applied = is_cited and (refutation.is_at_bounds or not refutation.has_unread_range)
        return refutation.always_fails or is_by_rule or (is_applied and refutation.link.is_in_chain)
    is_small = edit.size < 2.2 and not edit.is_numeric
    return (
        is_small
        and is_by_rule
        and not is_cited
        and (refutation.always_fails or not refutation.has_unread_range)
    )


def _may_be_a_new_result(refutation: Refutation, facts: list[Fact]) -> bool:
    """Texts bound one quantity many times, for other methods and under other conditions.

    So a second bound misquotes the first only if it cites it, or gives no other reason.
    """
    sentence, results = refutation.link.sentence, {*filter(_is_a_result, facts)}
    if reason_cues.VARYING.search(sentence.words):
        return True
    is_chosen = any(fact.status is Status.DEFINED or _has_choices(fact) for fact in facts)
    if len(results) > 1 or is_chosen:
        return False
    (result,) = results
    own = {*atoms_in(refutation.question.left.value)}
    is_cited = any(refutation.knowledge.is_cited(link.sentence) for link in result.links)
    said = _WORD.findall(COMMANDS.sub(" ", sentence.words).lower())
    is_bare = reason_cues.CONNECTIVES.issuperset(said)
    return own <= {*atoms_in(result.claim.gap)} and not (is_cited or is_bare)


def _has_choices(fact: Fact) -> bool:
    """Whether the text has chosen a parameter of it. We choose a level ourselves."""
    return len(fact.places) > 1 and bool(fact.choices)


def _presumes_a_member(fact: Fact) -> bool:
    """Whether it takes a `g_j` to lie in the class, though the points of a cover need not."""
    places = (atom.parts[0] for atom in atoms_in(fact.claim.gap) if atom.label == "in")
    return fact.status is Status.STANDING and any(is_a(each, Head.INDEX) for each in places)


def _mends_the_next_equation(mended: LinkQuestion) -> bool:
    """Whether the edited member is just what the chain goes on with."""
    later = mended.knowledge.link.next
    sides = mended.knowledge.document.meanings.sides(later) if later else None
    if later is None or sides is None or later.sign != "=":
        return False
    return replace(mended, left=mended.right, sign="=", right=sides[1]).proof(_EFFORT) is not None


def _may_be_attained(refutation: Refutation, rules: set[Rule]) -> bool:
    """Whether a best choice, or a reason that is given in words, may make it an equation."""
    left, right = map(names_in, refutation.question.values)
    chosen = {fact.subject for fact in refutation.question.facts if fact.status is Status.DEFINED}
    is_tuned = any(each.letter in _TUNED for each in (left ^ right) - chosen)
    is_said = reason_cues.EQUALITY_CASE.search(refutation.link.sentence.words) is not None
    return is_tuned or is_said or Rule.DONSKER_VARADHAN in rules


def _subtracts_suprema(refutation: Refutation) -> bool:
    """A sum of suprema may be that of the sum, if they decouple. A difference all but never is."""
    left, right = ([a for a in atoms_in(s) if a.is_a(Head.SUPREMUM)] for s in refutation.sides)
    signs = {refutation.sides[0].coeff(each).could_extract_minus_sign() for each in left}
    return (len(left), len(right), len(signs)) == (2, 1, 2)


def _may_be_symmetric(refutation: Refutation) -> bool:
    """Whether words give a symmetry, and the two sides differ only in their signs."""
    knowledge, link = refutation.knowledge, refutation.link
    said = (knowledge.reasons, *(each.text for each in knowledge.sentences))
    shapes = {_without_signs(each.node) for each in (link.left, link.right) if each.node}
    return len(shapes) == 1 and any(map(reason_cues.SYMMETRIC.search, said))


def _without_signs(node: Node) -> tuple[str, ...]:
    return tuple(sorted(each.text for each in node.walk() if each.kind in (Kind.NAME, Kind.NUMBER)))


def _has_signs(refutation: Refutation) -> bool:
    randomness = refutation.question.premises.randomness
    return any(map(randomness.are_signs, names_in(refutation.sides[0])))


def _hides_a_definition(refutation: Refutation) -> bool:
    """Whether a vector is defined, perhaps so that a loose inequality is an equation."""
    lengths = {a for s in refutation.sides for a in atoms_in(s) if a.is_a(*_OF_VECTORS)}
    inside = {each for length in lengths for each in all_atoms(length)} - lengths
    defined = {f.subject for f in refutation.question.facts if f.status is Status.DEFINED}
    return not inside.isdisjoint(defined)


def _is_in_an_event(edit: Edit, member: Member) -> bool:
    conditions = (n for n in member.node.walk() if n.kind is Kind.CHAIN) if member.node else ()
    return any(each.start <= edit.start and edit.end <= each.end for each in conditions)


def _keeps_its_letters(edit: Edit) -> bool:
    """Whether only a term that is 0 could make the edit needless. A square is so for a 1 too."""
    return edit.change in (Change.CONSTANT, Change.SIGN)


def _is_a_result(fact: Fact) -> bool:
    """Whether a fact of the text says more than a definition, or the range of a name."""
    atoms = atoms_in(fact.claim.gap)
    is_a_range = len(atoms) == 1 and atoms[0].is_a(Head.NAME, Head.INDEX) and fact.claim.sign != "="
    is_a_bound = fact.claim.sign != "=" and any(atom.parts for atom in atoms)
    return bool(fact.places) and not is_a_range and (fact.status is Status.ASSERTED or is_a_bound)
