"""What the words of a sentence say of the names in it: random, independent, in an interval."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.elaboration import trait_cues
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.outline_cues import LISTING
from symbounds.manuscript.outline.qualifiers import affirms
from symbounds.manuscript.outline.relations import HAS_LINK, readable_chains
from symbounds.manuscript.outline.scopes import Sentence

SIGN_TRAITS = frozenset(["signs", "random", "independent", "identical", "centred", "unit"])
BINOMIALS = ("bin", "binom", "binomial")
_TWO_SIGNS = ({"1", "-1"}, {"pm1"})


@dataclass(frozen=True)
class Description:
    """The `traits` are keys of `cues.TRAITS`. `interval` is the formula that gives their range."""

    names: tuple[Node, ...]
    traits: frozenset[str]
    index: int
    interval: int | None = None


def descriptions_in(outline: Outline, sentence: Sentence) -> Iterator[Description]:
    formulas = outline.formulas
    names: list[Node] = []
    before, last = "", None
    for index in sentence.formulas:
        formula = formulas[index]
        if formula.display:
            yield from _by_signs(formula.text, index)
            names = []
            continue
        if last and last.index == index - 2 and trait_cues.LATER_RANGE.match(formula.before):
            yield replace(last, interval=index)  # as after "a variable with $E X = 0$"
        if not names:
            noun = trait_cues.TRAIT_BEFORE.search(formula.before[-80:])
            before = noun[0] if noun else ""
        own = subjects(formula.text)
        names = [*names, *own] if own else []
        yield from _by_signs(formula.text, index)
        is_listed = LISTING.fullmatch(formula.after) and index != sentence.formulas[-1]
        if is_listed and before.rstrip(" ~").endswith(("variable", "vector")):
            is_listed = not HAS_LINK.search(formulas[index + 1].text)  # "a variable X and t > 0"
        if is_listed:
            is_clause = formula.after.strip() == "," and HAS_LINK.search(formula.text)
            names = [] if is_clause else names
            continue
        # The words reach over a formula such as the n of "be $n$ independent draws".
        is_counted = len(formula.after) < 8 and index != sentence.formulas[-1]
        after = formula.after + formulas[index + 1].after if is_counted else formula.after
        after = _first_sentence(after[:160]) if trait_cues.TRAIT_AFTER.match(after) else ""
        traits = _traits_in(" ".join(f"{before} {after}".split()))
        has_range = (
            after
            and index + 1 + is_counted in sentence.formulas
            and affirms(after, trait_cues.RANGE_BEFORE)
        )
        if names and (traits or has_range):
            interval = index + 1 + is_counted if has_range else None
            yield (last := Description(tuple(names), _implied(traits), index, interval))
        names = []


def _traits_in(words: str) -> set[str]:
    return {
        trait
        for trait, cue in trait_cues.TRAITS.items()
        if (cue.search(words) if trait in trait_cues.CAUTIONARY_TRAITS else affirms(words, cue))
    }


def subjects(text: str) -> list[Node]:
    r"""The names that a formula such as `X_1, \dots, X_n` or `S = (z_1, z_2)` is about."""
    found = []
    for chain in readable_chains(text):
        first, last = chain.members[0].node, chain.members[-1].node
        is_listing = last and last.kind is Kind.LIST and (not chain.signs or "dots" in last.names())
        is_listing = is_listing and all(sign.text != "in" for sign in chain.signs)
        for node in (first, *(last.walk() if last and is_listing else ())):
            is_item = node is first or (node is not None and node.below is not None)
            if node and is_item and node.kind is Kind.NAME and node.text != "dots":
                found.append(node)
    return found


def _by_signs(text: str, index: int) -> Iterator[Description]:
    """What a law, a set of two signs or the range of a map says of a name."""
    if not any(mark in text for mark in ("sim", "1", ":", "colon", "^")):
        return
    for chain in readable_chains(text):
        law = chain.members[-1].node
        signs = [sign.text for sign in chain.signs]
        if law and signs == ["to"] and chain.before == (":",):
            values = "onto signs" if is_two_signs(law) else "onto other values"
            yield Description(tuple(subjects(text)[:1]), frozenset([values]), index)
        elif law and signs == ["sim"]:
            traits = {"random", *["signs"] * (law.spelled()[:3] == "Rad")}
            traits |= {"binomial"} if law.head.text.lower() in BINOMIALS else set()
            traits |= {"continuous"} if law.head.text.lower() in ("n", "normal", "exp") else set()
            traits |= {"independent", "identical"} if "iid" in text.replace(".", "") else set()
            yield Description(tuple(subjects(text)), _implied(traits), index)
        elif law and signs == ["in"] and (size := _dimension(law)):
            yield Description(tuple(subjects(text)), frozenset([f"dimension {size}"]), index)
        elif law and signs == ["in"] and (first := chain.members[0].node) and is_two_signs(law):
            yield Description((first,) * (first.kind is Kind.NAME), frozenset(["unit"]), index)


def _dimension(space: Node) -> str:
    r"""The d of `\mathbb R^d`."""
    is_real = space.kind is Kind.POWER and space.parts[0].is_a(Kind.NAME, "R")
    return (
        space.parts[1].text
        if is_real and space.parts[1] == Node(Kind.NAME, space.parts[1].text)
        else ""
    )


def is_two_signs(space: Node) -> bool:
    r"""Whether a set is `\{-1, 1\}`, or a power of it."""
    space = space.parts[0] if space.kind is Kind.POWER else space
    items = space.parts if space.is_a(Kind.LIST, "\\{") else (space,)
    prefixes = ("-" * (i.kind is Kind.NEGATION) + "pm" * i.is_a(Kind.CALL, "pm") for i in items)
    return {sign + item.spelled() for sign, item in zip(prefixes, items, strict=True)} in _TWO_SIGNS


def _implied(traits: set[str]) -> frozenset[str]:
    if "signs" in traits:
        traits |= SIGN_TRAITS
    return frozenset(traits - {"constant"} if "random" in traits else traits)


def _first_sentence(words: str) -> str:
    ends = (at for at in range(2, len(words) - 2) if words[at : at + 2] in (". ", ".\n", "; "))
    stop = next((at for at in ends if words[at - 2] != "." or words[at + 2].isupper()), len(words))
    return words[:stop]
