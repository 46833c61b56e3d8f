"""A theorem and proof that we printed are accepted as they stand, and not after an edit."""

import pytest

import symbounds as sb


def paper(bound):
    return f"{bound.latex(theorem=True)}\n\\begin{{proof}}\n{bound.proof_latex()}\n\\end{{proof}}\n"


def accepted(text):
    result = sb.check(text=text, name="paper.tex")
    assert not result.problems
    return [each.verdict in ("matches", "weaker") for each in result.findings if each.asserted]


@pytest.fixture(scope="module")
def at_all_times():
    one = sb.theorem("subgaussian_mean").two_sided().to_confidence()
    return paper(one.union("K").subs("sigma", 1).union(over="m", weights="1/(m*(m+1))"))


@pytest.fixture(scope="module")
def with_a_lemma():
    return paper(sb.theorem("rademacher").using(sb.lemma("rad <= 1/m", name="fast")))


def test_every_asserted_relation_is_accepted(at_all_times):
    assert accepted(at_all_times) == [True] * 6


def test_line_breaks_do_not_matter(at_all_times):
    assert all(accepted(at_all_times.replace(", with", ",\n   with")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2 K m (m + 1)", "2 K"),
        ("e^{t^2/2}", "e^{9 t^2/2}"),
        ("independent draws", "draws"),
        (r"at least $1 - \delta$", r"at least $1 - \delta/2$"),
    ],
)
def test_an_edited_theorem_is_not_accepted(at_all_times, old, new):
    assert old in at_all_times
    verdicts = accepted(at_all_times.replace(old, new))
    assert not verdicts[0] and not verdicts[-1]


@pytest.mark.slow
def test_an_edit_of_the_proof_ends_its_acceptance(at_all_times):
    verdicts = accepted(at_all_times.replace(r"\sigma_{j} = 1", r"\sigma_{j} = 2"))
    assert verdicts[0] and not verdicts[-1]


def test_a_lemma_counts_only_where_the_theorem_states_it(with_a_lemma):
    assert accepted(with_a_lemma)[0]
    start = with_a_lemma.index("Suppose")
    unstated = with_a_lemma[:start] + with_a_lemma[with_a_lemma.index("Then", start) :]
    assert not accepted(unstated)[0]
