"""Claims, conditions and hypotheses in the author's own symbols."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property

import sympy

from symbounds.catalog import CATALOG
from symbounds.catalog.cues import USUAL_CHAINS
from symbounds.core.symbols import MEANINGS, delta, m, sum_c2
from symbounds.intervals import substitute
from symbounds.latex.write import Notation, expression_latex, relation_latex
from symbounds.latex.write.names_and_numbers import name_latex
from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.recognition.claims.claim import Claim, ClaimShape
from symbounds.manuscript.recognition.claims.inversion import isolated
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.search.range_options import UNSQUARED
from symbounds.manuscript.recognition.search.side_by_side import LEVEL
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    SIZE,
    BoundAtom,
    by_name,
    symbol_for,
)
from symbounds.manuscript.recognition.symbols.gaps import coefficient, is_negative
from symbounds.manuscript.recognition.verdicts.instance import Instance
from symbounds.statements.concepts import Hypothesis, Selection, Use
from symbounds.terms.printing import fill

_SIGNS = (r"\le", r"\ge")


def author_notation(names: Mapping[sympy.Symbol, sympy.Symbol], setting: Setting) -> Notation:
    """How to print the plain symbols that stand for the author's atoms."""
    atoms = setting.reader.atoms
    known: dict[sympy.Symbol, BoundAtom] = {names[s]: atoms[s] for s in names if s in atoms}
    return Notation(
        {symbol: atom.latex for symbol, atom in known.items()},
        r"\ln" if "ln" in setting.context.formula.text else r"\log",
        quantities=frozenset(symbol for symbol, atom in known.items() if atom.node.arguments),
        leading=frozenset(s for s, atom in known.items() if atom.empiricality > 0 and atom.scale),
    )


def in_words(latex: str) -> str:
    """The author's LaTeX, made readable on a terminal."""
    return spoken(latex)


@cache
def _in_a_sentence(title: str) -> str:
    """A title as it follows "from": with its article, and a capital only for a name."""
    first, _, rest = title.partition(" ")
    if first.endswith("'s") or not rest:
        return title
    texts = (*MEANINGS.values(), *(entry.title for entry in CATALOG.values()))
    common = {word for text in texts for word in text.split()} | {"excess"}
    first = first.lower() if first.lower() in common else first
    return f"{first} {rest}" if first in ("the", "a") else f"the {first} {rest}"


def _title(name: str) -> str:
    if name in USUAL_CHAINS:
        return USUAL_CHAINS[name][0]
    return _in_a_sentence(CATALOG[name].title) if name in CATALOG else name


def _total(mean: sympy.Symbol) -> sympy.Symbol:
    return sympy.Symbol(f"{mean.name}_total")


