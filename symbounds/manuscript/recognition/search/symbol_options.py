"""What each symbol of a theorem may be in the author's formula, and how likely that is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import islice

import sympy

from symbounds.core.symbols import a, m
from symbounds.latex.read import read_expression
from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import Claim
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.context.setting_facts import BY_ITS_MOMENTS
from symbounds.manuscript.recognition.notation import Habit
from symbounds.manuscript.recognition.search.range_options import RangeOptions
from symbounds.manuscript.recognition.search.role_option import (
    LEFT_OUT,
    RESHAPED,
    UNUSUAL,
    USUAL,
    Option,
    doubled,
    missing,
    single,
)
from symbounds.manuscript.recognition.search.templates import Template
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, BoundAtom, Subject
from symbounds.manuscript.recognition.symbols.written_laws import as_normal
from symbounds.statements.concepts import Role

_X = sympy.Symbol("x")
_SEVERAL_DIMENSIONS = "the text gives several VC dimensions, and this one may be of another class"
# The kind of fact that overrules the others about a parameter.
_SUREST = {"beta": "label", "sigma": BY_ITS_MOMENTS}
_COMMON = {"m", "n", "N", "d", *notation.LEVELS, *notation.ACCURACIES}


@cache
def _form(text: str) -> sympy.Expr:
    return read_expression(text, {_X: "x", m: "m"}).expr.xreplace({m: SIZE})


@cache
def _key(symbol: sympy.Symbol, template: Template) -> tuple[str, Role | None]:
    """Where the symbol's habits are listed, and its role if it is a quantity."""
    owners = (use for use in template.statement.hypotheses if symbol in use.symbols)
    keys = (f"{use.concept.name}.{symbol.name}" for use in owners)
    use = template.statement.meanings.get(symbol)
    return next(
        (k for k in keys if k in notation.HABITS), symbol.name
    ), use.concept.role if use else None


