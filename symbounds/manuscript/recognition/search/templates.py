"""The catalogue, and what the rules derive from it, in the form that claims are compared with.

A chain is first only sketched, by substitution. The rules derive it once a claim has chosen it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

import sympy

from symbounds.catalog import CATALOG
from symbounds.catalog.cues import CUES, SELDOM_EQUAL, TRIVIAL, USUAL_CHAINS, Cue, authors_of
from symbounds.core.errors import SymboundsError
from symbounds.core.symbols import a, b, delta, emp_rad, epsilon, in_order, m, rad
from symbounds.derivation.chains import theorem
from symbounds.derivation.rules.averaging import expectation
from symbounds.derivation.rules.forms import complement, to_confidence, to_tail
from symbounds.derivation.rules.learning import excess_risk_direct, excess_risk_twice
from symbounds.derivation.rules.plugging_in import using
from symbounds.derivation.rules.rescaling import rescale
from symbounds.derivation.rules.symmetry import other_tail, two_sided
from symbounds.derivation.steps import Step, cite
from symbounds.manuscript.recognised_entries import recognised
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.inversion import isolated
from symbounds.manuscript.recognition.claims.moments import VALUE
from symbounds.manuscript.recognition.symbols.name_traits import (
    COMPLEXITY,
    EMPIRICAL_COMPLEXITY,
    sort_of,
)
from symbounds.statements.concepts import Outputs, Quantity, Role, Selection, Use
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement

# Each rule, under the words by which a finding names it.
RULES: dict[str, Callable[[Step], Step]] = {
    "rescaled": lambda step: rescale(step, a, b),
    "other tail": other_tail,
    "two-sided": two_sided,
    "excess risk": excess_risk_direct,
    "twice the two-sided deviation": excess_risk_twice,
    "in expectation": expectation,
    "tail form": to_tail,
    "confidence form": to_confidence,
}
DEVIATIONS = ("gap", "risk", "excess")
RANGED = (*DEVIATIONS, "expected_gap")
"""The kinds of subject that scale with the range of the values."""
_OBSERVED = (Role.TRUE, Role.EMPIRICAL)
# For the mean of a learned member's risk, the entry that bounds that risk with high probability.
_IN_EXPECTATION = {
    "expected_excess_risk": "erm_finite_class",
    "expected_consistent_risk": "finite_class_consistent",
}
_LONGEST_CHAIN = 4


@cache
def derived(recipe: tuple[str, ...]) -> Step | None:
    """A theorem with each later rule or lemma applied in turn, or None if one is refused."""
    if len(recipe) == 1:
        first = cite(recipe[0]) if recipe[0] in CATALOG else theorem(recipe[0]).step
        return complement(first) if first.statement.form is Form.COMPLEMENT else first
    step, last = derived(recipe[:-1]), recipe[-1]
    try:
        return step and (RULES[last](step) if last in RULES else using(step, cite(last)))
    except SymboundsError:
        return None


@dataclass(frozen=True, eq=False)
class Template:
    recipe: tuple[str, ...]
    statement: Statement

    @cached_property
    def theorems(self) -> tuple[str, ...]:
        return tuple(name for name in self.recipe if name not in RULES)

    @property
    def is_linear(self) -> bool:
        """Whether its class is of linear functions, whose norms it bounds."""
        return any(cue.norms for cue in self.hypothesis_cues)

    @cached_property
    def skips_the_loss(self) -> bool:
        """Whether a chain takes a class of predictors, with its norms, for the class of losses."""
        is_direct = not (self.has_margin or self.is_binary or self.cues)
        return self.kind in DEVIATIONS and self.is_linear and is_direct

    @cached_property
    def sorts(self) -> frozenset[str]:
        """The sorts of all the quantities that it speaks of."""
        return frozenset(sort_of(use.concept) for use in self.statement.meanings.values())

    @property
    def is_limited(self) -> bool:
        """Whether it is about the samples on which the variances sum to at most a limit."""
        return "variance_sum" in self.sorts

    @property
    def is_strict(self) -> bool:
        """Whether it is one theorem, whose two sides are as good as never equal."""
        return self.recipe[0] in SELDOM_EQUAL and len(self.theorems) == 1

    @property
    def is_loosened(self) -> bool:
        return self.recipe[0] in USUAL_CHAINS and "+weaken(" in self.recipe[0]

    @property
    def root(self) -> str:
        """The entry that its derivation starts from."""
        return self.recipe[0].partition("+")[0]

    @cached_property
    def authors(self) -> frozenset[str]:
        """The people after whom its theorems are named."""
        names = (name for chain in self.theorems for name in chain.split("+"))
        return frozenset().union(*map(authors_of, names))

    def with_role(self, role: Role) -> sympy.Symbol | None:
        meanings = self.statement.meanings.items()
        return next((symbol for symbol, use in meanings if use.concept.role is role), None)

    @cached_property
    def estimate(self) -> Use[Quantity] | None:
        symbol = self.with_role(Role.EMPIRICAL)
        return None if symbol is None else self.statement.meanings[symbol]

    @cached_property
    def kind(self) -> str:
        """As `Subject.kind`."""
        statement = self.statement
        first = statement.meanings[in_order(statement.left.free_symbols & {*statement.meanings})[0]]
        if first.concept.role not in _OBSERVED or statement.form in (Form.SURE, Form.EQUALITY):
            return self._likely_form.kind if self._likely_form else sort_of(first.concept)
        if self.scale == "one" and self.with_role(Role.TRUE) is None:
            return VALUE
        return "gap" if self.estimate else "risk"

    @cached_property
    def _likely_form(self) -> "Template | None":
        names = (_IN_EXPECTATION[sort] for sort in self.sorts if sort in _IN_EXPECTATION)
        return next((template((name,)) for name in names), None)

    @property
    def members(self) -> Use[Selection] | None:
        """Those that it is about. In an expected risk, they are hidden within the quantity."""
        return (self._likely_form or self).statement.members

    @cached_property
    def hypothesis_cues(self) -> list[Cue]:
        return [CUES[name] for name in self.hypotheses if name in CUES]

    @cached_property
    def requires(self) -> tuple[str, ...]:
        """The hypotheses without whose words in the text it is not considered."""
        return tuple(name for name in self.hypotheses if name in CUES and CUES[name].required)

    @cached_property
    def centre(self) -> sympy.Symbol | None:
        """The parameter that is the mean of the variables, where no quantity is."""
        return next((sympy.Symbol(cue.centre) for cue in self.hypothesis_cues if cue.centre), None)

    @property
    def is_relative(self) -> bool:
        """Whether its deviation is a multiple of the mean."""
        return self.kind == "gap" and self.centre is not None

    @cached_property
    def is_of_one(self) -> bool:
        """Whether it may be applied to a single variable."""
        return self.scale == "one" or any(cue.of_one for cue in self.hypothesis_cues)

    @cached_property
    def is_for_bounded(self) -> bool:
        """Whether it needs variables with bounded values or differences."""
        is_open = self.is_of_one or self.requires
        has_range = any(cue.ranges for cue in self.hypothesis_cues)
        return not is_open and (has_range or self.kind in DEVIATIONS)

    @cached_property
    def is_for_unit_range(self) -> bool:
        """Whether it needs a range, and has no parameter for that."""
        return any(cue.ranges for cue in self.hypothesis_cues) and a not in self.statement.symbols

    @property
    def two_sided(self) -> bool:
        return isinstance(self.statement.left, sympy.Abs)

    @cached_property
    def side(self) -> int:
        true = self.with_role(Role.TRUE) or self.centre
        if self.kind == "mean_square":
            return -int(self.statement.left.coeff(self.with_role(Role.OTHER)))
        return 1 if true is not None and self.statement.left.coeff(true) == 1 else -1

    @cached_property
    def scale(self) -> str:
        return notation.SCALES.get(self.estimate.concept.name, "risk") if self.estimate else "risk"

    @cached_property
    def value(self) -> sympy.Expr:
        """The bound on the subject."""
        statement = self.statement
        if statement.threshold is not None:
            return statement.threshold
        if self.kind == "gap" and statement.left == self.with_role(Role.TRUE):
            return statement.bound - self.with_role(Role.EMPIRICAL)
        return statement.bound

    @cached_property
    def tail(self) -> sympy.Expr | None:
        """The chance that the subject exceeds epsilon, if that has a closed form."""
        if self.statement.threshold is not None:
            return self.statement.bound if self.value == epsilon else None
        if self.statement.failure != delta or self.value.is_Add:
            return None
        solved = isolated(self.value, delta, epsilon)
        return solved and solved[0]

    @cached_property
    def confidence(self) -> sympy.Expr | None:
        """The bound that fails with chance delta, if that has a closed form."""
        if self.statement.threshold is None:
            return self.value if self.statement.failure == delta else None
        solved = self.tail and isolated(self.tail, epsilon, delta)
        return solved and solved[0]

    @cached_property
    def derived_confidence(self) -> sympy.Expr | None:
        """The same, where only the rule can find it. That is slower."""
        solved = template((*self.recipe, "confidence form"))
        return solved and solved.confidence

    @cached_property
    def quantities(self) -> dict[sympy.Symbol, str]:
        """The quantities in the bound, other than the risks, with their sorts."""
        uses = (
            (s, self.statement.meanings.get(s)) for s in in_order(self.statement.bound.free_symbols)
        )
        found = [(s, use.concept) for s, use in uses if use]
        return {s: sort_of(q) for s, q in found if q.role not in _OBSERVED or self.kind != "gap"}

    @cached_property
    def hypotheses(self) -> tuple[str, ...]:
        return tuple(use.concept.name for use in self.statement.hypotheses)

    @property
    def needs_independence(self) -> bool:
        return not {"iid", "independent"}.isdisjoint(self.hypotheses)

    @property
    def is_of_a_martingale(self) -> bool:
        """Whether it is about where a martingale with bounded steps ends."""
        has_steps = not {"martingale", "predictable_widths"}.isdisjoint(self.hypotheses)
        return has_steps and self.kind == "gap"

    @cached_property
    def cues(self) -> tuple[str, ...]:
        """The hypotheses that a text would mention if it meant them."""
        return tuple(name for name in self.hypotheses if name in CUES and CUES[name].telling)

    @cached_property
    def parameters(self) -> frozenset[sympy.Symbol]:
        """The bound's parameters, but for the sample size, the level and the range."""
        others = {m, delta, a, b, *self.statement.meanings}
        return frozenset(self.statement.bound.free_symbols - others)

    @cached_property
    def required(self) -> int:
        """How many of them no author leaves out."""
        return sum(not notation.HABITS.get(s.name, notation.Habit()).unit for s in self.parameters)

    @property
    def has_margin(self) -> bool:
        return bool(self.estimate and self.estimate.arguments)

    @cached_property
    def is_binary(self) -> bool:
        return any(use.concept.outputs is Outputs.SIGNS for use in self.statement.hypotheses)

    @cached_property
    def range(self) -> tuple[sympy.Expr, sympy.Expr] | None:
        """The limits of the loss or variable, if it has any."""
        use = self.estimate or next(iter(self.statement.meanings.values()))
        if self.kind not in DEVIATIONS or use.lower is None or use.upper is None:
            return None
        return use.lower, use.upper


