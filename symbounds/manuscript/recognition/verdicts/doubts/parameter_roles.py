"""Doubts about a symbol that a theorem takes for its scale, norm, dimension or level."""

import sympy

from symbounds.core.symbols import d
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.relations import HAS_RELATION, names_in
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.search.templates import template
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE
from symbounds.manuscript.recognition.symbols.name_traits import COMPLEXITY
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit, is_at_least

_SCALES = ("sigma", "beta", "r", "Lambda", "L", "growth")
_UPPER_LIMITS = ("r", "Lambda", "N", "d", "variance", "range", "mu", "mean_above", "b")


def read_off_the_sample(fit: Fit) -> str | None:
    """As the norm of the very member is, or the least margin on the sample."""
    if fit.claim.failure is None or not fit.is_of_a_class:
        return None
    fixed = {fit.binding.raw.get(symbol) for symbol in fit.template.statement.fixed}
    for atom in fit.parameters:
        if atom.node.is_a(Kind.CALL, "norm"):
            is_tuned = atom.node.parts[0] in fit.subject.members
        else:
            is_tuned = atom.symbol in fixed and fit.is_described(atom.latex, setting_cues.READ_OFF)
        if is_tuned:
            return f"the theorem has a fixed number where {atom.latex} depends on the sample"
    return None


def no_vc_dimension(fit: Fit) -> str | None:
    """The passage brings the letter in, and no word of the VC dimension is in force."""
    context = fit.context
    atom = next((a for a in fit.parameters if a.symbol == fit.binding.raw.get(d)), None)
    if atom is None or "vc_at_most" not in fit.template.hypotheses:
        return None
    texts = (context.formulas[index].text for index in context.near[1:])
    is_used = any(atom.letter in names_in(each) for each in texts if not HAS_RELATION.search(each))
    is_cited = fit.is_cited(fit.binding) or fit.is_directed
    if is_used and not (is_cited or context.speaks_of("dimension")):
        return f"the theorem has a VC dimension, and the text has another use for {atom.latex}"
    return None


def lower_limit(fit: Fit) -> str | None:
    for atom in fit.parameters:
        is_lower = fit.is_called("lower_limit", atom) or fit.is_called("mean_below", atom)
        if is_lower and not any(fit.is_called(key, atom) for key in _UPPER_LIMITS):
            return f"the theorem needs an upper limit, and {atom.latex} is a lower one"
    return None


def limit_on_average(fit: Fit) -> str | None:
    """Only an expected complexity makes do with the mean of the squared norms."""
    atom = next((each for each in fit.parameters if fit.is_called("mean_size", each)), None)
    if atom is None:
        return None
    bounded, first = fit.subject.true, template((fit.template.root,))
    if COMPLEXITY in (*(bounded.sorts if bounded else ()), *(first.sorts if first else ())):
        return None
    return f"{atom.latex} bounds a size on average, and the theorem needs it always to"


def unused_scale(fit: Fit) -> str | None:
    """A letter of the claim's passage may be a scale that the binding takes to be 1."""
    letters = {letter for option in fit.binding.options for letter in option.stands_in_for}
    inner = (node for member in fit.subject.members for node in member.walk())
    margins = {n.below.text for n in inner if n.below and n.text in ("Phi", "phi", "ell")}
    used = {atom.letter for atom in fit.atoms}
    if unused := letters & (fit.context.parameters | margins) - used:
        return f"it needs a scale of 1, and the text has a {min(unused)} that the bound lacks"
    return None


def largest_entry_for_a_length(fit: Fit) -> str | None:
    is_euclidean = {"l1_linear", "l1_network"}.isdisjoint(fit.template.hypotheses)
    is_of_vectors = fit.subject.is_signed_sum or fit.subject.kind.endswith("complexity")
    values = (value for value in fit.binding.raw.values() if not value.has(SIZE))
    used = {symbol for value in values for symbol in value.free_symbols}
    for atom in fit.atoms if is_euclidean and is_of_vectors else ():
        is_used = "norm" in atom.sorts and atom.symbol in used
        if is_used and "infty" in fit.unfolded(atom).node.names():
            return f"the theorem has a Euclidean norm, and {atom.latex} is the largest entry"
    return None


