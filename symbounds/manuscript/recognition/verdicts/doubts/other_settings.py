"""Words that put a claim in a setting where the theorem of the same shape does not hold."""

import re
from collections.abc import Callable
from typing import NamedTuple

from symbounds.manuscript.outline.outline_cues import caseless
from symbounds.manuscript.recognition.search.templates import Template
from symbounds.manuscript.recognition.symbols.bound_atoms import Subject
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit


class OtherSetting(NamedTuple):
    """If a passage has the `words`, a theorem that it `concerns` is in doubt for this `reason`."""

    words: re.Pattern[str]
    concerns: Callable[[Subject, Template], bool]
    reason: str

    def __call__(self, fit: Fit) -> str | None:
        is_said = self.concerns(fit.subject, fit.template) and self.words.search(fit.context.text)
        return self.reason if is_said else None


DOUBTS = (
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
            r"|\bafter (seeing|observing)\b[^,]{0,40}\b(sample|data)\b[^.]{0,60}\b(set|class) of"
            r"|(data|sample).dependent (hypothesis )?(class|set)"
        ),
        lambda subject, template: bool(template.statement.members or subject.members),
        "the theorem has a fixed class, and the text one that depends on the sample",
    ),
    OtherSetting(
        caseless(r"\bcondition(al|ally|ed|ing) on (the event|\$[^$]*([<>]|\\[lg]e))"),
        lambda _, template: template.needs_independence,
        "the text conditions on an event, after which the draws need not be independent",
    ),
    OtherSetting(
        caseless(r"^(?!.*(independ|i\.?i\.?d)).*\buncorrelated"),
        lambda _, template: template.needs_independence and template.is_for_bounded,
        "the theorem has independent draws, and the text only uncorrelated ones",
    ),
    OtherSetting(
        caseless(r"^(?!.*sub.?(exp|gamma)).*\|\s*\\?(lambda|s|t|theta)\s*\|\s*(<|\\le)"),
        lambda _, template: "subgaussian" in template.hypotheses,
        "the theorem bounds the moment generating function at every rate, and the text near 0",
    ),
    OtherSetting(
        caseless(r"\b(intersections?|unions?) of\b|polytope|\^\{(\d\s*[dn]|[dn]\s*\\times)"),
        lambda _, template: any("hyperplanes" in name for name in template.hypotheses),
        "the theorem is about single halfspaces in the dimension that the claim has",
    ),
    OtherSetting(
        caseless("super-?martingale"),
        lambda subject, template: (
            (subject.two_sided or subject.side == 1) and template.is_of_a_martingale
        ),
        "only the upper tail of a supermartingale is bounded",
    ),
    OtherSetting(
        caseless("sub-?martingale"),
        lambda subject, template: (
            (subject.two_sided or subject.side != 1) and template.is_of_a_martingale
        ),
        "only the lower tail of a submartingale is bounded",
    ),
    OtherSetting(
        caseless(r"\b(least|lowest|smallest|best) (validation|test|hold.?out) (error|loss|risk)"),
        lambda subject, template: subject.scale == "risk" and not template.statement.members,
        "the theorem is about a fixed hypothesis, and the text picks one on the same points",
    ),
    OtherSetting(
        caseless(r"martingale.{0,120}[XYZSM]_\{?0\}?\s*=\s*[^0\s]"),
        lambda subject, template: subject.true is None and template.is_of_a_martingale,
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
