"""Steps of proofs: right ones are accepted link by link, and slips are flagged and mended."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import symbounds as sb

FOLDER = Path(__file__).parent
CASES = tomllib.loads((FOLDER / "links.toml").read_text("utf-8"))
PROOFS = sorted((FOLDER / "textbook").glob("*.tex"))
# In each textbook proof, a change that makes the link on that line false.
SLIPS = {
    "hoeffding": (11, r"\prod_{i=1}^n\mathbb E", r"\sum_{i=1}^n\mathbb E"),
    "massart": (16, r"\frac{r^2t}{2}", r"\frac{r^2t}{4}"),
    "symmetrisation": (12, r"&=2\,\mathbb E", r"&=4\,\mathbb E"),
    "contraction": (6, r"\frac12\sup_{h", r"\frac14\sup_{h"),
    "linear": (7, r"\frac Bn", r"\frac{2B}{n}"),
    "margin": (10, r"&=\frac1\rho", r"&=\frac2\rho"),
}


def asserted(text):
    return [finding for finding in sb.check(text=text).findings if finding.asserted]


def displayed(text):
    """The findings from the first display on, without the hypotheses before it."""
    lines = text.splitlines()
    first = next(at for at, line in enumerate(lines, 1) if r"\[" in line or r"\begin" in line)
    return [finding for finding in asserted(text) if finding.line >= first]


def named(prefix):
    return [name for name in CASES if name.startswith(prefix)]


@pytest.mark.parametrize("name", named("step-"))
def test_every_link_of_a_right_chain_is_accepted(name):
    found = displayed(CASES[name]["text"])
    assert found and all(finding.verdict in ("matches", "weaker") for finding in found)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in CASES if not name.startswith("step-")])
def test_a_case_comes_out_as_labelled(name):
    verdicts = {finding.verdict for finding in asserted(CASES[name]["text"])}
    is_flagged = bool(verdicts & {"unsupported", "false", "malformed"})
    assert is_flagged == (CASES[name]["expect"] == "flagged")
    if CASES[name]["expect"] == "accepted":
        assert verdicts & {"matches", "weaker"} and "undecided" not in verdicts


@pytest.mark.slow
@pytest.mark.parametrize("name", named("slip-"))
def test_a_slip_is_reported_once_and_its_suggestion_mends_it(name):
    text = CASES[name]["text"]
    (flag,) = [finding for finding in asserted(text) if finding.flagged]
    if flag.suggestion is not None:
        mended = text[: flag.span.start] + flag.suggestion + text[flag.span.end :]
        (again,) = [one for one in asserted(mended) if one.span.start == flag.span.start]
        assert again.verdict in ("matches", "weaker")


@pytest.mark.slow
@pytest.mark.parametrize("path", PROOFS, ids=lambda path: path.stem)
def test_a_textbook_proof_is_checked_link_by_link(path):
    result = sb.check(path)
    assert result.passed(strict=True) and not result.unchecked


@pytest.mark.slow
@pytest.mark.parametrize("path", PROOFS, ids=lambda path: path.stem)
def test_a_slip_in_a_textbook_proof_is_flagged_at_its_line(path):
    number, old, new = SLIPS[path.stem]
    lines = path.read_text("utf-8").splitlines()
    assert old in lines[number - 1]
    lines[number - 1] = lines[number - 1].replace(old, new, 1)
    (flag,) = [finding for finding in asserted("\n".join(lines)) if finding.flagged]
    assert flag.line <= number <= flag.span.last[0]


def test_a_witness_can_be_checked_by_hand():
    (finding,) = asserted(CASES["jensen-backwards"]["text"])
    low, high = map(Fraction, finding.witness["Y"].split(" or "))
    assert ((low + high) / 2) ** 0.5 > (low**0.5 + high**0.5) / 2
    assert finding.suggestion == r"\sqrt{\mathbb E[Y]}\ge\mathbb E[\sqrt{Y}]"


def test_a_misprint_in_a_middle_term_is_reported_once():
    text = r"Let $a,b>0$. Then \[ (a+b)^2 - 2ab = a^2 + 3b^2 = (a-b)^2 + 2ab. \]"
    first, second = asserted(text)
    assert first.flagged and not second.flagged
    assert second.message == "follows once the slip at line 1 is mended"


def test_a_step_that_rests_on_a_flagged_one_says_so():
    text = "\n".join(
        [
            r"Let $Y\ge0$. By Jensen's inequality, \[ \sqrt{\mathbb E[Y]}\le\mathbb E[\sqrt Y]. \]",
            r"Hence \[ 1+\sqrt{\mathbb E[Y]}\le2+\mathbb E[\sqrt Y]. \]",
        ]
    )
    first, second = asserted(text)
    assert first.flagged and second.verdict == "undecided"
    assert second.message == "follows from line 1, which is flagged"


def test_a_proof_does_not_see_its_own_theorem():
    claim = r"A(k) \le 2 B(k)"
    text = rf"\begin{{lemma}} \[ {claim} \] \end{{lemma}}"
    text += rf"\begin{{proof}} \[ C \le {claim} \] \end{{proof}}"
    assert not any(finding.is_checked for finding in asserted(text))


@pytest.mark.parametrize(
    ("level", "verdict"), [(r"2\delta", "matches"), (r"\delta", "unsupported")]
)
def test_failure_probabilities_add_up(level, verdict):
    text = CASES["union-budget"]["text"].replace(r"$1-\delta$, \[", f"$1-{level}$, \\[")
    assert asserted(text)[-1].verdict == verdict


def test_a_true_step_to_a_bound_above_one_is_vacuous():
    text = r"Let $t>0$. \[ \Pr(X>t) \le e^{-t} \le e^{t} \]"
    assert asserted(text)[-1].vacuous
    assert not asserted(text.replace("e^{t}", "e^{-t/2}"))[-1].vacuous


@pytest.mark.parametrize(
    ("sign", "turned"),
    [(r"\le", r"\ge"), (r"\leq", r"\geq"), (r"\leqslant", r"\geqslant"), ("≤", "≥")],
)
def test_a_sign_is_turned_in_the_authors_spelling(sign, turned):
    link = r"\sqrt{\mathbb E[Y]} @ \mathbb E[\sqrt Y]"
    (flag,) = displayed("Let $Y \\ge 0$. By Jensen,\n\\[ " + link.replace("@", sign) + " \\]")
    assert flag.suggestion == link.replace("@", turned)


def test_a_sign_under_a_rough_supposition_is_not_flagged():
    text = r"Let $Y \ge 0$. If $Y \approx 1$, then \[ \sqrt{\mathbb E[Y]} \le \mathbb E[\sqrt Y] \]"
    assert not any(finding.flagged for finding in asserted(text))


@pytest.mark.parametrize(
    "link",
    [
        r"D(S) \le E_S[D(S)] + 1",
        r"D(S) - D(T) \le \sup_{f\in F} (\hat E_S[f] - \hat E_T[f])",
    ],
)
def test_an_empirical_mean_depends_on_its_sample(link):
    text = "Define $D(S) = \\sup_{f \\in F} (E[f] - \\hat E_S[f])$. Then\n\\[ " + link + " \\]"
    assert [finding.verdict for finding in displayed(text)] == ["skipped"]


def test_the_offset_of_a_note_is_no_factor():
    text = (
        "Let $Z_1,\\dots,Z_n$ be independent in $[0,1]$, with mean $\\mu$.\n"
        r"\[ P(\bar Z-\mu\ge u) + P(\bar Z-\mu\le -u) \sidetag{a}[0\baselineskip]"
        r" \le e^{-2nu^2} \]"
    )
    assert not {finding.verdict for finding in displayed(text)} & {"matches", "weaker"}
    known = text.replace("sidetag", "marginnote")
    assert displayed(known)[0].flagged
    assert displayed(known.replace(r"\le e^", r"\le 2e^"))[0].verdict == "matches"


def test_a_term_1_is_not_taken_for_a_misprinted_factor():
    text = "Hence\n\\[ s \\le \\sum_{j=0}^{r} nCj = 1 + \\sum_{j=1}^{r} nCj \\]"
    assert not any(finding.flagged for finding in displayed(text))


def test_a_step_is_not_accepted_for_a_reason_that_is_flagged():
    text = "Let $u>0$. Hence\n\\[ 2e^u \\le 2 + 2u \\le 3 + 2u, \\]\nsince $e^u \\le 1 + u$."
    first, second, _ = displayed(text)
    assert first.verdict not in ("matches", "weaker") and second.verdict == "matches"


def test_two_equations_of_one_sentence_do_not_prove_each_other():
    text = r"Let $u:=ab$. Hence the ratio $r=u/v$ is equal to \[ r = ab/v. \]"
    assert not asserted(text)[0].is_checked
