"""A derivation as a Coq file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from textwrap import fill

from symbounds.catalog.entries import Entry
from symbounds.catalog.steps import logic_lemmas
from symbounds.catalog.steps.range_lemmas import RANGES
from symbounds.catalog.vocabulary.hypotheses import SOME_EXAMPLE
from symbounds.coq.batch import BatchLemma
from symbounds.coq.checking import header
from symbounds.coq.coq_text import CoqPrinter, NotWrittenError, wrapped
from symbounds.core.plain import plain
from symbounds.derivation.certificate.numbers import bits_for, bounds_on_parts, literal
from symbounds.derivation.certificate.replay import ReplayWriter, application
from symbounds.derivation.evaluation import Value
from symbounds.derivation.rules.parameters import specialise
from symbounds.derivation.rules.weakening import with_looser_bound
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied, quantified
from symbounds.derivation.tactics.closing import closed
from symbounds.derivation.tactics.opened import Opened
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.statements.limits import subject
from symbounds.statements.setting import Z
from symbounds.statements.shape import Form
from symbounds.statements.view import concept_of
from symbounds.terms.definedness import conditions_of
from symbounds.terms.sorts import match
from symbounds.terms.substitution import fresh
from symbounds.terms.sympy_view import is_comparison
from symbounds.terms.tree import REAL, Term, Variable
from symbounds.verification import tie
from symbounds.verification.witness import NO_EXAMPLE, nonvacuous

_REMARKS = {
    "derived": "The derived bound.",
    "enclosure": "The value of its right-hand side.",
    "instance": "The bound at these values.",
    "defined": "Each root, logarithm and divisor is within its domain.",
    "nonvacuous": "The assumptions can hold together.",
}


@dataclass(frozen=True)
class Certificate:
    """A Coq file, which proves nothing until `verify` has accepted it.

    `not_certified` says which parts have no proof in it, so that `verify` will reject it,
    unless they are steps of arithmetic that Coq's own search happens to find.
    `rests_on` names the user's lemmas, which are premises of its theorems.
    """

    lemmas: tuple[BatchLemma, ...]
    cited: tuple[str, ...]
    rests_on: tuple[str, ...]
    not_certified: tuple[str, ...]
    remarks: tuple[str, ...]

    @property
    def text(self) -> str:
        theorems = [lemma.name for lemma in self.lemmas if lemma.keyword == "Theorem"]
        notes = [
            "Check it with `symbounds verify`. The words of its statements are defined in the"
            " library's Definitions*.v and CertificateTerms.v.",
            *(f"The unproved lemma {name} is a premise of the theorems." for name in self.rests_on),
        ]
        opening = "\n\n    ".join([header(theorems), *(_wrapped(note) for note in notes)])
        pairs = zip(self.remarks, self.lemmas, strict=True)
        parts = (
            f"(** {_wrapped(remark)} *)\n" * bool(remark) + str(lemma) for remark, lemma in pairs
        )
        return "\n".join([f"(** {opening} *)\n", tie.preamble(self.cited), *parts])

    def __str__(self) -> str:
        return self.text


def export(step: Step, value: Value | None = None) -> Certificate:
    """The certificate of a derivation and, if one is given, of its value."""
    writer = _CertificateWriter()
    for number, part in enumerate(step.walk(), 1):
        name = "derived" if part is step else f"step_{number}"
        how = (
            f"theorem [{part.presentation.name}]"
            if part.rule == "theorem"
            else f"rule [{part.rule}]"
        )
        writer.add(name, partial(writer.replay.state, part.theorem, name), f"By the {how}.")
    writer.add_defined(step)
    writer.add_example(writer.add_value(step, value) if value else step)
    lemmas = [
        replace(x, keyword="Theorem") if x.name in _REMARKS else x for x in writer.replay.lemmas
    ]
    return Certificate(
        tuple(lemmas),
        tuple(dict.fromkeys(writer.replay.cited)),
        step.statement.rests_on,
        (*writer.gaps, *(f"{name}: {gap}" for name, gap in writer.replay.gaps.items())),
        tuple(writer.remarks.get(lemma.name, "") for lemma in lemmas),
    )


def entry_lemmas(entry: Entry) -> list[BatchLemma]:
    """All that Coq must accept for an entry to count as proved."""
    step, writer = (
        Step("theorem", kernel.cite(entry.citation), entry.presentation),
        _CertificateWriter(),
    )
    writer.add_defined(step, with_limits=True)
    writer.add_example(step)
    return [tie.stated(entry.citation), *writer.replay.lemmas]


class _CertificateWriter:
    def __init__(self) -> None:
        self.replay = ReplayWriter()
        self.remarks: dict[str, str] = {}
        self.gaps: list[str] = []

    def add(self, name: str, write: Callable[[], object], remark: str = "") -> None:
        """A lemma whose proof may turn out not to be one that can be written."""
        try:
            write()
        except NotWrittenError as error:
            self.gaps.append(f"{name}: {error}")
            self.replay.lemmas.append(replace(NO_EXAMPLE, name=name))
            remark = f"{remark} NOT CERTIFIED."
        self.remarks[name] = " ".join(filter(None, [_REMARKS.get(name), remark]))

    def add_defined(self, step: Step, *, with_limits: bool = False) -> None:
        self.add("defined", lambda: self.replay.state(_defined(step, with_limits), "defined"))

    def add_example(self, step: Step) -> None:
        lemmas = self.replay.lemmas
        self.add(
            "nonvacuous", lambda: lemmas.append(nonvacuous(step.theorem.hypotheses, step.reading))
        )

    def add_value(self, step: Step, value: Value) -> Step:
        """The enclosure, and the bound with its safe end as the right-hand side."""
        at_values = specialise(step, dict(value.values))
        shape = at_values.reading.shape
        number = (
            shape.claim.parts[1]
            if shape.chance is None or shape.form is Form.CONFIDENCE
            else shape.chance
        )
        self.add("enclosure", lambda: self._enclosure(number, value))
        self.add("instance", lambda: self._instance(at_values, number, value))
        return at_values

    def _enclosure(self, number: Term, value: Value) -> None:
        printer = CoqPrinter()
        claim = f"{literal(value.lower)}\n  <= {printer.write(number)}\n  <= {literal(value.upper)}"
        parts = bounds_on_parts(number, printer, value.digits)
        proof = [*(f"{wrapped(part)}." for part in parts), f"number {bits_for(value.digits)}."]
        self.replay.lemmas.append(BatchLemma("enclosure", claim, proof))

    def _instance(self, step: Step, number: Term, value: Value) -> None:
        """The kernel loosens the bound to a variable, for which Coq then takes the decimal."""
        opened, is_lower = Opened.of(step), step.statement.form is Form.COMPLEMENT
        end = fresh(Variable("end", REAL), opened.variables)
        ordered = end <= number if is_lower else number <= end
        theorem = closed(with_looser_bound(step, opened.assuming(ordered), end))
        general, printer = self.replay.state(theorem, "at_any_end"), CoqPrinter()
        printer.names[end] = literal(value.safe)
        variables = [variable for variable in general.arguments if variable != end]
        hypotheses = [term for term in theorem.hypotheses if term != ordered]
        proofs = {term: f"given{k}" for k, term in enumerate(hypotheses, 1)}
        statement = printer.statement(variables, hypotheses, theorem.conclusion)  # type: ignore[arg-type]
        names = " ".join([*map(printer.write, variables), *proofs.values()])
        proofs[ordered] = f"(proj{1 if is_lower else 2} enclosure)"
        proof = [f"intros {names}.", f"exact {application(general, printer, proofs)}."]
        self.replay.lemmas.append(
            BatchLemma("instance", statement, [wrapped(line) for line in proof])
        )


def _defined(step: Step, with_limits: bool) -> Theorem:
    """That every part of a statement is defined, and each quantity within the limits it shows."""
    opened = Opened.of(step).assuming(SOME_EXAMPLE(Z))
    goals = conditions_of(opened.stated, inside_atoms=True)
    facts = []
    if with_limits:
        knowledge = opened.knowledge()
        fits = ((lemma, match(subject(lemma), opened.left)) for lemma in RANGES.trivial)
        facts = [fact for lemma, values in fits for fact in knowledge.instances(lemma, values)]
        goals += (
            goal
            for term in step.reading.terms.values()
            if concept_of(term)
            for goal in step.reading.limits(term).claims(term)
        )
    knowledge, theorem = opened.knowledge(None, *facts), applied(logic_lemmas.TRUTH)
    for goal in reversed(goals):
        if (proof := knowledge.prove(goal)) is None:
            shown = plain(opened.shown(goal)) if is_comparison(goal) else "a whole number"
            raise NotWrittenError(f"it needs {shown}, which could not be proved")
        theorem = applied(logic_lemmas.AND_BOTH, proof, theorem)
    guards = [term for term in opened.assumed if opened.is_inner(term)]
    inner = [variable for variable in (opened.sample, *opened.ranging) if variable]
    outer = tuple(term for term in opened.assumed if term not in guards)
    return kernel.under(outer, quantified(theorem, inner, guards))


def _wrapped(remark: str) -> str:
    return fill(remark, 76, subsequent_indent="    ")
