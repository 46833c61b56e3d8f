import pytest
import sympy
from sympy import Rational, exp, log, sqrt

import symbounds as sb
from symbounds.core.domain import Domain
from symbounds.derivation.certificate.plain_claims import PlainClaim, certify

x, y = sympy.symbols("x y")


def claim(kind, left, right, *conditions):
    return PlainClaim(relations=[(kind(left, right, evaluate=False), Domain(conditions))])


@pytest.mark.coq
def test_one_run_gives_each_claim_its_outcome():
    deviation = sqrt(log(20) / 200)
    expected = [
        (claim(sympy.Le, deviation, Rational("0.1224")), True),
        (claim(sympy.Le, deviation, Rational("0.1223")), False),
        (claim(sympy.Lt, exp(-200), 2 * exp(-200)), True),
        (claim(sympy.Le, sqrt(x + y), sqrt(x) + sqrt(y), x >= 0, y >= 0), True),
        (claim(sympy.Eq, log(x * y), log(x) + log(y), x > 0, y > 0), True),
        (claim(sympy.Le, (x + y) ** 2, 2 * x**2 + 2 * y**2), True),
        (claim(sympy.Le, exp(-2 * x**2), exp(-(x**2) / 3)), True),
        (claim(sympy.Le, x, sympy.sin(x)), False),
        # Coq's root of a negative number is 0, so this fails only by its domain goal.
        (claim(sympy.Ge, sqrt(x), 0), False),
        (PlainClaim(), False),
        (PlainClaim(sb.theorem("margin+linear_rademacher").step), True),
    ]
    outcomes = certify(each for each, _ in expected)
    assert [outcome.accepted for outcome in outcomes] == [accepted for _, accepted in expected]
