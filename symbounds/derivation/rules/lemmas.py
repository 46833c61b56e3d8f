"""A user's own lemma, which stays a named hypothesis of all that is derived from it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import sympy
from sympy.core.relational import Relational

from symbounds.catalog.vocabulary import quantities as q
from symbounds.core.concepts import Lemma
from symbounds.core.errors import InputError, nearest_hint
from symbounds.core.plain import plain
from symbounds.core.statement import Form, Statement
from symbounds.core.symbols import SAMPLE_DEPENDENT, complexity, m
from symbounds.derivation.checks import holds, require_consistent
from symbounds.derivation.inputs import require_met, symbol_named
from symbounds.derivation.steps import Step, tidy
from symbounds.latex.write.atoms import text_latex

_BOUNDABLE = {
    "rad": q.RAD.of("H").within(0),
    "emp_rad": q.EMP_RAD.of("H").within(0),
    "growth": q.GROWTH.of("H").within(1),
    "trace": q.TRACE.of("H").within(0),
    "vc_dimension": q.VC_DIMENSION.of("H").within(0),
}
_HOLES = sympy.symbols("ceiling failure")


def lemma(
    name: str, claim: Relational, conditions: Iterable[Relational], failure: sympy.Expr | None
) -> Step:
    """Assume that a quantity of the user's class is at most an expression in parameters."""
    name = symbol_named(name).name
    quantity, bound = _sides(claim)
    use = _BOUNDABLE[quantity]
    arguments = (bound,) if failure is None else (bound, failure)
    level = (
        ()
        if failure is None
        else (sympy.Gt(failure, 0, evaluate=False), sympy.Lt(failure, 1, evaluate=False))
    )
    sample = " on every sample" * (use.concept.random and failure is None)
    chance = "" if failure is None else ", except with probability $«failure»$"
    hypothesis = Lemma(
        f"lemma:{name}:{quantity}:{len(arguments)}",
        rf"$«quantity» \le «ceiling»${sample}{chance} (the unproved lemma {text_latex(name)})",
        parameters=_HOLES[: len(arguments)],
        quantity=use.concept,
        symmetric=quantity != "trace",
    )
    statement = Statement(
        name=name,
        title=f"the assumed lemma {name}",
        form=Form.SURE if failure is None else Form.CONFIDENCE,
        left=complexity,
        bound=bound,
        failure=failure,
        meanings={complexity: use},
        conditions=(m >= 1, *conditions, *level),
        hypotheses=(
            hypothesis.of("H", **{s.name: v for s, v in zip(_HOLES, arguments, strict=False)}),
        ),
    )
    return Step("lemma", _possible(statement, use.lower), (), {"name": name}, statement.title)


def _sides(claim: Relational) -> tuple[str, sympy.Expr]:
    if claim.rel_op not in ("<=", "<", ">=", ">"):
        raise InputError(f"a lemma is an inequality such as rad <= sqrt(k/m); got {plain(claim)}")
    quantity, bound = plain(claim.lts), claim.gts
    if quantity not in _BOUNDABLE:
        hint = nearest_hint(quantity, _BOUNDABLE)
        raise InputError(f"a lemma bounds one of {', '.join(_BOUNDABLE)}; got {quantity}{hint}")
    reserved = {*SAMPLE_DEPENDENT, complexity, *map(sympy.Symbol, _BOUNDABLE)}
    if used := sorted(map(str, bound.free_symbols & reserved)):
        raise InputError(f"a lemma's bound holds fixed parameters only, and {used[0]} is not one")
    return quantity, bound


def _possible(statement: Statement, least: sympy.Expr) -> Statement:
    """Add the conditions under which the bound is defined, and is not impossibly small."""
    require_met(statement, (c for c in statement.conditions if not c.free_symbols), {}, {})
    statement = tidy(
        replace(statement, conditions=tuple(c for c in statement.conditions if c.free_symbols))
    )
    for needed in (
        *_definedness(statement.bound),
        sympy.Ge(statement.bound, least, evaluate=False),
    ):
        if not needed.free_symbols:
            require_met(statement, [needed], {}, {})
        elif not holds(needed, statement.domain):
            statement = replace(statement, conditions=(*statement.conditions, needed))
    require_consistent(statement)
    return statement


def _definedness(expression: sympy.Expr) -> Iterator[Relational]:
    for node in sympy.postorder_traversal(expression):
        if isinstance(node, sympy.log):
            yield sympy.Gt(node.args[0], 0, evaluate=False)
        elif node.is_Pow and not (node.exp.is_Integer and node.exp > 0):
            sign = sympy.Ge if node.exp.is_Rational and node.exp > 0 else sympy.Gt
            yield sign(node.base, 0, evaluate=False)
