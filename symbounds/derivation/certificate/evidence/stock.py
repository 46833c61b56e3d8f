"""The prover's stock lemmas as EvidenceStock.v states them, and their instances."""

from collections.abc import Sequence
from typing import NamedTuple

import sympy

from symbounds.algebra.forms.claims import Proof, SignClaim
from symbounds.algebra.forms.polynomial import Poly
from symbounds.coq.coq_text import NotWrittenError
from symbounds.derivation.certificate.evidence.scope import ProofScope
from symbounds.derivation.certificate.evidence.term_reading import TermReader, extreme_cases
from symbounds.intervals.functions import BinomialInverse, BinomialSum, KLInverse
from symbounds.terms.logic import EQUAL
from symbounds.terms.real_functions import (
    ABS,
    BERNOULLI_KL,
    BINOMIAL,
    BINOMIAL_INVERSE,
    BINOMIAL_SUM,
    CEILING,
    EXP,
    FACTORIAL,
    FLOOR,
    KL_INVERSE,
    LOG,
    REAL_POWER,
    SQRT,
)
from symbounds.terms.tree import AS_REAL, REAL, WHOLE, Term, Variable


class Stock(NamedTuple):
    parameters: tuple[Variable, ...]
    conclusion: Term
    conditions: tuple[Term, ...] = ()


x, y, p, q, r, t, u = (Variable(name, REAL) for name in "xypqrtu")
_m, _d, _n, _e = (AS_REAL(WHOLE(each)) for each in (x, y, p, q))
_sum = BINOMIAL_SUM(WHOLE(x), WHOLE(y))
_choose, _factorial = BINOMIAL(_m, WHOLE(y)), FACTORIAL(WHOLE(x))
_sauer, _kl_defined = REAL_POWER(EXP(1) * _m / _d, _d), (q >= 0, q <= 1, t >= 0)


def _of_ratio(conclusion: Term, *conditions: Term) -> Stock:
    return Stock((x, p, q), conclusion, (q > 0, EQUAL(EXP(x) * q, p), *conditions))


