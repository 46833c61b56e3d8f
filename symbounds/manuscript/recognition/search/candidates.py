"""The theorems that a claim could be, each with the ways to bind its symbols."""

from collections.abc import Iterator
from functools import cached_property

import sympy

from symbounds.catalog.cues import USUAL_CHAINS
from symbounds.core.symbols import epsilon
from symbounds.intervals import substitute
from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import Claim, ClaimShape
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.search import templates
from symbounds.manuscript.recognition.search.bindings import Binding, bindings
from symbounds.manuscript.recognition.search.role_option import LEFT_OUT, UNUSUAL, USUAL
from symbounds.manuscript.recognition.search.side_by_side import Views
from symbounds.manuscript.recognition.search.symbol_options import Options
from symbounds.manuscript.recognition.search.templates import DEVIATIONS, RANGED, Template
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, by_name
from symbounds.manuscript.recognition.symbols.name_traits import (
    COMPLEXITY,
    EMPIRICAL_COMPLEXITY,
    is_class,
)
from symbounds.statements.shape import Form

_STEP_COST, _MISFIT, _OTHER_NAME = 0.12, 0.2, 0.05
_MOST_ATOMS = 12
_COMPLEXITIES = frozenset({COMPLEXITY, EMPIRICAL_COMPLEXITY})
# A claim with one of these can only come from a theorem that has it too.
_KEPT = (_COMPLEXITIES | {"absolute_rad"}, frozenset({"divergence"}))


