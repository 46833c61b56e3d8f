"""Take a threshold that is a whole term, such as `y - q`, as the deviation of a theorem."""

from dataclasses import replace

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition.claims.claim import Claim
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, by_name
from symbounds.manuscript.recognition.symbols.gaps import coefficient

DEVIATION = sympy.Symbol("'deviation")


def with_threshold_named(claim: Claim, setting: Setting) -> Claim:
    """The claim with one symbol for a sum in its threshold, if its bound depends on that alone."""
    sums = [factor for factor in sympy.Mul.make_args(claim.value) if factor.is_Add]
    if not claim.has_event or claim.failure is None or len(sums) != 1:
        return claim
    term, reader = sums[0], setting.reader
    own = {atom.symbol for atom in claim.subject.atoms}
    for symbol in by_name(term.free_symbols - own):
        if (factor := coefficient(term, symbol)) not in (1, -1):
            continue
        change = {symbol: factor * (DEVIATION - term.xreplace({symbol: 0}))}
        failure = claim.failure.xreplace(change).replace(sympy.Abs(DEVIATION), DEVIATION)
        if failure.has(DEVIATION) and not failure.free_symbols & term.free_symbols:
            node, latex = Node(Kind.NAME, "epsilon"), f"({reader.spelled(term)})"
            reader.atoms[DEVIATION] = BoundAtom(DEVIATION, node, latex, ("plain",))
            value = claim.value.xreplace({term: DEVIATION})
            return replace(claim, value=value, failure=failure, change=tuple(change.items()))
    return claim