@dataclass(frozen=True)
class Writer:
    instance: Instance

    @cached_property
    def notation(self) -> Notation:
        instance = self.instance
        notation = author_notation(instance.names, instance.setting)
        has_m = re.search(r"(?<![A-Za-z\\])m(?![A-Za-z])", instance.setting.context.formula.text)
        unnamed = {LEVEL: r"\delta", SIZE: "m" if has_m else "n"}
        extra = {instance.names[s]: text for s, text in unnamed.items() if s in instance.names}
        sums = {_total(symbol): rf"\sum {atom.summand}" for symbol, atom in self._widths.items()}
        if self._widths:
            summands = " - ".join(
                atom.summand or atom.latex for atom in reversed(self._widths.values())
            )
            sums[sum_c2] = rf"\sum ({summands})^2" if " - " in summands else rf"\sum {summands}^2"
        return replace(notation, symbols=extra | dict(notation.symbols) | sums | self._rescaled)

    @cached_property
    def _widths(self) -> dict[sympy.Symbol, BoundAtom]:
        """The widths of a claim that has lost their sum, or their squares."""
        instance = self.instance
        used = (o.uses for o in instance.binding.options if o.doubt == UNSQUARED)
        atoms = (instance.setting.reader.atoms[s] for s in by_name(next(used, ())))
        return {instance.names[atom.symbol]: atom for atom in atoms}

    def write(self, expr: sympy.Expr) -> str:
        instance = self.instance
        atoms = instance.setting.reader.atoms
        scaled = ((plain, atoms[s].factor) for s, plain in instance.names.items() if s in atoms)
        parts = {
            symbol: symbol / instance.plain(factor) for symbol, factor in scaled if factor != 1
        }
        return expression_latex(self._with_sums(expr).xreplace(parts), self.notation)

    @cached_property
    def _rescaled(self) -> dict[sympy.Symbol, str]:
        """The complexities that the author defines with a factor, as the author writes them."""
        atoms, names = self.instance.setting.reader.atoms, self.instance.names
        own = {s: symbol_for(atoms[s].node) for s in names if s in atoms}
        return {
            names[s]: atoms[written].latex for s, written in own.items() if atoms[s].factor != 1
        }

    def _with_sums(self, expr: sympy.Expr) -> sympy.Expr:
        """Unsquared widths are compared as if all were equal, but are shown as sums."""
        if not self._widths or expr in self._widths:
            return expr
        size = self.instance.values[m]
        totals = {s: _total(s) / size for s, atom in self._widths.items() if atom.summand}
        return sympy.factor_terms(expr.xreplace(totals))

    @cached_property
    def theorem(self) -> sympy.Expr:
        """The theorem's side, as it is to be shown."""
        return self.instance.side_without(sum_c2) if self._widths else self.instance.theorem

    def name(self, symbol: sympy.Symbol) -> str:
        if symbol in self._rescaled:
            return self.write(symbol)
        return self.notation.symbols.get(symbol) or name_latex(symbol.name)

    @property
    def title(self) -> str:
        """The theorem, and the rules and lemmas that were applied to it."""
        names = self.instance.template.theorems
        first, *lemmas = map(_title, names)
        details = [f"with {lemma}" for lemma in lemmas] + self.instance.rules
        if (copies := self.instance.claim.copies) != 1:
            count = self.write(self.instance.plain(copies))
            is_endless = self.instance.values.get(m, m) in self.instance.plain(copies).free_symbols
            way = "with the level divided by" if is_endless else "over"
            details.append(f"a union bound {way} {count}")
        return f"{first} ({'; '.join(details)})" if details else first

    @property
    def claim(self) -> str:
        """The claim as it was understood."""
        claim, plain = self.instance.claim, self.instance.plain
        failure = None if claim.failure is None else plain(claim.failure)
        return " ".join(self._stated(claim, plain(claim.value), failure))

    @property
    def corrected(self) -> str:
        """The theorem in the claim's shape and symbols; for a later link, its right side alone."""
        left, right = self._corrected
        view, setting = self.instance.binding.view, self.instance.setting
        is_in_place = view.inverse is None and (
            view.is_tail or self.instance.claim.left is not None
        )
        return right if setting.is_later_link and is_in_place else f"{left} {right}"

    @property
    def _corrected(self) -> tuple[str, str]:
        instance = self.instance
        claim, view = replace(instance.claim, backwards=False), instance.binding.view
        stretch = instance.plain(view.stretch)
        if view.is_tail:
            shape = (
                ClaimShape.COMPLEMENT if claim.shape is ClaimShape.COMPLEMENT else ClaimShape.TAIL
            )
            threshold = instance.plain(claim.value)
            return self._stated(replace(claim, shape=shape), threshold, self.theorem)
        return self._stated(claim, self.theorem / stretch, instance.values.get(delta))

    def _stated(
        self, claim: Claim, value: sympy.Expr, failure: sympy.Expr | None
    ) -> tuple[str, str]:
        """The left side, and the sign with the right side."""
        subject = self.instance.plain(claim.subject.expr)
        failure = None if failure is None else failure * self.instance.plain(claim.copies)
        at_most, at_least = (r"\ge", r"\le") if claim.backwards else (r"\le", r"\ge")
        if claim.shape is ClaimShape.SIZE and (needed := self._size(claim, value, at_least)):
            return needed
        if claim.shape in (ClaimShape.TAIL, ClaimShape.COMPLEMENT) and failure is not None:
            is_tail = claim.shape is ClaimShape.TAIL
            whole = self.write(subject)
            if claim.subject.uniform and not whole.startswith((r"\sup", r"\max")):
                whole = rf"\sup \left({whole}\right)" if subject.is_Add else rf"\sup {whole}"
            inner = _SIGNS[is_tail != (claim.backwards and not claim.outside)]
            outer = _SIGNS[is_tail == (claim.backwards and claim.outside)]
            event = f"{whole} {inner} {self.write(value)}"
            chance = f"{outer} {self.write(failure if is_tail else 1 - failure)}"
            return rf"\Pr\left[{event}\right]", chance
        sign = "=" if claim.shape is ClaimShape.EQUALITY else at_most
        left, right = self._arranged(claim, subject, value)
        return self.write(left), f"{sign} {self.write(right)}"

    def _arranged(
        self, claim: Claim, subject: sympy.Expr, value: sympy.Expr
    ) -> tuple[sympy.Expr, sympy.Expr]:
        """`subject <= value` with the author's own left side, where that holds the subject."""
        leading = next((t for t in sympy.Add.make_args(subject) if t.is_Symbol), None)
        left = None if claim.left is None or claim.backwards else self.instance.plain(claim.left)
        factor = coefficient(left, leading) if left is not None and leading else None
        if not factor or is_negative(factor):
            return subject, value
        terms = (factor * term for term in sympy.Add.make_args(value - subject))
        return left, sympy.Add(left, *terms)

    def _size(self, claim: Claim, value: sympy.Expr, sign: str) -> tuple[str, str] | None:
        size, needed = self.instance.plain(claim.size), self._needed(value)
        return None if needed is None else (self.write(size), f"{sign} {self.write(needed)}")

    def _needed(self, value: sympy.Expr) -> sympy.Expr | None:
        """The sample size at which a bound comes down to the claim's accuracy."""
        claim = self.instance.claim
        size, accuracy = map(self.instance.plain, (claim.size, claim.accuracy))
        gathered = sympy.factor_terms(sympy.powdenest(value, force=True))
        solved = isolated(value, size, accuracy) or isolated(gathered, size, accuracy)
        return solved and solved[0]

    @cached_property
    def compared(self) -> tuple[sympy.Expr, sympy.Expr]:
        """What the author wrote, and what the theorem has in its place."""
        instance, claim = self.instance, self.instance.claim
        if claim.shape is ClaimShape.SIZE and claim.inverse:
            needed = self._needed(self.theorem / instance.plain(instance.binding.view.stretch))
            if needed is not None:
                return instance.plain(claim.inverse.expr), needed
        return instance.claimed, self.theorem

    def relation(self, relation: sympy.Basic) -> str:
        return in_words(relation_latex(relation, self.notation))

    def words(self, expr: sympy.Expr) -> str:
        return in_words(self.write(expr))

    def hypothesis(self, use: Use[Hypothesis] | Use[Selection]) -> str:
        """A structural hypothesis in words."""
        values = {p.name: v for p, v in use.values.items()} | {"m": m}
        values = {name: substitute(value, self.instance.values) for name, value in values.items()}
        holes = {name: self.write(value) for name, value in values.items()}
        holes |= {
            f"{name}.atom": text if values[name].is_Atom else f"({text})"
            for name, text in holes.items()
        }
        holes |= dict(zip("FGH", use.families, strict=False))
        with suppress(KeyError):
            return in_words(fill(use.concept.latex, holes | {"f": holes.get("F", "h").lower()}))
        return use.concept.name.replace("_", " ")
