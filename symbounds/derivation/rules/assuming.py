"""Any inequality that the user assumes. It stays a named hypothesis of all that follows from it."""

from collections.abc import Iterable

import sympy
from sympy.core.relational import Relational

from symbounds.catalog.steps.logic_lemmas import as_supposed
from symbounds.core.errors import InputError
from symbounds.core.plain import plain
from symbounds.core.symbols import in_order
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.applying import applied
from symbounds.derivation.tactics.closing import finished
from symbounds.derivation.tactics.opened import Opened
from symbounds.derivation.tactics.tidying import tidied
from symbounds.kernel import theorem as kernel
from symbounds.statements import own
from symbounds.statements.concepts import OwnSupposition
from symbounds.statements.shape import Form, Shape
from symbounds.statements.view import Presentation, key_of
from symbounds.terms.definedness import conditions_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.logic import EQUAL
from symbounds.terms.tree import DIFFERENT, REAL, Term, Variable


def quantities_of(claim: Relational, chance: sympy.Expr | None) -> frozenset[sympy.Symbol]:
    """The symbols that a claim is about: those that stand on its left side, and nowhere else."""
    elsewhere = sympy.Tuple(claim.rhs, 0 if chance is None else chance)
    found = claim.lhs.free_symbols - elsewhere.free_symbols
    return frozenset(found if claim.lhs.free_symbols else claim.rhs.free_symbols)


def assumed(
    name: str,
    claim: Relational,
    conditions: Iterable[Relational],
    quantities: frozenset[sympy.Symbol],
    chance: sympy.Expr | None,
    *,
    is_tail: bool,
) -> Step:
    """The claim holds always, or but with this chance. A tail's claim is its unlikely event."""
    _require_usable(claim, quantities, chance)
    terms = {symbol: own.quantity_named(symbol.name) for symbol in in_order(quantities)}

    def term(node: sympy.Basic) -> Term:
        return term_of(node, lambda symbol: terms.get(symbol) or Variable(symbol.name, REAL))

    holds, limits = _comparison(claim, is_tail=is_tail), list(map(term, conditions))
    comparison = EQUAL(*map(term, holds.args)) if holds.rel_op == "==" else term(holds)
    supposed = OwnSupposition.named(name)(
        comparison
        if chance is None
        else Shape(
            Form.CONFIDENCE, comparison, (), (), own.law, term(chance), own.sample
        ).conclusion
    )
    theorem = applied(as_supposed(supposed.operator), kernel.assume(supposed))
    mentioned = sympy.Tuple(claim, 0 if chance is None else chance, *conditions).free_symbols
    words = Presentation(
        name=name,
        title=f"the assumption {name}",
        names={key_of(quantity): symbol.name for symbol, quantity in terms.items()},
        described=dict.fromkeys((symbol.name for symbol in mentioned), ""),
    )
    if chance is None:
        opened = Opened(Form.SURE, theorem, (supposed, *limits), (own.sample,), words)
    else:
        level = [term(chance) > 0, term(chance) < 1] if chance.is_Symbol else []
        form = Form.TAIL if is_tail else Form.CONFIDENCE
        opened = Opened(form, theorem, (supposed, *level), (), words)
        opened = opened.around(theorem, own.sample, ()).assuming(*limits)
    # Whoever divides by a parameter means it to be positive.
    for needed in conditions_of([comparison, *filter(None, [opened.level])]):
        needed = needed.parts[0] > 0 if needed.is_a(DIFFERENT) else needed
        if not opened.knowledge(needed).prove(needed):
            opened = opened.assuming(*_simplest(opened, needed))
    return finished(opened, "lemma", (), words.title)


def _simplest(opened: Opened, condition: Term) -> list[Term]:
    """That its parameters are positive, if that gives a condition, or else the condition."""
    signs = [v > 0 for v in sorted(condition.variables, key=str) if v.sort == REAL]
    new = [sign for sign in signs if not opened.knowledge().prove(sign)]
    return new if opened.assuming(*new).knowledge().prove(condition) else [tidied(condition)]


def _comparison(claim: Relational, *, is_tail: bool) -> Relational:
    """What holds, with what it is about on the left and an upper bound on the right."""
    if claim.rel_op == "==":
        return claim
    claim = claim if claim.lhs.free_symbols else claim.reversed
    left, right = claim.args
    is_upper = (claim.rel_op[0] == "<") != is_tail
    left, right = (left, right) if is_upper else (-left, -right)
    sign = sympy.Lt if is_tail and claim.rel_op in ("<=", ">=") else sympy.Le
    return sign(left, right, evaluate=False)


def _require_usable(
    claim: Relational, quantities: frozenset[sympy.Symbol], chance: sympy.Expr | None
) -> None:
    if claim.rel_op == "!=" or (claim.rel_op == "==" and chance is not None):
        raise InputError(
            f"an assumption is an inequality, or an equation that always holds; got {plain(claim)}"
        )
    if not quantities & claim.free_symbols:
        raise InputError(
            f"{plain(claim)} is about no quantity: put one alone on its left side, or name it with"
            " random="
        )
    if strays := in_order(quantities - claim.free_symbols):
        raise InputError(f"{plain(claim)} has no {strays[0]}")
    if chance is not None and (random := in_order(chance.free_symbols & quantities)):
        raise InputError(f"a probability cannot depend on {random[0]}, which is random")
    if chance is not None and chance.is_number and not 0 <= chance <= 1:
        raise InputError(f"a probability lies from 0 to 1; got {plain(chance)}")
