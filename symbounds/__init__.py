"""A formally checked calculator for the bounds of statistical learning theory.

Each name loads on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from symbounds.core.errors import (
    AssumptionError,
    InputError,
    LimitError,
    MissingToolError,
    SymboundsError,
    UnsoundStepError,
)

if TYPE_CHECKING:
    pass

_HOMES = {
    "Bound": "derivation.bound",
    "Value": "derivation.evaluation",
    "theorem": "derivation.chains",
    "lemma": "derivation.chains",
    "compare": "derivation.comparing",
    "prove": "derivation.comparing",
    "union": "derivation.joint",
    "check": "manuscript.check",
    "CheckResult": "manuscript.findings",
    "Finding": "manuscript.findings",
    "Verdict": "manuscript.findings",
    "empirical_rademacher": "experiments.complexity.rademacher",
    "count_dichotomies": "experiments.complexity.shattering",
    "vc_dimension": "experiments.complexity.shattering",
    "read_data": "experiments.data",
    "simulate": "experiments.simulation",
    "report": "models.reporting",
    "report_scores": "models.reporting",
    "Report": "models.results",
    "evaluate_floats": "derivation.floats",
    "plot_bounds": "plots.curves",
    "plot_terms": "plots.curves",
    "plot_simulation": "plots.simulations",
    "plot_margins": "plots.margins",
    "table": "plots.tables",
    "Simulation": "experiments.simulation",
    "Estimate": "experiments.complexity.estimate",
}
_MODULES = {"classes": "experiments.classes", "testing": "experiments.testing"}

__all__ = [
    "AssumptionError",
    "InputError",
    "LimitError",
    "MissingToolError",
    "SymboundsError",
    "UnsoundStepError",
]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{_MODULES[name]}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
