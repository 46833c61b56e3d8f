"""Sums, suprema and expectations that are written out.

A sum over the sample becomes its length times a mean, and an expected supremum of signed means
becomes a Rademacher complexity, so that later stages meet one form only.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sympy

from symbounds.intervals.functions import BernoulliKL, BinomialSum
from symbounds.latex.read import shapes
from symbounds.latex.read.habits import bound_names
from symbounds.latex.read.lowering import sum_limits
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.symbols.atom_table import AtomTable
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, BoundAtom, Subject
from symbounds.manuscript.recognition.symbols.gaps import split_gap
from symbounds.manuscript.recognition.symbols.name_traits import (
    COMPLEXITY,
    EMPIRICAL_COMPLEXITY,
    is_class,
    margin_hints,
    traits_of,
)

Hints = tuple[tuple[str, sympy.Expr], ...]
_INDICES = frozenset("ijkt")


def is_series(node: Node) -> bool:
    return node.kind is Kind.SUM and any(part.is_a(Kind.NAME, "dots") for part in node.parts)


def series(table: AtomTable, node: Node) -> sympy.Expr:
    r"""A sum with dots, such as `X_1 + \dots + X_n`."""
    first, final = node.parts[0], node.parts[-1]
    if first.is_a(Kind.CALL, "binomial") and final.is_a(Kind.CALL, "binomial"):
        is_whole = first.parts[0] == final.parts[0] and first.parts[1].is_a(Kind.NUMBER, "0")
        return BinomialSum(*table.each(final.parts)) if is_whole else table.atom(node, "other")
    start, last = first.head.below, final.head.below
    is_counted = last is not None and last.kind in (Kind.NAME, Kind.SUM, Kind.PRODUCT, Kind.POWER)
    count = table.lower(last) if last and is_counted else SIZE
    if is_counted and start and start.kind is Kind.NUMBER:
        count += 1 - table.lower(start)
    return count * _mean(table, node, final, count)


def total(table: AtomTable, node: Node) -> sympy.Expr:
    count, body = length_of(table, node), node.parts[0]
    index = frozenset(bound_names(node.below)) or _INDICES
    over = node.below.parts[-1] if node.below and node.below.marks == ("in",) else None
    is_over_a_class = over is not None and over.kind is Kind.NAME and is_class(over)
    if over and is_over_a_class and not _mentions([body], index):
        size = Node(Kind.CALL, "abs", (over,))
        latex = f"|{written(table.source, over)}|"
        return table.atom(size, "cardinality", latex=latex) * table.lower(body)
    if is_over_a_class or not index.isdisjoint("hfg"):
        return table.atom(node, "other")  # over a class, as in a union bound
    if count is None:
        return table.atom(node, "other", empiricality=1, scale="function")  # over pairs, or a part
    if count != SIZE and not _mentions([body], index):
        return count * table.lower(body)
    if (inner := length_of(table, body) if _is_a_double_sum(node) else None) is not None:
        term = body.parts[0].parts[0] if body.parts[0].kind is Kind.POWER else body.parts[0]
        return count * inner * _mean(table, replace(node, parts=(term,)), term, count * inner)
    first, *others = factors_of(body)
    if (kind := _squared(first)) and not _mentions(others, index):
        squares = replace(node, parts=(first,), end=first.end)
        return table.atom(squares, kind, hints=_counted(count)) * table.product(others)
    terms = body.parts if body.kind is Kind.SUM else (body,)
    return count * sympy.Add(*(_averaged(table, term, index, node, count) for term in terms))


def _is_a_double_sum(node: Node) -> bool:
    r"""Whether it is like `\sum_{k=1}^K \sum_{h=1}^H X_h^k`, one sum over all pairs of indices."""
    inner = node.parts[0]
    limits = sum_limits(inner) if inner.is_a(Kind.OPERATOR, "sum") else None
    if limits is None or sum_limits(node) is None:
        return False
    term, indices = inner.parts[0], {*bound_names(node.below), *bound_names(inner.below)}
    name = term.parts[0] if term.kind is Kind.POWER else term
    is_full = indices.isdisjoint((*limits[2].names(), *limits[1].names()))
    is_own = name.kind is Kind.NAME and set(term.names()) == {name.text, *indices}
    is_square = inner.above == node.above  # a symmetric array has each term twice
    return is_full and is_own and len(indices) == 2 and not is_square


def length_of(table: AtomTable, node: Node) -> sympy.Expr | None:
    """The number of terms of a sum, or None if it may not be over a whole sample."""
    limits, below = sum_limits(node), node.below
    if below and below.marks == ("in",) and below.parts[1].is_a(Kind.CALL, "["):
        return table.lower(below.parts[1].parts[0])
    if limits is None:
        ranges = below is None or below.kind is Kind.NAME or below.marks in (("in",), ("=",))
        return SIZE if ranges else None
    if "infty" in limits[2].names():
        return None
    if limits[1].is_a(Kind.NUMBER, "1"):
        return table.lower(limits[2])
    with table.aside():
        count = table.lower(limits[2]) - table.lower(limits[1]) + 1
    return count if count.is_Symbol or (count.is_Integer and count > 0) else None


def _averaged(
    table: AtomTable, term: Node, index: frozenset[str], whole: Node, count: sympy.Expr
) -> sympy.Expr:
    """The mean of one term of a sum, with the factors that do not vary taken out."""
    if term.kind is Kind.NEGATION:
        return -_averaged(table, term.parts[0], index, whole, count)
    if not _mentions([term], index) and term != whole.parts[0]:
        return table.lower(term)
    factors = factors_of(term)
    numeric = (factor for factor in factors if factor.kind in (Kind.NUMBER, Kind.RECIPROCAL))
    fixed = [factor for factor in numeric if not _mentions([factor], index)]
    varying = [factor for factor in factors if factor not in fixed]
    if not varying:
        return table.lower(term)
    core = varying[0] if len(varying) == 1 else replace(term, parts=tuple(varying))
    return table.product(fixed) * _mean(table, replace(whole, parts=(core,)), core, count)


def _mean(table: AtomTable, node: Node, term: Node, count: sympy.Expr) -> sympy.Symbol:
    summand = written(table.source, term)
    latex = rf"\frac{{1}}{{{table.spelled(count)}}}\sum {summand}"
    shared: dict[str, Any] = {"latex": latex, "summand": summand, "hints": _counted(count)}
    expected = term.parts[0] if term.is_a(Kind.OPERATOR, "E") else None
    if has_signs(factors_of(term), bare=False):
        if _signs_a_sum(term):
            return table.atom(node, "other")  # halfway through a proof, and no complexity
        return table.atom(node, "signed", "mean", empiricality=2, scale="mean", **shared)
    if "variance" in traits_of(term).sorts or (expected and _squared(expected)):
        return table.atom(node, "variance", **shared)
    is_true = (
        expected is not None or term.head.is_a(Kind.NAME, "mu", "p", "E") or table.is_mean(term)
    )
    shared["hints"] = _counted(count) + _margins(table, term)
    return table.atom(node, "mean", empiricality=-2 if is_true else 2, scale="mean", **shared)


def _margins(table: AtomTable, term: Node) -> Hints:
    r"""The margin in a loss such as `\Phi_\rho(u)` or `1[u \le \rho]`."""
    names = (node for node in term.walk() if node.kind is Kind.NAME)
    scripts = [name.below for name in names if name.below and name.text not in notation.MODELS]
    compared = [node.parts[-1] for node in term.walk() if node.kind is Kind.CHAIN]
    return tuple((name, table.lower(value)) for name, value in margin_hints(scripts + compared))


def supremum(table: AtomTable, node: Node) -> sympy.Expr:
    body, variables = node.parts[0], frozenset(bound_names(node.below))
    first, *others = factors_of(body)
    is_squared = first.kind is Kind.POWER and first.parts[1].is_a(Kind.NUMBER, "2")
    norm = first.parts[0] if is_squared else first
    if norm.is_a(Kind.CALL, "norm") and not _mentions(others, variables):
        largest = table.atom(replace(node, parts=(norm,), end=norm.end), "norm")
        return largest ** (1 + is_squared) * table.product(others)
    if _squared(body) == "squares" and variables and variables <= _INDICES:
        return table.atom(node, "largest_square")
    if first.kind is Kind.ROOT and "cap" in first.names() and not _mentions(others, variables):
        # The root of the number of points in a set is the norm of its indicator.
        largest = table.atom(replace(node, parts=(first,), end=first.end), "norm")
        return largest * table.product(others)
    factor, atom = table.single(value := table.inner(body))
    if atom and "signed" in atom.sorts:
        inside = {s: 1 for s in factor.free_symbols - {SIZE} if table.atoms[s].letter in variables}
        correlation = table.atom(node, "correlation", *atom.sorts[1:2], hints=atom.hints)
        return factor.xreplace(inside) * correlation
    is_over_points = not variables.isdisjoint("xtz")
    gap = None if is_over_points else table.wrapped(node, value, uniform=True)
    scales = (table.atoms[each].letter for each in (gap or SIZE).free_symbols - {SIZE})
    is_whole = gap is not None and variables.isdisjoint(scales)  # as the k of k terms is not
    return gap if is_whole else table.atom(node, "other")


def integral(table: AtomTable, node: Node) -> sympy.Expr:
    """The integral of the root of a log covering number, with its constant factors taken out."""
    factors = factors_of(node.parts[0])
    has_differential = len(factors) > 2 and factors[-2].is_a(Kind.NAME, "d")
    measure = factors[-1].head
    is_a_law = (
        measure == Node(Kind.NAME, measure.text, marks=measure.marks) and "hat" not in measure.marks
    )
    if has_differential and len(factors) == 3 and is_a_law and measure.text in notation.INTEGRATING:
        mean = replace(node, text="E", parts=(factors[0],), below=measure)
        return table.atom(node, "other") if node.below else expectation(table, mean)
    if not has_differential or node.below is None or node.above is None:
        return table.atom(node, "other")
    with table.aside():
        variable, body = table.lower(factors[-1]), table.product(factors[:-2])
    atoms = [table.atoms[symbol] for symbol in body.free_symbols - {SIZE}]
    covers = [atom.symbol for atom in atoms if atom.hint("u") == variable]
    if len(covers) != 1:
        return table.atom(node, "other")
    squared = sympy.cancel(body**2 / sympy.log(covers[0]))
    if squared.has(covers[0], variable):
        return table.atom(node, "other")
    factor = sympy.powdenest(sympy.sqrt(squared), force=True)
    latex = written(table.source, node)
    latex = latex if factor == 1 else rf"{table.spelled(1 / factor)} {latex}"
    hints: Hints = (("a", table.lower(node.below)),)
    hints += () if "infty" in node.above.names() else (("end", table.inner(node.above)),)
    return factor * table.atom(node, "entropy_integral", latex=latex, hints=hints)


def expectation(table: AtomTable, node: Node) -> sympy.Expr:
    scripts = set(node.below.names()) if node.below else set()
    if node.above or set(node.marks) - {"hat"}:
        return table.atom(node, "other")
    if node.marks or (scripts and scripts <= notation.SIZES) or _is_over_the_sample(node):
        return table.atom(node, "mean", empiricality=2, scale="mean")
    body = node.parts[0]
    if body.kind is Kind.LIST and "mid" in " ".join(body.marks).split():
        factor, atom = table.single(table.inner(body.parts[0]))
        if atom and "correlation" in atom.sorts:  # given the sample, only the signs are random
            kinds = _complexity_sorts(atom, {"sigma"})
            return factor * table.atom(
                node, *kinds, latex=table.divided(node, factor), hints=atom.hints
            )
    value = table.inner(body)
    factor, atom = _as_a_multiple(table, value)
    if atom is None:
        return table.atom(node, "mean", empiricality=-2)
    latex = table.divided(node, factor)
    others = (table.atoms[symbol].letter for symbol in factor.free_symbols - {SIZE})
    if factor != 1 and atom.letter.isupper() and all(map(str.islower, others)):
        node, latex = replace(node, parts=(atom.node,)), rf"\mathbb{{E}}[{atom.latex}]"
    if kinds := _complexity_sorts(atom, scripts):
        return factor * table.atom(node, *kinds, latex=latex, hints=atom.hints)
    if "risk" in atom.sorts and scripts & {"Q", "rho", "q"}:  # a mean over a posterior
        traits = {"empiricality": atom.empiricality, "scale": "risk", "hints": atom.hints}
        return factor * table.atom(node, "risk", "drawn", latex=latex, **traits)
    gap = atom.subject
    kinds = ("expected_gap",) if gap and gap.uniform and (gap.true or not gap.atoms) else ("mean",)
    kinds += ("absolute", "doubled N") * bool(gap and gap.two_sided)
    scale = atom.scale if atom.scale != "function" or gap else ""
    return factor * table.atom(
        node, *kinds, latex=latex, empiricality=-2, scale=scale, mean_of=atom
    )


def _as_a_multiple(table: AtomTable, value: sympy.Expr) -> tuple[sympy.Expr, BoundAtom | None]:
    """What stands under an expectation, as a factor times one quantity or variable."""
    atoms = [atom for part in sympy.Mul.make_args(value) if (atom := table.atoms.get(part))]
    variables = [atom for atom in atoms if atom.is_variable]
    for atom in atoms if value.is_Symbol else variables:
        letters = {table.atoms[each].letter for each in (value / atom.symbol).free_symbols - {SIZE}}
        if letters <= {*notation.RATES, *notation.ACCURACIES}:
            return value / atom.symbol, atom
    return table.single(value)


def moment_of_a_gap(table: AtomTable, node: Node) -> sympy.Expr | None:
    r"""`E e^{t (R - \hat R)}` or `E e^{m kl(\hat R, R)}`, if the mean is over the sample."""
    body, scripts = node.parts[0], node.below.names()[:1] if node.below else ["S"]
    is_exponential = body.is_a(Kind.CALL, "exp") or (
        body.kind is Kind.POWER and shapes.is_exponential(body)
    )
    if not is_exponential or node.marks or node.above or scripts[0] not in {"D", *notation.SAMPLES}:
        return None
    exponent = table.inner(body.parts[-1])
    size, divergence = exponent.as_independent(BernoulliKL, as_Add=False)
    is_kl = isinstance(divergence, BernoulliKL)
    gap = divergence.args[1] - divergence.args[0] if is_kl else exponent
    split = split_gap(gap, table.atoms, enclosed=False)
    if split is None or sympy.expand(split.rest) != 0 or not _is_of_a_fixed_mean(split.subject):
        return None
    hints = tuple(hint for atom in split.subject.atoms for hint in atom.hints)
    if is_kl and (split.factor != 1 or not size.is_Symbol or dict(hints).get("m", size) != size):
        return None
    sort, own = (
        ("kl_moment", ("m", size)) if is_kl else ("gap_moment_generating", ("t", split.factor))
    )
    terms = split.subject.atoms[-1].variables
    return table.atom(node, sort, empiricality=-2, hints=(own, *hints), terms=terms)


def _is_of_a_fixed_mean(gap: Subject) -> bool:
    """Whether it is a mean less its estimate, of a member that shows no sign of being learned."""
    is_plain = gap.kind == "gap" and len(gap.atoms) == 2 and not (gap.two_sided or gap.uniform)
    is_fixed = not any(
        member.marks or member.below
        for member in gap.members
        if member.kind is Kind.NAME and member.text in notation.MEMBERS
    )
    is_fixed = (
        is_fixed and not gap.is_of_a_posterior and all(m.kind is Kind.NAME for m in gap.members)
    )
    return is_plain and is_fixed and gap.certain and gap.scale in ("risk", "mean")


def _is_over_the_sample(node: Node) -> bool:
    r"""Whether an expectation is over a point drawn from the sample, as with `z \sim S`."""
    below = node.below
    if below is None or below.kind is not Kind.CHAIN or below.marks[0] not in ("sim", "in"):
        return False
    law = below.parts[-1]
    return law.kind is Kind.NAME and (law.text == "S" or ("hat" in law.marks and law.text in "PDp"))


def _complexity_sorts(atom: BoundAtom, scripts: set[str]) -> tuple[str, ...]:
    """The sorts of the atom's expectation, if that is a Rademacher complexity."""
    convention = ("absolute",) * ("absolute" in atom.sorts)
    if "correlation" in atom.sorts:
        signs_only = bool(scripts) and scripts <= notation.SIGNS
        return (*[COMPLEXITY] * (not signs_only), EMPIRICAL_COMPLEXITY, *convention)
    return (COMPLEXITY, *convention) if EMPIRICAL_COMPLEXITY in atom.sorts else ()


