"""A link after each of the small edits that might mend it, likeliest first."""

from collections.abc import Iterator
from dataclasses import replace

import sympy
from sympy import Expr

from symbounds.manuscript.diagnosis.step_edits import Edit, edits_of, turned, with_a_factor
from symbounds.manuscript.elaboration.atom_latex import latex_of
from symbounds.manuscript.elaboration.meanings import Side
from symbounds.manuscript.elaboration.step_atoms import Head, factors, is_a, names_in
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.outline.relations import Member, readable_chains

_MOST_EDITS, _MOST_CHARACTERS = 300, 45_000
"""Each edit is read anew, so a long side gets fewer."""
_MOST_FACTORS = 2
REVERSED = {"<=": ">=", ">=": "<="}
WEAK = {"<": "<=", ">": ">="}
Mended = tuple[Edit, Member | None, LinkQuestion]
"""An edit, the member that it is made in or else None for the sign, and the link after it."""


def mendings(question: LinkQuestion) -> Iterator[Mended]:
    """The reversed sign comes first, if the link is an inequality."""
    link = question.knowledge.link
    token = link.token
    if question.sign in REVERSED:
        for edit in turned(
            link.formula.text, token.start, token.end, "the step points the wrong way"
        ):
            yield edit, None, replace(question, sign=REVERSED[question.sign])
    pairs = ((link.right, link.left, 0.0), (link.left, link.right, 0.7))
    edits = [(e.size + late, e, own) for own, other, late in pairs for e in edits_of(own, other)]
    longest = max(1, *(member.end - member.start for member in (link.left, link.right)))
    most = min(_MOST_EDITS, _MOST_CHARACTERS // longest)
    for _, edit, member in sorted(edits, key=lambda each: each[0])[:most]:
        if (side := edited(question, edit, member)) is not None:
            changed = {"right" if member is link.right else "left": side}
            yield edit, member, replace(question, **changed)  # type: ignore[arg-type]
    for sign, command in (("<=", r"\le"), (">=", r"\ge")) if question.sign == "=" else ():
        edit = Edit(
            token.start, token.end, command, "the step is an inequality, not an equation", 3
        )
        yield edit, None, replace(question, sign=sign)


def rescalings(question: LinkQuestion, left: Expr, right: Expr) -> Iterator[Mended]:
    """The right side times what it lacks to be `left`, if that is a short product of parameters."""
    ratio, member = left / right, question.knowledge.link.right
    bases = [part.as_base_exp() for part in factors(ratio)]
    is_short = len(bases) <= _MOST_FACTORS and ratio.as_coeff_Mul()[0].is_positive
    is_plain = all((b.is_Rational or is_a(b, Head.NAME)) and e.is_Rational for b, e in bases)
    is_plain |= isinstance(ratio, sympy.Abs) and is_a(ratio.args[0], Head.NAME) and right != 1
    if member.node and is_short and is_plain and ratio != 1:
        edit = with_a_factor(
            member.node, latex_of(ratio), frozenset(e.letter for e in names_in(ratio))
        )
        if (side := edited(question, edit, member)) is not None:
            yield edit, member, replace(question, right=side)


def edited(question: LinkQuestion, edit: Edit, member: Member) -> Side | None:
    text = edit.applied(member.source, member.start, member.end)
    chains = readable_chains(text)
    node = chains[0].members[0].node if len(chains) == 1 and not chains[0].signs else None
    meanings = question.knowledge.document.meanings
    return meanings.read(question.knowledge.link, text, node) if node else None
