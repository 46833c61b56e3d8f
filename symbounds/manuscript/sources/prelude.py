"""An expander that knows LaTeX's definitions and the notation of common packages."""

from collections.abc import Mapping
from functools import cache

from symbounds.manuscript.sources import conditionals, definitions, environments
from symbounds.manuscript.sources.drafts import without_drafts
from symbounds.manuscript.sources.expansion import Action, Expander
from symbounds.manuscript.sources.macros import Meaning
from symbounds.manuscript.sources.spans import Source
from symbounds.manuscript.sources.stream import Frame

_ACTIONS = definitions.ACTIONS | conditionals.ACTIONS | environments.ACTIONS

_ALWAYS = r"""
\def\relax{} \def\protect{} \def\xspace{} \def\long{} \def\empty{} \def\@empty{} \def\delimsize{}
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

# What is read in the place of a package, even if the project holds a copy of it.
PACKAGES = {
    **dict.fromkeys(["amsmath", "amsopn", "amstex", "amssymb", "mathtools"], ""),
    "physics": r"""
\let\quantity\qty \let\absolutevalue\abs
\def\tr{\operatorname{tr}} \def\Tr{\operatorname{Tr}} \let\trace\tr \let\Trace\Tr
\NewDocumentCommand\vb{s m}{\mathbf{#2}} \NewDocumentCommand\order{s m}{O\left(#2\right)}
\def\flatfrac#1#2{\left.#1\middle/#2\right.} \def\vdot{\cdot}
\NewDocumentCommand\ip{s m g}{\left\langle#2,\IfValueTF{#3}{#3}{#2}\right\rangle}
\NewDocumentCommand\qq{s m}{\quad\text{#2}\quad} \def\qc{,\quad} \def\qand{\qq{and}}
\def\qfor{\qq{for}} \def\qif{\qq{if}} \def\qall{\qq{for all}}
""",
    "commath": r"""
\let\del\pqty \let\sbr\bqty \let\cbr\Bqty \let\envert\abs \let\enVert\norm \let\intcc\bqty
""",
}


def _drop_argument(expander: Expander, _: object) -> None:
    expander.stream.optional()
    expander.stream.argument()


def frame_of(tex: str) -> Frame:
    return Frame(without_drafts(Source("", tex)))


@cache
def _fallbacks() -> dict[str, Meaning]:
    expander = Expander(_ACTIONS, {})
    expander.run(frame_of(_ALWAYS))
    return definitions.as_fallbacks(expander)


def new_expander(more_actions: Mapping[str, Action]) -> Expander:
    return Expander({**_ACTIONS, r"\label": _drop_argument, **more_actions}, _fallbacks())
