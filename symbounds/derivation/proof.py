"""A derivation as the lines of a proof."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from symbounds.derivation.steps import Step
from symbounds.latex.write.atoms import text_latex
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.statements import broken, inequality_latex, left_lines, sides, width
from symbounds.statements.shape import Form

_CONTINUING = ("substitute", "weaken")
_ROOM = 60
_NAMES = ("Rademacher", "VC", "PAC-Bayes-kl")


@dataclass(frozen=True)
class Line:
    """One line of a proof: a whole statement, and why it holds."""

    rule: str
    reason: str
    latex: str
    loosens: bool


def lines(step: Step) -> tuple[Line, ...]:
    """The steps that a reader needs, from the first theorem to the result."""
    return tuple(
        Line(s.rule, _reason(s), inequality_latex(Spelling(s.statement)), s.loosens)
        for s in spine(step)
    )


def proof_latex(step: Step, notation: Mapping[str, str]) -> str:
    """An `align*` with a reason on each line."""
    rows, previous = [], None
    for current in spine(step):
        spelling = Spelling(current.statement, notation)
        rows.append(_row(current, spelling, previous))
        previous = spelling
    return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}"


def spine(step: Step) -> list[Step]:
    """The main line of the argument. Bookkeeping is folded into the step before it."""
    chain = [step]
    while chain[-1].premises:
        chain.append(chain[-1].premises[0])
    shown: list[Step] = []
    for link in reversed(chain):
        if link.rule == "rearrange" and link is not step:
            continue
        if link.reason or not shown:
            shown.append(link)
        else:
            shown[-1] = replace(shown[-1], theorem=link.theorem, presentation=link.presentation)
    return shown


def _reason(step: Step) -> str:
    if step.rule not in ("substitute", "discharge"):
        return step.reason
    reasons = dict.fromkeys(_lemma_reasons(step.premises[1]))
    return "by " + ", ".join(_cited(reason) for reason in reasons)


def _lemma_reasons(lemma: Step) -> Iterator[str]:
    return (
        s.reason for s in lemma.walk() if s.reason and (not s.premises or s.rule == "expectation")
    )


def _cited(title: str) -> str:
    """A title as it follows "by"."""
    first, _, rest = title.partition(" ")
    if first.endswith("'s") or first[0].islower():
        return title
    if not rest:
        return title.lower()
    if first in ("The", "A"):
        return f"{first.lower()} {rest}"
    return f"the {title}" if first in _NAMES else f"the {title[0].lower()}{title[1:]}"


def _row(step: Step, spelling: Spelling, previous: Spelling | None) -> str:
    left, sign, _ = sides(spelling)
    continues = previous and step.rule in _CONTINUING and sides(previous)[0] == left
    if continues and step.arguments.get("equal"):
        sign = "="
    head = r"\qquad" if continues else left
    pieces = broken(step.statement.bound, spelling, _ROOM - 6)
    apart = not continues and width(left) + width(pieces[0]) > _ROOM
    body = (
        [*left_lines(spelling, _ROOM), rf"\qquad {sign} {pieces[0]}"]
        if apart
        else [f"{head} {sign} {pieces[0]}"]
    )
    body += [rf"\qquad\qquad {{}} {piece}" for piece in pieces[1:]]
    return (
        " \\\\\n".join(f"  &{row}" for row in body)
        + f"\n    \\tag*{{\\small ({_tag(step, spelling, previous)})}}"
    )


def _tag(step: Step, spelling: Spelling, previous: Spelling | None) -> str:
    reason = text_latex(_reason(step))
    if step.rule == "specialise" and previous:
        values = step.arguments["values"].items()
        pairs = (
            rf"${previous.write(s)} {_becomes(s in v.free_symbols)} {spelling.write(v)}$"
            for s, v in values
        )
        reason = "taking " + ", ".join(pairs)
    failure = step.statement.failure
    if step.statement.form is Form.CONFIDENCE and (
        not previous or previous.statement.failure != failure
    ):
        reason += rf"; with probability ${spelling.write(1 - failure)}$"  # type: ignore[operator]
    return reason


def _becomes(recursive: bool) -> str:
    return r"\to" if recursive else "="