STOCK = {
    "exp_tangent": _of_ratio(q * (x + 1) <= p),
    "exp_above_ray": _of_ratio(q * x * EXP(1) <= p),
    "exp_above_parabola": _of_ratio(q * (x * x / 2 + x + 1) <= p, x >= 0),
    "exp_below_parabola": _of_ratio(p <= q * (x * x / 2 + x + 1), x <= 0),
    "log_tangent": _of_ratio(q * x <= p - q),
    "log_below_ray": _of_ratio(q * x <= p / EXP(1)),
    "log_above_fraction": _of_ratio(2 * (p - q) <= (p + q) * x, q <= p),
    "bennett": _of_ratio(3 * (p - q) ** 2 <= 2 * (p + 2 * q) * (p * x - p + q), q <= p),
    "hoeffding": Stock(
        (p, q, x),
        (p + q) * LOG(p + q * EXP(x)) <= (p + q) * (LOG(p + q) + x * x / 8) + q * x,
        (p >= 0, q >= 0, p + q > 0),
    ),
    "abs_above": Stock((x,), x <= ABS(x)),
    "abs_above_opposite": Stock((x,), -x <= ABS(x)),
    "floor_below": Stock((x,), FLOOR(x) <= x),
    "floor_above": Stock((x,), x < FLOOR(x) + 1),
    "floor_monotone": Stock((x, y), FLOOR(x) <= FLOOR(y), (x <= y,)),
    "ceiling_above": Stock((x,), x <= CEILING(x)),
    "ceiling_below": Stock((x,), CEILING(x) < x + 1),
    "ceiling_monotone": Stock((x, y), CEILING(x) <= CEILING(y), (x <= y,)),
    "factorial_below": Stock((x,), _factorial <= REAL_POWER(_m, _m), (_m > 0,)),
    "factorial_above": Stock((x,), REAL_POWER(_m / EXP(1), _m) <= _factorial, (_m > 0,)),
    "factorial_monotone": Stock((x, y), _factorial <= FACTORIAL(WHOLE(y)), (_m <= _d,)),
    "binomial_below_two": Stock((x, y), _choose <= REAL_POWER(2, _m)),
    "binomial_below_sauer": Stock((x, y), _choose <= _sauer, (_d >= 1, _d <= _m)),
    "binomial_above_one": Stock((x, y), _choose >= 1, (_d <= _m,)),
    "pinsker": Stock(
        (q, p), 2 * (p - q) ** 2 <= BERNOULLI_KL(q, p), (q >= 0, q <= 1, p > 0, p < 1)
    ),
    "kl_above_relative": Stock(
        (q, p), (p - q) ** 2 <= 2 * p * BERNOULLI_KL(q, p), (q >= 0, q <= p, p > 0, p < 1)
    ),
    "kl_inverse_quadratic": Stock(
        (q, t), KL_INVERSE(q, t) <= q + t + SQRT(t * (t + q + q)), _kl_defined
    ),
    "kl_inverse_relative": Stock(
        (q, t), KL_INVERSE(q, t) <= q + SQRT(2 * q * t) + 2 * t, _kl_defined
    ),
    "catoni": Stock(
        (q, t, x), KL_INVERSE(q, t) <= (1 - EXP(-x * q - t)) / (1 - EXP(-x)), (*_kl_defined, x > 0)
    ),
    "kl_inverse_above": Stock((q, t), q <= KL_INVERSE(q, t), (q <= 1,)),
    "kl_inverse_pinsker": Stock((q, t), KL_INVERSE(q, t) <= q + SQRT(t / 2), _kl_defined),
    "kl_inverse_monotone": Stock(
        (q, t, r, u), KL_INVERSE(q, t) <= KL_INVERSE(r, u), (q >= 0, q <= r, r <= 1, t <= u)
    ),
    "binomial_inverse_monotone": Stock(
        (p, x, t, q, u),
        BINOMIAL_INVERSE(p, WHOLE(x), t) <= BINOMIAL_INVERSE(q, WHOLE(x), u),
        (p >= 0, p <= q, u <= t, t <= 1),
    ),
    "sum_below_sauer": Stock((x, y), _sum <= _sauer, (_d >= 1, _d <= _m)),
    "sum_below_power": Stock((x, y), _sum <= REAL_POWER(_m + 1, _d)),
    "sum_below_two": Stock((x, y), _sum <= REAL_POWER(2, _m)),
    "sum_is_full": Stock((x, y), REAL_POWER(2, _m) <= _sum, (_m <= _d,)),
    "sum_above_two": Stock((x, y), REAL_POWER(2, _d) <= _sum, (_d <= _m,)),
    "sum_above_last": Stock((x, y), _choose <= _sum),
    "sum_monotone": Stock(
        (x, y, p, q), _sum <= BINOMIAL_SUM(WHOLE(p), WHOLE(q)), (_m <= _n, _d <= _e)
    ),
}
_MONOTONE = {
    sympy.floor: "floor",
    sympy.ceiling: "ceiling",
    sympy.factorial: "factorial",
    KLInverse: "kl_inverse",
    BinomialSum: "sum",
}


def by_lemma(scope: ProofScope, proof: Proof) -> str:
    if proof.lemma in ("max_above", "min_below"):
        cases = extreme_cases(scope, *proof.terms[0].atoms)
        return scope.script.linear(scope.spell.claim(proof.claim), *cases)
    if proof.lemma not in STOCK:
        raise NotWrittenError(f"Coq does not have the prover's lemma that {proof.reason}")
    # A lemma about a function has the function's value before its arguments.
    arguments = proof.terms[-len(STOCK[proof.lemma].parameters) :]
    return _instance(scope, proof.lemma, arguments, proof.claim)


def by_monotonicity(scope: ProofScope, proof: Proof) -> str:
    smaller, larger = (value.atoms[0] for value in proof.terms)
    if smaller.head is BinomialInverse and smaller.args[1] == larger.args[1]:
        arguments = (*smaller.args, *larger.args[::2])
        return _instance(scope, "binomial_inverse_monotone", arguments, proof.claim)
    if smaller.head not in _MONOTONE:
        raise NotWrittenError(f"Coq does not have the prover's lemma that {proof.reason}")
    name = f"{_MONOTONE[smaller.head]}_monotone"
    return _instance(scope, name, (*smaller.args, *larger.args), proof.claim)


def _instance(scope: ProofScope, name: str, arguments: Sequence[Poly], claim: SignClaim) -> str:
    parameters, conclusion, conditions = STOCK[name]
    reader = TermReader(
        scope, dict(zip(parameters, arguments, strict=True)), kept=claim.poly.nested_atoms
    )
    texts = [*(scope.spell(argument).text for argument in arguments), *map(reader.show, conditions)]
    return reader.use(conclusion, f"(stock_{name} {' '.join(texts)})", claim.poly)
