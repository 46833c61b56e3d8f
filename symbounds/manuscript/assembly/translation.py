"""The elaborated formulas of one proof as terms.

Every object is a real number. A name is a variable, and a random one is a function of the outcome
of each mean that may vary it. Indexing, calling and whatever is opaque are functions about which
nothing is assumed. A vector has a coordinate for each member of a finite set.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

import sympy
from sympy import Expr

from symbounds.catalog.vocabulary import link_terms as w
from symbounds.manuscript.assembly.context import Ledger, function_of
from symbounds.manuscript.assembly.equations import NotAssembledError
from symbounds.manuscript.assembly.operand_layout import OperandLayout, spelling
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.randomness import Randomness, drawn_by
from symbounds.manuscript.elaboration.step_atoms import (
    ANYWHERE,
    AVERAGES,
    INFINITY,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    is_a,
    is_event,
    is_fresh,
    limits,
    mapped,
    names_in,
    opened,
)
from symbounds.manuscript.justification.linear_form import is_free_of
from symbounds.manuscript.justification.vectors import scaled
from symbounds.terms.logic import EQUAL, NOT, conjunction
from symbounds.terms.sorts import sort_of
from symbounds.terms.substitution import apply, fresh, function_sort, spine
from symbounds.terms.tree import (
    ABOVE,
    AT_LEAST,
    AT_MOST,
    BELOW,
    CALL,
    DIFFERENT,
    PROPOSITION,
    REAL,
    Number,
    Term,
    Variable,
)

ZERO = Number(0)
COORDINATES = Variable("coordinates", w.SET)
COORDINATE = Variable("coordinate", w.FAMILY)
MEMBERS = Variable("members", function_sort(REAL, w.SET))
SOME_SET = Variable("some_set", w.SET)
NORM = Variable("norm", function_sort(REAL, w.FUNCTIONAL))
INTEGRAL = Variable("integral", function_sort(REAL, REAL, w.FUNCTIONAL))
INTEGRABLE = Variable("integrable", function_sort(REAL, REAL, w.ADMISSION))
IMPROPER = Variable("integral_from", function_sort(REAL, w.FUNCTIONAL))
IMPROPERLY_INTEGRABLE = Variable("integrable_from", function_sort(REAL, w.ADMISSION))
_FIXED = (
    *(COORDINATES, COORDINATE, MEMBERS, SOME_SET, NORM),
    *(INTEGRAL, INTEGRABLE, IMPROPER, IMPROPERLY_INTEGRABLE),
)
_SIGNS = {"=": EQUAL, ">=": AT_LEAST, ">": ABOVE, "!=": DIFFERENT}
_EVENTS = {Head.AT_MOST: AT_MOST, Head.BELOW: BELOW, Head.ZERO: EQUAL}


@dataclass(frozen=True)
class Bindings:
    """The term for each bound name, and for the outcome of each kind of mean that was entered."""

    values: Mapping[Hashable, Term] = field(default_factory=dict)

    def given(self, more: Mapping[Hashable, Term]) -> "Bindings":
        return Bindings({**self.values, **more})


def kind_of(mean: Atom) -> tuple[str, ...]:
    """What the means over one draw share, wherever they stand."""
    drawn = sorted(re.sub(r" @\d+", "", each.label) for each in drawn_by(mean))
    law = sorted(each.letter for each in names_in(mean.parts[0]) if not is_fresh(each))
    return mean.label, str(is_event(mean.parts[1])), *drawn, "~", *law


class Translation:
    """`admits` has the class of integrable variables of each mean, and `kind_under` its kind.

    `maxima` has the sets over which the text takes a supremum to be attained, and `counts` the
    names that are limits of a range. The first argument of those in `named_first` is a name, and
    no number.
    """

    def __init__(self, formulas: Iterable[Expr], randomness: Randomness, ledger: Ledger) -> None:
        self.randomness, self._ledger, self.layout = randomness, ledger, OperandLayout()
        self.named_first: set[Term] = set()
        self.admits: dict[Term, Variable] = {}
        self._units: set[tuple[Term, int]] = set()
        self.kind_under: dict[Term, tuple[str, ...]] = {}
        self.maxima: set[Term] = set()
        self.counts: set[Term] = set()
        formulas = list(formulas)
        self._totals = {name for each in formulas for name in _made_of_their_members(each)}
        inside = list(dict.fromkeys(atom for each in formulas for atom in all_atoms(each)))
        self._means = [opened(atom, frozenset()) for atom in inside if atom.is_a(*AVERAGES)]
        has_two = any(atom.is_a(Head.NORM) and atom.parts[1] == 2 for atom in inside)
        has_inner = any(atom.is_a(Head.INNER) for atom in inside)
        self._euclidean = {2, 0} if has_inner and not has_two else {2}
        self._variables: dict[Hashable, Variable] = {each: each for each in _FIXED}
        self._indexing: set[Term] = set()
        self._atoms: dict[Hashable, Term] = {}
        self._kinds = cache(self._kinds_that_vary)

    def claim(self, claim: ZeroComparison, at: Bindings) -> Term:
        return _SIGNS[claim.sign](self.number(claim.gap, at), ZERO)

    def number(self, expr: Expr, at: Bindings) -> Term:
        if isinstance(expr, Atom):
            return self._atom(expr, at)
        if INFINITY in atoms_in(expr):
            raise NotAssembledError("the lemmas know no arithmetic with infinity")
        return self._arithmetic(expr, lambda atom: self._atom(atom, at))

    def _arithmetic(self, expr: Expr, meaning: Callable[[Atom], Term]) -> Term:
        """In an order that does not depend on the names of bound variables."""
        return self.layout.term(mapped(expr, lambda atom: self.layout.symbol(meaning(atom))))

    def vector(self, expr: Expr, at: Bindings, coordinate: Term) -> Term:
        """One coordinate of a vector."""
        cores: dict[Expr, Term] = {}
        total = sympy.S.Zero
        for scale, core in scaled(expr):
            stand_in = Atom(Head.OPAQUE, "coordinate", (core,))
            cores[stand_in] = self._core(core, at, coordinate)
            total += scale * stand_in
        return self._arithmetic(total, lambda atom: cores.get(atom) or self._atom(atom, at))

    def _core(self, core: Expr, at: Bindings, coordinate: Term) -> Term:
        if not is_a(core, Head.SUM, Head.MEAN):
            return COORDINATE(self.number(core, at), coordinate)
        variable = self.local_for(core)
        body = self.vector(core.body, self.inside(core, at, variable), coordinate)
        return self.functional(core, at)(function_of(variable, body))

    def is_unit(self, term: Term) -> bool:
        """Whether the text makes it 1 or -1, at whatever index or outcome."""
        return self._family(term) in self._units

    def _family(self, term: Term) -> tuple[Term, int]:
        """The name that a term indexes, and how many times it does."""
        head, arguments = spine(term)
        if head not in self._indexing:
            return head, 0
        name, depth = self._family(arguments[0])
        return name, depth + 1

    def local_for(self, binder: Atom) -> Variable:
        return self._ledger.local(_spelled(binder.bound[0].letter) if binder.bound else "w")

    def inside(self, binder: Atom, at: Bindings, variable: Term) -> Bindings:
        """The bindings under a binder, where its variable or its outcome is this one."""
        bound: dict[Hashable, Term] = dict.fromkeys(binder.bound, variable)
        if len(bound) > 1:
            if not binder.is_a(*AVERAGES):
                raise NotAssembledError("no lemma covers a supremum over a pair")
            parts = (self._function(("part", k), "part", 1) for k in range(len(bound)))
            bound = {name: part(variable) for name, part in zip(bound, parts, strict=True)}
        return at.given({**bound, kind_of(binder): variable} if binder.is_a(*AVERAGES) else bound)

    @property
    def kinds(self) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(map(kind_of, self._means)))

    def outcome(self, kind: tuple[str, ...], at: Bindings) -> Term:
        return at.values.get(kind) or self._variable(kind, "outcome", REAL)

    def _variable(self, key: Hashable, name: str, sort: Term) -> Variable:
        if key not in self._variables:
            self._variables[key] = fresh(Variable(_spelled(name), sort), self._variables.values())
        return self._variables[key]

    def _function(self, key: Hashable, name: str, arity: int, sort: Term = REAL) -> Variable:
        return self._variable((key, arity), name, function_sort(*[REAL] * arity, sort))

    def _kinds_that_vary(self, name: Atom) -> list[tuple[str, ...]]:
        def varies(mean: Atom) -> bool:
            is_its_law = name in names_in(mean.parts[0]) and name not in drawn_by(mean)
            return not is_its_law and not self.randomness.is_fixed(name, mean)

        return list(dict.fromkeys(map(kind_of, filter(varies, self._means))))

    def _atom(self, atom: Atom, at: Bindings) -> Term:
        seen = (pair for pair in at.values.items() if pair[0] in atom.free or _is_kind(pair[0]))
        key = atom, frozenset(seen)
        if key not in self._atoms:
            self._atoms[key] = self._new_atom(atom, at)
        term = self._atoms[key]
        if atom.is_a(Head.NAME, Head.INDEX) and self.randomness.has(atom.family, "unit"):
            self._units.add(self._family(term))
        if atom.is_a(Head.SUPREMUM) and atom.label == "max":
            self.maxima.add(term.parts[0].parts[0])
        return term

    def _new_atom(self, atom: Atom, at: Bindings) -> Term:
        match atom.head:
            case Head.NAME if atom in at.values:
                return at.values[atom]
            case Head.NAME:
                outcomes = [self.outcome(kind, at) for kind in self._kinds(atom)]
                return self._function(atom, atom.label, len(outcomes))(*outcomes)
            case Head.AT_MOST | Head.BELOW | Head.ZERO | Head.BETWEEN | Head.HOLDS:
                return w.INDICATOR(self.event(atom, at))
            case Head.NORM:
                return self.functional(atom, at)(self.coordinates(atom.parts[0], at))
            case Head.INNER if atom.parts[2] == 0:
                k = self._ledger.local("k")
                first, second = sorted(
                    (self.vector(p, at, k) for p in atom.parts[:2]), key=spelling
                )
                return w.SUM_OVER(COORDINATES)(function_of(k, first * second))
            case Head.SUM | Head.PRODUCT | Head.SUPREMUM | Head.INTEGRAL | Head.MEAN:
                return self.functional(atom, at)(self.body(atom, at))
            case Head.VARIANCE:
                mean, body, x = self.functional(atom, at), self.body(atom, at), self.local_for(atom)
                return mean(function_of(x, (apply(body, x) - mean(body)) ** 2))
        return self._unknown_binder(atom, at) if atom.bound else self._applied(atom, at, REAL)

    def _unknown_binder(self, atom: Atom, at: Bindings) -> Term:
        """Such as a class that is given by a formula. The last 0 keeps it from passing as a sum."""
        variables = [self._ledger.local(_spelled(each.letter)) for each in atom.bound]
        inside = at.given(dict(zip(atom.bound, variables, strict=True)))
        parts = [self.number(part, inside) for part in atom.parts]
        for variable in reversed(variables):
            parts = [function_of(variable, part) for part in parts]
        sort = function_sort(*map(sort_of, parts), REAL, REAL)
        return self._variable((atom.head, atom.label, sort), "opaque", sort)(*parts, ZERO)

    def _applied(self, atom: Atom, at: Bindings, sort: Term) -> Term:
        name = "sub" if atom.is_a(Head.INDEX) and atom.label == "_" else atom.head.value
        function = self._function((atom.head, atom.label), name, len(atom.parts), sort)
        self.named_first.update([function] * atom.is_a(Head.INDEX, Head.CALL))
        self._indexing.update([function] * atom.is_a(Head.INDEX))
        values = [self.number(part, at) for part in atom.parts]
        if atom.is_a(Head.INDEX) and atom.parts[0] in self._totals - at.values.keys():
            outcomes = spine(values[0])[1]
            family = self._function(("terms", atom.parts[0]), "terms", len(outcomes))
            values[0] = family(*outcomes)
        return function(*values)

    def coordinates(self, vector: Expr, at: Bindings) -> Term:
        k = self._ledger.local("k")
        return function_of(k, self.vector(vector, at, k))

    def body(self, binder: Atom, at: Bindings) -> Term:
        """As a function of the bound variable or the outcome."""
        variable = self.local_for(binder)
        return function_of(variable, self.number(binder.body, self.inside(binder, at, variable)))

    def functional(self, atom: Atom, at: Bindings) -> Term:
        """What a binder or a norm does to its body."""
        if atom.is_a(*AVERAGES):
            return self._mean(atom, at)
        if atom.is_a(Head.NORM):
            is_length = atom.parts[1] in self._euclidean
            return w.LENGTH_OVER(COORDINATES) if is_length else NORM(self.number(atom.parts[1], at))
        if atom.is_a(Head.INTEGRAL):
            first, last = atom.parts[:2]
            if last == INFINITY:
                return IMPROPER(self.number(first, at))
            return INTEGRAL(self.number(first, at), self.number(last, at))
        over = {Head.SUM: w.SUM_OVER, Head.PRODUCT: w.PRODUCT_OVER, Head.SUPREMUM: w.SUP_OVER}
        return over[atom.head](self.members(atom, at))

    def _mean(self, mean: Atom, at: Bindings) -> Term:
        """A function of its law and its condition. Neither varies with its own outcome."""
        subscript, given = mean.parts[:2]
        is_listed = is_a(subscript, Head.OPAQUE) and subscript.label == "over"
        law, drawn = (subscript.parts[0], subscript.parts[1:]) if is_listed else (subscript, ())
        indexed = [each.body for each in drawn if is_a(each, Head.INDEX)]
        outside = replace(at, values={k: v for k, v in at.values.items() if k != kind_of(mean)})
        shown = [*[law] * (law != 0), *indexed, *[given] * (not is_event(given))]
        values = [self.number(each, outside) for each in shown]
        values += [self.body(mean.with_body(given), at)] if given != 1 else []
        names = tuple(each.family if is_a(each, Head.INDEX) else each for each in drawn)
        key = mean.label, bool(mean.bound), law != 0, names, given != 1, len(shown)
        sorts = [sort_of(each) for each in values]
        functional = self._variable(("mean", key), "E", function_sort(*sorts, w.FUNCTIONAL))
        admission = function_sort(*sorts, w.ADMISSION)
        self.admits[functional] = self._variable(("admits", key), "has_mean", admission)
        self.kind_under[functional] = kind_of(mean)
        return functional(*values)

    def members(self, binder: Atom, at: Bindings) -> Term:
        """The set that a sum, product or supremum runs over."""
        extent = binder.parts[0]
        if ends := limits(binder):
            return self._range(*ends, at)
        if extent == ANYWHERE:
            return SOME_SET
        is_in = is_a(extent, Head.HOLDS) and extent.label == "in"
        if is_in and extent.parts[:1] == binder.bound and is_free_of(extent.body, binder.bound):
            return MEMBERS(self.number(extent.body, at))
        variable = self.local_for(binder)
        inside = self.inside(binder, at, variable)
        conditions = sorted((self.event(part, inside) for part in factors(extent)), key=spelling)
        sets = [each for each in conditions if each.is_a(CALL) and each.parts[1] == variable]
        if not sets and not binder.is_a(Head.SUPREMUM):
            sets = [SOME_SET(variable)]  # nobody sums over all the reals that meet a condition
        return function_of(variable, conjunction(dict.fromkeys((*sets, *conditions))))

    def _range(self, first: Expr, last: Expr, at: Bindings) -> Term:
        ends = [self.number(end, at) for end in (first, last)[: 1 + (last != INFINITY)]]
        self.counts.update(end for end in ends if isinstance(end, Variable) and not end.owner)
        return (w.INTEGERS_BETWEEN if ends[1:] else w.INTEGERS_FROM)(*ends)

    def event(self, event: Expr, at: Bindings) -> Term:
        """The proposition that an indicator is 1."""
        if isinstance(event, Atom) and event.head in _EVENTS:
            return _EVENTS[event.head](self.number(event.body, at), ZERO)
        if is_a(event, Head.BETWEEN):
            index, first, last = event.parts
            return self._range(first, last, at)(self.number(index, at))
        if is_a(event, Head.HOLDS) and event.label == "in":
            return MEMBERS(*(self.number(part, at) for part in reversed(event.parts)))
        if is_a(event, Head.HOLDS):
            return self._applied(event, at, PROPOSITION)
        if is_a(1 - event, *_EVENTS, Head.BETWEEN, Head.HOLDS):
            return NOT(self.event(1 - event, at))
        return EQUAL(self.number(event, at), Number(1))


def _made_of_their_members(formula: Expr) -> Iterator[Atom]:
    """The X of `X - sum X_i`. With one name for both, each X_i would be a function of the sum."""
    sums = (atom for atom in atoms_in(formula) if atom.is_a(Head.SUM))
    indexed = {a.parts[0] for total in sums for a in all_atoms(total) if a.is_a(Head.INDEX)}
    return (atom for atom in atoms_in(formula) if atom.is_a(Head.NAME) and atom in indexed)


def _is_kind(key: Hashable) -> bool:
    return isinstance(key, tuple)


def _spelled(label: str) -> str:
    """Only a hint for the reader: the printer rebuilds every name from safe characters."""
    return "_".join(re.findall(r"[A-Za-z0-9]+", label))[:24] or "x"
