"""Read `% symbounds: margin rho=\\gamma` comments, and find the formula that each governs."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from symbounds.core.errors import InputError
from symbounds.latex.read.clauses import clauses
from symbounds.manuscript.sources.drafts import DIRECTIVE
from symbounds.manuscript.sources.formulas import Directive, Formula
from symbounds.manuscript.sources.spans import Span

_NAME_AND_EQUALS = re.compile(r"(?:^|(?<=[\s,;]))([A-Za-z]\w*)\s*=")
_ORDER = re.compile(r"[<>≤≥⩽⩾≦≧≈]|\\(?:[lg]eq?q?|[lg]eqslant|[lg]t|approx)(?![a-zA-Z])")
_STRUCTURE = re.compile(r"[(\[]|\\(?:[dt]?frac|sqrt|log|ln|exp|over|sum)")


def read_directive(comment: Span, expand: Callable[[str], str]) -> Directive:
    """The directive in a comment, with the author's macros expanded in its notation."""
    text = DIRECTIVE.sub("", comment.text, count=1).removesuffix("-->").removesuffix("%%").strip()
    if re.match(r"ignore\b", text, re.IGNORECASE):
        return Directive(comment, ignore=True)
    if assumption := re.match(r"assume\b(?!\()(.*)", text, re.IGNORECASE | re.DOTALL):
        return Directive(comment, assumed=_fact(assumption[1], expand))
    theorem, *assignments = _NAME_AND_EQUALS.split(_masked(text))
    notation = {}
    for name, value in zip(assignments[::2], assignments[1::2], strict=True):
        latex = value.replace("\0", "=").strip().rstrip(",;").strip("$ ")
        if not latex:
            raise InputError(f"nothing follows {name}=")
        if name in notation:
            raise InputError(f"{name} is given twice")
        notation[name] = expand(latex)
    theorem = re.sub(r"\s*\+\s*", "+", theorem.replace("\0", "=")).strip(" ,;\n")
    if not theorem and not notation:
        raise InputError("it is empty; give `ignore`, `assume`, a theorem, or notation such as m=n")
    return Directive(comment, theorem or None, notation)


def _fact(text: str, expand: Callable[[str], str]) -> str:
    """What follows `assume`: relations, or plain words such as "independent"."""
    latex = expand(text.replace("$", " ").lstrip(": "))
    if re.fullmatch(r"[^\W\d_]{3}[\w\s.,-]*|i\.i\.d.*", latex):
        return latex
    if not any(clause.relations and all(clause.members) for clause in clauses(latex)):
        raise InputError(r"`assume` needs a relation, such as x \ge 0")
    return latex


def _masked(text: str) -> str:
    """The text with the equals signs inside brackets hidden, as in `\\sum_{ i=1 }` or `vc(d=3)`."""
    level, characters = 0, []
    for character in text:
        level = max(0, level + (character in "{([") - (character in "})]"))
        characters.append("\0" if character == "=" and level > 0 else character)
    return "".join(characters)


def governed(formulas: Sequence[Formula], adjacent: bool) -> int | None:
    """Which of the formulas after a directive it speaks of.

    A theorem's sentence often has `$1-\\delta$` or `$\\rho>0$` before its bound, so a small inline
    formula is chosen only if it is `adjacent` to the comment or nothing better follows.
    """
    relations = [
        index
        for index, formula in enumerate(formulas)
        if _ORDER.search(formula.text) or "=" in formula.text
    ]
    if adjacent and relations[:1] == [0]:
        return 0
    likely = (index for index in relations if _looks_like_a_claim(formulas[index]))
    return next(likely, relations[0] if relations else None)


def _looks_like_a_claim(formula: Formula) -> bool:
    return formula.display or bool(_ORDER.search(formula.text) and _STRUCTURE.search(formula.text))


def with_directive(formula: Formula, directive: Directive) -> Formula:
    """A formula under one more directive. Several comments in a row add up."""
    if earlier := formula.directive:
        directive = Directive(
            directive.span,
            directive.theorem or earlier.theorem,
            {**earlier.notation, **directive.notation},
            directive.ignore or earlier.ignore,
        )
    return replace(formula, directive=directive)
