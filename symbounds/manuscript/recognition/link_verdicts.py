"""A verdict for each link of a chain, on its own or as a bound on the chain's first quantity."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice, product

from sympy import Expr

from symbounds.core.errors import LimitError, SymboundsError
from symbounds.latex.read.habits import bound_names
from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.findings import ACCEPTED, AS_A_BOUND, FLAGGED, NOT_READ, Finding, Verdict
from symbounds.manuscript.outline import scopes
from symbounds.manuscript.outline.moods import Mood, Utterance
from symbounds.manuscript.outline.relations import Member, Notes
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import (
    AT_LEAST,
    AT_MOST,
    Claim,
)
from symbounds.manuscript.recognition.claims.claim_reading import claims_in
from symbounds.manuscript.recognition.claims.deviations import (
    about_an_interval,
    confidence_interval,
)
from symbounds.manuscript.recognition.claims.link_parts import LinkPart, parts_of
from symbounds.manuscript.recognition.claims.link_readings import LinkReading
from symbounds.manuscript.recognition.claims.solved_goals import (
    at_the_chosen_width,
    at_the_supposed_size,
    claims_for_goal,
)
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.screening import is_plainly_other, may_be_checked
from symbounds.manuscript.recognition.verdicts.damage import resembles_a_bound
from symbounds.manuscript.recognition.verdicts.joint_findings import accepted_together
from symbounds.manuscript.recognition.verdicts.numeric_links import numeric_verdict
from symbounds.manuscript.recognition.verdicts.theorem_choice import judge

CHECKED = (*AT_MOST, *AT_LEAST, "=", "approx")
_MOST_READINGS, _MOST_NAMES = 12, 3
_RANK = {Verdict.MATCHES: 0, Verdict.WEAKER: 1, Verdict.UNDECIDED: 2}


@dataclass
class Progress:
    """A chain so far. It may go on in the next display."""

    members: list[Member] = field(default_factory=list)
    signs: list[str] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    ranges: list[tuple[Expr, ...]] = field(default_factory=list)

    def heads(self, sign: str) -> Iterator[tuple[Member, str]]:
        """Earlier members that the next one bounds too, with the sign that then holds."""
        signs = {sign[0]}
        for member, earlier in zip(self.members[-2::-1], self.signs[::-1], strict=True):
            signs.add(earlier[0] if earlier != ":=" else "=")
            if len(signs - {"="}) > 1 or not signs <= {"<", ">", "="}:
                return
            if signs != {"="}:
                yield member, "<=" if "<" in signs else ">="


@dataclass(frozen=True)
class NextLink:
    """The next link of a chain. `beyond` is the link after it, and `setting` makes a fresh one."""

    progress: Progress
    sign: str
    right: Member
    beyond: tuple[str, Member] | None
    utterance: Utterance
    mood: Mood
    setting: Callable[[], Setting]

    @property
    def left(self) -> Member:
        return self.progress.members[-1]

    @property
    def follows_a_verdict(self) -> bool:
        return any(verdict is not Verdict.SKIPPED for verdict in self.progress.verdicts[-1:])

    @property
    def is_in_chain(self) -> bool:
        return bool(self.progress.signs or self.beyond)


def check_link(place: NextLink) -> Finding | None:
    """The verdict on a link, or None if it is not a claim that we know."""
    finding = _as_read(place)
    members = (place.right, place.left, place.progress.members[0])
    if finding and (unread := next(filter(None, (member.unread for member in members)), None)):
        return Finding(finding.span, Verdict.UNDECIDED, NOT_READ.format(unread), finding.theorem)
    return finding


def _as_read(place: NextLink) -> Finding | None:
    has_both_signs = place.sign == "=" and "pm" in place.right.source
    may_be_an_interval = (place.sign == "in" or has_both_signs) and not place.is_in_chain
    if may_be_an_interval and place.mood is Mood.ASSERTED and (found := _in_an_interval(place)):
        return found
    if place.sign not in CHECKED:
        return None
    if place.mood is not Mood.ASSERTED and not place.setting().theorem:
        return _as_a_requirement(place)
    if not place.is_in_chain and is_plainly_other(place.left, place.sign, place.right):
        return None
    if place.sign in AT_MOST and (finding := _in_parts(place)):
        return finding
    if place.left.error or place.right.error:
        return _damaged(place)
    try:
        own = _best(
            _readings(place.left, place.sign, place.right, place), lambda link: _direct(link, place)
        )
        own = _with_definitions(own, place)
        if own and own.verdict is Verdict.UNSUPPORTED and place.progress.signs:
            whole = _from_heads(place)  # it corrects the author's line, not a rearranged one
            return whole if whole and whole.flagged else own
        if own and (own.theorem or own.verdict is Verdict.FALSE or place.follows_a_verdict):
            return own
        as_bound = _from_heads(place)
        return own if own and not (as_bound and as_bound.is_checked) else as_bound
    except LimitError as error:
        return Finding(place.setting().span, Verdict.UNDECIDED, str(error))


def _in_parts(place: NextLink) -> Finding | None:
    """A slip in any part is one of the link, which is accepted only if every part is."""

    parts = parts_of(place.left, place.right)

    def judged(part: LinkPart) -> Finding | None:
        def setting() -> Setting:
            if part.large is place.right:
                return replace(place.setting(), joint_parts=len(parts))
            return replace(place.setting(), case=part.conditions)

        alone = replace(place, progress=Progress([part.small]), right=part.large, setting=setting)
        finding = _as_read(replace(alone, beyond=None))
        return None if finding and finding.flagged and part.is_unread else finding

    findings = [judged(part) for part in parts]
    accepted = [each for each in findings if each and each.verdict in ACCEPTED and each.theorem]
    if findings and len(accepted) == len(findings):
        titles = dict.fromkeys(each.message for each in accepted)
        return accepted_together(accepted, f"each part holds: {'; '.join(titles)}")
    return next((each for each in findings if each and each.flagged and each.theorem), None)


def _in_an_interval(place: NextLink) -> Finding | None:
    r"""`\mu \in [\bar X - c, \bar X + c]` claims both sides at once."""
    inner, interval = place.left.node, place.right.node
    ends = confidence_interval(interval) if interval else ()
    if not (inner and ends):
        return None
    setting, source = place.setting(), place.right.source
    try:
        value, low, high = (setting.reader.read(source, n) for n in (inner, *ends))
    except SymboundsError:
        return None
    findings = (judge(claim, setting) for claim in about_an_interval(value, low, high, setting))
    return next(filter(None, findings), None)


def _with_definitions(plain: Finding | None, place: NextLink) -> Finding | None:
    """The verdict with the text's definitions of parameters put in, where that is the better."""
    if plain and (plain.verdict in ACCEPTED or not plain.theorem):
        return plain

    names: dict[Node, None] = {}

    def unfolded(only: Node | None, link: LinkReading) -> Finding | None:
        reader = link.setting.reader
        reader.unfolds = lambda name: only in (None, name)
        claims = list(claims_in(link.left, link.sign, link.right, link.setting))
        names.update(reader.replaceable if claims and only is None else {})
        return _unless_supposed(_judged(claims, link, place), place) if reader.unfolded else None

    def with_value_of(only: Node | None) -> Finding | None:
        usual = islice(_readings(place.left, place.sign, place.right, place), 1)
        return _best(usual, partial(unfolded, only))

    finding = with_value_of(None)
    if len(names) > 1 and not (finding and finding.verdict in ACCEPTED):
        # Two definitions may be one equation, solved for either side.
        singly = filter(None, map(with_value_of, list(names)[:_MOST_NAMES]))
        finding = next((one for one in singly if one.is_checked), finding)
    if finding is None or plain is None:
        return finding or plain
    return finding if finding.is_checked and not (plain.flagged and finding.flagged) else plain


