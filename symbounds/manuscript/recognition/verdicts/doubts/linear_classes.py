"""Doubts about a class that a theorem takes to be of linear functions with bounded norms."""

from collections.abc import Iterator

from symbounds.core.symbols import Lambda, r
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.outline.relations import names_in, readable_chains
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context.setting_facts import facts_in
from symbounds.manuscript.recognition.symbols.bound_atoms import Definition
from symbounds.manuscript.recognition.symbols.name_traits import is_class
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit, terms_of


def network(fit: Fit) -> str | None:
    is_named = fit.subject.true is not None and bool(fit.subject.true.node.arguments)
    is_a_network = fit.mentions("l1_network") and not fit.mentions("hyperplanes")
    if fit.template.is_linear and is_named and is_a_network:
        return "the theorem is about linear functions, and the text about a network"
    return None


def other_functions(fit: Fit) -> str | None:
    """The class is defined by more than an inner product, and no lemma has taken the rest off."""
    for source, body in _members(fit) if len(fit.template.theorems) == 1 else ():
        is_shifted = body.kind is Kind.SUM and "affine" in fit.template.hypotheses
        core = body.parts[0] if is_shifted else body
        is_opaque = core.kind is Kind.NAME or core.is_a(Kind.OPERATOR, "sum")
        if not (is_opaque or len(_factors(core)) == 2):
            return f"the theorem is about inner products, and the class has {written(source, body)}"
    return None


def norm_of_the_input_only(fit: Fit) -> str | None:
    r"""The weights multiply `\phi(x)`, and the text bounds the norm of `x`."""
    limits = {fact.source for fact in fit.context.facts_in_force("r")}
    named = {name for text in limits for name in names_in(text)}
    for source, body in _members(fit):
        for feature in (each for each in _factors(body) if each.kind in (Kind.APPLY, Kind.PRODUCT)):
            is_bounded = any(_has_a_norm_of(text, feature) for text in limits)
            if named & set(feature.parts[-1].names()) and not is_bounded:
                return f"the text bounds the input, and the class has {written(source, feature)}"
    return None


def radius_of_another_class(fit: Fit) -> str | None:
    """The definition of the class has one limit on its weights, and the bound another."""
    used = fit.binding.values.get(Lambda)
    for definition in _definitions(fit) if used is not None else ():
        limits = [fact for fact in facts_in(definition.source) if fact.key == "Lambda"]
        own = fit.setting.lowered(definition.source, limits[0].nodes) if len(limits) == 1 else None
        is_of_a_space = any("bb" in node.marks for node in definition.value.parts[-1].walk())
        if used == 1 and is_of_a_space and not limits:
            return "the class is defined with no limit on its weights"
        if own and (ratio := own[0] / used).is_number and ratio > 1:
            return "the class is defined with a larger radius than the bound has"
    return None


def class_made_from_it(fit: Fit) -> str | None:
    r"""The complexity is of `\ell \circ H`, `3H` or `H + H`, and the theorem is about H."""
    own, is_alone = fit.subject.true, len(fit.template.theorems) == 1
    is_of_a_class = fit.subject.kind.endswith("complexity") and fit.template.is_linear and is_alone
    for name in own.node.arguments[:1] if own and is_of_a_class else ():
        is_image = name.kind is Kind.COMPOSITION and not is_class(name.parts[0])
        if own and (is_image or name.kind in (Kind.SUM, Kind.PRODUCT)):
            return (
                f"the theorem is about linear functions, and {own.latex} about others made of them"
            )
    return None


def powers_of_the_entries(fit: Fit) -> str | None:
    """The signs multiply powers of the entries, and the norm is that of the entries."""
    for source, body in _signed(fit) if "few_vectors" in fit.template.hypotheses else ():
        if body.kind is Kind.POWER and body.parts[1].kind is Kind.NUMBER and not body.text:
            return (
                f"the theorem is about the entries, and the signs multiply {written(source, body)}"
            )
    return None


def cube_for_the_unit_ball(fit: Fit) -> str | None:
    is_euclidean = fit.template.is_linear and "l1_linear" not in fit.template.hypotheses
    is_in_a_cube = any(fact.key == "cube" for fact in fit.context.passage_facts)
    if is_euclidean and is_in_a_cube and fit.binding.raw.get(r) == 1 and fit.has_a_guess:
        return "it needs inputs of length at most 1, and the text puts them in a cube"
    return None


def _signed(fit: Fit) -> Iterator[tuple[str, Node]]:
    """What the signs multiply in a complexity that is written out, with its formula."""
    own = fit.subject.true
    for term in terms_of(own.node) if own and fit.subject.kind.endswith("complexity") else ():
        if own and len(parts := _factors(term)) == 2 and parts[0].text in notation.SIGNS:
            yield own.source, parts[1]


def _has_a_norm_of(text: str, feature: Node) -> bool:
    """Whether a formula has the norm of the feature, or a kernel that gives it."""
    members = (member.node for chain in readable_chains(text) for member in chain.members)
    nodes = [node for member in members if member for node in member.walk()]
    norms = (node.parts[0].parts[:1] for node in nodes if node.is_a(Kind.CALL, "norm"))
    return feature.parts[:1] in norms or any(len(node.arguments) == 2 for node in nodes)


def _definitions(fit: Fit) -> Iterator[Definition]:
    """That of the class whose complexity is bounded, if it is written as a set."""
    own = fit.subject.true
    is_of_a_class = fit.subject.kind.endswith("complexity") and fit.template.is_linear
    for name in filter(is_class, own.node.arguments if own and is_of_a_class else ()):
        definition = fit.setting.reader.names.definition(name)
        if definition and definition.value.is_a(Kind.LIST, "\\{"):
            yield definition


def _members(fit: Fit) -> Iterator[tuple[str, Node]]:
    r"""The `f(x)` of a class `\{x \mapsto f(x) : \dots\}` or of a written one, with its formula."""
    yield from (each for each in _signed(fit) if fit.template.is_linear and not each[1].arguments)
    for definition in _definitions(fit):
        rule = definition.value.parts[0]
        if rule.kind is Kind.CHAIN and rule.marks in (("mapsto",), ("to",), ("=",)):
            yield definition.source, rule.parts[1]


def _factors(product: Node) -> tuple[Node, ...]:
    """Those of an inner product, in angle brackets or not; none for anything else."""
    if product.is_a(Kind.CALL, "angle"):
        return product.parts[0].parts
    return product.parts if product.kind is Kind.PRODUCT else ()


DOUBTS = (
    network,
    other_functions,
    norm_of_the_input_only,
    radius_of_another_class,
    class_made_from_it,
    powers_of_the_entries,
    cube_for_the_unit_ball,
)
