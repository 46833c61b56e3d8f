"""Every step lemma, by name."""

from collections.abc import Mapping

from symbounds.catalog.steps import (
    calculus,
    classes,
    constructions,
    covers,
    learning,
    logic,
    order,
    probability,
    unions,
)
from symbounds.catalog.steps.links import (
    chances,
    coefficients,
    distributions,
    linearity,
    means,
    mixtures,
    norms,
    sums,
    suprema,
)
from symbounds.catalog.steps.ranges import RANGES
from symbounds.terms.logic import Citation

_SUBJECTS = (
    *(logic, order, probability, unions, classes, constructions, learning, calculus, covers),
    *(linearity, sums, suprema, means, norms, mixtures, distributions, chances, coefficients),
)

STEP_LEMMAS: Mapping[str, Citation] = {
    lemma.name: lemma
    for lemma in (*(x for each in _SUBJECTS for x in each.LEMMAS), *RANGES.usual, *RANGES.trivial)
}

BACKWARD = (
    *classes.IMPLICATIONS,
    *constructions.INHERITED,
    *learning.MEANS,
    *unions.INDEX_RANGES[1:],
)
"""Those that a tactic tries, unasked, on a goal that is not arithmetic."""
FORWARD = unions.INDEX_RANGES[:1]
"""Those that it applies, unasked, to what is assumed."""
