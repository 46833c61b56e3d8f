import pytest

from symbounds.coq.batch import BatchLemma, check_batch

SETTING = (
    "forall (m d : nat) (x delta rho r : R), 1 <= INR d -> INR d <= INR m"
    " -> 0 < delta -> delta < 1 -> 0 < rho -> rho <= r ->"
)
GOALS = {
    ("side_condition", "0 <= ln (exp 1 * INR m / INR d)"): True,
    ("side_condition", "0 <= ln (ln (2 * r / rho) / ln 2)"): True,
    ("side_condition", "1 - exp (- rho) <> 0"): True,
    ("side_condition", "0 <= ln delta"): False,
    ("equal", "sqrt (ln (1 / delta) / (2 * INR m)) = sqrt 2 * sqrt (- ln delta / INR m) / 2"): True,
    ("equal", "sqrt (ln (1 / (1 / 20)) / 100000) = sqrt 10 * sqrt (ln 20) / 1000"): True,
    ("equal", "(exp 1 * INR m / INR d) ^ d = Rpower (INR m * exp 1 / INR d) (INR d)"): True,
    ("equal", "sqrt (r ^ 2 + 2 * r * rho + rho ^ 2) = r + rho"): True,
    ("equal", "ln 1024 = 10 * ln 2"): True,
    ("equal", "sqrt (x ^ 2) = x"): False,
    ("equal", "x / x = 1"): False,
    ("at_most", "exp (- (2 * INR m * x ^ 2)) <= exp (- (INR m * x ^ 2))"): True,
    ("at_most", "sqrt r + sqrt rho <= sqrt (2 * r + 2 * rho)"): True,
    ("at_most", "ln r <= r - 1"): True,
    ("at_most", "r <= rho"): False,
}


@pytest.mark.coq
def test_each_goal_of_a_batch_has_its_own_outcome():
    pieces = [[BatchLemma("goal", f"{SETTING} {goal}", [f"intros. {by}."])] for by, goal in GOALS]
    unfinished, unreadable = (
        BatchLemma("open", "True", []),
        BatchLemma("garbled", "1 + + 1", ["easy."]),
    )
    first, second, *outcomes = check_batch(
        "From Symbounds Require Import Tactics.", [[unfinished], [unreadable], *pieces]
    )
    assert (first.rejected, second.rejected) == ("open", "garbled")
    assert dict(zip(GOALS, (outcome.accepted for outcome in outcomes), strict=True)) == GOALS
