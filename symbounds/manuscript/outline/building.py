"""Build the outline of a manuscript in one pass over its prose."""

import re
from dataclasses import dataclass, replace

from symbounds.manuscript.outline import outline_cues
from symbounds.manuscript.outline.markup import without_emphasis, without_tags
from symbounds.manuscript.outline.scopes import Scope, ScopeKind, Sentence
from symbounds.manuscript.sources.extraction import NOT_A_BLOCK
from symbounds.manuscript.sources.formulas import Formula, Manuscript
from symbounds.manuscript.sources.spans import Span, TracedText

_LANDMARK = re.compile(
    r"""
      \\(?P<side> begin | end ) \{ (?P<name> [^{}]{0,100} ) \}
    | \\(?P<heading> chapter | (?:sub){0,3}section ) (?![a-zA-Z])
    | (?P<item> \\(?: item | (?:sub)?paragraph | par ) (?![a-zA-Z]) )
    | (?P<blank> \n[ \t]*\n\s* )
    | (?P<stop> [.!?](?=[*_}]{0,2}(?:\s+(?![a-z\s])|\s*$)) | [。！？] )
    | \\[^a-zA-Z]
    """,
    re.VERBOSE,
)
_TITLE = re.compile(r"\*?\s*(?:\[[^\]]*\])?\{((?:[^{}]|\{[^{}]*\})*)\}?|([^\n]*)")
_OPTION = re.compile(r"\s*\[([^\]]*)")
_LABEL = re.compile(r"[\s%]*(?:\[[^\]]{0,300}\])?[\s%]*\\label\{([^{}]*)\}")
_LAST_STOP = re.compile(
    r"(?<!\\right)(?<!\.)[.。](?:\s|[{}&~]|\\[,;! \\]|\\(?:label|tag|end)\*?\{[^{}]*\}"
    r"|\\(?:nonumber|notag|qedhere|q?quad))*$"
)
_OPENS_A_LINK = re.compile(r"[\s&]*([<>=≤≥]|\\[lg]e(q|qslant)?(?![a-z]))")
_INEQUALITY = re.compile(r"[<>≤≥⩽⩾]|\\[lg]e(q|qslant)?(?![a-z])")
_SUBSTANCE = re.compile(r"sqrt|exp|\be\}?\^|log|\\ln|\bPr?\b")
_DEEPEST = 40


@dataclass(frozen=True)
class Outline:
    """`formulas` are the manuscript's, and then those of its `assume` directives."""

    formulas: list[Formula]
    sentences: dict[int, Sentence]
    text: TracedText

    def span(self, sentence: Sentence) -> Span:
        """Where the author typed a sentence."""
        if sentence.given:
            return self.formulas[sentence.formulas[0]].span()
        text = self.text.text[sentence.start : sentence.end]
        start = sentence.start + len(text) - len(text.lstrip())
        return self.text.span(start, start + len(text.strip()))


def outline_of(manuscript: Manuscript) -> Outline:
    """The scopes of a manuscript, reached through the sentence of each formula."""
    builder = _Builder(manuscript)
    builder.read()
    return Outline(builder.formulas, builder.sentences, manuscript.text)


