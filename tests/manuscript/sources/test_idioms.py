"""Ways of setting type that leave a formula's meaning alone, and ways that do not."""

from pathlib import Path

import pytest

import symbounds as sb
from tests.manuscript.sources.support import collect, read, squeezed, texts, write

TIGHT = r"\def\op{\mathopen{}\mathclose\bgroup\left}\def\cl{\aftergroup\egroup\right}"
ROBUST = r"\def\old#1{\ClassWarning{a}{Obsolete \string#1}\csname #1 \endcsname}"


@pytest.mark.parametrize(
    ("preamble", "typed", "meant"),
    [
        (TIGHT, r"f\op(a\op[b\cl]\cl)", r"f\left(a\left[b\right]\right)"),
        ("", r"e^\bgroup a+b\egroup", "e^{a+b}"),
        ("", r"\exp\mathopen{}\left(a\right)\mathclose{}", r"\exp\left(a\right)"),
        ("", r"\mathopen{\big(}a\mathclose{\big)}", r"\big(a\big)"),
        ("", r"\log{}(a)\mathop{}\nonscript b", r"\log(a)b"),
        ("", r"\left.\kern-\nulldelimiterspace a\right|", r"\left.a\right|"),
        ("", r"a\hskip-1.5pt b\mskip 2mu plus 1mu c\rule{0pt}{3ex}", "abc"),
        (r"\def\vast{\bBigg@{4}}", r"\vast(a\vast)", r"\Bigg(a\Bigg)"),
        ("", r"\smashoperator[r]{\sum_{i}}\mathlarger{a}", r"\sum_{i}a"),
        ("", r"a\buildrel\rm def\over=b", r"a\overset{\rm def}{=}b"),
        ("", r"\Set{a}\in\Set", r"\left\{a\right\}\in\Set"),
        (ROBUST + r"\def\bf{\old{bf}}", r"{\bf P}", r"{\bf P}"),
        (r"\DeclareRobustCommand\a{x}\def\a{y\csname a \endcsname}", r"\a", "yx"),
        (r"\def\n{a}\def\a{x}", r"\csname\n \endcsname", "x"),
        ("", r"\mbox{\boldmath$w$}", r"\boldsymbol{w}"),
        ("", r"\raisebox{1pt}{\large$\chi$}", r"{\chi}"),
        ("", r"\text{\normalfont\scshape err}+\mbox{\rm Pr}", r"\textsc{err}+\text{Pr}"),
        ("", r"\text{\usefont{U}{euf}{m}{n}R}", r"\mathfrak{R}"),
        ("", r"\mbox{{\fontfamily{pzc}\selectfont R}}", r"\mathscr{R}"),
        ("", r"{\usefont{T1}{pzc}{m}{n}\selectfont\text{R}}", r"{\scr\text{R}}"),
        (r"\font\goth=eufm10 at 11pt ", r"\hbox{\goth R}", r"\mathfrak{R}"),
        (r"\DeclareMathAlphabet{\pz}{OT1}{pzc}{m}{it}", r"\pz{R}", r"\mathscr{R}"),
        (r"\DeclareSymbolFontAlphabet{\bl}{bbold}", r"\bl{E}", r"\mathbb{E}"),
        (r"\newglossaryentry{n}{name={$n_0$},description={a}}", r"\gls+{n}\gls{k}", r"n_0\gls{k}"),
        ("", r"a\quad\text{for all $x>0$.}", r"a\quad\text{for all }x>0"),
        (r"\def\a{x}\g@addto@macro\a{y}", r"\a", "xy"),
    ],
)
def test_typesetting_gives_way_to_the_mathematics(preamble, typed, meant):
    assert texts(f"{preamble} ${typed}$")[-1] == squeezed(meant)


@pytest.mark.parametrize(
    ("preamble", "typed"),
    [
        ("", r"\text{\usefont{U}{xyz}{m}{n}R}"),
        (r"\DeclareMathAlphabet{\other}{OT1}{ptm}{m}{it}", r"\other{R}"),
        (r"\DeclareMathAlphabet{\mathcal}{OMS}{zplm}{m}{n}", r"\mathcal{R}"),
        (r"\let\widehat\relax\DeclareMathAccent{\widehat}{0}{mathx}{112}", r"\widehat R"),
        (r"\let\vec\undefined\usepackage{installed}", r"\vec R"),
        (r"\DeclareMathAlphabet{\bfcal}{OMS}{cmsy}{b}{n}", r"\bfcal{R}"),
        ("", r"\text{\bfseries\fontfamily{pzc}R}"),
        ("", r"a\text{ if $b>0$}\text{$b>0$}"),
        ("", r"\mathop{}_a b\rule{1pt}{1pt}"),
        ("", r"p(a\condition b)"),
    ],
)
def test_what_may_carry_meaning_stays(preamble, typed):
    assert texts(f"{preamble} ${typed}$") == [squeezed(typed)]


