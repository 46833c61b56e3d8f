"""A claim and a theorem side by side, both as tails or both as confidence bounds."""

from dataclasses import dataclass, field

import sympy

from symbounds.core.symbols import delta, epsilon
from symbounds.intervals import build
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.atoms import SIZE, Atom
from symbounds.manuscript.recognition.claims import Claim, Shape
from symbounds.manuscript.recognition.gaps import coefficient
from symbounds.manuscript.recognition.inversion import Inverse, isolated
from symbounds.manuscript.recognition.templates import Template

LEVEL = sympy.Symbol("'level")
"""The failure probability of a claim that was rewritten as a confidence bound."""

Atoms = dict[sympy.Symbol, Atom]


@dataclass(frozen=True)
class View:
    """The claim holds if `theorem <= claim`, once the theorem's symbols are bound.

    `pinned` binds the theorem's epsilon or delta, and `pivot` is the author's symbol in it.
    The author's subject is `stretch` times smaller than the theorem's. If the claim had to be
    rewritten, `inverse` says how.
    """

    is_tail: bool
    claim: sympy.Expr
    theorem: sympy.Expr
    pinned: dict[sympy.Symbol, sympy.Expr] = field(default_factory=dict)
    pivot: sympy.Symbol | None = None
    stretch: sympy.Expr = sympy.S.One
    inverse: Inverse | None = None


def view_of(claim: Claim, template: Template, atoms: Atoms) -> View | None:
    statement = template.statement
    if claim.failure is None or (statement.failure is None and statement.threshold is None):
        is_sure = claim.failure is None and statement.failure is statement.threshold is None
        # A whole number is at most x exactly if it is at most the floor of x.
        is_floor = isinstance(template.value, sympy.floor) and claim.shape is Shape.SURE
        value = build(sympy.floor, claim.value) if is_floor else claim.value
        return View(False, value, template.value) if is_sure else None
    stretch = _stretch(claim.subject.scale, template.scale)
    value, failure = claim.value * stretch, claim.failure
    level = _level(failure, atoms)
    if level is not None or failure.is_number or claim.shape is Shape.SIZE or _is_power(failure):
        if template.confidence is not None:
            return View(False, value, template.confidence, {delta: failure}, level, stretch)
        return template.tail and View(True, failure, template.tail, {epsilon: value}, None, stretch)
    pivot = _pivot(claim, atoms)
    is_bare = value.is_number or (pivot is not None and coefficient(value, pivot) == value / pivot)
    if is_bare and template.tail is not None:
        return View(True, failure, template.tail, {epsilon: value}, pivot, stretch)
    solved = pivot is not None and isolated(failure, pivot, LEVEL)
    if not solved or template.confidence is None:
        return None
    value = value.xreplace({pivot: solved[0]})
    inverse = Inverse(failure, pivot, solved[0], LEVEL)
    return View(False, value, template.confidence, {delta: LEVEL}, LEVEL, stretch, inverse)


def _stretch(claimed: str, stated: str) -> sympy.Expr:
    if claimed in ("mean", "risk") and stated == "total":
        return SIZE
    return 1 / SIZE if claimed == "total" and stated in ("mean", "risk") else sympy.S.One


def _level(failure: sympy.Expr, atoms: Atoms) -> sympy.Symbol | None:
    """The symbol that the failure probability is a share of, as in delta/2 and delta/k."""
    linear = [part for part in sympy.Mul.make_args(failure) if part.is_Symbol]
    if failure.has(sympy.exp) or any(p.is_Pow and p.exp != -1 for p in failure.args):
        return None
    if len(failure.free_symbols) == 1 and linear:
        return linear[0]
    return next((s for s in linear if s in atoms and atoms[s].letter in notation.LEVELS), None)


def _is_power(failure: sympy.Expr) -> bool:
    """A level such as 1/n^2."""
    rest = failure.as_coeff_Mul()[1]
    return bool(rest.is_Pow and rest.base.is_Symbol and rest.exp.is_number)


def _pivot(claim: Claim, atoms: Atoms) -> sympy.Symbol | None:
    """The author's free deviation: a symbol that the threshold and the probability share."""
    assert claim.failure is not None
    bare = [atoms[s] for s in claim.value.free_symbols if s in atoms and atoms[s].letter]

    def unlikeliness(atom: Atom) -> tuple[bool, bool, bool, str]:
        assert claim.failure is not None
        is_linear = coefficient(claim.value, atom.symbol) is not None
        shared = claim.failure.has(atom.symbol)
        return not shared, atom.letter in notation.SIZES, not is_linear, atom.symbol.name

    return min(bare, key=unlikeliness).symbol if bare else None
