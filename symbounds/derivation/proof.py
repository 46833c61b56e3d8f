"""A derivation as numbered lines, each a whole statement with its reason."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from symbounds.derivation.steps import Step
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.statements import inequality_latex

_NAMES = ("Rademacher", "VC", "PAC-Bayes-kl", "PAC-Bayes")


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


def main_line(step: Step) -> list[Step]:
    """The steps from the first theorem to this one, each the first premise of the next."""
    chain = [step]
    while chain[-1].premises:
        chain.append(chain[-1].premises[0])
    return chain[::-1]


def spine(step: Step) -> list[Step]:
    """The main line of the argument. Bookkeeping is folded into the step before it."""
    shown: list[Step] = []
    for link in main_line(step):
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
    return "by " + ", ".join(cited(reason) for reason in reasons)


def _lemma_reasons(lemma: Step) -> Iterator[str]:
    return (
        s.reason for s in lemma.walk() if s.reason and (not s.premises or s.rule == "expectation")
    )


def cited(title: str) -> str:
    """A title as it follows "by"."""
    first, _, rest = title.partition(" ")
    if first.endswith("'s") or first[0].islower():
        return title
    if not rest:
        return title.lower()
    if first in ("The", "A"):
        return f"{first.lower()} {rest}"
    return f"the {title}" if first in _NAMES else f"the {title[0].lower()}{title[1:]}"
