"""The notation of empirical processes, in which `P f` is the mean of f under P."""

from dataclasses import replace
from itertools import pairwise

from symbounds.latex.read.syntax_tree import Kind, Node

_INTEGRANDS = ("f", "g", "h", "ell", "phi")
_LINEAR = (Kind.SUM, Kind.NEGATION)


def is_applied_measure(node: Node) -> bool:
    is_call = node.kind is Kind.APPLY and len(node.arguments) == 1
    return is_call and _is_a_measure(node.head) and _is_an_integrand(node.arguments[0])


def with_measure_applied(node: Node) -> Node | None:
    """A product such as `2 (P - P_n)(f - g)`, with each measure acting on each function."""
    if is_applied_measure(node) and node.arguments[0].kind in _LINEAR:
        return _applied(*node.parts)
    for at, (measure, function) in enumerate(pairwise(node.parts * (node.kind is Kind.PRODUCT))):
        is_whole = not any(map(_is_an_integrand, node.parts[at + 2 : at + 3]))
        if _is_a_measure(measure) and _is_an_integrand(function) and is_whole:
            parts = (*node.parts[:at], _applied(measure, function), *node.parts[at + 2 :])
            return replace(node, parts=parts) if parts[1:] else parts[0]
    return None


def _applied(measure: Node, function: Node) -> Node:
    if measure.kind in _LINEAR:
        return replace(measure, parts=tuple(_applied(each, function) for each in measure.parts))
    if function.kind in _LINEAR:
        return replace(function, parts=tuple(_applied(measure, each) for each in function.parts))
    return Node(Kind.APPLY, parts=(measure, function), start=measure.start, end=function.end)


def _is_a_measure(node: Node) -> bool:
    if node.kind in _LINEAR:
        return all(map(_is_a_measure, node.parts))
    return node.is_a(Kind.NAME, "P")


def _is_an_integrand(node: Node) -> bool:
    if node.kind in (*_LINEAR, Kind.COMPOSITION) or node.is_a(Kind.CALL, "abs"):
        return all(map(_is_an_integrand, node.parts))
    is_raised = node.kind is Kind.POWER and node.parts[1].kind is Kind.NUMBER
    return _is_an_integrand(node.parts[0]) if is_raised else node.is_a(Kind.NAME, *_INTEGRANDS)
