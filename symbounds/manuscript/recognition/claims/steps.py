"""A link as plain algebra: its sides with nothing guessed, and what the text says of its names."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property

import sympy
from sympy.core.relational import Relational

from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.intervals import substitute
from symbounds.intervals.functions import BinomialSum
from symbounds.latex.read import shapes
from symbounds.latex.read.literal import Literal
from symbounds.latex.read.lowering import RELATIONS
from symbounds.latex.read.spelling import words
from symbounds.latex.read.tree import Kind, Node
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.outline.relations import Member, names_in, readable_chains
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.links import Link
from symbounds.manuscript.recognition.context import cues
from symbounds.manuscript.recognition.context.declarations import Sort
from symbounds.manuscript.recognition.context.facts import facts_in
from symbounds.manuscript.recognition.symbols.atoms import by_name, symbol_for
from symbounds.manuscript.sources.spans import Span

Equation = tuple[Member, Member]
_ZERO = Node(Kind.NUMBER, "0")
_SCALARS = (Sort.REAL, Sort.WHOLE, Sort.COUNT, Sort.LEVEL)
_COEFFICIENTS = words("alpha beta gamma delta epsilon eta lambda m n")
_LASTING = notation.SIZES | {"d", "K", "delta"}
_DECLARING = re.compile(r"[<>=≤≥∈]|\\(in|[lg]e|[lg]t)|positi|negativ|integer|real|matri|vector")
_ARRAY_MARKS = {"bold", "top", "dagger"}


class LiteralStep:
    """Raises `ReadError` if a side is beyond algebra. `places` has where each condition stands."""

    def __init__(self, link: Link, log_base: int | None = None) -> None:
        self.link, self.setting = link, link.setting
        self.places: dict[Relational, Span] = {}
        base = log_base or link.setting.reader.log_base
        self.literal = Literal(
            cache(self._is_array), link.setting.is_variable, self._functions, base
        )
        self.left = self.literal.read(link.sources[0], link.nodes[0])
        count = len(self.literal.met)
        self.right = self.literal.read(link.sources[1], link.nodes[1])
        met = self.literal.met
        self._met = Counter(met[:count]), Counter(met[count:])
        self.parts = {symbol: self.literal.opaque[symbol] for symbol in by_name(set(met))}
        self.relation = RELATIONS[link.sign](self.left, self.right, evaluate=False)
        self.symbols = by_name(self.relation.free_symbols)
        self.bases = self._about_the_step(self.literal.bases)
        self._own = self._about_the_step([*self.literal.conditions, *self.literal.facts])

    @cached_property
    def _nodes(self) -> list[Node]:
        return [node for side in self.link.nodes for node in side.walk()]

    def _is_array(self, name: Node) -> bool:
        if _ARRAY_MARKS & set(name.marks) or (shapes.is_set(name) and not name.below):
            return True
        if name.text in self._transposed:
            return True
        if self._linear_algebra and name.text[0].isupper() and shapes.is_letter(name):
            return self.setting.sort(name) not in _SCALARS
        sort = self.setting.sort(name)
        is_abstract = sort is Sort.ELEMENT and self.setting.context.mentions("abstract_algebra")
        return sort is Sort.ARRAY or is_abstract

    @cached_property
    def _linear_algebra(self) -> bool:
        return bool(self._transposed) or self.setting.context.mentions("linear_algebra")

    @cached_property
    def _transposed(self) -> set[str]:
        """The letters that are transposed, and those that they then multiply."""
        found: list[Node] = []
        for node in self._nodes:
            if shapes.is_transposed(node):
                found.append(node.parts[0] if node.kind is Kind.POWER else node)
            elif node.kind is Kind.PRODUCT and any(map(shapes.is_transposed, node.parts)):
                first = next(i for i, part in enumerate(node.parts) if shapes.is_transposed(part))
                found += node.parts[first + 1 :]
        return {letter for node in found for letter in _operands(node)}

    @property
    def has_arrays(self) -> bool:
        return any(part.factors for part in self.parts.values())

    @property
    def is_closed(self) -> bool:
        """Whether no symbol is new on either side, as one would be in a definition."""
        return self._met[0].keys() == self._met[1].keys()

    @property
    def combines_orders(self) -> bool:
        """Whether a term such as `O(n)` does more than stand once on each side."""
        orders = (symbol for symbol, part in self.parts.items() if shapes.is_order(part.node))
        return any(met[symbol] != 1 for symbol in orders for met in self._met)

    @property
    def _functions(self) -> set[str]:
        """The letters that parentheses always follow, unless they are known as numbers."""
        applied = shapes.always_applied(self.link.tokens) - _COEFFICIENTS - self._transposed
        names = {node for node in self._nodes if node.is_a(Kind.NAME, *applied)}
        near = self.setting.context.near if names else ()
        limited = {d.name for at in near for d in self.setting.declarations.of(at) if d.limits}
        return {name.text for name in names - limited if self.setting.sort(name) not in _SCALARS}

    def _about_the_step(self, conditions: list[Relational]) -> list[Relational]:
        scalars = {s for s in self.symbols if not self.literal.opaque[s].factors}
        return [c for c in conditions if c.free_symbols and c.free_symbols <= scalars]

    @cached_property
    def defined(self) -> Domain:
        """All the points at which both sides are defined."""
        counted = self.relation.atoms(BinomialSum, sympy.binomial, sympy.factorial)
        whole = {symbol for function in counted for symbol in function.free_symbols}
        # An equation between powers holds wherever they are defined, but x^n >= 0 claims a sign.
        has_signs = self.link.sign != "=" or any(
            node.kind is Kind.ROOT or node.is_a(Kind.CALL, "abs", "min", "max")
            for node in self._nodes
            if shapes.UNREAD in shapes.mentioned(node) or self._raised & set(node.names())
        )
        conditions = [*self._own, *(() if has_signs else self.bases)]
        conditions = [c for c in conditions if not self._narrows_the_reals(c)]
        conditions += [symbol >= 0 for symbol in by_name(whole)]
        return Domain(tuple(dict.fromkeys(conditions)), frozenset(whole))

    @property
    def _raised(self) -> set[str]:
        return {name for c in self.bases for s in c.free_symbols for name in self.parts[s].names}

    @cached_property
    def stated(self) -> Domain:
        """The points that also meet what the text says."""
        others = [c for c in self._stated if c not in (self.relation, self.relation.reversed)]
        conditions, whole = self._about_the_step(others), set(self.defined.integers)
        sentences, own = self.setting.context.outline.sentences, self.setting.context.sentence
        here = (at for at in self._in_force if sentences[at].scope.section is own.scope.section)
        declared = {each.name for at in here for each in self.setting.declarations.of(at)}
        for symbol in self.symbols:
            node = self.literal.opaque[symbol].node
            # Any other letter is too soon used again for a far declaration to give it a sign.
            is_known = node.is_a(Kind.NAME, *_LASTING) or node in declared
            sort = self.setting.sort(node) if is_known else None
            if sort is Sort.COUNT:
                conditions.append(symbol >= 1)
            elif sort is Sort.LEVEL:
                conditions += [symbol > 0, symbol < 1]
            if sort in (Sort.COUNT, Sort.WHOLE):
                whole.add(symbol)
        return Domain(self.defined.given(*conditions).conditions, frozenset(whole))

    @cached_property
    def _in_force(self) -> list[int]:
        """The formulas in force, but for those that "unless" or "otherwise" sets aside."""
        context, found = self.setting.context, []
        for index in (*context.near, *self._standing()):
            if index < context.index and cues.OTHERWISE.search(context.formulas[index].after):
                break
            if not cues.EXCEPTING.search(context.formulas[index].before[-40:]):
                found.append(index)
        return found

    def _standing(self) -> Iterator[int]:
        """The hypotheses and definitions of earlier passages that have one of the step's names."""
        context = self.setting.context
        names = {name for part in self.parts.values() for name in part.names}
        for sentence in context.standing(_DECLARING):
            for index in reversed(sentence.formulas):
                is_relevant = not names.isdisjoint(names_in(context.formulas[index].text))
                if is_relevant and context.read.moods(index) <= {Mood.ASSUMED, Mood.DEFINED}:
                    yield index

    def _narrows_the_reals(self, condition: Relational) -> bool:
        """Whether a root or a logarithm needs a sign of names that are said to be any reals."""
        declared = [each for at in self._in_force for each in self.setting.declarations.of(at)]
        reals = {each.name for each in declared if each.sort is Sort.REAL}
        reals -= {each.name for each in declared if each.limits}
        names = {self.literal.opaque[symbol].node for symbol in condition.free_symbols}
        return condition.rel_op != "!=" and names <= reals

    @cached_property
    def _stated(self) -> list[Relational]:
        """The comparisons in force, up to the nearest place where a name is declared anew."""
        found, closed = [], set[sympy.Symbol]()
        for index in self._in_force:
            declarations = self.setting.declarations.of(index)
            comparisons = [
                (each.source, each.name, sign, limit)
                for each in declarations
                for sign, limit in each.limits
            ]
            if index != self.setting.context.index:
                comparisons += _comparisons(self.setting.context.formulas[index].text)
            conditions = [c for each in comparisons for c in self._condition(*each)]
            conditions = [c for c in conditions if closed.isdisjoint(c.free_symbols)]
            found += conditions
            self.places |= dict.fromkeys(conditions, self.setting.context.formulas[index].span())
            for each in declarations:
                if each.sort and each.sort is not Sort.COUNT and index < self.setting.context.index:
                    with suppress(SymboundsError):
                        closed |= self.literal.read(each.source, each.name).free_symbols
        # `z >= 0` and `z <= 0` are two cases. Together they would make anything hold at z = 0.
        sides = {(c.lts, c.gts) for c in found}
        return [*(c for c in found if (c.gts, c.lts) not in sides), *self._inherited()]

    def definitions(self, earlier: list[Equation]) -> dict[sympy.Symbol, sympy.Expr] | None:
        """What equations close by make of the step's symbols; None if one is no definition."""
        found: dict[sympy.Symbol, sympy.Expr] = {}
        texts = (self.setting.context.formulas[at].text for at in self._in_force)
        for sides in (*earlier, *(each for text in texts for each in _equations(text))):
            for equation in self._about_the_step(self._equation(*sides)):
                name, value = equation.lhs, substitute(equation.rhs, found)
                if equation == self.relation or name in found:
                    continue
                if not name.is_Symbol or value.has(name):
                    return None
                found = {key: substitute(old, {name: value}) for key, old in found.items()}
                found[name] = value
        return found

    def _equation(self, left: Member, right: Member) -> list[Relational]:
        if left.node and right.node and left.source == right.source:
            return self._condition(left.source, left.node, "=", right.node)
        return []

    def _condition(self, source: str, left: Node, sign: str, right: Node) -> list[Relational]:
        try:
            sides = (self.literal.read(source, node) for node in (left, right))
            return [RELATIONS[sign](*sides, evaluate=False)]
        except SymboundsError:
            return []

    def _inherited(self) -> list[Relational]:
        """The side conditions of the theorem that an earlier link used, in this step's symbols."""
        own = {
            symbol_for(part.node): symbol
            for symbol, part in self.parts.items()
            if part.node.head.kind is Kind.NAME or part.node.is_a(Kind.CALL, "norm")
        }
        for symbol in self.relation.atoms(sympy.Abs):
            if (part := self.parts.get(symbol.args[0])) and part.node.text.isupper():
                own[symbol_for(Node(Kind.CALL, "abs", (part.node,)))] = symbol
        for symbol, part in self.parts.items():
            if part.node.is_a(Kind.CALL, "abs") and shapes.is_set(part.node.parts[0]):
                own[symbol_for(part.node)] = symbol
        return [substitute(c, own) for c in self.setting.inherited if c.free_symbols <= own.keys()]


