"""Tokens to a syntax tree, by recursive descent. Every token is read, or an error names it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from symbounds.latex.read import habits
from symbounds.latex.read.choices import Choices
from symbounds.latex.read.cursor import Cursor
from symbounds.latex.read.marks import marked
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError
from symbounds.latex.read.tokens import Token, Type
from symbounds.latex.read.usual_limits import with_usual_limits

_STARTS_FACTOR = (Type.NAME, Type.NUMBER, Type.GROUP, Type.MARK, Type.FUNCTION)
_PLAIN = ("(", "[", "\\{", "{")
_PUNCTUATION = {"row", "gap", ",", ".", ";"}
_EXTREMES = {"max": "sup", "min": "inf"}
_TWO = Node(Kind.NUMBER, "2")


def parse(source: str, items: Sequence[Token], choices: Choices | None = None) -> Node:
    """The tree of grouped tokens from `source`."""
    return _Parser(source, items, choices or Choices(), 0).whole()


class _Parser(Cursor):
    def whole(self, bracket: str = "", closer: str = "") -> Node:
        """All the tokens, as one statement or as a list of them."""
        for stray in (item for item in self.items if item.type is Type.STRAY):
            raise self.unexpected(stray)
        if not self.items:
            raise self.missing("something is missing here")
        start, parts = self.peek().start, []
        separators: list[list[str]] = [[]]
        while self.peek() is not self.end:
            if self.peek().type is Type.BREAK:
                separators[-1].append(self.take().spelled)
                continue
            parts.append(self.statement())
            separators.append([])
            separated = self.peek().type in (Type.BREAK, Type.QUANTIFIER)
            if not separated and parts[-1].kind is not Kind.QUANTIFIER:
                raise self.unexpected(self.peek())
        if len(parts) == 1 and all(set(each) <= _PUNCTUATION for each in separators):
            return parts[0]
        separators[-1] += filter(None, [closer])
        marks = tuple(" ".join(each) for each in separators)
        return self.node(Kind.LIST, start, *parts, text=bracket, marks=marks)

    def inside(self, group: Token) -> Node:
        if not group.items:
            raise ReadError("these brackets are empty", group.start, group.end, broken=True)
        if habits.is_table(group):
            raise self.unexpected(group)
        items = [item for item in group.items if not item.is_a(Type.BREAK, "row", "gap")]
        for index, item in enumerate(items):
            if item.is_a(Type.SIGN, "over", "choose"):
                top = self.inside(group._replace(items=tuple(items[:index])))
                below = group._replace(items=tuple(items[index + 1 :]))
                if item.text == "choose" and habits.starts_with_at_most(below):
                    return self.binomial_sum(top, below, group.start, group.end)
                bottom = self.inside(below)
                return _stacked(item.text == "over", top, bottom, group.start, group.end)
        return _Parser(self.source, items, self.choices, self.depth).whole(
            group.text, group.variant
        )

    def statement(self) -> Node:
        start = self.peek().start
        if self.peek().type is Type.QUANTIFIER:
            return self.quantifier()
        if self.peek().is_a(Type.FUNCTION, "exists", "forall") and habits.has_relation(self.items):
            union = self.take()
            below, above, marks = self.scripts()
            binder = below or self.node(Kind.LABEL, start)
            return self.node(
                Kind.QUANTIFIER, start, binder, text=union.text, marks=marks, above=above
            )
        is_binder = self.peek().items and self.peek().items[0].type is Type.QUANTIFIER
        if is_binder and self.peek(1) is not self.end and self.peek(1).type is not Type.RELATION:
            return self.inside(self.take())
        parts, relations = [self.sum()], []
        while self.peek().type is Type.RELATION:
            relations.append(self.take().spelled)
            parts.append(self.sum())
        if not relations:
            return parts[0]
        return self.node(Kind.CHAIN, start, *parts, marks=tuple(relations))

    def quantifier(self) -> Node:
        token = self.take()
        binder = self.scripted(self.primary())
        parts, marks = [binder], []
        while self.peek().type is Type.RELATION and len(parts) < 2 + (binder.kind is Kind.NUMBER):
            marks.append(self.take().spelled)
            parts.append(self.scripted(self.primary()))
        if marks:
            binder = self.node(Kind.CHAIN, binder.start, *parts, marks=tuple(marks))
        return self.node(Kind.QUANTIFIER, token.start, binder, text=token.text)

    def sum(self) -> Node:
        start, terms = self.peek().start, [self.signed_term()]
        while self.peek().is_a(Type.SIGN, "+", "-", "pm"):
            terms.append(self.signed_term())
        return terms[0] if len(terms) == 1 else self.node(Kind.SUM, start, *terms)

    def signed_term(self) -> Node:
        sign = self.accept("+", "-", "pm")
        if sign is None:
            return self.term()
        if sign.text == "+":
            self.accept("+")  # a sign that ends one row and starts the next
        with self.deeper():
            term = self.signed_term()
        if sign.text == "pm":
            return self.node(Kind.CALL, sign.start, term, text="pm", variant=sign.variant)
        return term if sign.text == "+" else self.node(Kind.NEGATION, sign.start, term)

    def term(self) -> Node:
        start, parts = self.peek().start, [self.product()]
        while self.accept("circ"):
            parts.append(self.product())
        return parts[0] if len(parts) == 1 else self.node(Kind.COMPOSITION, start, *parts)

    def product(self) -> Node:
        start, factors = self.peek().start, [self.factor()]
        signs = []
        while True:
            if times := self.accept("*"):
                signs += [f"{times.variant} {len(factors)}"] * bool(times.variant)
                factors.append(self.signed_factor())
            elif slash := self.accept("/"):
                factors.append(self.node(Kind.RECIPROCAL, slash.start, self.divisor(start)))
            elif self.peek().type is Type.NUMBER and factors[-1].kind is Kind.NUMBER:
                raise self.unexpected(self.peek())
            elif self.peek().type in _STARTS_FACTOR:
                factors.append(self.factor())
            else:
                product = self.multiplied(start, factors)
                return replace(product, variant=" ".join(signs)) if signs else product

    def multiplied(self, start: int, factors: list[Node]) -> Node:
        return factors[0] if len(factors) == 1 else self.node(Kind.PRODUCT, start, *factors)

    def divisor(self, start: int) -> Node:
        """What a slash divides by. In `t^2/2\\sigma^2` that is usually all that follows."""
        factors = [self.signed_factor()]
        while self.peek().type in _STARTS_FACTOR:
            following = self.peek()
            text = self.quoted(start, self.reach())
            if not self.choices.choose(
                following.start,
                usual=habits.stays_in_divisor(following),
                yes=f"in {text}, all that follows the slash divides",
                no=f"in {text}, only {self.quoted(factors[0].start, self.position)} divides",
            ):
                break
            factors.append(self.factor())
        return self.multiplied(factors[0].start, factors)

    def signed_factor(self) -> Node:
        sign = self.accept("-")
        return self.node(Kind.NEGATION, sign.start, self.factor()) if sign else self.factor()

    def factor(self) -> Node:
        with self.deeper():
            first = self.peek()
            start = first.start
            node = self.as_printed(self.scripted(self.primary(), start), first)
            name = _with_power_as_label(node)
            if habits.is_measure(name) and habits.holds_event(self.peek()):
                text = "empirical" if habits.is_empirical_measure(node) else ""
                event = self.inside(self.take())
                node = self.scripted(self.acting(Kind.PROBABILITY, text, name, event), start)
            elif name.kind is Kind.NAME and habits.is_expectation(name, self.peek()):
                node = self.scripted(self.expectation(name), start)
            elif node.kind is Kind.NAME:
                node = self.scripted(self.applied(node), start)
            if self.accept("!"):
                return self.node(Kind.CALL, start, node, text="factorial")
            if self.accept("%"):
                return _stacked(True, node, Node(Kind.NUMBER, "100"), start, self.position)
            return node

    def as_printed(self, node: Node, first: Token) -> Node:
        r"""Braces leave no trace on the page, so `{2(1-x)}^n` is usually `2(1-x)^n`."""
        is_braced = first.is_a(Type.GROUP, "{") and node.kind is Kind.POWER and len(first.items) > 1
        base = node.parts[0] if is_braced and first.items[-1].is_a(Type.GROUP, "(") else node
        if base.kind is not Kind.PRODUCT or base.parts[-1].kind is Kind.RECIPROCAL or base is node:
            return node
        note = (
            f"in {self.quoted(first.start, self.position)}, the power is of all that is in braces"
        )
        if self.choices.choose(first.end, usual=False, yes=note):
            return node
        *others, last = base.parts
        raised = replace(node, parts=(last, *node.parts[1:]), start=first.items[-1].start)
        return self.node(Kind.PRODUCT, first.start, *others, raised)

    def primary(self) -> Node:
        token = self.take()
        match token.type:
            case Type.NUMBER:
                return self.node(Kind.NUMBER, token.start, text=token.text)
            case Type.NAME:
                return self.node(Kind.NAME, token.start, text=token.text, variant=token.variant)
            case Type.MARK:
                return self.marked(token)
            case Type.GROUP:
                return self.bracketed(token)
            case Type.FUNCTION:
                return self.function(token)
        raise self.unexpected(token)

    def bracketed(self, group: Token) -> Node:
        if habits.is_stacked_pair(group, self.source):
            rows = (group.items[:-2], group.items[-1:])
            top, bottom = (self.inside(group._replace(items=row)) for row in rows)
            return _stacked(False, top, bottom, group.start, group.end)
        if group.text == "environment":
            raise self.unexpected(group)
        if group.text == "norm" and [item.text for item in group.items] == ["*"]:
            return self.node(Kind.NAME, group.start, text="norm")  # the norm itself, as an argument
        while group.text == "{" and habits.is_enclosed(group):
            group = group.items[0]
        inner = self.inside(group)
        if group.text == "iverson":
            return replace(_doubly_bracketed(inner), start=group.start, end=group.end)
        before = self.items[max(self.index - 3, 0) : self.index - 1]
        if group.text not in _PLAIN or habits.is_enclosed_alone(group, before):
            return self.node(Kind.CALL, group.start, inner, text=group.text)
        return inner

    def marked(self, mark: Token) -> Node:
        """A name in a font or under an accent."""
        self.take_one_digit()
        return replace(marked(self.argument(mark), mark), start=mark.start, end=self.position)

    def argument(self, command: Token) -> Node:
        """One argument of a command: a group, or a single token."""
        if self.peek().type not in _STARTS_FACTOR:
            raise self.missing(f"{self.quoted(command.start, command.end)} has lost its argument")
        with self.deeper():
            return self.primary()

    def scripted(self, base: Node, start: int | None = None) -> Node:
        """`base` with the subscript, superscript and primes that follow it."""
        start = base.start if start is None else start
        first = self.index
        below, above, marks = self.scripts()
        if not (below or above or marks):
            return base
        if base.kind is Kind.NAME and above and habits.is_label(base, above, self.peek()):
            base, above = replace(base, above=above, start=start, end=self.position), None
        if below or marks:
            if base.head.kind is not Kind.NAME and not base.is_a(Kind.CALL, "norm", "abs", "angle"):
                base = Node(Kind.CALL, "scripted", (base,))
            if below and base.below:
                below = Node(Kind.LIST, parts=(base.below, below))
            marks = tuple(sorted((*base.marks, *marks)))
            base = replace(base, below=below or base.below, marks=marks)
            # With the exponent in between, as in x^2_i, the name has no span of its own.
            end = below.end if above and below and below.start < above.start else self.position
            base = replace(base, start=start, end=end)
        if above is None:
            return base
        scripts = pairwise(self.items[first : self.index])
        exponent = [token for sign, token in scripts if sign.text == "^"][-1]
        bracket = exponent.items[0].text if habits.may_be_index(base, exponent) else ""
        return self.node(Kind.POWER, start, base, above, text=bracket)

    def scripts(self) -> tuple[Node | None, Node | None, tuple[str, ...]]:
        below = above = None
        marks: list[str] = []
        while sign := self.accept("_", "^", "prime", "restricted"):
            if sign.text in ("prime", "restricted"):
                marks.append(sign.text)
            elif sign.text == "^" and (raised := habits.raised_marks(self.peek(), self.peek(1))):
                self.take()
                marks += raised
            elif sign.text == "_" and below is None:
                self.take_one_digit()
                token, below = self.peek(), self.label(sign)
                if habits.is_enclosed(token) and below.kind is not Kind.LIST:  # x_{(1)} is not x_1
                    below = self.node(Kind.CALL, token.start, below, text=token.items[0].text)
            elif sign.text == "^" and above is None:
                above = self.exponent(sign)
            else:
                raise ReadError("this is a second script", sign.start, sign.end)
        return below, above, tuple(marks)

    def exponent(self, sign: Token) -> Node:
        if minus := self.accept("-"):
            return self.node(Kind.NEGATION, minus.start, self.argument(sign))
        return self.argument(sign)

    def label(self, command: Token) -> Node:
        """A subscript or a function's argument, which only names and so may be any text."""
        token, index, depth = self.peek(), self.index, self.depth
        if token.type is Type.BREAK and token.text != "prose":
            raise self.missing("a subscript is missing")
        try:
            return self.argument(command)
        except ReadError:
            if any(i.type is Type.STRAY and i.text != "abs" for i in (token, *token.items)):
                raise
            self.index, self.depth = index + 1, depth
            text = "".join(self.source[token.start : token.end].split())
            return self.node(Kind.LABEL, token.start, text=text)

    def applied(self, name: Node) -> Node:
        """A name with what it acts on, if it acts on what follows."""
        following = self.peek()
        if habits.is_prefix(name, following):
            return self.node(Kind.APPLY, name.start, name, self.factor())
        if not following.is_a(Type.GROUP, "(", "[", "\\{", "{"):
            return name
        usual = habits.takes_arguments(name, following)
        if habits.could_be_either(name, following):
            text = self.quoted(name.start, following.end)
            note = "" if usual else f"{text} is one quantity", f"{text} is a product" * usual
            usual = self.choices.choose(following.start, usual=usual, yes=note[0], no=note[1])
        if not usual:
            return name
        inner = self.label(following)
        if inner.kind is not Kind.LIST or inner.text == "\\{" or not inner.parts:
            return self.node(Kind.APPLY, name.start, name, inner)
        separators = "" if _has_only_commas(inner) else "/".join(inner.marks)
        return self.node(Kind.APPLY, name.start, name, *inner.parts, text=separators)

    def expectation(self, name: Node) -> Node:
        group = self.peek()
        if not group.is_a(Type.GROUP, *_PLAIN):
            return self.acting(Kind.OPERATOR, "E", name, self.product())
        is_outside = self.peek(1).is_a(Type.SIGN, "^") and habits.takes_power_outside(group)
        if is_outside:
            return self.acting(Kind.OPERATOR, "E", name, self.primary())
        mean = self.acting(Kind.OPERATOR, "E", name, self.factor())
        return replace(mean, variant=mean.variant + " raised" * (is_outside is None))

    def acting(self, kind: Kind, text: str, name: Node, body: Node) -> Node:
        """A probability or an expectation, with all that is written on its name."""
        variant = " ".join((name.text, name.variant, *name.marks))
        scripts = {"below": name.below, "above": name.above, "marks": habits.own_marks(name)}
        return self.node(kind, name.start, body, text=text, variant=variant, **scripts)

    def binomial_sum(self, top: Node, below: Token, start: int, end: int) -> Node:
        r"""Sauer's sum, where the lower entry of a binomial coefficient is `\le d`."""
        most = self.inside(below._replace(items=below.items[1:]))
        parts = (Node(Kind.NAME, "BinomialSum"), top, most)
        return Node(Kind.APPLY, parts=parts, start=start, end=end)

    def function(self, token: Token) -> Node:
        match token.text:
            case "frac" | "binomial":
                self.take_one_digit()
                top = self.argument(token)
                self.take_one_digit()
                if token.text == "binomial" and habits.starts_with_at_most(self.peek()):
                    group = self.take()
                    return self.binomial_sum(top, group, token.start, self.position)
                bottom = self.argument(token)
                return _stacked(token.text == "frac", top, bottom, token.start, self.position)
            case "sqrt":
                option = self.take() if self.peek().is_a(Type.GROUP, "[") else None
                index = self.inside(option) if option and not habits.is_blank(option) else None
                return self.node(Kind.ROOT, token.start, self.argument(token), above=index)
            case "log" | "lg" | "exp":
                return self.elementary(token)
            case "card":
                counted = self.argument(token)
                return self.node(Kind.CALL, token.start, counted, text="abs", variant="card")
        return self.operator(token)

    def elementary(self, token: Token) -> Node:
        first = self.index
        base, power, marks = self.scripts()
        scripts = self.items[first : self.index]
        if self.peek().type not in _STARTS_FACTOR and not self.peek().is_a(Type.SIGN, "-"):
            raise self.missing(f"{self.quoted(token.start, token.end)} has lost its argument")
        if token.text == "exp":
            operand = self.primary() if self.peek().type is Type.GROUP else self.signed_term()
        else:
            operand = self.logarithm_operand(token)
        name = "exp" if token.text == "exp" else "log"
        base = base or (_TWO if token.text == "lg" else None)
        call = self.node(
            Kind.CALL,
            token.start,
            operand,
            text=name,
            below=base,
            marks=marks,
            variant=token.variant,
        )
        if power and any(habits.may_be_index(Node(Kind.NAME), each) for each in scripts):
            return replace(call, above=power)  # an iterated logarithm
        return self.node(Kind.POWER, token.start, call, power) if power else call

    def logarithm_operand(self, token: Token) -> Node:
        r"""`\log 2d` usually means log(2d), `\log 2/\delta` log(2/delta), `\log m/m` not so."""
        if self.peek().is_a(Type.GROUP, *_PLAIN):
            caret, power = self.peek(1), self.peek(2)
            raised = caret.is_a(Type.SIGN, "^") and self.choices.choose(
                caret.start,
                usual=self.source.startswith("\\", token.start) and not habits.is_numeral(power),
                yes=f"in {self.quoted(token.start, power.end)}, the power is inside the logarithm",
            )
            return self.factor() if raised else self.primary()
        factors = [self.signed_factor()]
        while habits.may_extend_logarithm(self.peek(), factors):
            following, slash = self.peek(), self.peek().type is Type.SIGN
            text = self.quoted(token.start, self.reach(slash))
            if not self.choices.choose(
                following.start,
                usual=habits.stays_in_logarithm(factors, following, self.peek(1)),
                yes=f"in {text}, all that follows is inside the logarithm",
                no=f"in {text}, the logarithm is {self.quoted(token.start, self.position)}",
            ):
                break
            if self.accept("/"):
                factors.append(self.node(Kind.RECIPROCAL, following.start, self.factor()))
            else:
                factors.append(self.factor())
        return self.multiplied(factors[0].start, factors)

    def operator(self, token: Token) -> Node:
        start = self.index - 1
        below, above, marks = self.scripts()
        scripts: dict[str, Any] = {"below": below, "above": above, "marks": marks}
        following = self.peek()
        if token.text == "prod" and habits.is_growth_function(below, following):
            return self.applied(self.node(Kind.NAME, token.start, text="Pi", **scripts))
        if token.text in ("min", "max") and below is None and habits.holds_list(following):
            listed, name = self.inside(self.take()), _EXTREMES[token.text]
            built = self.node(Kind.OPERATOR, token.start, listed, text=name, variant=token.text)
            if not (above or marks) and (extreme := with_usual_limits(built)).below:
                return extreme
            parts = listed.parts if _has_only_commas(listed) else (listed,)
            return self.node(Kind.CALL, token.start, *parts, text=token.text, **scripts)
        text = _EXTREMES.get(token.text, token.text)
        terms = [self.signed_term()]
        bound = habits.bound_names(below) if text in ("sup", "inf") else set()
        while bound and following.type is not Type.GROUP and self.next_term_mentions(bound):
            terms.append(self.signed_term())
        while text == "sum" and habits.sum_reaches(self.items, start, self.index, terms[0], below):
            terms.append(self.signed_term())
        body = terms[0] if len(terms) == 1 else self.node(Kind.SUM, terms[0].start, *terms)
        return with_usual_limits(
            self.node(Kind.OPERATOR, token.start, body, text=text, variant=token.text, **scripts)
        )

    def next_term_mentions(self, names: set[str]) -> bool:
        """Whether a supremum with no brackets reaches over the next term."""
        if not self.peek().is_a(Type.SIGN, "+", "-"):
            return False
        return habits.term_mentions(self.items[self.index + 1 :], names)


