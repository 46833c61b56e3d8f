r"""Claims made in two parts: a goal `Pr[...] \le \delta`, and the m, epsilon or delta for it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import sympy

from symbounds.core.errors import SymboundsError
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.outline.outline_cues import DEFINING
from symbounds.manuscript.outline.relations import Chain, Member, readable_chains
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import AT_LEAST, AT_MOST, Claim, ClaimShape
from symbounds.manuscript.recognition.claims.claim_reading import claims_in
from symbounds.manuscript.recognition.claims.inversion import Inverse, isolated
from symbounds.manuscript.recognition.claims.unstated_goals import unstated_goals
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, BoundAtom

_WITH_A_ROOT = re.compile(r"sqrt|√")


def claims_for_goal(
    left: sympy.Expr, sign: str, right: sympy.Expr, setting: Setting
) -> Iterator[Claim]:
    """What `left sign right` claims, if it sets the sample size, the accuracy or the level."""
    atoms = setting.reader.atoms
    if sign in AT_MOST and right in atoms and left not in atoms:
        left, sign, right = right, ">=", left
    atom = atoms.get(left)
    if atom is None or not right.has(sympy.log, sympy.exp):
        return
    if isinstance(right, sympy.ceiling):
        right = right.args[0]
    if "sample_complexity" in atom.sorts:
        if sign not in AT_LEAST:
            yield from _sample_sizes(SIZE, right, setting)
    elif sign in AT_MOST:
        if _is_size(atom, setting) and setting.context.mentions("sufficiency"):
            sizes = _sample_sizes(left, right, setting)
            yield from (replace(claim, backwards=True) for claim in sizes if not claim.notes)
    elif goals := [goal for goal in _goals(setting) if left in goal.unknowns]:
        yield from (_with(goal, left, right) for goal in goals[:1])
    elif _is_size(atom, setting):
        yield from _sample_sizes(left, right, setting)


def _is_size(atom: BoundAtom, setting: Setting) -> bool:
    named = "size" in atom.sorts or atom.letter in notation.SIZES
    return named or atom.symbol == setting.ordered("m")


def _with(goal: Claim, symbol: sympy.Symbol, value: sympy.Expr) -> Claim:
    assert goal.failure is not None
    change = {symbol: value}
    shape = ClaimShape.TAIL if goal.failure.has(symbol) else goal.shape
    return replace(
        goal, shape=shape, value=goal.value.xreplace(change), failure=goal.failure.xreplace(change)
    )


def _sample_sizes(size: sympy.Symbol, needed: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    stated = [] if size == SIZE else [*_goals(setting)]
    goals = [goal for goal in stated if goal.unknowns <= needed.free_symbols]
    is_other = any(goal.value.free_symbols & needed.free_symbols for goal in stated)
    for goal in goals[:1] if goals or is_other else unstated_goals(needed, setting):
        yield from _at_size(goal, size, needed)


def _at_size(goal: Claim, size: sympy.Symbol, needed: sympy.Expr) -> Iterator[Claim]:
    (accuracy,) = goal.value.free_symbols & goal.unknowns
    if solved := isolated(needed, accuracy, size):
        value = goal.value.xreplace({accuracy: solved[0]})
        inverse = Inverse(needed, accuracy, solved[0], size)
        sized = replace(goal, shape=ClaimShape.SIZE, size=size, accuracy=goal.value)
        yield replace(sized, value=value, inverse=inverse)


def at_the_supposed_size(goal: Claim, setting: Setting) -> Iterator[Claim]:
    r"""The goal at each `m \ge \dots` that its passage supposes."""
    context = setting.context
    for index in context.near[1:] if goal.is_open and not goal.backwards else ():
        text, sentence = context.formulas[index].text, context.outline.sentences[index]
        is_ended = context.has_ended(sentence)
        chains = readable_chains(text)
        if is_ended or context.read.moods(index) != {Mood.ASSUMED} or len(chains) != 1:
            continue
        nodes = tuple(member.node for member in chains[0].members if member.node)
        is_lower = [sign.text in AT_LEAST for sign in chains[0].signs] == [True] and nodes[1:]
        size, needed = (is_lower and setting.lowered(text, nodes)) or (None, None)
        atom = setting.reader.atoms.get(size)
        if atom and needed and _is_size(atom, setting) and goal.unknowns <= needed.free_symbols:
            note = f"at the sample size of line {context.formulas[index].span().first[0]}"
            yield from _at_size(replace(goal, notes=(*goal.notes, note)), atom.symbol, needed)


def at_the_chosen_width(goal: Claim, setting: Setting) -> Iterator[Claim]:
    r"""The goal after "set `\sqrt{\dots} = \epsilon`", for the nearest such choice."""
    context, reader = setting.context, setting.reader
    if not goal.is_open or goal.backwards:
        return
    said = (at for sentence in context.in_force(_WITH_A_ROOT) for at in sentence.formulas[::-1])
    for index in (at for at in said if at < context.index):
        text, sentence = context.formulas[index].text, context.outline.sentences[index]
        is_chosen = DEFINING.search(context.formulas[index].before[-40:])
        if not is_chosen or context.has_ended(sentence):
            continue
        for chain in (c for c in readable_chains(text) if [s.text for s in c.signs] == ["="]):
            width, value = (member.node for member in chain.members)
            if width and value and setting.lowered(text, (value,)) == (goal.value,):
                unfolds, reader.unfolds = reader.unfolds, lambda name: name.text in notation.LEVELS
                found, reader.unfolds = setting.lowered(text, (width,)), unfolds
                note = f"with the choice of line {context.formulas[index].span().first[0]}"
                if found and found[0].has(sympy.log):
                    yield replace(goal, value=found[0], notes=(*goal.notes, note))
                return


def _goals(setting: Setting) -> Iterator[Claim]:
    """The claims close by whose threshold and failure probability are both still free."""
    context = setting.context
    sentences = ((at, context.outline.sentences[at]) for at in context.neighbours)
    drawn = [at for at, one in sentences if one.concludes and context.sentence in one.lead_in[:1]]
    for formula in (context.formulas[index] for index in (*context.near, *drawn)):
        for chain in readable_chains(formula.text):
            # In a sandwich, the goal is about the middle member.
            for head in chain.members[: 2 if len(chain.members) == 3 else 1]:
                yield from _open_claims(formula.text, head, chain, setting)


def _open_claims(source: str, head: Member, chain: Chain, setting: Setting) -> list[Claim]:
    last, sign = chain.members[-1].node, chain.signs[-1].text if chain.signs else ""
    if not (head.node and last and sign in AT_MOST + AT_LEAST):
        return []
    sides = setting.lowered(source, (head.node, last))
    with suppress(SymboundsError), setting.reader.aside():
        claims = claims_in(sides[0], sign, sides[1], setting) if sides else ()
        return [claim for claim in claims if claim.is_open and not claim.backwards]
    return []
