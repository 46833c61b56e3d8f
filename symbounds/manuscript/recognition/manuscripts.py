"""Walk through a manuscript's formulas in order, and judge each link in its scope."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from symbounds.core.errors import LimitError
from symbounds.derivation import chains
from symbounds.manuscript.containment import Failure, contained
from symbounds.manuscript.findings import Finding, Verdict, WrittenLink
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.moods import Mood, Utterance
from symbounds.manuscript.outline.relations import (
    HAS_RELATION,
    chains_in,
    readable_chains,
)
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.context.declarations import Declarations
from symbounds.manuscript.recognition.context.glossary import (
    Glossary,
    NamesAt,
    declared,
    told_traits,
)
from symbounds.manuscript.recognition.context.sentences import Sentences
from symbounds.manuscript.recognition.context.setting_facts import facts_in
from symbounds.manuscript.recognition.context.surroundings import Surroundings
from symbounds.manuscript.recognition.link_verdicts import CHECKED, NextLink, Progress, check_link
from symbounds.manuscript.recognition.screening import is_plainly_other
from symbounds.manuscript.recognition.symbols.reader import Reader
from symbounds.manuscript.sources.formulas import Formula, Manuscript
from symbounds.manuscript.sources.spans import Span

_UNKNOWN = {
    "=": "an equation that algebra alone does not give",
    "approx": "an approximation, which is checked only between numbers",
}


class Recogniser:
    def __init__(
        self, manuscript: Manuscript, outline: Outline, declarations: Declarations
    ) -> None:
        self.outline, self.count = outline, len(manuscript.formulas)
        self.formulas, self.sentences = self.outline.formulas, Sentences(self.outline)
        self.declared = declared(manuscript.notation)
        self.told = told_traits(self.declared)
        self.glossary, self.declarations = Glossary(self.sentences), declarations
        self.progress = Progress()
        self.opening: Span | None = None
        self.context = Surroundings(self.sentences, 0)

    def findings(self, stretch: range) -> dict[int, list[Finding]]:
        """For each of these formulas, a finding on each of its links."""
        self.progress, self.opening = Progress(), None
        return {index: list(self.findings_in(index)) for index in stretch}

    def findings_in(self, index: int) -> Iterator[Finding]:
        formula = self.formulas[index]
        if _is_ignored(formula) or not HAS_RELATION.search(formula.text):
            return
        read = contained(partial(chains_in, formula.text))
        if isinstance(read, Failure):
            yield _aborted(formula.span(), read)
        elif isinstance(read, LimitError):
            yield Finding(formula.span(), Verdict.UNDECIDED, str(read))
        else:
            self.context = Surroundings(self.sentences, index)
            said = (Utterance(self.outline, index, chain) for chain in read if chain.signs)
            found = [finding for utterance in said for finding in self.links(utterance)]
            yield from _with_directive_answered(found, formula)

    def links(self, utterance: Utterance) -> Iterator[Finding]:
        formula, chain, first = utterance.formula, utterance.chain, utterance.chain.members[0]
        continues = not first.tokens and formula.display and bool(self.progress.members)
        progress = self.progress if continues else Progress([first])
        opening = self.opening if continues else None
        for index, (sign, right) in enumerate(zip(chain.signs, chain.members[1:], strict=True)):
            start = first.start if index == 0 and first.tokens else sign.start
            span = formula.span(start, max(right.end, sign.end))
            later = chain.signs[index + 1 : index + 2]
            beyond = (later[0].text, chain.members[index + 2]) if later else None
            mood = contained(partial(utterance.mood_of, index), timed=False)
            mood = Mood.ASSERTED if isinstance(mood, Failure) else mood
            setting = partial(self.setting, span)
            place = NextLink(progress, sign.text, right, beyond, utterance, mood, setting)
            opening = opening or span
            outcome = contained(partial(_finding, place, formula, span))
            if finding := _aborted(span, outcome) if isinstance(outcome, Failure) else outcome:
                left, after = (each.source[each.start : each.end] for each in (place.left, right))
                relation = formula.text[sign.start : sign.end]
                yield replace(finding, written=WrittenLink(opening, left, relation, after))
            progress.members.append(right)
            progress.signs.append(sign.text)
            progress.verdicts.append(finding.verdict if finding else Verdict.SKIPPED)
        if formula.display and (len(progress.signs) > 1 or not continues):
            self.progress, self.opening = progress, opening

    def unreadable(self) -> dict[int, Finding]:
        """The formulas that cannot even serve as context. This parses all, and so is slow.

        Those that fail by themselves come first, since their neighbours would fail with them.
        """
        return self._failing(self._read_alone) or self._failing(self.read_as_context)

    def _read_alone(self, index: int) -> None:
        facts_in(self.formulas[index].text)

    def _failing(self, read: Callable[[int], None]) -> dict[int, Finding]:
        indices = (index for index in range(self.count) if self.formulas[index].text)
        outcomes = ((at, contained(partial(read, at))) for at in indices)
        return {
            at: _aborted(self.formulas[at].span(), outcome)
            for at, outcome in outcomes
            if isinstance(outcome, Failure)
        }

    def read_as_context(self, index: int) -> None:
        formula, self.context = self.formulas[index], Surroundings(self.sentences, index)
        self.declarations.of(index)
        setting = self.setting(formula.span())
        for fact in facts_in(formula.text):
            setting.lowered(fact.source, fact.nodes)
        for chain in readable_chains(formula.text):
            for node in filter(None, (member.node for member in chain.members)):
                setting.lowered(formula.text, (node,))

    def setting(self, span: Span) -> Setting:
        context = self.context
        directive = context.formula.directive
        directed = declared({k: (v,) for k, v in directive.notation.items()}) if directive else []
        told = self.told | told_traits(directed) if directed else self.told
        return Setting(
            context,
            Reader(
                NamesAt(self.glossary, context),
                told,
                self.declarations.log_base(context.index),
            ),
            span,
            directed,
            self.declared,
            self.declarations,
        )


def _is_ignored(formula: Formula) -> bool:
    return formula.directive is not None and formula.directive.ignore


def _finding(place: NextLink, formula: Formula, span: Span) -> Finding | None:
    finding = _unless_cut_off(check_link(place), formula)
    if finding is None and place.sign in (*CHECKED, ":=", "other"):
        is_asserted = place.mood is Mood.ASSERTED
        return Finding(span, Verdict.SKIPPED, _why_skipped(place), asserted=is_asserted)
    return finding


def _aborted(span: Span, failure: Failure) -> Finding:
    return Finding(span, Verdict.UNDECIDED, f"not checked: {failure.reason}", aborted=True)


def _why_skipped(place: NextLink) -> str:
    if place.mood is not Mood.ASSERTED:
        return str(place.mood.value)
    if place.sign not in CHECKED:
        return "we do not check this kind of relation"
    is_parsed = not is_plainly_other(place.left, place.sign, place.right) and place.left.tokens
    if is_parsed and (error := place.left.error or place.right.error):
        return f"not read: {error}"
    return _UNKNOWN.get(
        place.sign, "no theorem that we know is about it, and algebra does not give it"
    )


def _unless_cut_off(finding: Finding | None, formula: Formula) -> Finding | None:
    """No verdict can rest on a formula whose end is in doubt."""
    if finding is None or formula.fault is None:
        return finding
    if finding.theorem is None and finding.verdict is not Verdict.MALFORMED:
        return None
    message = f"looks like a known bound, but {formula.fault}"
    return Finding(finding.span, Verdict.MALFORMED, message, finding.theorem, finding.read_as)


def _with_directive_answered(findings: list[Finding], formula: Formula) -> list[Finding]:
    """A formula that a comment gives to a theorem is never silently skipped."""
    theorem = formula.directive and formula.directive.theorem
    if not theorem or not findings or any(f.verdict is not Verdict.SKIPPED for f in findings):
        return findings
    message = f"could not be matched with {theorem}; name its symbols in the comment, as in m=n"
    if chains.theorem(theorem).rests_on:
        message = "the comment names an assumed lemma, which counts only in a theorem as printed"
    return [
        replace(findings[0], verdict=Verdict.UNDECIDED, message=message, theorem=theorem),
        *findings[1:],
    ]
