"""Hypothesis classes whose complexity can be measured on data."""

from symbounds.experiments.classes.base import HypothesisClass
from symbounds.experiments.classes.custom import Custom, Lipschitz
from symbounds.experiments.classes.finite import Finite
from symbounds.experiments.classes.halfspaces import HalfSpaces
from symbounds.experiments.classes.kernels import Kernel
from symbounds.experiments.classes.linear import L1, Linear
from symbounds.experiments.classes.ordered import Intervals, Stumps, Thresholds

__all__ = [
    "L1",
    "Custom",
    "Finite",
    "HalfSpaces",
    "HypothesisClass",
    "Intervals",
    "Kernel",
    "Linear",
    "Lipschitz",
    "Stumps",
    "Thresholds",
]