@cache
def template(recipe: tuple[str, ...]) -> Template | None:
    step = derived(recipe)
    return Template(recipe, step.statement) if step else None


@cache
def _entries() -> list[Template]:
    return [Template((name,), statement) for name, statement in recognised().items()]


@cache
def bounded_sorts() -> frozenset[str]:
    """The sorts of the quantities that some theorem bounds."""
    kinds = {entry.kind for entry in _entries()} - {*DEVIATIONS, "empirical", VALUE}
    return frozenset({*kinds, COMPLEXITY})


def variants(entry: Template, kind: str, *, both: bool, rescaled: bool) -> Iterator[Template]:
    """The entry, or what the rules make of it, as a bound on a subject of this kind."""
    routes: list[tuple[str, ...]] = []
    if (entry.is_relative and (both or kind != "gap")) or (both and kind == "mean_square"):
        return
    if entry.kind == kind or (kind == COMPLEXITY and entry.kind == EMPIRICAL_COMPLEXITY):
        routes += [()] if entry.two_sided == both else [("two-sided",)] * both
    elif kind == "excess" and entry.kind == "gap" and entry.statement.members:
        routes += [("excess risk",), ("twice the two-sided deviation",)]
    is_fixed = entry.range == (0, 1) and not entry.is_relative
    is_fixed |= entry.kind not in DEVIATIONS and entry.is_for_unit_range
    for route in routes:
        for rules in (route, ("rescaled", *route)) if rescaled and is_fixed else (route,):
            if found := template((*entry.recipe, *rules)) if rules else entry:
                yield found