def _operands(node: Node) -> Iterator[str]:
    """The letters that an expression adds and multiplies, without its scripts and divisors."""
    if node.head.kind is Kind.NAME:
        yield node.head.text
    elif node.kind is not Kind.RECIPROCAL and not shapes.is_scalar_function(node):
        for part in node.parts[:1] if node.kind is Kind.POWER else node.parts:
            yield from _operands(part)


def _equations(text: str) -> Iterator[Equation]:
    for chain in readable_chains(text):
        if [sign.text for sign in chain.signs] in (["="], [":="]):
            yield chain.members[0], chain.members[1]


def _comparisons(text: str) -> Iterator[tuple[str, Node, str, Node]]:
    for fact in facts_in(text):
        limit = fact.nodes[-1]
        if fact.key == "condition":
            # Any other comparison is more likely a claim, and two claims must not prove each other.
            if any(side.kind is Kind.NAME or not side.names() for side in limit.parts):
                yield text, limit.parts[0], limit.marks[0], limit.parts[1]
        elif fact.key in ("r", "Lambda", "magnitude") and limit.kind is Kind.NAME:
            yield text, limit, ">=", _ZERO  # it bounds a norm or a modulus
        elif fact.key == "range" and fact.nodes[0] == Node(Kind.NEGATION, parts=(limit,)):
            yield text, limit, ">=", _ZERO
