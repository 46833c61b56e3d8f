"""From an opened bound back to one theorem, which states what is assumed and proves the rest.

An assumption that mentions the sample, a member or an index goes inside the probability, and any
other outside. The kernel would refuse any other placing, so no rule has to remember it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from symbounds.algebra import contradiction
from symbounds.catalog.steps import logic_lemmas, order_lemmas, probability_lemmas
from symbounds.core.domain import Domain
from symbounds.core.errors import AssumptionError, InputError, UnsoundStepError
from symbounds.core.plain import plain
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied, first_applied, quantified, rewritten
from symbounds.derivation.tactics.consequences import Consequences, is_numeric
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.tidying import tidied
from symbounds.kernel import theorem as kernel
from symbounds.kernel.theorem import Theorem
from symbounds.statements.concepts import Hypothesis, Supposition
from symbounds.statements.setting import is_parameter
from symbounds.statements.shape import Form
from symbounds.statements.view import concept_of
from symbounds.terms.definedness import conditions_of
from symbounds.terms.from_sympy import as_real
from symbounds.terms.logic import EQUAL
from symbounds.terms.substitution import in_dependency_order
from symbounds.terms.sympy_view import View, is_comparison
from symbounds.terms.tree import (
    ABOVE,
    AT_LEAST,
    BELOW,
    DIVIDE,
    IS_INTEGER,
    NATURAL,
    WHOLE,
    Abstraction,
    Number,
    Term,
    Variable,
)

Spare = Callable[[Term], bool]


class NotCarriedError(UnsoundStepError):
    """A hypothesis of a step's premise does not follow from what its result would state."""

    def __init__(self, name: str, hypothesis: str) -> None:
        super().__init__(f"{name} needs {hypothesis}, which could not be shown")
        self.hypothesis = hypothesis


def finished(
    opened: Opened,
    rule: str,
    premises: Sequence[Step],
    reason: str = "",
    *,
    spare: Spare | None = None,
    **arguments: object,
) -> Step:
    """The step that a rule makes. The `spare` assumptions are left out if the others give them."""
    opened = settled(opened, spare)
    step = Step(rule, closed(opened), opened.presentation, tuple(premises), arguments, reason)
    require_consistent(opened.name, step.statement.domain)
    return step


def require_consistent(name: str, domain: Domain) -> None:
    """Refuse conditions that no values meet."""
    if clash := contradiction(domain):
        listed = " and ".join(map(plain, clash))
        raise UnsoundStepError(f"the assumptions of {name} are contradictory: {listed}")


def settled(opened: Opened, spare: Spare | None = None) -> Opened:
    """The bound in its shorter spelling, with every part defined and nothing left to prove."""
    # Each condition of being defined, and the part that it is needed for.
    needed = {c: part for part in opened.stated for c in conditions_of([part], inside_atoms=True)}
    outside = (part for part in opened.stated if not opened.is_inner(part))
    needed |= {c: part for part in outside for c in conditions_of([part], inside_atoms=True)}
    opened = replace(opened, assumed=tuple(dict.fromkeys(map(tidied, opened.assumed))))
    opened = _without_divisors(_without_closed(opened))
    opened = opened.assuming(without=(AT_LEAST(*t.parts) for t in opened.assumed if t.is_a(ABOVE)))
    view = opened.view()
    stated = (t.parts[0] if concept_of(t, Supposition) else t for t in opened.assumed)
    comparisons = (view.relation(term) for term in stated if is_comparison(term))
    require_consistent(opened.name, Domain(tuple(comparisons)))
    for condition, part in needed.items():
        if not opened.knowledge(part).prove(condition):
            opened = _without_closed(opened.assuming(_as_assumption(opened, tidied(condition))))
    for term in opened.assumed:
        hypothesis = concept_of(term, Hypothesis)
        if (hypothesis and hypothesis.routine) or (spare and spare(term)):
            others = opened.assuming(without=[term])
            opened = others if _is_implied(others, term, needed) else opened
    inner, events = opened.knowledge(), filter(None, [opened.event])
    claim = proved_from(inner, inner.tidy(opened.claim), opened, but=events)
    if opened.likely is None:
        return replace(opened, claim=claim)
    outer = opened.knowledge(opened.law)
    likely = _at_level_shown(outer, outer.tidy(opened.likely, [1]))
    return replace(opened, claim=claim, likely=proved_from(outer, likely, opened))


def _at_level_shown(knowledge: Consequences, likely: Theorem) -> Theorem:
    """A level such as exp(-log(1/delta)) is shown as delta, so rules must find delta there."""
    view, level = View(), likely.conclusion.parts[1]
    shown = view.expression(level)
    equation = shown.is_Symbol and knowledge.prove(EQUAL(level, as_real(view.terms[shown])))
    return rewritten(likely, equation, [1]) if equation and level.parts else likely


def _is_implied(others: Opened, term: Term, needed: Mapping[Term, Term]) -> bool:
    """A condition is spare only if the formulas stay defined without it."""
    if not others.knowledge(term).prove(term):
        return False
    return not is_numeric(term) or all(others.knowledge(needed[c]).prove(c) for c in needed)


def proved_from(
    knowledge: Consequences, theorem: Theorem, opened: Opened, but: Iterable[Term] = ()
) -> Theorem:
    """The theorem under what is known alone. A hypothesis that does not follow is refused."""
    result = knowledge.settled(theorem, but)
    if isinstance(result, Theorem):
        return result
    if is_comparison(result):
        raise NotCarriedError(opened.name, plain(opened.shown(result)))
    words = result.operator.name.replace("_", " ")  # type: ignore[attr-defined]
    kind = "lemma" if concept_of(result, Supposition) else "hypothesis"
    raise NotCarriedError(opened.name, f"the {kind} '{words}'")


