from pathlib import Path

import pytest

import symbounds as sb
from symbounds.manuscript.sources import size_limits
from tests.manuscript.sources.support import collect, write

BOOK = {
    "main.tex": r"\documentclass{own}\usepackage{amsmath,style/notation}\input macros "
    r"\begin{document}$0$\include{parts/one}\def\c{late}\input{\folder/two.tex}\end{document}",
    "own.cls": r"\def\a{class} $unseen$ \def\loop{\loop}\loop",
    "style/notation.sty": r"\def\b{package}\endinput\def\b{draft}",
    "macros.tex": r"\def\c{early}\def\folder{parts}",
    "parts/one.tex": r"$\a\c$\input{parts/inner}",
    "parts/inner.tex": r"$\b$",
    "parts/two.tex": r"$\c$",
}
ONE = [("parts/one.tex", "classearly"), ("parts/inner.tex", "package")]
ALL = [("main.tex", "0"), *ONE, ("parts/two.tex", "late")]


@pytest.mark.parametrize(
    "paths", [["main.tex"], ["."], ["parts/two.tex", "main.tex", "parts", "."]]
)
def test_a_project_is_read_in_order_and_each_file_once(project, paths):
    write(project, BOOK)
    assert collect(*map(Path, paths)) == (ALL, [])


def test_a_chapter_gets_the_macros_in_force_where_it_is_included(project):
    write(project, {**BOOK, "another.tex": r"\def\c{other}\begin{document}\input{x}"})
    assert collect(Path("parts/one.tex")) == (ONE, [])
    assert collect(Path("parts/two.tex")) == ([("parts/two.tex", "late")], [])


@pytest.mark.parametrize(
    "head", ["% !TEX root = ../book/thesis.tex\n", r"\documentclass[../book/thesis]{subfiles}"]
)
def test_a_chapter_may_name_its_parent(project, head):
    files = {
        "book/thesis.tex": r"\def\a{x}\begin{document}\subfile{../parts/one}$y$\end{document}",
        "parts/one.tex": head + r"\begin{document}$\a$\end{document}",
    }
    write(project, files)
    assert collect(Path("parts/one.tex")) == ([("parts/one.tex", "x")], [])
    assert [text for _, text in collect(Path("."))[0]] == ["x", "y"]


def test_imports_are_relative_to_the_importing_file(project):
    files = {"a.tex": r"\import{p/}{b}", "p/b.tex": r"\subimport{q}{c}", "p/q/c.tex": "$x$"}
    write(project, files)
    assert collect(Path("a.tex")) == ([("p/q/c.tex", "x")], [])


def test_unrelated_files_do_not_share_macros(project):
    write(project, {"a.tex": r"\def\a{x}", "b.tex": r"$\a$", ".hidden/c.md": "$y$", "d.py": "$y$"})
    assert collect(Path(".")) == ([("b.tex", r"\a")], [])


@pytest.mark.parametrize(
    ("include", "message"),
    [
        ("absent", "cannot find the included file absent"),
        ("x" * 5000, "cannot find"),
        ("data.csv", "data.csv is not a TeX source file"),
        ("link", "link is not a TeX source file"),
        ("loop", "include cycle: main is already being read"),
        ("image", "image: it is a binary file"),
    ],
    ids=lambda text: text[:10],
)
def test_an_include_that_cannot_be_followed_is_reported(project, include, message):
    main = rf"\input{{{include}}}$x$"
    files = {
        "main.tex": main,
        "data.csv": "$y$",
        "loop.tex": r"\input{main}",
        "image.tex": b"abc\0",
    }
    write(project, files)
    (project / "link.tex").symlink_to("data.csv")
    found, (problem,) = collect(Path("main.tex"))
    assert found == [("main.tex", "x")]
    assert message in problem


def test_includes_that_double_at_each_level_are_read_once(project):
    write(project, {f"{level}.tex": rf"\input{{{level + 1}}}" * 2 for level in range(60)})
    write(project, {"60.tex": "$x$"})
    assert collect(Path("0.tex")) == ([("60.tex", "x")], [])


def test_other_files_are_read_beside_those_that_cannot_be(project, monkeypatch):
    monkeypatch.setattr(size_limits, "FILE_BYTES", 20)
    write(project, {"a.tex": b"abc\0", "b.ipynb": "{", "c.md": "$x$", "d.txt": "x" * 21})
    found, problems = collect(Path("."), Path("absent.tex"))
    assert found == [("c.md", "x")]
    for cause, problem in zip(["binary", "larger", "no such", "JSON"], problems, strict=True):
        assert cause in problem


