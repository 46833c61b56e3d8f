"""Reading a lemma in the setting of another bound, and whether the two can hold together."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, permutations, product

import sympy

from symbounds.catalog.steps.classes import COMPATIBLE
from symbounds.core.errors import UnsoundStepError
from symbounds.core.plain import plain
from symbounds.core.symbols import MEANINGS, fresh, in_order
from symbounds.derivation.refusals import require_single
from symbounds.derivation.rules.parameters import conditions_of_wholeness
from symbounds.derivation.steps import Step
from symbounds.derivation.tactics.consequences import Consequences
from symbounds.derivation.tactics.opened import Opened
from symbounds.statements.concepts import Hypothesis, Outputs, Supposition, Unproved
from symbounds.statements.setting import is_parameter
from symbounds.statements.statement import Statement
from symbounds.statements.view import concept_of, families_of, key_of
from symbounds.terms.from_sympy import as_natural, as_real
from symbounds.terms.matching import Bindings
from symbounds.terms.sorts import match
from symbounds.terms.substitution import (
    family_sort,
    in_dependency_order,
    spine,
    substitute,
    subterms,
)
from symbounds.terms.tree import NATURAL, Term, Variable

_OUTPUT_NAMES = {
    Outputs.SIGNS: "a class with values -1 and +1",
    Outputs.LOSSES: "a class of losses",
    Outputs.REAL: "a real-valued class",
    Outputs.SIGNS | Outputs.SCORES: "a class of classifiers",
}


def aligned(lemma: Step, outer: Step, target: Term, extended: Opened | None = None) -> Opened:
    """The lemma as a bound on the target: same class, same sample, and no clash of names.

    `extended` is the outer bound, if a rule has already given it more objects.
    """
    require_single(lemma.statement, f"substituting {lemma.statement.name}")
    ours, theirs = extended or Opened.of(outer), Opened.of(lemma)
    values = _matched(lemma, outer, target)
    if any(v not in values and v != theirs.sample_at_hand for v in theirs.ranging):
        raise UnsoundStepError(f"{theirs.name} ranges over choices that {ours.name} does not have")
    families = _family_names(theirs, ours, target)
    names = _symbol_names(lemma.statement, outer, families, target)
    added = {sympy.Symbol(v.name) for v in ours.variables - Opened.of(outer).variables}
    taken = {*added, *outer.statement.symbols, *lemma.statement.symbols, *names.values()}
    names |= {symbol: fresh(symbol, taken) for symbol in added & lemma.statement.symbols}
    indices = [index for index in ours.indices if index in _indices_in(target)]
    present = {spine(term)[0].spelling: term for term in _objects(ours)}  # type: ignore[attr-defined]
    whole: list[Term] = []
    for variable in in_dependency_order(theirs.variables - values.keys() - theirs.inner):
        sort = substitute(variable.sort, values)
        if is_parameter(variable):
            symbol = sympy.Symbol(variable.name)
            new = Variable(names.get(symbol, symbol).name, sort)
            if (same := outer.reading.terms.get(sympy.Symbol(new.name))) is not None:
                is_count = sort == NATURAL
                whole += conditions_of_wholeness(ours, same, as_real(same)) if is_count else []
                values[variable] = as_natural(as_real(same)) if is_count else as_real(same)
            else:
                values[variable] = own_for_each(new, indices)
        elif variable.owner:
            new = Variable(variable.name, sort, families[variable.owner])
            values[variable] = present.get(new.spelling) or own_for_each(new, indices)
    inner = theirs.instantiated(values).assuming(*whole)
    _require_fixed(inner, ours)
    quantities = {
        key_of(substitute(term, values)): names.get(symbol, symbol).name
        for symbol, term in lemma.reading.terms.items()
        if concept_of(term)
    }
    described = {
        s.name: lemma.statement.description(s.name) for s in names if s in lemma.statement.fixed
    }
    shown = replace(theirs.presentation, described=described | {**theirs.presentation.described})
    renamed = shown.renamed({before.name: after.name for before, after in names.items()})
    return replace(inner, presentation=replace(renamed, names=quantities))


def under_both(outer: Opened, lemma: Opened) -> Opened:
    """The outer bound under the assumptions of both, and in the names of both."""
    ours, theirs = outer.presentation, lemma.presentation
    name = f"{ours.name}+({theirs.name})" if "+" in theirs.name else f"{ours.name}+{theirs.name}"
    both = replace(outer.assuming(*lemma.assumed), presentation=ours.joined(theirs, name))
    needs_sample = lemma.sample_at_hand and not lemma.likely and not outer.sample_at_hand
    both = replace(both, ranging=(lemma.sample_at_hand, *both.ranging)) if needs_sample else both  # type: ignore[arg-type]
    return both.assuming(*compatible(outer, lemma))


def own_for_each(variable: Variable, indices: list[Term]) -> Term:
    """A variable of the same name that has a value for each copy, at the copy in hand."""
    sort = variable.sort
    for index in reversed(indices):
        assert isinstance(index, Variable)
        sort = family_sort(index, sort)
    return replace(variable, sort=sort)(*indices)


def _matched(lemma: Step, outer: Step, target: Term) -> Bindings:
    ours, theirs = Opened.of(outer), Opened.of(lemma)
    pairs = [(theirs.left, target)]
    size = lemma.reading.size or lemma.reading.terms.get(lemma.statement.size)
    is_free = size and outer.reading.size and not size.variables <= theirs.left.variables
    pairs += [(size, outer.reading.size)] if is_free else []  # type: ignore[list-item]
    samples = theirs.sample_at_hand, ours.sample_at_hand
    pairs += [samples] if all(samples) else []  # type: ignore[list-item]
    values: Bindings | None = {}
    for pattern, term in pairs:
        if (values := match(pattern, term, values)) is None:
            own, wanted = _difference(lemma.statement, outer, target)
            raise UnsoundStepError(
                f"{theirs.name} is stated for {plain(own)}, where {ours.name} has {plain(wanted)}"
            )
    return values or {}


def _difference(lemma: Statement, outer: Step, target: Term) -> tuple[sympy.Expr, sympy.Expr]:
    """A number in which the lemma's quantity differs from the target."""
    uses = (
        outer.statement.meanings[s] for s, term in outer.reading.terms.items() if term == target
    )
    wanted = (*next((use.arguments for use in uses), ()), outer.statement.size)
    pairs = list(zip((*lemma.meanings[lemma.left].arguments, lemma.size), wanted, strict=True))
    return next((pair for pair in pairs if pair[0] != pair[1] and not pair[0].is_Symbol), pairs[-1])


