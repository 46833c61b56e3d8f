"""What is known at one place in a proof, and the only door by which a hypothesis comes in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from symbounds.catalog.steps.links import sum_lemmas, supremum_lemmas
from symbounds.catalog.vocabulary.link_terms import ANYTHING
from symbounds.derivation.tactics.applying import conjuncts, cut
from symbounds.kernel import theorem as kernel
from symbounds.kernel.oracle import NotShownError
from symbounds.kernel.theorem import Theorem
from symbounds.manuscript.assembly.equations import NotAssembledError, by, same
from symbounds.terms.definedness import conditions_of
from symbounds.terms.logic import EQUAL, NOT, for_all
from symbounds.terms.real_functions import LOG, REAL_POWER, SQRT
from symbounds.terms.substitution import abstract, apply
from symbounds.terms.sympy_view import atoms, factors, is_arithmetic, is_comparison
from symbounds.terms.tree import (
    CALL,
    DIFFERENT,
    IS_INTEGER,
    REAL,
    Abstraction,
    Application,
    Operator,
    Term,
    Variable,
)

STATED = ""
"""The reason for a hypothesis that a finding lists already: a fact of the text, or a guess."""
DEFINED = "roots, logarithms and quotients are defined"
WHOLE = "the limits of a range are whole numbers, in order"
_NOT_ZERO = "the base of a power is not 0"
_MOST_NEAR, _LONGEST_EQUATION = 12, 9


@dataclass
class Ledger:
    """Why each hypothesis may be taken. Those `at_hand` are the text's ranges, a last resort."""

    reasons: dict[Term, str] = field(default_factory=dict)
    at_hand: list[Theorem] = field(default_factory=list)
    _numbers: Iterator[int] = field(default_factory=count)

    def local(self, name: str) -> Variable:
        """A variable for a binder. Its owner sorts it after every earlier one."""
        return Variable(name, REAL, f"{next(self._numbers):05}")


def function_of(variable: Variable, body: Term) -> Abstraction:
    return replace(abstract(variable, body), name=variable.name)


@dataclass(frozen=True)
class ProofContext:
    """`ranges` has the variable of each binder that was entered, and what holds of it."""

    ledger: Ledger
    ranges: tuple[tuple[Variable, Term], ...] = ()
    known: tuple[Theorem, ...] = ()

    def knowing(self, *theorems: Theorem) -> "ProofContext":
        return replace(self, known=(*theorems, *self.known))

    def with_ranges(self) -> "ProofContext":
        return replace(self, known=(*self.known, *self.ledger.at_hand))

    def supposing(self, claim: Term) -> "ProofContext":
        return self.knowing(*_consequences(kernel.assume(claim)))

    def entering(self, members: Term, name: str = "x") -> tuple["ProofContext", Variable]:
        variable = self.ledger.local(name)
        guard = apply(members, variable)
        return replace(self.supposing(guard), ranges=(*self.ranges, (variable, guard))), variable

    def leaving(self, theorem: Theorem) -> Theorem:
        """The theorem for every member of the set that was entered last."""
        variable, guard = self.ranges[-1]
        return kernel.generalise(variable, kernel.discharge(guard, theorem))

    def lookup(self, claim: Term) -> Theorem | None:
        return next((each for each in self.known if each.conclusion == claim), None)

    def taken(self, claim: Term, reason: str) -> Theorem:
        """A claim as a hypothesis, throughout the ranges of the bound variables in it."""
        statement, entered = claim, []
        for variable, guard in reversed(self.ranges):
            if variable in statement.variables:
                guards = [guard] * (guard != ANYTHING(variable))
                body = for_all([variable], statement, guards)
                assert isinstance(body, Application)
                statement = body.operator(replace(body.parts[0], name=variable.name))  # type: ignore[call-arg]
                entered.append((variable, guards))
        self.ledger.reasons.setdefault(statement, reason)
        theorem = kernel.assume(statement)
        for variable, guards in reversed(entered):
            theorem = kernel.specialise(variable, theorem)
            for guard in guards:
                theorem = kernel.modus_ponens(theorem, kernel.assume(guard))
        return theorem

    def near(self, *terms: Term) -> list[Theorem]:
        """The known comparisons about the atoms of these terms, and about their neighbours."""
        about = {atom for term in terms for atom in atoms(term)}
        found: dict[Term, Theorem] = {}
        for _ in range(2):
            for theorem in filter(_is_arithmetic, self.known):
                if not about.isdisjoint(atoms(theorem.conclusion)):
                    found.setdefault(theorem.conclusion, theorem)
            about.update(atom for claim in found for atom in atoms(claim))
        return list(found.values())[:_MOST_NEAR]

    def follows(self, goal: Term, facts: Iterable[Theorem] = ()) -> Theorem | None:
        """A comparison by arithmetic from these facts, with all of them taken to be defined."""
        facts = list(filter(_is_arithmetic, facts))
        if stated := next((each for each in facts if each.conclusion == goal), None):
            return stated
        defined: list[Theorem] = []
        claims = [goal, *(each.conclusion for each in facts)]
        needed, bases = conditions_of(claims), _under(REAL_POWER, claims) - _under(LOG, claims)
        for condition in dict.fromkeys(part for each in needed for part in _by_factors(each)):
            if condition.variables:
                here, subject = self.knowing(*defined, *facts), condition.parts[0]
                is_base = subject in bases and condition == (subject > 0)
                defined.append(here.base(subject) if is_base else here.granted(condition, DEFINED))
        return _arithmetic(goal, [*facts, *defined])

    def equal(self, before: Term, after: Term, facts: Iterable[Theorem] = ()) -> Theorem:
        """An identity of arithmetic."""
        if before == after:
            return same(before)
        return found(self.follows(EQUAL(before, after), facts), "an identity of arithmetic")

    def shown(self, claim: Term) -> Theorem | None:
        """A comparison from what is known, with no further hypothesis."""
        if known := self.lookup(claim):
            return known
        near = [each for each in self.near(claim) if not _is_long_equation(each.conclusion)]
        own = [each for each in near if set(atoms(each.conclusion)) <= set(atoms(claim))]
        return _arithmetic(claim, own) or (_arithmetic(claim, near) if near != own else None)

    def granted(self, claim: Term, reason: str) -> Theorem:
        """A side condition, as a hypothesis if it is neither shown nor seen to fail."""
        if claim.is_a(IS_INTEGER):
            return self.whole(claim.parts[0])
        if shown := self.shown(claim):
            return shown
        assert isinstance(claim, Application)
        if not claim.variables or self.shown(
            supremum_lemmas.OPPOSITES[claim.operator](*claim.parts)
        ):
            raise NotAssembledError(f"the lemmas need that {reason}, which fails here")
        return self.taken(claim, reason)

    def base(self, term: Term) -> Theorem:
        """That a power's base is positive. The author's may be negative, so only 0 is waived."""
        wider = self.with_ranges()
        if shown := self.shown(term > 0) or wider.shown(term > 0):
            return shown
        if not wider.shown(term >= 0):
            raise NotAssembledError("the lemmas know a varying power only of a positive base")
        return self.granted(term > 0, _NOT_ZERO)

    def keep(self, theorem: Theorem) -> None:
        """Leave a sign at hand for later steps, unless it holds only in this place."""
        is_local = not theorem.variables.isdisjoint(dict(self.ranges))
        is_new = all(each.conclusion != theorem.conclusion for each in self.ledger.at_hand)
        if is_new and not is_local and set(theorem.hypotheses) <= self.ledger.reasons.keys():
            self.ledger.at_hand.append(theorem)

    def whole(self, term: Term, reason: str = WHOLE) -> Theorem:
        """That a limit or an index is a whole number."""
        if known := self.lookup(IS_INTEGER(term)):
            return known
        parts = list(dict.fromkeys(atoms(term)))
        if parts == [term] and term not in dict(self.ranges):
            return self.taken(IS_INTEGER(term), reason)
        wholes = (self.whole(part, reason) for part in parts)
        shown = None if parts == [term] else self.follows(IS_INTEGER(term), wholes)
        return found(shown, "that an index is a whole number")


