"""One link of a chain as a claim: a subject, a bound on it, and the chance that this fails.

Tails, complements, confidence bounds and sample sizes all come to this one form.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import sympy

from symbounds.catalog.cues import SPELLINGS
from symbounds.intervals.functions import BernoulliKL, KLInverse
from symbounds.latex.read.spelling import words
from symbounds.latex.read.tree import Kind, Node, written
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.inversion import Inverse, isolated
from symbounds.manuscript.recognition.claims.moments import tail_of_a_moment
from symbounds.manuscript.recognition.context import cues
from symbounds.manuscript.recognition.context.quantifiers import Ranging, ranging_in, ranging_inside
from symbounds.manuscript.recognition.context.setting import Setting
from symbounds.manuscript.recognition.search.templates import bounded_sorts
from symbounds.manuscript.recognition.symbols.atoms import Atom, Subject, by_name
from symbounds.manuscript.recognition.symbols.gaps import (
    Split,
    around_the_mean,
    coefficient,
    is_negative,
    split_gap,
)
from symbounds.manuscript.recognition.symbols.sorts import is_class, labels

AT_MOST, AT_LEAST = ("<=", "<"), (">=", ">")
_INDICES, _PARAMETERS = words("i j k n s t"), words("w theta beta alpha")
_SWAPPED_LEVEL = "its level is the chance that it fails, and not that it holds"


class Shape(Enum):
    """How the author wrote the claim."""

    TAIL = auto()
    COMPLEMENT = auto()
    CONFIDENCE = auto()
    SURE = auto()
    EQUALITY = auto()
    SIZE = auto()


@dataclass(frozen=True)
class Claim:
    """`subject <= value`, except with probability `failure`.

    A `backwards` claim has its sign the wrong way round, within its event or `outside` it.
    `quantified` holds the parameters that
    range inside the probability, and a sample-size claim gives the `size` for an `accuracy`.
    `left` is the smaller side as the author arranged it. A claim about so many `copies` at once is
    kept as the claim about one of them, with its share of the failure probability. An
    `uncounted` index ranges inside the probability over values that we cannot count. `slip`
    says what is the wrong way round, if that is no sign. `change` has the author's symbols that
    were replaced, so as to give the threshold a name.
    """

    shape: Shape
    subject: Subject
    value: sympy.Expr
    failure: sympy.Expr | None = None
    backwards: bool = False
    quantified: frozenset[sympy.Symbol] = frozenset()
    size: sympy.Symbol | None = None
    accuracy: sympy.Expr | None = None
    inverse: Inverse | None = None
    left: sympy.Expr | None = None
    outside: bool = False
    notes: tuple[str, ...] = ()
    copies: sympy.Expr = sympy.S.One
    uncounted: str = ""
    is_level_guessed: bool = False
    slip: str = ""
    change: tuple[tuple[sympy.Symbol, sympy.Expr], ...] = ()

    @property
    def has_event(self) -> bool:
        return self.shape in (Shape.TAIL, Shape.COMPLEMENT)

    @property
    def expressions(self) -> tuple[sympy.Expr, ...]:
        parts = (
            self.value,
            self.failure,
            self.size,
            self.accuracy,
            self.left,
            self.copies,
            *(self.inverse or ()),
        )
        return tuple(part for part in parts if part is not None)

    @property
    def is_open(self) -> bool:
        """Whether this is a goal, with the threshold and the failure probability both free."""
        parts = (self.value, self.failure)
        bare = all(part is not None and part.as_coeff_Mul()[1].is_Symbol for part in parts)
        return bare and len(self.symbols) == 2

    @property
    def symbols(self) -> frozenset[sympy.Symbol]:
        return frozenset(
            self.value.free_symbols
            | (self.value if self.failure is None else self.failure).free_symbols
        )


def claims_in(left: sympy.Expr, sign: str, right: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    """The ways of taking `left sign right` as a claim."""
    atoms = setting.reader.atoms
    if sign == "=":
        if left in atoms and (kind := _bounded_sort(atoms[left])):
            yield Claim(Shape.EQUALITY, _quantity(atoms[left], kind), right)
        return
    small, large = (left, right) if sign in AT_MOST else (right, left)
    events = [a for a in _atoms_in(small + large, setting) if _is_event(a)]
    found = list(_about_event(events[0], large - small, setting)) if len(events) == 1 else []
    found = found or list(_about_gap(small, large, setting))
    yield from found or _about_quantity(small, large, setting, strict=sign in "<>", left=left)


def _atoms_in(expr: sympy.Expr, setting: Setting) -> list[Atom]:
    atoms = setting.reader.atoms
    return [atoms[symbol] for symbol in by_name(expr.free_symbols) if symbol in atoms]


def _is_event(atom: Atom) -> bool:
    """Whether it is a plain probability. A superscript may only be the size of a sample."""
    above = atom.node.above
    if atom.node.kind is not Kind.PROBABILITY or above is None:
        return atom.node.kind is Kind.PROBABILITY
    is_whole = all(node.kind in (Kind.NAME, Kind.NUMBER, Kind.PRODUCT) for node in above.walk())
    return is_whole and bool(above.names()) and set(above.names()) <= {*notation.SIZES, "otimes"}


def _bounded_sort(atom: Atom) -> str | None:
    if not {"cup", "cap"}.isdisjoint(atom.node.names()):
        return None  # what is said of the parts is not known of their union
    kinds = ("growth" if kind == "restriction" else kind for kind in atom.sorts)
    return next((kind for kind in kinds if kind in bounded_sorts()), None)


def _quantity(atom: Atom, kind: str) -> Subject:
    return Subject(kind, atom.symbol, atom)


def _about_quantity(
    small: sympy.Expr, large: sympy.Expr, setting: Setting, *, strict: bool, left: sympy.Expr
) -> Iterator[Claim]:
    difference = small - large
    for side in (small, large):
        for atom in _atoms_in(side, setting):
            kind = _bounded_sort(atom) or _bare_subject(atom, small, large, setting)
            if kind is None or not difference.has(atom.symbol):
                continue
            solved = isolated(difference, atom.symbol, sympy.S.Zero)
            if solved is None or not (solved[1] or (side == atom.symbol == left and not strict)):
                continue
            claim = Claim(
                Shape.SURE, _quantity(atom, kind), solved[0], None, not solved[1], left=small
            )
            if side != atom.symbol:
                inverse = Inverse(difference, atom.symbol, solved[0], sympy.S.Zero)
                claim = replace(claim, inverse=inverse)
            yield claim
            for random in _with_level(replace(claim, shape=Shape.CONFIDENCE), setting):
                if random.symbols == claim.symbols:  # else the level is that of another claim
                    yield random
            return


def _bare_subject(atom: Atom, small: sympy.Expr, large: sympy.Expr, setting: Setting) -> str | None:
    """The sort of a left side that only its place or the prose explains."""
    if atom.symbol != small:
        return None
    if "risk" in atom.sorts and atom.leaning > 0 and large.is_Symbol:
        return "empirical"
    if atom.letter and any(stated.values == (small,) for stated in setting.stated("d")):
        return "vc_dimension" if not large.is_Symbol else None
    return None


def _about_gap(small: sympy.Expr, large: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    if isinstance(small, BernoulliKL):
        yield from _about_divergence(small, large, setting)
        return
    atoms = setting.reader.atoms
    is_variable = small in atoms and (
        atoms[small].scale == "mean" or atoms[small].letter in notation.VARIABLES
    )
    is_centred = is_variable and setting.context.mentions("centred")
    split = split_gap(large - small, atoms, enclosed=is_centred)
    found = split and _oriented(split)
    if not found:
        return
    subject, value, within = found
    if subject.kind == "risk" and small != subject.expr:
        return
    ranging = ranging_inside(setting.context)
    variables = (setting.lowered(each.source, (each.name,)) for each in ranging)
    quantified = frozenset(found[0] for found in variables if found)
    members = {node for atom in subject.atoms for node in atom.node.arguments}
    indices = [each for each in ranging if is_index(each, subject)]
    if subject.kind == "gap" and any(e.name in members for e in ranging if e not in indices):
        subject = replace(subject, uniform=True)
    claim = Claim(Shape.CONFIDENCE, subject, value, None, not within, quantified, left=small)
    if rare := _bare_level("rare", claim, setting):
        yield replace(
            claim, failure=rare, backwards=within, slip=_SWAPPED_LEVEL * within, left=None
        )
    elif within and (chance := _bare_level("chance", claim, setting)):
        yield replace(claim, failure=chance, backwards=True, slip=_SWAPPED_LEVEL)
        yield replace(claim, failure=1 - chance)
    elif within or any(stated.binding for stated in setting.stated("failure")):
        yield from (_for_each(each, indices, setting) for each in _with_level(claim, setting))


def _bare_level(key: str, claim: Claim, setting: Setting) -> sympy.Expr | None:
    """The delta of "with probability at least delta" or "at most delta" in the claim's sentence."""
    context = setting.context
    facts = [fact for fact in context.firm if fact.sentence is context.sentence]
    if any(fact.key == "failure" for fact in facts):
        return None
    levels = (setting.lowered(fact.source, fact.nodes) for fact in facts if fact.key == key)
    return next(
        (level[0] for level in levels if level and level[0].free_symbols & claim.symbols), None
    )