def _indices_in(target: Term) -> set[Term]:
    return {index for part in target.parts for index in spine(part)[1]}


def _objects(opened: Opened) -> Iterator[Term]:
    """The objects of the families, each at the copy in hand."""
    indices = set(opened.indices)
    for part in sorted({x for term in opened.stated for x in subterms(term)}, key=lambda x: x.size):
        head, arguments = spine(part)
        if isinstance(head, Variable) and head.owner and set(arguments) <= indices:
            yield part


def _family_names(lemma: Opened, outer: Opened, target: Term) -> dict[str, str]:
    names = dict(zip(families_of(lemma.left), families_of(target), strict=True))
    for name in sorted({variable.owner for variable in lemma.variables} - {"", *names}):
        taken = {*(variable.owner for variable in outer.variables), *names.values()}
        numbered = (f"{name[0]}{number}" for number in count(2))
        names[name] = next(n for n in numbered if n not in taken) if name in taken else name
    return names


def _symbol_names(
    lemma: Statement, outer: Step, families: dict[str, str], target: Term
) -> dict[sympy.Symbol, sympy.Symbol]:
    """New names for the lemma's quantities, and for parameters that describe another class."""
    old = outer.statement
    twice = (
        theirs.symbols & ours.symbols
        for theirs, ours in product(lemma.hypotheses, old.hypotheses)
        if tuple(map(families.get, theirs.families)) != ours.families
        and not isinstance(theirs.concept, Unproved)
    )
    gone = {symbol for symbol, term in outer.reading.terms.items() if term == target}
    clashing = set().union(*twice) | (lemma.symbols & set(old.meanings))
    clashing |= set(lemma.meanings) & (old.symbols | old.ranging)
    # One letter can mean two things, as the a of a range and the a at which a chain is cut.
    for symbol in {*lemma.fixed} & {*old.fixed, *old.uniform} - {lemma.size}:
        meanings = {each.description(symbol.name) for each in (lemma, old)}
        is_unusual = not meanings <= {*MEANINGS.values()} and not lemma.rests_on
        clashing |= {symbol} if is_unusual and len(meanings - {""}) == 2 else set()
    clashing -= gone & set(lemma.meanings) - {lemma.left}
    names: dict[sympy.Symbol, sympy.Symbol] = {}
    for symbol in in_order(clashing):
        names[symbol] = fresh(symbol, {*old.symbols, *old.ranging, *lemma.symbols, *names.values()})
    return names


