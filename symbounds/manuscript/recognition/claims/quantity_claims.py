"""Claims that bound a quantity, such as a complexity or a growth function."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import (
    Claim,
    ClaimShape,
    atoms_in,
)
from symbounds.manuscript.recognition.claims.inversion import Inverse, isolated
from symbounds.manuscript.recognition.claims.shared_levels import with_its_share
from symbounds.manuscript.recognition.claims.stated_levels import (
    with_level,
)
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.search.templates import bounded_sorts
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, Subject


def bounded_sort(atom: BoundAtom) -> str | None:
    if not {"cup", "cap"}.isdisjoint(atom.node.names()):
        return None  # what is said of the parts is not known of their union
    if (
        "absolute" in atom.sorts
        and "empirical_complexity" in atom.sorts
        and (is_image(atom.node) or atom.node.head.above)
    ):
        return "absolute_rad"
    kinds = ("growth" if kind == "restriction" else kind for kind in atom.sorts)
    return next((kind for kind in kinds if kind in bounded_sorts()), None)


def is_image(node: Node) -> bool:
    """Whether a complexity is that of a class after a map."""
    inner = list(node.walk())
    is_mapped = any(n.head.is_a(Kind.NAME, "phi", "Phi", "psi") and n.arguments for n in inner)
    return is_mapped or any(n.kind is Kind.COMPOSITION for n in inner)


def quantity(atom: BoundAtom, kind: str) -> Subject:
    return Subject(kind, atom.symbol, atom)


def about_quantity(
    small: sympy.Expr, large: sympy.Expr, setting: Setting, *, strict: bool, left: sympy.Expr
) -> Iterator[Claim]:
    difference = small - large
    for side in (small, large):
        for atom in atoms_in(side, setting):
            kind = bounded_sort(atom) or _bare_subject(atom, small, large, setting)
            if kind is None or not difference.has(atom.symbol):
                continue
            solved = isolated(difference, atom.symbol, sympy.S.Zero)
            if solved is None or not (solved[1] or (side == atom.symbol == left and not strict)):
                continue
            claim = Claim(
                ClaimShape.SURE, quantity(atom, kind), solved[0], None, not solved[1], left=small
            )
            claim = replace(claim, is_strict=strict)
            if side != atom.symbol:
                inverse = Inverse(difference, atom.symbol, solved[0], sympy.S.Zero)
                claim = replace(claim, inverse=inverse)
            yield claim
            for random in with_level(replace(claim, shape=ClaimShape.CONFIDENCE), setting):
                if random.symbols == claim.symbols:  # else the level is that of another claim
                    yield with_its_share(random, -difference, setting)
            return


def _is_a_plain_value(node: Node, setting: Setting) -> bool:
    """Whether it is a name or a function's value, and is not defined as a power of one."""
    definition = setting.reader.names.definition(node)
    is_a_power = definition is not None and definition.value.kind is Kind.POWER
    return node.head.kind is Kind.NAME and not is_a_power


def _bare_subject(
    atom: BoundAtom, small: sympy.Expr, large: sympy.Expr, setting: Setting
) -> str | None:
    """The sort of a left side that only its place or the prose explains."""
    if atom.symbol != small:
        return None
    if "risk" in atom.sorts and atom.empiricality > 0 and large.is_Symbol:
        return "empirical"
    is_of_a_value = "variance" in atom.sorts and _is_a_plain_value(atom.node.parts[-1], setting)
    squares = (each.node.parts[0] for each in atoms_in(large, setting) if "squares" in each.sorts)
    has_steps = any(square.parts[0].is_a(Kind.NAME, "c") for square in squares)
    if is_of_a_value and (has_steps or setting.context.mentions("bounded_differences")):
        return "value_variance"
    is_a_net = "cardinality" in atom.sorts and set(atom.node.names()[:1]) <= notation.NETS
    if is_a_net and setting.context.mentions("some_net"):
        return "covering_number"  # that some net is so small says that the smallest is
    if atom.letter and any(stated.values == (small,) for stated in setting.stated("d")):
        return "vc_dimension" if not large.is_Symbol else None
    return None
