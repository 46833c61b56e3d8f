"""A derivation as a proof for a paper: a sentence for each idea, on the term that it changes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import sympy

from symbounds.core.symbols import in_order
from symbounds.derivation.proof import cited, main_line
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.opened import Opened
from symbounds.latex.write.class_formulas import construction, unnamed_classes
from symbounds.latex.write.names_and_numbers import text_latex
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.statements import (
    display,
    displayed,
    lead_in,
    listed,
    source_lines,
    width,
)
from symbounds.statements.concepts import Hypothesis, Unproved, Use
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement

_WIDEST = 50
_AUTHORS = re.compile(r"(?:From )?((?:[^,(]+, )*?[^,(]+? and [^ ,]+|[^ ,]+)(?: \((\d{4})\))?")
_PLACE = re.compile(r"(?:Theorem|Lemma|Corollar|Proposition|Chapter|Section)[^,;]*")


def proof_latex(step: Step, notation: Mapping[str, str]) -> str:
    """The body of a `proof` environment, which ends with the whole result."""
    writer = _ProseWriter(step.statement, notation)
    writer.prove(step)
    return writer.text()


def displays_in_proof(step: Step) -> list[tuple[str, Step]]:
    """The proof up to the end of each of its displays, and the step that this one shows."""
    writer = _ProseWriter(step.statement, {})
    writer.prove(step)
    return [("\n".join(writer.pieces[: 2 * at]), one) for at, one in enumerate(writer.shown, 1)]


@dataclass
class _ProseWriter:
    result: Statement
    notation: Mapping[str, str]
    pieces: list[str] = field(default_factory=list)
    """Words and displays in turn."""
    shown: list[Step] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    books: set[str] = field(default_factory=set)
    spellings: dict[Step, Spelling] = field(default_factory=dict)
    on_show: str = ""
    """The last display, if that was of a whole statement and nothing has changed it since."""

    def text(self) -> str:
        return "\n".join([*self.pieces, *filter(None, [source_lines(" ".join(self.words))])])

    def say(self, words: str) -> None:
        self.words.append(words[:1].upper() + words[1:])
        self.on_show = ""

    def show(self, step: Step, words: str, formula: str) -> None:
        self.say(words)
        self.pieces += [source_lines(" ".join(self.words)), formula]
        self.shown.append(step)
        self.words = []

    def state(self, opening: str, step: Step) -> None:
        spelling = self.spelling(step)
        self.show(step, ", ".join([opening, *lead_in(spelling)]) + ",", display(spelling))
        self.on_show = self.pieces[-1]

    def spelling(self, step: Step) -> Spelling:
        if step not in self.spellings:
            self.spellings[step] = Spelling(step.statement, self.notation)
        return self.spellings[step]

    def prove(self, result: Step) -> None:
        first, *rest = main_line(result)
        opening = f"by {self.citations(first)}"
        if rest and rest[0].rule == "specialise" and rest[0].reason:
            first = rest.pop(0)
            opening += f" with {self.choices(first)}"
        self.state(opening, first)
        self.introduce(self.spelling(first), first.statement.hypotheses)
        for step in rest:
            self.explain(step, self.spelling(step.premises[0]), self.spelling(step))
        if self.on_show != display(self.spelling(result)):
            self.state("altogether", result)

    def explain(self, step: Step, old: Spelling, new: Spelling) -> None:
        if "replaced" in step.arguments:
            self.substitution(step, old, new)
        elif step.rule == "discharge":
            self.change(step, f"by {self.citations(step.premises[1])}", old, new)
        elif len(step.premises) > 1:
            for other in step.premises[1:]:
                self.prove(other)
            opening = "putting this into the earlier bound" if step.rule == "substitute" else ""
            last = self.spelling(step.premises[-1])
            shared = in_order(old.statement.symbols & last.statement.symbols)
            pairs = ((old.write(symbol), last.write(symbol)) for symbol in shared)
            same = [f"where ${ours}$ is ${theirs}$" for ours, theirs in pairs if ours != theirs]
            self.state(", ".join([opening or step.reason, *same]), step)
        elif step.rule == "specialise" and step.reason:
            self.take(self.choices(step))
        elif step.rule == "rename":
            names = ((old.write(a), new.write(b)) for a, b in step.arguments["names"].items())
            if changes := [
                f"${after}$ for ${before}$" for before, after in names if before != after
            ]:
                self.say(f"from here on, write {listed(changes)}.")
        elif step.reason and step.rule != "rearrange":
            self.change(step, _opening(step, new), old, new)

    def take(self, choices: str) -> None:
        """Choices that follow one another share a sentence."""
        if self.words and self.words[-1].startswith("Now take"):
            self.words[-1] = f"{self.words[-1][:-1]}, and then take {choices}."
        else:
            self.say(f"now take {choices}.")

    def choices(self, step: Step) -> str:
        old, new = self.spelling(step.premises[0]), self.spelling(step)
        return listed([_choice(old, new, *pair) for pair in step.arguments["values"].items()])

    def substitution(self, step: Step, old: Spelling, new: Spelling) -> None:
        """The lemma alone, in the names that it has in this proof."""
        before, lemma = step.premises
        left = old.write(Opened.of(before).shown(step.arguments["replaced"]))
        right = Opened.of(step).shown(step.arguments["by"])
        added = [use for use in new.statement.hypotheses if use not in old.statement.hypotheses]
        unnamed = unnamed_classes(self.result).keys()
        built = (use for use in added if use.concept.formula and unnamed & {*use.families})
        clauses = [f"since {construction(new, use)}" for use in built]
        clauses.append(f"by {self.citations(lemma)}")
        clauses += ["taking expectations"] * any(s.rule == "expectation" for s in lemma.walk())
        if (failure := lemma.statement.failure) is not None:
            clauses.append(f"with probability at least ${new.write(1 - failure)}$")
        sign = "=" if lemma.statement.form is Form.EQUALITY else r"\le"
        self.show(step, ", ".join(clauses) + ",", displayed([left], sign, right, new))
        self.introduce(new, added)
        if failure is not None and old.statement.failure is not None:
            self.say("a union bound joins this event to the earlier one.")

    def introduce(self, spelling: Spelling, hypotheses: Sequence[Use[Hypothesis]]) -> None:
        """What a symbol means that occurs in the proof alone."""
        proved = (use for use in hypotheses if not isinstance(use.concept, Unproved))
        passing = (use for use in proved if not use.symbols <= self.result.symbols)
        if clauses := [spelling.text(use) for use in passing]:
            self.words.append(f"Here we suppose that {listed(clauses, '; ')}.")

    def change(self, step: Step, opening: str, old: Spelling, new: Spelling) -> None:
        """Only the terms of the bound that change, unless the rest of the statement does too."""
        before, after = _terms(old), _terms(new)
        gone = sympy.Add(*(term for text, term in before.items() if text not in after))
        come = sympy.Add(*(term for text, term in after.items() if text not in before))
        if _frame(old) != _frame(new) or 0 in (gone, come) or width(old.write(gone)) > _WIDEST:
            return self.state(opening, step)
        sign = r"\quad \text{becomes} \quad"
        if step.rule == "weaken" and new.statement.form is not Form.COMPLEMENT:
            sign = "=" if step.arguments.get("equal") else r"\le"
        return self.show(step, f"{opening},", displayed([old.write(gone)], sign, come, new))

    def citations(self, step: Step) -> str:
        """The theorems and assumptions that a step rests on, each with where to find it."""
        leaves = {
            leaf.reason: leaf.presentation.source for leaf in step.walk() if not leaf.premises
        }
        return listed([text_latex(cited(t) + self.source(s)) for t, s in leaves.items()])

    def source(self, source: str) -> str:
        """A paper by its authors and year, and a book by its title the first time."""
        reference = source.partition(";")[0]
        if not (found := _AUTHORS.match(reference)):
            return ""
        authors, year = found.groups()
        place = _PLACE.search(reference)
        is_new_book = not year and authors not in self.books
        self.books.add(authors)
        work = reference[found.start(1) : place and place.start()].rstrip(", ")
        parts = (work if is_new_book else authors, year, place and place[0])
        return f" (see {', '.join(filter(None, parts))})"


def _opening(step: Step, spelling: Spelling) -> str:
    """The reason for a step, as a sentence can begin with it."""
    if step.rule == "union":
        union = f"by a union bound over ${spelling.write(step.statement.unions[0].index)}$"
        weights = step.arguments.get("weights")
        return f"{union} with the weights ${spelling.write(weights)}$" if weights else union
    if "entropy" in step.arguments:
        return f"with the entropy ${spelling.write(step.arguments['entropy'])}$ in the integral"
    reason = text_latex(step.reason)
    article, *rest = reason.split()
    if article == "the":
        return f"passing to {reason}" if len(rest) <= 2 else f"since {reason}"
    return f"by {reason}" if article == "a" else reason


def _choice(old: Spelling, new: Spelling, symbol: sympy.Symbol, value: sympy.Expr) -> str:
    name, text = old.write(symbol), new.write(value)
    return f"${text}$ for ${name}$" if value.has(symbol) else f"${name} = {text}$"


def _terms(spelling: Spelling) -> dict[str, sympy.Expr]:
    """By their spelling, since one symbol may stand for the quantities of two classes."""
    return {spelling.write(t): t for t in sympy.Add.make_args(spelling.statement.bound)}


def _frame(spelling: Spelling) -> tuple[object, ...]:
    statement = spelling.statement
    assumed = [use for use in statement.hypotheses if isinstance(use.concept, Unproved)]
    return (
        statement.form,
        spelling.write(statement.left),
        statement.threshold,
        lead_in(spelling),
        assumed,
    )
