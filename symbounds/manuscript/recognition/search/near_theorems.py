"""A theorem that differs from the claim: by how many slips, and in which direction."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, permutations

import sympy

from symbounds.core.errors import SymboundsError
from symbounds.intervals.floats import close, rough
from symbounds.manuscript.recognition.search.bindings import Binding
from symbounds.manuscript.recognition.search.distance import LOST_TERM, Distance, distance
from symbounds.manuscript.recognition.search.role_option import missing
from symbounds.manuscript.recognition.search.typical_points import Probe, probes
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, by_name

NEAR = 2.25
"""The most that slips and unlikely letters may add up to in a claim that is flagged."""

_SHORTLIST = 24
# Parameters that an author's symbol may move between without changing its meaning.
_KIN = {"emp_rad": "rad", "Lambda": "r", "sum_c2": "a"}


@dataclass(frozen=True, eq=False)
class NearTheorem:
    binding: Binding

    @cached_property
    def probes(self) -> list[Probe]:
        return list(probes(self.binding))

    @cached_property
    def distance(self) -> Distance:
        try:
            return min(self._distances(), key=lambda found: found.cost)
        except SymboundsError:
            return Distance(math.inf)

    def _distances(self) -> Iterator[Distance]:
        """The distance under each way of writing the two alike."""
        # To lose a union bound is one slip, however many indices it is over.
        ones = dict.fromkeys(by_name(self.binding.view.counts)[1:], sympy.S.One)
        theorem, claim = self.binding.theorem.xreplace(ones), self.binding.claim.xreplace(ones)
        yield distance(theorem, claim)
        if (merged := claim.replace(_is_a_sum_of_logs, _as_one_log)) != claim:
            yield distance(theorem, merged)
        if (opened := theorem.replace(_is_a_log_of_a_power, _with_power_taken_out)) != theorem:
            yield distance(opened, claim)
        if split := as_two_terms(theorem):
            yield distance(2 * split[0] + split[1], claim)
        if isinstance(theorem, sympy.exp) and claim.is_Symbol:  # a tail at a given level
            yield distance(sympy.powdenest(-theorem.args[0], force=True), sympy.log(1 / claim))
        elif isinstance(theorem, sympy.exp) and theorem.has(sympy.log) and _has_a_free_power(claim):
            yield distance(_multiplied_out(theorem.args[0]), _multiplied_out(sympy.log(claim)))
        quantities = self.binding.template.quantities
        absent = {missing(symbol): sympy.S.Zero for symbol in self.lost if symbol in quantities}
        if absent and not (without := theorem.xreplace(absent)).has(sympy.zoo, sympy.nan):
            yield Distance(LOST_TERM) + distance(without, claim)

    @property
    def score(self) -> float:
        return self.binding.cost + self.distance.cost

    @property
    def is_near(self) -> bool:
        return self.score <= NEAR

    @cached_property
    def is_looser(self) -> bool:
        """Whether the claim says no more than the theorem at every probe."""
        first = next(probes(self.binding), None)
        if first is None or first.is_tighter:
            return False
        return not any(probe.is_tighter for probe in self.probes)

    @property
    def may_be_by_bennett(self) -> bool:
        """Whether it is Bernstein's bound, and the claim is no less than Bennett's allows."""
        if not (split := as_two_terms(self.binding.theorem)):
            return False
        floors = ((probe.claim, rough(split[0] + split[1], probe.point)) for probe in self.probes)
        return all(claim >= floor or close(claim, floor) for claim, floor in floors)

    @cached_property
    def lost(self) -> list[sympy.Symbol]:
        """The theorem's symbols that the claim lacks. An unnamed sample size may cancel."""
        unmatched = self.binding.theorem.free_symbols ^ self.binding.claim.free_symbols
        absent = (option.symbol for option in self.binding.options if option.lost)
        return [symbol for symbol in absent if missing(symbol) in unmatched]

    @property
    def _roles(self) -> dict[sympy.Symbol, str]:
        names = (
            (atom, option.symbol.name) for option in self.binding.options for atom in option.uses
        )
        return {atom: _KIN.get(name, name) for atom, name in names}

    def is_bound_like(self, other: "NearTheorem") -> bool:
        """Whether their parameters are alike, as those of Bennett and Bernstein are."""
        return self.binding.options == other.binding.options

    def disagrees_with(self, other: "NearTheorem") -> bool:
        """Whether the two take the author's symbols to mean different things."""
        if any(other._roles.get(atom, role) != role for atom, role in self._roles.items()):
            return True
        ours, theirs = self.binding.raw, other.binding.raw
        shared = (ours.keys() & theirs.keys()) - self.binding.view.pinned.keys()
        return any(_is_reshaped(ours[symbol], theirs[symbol]) for symbol in shared)