@dataclass(eq=False)
class Options:
    """The options for one claim, whose atoms that still need a role are `free`."""

    claim: Claim
    setting: Setting
    free: list[BoundAtom]

    def __post_init__(self) -> None:
        self._known: dict[object, list[Option]] = {}
        self._symbols = {atom.symbol for atom in self.free}
        as_width = partial(self._likeness, name="b", habit=notation.WIDTHS)
        self._ranges = RangeOptions(self.claim, self.setting, self.free, as_width)

    def of(self, symbol: sympy.Symbol, template: Template) -> list[Option]:
        """The options for a symbol, cheapest first. Those for `a` bind `b` too."""
        key, role = _key(symbol, template)
        is_lemma = (
            symbol.name == "L"
            and template.statement.failure is None
            and len(template.theorems) == 1
        )
        if symbol == m and template.is_of_one and self.is_single:
            return sorted([single(m, sympy.S.One, USUAL / 2), *self._sizes], key=lambda o: o.cost)
        if symbol == template.centre and (true := self.claim.subject.true):
            return [single(symbol, true.symbol)]
        if symbol == a and not any(cue.ranges for cue in template.hypothesis_cues):
            hinted = [single(symbol, value) for value in self.hinted("a")]
            return hinted or [
                single(a, atom.symbol, USUAL) for atom in self.free if atom.letter == "a"
            ]
        is_own = role in (Role.WIDTHS, Role.OTHER) or symbol.name == "variance"
        whole = (key, role, is_lemma, is_own and template)
        if whole not in self._known:
            found = self._find(symbol, key, role, template, is_lemma)
            cheapest: dict[object, Option] = {}
            for option in sorted(found, key=lambda option: option.cost):
                cheapest.setdefault(option.values, option)
            self._known[whole] = list(cheapest.values())
        return self._known[whole]

    @cached_property
    def is_single(self) -> bool:
        """Whether the subject may be one variable, and no mean or sum of several."""
        subject = self.claim.subject
        is_bare = subject.scale in ("", "function") and not self.hinted("m")
        return is_bare or any(is_variance_of(atom, subject) for atom in self.free)

    @cached_property
    def _sizes(self) -> list[Option]:
        """Those of a subject that may be one variable, which only the plainest letters give."""
        habit = replace(notation.HABITS["m"], letters=notation.PLAIN_SIZES)
        return [o for o in self._parameter(m, habit) if not o.lost and o.cost < UNUSUAL]

    def _find(
        self, symbol: sympy.Symbol, key: str, role: Role | None, template: Template, is_lemma: bool
    ) -> Iterator[Option]:
        if role is Role.WIDTHS:
            # In a sum over K episodes of H steps, H may also bound each term.
            counts = (count.free_symbols for count in self.hinted("m") if count.is_Mul)
            shared = frozenset().union(*counts)
            widths = self._ranges.squared_widths(symbol, template)
            yield from (replace(option, borrows=shared) for option in widths)
        elif role is Role.OTHER:
            yield from self._other_quantity(symbol, template)
        elif role is not None:
            is_doubled = role is Role.GROWTH and self.claim.subject.doubles("N")
            yield from (doubled(o) if is_doubled else o for o in self._quantity(symbol, role))
        elif template.is_limited and symbol.name == "V":
            yield from (single(symbol, limit) for limit in [self.claim.subject.limit] if limit)
        elif symbol == a:
            yield from self._ranges.ends()
        elif (ordered := self.setting.ordered(symbol.name)) is not None:
            yield single(symbol, ordered)
        else:
            if symbol.name == "variance" and "mean_and_variance" in template.hypotheses:
                yield from self._largest_variance(symbol)
            if key == "box_target.d" and (dimension := self._dimension_of_boxes()) is not None:
                yield single(symbol, dimension, stated=True)
                return
            habit = notation.HABITS.get(key, Habit())
            if is_lemma:
                habit = replace(habit, forms=("x", "1/x"))
            is_doubled = self.claim.subject.doubles(symbol.name)
            yield from (doubled(o) if is_doubled else o for o in self._parameter(symbol, habit))

    def _dimension_of_boxes(self) -> sympy.Expr | None:
        """That of the stated space, or else 2 for rectangles and 1 for intervals."""
        context = self.setting.context
        for fact in islice(context.facts_in_force("n"), 1):
            return next(iter(self.setting.lowered(fact.source, fact.nodes) or ()), None)
        if context.speaks_of("rectangle"):
            return sympy.Integer(2)
        return sympy.S.One if "interval" in context.text else None

    def _largest_variance(self, symbol: sympy.Symbol) -> Iterator[Option]:
        """A quarter of the squared width of a stated range, where the draws are averaged."""
        is_of_draws = self.claim.subject.scale in ("mean", "risk", "total")
        ranges = self.setting.ranges
        for low, high in ranges[:1] if is_of_draws else ():
            yield single(symbol, (high - low) ** 2 / 4, USUAL, crude=True)

    def _quantity(self, symbol: sympy.Symbol, role: Role) -> Iterator[Option]:
        sort, subject = role.name.lower(), self.claim.subject
        if role is Role.EMPIRICAL and subject.empirical:
            yield single(symbol, subject.empirical.symbol)
            return
        if role in (Role.GROWTH, Role.DIVERGENCE):
            yield from (single(symbol, value) for value in self.worked_out(sort))
        for atom in self.free:
            if sort in atom.sorts:
                second = atom.sorts[0] not in (sort, "plain", subject.kind)
                yield single(symbol, atom.symbol, RESHAPED * second, last_resort=second)
            elif (role is Role.EMPIRICAL and atom.empiricality > 0) or (
                role is Role.EMPIRICAL_COMPLEXITY and atom.sorts[:1] == (subject.kind,)
            ):
                yield single(symbol, atom.symbol)
            elif atom.letter in notation.HABITS.get(symbol.name, Habit()).letters:
                yield single(symbol, atom.symbol, USUAL)
            elif role is Role.WEIGHT and "length" in atom.sorts:
                yield single(symbol, 2**-atom.symbol)  # a prefix-free code of that many bits
            elif role is Role.TRACE and "norm" in atom.sorts and _is_frobenius(atom):
                yield single(symbol, atom.symbol**2)
        yield single(symbol, missing(symbol), UNUSUAL, lost=True)

    def worked_out(self, sort: str) -> list[sympy.Expr]:
        """The formulas in the claim's symbols that the text in force gives for a quantity."""
        values = (
            stated.values[0] for stated in self.setting.stated(sort, far=False) if stated.binding
        )
        return [value for value in values if value.free_symbols <= self._symbols]

    def _other_quantity(self, symbol: sympy.Symbol, template: Template) -> Iterator[Option]:
        """A quantity without a role of its own, which is a special case of one with a role."""
        name = template.statement.meanings[symbol].concept.name
        if name == "sample_variance":
            options = self._by_letter(symbol, notation.HABITS[symbol.name])
            yield from (option for option in options if option.cost < UNUSUAL)
        for atom in self.free:
            size = atom.hint("m")
            is_doubled = "growth" in atom.sorts and size and size.as_coeff_Mul()[0] == 2
            if {"double_growth": is_doubled, "absolute_rad": "absolute" in atom.sorts}.get(name):
                yield single(symbol, atom.symbol)

    def hinted(self, name: str) -> list[sympy.Expr]:
        """The values of a parameter that the claim's own names give away."""
        subject = self.claim.subject
        hints = (atom.hint(name) for atom in (*subject.atoms, *self.free))
        sizes = [self.claim.size] if name == "m" and self.claim.size is not None else []
        sizes += self.setting.reader.sizes[:1] if name == "m" else []
        found = list(dict.fromkeys([*sizes, *(hint for hint in hints if hint is not None)]))
        counts = dict(s.values for s in self.setting.stated("count") if s.binding)
        if not self._symbols & {*found, *counts} and name == "m" and counts:
            return list(counts.values())[:1]  # the author has put in a number for it
        own = [atom.hint(name) for atom in subject.atoms]
        # The growth function at 2m is at least that at m, so it may stand in for it.
        return [h if h in own or h.as_coeff_Mul()[0] < 1 else h.as_coeff_Mul()[1] for h in found]

    def _parameter(self, symbol: sympy.Symbol, habit: Habit) -> Iterator[Option]:
        hints = self.hinted(symbol.name)
        is_own = habit.by_letter or (symbol.name == "sigma" and bool(hints))
        stated = [] if is_own else self._stated(symbol)
        for value in dict.fromkeys([*hints, *(value for value, _ in stated)]):
            in_force = value in hints or (value, True) in stated
            absent = not value.free_symbols - {SIZE} <= self._symbols
            if in_force or not absent:
                cost = USUAL / 2 * (not in_force) + USUAL * absent
                option = single(symbol, value, cost, stated=in_force)
                is_one_of_many = value.is_Add and symbol.name == "d" and len(stated) > 1
                yield replace(option, doubt=_SEVERAL_DIMENSIONS * is_one_of_many)
        certain = [*hints, *(value for value, binding in stated if binding)]
        if len(set(hints)) < 2 and any(value.free_symbols & self._symbols for value in certain):
            return
        for option in self._by_letter(symbol, habit):
            doubt = _mixed_up(symbol, hints, option, self.setting) if hints else ""
            yield replace(option, cost=option.cost + RESHAPED * bool(certain), doubt=doubt)
        if not certain:
            if habit.unit:
                is_guess = habit.scale and habit.unit == "1"
                unit = single(symbol, _form(habit.unit), LEFT_OUT, guessed=is_guess)
                yield replace(unit, stands_in_for=habit.letters & notation.SCALE_LETTERS)
            yield single(
                symbol, missing(symbol), USUAL if symbol == m else LEFT_OUT + USUAL, lost=True
            )

    def _stated(self, symbol: sympy.Symbol) -> list[tuple[sympy.Expr, bool]]:
        # A fact further off can only explain an unusual letter, so look for one only then.
        is_usual = all(atom.letter in _COMMON for atom in self.free if atom.letter)
        found = self.setting.stated(symbol.name, far=not is_usual)
        surest = [s for s in found if s.binding and s.about == _SUREST.get(symbol.name)]
        is_used = any(s.values[0].free_symbols & self._symbols for s in surest)
        is_settled = is_used or (surest and symbol.name == "beta")
        stated = [(s.values[0], s.binding) for s in (surest if is_settled else found)]
        if symbol.name == "beta" and any(atom.letter == "beta" for atom in self.free):
            return [(value, binding) for value, binding in stated if value.is_Symbol]
        if symbol.name == "variance" and any("variance" in atom.sorts for atom in self.free):
            return []  # the claim has the variance itself, whatever bounds it
        if symbol.name == "sigma" and self._is_gaussian:
            own = (atom for atom in self.free if is_variance_of(atom, self.claim.subject))
            stated = [(sympy.sqrt(atom.symbol), True) for atom in own] or stated
        if symbol.name == "r" and self.claim.subject.kind == "covering_number":
            stated += [(sympy.S.One, True)] * self.setting.context.mentions("unit_ball")
        elif symbol.name == "r" and not stated:
            stated += self._radii()
        if symbol.name == "N" and any(atom.is_a_sup_norm for atom in self.claim.subject.atoms):
            stated = [(dimension, True) for dimension in self.setting.dimensions[:1]]
        if symbol.name in ("M", "b"):
            for s in self.setting.stated("range"):
                stated += [(value, s.binding) for value in self._reaches(*s.values)]
        return stated

    def _reaches(self, low: sympy.Expr, high: sympy.Expr) -> list[sympy.Expr]:
        """How far a variable in this range may be from 0 or from its mean."""
        middle = self.setting.reader.atoms.get((low + high) / 2)
        is_centred = middle is not None and middle.empiricality < 0
        return [(high - low) / 2] if is_centred else [high, high - low]

    @property
    def _is_gaussian(self) -> bool:
        own = self.setting.variables
        laws = (law for law in self.setting.context.facts_in_force("law") if law.about in own)
        return any(as_normal(law.nodes[0]) for law in islice(laws, 1))

    def _radii(self) -> list[tuple[sympy.Expr, bool]]:
        """The root mean square of functions with values in [-r, r] or [0, r] is at most r."""
        is_covered = any("covering_number" in atom.sorts for atom in self.free)
        ranges = (s.values for s in self.setting.stated("range") if s.binding and is_covered)
        return [(high, True) for low, high in ranges if low in (0, -high)][:1]

    def _by_letter(self, symbol: sympy.Symbol, habit: Habit) -> Iterator[Option]:
        for atom in self.free:
            cost = self._likeness(atom, symbol.name, habit)
            if cost is None:
                continue
            forms = habit.forms + notation.SHIFTS.get((symbol.name, atom.letter), ())
            if atom.letter == "sigma" and symbol.name in notation.SIGMA_FORMS:
                forms = notation.SIGMA_FORMS[symbol.name]
            if symbol.name == "variance" and not atom.letter:
                forms = _forms_of_a_variance(atom)
            if symbol.name == "d" and self.setting.context.mentions("hyperplanes"):
                forms += ("x+1",)
            if symbol.name == "C" and cost <= USUAL:  # a rate is in units of the range
                for width in (high - low for low, high in self.setting.ranges[:1]):
                    scaled = single(symbol, atom.symbol * width, cost)
                    yield replace(scaled, borrows=frozenset(width.free_symbols))
            for text in forms:
                if text == "x" or cost <= USUAL or text not in habit.forms:
                    value = _form(text).xreplace({_X: atom.symbol})
                    yield single(
                        symbol,
                        value,
                        cost + RESHAPED * (text != "x"),
                        guessed=habit.scale and cost > 0,
                    )

    @cached_property
    def _stated_roles(self) -> dict[sympy.Expr, str]:
        """The symbols that the words close by call the VC dimension or the size of the class."""
        facts = ((key, self.setting.stated(key, far=False)) for key in ("N", "d"))
        return {stated.values[0]: key for key, found in facts for stated in found}

    def _likeness(self, atom: BoundAtom, name: str, habit: Habit) -> float | None:
        if habit.sorts & set(atom.sorts):
            return 0.0
        if not atom.letter or len(atom.sorts) > 1 or atom in self.claim.subject.atoms:
            return None
        if self._stated_roles.get(atom.symbol, name) != name:
            return None
        variances = (s.values[0] for s in self.setting.stated("variance", far=False) if s.binding)
        if habit is notation.WIDTHS and any(value.has(atom.symbol) for value in variances):
            return None
        if habit is not notation.WIDTHS and atom.node.below and atom.node.below.text in ("i", "j"):
            return None  # one term of a sum whose sign is lost
        if atom.letter == name and not atom.node.below:
            return USUAL / 2
        named = name.replace("_", "") == atom.node.spelled()
        return USUAL if named or atom.letter in habit.letters else UNUSUAL


