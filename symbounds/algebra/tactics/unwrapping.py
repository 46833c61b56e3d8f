"""Remove roots by squaring, exponentials by logarithms, and logarithms by exponentials."""

from collections.abc import Iterator
from itertools import product as cartesian
from math import inf, lcm

from gmpy2 import mpfr, mpq

from symbounds.algebra.forms.claims import Proof, ProverRule, SignClaim
from symbounds.algebra.forms.factoring import content
from symbounds.algebra.forms.polynomial import (
    LARGEST_EXPANDED_POWER,
    Monomial,
    Poly,
    Rational,
    UnknownKind,
    constant_part,
    number,
    product,
    total,
    variable_part,
)
from symbounds.algebra.forms.probes import rounded
from symbounds.algebra.forms.ranges import Ranges
from symbounds.algebra.search import SignGoal
from symbounds.algebra.tactics.term_groups import groups, sides

_WEIGHT_STEPS = {2: 60, 3: 18, 4: 12}
_MOST_TERMS = 24
_MOST_ROOTS = 64


def _root_order(poly: Poly) -> int:
    exponents = (
        e
        for m in poly.terms
        for a, e in m
        if a.kind is not UnknownKind.EXP and (a.symbols or not poly.symbols)
    )
    return lcm(*(int(e.denominator) for e in exponents))


def subadditivity(goal: SignGoal) -> Proof | None:
    """b <= a1 + a2 + ..., if b^2 <= a1^2 + a2^2 + ...."""
    if _root_order(goal.poly) != 2 or len(goal.poly) > _MOST_ROOTS:
        return None
    larger, smaller = sides(goal)
    if len(larger) < 2 or len(smaller) != 1:
        return None
    squares = total(part * part for part in larger) - smaller[0] * smaller[0]
    proofs = goal.show_all(SignClaim(squares, goal.strict), *map(SignClaim, larger))
    reason = "subadditivity of the root: sqrt(a + b) <= sqrt(a) + sqrt(b)"
    terms = (*smaller, *larger)
    return (
        goal.by(ProverRule.SUBADDITIVITY, reason, *proofs, smaller=smaller[0], terms=terms)
        if proofs
        else None
    )


def concavity(goal: SignGoal) -> Proof | None:
    """b1 + b2 + ... <= a, if b1^2/w1 + b2^2/w2 + ... <= a^2 for weights that add up to 1."""
    if _root_order(goal.poly) != 2 or len(goal.poly) > _MOST_ROOTS:
        return None
    larger, smaller = sides(goal)
    if len(smaller) < 2:
        return None
    top = total(larger)
    squares = [part * part for part in smaller]
    for weights in _weights(goal, top * top, squares):
        rest = top * top - total(s.scaled(1 / w) for s, w in zip(squares, weights, strict=True))
        if proofs := goal.show_all(SignClaim(rest, goal.strict), SignClaim(top)):
            reason = "concavity of the root, with weights " + ", ".join(["{}"] * len(weights))
            mentions = tuple(map(number, weights))
            below, terms = total(smaller), (top, *smaller, *mentions)
            return goal.by(
                ProverRule.CONCAVITY, reason, *proofs, mentions=mentions, smaller=below, terms=terms
            )
    return None


def _weights(goal: SignGoal, top: Poly, squares: list[Poly]) -> Iterator[tuple[Rational, ...]]:
    """Equal weights; those that match coefficients; those that leave most room at the probes."""
    count = len(squares)
    yield (mpq(1, count),) * count
    matched = [_share(part, top) for part in squares]
    if all(matched):
        yield tuple(share / sum(matched) for share in matched)
    if not (steps := _WEIGHT_STEPS.get(count)):
        return
    goal.search.effort.spend(20 * count)
    columns = zip(goal.probes.of(top), *map(goal.probes.of, squares), strict=True)
    rows = ([part / whole for part in parts] for whole, *parts in columns if whole > 0)
    shares = [[float(mpfr(share)) for share in row] for row in rows]

    def load(grid: tuple[int, ...]) -> float:
        return max(
            (sum(s / n for s, n in zip(row, grid, strict=True)) for row in shares), default=0
        )

    heads = (head for head in cartesian(range(1, steps), repeat=count - 1) if sum(head) < steps)
    best = min(((*head, steps - sum(head)) for head in heads), key=load)
    yield tuple(mpq(share, steps) for share in best)


