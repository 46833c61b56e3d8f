"""How each hypothesis of a theorem stands to what the text says."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import prove
from symbounds.catalog.cues import CUES, Cue
from symbounds.core.domain import Domain
from symbounds.core.symbols import a, b, delta, epsilon, m
from symbounds.intervals import substitute
from symbounds.manuscript.outline.outline_cues import caseless
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.claim_setting import Setting, Stated
from symbounds.manuscript.recognition.context.ranging_variables import ranging_inside
from symbounds.manuscript.recognition.context.setting_facts import BY_ITS_MOMENTS
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, by_name, symbol_for
from symbounds.manuscript.recognition.verdicts.author_symbols import Writer
from symbounds.manuscript.recognition.verdicts.instance import SHORT_BUDGET, Instance
from symbounds.manuscript.sources.spans import Span
from symbounds.statements.concepts import Hypothesis, Selection, Use

_RATE = sympy.Symbol("t")


class Support(Enum):
    """A standing hypothesis is one that authors never write. Of an unread one the text says
    something that we could not read, and of a guessed one nothing."""

    STATED = auto()
    STANDING = auto()
    GUESSED = auto()
    UNREAD = auto()
    CONTRADICTED = auto()


class HypothesisStatus(NamedTuple):
    """A hypothesis in the author's symbols, and the places that speak of it."""

    text: str
    status: Support
    places: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Hypotheses:
    """Those of one instance, with the conditions that were `added` to prove the claim from it."""

    writer: Writer
    added: tuple[Relational, ...] = ()

    @property
    def instance(self) -> Instance:
        return self.writer.instance

    @property
    def setting(self) -> Setting:
        return self.instance.setting

    @cached_property
    def all(self) -> list[HypothesisStatus]:
        """The side conditions, and then the structural hypotheses."""
        statement = self.instance.statement
        is_of_one = self.instance.values.get(m) == 1  # one draw is independent of the others
        uses = (use for use in statement.hypotheses if use.families or not is_of_one)
        found = [*self._conditions(), *map(self._structural, uses)]
        found += self._members(members) if (members := self.instance.template.members) else ()
        return list({one.text: one for one in (*found, *self._level())}.values())

    @property
    def obstacle(self) -> HypothesisStatus | None:
        """A hypothesis that keeps the theorem from accepting the claim."""
        found = (one for one in self.all if one.status in (Support.CONTRADICTED, Support.UNREAD))
        return next(found, None)

    def _conditions(self) -> Iterator[HypothesisStatus]:
        instance, stated = self.instance, self.instance.stated_conditions
        reals = instance.template.parameters - {*instance.statement.counts}
        for own, condition in zip(instance.statement.conditions, instance.conditions, strict=True):
            if instance.template.is_limited and own.free_symbols & {*instance.statement.meanings}:
                yield self._limit()
            elif condition.free_symbols:
                is_of_the_mean = own.free_symbols == {instance.template.centre}
                is_a_risk = instance.template.kind == "risk" and own.free_symbols == {epsilon}
                if own.free_symbols in ({epsilon}, {_RATE}) and (
                    place := self._said_to_be_any_real(condition)
                ):
                    yield HypothesisStatus(
                        self.writer.relation(condition), Support.CONTRADICTED, (place,)
                    )
                    continue
                yield self._condition(
                    condition, is_of_the_mean or is_a_risk or _is_routine(own, condition, reals)
                )
        for condition in self.added:
            places = (stated[condition],) if stated.get(condition) else ()
            status = Support.STATED if places else Support.STANDING
            yield HypothesisStatus(
                self.writer.relation(condition), status, tuple(filter(None, places))
            )

    def _limit(self) -> HypothesisStatus:
        sentence = self.setting.context.stating(caseless(CUES["variance_at_most"].stated))
        text = "what the event limits is the sum of the conditional variances"
        status = Support.STATED if sentence else Support.GUESSED
        return HypothesisStatus(text, status, tuple(self._places(sentence)))

    def _condition(self, condition: Relational, is_routine: bool) -> HypothesisStatus:
        text, symbols = self.writer.relation(condition), condition.free_symbols
        stated = self.instance.stated_conditions.items()
        about = {fact: place for fact, place in stated if place and fact.free_symbols & symbols}
        if about:
            others = (c for c in self.instance.conditions if c != condition and c.rel_op != "==")
            signs = (c for c in others if c.lts == 0 and c.gts.is_Symbol and symbols > {c.gts})
            domain, places = (
                Domain((*about, *signs), self.instance.domain.integers),
                (*about.values(),),
            )
            if prove(condition, domain, budget=SHORT_BUDGET):
                return HypothesisStatus(text, Support.STATED, () if is_routine else places)
            if prove(condition.negated, domain, budget=SHORT_BUDGET):
                return HypothesisStatus(text, Support.CONTRADICTED, places)
            size = self.instance.values.get(m)
            rate = self.instance.values.get(_RATE)
            is_own = all(fact.free_symbols in (symbols, {size}, {rate}) for fact in about)
            if is_own and not is_routine and any(map(self._is_for_all, about)):
                return HypothesisStatus(text, Support.CONTRADICTED, places)
        if is_routine:
            return HypothesisStatus(text, Support.STANDING)
        if self.setting.case is not None:  # a case says where it holds, so nothing is left to guess
            return HypothesisStatus(text, Support.UNREAD, (self.setting.span,))
        # A guess that leaves no room for positive parameters would make any claim true.
        positive = Domain(tuple(sympy.Gt(symbol, 0, evaluate=False) for symbol in by_name(symbols)))
        is_empty = prove(condition.negated, positive, budget=SHORT_BUDGET)
        return HypothesisStatus(text, Support.CONTRADICTED if is_empty else Support.GUESSED)

    def _said_to_be_any_real(self, condition: Relational) -> Span | None:
        """Where the claim's sentence lets a deviation be negative."""
        context, names = self.setting.context, self.instance.names
        for fact in context.read.facts(context.sentence, ("real",)):
            is_own = names.get(symbol_for(fact.nodes[0])) in condition.free_symbols
            limited = (c for c, place in self.instance.stated_conditions.items() if place)
            if is_own and not any(c.free_symbols & condition.free_symbols for c in limited):
                return context.span_of(fact)
        return None

    def _is_for_all(self, condition: Relational) -> bool:
        """Whether the text claims the bound for all values that meet a condition."""
        context, place = self.setting.context, self.instance.stated_conditions[condition]
        if self.setting.case is not None and place == self.setting.span:
            return True
        formulas = (context.formulas[index] for index in context.near)
        own = (one for one in formulas if one.span() == place)
        is_range = len(condition.free_symbols) == 1
        words = (setting_cues.FOR_ALL, *[setting_cues.ARBITRARY] * is_range)
        return any(
            "forall" in one.text or any(w.search(one.before[-40:]) for w in words) for one in own
        )

    def _structural(self, use: Use[Hypothesis]) -> HypothesisStatus:
        text, cue = self.writer.hypothesis(use), CUES.get(use.concept.name, Cue())
        subject = self.instance.claim.subject
        is_plain = cue.centre and subject.empirical and "nonnegative" in subject.empirical.sorts
        if cue.standing or use.concept.routine or is_plain:
            return HypothesisStatus(text, Support.STANDING)
        has_range = cue.ranges and any(one.binding for one in self.setting.stated("range"))
        if not has_range and (denial := self._denial(cue) or self._other_norm(use, cue)):
            return HypothesisStatus(text, Support.CONTRADICTED, (denial,))
        values = {symbol: self._authors(value) for symbol, value in use.values.items()}
        if cue.ranges:
            return self._range(text, cue, values)
        sentence = self.setting.context.stating(caseless(cue.stated))
        numbers = {symbol: value for symbol, value in values.items() if symbol.name != cue.centre}
        sources = [self._source(symbol.name, value, cue) for symbol, value in numbers.items()]
        if (
            cue.required
            and not self._is_by_moments
            and (other := self._with_other_value(cue, numbers.values()))
        ):
            return HypothesisStatus(text, Support.CONTRADICTED, tuple(self._places(other)))
        is_named = sentence is not None or (bool(numbers) and not (cue.telling or cue.required))
        if not is_named or not all(is_known for is_known, _ in sources):
            return HypothesisStatus(text, Support.GUESSED)
        places = [place for _, place in sources if place] or self._places(sentence)
        return HypothesisStatus(text, Support.STATED, tuple(places))

    @property
    def _is_by_moments(self) -> bool:
        """Whether a formula gives the sub-Gaussian parameter, whatever the words call it."""
        return any(one.about == BY_ITS_MOMENTS for one in self.setting.stated("sigma", far=False))

    def _with_other_value(self, cue: Cue, values: Iterable[sympy.Expr]) -> Sentence | None:
        """A sentence that states the hypothesis with a letter, where we need a part of that."""
        parts = (value for value in values if value.free_symbols and value.as_coeff_Mul()[0] < 1)
        return next(
            filter(None, (self._naming(cue, part) for part in parts if self._letters(part))), None
        )

    def _authors(self, value: sympy.Expr) -> sympy.Expr:
        return self.instance.binding.sized(substitute(value, self.instance.bound_symbols))

    def _places(self, sentence: Sentence | None) -> list[Span]:
        return [self.setting.context.outline.span(sentence)] if sentence else []

    def _denial(self, cue: Cue) -> Span | None:
        """The nearest sentence about the claim that speaks of the hypothesis, if it denies it."""
        setting = self.setting
        about = set(setting.about_variables)
        context = setting.context
        denials = context.in_force(caseless(cue.denied)) + context.negating(caseless(cue.stated))
        denial = next((one for one in denials if one in about or one.is_lasting), None)
        if denial is None:
            return None
        later = (one for one in context.in_force(caseless(cue.stated)) if one in about)
        is_overridden = any(denial.start < one.start for one in later if one not in denials)
        return None if is_overridden else self._places(denial)[0]

    def _other_norm(self, use: Use[Hypothesis], cue: Cue) -> Span | None:
        for symbol, value in use.values.items():
            others = {f"norm {label}" for label in cue.norms.get(symbol.name, ())}
            stated = self._stating(symbol.name, (self._authors(value),)) if others else None
            if stated and stated.about in others:
                return stated.span
        return None

    def _stating(self, key: str, values: tuple[sympy.Expr, ...]) -> Stated | None:
        found = self.setting.stated(key, far=False)
        return next((one for one in found if one.span and one.values == values), None)

    def _source(self, name: str, value: sympy.Expr, cue: Cue) -> tuple[bool, Span | None]:
        """Whether the text gives a parameter this value, and where, if not in the claim itself."""
        if self.setting.ordered(name) is not None:
            return True, None
        if stated := self._stating(name, (value,)):
            return True, stated.span
        atoms = self.setting.reader.atoms
        used = [atoms[symbol] for symbol in value.free_symbols - {SIZE} if symbol in atoms]
        if used and all(set(atom.sorts) - {"plain"} for atom in used):
            return True, None  # |H| and VCdim(H) say what they are
        sentence = self._naming(cue, value) if used else None
        return sentence is not None, next(iter(self._places(sentence)), None)

    def _naming(self, cue: Cue, value: sympy.Expr) -> Sentence | None:
        """A sentence that speaks of the hypothesis and has the value's letters too."""
        context, pattern = self.setting.context, caseless(cue.stated)
        letters = self._letters(value)
        found = context.in_force(pattern)
        return next((s for s in found if letters <= context.letters_in(s)), None)

    def _letters(self, value: sympy.Expr) -> set[str]:
        atoms = self.setting.reader.atoms
        return {atoms[symbol].letter for symbol in value.free_symbols if symbol in atoms} - {""}

    def _range(
        self, text: str, cue: Cue, values: dict[sympy.Symbol, sympy.Expr]
    ) -> HypothesisStatus:
        setting = self.setting
        found = (one for one in setting.stated("range") if one.binding)
        stated = next((one for one in found if one.span or not setting.chain_range), None)
        if setting.ordered("b") is not None:
            return HypothesisStatus(text, Support.STATED)
        if stated:
            return HypothesisStatus(text, Support.STATED, tuple(filter(None, [stated.span])))
        ends = [values[end] for end in (a, b) if end in values]
        is_unit = not ends or ends[1] - ends[0] == 1
        if is_unit and (sentence := setting.context.stating(caseless(cue.stated))):
            return HypothesisStatus(text, Support.STATED, tuple(self._places(sentence)))
        atoms, bound = setting.reader.atoms, self.instance.binding.claim
        used = (atoms[symbol] for symbol in bound.free_symbols if symbol in atoms)
        letters = {name for atom in used for name in atom.node.names()} - set("ijk")
        if unread := self._unread_range(letters - {*notation.SIZES, *notation.ACCURACIES}):
            return HypothesisStatus(text, Support.UNREAD, (unread,))
        return HypothesisStatus(text, Support.GUESSED)

    def _unread_range(self, letters: set[str]) -> Span | None:
        """Where the text gives the variables a law or a range that we cannot read."""
        setting, context = self.setting, self.setting.context
        for sentence in setting.about_variables:
            names = context.letters_in(sentence)
            if not setting.variables & names or letters & names:
                continue
            facts = context.read.facts(sentence)
            for fact in facts:
                if (
                    fact.key == "law"
                    and fact.about in setting.variables
                    and fact.nodes[0].arguments
                ):
                    return context.span_of(fact)
            is_read = any(fact.key in ("range", "values", "magnitude") for fact in facts)
            if (
                setting_cues.RANGING.search(sentence.words)
                and not is_read
                and "cal" not in sentence.text
            ):
                return self._places(sentence)[0]
        return None

    def _members(self, use: Use[Selection]) -> Iterator[HypothesisStatus]:
        """That the claim is about the members that the theorem is about, such as minimisers."""
        if (cue := CUES.get(use.concept.name)) is None:
            return
        text, subject = f"it is about {self.writer.hypothesis(use)}", self.instance.claim.subject
        context, pattern = self.setting.context, caseless(cue.stated)
        members = {node for atom in subject.atoms[:1] for node in atom.node.arguments}
        is_any = any(each.name in members for each in ranging_inside(context))
        is_any = is_any or (self.instance.claim.has_event and subject.uniform)
        sentence = context.stating(pattern)
        denials = {*context.in_force(caseless(cue.denied)), *context.negating(pattern)}
        if denial := next((one for one in context.passage if one in denials), None):
            yield HypothesisStatus(text, Support.CONTRADICTED, tuple(self._places(denial)))
        elif is_any and not (sentence and sentence in context.passage):
            yield HypothesisStatus(
                text, Support.CONTRADICTED, tuple(self._places(context.sentence))
            )
        else:
            status = Support.STATED if sentence else Support.GUESSED
            yield HypothesisStatus(text, status, tuple(self._places(sentence)))

    def _level(self) -> Iterator[HypothesisStatus]:
        claim = self.instance.claim
        if claim.is_level_guessed and claim.failure is not None:
            level = self.writer.words(1 - self.instance.plain(claim.failure * claim.copies))
            yield HypothesisStatus(f"it is claimed with probability {level}", Support.GUESSED)


def _is_routine(own: Relational, condition: Relational, reals: frozenset[sympy.Symbol]) -> bool:
    """Whether it only gives a symbol its sign, makes delta a probability, or orders a range.

    A count is at least 1 as a matter of course, and one of the `reals` is not.
    """
    if own.free_symbols <= {a, b} or own.free_symbols == {delta}:
        return True
    is_sign = own.rel_op != "==" and own.lts in (0, 1) and own.gts.is_Symbol
    is_sign = is_sign and not (own.lts == 1 and own.gts in reals)
    terms = sympy.Add.make_args(condition.gts) if is_sign else ()
    return is_sign and not any(term.could_extract_minus_sign() for term in terms)
