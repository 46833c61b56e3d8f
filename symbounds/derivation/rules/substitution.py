"""Put one bound into another."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, permutations, product

import sympy
from sympy.core.relational import Relational

from symbounds.catalog.vocabulary.hypotheses import (
    BOUNDED,
    COMPATIBLE,
    IID,
    IMPLIED_BY,
)
from symbounds.core.concepts import Hypothesis, Lemma, Outputs, Quantity, Use
from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.statement import Form, Statement
from symbounds.core.symbols import emp_rad, fresh, in_order, m, rad
from symbounds.derivation.checks import (
    joined,
    require_consistent,
    require_form,
    require_monotone,
    require_plain,
)
from symbounds.derivation.inputs import require_met
from symbounds.derivation.rules.parameters import assume, rename, specialise
from symbounds.derivation.rules.weakening import neaten
from symbounds.derivation.steps import Step, tidy
from symbounds.intervals import substitute

_LEMMA_FORMS = (Form.SURE, Form.EQUALITY, Form.CONFIDENCE)


def using(outer: Step, lemma: Step, quantity: sympy.Symbol | None = None) -> Step:
    """Replace a quantity of the outer statement by the lemma's bound on it."""
    require_form(lemma.statement, f"substituting into {outer.statement.name}", *_LEMMA_FORMS)
    bounded = _bounded(lemma.statement)
    if bounded.concept.ceiling is not None:
        return _discharge(outer, lemma, bounded)
    symbol = _target(outer.statement, lemma.statement, quantity)
    if outer.statement.meanings[symbol].concept != bounded.concept:
        lemma = expectation(lemma)
    if outer.statement.form is Form.CONFIDENCE and lemma.statement.form is Form.CONFIDENCE:
        outer, lemma = _halve_levels(outer, lemma)
    lemma = _aligned(lemma, outer.statement, outer.statement.meanings[symbol], symbol)
    return neaten(_substitute(outer, lemma, symbol))


def targets(outer: Statement, lemma: Statement) -> tuple[sympy.Symbol, ...]:
    """The quantities of the outer statement that the lemma could stand for, best match first."""
    if lemma.form not in _LEMMA_FORMS or lemma.left not in lemma.meanings:
        return ()
    concept = lemma.meanings[lemma.left].concept
    free = in_order(s for s in outer.meanings if s not in outer.given and s != outer.left)
    wanted = (concept, concept.expectation) if not concept.per_member else (concept,)
    return tuple(s for kind in wanted for s in free if outer.meanings[s].concept == kind)


def expectation(step: Step) -> Step:
    """Average over samples a bound that is linear in the empirical complexities it mentions."""
    old = step.statement
    purpose = f"taking expectations in {old.name}"
    require_form(old, purpose, Form.SURE, Form.EQUALITY)
    require_plain(old, purpose)
    random = old.random(old.left + old.bound)
    if _bounded(old).concept.expectation is None or old.members:
        raise UnsoundStepError(f"{old.name} does not bound an empirical complexity")
    for symbol in random:
        if old.meanings[symbol].concept.expectation is None or old.random(old.bound.diff(symbol)):
            raise UnsoundStepError(
                f"{old.name} depends on the sample through {symbol}, so it bounds the empirical"
                " complexity emp_rad and not the expected complexity rad"
            )
    means = {
        symbol: replace(use, concept=use.concept.expectation)
        for symbol, use in old.meanings.items()
        if symbol in random and use.concept.expectation
    }
    bounded = (BOUNDED.of(*old.meanings[s].families) for s in old.random(old.bound))
    hypotheses = _without_implied((IID.of(), *old.hypotheses, *bounded))
    new = replace(old, meanings={**old.meanings, **means}, hypotheses=hypotheses)
    averaged = step.then("expectation", new, "taking expectations")
    copies = [s for s in random if s.name.startswith(emp_rad.name)]
    names = {
        s: fresh(sympy.Symbol(s.name.replace(emp_rad.name, rad.name)), old.symbols) for s in copies
    }
    return rename(averaged, names)


def _bounded(lemma: Statement) -> Use[Quantity]:
    if lemma.left not in lemma.meanings:
        raise UnsoundStepError(
            f"{lemma.name} bounds {plain(lemma.left)}, which is not one quantity"
        )
    return lemma.meanings[lemma.left]


def _target(outer: Statement, lemma: Statement, quantity: sympy.Symbol | None) -> sympy.Symbol:
    found = [symbol for symbol in targets(outer, lemma) if quantity in (None, symbol)]
    if found:
        return found[0]
    concept = _bounded(lemma).concept
    name = concept.name.replace("_", " ") if concept.per_member else concept.name
    if any(use.concept.expectation == concept for use in outer.meanings.values()):
        raise UnsoundStepError(
            f"{lemma.name} bounds {name}, a mean over samples, but {outer.name} needs a bound on"
            " the sample at hand"
        )
    has = ", ".join(s.name for s in outer.inputs if s in outer.meanings) or "none"
    raise UnsoundStepError(
        f"{lemma.name} bounds {name}, which is not among the quantities of {outer.name} ({has})"
    )