class _Builder:
    def __init__(self, manuscript: Manuscript) -> None:
        self.text, self.count = manuscript.text.text, len(manuscript.formulas)
        self.origin = manuscript.text
        self.formulas = [*map(_among_plain_words, manuscript.formulas), *manuscript.assumed]
        self.waiting = list(range(len(self.formulas) - 1, self.count - 1, -1))
        self.sentences: dict[int, Sentence] = {}
        self.scope = Scope(ScopeKind.DOCUMENT)
        self.labelled: dict[str, Scope] = {}
        self.passage = self.start = 0
        self.held: list[int] = []

    def read(self) -> None:
        position = 0
        for index, formula in enumerate(self.formulas[: self.count]):
            self._prose(position, formula.extent[0], formula)
            self.held.append(index)
            position = formula.extent[1]
            if self._ends_sentence(index):
                self._end_sentence(position)
        self._prose(position, len(self.text), None)
        self._end_sentence(len(self.text))

    def _ends_sentence(self, index: int) -> bool:
        formula = self.formulas[index]
        first = formula.after.lstrip()[:1]
        if _LAST_STOP.search(formula.text[-200:]):
            return not first.islower()
        if not formula.display:
            return False
        if not first and index + 1 < self.count:
            later = self.formulas[index + 1]
            is_joined = formula.text.rstrip().endswith(",") or _OPENS_A_LINK.match(later.text)
            return later.display and later.paragraph != formula.paragraph and not is_joined
        is_uncased = first.isalpha() and not first.islower() and not first.isupper()
        return not outline_cues.CONTINUING.match(formula.after) if is_uncased else first.isupper()

    def _prose(self, start: int, end: int, following: Formula | None) -> None:
        for mark in _LANDMARK.finditer(self.text, start, end):
            if mark["stop"] and not self._is_abbreviation(mark, end):
                self._end_sentence(mark.end())
            elif (
                mark["blank"] and not self._only_sets_off_a_display(mark, end, following)
            ) or mark["item"]:
                self._end_sentence(mark.start())
                self._end_passage()
            elif mark["heading"]:
                self._end_sentence(mark.start())
                self._open_section(mark, end)
            elif mark["side"] and not NOT_A_BLOCK.fullmatch(mark["name"]):
                self._end_sentence(mark.start())
                self.start = mark.end()
                (self._begin if mark["side"] == "begin" else self._end)(mark)

    def _is_abbreviation(self, stop: re.Match[str], end: int) -> bool:
        is_short = outline_cues.ABBREVIATION.search(
            self.text[max(0, stop.start() - 12) : stop.start()]
        )
        return bool(is_short) and not outline_cues.FIRST_WORD.match(self.text, stop.end(), end)

    def _only_sets_off_a_display(
        self, blank: re.Match[str], end: int, following: Formula | None
    ) -> bool:
        """Markdown puts blank lines around a display, also within a sentence."""
        if following and following.display and blank.end() == end:
            return True
        last = self.formulas[self.held[-1]] if self.held else None
        is_next = last and last.display and not self.text[last.extent[1] : blank.start()].strip()
        goes_on = self.text[blank.end() : blank.end() + 1].islower()
        return bool(is_next and (goes_on or outline_cues.CONTINUING.match(self.text, blank.end())))

    def _end_sentence(self, end: int) -> None:
        start, held = self.start, tuple(self.held)
        self.start, self.held = max(start, end), []
        formulas = [self.formulas[index] for index in held]
        edges = [start, *(edge for formula in formulas for edge in formula.extent), end]
        pairs = zip(edges[::2], edges[1::2], strict=True)
        marked = [without_tags(self.text[a:b]) for a, b in pairs]
        self._open_by_head(outline_cues.FORMULA.join(marked))
        prose = [without_emphasis(each) for each in marked]
        words = outline_cues.FORMULA.join(prose)
        self._take_directives(start, end)
        if not words.strip():
            return
        texts = (f"${one.text}${after}" for one, after in zip(formulas, prose[1:], strict=True))
        text = " ".join("".join([prose[0], *texts]).split())
        concludes = any(map(_is_substantial, formulas))
        words = " ".join(words.split())
        self._add(Sentence(self.scope, start, end, held, words, text, self.passage, concludes))
        if any(formula.display for formula in formulas):
            self._end_passage()

    def _take_directives(self, start: int, end: int) -> None:
        """Those up to the end of a sentence count as said before it."""
        while self.waiting and (formula := self.formulas[self.waiting[-1]]).extent[0] <= end:
            held, text = (self.waiting.pop(),), f"{outline_cues.GIVEN} ${formula.text}$"
            words = f"assume {outline_cues.FORMULA}"
            given = Sentence(self.scope, start, start, held, words, text, self.passage, given=True)
            self._add(given)

    def _add(self, sentence: Sentence) -> None:
        self.scope.add(sentence)
        self.sentences |= dict.fromkeys(sentence.formulas, sentence)

    def _end_passage(self) -> None:
        """An environment that states something is one passage, however it is laid out."""
        scope = self.scope
        if not scope.name or scope.kind is ScopeKind.PROOF:
            self.passage += 1
            if scope.kind in (ScopeKind.DEFINITION, ScopeKind.ASSUMPTION):
                self._close()

    def _open(self, kind: ScopeKind, name: str = "", title: str = "", depth: int = 0) -> None:
        scope = Scope(kind, self.scope, name, title, depth)
        named = (self.labelled.get(label) for label in outline_cues.labels_cited_in(title))
        if kind is ScopeKind.SECTION and outline_cues.PROVING_TITLE.match(title):
            scope.proves = next(filter(None, named), None)
        elif kind is ScopeKind.PROOF:
            siblings = (part for part in reversed(self.scope.parts) if isinstance(part, Scope))
            last = next(siblings, self.scope)
            is_meant = last.kind is ScopeKind.STATEMENT and not outline_cues.labels_cited_in(title)
            scope.proves = next(filter(None, named), last if is_meant else None)
        self.scope.add(scope)
        self.scope, self.passage = scope, self.passage + 1

    def _close(self) -> None:
        assert self.scope.parent is not None
        self.scope, self.passage = self.scope.parent, self.passage + 1

    def _close_head(self) -> None:
        if not self.scope.name and self.scope.kind not in (ScopeKind.DOCUMENT, ScopeKind.SECTION):
            self._close()

    def _open_by_head(self, words: str) -> None:
        """A word such as "Theorem 2." opens a scope where there are no environments."""
        kind = next(
            (kind for kind, head in outline_cues.HEADS.items() if head.match(words[:80])), None
        )
        if kind and not self.scope.name:
            self._close_head()
            self._open(ScopeKind[kind], title=words[:200])

    def _open_section(self, mark: re.Match[str], end: int) -> None:
        depth = mark["heading"].count("sub") + (mark["heading"] != "chapter")
        while self.scope.parent and (self.scope.kind, self.scope.depth < depth) != (
            ScopeKind.SECTION,
            True,
        ):
            self._close()
        title = _TITLE.match(self.text, mark.end(), mark.end() + 300)
        assert title is not None
        self._open(ScopeKind.SECTION, title=title[1] or title[2] or "", depth=depth)
        self.start = min(title.end(), end)

    def _begin(self, mark: re.Match[str]) -> None:
        name = mark["name"]
        kind = next(
            (k for k, cue in outline_cues.ENVIRONMENTS.items() if cue.fullmatch(name)), "STATEMENT"
        )
        option = _OPTION.match(self.text, mark.end(), mark.end() + 300)
        if name and sum(1 for _ in self.scope.outwards()) < _DEEPEST:
            self._open(ScopeKind[kind], name, option[1] if option else "")
            # Expansion drops labels, so it is looked for where the author typed it.
            typed = self.origin.span(*mark.span())
            if label := _LABEL.match(typed.source.text, typed.end):
                self.labelled[label[1]], self.scope.label = self.scope, label[1]

    def _end(self, mark: re.Match[str]) -> None:
        opened = (s for s in self.scope.outwards() if s.name and s.name == mark["name"])
        if scope := next(opened, None):
            self.scope = scope
            self._close()


def _is_substantial(formula: Formula) -> bool:
    """Whether it looks like a result, and not like a condition such as `t > 0`."""
    return bool(_INEQUALITY.search(formula.text) and _SUBSTANCE.search(formula.text))


def _among_plain_words(formula: Formula) -> Formula:
    before, after = (without_emphasis(without_tags(x)) for x in (formula.before, formula.after))
    is_plain = (before, after) == (formula.before, formula.after)
    return formula if is_plain else replace(formula, before=before, after=after)
