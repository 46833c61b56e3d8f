"""The theorems that a claim could be, each with the ways to bind its symbols."""

from collections.abc import Iterator

from symbounds.latex.read.tree import Kind
from symbounds.manuscript.recognition import notation, templates
from symbounds.manuscript.recognition.atoms import Atom
from symbounds.manuscript.recognition.bindings import Binding, bindings
from symbounds.manuscript.recognition.claims import Claim, Shape
from symbounds.manuscript.recognition.options import Options
from symbounds.manuscript.recognition.setting import Setting
from symbounds.manuscript.recognition.sorts import COMPLEXITY, EMPIRICAL_COMPLEXITY
from symbounds.manuscript.recognition.templates import Template
from symbounds.manuscript.recognition.views import view_of

_STEP_COST, _MISFIT = 0.12, 0.2
_MOST_ATOMS = 10
_COMPLEXITIES = {COMPLEXITY, EMPIRICAL_COMPLEXITY}


class Candidates:
    def __init__(self, claim: Claim, setting: Setting) -> None:
        self.claim, self.subject, self.setting = claim, claim.subject, setting
        atoms = setting.reader.atoms
        self.free = [atoms[s] for s in sorted(claim.symbols, key=str) if s in atoms]
        self.present = frozenset(sort for atom in self.free for sort in atom.sorts)
        self.options = Options(claim, setting, self.free)

    def of_length(self, *, single: bool) -> list[Binding]:
        """The bindings to single theorems, or else to chains, cheapest first."""
        found: list[Binding] = []
        for template in self._templates(single):
            cost = self._misfit(template)
            view = (
                None if cost is None else view_of(self.claim, template, self.setting.reader.atoms)
            )
            if cost is not None and view is not None:
                cost += _STEP_COST * (len(template.recipe) - 1)
                found += bindings(template, view, self.options, cost)
        return sorted(found, key=lambda binding: binding.cost)

    def _templates(self, single: bool) -> Iterator[Template]:
        if len(self.free) > _MOST_ATOMS or any(map(self._is_foreign, self.free)):
            return
        named = self.setting.theorem
        wanted = named and tuple(name.strip() for name in named.split("+"))
        subject = self.subject
        for entry in templates.starts(named):
            if not named and not self._could_lead_here(entry, single):
                continue
            rescaled = self._has_other_range
            for start in templates.variants(
                entry, subject.kind, both=subject.two_sided, rescaled=rescaled
            ):
                if wanted:
                    chain = templates.template((*start.recipe, *wanted[1:]))
                    yield from [chain] if chain and single else []
                elif single:
                    yield start
                else:
                    yield from list(templates.chains(start, self.present))[1:]

    def _is_foreign(self, atom: Atom) -> bool:
        return atom not in self.subject.atoms and (not atom.sorts or "other" in atom.sorts)

    def _could_lead_here(self, entry: Template, single: bool) -> bool:
        """A quick test, so that rules are only run on entries that may be needed."""
        sorts = set(entry.quantities.values())
        if self.claim.is_open and not (entry.statement.failure and entry.value.is_Symbol):
            return False
        special = self.present & {"divergence", "weight", COMPLEXITY, EMPIRICAL_COMPLEXITY}
        if (
            special
            and not special & sorts
            and not (sorts & _COMPLEXITIES and special & _COMPLEXITIES)
        ):
            return False
        if single and len(self.free) > len(entry.statement.symbols):
            return False
        lacking = sorts - self.present - {"widths", "errors", "empirical"}
        if not single:
            return (
                bool(sorts & (_COMPLEXITIES | {"growth", "trace"}))
                and self._misfit(entry, early=True) is not None
            )
        is_fit = not lacking or len(self.free) >= len(entry.statement.bound.free_symbols) - 4
        return is_fit and self._misfit(entry, early=True) is not None

    @property
    def _has_other_range(self) -> bool:
        if self.subject.kind not in ("gap", "risk", "excess"):
            return False
        stated = any(s.values != (0, 1) for s in self.setting.stated("range") if s.binding)
        return stated or any(atom.letter in notation.WIDTHS.letters for atom in self.free)

    def _misfit(self, template: Template, *, early: bool = False) -> float | None:
        """How badly the theorem's setting suits the claim; None if it cannot be the one."""
        if self.setting.theorem:
            return 0.0
        is_equation = self.claim.shape is Shape.EQUALITY
        if is_equation and template.statement.form.name != "EQUALITY":
            return None
        costs = [self._setting_misfit(template)]
        if self.subject.kind in ("gap", "risk", "excess"):
            costs += [self._scale_misfit(template), self._loss_misfit(template)]
            costs += [] if early else [self._range_misfit(template)]
        return None if None in costs else sum(filter(None, costs))

    def _setting_misfit(self, template: Template) -> float | None:
        context = self.setting.context
        unmet = [name for name in template.hypotheses if name in notation.CUES]
        unmet = [name for name in unmet if name != "binary" and not context.mentions(name)]
        if unmet and len(template.theorems) > 1 and template.kind == EMPIRICAL_COMPLEXITY:
            return None
        return _MISFIT * len(unmet) / 2

    def _scale_misfit(self, template: Template) -> float | None:
        subject, context = self.subject, self.setting.context
        if subject.uniform and not template.statement.members:
            return None
        if context.mentions("martingale") and template.scale != "risk":
            return _MISFIT * ("martingale" not in template.hypotheses)
        if subject.scale == "function":
            return 0.0 if template.scale == "function" else None
        if subject.scale in ("risk", "mean"):
            fits = {"risk": 0.0, "mean": 0.0, "total": _MISFIT if subject.scale == "mean" else None}
            return fits.get(template.scale)
        if template.scale == "risk":
            return _MISFIT if subject.uniform or self.present - {"plain"} else None
        return _MISFIT / 2 * (template.scale != (subject.scale or "mean"))

    def _loss_misfit(self, template: Template) -> float | None:
        """A margin loss belongs to a margin theorem, and a class of losses to no binary one."""
        subject = self.subject
        complexities = [atom for atom in self.free if _COMPLEXITIES & set(atom.sorts)]
        of_losses = any(map(_is_of_losses, complexities))
        has_margin = any(atom.hint("rho") is not None for atom in subject.atoms)
        wants_margin = bool(template.estimate and template.estimate.arguments)
        if has_margin and not wants_margin and not of_losses:
            return None
        if wants_margin and not has_margin:
            letters = {atom.letter for atom in self.free}
            return 2 * _MISFIT if letters & notation.MARGINS and subject.kind == "gap" else None
        if template.is_binary and complexities:
            estimate = subject.empirical
            of_functions = (
                estimate is not None and estimate.scale == "mean" and not _counts_errors(estimate)
            )
            is_real = of_functions or any(s.binding for s in self.setting.stated("range"))
            if of_losses or (is_real and not self.setting.context.mentions("binary")):
                return None
        return 0.0

    def _range_misfit(self, template: Template) -> float | None:
        """A theorem for losses in [0, 1] does not serve where a wider range is stated."""
        firm = [s.values for s in self.setting.stated("range") if s.binding]
        is_margin = template.estimate and template.estimate.arguments
        if template.range != (0, 1) or not firm or template.is_binary or is_margin:
            return 0.0
        fits = any(low.is_number and high.is_number and 0 < high - low <= 1 for low, high in firm)
        return 0.0 if fits or self.setting.context.mentions("binary") else None


def _is_of_losses(atom: Atom) -> bool:
    inner = [node for argument in atom.node.arguments for node in argument.walk()]
    return any(
        n.kind is Kind.COMPOSITION or n.is_a(Kind.NAME, "ell", "L", "Phi", "phi") for n in inner
    )


def _counts_errors(estimate: Atom) -> bool:
    return any(node.kind is Kind.CHAIN and "!=" in node.marks for node in estimate.node.walk())
