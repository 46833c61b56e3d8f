"""An expander that knows LaTeX's definitions and the notation of common packages."""

from collections.abc import Mapping
from functools import cache

from symbounds.manuscript.sources import (
    begin_end_groups,
    conditionals,
    environments,
    fonts,
    macro_definitions,
    packages,
)
from symbounds.manuscript.sources.drafts import without_drafts
from symbounds.manuscript.sources.expansion import Action, Expander
from symbounds.manuscript.sources.macros import Meaning
from symbounds.manuscript.sources.spans import Source
from symbounds.manuscript.sources.stream import InputFrame

_ACTIONS = {
    name: action
    for module in (conditionals, macro_definitions, environments, fonts, begin_end_groups, packages)
    for name, action in module.ACTIONS.items()
}

_ALWAYS = r"""
\def\relax{} \def\protect{} \def\xspace{} \def\long{} \def\empty{} \def\@empty{} \def\delimsize{}
\def\subfix#1{#1}
\def\index#1{} \def\mathchoice#1#2#3#4{#1} \def\texorpdfstring#1#2{#1} \def\AtBeginDocument#1{#1}
\def\mleft{\left} \def\mright{\right} \def\@firstoftwo#1#2{#1} \def\@secondoftwo#1#2{#2}
\def\@gobble#1{} \def\@namedef#1{\expandafter\def\csname#1\endcsname} \let\csdef\@namedef
\NewDocumentCommand\@ifstar{m m s}{\IfBooleanTF{#3}{#1}{#2}}
\def\equation{\begin{equation}} \def\endequation{\end{equation}}
\def\align{\begin{align}} \def\endalign{\end{align}}
\def\gather{\begin{gather}} \def\endgather{\end{gather}}
\def\eqnarray{\begin{eqnarray}} \def\endeqnarray{\end{eqnarray}}

\def\newboolean#1{\expandafter\newif\csname if#1\endcsname}
\def\setboolean#1#2{\csname#1#2\endcsname}
\def\toggletrue#1{\setboolean{#1}{true}} \def\togglefalse#1{\setboolean{#1}{false}}
\let\newtoggle\newboolean \let\newbool\newboolean \let\settoggle\setboolean \let\setbool\setboolean
\let\booltrue\toggletrue \let\boolfalse\togglefalse

% Messages to the author, which classes put even into font switches.
\def\typeout#1{} \def\ClassWarning#1#2{} \def\ClassError#1#2#3{}
\let\ClassWarningNoLine\ClassWarning \let\ClassInfo\ClassWarning \let\PackageError\ClassError
\let\PackageWarning\ClassWarning \let\PackageWarningNoLine\ClassWarning \let\PackageInfo\ClassInfo

% Spacing, size and line breaks.
\def\mathopen#1{#1} \def\mathclose#1{#1} \def\hiderel#1{#1} \def\nonscript{} \def\enskip{\;}
\newcommand\nolinebreak[1][]{} \def\adjustlimits{} \def\bBigg@#1{\Bigg} \def\Aboxed#1{#1}
\def\mathlarger#1{#1} \def\mathsmaller#1{#1} \def\cramped#1{{#1}} \def\vcenter#1{{#1}}
\newcommand\smashoperator[2][]{#2} \def\mathllap#1{{#1}} \def\mathrlap#1{{#1}}
\NewDocumentCommand\mathmakebox{o o m}{{#3}} \NewDocumentCommand\raisebox{m o o m}{\mbox{#4}}
\def\ifoddpage{\iffalse} \def\checkoddpage{} \def\reversemarginpar{} \def\normalmarginpar{}
\def\BlackBox{\qed} \def\jmlrBlackBox{\qed} \def\jmlrQED{\qed}

% Other names for what the reader knows.
\def\buildrel#1\over#2{\overset{#1}{#2}} \def\colonequals{\coloneqq}
\NewDocumentCommand\Set{g}{\IfValueTF{#1}{\left\{#1\right\}}{\noexpand\Set}}
\def\symbf{\mathbf} \def\symbfit{\boldsymbol} \def\symbfup{\mathbf} \def\mathbfit{\boldsymbol}
\def\mathbold{\boldsymbol} \def\symup{\mathrm} \def\mathup{\mathrm} \def\symit{\mathit}
\def\symsf{\mathsf} \def\symcal{\mathcal} \def\symscr{\mathscr} \def\symbb{\mathbb}
\def\mathbbmss{\mathbb} \def\symfrak{\mathfrak} \def\EuFrak{\mathfrak} \def\textfrak{\mathfrak}
\def\textgoth{\mathfrak}

% A display is often shrunk to fit by boxing it as an inline formula.
\NewDocumentCommand\@unbox{d{$}{$}}{\IfValueT{#1}{\ensuremath{#1}}}
\NewDocumentCommand\resizebox{s m m m}{\@unbox#4} \NewDocumentCommand\scalebox{m o m}{\@unbox#3}
\def\adjustbox#1#2{\@unbox#2} \def\colorbox#1#2{\@unbox#2} \def\fbox#1{\@unbox#1}

% Margin notes and struck-out text are drafts.
\newcommand\todo[2][]{} \newcommand\deleted[2][]{} \newcommand\replaced[3][]{#2}
\newcommand\added[2][]{#2} \def\sout#1{}

% The brackets of the physics package, which fragments use without loading it.
\NewDocumentCommand\@fenced{m m t\big t\Big t\bigg t\Bigg}{\@fence{#1}{#2}}
\NewDocumentCommand\@fence{m m s o m}{\left#1 #5\right#2}
\def\abs{\@fenced||} \def\norm{\@fenced\|\|} \let\vqty\abs
\def\pqty{\@fenced()} \def\bqty{\@fenced[]} \def\Bqty{\@fenced\{\}}
\def\floor{\@fenced\lfloor\rfloor} \def\ceil{\@fenced\lceil\rceil}
\NewDocumentCommand\qty{t\big t\Big t\bigg t\Bigg}{\@ifnextchar({\@round}{\@ifnextchar[{\@square}{%
  \@ifnextchar|{\@bars}{\Bqty}}}}
\NewDocumentCommand\@round{r()}{\left(#1\right)}
\NewDocumentCommand\@square{r[]}{\left[#1\right]}
\NewDocumentCommand\@bars{r||}{\left|#1\right|}
"""


def _drop_argument(expander: Expander, _: object) -> None:
    expander.stream.optional()
    expander.stream.argument()


def frame_of(tex: str) -> InputFrame:
    return InputFrame(without_drafts(Source("", tex)))


@cache
def _fallbacks() -> dict[str, Meaning]:
    expander = Expander(_ACTIONS, {})
    expander.run(frame_of(_ALWAYS))
    return macro_definitions.as_fallbacks(expander)


def new_expander(more_actions: Mapping[str, Action]) -> Expander:
    return Expander({**_ACTIONS, r"\label": _drop_argument, **more_actions}, _fallbacks())