def _share(part: Poly, top: Poly) -> Rational:
    """The largest share that `part` has in the coefficient of a varying term of `top`."""
    shares = []
    for shape in dict.fromkeys(map(variable_part, part.terms)):
        above, below = (
            Ranges({}).of(Poly({constant_part(m): c for m, c in poly if variable_part(m) == shape}))
            for poly in (part, top)
        )
        if above.low > 0 and below.low > 0 and above.high != inf:
            shares.append(rounded(above.high / below.low, up=True, digits=5))
    return max(shares, default=0)


def square(goal: SignGoal) -> Proof | None:
    """b <= a, if a is not negative and b^n <= a^n."""
    order = _root_order(goal.poly)
    if order == 1 or len(goal.poly) > _MOST_TERMS:
        return None
    power = order if order <= LARGEST_EXPANDED_POWER and len(groups(goal.poly)) == 2 else 2
    for smaller in dict.fromkeys(_smaller_sides(goal)):
        larger = goal.poly + smaller
        if smaller and larger and goal.probes.allow(larger):
            rest = product([larger] * power) - product([smaller] * power)
            if proofs := goal.show_all(SignClaim(rest, goal.strict), SignClaim(larger)):
                reason = "comparing squares" if power == 2 else f"comparing powers of order {power}"
                terms = (smaller, number(power))
                return goal.by(ProverRule.POWERS, reason, *proofs, smaller=smaller, terms=terms)
    return None


def _smaller_sides(goal: SignGoal) -> Iterator[Poly]:
    """First by sign; then so that one root of a sum stands alone, and squaring removes it."""
    yield total(sides(goal)[1])
    for atom in goal.poly.atoms:
        if atom.kind is UnknownKind.BASE:
            rooted = Poly({m: c for m, c in goal.poly if dict(m).get(atom, 0) % 1})
            yield rooted - goal.poly if goal.probes.allow(rooted) else -rooted


def take_logarithms(goal: SignGoal) -> Proof | None:
    if not any(map(_is_steep, goal.poly.terms)):
        return None
    larger, smaller = sides(goal)
    if len(goal.poly) == 2:
        larger = [Poly({m: c}) for m, c in goal.poly if c > 0]
        smaller = [Poly({m: -c}) for m, c in goal.poly if c < 0]
    if len(larger) != 1 or len(smaller) not in (1, 2):
        return None
    rewrite, below = goal.normaliser(), total(smaller)
    high, low = rewrite.log(larger[0]), rewrite.log(below)
    proof = goal.show(high - low, goal.strict)
    return proof and goal.by(
        ProverRule.LOGARITHMS,
        "comparing logarithms",
        *rewrite.used,
        proof,
        smaller=below,
        terms=(low, high),
    )


def _is_steep(monomial: Monomial) -> bool:
    return any(
        (atom.kind is UnknownKind.EXP and atom.symbols) or abs(e) > LARGEST_EXPANDED_POWER
        for atom, e in monomial
    )


def is_logarithm(monomial: Monomial) -> bool:
    return len(monomial) == 1 and monomial[0][0].kind is UnknownKind.LOG and monomial[0][1] == 1


def exponentiate(goal: SignGoal) -> Proof | None:
    """Compare the arguments, if all that varies is a sum of logarithms."""
    varying = Poly({m: c for m, c in goal.poly if variable_part(m)})
    if not varying or not all(map(is_logarithm, varying.terms)):
        return None
    poly = goal.poly.scaled(1 / content(varying))
    if max(abs(poly.terms[m]) for m in varying.terms) > LARGEST_EXPANDED_POWER:
        poly = goal.poly.scaled(1 / max(map(abs, varying.terms.values())))
    rewrite = goal.normaliser()
    smaller = Poly({m: -c for m, c in poly if c < 0})
    reason, terms = "the logarithm is increasing", (smaller, poly + smaller)
    proof = goal.show(rewrite.exp(terms[1]) - rewrite.exp(smaller), goal.strict)
    return proof and goal.by(ProverRule.EXPONENTIALS, reason, *rewrite.used, proof, terms=terms)
