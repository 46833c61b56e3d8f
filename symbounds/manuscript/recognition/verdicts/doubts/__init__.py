"""Why a claim that follows from a theorem by algebra may still be about something else.

A doubt is a function that returns its reason in the author's symbols, or None. Each module lists
the doubts about one subject.
"""

from symbounds.manuscript.recognition.verdicts.doubts import (
    centres,
    classes,
    descriptions,
    independence,
    linear_classes,
    margins,
    members,
    other_classes,
    other_settings,
    parameters,
    quantity,
    sample_sizes,
    term_ranges,
    variables,
    variances,
)
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit

__all__ = ["Fit", "first_doubt"]

_DOUBTS = (
    *members.DOUBTS,
    *quantity.DOUBTS,
    *margins.DOUBTS,
    *descriptions.DOUBTS,
    *centres.DOUBTS,
    *variances.DOUBTS,
    *variables.DOUBTS,
    *other_settings.DOUBTS,
    *classes.DOUBTS,
    *other_classes.DOUBTS,
    *linear_classes.DOUBTS,
    *parameters.DOUBTS,
    *independence.DOUBTS,
    *sample_sizes.DOUBTS,
    *term_ranges.DOUBTS,
)


def first_doubt(fit: Fit) -> str:
    """Why the claim cannot be accepted by this theorem, or an empty text."""
    return next(filter(None, (doubt(fit) for doubt in _DOUBTS)), fit.binding.doubt)
