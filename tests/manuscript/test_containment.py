import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

import symbounds as sb
from symbounds.manuscript import containment
from symbounds.manuscript.outline import relations
from symbounds.manuscript.recognition import link_verdicts
from symbounds.manuscript.recognition.context import setting_facts
from symbounds.manuscript.reports.data import as_data
from symbounds.manuscript.reports.github import github_lines
from symbounds.manuscript.reports.html import html_page
from symbounds.manuscript.reports.terminal import terminal_lines
from symbounds.manuscript.sources import collection

TEXT = r"""First $\sqrt2 \le 1.41$,
then $\sqrt{777} \le 28$,
and for $X_i \in [0,1]$, $P(\bar X-\mu \ge t) \le e^{-2nt^2}$."""


def divide():
    return 1 / 0


def recurse():
    recurse()


def allocate():
    return bytes(2**62)


def spin():
    while True:
        pass


@pytest.fixture
def sabotage(monkeypatch):
    """Makes a function go wrong whenever it is given the marked number."""

    def apply(module, name, fault, text_of=str):
        original = getattr(module, name)

        def faulty(first, *others):
            return fault() if "777" in text_of(first) else original(first, *others)

        monkeypatch.setattr(module, name, faulty)

    monkeypatch.delenv(containment.DEBUG_VARIABLE)
    relations.chains_in.cache_clear()
    setting_facts.facts_in.cache_clear()
    return apply


def in_judging(sabotage, fault):
    sabotage(link_verdicts, "numeric_verdict", fault, lambda link: link.text)


def outline(result):
    return [(one.line, str(one.verdict), one.aborted) for one in result.findings]


ONE_LOST = [(1, "false", False), (2, "undecided", True), (3, "matches", False)]


@pytest.mark.parametrize(
    ("fault", "cause"), [(divide, "ZeroDivisionError"), (recurse, "nested"), (allocate, "memory")]
)
def test_an_error_in_judging_costs_one_claim(sabotage, fault, cause):
    in_judging(sabotage, fault)
    result = sb.check(text=TEXT)
    assert outline(result) == ONE_LOST
    assert cause in result.findings[1].message


def test_an_endless_computation_costs_one_claim(sabotage, monkeypatch):
    def out_of_time():
        signal.setitimer(signal.ITIMER_VIRTUAL, 1e-3)  # wind the running clock forward
        spin()

    in_judging(sabotage, out_of_time)
    result = sb.check(text=TEXT)
    assert outline(result) == ONE_LOST
    assert "processor time" in result.findings[1].message
    assert signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)


@pytest.mark.parametrize("step", ["clauses", "parse"])
def test_an_error_in_parsing_spares_the_neighbours(sabotage, step):
    sabotage(relations, step, divide)
    assert outline(sb.check(text=TEXT)) == ONE_LOST


def test_an_error_in_context_is_reported_where_it_lies(sabotage):
    sabotage(setting_facts, "_alone", divide)
    result = sb.check(text=TEXT.replace(r"\sqrt{777} \le 28", "777"))
    assert outline(result) == ONE_LOST


def test_an_error_in_reading_a_file_spares_the_other_files(sabotage, tmp_path):
    sabotage(collection, "read_source", divide, lambda source: source.text)
    (tmp_path / "a.tex").write_text(TEXT)
    (tmp_path / "b.tex").write_text(TEXT.splitlines()[0])
    result = sb.check(tmp_path)
    (problem,) = result.problems
    assert problem.span.source.path.endswith("a.tex") and "internal error" in problem.message
    assert outline(result) == ONE_LOST[:1] and not result.complete


def test_errors_are_contained_in_other_threads(sabotage):
    in_judging(sabotage, divide)
    with ThreadPoolExecutor(1) as pool:
        assert outline(pool.submit(sb.check, text=TEXT).result()) == ONE_LOST


def test_every_format_gives_the_place(sabotage):
    in_judging(sabotage, divide)
    result = sb.check(text=TEXT.replace("1.41", "1.42"), name="a.tex")
    assert result.passed() and not result.passed(strict=True)
    assert "a.tex:2:7: undecided: not checked" in next(terminal_lines(result)).plain
    assert next(github_lines(result)).startswith("::warning file=a.tex,line=2,col=7")
    assert "a.tex:2:7</code>" in html_page(result)
    entries = json.loads(json.dumps(as_data(result)))["findings"]
    assert [entry.get("aborted") for entry in entries] == [None, True, None]


def test_the_test_suite_sees_such_errors(monkeypatch):
    monkeypatch.setattr(link_verdicts, "numeric_verdict", lambda link: divide())
    with pytest.raises(ZeroDivisionError):
        sb.check(text=TEXT)


def test_a_result_shows_as_a_report_in_a_notebook():
    assert "<msqrt>" in sb.check(text=TEXT)._repr_html_()
