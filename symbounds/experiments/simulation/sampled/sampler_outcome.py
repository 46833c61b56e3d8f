"""What a simulation on a user's sampler found."""

import html
from collections.abc import Mapping
from dataclasses import dataclass, field

from symbounds.experiments.simulation.sampled.estimates import Bracket
from symbounds.experiments.simulation.simulation_results import Simulation


@dataclass(frozen=True, kw_only=True, repr=False)
class SampledSimulation(Simulation):
    """Each hypothesis is `checked`, `violated` or `unchecked`, with the evidence in brackets.

    If one is violated, nothing is refuted. A refutation presumes those that are unchecked.
    `estimates` has the quantities that are the same in every trial. In `undecided` trials the
    intervals were too wide to tell. `slacks` has each trial's right side less its left, estimated.
    """

    checked: tuple[str, ...]
    violated: tuple[str, ...]
    unchecked: tuple[str, ...]
    estimates: Mapping[str, Bracket]
    undecided: int
    slacks: tuple[float, ...] = field(repr=False)

    def __str__(self) -> str:
        lists = (f"{title}:\n  " + "\n  ".join(items) for title, items in self._sections())
        return "\n".join([self._verdict(), *lists])

    def _verdict(self) -> str:
        if self.violated:
            return "not tested: a hypothesis is violated, so nothing is refuted"
        if self.refuted:
            return super()._verdict() + ", if the hypotheses not checked hold" * bool(
                self.unchecked
            )
        return f"not refuted in {self.experiments[0].trials:,} trials; that is no proof"

    def _sections(self) -> list[tuple[str, tuple[str, ...]]]:
        result = self.experiments[0]
        seen = [
            f"it failed in {result.failures:,} of {result.trials:,} trials, where a share of"
            f" {result.allowed:.4g} is allowed"
        ]
        seen += [f"the intervals left {self.undecided:,} more undecided"] * bool(self.undecided)
        seen += [f"{name} = {span}" for name, span in self.estimates.items()]
        sections = {
            "Violated": self.violated,
            "Seen": () if self.violated else tuple(seen),
            "Checked": self.checked,
            "Not checked": self.unchecked,
            "Notes": (*self.notes, *self.caveats[: len(self.unproved)]),
        }
        return [(title, items) for title, items in sections.items() if items]

    def _repr_html_(self) -> str:
        lists = (
            f"<p>{title}:</p><ul>{''.join(f'<li>{html.escape(i)}</li>' for i in items)}</ul>"
            for title, items in self._sections()
        )
        return f"<p><b>{html.escape(self._verdict())}</b></p>{''.join(lists)}"

    def _repr_latex_(self) -> str:
        counts = {"violated": self.violated, "checked": self.checked, "not checked": self.unchecked}
        tally = ", ".join(f"{len(items)} {word}" for word, items in counts.items() if items)
        if self.violated:
            return rf"$\textbf{{not tested}}\quad\text{{hypotheses: {tally}}}$"
        return super()._repr_latex_()[:-1] + rf"\quad\text{{hypotheses: {tally or 'none'}}}$"
