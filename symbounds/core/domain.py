"""The set of points at which a formula is claimed."""

from dataclasses import dataclass

import sympy
from sympy.core.relational import Relational


@dataclass(frozen=True)
class Domain:
    """Real values of the symbols that meet every condition, whole where listed as integers."""

    conditions: tuple[Relational, ...] = ()
    integers: frozenset[sympy.Symbol] = frozenset()

    def given(self, *conditions: Relational) -> "Domain":
        """The part of this domain where the further conditions hold."""
        return Domain(tuple(dict.fromkeys((*self.conditions, *conditions))), self.integers)
