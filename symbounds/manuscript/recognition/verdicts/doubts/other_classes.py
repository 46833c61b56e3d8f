"""Doubts that a bound measures one class, and is claimed for another."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from symbounds.core.symbols import N, d
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import atoms_in
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.ranging_variables import ranging_inside
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom
from symbounds.manuscript.recognition.symbols.name_traits import (
    COMPLEXITY,
    EMPIRICAL_COMPLEXITY,
    is_class,
)
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit

_COUNTS = {"growth", "vc_dimension", "cardinality"}
_MEASURES = {COMPLEXITY, EMPIRICAL_COMPLEXITY, *_COUNTS}


def measure_of_another_class(fit: Fit) -> str | None:
    """A size, dimension or complexity is of a class that the text does not tie to the claim's."""
    own = fit.subject.true
    if fit.template.cues and not (own and any(part.parts for part in own.node.arguments)):
        return None  # such a lemma relates two classes, and its own words say how
    claimed = _claimed_for(fit)
    atoms = (*fit.atoms, *atoms_in(fit.claim.copies, fit.setting)) if claimed else ()
    for atom in (each for each in atoms if each not in fit.subject.atoms):
        pairs = list(product(_measured(fit, atom), claimed))
        if pairs and not any(_may_stand_for(fit, atom, *pair) for pair in pairs):
            return f"{atom.latex} measures one class, and the claim is about another"
    return None


def members_of_a_larger_class(fit: Fit) -> str | None:
    """They range over a union or a hull, and the bound has a size or dimension of a part of it."""
    counts = (atom for atom in fit.atoms if not _COUNTS.isdisjoint(atom.sorts))
    parts = {atom: set(atom.node.names()) for atom in counts if _measured(fit, atom)}
    for larger in (set(space.names()) & {"cup", "conv"} for space in _spaces(fit)):
        for atom in (each for each, names in parts.items() if larger - names):
            return f"{atom.latex} measures a part of the class that the claim is about"
    return None


def measure_of_a_subclass(fit: Fit) -> str | None:
    r"""The bound has the complexity of `\{f \in F : \dots\}`, and is claimed for all of F."""
    for atom in (each for each in fit.atoms if each not in fit.subject.atoms):
        sets = (
            node for node in atom.node.arguments if node.is_a(Kind.LIST, "\\{") and node.parts[1:]
        )
        wholes = (each.parts[0].parts[1] for each in sets if each.parts[0].marks == ("in",))
        if not _MEASURES.isdisjoint(atom.sorts) and any(whole in _spaces(fit) for whole in wholes):
            return f"{atom.latex} measures a part of the class that the claim is about"
    return None


def class_made_from_the_sample(fit: Fit) -> str | None:
    r"""The class is defined as `\{h : L_S(h) \le c\}`, or in words such as "consistent with"."""
    for space in (each for each in _spaces(fit) if each.kind is Kind.NAME):
        chains = (c for c in fit.chains(fit.context.passage) if c.members[0].node == space)
        values = (c.members[1].node for c in chains if c.signs and c.signs[0].text in ("=", ":="))
        inside = [node for value in values if value for node in value.walk()]
        is_defined_so = any("hat" in n.marks or n == Node(Kind.NAME, "S") for n in inside)
        is_called_so = fit.is_described(space.text, setting_cues.READ_OFF_CLASS)
        if fit.subject.scale == "risk" and (is_defined_so or is_called_so):
            return f"the theorem has a fixed class, and {space.text} depends on the sample"
    return None


def _spaces(fit: Fit) -> list[Node]:
    """What the claim's members range over."""
    nodes = [node for _, side in fit.setting.sides for node in side.walk()]
    memberships = (node for node in nodes if node.marks == ("in",) and len(node.parts) == 2)
    written = [node.parts[1] for node in memberships if node.parts[0].text in notation.MEMBERS]
    said = (each.space for each in ranging_inside(fit.context) if each.name in fit.subject.members)
    return [*written, *filter(None, said)]


