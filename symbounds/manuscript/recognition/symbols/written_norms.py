"""Bars, norms and inner products: a count, a deviation, a length, or a normal variable."""

import re
from dataclasses import replace
from itertools import permutations

import sympy

from symbounds.intervals import build
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.symbols import written_operators
from symbounds.manuscript.recognition.symbols.atom_table import AtomTable
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    Subject,
)
from symbounds.manuscript.recognition.symbols.gaps import split_gap
from symbounds.manuscript.recognition.symbols.name_traits import (
    is_class,
)
from symbounds.manuscript.recognition.symbols.written_laws import as_normal

_WITH_A_TWO = re.compile(r"(\||Vert)\s*_\{?2")
# Texts that write ||P_n - P|| put a modulus into the complexity too, so their constants differ.
_PROCESS_NORM = Subject(
    "gap", sympy.S.One, two_sided=True, scale="risk", uniform=True, certain=False
)


def modulus(table: AtomTable, node: Node) -> sympy.Expr:
    inner = node.parts[0]
    kinds = _counting_sorts(inner, has_bars=table.source[node.start] == "|")
    kinds = kinds or ("cardinality",) * table.names.has_members(inner)
    if kinds and not (inner.text in notation.VARIABLES and table.names.law(inner)):
        return table.atom(node, *kinds)
    factor, atom = table.single(value := table.lower(inner))
    if atom and "signed" in atom.sorts:
        centred = Subject("gap", atom.symbol, None, atom, -1, scale=atom.scale, certain=False)
        subject = replace(centred, two_sided=True, signed=atom.symbol)
        sorts, latex = ("signed", "absolute", "gap"), table.divided(node, factor)
        return factor * table.atom(node, *sorts, latex=latex, hints=atom.hints, subject=subject)
    gap = table.wrapped(node, value, two_sided=True)
    if gap is not None or node.below:
        return table.atom(node, "other") if gap is None else gap
    return build(sympy.Abs, value)


def norm(table: AtomTable, node: Node) -> sympy.Expr:
    inner, label = node.parts[0], node.below
    if inner.kind is not Kind.SUM:
        return table.atom(node, "norm")
    is_process = [term.names()[:1] for term in inner.parts] == [["P"], ["P"]]
    if is_process and label and is_class(label):
        return table.atom(node, "gap", subject=_PROCESS_NORM, scale="function")
    if label == Node(Kind.NAME, "infty"):
        largest = table.wrapped(node, table.inner(inner), two_sided=True, uniform=True)
        return table.atom(node, "norm") if largest is None else largest
    is_euclidean = label is None or label.is_a(Kind.NUMBER, "2") or is_class(label)
    if is_euclidean and (gap := _gap_of_a_mean(table, inner)) and gap.empirical:
        hints, terms = gap.empirical.hints, gap.empirical.variables
        return table.atom(node, "norm", "vector_deviation", subject=gap, hints=hints, terms=terms)
    return table.atom(node, "norm")


def _gap_of_a_mean(table: AtomTable, node: Node) -> Subject | None:
    """The difference of a sample mean and an expectation, if the node is just that."""
    split = split_gap(table.inner(node), table.atoms, enclosed=True)
    if split is None or split.rest != 0 or abs(split.factor) != 1:
        return None
    gap = split.subject
    return gap if gap.scale == "mean" and gap.true and gap.true.empiricality < 0 else None


def normal_projection(table: AtomTable, node: Node) -> sympy.Expr | None:
    r"""`\langle w, x \rangle` for a fixed x and `w \sim N(0, s^2 I)`, which is normal."""
    for vector, point in permutations(written_operators.inner_product(node), 2):
        law = table.names.law(vector)
        normal = law and as_normal(law[1])
        is_noise = normal and normal.is_isotropic and normal.is_centred
        if law and normal and is_noise and table.names.is_fixed(point):
            with table.aside():
                scale = sympy.sqrt(table.read(law[0], normal.variance))
                scale = sympy.powdenest(scale, force=True) * length(table, table.source, point)
            hints, terms = (("sigma", scale),), frozenset([vector.text])
            return table.atom(node, hints=hints, terms=terms, is_random=True)
    return None


def length(table: AtomTable, source: str, point: Node) -> sympy.Expr:
    """The Euclidean norm of a vector as the formula would write it, or 1 for a unit vector."""
    latex = written(source, point)
    label = Node(Kind.NUMBER, "2") if _WITH_A_TWO.search(source) else None
    if table.names.is_unit(latex) and not re.search(rf"(\||Vert)\s*{re.escape(latex)}\W", source):
        return sympy.S.One
    return table.atom(Node(Kind.CALL, "norm", (point,), below=label), "norm", latex=rf"\|{latex}\|")


def _counting_sorts(inner: Node, *, has_bars: bool) -> tuple[str, ...]:
    """The sorts of `|inner|`, if the bars count something."""
    if inner.is_a(Kind.NAME, "S", "D", "T") and not inner.below:
        return ("size",) if has_bars else ("size", "cardinality")
    if inner.is_a(Kind.NAME, "h") and not inner.below:
        return ("length",)
    if inner.head.is_a(Kind.NAME, "Pi") or (inner.kind is Kind.LIST and is_class(inner)):
        return ("restriction",)
    is_set = inner.kind is Kind.NAME and "cal" in inner.marks
    if inner.kind in (Kind.SUM, Kind.PRODUCT) or not (is_class(inner) or is_set):
        return ()
    below = inner.head.below
    scripts = {name for part in (below, *inner.arguments) if part for name in part.names()}
    if any(part.is_a(Kind.NAME, "n", "m") for part in inner.arguments):
        return ("growth",)
    is_restricted = not scripts.isdisjoint("SCxXDz") or (below and below.kind is Kind.LABEL)
    return ("restriction" if is_restricted else "cardinality",)
