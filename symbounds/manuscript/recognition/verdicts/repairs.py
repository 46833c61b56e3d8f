"""The smallest edit of the author's own source that makes a claim equal to the theorem.

Floats try each edit at each place in the formula. One that passes is read back and tried again.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import sympy

from symbounds.core.errors import SymboundsError
from symbounds.intervals.floats import rough
from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.latex.write.splicing import TurnedSign, joined, turned_sign
from symbounds.manuscript.recognition.search.near_theorems import as_two_terms
from symbounds.manuscript.recognition.search.typical_points import Probe
from symbounds.manuscript.recognition.symbols.bound_atoms import by_name
from symbounds.manuscript.recognition.symbols.reader import HOLE
from symbounds.manuscript.recognition.verdicts.author_symbols import Writer
from symbounds.manuscript.recognition.verdicts.bound_edits import (
    VALUE,
    BoundEdit,
    edits_of,
    place_words,
)
from symbounds.manuscript.sources.formulas import Formula
from symbounds.manuscript.sources.spans import Span

_POINTS, _MOST_PLACES = 3, 80
_ARITHMETIC = (Kind.SUM, Kind.NEGATION, Kind.PRODUCT, Kind.RECIPROCAL, Kind.POWER, Kind.ROOT)
_WRAPPINGS = ("%s", "{%s}", "(%s)")


class Repair(NamedTuple):
    """What is wrong in a few words, and the source of the finding's span once it is put right."""

    difference: str
    source: str | None


@dataclass(frozen=True)
class _SideToMend:
    """A side of the link, or of its event, that should have the value `target`."""

    node: Node
    target: sympy.Expr


