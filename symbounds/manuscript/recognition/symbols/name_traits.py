"""What a written name stands for, judged by its letter, font, scripts and arguments.

A sort is the lower-case name of a quantity's `Role`, its own name if it has no role,
 or one of: plain (a bare symbol), risk,
size, cardinality, restriction, norm, squares, variance, probability and sample_complexity.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.syntax_tree import Kind, Node, ReadError
from symbounds.manuscript.recognised_entries import recognised
from symbounds.manuscript.recognition import notation
from symbounds.statements.concepts import Quantity, Role
from symbounds.terms.printing import fill

COMPLEXITY, EMPIRICAL_COMPLEXITY = "complexity", "empirical_complexity"
_HOLES = {"F": r"\mathcal{H}", "G": r"\mathcal{G}", "f": "h"}


@dataclass(frozen=True)
class Traits:
    """`empiricality` is positive for what is measured on the sample, negative for what is true.

    `scale` says whether that is a mean, a total, a risk or a function of the sample. `hints` are
    parameters that the name gives away, as the sample size is by its subscript.
    """

    sorts: tuple[str, ...] = ()
    empiricality: int = 0
    scale: str = ""
    hints: tuple[tuple[str, Node], ...] = ()


def sort_of(quantity: Quantity) -> str:
    return quantity.name if quantity.role is Role.OTHER else quantity.role.name.lower()


@lru_cache(maxsize=8192)
def traits_of(node: Node) -> Traits:
    """The traits of a name, with or without arguments. Anything else has none."""
    if node.head.kind is not Kind.NAME:
        return Traits()
    for classify in (_complexity, _dimension, _growth, _by_word, _risk, _as_printed):
        if traits := classify(node.head, node.arguments):
            return traits
    return _other(node.head, node.arguments)


def is_class(node: Node) -> bool:
    """Whether a node names a class of functions, and not one member or a posterior."""
    if node.kind in (Kind.COMPOSITION, Kind.SUM, Kind.PRODUCT, Kind.NEGATION):
        return any(map(is_class, node.parts))
    if node.kind is Kind.APPLY:
        return is_class(node.parts[0]) != (node.head.text == "A") or is_class(node.parts[1])
    if node.kind is Kind.LIST:
        return node.text == "\\{"
    if (
        node.kind is not Kind.NAME
        or (node.below and node.below.spelled() == "Q")
        or _is_output(node)
    ):
        return False
    return node.text in notation.CLASSES or ("cal" in node.marks and node.text not in "QPDS")


def _is_output(name: Node) -> bool:
    r"""Whether it is what an algorithm returns on a sample, as `\mathfrak L_D` and `A_S` are."""
    is_algorithm = name.text == "A" or (name.text == "L" and bool(name.marks))
    return is_algorithm and name.below is not None and name.below.is_a(Kind.NAME, "S", "D")


def _is_a_learned_set(name: Node) -> bool:
    r"""Whether it is a learned rectangle or interval, as `R_S` and `\hat I` are."""
    is_of_the_sample = "hat" in name.marks or name.below == Node(Kind.NAME, "S")
    return name.text in ("R", "I") and is_of_the_sample


def is_kl(name: Node) -> bool:
    r"""Whether a name may be the KL divergence, which `D_\alpha` and `d_{TV}` are not."""
    is_other = name.below is not None and name.below.spelled().lower() not in notation.KL_LABELS
    return name.text in notation.DIVERGENCES and not is_other


def is_member(node: Node) -> bool:
    if node.kind is Kind.POWER:
        return is_member(node.parts[0])
    name = node.head
    return (
        name.kind is Kind.NAME
        and not is_class(node)
        and (
            name.text in notation.MEMBERS
            or _is_output(name)
            or _is_a_learned_set(name)
            or name.text in ("Q", "G", "A", "rho", "pi", "ERM", "W")
        )
    )


def labels(name: Node) -> list[Node]:
    """The comma-separated items in a name's scripts."""
    scripts = [script for script in (name.below, name.above) if script]
    return [item for s in scripts for item in (s.parts if s.kind is Kind.LIST else (s,))]


