"""An elaborated formula as LaTeX again, for the messages that must show one."""

from sympy import Add, Expr

from symbounds.latex.read.spelling_tables import ACCENTS, LETTERS
from symbounds.latex.write import Notation, expression_latex
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, comparison_of
from symbounds.manuscript.elaboration.step_atoms import (
    ANYWHERE,
    Atom,
    Head,
    atoms_in,
    is_event,
    limits,
    terms,
)

_FONTS = {"cal": "mathcal", "bb": "mathbb", "frak": "mathfrak", "bold": "mathbf"}
_RAISED = {"prime": "'", "star": "^*", "top": r"^\top"}
_SIGNS = {"=": "=", ">=": r"\ge", ">": ">", "!=": r"\ne"}
_TURNED = {">=": r"\le", ">": "<"}
_OPERATORS = {Head.SUM: r"\sum", Head.PRODUCT: r"\prod", Head.SUPREMUM: r"\sup"}
_FORMS = {
    ("call", "abs"): "|{}|",
    ("call", "norm"): r"\|{}\|",
    ("reciprocal", ""): "({})^{{-1}}",
    ("power", ""): "({})^{{{}}}",
}
_RELATIONS = {"in": r"\in", "ll": r"\ll", "subset": r"\subseteq", "<=": r"\le", "<": "<", **_SIGNS}
PREDICATES = {
    "random signs": r"{} \text{{ are independent uniform signs}}",
    "in the class": r"{} \text{{ is in the class of the minimiser}}",
    "minimises the empirical risk": r"{} \text{{ minimises the empirical risk}}",
    "copies": r"{} \text{{ are independent copies of }} {}",
    "neighbours": r"\text{{the two samples differ only at }} {}",
    "density": r"{} \text{{ is the density of }} {}",
    "values": r"{} \text{{ is discrete, and the sum is over its values}}",
    "sample size": r"{} \text{{ is a mean over }} {} \text{{ independent losses in }} [0, 1]",
    "bad": r"\text{{each member of }} {} \text{{ has a risk of at least }} {}",
}


def latex_of(expr: Expr) -> str:
    return expression_latex(expr, Notation({atom: _atom(atom) for atom in atoms_in(expr)}))


def comparison_latex(comparison: ZeroComparison) -> str:
    """With each term on the side where it is positive, and a lone number on the right."""
    gap, sign = comparison
    if sign == "=" and isinstance(gap + 1, Atom) and is_event(gap + 1):
        return _event(gap + 1)
    below = Add(*(term for term in terms(gap) if term.as_coeff_Mul()[0] < 0))
    large, small = gap - below, -below
    if large.is_number and sign in _TURNED:
        return f"{latex_of(small)} {_TURNED[sign]} {latex_of(large)}"
    return f"{latex_of(large)} {_SIGNS[sign]} {latex_of(small)}"


def _listed(parts: tuple[Expr, ...]) -> str:
    return ", ".join(map(latex_of, parts))


def _atom(atom: Atom) -> str:
    parts = atom.parts
    match atom.head:
        case Head.NAME:
            return _name(atom)
        case Head.INDEX:
            scripts = _listed(parts[1:]) if atom.label == "_" else f"({_listed(parts[1:])})"
            return f"{latex_of(parts[0])}{atom.label}{{{scripts}}}"
        case Head.CALL:
            return f"{latex_of(parts[0])}({_listed(parts[1:])})"
        case Head.NORM:
            return rf"\|{latex_of(parts[0])}\|" + f"_{{{latex_of(parts[1])}}}" * bool(parts[1] != 0)
        case Head.INNER:
            return rf"\langle {_listed(parts[:2])} \rangle"
        case Head.MEAN | Head.VARIANCE:
            return _mean(atom)
        case Head.SUM | Head.PRODUCT | Head.SUPREMUM:
            return f"{_OPERATORS[atom.head]}{_range(atom)} ({latex_of(atom.body)})"
        case Head.INTEGRAL:
            first, last, body = map(latex_of, parts)
            return rf"\int_{{{first}}}^{{{last}}} {body} \, d{_listed(atom.bound)}"
        case Head.OPAQUE | Head.ORDERED:
            return _opaque(atom)
    return rf"\mathbf{{1}}[{_event(atom)}]"


def _opaque(atom: Atom) -> str:
    """Its label keeps the kind of node that it was, and then that node's text and marks."""
    kind, text, *marks = (*atom.label.split(" "), "")
    parts = [latex_of(part) for part in atom.parts if part != 0]
    if (kind, text) in _FORMS and len(parts) == _FORMS[kind, text].count("{}"):
        return _FORMS[kind, text].format(*parts)
    if (kind, text) == ("call", "scripted") and len(parts) == 1:
        return f"({parts[0]})" + "".join(_RAISED.get(mark, "") for mark in marks)
    if kind in ("call", "operator") and text.isalpha() and text != "scripted":
        return rf"\operatorname{{{text}}}({', '.join(parts)})"
    return " ".join(parts) or r"\cdot"


def _name(atom: Atom) -> str:
    text = atom.letter
    if len(text) > 1:
        text = f"\\{text}" if text in LETTERS else rf"\mathrm{{{text}}}"
    for mark in atom.marks:
        if command := _FONTS.get(mark, mark if mark in ACCENTS else ""):
            text = f"\\{command}{{{text}}}"
    return text + "".join(_RAISED.get(mark, "") for mark in atom.marks)


def _event(event: Expr) -> str:
    if own := comparison_of(event):
        return comparison_latex(own)
    if not isinstance(event, Atom):
        return ", ".join(map(_event, event.args)) if event.is_Mul else latex_of(event)
    if event.is_a(Head.BETWEEN):
        index, first, last = map(latex_of, event.parts)
        return rf"{first} \le {index} \le {last}"
    if event.label in PREDICATES:
        return PREDICATES[event.label].format(*map(latex_of, event.parts))
    if event.is_a(Head.HOLDS):
        return f" {_RELATIONS.get(event.label, '')} ".join(map(latex_of, event.parts))
    return latex_of(event)


def _range(binder: Atom) -> str:
    if ends := limits(binder):
        return f"_{{{_listed(binder.bound)} = {latex_of(ends[0])}}}^{{{latex_of(ends[1])}}}"
    is_bare = binder.parts[0] == ANYWHERE
    return f"_{{{_listed(binder.bound) if is_bare else _event(binder.parts[0])}}}"


def _mean(mean: Atom) -> str:
    subscript, given, body = mean.parts
    is_probability = mean.is_a(Head.MEAN) and is_event(body)
    sign = r"\Pr" if is_probability else r"\mathbb{E}"
    sign = r"\operatorname{Var}" if mean.is_a(Head.VARIANCE) else sign
    drawn = rf"{_listed(mean.bound)} \sim " * bool(mean.bound)
    below = f"_{{{drawn}{latex_of(subscript)}}}" * (subscript != 0)
    condition = rf" \mid {_event(given)}" * (given != 1)
    return f"{sign}{below}[{_event(body) if is_probability else latex_of(body)}{condition}]"
