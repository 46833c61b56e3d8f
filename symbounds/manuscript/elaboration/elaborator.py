"""The meaning of sums, suprema, integrals, expectations and probabilities."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import sympy
from sympy import Expr

from symbounds.latex.read import shapes
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.events import Events, is_dots, name_key, with_arguments_shown
from symbounds.manuscript.elaboration.step_atoms import (
    ANY_POINT,
    AVERAGES,
    Atom,
    Head,
    fresh,
    in_order,
    is_a,
    mapped,
    names_in,
    rebuilt,
    stands_bare,
)
from symbounds.manuscript.elaboration.values import Usage

_RANDOM_MEMBERS = letters.FUNCTIONS | set("TUVWXYZ")
_RANGED = ("sum", "prod", "sup", "inf", "exists", "forall")


class Elaborator(Events):
    """Reads the members of one chain. A bare `\\sum_i` takes the range that i has elsewhere."""

    def __init__(self, source: str, usage: Usage, members: Sequence[Node]) -> None:
        super().__init__(source, usage)
        found: dict[str, set[tuple[Node, Node | None]]] = {}
        for node in (inner for member in members for inner in member.walk()):
            below = node.below if node.is_a(Kind.OPERATOR, *_RANGED) else None
            if below and below.kind is Kind.CHAIN and below.marks in (("=",), ("in",)):
                found.setdefault(name_key(below.parts[0]), set()).add((below, node.above))
        self.ranges = {key: next(iter(each)) for key, each in found.items() if len(each) == 1}
        self.members = members

    def is_free(self, letter: str) -> bool:
        return any(letter in _free_letters(member) for member in self.members)

    def known(self, node: Node) -> Expr | None:
        if node.kind is Kind.OPERATOR:
            try:
                return self.operator(node)
            except ReadError:
                if node.text != "E" and node.parts[0].kind is Kind.CHAIN:
                    raise
                return self.opaque(node)
        if node.kind is Kind.PROBABILITY:
            is_measure = "mu" in node.marks or "p" in node.marks
            return self.opaque(node) if is_measure else self.mean(node, node.parts[0], self.event)
        if node.kind is Kind.SUM and shapes.is_opaque(node):
            return self.dotted_sum(node)
        if (spelled := self.dotted_product_or_extreme(node)) is not None:
            return spelled
        if node.kind is Kind.PRODUCT and (parts := _with_indicators(node.parts)) != node.parts:
            return self.lower(replace(node, parts=parts) if parts[1:] else parts[0])
        special = self.indicator(node)
        if special is None and node.kind is Kind.APPLY and not (node.marks or node.below):
            special = self.named_operator(node)
        return super().known(node) if special is None else special

    def vector(self, node: Node) -> Expr:
        if node.is_a(Kind.OPERATOR, "sum") and node.below and not node.marks:
            return self.ranged(Head.SUM, "", node, lambda: self.vector(node.parts[0]))
        return super().vector(node)

    def operator(self, node: Node) -> Expr:
        inside = node.parts[0]
        match node.text:
            case "sum" | "prod":
                if node.text == "prod" and self.arrays.may_be_array(inside):
                    return self.opaque(node)
                head = Head.SUM if node.text == "sum" else Head.PRODUCT
                return self.ranged(head, "", _with_index(node), lambda: self.lower(inside))
            case "sup" | "inf":
                sign, label = (1 if node.text == "sup" else -1), "max" * (node.variant[0] == "m")
                best = self.ranged(Head.SUPREMUM, label, node, lambda: sign * self.lower(inside))
                return sign * _with_members_random(best)
            case "E" if not node.variant.endswith("raised"):
                return self.mean(node, inside, self.lower)
            case "E":  # `E[X - \mu]^2` is written for the mean of a square, and the reverse
                return self.opaque(node)
            case "int":
                return self.integral(node)
        return self.opaque(node)

    def optimised(self, node: Node) -> Atom | None:
        r"""The supremum that `\arg\max` attains, or that of the negative for `\arg\min`."""
        kind = node.text[3:] if node.kind is Kind.OPERATOR and node.text.startswith("arg") else None
        inner = node.parts[0] if kind == "" else node
        kind = inner.variant if kind == "" and inner.kind is Kind.OPERATOR else kind
        scripts = inner if inner.below else node
        if kind not in ("min", "max", "inf", "sup") or not scripts.below:
            return None
        sign = 1 if kind in ("max", "sup") else -1
        found = self.ranged(Head.SUPREMUM, "", scripts, lambda: sign * self.lower(inner.parts[0]))
        return found if isinstance(found, Atom) else None

    def functions(self, node: Node) -> Atom | None:
        r"""The class `\{x \mapsto f_w(x) : w \in W\}`, as the values over w at one point."""
        if not node.is_a(Kind.LIST, "\\{") or node.marks[1:2] not in ((":",), ("mid",), (";",)):
            return None
        rule = node.parts[0]
        if rule.marks not in (("mapsto",), ("to",)) or rule.parts[0].kind is not Kind.NAME:
            return None
        point = self.scripted(rule.parts[0])
        below = Node(Kind.LIST, "{", node.parts[1:], ("", *node.marks[2:]))
        values = self.ranged(
            Head.SUPREMUM, "", Node(Kind.OPERATOR, below=below), lambda: self.lower(rule.parts[1])
        )
        is_one = isinstance(values, Atom) and not is_a(values.body, Head.SUPREMUM)
        return Atom(Head.OPAQUE, "functions", (values,), (point,)) if is_one else None

    def dotted_product_or_extreme(self, node: Node) -> Expr | None:
        r"""`a_1 a_2 \cdots a_n` or `\max \{a_1, \dots, a_n\}`, if those are numbers."""
        is_extreme = node.is_a(Kind.CALL, "max", "min") and not (node.marks or node.above)
        is_product = node.kind is Kind.PRODUCT and not shapes.is_beyond_algebra(node)
        is_listed = len(node.parts) in (3, 4) and is_dots(node.parts[-2])
        if not (is_listed and (is_extreme or is_product)) or self.arrays.may_be_array(node):
            return None
        sign = -1 if node.text == "min" else 1
        items = [sign * each for each in self.each((*node.parts[:-2], node.parts[-1]))]
        whole = self.spelled_out(Head.PRODUCT if is_product else Head.SUPREMUM, items)
        return None if whole is None else sign * whole

    def dotted_sum(self, node: Node) -> Expr:
        if len(node.parts) in (3, 4) and is_dots(node.parts[-2]):
            total = self.spelled_out(Head.SUM, self.each((*node.parts[:-2], node.parts[-1])))
            if total is not None:
                return total
        raise self.unread(node)

    def integral(self, node: Node) -> Expr:
        parts = node.parts[0].parts if node.parts[0].kind is Kind.PRODUCT else ()
        has_variable = len(parts) > 1 and parts[-2].is_a(Kind.NAME, "d")
        if not (has_variable and node.below and node.above and parts[-1].kind is Kind.NAME):
            return self.opaque(node)
        variable, ends = self.scripted(parts[-1]), (self.limit(node.below), self.limit(node.above))
        if not variable.is_a(Head.NAME) or any(stands_bare(variable, end) for end in ends):
            return self.opaque(node)
        with self.binding([variable]):
            body = self.lower(replace(node.parts[0], parts=parts[:-2])) if parts[2:] else 1
        body = with_arguments_shown(sympy.S(body), variable)
        if any(variable in names_in(end) for end in ends):  # t runs from one t_i to the next
            own = fresh(variable, names_in(body))
            body, variable = _with_bare_name_replaced(body, variable, own), own
        return Atom(Head.INTEGRAL, "", (*ends, body), (variable,))

    def indicator(self, node: Node) -> Expr | None:
        r"""`1\{X > t\}`, `\mathbf 1_A` and their like."""
        if node.is_a(Kind.CALL, "scripted") and node.parts[0].is_a(Kind.NUMBER, "1"):
            return self.event(node.below) if node.below and not node.marks else None
        head = node.head
        if not head.is_a(Kind.NAME, *letters.INDICATORS) or head.above:
            return None
        argument = node.arguments[0] if len(node.arguments) == 1 else None
        if len(node.arguments) > 1 and not node.text:
            marks = ("", *[","] * (len(node.arguments) - 1), "")
            argument = Node(Kind.LIST, parts=node.arguments, marks=marks)
        inside = head.below if node is head else None if head.below else argument
        if inside is None:
            return None
        is_stated = any(each.kind is Kind.CHAIN for each in inside.walk())
        is_named = head.text == "1" and inside.names()[:1] and inside.names()[0] in letters.EVENTS
        return self.event(inside) if is_stated or is_named else None

    def named_operator(self, node: Node) -> Expr | None:
        """A variance, or the probability of an event that is only named."""
        head, arguments = node.head, node.arguments
        between = tuple(node.text.split("/"))
        if len(arguments) != (len(between) - 1 if node.text else 1):
            return None
        inside = Node(Kind.LIST, parts=arguments, marks=between) if node.text else None
        marks = tuple(mark for mark in head.marks if mark not in ("bb", "bold"))
        scripts, is_styled = replace(head, marks=marks), marks != head.marks
        if head.text in letters.VARIANCES or (head.text == "V" and "bb" in head.marks):
            if self.arrays.may_be_array(arguments[0]):
                return None
            return self.mean(scripts, inside or arguments[0], self.lower, Head.VARIANCE)
        first = arguments[0].names()[:1]
        is_event = bool(first) and first[0] in letters.EVENTS | {"lnot", "neg"}
        is_event |= any(each.kind is Kind.CHAIN for each in arguments[0].walk())
        if head.text in letters.MEASURES or (head.text == "P" and (is_styled or is_event)):
            return self.mean(scripts, inside or arguments[0], self.event)
        return None

    def mean(
        self, scripts: Node, inside: Node, read: Callable[[Node], Expr], head: Head = Head.MEAN
    ) -> Expr:
        """One mean for each law in the subscript."""
        if "hat" in scripts.marks and scripts.kind is not Kind.NAME:
            return self.empirical_mean(scripts, inside)
        is_sized = scripts.above and not scripts.below and scripts.above.is_a(Kind.NAME, "n", "m")
        if is_sized and _is_of_a_sample(inside):
            scripts = replace(scripts, above=None)
        inside, condition = _conditioned(inside)
        laws = _laws(scripts.below)
        variables = [[self.scripted(each) for each in names] for names, _ in laws]
        with self.binding([v for own in variables for v in own if v.is_a(Head.NAME)]):
            body = read(inside)
            is_of_events = read == self.event and inside.kind is Kind.NAME
            given = self.given(condition, is_of_events=is_of_events)
        is_drawn = any(body in own for own in variables)
        if is_a(body, Head.NAME) and body.label in ("f", "g", "h") and not is_drawn:
            body = Atom(Head.CALL, "", (body, ANY_POINT))
        label = " ".join(scripts.marks)
        if scripts.above or (head is Head.VARIANCE and len(laws) > 1) or (condition and laws[1:]):
            extra = [self.opaque(each) for each in (scripts.below, scripts.above) if each]
            return Atom(head, label, (Atom(Head.OPAQUE, "scripts", extra), given, body))
        for own, (_, law) in reversed(list(zip(variables, laws, strict=True))):
            subscript, bound = self._subscript(own, law, body * given)
            body = Atom(head, label, (subscript, given, body), bound)
        return body if laws else Atom(head, label, (0, given, body))

    def empirical_mean(self, node: Node, inside: Node) -> Atom:
        r"""`\hat E_S[g]`, or `\hat E_S[g(z)]`, is a function of g and of the sample."""
        points = inside.arguments
        is_at_a_point = all(p == Node(Kind.NAME, p.text) and p.text in letters.DATA for p in points)
        function = inside.head if is_at_a_point else inside
        is_plain = node.kind is Kind.OPERATOR and node.marks == ("hat",) and not node.above
        if not is_plain or function.kind is not Kind.NAME or function.text not in letters.FUNCTIONS:
            return self.opaque(node)
        head = self.scripted(Node(Kind.NAME, "E", marks=node.marks, below=node.below))
        return Atom(Head.CALL, "", (head, self.scripted(function)))

    def _subscript(
        self, variables: list[Atom], law: Node | None, body: Expr
    ) -> tuple[Expr, tuple[Atom, ...]]:
        """A variable is bound only if it has a law and the body shows it."""
        drawn = self.anything(law) if law else sympy.S.Zero
        is_plain = all(each.is_a(Head.NAME) for each in variables)
        is_shown = not names_in(body).isdisjoint(variables)
        if law and is_plain and is_shown and names_in(drawn).isdisjoint(variables):
            return drawn, tuple(variables)
        families = in_order({self._family(each, body) for each in variables})
        return Atom(Head.OPAQUE, "over", (drawn, *families)), ()

    def _family(self, variable: Atom, body: Expr) -> Atom:
        r"""`E_{\sigma_i}` around a sum over i averages over all the signs."""
        index = variable.body if variable.is_a(Head.INDEX) else None
        is_index = isinstance(index, Atom) and index.label in ("i", "j")
        is_inner = is_index and index not in self.bound and index not in names_in(body)
        return variable.family if is_inner and variable.family else variable

    def given(self, condition: Node | None, *, is_of_events: bool) -> Expr:
        """Given for the chance of a named event, any plain capital is an event too."""
        if condition is None:
            return sympy.S.One
        is_named = condition.names()[:1] and condition.names()[0] in letters.EVENTS - {"F", "G"}
        if condition.kind is Kind.NAME and "cal" in condition.marks:
            is_named = condition.text == "E"  # the others are sigma-algebras
        elif condition.kind is Kind.NAME and is_of_events:
            is_named = condition.text[0].isupper()
        stated = condition.parts if condition.kind is Kind.LIST else (condition,)
        if all(each.kind is Kind.CHAIN for each in stated) or (is_named and len(stated) == 1):
            return self.event(condition)
        return Atom(Head.OPAQUE, "given", map(self.anything, stated))


def _with_bare_name_replaced(expr: Expr, old: Atom, new: Atom) -> Expr:
    def change(atom: Atom) -> Expr | None:
        return new if atom == old else atom if atom.family == old else None

    return rebuilt(expr, change)


def _free_letters(node: Node) -> set[str]:
    inner = (part for part in (*node.parts, node.below, node.above) if part)
    found = {node.text} if node.kind is Kind.NAME else set()
    named = node.below.names() if node.is_a(Kind.OPERATOR, *_RANGED) and node.below else ()
    return found.union(*map(_free_letters, inner)).difference(named)


def _with_index(node: Node) -> Node:
    r"""`\sum x_i` as `\sum_i x_i`, if only one index is in sight."""
    if node.below:
        return node
    scripts = (inner.below for inner in node.parts[0].walk() if inner.below)
    found = {letter for script in scripts for letter in script.names()} & letters.INDICES
    return replace(node, below=Node(Kind.NAME, found.pop())) if len(found) == 1 else node


def _conditioned(inside: Node) -> tuple[Node, Node | None]:
    if inside.kind is not Kind.LIST or inside.marks.count("mid") != 1:
        return inside, None
    at = inside.marks.index("mid")
    if inside.marks[0] or inside.marks[-1] or inside.parts[at - 1].kind is Kind.QUANTIFIER:
        return inside, None

    def listed(parts: tuple[Node, ...], between: tuple[str, ...]) -> Node:
        return replace(inside, parts=parts, marks=("", *between, "")) if between else parts[0]

    before = listed(inside.parts[:at], inside.marks[1:at])
    return before, listed(inside.parts[at:], inside.marks[at + 1 : -1])


def _sample(item: Node) -> list[Node]:
    r"""The x and y of `\{(x_i, y_i)\}`."""
    names = [each for each in item.walk() if each.is_a(Kind.NAME, *letters.DATA)]
    is_listed = item.is_a(Kind.CALL, "\\{") or item.kind is Kind.POWER
    return [replace(each, below=None) for each in names] * is_listed


def _laws(below: Node | None) -> list[tuple[list[Node], Node | None]]:
    r"""The variables of each draw in a subscript such as `S, S' \sim D, \sigma`, and its law."""
    if below is None:
        return []
    is_listed = below.kind is Kind.LIST and below.text != "(" and set(below.marks) <= {"", ","}
    items = list(below.parts) if is_listed else [below]
    found: list[tuple[list[Node], Node | None]] = []
    waiting: list[Node] = []
    is_family = False
    for item in items:
        subject, law = item.parts if item.marks == ("sim",) and item.parts[1:] else (item, None)
        names = list(subject.parts) if subject.is_a(Kind.LIST, "(") else [subject]
        names = [each.parts[0] if each.is_a(Kind.POWER, "(") else each for each in names]
        if is_dots(item):
            is_family = True
            waiting = [each for each in waiting if not each.below]
        elif law is None and names == [item] and (sample := _sample(item)):
            waiting += sample
        elif any(each.kind is not Kind.NAME or is_dots(each) for each in names):
            return [([], below)]
        elif law is None:
            waiting += (replace(each, below=None) if is_family else each for each in names)
            is_family = False
        else:
            names = [replace(each, below=None) for each in names] if is_family else names
            shared = [each for each in waiting if each.text == names[0].text]
            found += [([each], law if each in shared else None) for each in waiting]
            found.append((names, law))
            waiting, is_family = [], False
    # Bare names may be drawn together, so they stay in one mean.
    return [*found, *[(waiting, None)] * bool(waiting)]


def _with_indicators(factors: tuple[Node, ...]) -> tuple[Node, ...]:
    r"""The factors, with a plain 1 and a relation in brackets after it joined, as `1\{X > t\}`."""
    joined: list[Node] = []
    for part in factors:
        if joined and joined[-1].is_a(Kind.NUMBER, "1") and part.kind is Kind.CHAIN:
            one = joined.pop()
            part = Node(Kind.CALL, "scripted", (one,), below=part, start=one.start, end=part.end)
        joined.append(part)
    return tuple(joined)


def _is_of_a_sample(event: Node) -> bool:
    """Whether it is about many draws, so that `P^n` is their joint law and no power."""
    return any(
        each.kind in (Kind.OPERATOR, Kind.QUANTIFIER)
        or {"hat", ":"} & {*each.marks}
        or is_dots(each)
        for each in event.walk()
    )


def _with_members_random(supremum: Expr) -> Expr:
    r"""In `\sup_X \log E e^X` and `\sup_f E e^f`, the member varies under the mean."""
    if not is_a(supremum, Head.SUPREMUM):
        return supremum
    random = {each for each in supremum.bound if each.letter in _RANDOM_MEMBERS}

    def at_a_point(atom: Atom) -> Expr:
        return Atom(Head.CALL, "", (atom, ANY_POINT)) if atom in random else atom

    def change(atom: Atom) -> Expr | None:
        if not atom.is_a(*AVERAGES):
            return None
        return atom.with_body(rebuilt(mapped(atom.body, at_a_point), change))

    return supremum.with_body(rebuilt(supremum.body, change)) if random else supremum
