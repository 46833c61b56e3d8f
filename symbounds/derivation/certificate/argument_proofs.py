"""Coq's proof of a claim that was shown by way of others. Each of those is a step of arithmetic."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import sympy

from symbounds.algebra.reductions import Concavity, Contraposition, Induction, Method, Through
from symbounds.coq.batch import BatchLemma
from symbounds.coq.coq_text import CoqPrinter, in_reading_order, wrapped
from symbounds.derivation.certificate.arithmetic_proofs import Arithmetic, arithmetic_lemma
from symbounds.derivation.certificate.evidence.smoothness import Smoothness
from symbounds.derivation.certificate.evidence.term_reading import gap_of
from symbounds.derivation.certificate.replay import Proofs, StatedTheorem, application
from symbounds.terms.logic import EQUAL
from symbounds.terms.substitution import abstract, apply, exchange, fresh, substitute
from symbounds.terms.tree import (
    ABOVE,
    AT_LEAST,
    AT_MOST,
    BELOW,
    IS_INTEGER,
    REAL,
    Application,
    Number,
    Term,
    Variable,
)

_OPPOSITE = {AT_MOST: ABOVE, BELOW: AT_LEAST, AT_LEAST: BELOW, ABOVE: AT_MOST}


def argued_lemmas(
    facts: Sequence[Term], goal: Term, method: Method, read: Callable[[sympy.Basic], Term]
) -> list[Arithmetic]:
    """The steps of arithmetic, which have names, and last the goal itself."""
    writer = _ArgumentWriter(facts, goal, read)
    names = " ".join([*map(writer.printer.name, writer.variables), *writer.given.values()])
    statement = writer.printer.statement(writer.variables, facts, goal)
    proof = [wrapped(f"{line}.") for line in (f"intros {names}", *writer.tactics(method))]
    return [*writer.steps, Arithmetic(BatchLemma("", statement, proof), [], "")]


class _ArgumentWriter:
    """Each method gives tactics. `lra` only puts together what the `steps` have shown."""

    def __init__(
        self, facts: Sequence[Term], goal: Term, read: Callable[[sympy.Basic], Term]
    ) -> None:
        self.printer, self.steps = CoqPrinter(), list[Arithmetic]()
        self.variables = in_reading_order(goal.variables.union(*(f.variables for f in facts)))
        self.given = {fact: f"given{number}" for number, fact in enumerate(facts, 1)}
        self._goal, self._read = goal, read
        self._applied: dict[tuple[object, ...], str] = {}

    def tactics(self, method: Method) -> list[str]:
        match method:
            case Through(lemma):
                return self._through(self._read(lemma))
            case Contraposition(condition):
                return self._contraposition(self._read(condition))
            case Concavity(symbol, low, high):
                return self._concavity(*map(self._read, (symbol, low, high)))
            case Induction(total, start):
                return self._induction(self._read(total), start, int(total.limits[0][1]))

    def _shown(self, facts: Proofs, goal: Term) -> str:
        """A proof term: one of the facts, or a new step applied to them."""
        key = goal, *facts.items()
        if goal not in facts and key not in self._applied:
            step, name = arithmetic_lemma([*facts], goal), f"arithmetic_{len(self.steps) + 1}"
            self.steps.append(step._replace(lemma=replace(step.lemma, name=name)))
            stated = StatedTheorem(name, step.atoms, [*facts])
            self._applied[key] = application(stated, self.printer, facts)
        return facts.get(goal) or self._applied[key]

    def _through(self, lemma: Term) -> list[str]:
        return [
            f"pose proof {self._shown(self.given, lemma)} as shown",
            f"exact {self._shown({**self.given, lemma: 'shown'}, self._goal)}",
        ]

    def _contraposition(self, condition: Term) -> list[str]:
        others = {fact: name for fact, name in self.given.items() if fact != condition}
        denial = _denied(self._goal)
        cases = " \\/ ".join(map(self.printer.write, (self._goal, denial)))
        return [
            f"assert (cases : {cases}) by (clear; lra)",
            "destruct cases as [holds | denial]; [exact holds |]",
            f"pose proof {self._shown({**others, denial: 'denial'}, _denied(condition))} as fails",
            f"exfalso; clear - fails {self.given[condition]}; lra",
        ]

    def _concavity(self, symbol: Term, low: Term, high: Term) -> list[str]:
        assert isinstance(symbol, Variable)
        point = fresh(Variable("point", REAL), self.variables)
        gap, name = substitute(gap_of(self._goal), {symbol: point}), self.printer.name(point)
        others = self._without(symbol)
        on = {**others, low <= point: "after", point <= high: "before"}
        inside = {**others, low < point: "after", point < high: "before"}
        steady, _ = Smoothness(partial(self._shown, on), self.printer, point, name, False).of(gap)
        derivative = Smoothness(partial(self._shown, inside), self.printer, point, name, True).of
        smooth, slope = derivative(gap)
        bends, bend = derivative(slope)
        falls = f"falls_by {bends} {self._shown(inside, bend <= 0)}"
        terms = abstract(point, gap), abstract(point, slope), low, high, symbol
        arguments = [
            *map(self.printer.argument, terms),
            *(self._shown(self.given, limit) for limit in (low <= symbol, symbol <= high)),
            *(f"(fun {name} after before => {proof})" for proof in (steady, smooth, falls)),
        ]
        ordered = {**others, low <= high: self._shown(self.given, low <= high)}
        ends = (self._shown(ordered, substitute(self._goal, {symbol: x})) for x in (low, high))
        return [
            f"generalize (least_at_an_end {' '.join(arguments)}) {' '.join(ends)}",
            "cbv beta; clear; lra",
        ]

    def _induction(self, total: Term, start: sympy.Integer, lowest: int) -> list[str]:
        formula, lower, end = total.parts
        assert isinstance(end, Variable)
        count, first = int(start) - lowest + 1, self._read(start)
        so_far, last = (fresh(Variable(name, REAL), self.variables) for name in ("sum", "last"))
        claim = substitute(exchange(self._goal, {total: so_far}), {end: last})
        later = substitute(claim, {last: last + 1, so_far: so_far + apply(formula, last + 1)})
        base = substitute(claim, {last: first, so_far: _first_terms(formula, lower, count)})
        onward = {**self._without(end), IS_INTEGER(last): "is_whole", first <= last: "after"}
        growth = (EQUAL if claim.is_a(EQUAL) else AT_MOST)(gap_of(claim), gap_of(later))
        terms = " ".join(map(self.printer.argument, (formula, lower)))
        names = f"{self.printer.name(last)} {self.printer.name(so_far)}"
        return [
            f"apply (by_induction (fun {names} => {self.printer.write(claim)}) {terms} {count}"
            f" {self.printer.argument(first)}); [cbn; lra | integer | integer | ..]",
            f"exact {self._shown(self.given, first <= end)}",
            f"exact {self._shown(self._without(end), base)}",
            f"intros {names} is_whole after; generalize {self._shown(onward, growth)}",
            "cbv beta; clear; lra",
        ]

    def _without(self, variable: Variable) -> dict[Term, str]:
        return {fact: name for fact, name in self.given.items() if variable not in fact.variables}


def _denied(comparison: Term) -> Term:
    assert isinstance(comparison, Application)
    return _OPPOSITE[comparison.operator](*comparison.parts)


def _first_terms(formula: Term, lower: Term, count: int) -> Term:
    """As Coq's `first_terms` spells them."""
    if not count:
        return Number(0)
    return apply(formula, lower) + _first_terms(formula, lower + 1, count - 1)
