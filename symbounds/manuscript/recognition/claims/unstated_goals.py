r"""What a sample size `m \ge \dots` may be for, where no goal beside it can be read."""

from collections.abc import Iterator

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import Claim, ClaimShape
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.claim_setting import Setting, Stated
from symbounds.manuscript.recognition.context.ranging_variables import ranging_inside
from symbounds.manuscript.recognition.context.surroundings import Surroundings
from symbounds.manuscript.recognition.symbols.bound_atoms import Subject
from symbounds.manuscript.recognition.symbols.gaps import split_gap

_PLAIN = (Kind.NAME, Kind.APPLY, Kind.PROBABILITY, Kind.OPERATOR)
_UNSTATED = (
    ("gap", True, "a two-sided deviation"),
    ("excess", False, "the excess risk"),
    ("risk", False, "the risk of a hypothesis with no training error"),
    ("gap", False, "a one-sided deviation"),
)


def unstated_goals(needed: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    """The usual goals of a sample size, unless the text shows that it has another."""
    atoms = [setting.reader.atoms[s] for s in needed.free_symbols if s in setting.reader.atoms]
    letters = {atom.letter: atom.symbol for atom in atoms}
    level = next((letters[name] for name in notation.LEVELS if name in letters), None)
    others = (letters[name] for name in notation.ACCURACIES if name in letters)
    accuracy = next((symbol for symbol in others if symbol != level), None)
    if level is None or accuracy is None:
        return
    if any(each.binding and sympy.Add(*each.values) != level for each in _levels(setting)):
        return
    # Without a class in sight, a sample size may be that of any other argument.
    counted = {stated.values[0] for stated in setting.stated("N")}
    certain = any("cardinality" in atom.sorts or atom.symbol in counted for atom in atoms)
    has_no_count = len(atoms) < 3
    if has_no_count and _is_for_many(setting.context):
        return
    possible = _possible_kinds(setting.reader.atoms[accuracy].node, setting.context)
    is_realisable = setting.context.speaks_of("consistent")
    is_two_sided = _is_for_both_sides(setting)
    is_agnostic = setting.context.mentions("agnostic")
    is_of_learning = is_agnostic and any(
        "sample_complexity" in atom.sorts and not atom.node.head.above
        for atom in setting.reader.atoms.values()
    )
    for kind, two_sided, goal in (each for each in _UNSTATED if each[0] in possible):
        if (is_of_learning and kind == "gap") or (
            kind == "risk" and is_agnostic and not is_realisable
        ):
            continue
        if is_two_sided and not (
            two_sided or kind == "excess" or (kind == "risk" and is_realisable)
        ):
            continue
        subject = Subject(kind, accuracy, two_sided=two_sided, scale="risk", certain=certain)
        note = f"taken as the sample size for {goal}"
        yield Claim(ClaimShape.SIZE, subject, accuracy, level, notes=(note,))


def _is_for_many(context: Surroundings) -> bool:
    """Whether the sentence is about many estimates at once."""
    is_listed = any(each.size for each in ranging_inside(context))
    return is_listed or setting_cues.MANY_MEANS.search(context.sentence.words) is not None


def _levels(setting: Setting) -> list[Stated]:
    """The nearest level, if the sentence of the sample size has one."""
    context = setting.context
    has_level = any(context.read.facts(context.sentence, ("failure",)))
    return [*setting.stated("failure")][:1] if has_level else []


def _possible_kinds(accuracy: Node, context: Surroundings) -> set[str]:
    """The kinds of usual goal that fit whatever the text wants within this accuracy."""
    kinds, words = {kind for kind, _, _ in _UNSTATED}, context.sentence.words
    if setting_cues.OTHER_GOAL.search(context.sentence.text):
        return set()
    if setting_cues.NEAR_THE_BEST.search(words):
        kinds = {"excess"}
    for sides in _comparisons(context):
        if any(accuracy in side.walk() for side in sides) and _is_a_goal(sides):
            kinds &= _kinds_with_this_shape(sides, accuracy)
    return kinds


def _comparisons(context: Surroundings) -> Iterator[tuple[Node, ...]]:
    """The sides of the events close by, and of what this sentence or the next claims."""
    own = context.sentence
    sentences = ((at, context.outline.sentences[at]) for at in context.neighbours)
    claimed = [at for at, one in sentences if own in (one, *one.lead_in[:1])]
    for index in dict.fromkeys((*context.near, *claimed)):
        for chain in readable_chains(context.formulas[index].text):
            sides = tuple(member.node for member in chain.members if member.node)
            nodes = (node for side in sides for node in side.walk())
            chances = [node for node in nodes if node.kind is Kind.PROBABILITY]
            inside = (node for chance in chances for node in chance.walk())
            yield from (event.parts for event in inside if event.kind is Kind.CHAIN)
            if index in claimed and not chances and chain.signs and chain.signs[0].text != "=":
                yield sides


def _is_a_goal(sides: tuple[Node, ...]) -> bool:
    """Whether it is more than a range of the accuracy, and is no sample size itself."""
    names = {name for side in sides for name in side.names()}
    has_level = not names.isdisjoint(notation.LEVELS)
    return not has_level and not names <= {*notation.ACCURACIES}


def _kinds_with_this_shape(sides: tuple[Node, ...], accuracy: Node) -> set[str]:
    """A usual goal puts the bare accuracy beside one or two plain quantities."""
    terms = [term for side in sides for term in _terms(side)]
    others = [term for term in terms if term != accuracy]
    has_bars = len(others) == 1 and others[0].is_a(Kind.CALL, "abs")
    others = _terms(others[0].parts[0]) if has_bars else others
    is_plain = all(term.kind in _PLAIN and not term.is_a(Kind.OPERATOR, "sum") for term in others)
    if accuracy not in terms or not is_plain or any(len(term.arguments) > 1 for term in others):
        return set()
    return {1: {"risk"}, 2: {"gap"} if has_bars else {"excess"}}.get(len(others), set())


def _terms(node: Node) -> list[Node]:
    is_open = node.kind in (Kind.SUM, Kind.NEGATION)
    return [term for part in node.parts for term in _terms(part)] if is_open else [node]


def _is_for_both_sides(setting: Setting) -> bool:
    """Whether the nearest deviation that the text bounds has bars, or else its words say so."""
    context = setting.context
    for index in context.neighbours:
        text = context.formulas[index].text
        for chain in readable_chains(text):
            first = chain.members[0].node
            inner = (node for node in first.walk() if node.kind is Kind.CHAIN) if first else ()
            side = next((node.parts[0] for node in inner if node.marks[0][0] in "<>"), first)
            lowered = chain.signs and side and setting.lowered(text, (side,))
            split = lowered and split_gap(lowered[0], setting.reader.atoms, enclosed=False)
            if split and split.subject.kind == "gap":
                return split.subject.two_sided
    return context.mentions("both_sides")
