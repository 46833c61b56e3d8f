"""One form for expressions that differ only by linearity.

What is constant leaves a sum, a mean or a supremum. A mean goes inside a sum, a product of
exponentials becomes the exponential of a sum, and an event about a supremum one about its members.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import sympy
from sympy import Add, Expr, Mul

from symbounds.intervals import build, power
from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, comparison_of
from symbounds.manuscript.elaboration.randomness import Randomness, drawn_by
from symbounds.manuscript.elaboration.step_atoms import (
    ANYWHERE,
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
    name,
    names_in,
    opened,
    parts_at,
    rebuilt,
    replaced,
    subexpressions,
    substituted,
)
from symbounds.manuscript.justification import vectors
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.manuscript.justification.spreading import (
    Test,
    common_factor,
    constant_terms,
    split,
    spread,
)

_PROBE = name("index", "@")


class Conventions(NamedTuple):
    """With `any_norm`, a norm without a subscript need not be that of the inner product.

    A supremum is taken as attained only where the link `has_maxima`: as atoms, the two are equal.
    A function of two points is taken for a metric only where the text `names_the_triangle`.
    The `learned` names are those that it says depend on the sample.
    """

    any_norm: bool
    has_maxima: bool
    names_the_triangle: bool
    learned: frozenset[Atom] = frozenset()

    def commute(self, outer: Atom, inner: Atom) -> bool:
        """Whether two means are over draws of which neither depends on the other."""
        if outer.parts[1] != 1 or inner.parts[1] != 1 or not (drawn_by(outer) and drawn_by(inner)):
            return False
        laws = [_law(outer), _law(inner)]
        is_indexed = any(is_a(law, Head.INDEX, Head.CALL) for law in laws)
        pairs = ((outer, inner), (inner, outer))
        is_learned = any(_draws_a_sample(one) and self._is_learned(other) for one, other in pairs)
        return names_in(laws[1]).isdisjoint(drawn_by(outer)) and not (is_indexed or is_learned)

    def _is_learned(self, mean: Atom) -> bool:
        """A posterior depends on the sample, and seldom shows it."""
        own = names_in(mean.parts[0]) | (drawn_by(mean) if not mean.bound else set())
        own |= {name("pi")} if mean.parts[0] == sympy.pi else set()
        return any(each in self.learned or each.letter in letters.POSTERIORS for each in own)


class NormalForm:
    """`positive` shows the sign of a coefficient. With `expands`, squares are multiplied out."""

    def __init__(
        self,
        sides: Sequence[Expr],
        randomness: Randomness,
        positive: Callable[[Expr], LinkStep | None],
        conventions: Conventions,
        *,
        expands: bool,
    ) -> None:
        self.randomness, self._positive, self.expands = randomness, positive, expands
        inside = [atom for side in sides for atom in all_atoms(side)]
        has_two = any(atom.is_a(Head.NORM) and atom.parts[1] == 2 for atom in inside)
        self.euclidean: Expr = sympy.Integer(2 if has_two or conventions.any_norm else 0)
        vectors_ = (part for atom in inside if atom.is_a(Head.NORM) for part in atom.parts[:1])
        cores = (core for vector in vectors_ for _, core in vectors.scaled(vector))
        if any(isinstance(c, Atom) and randomness.has(c.family, "matrix") for c in cores):
            self.euclidean = name("F")  # the 2-norm of a matrix is that of an operator
        self._has_maxima, self._commute = conventions.has_maxima, conventions.commute
        self._summed = {extent_of(atom) for atom in inside if atom.is_a(Head.SUM)}
        self._sized = {
            p.args[0] for s in sides for p in subexpressions(s) if isinstance(p, sympy.Abs)
        }
        self._known: dict[Expr, tuple[Expr, tuple[LinkStep, ...]]] = {}
        self._used: list[LinkStep] = []

    def __call__(self, expr: Expr) -> Expr:
        if expr not in self._known:
            outer, self._used = self._used, []
            try:
                value = self._atom(expr) if isinstance(expr, Atom) else self._arithmetic(expr)
                self._known[expr] = value, tuple(dict.fromkeys(self._used))
            finally:
                self._used = outer
        value, used = self._known[expr]
        self._used += used
        return value

    def signs_used(self, expr: Expr) -> tuple[LinkStep, ...]:
        """The signs of coefficients on which the normal form of an expression rests."""
        self(expr)
        return self._known[expr][1]

    def _is_positive(self, expr: Expr) -> bool:
        if expr.is_number:
            return bool(expr.is_positive)
        step = None if any(map(is_fresh, names_in(expr))) else self._positive(expr)
        self._used += [step] if step else []
        return step is not None

    def _modulus(self, expr: Expr) -> Expr:
        parts = (part for part in factors(expr) if not self._is_unit(part))
        return Mul(*(part if self._is_positive(part) else sympy.Abs(part) for part in parts))

    def _is_unit(self, expr: Expr) -> bool:
        is_member = is_a(expr, Head.NAME, Head.INDEX)
        return is_member and self.randomness.has(expr.family, "unit")

    def _arithmetic(self, expr: Expr) -> Expr:
        value = spread(mapped(expr, self), self.expands)
        for part in list(subexpressions(value)):
            if part.args and (simpler := self._simpler(part)) is not None:
                return self(replaced(value, part, simpler))
        return value

    def _simpler(self, part: Expr) -> Expr | None:
        base = part.args[0]
        if part.is_Pow and part.exp.is_Integer and self._is_unit(base):
            return base if part.exp % 2 else sympy.S.One
        if isinstance(part, sympy.Abs) and self._is_unit(base):
            return sympy.S.One
        if not (self.expands and isinstance(base, Atom)):
            return None
        if part.is_Pow and part.exp == 2 and base.is_a(Head.NORM):
            vector, subscript = base.parts
            if subscript == self.euclidean and (vector.is_Add or is_a(vector, Head.SUM)):
                return Atom(Head.INNER, "", (vector, vector, 0))
        if isinstance(part, sympy.log) and base.is_a(Head.PRODUCT):
            return Atom(Head.SUM, "", (base.parts[0], sympy.log(base.body)), base.bound)
        return None

    def _atom(self, atom: Atom) -> Expr:
        if atom.is_a(Head.NAME):
            return atom
        if atom.is_a(Head.OPAQUE) and atom.bound:
            return atom
        if atom.is_a(Head.SUPREMUM) and (over_parameters := _reparametrised(atom)) is not None:
            return self(over_parameters)
        if atom.bound or atom.is_a(Head.MEAN, Head.VARIANCE):
            return spread(self._binder(opened(atom, frozenset())))
        parts = tuple(map(self, atom.parts))
        match atom.head:
            case Head.NORM:
                is_of_a_law = parts[1] != 0 and self._has_random_scale(parts[0])
                own = vectors.norm(parts[0], parts[1], self._modulus)
                return atom.with_parts(*parts) if is_of_a_law else own
            case Head.INNER:
                value = vectors.inner(parts[0], parts[1], parts[2], self.euclidean)
                is_done = not any(each.is_a(Head.SUM) for each in atoms_in(value))
                return spread(value) if is_done else self(value)
            case Head.ORDERED:
                return vectors.ordered(parts)
            case Head.AT_MOST | Head.BELOW | Head.ZERO:
                return self._event(atom.with_parts(*parts))
        return atom.with_parts(*parts)

    def _has_random_scale(self, vector: Expr) -> bool:
        """A norm may be that of a random variable, which only a constant can leave."""
        scales = (atom for scale, _ in vectors.scaled(vector) for atom in atoms_in(scale))
        return any(self.randomness.has(a.family, "random") and not self._is_unit(a) for a in scales)

    def _event(self, event: Atom) -> Expr:
        gap = common_factor(event.body, lambda _: False)[1]
        gap = -gap if event.is_a(Head.ZERO) and gap.could_extract_minus_sign() else gap
        own = comparison_of(event := event.with_parts(gap))
        assert own is not None
        if own.truth is not None:
            return sympy.Integer(own.truth)
        extremes = [atom for atom in atoms_in(gap) if atom.is_a(Head.SUPREMUM)]
        if len(extremes) != 1 or event.is_a(Head.ZERO):
            return event
        scale = own.gap.coeff(extremes[0])
        if not scale.is_Rational or (own.gap - scale * extremes[0]).has(extremes[0]):
            return event
        # Some member exceeds a level just if the supremum does. To reach it, one must attain it.
        some = own if scale > 0 else own.negation
        extreme = opened(extremes[0], event.free)
        if scale == 0 or (some.sign == ">=" and not self.is_attained(extreme)):
            return event
        member = ZeroComparison(replaced(some.gap, extreme, extreme.body), some.sign).event
        exists = self(Atom(Head.SUPREMUM, "max", (extreme.parts[0], member), extreme.bound))
        return exists if scale > 0 else 1 - exists

    def is_attained(self, supremum: Atom) -> bool:
        """A maximum is, and so is a supremum over a set that the author sums over or counts."""
        is_finite = (ends := limits(supremum)) is not None and ends[1] != INFINITY
        is_maximum = supremum.label == "max" and (self._has_maxima or is_event(supremum))
        extent = supremum.parts[0]
        is_finite = is_finite or (
            is_a(extent, Head.HOLDS) and extent.label == "in" and extent.body in self._sized
        )
        return is_maximum or is_finite or extent_of(supremum) in self._summed

    def _binder(self, binder: Atom) -> Expr:
        if binder.is_a(Head.SUPREMUM) and is_event(binder.body):
            return self._exists(binder)
        outer = [part if is_event(part) else self(part) for part in binder.parts[:-1]]
        outer = [mapped(part, self) if is_event(part) else part for part in outer]
        binder = binder.with_parts(*outer, self(binder.body))

        def is_constant(expr: Expr) -> bool:
            return is_free_of(expr, binder.bound)

        match binder.head:
            case Head.SUM:
                return self._sum(binder, is_constant)
            case Head.PRODUCT:
                return self._product(binder, is_constant)
            case Head.SUPREMUM:
                fixed, rest = constant_terms(binder.body, is_constant)
                pairs = split(rest, is_constant, self._is_positive)
                rest = spread(Add(*(scale * core for scale, core in pairs)))
                scale, rest = common_factor(rest, lambda f: is_constant(f) and self._is_positive(f))
                return fixed + (scale * binder.with_body(rest) if rest != 0 else 0)
            case Head.VARIANCE:
                return self._variance(binder)
            case Head.MEAN:
                pairs = split(binder.body, self._fixed_under(binder), self._is_positive)
                return Add(*(scale * self._mean(binder.with_body(core)) for scale, core in pairs))
        pairs = split(binder.body, is_constant, self._is_positive)
        width = size_of(binder)
        if width is None and len(pairs) > 1:
            return binder  # the parts of an improper integral may diverge
        wholes = (width if core == 1 and width else binder.with_body(core) for _, core in pairs)
        return Add(*(scale * whole for (scale, _), whole in zip(pairs, wholes, strict=True)))

    def _fixed_under(self, mean: Atom) -> Test:
        return lambda expr: self.randomness.is_fixed(expr, mean)

    def _exists(self, binder: Atom) -> Expr:
        body = mapped(binder.body, self)
        if own := comparison_of(1 - body):
            body = self(own.negation.event) if own.sign != "=" else body
        extent = mapped(binder.parts[0], self)
        return body if is_free_of(body, binder.bound) else binder.with_parts(extent, body)

    def _sum(self, total: Atom, is_constant: Test, *, swaps: bool = True) -> Expr:
        if (left_out := _left_out(total)) is not None:
            whole = total.with_parts(left_out[0], total.body)
            return self(whole - parts_at(whole, [left_out[1]])[-1])
        size, pairs = size_of(total), split(total.body, is_constant, self._is_positive)
        is_endless = (ends := limits(total)) is not None and ends[1] == INFINITY
        cores = {core for _, core in pairs}
        if is_endless and any(_next_term(total, core) in cores for core in cores):
            return total  # the parts of a telescope diverge unless its terms tend to 0
        found = []
        for scale, core in pairs:
            own = total.with_body(core)
            whole = size if core == 1 and size is not None else self._swapped(own) if swaps else own
            found.append(scale * whole)
        return Add(*found)

    def _swapped(self, total: Atom) -> Expr:
        """Of the two orders of a double sum, the one that is spelled first."""
        inner = [part for part in factors(total.body) if is_a(part, Head.SUM)]
        if len(inner) != 1 or not names_in(inner[0].parts[0]).isdisjoint(total.bound):
            return total
        other = opened(inner[0], total.free.union(total.bound))
        inside = total.with_body(spread(total.body / inner[0] * other.body))
        inside = self._sum(inside, lambda expr: is_free_of(expr, total.bound), swaps=False)
        swapped = other.with_body(spread(inside))
        is_plain = not swapped.body.is_Add and swapped.body.as_coeff_Mul()[0] == 1
        return swapped if is_plain and swapped.name < total.name else total

    def _product(self, whole: Atom, is_constant: Test) -> Expr:
        size, found = size_of(whole), []
        body = whole.body
        if body.is_Add:
            scale, rest = common_factor(body, lambda _: True)
            parts = (*factors(scale), rest)
        else:
            parts = factors(body)
        for part in parts:
            base, exponent = part.as_base_exp()
            if is_constant(part) and size is not None:
                found.append(power(part, size))
            elif isinstance(part, sympy.exp):
                total = Atom(Head.SUM, "", (whole.parts[0], exponent), whole.bound)
                found.append(build(sympy.exp, self(total)))
            elif exponent.is_Integer and not is_constant(part):
                found.append(whole.with_body(base) ** exponent)
            else:
                found.append(whole.with_body(part))
        return Mul(*found)

    def _mean(self, mean: Atom) -> Expr:
        core = mean.body
        if core == 1:
            return core
        sums = [part for part in factors(core) if is_a(part.as_base_exp()[0], Head.SUM)]
        if sums and (sums[0] == core or self.expands):
            total, exponent = sums[0].as_base_exp()
            if exponent in (1, 2) and self.randomness.is_fixed(_range_names(total), mean):
                total = opened(total, mean.free.union(mean.bound))
                return self(total.with_body(mean.with_body(core / total * total.body)))
        if isinstance(core, Atom) and core.is_a(Head.MEAN) and self._commute(mean, core):
            inner = opened(core, mean.free.union(mean.bound))
            laws = (
                (e, drawn_by(b)) for a, b in permutations((mean, inner)) for e in names_in(_law(a))
            )
            is_tied = any(self.randomness.may_rest_on(*pair) for pair in laws)
            if _rank(inner) < _rank(mean) and not is_tied:
                return self(inner.with_body(mean.with_body(inner.body)))
        return mean

    def _variance(self, variance: Atom) -> Expr:
        is_fixed = self._fixed_under(variance)
        scale, rest = common_factor(constant_terms(variance.body, is_fixed)[1], is_fixed)
        if rest == 0:
            return rest
        rest = -rest if rest.could_extract_minus_sign() else rest
        if not self.expands:
            return scale**2 * variance.with_body(rest)
        mean = Atom(Head.MEAN, variance.label, variance.parts, variance.bound)
        return self(scale**2 * (mean.with_body(rest**2) - mean.with_body(rest) ** 2))


def is_free_of(expr: Expr, variables: Sequence[Atom]) -> bool:
    r"""Whether it surely does not depend on bound variables. `\bar f` may depend on f."""
    letters = {variable.letter for variable in variables if variable.marks[:-1] == []}
    return not any(
        each in variables or (each.letter in letters and {"bar", "tilde"} & set(each.marks))
        for each in names_in(expr)
    )


def size_of(binder: Atom) -> Expr | None:
    """The number of terms of a finite sum, or the width of a finite integral."""
    extent = binder.parts[0]
    if binder.is_a(Head.INTEGRAL):
        size = binder.parts[1] - extent
    elif ends := limits(binder):
        size = ends[1] - ends[0] + 1
    elif is_a(extent, Head.HOLDS) and extent.label == "in" and extent.parts[:1] == binder.bound:
        return sympy.Abs(extent.parts[1])
    else:
        return None
    return None if INFINITY in names_in(size) else size


def presumed_of(binder: Atom) -> Iterator[ZeroComparison]:
    """That its range does not run backwards, and holds any index that it leaves out."""
    left_out = _left_out(binder) if binder.is_a(Head.SUM) else None
    ends = limits(binder.with_parts(left_out[0], binder.body) if left_out else binder)
    if ends and INFINITY not in names_in(ends[1] - ends[0]):
        gaps = (left_out[1] - ends[0], ends[1] - left_out[1]) if left_out else ()
        yield from (ZeroComparison(gap, ">=") for gap in (ends[1] - ends[0] + 1, *gaps))


def extent_of(binder: Atom) -> tuple[Expr, ...]:
    """What two binders share if they run over the same things."""
    probes = [name(_PROBE.letter, f"@{at}") for at in range(len(binder.bound))]
    values = dict(zip(binder.bound, probes, strict=True))
    return len(probes), *(substituted(part, values) for part in binder.parts[:-1])


def _reparametrised(supremum: Atom) -> Atom | None:
    """A supremum over a class that is given by a formula, as one over the formula's parameter."""
    extent = supremum.parts[0]
    members = extent.parts[1] if is_a(extent, Head.HOLDS) and extent.label == "in" else None
    if members is None or not is_a(members, Head.OPAQUE) or not members.bound:
        return None
    taken = supremum.free.union(supremum.bound, members.bound)
    values = opened(members.body, taken.union(*(each.free for each in all_atoms(supremum))))

    def change(atom: Atom) -> Expr | None:
        is_member = atom.is_a(Head.CALL) and atom.parts[:-1] == supremum.bound
        return substituted(values.body, {members.bound[0]: atom.body}) if is_member else None

    body = rebuilt(supremum.body, change)
    is_gone = names_in(body).isdisjoint(supremum.bound) and extent.parts[:1] == supremum.bound
    return values.with_body(body) if is_gone else None


def _next_term(total: Atom, term: Expr) -> Expr:
    return substituted(term, {total.bound[0]: total.bound[0] + 1})


def _range_names(total: Atom) -> Expr:
    return Add(*names_in(total.parts[0]).difference(total.bound))


def _left_out(total: Atom) -> tuple[Expr, Expr] | None:
    r"""For a sum over `j \ne i`, the whole range and the index that is left out."""
    parts = factors(total.parts[0])
    for part in parts:
        own = comparison_of(1 - part)
        if own and own.sign == "=" and len(parts) <= 2 and own.gap.coeff(total.bound[0]) in (1, -1):
            other = total.bound[0] - own.gap / own.gap.coeff(total.bound[0])
            if is_a(other, Head.NAME):
                return total.parts[0] / part if len(parts) == 2 else ANYWHERE, other
    return None


def _draws_a_sample(mean: Atom) -> bool:
    return any(each.letter in ("S", "D") for each in drawn_by(mean))


def _law(mean: Atom) -> Expr:
    return mean.parts[0] if mean.bound else mean.parts[0].parts[0]


def _rank(mean: Atom) -> str:
    return str(Atom(Head.OPAQUE, "", mean.parts[:1]).name)
