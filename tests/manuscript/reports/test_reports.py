import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

import symbounds as sb
from symbounds.manuscript.findings import Finding, Findings, Verdict, WrittenLink
from symbounds.manuscript.reports.data import as_data
from symbounds.manuscript.reports.github import github_lines
from symbounds.manuscript.reports.html import html_page
from symbounds.manuscript.reports.mathml import mathml
from symbounds.manuscript.reports.terminal import terminal_lines
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.spans import Source, Span


def finding(text, marked, verdict=Verdict.FALSE, *, path="a.tex", cell=None, **fields):
    start = text.index(marked)
    span = Span(Source(path, text, cell), start, start + len(marked))
    return Finding(span, verdict, **{"message": "why", **fields})


def shown(*findings, **options):
    return [line.plain for line in terminal_lines(Findings(findings, files=1), **options)]


def test_a_finding_reads_like_a_compilers():
    one = finding(
        "\n有\t$a\n  < b$.",
        "a\n  < b",
        theorem="vc",
        read_as="a < b",
        witness={"a": "1", "b": "1/2"},
        suggestion="a < 2b",
        assumptions=("p", "q"),
    )
    assert shown(one) == [
        "a.tex:2:4: false: why",
        "  2 | 有 $a",
        "    |     ^",
        "  3 |   < b$.",
        "    |   ^^^",
        "    = read as: a < b",
        "    = nearest: vc",
        "    = witness: a = 1, b = 1/2",
        "    = suggestion: a < 2b",
        "    = assuming: p; q",
        "",
        "1 of 1 asserted relation checked.",
        "Checked 1 claim in 1 file: 1 false.",
    ]


@pytest.mark.parametrize(
    ("verdict", "fields", "options", "lines"),
    [
        (Verdict.MATCHES, {}, {}, 0),
        (Verdict.SKIPPED, {}, {}, 0),
        (Verdict.WEAKER, {}, {}, 1),
        (Verdict.UNDECIDED, {}, {}, 1),
        (Verdict.WEAKER, {"vacuous": True}, {}, 3),
        (Verdict.UNDECIDED, {}, {"strict": True}, 3),
        (Verdict.MATCHES, {"replayed": False}, {}, 3),
        (Verdict.SKIPPED, {}, {"verbose": True}, 3),
    ],
)
def test_how_much_is_shown_follows_the_need_for_attention(verdict, fields, options, lines):
    *report, _, _ = shown(finding("x", "x", verdict, **fields), **options)
    assert len([line for line in report if line]) == lines


def test_long_lines_and_long_displays_are_cut():
    marked = "<" + "x\n" * 50 + "y" * 9000
    report = shown(finding("p" * 9000 + marked + "q" * 9000, marked))
    assert len(report) < 22
    assert max(map(len, report)) < 300
    assert report[1].index("<") == report[2].index("^")


def test_control_characters_are_spelled_out():
    odd = "\x1b[2J\x9b\u202e\x07"
    one = finding(f"{odd}x", "x", path=f"a\n{odd}", message=odd, read_as=odd)
    report = shown(one)
    assert all(line.isprintable() for line in report + list(github_lines(Findings((one,)))))
    assert report[1].endswith(r"\x1b[2J\x9b\u202e\x07x")
    assert report[1].rindex("x") == report[2].index("^")


def test_github_commands_escape_their_separators():
    one = finding("a\nb c", "c", path="x,y:z.tex", message="5%\n::set", theorem="vc")
    result = Findings((one,), (Problem(one.span._replace(start=0), "lost"),))
    assert list(github_lines(result))[:2] == [
        "::warning file=x%2Cy%3Az.tex,line=1,endLine=2,title=symbounds::lost",
        "::error file=x%2Cy%3Az.tex,line=2,col=3,endColumn=3,title=symbounds (false)"
        "::5%25 ::set%0Anearest: vc",
    ]


def test_a_notebook_finding_names_its_cell():
    one = finding("\nx", "x", path="a.ipynb", cell=4)
    assert shown(one)[0] == "a.ipynb:cell 4:2:1: false: why"
    assert as_data(Findings((one,)))["findings"][0]["cell"] == 4
    assert "file=a.ipynb,title=symbounds (false) in cell 4" in next(github_lines(Findings((one,))))


