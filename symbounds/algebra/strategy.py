"""The order in which the tactics are tried, and how deep."""

from symbounds.algebra.forms.claims import Claim, Proof
from symbounds.algebra.forms.region import Region
from symbounds.algebra.search import Effort, Search
from symbounds.algebra.tactics import (
    arithmetic,
    branching,
    cases,
    instances,
    linear,
    powers,
    sliding,
)

DEFAULT_BUDGET = 30_000

_DEPTHS = (3, 5, 7)
_TACTICS = (
    arithmetic.evaluate,
    arithmetic.pin,
    arithmetic.term_by_term,
    arithmetic.cancel,
    instances.replace_function,
    branching.branch_on_numbers,
    arithmetic.factorise,
    powers.exponentiate,
    powers.take_logarithms,
    powers.subadditivity,
    powers.concavity,
    powers.square,
    linear.combine,
    cases.split_at_kink,
    sliding.slide,
    cases.split_at_turning_point,
    branching.branch,
    cases.split_off_first_integer,
)


def new_search(region: Region, budget: int) -> Search:
    return Search(region, Effort(budget, _TACTICS))


def without_boxes(region: Region, budget: int) -> Search:
    """A search for a proof that does not rest on branch and bound."""
    boxes = (branching.branch, branching.branch_on_numbers)
    return Search(region, Effort(budget, [tactic for tactic in _TACTICS if tactic not in boxes]))


def deepen(search: Search, claim: Claim) -> Proof | None:
    """Look for a short proof first, and then for longer ones."""
    return next(filter(None, (search.show(claim, depth) for depth in _DEPTHS)), None)