class Candidates:
    def __init__(self, claim: Claim, setting: Setting) -> None:
        self.claim, self.subject, self.setting = claim, claim.subject, setting
        atoms = setting.reader.atoms
        self.free = [atoms[s] for s in by_name(claim.symbols) if s in atoms]
        self.present = frozenset(sort for atom in self.free for sort in atom.sorts)
        true = claim.subject.true
        self.is_relative = claim.subject.kind == "gap" and true in self.free
        conditions = (substitute(each, dict(claim.change)) for each in setting.conditions)
        self.options = Options(claim, setting, self.free)
        if claim.subject.is_of_a_posterior and any(
            v.free_symbols for v in self.options.worked_out("divergence")
        ):
            self.present |= {"divergence"}
        self.views = Views(claim, atoms, tuple(conditions))
        self.ranges = setting.ranges
        self.mentions, self.cited = setting.context.mentions, setting.context.cited

    def found(self, limit: float, *, chains: bool) -> list[Binding]:
        """The bindings to single theorems, or else to chains, that cost at most `limit`."""
        found: list[Binding] = []
        for template in self._chains(limit) if chains else self._starts:
            cost = self._misfit(template)
            if cost is not None and (view := self.views.of(template, self._has_its_symbols)):
                cost += _STEP_COST * (len(template.recipe) - 1)
                cost += _OTHER_NAME * bool(self.cited and not self.cited & template.authors)
                found += bindings(template, view, self.options, cost, limit)
        return found

    @cached_property
    def _starts(self) -> list[Template]:
        if len(self.free) > _MOST_ATOMS or any(map(self._is_foreign, self.free)):
            return []
        named, subject = self.setting.theorem, self.subject
        cued = (mark for _, mark in USUAL_CHAINS.values() if mark in notation.CUES)
        marks = (
            set(filter(self.setting.context.speaks_of, cued))
            if subject.kind in DEVIATIONS
            else set()
        )
        marks |= {"own_mean"} if self.is_relative else set()
        own = (c for c in self.views.conditions if c.free_symbols <= self.claim.symbols)
        floors = (c.lts for c in own if c.rel_op[0] in "<>" and c.lts.is_Number)
        marks |= {"large_ratio"} if self.is_relative and any(low >= 1 for low in floors) else set()
        marks |= {"prior"} if "divergence" in self.present else set()
        entries = templates.starts(named, subject.kind, self.present | marks)
        return [
            variant
            for entry in entries
            if named or self._could_lead_here(entry)
            for variant in templates.variants(
                entry, subject.kind, both=subject.two_sided, rescaled=self._has_other_range
            )
        ]

    def _chains(self, limit: float) -> Iterator[Template]:
        if self.setting.theorem:
            return
        pinned = self.claim.failure is not None
        spare = len(self.free) - pinned - (len(self.free) > 1 + pinned)
        has_factor = self.mentions("lipschitz_image") or any(
            atom.letter in notation.HABITS["L"].letters for atom in self.free
        )
        facts = {
            fact.key for fact in self.setting.context.passage_facts
        } & notation.HABITS.keys() - {
            "m",
            "d",
        }
        for start in self._starts:
            for chain in templates.chains(start, self.present, spare, has_factor):
                unnamed = len(chain.parameters) + len(chain.quantities) - spare - len(facts)
                if unnamed * LEFT_OUT + _STEP_COST < limit - USUAL:
                    yield chain

    def _has_its_symbols(self, template: Template) -> bool:
        """Whether each of a tail's parameters has an atom of its usual name."""
        symbols = template.statement.bound.free_symbols - {epsilon}
        options = (self.options.of(symbol, template) for symbol in symbols)
        return all(found and found[0].cost < UNUSUAL for found in options)

    def _is_foreign(self, atom: BoundAtom) -> bool:
        return atom not in self.subject.atoms and (not atom.sorts or "other" in atom.sorts)

    def _could_lead_here(self, entry: Template) -> bool:
        """A quick test, so that rules are only run on entries that may be needed."""
        if self.claim.is_open and not (entry.statement.failure and entry.value.is_Symbol):
            return False
        sorts = set(entry.quantities.values())
        if any(self.present & kept and not sorts & kept for kept in _KEPT):
            return False
        is_for_all_posteriors = self.subject.uniform and self.subject.is_of_a_posterior
        if "divergence" in sorts - self.present and not is_for_all_posteriors:
            return False
        return self._misfit(entry, early=True) is not None

    @cached_property
    def _has_other_range(self) -> bool:
        if self.subject.kind not in RANGED:
            return False
        letters = (atom.letter for atom in self.free)
        return any(ends != (0, 1) for ends in self.ranges) or (
            not self.ranges and not notation.WIDTHS.letters.isdisjoint(letters)
        )

    def _misfit(self, template: Template, *, early: bool = False) -> float | None:
        """How badly the theorem's setting suits the claim; None if it cannot be the one."""
        if self.setting.theorem:
            return 0.0
        if not all(map(self.setting.context.speaks_of, template.requires)):
            return None
        # Beside a variance, a multiple of the mean is a deviation like any other.
        takes_any = "mean_and_variance" in template.hypotheses and self._has_a_variance
        if template.is_relative != self.is_relative and not takes_any:
            return None
        if template.is_for_bounded and self._is_unbounded:
            return None
        if template.is_relative and template.side != self._side:
            return None
        if template.is_limited != (self.subject.limit is not None):
            return None
        if template.is_limited:
            return 0.0
        if self.subject.kind == "mean_square" and template.side != self.subject.side:
            return None
        if "sample_variance" in template.sorts and not self._has_sample_variance:
            return None
        is_equation = self.claim.shape is ClaimShape.EQUALITY
        if is_equation and template.statement.form is not Form.EQUALITY and not template.is_strict:
            return None
        costs = [self._setting_misfit(template)]
        if self.subject.kind in DEVIATIONS:
            costs += [self._scale_misfit(template), self._loss_misfit(template, early)]
            costs += [] if early else [self._range_misfit(template)]
        elif template.is_for_unit_range and not all(ends == (0, 1) for ends in self.ranges):
            return 0.0 if early and self.subject.kind in RANGED else None
        return None if None in costs else sum(filter(None, costs))

    @property
    def _side(self) -> int:
        """1 if the claim bounds the mean less the estimate, and -1 for the reverse."""
        subject = self.subject
        assert subject.empirical is not None
        return -int(sympy.sign(subject.expr.coeff(subject.empirical.symbol)))

    @cached_property
    def _is_unbounded(self) -> bool:
        """Whether the text gives the variables a law or a range that is not bounded."""
        if self.ranges:
            return False
        is_of_variables = self.subject.kind == "gap" and self.subject.scale != "risk"
        is_of_variables |= any(atom.terms for atom in self.subject.atoms)
        texts = (sentence.text for sentence in self.setting.about_variables)
        is_named = self.mentions("unbounded") or any(map(notation.CUES["unbounded"].search, texts))
        return self.setting.is_unbounded or (is_of_variables and is_named)

    def _setting_misfit(self, template: Template) -> float | None:
        unmet = sum(not self.mentions(cue) for cue in template.cues)
        if len(template.theorems) > 1 and template.kind == EMPIRICAL_COMPLEXITY and template.cues:
            return _MISFIT * unmet if self._is_about_an_image else None
        return _MISFIT * unmet / 2

    @cached_property
    def _is_about_an_image(self) -> bool:
        """Whether the claim bounds a class that is made from another, such as a class of losses."""
        assert self.subject.true is not None
        own = _classes(self.subject.true)
        others = set().union(*map(_classes, self.free))
        is_stated = any(stated.binding for stated in self.setting.stated("L"))
        return is_stated or _is_of_losses(self.subject.true) or bool(others and not own & others)

    def _scale_misfit(self, template: Template) -> float | None:
        subject = self.subject
        if subject.uniform and not template.statement.members:
            return None
        if subject.uniform and subject.is_of_a_posterior and "prior" not in template.hypotheses:
            return None if self.setting.context.speaks_of("prior") else 0.0
        if not subject.scale and template.scale != "function" and self._has_a_step:
            return None  # what is said to have bounded differences is no mean
        if template.is_of_one and self.options.is_single:
            # That the draws have light tails says nothing yet of a function of them.
            return None if template.requires and subject.scale == "function" else 0.0
        if template.is_relative and not subject.scale:
            is_a_sum = self.ranges or self.cited & template.authors or self.mentions("sum")
            return 0.0 if is_a_sum else None
        if template.scale == "one":
            return None
        has_intervals = "predictable_widths" in template.hypotheses
        is_centred_by_terms = subject.true is not None and bool(subject.true.summand)
        if has_intervals and not (self.mentions("predictable") or is_centred_by_terms):
            return None  # the constants then bound moduli
        if template.scale != "risk" and self.mentions("martingale"):
            is_own = template.is_of_a_martingale
            return _MISFIT * (is_own == (subject.scale == "function"))
        if template.is_of_a_martingale and subject.true is not None:
            return None
        if subject.true is None and subject.empirical and template.scale == "risk":
            return None
        if subject.scale == "function":
            return 0.0 if template.scale == "function" else None
        if subject.scale in ("risk", "mean"):
            may_be_a_sum = subject.scale == "mean" or "squares" in self.present
            fits = {"risk": 0.0, "mean": 0.0, "total": _MISFIT if may_be_a_sum else None}
            return fits.get(template.scale)
        if template.scale == "risk":
            return _MISFIT if subject.uniform or self.present - {"plain"} else None
        return _MISFIT / 2 * (template.scale != (subject.scale or "mean"))

    @cached_property
    def _has_a_variance(self) -> bool:
        return "variance" in self.present or "Chebyshev" in self.cited

    @cached_property
    def _has_sample_variance(self) -> bool:
        is_hatted = any(atom.letter == "V" and "hat" in atom.node.marks for atom in self.free)
        return is_hatted or self.setting.context.speaks_of("sample_variance")

    @cached_property
    def _has_a_step(self) -> bool:
        is_stated = any(stated.binding for stated in self.setting.stated("step", far=False))
        return (
            is_stated and self.mentions("bounded_differences") and not self.mentions("martingale")
        )

    @cached_property
    def _is_of_predictors(self) -> bool:
        """Whether the complexity is that of the very class whose members have the risk."""
        classes = {
            name for atom in self.free if _COMPLEXITIES & {*atom.sorts} for name in _classes(atom)
        }
        own = {member.text.upper() for member in self.subject.members}
        return self.subject.scale == "risk" and bool(classes & own) and not self._is_of_losses

    @cached_property
    def _is_of_losses(self) -> bool:
        """Whether the complexity is that of a class of losses."""
        complexities = (atom for atom in self.free if not _COMPLEXITIES.isdisjoint(atom.sorts))
        return any(map(_is_of_losses, complexities))

    @cached_property
    def _rules_out_binary(self) -> bool:
        if _COMPLEXITIES.isdisjoint(self.present):
            return False
        estimate = self.subject.empirical
        of_functions = estimate and estimate.scale == "mean" and not _counts_errors(estimate)
        is_real = bool(of_functions or self.ranges)
        return self._is_of_losses or (is_real and not self.mentions("binary"))

    @cached_property
    def _has_a_lipschitz_loss(self) -> bool:
        return any(one.binding and one.values != (1,) for one in self.setting.stated("L"))

    def _loss_misfit(self, template: Template, early: bool) -> float | None:
        """A margin loss belongs to a margin theorem, and a class of losses to no binary one."""
        has_margin = any(atom.hint("rho") is not None for atom in self.subject.atoms)
        if has_margin and not template.has_margin and not self._is_of_losses:
            return None
        if template.skips_the_loss and self._has_a_lipschitz_loss:
            return None
        is_direct = not (template.has_margin or template.is_binary or template.cues)
        if not early and is_direct and self._has_a_lipschitz_loss and self._is_of_predictors:
            return None
        if template.has_margin and self._is_of_losses:
            return None
        if template.has_margin and not has_margin:
            is_named = not notation.MARGINS.isdisjoint(atom.letter for atom in self.free)
            return 2 * _MISFIT if is_named and self.subject.kind == "gap" else None
        return None if template.is_binary and self._rules_out_binary else 0.0

    def _range_misfit(self, template: Template) -> float | None:
        """A theorem for losses in [0, 1] does not serve where a wider range is stated."""
        if not self.ranges or template.is_binary or template.has_margin or template.range != (0, 1):
            return 0.0
        widths = (high - low for low, high in self.ranges)
        fits = any(width.is_Rational and 0 < width <= 1 for width in widths)
        return 0.0 if fits or self.mentions("binary") else None


def _is_of_losses(atom: BoundAtom) -> bool:
    inner = (node for part in atom.node.arguments for node in part.walk())
    letters = ("ell", "L", "Phi", "phi")
    is_shown = any(n.kind is Kind.COMPOSITION or n.is_a(Kind.NAME, *letters) for n in inner)
    return is_shown or "of_losses" in atom.sorts


def _classes(atom: BoundAtom) -> set[str]:
    names = (node for node in atom.node.walk() if node.kind is Kind.NAME and node != atom.node.head)
    return {name.text for name in names if is_class(name)}


def _counts_errors(estimate: BoundAtom) -> bool:
    return any(node.kind is Kind.CHAIN and "!=" in node.marks for node in estimate.node.walk())
