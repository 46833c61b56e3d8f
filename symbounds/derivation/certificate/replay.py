"""Proofs of the steps that keep their setting, and work on the formulas alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import sympy

from symbounds.coq.scope import Scope
from symbounds.coq.statements import is_inner
from symbounds.core.statement import Form
from symbounds.derivation.certificate.inequalities import inequality_proof
from symbounds.derivation.certificate.numbers import exact_values
from symbounds.derivation.certificate.script import Fact, Goal, introduce
from symbounds.derivation.steps import Step
from symbounds.verification import tie

Replay = Callable[[Step, Goal, Sequence[Fact]], Iterable[str]]


def from_facts(
    goal: Goal,
    facts: Sequence[Fact],
    *finish: str,
    prepare: Iterable[str] = (),
    level: str = "same_level",
) -> Iterator[str]:
    """The usual proof: apply the premises, pass to one sample, and finish there."""
    yield from goal.start()
    yield goal.ranges(fixed=True)
    yield from prepare
    for fact in facts:
        yield from goal.apply(fact)
    yield from goal.on_one_sample([fact.name for fact in facts if not fact.is_sure], level)
    yield goal.ranges()
    for fact in facts:
        yield from goal.at_member(fact)
    yield from finish or [f"conclude {facts[0].name}."]


def theorem(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterable[str]:
    return tie.stated(replace(step.statement, name=step.arguments["name"])).proof


def lemma(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterator[str]:
    yield from goal.start()
    yield "auto using vc_dimension_le."


def restate(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterable[str]:
    """The claim is the premise's, up to the rules of arithmetic."""
    return from_facts(goal, facts[:1])


def rename(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterable[str]:
    symbols, families = step.arguments["symbols"], step.arguments["families"]
    return from_facts(goal, [replace(facts[0], values=symbols, families=families)])


def specialise(
    step: Step, goal: Goal, facts: Sequence[Fact], *finish: str, level: str = "same_level"
) -> Iterator[str]:
    """Apply the premise to the values. A quantity's value is a guard, to be rewritten with."""
    fact = replace(facts[0], values=step.arguments["values"])
    old, new = fact.statement, step.statement
    given = [s for s in fact.values if s in old.meanings]
    guards = {
        s: goal.scope.printer.relation(sympy.Eq(s, new.given[s], evaluate=False)) for s in given
    }
    early = [s for s in given if not (new.copies or is_inner(new, sympy.Eq(s, 0, evaluate=False)))]

    def rewriting(symbols: Iterable[sympy.Symbol]) -> str:
        return " ".join(f"use_value ({guards[s]}) {fact.name}." for s in symbols)

    known = () if finish else exact_values(old, fact.values, goal.old_scope(fact).printer)
    fact = replace(fact, reading=rewriting(early))
    late = rewriting(s for s in given if s not in early)
    last = finish or [f"conclude {fact.name}."]
    return from_facts(goal, [fact], late, *last, prepare=known, level=level)


def assume(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterator[str]:
    """The conditions that were dropped follow from the others."""
    new = step.statement
    dropped = [c for c in facts[0].statement.conditions if c not in new.conditions]
    outer = [c for c in dropped if not (new.copies or is_inner(new, c))]
    proofs = (inequality_proof(c, new.domain, goal.scope.printer) for c in outer)
    return from_facts(goal, facts, prepare=(line for proof in proofs for line in proof))


def weaken(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterator[str]:
    old, new = facts[0].statement, step.statement
    sides = (new.bound, old.bound) if old.form is Form.COMPLEMENT else (old.bound, new.bound)
    relation = (sympy.Eq if step.arguments["equal"] else sympy.Le)(*sides, evaluate=False)
    meanings = {**old.meanings, **new.meanings}
    printer = Scope(replace(new, meanings=meanings)).printer
    proof = inequality_proof(relation, old.domain, printer)
    early = [goal.ranges(old, fixed=True)]
    if old.threshold is not None:
        return from_facts(goal, facts, prepare=[*early, *proof])
    return from_facts(goal, facts, goal.ranges(old), *proof, "lra.", prepare=early)


def to_tail(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterable[str]:
    return from_facts(goal, facts, prepare=["apply confidence_below_one. intro."])


def least(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterable[str]:
    """The claim follows from several by cases: on a sign, or on which bound is least."""
    return from_facts(goal, facts, "by_cases.")


def substitute(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterator[str]:
    """A lemma that does not depend on the sample may also be needed for the outer assumptions."""
    outer, bound = facts
    settings = (outer.statement, bound.statement)
    varies = goal.statement.copies or bound.statement.uniform or not bound.is_sure
    early = not (varies or bound.statement.random(bound.statement.left + bound.statement.bound))
    by = f"(first [ through {bound.name} | assumed ])" if early else "assumed"
    yield from goal.start()
    yield goal.ranges(*settings, fixed=True)
    if early or not bound.is_sure:
        yield from goal.apply(bound)
    yield from goal.apply(outer, by)
    level = f"first [ through {bound.name} | same_level ]" if early else "same_level"
    yield from goal.on_one_sample([fact.name for fact in facts if not fact.is_sure], level)
    if bound.is_sure and not early:
        yield from goal.apply(bound)
    yield goal.ranges(*settings)
    yield from goal.at_member(bound)
    yield from goal.at_member(outer, by)
    yield f"put_bound {bound.name} {outer.name}. conclude {outer.name}."


def expectation(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterator[str]:
    yield from goal.start()
    yield from goal.apply(facts[0])
    yield introduce(goal.claim.inner)
    yield f"take_expectations {facts[0].name}."