def test_strictness():
    match = finding("x", "x", Verdict.MATCHES)
    undecided, skipped = (replace(match, verdict=v) for v in (Verdict.UNDECIDED, Verdict.SKIPPED))
    results = [Findings(found) for found in [(match,), (match, undecided), (skipped,)]]
    assert [result.passed() for result in results] == [True, True, True]
    assert [result.passed(strict=True) for result in results] == [True, False, False]
    assert not Findings((match,), (Problem(match.span, "binary", error=True),)).passed()


class Elements(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


def test_formulas_are_rendered():
    assert {"math", "msqrt", "mfrac"} <= Elements(mathml(r"a < \sqrt{\frac{1}{m}}")).tags
    assert Elements(mathml(r"\frac{")).text == r"\frac{"
    assert Elements(mathml(r"\unknown<b>")).text == r"\unknown<b>"


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        r"\text{<img src=x onerror=alert(1)>}",
        r"\href{javascript:alert(1)}{x}\style{background:url(x)}{y}",
        r'\color{" onclick="alert(1)}x',
    ],
)
def test_the_authors_text_stays_text_in_the_page(text):
    fields = {"message": text, "read_as": text, "suggestion": text, "witness": {text: text}}
    one = finding(text, text, path=text, assumptions=(text,), **fields)
    linked = replace(one, written=WrittenLink(one.span, text, text, text))
    page = Elements(html_page(Findings((one, linked), (Problem(one.span, text),))))
    assert not page.tags & {"script", "img", "a", "link"}
    assert not page.attributes & {"href", "src", "onerror", "onclick"}
    assert text in page.text


@pytest.mark.parametrize("cut", [r"a}_{c} + b", r"a + \underbrace{b"])
def test_half_of_an_underbrace_is_not_shown(cut):
    assert mathml(cut) == mathml("a + b")


def test_mathematics_in_a_message_is_rendered():
    page = Elements(html_page(Findings((finding("x", "x", message=r"has $\sqrt{2}$ & a $"),))))
    assert "msqrt" in page.tags
    assert "has 2 & a $" in page.text


def test_a_formula_that_stands_bare_in_a_message_is_rendered():
    message = r"has \sqrt{\frac{\ln \frac{1}{\delta}}{2n}} at x_1 = 2, unlike linear_margin"
    page = Elements(html_page(Findings((finding("x", "x", message=message),))))
    assert {"msqrt", "msub"} <= page.tags
    assert "\\" not in page.text
    assert "unlike linear_margin" in page.text


def test_each_link_of_a_chain_is_typeset_under_its_own_mark():
    one = finding("abcde", "a")
    changes = [
        {"verdict": Verdict.MATCHES},
        {"verdict": Verdict.WEAKER, "guessed": ("p",)},
        {"verdict": Verdict.SKIPPED},
        {"verdict": Verdict.FALSE},
        {"verdict": Verdict.MATCHES, "replayed": False},
    ]
    links = [
        replace(one, written=WrittenLink(one.span, f"x_{i}", r"\le", f"x_{i + 1}"), **changed)
        for i, changed in enumerate(changes)
    ]
    page = html_page(Findings(tuple(links)))
    assert page.count("<article>") == 1
    assert headlines(page) == ["✓x0 ≤x1", "≈ ≤x2guessed: p", "? ≤x3", "✗ ≤x4", "✓ ≤x5"]


def test_a_headline_has_no_macro_label_or_alignment_of_the_source():
    text = r"""\newcommand\R{\mathbb{R}} We have \begin{align}
        \Big\langle \R \Big\rangle &\le \bm{ab} \label{one} \nonumber \\ &\quad + \undefined
    \end{align}"""
    assert headlines(html_page(sb.check(text=text))) == ["?⟨ℝ⟩ ≤𝒂𝒃+undefined"]


def headlines(page):
    found = re.findall(r'<details class="link[^>]*>(<summary>.*?</summary>)', page)
    return [Elements(summary).text for summary in found]
