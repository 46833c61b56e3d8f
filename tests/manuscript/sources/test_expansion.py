from itertools import pairwise

import pytest

from tests.manuscript.sources.support import read, squeezed, texts

EXPANSIONS = [
    (r"\newcommand{\a}{x}", r"\a+\ab", r"x+\ab"),
    (r"\newcommand*\a[2]{#2-#1}", r"\a{p}q", "q-p"),
    (r"\newcommand{\a}[2][n]{R_{#1}(#2)}", r"\a{F}+\a[m]{G}", "R_{n}(F)+R_{m}(G)"),
    (r"\newcommand{\a}[1][]{R_{#1}}", r"\a[{[x]}]", "R_{{[x]}}"),
    (r"\newcommand{\a}{x}\renewcommand{\a}{y}\providecommand{\a}{z}", r"\a", "y"),
    (r"\providecommand{\abs}[1]{|#1|}", r"\abs x", "|x|"),
    (r"\DeclareRobustCommand{\a}{x}", r"\a", "x"),
    (r"\newcommandx{\a}[3][1=n,3={p,q}]{#1#2#3}", r"\a{x}+\a[m]{y}[z]", "nxp,q+myz"),
    (r"\def\a#1#2{#1/#2}", r"\a12", "1/2"),
    (r"\def\a(#1,#2){#2#1}", r"\a(x,{y,z})", "{y,z}x"),
    (r"\def\a#1\stop{[#1]}", r"\a x\stopper\stop", r"[x\stopper]"),
    (r"\def\a{x}\edef\b{\a\noexpand\a}\def\a{y}", r"\b", "xy"),
    (r"\def\a#1{\def\b##1{#1##1}}\a{x}", r"\b y", "xy"),
    (r"\def\a{\b}\def\b#1{(#1)}", r"\a x", "(x)"),
    (r"\def\a{x}\let\b=\a\def\a{y}", r"\a\b", "yx"),
    (r"\let\eps\varepsilon\let\phi\varphi", r"\eps\phi", r"\varepsilon\varphi"),
    (r"\let\old\sqrt\renewcommand{\sqrt}[1]{\old{#1}}", r"\sqrt2", r"\sqrt{2}"),
    (r"\let\t\epsilon\let\epsilon\varepsilon\let\varepsilon\t", r"\varepsilon", r"\epsilon"),
    (r"\let\nc\newcommand\nc{\a}{x}", r"\a", "x"),
    (r"\newcommand{\nc}{\newcommand}\nc{\a}{x}", r"\a", "x"),
    (r"\let\Pr\relax\DeclareMathOperator*{\Pr}{P}", r"\Pr", r"\operatorname{P}"),
    (r"\def\lf{\left}\def\ri{\right}", r"\lf(x\ri)", r"\left(x\right)"),
    (r"\let\ol\left\renewcommand{\left}{\mathopen{}\bgroup\ol}", r"\left(", r"\left("),
    (r"\renewcommand{\(}{\left(}\def\){\right)}", r"\(x\)", r"\left(x\right)"),
    (r"\DeclarePairedDelimiter\p{(}{)}", r"\p*{x}\p[\big]y", r"\left(x\right)\left(y\right)"),
    (r"\DeclarePairedDelimiterX\p[2]{<}{>}{#1,#2}", r"\p*{x}{y}", r"\left<x,y\right>"),
    (r"\DeclarePairedDelimiterXPP\p[1]{P}{[}{]}{}{#1}", r"\p{A}", r"P\left[A\right]"),
    (
        r"\DeclarePairedDelimiter\p()\let\q\p\def\p{\@ifstar{\q}{\q*}}",
        r"\p{x}\p*{y}",
        r"\left(x\right)\left(y\right)",
    ),
    (r"\def\a{\@ifnextchar[{\@a}{\@a[n]}}\def\@a[#1]{R_#1}", r"\a+\a[m]", "R_n+R_m"),
    (r"\NewDocumentCommand\a{s O{n} m}{\IfBooleanT{#1}{!}#2#3}", r"\a x\a*[m]y", "nx!my"),
    (r"\NewDocumentCommand\a{o d()}{\IfNoValueF{#1}{#1}#2}", r"\a(f(x))\a[y](z)", "f(x)yz"),
    (r"\NewDocumentCommand\a{e{_} m}{E\IfValueT{#1}{_{#1}}[#2]}", r"\a_S{x}\a y", "E_{S}[x]E[y]"),
    (r"\newcommand\a[1][]{\ifthenelse{\equal{#1}{}}{P}{P_#1}}", r"\a+\a[S]", "P+P_S"),
    (r"\newcommand\a[1]{\ifx&#1&P\else P_#1\fi}", r"\a{}+\a{S}", "P+P_S"),
    (r"\newcommand\a[1]{\if\relax\detokenize{#1}\relax P\else Q\fi}", r"\a{}\a{S}", "PQ"),
    (r"\newcommand\a[1]{\ifblank{#1}{P}{Q}}", r"\a{}\a{S}", "PQ"),
    (
        r"\def\all#1{\ifx\all#1\else\one{#1}\expandafter\all\fi}"
        r"\def\one#1{\expandafter\def\csname c#1\endcsname{\ensuremath{\mathcal{#1}}}}"
        r"\all FGH\all",
        r"\cF\cH",
        r"\mathcal{F}\mathcal{H}",
    ),
    (
        r"\foreach \x in {A,...,Z}{\expandafter\xdef\csname b\x\endcsname{\noexpand\mathbb{\x}}}",
        r"\bE\bP",
        r"\mathbb{E}\mathbb{P}",
    ),
    (
        r"\def\n{2m}\def\one{1}",
        r"\frac\one\n+\sqrt\n+\frac{a}\n",
        r"\frac{1}{2m}+\sqrt{2m}+\frac{a}{2m}",
    ),
    (r"\def\a{x}{\def\a{y}}\begin{proof}\renewcommand\ln{z}\end{proof}", r"\a\ln", r"x\ln"),
    (r"\def\a{x}{\gdef\a{y}}", r"\a", "y"),
    (r"\def\a{x}\AtBeginDocument{\renewcommand\a{y}}", r"\a", "y"),
    (r"\renewcommand\tiny{\@setfontsize\tiny\@vpt\@vipt}", r"\tiny x", r"\tiny x"),
    (r"\def\sqrt{\mathpalette\closedroot}\def\,{\mskip3mu}", r"\sqrt{x}\,", r"\sqrt{x}\,"),
    ("\\newcommand{\\a}[1]{% note }\n  (#1)%\n}", r"\a{x\label{eq:a}}", "(x)"),
    ("", r"\abs{x}+\norm*{w}", r"\left|x\right|+\left\|w\right\|"),
    ("", r"\qty(f(x))\qty\big[y]\qty{z}", r"\left(f(x)\right)\left[y\right]\left\{z\right\}"),
    (r"\usepackage{amsmath, physics}", r"\Tr K", r"\operatorname{Tr}K"),
]


