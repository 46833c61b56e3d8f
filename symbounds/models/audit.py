"""Which bounds apply to a classifier, and what each of their inputs owes to the training data."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np
import sympy

from symbounds.core.errors import AssumptionError, InputError
from symbounds.core.numerals import numeral
from symbounds.experiments.validation import Floats
from symbounds.models import preprocessing
from symbounds.models.estimators import Classifier, OwnScores
from symbounds.models.margin_bound import MarginProblem
from symbounds.models.overwriting import overwriting
from symbounds.models.pending_bounds import PendingBound, not_applicable, pending_vc, rounded_up
from symbounds.models.prior_knowledge import PriorKnowledge
from symbounds.models.samples import Points, numeric, points_of, squared_norms
from symbounds.models.scorers import Hyperplane, RbfExpansion, Scorer, Scores, slack

# Rows that were scaled to a radius in floating point overshoot it a little.
RADIUS_ROOM = sympy.Rational(1_000_001, 1_000_000)


@dataclass(frozen=True, eq=False)
class Measured:
    """A scorer on a labelled sample, and what the model itself makes of that sample."""

    scorer: Scorer
    points: Points
    signs: Floats
    own: OwnScores | None = None

    @classmethod
    def of(
        cls, classifier: Classifier, data: Any, labels: Any, names: tuple[str, str]
    ) -> "Measured":
        features = preprocessing.transformed(data, classifier.steps, names[0])
        points = points_of(features, names[0])
        signs = classifier.classes.signs(labels, points.shape[0], names[1])
        classifier.scorer.require_width(points)
        measured = cls(classifier.scorer, points, signs, classifier.own_scores(data, names[0]))
        if not measured.is_the_models_own:
            raise InputError(
                f"the scores of {classifier.title} are not those that its weights give"
            )
        return measured

    @property
    def is_the_models_own(self) -> bool:
        """Whether the model scores as our reading of its attributes does."""
        return self.own is None or self.own.agree_with(self.scores)

    @cached_property
    def scores(self) -> Scores:
        return self.scorer.scores(self.points)

    @property
    def norm(self) -> float:
        """Weights that are all 0 lie in the unit ball as they are."""
        return self.scorer.norm or 1.0

    @cached_property
    def margins(self) -> Floats:
        margins = self.scores.margins(self.signs, self.norm)
        if self.own is not None:
            # Where the two round differently, the model's own error still counts.
            margins = np.where(self.own.signs == self.signs, margins, np.minimum(margins, 0))
        margins.setflags(write=False)
        return margins

    @cached_property
    def squares(self) -> Floats:
        """Upper bounds on K(x, x)."""
        if isinstance(self.scorer, RbfExpansion):
            return np.ones(len(self.signs))
        return squared_norms(self.points) * (1 + slack(self.points.shape[1]))

    @property
    def radius(self) -> float:
        return math.sqrt(self.squares.max())

    def require_within(self, radius: sympy.Expr | None, name: str) -> None:
        if radius is not None and self.radius > float(radius * RADIUS_ROOM):
            raise AssumptionError(
                f"radius = {numeral(radius)} was declared, but row {self.squares.argmax() + 1} of"
                f" {name} has norm {self.radius:.7g} when it reaches the classifier"
            )

    def margin_problem(self, known: PriorKnowledge) -> MarginProblem:
        bias = self.scorer.bias
        bias = None if bias is None else abs(bias) / self.norm * (1 + slack(0))
        if known.B is not None and bias is not None and sympy.Rational(bias) > known.B:
            raise AssumptionError(
                f"B = {numeral(known.B)} was declared, but |b|/||w|| is {rounded_up(bias)}"
            )
        radius = known.radius and known.radius * RADIUS_ROOM
        return MarginProblem(
            margins=self.margins,
            reach=self.radius + (bias or 0.0),
            bias=bias,
            radius=sympy.S.One if isinstance(self.scorer, RbfExpansion) else radius,
            trace=rounded_up(math.fsum(self.squares) * (1 + slack(0))),
            B=known.B,
            rho_max=known.rho_max,
        )


@dataclass(frozen=True, eq=False)
class Audit:
    """`data` is the training data as it was given, before any step."""

    classifier: Classifier
    data: Any
    training: Measured
    known: PriorKnowledge

    def __post_init__(self) -> None:
        if self.is_rbf and self.known.radius is not None:
            raise InputError("an RBF kernel has radius 1 by itself, so declare none")
        self.training.require_within(self.known.radius, "X")

    @property
    def is_rbf(self) -> bool:
        return isinstance(self.classifier.scorer, RbfExpansion)

    @cached_property
    def fitted_steps(self) -> tuple[Any, ...]:
        """The steps from the first one on that learnt from the training data."""
        steps = () if "preprocessing" in self.known.independent else self.classifier.steps
        return steps[len(list(takewhile(preprocessing.is_stateless, steps))) :]

    @cached_property
    def arrived_rescaled(self) -> bool:
        """Whether X was evidently rescaled by its own statistics before it was handed over."""
        points = None if "preprocessing" in self.known.independent else numeric(self.data)
        return points is not None and preprocessing.looks_rescaled(points)

    @property
    def is_declared_fitted(self) -> bool:
        return "preprocessing" in self.known.from_data

    @property
    def gamma_is_fitted(self) -> bool:
        seems = getattr(self.classifier.estimator, "gamma", None) == "scale"
        return self.is_rbf and self.known.is_from_data("gamma", seems=seems)

    @property
    def radius_is_fitted(self) -> bool:
        """A radius that exactly one row attains was most likely read off that row."""
        if self.known.radius is None:
            return False
        attained = self.training.squares >= float(self.known.radius / RADIUS_ROOM) ** 2
        return self.known.is_from_data("radius", seems=int(attained.sum()) == 1)

    @cached_property
    def raw(self) -> Measured | None:
        """The classifier as a hyperplane on the input of the fitted steps, if they are affine."""
        scorer, fitted = self.classifier.scorer, self.fitted_steps
        if not (
            fitted and isinstance(scorer, Hyperplane) and all(map(preprocessing.is_affine, fitted))
        ):
            return None
        before = self.classifier.steps[: -len(fitted)]
        points = numeric(preprocessing.transformed(self.data, before, "X"))
        if points is None:  # A selector may have dropped the columns with gaps.
            return None
        raw = replace(self.training, scorer=preprocessing.folded(scorer, fitted), points=points)
        return raw if raw.is_the_models_own else None

    @cached_property
    def overwritten(self) -> str | None:
        """In words, that fitting the model seems to have written over the training data."""
        stages = (*self.classifier.steps, self.classifier.estimator)
        return overwriting(stages, self.data, self.training.signs, "X")

    def claims(self, delta: sympy.Expr, target: sympy.Expr) -> list[PendingBound]:
        """The bounds that rest on the training data."""
        margin = self.training.margin_problem(self.known).claim("margin", delta, target)
        gamma = ("gamma was taken from the training data",) * self.gamma_is_fitted
        radius = ("the radius was taken from the training data",) * self.radius_is_fitted
        faults = self._declared_faults + self._step_faults + gamma
        claims = [replace(margin, reasons=faults, doubts=self._doubts + radius)]
        if self.raw is not None:
            on_raw = self.raw.margin_problem(PriorKnowledge()).claim("margin_raw", delta, target)
            claims.append(replace(on_raw, reasons=self._declared_faults, doubts=self._doubts))
        lost = (self.overwritten,) if self.overwritten else ()
        return [replace(claim, doubts=claim.doubts + lost) for claim in (*claims, self._vc())]

    @property
    def _declared_faults(self) -> tuple[str, ...]:
        return ("the features were computed from the training data",) * self.is_declared_fitted

    @property
    def _doubts(self) -> tuple[str, ...]:
        return ("the columns look rescaled by their own statistics",) * self.arrived_rescaled

    @property
    def _step_faults(self) -> tuple[str, ...]:
        names = [type(s).__name__ for s in self.fitted_steps if not preprocessing.is_stateless(s)]
        return tuple(f"{name} was fitted to the training data" for name in names)

    def _vc(self) -> PendingBound:
        if self.is_rbf:
            return not_applicable("vc", "an RBF kernel has infinite VC dimension")
        measured = self.raw or self.training
        has_bias = measured.scorer.bias is not None or self.arrived_rescaled
        chain = "vc+hyperplane_vc" if has_bias else "vc+homogeneous_vc"
        claim = pending_vc(measured.margins, chain, n=measured.points.shape[1])
        faults = self._declared_faults + (() if self.raw else self._step_faults)
        # Rescaled columns leave a hyperplane a hyperplane, unless a step bends it.
        is_bent = not all(map(preprocessing.is_affine, self.classifier.steps))
        return replace(claim, reasons=claim.reasons + faults, doubts=self._doubts * is_bent)
