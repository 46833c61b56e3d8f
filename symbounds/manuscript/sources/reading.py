"""From the text of one file, and all that it includes, to a manuscript."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from symbounds.manuscript import names
from symbounds.manuscript.sources import files
from symbounds.manuscript.sources.config import Config
from symbounds.manuscript.sources.directives import read_directive
from symbounds.manuscript.sources.drafts import without_drafts
from symbounds.manuscript.sources.expansion import Expander
from symbounds.manuscript.sources.extraction import Extraction
from symbounds.manuscript.sources.formulas import Directive, Manuscript
from symbounds.manuscript.sources.includes import Includes
from symbounds.manuscript.sources.markdown import markdown_as_tex
from symbounds.manuscript.sources.notebooks import notebook_cells
from symbounds.manuscript.sources.prelude import frame_of, new_expander
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.spans import Piece, Source, Span
from symbounds.manuscript.sources.stream import InputFrame, text_of


@dataclass(frozen=True)
class AssembledManuscript:
    """A manuscript, the trouble met in it, and for each of its files those that include it."""

    manuscript: Manuscript
    problems: tuple[Problem, ...]
    includers: dict[Path, set[Path]] = field(repr=False)


def _open_source(path: Path) -> Source:
    return Source(str(path), files.load(path).text)


def read_source(
    source: Source,
    config: Config,
    open_source: Callable[[Path], Source] = _open_source,
    path: Path | None = None,
) -> AssembledManuscript:
    """`path` is where the source lies, if its name does not say."""
    path, kind = path or Path(source.path), files.kind_of(source.path, source.text)
    includes = Includes(path, open_source)
    expander = new_expander(includes.actions() if kind == "tex" else {})
    for macros in config.macros:
        includes.load_definitions(expander, macros)
    pieces = expander.run(InputFrame(_as_tex(source, kind), file=files.real_path(path)))
    expand = partial(_expand, expander)
    extraction = Extraction(pieces, expander.problems)
    formulas = extraction.formulas(partial(_checked_directive, expand=expand))
    expander.problems += extraction.undelimited(is_tex=kind == "tex" and files.has_tex_name(path))
    notation = {name: tuple(map(expand, forms)) for name, forms in config.notation.items()}
    problems = (problem for problem in expander.problems if problem.span.source.path)
    manuscript = Manuscript(tuple(formulas), extraction.text, tuple(extraction.assumed), notation)
    return AssembledManuscript(manuscript, tuple(problems), includes.includers)


def read_text(text: str, *, suffix: str = ".tex") -> Manuscript:
    """The manuscript that a file with this text and suffix would give."""
    return read_source(Source(f"text{suffix}", text), Config()).manuscript


def _as_tex(source: Source, kind: files.Kind) -> list[Piece]:
    if kind == "tex":
        return without_drafts(source)
    if kind != "notebook":
        return markdown_as_tex(source, indented_code=kind == "markdown")
    pieces = []
    for cell, is_tex in notebook_cells(source):
        end = Span(cell, len(cell.text), len(cell.text))
        pieces += [
            *(without_drafts if is_tex else markdown_as_tex)(cell),
            Piece("\n\n", end, False),
        ]
    return pieces


def _expand(expander: Expander, latex: str) -> str:
    return text_of(expander.run(frame_of(latex))).strip()


def _checked_directive(comment: Span, expand: Callable[[str], str]) -> Directive:
    directive = read_directive(comment, expand)
    names.require_known(directive.notation, theorem=directive.theorem)
    return directive
