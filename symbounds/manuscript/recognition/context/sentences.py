"""What a whole sentence says: the facts of its formulas, with the words that explain them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise

from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.moods import Mood, Utterance
from symbounds.manuscript.outline.outline_cues import FORMULA
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.setting_facts import (
    DRAWS,
    LOSS,
    UNEXPLAINED,
    SettingFact,
    facts_in,
)

_LONGEST_LABELLED = 60
_ZERO, _TWO = Node(Kind.NUMBER, "0"), Node(Kind.NUMBER, "2")
_NORM = r"\\\||Vert|\|\||‖|[Kk]\("
_SET = re.compile(r"cal\b|mathbb|mathscr|\\\{")
_BARS = r"(?<!\\)\||vert"
# What a sentence must hold to be worth parsing for a fact. Words that label one count too.
_SIGNS = {
    "failure": r"1\s*[-−–]|%|0\.9",
    "range": rf"[\[(][^]]*,|{_BARS}|[<≤].*[<≤]|\\le.*\\le|\\sim|bounded|between|infty|at most"
    "|ernoulli|indicator|oisson trial|伯努利",
    "values": r"\\\{|\\pm|ademacher.{1,10}(var|sign)|random sign|values|=\s*-\s*1",
    "r": _NORM,
    "Lambda": _NORM,
    "N": rf"{_BARS}|dots|card",
    "n": r"[R\]]\}?\^|I\}?_",
    "rho_max": "rho|gamma|theta",
    "mu": r"E\b|\\sim",
    "law": r"\\sim|∼",
    "sigma": r"\\sim|∼|proxy|factor|parameter|e\^|exp|N\W{0,8}(0|mu)",
    "variance": r"[Vv]ar|\{V\}|\\sim|∼|standard dev|parameter",
    "step": rf"{_BARS}|c_",
    "magnitude": _BARS,
    "b": f"{_BARS}|parameter",
    "choice": "=",
    "width": r"[-−][^$=]{1,9}=",
    "beta": "beta",
    "divergence": "KL",
    "growth": r"\)\s*=",
    "condition": r"[<>≤≥]|\\[lg][et]|\\in\s*(\\left)?[(\[]",
}


@cache
def words_for(keys: tuple[str, ...]) -> re.Pattern[str]:
    """What a sentence has if it may hold a fact with one of these keys."""
    signs = [_SIGNS[key] for key in keys if key in _SIGNS]
    labels = (cue.pattern for key in keys for cue in notation.LABELS.get(key, ()))
    unanchored = (
        re.sub(r"^\^(\\[sW](\*|\{0,3\}))?|(\\s\*)?\$(?=\||$)", "", label) for label in labels
    )
    words = [f"(?i:{label})" for label in unanchored if label != "(?!)"]
    return re.compile("|".join([*signs, *words]) or "^(?!)")


class Sentences:
    """The sentences of one manuscript, each read when it is first asked for."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._facts: dict[Sentence, list[SettingFact]] = {}
        self._letters: dict[Sentence, frozenset[str]] = {}

    def facts(self, sentence: Sentence, keys: tuple[str, ...] = ()) -> list[SettingFact]:
        """Its facts, last first; only those with one of the `keys`, if any are given."""
        if sentence not in self._facts:
            found = [*self._of_formulas(sentence), *self._of_words(sentence)]
            self._facts[sentence] = [replace(fact, sentence=sentence) for fact in found]
        return [fact for fact in self._facts[sentence] if not keys or fact.key in keys]

    def introduced(self, sentence: Sentence) -> frozenset[str]:
        r"""The bare letters that open its formulas, as in `X_1, \dots, X_n` or `Y \sim D`."""
        if sentence not in self._letters:
            letters = (letter for index in sentence.formulas for letter in self._subjects(index))
            self._letters[sentence] = frozenset(letters)
        return self._letters[sentence]

    def moods(self, index: int) -> set[Mood]:
        chains = readable_chains(self.outline.formulas[index].text)
        return {Utterance(self.outline, index, chain).mood for chain in chains if chain.signs}

    def _subjects(self, index: int) -> Iterator[str]:
        formula = self.outline.formulas[index]
        for chain in readable_chains(formula.text) if len(formula.text) < 200 else ():
            node, signs = chain.members[0].node, {sign.text for sign in chain.signs}
            if node and node.kind is Kind.NAME and signs <= {"in", "sim", "to", "=", ":="}:
                yield from {node.text} - {"dots"} if "bar" not in node.marks else ()

    def _of_formulas(self, sentence: Sentence) -> Iterator[SettingFact]:
        prose = sentence.prose
        for place, index in reversed(list(enumerate(sentence.formulas))):
            text = self.outline.formulas[index].text
            before, after = " ".join(prose[max(0, place - 1) : place + 1]), prose[place + 1]
            before = before if setting_cues.SPANNING.search(prose[place]) else prose[place]
            if setting_cues.EXCEPTING.search(before[-40:]):
                continue
            for fact in (*facts_in(text), *_labelled(text, before, after)):
                fact = replace(fact, index=index)
                if fact.key not in ("range", "values"):
                    yield fact
                elif not self._holds_by_chance(sentence, place):
                    yield self._with_subjects(fact, sentence, place)

    def _holds_by_chance(self, sentence: Sentence, place: int) -> bool:
        """Whether a formula is what the sentence claims at some level, and so gives no range."""
        texts = (self.outline.formulas[at].text for at in sentence.formulas[:place])
        is_level = [any(fact.key == "failure" for fact in facts_in(text)) for text in texts]
        if not any(is_level) or not setting_cues.LEVEL_WORD.search(sentence.words):
            return False
        later = sentence.formulas[is_level.index(True) + 1 :]
        claimed = next((at for at in later if self.moods(at) == {Mood.ASSERTED}), None)
        return claimed == sentence.formulas[place]

    def _with_subjects(self, fact: SettingFact, sentence: Sentence, place: int) -> SettingFact:
        """A bare range is about what the sentence has named before it."""
        if fact.about:
            return replace(fact, subjects=frozenset({fact.about, *_kinds(fact.about, sentence)}))
        prose = sentence.prose
        before = " ".join(prose[: place + 1])
        after = "".join(prose[place + 1 : place + 2])
        words = before + " " + after[:30] * after.startswith("-")
        subjects = {letter for at in sentence.formulas[:place] for letter in self._subjects(at)}
        nouns = [*setting_cues.RANGED.finditer(words)][-1:]
        subjects |= {{"loss": LOSS, "draws": DRAWS}.get(n.lastgroup or "", "") for n in nouns}
        if nouns and nouns[0]["other"]:
            subjects = set()
        if nouns and nouns[0]["functions"]:
            subjects.add("f")
        is_unexplained = fact.key == "range" and not notation.LOSS.search(before[-80:])
        about = UNEXPLAINED if is_unexplained else ""
        return replace(fact, about=about, subjects=frozenset(subjects - {""}))

    def _of_words(self, sentence: Sentence) -> Iterator[SettingFact]:
        """A level that is typed in the prose, and a range in words: between $0$ and $10$."""
        if match := setting_cues.LEVEL_IN_PROSE.search(sentence.words):
            yield SettingFact("failure", match[1], (read_tree(match[1]),))
        if match := setting_cues.DECIMAL_LEVEL.search(sentence.text):
            yield SettingFact("failure", f"1 - {match[1]}", (read_tree(f"1 - {match[1]}"),))
        if match := setting_cues.PERCENT.search(sentence.text):
            text = f"1 - {match[1]}/100"
            yield SettingFact("failure", text, (read_tree(text),))
        is_ranged = any(f.key in ("range", "values") for f in self._of_formulas(sentence))
        if setting_cues.ZERO_OR_ONE.search(sentence.words) and not is_ranged:
            subjects = frozenset({DRAWS, *self.introduced(sentence)})
            yield from (replace(fact, subjects=subjects) for fact in facts_in("[0, 1]"))
        if setting_cues.PLUS_OR_MINUS.search(sentence.words) and not is_ranged:
            letters = self.introduced(sentence)
            for letter in sorted(letters & notation.SIGNS if len(letters) > 1 else letters):
                (fact,) = facts_in(r"\pm 1")
                yield replace(fact, about=letter, subjects=frozenset({letter}))
        prose, (opening, middle) = sentence.prose, notation.BETWEEN
        for place, (low, high) in enumerate(pairwise(sentence.formulas)):
            ends = [self.outline.formulas[index].text for index in (low, high)]
            if any(map(_SET.search, ends)):
                continue
            if opening.search(prose[place][-20:]) and middle.search(prose[place + 1]):
                for fact in facts_in("[{}, {}]".format(*ends)):
                    yield self._with_subjects(fact, sentence, place)
            elif setting_cues.VALUES.search(prose[place][-20:]) and setting_cues.EITHER.fullmatch(
                prose[place + 1]
            ):
                for fact in facts_in(r"\{{{}, {}\}}".format(*ends)):
                    yield self._with_subjects(fact, sentence, place)
        if match := setting_cues.RANGE_IN_PROSE.search(sentence.words):
            place = sentence.words.count(FORMULA, 0, match.start())
            ends = [setting_cues.NUMERALS.get(end.lower(), end) for end in match.groups() if end]
            for fact in facts_in("[{}, {}]".format(*ends)):
                yield self._with_subjects(fact, sentence, place)