def size_hints(nodes: list[Node] | tuple[Node, ...]) -> tuple[tuple[str, Node], ...]:
    return tuple(
        ("m", n) for n in nodes if n.kind is Kind.NAME and n.text in notation.SIZES - {"T"}
    )


def margin_hints(nodes: list[Node] | tuple[Node, ...]) -> tuple[tuple[str, Node], ...]:
    return tuple(("rho", n) for n in nodes if n.kind is Kind.NAME and n.text in notation.MARGINS)


def _complexity(name: Node, arguments: tuple[Node, ...]) -> Traits | None:
    if name.text not in notation.COMPLEXITIES | notation.UNNORMALISED:
        styled = "frak" in name.marks or ("cal" in name.marks and size_hints(labels(name)))
        if name.text != "R" or not (is_class(arguments[0]) if arguments else styled):
            return None
    hints = size_hints([*labels(name), *arguments[1:]])
    absolute = ("absolute",) * any("abs" in (label.text, label.spelled()) for label in labels(name))
    if "hat" in name.marks or any(map(_is_sample, labels(name))) or _on_sample(arguments):
        return Traits((EMPIRICAL_COMPLEXITY, *absolute), hints=hints)
    return Traits((COMPLEXITY, EMPIRICAL_COMPLEXITY, *absolute), hints=hints)


def _is_sample(node: Node) -> bool:
    name = node.parts[0] if node.kind is Kind.POWER else node
    return name.kind is Kind.NAME and name.text in notation.SAMPLES


def _on_sample(arguments: tuple[Node, ...]) -> bool:
    r"""Whether the class is restricted to a sample, as in `\ell \circ H \circ S` or `F, S`."""
    within = (node for argument in arguments for node in argument.walk())
    return any(node.text.strip("{|}") == "S" for node in within) or any(
        map(_is_sample, (*arguments[1:], *(arguments[0].arguments if arguments else ())))
    )


def _dimension(name: Node, arguments: tuple[Node, ...]) -> Traits | None:
    spelled = name.spelled().lower()
    of_class = any(map(is_class, (*arguments, *labels(name))))
    if spelled in notation.DIMENSIONS or (of_class and name.text.lower() in notation.DIMENSIONS):
        return Traits(("vc_dimension",))
    return Traits(("vc_dimension",)) if of_class and name.text in ("V", "d") else None


def _growth(name: Node, arguments: tuple[Node, ...]) -> Traits | None:
    if name.text not in notation.GROWTHS:
        return None
    items = (*labels(name), *arguments)
    is_telling = name.text in ("Pi", "tau") or "cal" in name.marks
    sizes = [item for item in items if not is_class(item) and _may_be_size(item, is_telling)]
    classes = sum(map(is_class, items))
    if len(sizes) != 1 or len(items) != 1 + classes or not arguments:
        return None
    if classes or name.text in ("Pi", "tau"):
        return Traits(("growth",), hints=(("m", sizes[0]),))
    return None


def _may_be_size(node: Node, any_letter: bool) -> bool:
    letters = set(node.names())
    is_radius = bool(letters & {*notation.ACCURACIES, *notation.LEVELS, "x", "h", "f"})
    return bool(letters & notation.SIZES) or (any_letter and bool(letters) and not is_radius)


def _by_word(name: Node, arguments: tuple[Node, ...]) -> Traits | None:
    if not arguments:
        return Traits(("divergence",)) if name.text == "KL" else None
    letters = [argument.text for argument in arguments if argument.kind is Kind.NAME]
    if name.text in ("tr", "Tr", "trace"):
        return Traits(("trace",))
    if name.text in ("Var", "var") or (name.text == "V" and "bb" in name.marks):
        return Traits(("variance",))
    is_of_a_variable = len(arguments) == 1 and set(letters) & notation.VARIABLES
    if name in (Node(Kind.NAME, "D"), Node(Kind.NAME, "V")) and is_of_a_variable:
        return Traits(("variance",))  # as Chinese, Russian and French texts write it
    if name.text in notation.SIZES and len(letters) > 1 and "delta" in letters:
        return Traits(("sample_complexity",))
    if is_kl(name) and len(arguments) == 2:
        return Traits(("divergence",))
    if name.text in notation.WEIGHTS and letters in (["h"], ["f"], ["g"], ["c"]):
        # P f is the mean of f and P(h) a prior weight; the formula around it decides.
        return Traits(("weight",), _empiricality(name) or -1, "mean", size_hints(labels(name)))
    return None


