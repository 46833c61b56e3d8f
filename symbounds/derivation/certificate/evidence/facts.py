"""What the writers of steps may ask of the place where they stand."""

from collections.abc import Callable
from typing import Protocol

from symbounds.algebra.forms.claims import Claim
from symbounds.algebra.forms.polynomial import Atom, Poly
from symbounds.algebra.forms.region import Region
from symbounds.derivation.certificate.evidence.script import Script
from symbounds.derivation.certificate.evidence.spelling import Spelling

Later = Callable[[], str]
"""Writes a proof when it is needed, and gives its name."""


class Facts(Protocol):
    """Each method gives the name of a proof, or raises `NotWrittenError`."""

    script: Script
    spell: Spelling
    region: Region

    def show(self, claim: Claim) -> str: ...

    def atom_sign(self, atom: Atom, strict: bool) -> str: ...

    def nonzero(self, atom: Atom) -> str: ...

    def whole(self, poly: Poly) -> str: ...
