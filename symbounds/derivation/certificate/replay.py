"""The kernel's steps as Coq proof terms: one line here for each of its rules.

None of this is trusted, since Coq checks what it writes.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from symbounds.coq.batch import BatchLemma
from symbounds.coq.coq_text import CoqPrinter, in_reading_order, wrapped
from symbounds.derivation.certificate.arithmetic_proofs import arithmetic_lemma
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.terms.substitution import substitute
from symbounds.terms.tree import Number, Term, Variable
from symbounds.verification import tie

Proofs = Mapping[Term, str]
"""For each hypothesis in scope, the name of its proof."""


class StatedTheorem(NamedTuple):
    """A lemma of the file, and what to apply it to for one theorem of the kernel."""

    name: str
    arguments: Sequence[Term]
    hypotheses: Sequence[Term]


class ReplayWriter:
    """Writes `lemmas` for theorems, each after the ones that it uses.

    `gaps` says, for each step of arithmetic that Coq must search for, why.
    """

    def __init__(self) -> None:
        self.lemmas: list[BatchLemma] = []
        self.cited: list[str] = []
        self.gaps: dict[str, str] = {}
        self._stated: dict[Theorem, StatedTheorem] = {}
        self._by_text: dict[str, str] = {}
        self._uses: Counter[Theorem] = Counter()
        self._numbers = count(1)

    def state(self, theorem: Theorem, name: str) -> StatedTheorem:
        """Write a theorem as a lemma of this name."""
        steps = kernel.premises_first(theorem)
        self._uses = Counter(premise for step in steps for premise in step.premises)
        if theorem.rule is kernel.cite:
            self._lemma_for(theorem)
        self._stated[theorem] = self._written(theorem, name)
        return self._stated[theorem]

    def _written(self, theorem: Theorem, name: str) -> StatedTheorem:
        printer, variables = CoqPrinter(), in_reading_order(theorem.variables)
        statement = printer.statement(variables, theorem.hypotheses, theorem.conclusion)
        proofs = {hypothesis: self._new_name() for hypothesis in theorem.hypotheses}
        term = self._term(theorem, printer, proofs, is_whole=theorem not in self._stated)
        names = " ".join([*map(printer.name, variables), *proofs.values()])
        proof = [*[wrapped(f"intros {names}.")] * bool(names), wrapped(f"exact {term}.")]
        self.lemmas.append(BatchLemma(name, statement, proof))
        return StatedTheorem(name, variables, theorem.hypotheses)

    def _lemma_for(self, theorem: Theorem) -> StatedTheorem:
        if theorem not in self._stated:
            self._stated[theorem] = self._new_lemma(theorem)
        return self._stated[theorem]

    def _new_lemma(self, theorem: Theorem) -> StatedTheorem:
        if theorem.rule is kernel.cite:
            (citation,) = theorem.arguments
            self.cited.append(citation.name)
            name = self._once(tie.stated(citation), f"by_{citation.name}")
            return StatedTheorem(name, in_reading_order(theorem.variables), theorem.hypotheses)
        if theorem.rule is kernel.arithmetic:
            lemma, atoms, gap = arithmetic_lemma(theorem.hypotheses, theorem.conclusion)
            name = self._once(lemma, f"arithmetic_{len(self.lemmas) + 1}")
            if gap:
                self.gaps[name] = gap
            return StatedTheorem(name, atoms, theorem.hypotheses)
        return self._written(theorem, f"fact_{next(self._numbers)}")

    def _once(self, lemma: BatchLemma, name: str) -> str:
        if lemma.statement not in self._by_text:
            self._by_text[lemma.statement] = name
            self.lemmas.append(replace(lemma, name=name))
        return self._by_text[lemma.statement]

    def _new_name(self) -> str:
        return f"given{next(self._numbers)}"

    def _term(
        self, theorem: Theorem, printer: CoqPrinter, proofs: Proofs, is_whole: bool = False
    ) -> str:
        """A proof of the conclusion. `is_whole` asks for its last step, and not for a lemma."""
        rule, arguments, premises = theorem.rule, theorem.arguments, theorem.premises

        def of(premise: Theorem, more: Proofs | None = None) -> str:
            return self._term(premise, printer, {**proofs, **more} if more else proofs)

        if rule is kernel.assume:
            return proofs[theorem.conclusion]
        is_shared = theorem in self._stated or (
            self._uses[theorem] > 1 and rule is not kernel.instantiate
        )
        if not premises or (is_shared and not is_whole):
            return application(self._lemma_for(theorem), printer, proofs)
        if rule is kernel.instantiate:
            return application(self._lemma_for(premises[0]), printer, proofs, *arguments)
        if rule is kernel.under:
            return of(premises[0])
        if rule is kernel.discharge:
            name = self._new_name()
            body = of(premises[0], {arguments[0]: name})
            return f"(fun {name} : {printer.argument(arguments[0])} => {body})"
        if rule is kernel.modus_ponens and premises[0].rule is kernel.discharge:
            name = self._new_name()
            body = of(premises[0].premises[0], {premises[1].conclusion: name})
            return f"(let {name} := {of(premises[1])} in {body})"
        if rule is kernel.modus_ponens:
            return f"({of(premises[0])} {of(premises[1])})"
        if rule is kernel.generalise:
            return f"(fun {printer.declared(arguments)} => {of(premises[0])})"
        if rule is kernel.specialise:
            return f"({of(premises[0])} {printer.argument(*arguments)})"
        assert rule is kernel.rewrite
        old, new = map(printer.argument, premises[0].conclusion.parts)
        motive = printer.argument(*arguments)
        return f"(eq_ind {old} {motive} {of(premises[1])} {new} {of(premises[0])})"


def application(
    lemma: StatedTheorem,
    printer: CoqPrinter,
    proofs: Proofs,
    values: Mapping[Variable, Term] | None = None,
) -> str:
    """A lemma at its arguments and at the proofs of its hypotheses, with values put in."""
    arguments = (substitute(term, values or {}) for term in lemma.arguments)
    texts = (
        printer.argument(x) + "%nat" * (isinstance(x, Number) and x.is_exponent) for x in arguments
    )
    hypotheses = (proofs[substitute(term, values or {})] for term in lemma.hypotheses)
    return f"({' '.join([lemma.name, *texts, *hypotheses])})"