def two_radii(fit: Fit) -> str | None:
    radii = {atom.hint("u") for atom in fit.atoms} - {None}
    if fit.template.root == "packing_covering" and len(radii) > 1:
        return "the theorem has one radius for the cover and the packing"
    return None


def short_integral(fit: Fit) -> str | None:
    """An integral may end below half of a stated bound on the class."""
    ends = (end for atom in fit.atoms if (end := atom.hint("end")) is not None)
    if not all(is_at_least(4 * end, high - low) for end in ends for low, high in fit.ranges):
        return "its integral may stop short of the radius of the class"
    return None


def stated_as_a_formula(fit: Fit) -> str | None:
    """The passage gives the dimension as `d + 1` or `d^2`, and the bound has `d`."""
    facts = (fact for fact in fit.context.passage_facts if fact.key in ("d", "dimension"))
    stated = next((fact.nodes[0] for fact in facts), None)
    own = fit.setting.reader.atoms.get(fit.binding.raw.get(d))
    is_less = stated and any(part.kind is Kind.NEGATION for part in stated.parts)
    if stated and own and own.node in stated.parts and not is_less:
        return f"the text gives the dimension as a formula in {own.latex}, and not as that letter"
    return None


def defined_by_the_draws(fit: Fit) -> str | None:
    """A threshold or a variance that the theorem fixes beforehand is computed from the sample."""
    is_fixed = fit.claim.failure is not None and "sample_variance" not in fit.template.sorts
    is_fixed = is_fixed and fit.template.needs_independence and not fit.is_of_a_class
    for atom in (each for each in fit.atoms if each.letter and each not in fit.subject.atoms):
        definition = fit.setting.reader.names.value(atom.node) if is_fixed else None
        if definition and not _free_draws(definition.value).isdisjoint(fit.variables):
            return f"the theorem has a fixed number where {atom.latex} is computed from the draws"
    return None


def scale_defined_otherwise(fit: Fit) -> str | None:
    """Nothing gives a letter its role, and it is defined as a least value or from another scale."""
    options = (each for each in fit.binding.options if not each.stated)
    for option in (each for each in options if each.symbol.name in _SCALES):
        stated = fit.setting.stated(option.symbol.name, far=False)
        rivals = {name for one in stated for name in one.values[0].free_symbols} - option.uses
        for atom in (each for each in fit.parameters if each.symbol in option.uses):
            source, value = fit.unfolded(atom)
            (lowered,) = fit.setting.lowered(source, (value,)) or (sympy.S.Zero,)
            index = value.parts[0].below if value.is_a(Kind.CALL, "norm") else None
            is_of_one = index is not None and index.kind is Kind.NUMBER
            has_a_rival = atom.letter and rivals & lowered.free_symbols
            if value.is_a(Kind.OPERATOR, "inf") or is_of_one or has_a_rival:
                return (
                    f"{atom.latex} is defined as something that may be less than the theorem needs"
                )
    return None


def level_of_another_letter(fit: Fit) -> str | None:
    """The claim's sentence states its level, and the bound has another one."""
    context = fit.context
    levels = (fact for fact in context.passage_facts if fact.key == "failure")
    if fit.claim.is_level_guessed and any(fact.sentence is context.sentence for fact in levels):
        return "its sentence states one confidence level, and the bound has another"
    return None


def _free_draws(node: Node) -> set[str]:
    """The letters of the draws in it that no mean, chance, variance or norm has made a number."""
    is_a_number = node.kind in (Kind.PROBABILITY, Kind.APPLY) or node.is_a(Kind.OPERATOR, "E")
    if is_a_number or node.is_a(Kind.CALL, "norm"):
        return set()
    own = {node.text} if node.is_a(Kind.NAME, *notation.VARIABLES) and node.below else set()
    return own.union(*map(_free_draws, node.parts))


DOUBTS = (
    read_off_the_sample,
    no_vc_dimension,
    lower_limit,
    limit_on_average,
    unused_scale,
    largest_entry_for_a_length,
    two_radii,
    short_integral,
    stated_as_a_formula,
    defined_by_the_draws,
    scale_defined_otherwise,
    level_of_another_letter,
)
