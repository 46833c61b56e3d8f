"""What the outline holds for one formula: the sentences in force there, and their facts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from symbounds.latex.read import syntax_tree
from symbounds.manuscript.outline import outline_cues
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.qualifiers import negates
from symbounds.manuscript.outline.relations import names_in
from symbounds.manuscript.outline.scopes import ScopeKind, Sentence
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context.sentences import Sentences, words_for
from symbounds.manuscript.recognition.context.setting_cues import (
    SCALE_AFTER,
    SCALE_BEFORE,
    SEQUENCE,
)
from symbounds.manuscript.recognition.context.setting_facts import SettingFact, parameters_in
from symbounds.manuscript.sources.formulas import Formula
from symbounds.manuscript.sources.spans import Span

_GIVEN = re.compile(f"^{outline_cues.GIVEN}")
_AROUND = 6
_MOST_SENTENCES = 200
"""Of the sentences that speak of one thing, only so many are read, the nearest."""


class Reach(Enum):
    """A fact is in the claim's own passage, or stands from an earlier one, or is not in force."""

    PASSAGE = auto()
    STANDING = auto()
    EXPIRED = auto()


@dataclass(eq=False)
class Surroundings:
    """The place of the formula at `index`. `read` has what each sentence says."""

    read: Sentences = field(repr=False)
    index: int
    _introductions: dict[str, Sentence | None] = field(default_factory=dict)
    _standing: dict[re.Pattern[str], list[Sentence]] = field(default_factory=dict)
    _mentioned: dict[str, bool] = field(default_factory=dict)

    @property
    def outline(self) -> Outline:
        return self.read.outline

    @property
    def formulas(self) -> list[Formula]:
        return self.outline.formulas

    @property
    def formula(self) -> Formula:
        return self.formulas[self.index]

    @property
    def sentence(self) -> Sentence:
        return self.outline.sentences[self.index]

    @cached_property
    def passage(self) -> list[Sentence]:
        """The sentences that are read together with the formula, its own first."""
        own = self.sentence
        has_any = self.outline.sentences[len(self.formulas) - 1].given
        given = [sentence for sentence in own.standing(_GIVEN) if sentence.given] if has_any else []
        return [own, *filter(None, [own.explanation]), *own.lead_in, *given]

    def standing(self, words: re.Pattern[str]) -> list[Sentence]:
        """The other sentences in force that have these words, nearest first."""
        if words not in self._standing:
            found = dict.fromkeys(islice(self.sentence.standing(words), _MOST_SENTENCES))
            self._standing[words] = [sentence for sentence in found if not sentence.given]
        return self._standing[words]

    def in_force(self, words: re.Pattern[str]) -> list[Sentence]:
        """The sentences of the passage that have these words, and then the standing ones."""
        return [*(s for s in self.passage if words.search(s.text)), *self.standing(words)]

    @cached_property
    def before(self) -> list[int]:
        """The formulas of the passage that lead up to this one, nearest first."""
        found = (at for sentence in self.passage for at in reversed(sentence.formulas))
        return [at for at in found if at != self.index and at not in self.after]

    @cached_property
    def after(self) -> list[int]:
        """The formulas in the rest of the sentence, and in one that explains it."""
        own = self.sentence
        explaining = own.explanation.formulas if own.explanation else ()
        return [at for at in (*own.formulas, *explaining) if at > self.index]

    @property
    def near(self) -> list[int]:
        return [self.index, *self.after, *self.before]

    @cached_property
    def neighbours(self) -> list[int]:
        """The other formulas of its passage, and then those of the passages on either side."""
        own = self.sentence
        around = own.scope.parts[max(0, own.position - _AROUND) : own.position + _AROUND]
        sentences = (
            s for s in around if isinstance(s, Sentence) and abs(s.passage - own.passage) < 3
        )
        others = sorted(
            (at for s in sentences for at in s.formulas), key=lambda at: abs(at - self.index)
        )
        return list(dict.fromkeys([*self.near, *others]))[1:]

    @cached_property
    def passage_facts(self) -> list[SettingFact]:
        """The facts of the passage: the formula's own, the earlier ones, and the later ones."""
        order = {at: rank for rank, at in enumerate((self.index, *self.before, *self.after))}
        facts = [fact for sentence in self.passage for fact in self.read.facts(sentence)]
        return sorted(facts, key=lambda fact: order.get(fact.index, len(order)))

    def facts(self, *keys: str) -> Iterator[tuple[SettingFact, Reach]]:
        """The facts with these keys, nearest first, including those that have expired."""
        yield from ((fact, Reach.PASSAGE) for fact in self.passage_facts if fact.key in keys)
        words = words_for(keys)
        for sentence in self.standing(words):
            yield from ((fact, Reach.STANDING) for fact in self.read.facts(sentence, keys))
        in_force = {*self.passage, *self.standing(words)}
        for sentence in islice(self.sentence.earlier(words), _MOST_SENTENCES):
            if sentence not in in_force:
                yield from ((fact, Reach.EXPIRED) for fact in self.read.facts(sentence, keys))

    def facts_in_force(self, key: str) -> Iterator[SettingFact]:
        sentences = self.in_force(words_for((key,)))
        return (fact for sentence in sentences for fact in self.read.facts(sentence, (key,)))

    @cached_property
    def means(self) -> set[str]:
        """The letters that the text in force calls means, or that limit one."""
        limits = (f.nodes[0] for f in self.passage_facts if f.key in ("mean_above", "mean_below"))
        names = [fact.nodes[0] for fact in self.facts_in_force("mu")]
        names += (name for name in limits if name.text in notation.MEAN_LIMITS)
        return {name.text for name in names if name.kind is syntax_tree.Kind.NAME}

    @cached_property
    def random_letters(self) -> frozenset[str]:
        r"""Those of `\eta_1, \dots, \eta_n` or `(K_t)`, where the passage calls these random."""
        said = (one for one in self.passage if notation.CUES["draws"].search(one.words))
        texts = (self.formulas[at].text for one in said for at in one.formulas)
        return frozenset(match[1] or match[2] for match in map(SEQUENCE.match, texts) if match)

    def introduction(self, letter: str) -> Sentence | None:
        """The nearest sentence in force that gives the letter to a new object."""
        if letter not in self._introductions:
            sentences = (s for s in self.in_force(outline_cues.INTRODUCING) if s.introduces)
            found = (s for s in sentences if letter in self.read.introduced(s))
            self._introductions[letter] = next(found, None)
        return self._introductions[letter]

    def is_replaced(self, sentence: Sentence | None, letters: Iterable[str]) -> bool:
        """Whether one of the letters has gone to a new object since an earlier passage."""
        if sentence is None or sentence.is_lasting:
            return False
        later = filter(None, map(self.introduction, letters))
        return any(s.start > sentence.start and s.passage != sentence.passage for s in later)

    def is_another_case(self, fact: SettingFact) -> bool:
        """Whether a fact of the passage stands in an "if" of its own, which has ended."""
        return fact.sentence is not None and self.has_ended(fact.sentence)

    def has_ended(self, sentence: Sentence) -> bool:
        """Whether it is another sentence, and opens with an "if" of its own."""
        return sentence is not self.sentence and bool(outline_cues.PASSING.match(sentence.words))

    def letters_in(self, sentence: Sentence) -> set[str]:
        """The names in a sentence's formulas, but for this one."""
        others = (self.formulas[at].text for at in sentence.formulas if at != self.index)
        return set().union(*map(names_in, others))

    @cached_property
    def parameters(self) -> frozenset[str]:
        r"""The bare letters that the passage defines, or bounds something by, or calls positive.

        In a proof, those of its theorem are among them.
        """
        proved = self.sentence.scope.proves
        sentences = (*self.passage, *(proved.sentences() if proved else ()))
        others = [self.formulas[at] for s in sentences for at in s.formulas if at != self.index]
        worded = (
            f.text.strip()
            for f in others
            if SCALE_BEFORE.search(f.before[-30:]) or SCALE_AFTER.match(f.after)
        )
        return frozenset(worded).union(*(parameters_in(formula.text) for formula in others))

    def span_of(self, fact: SettingFact) -> Span:
        assert fact.sentence is not None
        is_formula = fact.index >= 0
        return self.formulas[fact.index].span() if is_formula else self.outline.span(fact.sentence)

    @cached_property
    def text(self) -> str:
        """The passage, prose and mathematics. In a proof, also the rest of it and its theorem."""
        scope = self.sentence.scope
        own = scope.proves.sentences() if scope.proves else ()
        return " ".join(
            [self.sentence.heading, *(sentence.text for sentence in (*own, *self.passage[::-1]))]
        )

    def mentions(self, cue: str) -> bool:
        """Whether the passage has one of the words that `notation.CUES` lists under this name."""
        if cue not in self._mentioned:
            self._mentioned[cue] = notation.CUES[cue].search(self.text) is not None
        return self._mentioned[cue]

    @cached_property
    def cited(self) -> frozenset[str]:
        """The people whose theorem the sentence, the one before it or its environment names."""
        own, scope = self.sentence, self.sentence.scope
        texts = [own.text, *(s.text for s in own.lead_in[:1] if not s.concludes)]
        text = " ".join(
            [*texts, own.heading * (scope.kind is not ScopeKind.PROOF), scope.announcement]
        )
        return frozenset(name for name, cue in notation.AUTHORS.items() if cue.search(text))

    def speaks_of(self, cue: str) -> bool:
        """Whether the text in force, or a title above it, has one of those words."""
        pattern = notation.CUES[cue]
        titles = (scope.title for scope in self.sentence.scope.outwards())
        is_said = self.mentions(cue) or any(map(pattern.search, titles)) or self.stating(pattern)
        return bool(is_said or pattern.search(self._statement_in_use))

    @cached_property
    def _statement_in_use(self) -> str:
        """The text of the last statement, if the passage says that it applies "the lemma"."""
        last = self.sentence.last_statement
        is_used = last and any(outline_cues.THE_STATEMENT.search(s.words) for s in self.passage)
        texts = [last.title, *(s.text for s in last.sentences())] if last and is_used else []
        return " ".join(texts)

    def negating(self, words: re.Pattern[str]) -> list[Sentence]:
        """The sentences in force that have these words only after a "not" or its like."""
        return [sentence for sentence in self.in_force(words) if negates(sentence.text, words)]

    def stating(self, words: re.Pattern[str]) -> Sentence | None:
        """The nearest sentence in force that has these words."""
        return next(iter(self.in_force(words)), None)
