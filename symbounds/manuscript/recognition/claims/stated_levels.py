"""The chance with which a claim in prose fails, and its share for each of many indices."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.latex.read.spelling_tables import words
from symbounds.latex.read.syntax_tree import Kind, written
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import (
    Claim,
    atoms_in,
)
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.context.ranging_variables import Ranging
from symbounds.manuscript.recognition.symbols.bound_atoms import Subject, symbol_for
from symbounds.manuscript.recognition.symbols.name_traits import labels

_INDICES, _PARAMETERS = words("i j k n s t"), words("w theta beta alpha")


def with_level(claim: Claim, setting: Setting) -> Iterator[Claim]:
    """The claim at the confidence that the text states, or else that its own letters suggest."""
    symbols = claim.value.free_symbols
    if (ordered := setting.ordered("delta")) is not None:
        yield replace(claim, failure=ordered)
        return
    levels = setting.stated("failure")
    stated = [(sympy.Add(*s.values), s.binding) for s in levels]
    fitting = [(f, in_force) for f, in_force in stated if f.free_symbols & symbols and not f.is_Add]
    near = [failure for failure, in_force in fitting if in_force][:1]
    letters = {atom.letter: atom.symbol for atom in atoms_in(claim.value, setting)}
    guessed = [letters[letter] for letter in notation.LEVELS if letter in letters][:1]
    guessed += [s.values[0] for s in setting.stated("delta") if s.values[0] in symbols]
    absent = [f for f, in_force in stated if in_force and not f.is_Add][:1]
    for failure in dict.fromkeys(near or [*guessed, *(f for f, _ in fitting[:1])] or absent):
        is_stated = any(failure in (s.values[0], sympy.Add(*s.values)) and s.span for s in levels)
        if is_stated or not _is_sure(setting):
            yield replace(claim, failure=failure, is_level_guessed=not is_stated)


def _is_sure(setting: Setting) -> bool:
    """Whether the claim's sentence, or a "Fix ..." just before it, leaves no room for chance."""
    own = setting.context.sentence
    fixing = (one for one in own.lead_in[:1] if one.words.lstrip().startswith("Fix"))
    return any(setting_cues.SURELY.search(one.text) for one in (own, *fixing))


def bare_level(key: str, claim: Claim, setting: Setting) -> sympy.Expr | None:
    """The delta of "with probability at least delta" or "at most delta" in the claim's sentence."""
    context = setting.context
    facts = [fact for fact in context.passage_facts if fact.sentence is context.sentence]
    if any(fact.key == "failure" for fact in facts):
        return None
    levels = (setting.lowered(fact.source, fact.nodes) for fact in facts if fact.key == key)
    return next(
        (level[0] for level in levels if level and level[0].free_symbols & claim.symbols), None
    )


def is_index(variable: Ranging, subject: Subject) -> bool:
    """Whether a variable numbers the deviations, as `a` and `t` do in the mean of arm a at t."""
    name, inner = variable.name, [node for atom in subject.atoms for node in atom.node.walk()]
    counts = (atom.hint("m") for atom in subject.atoms if atom.summand)
    if name.text.isupper() and any(count and count.has(symbol_for(name)) for count in counts):
        return True  # the sum grows with it
    if any(atom.hint("sigma") and name in atom.node.walk() for atom in subject.atoms):
        return True  # no other structure is known of the directions of a normal vector
    if subject.kind != "gap" or name.text in notation.MARGINS or not name.text.islower():
        return False
    is_script = any(node.kind is Kind.NAME and name in labels(node) for node in inner)
    is_argument = name.text in _INDICES and any(name in node.arguments for node in inner)
    return (is_script and name.text not in _PARAMETERS) or is_argument


def for_each(claim: Claim, indices: list[Ranging], setting: Setting) -> Claim:
    """The claim about one index, which a union bound turns into that about all."""
    if not indices or claim.failure is None:
        return claim
    counts = [_divisor_of_the_level(each, claim, setting) for each in indices]
    if None in counts:
        return replace(claim, uncounted=written(indices[0].source, indices[0].name))
    # Over an endless index, other shares of the level may give a better bound.
    is_certain = claim.subject.certain and all(each.size for each in indices)
    subject, copies = replace(claim.subject, certain=is_certain), sympy.Mul(*counts)
    failure = claim.failure / copies
    claim = replace(claim, is_over_time=any(is_time(each, claim, setting) for each in indices))
    return replace(claim, subject=subject, failure=failure, copies=copies, quantified=frozenset())


def is_time(index: Ranging, claim: Claim, setting: Setting) -> bool:
    """Whether it counts the terms of a sum whose threshold stays fixed."""
    estimate, time = claim.subject.empirical, setting.lowered(index.source, (index.name,))
    if estimate is None or time is None or claim.value.has(*time):
        return False
    is_a_path = estimate.letter in notation.PATHS or setting.context.mentions("martingale")
    return is_a_path or estimate.hint("m") == time[0]


def _divisor_of_the_level(index: Ranging, claim: Claim, setting: Setting) -> sympy.Expr | None:
    """The number of its values; or for any sample size t, t(t + 1) or pi^2 t^2/6.

    The inverses of either of those sum to 1.
    """
    (count,) = setting.lowered(index.source, (index.size or index.name,)) or (None,)
    if count is None or index.size:
        return count
    estimate = claim.subject.empirical
    is_the_size = estimate is not None and index.name == estimate.node.head.below
    inside = [each.args[0] for each in claim.value.atoms(sympy.log) if each.has(count)]
    if not (is_the_size and inside and claim.value.has(1 / count, 1 / sympy.sqrt(count))):
        return None
    is_product = any(each.has(count + 1) for each in inside)
    return count * (count + 1) if is_product else sympy.pi**2 * count**2 / 6
