"""Why a claim that follows from a theorem by algebra may still be about something else.

A doubt is a function that returns its reason in the author's symbols, or None. Each module lists
the doubts about one subject.
"""

from symbounds.manuscript.recognition.verdicts.doubts import (
    centres,
    claimed_members,
    class_measures,
    dependent_terms,
    linear_classes,
    margin_losses,
    other_classes,
    other_laws,
    other_settings,
    other_variables,
    parameter_roles,
    quantity,
    sample_sizes,
    term_ranges,
    variances,
    vector_means,
    worded_roles,
)
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit

__all__ = ["Fit", "first_doubt"]

_DOUBTS = (
    *claimed_members.DOUBTS,
    *quantity.DOUBTS,
    *margin_losses.DOUBTS,
    *worded_roles.DOUBTS,
    *centres.DOUBTS,
    *other_laws.DOUBTS,
    *variances.DOUBTS,
    *other_variables.DOUBTS,
    *other_settings.DOUBTS,
    *class_measures.DOUBTS,
    *other_classes.DOUBTS,
    *linear_classes.DOUBTS,
    *parameter_roles.DOUBTS,
    *dependent_terms.DOUBTS,
    *sample_sizes.DOUBTS,
    *term_ranges.DOUBTS,
    *vector_means.DOUBTS,
)


def first_doubt(fit: Fit) -> str:
    """Why the claim cannot be accepted by this theorem, or an empty text."""
    return next(filter(None, (doubt(fit) for doubt in _DOUBTS)), fit.binding.doubt)
