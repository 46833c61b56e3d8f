"""The variables that a claim holds for all at once, and how many values they take."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from symbounds.latex.read.expression import read_tree
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.outline_cues import LISTING
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.surroundings import Surroundings

_ONE = Node(Kind.NUMBER, "1")


class Ranging(NamedTuple):
    """A variable, with the number of its values and their set, if the text gives those."""

    source: str
    name: Node
    size: Node | None = None
    space: Node | None = None


def ranging_inside(context: Surroundings) -> list[Ranging]:
    """The variables that are said to range inside the probability: after its level."""
    own = context.formula.text
    found = [each for chain in _chains(own, quantified=True) for each in ranging_in(own, chain)]
    sentence, is_said = context.sentence, context.mentions("simultaneously")
    levels = [
        f.index for f in context.passage_facts if f.key == "failure" and f.sentence is sentence
    ]
    level = min(levels, default=None)
    prose = sentence.prose
    is_listing = False
    for place, index in enumerate(sentence.formulas):
        words, text = prose[place][-60:], context.formulas[index].text
        is_listing = bool(setting_cues.FOR_ALL.search(words)) or (
            is_listing and bool(LISTING.fullmatch(words) or setting_cues.AND_NOUN.fullmatch(words))
        )
        is_inside = level is not None and level < index
        if index != context.index and is_listing and (is_said or is_inside):
            variables = [each for chain in _chains(text) for each in ranging_in(text, chain)]
            variables = [_counted_in_words(each, words, context) for each in variables]
            # "For all margins" is often said loosely of one that is fixed.
            is_margin = any(each.name.text in notation.MARGINS - {"lambda"} for each in variables)
            found += [] if is_margin and ">" in text and not is_said else variables
    return found


def _counted_in_words(variable: Ranging, words: str, context: Surroundings) -> Ranging:
    """The a of "for all arms a", with the K of "K arms" as its size."""
    noun = None if variable.size or variable.space else setting_cues.COUNTED_NOUN.search(words)
    if noun is None:
        return variable
    counted = re.compile(rf"\$\s*([A-Za-z])\s*\$[\s~-]{noun[1]}(s|ed)\b")
    letters = {m[1] for one in context.in_force(counted) for m in counted.finditer(one.text)}
    return variable._replace(size=read_tree(letters.pop())) if len(letters) == 1 else variable


def listed_beside(context: Surroundings) -> list[Ranging]:
    r"""The variables of a `j = 1, \dots, K` in the formula, unless its sentence takes just one."""
    own = context.formula.text
    is_listed = "dots" in own and not setting_cues.EACH_ALONE.search(context.sentence.words)
    listings = (chain for chain in _chains(own) if chain.marks == ("<=",)) if is_listed else ()
    return [each for chain in listings for each in ranging_in(own, chain)]


def is_for_all_members(context: Surroundings) -> bool:
    """Whether words such as "for every hypothesis" follow the level, or open the next sentence."""
    own = context.sentence
    level = setting_cues.LEVEL_WORD.search(own.words)
    later = own.scope.parts[own.position + 1 : own.position + 2]
    is_added = any(
        isinstance(s, Sentence) and setting_cues.HOLDS_FOR_ALL.match(s.words) for s in later
    )
    return is_added or bool(level and setting_cues.ALL_MEMBERS.search(own.words, level.end()))


def for_all_indices(context: Surroundings) -> str:
    """The noun of a "for every arm" after the level, if no letter goes with it."""
    level = setting_cues.LEVEL_WORD.search(words := context.sentence.words)
    match = level and setting_cues.ALL_INDICES.search(words, level.end())
    return match["noun"] if match else ""


def _chains(text: str, *, quantified: bool = False) -> Iterator[Node]:
    chains = readable_chains(text)
    for place, chain in enumerate(chains):
        nodes = tuple(member.node for member in chain.members if member.node)
        words = " ".join(chain.before[:1]).removeprefix("prose ")
        if nodes and (chain.quantified or setting_cues.FOR_ALL.search(words) or not quantified):
            signs = tuple(sign.text for sign in chain.signs)
            listed = [later.members[0].node for later in chains[place + 1 : place + 4]]
            if signs == ("=",) and any(node and node.text == "dots" for node in listed):
                last = listed[1 + [node and node.text for node in listed].index("dots") :][:1]
                nodes, signs = (nodes[0], *filter(None, last)), ("<=",)
            is_whole = signs and len(nodes) == len(signs) + 1
            yield Node(Kind.CHAIN, parts=nodes, marks=signs) if is_whole else nodes[0]


def ranging_in(source: str, binder: Node) -> Iterator[Ranging]:
    r"""The variable of `j \le K`, `1 \le j \le K`, `j \in [K]` or `h \in H`."""
    if binder.kind is not Kind.CHAIN:
        yield from [Ranging(source, binder)] * (binder.kind is Kind.NAME)
    elif binder.marks == ("<=", "<=") and binder.parts[0] == _ONE:
        yield Ranging(source, binder.parts[1], binder.parts[2])
    elif len(binder.parts) == 3:
        yield Ranging(source, binder.parts[1])
    elif binder.marks == ("<=",):
        yield Ranging(source, *binder.parts)
    else:
        space = binder.parts[1] if binder.marks == ("in",) else None
        yield Ranging(source, binder.parts[0], space and _size(space), space)


def _size(space: Node) -> Node | None:
    if space.is_a(Kind.CALL, "["):
        return space.parts[0]
    if space.is_a(Kind.LIST, "\\{") and space.parts[:1] == (_ONE,) and "dots" in space.names():
        return space.parts[-1] if space.parts[-1].text != "dots" else None
    if space.kind is Kind.NAME and "bb" not in space.marks:
        return Node(Kind.CALL, "abs", (space,), start=space.start, end=space.end)
    return None