def _halve_levels(outer: Step, lemma: Step) -> tuple[Step, Step]:
    """Give each half of the failure probability, unless a share was already chosen."""
    level, other = outer.statement.failure, lemma.statement.failure
    assert level is not None and other is not None
    if not (level.is_Symbol and other.is_Symbol):
        return outer, lemma
    return share(outer, sympy.S.Half), share(rename(lemma, {other: level}), sympy.S.Half)


def share(step: Step, part: sympy.Expr) -> Step:
    """The statement at a part of its failure probability."""
    level = step.statement.failure
    assert level is not None
    smaller = specialise(step, {level: part * level})
    return assume(smaller.because(f"at level {plain(part * level)}"), (level > 0, level < 1))


def _aligned(lemma: Step, outer: Statement, use: Use[Quantity], gone: sympy.Symbol | None) -> Step:
    """The lemma in the outer statement's names: same class, same sample size, no clashes."""
    old = lemma.statement
    require_plain(old, f"substituting {old.name}")
    families = dict(zip(_bounded(old).families, use.families, strict=True))
    for name in (name for name in old.families if name not in families):
        taken = {*outer.families, *families.values()}
        numbered = (f"{name[0]}{number}" for number in count(2))
        families[name] = next(n for n in numbered if n not in taken) if name in taken else name
    shared = dict(
        zip((old.size, *_bounded(old).arguments), (outer.size, *use.arguments), strict=True)
    )
    lemma = rename(lemma, _apart(old.about(families), outer, gone, set(shared)), families)
    for own, wanted in shared.items():
        if own != wanted and not own.is_Symbol:
            raise UnsoundStepError(
                f"{old.name} is stated for {plain(own)}, where {outer.name} has {plain(wanted)}"
            )
    return (
        specialise(lemma, shared).because(lemma.reason)
        if any(k != v for k, v in shared.items())
        else lemma
    )


def _apart(
    lemma: Statement, outer: Statement, gone: sympy.Symbol | None, shared: set[sympy.Expr]
) -> dict[sympy.Symbol, sympy.Symbol]:
    """New names for the lemma's quantities, and for parameters that describe another class."""
    twice = (
        theirs.symbols & ours.symbols
        for theirs, ours in product(lemma.hypotheses, outer.hypotheses)
        if theirs.families != ours.families and not isinstance(theirs.concept, Lemma)
    )
    clashing = set().union(*twice) | (lemma.symbols & set(outer.meanings))
    clashing |= set(lemma.meanings) & outer.symbols
    clashing -= shared | ({gone} if gone in lemma.meanings and gone != lemma.left else set())
    names: dict[sympy.Symbol, sympy.Symbol] = {}
    for symbol in in_order(clashing):
        names[symbol] = fresh(symbol, {*outer.symbols, *lemma.symbols, *names.values()})
    return names


def _substitute(outer: Step, lemma: Step, symbol: sympy.Symbol) -> Step:
    old, inner = outer.statement, lemma.statement
    _require_same_quantifiers(old, inner, symbol)
    if inner.form is not Form.EQUALITY:
        why = f"the upper bound {inner.name} cannot replace {symbol}"
        # The lemma may reuse the symbol's name for a quantity of another class.
        facts = tuple(c for c in inner.domain.conditions if not c.has(symbol))
        domain = joined([old.domain, replace(inner.domain, conditions=facts)])
        require_monotone(old, symbol, 1, domain, why)
    new = _united(old.mapped(lambda part: substitute(part, {symbol: inner.bound})), inner)
    meanings = {s: use for s, use in new.meanings.items() if s != symbol}
    meanings |= {s: use for s, use in inner.meanings.items() if s != inner.left}
    failures = [f for f in (old.failure, inner.failure) if f is not None]
    form = (
        inner.form
        if old.form in (Form.SURE, Form.EQUALITY) and inner.form is not Form.EQUALITY
        else old.form
    )
    new = replace(new, meanings=meanings, form=form, failure=sum(failures) if failures else None)
    return _checked("substitute", new, outer, lemma, symbol=symbol)


