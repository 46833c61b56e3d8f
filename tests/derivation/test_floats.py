import numpy as np
import pytest

import symbounds as sb


def test_arrays_broadcast_and_a_failed_assumption_gives_nan():
    m, d = np.array([369, 2000, 10**6, 10**6 + 0.5]), np.array([[10], [1001]])
    found = sb.evaluate_floats("vc", m=m, d=d, emp_risk="1/20", delta=0.05)
    expected = 0.05 + np.sqrt(2 * d * np.log(np.e * m / d) / m) + np.sqrt(np.log(20) / (2 * m))
    expected[1, 0] = expected[:, 3] = np.nan
    np.testing.assert_allclose(found, expected)
    np.testing.assert_allclose(sum(found.terms.values()), expected)
    assert found.vacuous.tolist() == [[False] * 4, [False, True, False, False]]
    assert not found.certified


def test_single_values_are_exact():
    found = sb.evaluate_floats("finite_class", m=[200], N="2^10000", emp_risk=0, delta="1e-400")
    assert found.values == pytest.approx(np.sqrt((10**4 * np.log(2) + 400 * np.log(10)) / 400))


def test_widths():
    expected = np.exp(-2 / (np.array([1, 4]) * 9))
    for values in ({"m": [1, 4], "c": 3}, {"m": 9, "c": np.array([1, 2])}):
        np.testing.assert_allclose(sb.evaluate_floats("mcdiarmid", epsilon=1, **values), expected)
    listed = sb.evaluate_floats("mcdiarmid", epsilon=[1, -1], c=[3, 4])
    np.testing.assert_allclose(listed, [np.exp(-2 / 25), np.nan])


def test_a_lower_bound_is_vacuous_at_zero():
    found = sb.evaluate_floats("hoeffding_two_sided+complement", m=[1, 1000], epsilon=0.1)
    assert found.vacuous.tolist() == [True, False]


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("hoeffding", {"m": [1, 2]}, "needs a value for epsilon"),
        ("hoeffding", {"m": [1, 2], "epsilon": -1}, "needs epsilon >= 0"),
        ("hoeffding", {"m": [1, 2], "epsilon": [1, 2, 3]}, "do not fit together"),
        ("hoeffding", {"m": ["a"], "epsilon": 1}, "array of real numbers"),
        ("hoeffding", {"m": [1j], "epsilon": 1}, "array of real numbers"),
        ("hoeffding", {"n": [1], "epsilon": 1}, "no parameter n"),
        ("mcdiarmid", {"epsilon": [1], "c": 1}, "needs m beside"),
    ],
)
def test_refusals(name, values, message):
    with pytest.raises(sb.SymboundsError, match=message):
        sb.evaluate_floats(name, **values)
