"""Lower a manuscript's formulas to SymPy, with an atom for each thing that is no arithmetic."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

import sympy

from symbounds.intervals.functions import BernoulliKL, KLInverse
from symbounds.latex.read.habits import is_empirical_measure
from symbounds.latex.read.lowering import named_function
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError, written
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.symbols import written_norms, written_operators
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    SIZE,
    BoundAtom,
    symbol_for,
)
from symbounds.manuscript.recognition.symbols.defined_names import DefinedNames, like_its_definition
from symbounds.manuscript.recognition.symbols.name_traits import (
    COMPLEXITY,
    EMPIRICAL_COMPLEXITY,
    Traits,
    is_kl,
    is_member,
    margin_hints,
    size_hints,
    traits_of,
)
from symbounds.manuscript.recognition.symbols.said_of_names import Names
from symbounds.manuscript.recognition.symbols.spellings import Spelled, spelled
from symbounds.manuscript.recognition.symbols.written_laws import as_normal, is_binomial
from symbounds.terms.printing import fill

_OPERATORS = {
    "sum": written_operators.total,
    "E": written_operators.expectation,
    "sup": written_operators.supremum,
}
_LIGHT_SUM = "centred_sum_moment_generating"
HOLE = sympy.Symbol("'hole")


class Reader(DefinedNames):
    """`told` is a notation table."""

    def __init__(self, names: Names, told: Mapping[Node, Traits], log_base: int | None) -> None:
        super().__init__(names, log_base)
        self.told = told
        self._hole: Node | None = None

    @contextmanager
    def with_hole(self, node: Node | None) -> Iterator[None]:
        """Read this very node as `HOLE`, so that other values can be tried in its place."""
        self._hole = node
        try:
            yield
        finally:
            self._hole = None

    def known(self, node: Node) -> sympy.Expr | None:
        if node is self._hole:
            return HOLE
        told = self.told and (self.told.get(node) or self.told.get(node.head))
        if told and told.sorts:
            return self.with_traits(node, replace(told, hints=traits_of(node).hints))
        found = spelled(node, self.names.random_letters)
        is_a_light_sum = found and _LIGHT_SUM in found.sorts and self.names.mentions("light_tails")
        may_be_of_a_gap = node.is_a(Kind.OPERATOR, "E") and not is_a_light_sum
        if may_be_of_a_gap and (moment := written_operators.moment_of_a_gap(self, node)):
            return moment
        if found:
            return self.as_spelled(node, found)
        if len(node.arguments) == 1 and (value := self.of_a_name(node)) is not None:
            return value
        if is_binomial(node) and node.head.text in notation.BINOMIALS:
            symbol = self.atom(node)  # the law stands for its variable
            self.atoms[symbol] = self.as_a_count(self.atoms[symbol], self.source, node.arguments)
            return symbol
        if node.kind is Kind.PRODUCT and (value := self.applied_difference(node)) is not None:
            return value
        if (value := written_norms.normal_projection(self, node)) is not None:
            return value
        if node.is_a(Kind.OPERATOR, "int"):
            return written_operators.integral(self, node)
        if node.is_a(Kind.NAME, "infty"):
            raise ReadError("infinity is not a number", node.start, node.end)
        if node.is_a(Kind.CALL, "[", "\\{") and "." not in node.parts[0].text:
            return self.lower(node.parts[0])  # where [2.5] may be its whole part
        if node.kind is Kind.POWER and _is_under_a_policy(*node.parts):
            return self.named(replace(node.parts[0], above=node.parts[1], end=node.end))
        if node.kind is Kind.POWER and node.text and traits_of(node.parts[0]).scale == "mean":
            return self.with_traits(node, traits_of(node.parts[0]))  # one of several means
        if node.kind is Kind.POWER and node.text:
            return self.atom(node, "other")  # the exponent may be an index
        if node.is_a(Kind.CALL, "abs") and not node.marks:
            return written_norms.modulus(self, node)
        if written_operators.is_series(node):
            return written_operators.series(self, node)
        if len(node.arguments) == 2 and is_kl(node.head):
            return self.divergence(node)
        return None

    def of_a_name(self, node: Node) -> sympy.Expr | None:
        """A standard deviation as the root of a variance, and the chance of a named event."""
        head, (argument,) = node.head, node.arguments
        if head.text in notation.STANDARD_DEVIATIONS:
            variance = replace(node, parts=(Node(Kind.NAME, "Var"), argument))
            latex = rf"\operatorname{{Var}}({written(self.source, argument)})"
            return sympy.sqrt(self.atom(variance, "variance", latex=latex))
        is_chance = head.text in ("P", "Pr") and argument.kind is Kind.NAME and not head.above
        definition = self.names.definition(argument) if is_chance else None
        if definition is None or is_empirical_measure(head) or not _is_an_event(definition.value):
            return None
        event = Node(Kind.PROBABILITY, parts=(definition.value,))
        symbol, latex = symbol_for(event), written(self.source, node)
        self.atoms[symbol] = BoundAtom(
            symbol, event, latex, ("probability",), definition.source, -2, "risk"
        )
        self.unfolded.append(definition)
        return symbol

    def as_spelled(self, node: Node, found: Spelled) -> sympy.Expr:
        """A quantity that the catalogue spells out. It may be an expectation like any other too."""
        holes = {name: part for name, part in found.holes.items() if name.islower()}
        hints = tuple((name, self.inner(part)) for name, part in holes.items())
        scripts = [inner.below for inner in node.walk() if inner.kind is Kind.NAME and inner.below]
        hints += tuple((name, self.inner(size)) for name, size in size_hints(scripts)[:1])
        for total in (inner for inner in node.walk() if inner.is_a(Kind.OPERATOR, "sum")):
            if (count := written_operators.length_of(self, total)) is None:
                return self.atom(node, "other")
            hints = (*hints, ("m", count)) if count != SIZE else hints
        letters = {name: written(self.source, part) for name, part in found.holes.items()}
        return self.atom(
            node,
            *found.sorts,
            *[f"doubled {found.spelling.doubles}"] * bool(found.spelling.doubles),
            empiricality=-2 * node.is_a(Kind.OPERATOR, "E"),
            hints=hints,
            terms=frozenset(part.text for name, part in found.holes.items() if name == "X"),
            presumes=fill(found.spelling.presumes, letters),
        )

    def arithmetic(self, node: Node) -> sympy.Expr | None:
        value = super().arithmetic(node)
        if node.kind is not Kind.PRODUCT or value is None or not value.has(SIZE):
            return value
        # In `\frac1n \sum_i`, the divisor names the length that the sum leaves out.
        for atom in filter(None, (self.atoms.get(1 / f) for f in sympy.Mul.make_args(value))):
            if atom.letter in notation.SIZES or "size" in atom.sorts:
                self.sizes.append(atom.symbol)
                return value.xreplace({SIZE: atom.symbol})
        return value

    def unknown(self, node: Node) -> sympy.Expr:
        if node.head.kind is Kind.NAME:
            return self.named(node)
        if node.kind in (Kind.CHAIN, Kind.LIST, Kind.QUANTIFIER) or node.is_a(Kind.CALL, "pm"):
            return super().unknown(node)
        if node.kind is Kind.PROBABILITY:
            empiricality, margins = 2 if node.text else -2, margin_hints(list(node.parts[0].walk()))
            return self.with_traits(node, Traits(("probability",), empiricality, "risk", margins))
        if node.is_a(Kind.CALL, "norm"):
            return written_norms.norm(self, node)
        if node.is_a(Kind.OPERATOR, *_OPERATORS) and (node.text == "E" or not node.marks):
            return _OPERATORS[node.text](self, node)
        if node.is_a(Kind.OPERATOR, "inf") and (inner := traits_of(node.parts[0])).scale == "risk":
            return self.atom(node, "best", empiricality=inner.empiricality, scale="risk")
        if node.is_a(Kind.CALL, "angle") and written_operators.has_signs(
            node.parts[0].parts, bare=True
        ):
            latex = self.divided(node, SIZE)
            return SIZE * self.with_traits(node, Traits(("signed", "mean"), 2, "mean"), latex)
        return self.atom(node, "other")

    def named(self, node: Node) -> sympy.Expr:
        if node.head.text in notation.UNNORMALISED:
            return SIZE * self.with_traits(node, traits_of(node), self.divided(node, SIZE))
        if self.unfolds(node.head) and self.names.value(node):
            is_own = not self.expanding and set(traits_of(node).sorts) <= {"plain"}
            self.replaceable |= {node.head: None} if is_own else {}
            if (value := self.value_of(node)) is not None:
                return value
        if (value := self.abbreviated(node)) is not None:
            return value
        factor, model = self.defined(node)
        symbol = self.with_traits(node, self.traits(node))
        if model is None:
            self.atoms[symbol] = self.with_its_law(self.atoms[symbol])
            return symbol
        own = self.atoms[symbol] = like_its_definition(self.atoms[symbol], model, factor)
        if COMPLEXITY not in model.sorts and self.used[symbol].name.head == node.head:
            own = self.atoms[symbol] = replace(
                own, sorts=(*own.sorts, *["sampled"] * (EMPIRICAL_COMPLEXITY in model.sorts))
            )
        number, size = factor.as_coeff_Mul()
        if EMPIRICAL_COMPLEXITY not in own.sorts or number not in (1, 2) or factor == 1:
            return symbol
        # Some texts define the complexity with a factor 2, or with a sum for the mean.
        if size != 1 and size not in (SIZE, model.hint("m")):
            return symbol
        factor = number * (1 if size == 1 else own.hint("m") or SIZE)
        ours = symbol_for(Node(Kind.CALL, "rescaled", (node,)))
        latex = self.divided(node, factor)
        self.atoms[ours] = replace(own, symbol=ours, latex=latex, factor=factor)
        return factor * ours

    def with_its_law(self, atom: BoundAtom) -> BoundAtom:
        """A bare name as a count of successes or a random variable, if the text makes it one."""
        if not atom.letter or atom.node.marks:
            return atom
        law = self.names.law(atom.node)
        if law and is_binomial(law[1]) and atom.letter.isupper() and not atom.node.below:
            return self.as_a_count(atom, law[0], law[1].arguments)
        if not atom.node.below and (trials := self.names.trials(atom.node)):
            return self.as_a_count(atom, trials[0], trials[1:])
        is_random = (law and as_normal(law[1])) or atom.letter in self.names.random_letters
        return replace(atom, is_random=True) if is_random else atom

    def as_a_count(self, atom: BoundAtom, source: str, parameters: tuple[Node, ...]) -> BoundAtom:
        """The `parameters` are the number of trials and, if it is known, the chance of each."""
        with self.aside():
            values = [self.read(source, each) for each in parameters]
        hints = tuple(zip(("m", "bias"), values, strict=False))
        return replace(atom, empiricality=2, scale="total", hints=hints)

    def applied_difference(self, node: Node) -> sympy.Expr | None:
        r"""`(P_n - P) f` as `P_n(f) - P(f)`."""
        difference, member = node.parts[0], node.parts[-1]
        is_pair = difference.kind is Kind.SUM and len(difference.parts) == len(node.parts) == 2
        is_pair = is_pair and member.kind is Kind.NAME
        if not (is_pair and is_member(member) and difference.parts[1].kind is Kind.NEGATION):
            return None
        heads = difference.parts[0], difference.parts[1].parts[0]
        if not any(all(head.is_a(Kind.NAME, letter) for head in heads) for letter in "PRL"):
            return None
        values = []
        for head in heads:
            applied = Node(Kind.APPLY, parts=(head, member), start=node.start, end=node.end)
            latex = f"{written(self.source, head)}({written(self.source, member)})"
            values.append(self.with_traits(applied, self.traits(applied), latex))
        return values[0] - values[1]

    def traits(self, node: Node) -> Traits:
        """Those of the name's shape, with what the text adds."""
        traits = traits_of(node)
        is_on_a_sample = (
            node.is_a(Kind.NAME, "R") and node.below and node.below.text in notation.SAMPLES
        )
        if is_on_a_sample and self.names.mentions("rademacher"):
            return Traits((EMPIRICAL_COMPLEXITY,))
        if traits.sorts == ("plain",) and traits.empiricality in (0, -1) and self.is_mean(node):
            return replace(traits, empiricality=-2)
        if traits.sorts == ("plain",) and self.names.is_total(node):
            return replace(traits, empiricality=2, scale="total")
        if "risk" in traits.sorts and (definition := self.names.definition(node)):
            return replace(
                traits, sorts=(*traits.sorts, *["paired"] * _draws_pairs(definition.value))
            )
        if EMPIRICAL_COMPLEXITY not in traits.sorts:
            return traits
        size = node.head.below
        if size and size in self.told and "hat" not in node.head.marks:  # a size, not a sample
            traits = Traits((COMPLEXITY, EMPIRICAL_COMPLEXITY), hints=(("m", size),))
        members = self.names.definition(node.arguments[0]) if node.arguments else None
        is_of_losses = members is not None and "ell" in members.value.names()
        return replace(traits, sorts=(*traits.sorts, *["of_losses"] * is_of_losses))

    def divergence(self, node: Node) -> sympy.Expr | None:
        """kl of two risks is arithmetic; KL of two distributions is a quantity."""
        if node.head.marks == ("bar",) and _is_a_rate(node.arguments[0]):
            return KLInverse(*self.each(node.arguments))  # the upper of its two inverses
        if node.head.above or node.marks or set(node.head.marks) - {"bold", "bb", "cal"}:
            return None
        is_shifted = (
            node.arguments[0].kind is Kind.SUM and node.arguments[1] in node.arguments[0].parts
        )
        is_shifted |= node.arguments[0].kind is Kind.PRODUCT and node.arguments[1].text.islower()
        if is_shifted or self.is_mean(node.arguments[1]) or any(map(_is_a_rate, node.arguments)):
            return BernoulliKL(*self.each(node.arguments))
        return None if named_function(node) else self.named(node)


def _is_under_a_policy(base: Node, exponent: Node) -> bool:
    return base.is_a(Kind.NAME, *notation.VALUE_FUNCTIONS) and exponent.is_a(Kind.NAME, "pi")


def _is_an_event(node: Node) -> bool:
    return any(
        part.kind is Kind.CHAIN for part in (node.parts if node.kind is Kind.LIST else (node,))
    )


def _draws_pairs(node: Node) -> bool:
    r"""Whether two members are drawn at once, as with `(h, h') \sim Q^2`."""
    draws = [inner for inner in node.walk() if inner.kind is Kind.CHAIN and inner.marks == ("sim",)]
    laws = [draw.parts[1] for draw in draws if set(draw.parts[0].names()) <= notation.MEMBERS]
    squares = (law.kind is Kind.POWER and law.parts[1].text == "2" for law in laws)
    return len(set(laws)) < len(laws) or any(squares)


def _is_a_rate(node: Node) -> bool:
    is_measure = node.is_a(Kind.NAME, "nu", "mu")
    return node.kind is Kind.OPERATOR or (
        traits_of(node).scale in ("risk", "mean") and not is_measure
    )