def test_a_chapter_that_is_commented_out_borrows_macros_and_hides_no_other(project):
    main = "\\def\\a{x}\\begin{document}\\input{b}\n% \\input{a}\n\\end{document}"
    write(project, {"main.tex": main, "a.tex": r"$\a$", "b.tex": "$y$", "c.tex": r"$\a$"})
    found, _ = collect(Path("a.tex"), Path("b.tex"), Path("c.tex"))
    assert found == [("a.tex", "x"), ("b.tex", "y"), ("c.tex", r"\a")]


TWINS = {"y.tex": "$top$", "p/y.tex": "$p$", "p/q/y.tex": "$q$", "p/z.tex": "$z$"}
SUBFILE = r"\documentclass[../a]{subfiles}\def\a{own}\begin{document}%s\end{document}"


@pytest.mark.parametrize(
    ("files", "meant"),
    [
        ({"a.tex": r"\subimport{p/}{b}\input{y}", "p/b.tex": r"\input{y}"}, "p top"),
        ({"a.tex": r"\import{p}{b}", "p/b.tex": r"\input{q/c}", "p/q/c.tex": r"\input{y}"}, "p"),
        ({"a.tex": r"\import{p}{b}", "p/b.tex": r"\input y"}, "top"),
        ({"a.tex": r"\import{p}{b}", "p/b.tex": r"\subimport{q}{y}\import{./}{y}"}, "q top"),
        (
            {"a.tex": r"\import{p}{b}", "p/b.tex": r"\subimport{q}{c}", "p/q/c.tex": r"\input{z}"},
            "z",
        ),
        ({"a.tex": r"\input{p/b}", "p/b.tex": r"\input{y}\subimport{./}{y}"}, "top top"),
        ({"a.tex": r"\input{p/b}", "p/b.tex": r"\input{\currfiledir y}"}, "p"),
        ({"a.tex": r"\def\a{x}\subfile{p/b}", "p/b.tex": SUBFILE % r"\input{y}$\a$"}, "p x"),
        ({"a.tex": r"\subfile{p/b}", "p/b.tex": SUBFILE % r"\input{\subfix{../y}}"}, "top"),
        ({"a.tex": r"\def\input@path{{none/}{p/}}\input{z}\input{y}"}, "z top"),
        ({"a.tex": r"\def\d{p}\g@addto@macro\input@path{{\d/}}\include{z}"}, "z"),
        (
            {
                "a.tex": r"\edef\input@path{{p/}\input@path}\usepackage{s}$\a$",
                "p/s.sty": r"\def\a{x}",
            },
            "x",
        ),
        ({"a.tex": r"\IfFileExists{y.tex}{$a$}{$b$}\IfFileExists{no}{\input{no}}{$c$}"}, "a c"),
        ({"a.tex": r"\InputIfFileExists{y}{$a$}{$b$}\InputIfFileExists{no}{$c$}{$d$}"}, "a top d"),
        ({"a.tex": r"\def\a{1}\input{b}\def\a{2}\input{b}\input{b}", "b.tex": r"$\a$"}, "1 2"),
        ({"a.tex": r"\input{b}\def\a{2}\input{b}$\a$", "b.tex": r"\def\a{1}"}, "1"),
    ],
)
def test_the_file_that_tex_would_read(project, files, meant):
    write(project, TWINS | files)
    found, problems = collect(Path("a.tex"))
    assert ([text for _, text in found], problems) == (meant.split(), [])


def test_a_file_under_two_sets_of_macros_is_judged_under_each(project):
    document = r"\def\c{%s}\begin{document}\input{claims}\def\other{}\input{claims}\end{document}"
    claims = r"$\sqrt2\le\c$ and $\sqrt3\le2$"
    write(project, {"a.tex": document % 1.42, "b.tex": document % 1.41, "claims.tex": claims})
    result = sb.check(".")
    assert [one.verdict for one in result.findings] == ["matches", "false", "matches"]
    assert result.files == 3


def test_a_chapter_is_checked_with_a_file_that_an_earlier_one_includes_too(project):
    files = {"one.tex": r"\input{both}", "two.tex": r"\input{both}", "both.tex": "$x$"}
    write(project, {"main.tex": r"\begin{document}\input{one}\input{two}", **files})
    assert collect(Path("two.tex")) == ([("both.tex", "x")], [])


def test_a_subfile_has_the_macros_of_a_parent_that_does_not_include_it(project):
    subfile = r"\documentclass[a]{subfiles}\begin{document}$\b$"
    write(project, {"a.tex": r"\def\b{x}\begin{document}", "b.tex": subfile})
    assert collect(Path("b.tex")) == ([("b.tex", "x")], [])


def test_includes_that_double_under_changing_macros_meet_the_limit(project):
    both = r"\def\a{1}\input{N}\def\a{2}\input{N}"
    write(project, {f"{level}.tex": both.replace("N", str(level + 1)) for level in range(60)})
    write(project, {"60.tex": "$x$"})
    _, (problem,) = collect(Path("0.tex"))
    assert "nothing after this point is checked" in problem
