"""Tails of a variable that is no deviation from a mean: a maximum, a sum of squares, a moment."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.catalog.cues import SPELLINGS
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.recognition.claims.claim import (
    AT_LEAST,
    AT_MOST,
    Claim,
    ClaimShape,
    atoms_in,
)
from symbounds.manuscript.recognition.claims.moments import tail_of_a_moment
from symbounds.manuscript.recognition.claims.quantity_claims import quantity
from symbounds.manuscript.recognition.claims.shared_levels import with_its_share
from symbounds.manuscript.recognition.claims.squares import tail_of_squares
from symbounds.manuscript.recognition.claims.stated_levels import for_each, with_level
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.context.ranging_variables import ranging_inside
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    BoundAtom,
)
from symbounds.manuscript.recognition.symbols.gaps import around_the_mean
from symbounds.manuscript.recognition.symbols.spellings import spelled


def about_a_variable(
    comparison: Node, event: BoundAtom, chance: sympy.Expr, is_complement: bool, setting: Setting
) -> Iterator[Claim]:
    """The claims of `P(comparison) <= chance`, or of `>= chance` if it `is_complement`."""
    shape, failure = (
        (ClaimShape.COMPLEMENT, 1 - chance) if is_complement else (ClaimShape.TAIL, chance)
    )
    sides = [setting.reader.read(event.source, part) for part in comparison.parts]
    is_between = len(sides) == 3 and set(comparison.marks) <= {*AT_MOST}
    if is_between and is_complement != (comparison.text == "notin"):
        low, inner, high = sides
        distance = sympy.Abs(inner - sympy.expand((low + high) / 2), evaluate=False)
        if found := tail_of_squares(distance, (high - low) / 2, setting):
            yield Claim(shape, *found, failure)
    if len(sides) != 2:
        return
    is_above = (comparison.marks[0] in AT_LEAST) != is_complement
    large, small = sides if is_above else sides[::-1]
    atom = setting.reader.atoms.get(large)
    if atom and (kinds := [sort for sort in atom.sorts if sort in SPELLINGS]):
        yield from (Claim(shape, quantity(atom, kind), small, failure) for kind in kinds)
    found = tail_of_squares(large, small, setting)
    if found := found or tail_of_a_moment(large, small, failure, setting):
        yield Claim(shape, *found, failure)


def about_a_zero(
    comparison: Node, event: BoundAtom, chance: sympy.Expr, setting: Setting
) -> Iterator[Claim]:
    """`P(X = 0) <= chance`, as the second moment method has it: X is a whole mean from its mean."""
    if comparison.marks != ("=",) or not comparison.parts[1].is_a(Kind.NUMBER, "0"):
        return
    variable, atoms = setting.reader.read(event.source, comparison.parts[0]), setting.reader.atoms
    split = around_the_mean(variable, chance, atoms)
    has_variance = any("variance" in atom.sorts for atom in atoms_in(chance, setting))
    if split and has_variance:
        yield Claim(ClaimShape.TAIL, split.subject, split.rest, chance)


def about_a_multiple_of_the_mean(
    small: sympy.Expr, large: sympy.Expr, setting: Setting
) -> Iterator[Claim]:
    r"""`X \le E[X]/\delta`, with the level in the prose."""
    is_multiple = large.is_Mul and any(stated.binding for stated in setting.stated("failure"))
    found = tail_of_a_moment(small, large, large, setting) if is_multiple else None
    if found and found[1] == large:
        yield from with_level(Claim(ClaimShape.CONFIDENCE, *found, left=small), setting)


def about_squares(small: sympy.Expr, large: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    """A bound on a sum of squares, or on the norm that is its root, with the level in the prose."""
    has_level = any(stated.binding for stated in setting.stated("failure"))
    if has_level and (found := tail_of_squares(small, large, setting)):
        names = {name for atom in found[0].atoms for name in atom.node.names()}
        ranging = [each for each in ranging_inside(setting.context) if each.name.text in names]
        claims = with_level(Claim(ClaimShape.CONFIDENCE, *found), setting)
        for claim in claims:
            yield with_its_share(for_each(claim, ranging, setting), large - small, setting)


def at_some_time(comparison: Node, binder: Node, source: str, setting: Setting) -> Node | None:
    r"""`\exists k: S_k \ge t` as `\max_k S_k \ge t`, where `t` does not depend on `k`."""
    if len(comparison.parts) != 2 or comparison.marks[0] not in AT_LEAST:
        return None
    time = binder.parts[0] if binder.kind is Kind.QUANTIFIER else binder
    path, threshold = comparison.parts
    index = next((name for name in time.names() if name in path.names()), None)
    largest = Node(Kind.OPERATOR, "sup", (path,), below=time, start=path.start, end=path.end)
    if (
        index is None
        or index in threshold.names()
        or not spelled(largest, setting.context.random_letters)
    ):
        return None
    atoms, symbol = setting.reader.atoms, setting.reader.read(source, largest)
    atoms[symbol] = replace(atoms[symbol], latex=rf"\max_{{{index}}} {written(source, path)}")
    return replace(comparison, parts=(largest, threshold))