@pytest.mark.parametrize(("preamble", "typed", "meant"), EXPANSIONS)
def test_macros_expand_as_in_tex(preamble, typed, meant):
    assert texts(f"{preamble}\n${typed}$") == [squeezed(meant)]


def test_a_command_does_not_run_into_the_letter_after_it():
    (formula,) = read(r"\def\a#1{\alpha#1}\def\e{\epsilon}$\a{x}\e{}y\a\e z$").manuscript.formulas
    assert formula.text.split() == [r"\alpha", r"x\epsilon{}y\alpha\epsilon", "z"]


@pytest.mark.parametrize(
    "text",
    [
        r"\newcommand{\eq}[1]{\begin{align*}#1\end{align*}}\eq{x}",
        r"\def\be{\begin{equation}}\def\ee{\end{equation}}\be x\ee",
        r"\def\[#1\]{\begin{align}#1\end{align}}\[x\]",
        r"\def\$#1\${\begin{align}#1\end{align}}\$x\$",
        r"\newenvironment{eq}{\begin{equation}}{\end{equation}}\begin{eq}x\end{eq}",
        r"\newenvironment{eq}[1][x]{\[#1}{\]}\begin{eq}\end{eq}",
        r"\newenvironment{eq}{\equation}{\endequation}\begin{eq}x\end{eq}",
        r"\NewEnviron{eq}{\begin{gather}\BODY\end{gather}}\begin{eq}x\end{eq}",
        r"\NewDocumentEnvironment{eq}{b}{\[#1\]}{}\begin{eq}x\end{eq}",
    ],
)
def test_macros_open_displays(text):
    (formula,) = read(text).manuscript.formulas
    assert (formula.text.strip(), formula.display, formula.fault) == ("x", True, None)


