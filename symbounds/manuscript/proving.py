"""Put a claim to the prover, or to the rules for steps if it has sums, expectations or norms."""

import re
from collections.abc import Iterable

import sympy

from symbounds.algebra import Answer, Undecided
from symbounds.core.arguments import several
from symbounds.core.errors import InputError
from symbounds.derivation import comparing

# The prover would take these for plain symbols, and so answer another question.
_MISREAD = re.compile(
    r"\\(Pr|cup|cap|bigcup|bigcap|setminus|Var|Cov)(?![a-zA-Z])|\{\s*(Var|Cov|Pr|Prob)\s*\}"
)
_OPERATOR = re.compile(
    r"\\(sum|prod|int|sup|inf|langle|[lr]?Vert|mathbb|mathbf|mathsf|E|P)(?![a-zA-Z])"
    r"|\\(max|min)\s*(_|\\limits)|\\\||\|\||(?<![a-zA-Z])[EP]\s*(\\left)?[\[(_]"
)


def prove(
    claim: object, *, assuming: Iterable[object] = (), integers: Iterable[str | sympy.Symbol] = ()
) -> Answer:
    """`Proved` with its steps, `Refuted` with an exact witness, or `Undecided`.

    A claim in LaTeX may have sums, expectations, probabilities, suprema and norms.
    """
    assuming, integers = several(assuming), several(integers)
    text = " ".join(each for each in (claim, *assuming) if isinstance(each, str))
    if not isinstance(claim, str) or not (_OPERATOR.search(text) or _MISREAD.search(text)):
        return comparing.prove(claim, assuming=assuming, integers=integers)
    if _MISREAD.search(text):
        return _as_a_step(claim, assuming, integers)
    try:
        answer = comparing.prove(claim, assuming=assuming, integers=integers)
    except InputError:
        return _as_a_step(claim, assuming, integers)
    if not isinstance(answer, Undecided):
        return answer
    try:
        second = _as_a_step(claim, assuming, integers)
    except InputError:
        return answer
    return second


def _as_a_step(claim: str, assuming: Iterable[object], integers: Iterable[object]) -> Answer:
    from symbounds.manuscript.lone_step import answer_to  # slow to load, and seldom needed

    return answer_to(claim, list(assuming), [str(each) for each in integers])
