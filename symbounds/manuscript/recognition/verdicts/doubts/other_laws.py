"""Doubts that the draws, the probability and the means of a claim are all under one law."""

from itertools import combinations, islice

from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.moments import VALUE
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.symbols.name_traits import traits_of
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit

_LAWS = notation.LAW_LETTERS | notation.INTEGRATING


def risk_under_another_law(fit: Fit) -> str | None:
    r"""The sample is `S \sim P^m`, and the risk is `L_Q`."""
    centre = fit.subject.true
    label = centre.node.head.below if centre and centre.scale == "risk" else None
    laws = (fact for fact in fit.context.passage_facts if fact.key == "law" and fact.about == "S")
    letters = {fact.nodes[0].names()[0] for fact in laws if fact.nodes[0].names()}
    is_a_law = label and label.is_a(Kind.NAME, *notation.LAW_LETTERS)
    if centre and label and is_a_law and letters and letters <= notation.LAW_LETTERS - {label.text}:
        return f"the sample is drawn from {min(letters)}, and {centre.latex} is under another law"
    return None


def mean_under_another_law(fit: Fit) -> str | None:
    r"""The draws are `x_i \sim P`, and the centre is `E_Q[f]` or an integral by Q."""
    centre, averaged = fit.subject.true, fit.averaged
    script = centre.node.below if centre and averaged and centre.scale != "risk" else None
    law = script.parts[-1] if script and script.marks == ("sim",) else script
    stated = (fact.nodes[0] for fact in fit.context.passage_facts if fact.key == "law")
    drawn = [node.names()[0] for node in stated if node is not law and node.names()]
    if centre and law and law.is_a(Kind.NAME, *_LAWS) and drawn and {*drawn} <= _LAWS - {law.text}:
        return f"the draws are from {drawn[0]}, and {centre.latex} is under another law"
    return None


def measure_of_other_draws(fit: Fit) -> str | None:
    """The claim has `(P_n - P)f`, and the passage says that the draws are from Q."""
    centre = fit.subject.true
    drawn = {match["law"] for match in setting_cues.DRAWN_FROM.finditer(fit.context.text)}
    if centre and centre.node.head.is_a(Kind.NAME, "P") and drawn and drawn <= _LAWS - {"P"}:
        return f"the draws are from {min(drawn)}, and {centre.latex} is under another law"
    return None


def two_laws(fit: Fit) -> str | None:
    r"""As in `P_\mu(X \ge t) \le E_\nu[X]/t`. A posterior is rightly a second law."""
    if fit.subject.scale == "risk" or fit.is_of_a_class:
        return None
    most = 1 if fit.subject.kind == VALUE else None  # Markov's variable may hold any mean
    averages = (
        (source, node)
        for source, side in fit.setting.sides
        for node in islice(filter(_is_an_average, side.walk()), most)
    )
    found = [(source, *named) for source, node in averages if (named := _law_of(node))]
    for (source, variable, law), (other_source, same, other) in combinations(found, 2):
        if variable == same and law != other:
            both = f"{written(source, law)} and {written(other_source, other)}"
            return f"the theorem has one law, and the claim has {both}"
    return None


def _is_an_average(node: Node) -> bool:
    is_a_mean = node.kind is Kind.PROBABILITY or node.is_a(Kind.OPERATOR, "E")
    return is_a_mean or "variance" in traits_of(node).sorts


def _law_of(average: Node) -> tuple[str, Node] | None:
    """The letter that its subscript draws, if any, and the law that it names."""
    if (script := average.below or average.head.below) is None:
        return None
    variable, law = (
        (script.parts[0].text, script.parts[-1]) if script.marks == ("sim",) else ("", script)
    )
    is_empirical = "hat" in law.marks or (law.below and law.below.text in notation.SIZES)
    return (variable, law) if law.is_a(Kind.NAME, *_LAWS, "theta") and not is_empirical else None


DOUBTS = (
    risk_under_another_law,
    mean_under_another_law,
    measure_of_other_draws,
    two_laws,
)
