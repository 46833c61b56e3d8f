"""Judge every link of a manuscript: as a known bound, and then as a step of the author's proof."""

from collections.abc import Callable

from symbounds.manuscript.findings import Finding
from symbounds.manuscript.outline.building import outline_of
from symbounds.manuscript.rates.verdicts import with_rates
from symbounds.manuscript.recognition import recognise
from symbounds.manuscript.sources.formulas import Manuscript
from symbounds.manuscript.steps import with_steps


def findings_in(
    manuscript: Manuscript, after_formula: Callable[[], object] = lambda: None
) -> list[Finding]:
    """One finding for each link of each chain of relations, in reading order."""
    outline = outline_of(manuscript)
    return with_rates(outline, with_steps(outline, recognise(manuscript, after_formula, outline)))
