"""The order in which the tactics are tried, and how deep."""

from symbounds.algebra.forms.claims import Proof, SignClaim
from symbounds.algebra.forms.region import Region
from symbounds.algebra.search import Effort, Search
from symbounds.algebra.tactics import (
    branching,
    combinations,
    lemma_instances,
    sliding,
    splitting,
    termwise,
    unwrapping,
)

DEFAULT_BUDGET = 30_000

_DEPTHS = (3, 5, 7)
_TACTICS = (
    termwise.evaluate,
    termwise.pin,
    termwise.term_by_term,
    termwise.cancel,
    lemma_instances.replace_function,
    branching.branch_on_numbers,
    termwise.factorise,
    unwrapping.exponentiate,
    unwrapping.take_logarithms,
    unwrapping.subadditivity,
    unwrapping.concavity,
    unwrapping.square,
    combinations.combine,
    splitting.split_at_kink,
    sliding.slide,
    splitting.split_at_turning_point,
    branching.branch,
    splitting.split_off_first_integer,
)


def new_search(region: Region, budget: int) -> Search:
    return Search(region, Effort(budget, _TACTICS))


def without_boxes(region: Region, budget: int) -> Search:
    """A search for a proof that does not rest on branch and bound."""
    boxes = (branching.branch, branching.branch_on_numbers)
    return Search(region, Effort(budget, [tactic for tactic in _TACTICS if tactic not in boxes]))


def deepen(search: Search, claim: SignClaim) -> Proof | None:
    """Look for a short proof first, and then for longer ones."""
    return next(filter(None, (search.show(claim, depth) for depth in _DEPTHS)), None)
