"""The meaning of an event or a range, as its indicator."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import sympy
from sympy import Expr

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import compared
from symbounds.manuscript.elaboration.step_atoms import (
    ANYWHERE,
    INFINITY,
    Atom,
    Head,
    all_atoms,
    fresh,
    is_a,
    mapped,
    member,
    name,
    names_in,
    substituted,
)
from symbounds.manuscript.elaboration.values import ValueReader

ORDER = ("<", "<=", ">", ">=")
_AND = {",", "and", "prose and"}
_OR = {"or", "prose or"}
_SUCH_THAT = {"", ",", ".", ":", ";", "mid", "prose st", "prose s.t.", "prose such that"}
_IN_WORDS = {f"prose for {word}": "forall" for word in ("all", "every", "each")}
_IN_WORDS["prose for some"] = "exists"
_NOT = ("lnot", "neg")


def is_dots(node: Node) -> bool:
    return node.is_a(Kind.NAME, "dots")


def any_of(events: Sequence[Expr]) -> Expr:
    return 1 - sympy.Mul(*(1 - event for event in events))


def is_a_cover(collection: Expr) -> bool:
    """Whether it is written as a net or a cover is, which has only some points of its space."""
    is_indexed = is_a(collection, Head.INDEX)
    radius = {each.letter for each in names_in(collection.body)} if is_indexed else set()
    is_named = isinstance(collection, Atom) and collection.letter in letters.COVERS
    return is_named or not radius.isdisjoint(letters.RADII)


def with_arguments_shown(body: Expr, point: Atom) -> Expr:
    r"""The f of `\int f\,dx` is f(x), and so is a density where nothing else has the point."""
    usual = letters.FUNCTIONS if point in names_in(body) else letters.FUNCTIONS | letters.DENSITIES

    def at_the_point(atom: Atom) -> Expr:
        is_bare = atom.is_a(Head.NAME) and atom.letter in usual and atom != point
        return Atom(Head.CALL, "", (atom, point)) if is_bare else atom

    return mapped(body, at_the_point)


class Events(ValueReader):
    """`ranges` has the subscript and superscript that the formula last gave each bound letter."""

    ranges: dict[str, tuple[Node, Node | None]]

    def is_free(self, letter: str) -> bool:
        """Whether it stands in the formula outside any operator that names it in its subscript."""
        raise NotImplementedError

    def event(self, node: Node) -> Expr:
        if node.kind is Kind.CHAIN:
            pairs = zip(pairwise(node.parts), node.marks, strict=True)
            return sympy.Mul(*(self.related(a, sign, b) for (a, b), sign in pairs))
        if _is_a_set_of_samples(node):
            node = replace(node, parts=node.parts[1:], marks=("", *node.marks[2:]))
        if node.kind is Kind.LIST and (joined := self._joined(node.parts, node.marks)) is not None:
            return joined
        is_bracketed = node.is_a(Kind.CALL, "[", "(") and node.parts[0].kind is Kind.CHAIN
        if (is_bracketed or node.is_a(Kind.CALL, "\\{")) and not (node.marks or node.below):
            return self.event(node.parts[0])
        if node.is_a(Kind.OPERATOR, "exists", "forall") and node.below:
            return self._quantified(node.text, node, lambda: self.event(node.parts[0]))
        if (inner := _negated(node)) is not None:
            return 1 - self.event(inner)
        if node.kind is Kind.PRODUCT and (joined := self._set_operation(node)) is not None:
            return joined
        is_worded = node.kind is Kind.LIST
        listed = replace(node, text="") if is_worded else node
        return Atom(Head.HOLDS, "", (self.anything(listed),))

    def related(self, left: Node, sign: str, right: Node) -> Expr:
        if sign in ("in", "notin"):
            inside = self.membership(self.anything(left), right)
            return inside if sign == "in" else 1 - inside
        is_array = self.arrays.may_be_array(left) or self.arrays.may_be_array(right)
        sides = self.limit(left), self.limit(right)
        if sign in ("=", "!=") or (sign in ORDER and not is_array):
            is_finite = not any(INFINITY in names_in(side) and side.is_Mul for side in sides)
            if INFINITY not in sides and is_finite:
                return compared(sides[0], sign, sides[1]).event
        return Atom(Head.HOLDS, sign, sides)

    def limit(self, node: Node) -> Expr:
        """A number or an infinity."""
        if node.kind is Kind.NEGATION and node.parts[0].is_a(Kind.NAME, "infty"):
            return -INFINITY
        return self.anything(node)

    def membership(self, element: Expr, space: Node) -> Expr:
        if space.is_a(Kind.CALL, "[", "iverson") and not space.below:
            return Atom(Head.BETWEEN, "", (element, 1, self.anything(space.parts[0])))
        if space.is_a(Kind.LIST, "\\{") and space.parts[1:] and is_dots(space.parts[-2]):
            first, second, last = (self.limit(space.parts[at]) for at in (0, 1, -1))
            if len(space.parts) == 3 or second == first + 1:
                return Atom(Head.BETWEEN, "", (element, first, last))
        if space.is_a(Kind.LIST, "(", "[") and space.marks[:2] == ("", ",") and not space.parts[2:]:
            low, high = map(self.limit, space.parts)
            is_closed = space.marks[-1].endswith("[") or (space.text == "[" and not space.marks[-1])
            above = compared(element, ">=" if space.text == "[" else ">", low).event
            below = compared(element, "<=" if is_closed else "<", high).event
            return sympy.Mul(*[above] * (low != -INFINITY), *[below] * (high != INFINITY))
        base = space.parts[0] if space.kind is Kind.POWER else space
        if base == Node(Kind.NAME, "R", marks=("bb",)):
            return sympy.S.One
        return member(element, self.anything(space))

    def _joined(self, parts: Sequence[Node], marks: Sequence[str]) -> Expr | None:
        """Statements with the words between them, or None if those are not understood."""
        if not parts or marks[0]:
            return None
        first, last = parts[0], parts[-1]
        is_ended = marks[-1] in ("", ",", ".")
        if len(parts) == 1:
            return self.event(first) if is_ended else None
        if first.is_a(Kind.NAME, *_NOT) and not marks[1] and parts[1].kind is Kind.QUANTIFIER:
            inner = self._joined(parts[1:], marks[1:])
            return None if inner is None else 1 - inner
        if first.kind is Kind.QUANTIFIER and marks[1] in _SUCH_THAT:
            return self._under(first, parts[1:], ("", *marks[2:]))
        if not is_ended:
            return None
        if len(parts) > 3 and (listed := _as_listed_indices(parts[-3:])):
            every = Node(Kind.QUANTIFIER, "forall", (listed,))
            return self._under(every, parts[:-3], (*marks[:-4], ""))
        if (kind := _IN_WORDS.get(marks[-2].removeprefix(", "))) and len(parts) == 2:
            return self._under(Node(Kind.QUANTIFIER, kind, (last,)), parts[:1], ("", ""))
        if last.kind is Kind.QUANTIFIER and marks[-2] in _SUCH_THAT:
            return self._under(last, parts[:-1], (*marks[:-2], ""))
        between = {mark.removeprefix(", ") for mark in marks[1:-1]}
        if any(part.kind is Kind.QUANTIFIER or is_dots(part) for part in parts):
            return None
        if between == {","} and not all(map(_is_stated, parts)):
            return None  # as in `i, j > 0`
        if between <= _AND or between <= _OR:
            events = [self.event(part) for part in parts]
            return sympy.Mul(*events) if between <= _AND else any_of(events)
        return None

    def _under(self, quantifier: Node, parts: Sequence[Node], marks: Sequence[str]) -> Expr:
        def body() -> Expr:
            inner = self._joined(parts, marks)
            listed = Node(Kind.LIST, parts=tuple(parts), marks=tuple(marks))
            return Atom(Head.HOLDS, "", (self.opaque(listed),)) if inner is None else inner

        scripts = replace(quantifier, below=quantifier.parts[0])
        return self._quantified(quantifier.text, scripts, body)

    def _quantified(self, kind: str, scripts: Node, body: Callable[[], Expr]) -> Expr:
        if kind == "exists":
            return self.ranged(Head.SUPREMUM, "max", scripts, body)
        return 1 - self.ranged(Head.SUPREMUM, "max", scripts, lambda: 1 - body())

    def _set_operation(self, node: Node) -> Expr | None:
        flat = [each for part in node.parts for each in _unapplied(part)]
        operands, signs = flat[::2], {sign.text for sign in flat[1::2]}
        if len(flat) % 2 == 0 or signs not in ({"cup"}, {"cap"}):
            return None
        flip: Callable[[Expr], Expr] = (lambda e: e) if signs == {"cup"} else (lambda e: 1 - e)
        if len(operands) in (3, 4) and is_dots(operands[-2]):
            ends = [flip(self.event(each)) for each in (*operands[:-2], operands[-1])]
            union = self.spelled_out(Head.SUPREMUM, ends)
            return None if union is None else flip(union)
        if any(map(is_dots, operands)):
            return None
        return flip(any_of([flip(self.event(operand)) for operand in operands]))

    def spelled_out(self, head: Head, items: Sequence[Expr]) -> Atom | None:
        r"""The binder that `x_1, x_2, \dots, x_n` abbreviates, from its first items and last."""
        indexed = [[a for a in all_atoms(item) if a.is_a(Head.INDEX)] for item in items]
        index = fresh(name("i"), names_in(items[-1]))
        for first in dict.fromkeys(atom.body for atom in indexed[0]):
            for last in dict.fromkeys(atom.body for atom in indexed[-1]):
                moved = {a: a.with_body(index) for a in indexed[-1] if a.body == last}
                body = substituted(items[-1], moved)
                heads = [substituted(body, {index: first + at}) for at in range(len(items) - 1)]
                if first != last and heads == list(items[:-1]):
                    extent = Atom(Head.BETWEEN, "", (index, first, last))
                    return Atom(head, "max" * (head is Head.SUPREMUM), (extent, body), (index,))
        return None

    def ranged(self, head: Head, label: str, scripts: Node, body: Callable[[], Expr]) -> Expr:
        """A sum, product or supremum, with the limits that `scripts` has below and above."""
        below, above = scripts.below, scripts.above
        if below is None or scripts.marks:
            raise self.unread(scripts)
        if below.kind is Kind.NAME and not above and not below.below:
            own, last = self.ranges.get(name_key(below), (below, None))
            is_partial = own.marks == ("in",) and is_a_cover(self.anything(own.parts[1]))
            below, above = (below, None) if is_partial and head is Head.SUPREMUM else (own, last)
        items = _limit_items(below)
        if head is Head.SUM and not above and self._is_over_pairs(below):
            first, above = self.ranges.get(name_key(below.parts[0]), (None, None))
            both = (
                replace(first, parts=(each, *first.parts[1:])) if first else each
                for each in below.parts
            )
            items = [*both, below]
        nodes = _variables(items)
        if not nodes or (above and any(_is_ordered(item) for item in items[:1])):
            raise self.unread(scripts)
        written = [self.scripted(node) for node in nodes]
        variables = [v if v.is_a(Head.NAME) else fresh(name(v.letter), v.free) for v in written]
        if len(set(variables)) < len(variables):
            raise self.unread(scripts)
        with self.binding(variables):
            is_whole = head is not Head.SUPREMUM
            extents = self._extents(items, written, above, is_whole=is_whole)
            renaming = dict(zip(written, variables, strict=True))
            inside, *extents = (substituted(each, renaming) for each in (body(), *extents))
        if head is Head.SUM and variables[0].letter in letters.DATA:
            inside = with_arguments_shown(inside, variables[0])
        is_unshown = not all(v in names_in(inside) for v in variables)
        if is_unshown and head is Head.SUPREMUM and not _is_a_sum_of_signs(inside):
            # The author means a dependence that the body does not show.
            hidden = " ".join(each.letter for each in variables)
            inside = Atom(Head.OPAQUE, f"depending on {hidden}", (inside, *variables))
        return _nested(head, label, variables, extents, inside)

    def _is_over_pairs(self, below: Node) -> bool:
        r"""Whether `i \ne j` binds both, since neither means anything outside."""
        is_plain = all(each == Node(Kind.NAME, each.text) for each in below.parts)
        own = {each.text for each in below.parts} if below.marks == ("!=",) and is_plain else set()
        unbound = letters.INDICES - {each.letter for each in self.bound}
        return len(own) == 2 and own <= unbound and not any(map(self.is_free, own))

    def _extents(
        self, items: list[Node], variables: list[Atom], above: Node | None, *, is_whole: bool
    ) -> list[Expr]:
        found: list[Expr] = []
        waiting: list[Expr] = []  # the i of `i, j = 1`
        last = self.limit(above) if above else None
        for item in items:
            if item.kind is Kind.NAME:
                waiting.append(self.scripted(item))
                continue
            if item.kind is not Kind.CHAIN:
                found.append(self.event(item))
                continue
            own = self.anything(item.parts[0])
            shared = [*waiting, own] if own in variables and own not in waiting else []
            if shared and item.marks == ("=",):
                first = self.limit(item.parts[1])
                if last is None:
                    raise self.unread(item)
                found += (Atom(Head.BETWEEN, "", (each, first, last)) for each in shared)
            elif shared and item.marks == ("in",):
                found += (self.membership(each, item.parts[1]) for each in shared)
            elif ends := self._whole_limits(item, variables, is_whole=is_whole):
                found.append(Atom(Head.BETWEEN, "", ends))
            else:
                found.append(self.event(item))
                shared = []
            waiting = [] if shared else waiting
        if last is not None and not any(is_a(each, Head.BETWEEN) for each in found):
            found += (Atom(Head.BETWEEN, "", (each, 1, last)) for each in variables)
        return found

    def _whole_limits(
        self, item: Node, variables: list[Atom], *, is_whole: bool
    ) -> tuple[Expr, Expr, Expr] | None:
        r"""The index and limits of `1 \le i \le n`, `i \le n` or `i \ge 1`, if i is whole."""
        sides = [self.limit(part) for part in item.parts]
        if len(sides) == 2 and item.marks[0] in ORDER and len(variables) == 1:
            is_upper = item.marks[0][0] == "<"
            sides = [sympy.S.One, *sides] if is_upper else [sides[1], sides[0], INFINITY]
            marks = ("<=", item.marks[0]) if is_upper else (item.marks[0].replace(">", "<"), "<=")
        else:
            marks = item.marks  # type: ignore[assignment]
        if len(sides) != 3 or sides[1] not in variables or not set(marks) <= {"<", "<="}:
            return None
        first, index, last = sides
        is_counted = first == 1 and last.is_Symbol and last != INFINITY
        is_counted = is_counted or index.letter in letters.INDICES
        is_bare = len(item.parts) == 2 and index.letter not in letters.INDICES | letters.TIMES
        if (
            is_bare
            or not (is_whole or is_counted)
            or ("binom" in self.source and marks != item.marks)
        ):
            return None
        return index, first + int(marks[0] == "<"), last - int(marks[1] == "<" and last != INFINITY)


def _is_a_sum_of_signs(body: Expr) -> bool:
    """Whether it has only random signs and their number, which depend on no member."""
    own = {each.letter for each in names_in(body)}
    return "sigma" in own and own <= {"sigma", "n", "m"}


def _is_a_set_of_samples(node: Node) -> bool:
    r"""`\{S : ...\}` is the event that the condition states."""
    is_built = node.is_a(Kind.LIST, "\\{") and node.marks[:2] in (("", ":"), ("", "mid"))
    return is_built and node.parts[0].is_a(Kind.NAME, "S", "D", "omega")


def name_key(node: Node) -> str:
    return " ".join((node.text, *node.marks))


def _nested(head: Head, label: str, variables: list[Atom], extents: list[Expr], body: Expr) -> Expr:
    """One binder for each variable, unless a supremum's conditions tie them together."""
    extents = [each for each in extents if each != 1]
    is_tied = any(len(names_in(each).intersection(variables)) > 1 for each in extents)
    if is_tied and head is Head.SUPREMUM:
        return Atom(head, label, (sympy.Mul(*extents), body), tuple(variables))
    for variable in reversed(variables):
        own = [each for each in extents if variable in names_in(each) or variable is variables[0]]
        extents = [each for each in extents if each not in own]
        body = Atom(head, label, (sympy.Mul(*own) if own else ANYWHERE, body), (variable,))
    return body


