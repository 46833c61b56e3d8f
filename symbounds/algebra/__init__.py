"""The normal form, the inequality prover, and what is built on them."""

from symbounds.algebra.monotone import monotonicity
from symbounds.algebra.prover import contradiction, find_point, is_provable, normal_form, prove
from symbounds.algebra.prover_answers import Answer, ProofStep, Proved, Refuted, Undecided, Witness

__all__ = [
    "Answer",
    "ProofStep",
    "Proved",
    "Refuted",
    "Undecided",
    "Witness",
    "contradiction",
    "find_point",
    "is_provable",
    "monotonicity",
    "normal_form",
    "prove",
]
