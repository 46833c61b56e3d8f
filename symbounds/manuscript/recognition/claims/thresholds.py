"""Take a threshold that is a whole term, such as `y - q`, as the deviation of a theorem."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition.claims.claim import Claim, atoms_in
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, by_name
from symbounds.manuscript.recognition.symbols.gaps import coefficient

DEVIATION = sympy.Symbol("'deviation")
# A term of the threshold, and the change of one symbol that turns it into `DEVIATION`.
_Named = tuple[sympy.Expr, dict[sympy.Symbol, sympy.Expr]]


def with_threshold_named(claim: Claim, setting: Setting) -> Claim:
    """The claim with one symbol for a term in its threshold, if its bound depends on that alone."""
    if not claim.has_event or claim.failure is None:
        return claim
    reader = setting.reader
    for term, change in (*_sums(claim), *_multiples_of_the_mean(claim, setting)):
        failure = claim.failure.xreplace(change).replace(sympy.Abs(DEVIATION), DEVIATION)
        if failure.has(DEVIATION) and not failure.free_symbols & term.free_symbols:
            node, latex = Node(Kind.NAME, "epsilon"), f"({reader.spelled(term)})"
            reader.atoms[DEVIATION] = BoundAtom(DEVIATION, node, latex, ("plain",))
            value = claim.value / term * DEVIATION
            return replace(claim, value=value, failure=failure, change=tuple(change.items()))
    return claim


def _sums(claim: Claim) -> Iterator[_Named]:
    sums = [factor for factor in sympy.Mul.make_args(claim.value) if factor.is_Add]
    own = {atom.symbol for atom in claim.subject.atoms}
    for symbol in by_name(sums[0].free_symbols - own) if len(sums) == 1 else ():
        if (factor := coefficient(sums[0], symbol)) in (1, -1):
            yield sums[0], {symbol: factor * (DEVIATION - sums[0].xreplace({symbol: 0}))}


def _multiples_of_the_mean(claim: Claim, setting: Setting) -> Iterator[_Named]:
    """Beside a variance, `t E[X]` is a plain deviation, and no relative one as Chernoff's is."""
    true, term = claim.subject.true, claim.value.as_coeff_Mul()[1]
    has_variance = any("variance" in atom.sorts for atom in atoms_in(claim.failure, setting))
    if claim.subject.kind == "gap" and true and has_variance:
        ratio = term / true.symbol
        if ratio == 1:
            yield term, {true.symbol: DEVIATION}
        elif ratio.is_Symbol:
            yield term, {ratio: DEVIATION / true.symbol}