def _limit_items(below: Node) -> list[Node]:
    """The names and conditions of a subscript, with `i = 1, \\dots, n` as one condition."""
    if _is_a_tuple(below):
        return list(below.parts)
    if below.marks == ("in",) and _is_a_tuple(below.parts[0]):
        return _components(below)
    is_listed = below.kind is Kind.LIST and below.text in ("{", "")
    if not is_listed or not set(below.marks) <= {"", ",", ":", ";", "mid", "row", "and"}:
        return [below]
    listed = _as_listed_indices(below.parts)
    return [listed] if listed else list(below.parts)


def _is_a_tuple(node: Node) -> bool:
    is_listed = node.is_a(Kind.LIST, "(") and node.marks == ("", *[","] * len(node.parts[1:]), "")
    return is_listed and all(part.kind is Kind.NAME and not is_dots(part) for part in node.parts)


def _components(membership: Node) -> list[Node]:
    r"""`(s, a) \in S \times A` as two conditions; for any other set, the names and the one."""
    names, space = membership.parts[0].parts, membership.parts[1]
    if space.variant.count("times") + 1 == len(names) == len(space.parts):
        return [replace(membership, parts=pair) for pair in zip(names, space.parts, strict=True)]
    return [*names, membership]


def _as_listed_indices(items: Sequence[Node]) -> Node | None:
    r"""`i = 1, \dots, n` as one condition."""
    if len(items) != 3 or not is_dots(items[1]) or items[0].marks != ("=",):
        return None
    index, first = items[0].parts
    space = Node(Kind.LIST, "\\{", (first, *items[1:]))
    return Node(Kind.CHAIN, parts=(index, space), marks=("in",))


