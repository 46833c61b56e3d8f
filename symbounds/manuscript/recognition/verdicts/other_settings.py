"""Words that put a claim in a setting where the theorem of the same shape does not hold."""

import re
from collections.abc import Callable
from typing import NamedTuple

from symbounds.manuscript.outline.outline_cues import caseless
from symbounds.manuscript.recognition.search.templates import Template
from symbounds.manuscript.recognition.symbols.bound_atoms import Subject


class OtherSetting(NamedTuple):
    """If a passage has the `words`, a theorem that it `concerns` is in doubt for this `reason`."""

    words: re.Pattern[str]
    concerns: Callable[[Subject, Template], bool]
    reason: str


OTHER_SETTINGS = (
    OtherSetting(
        caseless(
            r"target (distribution|domain)|domain adaptation|(covariate|distribution|label) shift"
            r"|different (test )?distribution|importance.(weight|sampl)|clean labels"
        ),
        lambda subject, _: subject.scale == "risk",
        "the theorem has one law for the sample and the risk, and the text has two",
    ),
    OtherSetting(
        caseless(
            r"\b(class|family)\b[^.]{0,40}(?<!not )\b(chosen|selected|built|depends) "
            r"(after|on|from)\b[^.$]{0,20}\b(sample|data)\b(?! size| dim| distr)"
            r"|(data|sample).dependent (hypothesis )?(class|set)"
        ),
        lambda subject, template: bool(template.statement.members or subject.members),
        "the theorem has a fixed class, and the text one that depends on the sample",
    ),
    OtherSetting(
        caseless(r"\bcondition(al|ally|ed|ing) on (the event|\$[^$]*([<>]|\\[lg]e))"),
        lambda _, template: not {"iid", "independent"}.isdisjoint(template.hypotheses),
        "the text conditions on an event, after which the draws need not be independent",
    ),
    OtherSetting(
        caseless("su(per|b)-?martingale"),
        lambda subject, template: subject.two_sided and "martingale" in template.hypotheses,
        "only one tail of a supermartingale or a submartingale is bounded",
    ),
    OtherSetting(
        caseless(r"martingale.{0,120}[XYZSM]_\{?0\}?\s*=\s*[1-9]"),
        lambda subject, template: subject.true is None and "martingale" in template.hypotheses,
        "the theorem has a martingale that starts at 0, and the text one that does not",
    ),
    OtherSetting(
        caseless(r"multivariate|\bin \$\W*(mathbb\W*)?R\}?\^"),
        lambda subject, _: subject.kind == "kolmogorov_distance",
        "the theorem is about the real line, and the text about several dimensions",
    ),
    OtherSetting(
        caseless(r"^(?!.*(ball|sphere|infty)).*(\]\s*\^|cube)"),
        lambda _, template: "ball_subset" in template.hypotheses,
        "the theorem is about a ball, and the text about a cube",
    ),
)
