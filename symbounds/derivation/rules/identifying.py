"""Two bounds in one setting, where a name means one thing in both."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

import sympy

from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import fresh, in_order
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.opened import Opened, for_every_copy
from symbounds.statements import own
from symbounds.statements.concepts import OwnSupposition
from symbounds.statements.setting import WITH_CONFIDENCE
from symbounds.statements.statement import Statement
from symbounds.statements.view import concept_of, families_of, key_of
from symbounds.terms.from_sympy import as_real
from symbounds.terms.sorts import match, sort_of
from symbounds.terms.substitution import abstract, in_dependency_order, spine, substitute
from symbounds.terms.tree import IS_INTEGER, NATURAL, REAL, Term, Variable


def own_quantities(statement: Statement) -> frozenset[sympy.Symbol]:
    """The symbols for quantities that only the user's assumptions speak of."""
    return frozenset(s for s, use in statement.meanings.items() if use.concept == own.OWN)


class _InstantiatedBound:
    """An opened bound, and the term of each of its symbols as the bound is instantiated."""

    def __init__(self, step: Step) -> None:
        self.opened, self.terms = Opened.of(step), dict(step.reading.terms)

    def instantiate(self, values: Mapping[Variable, Term]) -> None:
        self.opened = self.opened.instantiated(values)
        self.terms = {symbol: substitute(term, values) for symbol, term in self.terms.items()}

    @property
    def is_own(self) -> bool:
        """Whether it speaks of any sample at all, and so can take another bound's."""
        return own.size in self.opened.variables


def identified(first: Step, second: Step) -> tuple[Opened, Opened, dict[sympy.Symbol, Term]]:
    """Both bounds about one sample, under one presentation, and what each symbol then stands for.

    A user's quantity becomes whatever the other bound has under its name.
    """
    ours, theirs = _InstantiatedBound(first), _InstantiatedBound(second)
    _keep_families_apart(ours, theirs)
    _share_sample(*((theirs, ours) if ours.is_own and not theirs.is_own else (ours, theirs)))
    for symbol in in_order(ours.terms.keys() & theirs.terms.keys()):
        _identify(symbol, ours, theirs)
    terms = {**theirs.terms, **ours.terms}
    for symbol, term in theirs.terms.items():
        if concept_of(term) and term not in terms.values():
            terms[fresh(symbol, terms)] = term
    names = {
        key_of(term): symbol.name for symbol, term in reversed(terms.items()) if concept_of(term)
    }
    shown = ours.opened.presentation.joined(theirs.opened.presentation, ours.opened.name)
    ranging = tuple(dict.fromkeys((*ours.opened.ranging, *theirs.opened.ranging)))
    sample = ours.opened.sample or theirs.opened.sample
    both = replace(ours.opened, presentation=replace(shown, names=names))
    return (
        replace(both, ranging=tuple(v for v in ranging if v != both.sample)),
        replace(theirs.opened, ranging=tuple(v for v in ranging if v != sample)),
        terms,
    )


def _keep_families_apart(ours: _InstantiatedBound, theirs: _InstantiatedBound) -> None:
    """One quantity under two names means that the user has two variables or classes in mind."""
    called = {key_of(term): symbol for symbol, term in ours.terms.items() if concept_of(term)}
    quantities = {symbol: term for symbol, term in theirs.terms.items() if concept_of(term)}
    renamed = (t for symbol, t in quantities.items() if called.get(key_of(t), symbol) != symbol)
    taken = {variable.owner for side in (ours, theirs) for variable in side.opened.variables}
    owners: dict[str, str] = {}
    for family in sorted({family for term in renamed for family in families_of(term)}):
        numbered = (f"{family.rstrip('0123456789')}{number}" for number in count(2))
        owners[family] = next(name for name in numbered if name not in {*taken, *owners.values()})
    values: dict[Variable, Term] = {}
    for old in in_dependency_order(theirs.opened.variables):
        sort = substitute(old.sort, values)
        if old.owner in owners:
            values[old] = Variable(old.name, sort, owners[old.owner])
        elif sort != old.sort and old in theirs.opened.ranging:
            values[old] = Variable(f"{old.name}{len(values)}", sort)
    theirs.instantiate(values)


