"""Write a bound as a person would. Each way is a proved equality or a marked weakening."""

from symbounds.algebra import loosening, rewriting
from symbounds.core.errors import InputError, nearest_hint
from symbounds.derivation.rules.weakening import with_bound
from symbounds.derivation.steps import Step
from symbounds.intervals import as_typed
from symbounds.statements.shape import Form

_EQUAL = {
    "shorten": (rewriting.simplify, "by algebra"),
    "merge_logs": (rewriting.merge_logs, "merging the logarithms"),
    "split_logs": (rewriting.split_logs, "splitting the logarithms"),
}
_LOOSER = {
    "merge_roots": (loosening.merge_roots, "by concavity of the root"),
    "split_roots": (loosening.split_roots, "by subadditivity of the root"),
    "absorb": (loosening.absorb, "absorbing the smaller terms"),
}
WAYS = (*_EQUAL, "collect", *_LOOSER)


def simplify(step: Step, how: str) -> Step:
    """The bound rewritten in one of the `WAYS`; `collect` gathers powers of the sample size."""
    old = step.statement
    if how in _EQUAL:
        rewrite, reason = _EQUAL[how]
        found = rewrite(old.bound, old.domain)
    elif how in _LOOSER:
        loosen, reason = _LOOSER[how]
        found = loosen(old.bound, old.domain, lower=old.form is Form.COMPLEMENT)
    elif how == "collect" and old.size.is_Symbol:
        found, reason = rewriting.collect(old.bound, old.size, old.domain), "collecting terms"
    elif how == "collect":
        return step
    else:
        hint = nearest_hint(str(how), WAYS) or f"; there are {', '.join(WAYS)}"
        raise InputError(f"no way to simplify is called {as_typed(how)}{hint}")
    if found.expr == old.bound:
        return step
    return with_bound(step, found.expr, equal=found.is_equality).because(reason)