def is_index(variable: Ranging, subject: Subject) -> bool:
    """Whether a variable numbers the deviations, as `a` and `t` do in the mean of arm a at t."""
    name, inner = variable.name, [node for atom in subject.atoms for node in atom.node.walk()]
    if subject.kind != "gap" or name.text in notation.MARGINS or not name.text.islower():
        return False
    is_script = any(node.kind is Kind.NAME and name in labels(node) for node in inner)
    is_argument = name.text in _INDICES and any(name in node.arguments for node in inner)
    return (is_script and name.text not in _PARAMETERS) or is_argument


def _for_each(claim: Claim, indices: list[Ranging], setting: Setting) -> Claim:
    """The claim about one index, which a union bound turns into that about all."""
    counts = [each.size and setting.lowered(each.source, (each.size,)) for each in indices]
    if not indices or claim.failure is None:
        return claim
    if not all(counts):
        return replace(claim, uncounted=written(indices[0].source, indices[0].name))
    copies = sympy.Mul(*(count[0] for count in counts if count))
    return replace(claim, failure=claim.failure / copies, copies=copies, quantified=frozenset())


def _about_divergence(small: sympy.Expr, large: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    """`kl(estimate, risk) <= t`, whose use is the bound that it gives on the risk."""
    estimate, true = (setting.reader.atoms.get(argument) for argument in small.args)
    has_prior = any("divergence" in atom.sorts for atom in _atoms_in(large, setting))
    if estimate and true and estimate.leaning != true.leaning and has_prior:
        is_swapped = estimate.leaning < true.leaning
        estimate, true = (true, estimate) if is_swapped else (estimate, true)
        subject = Subject("gap", true.symbol - estimate.symbol, true, estimate, 1, scale="risk")
        value = KLInverse(estimate.symbol, large) - estimate.symbol
        note = "only the upper bound that this gives on the risk was checked"
        claim = Claim(Shape.CONFIDENCE, subject, value, notes=(note,))
        if is_swapped:
            slip = "the arguments of kl are swapped: the empirical risk comes first"
            claim = replace(claim, backwards=True, slip=slip, notes=())
        yield from _with_level(claim, setting)


def _oriented(split: Split) -> tuple[Subject, sympy.Expr, bool] | None:
    """`factor * subject + rest >= 0` as a subject, a positive threshold, and which is smaller."""
    if split.rest == 0:
        return None
    within = not is_negative(split.rest)
    if is_negative(split.factor) != within:
        if not split.is_signed:
            return None
        split = split.turned()
    terms = sympy.Add.make_args(split.rest)
    return split.subject, sympy.Add(*(-term / split.factor for term in terms)), within


def _oriented_by_side(split: Split, chance: sympy.Expr) -> tuple[Subject, sympy.Expr, bool] | None:
    """The same where the threshold has no plain sign, as y - q has not.

    The event is then a tail, unless its chance is 1 less something.
    """
    if split.rest == 0 or not split.factor.is_number:
        return None
    within = bool(chance.is_Add and 1 in chance.args)
    split = split if is_negative(split.factor) == within else split.turned()
    return split.subject, sympy.factor_terms(sympy.expand_mul(-split.rest / split.factor)), within


def _with_level(claim: Claim, setting: Setting) -> Iterator[Claim]:
    """The claim at the confidence that the text states, or else that its own letters suggest."""
    symbols = claim.value.free_symbols
    if (ordered := setting.ordered("delta")) is not None:
        yield replace(claim, failure=ordered)
        return
    levels = setting.stated("failure")
    stated = [(sympy.Add(*s.values), s.binding) for s in levels]
    fitting = [(f, firm) for f, firm in stated if f.free_symbols & symbols and not f.is_Add]
    near = [failure for failure, firm in fitting if firm][:1]
    letters = {atom.letter: atom.symbol for atom in _atoms_in(claim.value, setting)}
    guessed = [letters[letter] for letter in notation.LEVELS if letter in letters][:1]
    guessed += [s.values[0] for s in setting.stated("delta") if s.values[0] in symbols]
    absent = [f for f, firm in stated if firm and not f.is_Add][:1]
    for failure in dict.fromkeys(near or [*guessed, *(f for f, _ in fitting[:1])] or absent):
        is_stated = any(failure in (s.values[0], sympy.Add(*s.values)) and s.span for s in levels)
        if is_stated or not cues.SURELY.search(setting.context.sentence.text):
            yield replace(claim, failure=failure, is_level_guessed=not is_stated)


def _about_event(event: Atom, slack: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    factor = coefficient(slack, event.symbol)
    if factor is None or not factor.is_number or factor == 0:
        return
    chance = -slack.xreplace({event.symbol: 0}) / factor
    parts = [_as_sandwich(part) for part in _statements(event.node.parts[0])]
    comparisons = [part for part in parts if _is_comparison(part)]
    worded = _worded_quantifiers(event.node.parts[0])
    if len(comparisons) != 1 or worded is None:
        return
    if len(parts) == 1:
        yield from _about_a_variable(comparisons[0], event, chance, bool(factor > 0), setting)
    found = _deviation(comparisons[0], event, chance, setting)
    if found is None:
        return
    subject, value, within = found
    binders = [part for part in parts if part is not comparisons[0]]
    quantifiers = {part.text for part in binders if part.kind is Kind.QUANTIFIER} | worded
    later = parts[parts.index(comparisons[0]) + 1 :]
    if within and ((later and not quantifiers) or any(part.marks == ("=",) for part in binders)):
        return  # with a further conjunct, the event is less likely than the theorem says
    is_whole = "forall" if within else "exists"
    quantified = _quantified(binders, event, setting) if is_whole in quantifiers else frozenset()
    is_complement = bool(factor > 0)
    backwards = within != is_complement
    if backwards:
        is_complement = chance.is_Add
    claim = Claim(
        Shape.COMPLEMENT if is_complement else Shape.TAIL,
        replace(subject, uniform=subject.uniform or is_whole in quantifiers),
        value,
        1 - chance if is_complement else chance,
        backwards,
        quantified,
        outside=backwards and is_complement == within,
    )
    if isinstance(value, sympy.Add) and value.has(KLInverse):
        claim = _with_order_of_kl(claim, comparisons[0], event, setting)
    yield claim
    ranges = [part.parts[0] if part.kind is Kind.QUANTIFIER else part for part in binders]
    ranges = ranges if is_whole in quantifiers else _maximised_over(subject, setting)
    indices = [each for part in ranges for each in ranging_in(event.source, part)]
    if indices and all(is_index(each, subject) and each.size for each in indices):
        yield _for_each(replace(claim, subject=replace(subject, uniform=False)), indices, setting)


def _about_a_variable(
    comparison: Node, event: Atom, chance: sympy.Expr, is_complement: bool, setting: Setting
) -> Iterator[Claim]:
    """The tail of a variable that is no deviation: one with a moment, or a quantity of its own."""
    if len(comparison.parts) != 2:
        return
    left, right = (setting.reader.read(event.source, part) for part in comparison.parts)
    is_above = (comparison.marks[0] in AT_LEAST) != is_complement
    large, small = (left, right) if is_above else (right, left)
    shape, failure = (Shape.COMPLEMENT, 1 - chance) if is_complement else (Shape.TAIL, chance)
    atom = setting.reader.atoms.get(large)
    if atom and atom.sorts[:1] and atom.sorts[0] in SPELLINGS:
        yield Claim(shape, _quantity(atom, atom.sorts[0]), small, failure)
    elif found := tail_of_a_moment(large, small, failure, setting):
        yield Claim(shape, *found, failure)


def _with_order_of_kl(claim: Claim, comparison: Node, event: Atom, setting: Setting) -> Claim:
    sides = (setting.reader.read(event.source, part) for part in comparison.parts[:2])
    small, large = sides
    found = _about_divergence(small, large, setting) if isinstance(small, BernoulliKL) else ()
    inner = next(iter(found), claim)
    return (
        replace(claim, backwards=True, slip=inner.slip)
        if inner.slip
        else replace(claim, notes=inner.notes)
    )


def _maximised_over(subject: Subject, setting: Setting) -> list[Node]:
    """The range of a maximum of deviations, where that is a list of numbers."""
    atom = setting.reader.atoms.get(subject.expr)
    below = atom.node.below if atom and atom.node.is_a(Kind.OPERATOR, "sup") else None
    is_listed = below and below.kind is Kind.CHAIN and not is_class(below.parts[-1].head)
    return [below] if below and (is_listed or "dots" in below.names()) else []


def _worded_quantifiers(event: Node) -> set[str] | None:
    """What the words in an event quantify; None if they, or a condition, make it another event."""
    if event.kind is not Kind.LIST:
        return set()
    found, is_past = set(), False
    for mark, part in zip(event.marks, (*event.parts, None), strict=True):
        words = mark.replace("prose", " ")
        kinds = {kind for kind, cue in notation.QUANTIFYING.items() if cue.search(words)}
        is_condition = is_past and "mid" in words.split()
        is_in_binder = not (is_past or part is None or _is_comparison(part))  # "Q on H"
        is_in_binder &= "or" not in words.split()
        is_binding = is_in_binder or notation.BINDING.fullmatch(words)
        if is_condition or not (kinds or is_binding):
            return None
        inner = _worded_quantifiers(part) if part else set()
        if inner is None:
            return None
        found |= kinds | inner
        is_past = is_past or bool(part and _is_comparison(part))
    return found


def _statements(event: Node) -> Iterator[Node]:
    if event.kind is Kind.LIST:
        for part in event.parts:
            yield from _statements(part)
    else:
        yield event


def _as_sandwich(node: Node) -> Node:
    r"""`x \in [a, b]` as `a <= x <= b`. The chain's text says if it is denied."""
    if node.marks not in (("in",), ("notin",)) or node.parts[1].kind is not Kind.LIST:
        return node
    ends = node.parts[1].parts
    if len(ends) != 2 or ends[0].kind is not Kind.SUM:
        return node
    return Node(Kind.CHAIN, node.marks[0], (ends[0], node.parts[0], ends[1]), ("<=", "<="))


def _is_comparison(node: Node) -> bool:
    if node.kind is not Kind.CHAIN or not set(node.marks) <= {*AT_MOST, *AT_LEAST}:
        return False
    # In `for all 0 < rho <= r`, the comparison only says where a parameter ranges.
    return not any(part.is_a(Kind.NAME, *notation.MARGINS) for part in node.parts[:-1]) or any(
        inner.kind is Kind.APPLY for inner in node.walk()
    )


def _quantified(binders: list[Node], event: Atom, setting: Setting) -> frozenset[sympy.Symbol]:
    variables = [
        binder.parts[0] if binder.kind is Kind.QUANTIFIER else binder for binder in binders
    ]
    names = [part for v in variables for part in (v.parts[:-1] if v.kind is Kind.CHAIN else (v,))]
    lowered = setting.lowered(event.source, tuple(n for n in names if n.kind is Kind.NAME))
    return frozenset(symbol for value in lowered or () for symbol in value.free_symbols)


def _deviation(
    comparison: Node, event: Atom, chance: sympy.Expr, setting: Setting
) -> tuple[Subject, sympy.Expr, bool] | None:
    sides = [setting.reader.read(event.source, part) for part in comparison.parts]
    found = []
    for left, sign, right in zip(sides, comparison.marks, sides[1:], strict=False):
        slack = right - left if sign in AT_MOST else left - right
        if isinstance(left, BernoulliKL) and sign in AT_MOST:
            claims = list(_about_divergence(left, right, setting))
            return (claims[0].subject, claims[0].value, True) if claims else None
        atoms = setting.reader.atoms
        split = split_gap(slack, atoms, enclosed=True, excluded=chance.free_symbols)
        oriented = _oriented(split) if split else None
        if len(sides) == 2 and (centred := around_the_mean(slack, chance, atoms)):
            is_own = oriented and oriented[0].true == centred.subject.true
            oriented = oriented if is_own else _oriented_by_side(centred, chance) or oriented
        found.append(oriented)
    if len(found) == 1 or found[0] is None:
        return found[0]
    subject, value, within = found[0]
    mirrored = found[1] and (found[1][0].expr, *found[1][1:]) == (-subject.expr, value, True)
    if not (mirrored and within and len(found) == 2):
        return None
    return both_sides(subject), value, comparison.text != "notin"


def both_sides(subject: Subject) -> Subject:
    return replace(subject, expr=sympy.Abs(subject.expr, evaluate=False), two_sided=True)