@pytest.mark.parametrize(
    "text",
    [
        "% $draft$\n$x$ \\\\% $draft$",
        r"95\% of $x$",
        r"\iffalse $draft$ \ifx ab $a \iff b$ \fi $draft$ \fi $x$",
        r"\iffalse $draft$ \else $x$ \fi",
        r"\iftrue $x$ \else $draft$ \fi",
        r"\if0 $draft$ \fi $x$",
        r"\def\long{0}\ifnum\long=1 $draft$ \else $x$\fi",
        r"\newif\ifold\ifold $draft$\fi\oldtrue\ifold $x$\else $draft$\fi",
        r"\newtoggle{a}\iftoggle{a}{$draft$}{}\toggletrue{a}\iftoggle{a}{$x$}{$draft$}",
        r"\ifdefined\old $draft$\fi \unless\ifdefined\old $x$\fi",
        r"\iftrue\ifpdf\else $x$\fi\else $draft$\fi",
        r"\begin{comment}$draft$\end{comment}$x$",
        r"\excludecomment{old}\begin{old}$draft$\end{old}$x$",
        r"\newenvironment{old}{\comment}{\endcomment}\begin{old}$draft$\end{old}$x$",
        "\\begin{lstlisting}[a]\n$draft$ % \\end{lstlisting}$x$",
        r"\verb|$draft$%| \verb*+$+ \lstinline{$a$} \mintinline{tex}{$a$} $x$",
        r"\url{a.org/%20$} \href{a.org/%}{$x$}",
        r"\newcommand{\cut}[1]{}\cut{$draft$" + "\n\n" + r"$draft$}\todo[a]{$draft$}$x$",
        r"\newcommand{\unused}{$draft$}$x$",
        r"\begin{document}$x$\end{document}$draft$",
    ],
)
def test_drafts_are_left_out(text):
    assert texts(text) == ["x"]


def test_an_argument_keeps_its_place_and_a_body_takes_that_of_its_call():
    text = "\\def\\eq#1{\\[#1\\]}\\def\\c#1{\\sqrt{#1}}\n\\eq{a \\le b % why\n  \\le \\c{2}}"
    (formula,) = read(text).manuscript.formulas
    link = formula.span(formula.text.rindex(r"\le"))
    assert (link.first, link.text) == ((3, 3), r"\le \c{2}")


def _doubling(levels):
    names = ["x" * (level + 1) for level in range(levels + 1)]
    chain = "".join(rf"\def\{a}{{\{b}\{b}}}" for a, b in pairwise(names))
    return chain + r"\x"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"\def\a{\a}\a", "recursive"),
        (r"\def\a{x\b}\def\b{\a y}$\a$ $\a$", "recursive"),
        (r"\def\a#1{#1{#1}}\a\a", "recursive"),
        (r"\def\a{\csname\a\endcsname}\a", "recursive"),
        (r"\newenvironment{a}{\begin{a}}{}\begin{a}", "recursive"),
        (r"\def\a#1{\a{#1#1}}\a{xxxx}", "expands to more than"),
        pytest.param(_doubling(40), "expands to more than", marks=pytest.mark.slow),
    ],
)
def test_a_runaway_macro_is_reported_once_and_reading_goes_on(text, cause):
    reading = read(text + "\n\n$after$")
    (problem,) = reading.problems
    assert problem.error
    assert cause in problem.message
    assert reading.manuscript.formulas[-1].text == "after"


@pytest.mark.slow
def test_many_large_expansions_end_at_the_limit_for_the_manuscript():
    reading = read(r"\def\a{" + "x" * 9000 + r"}\def\b{" + r"\a" * 99 + "}" + r"\b" * 500)
    assert "nothing after this point" in reading.problems[-1].message


def test_a_macro_may_wrap_a_long_text():
    reading = read(r"\def\new#1{#1}\def\a{x}\new{" + (r"$\a$" + "word " * 300 + "\n\n") * 900 + "}")
    assert (len(reading.manuscript.formulas), reading.problems) == (900, ())


def test_deep_braces_need_no_recursion():
    assert texts("{" * 5000 + "$x$" + "}" * 5000) == ["x"]


@pytest.mark.slow
def test_a_loop_that_fans_out_ends_in_a_message():
    # Found by fuzzing: the conditional that should end the loop has lost its \fi.
    reading = read(r"\def\all#1{\ifx\1\else\one{a\all i}\def\one#2{\{{#1}}}}\all\b$x$")
    assert any(problem.error and r"\all" in problem.message for problem in reading.problems)