def _share_sample(fixed: _InstantiatedBound, moving: _InstantiatedBound) -> None:
    pairs = [
        (getattr(moving.opened, part), getattr(fixed.opened, part))
        for part in ("law", "sample_at_hand")
    ]
    if not moving.is_own and any(this and that and this != that for this, that in pairs):
        sizes = [side.opened.sample_at_hand for side in (fixed, moving)]
        shown = [plain(fixed.opened.shown(as_real(s.sort.parts[1]))) for s in sizes if s]
        why = f"sizes {' and '.join(shown)}" if len(set(shown)) == 2 else "different laws"
        raise UnsoundStepError(
            f"{fixed.opened.name} and {moving.opened.name} are about samples of {why}"
        )
    values: dict[Variable, Term] | None = {}
    for pattern, term in (pair for pair in pairs if all(pair)):
        values = match(pattern, term, values) if values is not None else None
    if values is None or (fixed.opened.law and not fixed.opened.sample_at_hand):
        raise UnsoundStepError(
            f"{moving.opened.name} cannot be about the draws of {fixed.opened.name}"
        )
    moving.instantiate(values)


def _require_one_number(
    symbol: sympy.Symbol, assuming: _InstantiatedBound, other: _InstantiatedBound
) -> None:
    """An assumption that may fail has one chance of that, and not one for each member or copy."""
    samples = {side.opened.sample_at_hand for side in (assuming, other)}
    ranging = {*other.opened.ranging} - {*assuming.opened.ranging} - samples
    function = spine(assuming.terms[symbol])[0]
    may_fail = any(
        concept_of(term, OwnSupposition) and term.parts[0].is_a(WITH_CONFIDENCE)
        for term in assuming.opened.assumed
        if function in term.variables
    )
    if may_fail and (varying := ranging & other.terms[symbol].variables):
        each = " and ".join(
            sorted({v.name if v.sort in (NATURAL, REAL) else "member" for v in varying})
        )
        raise UnsoundStepError(
            f"{other.opened.name} has one {symbol} for each {each}, but {assuming.opened.name} may"
            f" fail, and so must be about a single number; assume it without a failure"
            f" probability, and the bound holds for each {each} that meets it"
        )


def _identify(symbol: sympy.Symbol, ours: _InstantiatedBound, theirs: _InstantiatedBound) -> None:
    """Two quantities of the catalogue that share a name stay apart, and one is numbered later."""
    terms = [side.terms[symbol] for side in (ours, theirs)]
    if as_real(terms[0]) == as_real(terms[1]):
        return
    orders = ((theirs, terms[1], ours, terms[0]), (ours, terms[0], theirs, terms[1]))
    for side, term, other, wanted in orders:
        if own.is_own(term):
            _require_one_number(symbol, side, other)
            function, sample = term.parts
            assert isinstance(sample, Variable)
            side.instantiate(dict([for_every_copy(function, abstract(sample, as_real(wanted)))]))
            return
    if all(map(concept_of, terms)):
        return
    for side, term, other, wanted in orders:
        is_free = term not in side.opened.ranging
        is_fixed = not other.opened.is_inner(wanted) or side.opened.likely is None
        if isinstance(term, Variable) and is_free and is_fixed and term.sort != NATURAL:
            whole = [IS_INTEGER(term)] * (sort_of(wanted) == NATURAL)
            side.opened = side.opened.assuming(without=whole)
            side.instantiate({term: as_real(wanted)})
            return
    names = f"{ours.opened.name} and {theirs.opened.name}"
    raise UnsoundStepError(f"{symbol} means different things in {names}; rename it in one")