def _require_fixed(lemma: Opened, outer: Opened) -> None:
    """A hypothesis cannot follow a choice that is made later, nor can a lemma that may fail."""
    numbers = {v for v in outer.ranging if is_parameter(v)}
    structural = [
        t for t in lemma.assumed if concept_of(t, Hypothesis) or concept_of(t, Supposition)
    ]
    tuned = [v for t in structural for v in t.variables & numbers if v not in outer.indices]
    if lemma.likely is not None:
        tuned += (v for v in lemma.likely.variables & numbers if v not in outer.indices)
    if tuned:
        raise UnsoundStepError(
            f"{lemma.name} needs a fixed {tuned[0]}, which {outer.name} leaves free"
        )
    is_one_event = lemma.likely is None or outer.law in (None, lemma.law)
    if not is_one_event or (lemma.likely and not outer.inner.isdisjoint(lemma.likely.variables)):
        raise UnsoundStepError(
            f"{lemma.name} may fail, so it must be substituted while {outer.name} is a single bound"
        )


def compatible(outer: Opened, lemma: Opened) -> Iterator[Term]:
    """The conditions under which the hypotheses of both can hold. Some never can."""
    ours, theirs = (
        [t for t in each.assumed if concept_of(t, Hypothesis)] for each in (outer, lemma)
    )
    for first, second in product(ours, theirs):
        outputs = [concept_of(term).outputs for term in (first, second)]
        if families_of(first)[:1] == families_of(second)[:1] and not outputs[0] & outputs[1]:
            wanted, found = map(_OUTPUT_NAMES.get, outputs)
            raise UnsoundStepError(
                f"{outer.name} is about {wanted}, but {lemma.name} is about {found}"
            )
    concepts = [concept_of(part) for term in outer.stated for part in subterms(term)]
    is_sampled = any(concept.presumes for concept in filter(None, concepts))
    if is_sampled and any(concept_of(term).on_sample for term in theirs):
        raise UnsoundStepError(
            f"{lemma.name} is about a class defined by the points at hand, but {outer.name} needs"
            " one that is fixed before the sample is drawn; use a margin bound"
        )
    pairs = permutations(dict.fromkeys(ours + theirs), 2)
    for (one, other, conditions), (first, second) in product(COMPATIBLE, pairs):
        values = match(one, first)
        if values is not None and (values := match(other, second, values)) is not None:
            for condition in (substitute(each, values) for each in conditions):
                if not condition.variables and not Consequences(()).prove(condition):
                    raise UnsoundStepError(
                        f"no class meets the hypotheses of both {outer.name} and {lemma.name}: that"
                        f" needs {plain(outer.shown(condition))}"
                    )
                yield condition