def _with_power_as_label(node: Node) -> Node:
    """`P^n` as one name. Anything else stays as it is."""
    if node.kind is not Kind.POWER or node.parts[0].kind is not Kind.NAME or node.parts[0].above:
        return node
    name, power = node.parts
    return replace(name, above=power, start=node.start, variant=name.variant + node.text)


def _doubly_bracketed(inner: Node) -> Node:
    """An indicator, or the whole numbers between two ends."""
    if any(part.kind is Kind.CHAIN for part in (inner, *inner.parts)):
        return Node(Kind.APPLY, parts=(Node(Kind.NAME, "1", marks=("bb",)), inner))
    if _has_only_commas(inner) and len(inner.parts) == 2:
        listed = (inner.parts[0], Node(Kind.NAME, "dots"), inner.parts[1])
        return Node(Kind.LIST, "\\{", listed, ("", ",", ",", ""))
    return Node(Kind.CALL, "iverson", (inner,))


def _has_only_commas(node: Node) -> bool:
    is_plain = node.kind is Kind.LIST and set(node.marks[1:-1]) <= {","}
    return is_plain and node.marks[0] == "" and node.marks[-1] in ("", ",")


def _stacked(fraction: bool, top: Node, bottom: Node, start: int, end: int) -> Node:
    if not fraction:
        return Node(Kind.CALL, "binomial", (top, bottom), start=start, end=end)
    divisor = Node(Kind.RECIPROCAL, parts=(bottom,), start=bottom.start, end=bottom.end)
    return Node(Kind.PRODUCT, parts=(top, divisor), start=start, end=end)
