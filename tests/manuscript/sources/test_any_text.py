"""Whatever marks a text is made of, it is read to the end, and every place lies within it."""

import random

import pytest

from tests.manuscript.sources.support import read

COMMON = r"$ $ $$ \[ \] { } { } [ ] * a \le ≤ % \\ \ensuremath \text{ \mbox{ \bf \boldmath"
TEX = r"""\bgroup \egroup \aftergroup \left( \right) \mathopen \csname \endcsname \let \relax \def
#1 \usefont{U}{euf}{m}{n} \font \hskip 1pt \gls \newglossaryentry name= \begin{dmath} \end{dmath}
\DeclareMathAlphabet \g@addto@macro \input@path \IfFileExists \subfile \ifcsname \fi
\condition \buildrel \over"""
MARKDOWN = r"""``` ```` ::: :::: {math} {note} {prf:lemma} math ad-note :label: --- > - %% `
<script </script> <d-math> </d-math> {%raw%} {%katex%} {%endkatex%} {::comment} {:/} {%# %} layout:
<!-- --> macros:{ symbounds:ignore"""


@pytest.mark.parametrize(("suffix", "marks"), [(".tex", TEX), (".md", MARKDOWN)], ids=["tex", "md"])
def test_any_mixture_of_marks(project, suffix, marks):
    rng = random.Random(0)
    words = [*COMMON.split(), *marks.split(), *[" ", "\n", "\n", "\n\n", "    "] * 3]
    for _ in range(1000):
        text = "".join(rng.choices(words, k=rng.randint(1, 30)))
        reading = read(text, suffix)
        spans = [formula.span() for formula in reading.manuscript.formulas]
        for span in spans + [problem.span for problem in reading.problems]:
            assert 0 <= span.start <= span.end <= len(text), text
