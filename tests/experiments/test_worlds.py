"""A world is what its story says: each is rebuilt here from the definitions, by brute force."""

import itertools

import numpy as np
import pytest
from scipy import optimize, special, stats

import symbounds as sb


def only(name, experiment, **values):
    return sb.simulate(name, experiment=experiment, search=1, trials=1, **values).experiments[-1]


def all_signs(m):
    return np.array(list(itertools.product([-1.0, 1.0], repeat=m)))


def complexity(vectors):
    vectors = np.asarray(vectors)
    m = vectors.shape[1]
    return (all_signs(m) @ vectors.T).max(axis=1).mean() / m


def shown_gamma(name, **values):
    """The law of the story, which ends "of shape 2 and scale 0.5"."""
    words = only(name, "gamma", m=1, **values).story.split()
    return stats.gamma(float(words[-4]), scale=float(words[-1]))


def log_generating(law, t):
    return np.log(law.expect(lambda x: np.exp(t * x), ub=400, limit=200)) - t * law.mean()


def upper_moment(law, k):
    mean = law.mean()
    return law.expect(lambda x: (x - mean) ** k, lb=mean)


def test_the_gamma_world_is_sub_exponential():
    law = shown_gamma("subexponential_mean", sigma=3, b=2, epsilon=1)
    for t in (-0.499, -0.1, 0.1, 0.499):
        assert log_generating(law, t) <= t**2 * 9 / 2


def test_the_gamma_world_is_sub_gamma():
    law = shown_gamma("subgamma_mean", variance=6, b=2, delta="0.1")
    for t in (0.01, 0.2, 0.45):
        assert log_generating(law, t) <= 6 * t**2 / (2 * (1 - 2 * t))


@pytest.mark.parametrize("variance", [1, 4, 100])
def test_the_gamma_and_gaussian_worlds_meet_the_moment_condition(variance):
    values = {"variance": variance, "b": 2, "epsilon": 1}
    spread = float(only("bernstein_moment", "gaussian", **values).story.split()[-1])
    for law in (shown_gamma("bernstein_moment", **values), stats.norm(0, spread**0.5)):
        assert law.var() <= variance
        for k in (3, 4, 6, 9):
            assert upper_moment(law, k) <= special.factorial(k) * variance * 2 ** (k - 2) / 2


@pytest.mark.parametrize("name", ["markov", "ville"])
def test_nothing_comes_of_a_mean_of_0(name):
    assert sb.simulate(name, mu=0, search=2, trials=1).experiments[0].chance == (0, 0)


def test_the_largest_of_a_million_gaussians_has_its_known_mean():
    mean = only("subgaussian_maximum", "gaussians", N=10**6, sigma=2).quantity
    # Rounding down to a 64th takes off half of that.
    assert float(mean) / 2 == pytest.approx(4.86290 - 1 / 128, abs=1e-4)


@pytest.mark.parametrize("widths", [[1, 2, 3, 7, 2], [7, 3, 2, 2, 1], [2] * 7])
def test_a_walk_peaks_as_its_listed_paths_do(widths):
    peaks = (all_signs(len(widths)) * widths / 2).cumsum(axis=1).max(axis=1)
    result = only("azuma_maximal", "peak", c=widths, epsilon=3)
    assert float(result.chance[0]) == pytest.approx(np.mean(peaks >= 3), rel=1e-5)


def test_a_walk_has_the_variance_of_its_listed_paths():
    widths = [1, 2, 3, 7, 2]
    result = only("bounded_differences_variance", "walk", c=widths)
    assert float(result.quantity) == pytest.approx(((all_signs(5) > 0) @ widths).var())


def test_a_walk_crosses_a_line_as_its_listed_paths_do():
    sums = all_signs(12).cumsum(axis=1)
    crossed = (sums > np.arange(1, 13) / 2 + np.log(1 / 0.3)).any(axis=1).mean()
    result = only("subgaussian_anytime", "peak", m=12, C=1, sigma=1, delta="0.3")
    assert list(map(float, result.chance)) == pytest.approx([crossed] * 2, rel=1e-5)


@pytest.mark.parametrize("t", [3, -2])
def test_the_gap_of_a_coin_has_the_generating_function_of_its_binomial_law(t):
    result = only("hoeffding_moment", "coin", m=7, a=1, b=3, t=t)
    words = result.story.split()
    p, heads = float(words[words.index("probability") + 1]), np.arange(8)
    mean = stats.binom.pmf(heads, 7, p) @ np.exp(t * 2 * (p - heads / 7))
    assert float(result.quantity) == pytest.approx(mean, rel=1e-5)


