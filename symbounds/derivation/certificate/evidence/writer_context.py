"""What the writers of steps may ask of the place where they stand."""

from collections.abc import Callable
from typing import Protocol

from symbounds.algebra.forms.claims import SignClaim
from symbounds.algebra.forms.polynomial import Poly, Unknown
from symbounds.algebra.forms.region import Region
from symbounds.derivation.certificate.evidence.coq_polynomials import CoqSpelling
from symbounds.derivation.certificate.evidence.script import Script

Later = Callable[[], str]
"""Writes a proof when it is needed, and gives its name."""


class Facts(Protocol):
    """Each method gives the name of a proof, or raises `NotWrittenError`."""

    script: Script
    spell: CoqSpelling
    region: Region

    def show(self, claim: SignClaim) -> str: ...

    def atom_sign(self, atom: Unknown, strict: bool) -> str: ...

    def nonzero(self, atom: Unknown) -> str: ...

    def whole(self, poly: Poly) -> str: ...