def found(theorem: Theorem | None, what: str) -> Theorem:
    if theorem is None:
        raise NotAssembledError(f"the kernel could not show {what}")
    return theorem


def _is_arithmetic(theorem: Theorem) -> bool:
    return is_comparison(theorem.conclusion) or theorem.conclusion.is_a(IS_INTEGER)


def _under(function: Operator, terms: Iterable[Term]) -> set[Term]:
    """The first arguments of a function, outside the atoms."""
    seen = [term for term in terms if is_arithmetic(term) or is_comparison(term)]
    own = {term.parts[0] for term in seen if term.is_a(function)}
    return own.union(*(_under(function, term.parts) for term in seen))


def _by_factors(condition: Term) -> Iterator[Term]:
    """A divisor differs from 0 if its factors do, and a root if its argument is positive."""
    if not condition.is_a(DIFFERENT):
        yield condition
        return
    for part in factors(condition.parts[0]):
        yield part.parts[0] > 0 if part.is_a(SQRT) else DIFFERENT(part, 0)


def _is_long_equation(claim: Term) -> bool:
    """Such a fact seldom gives a sign, and makes the step hard for Coq."""
    return claim.is_a(EQUAL) and claim.size > _LONGEST_EQUATION


def _arithmetic(goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
    proofs = {each.conclusion: each for each in reversed(facts)}
    try:
        return cut(kernel.arithmetic(reversed(proofs), goal), *proofs.values())
    except NotShownError:
        return None


def range_of(claim: Term) -> Application | None:
    """The range of whole numbers, if the claim is that something lies in one."""
    members = claim.parts[0] if claim.is_a(CALL) else None
    is_range = isinstance(members, Application) and members.operator in sum_lemmas.LIMITS
    return members if is_range else None  # type: ignore[return-value]


def _consequences(theorem: Theorem) -> Iterator[Theorem]:
    """The parts of a claim, and each in the form that arithmetic can use."""
    yield theorem
    for part in conjuncts(theorem):
        claim = part.conclusion
        yield part
        if claim.is_a(NOT):
            (denied,) = claim.parts
            yield by(supremum_lemmas.FAILS, part)
            if isinstance(denied, Application) and is_comparison(denied):
                yield by(supremum_lemmas.DENIALS[denied.operator], part)
        elif not is_comparison(claim):
            yield by(supremum_lemmas.HOLDS, part)
            if members := range_of(claim):
                yield from conjuncts(by(sum_lemmas.LIMITS[members.operator], part))
