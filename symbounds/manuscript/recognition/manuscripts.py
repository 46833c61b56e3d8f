"""Walk through a manuscript's formulas in order, keeping what earlier ones define."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import repeat

from symbounds.core.errors import LimitError
from symbounds.manuscript.findings import Finding, Verdict
from symbounds.manuscript.recognition.chains import CHECKED, Place, Progress, check_link
from symbounds.manuscript.recognition.context.setting import Setting
from symbounds.manuscript.recognition.context.surroundings import Context
from symbounds.manuscript.recognition.screening import is_plainly_other
from symbounds.manuscript.recognition.symbols.formulas import HAS_RELATION, Chain, chains_in
from symbounds.manuscript.recognition.symbols.glossary import Glossary, declared, told_traits
from symbounds.manuscript.recognition.symbols.reader import Reader
from symbounds.manuscript.sources.formulas import Formula, Manuscript
from symbounds.manuscript.sources.spans import Span

MOST_SEARCHES = 3
"""A search for a counterexample takes as long as thirty claims. Later slips stay `unsupported`."""
_UNKNOWN = "not a claim that we know"


def recognise(manuscript: Manuscript) -> Iterator[Finding]:
    """One finding for each link of each chain of relations, in reading order."""
    return _Walk(manuscript).findings()


class _Walk:
    def __init__(self, manuscript: Manuscript) -> None:
        self.formulas = manuscript.formulas
        self.declared = declared(manuscript.notation)
        self.told = told_traits(self.declared)
        self.glossary = Glossary()
        self.progress = Progress()
        self.searches = repeat(True, MOST_SEARCHES)

    def findings(self) -> Iterator[Finding]:
        for index, formula in enumerate(self.formulas):
            is_ignored = formula.directive is not None and formula.directive.ignore
            if is_ignored or not HAS_RELATION.search(formula.text):
                continue
            chains = chains_in(formula.text)
            if isinstance(chains, LimitError):
                yield Finding(formula.span(), Verdict.UNDECIDED, str(chains))
                continue
            self.glossary.now = index
            context = Context(self.formulas, index)
            found = [f for chain in chains if chain.signs for f in self.links(chain, context)]
            yield from _with_directive_answered(found, formula)

    def links(self, chain: Chain, context: Context) -> Iterator[Finding]:
        formula, first = context.formula, chain.members[0]
        continues = not first.tokens and formula.display and bool(self.progress.members)
        progress = self.progress if continues else Progress([first])
        for index, (sign, right) in enumerate(zip(chain.signs, chain.members[1:], strict=True)):
            start = first.start if index == 0 and first.tokens else sign.start
            span = formula.span(start, max(right.end, sign.end))
            later = chain.signs[index + 1 : index + 2]
            beyond = (later[0].text, chain.members[index + 2]) if later else None
            place = Place(progress, sign.text, right, beyond, partial(self.setting, context, span))
            finding = _unless_cut_off(check_link(place), formula)
            if finding or sign.text in (*CHECKED, ":=", "other"):
                yield finding or Finding(span, Verdict.SKIPPED, _why_skipped(place))
            progress.members.append(right)
            progress.signs.append(sign.text)
            progress.verdicts.append(finding.verdict if finding else Verdict.SKIPPED)
        self.glossary.note(chain, context.index)
        if formula.display and (len(progress.signs) > 1 or not continues):
            self.progress = progress

    def setting(self, context: Context, span: Span) -> Setting:
        directive = context.formula.directive
        directed = declared({k: (v,) for k, v in directive.notation.items()}) if directive else []
        told = self.told | told_traits(directed) if directed else self.told
        return Setting(
            context,
            Reader(self.glossary.definition, told),
            span,
            directed,
            self.declared,
            self.searches,
        )


def _why_skipped(place: Place) -> str:
    if is_plainly_other(place.left, place.sign, place.right):
        return _UNKNOWN
    error = place.left.error or place.right.error
    return f"not read: {error}" if error and place.left.tokens else _UNKNOWN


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
    return [
        replace(findings[0], verdict=Verdict.UNDECIDED, message=message, theorem=theorem),
        *findings[1:],
    ]