def chains(
    start: Template, present: frozenset[str], spare: int, has_factor: bool
) -> Iterator[Template]:
    """The chains with lemmas that replace quantities which are not `present` in a claim.

    The claim has `spare` atoms for their parameters. Unless it `has_factor`, a lemma that keeps a
    complexity is used only to pass from a class of losses to the class within.
    """
    if len(start.theorems) == _LONGEST_CHAIN:
        return
    for symbol, sort in start.quantities.items():
        if sort in present and not has_factor:
            continue
        for longer in _extensions(start, symbol):
            keeps = sort in longer.quantities.values()
            if longer.required > spare or (sort in present and not keeps):
                continue
            if keeps and not has_factor and (start.has_margin or start.kind not in DEVIATIONS):
                continue
            if present.issuperset(longer.quantities.values()):
                yield longer
            yield from chains(longer, present, spare, has_factor)


@cache
def _extensions(start: Template, symbol: sympy.Symbol) -> list[Template]:
    concept = start.statement.meanings[symbol].concept
    lemmas = [entry for entry in _entries() if _bounds(entry, concept) and not entry.requires]
    lemmas = [lemma for lemma in lemmas if lemma.root not in TRIVIAL]
    if any(_keeps_sort(entry) for entry in _entries() if entry.theorems[0] in start.theorems):
        lemmas = [lemma for lemma in lemmas if not _keeps_sort(lemma)]
    sketches = (_sketch(start, symbol, lemma) for lemma in lemmas)
    return [sketch for sketch in sketches if sketch]


