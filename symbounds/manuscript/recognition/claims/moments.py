r"""An event such as `X \ge t`, as the tail of the function of X whose mean bounds its chance."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.context.setting_facts import WORKED_OUT_MEANS
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    BoundAtom,
    Subject,
    by_name,
    symbol_for,
)

VALUE = "value"
"""The kind of a subject that is a random variable by itself, with no mean taken off."""


def tail_of_a_moment(
    large: sympy.Expr, small: sympy.Expr, chance: sympy.Expr, setting: Setting
) -> tuple[Subject, sympy.Expr] | None:
    """For the event `large >= small`: the variable whose mean the `chance` has, and its threshold.

    That variable is `large`, or a power or an exponential of it, which rises with it.
    """
    reader = setting.reader
    is_relative = small.is_Mul and chance.is_Pow and chance.exp.is_negative  # P(X >= k mu) <= 1/k
    symbols = by_name((small if is_relative else chance).free_symbols)
    means = [atom for s in symbols if _is_a_mean(atom := reader.atoms.get(s))]
    if not means and "Markov" in setting.context.cited:
        tails = (_tail(mean, large, small, chance, setting) for mean in _worked_out_means(setting))
        return next(filter(None, tails), None)
    if (
        len(means) != 1
        or means[0] is None
        or large.free_symbols & small.free_symbols - {means[0].symbol}
    ):
        return None
    return _tail(means[0], large, small, chance, setting)


def _worked_out_means(setting: Setting) -> Iterator[BoundAtom]:
    """The means that the passage bounds by a formula, each with that formula as its hint."""
    for fact in setting.context.passage_facts:
        is_above = fact.key in (WORKED_OUT_MEANS["="], WORKED_OUT_MEANS["<"])
        sides = setting.lowered(fact.source, fact.nodes) if is_above else None
        if sides and fact.index != setting.context.index and sides[0] in setting.reader.atoms:
            yield replace(setting.reader.atoms[sides[0]], hints=(("mean", sides[1]),))


def _tail(
    mean: BoundAtom, large: sympy.Expr, small: sympy.Expr, chance: sympy.Expr, setting: Setting
) -> tuple[Subject, sympy.Expr] | None:
    reader = setting.reader
    if mean.letter:
        is_own = large in reader.atoms and reader.atoms[large].letter.isupper()
        return (Subject(VALUE, large, mean, reader.atoms[large]), small) if is_own else None
    node = mean.node.parts[0]
    inner = setting.lowered(mean.source, (node,))
    threshold = inner and _at(inner[0], large, small)
    is_falling = any(c.gts == 0 and inner and inner[0].has(c.lts) for c in setting.conditions)
    if not inner or threshold is None or is_falling or large.free_symbols <= chance.free_symbols:
        return None
    symbol = symbol_for(Node(Kind.CALL, VALUE, (node,)))
    sorts = ("nonnegative",) * _is_nonnegative(inner[0], node)
    own = reader.atoms.get(inner[0])
    terms = own.variables if own else frozenset()
    atom = BoundAtom(symbol, node, written(mean.source, node), sorts, mean.source, 1, terms=terms)
    reader.atoms[symbol] = atom
    return Subject(VALUE, symbol, mean, atom), threshold


def _is_a_mean(atom: BoundAtom | None) -> bool:
    if atom is None or atom.empiricality > -2:
        return False
    return bool(atom.letter) or (atom.node.is_a(Kind.OPERATOR, "E") and not atom.node.above)


def _at(function: sympy.Expr, variable: sympy.Expr, value: sympy.Expr) -> sympy.Expr | None:
    """A rising function of the variable, at the value."""
    if function == variable:
        return value
    base, exponent = function.as_base_exp()
    if isinstance(function, sympy.exp):
        rate = sympy.cancel(exponent / variable)
        is_rising = rate == 1 or (rate.is_Symbol and not variable.has(rate))
        return sympy.exp(rate * value) if is_rising else None
    is_even = exponent.is_even or not (variable.is_Add or value.could_extract_minus_sign())
    is_same = base == variable and not exponent.could_extract_minus_sign()
    return value**exponent if is_same and is_even and not value.could_extract_minus_sign() else None


def _is_nonnegative(value: sympy.Expr, node: Node) -> bool:
    base = node.parts[0] if node.kind is Kind.POWER else node
    is_square = value.is_Pow and value.exp.is_even
    return bool(is_square or isinstance(value, sympy.exp) or base.is_a(Kind.CALL, "abs", "norm"))
