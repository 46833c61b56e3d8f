"""What Coq has proved of a bound."""

from collections.abc import Iterator
from textwrap import wrap

from symbounds.catalog import lookup
from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.coq.library import installed_library
from symbounds.coq.statements import proposition
from symbounds.core.caveats import Caveated
from symbounds.core.statement import Statement
from symbounds.derivation.steps import Step
from symbounds.verification import record

_ANY_MEASURE = (
    "The law may be any probability measure (measure_has_law); on measurable events, Pr is then"
    " the product measure (Pr_is_product_measure)."
)
# What the library shows of the hypotheses that stand where a textbook assumes measurability.
COVERED = {
    h.IID: _ANY_MEASURE,
    h.INDEPENDENT: _ANY_MEASURE,
    h.MARTINGALE: "The conditional laws may be any probability measures; Pr is their iterated"
    " expectation.",
    h.MEASURABLE: "`swappable` holds under any law of finite support (finite_support_swappable),"
    " and under any probability measure for a countable or separable class of bounded measurable"
    " functions (separable_swappable).",
    h.MEASURABLE_LOSSES: "`margin_swappable` holds under any law of finite support"
    " (finite_support_margin_swappable), and under any probability measure for a measurable label"
    " and a countable or separable class of measurable functions (separable_margin_swappable).",
    h.MEASURABLE_VARIABLE: "`regular_variable` holds under any probability measure for a"
    " measurable variable (measurable_regular).",
    h.MEASURABLE_ALGORITHM: "`resamplable` holds under any probability measure if the loss is"
    " jointly measurable in the sample and the example (measurable_resamplable).",
    h.JOINTLY_MEASURABLE: "`prior_swappable` holds for any probability measure and prior if the"
    " loss is jointly measurable (measurable_prior_swappable). Every measurable density of finite"
    " divergence gives a posterior (measurable_density_posterior).",
    h.CONTINUOUS_PROBABILITY: "So does `prior_continuous` (measurable_prior_continuous).",
}


def is_proved(step: Step) -> bool:
    """Whether Coq has accepted this very statement."""
    return step.rule == "theorem" and record.is_proved(lookup(step.arguments["name"]))


def unproved_entries(step: Step) -> tuple[str, ...]:
    """The entries that a derivation cites, and that Coq has not accepted as they are stated now."""
    cited = (part for part in step.walk() if part.rule == "theorem")
    return tuple(dict.fromkeys(part.arguments["name"] for part in cited if not is_proved(part)))


def coverage(step: Step) -> list[str]:
    """In sentences, and for a theorem of the catalogue also in Coq."""
    if unproved := unproved_entries(step):
        return list(Caveated(unproved=unproved).caveats)
    if step.rule != "theorem":
        is_assumed = any(part.rule == "lemma" for part in step.walk())
        basis = "your unproved lemmas" if is_assumed else "proved theorems"
        return [
            f"Derived from {basis}. To have Coq check the derivation too, write it out",
            "with `symbounds derive --certificate F.v`, and run `symbounds verify F.v`.",
        ]
    name = step.statement.name
    statement = str(proposition(step.statement)).splitlines()
    return [
        f"Proved as `{name}` in {installed_library().path_of(name)}, in this form:",
        *(f"  {line}" for line in statement),
        *(line for sentence in _reach(step.statement) for line in wrap(sentence, 90)),
    ]


def _reach(entry: Statement) -> Iterator[str]:
    yield from (COVERED[use.concept] for use in entry.hypotheses if use.concept in COVERED)
    yield from restatement(entry)


def restatement(entry: Statement) -> Iterator[str]:
    """Where the entry is stated for a probability measure, if it is."""
    if path := installed_library().path_of(f"measure_{entry.name}"):
        yield f"It is restated for probability measures as measure_{entry.name} in {path}."
