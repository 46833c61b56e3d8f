"""Which of two expressions is smaller, and where."""

from dataclasses import dataclass, replace
from typing import Literal

import sympy

from symbounds.algebra.crossings import Crossings, crossings
from symbounds.algebra.jupyter import after, displayed, equations
from symbounds.algebra.prover import contradiction, prove
from symbounds.algebra.prover_answers import Answer, Proved, Refuted, Undecided, Witness
from symbounds.algebra.strategy import DEFAULT_BUDGET
from symbounds.core.caveats import Caveated
from symbounds.core.domain import Domain
from symbounds.core.errors import AssumptionError
from symbounds.core.plain import plain
from symbounds.terms.definedness import definedness

Relation = Literal["equal", "less", "greater", "crosses", "undecided"]


@dataclass(frozen=True, repr=False)
class Comparison(Caveated):
    """How the first expression stands to the second, on the domain where both are defined.

    `less` means no larger anywhere, and `greater` no smaller; these and `equal` have a `proof`.
    At `smaller_at` the first is certainly the smaller, and at `larger_at` the larger: `crosses`
    has both, and the others have those that were found. `reason` explains `undecided`.
    """

    relation: Relation
    proof: Proved | None = None
    smaller_at: Witness | None = None
    larger_at: Witness | None = None
    crossings: Crossings | None = None
    reason: str = ""

    def _repr_latex_(self) -> str:
        smaller = after("smaller at", equations(self.smaller_at))
        larger = after("larger at", equations(self.larger_at))
        if self.crossings:
            symbol, found = self.crossings.symbol, self.crossings.crossovers
            smaller, larger = after("just before", (sympy.Eq(symbol, c.after) for c in found)), []
        return displayed(rf"\text{{{self.relation}}}", *smaller, *larger, of=self)


def compare(
    first: sympy.Expr,
    second: sympy.Expr,
    domain: Domain,
    *,
    digits: int = 10,
    budget: int = DEFAULT_BUDGET,
) -> Comparison:
    """If the two cross and their difference has one symbol, the crossovers are located too."""
    domain = domain.given(*definedness(first), *definedness(second))
    if clash := contradiction(domain):
        raise AssumptionError(f"the two never apply at once: {' and '.join(map(plain, clash))}")
    at_most, at_least = (
        prove(kind(first, second, evaluate=False), domain, budget=budget)
        for kind in (sympy.Le, sympy.Ge)
    )
    found = Comparison("undecided", smaller_at=_witness(at_least), larger_at=_witness(at_most))
    match at_most, at_least:
        case Proved(), Proved():
            equal = prove(sympy.Eq(first, second, evaluate=False), domain, budget=2 * budget)
            return Comparison("equal", equal if isinstance(equal, Proved) else at_most)
        case Proved(), _:
            return replace(found, relation="less", proof=at_most)
        case _, Proved():
            return replace(found, relation="greater", proof=at_least)
        case Refuted(larger), Refuted(smaller):
            located = crossings(first, second, domain, (smaller, larger), digits, budget)
            return replace(found, relation="crosses", crossings=located)
    reasons = (answer.reason for answer in (at_most, at_least) if isinstance(answer, Undecided))
    return replace(found, reason=next(reasons))


def _witness(answer: Answer) -> Witness | None:
    return answer.witness if isinstance(answer, Refuted) else None
