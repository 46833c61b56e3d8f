"""The kernel follows the search's proofs, takes no more than it lists, and refuses wrong ones."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
import sympy

import symbounds as sb
from symbounds.catalog.vocabulary.link_terms import INDEPENDENT_FAMILY
from symbounds.coq.coq_text import statement_text
from symbounds.manuscript.assembly.equations import NotAssembledError
from symbounds.manuscript.assembly.link_theorems import assembled
from symbounds.manuscript.elaboration.comparisons import compared
from symbounds.manuscript.elaboration.step_atoms import all_atoms, name
from symbounds.manuscript.finding_replay import replayed
from symbounds.manuscript.justification.proofs import LinkStep, Rule
from symbounds.verification.record import is_proved

CASES = tomllib.loads(Path(__file__).with_name("links.toml").read_text("utf-8"))
IN_COQ = [
    *("facts-at-other-arguments", "definition-under-a-sum", "exponential-markov", "union-bound"),
    *("soft-maximum", "factorise-then-hoeffding", "one-sign", "two-means", "ball", "geometric"),
    *("am-gm", "weights-and-a-logarithm", "called-concave", "donsker-varadhan", "all-values"),
    *("coin-by-its-chance", "fresh-point", "pascal", "cantelli", "chernoff-above", "sum-of-roots"),
]
ESTIMATES = {
    *(Rule.POPOVICIU, Rule.MARKOV, Rule.CHEBYSHEV, Rule.HOEFFDING_SUM, Rule.CHERNOFF),
    *(Rule.AM_GM, Rule.CONVEXITY, Rule.WEIGHTS, Rule.NORMS),
}


@cache
def steps_of(case):
    findings = sb.check(text=CASES[case]["text"]).findings
    return [one for one in findings if one.evidence and one.evidence.link]


def link_of(case, number=0):
    return steps_of(case)[number].evidence.link


def in_coq(theorem):
    """Equal terms may come with either name for their outcome."""
    text = statement_text(theorem.hypotheses, theorem.conclusion)
    return re.sub(r"\bu_[wx]\b", "u_w", " ".join(text.split()))


@pytest.mark.parametrize("case", CASES)
def test_each_link_becomes_a_theorem_from_proved_lemmas(case):
    theorems = [assembled(one.evidence.link).theorem for one in steps_of(case)]
    assert len(theorems) == CASES[case]["links"]
    cited = {lemma for theorem in theorems for lemma in theorem.citations}
    assert set(CASES[case]["lemmas"]) <= {lemma.name for lemma in cited}
    assert all(map(is_proved, cited))
    assert not any(theorem.conclusion in theorem.hypotheses for theorem in theorems)


@pytest.mark.coq
def test_coq_accepts_them():
    findings = replayed(one for case in IN_COQ for one in steps_of(case))
    assert [one.replay.failure for one in findings if not one.replayed] == []
    assert all(one.replay.statement for one in findings)


def test_the_theorem_is_the_link_under_the_hypotheses_that_are_named():
    theorem, standing = assembled(link_of("jensen-for-a-logarithm"))
    *hypotheses, link = in_coq(theorem).partition(", ")[2].split(" -> ")
    assert link == "E (fun (u_w : R) => ln (Y u_w)) <= ln (E (fun (u_w : R) => Y u_w))"
    assert set(hypotheses) == {
        "expectation u_has_mean E",
        "u_has_mean (fun (u_w : R) => Y u_w)",
        "u_has_mean (fun (u_w : R) => ln (Y u_w))",
        "(forall (u_w : R), 0 < Y u_w)",
        "0 < E (fun (u_w : R) => Y u_w)",
    }
    assert [word for word in ("linear", "integrable", "defined") if word in str(standing)] == [
        *("linear", "integrable", "defined")
    ]


def test_independence_is_a_hypothesis_only_where_it_is_used():
    first, second = (assembled(link_of("factorise-then-hoeffding", k)) for k in (0, 1))
    assert any(each.is_a(INDEPENDENT_FAMILY) for each in first.theorem.hypotheses)
    assert not any(each.is_a(INDEPENDENT_FAMILY) for each in second.theorem.hypotheses)
    assert "independent" in str(first.standing)


@pytest.mark.parametrize(
    "case",
    [
        *("supremum-of-a-modulus", "jensen-for-a-logarithm", "sum-of-roots", "largest-deviation"),
        *("am-gm", "called-convex", "donsker-varadhan", "markov", "chernoff-above"),
    ],
)
def test_a_proof_does_not_serve_for_the_reversed_link(case):
    with pytest.raises(NotAssembledError):
        assembled(link_of(case)._replace(sign=">="))


@pytest.mark.parametrize("rule", [Rule.NORMAL_FORM, Rule.ARITHMETIC, Rule.VARIANCE])
@pytest.mark.parametrize(
    "case", ["supremum-of-a-modulus", "jensen-for-a-logarithm", "norm-of-a-sum"]
)
def test_an_unsound_step_is_refused(case, rule):
    link = link_of(case)
    forged = LinkStep(rule, compared(link.left, "=", link.right))
    with pytest.raises(NotAssembledError):
        assembled(link._replace(sign="=", proof=forged))


def test_a_random_factor_does_not_leave_a_mean():
    link = link_of("cauchy-schwarz-for-means")
    wrong = name("U") * link.left.with_body(name("V"))
    forged = LinkStep(Rule.NORMAL_FORM, compared(link.left, "=", wrong))
    with pytest.raises(NotAssembledError):
        assembled(link._replace(sign="=", right=wrong, proof=forged))


def test_a_divergent_series_is_not_taken_to_converge():
    link = link_of("inverse-squares")
    series = next(atom for atom in all_atoms(link.right) if atom.bound)
    harmonic = series.with_body(1 / series.bound[0])
    doubled = series.with_body(2 / series.bound[0])
    forged = LinkStep(Rule.NORMAL_FORM, compared(doubled, "=", 2 * harmonic))
    with pytest.raises(NotAssembledError, match="converges"):
        assembled(link._replace(left=doubled, sign="=", right=2 * harmonic, proof=forged))


def test_a_side_condition_that_fails_is_not_taken_for_granted():
    link, x = link_of("facts-at-other-arguments"), name("x")
    root = sympy.sqrt(-1 - x**2)
    forged = LinkStep(Rule.ARITHMETIC, compared(root, "<=", root + sympy.exp(root)))
    with pytest.raises(NotAssembledError, match="fails here"):
        assembled(link._replace(left=root, right=root + sympy.exp(root), proof=forged))


def test_side_conditions_that_exclude_each_other_are_not_both_taken():
    link, x = link_of("facts-at-other-arguments"), name("x")
    claims = [compared(sympy.log(each), "<=", each) for each in (x, -x)]
    steps = [LinkStep(Rule.ARITHMETIC, claim) for claim in claims]
    total = LinkStep(
        Rule.ARITHMETIC, compared(claims[0].gap + claims[1].gap, ">=", 0), tuple(steps)
    )
    with pytest.raises(NotAssembledError, match=r"fails here|contradict"):
        assembled(link._replace(left=-total.claim.gap, right=sympy.S.Zero, proof=total))


def test_a_base_that_may_be_negative_is_not_taken_to_be_positive():
    link, x, n = link_of("facts-at-other-arguments"), name("x"), name("n")
    forged = LinkStep(Rule.ARITHMETIC, compared(x**n, ">=", sympy.S.Zero))
    with pytest.raises(NotAssembledError, match="positive base"):
        assembled(link._replace(left=x**n, sign=">=", right=sympy.S.Zero, proof=forged))


@pytest.mark.parametrize(
    "case",
    [
        *("popoviciu", "markov", "chebyshev-for-the-complement", "chernoff-above"),
        *("am-gm", "called-convex", "weights-below-the-maximum", "order-of-norms"),
    ],
)
def test_a_rule_s_lemma_does_not_give_more_than_it_says(case):
    link = link_of(case)
    step = next(each for each in link.proof.walk() if each.rule in ESTIMATES)

    def with_margin(margin):
        forged = replace(step, claim=step.claim._replace(gap=step.claim.gap - margin))
        return link._replace(left=forged.claim.gap, sign=">=", right=sympy.S.Zero, proof=forged)

    assembled(with_margin(0))
    with pytest.raises(NotAssembledError):
        assembled(with_margin(sympy.Rational(1, 100)))


def test_pascal_s_rule_is_not_replayed_from_the_index_zero():
    text = CASES["pascal"]["text"].replace("i=1", "i=0")
    (finding,) = (one for one in sb.check(text=text).findings if one.evidence)
    with pytest.raises(NotAssembledError, match="negative entry"):
        assembled(finding.evidence.link)


def test_the_terms_of_a_named_sum_are_not_functions_of_that_sum():
    text = in_coq(assembled(link_of("chernoff-above")).theorem)
    assert "u_sub (terms u_w) u_i" in text and "u_sub (X u_w)" not in text


def test_a_rule_without_a_lemma_is_named_and_the_verdict_stays():
    finding = steps_of("supremum-of-a-modulus")[0]
    link = finding.evidence.link
    other = link._replace(proof=replace(link.proof, rule=Rule.CALCULUS))
    (outcome,) = replayed([replace(finding, evidence=replace(finding.evidence, link=other))])
    assert (outcome.replayed, outcome.verdict) == (False, finding.verdict)
    assert outcome.replay.failure == "there is no lemma for a known integral"


def test_a_sum_that_algebra_reads_in_closed_form_is_replayed_as_written():
    theorem = assembled(link_of("union-bound", 2)).theorem
    assert in_coq(theorem).endswith(
        "sum_over (integers_between 1 N) (fun (u_k : R) => u_alpha / N) = u_alpha"
    )


def test_an_author_s_names_do_not_become_coq_code():
    text = r"""We have \[ \sum_{k=1}^n 2\,\mathrm{Qed}(k)\,\mathrm{Admitted}(n)
        = 2\,\mathrm{Admitted}(n)\sum_{k=1}^n \mathrm{Qed}(k) \]"""
    (finding,) = (one for one in sb.check(text=text).findings if one.evidence)
    words = in_coq(assembled(finding.evidence.link).theorem).replace("(", " ").split()
    assert not {"Qed", "Admitted"} & set(words)
    assert any("Qed" in word for word in words)