@pytest.mark.parametrize(
    "symbol", [r"{\usefont{T1}{pzc}{m}{n}\text{R}}", r"\mbox{\boldmath$R$}", r"\textfrak{R}"]
)
def test_a_letter_in_another_font_is_another_symbol(symbol):
    findings = sb.check(text=rf"\[ ({symbol}+1)^2 = R^2+2R+1 \]").findings
    assert "matches" not in [finding.verdict for finding in findings]


@pytest.mark.parametrize(("factor", "verdict"), [(2, "matches"), (3, "false")])
def test_a_bound_in_tight_brackets_is_judged(factor, verdict):
    bound = rf"\Pr\op(\bar V-\mu\ge s\cl)\le\exp\op(-{factor}ks^2\cl)"
    result = sb.check(text=rf"{TIGHT} The $V_j$ are independent and lie in $[0,1]$. \[{bound}\]")
    assert result.findings[-1].verdict == verdict


def test_places_count_what_was_rewritten():
    (formula,) = read("$\\mbox{\\boldmath$w$}\\hskip 1em\n\\le b$").manuscript.formulas
    assert formula.span(formula.text.index(r"\le")).first == (2, 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"\begin{dmath*} a \hiderel{\le} b \end{dmath*}", [r"a\le b"]),
        (r"\begin{dmath}[label={e:[1]},compact] a \end{dmath}", ["a"]),
        (r"\begin{dmath}[a,b] \end{dmath}", ["[a,b]"]),
        (r"\begin{darray*} a&=&b \end{darray*}", ["a&=&b"]),
        (r"\begin{dmath}a\condition{for $x>0$.}\end{dmath}", [r"a,\quad\text{for}x>0\text{.}"]),
        (r"\begin{dmath}a\condition*[;]{x>0}\end{dmath}", [r"a,\quad x>0"]),
        (r"\begin{dgroup*}[compact]\begin{dmath}a\end{dmath}\end{dgroup*}", ["a"]),
        (r"\begin{dseries}\begin{math}a\end{math},\begin{math}b\end{math}\end{dseries}", "ab"),
    ],
)
def test_breqn(typed, meant):
    formulas = read(typed).manuscript.formulas
    assert [squeezed(formula.text) for formula in formulas] == list(map(squeezed, meant))
    assert not any(formula.block for formula in formulas)


@pytest.mark.parametrize(
    ("head", "files"),
    [
        (r"\documentclass[anon,12pt]{colt2025}", {}),
        (r"\documentclass[pmlr]{style/jmlr}", {}),
        (r"\documentclass{article}\usepackage{jmlrutils}", {}),
        (r"\documentclass{meeting}", {"meeting.cls": r"\LoadClass[pmlr]{jmlr}"}),
        (r"\documentclass{jmlr}", {"jmlr.cls": r"\RequirePackage{jmlrutils}"}),
    ],
)
def test_the_jmlr_class_with_and_without_its_file(project, head, files):
    body = r"\providecommand\set[1]{\{#1\}} $\set{H}\vec{w}\orgvec{v}\jmlrQED$"
    write(project, {"a.tex": head + body, **files})
    assert collect(Path("a.tex")) == ([("a.tex", r"\mathcal{H}\boldsymbol{w}\vec{v}\qed")], [])


@pytest.mark.parametrize(
    ("switch", "meant"),
    [
        (r"\@ifclassloaded{colt2025}{\def\a{x}}{\def\a{y}}", "x"),
        (r"\@ifclassloaded{siamart}{\def\a{x}}{\providecommand\a{y}}", "y"),
        (r"\@ifpackageloaded{bbm}{\def\a{x}}{\def\a{y}}", "x"),
        (r"\ifx\set\undefined\def\a{y}\else\def\a{x}\fi", "x"),
        (r"\let\set\relax\ifx\set\relax\def\a{x}\else\def\a{y}\fi", "x"),
        (r"\undef\set\ifcsname set\endcsname\def\a{y}\else\def\a{x}\fi", "x"),
        (r"\let\vec\orgvec\def\a{\vec x}", r"\vecx"),
    ],
)
def test_one_source_for_several_classes(switch, meant):
    assert texts(rf"\documentclass{{colt2025}}\usepackage{{bbm}}{switch}$\a$") == [meant]


@pytest.mark.parametrize("size", "nm")
def test_two_letters_in_tex_are_no_greek_one(size):
    text = rf"For $X_j\in[0,1]$, \[ \Pr(\bar X-\mu\ge u)\le e^{{-2{size}u^2}}. \]"
    assert sb.check(text=text).findings[-1].verdict == "matches"


def test_line_ends_around_an_argument_make_no_paragraph():
    macro = "\\def\\show#1{\n\t\\begin{align}\n\t#1\n\t\\end{align}\n}"
    reading = read(macro + "\\show{\n a &\\le b &&\\text{(as $c$ is small)}\n}")
    (formula,) = reading.manuscript.formulas
    assert (formula.display, formula.fault, reading.problems) == (True, None, ())
