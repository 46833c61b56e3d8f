"""What is stated, guessed, unread or contradicted, and the edit that a finding suggests."""

import pytest

import symbounds as sb
from symbounds.catalog import CATALOG
from symbounds.catalog.cues import CUES, SPELLINGS, USUAL_CHAINS
from tests.manuscript.recognition.outcomes import findings, outcome

TAIL = r"\[ P(\bar X_n-\mu \ge t) \le e^{-%snt^2} \]"
SAUER = r"\[ \Pi_H(n) \le (en/d)^d \]"


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        (r"Let $X_i\in[0,1]$ be independent. " + TAIL % 2, []),
        (r"Let $X_i\in[0,1]$. " + TAIL % 2, ["independent"]),
        ("Let $X_i$ be independent. " + TAIL % 2, ["[0, 1]"]),
        ("Let $X_i$ be independent Bernoulli variables. " + TAIL % 2, []),
        ("% symbounds: assume independent\n% symbounds: assume 0 \\le X_i \\le 1\n" + TAIL % 2, []),
        (r"Let $X_i\in[0,9]$." + "\n\nNow let $X_i$ be i.i.d. " + TAIL % 2, ["[0, 1]"]),
        (r"The classifiers $H$ have VC dimension $d$, and $n \ge d$. " + SAUER, []),
        ("The classifiers $H$ have VC dimension $d$. " + SAUER, ["n >= d"]),
        (
            r"The $X_i\in[0,1]$ are i.i.d. \[ \bar X_n-\mu \le \sqrt{\ln(1/\eta)/(2n)} \]",
            ["1 - eta"],
        ),
    ],
)
def test_what_the_text_does_not_state_is_a_guess(text, guesses):
    (finding,) = findings(text)
    assert finding.verdict == "matches" and len(finding.guessed) == len(guesses)
    assert all(words in guess for words, guess in zip(guesses, finding.guessed, strict=True))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (r"The $X_i\in[0,1]$ are not necessarily independent. " + TAIL % 2, "denies"),
        (r"Les $X_i\in[0,1]$ ne sont pas indépendantes. " + TAIL % 2, "denies"),
        (r"Let $X_i \sim \mathrm{Weibull}(k, 2)$. " + TAIL % 2, "cannot read"),
        ("The $X_i$ take values in the set of marks. " + TAIL % 2, "cannot read"),
        (r"Let $n < d$. " + SAUER, "denies"),
    ],
)
def test_a_hypothesis_that_is_denied_or_unread_keeps_a_claim_undecided(text, why):
    (finding,) = findings(text)
    assert finding.verdict == "undecided" and why in finding.message and finding.uses


@pytest.mark.parametrize(
    ("more", "verdict"),
    [("", "false"), (" and symmetric", "unsupported"), (r" and $\mu \le 0.01$", "skipped")],
)
def test_false_needs_all_that_is_said_of_the_variables_to_be_met(more, verdict):
    result = sb.check(text=rf"Let $X_i\in[0,1]$ be independent{more}. " + TAIL % 4)
    assert result.findings[-1].verdict == verdict


@pytest.mark.parametrize("words", ["Some words.\n\n", "Then ", ""])
def test_assume_gives_a_step_its_sign(words):
    step = r"\[ \sqrt{x^2} + 1 = x + 1 \]"
    assert outcome(step) != "matches"
    (finding,) = findings("% symbounds: assume x \\ge 0\n" + words + step)
    assert finding.verdict == "matches" and finding.uses[0].first[0] == 1


@pytest.mark.parametrize("fact", ["", r"x \ge", r"\frac12"])
def test_assume_needs_a_fact(fact):
    (problem,) = sb.check(text=f"% symbounds: assume {fact}\n$1+1=2$").problems
    assert problem.error and "needs a relation" in problem.message


@pytest.mark.parametrize(
    ("claim", "difference", "old", "new"),
    [
        (
            r"\Pb(\gap>\eps) \le \exp(-2n\eps)",
            "the exponent has lost the square",
            "n\\eps",
            "n\\eps^2",
        ),
        (
            r"\Pb(|\gap|>\eps) \le \exp(-2n\eps^2)",
            "the bound has lost a factor 2",
            r"\exp",
            r"2\exp",
        ),
        (r"\Pb(\gap>\eps) \le e^{-4n\eps^2}", "the exponent has 4 where 2 belongs", "4", "2"),
        (r"\Pb(\gap>\eps) \le e^{-2n^2\eps^2}", "the exponent has a stray square", "n^2", "n"),
        (r"\Pb(\gap>\eps) \le e^{2n\eps^2}", "the exponent has lost a minus", "{2n", "{-2n"),
        (r"\Pb(\gap>\eps) \ge e^{-2n\eps^2}", "the wrong way round", r"\ge", r"\le"),
        (r"\Pb(|\gap|>\sqrt{\frac{\lev1}{2n}}) \le \eta", "the logarithm has 1", "lev1", "lev2"),
    ],
)
def test_the_suggestion_is_the_smallest_edit_of_the_authors_source(claim, difference, old, new):
    macros = r"\def\Pb{\mathbb P}\def\gap{\bar X-\mu}\def\eps{\epsilon}\def\lev#1{\ln(#1/\eta)}"
    (finding,) = findings(rf"{macros} For $X_i\in[0,1]$, \[ {claim} \]")
    assert difference in finding.message and len(finding.message) < 120
    assert finding.suggestion == claim.replace(old, new)


def test_coverage_counts_only_what_is_asserted():
    result = sb.check(text=r"Let $a>0$ and $b=2a$. Then $1+1=2$ and $f(a) \le g(b)$.")
    assert result.coverage == {"asserted": 2, "checked": 1}
    assert [finding.span.text for finding in result.unchecked] == [r"f(a) \le g(b)"]


def test_the_cues_name_only_what_the_catalogue_has():
    names = {use.concept.name for statement in CATALOG.values() for use in statement.uses}
    # The catalogue has a packing number only as a parameter.
    assert {*CUES, *SPELLINGS} - names == {"packing_number"}


@pytest.mark.slow
@pytest.mark.parametrize("chain", USUAL_CHAINS)
def test_a_usual_chain_is_derived_from_proved_theorems(chain):
    assert not sb.theorem(chain).basis.caveats