@pytest.mark.parametrize("t", [1, -2])
def test_the_sum_of_a_coin_has_the_generating_function_of_its_binomial_law(t):
    result = only("chernoff_moment", "coin_of_mean", m=7, mu="0.3", t=t)
    mean = stats.binom(7, 0.3).expect(lambda heads: np.exp(t * heads))
    assert float(result.quantity) == pytest.approx(mean, rel=1e-5)


def test_fair_coins_have_the_largest_gap_of_their_listed_samples():
    losses = (all_signs(12).reshape(-1, 3, 4) + 1) / 2
    result = only("finite_class_expected", "fair_coins", m=4, N=3)
    gaps = 1 / 2 - losses.mean(axis=2)
    assert float(result.quantity) == pytest.approx(gaps.max(axis=1).mean(), rel=1e-5)


def listed_heads(result, coins, m):
    """The bias in the story, and each coin's heads on each sample, with that sample's chance."""
    words = result.story.split()
    p = float(words[words.index("probability") + 1])
    heads = np.array(list(itertools.product(range(m + 1), repeat=coins)))
    return p, heads, stats.binom.pmf(heads, m, p).prod(axis=1)


def test_decoys_have_the_expected_excess_of_their_listed_samples():
    result = only("erm_finite_class_expected", "decoys", m=10, N=4)
    p, heads, chances = listed_heads(result, 3, 10)
    level = float(result.story.split()[2])
    seen = np.column_stack([heads / 10, np.full(len(heads), level)])
    excess = np.array([p, p, p, level]) - min(p, level)
    worst = ((seen == seen.min(axis=1, keepdims=True)) * excess).max(axis=1)
    assert float(result.quantity) == pytest.approx(chances @ worst, rel=1e-5)


def test_lucky_coins_have_the_expected_risk_of_their_listed_samples():
    result = only("finite_class_consistent_expected", "luckiest_coin", m=4, N=3)
    p, heads, chances = listed_heads(result, 3, 4)
    assert float(result.quantity) == pytest.approx(p * chances @ (heads == 0).any(axis=1), rel=1e-5)


@pytest.mark.parametrize(("N", "shattered"), [(1, 0), (7, 2), (8, 3), (1024, 10)])
def test_all_subsets_shatter_as_many_points_as_their_number_allows(N, shattered):
    assert only("finite_vc", "all_subsets", N=N).quantity == shattered


def test_signed_vectors_stray_as_their_listed_samples_do():
    options = {"m": 6, "r": 2, "delta": "0.5", "claim": "1", "trials": 1}
    (result,) = sb.simulate("vector_mean", experiment="signed_vectors", **options).experiments
    words = result.story.split()
    share = float(words[words.index("share") + 1])
    on_axis = all_signs(6)[:, :, None] * share**0.5
    elsewhere = np.broadcast_to(np.eye(6) * (1 - share) ** 0.5, (64, 6, 6))
    means = 2 * np.concatenate([on_axis, elsewhere], axis=2).mean(axis=1)
    far = np.mean(np.linalg.norm(means, axis=1) > 1)
    assert 0 < float(result.chance[0]) == pytest.approx(far, rel=1e-5)


@pytest.mark.parametrize("epsilon", [0.2, 0.25, 0.6])
def test_the_box_around_face_centres_errs_as_on_its_listed_samples(epsilon):
    points = np.concatenate([np.eye(2), -np.eye(2)])
    samples = points[np.array(list(itertools.product(range(4), repeat=5)))]
    low, high = samples.min(axis=1, keepdims=True), samples.max(axis=1, keepdims=True)
    risks = ((points < low) | (points > high)).any(axis=2).mean(axis=1)
    result = only("tightest_box", "face_centres", m=5, d=2, epsilon=str(epsilon))
    assert float(result.chance[0]) == pytest.approx(np.mean(risks > epsilon), rel=1e-5)


def test_a_die_strays_as_its_listed_samples_do():
    samples = itertools.product(range(5), repeat=4)
    distances = [abs(np.bincount(each, minlength=5) / 4 - 1 / 5).sum() for each in samples]
    result = only("l1_deviation", "die", m=4, N=5, epsilon=1)
    assert float(result.chance[0]) == pytest.approx(np.mean(np.array(distances) >= 1), rel=1e-5)


