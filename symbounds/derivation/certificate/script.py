"""The parts from which the proof of any step is put together.

A proof introduces the statement's variables, applies the lemmas of the step's premises to terms
in those variables, and then compares the claims on one sample. None of this is trusted.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import sympy

from symbounds.coq.scope import Binder, Scope
from symbounds.coq.statements import (
    Layer,
    Proposition,
    mentions,
    proposition,
    proposition_in,
    sample_law,
)
from symbounds.coq.terms import Term
from symbounds.core.statement import Form, Statement
from symbounds.verification.tie import at_copy

PROBABILISTIC = (Form.TAIL, Form.COMPLEMENT, Form.CONFIDENCE)


@dataclass(frozen=True)
class Fact:
    """A premise's lemma, and the terms that its variables take.

    A variable that none of `values`, `families` and `objects` mentions keeps its name. `objects`
    is Coq text by family and kind, and `reading` holds tactics that restate the result.
    """

    name: str
    lemma: str
    statement: Statement
    values: Mapping[sympy.Symbol, sympy.Expr] = field(default_factory=dict)
    families: Mapping[str, str] = field(default_factory=dict)
    objects: Mapping[tuple[str, str], str] = field(default_factory=dict)
    reading: str = ""

    @cached_property
    def claim(self) -> Proposition:
        return proposition(self.statement)

    @property
    def is_sure(self) -> bool:
        return self.statement.form not in PROBABILISTIC


class Goal:
    """The statement that a step must prove. Each method gives lines of its proof."""

    def __init__(self, statement: Statement, bound: str | None = None) -> None:
        self.statement = statement
        self.scope = Scope(statement)
        self.claim = proposition_in(self.scope, bound)

    def real(self, expr: sympy.Expr) -> str:
        return self.scope.real(expr).argument

    def start(self) -> Iterator[str]:
        """Introduce what is fixed and assumed."""
        yield f"{introduce(self.claim.outer)} open_assumptions."
        if self.statement.form in (Form.TAIL, Form.COMPLEMENT):
            yield "as_confidence."
        elif self.claim.conclusion.startswith("forall s :"):
            yield "intro s."

    def apply(self, fact: Fact, by: str = "assumed") -> Iterator[str]:
        """State a premise for our variables, and meet its assumptions."""
        binders = fact.claim.outer.binders
        arguments = [self._argument(fact, binder) for binder in binders]
        # The types of the objects depend on the sample size, so that is respelled before them.
        numbers = max(k for k, b in enumerate(binders) if not b.kind or b.kind == "index") + 1
        resize = self._resize(fact)
        first = len(arguments) if not resize else numbers
        yield from self._unbound(fact)
        yield f"pose proof ({' '.join([fact.lemma, *arguments[:first]])}) as {fact.name}."
        if resize:
            yield f"{resize} specialize ({' '.join([fact.name, *arguments[first:]])})."
        if any(mentions(argument, "whole") for argument in arguments):
            yield f"read_wholes_in {fact.name}."
        yield f"{fact.reading} {discharge(fact.claim.outer, fact.name, by)}".strip()
        if fact.statement.form in (Form.TAIL, Form.COMPLEMENT):
            yield f"as_confidence_in {fact.name}."

    def on_one_sample(
        self, likely: Sequence[str], level: str = "same_level", inner: Layer | None = None
    ) -> Iterator[str]:
        """Pass to one sample and one member, at which all the likely facts hold."""
        layer = self.claim.inner if inner is None else inner
        if not likely:
            yield introduce(layer)
        else:
            *others, both = likely
            pattern = both
            for name in reversed(others):
                both, pattern = (
                    f"(with_confidence_and _ _ _ _ _ {name} {both})",
                    f"[{name} {pattern}]",
                )
            yield f"apply (confidence_step _ _ _ _ _ {both}); [{level} |]."
            yield f"clear {' '.join(likely)}. intros s {pattern}. {introduce(layer)}".strip()
        if inner is None and self.statement.copies:
            names = " ".join(likely)
            yield f"revert {names}. {at_copy(self.statement)} intros {names}."

    def at_member(self, fact: Fact, by: str = "assumed") -> Iterator[str]:
        """Read a fact at the sample and the member in hand."""
        inner = fact.claim.inner
        sample = ["s"] * fact.claim.conclusion.startswith("forall s :")
        arguments = [*sample, *(self._inner_argument(fact, binder) for binder in inner.binders)]
        if arguments:
            yield f"specialize ({' '.join([fact.name, *arguments])})."
        wholes = f"read_wholes_in {fact.name}." * any(mentions(a, "whole") for a in arguments)
        yield " ".join(filter(None, [wholes, fact.reading, discharge(inner, fact.name, by)]))

    def ranges(self, *others: Statement, fixed: bool = False) -> str:
        """Note the ranges of the quantities in the bounds, or only of the `fixed` ones."""
        terms = []
        for statement in (self.statement, *others):
            parts = (statement.bound, statement.threshold, *statement.conditions, *statement.given)
            for symbol, use in statement.meanings.items():
                needed = any(part is not None and part.has(symbol) for part in parts)
                varies = bool(statement.random(symbol) or statement.copies)
                if needed and use.lower is not None and varies != fixed:
                    terms.append(Scope(statement).real(symbol).argument)
        return " ".join(f"try note_range {term}." for term in dict.fromkeys(terms))

    def old_scope(self, fact: Fact) -> Scope:
        """Prints a premise's expressions as they read once its lemma is applied."""
        numbers = {s: v for s, v in fact.values.items() if s not in fact.statement.meanings}
        reals = {symbol: self.scope.real(value) for symbol, value in numbers.items()}
        counts = fact.statement.counts.intersection(numbers)
        naturals = {symbol: self.scope.printer.natural(numbers[symbol]) for symbol in counts}
        return Scope(fact.statement, reals, naturals)

    def _argument(self, fact: Fact, binder: Binder) -> str:
        term = self._term(fact, binder)
        if not binder.per_copy:
            return term
        copies = self.statement.copies
        index = self.scope.printer.natural(copies.index).text if copies else "_"
        return f"(fun {index} : nat => {term})"

    def _term(self, fact: Fact, binder: Binder) -> str:
        if binder.symbol is not None:
            value = fact.values.get(binder.symbol, binder.symbol)
            printer = self.scope.printer
            return (printer.natural if binder.type.endswith("nat") else printer.real)(
                value
            ).argument
        if (binder.family, binder.kind) in fact.objects:
            return fact.objects[binder.family, binder.kind]
        if binder.family:
            return self.scope.object(fact.families.get(binder.family, binder.family), binder.kind)
        if binder.kind == "last" and not self.statement.copies:
            return self._inner_argument(fact, fact.claim.inner.binders[0])
        return sample_law(self.scope) if binder.kind == "any_law" else binder.name

    def _inner_argument(self, fact: Fact, binder: Binder) -> str:
        return binder.name if binder.symbol is None else self._term(fact, binder)

    def _unbound(self, fact: Fact) -> Iterator[str]:
        """A number that only the premise mentions may be anything."""
        bound = {*self.claim.outer.names}
        for binder in self.scope.binders:
            if binder.name not in bound and binder.type in ("nat", "R"):
                yield f"try pose ({binder.name} := {'1%nat' if binder.type == 'nat' else '1'})."

    def _resize(self, fact: Fact) -> str:
        size = fact.statement.size
        if size.is_Symbol or not size.free_symbols & fact.values.keys():
            return ""
        applied = self.old_scope(fact)
        naturals = {s: Term(f"INR {term.argument}") for s, term in applied.naturals.items()}
        old = Scope(fact.statement, {**applied.values, **naturals}).size
        return f"replace {old} with {self.scope.size} in {fact.name} by same_size."


def introduce(layer: Layer) -> str:
    """Introduce the variables by name, and then the premises."""
    words = [*layer.names, *"?" * len(layer.premises)]
    return f"intros {' '.join(words)}." if words else ""


def discharge(layer: Layer, name: str, by: str) -> str:
    count = len(layer.premises)
    return f"discharge {count}%nat of {name} by {by}." if count else ""
