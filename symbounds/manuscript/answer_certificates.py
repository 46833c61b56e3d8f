"""The certificate of what `prove` answered, whichever way it was shown."""

from collections.abc import Sequence

from symbounds.algebra import Answer
from symbounds.algebra.reductions import Argued
from symbounds.core.errors import InputError, SymboundsError
from symbounds.derivation.certificate.claim_certificates import (
    relation_certificate,
    theorem_certificate,
)
from symbounds.derivation.certificate.export import Certificate
from symbounds.derivation.comparing import posed
from symbounds.manuscript.answers import ProvedStep
from symbounds.manuscript.assembly.link_theorems import assembled


def certificate_of(
    answer: Answer, claim: str, assuming: Sequence[str], integers: Sequence[str]
) -> Certificate:
    """The answer must be that the claim holds."""
    if not isinstance(answer, ProvedStep):
        relation, domain, _ = posed(claim, assuming, integers)
        method = answer.method if isinstance(answer, Argued) else None
        return relation_certificate(relation, domain, method)
    assert answer.link
    try:
        theorem, standing = assembled(answer.link)
    except SymboundsError as error:
        raise InputError(f"the claim holds, but no certificate can be written: {error}") from None
    given = f" Beside the conditions, it takes as given that {'; '.join(standing)}." * bool(
        standing
    )
    return theorem_certificate(theorem, f"No example is sought that meets the hypotheses.{given}")
