"""The ways of taking one link of a chain as a claim."""

from collections.abc import Iterator

import sympy

from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import (
    AT_MOST,
    Claim,
    ClaimShape,
    atoms_in,
)
from symbounds.manuscript.recognition.claims.deviations import (
    about_gap,
    with_order_of_divergence,
)
from symbounds.manuscript.recognition.claims.event_claims import about_event, is_event
from symbounds.manuscript.recognition.claims.expected_risks import about_an_expected_risk
from symbounds.manuscript.recognition.claims.quantity_claims import (
    about_quantity,
    bounded_sort,
    quantity,
)
from symbounds.manuscript.recognition.claims.several_events import (
    about_a_sum_of_events,
    about_two_tails,
)
from symbounds.manuscript.recognition.claims.variable_claims import (
    about_a_multiple_of_the_mean,
    about_squares,
)
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom


def claims_in(left: sympy.Expr, sign: str, right: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    """The ways of taking `left sign right` as a claim."""
    atoms = setting.reader.atoms
    if sign == "=":
        if left in atoms and (kind := bounded_sort(atoms[left])):
            yield Claim(ClaimShape.EQUALITY, quantity(atoms[left], kind), right)
        return
    small, large = (left, right) if sign in AT_MOST else (right, left)
    events = [a for a in atoms_in(small + large, setting) if is_event(a)]
    if len(events) == 1:
        small, large = _without_a_logarithm(small, large, events[0], setting)
    found = list(about_event(events[0], large - small, setting)) if len(events) == 1 else []
    found = found or list(about_two_tails(small, large, setting))
    found = found or list(about_a_sum_of_events(small, large, setting))
    found = found or list(about_an_expected_risk(small, large, setting))
    found = found or list(about_squares(small, large, setting))
    found = found or [
        *about_gap(small, large, setting),
        *about_a_multiple_of_the_mean(small, large, setting),
    ]
    found = [with_order_of_divergence(claim, setting) for claim in found]
    yield from found or about_quantity(small, large, setting, strict=sign in "<>", left=left)


def _without_a_logarithm(
    small: sympy.Expr, large: sympy.Expr, event: BoundAtom, setting: Setting
) -> tuple[sympy.Expr, sympy.Expr]:
    """`log P <= x` and `(log P)/n <= x` as bounds on P. Other sides stay as they are."""
    size = sympy.log(event.symbol) / small if small.has(sympy.log(event.symbol)) else None
    atom = setting.reader.atoms.get(size)
    is_positive = size == 1 or (atom is not None and atom.letter in notation.PLAIN_SIZES)
    return (event.symbol, sympy.exp(size * large)) if is_positive else (small, large)