def _require_same_quantifiers(outer: Statement, lemma: Statement, symbol: sympy.Symbol) -> None:
    assumed = set().union(*(use.symbols for use in lemma.hypotheses))
    if tuned := set(outer.uniform) & (lemma.symbols if lemma.failure is not None else assumed):
        raise UnsoundStepError(
            f"{lemma.name} needs a fixed {in_order(tuned)[0]}, which {outer.name} leaves free"
        )
    if lemma.uniform or (lemma.members and not outer.members):
        raise UnsoundStepError(f"{lemma.name} ranges over choices that {outer.name} does not have")
    if lemma.failure is not None and (outer.threshold is not None or outer.copies):
        raise UnsoundStepError(
            f"{lemma.name} may fail, so it must be substituted while {outer.name} is a single"
            " confidence bound"
        )
    if lemma.random(lemma.bound) and any(c.has(symbol) for c in outer.conditions):
        raise UnsoundStepError(
            f"{outer.name} has a condition on {symbol} that must hold in advance"
        )


def _discharge(outer: Step, lemma: Step, bounded: Use[Quantity]) -> Step:
    """Meet a hypothesis such as "VC dimension at most d" with a lemma that gives the d."""
    old, ceiling = outer.statement, bounded.concept.ceiling
    require_form(lemma.statement, f"substituting into {old.name}", Form.SURE, Form.EQUALITY)
    use = next(
        (u for u in old.hypotheses if u.concept == ceiling and u.arguments[0].is_Symbol), None
    )
    if use is None:
        raise UnsoundStepError(
            f"{lemma.statement.name} bounds {bounded.concept.name}, which {old.name} does not use"
        )
    lemma = _aligned(lemma, old, replace(bounded, families=use.families), None)
    outer = specialise(outer, {use.arguments[0]: lemma.statement.bound}).because("")
    met = replace(use, arguments=(lemma.statement.bound,))
    hypotheses = tuple(other for other in outer.statement.hypotheses if other != met)
    new = _united(replace(outer.statement, hypotheses=hypotheses), lemma.statement)
    return neaten(_checked("discharge", new, outer, lemma, hypothesis=met))


def _united(outer: Statement, lemma: Statement) -> Statement:
    """The outer statement under the assumptions of both."""
    hypotheses = _without_implied((*outer.hypotheses, *lemma.hypotheses))
    require_agreement(outer, lemma)
    copies = outer.copies
    if copies:
        own = in_order(set(lemma.fixed) - outer.symbols)
        copies = replace(copies, varying=(*copies.varying, *own))
    return replace(
        outer,
        name=f"{outer.name}+{lemma.name}",
        hypotheses=hypotheses,
        conditions=(*outer.conditions, *lemma.conditions, *_compatibility(hypotheses, outer.size)),
        counts=outer.counts | lemma.counts,
        defaults={**lemma.defaults, **outer.defaults},
        copies=copies,
    )


def _without_implied(uses: tuple[Use[Hypothesis], ...]) -> tuple[Use[Hypothesis], ...]:
    stated = {(use.concept, use.families) for use in uses}
    return tuple(
        use
        for use in dict.fromkeys(uses)
        if not any((other, use.families) in stated for other in IMPLIED_BY.get(use.concept, ()))
    )


def _checked(rule: str, new: Statement, outer: Step, lemma: Step, **arguments: object) -> Step:
    require_met(new, (c for c in new.conditions if not c.free_symbols), {}, {})
    new = tidy(replace(new, conditions=tuple(c for c in new.conditions if c.free_symbols)))
    require_consistent(new)
    return Step(rule, new, (outer, lemma), arguments, f"by {lemma.statement.title}")


_OUTPUT_NAMES = {
    Outputs.SIGNS: "a class with values -1 and +1",
    Outputs.LOSSES: "a class of losses",
    Outputs.REAL: "a real-valued class",
    Outputs.SIGNS | Outputs.SCORES: "a class of classifiers",
}


def require_agreement(outer: Statement, lemma: Statement) -> None:
    """Refuse two statements whose hypotheses on one class do not go together."""
    for ours in outer.hypotheses:
        for theirs in (h for h in lemma.hypotheses if h.families[:1] == ours.families[:1]):
            if not ours.concept.outputs & theirs.concept.outputs:
                wanted, found = (_OUTPUT_NAMES[use.concept.outputs] for use in (ours, theirs))
                raise UnsoundStepError(
                    f"{outer.name} is about {wanted}, but {lemma.name} is about {found}"
                )
    if IID.of() in outer.hypotheses and any(use.concept.on_sample for use in lemma.hypotheses):
        raise UnsoundStepError(
            f"{lemma.name} is about a class defined by the points at hand, but {outer.name} needs"
            " one that is fixed before the sample is drawn; use a margin bound"
        )


def _compatibility(uses: tuple[Use[Hypothesis], ...], size: sympy.Expr) -> Iterator[Relational]:
    for first, second in permutations(uses, 2):
        if first.families[:1] == second.families[:1]:
            for condition in COMPATIBLE.get((first.concept, second.concept), ()):
                yield substitute(condition, {m: size, **first.values, **second.values})