def _bounds(lemma: Template, concept: Quantity) -> bool:
    statement = lemma.statement
    if statement.form is not Form.SURE or statement.left not in statement.meanings:
        return False
    own = statement.meanings[statement.left].concept
    adds_something = statement.bound.free_symbols - set(statement.meanings)
    return concept in (own, own.expectation) and bool(adds_something)


def _keeps_sort(lemma: Template) -> bool:
    return lemma.kind in lemma.quantities.values()


def _sketch(outer: Template, symbol: sympy.Symbol, lemma: Template) -> Template | None:
    old, inner = outer.statement, lemma.statement
    use = old.meanings[symbol]
    bound, meanings = inner.bound, {s: inner.meanings[s] for s in lemma.quantities}
    if use.concept != inner.meanings[inner.left].concept:
        if emp_rad in meanings:
            bound, meanings = bound.xreplace({emp_rad: rad}), {rad: use}
        elif inner.random(bound):
            return None
    own = (old.bound.free_symbols | {*old.left.free_symbols}) - {m, symbol}
    pairs = ((ours, theirs) for ours in old.hypotheses for theirs in inner.hypotheses)
    clash = not _keeps_sort(lemma) and any(
        ours.families[:1] == use.families[:1] and not ours.concept.outputs & theirs.concept.outputs
        for ours, theirs in pairs
    )
    if own & bound.free_symbols or clash or (outer.is_binary and _keeps_sort(lemma)):
        return None
    if meanings.get(symbol):
        meanings[symbol] = replace(meanings[symbol], families=("inner",))
    statement = replace(
        old,
        bound=old.bound.xreplace({symbol: bound}),
        meanings={s: u for s, u in old.meanings.items() if s != symbol} | meanings,
        conditions=old.conditions + inner.conditions,
        hypotheses=old.hypotheses + inner.hypotheses,
    )
    return Template((*outer.recipe, *lemma.recipe), statement)


def starts(named: str | None, kind: str, present: frozenset[str]) -> list[Template]:
    """The entries that may bound a subject of this kind, or the chain that a comment names.

    A usual chain is among them if its mark is `present`.
    """
    if named:
        found = template((named,))  # only a theorem that states an assumed lemma may rest on it
        return [found] if found and not found.statement.rests_on else []
    kinds = {kind, {"excess": "gap", COMPLEXITY: EMPIRICAL_COMPLEXITY}.get(kind)}
    marked = (chain for chain, (_, mark) in USUAL_CHAINS.items() if mark in present)
    usual = [template((chain,)) for chain in marked] if kind in DEVIATIONS else []
    return [entry for entry in (*_entries(), *usual) if entry and entry.kind in kinds]
