"""Claims that bound a deviation, with the level in the prose around them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import sympy

from symbounds.intervals.functions import BernoulliKL, KLInverse
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import (
    Claim,
    ClaimShape,
    atoms_in,
    both_sides,
)
from symbounds.manuscript.recognition.claims.event_shapes import both_signs
from symbounds.manuscript.recognition.claims.shared_levels import with_its_share
from symbounds.manuscript.recognition.claims.stated_levels import (
    bare_level,
    for_each,
    is_index,
    with_level,
)
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.context.ranging_variables import (
    for_all_indices,
    is_for_all_members,
    ranging_inside,
)
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, Subject, symbol_for
from symbounds.manuscript.recognition.symbols.gaps import (
    Split,
    is_negative,
    split_gap,
)

_SWAPPED_LEVEL = "its level is the chance that it fails, and not that it holds"
_CAPPED_LEVEL = "it holds with at least that probability, and not at most"


def about_gap(small: sympy.Expr, large: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    if isinstance(small, BernoulliKL):
        for claim in about_divergence(small, large, setting):
            yield replace(claim, subject=_as_quantified(claim.subject, setting))
        return
    if (atom := setting.reader.atoms.get(small)) and "correlation" in atom.sorts:
        yield from _about_a_largest_correlation(atom, large, setting)
        return
    small, large = solved_for_the_risk(small, large, setting)
    if squared := _as_a_modulus(small, large, setting):
        small, large = squared
    atoms = setting.reader.atoms
    is_variable = small in atoms and (atoms[small].scale == "mean" or atoms[small].is_variable)
    is_total = small.is_Mul and any(
        a.summand and ((small / a.symbol).is_Symbol or small / a.symbol == a.hint("m"))
        for a in atoms_in(small, setting)
    )
    is_centred = is_total and setting.context.mentions("centred")
    is_centred |= is_variable and (
        setting.context.mentions("centred") or _has_light_tails(small, setting)
    )
    is_centred |= any("signed" in each.sorts for each in atoms_in(small, setting))
    split = split_gap(large - small, atoms, enclosed=is_centred)
    found = split and oriented_split(split)
    if not found:
        return
    subject, value, within = found
    if subject.kind == "risk" and small != subject.expr:
        return
    ranging = ranging_inside(setting.context)
    variables = (setting.lowered(each.source, (each.name,)) for each in ranging)
    quantified = frozenset(found[0] for found in variables if found)
    indices = [each for each in ranging if is_index(each, subject)]
    subject = _as_quantified(subject, setting)
    claim = Claim(ClaimShape.CONFIDENCE, subject, value, None, not within, quantified, left=small)
    noun = "" if ranging or subject.uniform else for_all_indices(setting.context)
    if noun.startswith(("time", "sample size")):
        claim = replace(claim, uncounted=noun.removesuffix("s") + "s")
    if rare := bare_level("rare", claim, setting):
        yield replace(
            claim, failure=rare, backwards=within, slip=_SWAPPED_LEVEL * within, left=None
        )
    elif within and (chance := bare_level("chance", claim, setting)):
        yield replace(claim, failure=chance, backwards=True, slip=_SWAPPED_LEVEL)
        yield replace(claim, failure=1 - chance)
    elif within or any(stated.binding for stated in setting.stated("failure")):
        if within and setting_cues.CAPPED_LEVEL.search(setting.context.sentence.text):
            claim = replace(claim, backwards=True, slip=_CAPPED_LEVEL)
        for each in (for_each(each, indices, setting) for each in with_level(claim, setting)):
            yield with_its_share(each, large - small, setting)


def _about_a_largest_correlation(
    atom: BoundAtom, large: sympy.Expr, setting: Setting
) -> Iterator[Claim]:
    """A supremum of means with random signs, each of which has mean 0."""
    if "absolute" not in atom.sorts and any(each.binding for each in setting.stated("failure")):
        mean = replace(atom, sorts=("signed", "mean"), empiricality=2, scale="mean")
        setting.reader.atoms[atom.symbol] = mean
        subject = Subject("gap", atom.symbol, None, mean, -1, scale="mean", uniform=True)
        claim = Claim(ClaimShape.CONFIDENCE, replace(subject, certain=False), large)
        yield from with_level(claim, setting)


def solved_for_the_risk(
    small: sympy.Expr, large: sympy.Expr, setting: Setting
) -> tuple[sympy.Expr, sympy.Expr]:
    """`-log(1 - (1 - exp(-C)) R) + rest <= large`, as Catoni has it, as a bound on the risk R.

    For C > 0 the logarithm rises with R, so the two say the same. Other sides stay as they are.
    """
    for term in sympy.Add.make_args(small) if small.has(sympy.exp) else ():
        inside = 1 - (-term).args[0] if isinstance(-term, sympy.log) else sympy.S.Zero
        risks = (atom.symbol for atom in atoms_in(inside, setting) if "risk" in atom.sorts)
        for risk in risks:
            rate = sympy.expand_log(-sympy.log(1 - inside / risk), force=True)
            if rate.is_Symbol and not (large - small + term).has(risk):
                return risk, (1 - sympy.exp(small - term - large)) / (inside / risk)
    return small, large


def _as_a_modulus(
    small: sympy.Expr, large: sympy.Expr, setting: Setting
) -> tuple[sympy.Expr, sympy.Expr] | None:
    """`c (R - r)^2 <= x` as `|R - r| <= sqrt(x/c)`."""
    reader = setting.reader
    squares = [f for f in sympy.Mul.make_args(small) if f.is_Pow and f.exp == 2 and f.base.is_Add]
    split = split_gap(squares[0].base, reader.atoms, enclosed=False) if len(squares) == 1 else None
    if split is None or split.rest != 0 or abs(split.factor) != 1 or not split.subject.empirical:
        return None
    if is_negative(factor := small / squares[0]) or split.subject.kind != "gap":
        return None
    node = Node(Kind.CALL, "abs", tuple(atom.node for atom in split.subject.atoms))
    symbol, latex = symbol_for(node), f"|{reader.spelled(squares[0].base)}|"
    subject = replace(split.subject, two_sided=True, signed=split.subject.expr)
    reader.atoms[symbol] = BoundAtom(
        symbol, node, latex, ("gap",), scale="function", subject=subject
    )
    return symbol, sympy.sqrt(large / factor)


def _has_light_tails(variable: sympy.Expr, setting: Setting) -> bool:
    """Whether the text calls it sub-Gaussian, which many texts take to imply mean 0."""
    context, letter = setting.context, setting.reader.atoms[variable].letter
    sentences = context.in_force(notation.CUES["subgaussian"])
    earlier = islice(context.sentence.earlier(notation.CUES["subgaussian"]), 1)
    return any(letter in context.letters_in(sentence) for sentence in (*sentences, *earlier))


def confidence_interval(node: Node) -> tuple[Node, ...]:
    r"""The ends of `[x - c, x + c]` or `x \pm c`, if each has a root."""
    ends = node.parts if node.is_a(Kind.LIST, "[", "(") else both_signs(node)
    has_roots = all(any(n.kind is Kind.ROOT for n in end.walk()) for end in ends)
    return ends if len(ends) == 2 and has_roots else ()


def about_an_interval(
    value: sympy.Expr, low: sympy.Expr, high: sympy.Expr, setting: Setting
) -> Iterator[Claim]:
    """The claim that the value lies between two ends, if they mirror each other."""
    below = [(-claim.subject.expr, claim.value) for claim in about_gap(low, value, setting)]
    for claim in about_gap(value, high, setting):
        is_mirrored = (claim.subject.expr, claim.value) in below or low == -high
        if is_mirrored and claim.subject.kind == "gap" and not claim.subject.two_sided:
            yield replace(claim, subject=both_sides(claim.subject), left=None)


def with_order_of_divergence(claim: Claim, setting: Setting) -> Claim:
    """The claim as a slip, if its KL divergence has the posterior second."""
    members = claim.subject.members
    for atom in atoms_in(claim.value, setting):
        pair = atom.node.arguments
        if (
            "divergence" in atom.sorts
            and pair[1:]
            and pair[1] in members
            and pair[0] not in members
        ):
            slip = "the arguments of KL are swapped: the posterior comes first"
            return replace(claim, backwards=True, slip=slip)
    return claim


def _as_quantified(subject: Subject, setting: Setting) -> Subject:
    """The subject as uniform, if the words put "for all" its members inside the probability."""
    ranging = ranging_inside(setting.context)
    is_named = any(each.name in subject.members and not is_index(each, subject) for each in ranging)
    is_all = is_named or (bool(subject.members) and is_for_all_members(setting.context))
    is_indexed = any(atom.node.head.below for atom in subject.atoms[:1])
    is_all = is_all or bool(is_indexed and not ranging and for_all_indices(setting.context))
    return replace(subject, uniform=True) if subject.kind == "gap" and is_all else subject


def about_divergence(small: sympy.Expr, large: sympy.Expr, setting: Setting) -> Iterator[Claim]:
    """`kl(estimate, risk) <= t`, whose use is the bound that it gives on the risk."""
    estimate, true = (setting.reader.atoms.get(argument) for argument in small.args)
    has_prior = any("divergence" in atom.sorts for atom in atoms_in(large, setting))
    if estimate and true and estimate.empiricality != true.empiricality:
        is_swapped = estimate.empiricality < true.empiricality
        estimate, true = (true, estimate) if is_swapped else (estimate, true)
        subject = Subject("gap", true.symbol - estimate.symbol, true, estimate, 1, scale="risk")
        if not (
            has_prior or (subject.is_of_a_posterior and setting.context.speaks_of("whole_class"))
        ):
            return
        value = KLInverse(estimate.symbol, large) - estimate.symbol
        note = "only the upper bound that this gives on the risk was checked"
        claim = Claim(ClaimShape.CONFIDENCE, subject, value, notes=(note,))
        if is_swapped:
            slip = "the arguments of kl are swapped: the empirical risk comes first"
            claim = replace(claim, backwards=True, slip=slip, notes=())
        yield from with_level(claim, setting)


def oriented_split(split: Split) -> tuple[Subject, sympy.Expr, bool] | None:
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
