"""The two ways to ask for a report: on a model and its data, or on plain scores."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import sympy

from symbounds.core.errors import InputError
from symbounds.core.numerals import numeral
from symbounds.experiments import validation
from symbounds.experiments.validation import Floats
from symbounds.models import ledger
from symbounds.models.audit import Audit, Measured
from symbounds.models.estimators import classifier_of
from symbounds.models.margin_bound import MarginProblem
from symbounds.models.overlap import overlap, repetition
from symbounds.models.overwriting import overwriting, writing_in_predict
from symbounds.models.pending_bounds import (
    PendingBound,
    best_of,
    not_applicable,
    pending_held_out,
    pending_vc,
)
from symbounds.models.prior_knowledge import (
    PriorKnowledge,
    count_of,
    level_of,
    names_of,
    size_of,
    target_of,
)
from symbounds.models.rendering import Report
from symbounds.models.report_parts import Input, Standing
from symbounds.models.samples import Classes, labels_of, numeric, vector_of

_KINDS_OF_BOUND = 4
_LARGEST_DIMENSION = 10**18


def report(
    model: object,
    X: object,
    y: object,
    *,
    test: tuple[object, object] | None = None,
    delta: object = "0.05",
    target: object = "0.1",
    radius: object = None,
    B: object = None,
    rho_max: object = None,
    independent: Iterable[str] = (),
    from_data: Iterable[str] = (),
    candidates: object = 1,
    bias: object = None,
    positive: object = None,
) -> Report:
    """Bound the error rate of a fitted scikit-learn classifier, or of weights and their `bias`.

    `test` is held-out `(X, y)`. Give `radius` (of every possible x), `B` (on |b|/||w||) or
    `rho_max` only if known before the data. `independent` and `from_data` say whether the training
    data decided "preprocessing", "gamma", "radius" or "test". `candidates` counts the models, fixed
    in advance, among which this one was chosen. `positive` is the label of a positive score.
    """
    level, goal = level_of(delta, "delta"), target_of(target)
    known = PriorKnowledge(
        radius=size_of(radius, "radius"),
        B=size_of(B, "B", may_vanish=True),
        rho_max=size_of(rho_max, "rho_max"),
        independent=names_of(independent, "independent"),
        from_data=names_of(from_data, "from_data"),
        candidates=count_of(candidates),
    )
    classifier = classifier_of(model, y, bias, positive)
    audit = Audit(classifier, X, Measured.of(classifier, X, y, ("X", "y")), known)
    choices = known.candidates * (classifier.searched or 1)
    claims = [replace(claim, choices=choices) for claim in audit.claims(level / choices, goal)]
    held_out, fault = _held_out(audit, test)
    claims.append(replace(held_out, choices=known.candidates))
    inputs = [
        *ledger.classifier_inputs(audit),
        *ledger.choice_inputs(known, fault, has_test=test is not None),
    ]
    # After a search, the data also decided which bounds apply, so each kind keeps its share.
    ways = _KINDS_OF_BOUND if classifier.searched else 0
    subject = classifier.title, classifier.classes, audit.training.margins
    return _assembled(subject, claims, inputs, level, goal, ways)


def _held_out(audit: Audit, test: object) -> tuple[PendingBound, str | None]:
    if test is None:
        return pending_held_out(None), None
    data, labels = _pair(test, "X")
    measured = Measured.of(audit.classifier, data, labels, ("the test X", "the test y"))
    measured.require_within(audit.known.radius, "the test X")
    # Equal rows may round differently on their way through the steps, so they are compared before.
    rows = numeric(audit.data), numeric(data)
    if rows[0] is None or rows[1] is None:
        rows = audit.training.points, measured.points
    signs = np.append(audit.training.signs, measured.signs)
    suspicion = (
        overlap(*rows, signs, "rows")
        or repetition(*rows)
        or overwriting(
            writing_in_predict(audit.classifier.steps), data, measured.signs, "the test X"
        )
    )
    return _doubted(pending_held_out(measured.margins), audit.known, suspicion)


def _doubted(
    claim: PendingBound, known: PriorKnowledge, suspicion: str | None
) -> tuple[PendingBound, str | None]:
    """The test-set bound, and why it is no guarantee if it is none."""
    if not known.is_from_data("test", seems=suspicion is not None):
        return claim, None
    fault = suspicion or "the test set was declared to depend on the training data"
    return replace(claim, doubts=(fault,)), fault


def report_scores(
    scores: object,
    y: object,
    *,
    test: tuple[object, object] | None = None,
    delta: object = "0.05",
    target: object = "0.1",
    emp_rad: object = None,
    d: object = None,
    rho_max: object = None,
    independent: Iterable[str] = (),
    candidates: object = 1,
    positive: object = None,
) -> Report:
    """Bound the error rate of any model from its scores, whose signs are its predictions.

    `test` is held-out `(scores, y)`. Scores tell nothing of the class that they came from. If one
    was fixed before the data, bound its complexity by `emp_rad`, or its VC dimension by `d`.
    `independent=["test"]` vouches for test scores that look like training scores.
    """
    level, goal = level_of(delta, "delta"), target_of(target)
    known = PriorKnowledge(
        rho_max=size_of(rho_max, "rho_max"),
        independent=names_of(independent, "independent"),
        candidates=count_of(candidates),
    )
    classes = Classes.among(labels_of(y, "y"), positive)
    values, signs = _labelled_scores(classes, scores, y, "")
    margins = values * signs
    margins.setflags(write=False)
    margin = not_applicable("margin", "no bound emp_rad on the complexity of the class was given")
    vc = not_applicable("vc", "no bound d on the VC dimension of the class was given")
    inputs = []
    if emp_rad is not None:
        complexity = size_of(emp_rad, "emp_rad", may_vanish=True)
        reach = float(np.abs(margins).max())
        problem = MarginProblem(
            margins=margins, reach=reach, emp_rad=complexity, rho_max=known.rho_max
        )
        margin = problem.claim("margin", level / known.candidates, goal)
        inputs += [_declared_class("emp_rad", complexity), *ledger.margin_inputs(problem)]
    if d is not None:
        dimension = validation.whole(d, "d", least=1, most=_LARGEST_DIMENSION)
        vc = pending_vc(margins, "vc", d=dimension)
        inputs.append(_declared_class("d", sympy.Integer(dimension)))
    tested, fault = pending_held_out(None), None
    if test is not None:
        others, their_signs = _labelled_scores(classes, *_pair(test, "scores"), "test ")
        both = np.append(signs, their_signs)
        suspicion = overlap(values[:, None], others[:, None], both, "scores")
        tested, fault = _doubted(pending_held_out(others * their_signs), known, suspicion)
    inputs += ledger.choice_inputs(known, fault, has_test=test is not None)
    claims = [replace(claim, choices=known.candidates) for claim in (margin, vc, tested)]
    return _assembled(("plain scores", classes, margins), claims, inputs, level, goal, 0)


def _labelled_scores(
    classes: Classes, scores: object, labels: object, kind: str
) -> tuple[Floats, Floats]:
    values = vector_of(scores, f"the {kind}scores")
    if values.min() >= 0 and 0 < values.max() <= 1:
        raise InputError(
            f"the {kind}scores all lie in [0, 1], like probabilities; the sign of a score is its"
            " prediction, so subtract the threshold"
        )
    return values, classes.signs(labels, len(values), f"the {kind}y")


def _declared_class(name: str, value: sympy.Expr) -> Input:
    note = f"declared as {numeral(value)}, for a class that was fixed before the data"
    return Input(name, Standing.ASSUMED, note)


def _pair(test: Any, first: str) -> tuple[Any, Any]:
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise InputError(f"test must be a pair ({first}, y); got {type(test).__name__}")
    return test[0], test[1]


def _assembled(
    subject: tuple[str, Classes, Floats],
    claims: Sequence[PendingBound],
    inputs: Iterable[Input],
    delta: sympy.Expr,
    target: sympy.Expr,
    ways: int,
) -> Report:
    title, classes, margins = subject
    return Report(
        model=title,
        classes=(classes.negative, classes.positive),
        delta=numeral(delta),
        target=numeral(target),
        margins=margins,
        bounds=tuple(claim.with_sample_size(delta, target) for claim in claims),
        best=best_of(claims, delta, ways=ways),
        inputs=tuple(inputs),
    )
