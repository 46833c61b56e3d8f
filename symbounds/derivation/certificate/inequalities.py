"""Proofs of plain inequalities between real terms.

Coq's arithmetic is good at small goals and hopeless at a long sum of roots. So the terms of the
two sides are first put in groups, each ordered on its own, and groups with roots are compared by
their squares. The prover proposes the groups, and Coq checks every one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, product

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import Proved, prove
from symbounds.core.domain import Domain
from symbounds.derivation.checks import at_most, holds
from symbounds.intervals.functions import BinomialSum, KLInverse

# Beyond this many terms on a side, only single terms are paired.
_MOST_GROUPED = 4

Terms = Sequence[sympy.Expr]
Text = Callable[[sympy.Expr], str]


def inequality_proof(relation: Relational, domain: Domain, text: Text) -> list[str]:
    """Tactics that add `small <= large` or an equation to a context that has the conditions."""
    writer = _Writer(domain, text)
    if relation.rel_op != "==":
        return list(writer.at_most(relation.lts, relation.gts))
    left, right = (sympy.Add(*terms) for terms in _unshared(*relation.args))
    return [
        f"assert ({text(left)} = {text(right)}) by (read_wholes; equal)",
        f"assert ({text(relation.lhs)} = {text(relation.rhs)}) by lra",
    ]


@dataclass(frozen=True)
class _Writer:
    domain: Domain
    text: Text

    def at_most(self, small: sympy.Expr, large: sympy.Expr) -> Iterator[str]:
        claim = f"{self.text(small)} <= {self.text(large)}"
        if stock := self._stock_bound(small, large):
            node, bound = stock
            middle = small.xreplace({node: bound})
            yield f"assert ({self.text(node)} <= {self.text(bound)}) by stock_bound"
            yield f"assert (moved : {self.text(small)} <= {self.text(small)}) by lra"
            yield f"loosen_right moved {self.text(node)} {self.text(bound)}"
            yield f"assert ({self.text(small)} <= {self.text(middle)}) by conclude moved"
            yield "clear moved"
            yield from self.at_most(middle, large)
        else:
            for lefts, rights in self._groups(*_unshared(small, large)):
                yield from self._group(lefts, rights)
        yield f"assert ({claim}) by lra"

    def _stock_bound(self, small: sympy.Expr, large: sympy.Expr) -> tuple[sympy.Expr, ...]:
        """A function on the left, and an elementary bound on it that is good enough."""
        for node in sorted(small.atoms(BinomialSum, KLInverse), key=str):
            x, y = node.args
            sauer = isinstance(node, BinomialSum)
            bounds = ((x + 1) ** y, (sympy.E * x / y) ** y) if sauer else (x + sympy.sqrt(y / 2),)
            for bound in bounds if not large.has(type(node)) else ():
                if self._holds(node, bound) and self._holds(small.xreplace({node: bound}), large):
                    return node, bound
        return ()

    def _holds(self, small: sympy.Expr, large: sympy.Expr) -> bool:
        return small == large or holds(at_most(small, large), self.domain)

    def _groups(self, lefts: Terms, rights: Terms) -> Iterator[tuple[Terms, Terms]]:
        """Splits off the smallest group that is ordered and leaves the rest ordered."""
        for these, those in _proper_parts(lefts, rights):
            rest = [t for t in lefts if t not in these], [t for t in rights if t not in those]
            if all(self._holds(sympy.Add(*x), sympy.Add(*y)) for x, y in ((these, those), rest)):
                yield these, those
                yield from self._groups(*rest)
                return
        if lefts or rights:
            yield lefts, rights

    def _group(self, lefts: Terms, rights: Terms) -> Iterator[str]:
        small, large = sympy.Add(*lefts), sympy.Add(*rights)
        weights = self._weights(lefts, rights) if _has_root(small + large) else None
        if weights is None:
            yield from self._by_factors(small, large)
            return
        shares = [term**2 / weight for term, weight in zip(lefts, weights, strict=True)]
        squares = [term**2 for term in rights]
        below = (
            f"0 < {self.text(w)} /\\ {self.text(t)} ^ 2 <= {self.text(w)} * {self.text(share)}"
            for t, w, share in zip(lefts, weights, shares, strict=True)
        )
        above = (
            f"0 <= {self.text(t)} /\\ {self.text(square)} <= {self.text(t)} ^ 2"
            for t, square in zip(rights, squares, strict=True)
        )
        first, second = (
            _joined("square_of_sum_le _ _ _ _ _ _", below),
            _joined("square_of_sum_ge _ _ _ _", above),
        )
        (ordered,) = self._by_factors(
            sum(weights) * sympy.Add(*shares), sympy.Add(*squares), "squares"
        )
        yield (
            f"assert ({self.text(small)} <= {self.text(large)})"
            f" by ({ordered}; by_bounds_on_squares {first} {second} squares)"
        )

    def _weights(self, lefts: Terms, rights: Terms) -> Terms | None:
        """Weights for Cauchy and Schwarz under which the squares are ordered."""
        if not lefts or not all(self._holds(sympy.S.Zero, term) for term in (*lefts, *rights)):
            return None
        squares = sympy.Add(*(term**2 for term in rights))
        for weights in self._proposed_weights(lefts, rights):
            shares = sympy.Add(*(t**2 / w for t, w in zip(lefts, weights, strict=True)))
            if self._holds(sum(weights) * shares, squares):
                return weights
        return None

    def _proposed_weights(self, lefts: Terms, rights: Terms) -> Iterator[Terms]:
        yield [sympy.S.One] * len(lefts)
        answer = prove(at_most(sympy.Add(*lefts), sympy.Add(*rights)), self.domain)
        for step in answer.steps if isinstance(answer, Proved) else ():
            if len(step.mentions) == len(lefts) <= _MOST_GROUPED and "concavity" in step.template:
                yield from permutations(step.mentions)
        if len(lefts) <= _MOST_GROUPED:
            yield from product(map(sympy.Integer, (1, 2, 4)), repeat=len(lefts))

    def _by_factors(self, small: sympy.Expr, large: sympy.Expr, name: str = "") -> Iterator[str]:
        """An inequality, by the signs of the factors of its slack where they all have one."""
        claim = f"{name} : " * bool(name) + f"{self.text(small)} <= {self.text(large)}"
        if holds(sympy.Eq(small, large, evaluate=False), self.domain):
            yield f"assert ({claim}) by (apply Req_le; read_wholes; equal)"
            return
        slack = sympy.factor_terms(sympy.together(sympy.expand_mul(large - small, deep=False)))
        slack = sympy.factor(slack) if _is_small_polynomial(slack) else slack
        factors = sympy.Mul.make_args(slack)
        plain = (slack.is_Mul or slack.is_Pow) and not slack.has(sympy.exp)
        if plain and all(self._holds(sympy.S.Zero, factor) for factor in factors):
            yield f"assert ({claim}) by (by_slack {self.text(slack)})"
        else:
            yield f"assert ({claim}) by (read_wholes; at_most)"


def _unshared(left: sympy.Expr, right: sympy.Expr) -> tuple[list[sympy.Expr], list[sympy.Expr]]:
    """The terms of each side that the other does not have."""
    lefts, rights = ([t for t in sympy.Add.make_args(side) if t != 0] for side in (left, right))
    return [t for t in lefts if t not in rights], [t for t in rights if t not in lefts]


def _proper_parts(lefts: Terms, rights: Terms) -> Iterator[tuple[Terms, Terms]]:
    """Some terms from each side but not all from both, the fewest first."""
    most = 1 if max(len(lefts), len(rights)) > _MOST_GROUPED else _MOST_GROUPED
    for few, some in sorted(product(range(most + 1), repeat=2), key=sum):
        if min(few, some) <= 1 and 0 < few + some < len(lefts) + len(rights):
            yield from product(combinations(lefts, few), combinations(rights, some))


def _has_root(expr: sympy.Expr) -> bool:
    factors = (f for term in sympy.Add.make_args(expr) for f in sympy.Mul.make_args(term))
    return any(f.is_Pow and f.exp.is_Rational and f.exp.q == 2 for f in factors)


def _is_small_polynomial(expr: sympy.Expr) -> bool:
    """Whether factoring is quick, taking logarithms and the like as variables."""
    exponents = (power.exp for power in expr.atoms(sympy.Pow))
    return sympy.count_ops(expr) < 60 and all(e.is_Integer and abs(e) <= 4 for e in exponents)


def _joined(lemma: str, claims: Iterator[str]) -> str:
    """A proof term that joins proofs of the claims with a lemma, from the left."""
    first, *rest = (f"(ltac:(square) : {claim})" for claim in claims)
    for proof in rest:
        first = f"({lemma} {first} {proof})"
    return first
