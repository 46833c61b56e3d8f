r"""`O(...)` and `\lesssim`: a rate is proved with a constant, flagged in a variable, or left."""

import pytest

from symbounds import check
from symbounds.manuscript.findings import Finding, Verdict


def last(formula: str, before: str = "") -> Finding:
    found = check(text=f"{before}\nHence\n\\[ {formula}. \\]\n").findings[-1]
    assert not found.aborted, found.message
    return found


@pytest.mark.parametrize(
    ("formula", "constant"),
    [
        (r"\frac{3}{n} = O(1/n)", "3"),
        (r"\frac{2}{n} + \frac{1}{\sqrt n} \lesssim \frac{1}{\sqrt n}", "3"),  # 1 + 2/sqrt(3)
        (r"\frac{\log(2/\delta)}{n} \le O\left(\frac{\log(1/\delta)}{n}\right)", "2"),
        (r"R \le L + \frac{5}{n} = L + \mathcal{O}(1/n)", "5"),
        (r"\frac{1}{n} + 2 = O(1)", "3"),
        (r"\sqrt{\frac{d \log n}{n}} = \tilde O\left(\sqrt{d/n}\right)", "1"),
        (r"\frac{4 \log|\mathcal H|}{n} = O\left(\frac{\log|\mathcal H|}{n}\right)", "4"),
    ],
)
def test_a_right_rate_has_its_constant(formula: str, constant: str) -> None:
    found = last(formula)
    assert found.verdict is Verdict.MATCHES
    assert f"the constant {constant}, for" in found.message
    assert "n >= 3" in found.message
    assert not found.guessed


@pytest.mark.parametrize(
    "formula",
    [r"\frac{2B}{\sqrt n} + \frac{1}{n} = O(1/\sqrt n)", r"\sqrt{\frac{2B}{n}} = O(1/\sqrt n)"],
)
def test_a_letter_of_the_left_side_is_said_to_be_hidden(formula: str) -> None:
    found = last(formula)
    assert found.verdict is Verdict.MATCHES
    assert "the constant hides B" in found.details
    assert "B is a constant" in found.guessed


def test_the_choices_of_the_text_are_put_in() -> None:
    formula = r"R \le \eta T + \frac{1}{\eta} = O(\sqrt T)"
    assert "the constant 2, for" in last(formula, r"Let $\eta = 1/\sqrt{T}$.").message
    assert last(formula, r"Let $\eta = 1/T$.").flagged
    assert not last(formula).is_checked
    assert last(r"\eta T = O(T)", r"Let $\lambda = \sqrt T$, and let $\eta = 2\lambda$.").flagged


def test_a_rate_may_be_in_a_variable_that_has_a_definition() -> None:
    formula = r"\log\frac{2k}{\delta} = O\left(\log\frac{k}{\delta}\right)"
    found = last(formula, r"Let $\delta = 2k \exp(-2\gamma^2 m)$.")
    assert "the constant 2, for" in found.message


def test_the_rate_of_a_sum() -> None:
    found = last(r"\sum_{t=1}^T \frac{1}{\sqrt t} = O(\sqrt T)")
    assert "the constant 2, for T >= 3" in found.message  # the ratio rises to 2


def test_a_hypothesis_is_used() -> None:
    found = last(r"\sqrt{d/n} + \frac{d}{n} = O(\sqrt{d/n})", r"Assume that $d \le n$.")
    assert found.verdict is Verdict.MATCHES
    assert found.uses


@pytest.mark.parametrize(
    ("formula", "variable"),
    [
        (r"\sqrt{\log n / n} = O(1/n)", "n"),
        (r"\frac{\log n}{n} \lesssim \frac{1}{n}", "n"),
        (r"\frac{C}{\sqrt n} = \tilde O(1/n)", "n"),
        (r"\frac{d}{\sqrt n} = O(\sqrt{d/n})", "d"),
        (r"\frac{d}{\epsilon^2} = O(d/\epsilon)", "epsilon"),
        (r"\sqrt{\frac{\log(1/\delta)}{n}} = O\left(\frac{\log(1/\delta)}{n}\right)", "n"),
        (r"R \le L + \frac{1}{\sqrt T} \le L + O(1/T)", "T"),
    ],
)
def test_a_wrong_rate_names_its_variable(formula: str, variable: str) -> None:
    found = last(formula)
    assert found.verdict is Verdict.UNSUPPORTED
    assert f"wrong in {variable}:" in found.message


@pytest.mark.parametrize(
    ("formula", "before"),
    [
        (r"R = O(\sqrt T)", ""),
        (r"R + \sqrt T = O(\sqrt T)", ""),
        (r"\log n = O(1)", ""),
        (r"-n = O(1/n)", ""),
        (r"\frac{1}{n} = o(1/n)", ""),
        (r"\frac{1}{n^2} = \Theta(1/n)", ""),
        (r"\frac{a_n}{n} = O(1/n)", ""),
        (r"\frac{1}{n} \le 1 - O(n)", ""),
        (r"\frac{B}{n} = O(1/n)", r"Suppose that $B \ge \sqrt n$."),
        (r"\frac{B}{n} = O(1/n)", r"Suppose that $B = \Theta(n)$."),
        (r"\frac{1}{\sqrt n} = O(1/n)", r"Let $n = 100$."),
        (r"\frac{1}{\sqrt n} = O(1/n)", r"Suppose that $n \le 100$."),
        (r"T = O(T^2)", r"Let $T \to 0$."),
        (r"x^2 = O(x)", ""),
        (r"\sqrt{d/n} + \frac{d}{n} = O(\sqrt{d/n})", ""),
        (r"\sqrt{KT} + K = O(\sqrt{KT})", ""),
        (r"\delta T + \sqrt T = O(\sqrt T)", ""),
        (r"\frac{1}{\sqrt n} = O(d/n)", r"Suppose that $d \asymp n$."),
        (r"\frac{1}{\sqrt n} = O(d/n)", r"Suppose that $n \le d^2$ or so."),
        (r"\frac{\log n}{n} \lesssim \frac{1}{n}", "We ignore logarithmic factors."),
        (r"\frac{\log n}{n} = O^*(1/n)", ""),
        (r"n^2 = O(n^C)", ""),
        (r"T \lesssim \sqrt{T d} + d", ""),
        (r"\frac{T}{K} + K = O(\sqrt T)", ""),
        (r"\frac{1}{\sqrt n} = O(1/n) \quad \text{is false}", ""),
        (r"\frac{d^2}{n} = O(d/n)", "For fixed $d$:"),
        (r"\sum_{t=1}^T \frac{1}{\sqrt t} = O(\log T)", ""),
        (r"\sum_{t=1}^T (-t) = O(T)", ""),
        (r"\frac{d}{\sqrt n} = O(\sqrt{d/n})", "Suppose that $d = O(1)$."),
    ],
)
def test_what_depends_on_something_unsaid_is_left(formula: str, before: str) -> None:
    assert not last(formula, before).is_checked


def test_a_supposed_rate_is_not_judged() -> None:
    result = check(text=r"Suppose that \[ \sqrt{n} d = O(d). \] Assume \[ n^2 \lesssim n d. \]")
    assert [finding.is_checked for finding in result.findings] == [False, False]
