"""Tails of a variable that is no deviation from a mean: a maximum, a sum of squares, a moment."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.catalog.cues import SPELLINGS
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import AT_LEAST, Claim, ClaimShape, atoms_in
from symbounds.manuscript.recognition.claims.moments import tail_of_a_moment
from symbounds.manuscript.recognition.claims.quantity_claims import quantity
from symbounds.manuscript.recognition.claims.stated_levels import with_level
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    SIZE,
    BoundAtom,
    Subject,
    symbol_for,
)
from symbounds.manuscript.recognition.symbols.gaps import coefficient
from symbounds.manuscript.recognition.symbols.spellings import spelled


def about_a_variable(
    comparison: Node, event: BoundAtom, chance: sympy.Expr, is_complement: bool, setting: Setting
) -> Iterator[Claim]:
    """The claims of `P(comparison) <= chance`, or of `>= chance` if it `is_complement`."""
    if len(comparison.parts) != 2:
        return
    left, right = (setting.reader.read(event.source, part) for part in comparison.parts)
    is_above = (comparison.marks[0] in AT_LEAST) != is_complement
    large, small = (left, right) if is_above else (right, left)
    shape, failure = (
        (ClaimShape.COMPLEMENT, 1 - chance) if is_complement else (ClaimShape.TAIL, chance)
    )
    atom = setting.reader.atoms.get(large)
    if atom and (kinds := [sort for sort in atom.sorts if sort in SPELLINGS]):
        yield from (Claim(shape, quantity(atom, kind), small, failure) for kind in kinds)
    elif found := _of_squares(large, small, setting) or tail_of_a_moment(
        large, small, failure, setting
    ):
        yield Claim(shape, *found, failure)


def about_a_multiple_of_the_mean(
    small: sympy.Expr, large: sympy.Expr, setting: Setting
) -> Iterator[Claim]:
    r"""`X \le E[X]/\delta`, with the level in the prose."""
    is_multiple = large.is_Mul and any(stated.binding for stated in setting.stated("failure"))
    found = tail_of_a_moment(small, large, large, setting) if is_multiple else None
    if found and found[1] == large:
        yield from with_level(Claim(ClaimShape.CONFIDENCE, *found, left=small), setting)


def at_some_time(comparison: Node, binder: Node, source: str, setting: Setting) -> Node | None:
    r"""`\exists k: S_k \ge t` as `\max_k S_k \ge t`, where `t` does not depend on `k`."""
    if len(comparison.parts) != 2 or comparison.marks[0] not in AT_LEAST:
        return None
    time = binder.parts[0] if binder.kind is Kind.QUANTIFIER else binder
    path, threshold = comparison.parts
    index = next((name for name in time.names() if name in path.names()), None)
    largest = Node(Kind.OPERATOR, "sup", (path,), below=time, start=path.start, end=path.end)
    if index is None or index in threshold.names() or not spelled(largest):
        return None
    atoms, symbol = setting.reader.atoms, setting.reader.read(source, largest)
    atoms[symbol] = replace(atoms[symbol], latex=rf"\max_{{{index}}} {written(source, path)}")
    return replace(comparison, parts=(largest, threshold))


def _of_squares(
    large: sympy.Expr, small: sympy.Expr, setting: Setting
) -> tuple[Subject, sympy.Expr] | None:
    """For the event `large >= small`: how far a mean of squares is from 1, and on which side."""
    atoms = setting.reader.atoms
    wrapped = large.args[0] if isinstance(large, sympy.Abs) else large - small
    sums = [(atom, _as_squares(atom, setting)) for atom in atoms_in(wrapped, setting)]
    found = [(atom, *each) for atom, each in sums if each]
    if len(found) != 1 or not setting.context.speaks_of("gaussian_square"):
        return None
    atom, total, count = found[0]
    symbol = symbol_for(Node(Kind.CALL, "mean_square", (atom.node,)))
    linear = sympy.expand(wrapped.subs(total, count * symbol))
    factor = coefficient(linear, symbol)
    if factor is None or factor == 0 or linear.has(atom.symbol):
        return None
    latex = rf"\frac{{{setting.reader.spelled(total)}}}{{{setting.reader.spelled(count)}}}"
    hints = () if count == SIZE else (("m", count),)
    atoms[symbol] = mean = replace(
        atom, symbol=symbol, latex=latex, sorts=("mean_square",), hints=hints
    )
    at_one, side = linear.xreplace({symbol: 1}), 1 if factor.could_extract_minus_sign() else -1
    subject = Subject("mean_square", side * (1 - symbol), mean, side=side, signed=symbol - 1)
    if not isinstance(large, sympy.Abs):
        return subject, sympy.expand(side * at_one / factor)
    both = replace(subject, expr=sympy.Abs(symbol - 1), two_sided=True)
    return (both, sympy.expand(-side * small / factor)) if at_one == 0 else None


def _as_squares(atom: BoundAtom, setting: Setting) -> tuple[sympy.Expr, sympy.Expr] | None:
    """The sum of squared standard normal variables that an atom gives, and their number."""
    node, context = atom.node, setting.context
    if "squares" in atom.sorts and _is_standard(node.parts[0].parts[0], setting):
        return atom.symbol, atom.hint("m") or SIZE
    if node.is_a(Kind.NAME, "chi") and node.below:
        count = setting.lowered(atom.source, (node.below,))
        return (atom.symbol**2, count[0]) if count else None
    laws = (law for law in context.facts_in_force("law") if law.about == atom.letter != "")
    law = next(laws, None)
    degrees = law and law.nodes[0].names()[:1] == ["chi"] and law.nodes[0].names()[1:]
    if not law or not degrees or len(degrees) != 1:
        return None
    name = next(inner for inner in law.nodes[0].walk() if inner.is_a(Kind.NAME, degrees[0]))
    is_plain = law.nodes[0].spelled().replace("2", "", 1) == f"chi{degrees[0]}"
    count = setting.lowered(law.source, (name,)) if is_plain else None
    return (atom.symbol, count[0]) if count else None


def _is_standard(term: Node, setting: Setting) -> bool:
    """Whether the text makes the term a standard normal variable."""
    context = setting.context
    sentences = context.in_force(notation.CUES["standard_normal"])
    return term.kind is Kind.NAME and any(term.text in context.letters_in(s) for s in sentences)
