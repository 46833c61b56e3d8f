"""Is A <= B on this domain? And has the domain any point at all?"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, partial

import sympy
from sympy.core.relational import Relational

from symbounds.algebra.forms.approximate import precise
from symbounds.algebra.forms.as_sympy import expression
from symbounds.algebra.forms.claims import Proof, SignClaim
from symbounds.algebra.forms.polynomial import ZERO, GaveUp
from symbounds.algebra.forms.probes import clumsiness
from symbounds.algebra.forms.region import Region
from symbounds.algebra.normalising import check_size, complexity, gap, read, region_of
from symbounds.algebra.prover_answers import Answer, Refuted, Undecided, Witness, proved
from symbounds.algebra.search import OutOfBudget, SignGoal, probes_of
from symbounds.algebra.strategy import DEFAULT_BUDGET, deepen, new_search
from symbounds.algebra.tactics.combinations import combine
from symbounds.algebra.witnesses import Hunt, atoms_of, certified, holds
from symbounds.core.domain import Domain, declared_domain
from symbounds.core.errors import InputError
from symbounds.core.plain import plain
from symbounds.core.sympy_binders import varying_binders
from symbounds.terms.definedness import definedness

EVERYWHERE = Domain()

_FIRST_EFFORT = 1200  # most true claims are proved by then, so it is time to look for a witness
_EMPTINESS_BUDGET = 3000
_MOST_SUSPECTS = 4
_MOST_TRIALS = 24  # with more conditions than this, not each is tried for being spare
_NO_POINT = "the conditions contradict each other"


@lru_cache(maxsize=4096)
def prove(
    relation: Relational, domain: Domain = EVERYWHERE, *, budget: int = DEFAULT_BUDGET
) -> Answer:
    """Decide a relation (<=, <, >=, >, or an equation) on the whole domain.

    `budget` counts steps of work, not time, so the answer is the same on every machine. Only a
    `Proved` is true in an `if`.
    """
    if relation is sympy.true or relation is sympy.false:
        relation = sympy.Le(0 if relation else 1, 0, evaluate=False)
    if not isinstance(relation, Relational) or relation.rel_op == "!=":
        raise InputError("the prover takes an inequality or an equation between two expressions")
    check_size(relation)
    if binders := varying_binders(relation):
        return _for_any_values(binders, relation, domain, budget)
    declared = declared_domain(sympy.Tuple(relation, *domain.conditions).free_symbols)
    domain = Domain(
        domain.given(*declared.conditions).conditions, domain.integers | declared.integers
    )
    with precise():
        region = region_of(domain)
        if region.is_plainly_empty:
            return Undecided(_NO_POINT)
        try:
            return _answer(relation, domain, region, budget)
        except GaveUp as reason:
            witness = _witness_where_defined(relation, domain)
            return Undecided(str(reason)) if witness is None else Refuted(witness)


@lru_cache(maxsize=4096)
def is_provable(relation: Relational, domain: Domain, budget: int) -> bool:
    """Whether `prove` finds a proof. For a search, which has no use for a counterexample."""
    check_size(relation)
    with precise(), suppress(GaveUp, OutOfBudget):
        region = region_of(domain)
        if not region.is_plainly_empty:
            claims, _ = _claims(relation, region)
            if claims[0] == SignClaim(ZERO) or _proofs(claims, region, budget):
                return bool(probes_of(region).size) or not contradiction(domain)
    return False


def _for_any_values(
    binders: list[sympy.Expr], relation: Relational, domain: Domain, budget: int
) -> Answer:
    """What holds for any numbers in place of some sums or integrals holds wherever they exist."""
    names = {binder: sympy.Dummy() for binder in binders}
    general, *conditions = (
        each.func(*(side.xreplace(names) for side in each.args), evaluate=False)
        for each in (relation, *domain.conditions)
    )
    if prove(general, Domain(tuple(conditions), domain.integers), budget=budget):
        return proved(relation, "it holds for any values of its sums, products and integrals", ())
    return Undecided(f"the prover does not look inside {plain(binders[0])}")


def _claims(relation: Relational, region: Region) -> tuple[list[SignClaim], tuple[Proof, ...]]:
    poly, signs = gap(relation, region)
    if relation.rel_op == "==":
        return [SignClaim(poly), SignClaim(-poly)], signs
    return [SignClaim(poly, relation.rel_op in ("<", ">"))], signs


def _answer(relation: Relational, domain: Domain, region: Region, budget: int) -> Answer:
    claims, signs = _claims(relation, region)
    if not probes_of(region).size and contradiction(domain):
        return Undecided(_NO_POINT)
    if claims[0] == SignClaim(ZERO):
        return proved(relation, "both sides have the same normal form", signs)
    hunts = [Hunt(relation, claim, domain, region) for claim in claims]
    stages = ((Hunt.among_probes, min(budget, _FIRST_EFFORT)), (Hunt.by_descent, budget))
    reason = ""
    for look, effort in stages:
        for hunt in hunts:
            if (witness := look(hunt)) is not None:
                return Refuted(witness)
        if reason and (not reason.startswith("the budget") or budget <= _FIRST_EFFORT):
            break
        try:
            if proofs := _proofs(claims, region, effort):
                return proved(relation, "rewriting both sides", (*signs, *proofs))
            reason = "neither a proof nor a counterexample was found"
        except OutOfBudget:
            reason = f"the budget of {budget} steps ran out"
    return Undecided(reason)


def _proofs(claims: list[SignClaim], region: Region, budget: int) -> list[Proof]:
    search, proofs = new_search(region, budget), []
    for claim in claims:
        if not (proof := deepen(search, claim)):
            return []
        proofs.append(proof)
    return proofs


def _witness_where_defined(relation: Relational, domain: Domain) -> Witness | None:
    """A relation that is undefined at some points may still be false at others."""
    region = region_of(domain.given(*definedness(relation)))
    with suppress(GaveUp):
        answer = _answer(relation, domain, region, _FIRST_EFFORT)
        return answer.witness if isinstance(answer, Refuted) else None
    witness = find_point(domain, relation.free_symbols)
    return witness if witness is not None and holds(relation, witness) is False else None


def normal_form(expr: sympy.Expr, domain: Domain = EVERYWHERE) -> sympy.Expr:
    """An expression equal to `expr` on the domain, with products, roots and logarithms split.

    Where `expr` cannot be shown to be defined, it comes back as it is.
    """
    check_size(expr)
    with precise(), suppress(GaveUp):
        return expression(read(expr, region_of(domain))[0])
    return expr


def find_point(domain: Domain, symbols: Iterable[sympy.Symbol] = ()) -> Witness | None:
    """Round, exact values that surely meet the conditions, for their symbols and for `symbols`."""
    with precise():
        probes, atoms = probes_of(region_of(domain)), atoms_of(domain, symbols)
        points = [probes.point(index, atoms) for index in range(probes.size)]
        points.sort(key=lambda point: sum(map(clumsiness, point.values())))
        found = (certified(point, domain) for point in points)
        return next((witness for witness in found if witness is not None), None)


@lru_cache(maxsize=1024)
def contradiction(domain: Domain) -> tuple[Relational, ...] | None:
    """Conditions that are proved to have no common point, less any that are seen to be spare."""
    with precise():
        is_empty: Callable[[Domain], bool] = _is_linearly_empty
        if not is_empty(domain):
            suspects = [] if probes_of(region_of(domain)).size else _suspects(domain)
            culprit = next((c for c in suspects if _is_excluded(c, domain)), None)
            if culprit is None:
                return None
            is_empty = partial(_is_excluded, culprit)
        needed = domain.conditions
        for condition in domain.conditions[::-1][: _MOST_TRIALS**2 // len(needed)]:
            rest = tuple(other for other in needed if other != condition)
            needed = rest if is_empty(Domain(rest, domain.integers)) else needed
        return needed


def _is_linearly_empty(domain: Domain) -> bool:
    region = region_of(domain)
    if region.is_plainly_empty:
        return True
    if any(not c.free_symbols and holds(c, {}) is False for c in domain.conditions):
        return True
    with suppress(OutOfBudget, GaveUp):
        search = new_search(region, _EMPTINESS_BUDGET)
        return not search.probes.size and combine(SignGoal(ZERO, True, search, 1)) is not None
    return False


def _suspects(domain: Domain) -> list[Relational]:
    """The most involved conditions, which the prover may show the others to rule out."""
    relations = (c for c in domain.conditions if c.is_Relational and c.rel_op != "!=")
    return sorted(relations, key=complexity, reverse=True)[:_MOST_SUSPECTS]


def _is_excluded(condition: Relational, domain: Domain) -> bool:
    """Whether this is one of the conditions, and the others rule it out."""
    others = Domain(tuple(c for c in domain.conditions if c != condition), domain.integers)
    region = region_of(others.given(*definedness(condition)))
    with suppress(OutOfBudget, GaveUp):
        search = new_search(region, _EMPTINESS_BUDGET)
        opposites = (claim.negated() for claim in _claims(condition, region)[0])
        return others != domain and any(deepen(search, claim) for claim in opposites)
    return False
