"""A statement as a Coq proposition. With `terms` and `scope`, this is the trusted printer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import sympy
from sympy.core.relational import Relational

from symbounds.coq.scope import Binder, Scope, symbol_name
from symbounds.core.concepts import Hypothesis, Lemma, Use
from symbounds.core.statement import Form, Statement


@dataclass(frozen=True)
class Layer:
    """Variables and the conditions on them, which stand in front of a claim."""

    binders: tuple[Binder, ...] = ()
    premises: tuple[str, ...] = ()

    def for_all(self, claim: str, separator: str = " ") -> str:
        opening = [f"forall {_declared(self.binders)},"] if self.binders else []
        return separator.join([*opening, *(f"{_guarded(p)} ->" for p in self.premises), claim])

    def for_some(self, claim: str, separator: str = " ") -> str:
        opening = [f"exists {_declared(self.binders)},"] if self.binders else []
        return separator.join([*opening, *(f"{_guarded(p)} /\\" for p in self.premises), claim])

    @property
    def names(self) -> list[str]:
        return [binder.name for binder in self.binders]


@dataclass(frozen=True)
class Proposition:
    """A statement in Coq.

    `outer` is what is fixed and assumed before the sample is drawn; the last `given` of its
    premises only say what value a quantity has. `inner` stands inside the probability,
    before the `claim` on one sample and one member; `conclusion` is all that follows `outer`.
    """

    outer: Layer
    inner: Layer
    claim: str
    conclusion: str
    given: int

    def __str__(self) -> str:
        return self.outer.for_all(self.conclusion, "\n  ")


def proposition(statement: Statement) -> Proposition:
    """What a statement says, in the words of the library's definitions."""
    return proposition_in(Scope(statement))


def proposition_in(scope: Scope, bound: str | None = None) -> Proposition:
    """The scope's statement, perhaps with other text for its bound."""
    statement = scope.statement
    structural = (assumption(scope, use) for use in statement.hypotheses)
    numeric = (
        scope.printer.relation(c) for c in statement.conditions if not is_inner(statement, c)
    )
    premises = [_for_each_copy(scope, premise) for premise in (*structural, *numeric) if premise]
    given = [_for_each_copy(scope, scope.printer.relation(g)) for g in _given(statement, False)]
    inner = _inner_layer(scope)
    bound = bound or scope.real(statement.bound).text
    claim = _claim(scope, bound)
    conclusion = _conclusion(scope, inner, claim, bound)
    return Proposition(
        Layer(scope.binders, (*premises, *given)), inner, claim, conclusion, len(given)
    )


def is_inner(statement: Statement, condition: Relational) -> bool:
    """Whether a condition speaks of something that is chosen after the sample is drawn."""
    quantities = (use for s, use in statement.meanings.items() if condition.has(s))
    symbols = condition.free_symbols.union(*(use.symbols for use in quantities))
    return bool(statement.random(condition) or symbols & set(statement.uniform))


def sample_law(scope: Scope) -> str:
    """The law of the sample. If no hypothesis names one, the claim is about every law."""
    named = (use for use in scope.statement.hypotheses if use.concept.law)
    use = next(named, None)
    return f"({scope.fill(use.concept.law, use)})" if use else scope.fill("«any_law»")


def assumption(scope: Scope, use: Use[Hypothesis]) -> str:
    """A hypothesis as a premise; nothing, if the shape of the statement already says it."""
    if not isinstance(use.concept, Lemma):
        return scope.fill(use.concept.coq, use)
    quantity, (ceiling, *failure) = use.concept.quantity, use.arguments
    if quantity.ceiling and not failure:
        claim = scope.fill(quantity.ceiling.coq, Use(quantity.ceiling, use.families, (ceiling,)))
    else:
        claim = f"{scope.fill(quantity.coq, use)} <= {scope.real(ceiling).text}"
    if failure:
        level = scope.real(failure[0]).argument
        claim = f"with_confidence {sample_law(scope)} {level} (fun s => {claim})"
    elif quantity.random:
        claim = f"(forall s : sample Z {scope.size}, {claim})"
    return f"{scope.fill(quantity.finite, use)} /\\ {claim}" if quantity.finite else claim


def copy_layer(scope: Scope) -> Layer:
    """The number of a copy, with its range.

    A law need not be countably additive, so a statement on infinitely many copies is made for the
    first `last` of them, whatever `last` is. For a probability measure that is the same.
    """
    copies = scope.statement.copies
    if not copies:
        return Layer()
    name = symbol_name(copies.index)
    last = f"INR {scope.fill('«last»')}" if copies.count is None else scope.real(copies.count).text
    range_ = (f"1 <= INR {name}", f"INR {name} <= {last}")
    return Layer((Binder(name, "nat", copies.index),), range_)


def _for_each_copy(scope: Scope, premise: str) -> str:
    layer = copy_layer(scope)
    return layer.for_all(premise) if any(mentions(premise, n) for n in layer.names) else premise


def _given(statement: Statement, inner: bool) -> Iterator[Relational]:
    equations = (sympy.Eq(s, value, evaluate=False) for s, value in statement.given.items())
    return (equation for equation in equations if is_inner(statement, equation) == inner)


def _inner_layer(scope: Scope) -> Layer:
    statement, copy = scope.statement, copy_layer(scope)
    binders, premises = list(copy.binders), list(copy.premises)
    if members := statement.members:
        binders.append(Binder("i", scope.fill(members.concept.member_type, members)))
        premises += filter(None, [scope.fill(members.concept.coq, members)])
    binders += (Binder(symbol_name(s), scope.type_of(s), s) for s in statement.uniform)
    conditions = [c for c in statement.conditions if is_inner(statement, c)]
    premises += map(scope.printer.relation, [*conditions, *_given(statement, True)])
    return Layer(tuple(binders), tuple(premises))


def _claim(scope: Scope, bound: str) -> str:
    statement, form = scope.statement, scope.statement.form
    left = scope.real(statement.left).text
    if statement.threshold is None:
        return f"{left}\n    {'=' if form is Form.EQUALITY else '<='} {bound}"
    signs = (">=", ">") if form is Form.TAIL else ("<", "<=")
    return f"{left} {signs[statement.strict]} {scope.real(statement.threshold).text}"


def _conclusion(scope: Scope, inner: Layer, claim: str, bound: str) -> str:
    form = scope.statement.form
    if form is Form.TAIL:
        return f"Pr {sample_law(scope)} (fun s => {inner.for_some(claim)})\n  <= {bound}"
    if form is Form.COMPLEMENT:
        return f"Pr {sample_law(scope)} (fun s => {inner.for_all(claim)})\n  >= {bound}"
    claim = inner.for_all(claim, "\n    ")
    if form is Form.CONFIDENCE:
        failure = scope.real(scope.statement.failure).argument
        return f"with_confidence {sample_law(scope)} {failure} (fun s =>\n    {claim})"
    return f"forall s : sample Z {scope.size},\n    {claim}" if mentions(claim, "s") else claim


def mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<![\w']){re.escape(name)}(?![\w'])", text) is not None


def _declared(binders: Sequence[Binder]) -> str:
    groups = groupby(binders, key=lambda binder: binder.type)
    return " ".join(f"({' '.join(b.name for b in group)} : {type_})" for type_, group in groups)


def _guarded(premise: str) -> str:
    return f"({premise})" if re.search(r"\bforall\b|\bexists\b|->", premise) else premise