def as_two_terms(bound: sympy.Expr) -> tuple[sympy.Expr, sympy.Expr] | None:
    """x and sqrt(y), for Bernstein's `x + sqrt(x^2 + y)`. It is quoted as `2x + sqrt(y)`."""
    for term, root in permutations(bound.args, 2) if bound.is_Add and len(bound.args) == 2 else ():
        if root.is_Pow and root.exp == sympy.S.Half and term**2 in sympy.Add.make_args(root.base):
            return term, sympy.sqrt(root.base - term**2)
    return None


def _is_a_sum_of_logs(expr: sympy.Expr) -> bool:
    """Whether it is like `log(K) + 2 log(1/delta)`, whose factors differ."""
    terms = [term.as_coeff_Mul() for term in expr.args] if expr.is_Add else []
    are_logs = all(isinstance(rest, sympy.log) for _, rest in terms)
    return are_logs and len({abs(factor) for factor, _ in terms}) > 1


def _as_one_log(total: sympy.Expr) -> sympy.Expr:
    terms = [term.as_coeff_Mul() for term in total.args]
    largest = max(abs(factor) for factor, _ in terms)
    inside = sympy.Mul(*(rest.args[0] ** (factor / largest) for factor, rest in terms))
    return largest * sympy.log(inside)


def _is_a_log_of_a_power(expr: sympy.Expr) -> bool:
    return isinstance(expr, sympy.log) and expr.args[0].is_Mul and _has_a_free_power(expr.args[0])


def _with_power_taken_out(logarithm: sympy.Expr) -> sympy.Expr:
    """`log(x^d y)` as `d log(x) + log(y)`."""
    factors = logarithm.args[0].args
    powers = [each for each in factors if each.is_Pow and each.exp.free_symbols]
    rest = sympy.Mul(*(each for each in factors if each not in powers))
    return sympy.Add(*(each.exp * sympy.log(each.base) for each in powers), sympy.log(rest))


def _has_a_free_power(expr: sympy.Expr) -> bool:
    return any(power.exp.free_symbols for power in expr.atoms(sympy.Pow))


def _multiplied_out(exponent: sympy.Expr) -> sympy.Expr:
    plain = sympy.expand_log(exponent, force=True).replace(sympy.log, _log_of_a_factored)
    return sympy.expand_mul(sympy.expand_log(plain, force=True))


def _log_of_a_factored(argument: sympy.Expr) -> sympy.Expr:
    return sympy.log(sympy.factor(argument))


def _is_reshaped(first: sympy.Expr, second: sympy.Expr) -> bool:
    atoms = first.free_symbols - {SIZE}
    return bool(first != second and atoms and atoms == second.free_symbols - {SIZE})


def _far(comparison: NearTheorem) -> float:
    return NEAR + min(comparison.distance.cost, 20) / 50


def shortlist(bindings: Iterable[Binding]) -> list[NearTheorem]:
    """The cheapest comparisons, nearest first. Of those that are all far, the plainest leads."""
    chosen: list[NearTheorem] = []
    for binding in islice(bindings, _SHORTLIST):
        if chosen and binding.cost > min(comparison.score for comparison in chosen):
            break
        chosen.append(NearTheorem(binding))
    return sorted(chosen, key=lambda r: r.binding.cost + min(r.distance.cost, _far(r)))
