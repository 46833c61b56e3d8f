"""Wrong versions of a catalogue entry: each constant up and down, each assumption dropped."""

from dataclasses import replace

import sympy

# These exponents are how SymPy writes a quotient and a root. They are not constants.
SHAPES = {sympy.Integer(-1), sympy.Rational(1, 2), sympy.Rational(-1, 2)}


def moved(constant):
    return (
        (sympy.Integer(1), sympy.Integer(-1)) if constant == 0 else (2 * constant, 3 * constant / 4)
    )


def with_a_constant_moved(expr, *, is_term=True):
    """A term, and the argument of a logarithm, has a constant even if that is an unwritten 1."""
    if expr.is_Rational or expr is sympy.E:
        yield from moved(expr)
        return
    if is_term and not expr.is_Add and expr.as_coeff_Mul()[0] == 1:
        yield from moved(expr)
    for position, part in enumerate(expr.args):
        if expr.is_Pow and position == 1 and part in SHAPES:
            continue
        for changed in with_a_constant_moved(part, is_term=not (expr.is_Mul or expr.is_Pow)):
            yield expr.func(*expr.args[:position], changed, *expr.args[position + 1 :])


def with_one_replaced(items, changes):
    for position, item in enumerate(items):
        for changed in changes(item):
            yield (*items[:position], changed, *items[position + 1 :])


def written_constants_moved(expr):
    return with_a_constant_moved(expr, is_term=False)


def changed_conditions(condition):
    for sides in with_one_replaced(condition.args, written_constants_moved):
        yield condition.func(*sides, evaluate=False)


def changed_uses(use):
    for arguments in with_one_replaced(use.arguments, written_constants_moved):
        yield replace(use, arguments=arguments)


def constant_mutants(entry):
    for field in ("bound", "threshold", "failure"):
        if (expr := getattr(entry, field)) is not None:
            for changed in with_a_constant_moved(expr):
                yield f"{field} {changed}", replace(entry, **{field: changed})
    for conditions in with_one_replaced(entry.conditions, changed_conditions):
        yield f"conditions {conditions}", replace(entry, conditions=conditions)
    for hypotheses in with_one_replaced(entry.hypotheses, changed_uses):
        yield (
            f"arguments {[use.arguments for use in hypotheses]}",
            replace(entry, hypotheses=hypotheses),
        )


def assumption_mutants(entry):
    for dropped in entry.conditions:
        kept = tuple(condition for condition in entry.conditions if condition is not dropped)
        yield f"without {dropped}", replace(entry, conditions=kept)
    for dropped in entry.hypotheses:
        kept = tuple(use for use in entry.hypotheses if use is not dropped)
        yield f"without {dropped.concept.name}", replace(entry, hypotheses=kept)
    if entry.members and entry.members.concept.coq:
        everyone = replace(entry.members, concept=replace(entry.members.concept, coq=""))
        yield f"not only for {entry.members.concept.name}", replace(entry, members=everyone)
    if entry.failure and "rho" in map(str, entry.fixed):
        yield "with rho uniform", replace(entry, uniform=(sympy.Symbol("rho"),))
