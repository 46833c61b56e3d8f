"""Connectives, quantifiers, equality, and a named statement made of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from symbounds.terms.substitution import abstract, function_sort
from symbounds.terms.tree import PROPOSITION, TYPE, Level, Operator, Term, Variable

_A, _B = Variable("A", PROPOSITION), Variable("B", PROPOSITION)
_T = Variable("T", TYPE)
_property = Variable("P", function_sort(_T, PROPOSITION))


def _connective(name: str, coq: str, latex: str, text: str, *levels: Level) -> Operator:
    spellings = (f"«A» {sign} «B»" for sign in (coq, latex))
    more = {"text": f"«A» {text} «B»", "level": levels[0], "operands": levels[1:]}
    return Operator(name, (_A, _B), PROPOSITION, *spellings, **more)  # type: ignore[arg-type]


def _quantifier(name: str, words: str) -> Operator:
    return Operator(
        name,
        (_property,),
        PROPOSITION,
        f"{name} («P.variable» : «P.sort»), «P.body»",
        rf"\{name} «P.variable» : «P.body»",
        text=f"{words} «P.variable», «P.body»",
        level=Level.LOOSEST,
        operands=(Level.LOOSEST,),
    )


IMPLIES = _connective(
    "implies", "->", r"\implies", "implies", Level.LOOSEST, Level.CONJUNCTION, Level.LOOSEST
)
AND = _connective(
    "and", "/\\", r"\land", "and", Level.CONJUNCTION, Level.RELATION, Level.CONJUNCTION
)
NOT = Operator("not", (_A,), PROPOSITION, "~ «A»", r"\lnot («A»)")
TRUE = Operator("true", (), PROPOSITION, "True")()
FOR_ALL = _quantifier("forall", "for all")
EXISTS = _quantifier("exists", "for some")
EQUAL = Operator(
    "equal",
    (Variable("x", _T), Variable("y", _T)),
    PROPOSITION,
    "«x» = «y»",
    "«x» = «y»",
    text="«x» = «y»",
    level=Level.RELATION,
    operands=(Level.SUM, Level.SUM),
)


@dataclass(frozen=True)
class Citation:
    """A statement that is taken from the catalogue. Whether Coq has proved it is on record."""

    name: str
    hypotheses: tuple[Term, ...]
    conclusion: Term


def for_all(variables: Sequence[Variable], claim: Term, given: Sequence[Term] = ()) -> Term:
    """The claim, for all values of the variables that meet what is given."""
    for guard in reversed(given):
        claim = IMPLIES(guard, claim)
    for variable in reversed(variables):
        claim = FOR_ALL(abstract(variable, claim))
    return claim


def for_some(variables: Sequence[Variable], claim: Term, given: Sequence[Term] = ()) -> Term:
    """The claim, for some values of the variables that meet what is given."""
    claim = conjunction((*given, claim))
    for variable in reversed(variables):
        claim = EXISTS(abstract(variable, claim))
    return claim


def conjunction(claims: Iterable[Term]) -> Term:
    """All the claims as one."""
    *others, joined = list(claims) or [TRUE]
    for claim in reversed(others):
        joined = AND(claim, joined)
    return joined


def conjuncts(claim: Term) -> list[Term]:
    """The claims that `conjunction` joins to this one."""
    return [claim.parts[0], *conjuncts(claim.parts[1])] if claim.is_a(AND) else [claim]