def _as_a_requirement(place: NextLink) -> Finding | None:
    """After "if m >= ..." or "take epsilon = ...", the claim is that this value is enough."""
    is_defined = place.setting().context.sentence.scope.kind is scopes.ScopeKind.DEFINITION
    if (
        place.mood is Mood.DENIED
        or is_defined
        or is_plainly_other(place.left, place.sign, place.right)
    ):
        return None

    def as_goal(link: LinkReading) -> Finding | None:
        claims = claims_for_goal(link.left, link.sign, link.right, link.setting)
        return _judged(list(claims), link, place)

    try:
        return _best(_readings(place.left, place.sign, place.right, place), as_goal)
    except LimitError:
        return None


def _damaged(place: NextLink) -> Finding | None:
    error = place.left.error or place.right.error
    setting = place.setting()
    is_new = place.right.error or not place.progress.signs
    heads = [place.left, *(member for member, _ in place.progress.heads(place.sign))]
    is_bound = place.sign != "=" and any(resembles_a_bound(head, place.right) for head in heads)
    if place.left.error and place.beyond:  # an unclosed event spills its sign into the chain
        is_bound = is_bound or resembles_a_bound(place.left, place.beyond[1])
    if error and is_new and (setting.theorem or (error.broken and is_bound and place.right.tokens)):
        return Finding(setting.span, Verdict.MALFORMED, f"looks like a known bound, but {error}")
    return None


def _readings(
    left: Member, sign: str, right: Member, place: NextLink
) -> Iterator[tuple[LinkReading, Notes]]:
    """The link under each reading of its sides, the usual one first."""
    if left.node is None or right.node is None:
        return
    if (
        not may_be_checked(left.node, sign, right.node, in_chain=place.is_in_chain)
        and not place.setting().is_told
    ):
        return

    def link(nodes: tuple[Node, Node]) -> LinkReading:
        nodes = (nodes[0], _for_every_value(*nodes)) if sign in AT_MOST else nodes
        setting = place.setting()
        setting.is_later_link = bool(place.progress.signs)
        setting.sides = ((left.source, nodes[0]), (right.source, nodes[1]))
        setting.chain_range += place.progress.ranges
        return LinkReading(
            (left.source, right.source), (left.tokens, right.tokens), nodes, sign, setting
        )

    yield link((left.node, right.node)), left.notes + right.notes
    ways = ([(m.node, m.notes), *m.alternatives] for m in (left, right))
    for (first, ours), (second, theirs) in islice(product(*ways), 1, _MOST_READINGS):
        if first and second and not (_has_log_of_one(first) or _has_log_of_one(second)):
            yield link((first, second)), ours + theirs


