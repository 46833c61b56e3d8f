"""What authors leave unsaid about their letters: that n is at least 1, or a scale is positive."""

from collections.abc import Callable, Iterator, Sequence

import sympy
from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.randomness import Randomness
from symbounds.manuscript.elaboration.step_atoms import (
    AVERAGES,
    INFINITY,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_a,
    is_fresh,
    is_tail,
    limits,
    name,
    names_in,
    subexpressions,
    terms,
)

_FRACTIONS = {"gamma", "rho", "p", "q", "alpha", "beta", "theta", "epsilon"}


class Unstated:
    """`is_any_real` says whether the text lets a name take either sign.

    `declared` are the names that it calls whole numbers.
    """

    def __init__(
        self,
        sides: Sequence[Expr],
        facts: Sequence[Fact],
        randomness: Randomness,
        is_any_real: Callable[[Atom], bool],
        declared: Sequence[Atom] = (),
    ) -> None:
        self._randomness, self.is_any_real = randomness, is_any_real
        inside = [atom for side in sides for atom in all_atoms(side)]
        ends = [own for atom in inside if atom.bound and (own := limits(atom))]
        self.counts = {last for first, last in ends if first == 1 and isinstance(last, Atom)}
        self.whole = {a for own in ends for a in own if isinstance(a, Atom)} - {INFINITY}
        self._has_means = any(atom.is_a(*AVERAGES) for atom in inside)
        texts = [*sides, *(part for atom in inside for part in atom.parts)]
        parts = [part for text in texts for part in subexpressions(text)]
        counted = [p for p in parts if isinstance(p, (sympy.binomial, sympy.factorial))]
        self._naturals = {a for part in counted for a in part.args if is_a(a, Head.NAME)}
        free = frozenset().union(*map(names_in, sides))
        shifted = (size.as_coeff_Add() for part in counted for size in part.args)
        sizes = {rest for shift, rest in shifted if shift.is_Integer and _may_count(rest, facts)}
        self.whole |= free & {*sizes, *declared}
        moduli = (p for p in parts if isinstance(p, sympy.Abs))
        self._sizes = {part.args[0] for part in moduli}
        standing = [fact.claim for fact in facts if fact.status is Status.STANDING]
        self._needed = {part.as_base_exp()[0] for claim in standing for part in factors(claim.gap)}
        raised = (part.base for part in parts if part.is_Pow and not part.exp.is_number)
        products = (atom.body for atom in inside if atom.is_a(Head.PRODUCT))
        self._needed |= {base for base in (*raised, *products) if base.is_Add}
        runs = (p.exp for p in parts if p.is_Pow and p.base.is_Add and 1 in terms(p.base))
        self._needed |= {length for length in runs if is_a(length, Head.NAME)} - self._naturals
        tails = [atom.body.body for atom in inside if is_tail(atom)]
        self._needed |= {a for tail in tails for a in atoms_in(tail) if a.label in ("s", "u")}
        shares = (t for tail in tails for t in terms(tail) if 1 / name("delta") in factors(t))
        self._needed |= {
            part for share in shares for part in factors(share) if is_a(part, Head.NAME)
        }
        self._said = [f.claim for f in facts if f.status in (Status.ASSUMED, Status.ASSERTED)]
        defined = (f for f in facts if f.status is Status.DEFINED and is_a(f.subject, Head.NAME))
        self._signed = {fact.subject for fact in defined if _may_be_negative(fact.value)}
        gaps = (*texts, *(fact.claim.gap for fact in facts))
        logs = (p for gap in gaps for p in subexpressions(gap) if isinstance(p, sympy.log))
        self._logged = frozenset().union(*map(names_in, logs))

    def about(self, atom: Atom) -> Iterator[Fact]:
        if not atom.family or is_fresh(atom.family) or atom == INFINITY:
            return
        is_bare, is_signed = atom.is_a(Head.NAME), atom in self._signed - self.counts
        if atom in self._sizes and "cal" in atom.marks and not atom.is_a(Head.CALL):
            yield Fact(ZeroComparison(atom - 1, ">="), Status.STANDING)
        elif atom.is_a(Head.CALL) and (
            atom.letter in ("KL", "kl") or self._randomness.has(atom.family, "density")
        ):
            yield Fact(ZeroComparison(atom, ">="), Status.STANDING)
        elif self.is_any_real(atom.family) or self._is_said_to_be_low(atom) or is_signed:
            return
        elif atom in self.counts or (is_bare and atom.label in ("n", "m")):
            if atom in self.counts or atom.label == "n" or not self._has_range(atom):
                yield Fact(ZeroComparison(atom - 1, ">="), Status.STANDING)
            else:  # an m with a range may be a modulus of convexity
                yield Fact(ZeroComparison(atom, ">"), Status.GUESSED)
        elif is_bare and atom.label == "delta":
            yield Fact(ZeroComparison(atom, ">"), Status.STANDING)
            # "For any delta > 0" is said loosely of a confidence, but in earnest of a deviation.
            if atom in self._logged or not self._has_range(atom):
                yield from self._below_one(atom, Status.STANDING)
        elif is_bare and atom.label in letters.COUNTS:
            yield Fact(ZeroComparison(atom - 1, ">="), Status.GUESSED)
        elif atom in self._naturals:
            yield Fact(ZeroComparison(atom, ">="), Status.STANDING)
        elif self._looks_positive(atom):
            yield Fact(ZeroComparison(atom, ">"), Status.GUESSED)
            if self._is_a_fraction(atom) or (
                atom.letter in _FRACTIONS and atom - 1 in self._needed
            ):
                yield from self._below_one(atom, Status.GUESSED)

    def _has_range(self, atom: Atom) -> bool:
        return any(atoms_in(gap) == (atom,) and sign != "=" for gap, sign in self._said)

    def _below_one(self, atom: Atom, status: Status) -> Iterator[Fact]:
        said = (claim.gap for claim in self._said if atoms_in(claim.gap) == (atom,))
        is_open = not any(g.coeff(atom).is_negative or g.subs(atom, 1).is_nonpositive for g in said)
        yield from [Fact(ZeroComparison(1 - atom, ">"), status)] * is_open

    def _is_a_fraction(self, atom: Atom) -> bool:
        """Whether 1 less it, or less a part of it, is the base of a power or must be positive."""
        shares = ((1 - each) / atom for each in self._needed if each.is_Add)
        return atom.letter in _FRACTIONS and any(s.is_Rational and 0 < s <= 1 for s in shares)

    def _looks_positive(self, atom: Atom) -> bool:
        needed = {each.family for each in self._needed if is_a(each, Head.CALL, Head.INDEX)}
        is_a_density = atom.letter.lower() in ("p", "q") and atom.family in needed & self._logged
        if atom in self._needed or is_a_density or self._is_a_fraction(atom):
            return True
        assert atom.family is not None
        is_noise = self._randomness.is_random(atom.family) or (atom.parts and self._has_means)
        is_plain = not atom.is_a(Head.CALL) and not atom.marks and atom not in self._sizes
        return atom.letter in letters.POSITIVE and is_plain and not is_noise

    def _is_said_to_be_low(self, atom: Atom) -> bool:
        """Whether the text gives it a range that reaches down to 0 or below."""
        for gap, sign in self._said:
            if atom not in atoms_in(gap):
                continue
            slope = gap.coeff(atom)
            if sign != "!=" and slope.is_Rational and slope != 0:
                limit = atom - gap / slope
                is_negative = limit.could_extract_minus_sign() and not limit.is_Add
                if is_negative or (limit == 0 and (slope < 0 or sign == "=")):
                    return True
            elif abs(atom) in subexpressions(gap):
                return True
        return False


def _may_be_negative(value: Expr) -> bool:
    """Whether it is a difference of two unknowns, or the mean of one."""
    if isinstance(value, Atom):
        return value.is_a(Head.MEAN) and is_a(value.body, Head.NAME, Head.INDEX)
    signs = {term.could_extract_minus_sign() for term in terms(value) if not term.is_number}
    return len(signs) == 2


def _may_count(size: Expr, facts: Sequence[Fact]) -> bool:
    """A coefficient may also be taken at a real x, or at a letter with a fraction for a limit."""
    own = (fact.claim.gap for fact in facts if atoms_in(fact.claim.gap) == (size,))
    has_fraction = any(not gap.as_coeff_Add()[0].is_Integer for gap in own)
    return is_a(size, Head.NAME) and size.letter not in letters.REAL_NUMBERS and not has_fraction
