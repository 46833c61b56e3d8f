"""Doubts that what a bound has for the variance is that of the theorem's variable."""

import sympy

from symbounds.core.symbols import variance
from symbounds.latex.read.habits import is_empirical_measure
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.search.symbol_options import is_variance_of
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom
from symbounds.manuscript.recognition.symbols.name_traits import traits_of
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit


def variance_of_the_whole(fit: Fit) -> str | None:
    is_written = any(is_variance_of(atom, fit.subject) for atom in fit.atoms)
    is_defined = any("bar" in each.arguments[0].marks for _, each in _variances(fit))
    if fit.is_of_several_draws and (is_written or is_defined):
        return "it has the variance of the mean or sum, and the theorem that of one term"
    return None


def variance_of_another_variable(fit: Fit) -> str | None:
    """It is that of another letter, of a power, of one term of a sum, or a conditional one."""
    estimate = fit.subject.empirical
    if estimate is None or not all(map(str.isupper, estimate.variables or {"?"})):
        return None
    own = {*estimate.variables, *fit.variables}
    for atom, applied in _variances(fit):
        of, *given = applied.arguments
        is_other = of.text not in own if of.kind is Kind.NAME else of.kind is Kind.POWER
        is_of_a_term = estimate.scale == "total" and of.below and of.text != estimate.letter
        is_conditional = given and (fit.template.needs_independence or not fit.is_of_several_draws)
        is_single = not (fit.is_of_several_draws or atom.summand)
        is_a_term = any(of == term.node for term in fit.terms) and not is_single
        if (is_other and not is_a_term) or is_conditional or (is_of_a_term and is_single):
            return f"{atom.latex} seems to be the variance of another variable"
    return None


def defined_as_no_variance(fit: Fit) -> str | None:
    """The bound squares a letter that is defined as a variance, or as a mean with no square."""
    value = fit.binding.raw.get(variance, sympy.S.One)
    for atom in (each for each in fit.parameters if value.has(each.symbol**2)):
        definition = fit.setting.reader.names.definition(atom.node)
        if definition and definition.name == atom.node and _is_a_moment(definition.value):
            return f"the theorem has a variance, and the square of {atom.latex} is not one"
    return None


def estimated_variance(fit: Fit) -> str | None:
    if variance not in fit.binding.raw:
        return None
    letters = notation.HABITS["emp_variance"].letters
    estimates = (atom for atom in fit.atoms if atom.letter in letters and atom.empiricality > 0)
    is_said = fit.mentions("sample_variance")
    if any(atom not in fit.subject.atoms and (is_said or atom.node.marks) for atom in estimates):
        return "the theorem has the true variance, and the claim seems to have an estimate"
    return None


def defined_on_the_sample(fit: Fit) -> str | None:
    symbols = fit.binding.raw.get(variance, sympy.S.Zero).free_symbols
    for atom in (each for each in fit.atoms if each.letter and each.symbol in symbols):
        measures = (node for node in fit.unfolded(atom).node.walk() if node.is_a(Kind.NAME, "P"))
        if any(map(is_empirical_measure, measures)):
            return f"the theorem has the true variance, and {atom.latex} is defined on the sample"
    return None


def _variances(fit: Fit) -> list[tuple[BoundAtom, Node]]:
    """Each `Var(...)` that the bound has, or that one of its letters is defined as."""
    values = ((atom, fit.unfolded(atom).node if atom.letter else atom.node) for atom in fit.atoms)
    return [(atom, value) for atom, value in values if "variance" in traits_of(value).sorts]


def _is_a_moment(node: Node) -> bool:
    return node.is_a(Kind.OPERATOR, "E") or "variance" in traits_of(node).sorts


DOUBTS = (
    variance_of_the_whole,
    variance_of_another_variable,
    defined_as_no_variance,
    estimated_variance,
    defined_on_the_sample,
)
