"""An event that the text names, and the sentences that suppose it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sympy import Expr, Mul

from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.elaboration import fact_cues, level_cues
from symbounds.manuscript.elaboration.comparisons import ZeroComparison, compared, conditions
from symbounds.manuscript.elaboration.events import ORDER
from symbounds.manuscript.elaboration.facts import Fact, Status, at_every_member
from symbounds.manuscript.elaboration.meanings import Meanings
from symbounds.manuscript.elaboration.step_atoms import (
    ANYWHERE,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    factors,
    in_order,
    is_a,
    is_event,
    names_in,
    opened,
)
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.recognition.context.setting_cues import NAMING_AN_EVENT


def defined_by_an_equation(meanings: Meanings, link: Link) -> Iterator[Fact]:
    r"""What `E = \{\dots\}` says, if the braces hold comparisons and are no set of points."""
    left, right = meanings.side(link.chain[0], link.left), link.right.node
    has_relation = right is not None and any(node.kind is Kind.CHAIN for node in right.walk())
    if left and right and has_relation and isinstance(left.value, Atom):
        event = meanings.elaborator(link).event(right)
        if right.kind is Kind.CHAIN or _is_read(event):
            yield _definition(left.value, event, link)


def defined_in_words(
    meanings: Meanings, link: Link, others: Sequence[Link], every: frozenset[Atom]
) -> Iterator[Fact]:
    """What "let E be the event that ..." says. The sentence's `others` may give `every` a range."""
    formulas = [meanings.outline.formulas[index] for index in link.sentence.formulas]
    naming = next((f for f in formulas if _names_an_event(f.after)), None)
    sides = meanings.sides(link) if naming and link.sign in ORDER and not link.is_in_chain else None
    if not (naming and sides) or level_cues.OTHER_EVENT.search(link.sentence.words):
        return
    claim = compared(sides[0].value, link.sign, sides[1].value)
    ranges = [_range(meanings, other) for other in others]
    if all(is_a(a, Head.NAME) for a in atoms_in(claim.gap)) and every & names_in(claim.gap):
        return  # it is itself such a range
    if any(each is None or every.isdisjoint(names_in(each)) for each in ranges):
        return
    event, extent = claim.event, Mul(*ranges) if ranges else ANYWHERE
    if variables := tuple(in_order(every & names_in(claim.gap))):
        event = 1 - Atom(Head.SUPREMUM, "max", (extent, 1 - event), variables)
    index = link.sentence.formulas[formulas.index(naming)]
    for named in _events_at(meanings, index):
        yield from [_definition(named.body, event, link)] if is_a(named, Head.HOLDS) else ()


def supposed_at(meanings: Meanings, index: int) -> Iterator[Fact]:
    """What "on the event E" says, or "suppose that E holds"."""
    formula = meanings.outline.formulas[index]
    before, after = formula.before[-60:], formula.after[:30]
    is_supposed = level_cues.SUPPOSING_AN_EVENT.search(before) and level_cues.OCCURRING.match(after)
    if is_supposed or level_cues.GIVEN_AN_EVENT.search(before):
        for event in _events_at(meanings, index):
            (named,) = atoms_in(event)
            claim = ZeroComparison(named - int(named == event), "=")
            yield Fact(claim, Status.ASSUMED, is_likely=True, places=(formula.span(),))


def on_named_events(facts: Sequence[Fact]) -> Iterator[Fact]:
    """The comparisons that hold on the events which are supposed, or likely."""
    definitions = [f for f in facts if f.status is Status.DEFINED and is_a(f.subject, Head.HOLDS)]
    for fact in (each for each in facts if each.is_likely) if definitions else ():
        for definition in definitions:
            assert definition.subject is not None
            if fact.claim == ZeroComparison(definition.subject - 1, "="):
                places = (*fact.places, *definition.places)
                own = replace(fact, links=fact.links or definition.links, places=places)
                yield from holding_on(definition.value, own)


def holding_on(event: Expr, fact: Fact) -> Iterator[Fact]:
    """The fact with each comparison that holds throughout an event in place of its claim."""
    for part in factors(event):
        if is_a(1 - part, Head.SUPREMUM):
            some = opened(1 - part, names_in(event) | fact.variables)
            guards = (*fact.guards, *conditions(some.parts[0]))
            every = replace(fact, variables=fact.variables.union(some.bound), guards=guards)
            yield from holding_on(1 - some.body, every)
            continue
        for claim in conditions(part):
            if claim.sign in (">", ">=") or is_a(part, Head.HOLDS):
                own = replace(fact, claim=claim, subject=None)
                yield from (own, *at_every_member(own))
            elif is_a(1 - part, Head.HOLDS):
                yield replace(fact, claim=ZeroComparison(1 - part, "="), subject=None)


def _names_an_event(after: str) -> bool:
    """Whether these words lead from a name straight to its event, or to a "for all" in it."""
    naming = NAMING_AN_EVENT.match(after)
    rest = after[naming.end() :] if naming else None
    return rest is not None and (not rest or fact_cues.FOR_ALL.match(rest) is not None)


def _definition(named: Expr, event: Expr, link: Link) -> Fact:
    subject = Atom(Head.HOLDS, "", (named,))
    claim = ZeroComparison(subject - event, "=")
    return Fact(claim, Status.DEFINED, subject, links=(link,), places=(link.span,))


def _is_read(event: Expr) -> bool:
    inside = all_atoms(event)
    is_compared = any(atom.is_a(Head.AT_MOST, Head.BELOW) for atom in inside)
    return (
        is_compared
        and is_event(event)
        and not any(a.is_a(Head.HOLDS) and not a.label for a in inside)
    )


def _range(meanings: Meanings, link: Link) -> Expr | None:
    left, right = link.left.node, link.right.node
    return meanings.elaborator(link).related(left, link.sign, right) if left and right else None


def _events_at(meanings: Meanings, index: int) -> list[Expr]:
    """The named events, or their complements, of which a formula is the intersection."""
    chains = readable_chains(meanings.outline.formulas[index].text)
    node = chains[0].members[0].node if len(chains) == 1 and not chains[0].signs else None
    parts = factors(meanings.plain_elaborator(index, [node]).event(node)) if node else ()
    named = [part if isinstance(part, Atom) else 1 - part for part in parts]
    is_named = all(is_a(e, Head.HOLDS) and is_a(e.body, Head.NAME, Head.INDEX) for e in named)
    return list(parts) if is_named else []