def _risk(name: Node, arguments: tuple[Node, ...]) -> Traits | None:
    if arguments:
        is_risk = name.text in notation.RISKS and any(map(is_member, arguments))
    else:
        labelled = any(
            abs(notation.EMPIRICAL_BY_LABEL.get(item.spelled(), 0)) > 1 for item in labels(name)
        )
        is_word = len(name.text) > 1 and name.text not in ("epsilon", "ell", "mu")
        is_risk = name.text in notation.RISKS and (labelled or is_word)
    if not is_risk:
        return None
    items = [*labels(name), *arguments[1:]]
    sizes = [item for item in labels(name) if item.text != "ell" or item is not name.above]
    hints = size_hints(sizes) + margin_hints(items)
    on_sample = any(item.is_a(Kind.NAME, "S") for item in arguments[1:])
    return Traits(("risk",), _empiricality(name) + on_sample, "risk", hints)


def _empiricality(name: Node) -> int:
    if "hat" in name.marks or "bar" in name.marks:
        return 3
    evidence = [notation.EMPIRICAL_BY_LABEL.get(item.spelled(), 0) for item in labels(name)]
    if margin_hints(labels(name)) and not any(empiricality > 0 for empiricality in evidence):
        return 0
    return max(evidence, key=abs, default=0) or notation.EMPIRICAL_BY_LETTER.get(name.text, 0)


def _as_printed(name: Node, arguments: tuple[Node, ...]) -> Traits | None:
    """A quantity that only the catalogue knows is recognised as the catalogue prints it."""
    sort = _printed_names().get((name.text, name.marks, len(arguments)))
    return Traits((sort,)) if sort else None


@cache
def _printed_names() -> dict[tuple[str, tuple[str, ...], int], str]:
    observed = (Role.TRUE, Role.EMPIRICAL, Role.WEIGHT, Role.GROWTH, Role.OTHER)
    uses = (use for entry in recognised().values() for use in entry.meanings.values())
    names = {}
    for concept in {use.concept for use in uses if use.concept.role not in observed}:
        holes = _HOLES | {"m": "m"} | {p.name: "x" for p in concept.numbers}
        with suppress(ReadError):
            node = read_tree(fill(concept.latex, holes))
            if node.kind is Kind.APPLY and node.head.text != "R":
                names[node.head.text, node.head.marks, len(node.arguments)] = sort_of(concept)
    return names


def _other(name: Node, arguments: tuple[Node, ...]) -> Traits:
    empiricality = 0 if name.text == "r" and not name.marks else _empiricality(name)
    if (
        name.text in notation.MEASURES
        and len(arguments) == 1
        and arguments[0].text in notation.SETS
    ):
        sizes = size_hints(labels(name))  # the measure of a set is the risk of its indicator
        return Traits((), 3 if sizes or "hat" in name.marks else -2, "risk", sizes)
    hints = size_hints(labels(name)) if empiricality > 0 else ()
    if not arguments:
        is_mean = "bar" in name.marks or name.text == "nu"
        is_mean |= "hat" in name.marks and name.text in ("p", "mu", "phi")
        scale = "risk" if name.text in ("R", "L") else "mean" if is_mean else ""
        return Traits(("plain",), empiricality, scale, hints + margin_hints(labels(name)))
    if (
        empiricality > 2
        and name.text in ("mu", "X", "p")
        and arguments[0].is_a(Kind.NAME, "t", "n", "s")
    ):
        return Traits((), empiricality, "mean", (("m", arguments[0]),))  # after so many draws
    if name.text == "E":
        return Traits((), empiricality or -2)
    if name.text in ("f", "g", "F", "phi", "Phi", "h", "psi") and not any(
        map(is_member, arguments)
    ):
        return Traits((), 0 if empiricality < 3 else empiricality, "function")
    scale = "risk" if is_member(arguments[0]) or name.text in notation.RISKS else ""
    return Traits((), empiricality, scale, hints + margin_hints(labels(name)))
