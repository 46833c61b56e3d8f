from pathlib import Path

import pytest

from symbounds.manuscript.sources import limits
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
    monkeypatch.setattr(limits, "FILE_BYTES", 20)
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
