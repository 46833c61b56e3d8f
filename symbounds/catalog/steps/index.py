"""Every step lemma, by name."""

from collections.abc import Mapping

from symbounds.catalog.steps import (
    calculus,
    classes,
    constructions,
    cover_lemmas,
    learning_lemmas,
    logic_lemmas,
    order_lemmas,
    probability_lemmas,
    union_lemmas,
)
from symbounds.catalog.steps.links import (
    chances,
    coefficients,
    distributions,
    linearity,
    means,
    mixtures,
    norm_lemmas,
    sum_lemmas,
    supremum_lemmas,
)
from symbounds.catalog.steps.range_lemmas import RANGES
from symbounds.terms.logic import Citation

_SUBJECTS = (
    *(
        logic_lemmas,
        order_lemmas,
        probability_lemmas,
        union_lemmas,
        classes,
        constructions,
        learning_lemmas,
        calculus,
        cover_lemmas,
    ),
    *(
        linearity,
        sum_lemmas,
        supremum_lemmas,
        means,
        norm_lemmas,
        mixtures,
        distributions,
        chances,
        coefficients,
    ),
)

STEP_LEMMAS: Mapping[str, Citation] = {
    lemma.name: lemma
    for lemma in (*(x for each in _SUBJECTS for x in each.LEMMAS), *RANGES.usual, *RANGES.trivial)
}

BACKWARD = (
    *classes.IMPLICATIONS,
    *constructions.INHERITED,
    *learning_lemmas.MEANS,
    *union_lemmas.INDEX_RANGES[1:],
)
"""Those that a tactic tries, unasked, on a goal that is not arithmetic."""
FORWARD = union_lemmas.INDEX_RANGES[:1]
"""Those that it applies, unasked, to what is assumed."""
