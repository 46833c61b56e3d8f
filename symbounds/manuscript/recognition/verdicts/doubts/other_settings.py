"""Words that put a claim in a setting where the theorem of the same shape does not hold."""

import re
from collections.abc import Callable
from typing import NamedTuple

from symbounds.intervals.functions import BernoulliKL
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
            r"|under another distribution"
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
            r"|\btrain \$[^$]*\$ \w+ on the sample.{0,160}\bsame sample"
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
        caseless(r"super-?martingale|\\mid[^$]{1,30}\]\s*\\leq?\s*0"),
        lambda subject, template: (
            (subject.two_sided or subject.side == 1) and template.is_of_a_martingale
        ),
        "only the upper tail of a supermartingale is bounded",
    ),
    OtherSetting(
        caseless(r"sub-?martingale|\\mid[^$]{1,30}\]\s*\\geq?\s*0"),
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
        caseless(r"multivariate|quantile function|\b(in|of) \$\W*(mathbb\W*)?R\}?\^"),
        lambda subject, _: subject.kind == "kolmogorov_distance",
        "the theorem is about a distribution function on the real line, and the text is not",
    ),
    OtherSetting(
        caseless(r"^(?!.*(ball|sphere|infty)).*(\]\s*\^|cube)"),
        lambda _, template: "ball_subset" in template.hypotheses,
        "the theorem is about a ball, and the text about a cube",
    ),
    OtherSetting(
        caseless(
            r"local (min|opt)|approximate(ly)? (minimi|ERM)|minimi.{0,80}\bup to\b|surrogate"
            r"|minimi\w+ the empirical (logistic|hinge|exponential)|\bsubsample|\bfirst \w+ points"
        ),
        lambda subject, _: subject.kind == "excess",
        "the theorem minimises the very risk exactly and on the whole sample, and the text may not",
    ),
    OtherSetting(
        caseless(
            r"\btarget( concept)? is (?!an? (axis.\w+ |closed |unknown )*(rectangle|box|interval)"
            r"( in the plane)?( and|[.;]| \$))|\blabels?\b[^.]{0,20}\b(flipped|arbitrary|noisy)"
            r"|(around|contain\w*|enclos\w+) the negative|\bthe area of"
        ),
        lambda _, template: "box_target" in template.hypotheses,
        "the theorem fits a box to the positive examples of a box, and the text says more",
    ),
    OtherSetting(
        caseless(
            r"^(?!.*(one|a|each|per) vertex).*(G\s*\(\s*n\s*,|\$ vertices)"
            r"|\btwo\b[^.]{0,30}\b(strings|sequences)|\b(delet|remov)\w+ (one|a|any)\b"
        ),
        lambda _, template: "bounded_differences" in template.hypotheses,
        "the theorem replaces each of its draws in turn, and the text counts or changes otherwise",
    ),
    OtherSetting(
        caseless(
            r"fullest|(maximum|largest) load\b[^.]{0,12}\$|\buntil\b[^.]{0,60}number of"
            r"|sum of (all )?the degrees"
        ),
        lambda _, template: template.is_relative,
        "the theorem sums independent terms in [0, 1], and the text counts something else",
    ),
    OtherSetting(
        caseless(r"bootstrap|\bthe same hash function"),
        lambda subject, template: template.needs_independence and subject.scale == "mean",
        "the theorem has independent draws from the law of the mean, and the text may not",
    ),
    OtherSetting(
        caseless(r"\bin bits\b"),
        lambda _, template: template.statement.bound.has(BernoulliKL),
        "the theorem measures the divergence in nats, and the text in bits",
    ),
    OtherSetting(
        caseless(r"probability (of )?(exactly|precisely|equal to)\s*\$\s*1\s*-"),
        lambda *_: True,
        "the theorem gives a least probability, and the text an exact one",
    ),
    OtherSetting(
        caseless(
            r"probability[^.]{0,40} over (the (\w+ )?(choice|draw) of )?\$[hf]\b[^$S]*\$(?! and)"
        ),
        lambda subject, _: subject.scale == "risk",
        "the theorem's probability is over the sample, and the text's over the hypothesis",
    ),
    OtherSetting(
        caseless(
            r"\b(may|can|might|possibly|allowed to) depend\w* on (the (sample|data)\b(?! size"
            r"| dist)|\$S\$)"
        ),
        lambda _, template: not (template.statement.members or "stable" in template.hypotheses),
        "the theorem has all fixed before the sample is drawn, and the text does not",
    ),
    OtherSetting(
        caseless(
            r"\b(replaced by|corrupted by|contaminated (by|with)) (\w+ )?(outliers|adversary)"
        ),
        lambda _, template: template.needs_independence,
        "the theorem has the draws as they fell, and the text changes some",
    ),
    OtherSetting(
        caseless(r"\bwith precision\b"),
        lambda _, template: "subgaussian" in template.hypotheses,
        "the theorem has a variance, and the text its inverse",
    ),
)