@dataclass(frozen=True)
class Repairs:
    writer: Writer
    probes: list[Probe]

    @property
    def _formula(self) -> Formula:
        return self.writer.instance.setting.context.formula

    def smallest(self) -> Repair | None:
        """The repair, if one edit or one rewritten term is enough."""
        theorem = self.writer.compared[1]
        x, root = as_two_terms(theorem) or (None, None)
        quoted = () if x is None else (self._towards(k * x + root) for k in (2, 1))
        return next((each for each in quoted if each and each.difference), self._towards(theorem))

    def _towards(self, right: sympy.Expr) -> Repair | None:
        try:
            side = next(self._sides(right), None)
            found = list(self._passing(side)) if side and self._points else []
        except SymboundsError:
            return None
        unplaced = None
        for node, ancestors, edit in sorted(found, key=lambda each: each[2].size):
            assert side is not None
            if template := self._read_back(side, node, edit):
                difference = f"{place_words(ancestors, node)} {edit.words}" if edit.words else ""
                if (source := self._in_source(node, template)) is not None:
                    return Repair(difference, source)
                unplaced = unplaced or Repair(difference, None)
        return unplaced

    def turned(self, *, inside: bool) -> str | None:
        """The source with its own inequality sign, or that of its event, the other way round."""
        nodes = self._own_nodes
        events = (inner for node in nodes for inner in node.walk() if inner.kind is Kind.CHAIN)
        pairs = [event.parts for event in events if self._turned_sign(event.parts)]
        pairs = pairs if inside else [tuple(nodes)]
        sign = self._turned_sign(pairs[0]) if len(pairs) == 1 and len(pairs[0]) == 2 else None
        return sign and self._in_source(Node(Kind.LABEL, start=sign.start, end=sign.end), sign.text)

    def _turned_sign(self, parts: tuple[Node, ...]) -> TurnedSign | None:
        return turned_sign(self._formula.text, parts[0].end, parts[-1].start)

    @property
    def _own_nodes(self) -> list[Node]:
        sides = self.writer.instance.setting.sides
        return [node for source, node in sides if source == self._formula.text]

    @cached_property
    def _points(self) -> list[dict[sympy.Symbol, float]]:
        names = self.writer.instance.names
        points = (probe.point.items() for probe in self.probes[:_POINTS])
        typical = [{names[s]: x for s, x in point if s in names} for point in points]
        return [dict.fromkeys(names.values(), 0.37) | point for point in typical]

    def _value(self, node: Node, hole: Node | None = None, source: str = "") -> sympy.Expr:
        instance = self.writer.instance
        reader = instance.setting.reader
        with reader.aside(), reader.with_hole(hole):
            return instance.plain(reader.read(source or self._formula.text, node))

    def _sides(self, right: sympy.Expr) -> Iterator[_SideToMend]:
        instance = self.writer.instance
        stretch = instance.plain(instance.binding.view.stretch)
        subject = instance.plain(instance.claim.subject.expr).free_symbols
        nodes = self._own_nodes[::-1]
        events = [inner for node in nodes for inner in node.walk() if inner.kind is Kind.CHAIN]
        claimed = self.writer.compared[0]
        for node in (*nodes, *(event.parts[-1] for event in events)):
            value = self._value(node)
            for factor in (1, -1, 1 / stretch, -1 / stretch):
                rest = sympy.expand_mul(value - factor * claimed)
                if rest.free_symbols <= subject and value.free_symbols - subject:
                    yield _SideToMend(node, rest + factor * right)

    def _is_right(
        self, side: _SideToMend, value: sympy.Expr, filling: sympy.Expr | None = None
    ) -> bool:
        for point in self._points:
            try:
                filled = point if filling is None else {**point, HOLE: rough(filling, point)}
                got, wanted = rough(value, filled), rough(side.target, point)
            except KeyError:
                return False
            if not math.isclose(got, wanted, rel_tol=1e-9) or not math.isfinite(got):
                return False
        return True

    def _passing(self, side: _SideToMend) -> Iterator[tuple[Node, tuple[Node, ...], BoundEdit]]:
        symbols = {s: self._spelling(s) for s in by_name(self.writer.compared[1].free_symbols)}
        places = list(_places(side.node, ()))[:_MOST_PLACES]
        for node in (node for node, _ in places if node.is_a(Kind.CALL, "log")):
            symbols[self._value(node)] = written(self._formula.text, node), self._typed(node)
        for node, ancestors in places:
            around, own = self._value(side.node, node), self._value(node)
            text = self._typed(node)
            for edit in edits_of(node, ancestors, text, symbols, self._typed):
                if self._is_right(side, around, edit.value.xreplace({VALUE: own})):
                    yield node, ancestors, edit
            if node is side.node or (ancestors == (side.node,) and side.node.kind is Kind.SUM):
                yield from ((node, ancestors, edit) for edit in self._rewritten(side, around, own))

    def _rewritten(
        self, side: _SideToMend, around: sympy.Expr, own: sympy.Expr
    ) -> Iterator[BoundEdit]:
        """A term that is lost, or else a term or the whole side in our own writing."""
        lacking = sympy.expand_mul(side.target - around.xreplace({HOLE: own}), deep=False)
        if around == HOLE and not lacking.is_Add and not lacking.could_extract_minus_sign():
            term = self.writer.write(lacking)
            yield BoundEdit(VALUE + lacking, f"@ + {term}", f"has lost the term {term}", 5)
        wanted = sympy.expand_mul(side.target - around.xreplace({HOLE: 0}), deep=False)
        if around == HOLE:
            yield BoundEdit(side.target, self.writer.write(side.target), "", 9)
        elif not (wanted.is_Add or wanted == 0 or wanted.could_extract_minus_sign()):
            yield BoundEdit(wanted, self.writer.write(wanted), "", 8)

    def _typed(self, node: Node) -> str:
        """The author's source of a node, with their macros if it has a source of its own."""
        span = _source_of(self._formula, node)
        return " ".join(span.text.split()) if span else written(self._formula.text, node)

    def _spelling(self, symbol: sympy.Symbol) -> tuple[str, str]:
        """A symbol as it is read, and as the author types it."""
        instance, name = self.writer.instance, self.writer.name(symbol)
        atoms = instance.setting.reader.atoms
        own = (atoms[s] for s, plain in instance.names.items() if plain == symbol and s in atoms)
        is_typed = (a for a in own if a.latex == name and a.source == self._formula.text)
        atom = next(is_typed, None)
        return name, self._typed(atom.node) if atom else name

    def _read_back(self, side: _SideToMend, node: Node, edit: BoundEdit) -> str | None:
        """The edit's source, with any brackets that it needs to mean what it should."""
        text = self._formula.text
        own = text[node.start : node.end]
        for outer, inner in ((outer, inner) for inner in _WRAPPINGS[::2] for outer in _WRAPPINGS):
            new = outer % _filled(edit.expanded or edit.source, inner % own)
            edited = text[: node.start] + new + text[node.end :]
            whole = replace(side.node, end=side.node.end + len(new) - len(own))
            try:
                source = written(edited, whole)
                if self._is_right(side, self._value(read_tree(source), source=source)):
                    return outer % edit.source.replace("@", inner % "@")
            except SymboundsError:
                continue
        return None

    def _in_source(self, node: Node, template: str) -> str | None:
        whole, part = self.writer.instance.setting.span, _source_of(self._formula, node)
        if not (part and part.source is whole.source):
            return None
        if not whole.start <= part.start <= part.end <= whole.end:
            return None
        text = whole.source.text
        before, after = text[whole.start : part.start], text[part.end : whole.end]
        return joined(before, _filled(template, part.text), after)


def _filled(template: str, own: str) -> str:
    before, at, after = template.partition("@")
    return joined(before, own, after) if at else template


def _places(node: Node, ancestors: tuple[Node, ...]) -> Iterator[tuple[Node, tuple[Node, ...]]]:
    """Each arithmetic part of a side, with the parts that hold it, outermost first."""
    if node.kind is not Kind.RECIPROCAL and node.end > node.start:
        yield node, ancestors
    if node.kind in _ARITHMETIC or node.is_a(Kind.CALL, "log", "exp", "ceiling", "floor"):
        for part in node.parts:
            yield from _places(part, (*ancestors, node))


def _source_of(formula: Formula, node: Node) -> Span | None:
    """The source that gives this node and nothing else, which part of a macro's body has not."""
    if not 0 <= node.start < node.end <= len(formula.text):
        return None
    span, origin = formula.span(node.start, node.end), formula.origin
    others = (*origin.pieces(0, node.start), *origin.pieces(node.end, len(formula.text)))
    is_shared = any(
        piece.text.strip()
        and piece.span.source is span.source
        and span.start <= piece.span.start < piece.span.end <= span.end
        for piece in others
    )
    return None if is_shared else span
