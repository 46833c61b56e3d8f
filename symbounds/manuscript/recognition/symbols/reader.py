"""Lower a manuscript's formulas to SymPy, with an atom for each thing that is no arithmetic."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import permutations
from typing import Protocol

import sympy

from symbounds.intervals import build, substitute
from symbounds.intervals.functions import BernoulliKL, KLInverse
from symbounds.latex.read.habits import is_empirical_measure
from symbounds.latex.read.lowering import named_function
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError, written
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.symbols import written_operators
from symbounds.manuscript.recognition.symbols.atom_table import AtomTable
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    SIZE,
    BoundAtom,
    Definition,
    Subject,
    symbol_for,
)
from symbounds.manuscript.recognition.symbols.gaps import split_gap
from symbounds.manuscript.recognition.symbols.laws import as_normal, is_binomial
from symbounds.manuscript.recognition.symbols.name_traits import (
    COMPLEXITY,
    EMPIRICAL_COMPLEXITY,
    Traits,
    is_class,
    is_kl,
    is_member,
    margin_hints,
    size_hints,
    traits_of,
)
from symbounds.manuscript.recognition.symbols.spellings import Spelled, spelled
from symbounds.terms.printing import fill

_OPERATORS = {
    "sum": written_operators.total,
    "E": written_operators.expectation,
    "sup": written_operators.supremum,
}
_PARAMETER_SORTS = ("vc_dimension", "cardinality", "norm", "size")
_LIGHT_SUM = "centred_sum_moment_generating"
_DEEPEST_DEFINITION = 3
_WITH_A_TWO = re.compile(r"(\||Vert)\s*_\{?2")
HOLE = sympy.Symbol("'hole")
# Texts that write ||P_n - P|| put a modulus into the complexity too, so their constants differ.
_PROCESS_NORM = Subject(
    "gap", sympy.S.One, two_sided=True, scale="risk", uniform=True, certain=False
)


class Names(Protocol):
    """What the text says of its names."""

    def definition(self, node: Node) -> Definition | None: ...

    def value(self, node: Node) -> Definition | None: ...

    def is_mean(self, node: Node) -> bool: ...

    def law(self, node: Node) -> tuple[str, Node] | None: ...

    def is_fixed(self, point: Node) -> bool: ...

    def is_unit(self, latex: str) -> bool: ...

    def has_members(self, node: Node) -> bool: ...

    def mentions(self, cue: str) -> bool: ...

    def is_total(self, node: Node) -> bool: ...

    def trials(self, node: Node) -> tuple[str, Node] | None: ...


class Reader(AtomTable):
    """`told` is a notation table. A defined parameter that it `unfolds` is read as its value.

    `used` has the definitions that gave an atom its meaning, `unfolded` those put in, and
    `replaceable` the claim's own names that have one.
    """

    def __init__(self, names: Names, told: Mapping[Node, Traits], log_base: int | None) -> None:
        super().__init__(log_base)
        self.names, self.told = names, told
        self.unfolds: Callable[[Node], bool] = lambda name: False
        self.replaceable: dict[Node, None] = {}
        self.expanding: set[Node] = set()
        self.used: dict[sympy.Symbol, Definition] = {}
        self.unfolded: list[Definition] = []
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
        found = spelled(node)
        is_a_light_sum = found and _LIGHT_SUM in found.sorts and self.names.mentions("light_tails")
        may_be_of_a_gap = node.is_a(Kind.OPERATOR, "E") and not is_a_light_sum
        if may_be_of_a_gap and (moment := written_operators.moment_of_a_gap(self, node)):
            return moment
        if found:
            return self.as_spelled(node, found)
        if len(node.arguments) == 1 and (value := self.of_a_name(node)) is not None:
            return value
        if (
            is_binomial(node) and node.head.text in notation.BINOMIALS
        ):  # the law stands for its variable
            symbol = self.atom(node)
            self.atoms[symbol] = self.as_a_count(self.atoms[symbol], self.source, node.arguments)
            return symbol
        if node.kind is Kind.PRODUCT and (value := self.applied_difference(node)) is not None:
            return value
        if (value := self.normal_projection(node)) is not None:
            return value
        if node.is_a(Kind.OPERATOR, "int"):
            return written_operators.integral(self, node)
        if node.is_a(Kind.NAME, "infty"):
            raise ReadError("infinity is not a number", node.start, node.end)
        if node.is_a(Kind.CALL, "[", "\\{") and "." not in node.parts[0].text:
            return self.lower(node.parts[0])  # where [2.5] may be its whole part
        if node.kind is Kind.POWER and node.text and traits_of(node.parts[0]).scale == "mean":
            return self.with_traits(node, traits_of(node.parts[0]))  # one of several means
        if node.kind is Kind.POWER and node.text:
            return self.atom(node, "other")  # the exponent may be an index
        if node.is_a(Kind.CALL, "abs") and not node.marks:
            return self.modulus(node)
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
            return self.norm(node)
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
        own = self.atoms[symbol] = _like(self.atoms[symbol], model, factor)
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
        """A bare name as a count of successes or a normal variable, if the text makes it one."""
        if not atom.letter or atom.node.marks:
            return atom
        law = self.names.law(atom.node)
        if law and is_binomial(law[1]) and atom.letter.isupper() and not atom.node.below:
            return self.as_a_count(atom, law[0], law[1].arguments)
        if not atom.node.below and (trials := self.names.trials(atom.node)):
            return self.as_a_count(atom, trials[0], trials[1:])
        return replace(atom, is_normal=True) if law and as_normal(law[1]) else atom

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

    def normal_projection(self, node: Node) -> sympy.Expr | None:
        r"""`\langle w, x \rangle` for a fixed x and `w \sim N(0, s^2 I)`, which is normal."""
        for vector, point in permutations(written_operators.inner_product(node), 2):
            law = self.names.law(vector)
            normal = law and as_normal(law[1])
            is_noise = normal and normal.is_isotropic and normal.is_centred
            if law and normal and is_noise and self.names.is_fixed(point):
                with self.aside():
                    scale = sympy.sqrt(self.read(law[0], normal.variance))
                    scale = sympy.powdenest(scale, force=True) * self.length(self.source, point)
                hints, terms = (("sigma", scale),), frozenset([vector.text])
                return self.atom(node, hints=hints, terms=terms, is_normal=True)
        return None

    def length(self, source: str, point: Node) -> sympy.Expr:
        """The Euclidean norm of a vector as the formula would write it, or 1 for a unit vector."""
        latex = written(source, point)
        label = Node(Kind.NUMBER, "2") if _WITH_A_TWO.search(source) else None
        if self.names.is_unit(latex) and not re.search(
            rf"(\||Vert)\s*{re.escape(latex)}\W", source
        ):
            return sympy.S.One
        return self.atom(
            Node(Kind.CALL, "norm", (point,), below=label), "norm", latex=rf"\|{latex}\|"
        )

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

    def is_mean(self, node: Node) -> bool:
        return node.kind is Kind.NAME and self.names.is_mean(node)

    def value_of(self, node: Node) -> sympy.Expr | None:
        """What a parameter or a function of numbers is defined as, if that is arithmetic."""
        definition = self.names.value(node)
        if (
            definition is None
            or node.head in self.expanding
            or set(traits_of(node).sorts) - {"plain"}
        ):
            return None
        is_square = definition.name.kind is Kind.POWER
        name = definition.name.parts[0] if is_square else definition.name
        is_function = all(part.kind is Kind.NAME for part in name.arguments)
        if len(self.expanding) == _DEEPEST_DEFINITION or not is_function:
            return None
        if len(name.arguments) != len(node.arguments):
            return None
        given = self.each(node.arguments)
        self.expanding |= (hidden := {node.head, *name.arguments} - self.expanding)
        try:
            with self.aside():
                own = [self.read(definition.source, part) for part in (node.head, *name.arguments)]
                value = self.read(definition.source, definition.value)
        except ReadError:
            return None
        finally:
            self.expanding -= hidden
        atoms = [self.atoms[symbol] for symbol in value.free_symbols - {SIZE}]
        is_random = any(atom.subject or (atom.empiricality > 0 and atom.scale) for atom in atoms)
        if (
            is_random
            or value.has(own[0])
            or (node.arguments and not set(own[1:]) <= value.free_symbols)
        ):
            return None
        self.unfolded.append(definition)
        value = substitute(value, dict(zip(own[1:], given, strict=True)))
        return sympy.powdenest(sympy.sqrt(value), force=True) if is_square else value

    def abbreviated(self, name: Node) -> sympy.Expr | None:
        """What the very name was defined as, if that is a deviation or a spelled quantity."""
        definition = self.names.definition(name)
        if definition is None or definition.name != name or name in self.expanding:
            return None
        is_difference = _is_of_differences(definition.value)
        if not (is_difference or spelled(definition.value)) or self.expanding:
            return None
        self.expanding.add(name)
        try:
            with self.aside():
                value = self.read(definition.source, definition.value)
        except ReadError:
            return None
        finally:
            self.expanding.discard(name)
        split = split_gap(value, self.atoms, enclosed=False)
        is_gap = split and split.rest == 0 and split.subject.empirical and split.subject.true
        if is_difference and not is_gap:
            return None
        self.unfolded.append(definition)
        return value

    def defined(self, name: Node) -> tuple[sympy.Expr, BoundAtom | None]:
        """The name's definition as a factor and one atom, if it has such a definition."""
        definition = self.names.definition(name)
        if (
            definition is None
            or definition.name.kind is Kind.POWER
            or name in self.expanding
            or len(self.expanding) == _DEEPEST_DEFINITION
        ):
            return sympy.S.One, None
        self.expanding.add(name)
        try:
            with self.aside():
                factor, model = self.single(self.read(definition.source, definition.value))
            self.used |= {symbol_for(name): definition} if model else {}
            return factor, model
        except ReadError:
            return sympy.S.One, None
        finally:
            self.expanding.discard(name)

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

    def modulus(self, node: Node) -> sympy.Expr:
        inner = node.parts[0]
        kinds = _counting_sorts(inner, has_bars=self.source[node.start] == "|")
        kinds = kinds or ("cardinality",) * self.names.has_members(inner)
        if kinds and not (inner.text in notation.VARIABLES and self.names.law(inner)):
            return self.atom(node, *kinds)
        factor, atom = self.single(value := self.lower(inner))
        if atom and "signed" in atom.sorts:
            centred = Subject("gap", atom.symbol, None, atom, -1, scale=atom.scale, certain=False)
            subject = replace(centred, two_sided=True, signed=atom.symbol)
            sorts, latex = ("signed", "absolute", "gap"), self.divided(node, factor)
            return factor * self.atom(node, *sorts, latex=latex, hints=atom.hints, subject=subject)
        gap = self.wrapped(node, value, two_sided=True)
        if gap is not None or node.below:
            return self.atom(node, "other") if gap is None else gap
        return build(sympy.Abs, value)

    def norm(self, node: Node) -> sympy.Expr:
        inner, label = node.parts[0], node.below
        if inner.kind is not Kind.SUM:
            return self.atom(node, "norm")
        is_process = [term.names()[:1] for term in inner.parts] == [["P"], ["P"]]
        if is_process and label and is_class(label):
            return self.atom(node, "gap", subject=_PROCESS_NORM, scale="function")
        if label == Node(Kind.NAME, "infty"):
            largest = self.wrapped(node, self.inner(inner), two_sided=True, uniform=True)
            return self.atom(node, "norm") if largest is None else largest
        is_euclidean = label is None or label.is_a(Kind.NUMBER, "2") or is_class(label)
        if is_euclidean and (gap := self.gap_of_a_mean(inner)) and gap.empirical:
            hints, terms = gap.empirical.hints, gap.empirical.variables
            return self.atom(
                node, "norm", "vector_deviation", subject=gap, hints=hints, terms=terms
            )
        return self.atom(node, "norm")

    def gap_of_a_mean(self, node: Node) -> Subject | None:
        """The difference of a sample mean and an expectation, if the node is just that."""
        split = split_gap(self.inner(node), self.atoms, enclosed=True)
        if split is None or split.rest != 0 or abs(split.factor) != 1:
            return None
        gap = split.subject
        return gap if gap.scale == "mean" and gap.true and gap.true.empiricality < 0 else None