@pytest.mark.parametrize(("r", "n"), [(1, 2), (2, 1), ("0.3", 3)])
def test_a_grid_needs_as_many_balls_as_the_best_cover_has(r, n):
    simulation = sb.simulate("ball_covering", r=r, u="0.9", n=n, trials=1)
    words = simulation.experiments[0].story.split()
    side, gap = int(words[words.index("with") + 1]), float(words[-2])
    points = gap * np.array(list(itertools.product(range(side), repeat=n)))
    distances = abs(points[:, None] - points).max(axis=2)
    covering = optimize.LinearConstraint(distances <= 0.9, lb=1)
    best = optimize.milp(np.ones(len(points)), constraints=covering, integrality=1)
    assert distances.max() <= 2 * float(r)
    assert simulation.experiments[0].quantity == round(best.fun)


def test_blurred_corners_have_the_complexity_of_their_listed_members():
    centres = np.repeat(all_signs(2), [3, 2], axis=1) * 2
    members = (centres[:, None] + all_signs(5) / 4).reshape(-1, 5)
    result = only("covering_rademacher", "blurred_corners", m=5, N=7, r=2, u="1/4")
    assert float(result.quantity) == pytest.approx(complexity(members), rel=1e-5)


def test_the_ends_of_the_axes_are_far_enough_apart_for_their_corners():
    result = only("lipschitz_rademacher", "axes", m=3, n=4, K=2, Lambda=3)
    members, parameters = all_signs(3) * float(result.quantity), 3 * np.r_[np.eye(4), -np.eye(4)]
    changes = abs(members[:, None] - members).max(axis=2)
    distances = np.linalg.norm(parameters[:, None] - parameters, axis=2)
    assert (changes <= 2 * distances * (1 + 1e-5)).all()
    assert changes.max() == pytest.approx(2 * distances[0, 1], rel=1e-5)


def test_a_relu_unit_does_best_on_a_set_of_orthogonal_points():
    directions = [d / np.linalg.norm(d) for d in (all_signs(5) + 1) if d.any()]
    others = np.random.default_rng(0).normal(size=(500, 5))
    units = np.maximum(0, [*directions, *others / np.linalg.norm(others, axis=1)[:, None]])
    result = only("two_layer_relu", "relu_orthogonal", m=5, r=2, Lambda=3)
    assert float(result.quantity) == pytest.approx(6 * complexity([*units, *-units]), rel=1e-5)


def test_folding_raises_the_complexity_by_a_third():
    rows = np.array([(1, -1, 0, 0, 0), (1, 0, 0, -1, 0), (0, -1, 0, 1, 0)])
    result = only("contraction_abs", "folded", m=5, K=3)
    assert float(result.quantity) == pytest.approx(3 * complexity([*abs(rows), *-abs(rows)]))
    assert float(result.bound) == pytest.approx(6 * complexity([*rows, *-rows]))


def test_the_hinge_is_as_unstable_as_its_computed_minimisers():
    result = only("regularized_stability", "hinge", m=4, K=3, r=2, a=5)
    margin = float(result.story.split()[-1])

    def losses(w):
        return 3 * np.maximum(0, margin - w * np.array([2, -2]))

    def fitted(positive):
        shares = np.array([positive, 4 - positive]) / 4
        return optimize.minimize_scalar(lambda w: shares @ losses(w) + 5 * w**2, tol=1e-12).x

    changes = np.diff([losses(fitted(positive)) for positive in range(5)], axis=0)
    assert float(result.quantity) == pytest.approx(abs(changes).max(), rel=1e-5)


@pytest.mark.parametrize(
    ("name", "drop", "values"),
    [
        ("markov", "mu >= 0", {"mu": -1}),
        ("cantelli", "variance >= 0", {"variance": -1}),
        ("chernoff_upper", "mu <= 1", {"mu": 2}),
        ("union_bound", "p >= 0", {"p": -1}),
        ("subgamma_mean", "variance > 0", {"variance": -1}),
        ("freedman", "b > 0", {"b": -1}),
        ("ball_covering", "r >= 0", {"r": -1}),
        ("covering_rademacher", "u >= 0", {"u": -1}),
        ("covering_rademacher", "N >= 1", {"N": "0.5"}),
        ("dudley", "J >= 0", {"J": -1}),
        ("contraction_abs", "K >= 0", {"K": -1}),
        ("two_layer_relu", "Lambda >= 0", {"Lambda": -1}),
    ],
)
def test_hypotheses_that_nothing_meets_give_no_counterexample(name, drop, values):
    with pytest.raises(sb.InputError, match="no experiment can meet"):
        sb.simulate(name, claim="-1", drop=drop, search=2, **values)
