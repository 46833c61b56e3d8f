"""Claims that bound the probability of an event."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.intervals.functions import BernoulliKL, KLInverse
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import (
    AT_LEAST,
    AT_MOST,
    Claim,
    ClaimShape,
    both_sides,
)
from symbounds.manuscript.recognition.claims.deviations import (
    about_divergence,
    oriented_split,
    solved_for_the_risk,
)
from symbounds.manuscript.recognition.claims.event_shapes import alternatives, as_sandwich
from symbounds.manuscript.recognition.claims.known_moments import around_a_known_mean
from symbounds.manuscript.recognition.claims.stated_levels import (
    for_each,
    is_index,
    is_time,
)
from symbounds.manuscript.recognition.claims.variable_claims import (
    about_a_variable,
    about_a_zero,
    at_some_time,
)
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.context.ranging_variables import ranging_in
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, Subject
from symbounds.manuscript.recognition.symbols.gaps import (
    Split,
    around_the_mean,
    coefficient,
    is_negative,
    split_gap,
)
from symbounds.manuscript.recognition.symbols.name_traits import is_class


def is_event(atom: BoundAtom) -> bool:
    """Whether it is a plain probability. A superscript may only be the size of a sample."""
    above = atom.node.above
    if atom.node.kind is not Kind.PROBABILITY or above is None:
        return atom.node.kind is Kind.PROBABILITY
    is_whole = all(node.kind in (Kind.NAME, Kind.NUMBER, Kind.PRODUCT) for node in above.walk())
    return is_whole and bool(above.names()) and set(above.names()) <= {*notation.SIZES, "otimes"}


def about_event(event: BoundAtom, slack: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    factor = coefficient(slack, event.symbol)
    if factor is None or not factor.is_number or factor == 0:
        return
    chance = -slack.xreplace({event.symbol: 0}) / factor
    if isinstance(chance, sympy.Min) and factor < 0:  # no chance is above 1
        chance = sympy.Min(*(each for each in chance.args if each != 1))
    written = _without_the_sample(event.node.parts[0])
    if factor < 0 and (tails := alternatives(written)):
        yield from about_both_tails(tails, event, chance, setting)
    if factor < 0:
        yield from about_a_zero(written, event, chance, setting)
    parts = [as_sandwich(part) for part in _statements(written)]
    comparisons = [part for part in parts if _is_comparison(part)]
    worded = _worded_quantifiers(written)
    if worded is not None and len(comparisons) == 2 and factor < 0:
        yield from _with_a_limit(comparisons, event, chance, setting)
    if len(comparisons) != 1 or worded is None:
        return
    if len(parts) == 1:
        yield from about_a_variable(comparisons[0], event, chance, bool(factor > 0), setting)
    is_exists = len(parts) == 2 and parts[0].is_a(Kind.QUANTIFIER, "exists") and factor < 0
    if is_exists and (largest := at_some_time(comparisons[0], parts[0], event.source, setting)):
        yield from about_a_variable(largest, event, chance, False, setting)
    found = _deviation(comparisons[0], event, chance, setting)
    if found is None:
        return
    subject, value, within = found
    binders = [part for part in parts if part is not comparisons[0]]
    quantifiers = {part.text for part in binders if part.kind is Kind.QUANTIFIER} | worded
    if not (within or quantifiers) and _is_a_member(parts[0], subject):
        quantifiers = {"exists"}  # as in P(h in H: R(h) > t)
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
        ClaimShape.COMPLEMENT if is_complement else ClaimShape.TAIL,
        replace(subject, uniform=subject.uniform or is_whole in quantifiers),
        value,
        1 - chance if is_complement else chance,
        backwards,
        quantified,
        outside=backwards and is_complement == within,
    )
    if isinstance(value, sympy.Add) and value.has(KLInverse):
        claim = _with_order_of_kl(claim, comparisons[0], event, setting)
    ranges = [part.parts[0] if part.kind is Kind.QUANTIFIER else part for part in binders]
    ranges = ranges if is_whole in quantifiers else _maximised_over(subject, setting)
    indices = [each for part in ranges for each in ranging_in(event.source, part)]
    yield replace(claim, is_over_time=any(is_time(each, claim, setting) for each in indices))
    if indices and all(is_index(each, subject) and each.size for each in indices):
        yield for_each(replace(claim, subject=replace(subject, uniform=False)), indices, setting)


def about_both_tails(
    tails: tuple[Node, ...], event: BoundAtom, chance: sympy.Expr, setting: Setting
) -> Iterator[Claim]:
    """Two comparisons that mirror each other, as one deviation on both sides."""
    if not all(_is_comparison(tail) and len(tail.parts) == 2 for tail in tails):
        return
    first, second = (_deviation(tail, event, chance, setting) for tail in tails)
    if first and second and not first[2] and not first[0].two_sided:
        subject, value, _ = first
        if (second[0].expr, *second[1:]) == (-subject.expr, value, False):
            yield Claim(ClaimShape.TAIL, both_sides(subject), value, chance)


def _with_a_limit(
    comparisons: list[Node], event: BoundAtom, chance: sympy.Expr, setting: Setting
) -> Iterator[Claim]:
    r"""`S_k \ge t` and `V_k \le v`, where the chance has v: a tail while the variance is small."""
    tail, limit = comparisons if comparisons[0].marks[0] in AT_LEAST else comparisons[::-1]
    if tail.marks[0] not in AT_LEAST or limit.marks not in (("<=",), ("<",)) or tail.parts[2:]:
        return
    path = tail.parts[0].parts[0] if tail.parts[0].is_a(Kind.OPERATOR, "sup") else tail.parts[0]
    sides = setting.lowered(event.source, (path, tail.parts[1], limit.parts[1]))
    if sides is None or not chance.has(*sides[2].free_symbols):
        return
    factor, atom = setting.reader.single(sides[0])
    atom = atom or setting.reader.atoms.get(sides[0])
    if atom and (atom.letter or (atom.summand and factor.is_Symbol)):
        expr = sides[0]
        subject = Subject("gap", expr, None, atom, -1, scale="total", limit=sides[2])
        yield Claim(ClaimShape.TAIL, subject, sides[1], chance)


def _without_the_sample(event: Node) -> Node:
    """An event about random signs, less the sample that it is given. The signs ignore that."""
    if event.kind is not Kind.LIST or event.marks[1:2] != ("mid",):
        return event
    about, *given = event.parts
    terms = (node.parts[0] for node in about.walk() if node.is_a(Kind.OPERATOR, "sum"))
    is_signed = any(
        term.parts and term.parts[0].is_a(Kind.NAME, "sigma", "epsilon") for term in terms
    )
    is_sample = all(part.is_a(Kind.NAME, *notation.SAMPLES, "dots") for part in given)
    return about if is_signed and is_sample else event


def _is_a_member(part: Node, subject: Subject) -> bool:
    return part.marks == ("in",) and part.parts[0] in subject.members and is_class(part.parts[1])


def _with_order_of_kl(claim: Claim, comparison: Node, event: BoundAtom, setting: Setting) -> Claim:
    sides = (setting.reader.read(event.source, part) for part in comparison.parts[:2])
    small, large = sides
    found = about_divergence(small, large, setting) if isinstance(small, BernoulliKL) else ()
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


def _is_comparison(node: Node) -> bool:
    if node.kind is not Kind.CHAIN or not set(node.marks) <= {*AT_MOST, *AT_LEAST}:
        return False
    # In `for all 0 < rho <= r`, the comparison only says where a parameter ranges.
    return not any(part.is_a(Kind.NAME, *notation.MARGINS) for part in node.parts[:-1]) or any(
        inner.kind is Kind.APPLY for inner in node.walk()
    )


def _quantified(binders: list[Node], event: BoundAtom, setting: Setting) -> frozenset[sympy.Symbol]:
    variables = [
        binder.parts[0] if binder.kind is Kind.QUANTIFIER else binder for binder in binders
    ]
    names = [part for v in variables for part in (v.parts[:-1] if v.kind is Kind.CHAIN else (v,))]
    lowered = setting.lowered(event.source, tuple(n for n in names if n.kind is Kind.NAME))
    return frozenset(symbol for value in lowered or () for symbol in value.free_symbols)


def _deviation(
    comparison: Node, event: BoundAtom, chance: sympy.Expr, setting: Setting
) -> tuple[Subject, sympy.Expr, bool] | None:
    sides = [setting.reader.read(event.source, part) for part in comparison.parts]
    found = []
    for left, sign, right in zip(sides, comparison.marks, sides[1:], strict=False):
        left, right = (
            solved_for_the_risk(left, right, setting) if sign in AT_MOST else (left, right)
        )
        slack = right - left if sign in AT_MOST else left - right
        if isinstance(left, BernoulliKL) and sign in AT_MOST:
            claims = list(about_divergence(left, right, setting))
            return (claims[0].subject, claims[0].value, True) if claims else None
        if len(sides) == 2 and (both := _far_from_a_known_mean(left, setting)):
            return both, right, sign in AT_MOST
        atoms = setting.reader.atoms
        split = split_gap(slack, atoms, enclosed=True, excluded=chance.free_symbols)
        oriented = oriented_split(split) if split else None
        if centred := _around_a_named_mean(slack, chance, setting):
            is_own = oriented and oriented[0].true == centred.subject.true
            centred = replace(centred, rest=sympy.expand(centred.rest)) if sides[2:] else centred
            anew = oriented_split(centred) if sides[2:] else _oriented_by_side(centred, chance)
            oriented = oriented if is_own else anew or oriented
        if len(sides) == 2 and split and not centred:
            oriented = _oriented_by_a_known_mean(split, chance, setting) or oriented
        found.append(oriented)
    if len(found) == 1 or found[0] is None:
        return found[0]
    subject, value, within = found[0]
    mirrored = found[1] and (found[1][0].expr, *found[1][1:]) == (-subject.expr, value, True)
    if not (mirrored and within and len(found) == 2):
        return None
    return both_sides(subject), value, comparison.text != "notin"


def _around_a_named_mean(slack: sympy.Expr, chance: sympy.Expr, setting: Setting) -> Split | None:
    r"""The mean may stand in the chance, or in a condition on it such as `t \ge 6\mu`."""
    atoms = setting.reader.atoms
    if split := around_the_mean(slack, chance, atoms):
        return split
    floors = [c.lts for c in setting.conditions if c.lts.is_Mul and c.gts in chance.free_symbols]
    return around_the_mean(slack, chance * sympy.Mul(*floors), atoms) if floors else None


def _far_from_a_known_mean(side: sympy.Expr, setting: Setting) -> Subject | None:
    """`|X - n/k|`, where the text makes that the mean."""
    is_a_modulus = isinstance(side, sympy.Abs)
    lone = split_gap(side.args[0], setting.reader.atoms, enclosed=True) if is_a_modulus else None
    split = around_a_known_mean(lone, setting) if lone and lone.subject.kind == "gap" else None
    is_centred = split and split.rest == 0 and abs(split.factor) == 1
    return both_sides(split.subject) if split and is_centred else None


def _oriented_by_a_known_mean(
    lone: Split, chance: sympy.Expr, setting: Setting
) -> tuple[Subject, sympy.Expr, bool] | None:
    split = around_a_known_mean(lone, setting) if lone.subject.kind == "gap" else None
    sign = sympy.S.One if split is None else sympy.sign(split.factor.as_coeff_Mul()[0])
    if split and not split.factor.is_number:  # a written sum is its length times a mean
        split = Split(split.subject, sign, sympy.expand(sign * split.rest / split.factor))
    found = split and _oriented_by_side(split, chance)
    return found if found and not is_negative(sympy.expand(found[1])) else None


def _oriented_by_side(split: Split, chance: sympy.Expr) -> tuple[Subject, sympy.Expr, bool] | None:
    """The same where the threshold has no plain sign, as y - q has not.

    The event is then a tail, unless its chance is 1 less something.
    """
    if split.rest == 0 or not split.factor.is_number:
        return None
    within = bool(chance.is_Add and 1 in chance.args)
    split = split if is_negative(split.factor) == within else split.turned()
    return split.subject, sympy.factor_terms(sympy.expand_mul(-split.rest / split.factor)), within