def inner_product(node: Node) -> tuple[Node, ...]:
    r"""The two names in `\langle w, x \rangle` or `w^\top x`."""
    pair = node.parts[0].parts if node.is_a(Kind.CALL, "angle") else ()
    if node.kind is Kind.PRODUCT and shapes.is_transposed(first := node.parts[0]):
        marks = tuple(mark for mark in first.marks if mark != "top")
        pair = (first.parts[0] if first.parts else replace(first, marks=marks), *node.parts[1:])
    return pair if len(pair) == 2 and all(part.kind is Kind.NAME for part in pair) else ()


def has_signs(factors: Sequence[Node], *, bare: bool) -> bool:
    """Whether one of several factors is a Rademacher sign: `bare`, or else with an index."""
    if len(factors) == 1 and not factors[0].arguments:
        return False
    signs = (factor.head for factor in factors if factor.head.is_a(Kind.NAME, *notation.SIGNS))
    return any((sign.below is None) == bare for sign in signs)


def _signs_a_sum(term: Node) -> bool:
    factors = factors_of(term)
    signed = [f.arguments[0] for f in factors if f.arguments and f.head.text in notation.SIGNS]
    return any(part.kind is Kind.SUM for part in factors + signed)


def _mentions(nodes: Sequence[Node], names: frozenset[str]) -> bool:
    return any(not names.isdisjoint(node.names()) for node in nodes)


def _counted(count: sympy.Expr) -> Hints:
    return () if count == SIZE else (("m", count),)


def factors_of(term: Node) -> list[Node]:
    if term.kind is not Kind.PRODUCT:
        return [term]
    return [factor for part in term.parts for factor in factors_of(part)]


def _squared(term: Node) -> str | None:
    """The sort of a sum of such terms, if they are squares."""
    if len(term.arguments) == 2 and term.arguments[0] == term.arguments[1]:
        return "trace"
    if term.kind is Kind.POWER and term.parts[1].is_a(Kind.NUMBER, "2"):
        return "trace" if term.parts[0].is_a(Kind.CALL, "norm") else "squares"
    return None
