"""Theorems, and the ten rules that make them.

A theorem says: for all values of its variables, if the hypotheses hold then so does the conclusion.
It means what Coq reads in it, where every function is total. Nothing outside this file can make
one, so a faulty tactic can fail, but cannot lie.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NoReturn, TypeVar, final

from symbounds.terms.logic import EQUAL, FOR_ALL, IMPLIES, Citation
from symbounds.terms.printing import Printer
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import IllFormedError, abstract, apply, substitute
from symbounds.terms.tree import PROPOSITION, Abstraction, Term, Variable

Step = TypeVar("Step", bound=Any)


@final
class Theorem:
    """A conclusion, its hypotheses, and the rule and premises that gave it.

    `variables` has all that the proof used, and not only those in sight: a sort may be empty, so a
    proof that picked a member of it shows nothing without one. `citations` and `uses_arithmetic`
    say what it takes on trust.
    """

    hypotheses: tuple[Term, ...]
    conclusion: Term
    variables: frozenset[Variable]
    citations: frozenset[Citation]
    uses_arithmetic: bool
    rule: Callable[..., "Theorem"]
    arguments: tuple[Any, ...]
    premises: tuple["Theorem", ...]
    __slots__ = tuple(__annotations__)

    def __new__(cls, *arguments: object, **options: object) -> "Theorem":
        raise TypeError("only the rules of the kernel make a theorem")

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("only the rules of the kernel make a theorem")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a theorem cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a theorem cannot be changed")

    def __reduce__(self) -> tuple[Callable[..., "Theorem"], tuple[object, ...]]:
        """A stored theorem is its proof, which the rules check again as it is loaded."""
        places = {step: place for place, step in enumerate(premises_first(self))}
        steps = [(s.rule.__name__, s.arguments, [places[p] for p in s.premises]) for s in places]
        return _replay, (steps,)

    def __repr__(self) -> str:
        write = Printer("text").write
        return f"{', '.join(map(write, self.hypotheses))} |- {write(self.conclusion)}".strip()


def premises_first(last: Step) -> Iterator[Step]:
    """Every step of a proof once, each after its premises."""
    seen: set[Step] = set()
    pending = [(last, False)]
    while pending:
        step, is_ready = pending.pop()
        if is_ready:
            yield step
        elif step not in seen:
            seen.add(step)
            pending += [(step, True), *((p, False) for p in reversed(step.premises))]


def cite(citation: Citation) -> Theorem:
    """A statement of the catalogue."""
    return _made(cite, (citation,), (), citation.hypotheses, citation.conclusion)


def assume(proposition: Term) -> Theorem:
    """A holds if A does."""
    return _made(assume, (proposition,), (), (proposition,), proposition)


def arithmetic(facts: Iterable[Term], goal: Term) -> Theorem:
    """A comparison of real numbers holds under these others, if the oracle can show that."""
    from symbounds.kernel.oracle import require_follows

    facts = tuple(facts)
    _require_propositions((*facts, goal))
    require_follows(facts, goal)
    return _made(arithmetic, (facts, goal), (), facts, goal)


def under(hypotheses: Iterable[Term], theorem: Theorem) -> Theorem:
    """The theorem with more hypotheses, or with its own in another order."""
    hypotheses = tuple(hypotheses)
    _require(set(theorem.hypotheses) <= set(hypotheses), "a hypothesis would be lost")
    return _made(under, (hypotheses,), (theorem,), hypotheses, theorem.conclusion)


def discharge(hypothesis: Term, theorem: Theorem) -> Theorem:
    """From B under the hypothesis A: A implies B."""
    others = (other for other in theorem.hypotheses if other != hypothesis)
    conclusion = IMPLIES(hypothesis, theorem.conclusion)
    return _made(discharge, (hypothesis,), (theorem,), others, conclusion)


def modus_ponens(implication: Theorem, theorem: Theorem) -> Theorem:
    """From "A implies B", and A: B."""
    claim = implication.conclusion
    _require(claim.is_a(IMPLIES) and claim.parts[0] == theorem.conclusion, "the premise differs")
    hypotheses = (*implication.hypotheses, *theorem.hypotheses)
    return _made(modus_ponens, (), (implication, theorem), hypotheses, claim.parts[1])


def generalise(variable: Variable, theorem: Theorem) -> Theorem:
    """From P(x), with nothing assumed of x: P holds for all x."""
    others = theorem.variables - {variable}
    is_tied = any(variable in term.variables for term in (*theorem.hypotheses, *others))
    _require(not is_tied, f"something else depends on {variable}")
    conclusion = FOR_ALL(abstract(variable, theorem.conclusion))
    return _made(generalise, (variable,), (theorem,), theorem.hypotheses, conclusion, others)


def specialise(term: Term, theorem: Theorem) -> Theorem:
    """From "P holds for all x": P(term)."""
    _require(theorem.conclusion.is_a(FOR_ALL), "the premise has no quantifier")
    conclusion = _at(theorem.conclusion.parts[0], term)
    variables = theorem.variables | term.variables
    return _made(specialise, (term,), (theorem,), theorem.hypotheses, conclusion, variables)


def instantiate(values: Mapping[Variable, Term], theorem: Theorem) -> Theorem:
    """The theorem with terms for some of its variables, all at once.

    A value cannot reach a bound variable. So "fixed before the sample is drawn" needs no check: a
    parameter stands outside the quantifier over samples.
    """
    values = {variable: values[variable] for variable in theorem.variables if variable in values}
    for variable, value in values.items():
        _require(
            sort_of(value) == substitute(variable.sort, values), f"{variable} has another sort"
        )
    hypotheses = (substitute(hypothesis, values) for hypothesis in theorem.hypotheses)
    conclusion = substitute(theorem.conclusion, values)
    variables = frozenset().union(*(substitute(v, values).variables for v in theorem.variables))
    return _made(instantiate, (values,), (theorem,), hypotheses, conclusion, variables)


def rewrite(motive: Abstraction, equation: Theorem, theorem: Theorem) -> Theorem:
    """From a = b, and P(a): P(b). The motive is P."""
    _require(equation.conclusion.is_a(EQUAL), "the first premise is no equation")
    before, after = (_at(motive, side) for side in equation.conclusion.parts)
    _require(before == theorem.conclusion, "the motive does not give the second premise")
    hypotheses = (*theorem.hypotheses, *equation.hypotheses)
    return _made(rewrite, (motive,), (equation, theorem), hypotheses, after)


RULES = (
    *(cite, assume, arithmetic, under, discharge),
    *(modus_ponens, generalise, specialise, instantiate, rewrite),
)


def _made(
    rule: Callable[..., Theorem],
    arguments: tuple[Any, ...],
    premises: tuple[Theorem, ...],
    hypotheses: Iterable[Term],
    conclusion: Term,
    variables: frozenset[Variable] | None = None,
) -> Theorem:
    """The result of a rule. It has the `variables` of its premises, unless the rule says which."""
    _require(all(type(premise) is Theorem for premise in premises), "a premise is no theorem")
    hypotheses = tuple(dict.fromkeys(hypotheses))
    _require_propositions((*hypotheses, conclusion))
    if variables is None:
        variables = frozenset().union(*(premise.variables for premise in premises))
    cited = frozenset(arguments if rule is cite else ())
    fields = {
        "hypotheses": hypotheses,
        "conclusion": conclusion,
        "variables": variables.union(*(term.variables for term in (*hypotheses, conclusion))),
        "citations": cited.union(*(premise.citations for premise in premises)),
        "uses_arithmetic": rule is arithmetic or any(p.uses_arithmetic for p in premises),
        "rule": rule,
        "arguments": arguments,
        "premises": premises,
    }
    theorem = object.__new__(Theorem)
    for name, value in fields.items():
        object.__setattr__(theorem, name, value)
    return theorem


def _at(predicate: Term, term: Term) -> Term:
    _require(sort_of(predicate).parts[0].parts[0] == sort_of(term), f"{term} has another sort")
    return apply(predicate, term)


def _require_propositions(terms: Iterable[Term]) -> None:
    _require(all(sort_of(term) == PROPOSITION for term in terms), "a term is no proposition")


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise IllFormedError(f"the kernel refuses a step: {fault}")


def _replay(steps: Iterable[tuple[str, tuple[Any, ...], list[int]]]) -> Theorem:
    rules: dict[str, Callable[..., Theorem]] = {rule.__name__: rule for rule in RULES}
    made: list[Theorem] = []
    for rule, arguments, premises in steps:
        made.append(rules[rule](*arguments, *(made[place] for place in premises)))
    return made[-1]