def _is_ordered(item: Node) -> bool:
    return item.kind is Kind.CHAIN and item.marks[0] in ORDER


def _variables(items: list[Node]) -> list[Node]:
    r"""What a subscript binds: the w of `\|w\| \le B`, and both of `i, j = 1`."""
    found: list[Node] = []
    for item in items:
        if is_dots(item):
            return []
        subject = item.parts[len(item.parts) // 3] if item.kind is Kind.CHAIN else item
        if subject.is_a(Kind.CALL, "norm", "abs") and not found:
            subject = subject.parts[0]
        introduces = not found or item.kind is Kind.NAME or item.marks in (("in",), ("=",))
        if subject.kind is Kind.NAME and subject not in found and introduces:
            found.append(subject)
            if item.kind is Kind.CHAIN and len(item.parts) == 4:
                found.append(item.parts[2])  # as in `1 \le i < j \le n`
        elif not found:
            return []
    return found if all(node.kind is Kind.NAME for node in found) else []


def _is_stated(node: Node) -> bool:
    node = _negated(node) or node
    return node.kind is Kind.CHAIN or (node.kind is Kind.NAME and node.text[0].isupper())


def _unapplied(node: Node) -> tuple[Node, ...]:
    is_infix = node.kind is Kind.APPLY and node.head.text in ("cup", "cap")
    return node.parts if is_infix and len(node.parts) == 2 else (node,)


def _negated(node: Node) -> Node | None:
    r"""The A of `\neg A`, `A^c` or `\bar A`."""
    if node.kind in (Kind.PRODUCT, Kind.APPLY) and len(node.parts) == 2:
        return node.parts[1] if node.parts[0].is_a(Kind.NAME, *_NOT) else None
    if node.kind is Kind.POWER and node.parts[1].is_a(Kind.NAME, "c", "C", "complement"):
        return node.parts[0]
    if node.kind is Kind.NAME and "bar" in node.marks and node.text[0].isupper():
        return replace(node, marks=tuple(mark for mark in node.marks if mark != "bar"))
    return None
