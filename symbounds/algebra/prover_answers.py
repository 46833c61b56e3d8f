"""The three answers: yes with a reason, no with a witness, or undecided."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import sympy
from sympy.core.relational import Relational

from symbounds.algebra.forms.claims import Proof, ProverRule, SignClaim
from symbounds.algebra.forms.gathering import gathered
from symbounds.algebra.forms.polynomial import ZERO, Poly
from symbounds.algebra.jupyter import after, displayed, equations
from symbounds.algebra.search import BY_RANGES, GIVEN
from symbounds.core.plain import plain

Witness = Mapping[sympy.Symbol, sympy.Rational]


def _restored(
    make: Callable[..., object], sign: type[Relational], sides: tuple[sympy.Expr, ...]
) -> object:
    """A copy of a result, whose relation SymPy's own copying would turn from `x = x` into True."""
    return make(relation=sign(*sides, evaluate=False))


@dataclass(frozen=True)
class ProofStep:
    """A relation that holds wherever the domain's conditions and those of `case` do.

    `template` has a `{}` for each of `mentions`, so that a printer can set them as mathematics.
    `premises` are the positions of the earlier steps that it follows from. `kind` says for a
    program what `reason` says for a reader.
    """

    template: str
    relation: Relational
    mentions: tuple[sympy.Expr, ...] = ()
    premises: tuple[int, ...] = ()
    case: tuple[Relational, ...] = ()
    kind: ProverRule = ProverRule.REWRITING

    @property
    def reason(self) -> str:
        return self.template.format(*map(plain, self.mentions))

    def __reduce__(self) -> tuple[object, ...]:
        rest = {name: value for name, value in vars(self).items() if name != "relation"}
        return _restored, (partial(ProofStep, **rest), type(self.relation), self.relation.args)


@dataclass(frozen=True)
class Proved:
    """Both sides are defined, and the relation holds, at every point of the domain."""

    __match_args__ = ("steps",)

    relation: Relational
    # Most callers want only the verdict, and building SymPy expressions costs more than proving.
    _write: Callable[[], tuple[ProofStep, ...]] = field(repr=False, compare=False)

    @cached_property
    def steps(self) -> tuple[ProofStep, ...]:
        """Each follows from earlier ones, and the last is the relation itself."""
        return self._write()

    def __reduce__(self) -> tuple[object, ...]:
        make = partial(Proved, _write=partial(tuple, self.steps))
        return _restored, (make, type(self.relation), self.relation.args)

    def _repr_latex_(self) -> str:
        return displayed(self.relation, r"\quad \text{holds}")


@dataclass(frozen=True)
class Refuted:
    """At `witness` every condition holds, both sides are defined, and the relation is false."""

    witness: Witness

    def __bool__(self) -> bool:
        return False

    def _repr_latex_(self) -> str:
        return displayed(r"\text{False}", *after("at", equations(self.witness)))


@dataclass(frozen=True)
class Undecided:
    reason: str

    def __bool__(self) -> bool:
        return False


Answer = Proved | Refuted | Undecided


def proved(relation: Relational, reason: str, proofs: Iterable[Proof]) -> Proved:
    premises = tuple(proofs)
    return Proved(relation, lambda: _StepLayout().write(relation, reason, premises))


class _StepLayout:
    """Lays a tree of proofs out in order, with each claim once."""

    def __init__(self) -> None:
        self._steps: list[ProofStep] = []
        self._positions: dict[tuple[SignClaim, tuple[SignClaim, ...]], int] = {}

    def write(
        self, relation: Relational, reason: str, proofs: tuple[Proof, ...]
    ) -> tuple[ProofStep, ...]:
        premises = self._premises(proofs, ())
        last = self._steps[-1] if premises else None
        if last and last.relation == relation and not last.case:
            earlier = {*last.premises, *premises} - {len(self._steps) - 1}
            return (*self._steps[:-1], replace(last, premises=tuple(sorted(earlier))))
        return (*self._steps, ProofStep(reason, relation, premises=premises))

    def _premises(self, proofs: tuple[Proof, ...], case: tuple[SignClaim, ...]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self._position(proof, case) for proof in _telling(proofs)))

    def _position(self, proof: Proof, case: tuple[SignClaim, ...]) -> int:
        case = (*case, *proof.case)
        if (proof.claim, case) not in self._positions:
            premises = self._premises(proof.premises, case)
            mentions = tuple(map(gathered, proof.mentions))
            relation = _relation(proof.claim, proof.smaller)
            supposed = tuple(map(_relation, case))
            self._positions[proof.claim, case] = len(self._steps)
            self._steps.append(
                ProofStep(proof.reason, relation, mentions, premises, supposed, proof.rule)
            )
        return self._positions[proof.claim, case]


def _telling(proofs: tuple[Proof, ...]) -> Iterator[Proof]:
    """Leaves out what nobody would write down, such as that 2m is positive."""
    return (
        proof
        for proof in proofs
        if proof.reason not in (BY_RANGES, GIVEN) or any(c < 0 for _, c in proof.claim.poly)
    )


def _relation(claim: SignClaim, smaller: Poly = ZERO) -> Relational:
    if smaller:
        sides = gathered(smaller), gathered(claim.poly + smaller)
    else:
        terms = sympy.Add.make_args(gathered(claim.poly))
        below = sympy.Add(*(term for term in terms if term.as_coeff_Mul()[0] < 0))
        sides = -below, sympy.Add(*terms) - below
    return (sympy.Lt if claim.strict else sympy.Le)(*sides, evaluate=False)
