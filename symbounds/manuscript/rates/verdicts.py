"""Judge the rates that end a chain or stand alone in a display."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

import sympy
from sympy import Expr

from symbounds.core.domain import Domain
from symbounds.core.errors import SymboundsError
from symbounds.latex.read.syntax_tree import Node
from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.containment import Failure, contained
from symbounds.manuscript.elaboration import fact_cues
from symbounds.manuscript.elaboration.atom_latex import comparison_latex, latex_of
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.document import Document
from symbounds.manuscript.elaboration.knowledge import Knowledge
from symbounds.manuscript.elaboration.step_atoms import names_in, size
from symbounds.manuscript.findings import Evidence, Finding, Verdict
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.moods import Mood
from symbounds.manuscript.rates.constants import Constant, constant_for
from symbounds.manuscript.rates.divergence import Divergence, divergence_in
from symbounds.manuscript.rates.order_reading import is_about_a_rate, rate_claim
from symbounds.manuscript.rates.regions import RateRegion, direction, region_of
from symbounds.manuscript.rates.sum_rates import Shown, shown_by_steps
from symbounds.manuscript.step_findings import accepted

_LARGEST, _MOST_ATOMS, _MOST_READINGS = 160, 8, 4
_UP_TO_LOGS = re.compile(
    r"log\w*\}?\$?[\s-]+(factor|term)|(up\s+to|hid|ignor|omit|suppress)[^.]{0,60}(logarithm|polylog)"
)


def _is_asked(link: Link) -> bool:
    is_placed = link.next is None and (link.is_in_chain or link.formula.display)
    if not is_placed or link.formula.fault:
        return False
    return contained(partial(is_about_a_rate, link), timed=False) is True and (
        link.mood is Mood.ASSERTED and not link.utterance.is_premise
    )


class RateJudge:
    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def speaks_of_hidden_logs(self) -> bool:
        """Many a paper says once that its plain O, too, hides logarithms."""
        return any(_UP_TO_LOGS.search(each.text) for each in self.document.outline.text.sources)

    def finding(self, link: Link, old: Finding) -> Finding:
        """The verdict on a rate that is proved or is seen to fail, and otherwise the old one."""
        if old.is_checked or old.aborted or not _is_asked(link):
            return old
        new = contained(partial(self.verdict, link, old))
        if isinstance(new, Failure):
            message = f"not checked: {new.reason}"
            return replace(old, verdict=Verdict.UNDECIDED, message=message, aborted=True)
        return new or old

    def verdict(self, link: Link, old: Finding) -> Finding | None:
        nodes = link.left.node, link.right.node
        try:
            region = self._region(link, *nodes)
            if region is None:
                return None
            if constant := constant_for(region):
                return _accepted(old, region, constant)
            # A definition of one of the rate's own variables may only obscure it.
            plain = region.choices and self._region(link, *nodes, unfolds=False)
            if plain and not plain.hidden and (constant := constant_for(plain)):
                return _accepted(old, plain, constant)
            if shown := shown_by_steps(region):
                return _accepted_by_steps(old, region, shown)
            divergence = self._divergence(region)
            if divergence and not any(map(self._is_spared, self._other_readings(region))):
                return _flagged(old, region, divergence)
        except SymboundsError:  # too large for the prover, or undefined once a choice is put in
            pass
        return None

    def _region(
        self, link: Link, left: Node | None, right: Node | None, *, unfolds: bool = True
    ) -> RateRegion | None:
        claim = rate_claim(self.document.meanings, link, left, right) if left and right else None
        if claim is None or size(claim.excess) + size(claim.order) > _LARGEST:
            return None
        names = names_in(claim.excess) | names_in(claim.order)
        region = region_of(claim, Knowledge(self.document, link, names), unfolds=unfolds)
        is_fit = region.claim.order != 0 and 0 < len(region.atoms) <= _MOST_ATOMS
        return region if is_fit and region.is_usual else None

    def _divergence(self, region: RateRegion) -> Divergence | None:
        if any(fact_cues.ABSURD.search(each.words) for each in region.knowledge.around):
            return None
        hides_logs = region.claim.hides_logs or self.speaks_of_hidden_logs
        return divergence_in(region, hides_logs=hides_logs)

    def _is_spared(self, region: RateRegion) -> bool:
        return self._divergence(region) is None

    def _other_readings(self, region: RateRegion) -> Iterator[RateRegion]:
        """Those in which nothing cancels: nobody means `log(n/n)`."""
        link, claim = region.knowledge.link, region.claim
        lefts = ((node, link.right.node) for node, _ in link.left.alternatives[:_MOST_READINGS])
        rights = ((link.left.node, node) for node, _ in link.right.alternatives[:_MOST_READINGS])
        for left, right in (*lefts, *rights):
            if other := self._region(link, left, right):
                pairs = ((other.claim.excess, claim.excess), (other.claim.order, claim.order))
                if all(names_in(new) == names_in(old) for new, old in pairs):
                    yield other


def _accepted(old: Finding, region: RateRegion, constant: Constant) -> Finding:
    said, link = partial(_said, region), region.knowledge.link
    usual, guesses = ([*map(said, each)] for each in (region.usual, region.guesses))
    facts = (*region.choices, *region.hypotheses)
    conditions = [*usual, *guesses, *(said(fact.claim) for fact in facts)]
    fixed = [f"{said(atom)} is a constant" for atom in region.hidden]
    details = [f"{said(region.claim.excess)} <= {said(constant.value * constant.order)}"]
    if region.hidden:
        details.append(f"the constant hides {', '.join(map(said, region.hidden))}")
    if constant.order != region.claim.order:
        details.append(f"the tilde hides {said(constant.order / region.claim.order)}")
    return Finding(
        old.span,
        Verdict.MATCHES,
        _headline(said(constant.value), conditions),
        assumptions=(*conditions, *fixed),
        evidence=_evidence(region, constant),
        details=(*details, *link.left.notes, *link.right.notes),
        guessed=(*guesses, *fixed),
        uses=tuple(dict.fromkeys(place for fact in facts for place in fact.places)),
        written=old.written,
    )


def _accepted_by_steps(old: Finding, region: RateRegion, shown: Shown) -> Finding:
    step = accepted(old, shown.question, shown.question.premises.pruned(shown.proof), ())
    conditions = tuple(
        dict.fromkeys((*(_said(region, c) for c in region.usual), *step.assumptions))
    )
    bound = shown.constant * region.claim.order
    return replace(
        step,
        message=_headline(str(shown.constant), conditions),
        read_as="",
        assumptions=conditions,
        details=(
            f"{_said(region, region.claim.excess)} <= {_said(region, bound)}: {step.message}",
        ),
    )


def _headline(constant: str, conditions: Sequence[str]) -> str:
    where = f", for {', '.join(conditions)}" * bool(conditions)
    return f"the rate holds with the constant {constant}{where}"


def _flagged(old: Finding, region: RateRegion, divergence: Divergence) -> Finding:
    said, (variable, powers), link = partial(_said, region), divergence, region.knowledge.link
    large = variable ** direction(variable)
    scales = (large, sympy.log(large), sympy.log(sympy.log(large)))
    growth = sympy.Mul(*(scale**power for scale, power in zip(scales, powers, strict=True)))
    limit = "grows" if direction(variable) > 0 else "tends to 0"
    fixed = " and the rest stays fixed" * (len(region.atoms) > 1)
    return Finding(
        old.span,
        Verdict.UNSUPPORTED,
        f"the rate is wrong in {said(variable)}: no constant will do",
        assumptions=tuple(said(fact.claim) for fact in region.choices),
        details=(
            f"as {said(variable)} {limit}{fixed}, the ratio of {said(region.claim.excess)} to "
            f"{said(region.claim.order)} grows like {said(growth)}",
            *link.left.notes,
            *link.right.notes,
        ),
        uses=tuple(dict.fromkeys(place for fact in region.choices for place in fact.places)),
        written=old.written,
    )


def _said(region: RateRegion, what: Expr | ZeroComparison) -> str:
    if isinstance(what, ZeroComparison):
        return spoken(comparison_latex(what._replace(gap=what.gap.xreplace(region.sets))))
    return spoken(latex_of(what.xreplace(region.sets)))


def _evidence(region: RateRegion, constant: Constant) -> Evidence:
    """The inequalities with their constant, in names that Coq can spell."""
    names = {atom: sympy.Symbol(f"x{at}") for at, atom in enumerate(region.atoms)}
    conditions = (
        each.func(each.lhs.xreplace(names), 0, evaluate=False) for each in region.domain.conditions
    )
    domain, excess = Domain(tuple(conditions)), region.claim.excess.xreplace(names)
    bound = (constant.value * constant.order).xreplace(names)
    sides = (excess, -excess) if region.claim.is_two_sided else (excess,)
    return Evidence(None, tuple((sympy.Le(side, bound, evaluate=False), domain) for side in sides))
