"""A claim about a whole class, in the forms in which a theorem may give it."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.manuscript.recognition.claims.claim import Claim, atoms_in
from symbounds.manuscript.recognition.context.claim_setting import Setting

_WITH_NEGATIVES = "it is the one-sided bound for the class together with its negatives"


def other_forms(claim: Claim, setting: Setting) -> Iterator[Claim]:
    """Claims from each of which this one follows."""
    subject = claim.subject
    if subject.kind != "gap" or not subject.uniform or claim.failure is None or claim.backwards:
        return
    atoms = atoms_in(sympy.Tuple(claim.value, claim.failure), setting)
    sizes = [atom.symbol for atom in atoms if "cardinality" in atom.sorts]
    if (own := setting.reader.atoms.get(subject.expr)) and own.is_a_sup_norm:
        # The shares of a distribution add up to 1, which spares them the union bound.
        is_of_draws = subject.empirical is not None and subject.empirical.is_variable
        subject, sizes = replace(subject, certain=is_of_draws), setting.dimensions[:1]
    if len(sizes) == 1 and claim.copies == 1 and not subject.is_of_a_posterior:
        one = replace(subject, uniform=False)
        failure = claim.failure / sizes[0]
        yield replace(claim, subject=one, failure=failure, copies=sizes[0])
    ranges = setting.ranges
    is_symmetric = bool(ranges) and ranges[0][0] == -ranges[0][1]
    if subject.two_sided and is_symmetric and any("absolute" in atom.sorts for atom in atoms):
        one_side = replace(subject, two_sided=False, side=0)
        yield replace(claim, subject=one_side, notes=(*claim.notes, _WITH_NEGATIVES))
