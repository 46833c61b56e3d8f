"""Claims about the chances of several events: a sum of tails, or a union of named events."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition.claims.claim import Claim, ClaimShape
from symbounds.manuscript.recognition.claims.event_claims import (
    about_both_tails,
    about_event,
    is_event,
)
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.context.ranging_variables import ranging_in
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom

_ONE = Node(Kind.NUMBER, "1")


def about_two_tails(small: sympy.Expr, large: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    """The sum of the chances of two opposite tails, which is the chance of either."""
    atoms = [setting.reader.atoms.get(term) for term in sympy.Add.make_args(small)]
    events = [atom for atom in atoms if atom and is_event(atom)]
    if len(events) == len(atoms) == 2 and events[0].source == events[1].source:
        tails = tuple(event.node.parts[0] for event in events)
        yield from about_both_tails(tails, events[0], large, setting)


def about_a_sum_of_events(
    small: sympy.Expr, large: sympy.Expr, setting: Setting
) -> Iterator[Claim]:
    r"""`\sum_{h \in H} P(\dots) \le x`, as the claim that each term is at most `x/|H|`.

    The chance of a union of named events is taken as that sum.
    """
    if small.as_coeff_Add()[0] == large.as_coeff_Add()[0] == 1:  # said of the complements
        small, large = 1 - large, 1 - small
    factor, total = small.as_coeff_Mul() if small.is_Mul else (1, small)
    count, atom = setting.reader.single(total) if total.is_Mul else (None, None)
    atom = atom if atom and atom.summand else setting.reader.atoms.get(small)
    if atom is None or factor != 1 or count not in (None, atom.hint("m")):
        return
    for nodes in _terms_and_their_number(atom):
        lowered = setting.lowered(atom.source, nodes)
        event = lowered and setting.reader.atoms.get(lowered[0])
        if lowered and event and is_event(event) and lowered[1].is_Symbol:
            share = sympy.powsimp(large / lowered[1], deep=False)
            for claim in about_event(event, share - event.symbol, setting):
                if claim.shape is ClaimShape.TAIL and not claim.backwards:
                    yield replace(claim, copies=lowered[1], notes=("each term was checked",))
            return


def _terms_and_their_number(total: BoundAtom) -> Iterator[tuple[Node, Node]]:
    node = total.node
    union = node.parts[0] if node.kind is Kind.PROBABILITY else node
    if union.is_a(Kind.OPERATOR, "sum", "exists") and union.below:
        ranging = next(ranging_in(total.source, union.below), None)
        size, term = union.above or (ranging and ranging.size), union.parts[0]
        if size and (not union.above or union.below.parts[-1:] == (_ONE,)):
            yield term if union is node else _chance_of(term), size
    elif node.head.text in ("P", "Pr") and len(node.arguments) == 1 and node.arguments[0].parts:
        first, last = (parts := node.arguments[0].parts)[0], parts[-1]
        is_listed = {part.text for part in parts} == {first.text, "cup", "dots"}
        if is_listed and first.below == _ONE and last.below:
            terms = (replace(first, below=Node(Kind.NAME, index)) for index in "ijk")
            yield from ((_chance_of(term), last.below) for term in terms)


def _chance_of(name: Node) -> Node:
    return Node(Kind.APPLY, parts=(Node(Kind.NAME, "P"), name), start=name.start, end=name.end)
