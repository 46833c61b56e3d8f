"""The proof and the theorem that an author pastes into a paper."""

import re

import pytest

import symbounds as sb
from tests.derivation.chains import DERIVED

NETWORK = "margin+convex_hull+scaled_class+contraction+contraction+linear_rademacher"


def flat(text):
    return " ".join(line for line in text.splitlines() if not line.startswith("%"))


def displays(text):
    found = re.findall(r"^(?:\\\[|\\begin\{multline\*\})$(.*?)\.\n\\(?:\]|end)", text, re.M | re.S)
    return [" ".join(each.replace(r"\\", "").split()) for each in found]


@pytest.mark.parametrize("chain", DERIVED)
def test_a_proof_ends_with_the_formula_of_its_theorem(chain):
    bound = sb.theorem(chain)
    assert displays(bound.proof_latex())[-1] == displays(bound.latex(theorem=True))[0]


def test_a_lemma_is_shown_alone_in_the_names_that_it_has_in_the_proof():
    shown = displays(sb.theorem(NETWORK).proof_latex())
    assert [r"\delta" in formula for formula in shown] == [True, *[False] * 5, True]
    assert shown[4] == (
        r"\mathfrak{R}_{m}({\mathcal{H}}_{4}) \le L_{2} \mathfrak{R}_{m}({\mathcal{H}}_{5})"
    )


def test_a_class_that_is_built_in_steps_is_one_formula():
    text = flat(sb.theorem(NETWORK).latex(theorem=True))
    assert (
        r"\mathcal{H} = \operatorname{conv}(c \cdot (\Phi \circ (\Phi_{2} \circ"
        r" \{x \mapsto \langle w, x \rangle : \|w\| \le \Lambda\})))"
    ) in text
    assert r"$\Phi_{2}$ has Lipschitz constant $L_{2}$" in text
    assert text.count("bounded") == 1 and r"{\mathcal{H}}_" not in text


def test_a_class_keeps_its_name_while_the_bound_speaks_of_it():
    text = flat(sb.theorem("margin+convex_hull+contraction").latex(theorem=True))
    assert r"\mathcal{H} = \operatorname{conv}(\Phi \circ {\mathcal{H}}_{3})" in text
    assert r"${\mathcal{H}}_{3}$ is a non-empty bounded class" in text


def test_a_book_is_named_once_and_a_paper_by_its_year():
    text = flat(sb.theorem(NETWORK).proof_latex())
    assert text.count("Foundations of Machine Learning") == 1
    assert "(see Mohri, Rostamizadeh and Talwalkar, Lemma 5.7)" in text
    assert "(see Bartlett and Mendelson, 2002)" in text


def test_a_symbol_that_only_the_proof_uses_is_explained():
    assert "VC dimension at most $d$" in flat(sb.theorem("vc+hyperplane_vc").proof_latex())


def test_what_varies_in_a_union_is_indexed_in_the_authors_notation():
    bound = sb.theorem("subgaussian_mean+to_confidence+union(K)")
    assert bound.latex(notation={"sigma": "s"}).startswith(r"\bar{X}^{(j)} - \mu^{(j)} \le s_{j} ")
    proof = flat(bound.proof_latex(notation={"K": "N"}))
    assert r"for all $j \le N$" in proof and "K" not in proof


def test_nested_unions_and_choices_in_a_row_each_take_one_sentence():
    arms = sb.theorem("subgaussian_mean+to_confidence+union(K)+specialise(sigma=1)")
    always = arms.union(over="m", weights="1/(m*(m+1))")
    theorem = " ".join(always.latex(theorem=True).split())
    assert "Let this hold for each $m$ and each $j$, where $S$" in theorem
    assert r"\le e^{t^2/2}$" in theorem
    proof = " ".join(arms.subs("K", 3).proof_latex().split())
    assert "By a union bound over $j$, with" in proof
    assert r"Now take $\sigma_{j} = 1$, and then take $K = 3$." in proof
