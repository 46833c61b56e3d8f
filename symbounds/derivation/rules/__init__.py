"""The rules. Each takes steps and gives a step, or refuses with the reason.

They load on first use, since they need the prover and a plain evaluation does not.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from symbounds.derivation.rules import (
        cases,
        forms,
        learning,
        lemmas,
        parameters,
        rescaling,
        simplifying,
        substitution,
        symmetry,
        unions,
        weakening,
    )

__all__ = [
    "cases",
    "forms",
    "learning",
    "lemmas",
    "parameters",
    "rescaling",
    "simplifying",
    "substitution",
    "symmetry",
    "unions",
    "weakening",
]


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(name)
    return import_module(f"{__name__}.{name}")