def _for_every_value(small: Node, large: Node) -> Node:
    r"""To be at most `\inf_\epsilon f` is to be at most f, whatever epsilon is."""
    first = large.parts[0] if large.kind is Kind.SUM else large
    names = set(bound_names(first.below)) if first.is_a(Kind.OPERATOR, "inf") else set()
    is_positive = bool(names and first.below and first.below.marks in ((">",), (">=",)))
    is_free = names <= notation.RADII or (is_positive and names <= notation.RATES)
    if not names or not is_free or names & set(small.names()):
        return large
    return (
        replace(large, parts=(first.parts[0], *large.parts[1:]))
        if first is not large
        else first.parts[0]
    )


def _has_log_of_one(node: Node) -> bool:
    r"""Nobody means `\log 1/\delta` to be 0."""
    logs = (inner for inner in node.walk() if inner.is_a(Kind.CALL, "log"))
    return any(log.parts[0].is_a(Kind.NUMBER, "1") for log in logs)


def _best(
    links: Iterator[tuple[LinkReading, Notes]], verdict_on: Callable[[LinkReading], Finding | None]
) -> Finding | None:
    """The verdict on the usual reading, unless another makes the link exactly right."""
    best = None
    for index, (link, notes) in enumerate(links):
        try:
            finding = verdict_on(link)
        except LimitError:
            raise
        except SymboundsError:
            continue
        if finding and (index == 0 or finding.verdict is Verdict.MATCHES):
            best = replace(finding, details=(*finding.details, *notes))
            if finding.verdict is Verdict.MATCHES:
                break
    return best


def _direct(link: LinkReading, place: NextLink) -> Finding | None:
    if not (link.left.free_symbols or link.right.free_symbols or link.setting.reader.atoms):
        return _unless_supposed(numeric_verdict(link), place)
    if link.sign == "approx":
        return None
    claims = list(claims_in(link.left, link.sign, link.right, link.setting))
    goals = list(claims_for_goal(link.left, link.sign, link.right, link.setting))
    finding = _judged(claims + goals, link, place) or _under_a_requirement(claims, link, place)
    return finding if goals else _unless_supposed(finding, place)  # "if m >= ..." is a claim


def _under_a_requirement(claims: list[Claim], link: LinkReading, place: NextLink) -> Finding | None:
    """A goal holds if the size or width that is supposed suffices. A slip is flagged there."""
    ways = (at_the_supposed_size, at_the_chosen_width)
    sized = [each for claim in claims for way in ways for each in way(claim, link.setting)]
    finding = _judged(sized, link, place)
    return finding if finding and finding.verdict in ACCEPTED else None


def _unless_supposed(finding: Finding | None, place: NextLink) -> Finding | None:
    """One side of an equivalence may be false. A comment that names a theorem asserts it."""
    is_excused = finding and finding.flagged and place.utterance.is_premise
    return None if is_excused and not place.setting().theorem else finding


def _judged(claims: list[Claim], link: LinkReading, place: NextLink) -> Finding | None:
    findings = []
    for claim in claims:
        if finding := judge(claim, link.setting):
            findings.append(finding)
            if finding.verdict is Verdict.MATCHES:
                break
    best = min(findings, key=lambda finding: _RANK.get(finding.verdict, 3), default=None)
    if best and best.verdict in ACCEPTED:
        place.progress.ranges += link.setting.established_range
    return best


def _from_heads(place: NextLink) -> Finding | None:
    def as_bound(link: LinkReading) -> Finding | None:
        parts = (link.left, link.sign, link.right, link.setting)
        return _judged([*claims_in(*parts), *claims_for_goal(*parts)], link, place)

    is_reported = place.sign == "=" and not FLAGGED.isdisjoint(place.progress.verdicts[-1:])
    if place.sign == "approx" or is_reported:
        return None
    heads, found = list(place.progress.heads(place.sign)), None
    for head, sign in dict.fromkeys(heads[::-1][:3] + heads[:2]):
        finding = _best(_readings(head, sign, place.right, place), as_bound)
        # The chain bounds each of its members, so a slip on a later one is a slip of the chain.
        if finding and (found is None or finding.flagged):
            first = written(head.source, head.node) if head.node else ""
            found = replace(finding, details=(*finding.details, f"{AS_A_BOUND} {first}"))
        if found and found.verdict not in ACCEPTED:
            break
    # A looser bound than before is no sign that the two sides are equal.
    return None if found and place.sign == "=" and found.verdict is Verdict.WEAKER else found
