"""Read a name as what the text defines it to be."""

from collections.abc import Callable
from dataclasses import replace

import sympy

from symbounds.intervals import substitute
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.symbols.atom_table import AtomTable
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    SIZE,
    BoundAtom,
    Definition,
    symbol_for,
)
from symbounds.manuscript.recognition.symbols.gaps import split_gap
from symbounds.manuscript.recognition.symbols.name_traits import (
    EMPIRICAL_COMPLEXITY,
    traits_of,
)
from symbounds.manuscript.recognition.symbols.said_of_names import Names
from symbounds.manuscript.recognition.symbols.spellings import spelled

_PARAMETER_SORTS = ("vc_dimension", "cardinality", "norm", "size")
_DEEPEST_DEFINITION = 3


class DefinedNames(AtomTable):
    """A defined parameter that it `unfolds` is read as its value.

    `used` has the definitions that gave an atom its meaning, `unfolded` those put in, and
    `replaceable` the claim's own names that have one.
    """

    def __init__(self, names: Names, log_base: int | None) -> None:
        super().__init__(names, log_base)
        self.unfolds: Callable[[Node], bool] = lambda name: False
        self.replaceable: dict[Node, None] = {}
        self.expanding: set[Node] = set()
        self.used: dict[sympy.Symbol, Definition] = {}
        self.unfolded: list[Definition] = []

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


def like_its_definition(own: BoundAtom, model: BoundAtom, factor: sympy.Expr) -> BoundAtom:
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