def is_variance_of(atom: BoundAtom, subject: Subject) -> bool:
    """Whether the atom is the variance of the subject's own estimate."""
    estimate = subject.empirical
    return (
        "variance" in atom.sorts
        and estimate is not None
        and atom.node.arguments == (estimate.node,)
    )


def _forms_of_a_variance(atom: BoundAtom) -> tuple[str, ...]:
    """What the variance of one term may be in a written variance or sum of squares."""
    inner = atom.node.parts[-1]
    if "squares" in atom.sorts:
        return () if inner.parts[0].is_a(Kind.NAME, *notation.VARIABLES) else ("x", "x/m")
    is_of_a_draw = inner.below is not None and inner.below.text not in notation.PLAIN_SIZES
    return ("x",) if is_of_a_draw or atom.summand else ("x", "x/m")


def _is_frobenius(atom: BoundAtom) -> bool:
    return atom.node.below is not None and atom.node.below.spelled() == "F"


def _mixed_up(
    symbol: sympy.Symbol, hints: list[sympy.Expr], option: Option, setting: Setting
) -> str:
    atoms = setting.reader.atoms
    ours, theirs = (
        sorted(atoms[s].latex for s in used if s in atoms)
        for used in (hints[0].free_symbols, option.uses)
    )
    if not ours or ours == theirs:
        return ""
    return f"both {', '.join(ours)} and {', '.join(theirs)} seem to stand for {symbol.name}"