def _claimed_for(fit: Fit) -> set[Node]:
    """The classes that the bounded quantity names, or that its members range over."""
    own = (atom for atom in fit.subject.atoms if not _MEASURES.isdisjoint(atom.sorts))
    return {*_classes(_spaces(fit)), *(name for atom in own for name in _measured(fit, atom))}


def _measured(fit: Fit, atom: BoundAtom) -> set[Node]:
    """The classes whose size, dimension or complexity a symbol is, by its form or by the text."""
    node = fit.unfolded(atom).node if atom.letter else atom.node
    if not _MEASURES.isdisjoint(atom.sorts) and node.kind is not Kind.OPERATOR:
        return set(_classes_within(node))
    if "norm" in atom.sorts and "few_vectors" in fit.template.hypotheses:
        binder = node.below if node.is_a(Kind.OPERATOR, "sup") else None
        return set(_classes(binder.parts[1:] if binder and binder.marks == ("in",) else ()))
    roles = (role.name for role in (d, N) if fit.binding.raw.get(role) == atom.symbol)
    facts = (fact for key in roles for fact in fit.context.facts_in_force(key))
    fact = next((each for each in facts if each.nodes[0] == atom.node), None)
    if fact is None or fact.sentence is None:
        return set()
    formulas = fit.context.formulas
    is_had = setting_cues.HAVING.match(formulas[fact.index].before[:20]) and fact.about == "label"
    place = fact.index - 1 if is_had and fact.index - 1 in fact.sentence.formulas else fact.index
    named = (chain.members[0].node for chain in readable_chains(formulas[place].text))
    inner = (_classes_within(each) if each.parts else _classes([each]) for each in named if each)
    return {name for names in inner for name in names} - {atom.node}


def _classes_within(measure: Node) -> Iterator[Node]:
    inner = measure.parts if measure.kind is Kind.CALL else (*measure.arguments, measure.head.below)
    return _classes(filter(None, inner))


def _classes(nodes: Iterable[Node]) -> Iterator[Node]:
    """The names of classes within, whatever their font, and whatever sample they are cut to."""
    for node in nodes:
        if node.kind is not Kind.NAME:
            yield from _classes(node.parts)
        elif is_class(node):
            is_cut = node.below and not {*notation.SAMPLES, "C", "D"}.isdisjoint(node.below.names())
            yield Node(Kind.NAME, node.text, below=None if is_cut else node.below)


def _may_stand_for(fit: Fit, measure: BoundAtom, measured: Node, claimed: Node) -> bool:
    """Whether the measured class is the claimed one, holds it, or is made from it, as losses are.

    A complexity may be of one that the text never brings in, which is then taken for its losses.
    """
    if measured == claimed:
        return True
    said = fit.context.in_force(re.compile(re.escape(measured.text)))
    about = [sentence for sentence in said if measured in _named_in(fit, sentence)]
    inclusions = {pair for sentence in about for pair in _inclusions(fit, sentence)}
    if (measured, claimed) in inclusions:
        return (claimed, measured) in inclusions
    is_built = any(setting_cues.BUILT_FROM.search(sentence.text) for sentence in about)
    is_derived = not about or any(setting_cues.DERIVED_CLASS.search(one.text) for one in about)
    is_counted = "cardinality" in measure.sorts
    return (claimed, measured) in inclusions or is_built or (is_derived and not is_counted)


def _named_in(fit: Fit, sentence: Sentence) -> Iterator[Node]:
    members = (member for chain in fit.chains([sentence]) for member in chain.members)
    return _classes(member.node for member in members if member.node)


def _inclusions(fit: Fit, sentence: Sentence) -> Iterator[tuple[Node, ...]]:
    """The smaller and the larger class of each inclusion in a sentence."""
    for chain in fit.chains([sentence]):
        if [sign.text for sign in chain.signs] == ["subset"]:
            yield tuple(_classes(member.node for member in chain.members if member.node))


DOUBTS = (
    class_made_from_the_sample,
    measure_of_another_class,
    members_of_a_larger_class,
    measure_of_a_subclass,
)
