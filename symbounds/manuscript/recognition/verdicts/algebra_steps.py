"""Links between two expressions in the same symbols."""

import math
from dataclasses import dataclass
from functools import cached_property

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import Refuted, prove
from symbounds.core.domain import Domain
from symbounds.core.plain import plain
from symbounds.intervals import substitute
from symbounds.intervals.functions import BinomialSum
from symbounds.latex.read.lowering import RELATIONS
from symbounds.latex.read.tree import Kind
from symbounds.latex.write import relation_latex
from symbounds.manuscript.findings import Evidence, Finding, Verdict
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.links import Link
from symbounds.manuscript.recognition.search.floats import close, rough
from symbounds.manuscript.recognition.symbols.atoms import Atom, by_name
from symbounds.manuscript.recognition.verdicts.instance import affordable
from symbounds.manuscript.recognition.verdicts.writing import author_notation, in_words

_BUDGET = 8000
_WEAK = {"<": "<=", ">": ">="}
_COUNTS = notation.SIZES - {"k", "ell", "l", "M"} | {"d"}
_TYPICAL = ((0.3, 0.11, 0.7, 0.23), (0.05, 0.4, 0.17, 0.6), (0.6, 0.02, 0.31, 0.09))


@dataclass(frozen=True)
class AlgebraicStep:
    link: Link

    @cached_property
    def atoms(self) -> dict[sympy.Symbol, Atom | None]:
        symbols = by_name(self.link.left.free_symbols | self.link.right.free_symbols)
        return {symbol: self.link.setting.reader.atoms.get(symbol) for symbol in symbols}

    @cached_property
    def names(self) -> dict[sympy.Symbol, sympy.Symbol]:
        return {symbol: sympy.Symbol(f"x{number}") for number, symbol in enumerate(self.atoms, 1)}

    @cached_property
    def relation(self) -> Relational:
        kind = RELATIONS[_WEAK.get(self.link.sign, self.link.sign)]
        return substitute(kind(self.link.left, self.link.right, evaluate=False), self.names)

    @property
    def is_closed(self) -> bool:
        """Whether no symbol is new on either side, as one would be in a definition."""
        return self.link.mentioned(0) == self.link.mentioned(1)

    def _is_count(self, atom: Atom | None) -> bool:
        return (
            atom is None
            or atom.letter in _COUNTS
            or bool({"size", "cardinality", "growth"} & set(atom.sorts))
        )

    def _seems_true(self) -> bool:
        for row in _TYPICAL:
            point = {}
            for index, (symbol, atom) in enumerate(self.atoms.items()):
                small = row[index % 4] / (1 + index // 4)
                is_dimension = atom is not None and atom.letter in ("d", "v", "V", "k")
                point[symbol] = (
                    round(3 + 9 * small)
                    if is_dimension
                    else round(100 + 900 * small)
                    if self._is_count(atom)
                    else small
                )
            left, right = rough(self.link.left, point), rough(self.link.right, point)
            is_open = math.isnan(left - right) or close(left, right) or abs(left - right) < 1e-12
            if not is_open and (
                self.link.sign == "=" or (left < right) != (self.link.sign[0] == "<")
            ):
                return False
        return True

    @cached_property
    def _domains(self) -> list[Domain]:
        """All the points at which both sides are defined, and then only the usual ones."""
        setting = self.link.setting
        own = [
            c
            for c in setting.reader.conditions
            if c.free_symbols and c.free_symbols <= self.names.keys()
        ]
        counted = self.relation.atoms(BinomialSum, sympy.binomial, sympy.factorial)
        whole = {symbol for function in counted for symbol in function.free_symbols}
        conditions = [substitute(condition, self.names) for condition in own]
        conditions += [symbol >= 0 for symbol in by_name(whole)]
        defined = Domain(tuple(dict.fromkeys(conditions)), frozenset(whole))
        stated = [
            c
            for c in (*setting.conditions, *setting.inherited)
            if c.free_symbols and c.free_symbols <= self.names.keys()
        ]
        usual = [substitute(condition, self.names) for condition in stated]
        for symbol, atom in self.atoms.items():
            name = self.names[symbol]
            if self._is_count(atom):
                usual.append(name >= 1)
                whole.add(name)
            elif atom and (atom.letter not in ("x", "y", "z", "u") or "norm" in atom.sorts):
                usual += [name > 0, *[name < 1] * (atom.letter == "delta")]
        return [defined, Domain(defined.given(*usual).conditions, frozenset(whole))]

    def proved(self) -> Finding | None:
        left, right = self.link.left.free_symbols, self.link.right.free_symbols
        cancels = self.link.nodes[0].kind is Kind.SUM and not (left and right)
        is_step = left & right or cancels
        if not is_step or not self._seems_true():
            return None
        for domain in self._domains:
            if prove(self.relation, domain, budget=affordable(self.relation, _BUDGET)):
                evidence = Evidence(None, ((self.relation, domain),))
                return self._finding(Verdict.MATCHES, "true by algebra", domain, evidence=evidence)
        return None

    def refuted(self, verdict: Verdict) -> Finding | None:
        """The failure of a step that brings in no new symbol, at the usual values."""
        if not self.is_closed or not self.names or self._seems_true():
            return None
        domain = self._domains[-1]
        answer = prove(self.relation, domain, budget=0)
        if not isinstance(answer, Refuted):
            return None
        shown = author_notation(self.names, self.link.setting).symbols
        witness = {shown.get(s, "m"): plain(value) for s, value in answer.witness.items()}
        point = {symbol: float(value) for symbol, value in answer.witness.items()}
        left, right = (rough(side, point) for side in self.relation.args)
        message = f"at the witness the left side is {left:.6g} and the right side {right:.6g}"
        return self._finding(verdict, message, domain, witness=witness)

    def _finding(self, verdict: Verdict, message: str, domain: Domain, **more: object) -> Finding:
        shown = author_notation(self.names, self.link.setting)
        return Finding(
            self.link.span,
            verdict,
            message,
            read_as=relation_latex(self.relation, shown),
            assumptions=tuple(in_words(relation_latex(c, shown)) for c in domain.conditions),
            **more,  # type: ignore[arg-type]
        )