def _kinds(letter: str, sentence: Sentence) -> Iterator[str]:
    """What a letter with a range is, where that is plain."""
    is_called_so = any(noun["loss"] for noun in setting_cues.RANGED.finditer(sentence.words))
    if letter == "ell" or (letter in ("L", "l", "c", "f") and is_called_so):
        yield LOSS


def _labelled(text: str, before: str, after: str) -> Iterator[SettingFact]:
    """The formula as a parameter's value, if the words next to it say so."""
    if len(text) > _LONGEST_LABELLED:
        return
    before, after = before[-60:], after[:40]
    for key, (leading, trailing) in notation.LABELS.items():
        node = _value(text) if trailing.search(after) or leading.search(before) else None
        if key == "m" and "dots" in text:
            continue  # it lists the draws, and does not count them
        if node and key == "deviation":
            yield SettingFact("variance", text, (Node(Kind.POWER, parts=(node, _TWO)),), "label")
        elif node and not (key in ("chance", "rare") and node.kind is Kind.SUM):
            # Of "sigma^2-sub-Gaussian" and a variance proxy, the parameter is the root.
            is_square = key == "proxy" or (key == "sigma" and node.kind is Kind.POWER)
            node = Node(Kind.ROOT, parts=(node,)) if is_square else node
            yield SettingFact("sigma" if is_square else key, text, (node,), "label")
    for keys in (keys for cue, keys in notation.PAIRS.items() if cue.search(before)):
        yield from _paired(text, keys)
    is_modulus = setting_cues.IN_MODULUS.match(after) and setting_cues.BOUNDED_BY.search(before)
    if (is_modulus or setting_cues.UNIFORMLY_BOUNDED.match(after)) and (node := _value(text)):
        yield SettingFact("range", text, (Node(Kind.NEGATION, parts=(node,)), node))
    elif setting_cues.LOSS_BOUNDED_BY.search(before) and (node := _value(text)):
        yield SettingFact("range", text, (_ZERO, node), "ell")


def _paired(text: str, keys: tuple[str, str]) -> Iterator[SettingFact]:
    pair = next((chain.members[0].node for chain in readable_chains(text)), None)
    if pair and pair.is_a(Kind.LIST, "(") and len(pair.parts) == 2:
        for key, node in zip(keys, pair.parts, strict=True):
            is_square = key == "sigma" and node.kind is Kind.POWER
            yield SettingFact(key, text, (Node(Kind.ROOT, parts=(node,)) if is_square else node,))


def _value(text: str) -> Node | None:
    node = next((chain.members[0].node for chain in readable_chains(text)), None)
    return node if node and node.kind not in (Kind.LIST, Kind.APPLY, Kind.PROBABILITY) else None
