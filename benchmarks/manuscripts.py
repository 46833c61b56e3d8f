"""Checking a book, against pylatexenc only parsing it; and checking one ten times as long.

Every run has a fresh process, so that no cache survives from an earlier one.
"""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from benchmarks.measure import Row

_PREAMBLE = r"""\documentclass{book}
\usepackage{amsmath,amssymb,mathtools}
\newcommand{\cF}{\mathcal{F}} \newcommand{\Prob}{\mathbb{P}} \newcommand{\rad}[1]{\mathfrak{R}_{#1}}
\DeclarePairedDelimiter{\abs}{\lvert}{\rvert} \DeclarePairedDelimiter{\norm}{\lVert}{\rVert}
\begin{document}
"""
# `$c` scales one term: above 1 the claim is weaker than the theorem, and below 1 it is a slip.
_CONFIDENCE = r"\sqrt{\frac{\ln(1/$delta)}{2$m}}"
_BOUNDS = [
    r"\Prob(\bar X - \mu \ge $t) \le $c e^{-2 $m $t^2}",
    r"\Prob(\abs{\bar X - \mu} \ge $t) \le 2\exp\left(-\frac{2 $m $t^2}{$c}\right)",
    rf"L(f) \le \hat L(f) + 2\rad{{$m}}(\cF) + $c {_CONFIDENCE}",
    rf"L(f) \le \hat L_\gamma(f) + \frac{{2}}{{\gamma}}\rad{{$m}}(\cF) + $c {_CONFIDENCE}",
    rf"L(f) \le \hat L(f) + $c \sqrt{{\frac{{2d\ln(e$m/d)}}{{$m}}}} + {_CONFIDENCE}",
    r"L(f) \le \hat L(f) + $c \sqrt{\frac{\ln\abs{\cF} + \ln(1/$delta)}{2$m}}",
    r"\rad{$m}(\cF) \le $c \sqrt{\frac{2\ln\Pi_{\cF}($m)}{$m}}",
    r"\Pi_{\cF}($m) \le $c \left(\frac{e$m}{d}\right)^d",
]
_SENTENCES = [
    r"The argument follows the one in Section~\ref{sec:$k}, with the roles of the samples swapped.",
    r"Let $$x_{$k}$$ be a point of the sample, and let $$f \in \cF$$ be any scorer.",
    r"As \citet{author$k} observe, the \emph{choice} of the loss matters little in practice.",
    r"Assume that $$\norm{w_{$k}} \le W$$, which costs nothing after a change of scale.",
    r"We return to this question once the tools of the next chapter are at hand. % see note $k"
    "\n",
    r"The same reasoning applies to any class that is closed under a change of sign.",
    r"Nothing in this step depends on the law of the data, which is why it is used so often.",
]
_OTHER = r"\[ g_{$k}(x) = \sum_{i=1}^{$k} \alpha_i y_i K(x_i, x) + b \]"


def book(size: int, bounds: int) -> str:
    """About `size` characters of prose and mathematics, in which no two bounds are the same."""
    rng = random.Random(0)
    parts, length = [_PREAMBLE], 0
    for number in range(bounds):
        parts.append(_theorem(number, rng))
        length += len(parts[-1])
        while length < size * (number + 1) // bounds:
            lines = [*rng.choices(_SENTENCES, k=7), *[_OTHER] * (rng.random() < 0.3)]
            parts.append(Template(" ".join(lines)).substitute(k=rng.randrange(1, 1000)) + "\n\n")
            length += len(parts[-1])
    return "".join(parts) + "\\end{document}\n"


def _theorem(number: int, rng: random.Random) -> str:
    variant, kind = divmod(number, len(_BOUNDS))
    # One in five has a slip, and no two of a kind have the same constant.
    scale = "" if variant == 0 else f"{1 + variant / (-400 if variant % 5 == 0 else 50):g}"
    names = {
        "m": rng.choice([" m", " n", " N"]),
        "t": rng.choice(["t", r"\epsilon "]),
        "delta": rng.choice([r"\delta", r"\eta"]),
        "c": scale or "1",
    }
    return Template(
        "\\begin{theorem}\nThe loss lies in $$[0,1]$$, and the VC dimension is $$d \\le $m$$."
        " With probability at least $$1-$delta$$,\n"
        f"\\begin{{equation}}\n{_BOUNDS[kind]}.\n\\end{{equation}}\n\\end{{theorem}}\n\n"
    ).substitute(names)


def _check(path: Path, bounds: int) -> tuple[float, float]:
    """The wall time to start up, and to check on two cores."""
    start = time.perf_counter()

    from symbounds.manuscript.check import check

    imported = time.perf_counter()
    result = check(path, workers=2)
    decided = result.checked - result.summary["undecided"]
    # Giving up on the bounds would be quick.
    if decided < 0.95 * bounds:
        raise RuntimeError(f"only {decided} of {bounds} bounds were decided: {result.summary}")
    return imported - start, time.perf_counter() - imported


def _parse(path: Path) -> float:
    start = time.perf_counter()
    from pylatexenc.latexwalker import LatexWalker

    LatexWalker(path.read_text()).get_latex_nodes()
    return time.perf_counter() - start


def _edit(path: Path) -> tuple[float, float]:
    """The time of the server's first run, and of its answer to a slip in one line."""
    from symbounds.manuscript.editing import Version

    text, start = path.read_text(), time.perf_counter()
    first = Version(text, path.name)
    while not first.is_complete:
        first.advance()
    checked, at = time.perf_counter(), text.index(r"+ 2\rad", len(text) // 2)
    edited = Version(f"{text[:at]}+ {text[at + 3 :]}", path.name, first)
    answered = time.perf_counter()
    if [one.message for one in edited.shown.findings] == [o.message for o in first.shown.findings]:
        raise RuntimeError("the edit changed no finding")
    return checked - start, answered - checked


def _afresh(work: Callable[..., object], *arguments: object):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def run() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        small, large = Path(folder, "small.tex"), Path(folder, "large.tex")
        small.write_text(book(10**6, 200))
        large.write_text(book(10**7, 2000))
        imports, checking = _afresh(_check, small, 200)
        work = "Check 1 MB with 200 different bounds, imports included"
        yield Row(work, "pylatexenc, parsing only", _afresh(_parse, small), imports + checking, 2)
        yield Row(
            "Findings after a one-line edit of it", "the first run", *_afresh(_edit, small), 10
        )
        _, longer = _afresh(_check, large, 2000)
        work = "Check 10 MB with 2,000 different bounds"
        yield Row(work, "ten times the 1 MB check", 10 * checking, longer, 0.8)
