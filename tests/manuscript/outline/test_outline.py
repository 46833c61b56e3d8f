import pytest

from symbounds.manuscript.outline.building import outline_of
from symbounds.manuscript.outline.moods import Utterance
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.sources.reading import read_text

CLAIM = r"P(A > t) \le e^{-t}"


def in_force(text, suffix=".tex"):
    """The formulas of earlier sentences that hold at the formula `here`."""
    outline = outline_of(read_text(text, suffix=suffix))
    (index,) = (at for at, formula in enumerate(outline.formulas) if formula.text == "here")
    own = outline.sentences[index]
    sentences = (*own.lead_in, *own.standing())
    return {outline.formulas[at].text for sentence in sentences for at in sentence.formulas}


@pytest.mark.parametrize(
    ("text", "holding"),
    [
        ("Let $a$ be so.\n\n" + "Many words. " * 500 + "\n\nThen $here$.", "a"),
        (r"\begin{lemma}Let $a$.\end{lemma} Then $here$.", ""),
        (r"\begin{lemma}Let $a$.\end{lemma}\begin{proof}So $here$.\end{proof}", "a"),
        (
            r"\begin{lemma}$a$\end{lemma}\begin{proof}$b$.\end{proof}\begin{lemma}$here$\end{lemma}",
            "",
        ),
        (
            r"\begin{lemma}\label{x}$a$\end{lemma}\begin{lemma}$b$\end{lemma}"
            r"\begin{proof}[Proof of \ref{x}]$here$\end{proof}",
            "a",
        ),
        (r"\section{A}\begin{assumption}$a$\end{assumption}$e^x>0$.\section{B}$here$", "a"),
        (r"\section{A}$e^x>0$.\section{B}Let $a$. Throughout, $b$.\section{C}$here$", "b"),
        (r"\section{A}$e^x>0$.\section{Notation}Let $a$.\section{C}$here$", "a"),
        (r"\chapter{A}$e^x>0$.\section{Notation}Let $a$.\chapter{C}$here$", ""),
        (r"\section{A}Let $a$.\subsection{B}$here$", "a"),
        ("If $a$, all is well.\n\nFor example, $b$.\n\nNow $here$.", ""),
        ("\\textbf{Theorem 1.} Let $a$.\n\n\\textbf{Theorem 2.} Then $here$.", ""),
        ("\\textbf{Theorem 1.} Let $a$.\n\n\\textit{Proof.} Then $here$.", "a"),
        ("\\begin{lemma}\n% symbounds: assume a>0\nSo.\\end{lemma} $here$", ""),
        ("% symbounds: assume a>0\nSo.\n\n\\begin{lemma}$here$\\end{lemma}", "a>0"),
        (r"\end{lemma}\begin{}\begin{proof}" * 100 + "Let $a$. Then $here$.", "a"),
    ],
)
def test_what_is_in_force(text, holding):
    assert in_force(text) == set(holding.split())


def test_markdown_headings_nest():
    text = "# A\n\n$e^x>0$.\n\nLet $a$.\n\n## B\n\n$e^y>0$.\n\nLet $b$.\n\n## C\n\n$here$"
    assert in_force(text, ".md") == {"a"}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("The $a$ are i.i.d. Bernoulli with mean $b$.", 1),
        ("Let $a$ be i.i.d. Then $b$.", 2),
        (r"We have \[ a \] where $b$.", 1),
        (r"We have \[ a. \] Then $b$.", 2),
        ("We have\n\n$$a$$\n\nwhere $b$.", 1),
        ("设 $a$。则 $b$", 2),
    ],
)
def test_sentences(text, count):
    assert len(set(outline_of(read_text(text)).sentences.values())) == count


@pytest.mark.parametrize(
    ("text", "moods"),
    [
        (f"For $t>0$, ${CLAIM}$.", "ASSUMED ASSERTED"),
        (f"If $a>0$ and ${CLAIM}$, then $b>0$.", "ASSUMED ASSUMED ASSERTED"),
        (rf"\[ {CLAIM}, \quad t > 0 \] where $A = 2B$.", "ASSERTED ASSUMED DEFINED"),
        ("Let $y = a + a = 2a$.", "DEFINED ASSERTED"),
        ("With $a = b = 1$, $f(a) = 2$.", "DEFINED DEFINED ASSERTED"),
        (rf"\begin{{definition}}It is good: ${CLAIM}$.\end{{definition}}", "DEFINED"),
        (f"We want to show that ${CLAIM}$.", "SOUGHT"),
        (f"We will show that ${CLAIM}$.", "ASSERTED"),
        (f"One cannot conclude that ${CLAIM}$.", "DENIED"),
        (f"The bound ${CLAIM}$ fails.", "DENIED"),
        (f"Supposons que ${CLAIM}$.", "ASSUMED"),
        (f"要使 ${CLAIM}$", "SOUGHT"),
    ],
)
def test_moods(text, moods):
    outline = outline_of(read_text(text))
    found = [
        Utterance(outline, index, chain).mood_of(link).name
        for index, formula in enumerate(outline.formulas)
        for chain in readable_chains(formula.text)
        for link in range(len(chain.signs))
    ]
    assert found == moods.split()