def _like(own: BoundAtom, model: BoundAtom, factor: sympy.Expr) -> BoundAtom:
    """A name's atom, with the traits of what it was defined as: `factor` times the model."""
    if EMPIRICAL_COMPLEXITY in own.sorts:
        convention = ("absolute",) * ("absolute" in model.sorts and "absolute" not in own.sorts)
        is_of_losses = "ell" in model.node.names() and "of_losses" not in own.sorts
        return replace(own, sorts=own.sorts + convention + ("of_losses",) * is_of_losses)
    if own.letter and model.sorts and model.sorts[0] in _PARAMETER_SORTS:
        return replace(own, sorts=("plain", *model.sorts)) if factor == 1 else own
    is_extreme = own.letter in notation.VARIABLES and model.node.is_a(
        Kind.OPERATOR, "sup", "inf", "prod"
    )
    if is_extreme and not (model.subject or "best" in model.sorts):
        return replace(own, scale="function", sorts=(*own.sorts, "scaled"))  # and so no mean
    if EMPIRICAL_COMPLEXITY in model.sorts and own.letter:
        return replace(own, empiricality=1, scale="function")  # it is a function of the sample
    is_special = model.subject is not None or bool({"best", "expected_gap"} & set(model.sorts))
    if not (is_special or model.empiricality):
        return own
    scale = model.scale if factor == 1 else "total" if factor.is_Symbol else "function"
    if model.scale == "total" and (1 / factor) in (SIZE, model.hint("m")):
        scale = "mean"
    is_scaled = scale == "function" != model.scale
    return replace(
        own,
        sorts=model.sorts if is_special else own.sorts + ("scaled",) * is_scaled,
        empiricality=model.empiricality,
        scale="risk" if own.scale == "risk" else scale,
        hints=model.hints + own.hints,  # a subscript may be a mere label
        subject=model.subject if factor == 1 else None,
        terms=model.variables,
        mean_of=model.mean_of if factor == 1 and _is_of_a_total(model) else None,
    )


def _is_of_differences(node: Node) -> bool:
    """Whether it has two terms, or is the modulus, the sum or the mean of such."""
    if node.is_a(Kind.CALL, "abs") or node.is_a(Kind.OPERATOR, "sum"):
        return _is_of_differences(node.parts[0])
    if node.kind is Kind.PRODUCT and node.parts[-1].is_a(Kind.OPERATOR, "sum"):
        return _is_of_differences(node.parts[-1])
    return node.kind is Kind.SUM and len(node.parts) == 2


def _is_of_a_total(mean: BoundAtom) -> bool:
    return mean.mean_of is not None and mean.mean_of.scale == "total"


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
