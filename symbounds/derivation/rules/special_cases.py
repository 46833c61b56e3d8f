"""Read a general statement in a special case: a sum as a mean, a loss as the ramp loss."""

from dataclasses import replace

from symbounds.catalog.steps.constructions import WITHOUT_LABELS
from symbounds.catalog.steps.setting_lemmas import CASES, Case
from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.derivation.refusals import require_single, require_ungiven
from symbounds.derivation.rules.constructed_settings import in_setting
from symbounds.derivation.rules.parameters import assume, follows_from, specialise
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import fitted
from symbounds.derivation.tactics.closing import NotCarriedError, finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.sides import NotMonotoneError, read_by, scaled_by
from symbounds.derivation.tactics.tidying import tidied
from symbounds.statements.setting import is_parameter
from symbounds.statements.shape import Form
from symbounds.terms.from_sympy import as_real
from symbounds.terms.matching import Bindings
from symbounds.terms.sorts import with_sorts
from symbounds.terms.substitution import substitute
from symbounds.terms.sympy_view import is_comparison
from symbounds.terms.tree import Term, Variable


def in_case(step: Step, rule: str) -> Step:
    """The statement, read in the special case of this name."""
    case = CASES[rule]
    require_single(step.statement, case.rule)
    require_ungiven(step.statement, case.rule)
    opened = Opened.of(step)
    found = _general_setting(opened, case)
    shared = {variable: term for variable, term in found.items() if variable not in case.values}

    def here(term: Term) -> Term:
        return substitute(term, shared)

    _require_free_names(step, case, found)
    values, special = _values(opened, case, found, shared), case.special
    members = [] if case.general.ranging else [here(member) for member in special.ranging]
    conditions = [here(condition) for condition in case.conditions]
    try:
        ready = opened.assuming(*conditions)
        read = in_setting(ready, values, map(here, special.hypotheses), members)  # type: ignore[arg-type]
        read = read if case.scale is None else scaled_by(read, 1 / here(case.scale))
        words = replace(special.presentation, name=opened.name, source=opened.presentation.source)
        names = {**read.presentation.names, **words.names}
        read = replace(read, presentation=replace(words, names=names))
        inherited = [t for t in read.assumed if t not in opened.assumed and t not in conditions]
        may_follow = follows_from(conditions)
        spare = {tidied(term) for term in inherited if is_comparison(term)}
        return finished(
            read, case.rule, [step], case.reason, spare=lambda t: t in spare or may_follow(t)
        )
    except NotMonotoneError as error:
        raise UnsoundStepError(f"{case.rule} only bounds a quantity, and {error}") from None
    except NotCarriedError as error:
        raise UnsoundStepError(f"{case.rule} cannot carry {error.hypothesis} over") from None


def _general_setting(opened: Opened, case: Case) -> Bindings:
    """What the variables of the general theorem have become."""
    pairs = [] if case.general.form is Form.SURE else [(case.general.law, opened.law)]
    for wanted in case.general.hypotheses:
        fitting = (term for term in opened.assumed if term.is_a(wanted.operator))  # type: ignore[attr-defined]
        pairs.append((wanted, next(fitting, None)))
    present = [(wanted, term) for wanted, term in pairs if term is not None]
    found = fitted(present) if len(present) == len(pairs) else None
    if found is None:
        raise UnsoundStepError(
            f"{case.rule} needs the setting of {case.general.name}, which {opened.name} does not"
            " have"
        )
    return found


def _values(opened: Opened, case: Case, found: Bindings, shared: Bindings) -> Bindings:
    """Set the general theorem's variables as the case needs, whatever they are called by now."""
    values = {}
    for variable, value in case.values.items():
        present, wanted = found[variable], substitute(value, shared)
        if isinstance(present, Variable) and present not in opened.inner:
            values[present] = wanted
        elif present != wanted:
            numbers = ((v, x) for v, x in case.values.items() if is_parameter(v))
            needs = ", ".join(f"{v} = {plain(opened.shown(as_real(x)))}" for v, x in numbers)
            raise UnsoundStepError(f"{case.rule} sets {needs}, so it must come before they are set")
    return with_sorts(values) or values


def _require_free_names(step: Step, case: Case, found: Bindings) -> None:
    new = frozenset().union(*(term.variables for term in (*case.values.values(), *case.conditions)))
    taken = {symbol.name for symbol in (*step.statement.fixed, *step.statement.uniform)}
    if clash := [v.name for v in new - found.keys() if is_parameter(v) and v.name in taken]:
        raise UnsoundStepError(
            f"{case.rule} needs the name {min(clash)}; rename it in {step.statement.name}"
        )


def sum_to_mean(step: Step) -> Step:
    """From a sum with any widths to the mean of m variables in [a, b]."""
    old, deviation = step.statement, step.statement.threshold
    mean = in_case(step, "sum_to_mean")
    if deviation not in old.fixed or old.size.has(deviation):
        return mean
    conditions = [c for c in old.conditions if c.free_symbols == {deviation}]
    return assume(specialise(mean, {deviation: mean.statement.size * deviation}), conditions)


def drop_labels(step: Step) -> Step:
    """Labels only flip the random signs, so y H has the complexity of H."""
    opened = Opened.of(step)
    read = read_by(opened, WITHOUT_LABELS)
    if read is opened:
        raise UnsoundStepError(f"{opened.name} has no complexity of a labelled class")
    return finished(read, "drop_labels", [step], "the labels only flip the random signs")
