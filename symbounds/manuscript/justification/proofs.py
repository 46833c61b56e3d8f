"""The proof of a link, as a tree of steps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from sympy import Expr

from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.randomness import Randomness
from symbounds.manuscript.elaboration.step_atoms import Atom


class Rule(StrEnum):
    """Each value is how a finding names the rule. Those in lower-case brackets go unsaid."""

    GIVEN = "(a fact)"
    SUPPOSED = "(a local hypothesis)"
    ARITHMETIC = "(arithmetic)"
    NORMAL_FORM = "(normal form)"
    REWRITING = "(equals for equals)"
    SIGN = "(the sign of an atom)"
    CASES = "(cases)"
    ALL_DRAWS = "(one mean over all the draws)"
    LINEARITY = "linearity"
    TERMWISE = "comparing term by term"
    EVENTS = "comparing the events"
    LEAST_BOUND = "the rules for suprema"
    MEMBER = "taking one member"
    UNION = "the union bound"
    JENSEN = "Jensen's inequality"
    CAUCHY_SCHWARZ = "the Cauchy-Schwarz inequality"
    TRIANGLE = "the triangle inequality"
    DUAL_NORM = "the supremum over a ball"
    COIN = "the two values of a Bernoulli variable"
    WEIGHTS = "Jensen's inequality with weights"
    MARKOV = "Markov's inequality"
    CHEBYSHEV = "Chebyshev's inequality"
    CANTELLI = "Cantelli's inequality"
    HOEFFDING_SUM = "Hoeffding's inequality"
    CHERNOFF = "the multiplicative Chernoff bound"
    NORMS = "comparing norms"
    CONVEXITY = "convexity"
    POPOVICIU = "the largest variance on a range"
    EXPONENTIAL = "1 + x <= exp(x) in each factor"
    IDENTICAL = "the identical laws"
    INDEPENDENCE = "independence"
    VARIANCE = "the definition of variance"
    SIGNS = "the law of random signs"
    SYMMETRY = "symmetry"
    HOEFFDING = "Hoeffding's lemma"
    CONDITIONING = "the rules of conditioning"
    CHANGE_OF_MEASURE = "a change of measure"
    RANGE = "changing the range of a sum"
    SERIES = "a known series"
    CALCULUS = "a known integral"
    GHOST_SAMPLE = "Jensen's inequality for the ghost sample"
    NEIGHBOURS = "cancelling the shared points"
    LABELS = "the two values of a label"
    VALUES = "summing over the values of a variable"
    DENSITY = "integrating against a density"
    AM_GM = "the AM-GM inequality"
    CHORD = "the convexity of exp"
    PASCAL = "Pascal's rule"
    BINOMIAL = "a bound on a binomial coefficient"
    PINSKER = "Pinsker's inequality"
    DONSKER_VARADHAN = "the Donsker-Varadhan inequality"
    NO_ERRORS = "the chance of no error on the sample"

    @property
    def is_named(self) -> bool:
        return not self.startswith("(")


@dataclass(frozen=True, eq=False)
class LinkStep:
    """`claim` follows from the `premises` by the rule.

    A step that is `GIVEN` is its `fact` with `values` for the variables, and its premises show the
    guards. The premises of a step with `variables` hold for all their values that meet what is
    `supposed`. A step that replaces the `part` of a formula by a `value` records both. A tail bound
    has `values` for its variable, mean, side and distance.
    """

    rule: Rule
    claim: ZeroComparison
    premises: tuple["LinkStep", ...] = ()
    fact: Fact | None = field(default=None, repr=False)
    values: tuple[tuple[Atom, Expr], ...] = ()
    variables: tuple[Atom, ...] = ()
    supposed: tuple[ZeroComparison, ...] = ()
    part: Expr | None = None
    value: Expr | None = None

    @property
    def facts(self) -> list[Fact]:
        """Those that it rests on, each once."""
        return list(dict.fromkeys(step.fact for step in self.walk() if step.fact))

    def walk(self) -> Iterator["LinkStep"]:
        """This step and all that it rests on, each once."""
        seen: set[LinkStep] = set()
        waiting = [self]
        while waiting:
            if (step := waiting.pop()) not in seen:
                seen.add(step)
                yield step
                waiting += reversed(step.premises)


class ProvedLink(NamedTuple):
    """`left sign right`, its proof, which names that takes to be random, and the facts in force."""

    left: Expr
    sign: str
    right: Expr
    proof: LinkStep
    randomness: Randomness
    facts: Sequence[Fact] = ()


def every(steps: Iterable[LinkStep | None]) -> tuple[LinkStep, ...] | None:
    """All the steps, or None as soon as one is missing."""
    found = []
    for step in steps:
        if step is None:
            return None
        found.append(step)
    return tuple(found)


def guessed_step(claim: ZeroComparison) -> LinkStep:
    """A claim that the text does not make, and that the finding will show as a guess."""
    return LinkStep(Rule.GIVEN, claim, fact=Fact(claim, Status.GUESSED))
