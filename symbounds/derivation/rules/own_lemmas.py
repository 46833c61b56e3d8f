"""A user's own lemma, which stays a named hypothesis of all that is derived from it."""

from collections.abc import Iterable

import sympy
from sympy.core.relational import Relational

from symbounds.catalog.steps.classes import ASSUMABLE
from symbounds.catalog.steps.logic_lemmas import as_supposed
from symbounds.catalog.vocabulary.objects import IID_LAW, D, m, s
from symbounds.core.errors import InputError, nearest_hint
from symbounds.core.plain import plain
from symbounds.core.symbols import COUNTS, SAMPLE_DEPENDENT, complexity
from symbounds.derivation.formula_text import symbol_named
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied, peeled
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.tidying import tidied
from symbounds.kernel import theorem as kernel
from symbounds.statements.concepts import Supposition
from symbounds.statements.shape import Form, Shape
from symbounds.statements.view import Presentation, concept_of, key_of
from symbounds.terms.definedness import conditions_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.tree import DIFFERENT, NATURAL, REAL, Term, Variable

_ASSUMABLE = {concept_of(row[0]).symbol: row for row in ASSUMABLE}


def lemma(
    name: str, claim: Relational, conditions: Iterable[Relational], failure: sympy.Expr | None
) -> Step:
    """Assume that a quantity of the user's class is at most an expression in parameters."""
    name = symbol_named(name).name
    symbol, bound = _sides(claim, failure)
    quantity, least, finite = _ASSUMABLE[symbol]
    ceiling, limits = _term(bound), [m >= 1, *map(_term, conditions)]
    if failure is None:
        shape = Shape(Form.SURE, quantity <= ceiling, tuple(quantity.variables & {s}))
    else:
        shape = Shape(
            Form.CONFIDENCE, quantity <= ceiling, (), (), IID_LAW(D, m), _term(failure), s
        )
        limits += [_term(failure) > 0, _term(failure) < 1]
    supposed = Supposition(name)(shape.conclusion)
    theorem = applied(as_supposed(supposed.operator), kernel.assume(supposed))
    words = Presentation(
        name=name, title=f"the assumed lemma {name}", names={key_of(quantity): complexity.name}
    )
    # Whoever divides by a parameter means it to be positive.
    defined = [c.parts[0] > 0 if c.is_a(DIFFERENT) else c for c in conditions_of([ceiling])]
    possible = [*defined, ceiling >= least]
    opened = Opened(
        shape.form,
        peeled(theorem, shape.ranging)[0],
        (*finite, supposed, *limits),
        shape.ranging,
        words,
    )
    if failure is not None:
        opened = opened.around(theorem, s, ())
    for condition in possible:
        opened = (
            opened if opened.knowledge().prove(condition) else opened.assuming(tidied(condition))
        )
    return finished(opened, "lemma", (), words.title)


def _term(node: sympy.Basic) -> Term:
    return term_of(
        node, lambda symbol: Variable(symbol.name, NATURAL if symbol in COUNTS else REAL)
    )


def _sides(claim: Relational, failure: sympy.Expr | None) -> tuple[str, sympy.Expr]:
    if claim.rel_op not in ("<=", "<", ">=", ">"):
        raise InputError(f"a lemma is an inequality such as rad <= sqrt(k/m); got {plain(claim)}")
    quantity, bound = plain(claim.lts), claim.gts
    if quantity not in _ASSUMABLE:
        hint = nearest_hint(quantity, _ASSUMABLE)
        raise InputError(f"a lemma bounds one of {', '.join(_ASSUMABLE)}; got {quantity}{hint}")
    reserved = {*SAMPLE_DEPENDENT, complexity, *map(sympy.Symbol, _ASSUMABLE)}
    if used := sorted(map(str, sympy.Tuple(bound, failure or 0).free_symbols & reserved)):
        raise InputError(f"a lemma's bound holds fixed parameters only, and {used[0]} is not one")
    return quantity, bound
