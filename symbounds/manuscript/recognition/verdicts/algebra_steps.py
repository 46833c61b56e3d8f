"""Links between two expressions in the same symbols."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import Refuted, prove
from symbounds.core.domain import Domain
from symbounds.core.plain import plain
from symbounds.intervals import substitute
from symbounds.latex.read import shapes
from symbounds.latex.read.lowering import RELATIONS, is_bare_log
from symbounds.latex.read.tree import Kind, Node
from symbounds.latex.write import Notation, relation_latex
from symbounds.manuscript.findings import Evidence, Finding, Verdict
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.steps import Equation, LiteralStep
from symbounds.manuscript.recognition.context.declarations import Sort
from symbounds.manuscript.recognition.search.floats import close, rough, roughly_holds
from symbounds.manuscript.recognition.symbols.sorts import is_class, traits_of
from symbounds.manuscript.recognition.verdicts.instance import affordable
from symbounds.manuscript.recognition.verdicts.writing import in_words

_BUDGET, _SPARE_BUDGET = 8000, 500
_WEAK = {"<": "<=", ">": ">="}
_COUNTS = notation.SIZES - {"k", "ell", "l", "M"} | {"d"}
_TYPICAL = ((0.3, 0.11, 0.7, 0.23), (0.05, 0.4, 0.17, 0.6), (0.6, 0.02, 0.31, 0.09))
_OPERATIONS = (Kind.OPERATOR, Kind.PROBABILITY, Kind.COMPOSITION, Kind.LIST, Kind.LABEL)


@dataclass(frozen=True)
class AlgebraicStep:
    step: LiteralStep

    @cached_property
    def _nodes(self) -> dict[sympy.Symbol, Node]:
        return {symbol: self.step.literal.opaque[symbol].node for symbol in self.step.symbols}

    @cached_property
    def _weak(self) -> Relational:
        sign = self.step.link.sign
        return RELATIONS[_WEAK.get(sign, sign)](self.step.left, self.step.right, evaluate=False)

    def _is_count(self, symbol: sympy.Symbol) -> bool:
        node = self._nodes[symbol]
        if node.is_a(Kind.CALL, "abs"):
            return is_class(node.parts[0])
        is_size = node.kind is Kind.NAME and node.text.isupper() and is_class(node)
        is_size = is_size and sympy.Abs(symbol) in self.step.relation.atoms(sympy.Abs)
        return is_size or node.is_a(Kind.NAME, *_COUNTS) or "growth" in traits_of(node).sorts

    def _typical(self, row: tuple[float, ...]) -> dict[sympy.Symbol, float]:
        point = {}
        for index, (symbol, node) in enumerate(self._nodes.items()):
            small = point[symbol] = row[index % 4] / (1 + index // 4)
            if node.is_a(Kind.NAME, "d", "v", "V", "k"):
                point[symbol] = round(3 + 9 * small)
            elif self._is_count(symbol):
                point[symbol] = round(100 + 900 * small)
        return point

    @cached_property
    def _failures(self) -> list[dict[sympy.Symbol, float]]:
        """The typical points at which the step seems to fail."""
        found, sign = [], self.step.link.sign
        for point in map(self._typical, _TYPICAL):
            left, right = rough(self.step.left, point), rough(self.step.right, point)
            is_open = math.isnan(left - right) or close(left, right) or abs(left - right) < 1e-12
            if not is_open and (sign == "=" or (left < right) != (sign[0] == "<")):
                found.append(point)
        return found

    @cached_property
    def _usual(self) -> Domain:
        """The values that the letters suggest. They never make a step true."""
        usual, whole = list(self.step.bases), set(self.step.stated.integers)
        for symbol, node in self._nodes.items():
            if self._is_count(symbol):
                usual.append(symbol >= 1)
                whole.add(symbol)
            elif node.head.kind is Kind.NAME and not node.is_a(Kind.NAME, "x", "y", "z", "u"):
                usual += [symbol > 0, *[symbol < 1] * node.is_a(Kind.NAME, "delta")]
        return Domain(self.step.stated.given(*usual).conditions, frozenset(whole))

    @property
    def _is_step(self) -> bool:
        left, right = self.step.left.free_symbols, self.step.right.free_symbols
        cancels = self.step.link.nodes[0].kind is Kind.SUM and not (left and right)
        is_step = left & right or (cancels and self.step.parts)
        return bool(is_step) and not self.step.combines_orders

    def _holds(self, relation: Relational, domain: Domain) -> bool:
        inside = (p for p in self._failures if all(roughly_holds(c, p) for c in domain.conditions))
        if any(True for _ in inside):
            return False
        return bool(prove(relation, domain, budget=affordable(relation, _BUDGET)))

    def proved(self) -> Finding | None:
        """The step, if it holds wherever it is defined and the text allows."""
        step = self.step
        if not self._is_step:
            return None
        for domain in dict.fromkeys((step.defined, step.stated)):
            if self._holds(step.relation, domain):
                evidence = Evidence(None, ((step.relation, domain),))
                return self._finding(Verdict.MATCHES, "true by algebra", domain, evidence=evidence)
        return None

    def conditional(self) -> Finding | None:
        """A step that is not proved, but would be with what its letters suggest."""
        step = self.step
        if not self._is_step or self._failures or step.has_arrays:
            return None
        domain = self._usual
        if domain != step.stated and self._holds(step.relation, domain):
            guessed = [c for c in domain.conditions if c not in step.stated.conditions]
            for spare in guessed[:]:
                rest = [condition for condition in guessed if condition != spare]
                fewer = replace(step.stated.given(*rest), integers=domain.integers)
                guessed = rest if prove(step.relation, fewer, budget=_SPARE_BUDGET) else guessed
            needs = " and ".join(map(self._in_words, guessed)) or "its counts are whole"
            message = f"true by algebra if {needs}, which the text does not state"
        elif self._weak != step.relation and self._holds(self._weak, domain):
            message = "the strict sign is not shown: the two sides may be equal"
        else:
            return None
        return self._finding(Verdict.UNDECIDED, message, step.stated)

    def is_identity(self, follows_a_bound: bool) -> bool:
        """Whether the step is meant for all numbers, and brings in no new symbol.

        Arrays and operators obey other laws, and an equation in one symbol may be one to solve.
        """
        step, nodes = self.step, [part.node for part in self.step.parts.values()]
        if not step.is_closed or step.has_arrays or any(map(shapes.is_order, nodes)):
            return False
        within = (inner for side in step.link.nodes for inner in side.walk())
        functions = step.literal.functions
        if any(node.kind in _OPERATIONS or shapes.is_opaque(node, functions) for node in within):
            return False
        names = (node.head for node in nodes if node.head.kind is Kind.NAME)
        if any(name.text == "i" or not shapes.is_letter(name) for name in names):
            return False  # a word or an unknown command may have laws of its own, as sin has
        if any(step.setting.sort(node) is Sort.LISTED for node in nodes if node.kind is Kind.NAME):
            return False
        is_capitals = all(node.kind is Kind.NAME and node.text.isupper() for node in nodes)
        return follows_a_bound or (len(nodes) > 1 and not is_capitals)

    def refuted(self, verdict: Verdict, earlier: list[Equation]) -> Finding | None:
        """The failure of the step at the usual values, given the `earlier` links."""
        if not self._nodes or not self._failures or self._holds_to_base_two:
            return None
        if (definitions := self.step.definitions(earlier)) is None:
            return None
        relation = substitute(self._weak, definitions)
        conditions = tuple(substitute(each, definitions) for each in self._usual.conditions)
        answer = prove(relation, replace(self._usual, conditions=conditions), budget=0)
        if not isinstance(answer, Refuted):
            return None
        witness = {self._notation.symbols[s]: plain(value) for s, value in answer.witness.items()}
        point = {symbol: float(value) for symbol, value in answer.witness.items()}
        left, right = (rough(side, point) for side in relation.args)
        message = f"at the witness the left side is {left:.6g} and the right side {right:.6g}"
        used = (sympy.Eq(*pair, evaluate=False) for pair in definitions.items())
        return self._finding(verdict, message, self._usual.given(*used), witness=witness)

    @property
    def _holds_to_base_two(self) -> bool:
        link = self.step.link
        has_log = any(is_bare_log(node) for side in link.nodes for node in side.walk())
        is_open = has_log and link.sign == "=" and link.setting.reader.log_base is None
        return is_open and not AlgebraicStep(LiteralStep(link, log_base=2))._failures

    @cached_property
    def _notation(self) -> Notation:
        log = r"\ln" if "ln" in self.step.setting.context.formula.text else r"\log"
        return replace(self.step.literal.notation, log=log)

    def _in_words(self, condition: Relational) -> str:
        return in_words(relation_latex(condition, self._notation))

    def _finding(self, verdict: Verdict, message: str, domain: Domain, **more: Any) -> Finding:
        return Finding(
            self.step.link.span,
            verdict,
            message,
            read_as=relation_latex(self.step.relation, self._notation),
            assumptions=tuple(dict.fromkeys(map(self._in_words, domain.conditions))),
            uses=tuple(dict.fromkeys(filter(None, map(self.step.places.get, domain.conditions)))),
            **more,
        )