def _without_closed(opened: Opened) -> Opened:
    """A condition on numbers alone is decided, and not stated."""
    decidable = [term for term in opened.assumed if is_numeric(term) and not term.variables]
    for term in decidable:
        if not Consequences(()).prove(term):
            shown = plain(opened.shown(term)) if is_comparison(term) else "a whole number"
            raise AssumptionError(f"{opened.name} needs {shown}")
    return opened.assuming(without=decidable) if decidable else opened


def _without_divisors(opened: Opened) -> Opened:
    """`u > 0` in place of `u/K > 0`, where K is positive."""
    for term in opened.assumed:
        if term.is_a(ABOVE, AT_LEAST) and term.parts[0].is_a(DIVIDE) and term.parts[1] == Number(0):
            (top, divisor), others = term.parts[0].parts, opened.assuming(without=[term])
            known, sign = others.knowledge(term), top > 0 if term.is_a(ABOVE) else top >= 0
            if known.prove(divisor > 0) and top.variables:
                opened = others if known.prove(sign) else others.assuming(sign, without=[top >= 0])
    return opened


def _as_assumption(opened: Opened, condition: Term) -> Term:
    if condition.is_a(IS_INTEGER) and not opened.shown(condition.parts[0]).is_Symbol:
        raise InputError(f"{plain(opened.shown(condition.parts[0]))} must be a whole number")
    return condition


def gathered(opened: Opened) -> Theorem:
    """A settled bound that may fail, as a confidence bound with all its quantifiers."""
    guards = [term for term in opened.assumed if opened.is_inner(term)]
    return _likely(opened, quantified(opened.claim, opened.ranging, guards))


def _likely(opened: Opened, consequence: Theorem) -> Theorem:
    assert opened.likely is not None and opened.sample is not None and opened.event is not None
    follows = quantified(consequence, [opened.sample], [opened.event])
    conclusion = opened.likely.conclusion
    event = Abstraction(
        opened.sample.name, opened.sample.sort, follows.conclusion.parts[0].parts[1].parts[1]
    )
    goal = conclusion.operator(*conclusion.parts[:2], event)  # type: ignore[attr-defined]
    return applied(probability_lemmas.FOLLOWS, opened.likely, follows, goal=goal)


def closed(opened: Opened) -> Theorem:
    """A settled bound as one theorem, in its form."""
    opened = _without_idle(opened)
    guards = [term for term in opened.assumed if opened.is_inner(term)]
    if opened.likely is None:
        theorem = quantified(opened.claim, opened.ranging, guards)
    elif opened.form is Form.TAIL:
        never = _likely(opened, _never(opened.claim, opened.ranging, guards))
        theorem = applied(probability_lemmas.TO_TAIL, never)
    elif opened.form is Form.COMPLEMENT:
        theorem = applied(probability_lemmas.TO_COMPLEMENT, gathered(opened))
        theorem = opened.knowledge(opened.law).tidy(theorem, [1])
    elif opened.claim.conclusion.is_a(BELOW):
        theorem = gathered(
            replace(opened, claim=applied(order_lemmas.TO_AT_MOST[BELOW], opened.claim))
        )
    else:
        theorem = gathered(opened)
    theorem = kernel.under(tuple(term for term in opened.assumed if term not in guards), theorem)
    stated = theorem.conclusion.variables.union(*(term.variables for term in theorem.hypotheses))
    return _at_any_values(theorem, theorem.variables - stated)


def _never(claim: Theorem, variables: Sequence[Variable], guards: Sequence[Term]) -> Theorem:
    """That the event of a tail does not occur."""
    theorem = first_applied(logic_lemmas.TO_NEGATION, claim)
    for guard in reversed(guards):
        theorem = applied(logic_lemmas.NOT_BOTH, kernel.discharge(guard, theorem))
    for variable in reversed(variables):
        theorem = applied(logic_lemmas.NOT_ANY, kernel.generalise(variable, theorem))
    return theorem


def _without_idle(opened: Opened) -> Opened:
    """Nothing ranges that the result does not mention, unless the proof needs one of its sort."""
    stated = frozenset().union(*(term.variables for term in opened.stated))
    claim = _at_any_values(opened.claim, set(opened.ranging) - stated)
    ranging = tuple(v for v in opened.ranging if v in stated | claim.variables)
    is_equation = opened.likely is None and claim.conclusion.is_a(EQUAL)
    form = opened.form if opened.likely else Form.EQUALITY if is_equation else Form.SURE
    return replace(opened, claim=claim, ranging=ranging, form=form)


def _at_any_values(theorem: Theorem, variables: Iterable[Variable]) -> Theorem:
    """The theorem with 1 for each of these numbers, which its statement does not mention."""
    numbers = (variable for variable in in_dependency_order(variables) if is_parameter(variable))
    values = {
        variable: _one(variable.sort) for variable in numbers if variable in theorem.variables
    }
    return kernel.instantiate(values, theorem) if values else theorem


def _one(sort: Term) -> Term:
    if sort.parts:
        return Abstraction("j", NATURAL, _one(sort.parts[0].parts[1]))
    return WHOLE(1) if sort == NATURAL else Number(1)
