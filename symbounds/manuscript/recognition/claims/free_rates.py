r"""A bound that still has the free rate of Chernoff's method, taken at the rate that is best.

Such are `\exp(\lambda^2 \sigma^2/2 - \lambda t)` and `\log N/\lambda + \lambda \sigma^2/2`.
"""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.manuscript.outline.relations import HAS_LINK, names_in
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import Claim, ClaimShape, FreeRate, atoms_in
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom
from symbounds.manuscript.recognition.symbols.gaps import is_negative


def at_the_best_rate(claim: Claim, setting: Setting) -> Iterator[Claim]:
    """Claims that say more than this one, and no more than it says for all rates together."""
    if claim.backwards or claim.inverse or claim.shape in (ClaimShape.EQUALITY, ClaimShape.SIZE):
        return
    own = {hint for atom in claim.subject.atoms for _, hint in atom.hints}
    parts = (claim.value, *filter(None, [claim.failure]))
    for atom in atoms_in(sympy.Tuple(*parts), setting):
        rate = atom.symbol
        holding = [part for part in parts if part.has(rate)]
        if atom.letter not in notation.RATES or rate in own or len(holding) != 1:
            continue
        if not _may_be_negative(atom, setting) and (best := _least(holding[0], rate)) is not None:
            free_rate = FreeRate(rate, holding[0], best, _is_claimed_for_all(atom, claim, setting))
            changed = {"value" if holding[0] is claim.value else "failure": best}
            yield replace(claim, free_rate=free_rate, left=None, **changed)


def _least(bound: sympy.Expr, rate: sympy.Symbol) -> sympy.Expr | None:
    """The least value of `a x + b/x + c`, or of `c exp(a x^2 - b x)`. It is only a proposal."""
    factor, varying = sympy.powsimp(bound, combine="exp").as_independent(rate, as_Add=False)
    is_exponential = isinstance(varying, sympy.exp)
    total = sympy.expand_mul(varying.args[0] if is_exponential else bound)
    parts = sympy.collect(total, rate, evaluate=False)
    rest = parts.pop(sympy.S.One, sympy.S.Zero)
    powers = (rate**2, rate) if is_exponential else (rate, 1 / rate)
    if set(parts) != set(powers) or any(part.has(rate) for part in (rest, *parts.values())):
        return None
    first, second = (sympy.factor_terms(parts[power]) for power in powers)
    if is_negative(first) or is_negative(second) != is_exponential:
        return None
    if is_exponential:
        return factor * sympy.exp(rest - second**2 / (4 * first))
    return rest + 2 * sympy.powdenest(sympy.sqrt(first), force=True) * sympy.sqrt(second)


def _may_be_negative(rate: BoundAtom, setting: Setting) -> bool:
    """Whether the passage gives it a range of its own, and that does not start at 0."""
    texts = (setting.context.formulas[at].text for at in setting.context.near[1:])
    own = (t for t in texts if HAS_LINK.search(t) and names_in(t) - {"R"} == {rate.letter})
    return any(own) and not any(c.gts == rate.symbol and c.lts == 0 for c in setting.conditions)


def _is_claimed_for_all(rate: BoundAtom, claim: Claim, setting: Setting) -> bool:
    """Whether the author may choose the best rate: it has no limit, and the sample no say in it."""
    said = [each for each in setting.conditions if each.has(rate.symbol)]
    is_open = bool(said) and all(each.lts == 0 and each.gts == rate.symbol for each in said)
    sorts = {sort for atom in atoms_in(claim.value, setting) for sort in atom.sorts}
    is_fixed = claim.failure is None or sorts <= {"plain", "cardinality"}
    return is_open and is_fixed and setting.reader.names.value(rate.node) is None
