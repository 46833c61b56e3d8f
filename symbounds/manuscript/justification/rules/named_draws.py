"""Means that name their draws, as `E_{S,S'}` and `E_S E_\\sigma` do, as means over everything."""

from collections.abc import Iterator

from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.comparisons import (
    ZeroComparison,
)
from symbounds.manuscript.elaboration.randomness import ANY_MEAN, covers, drawn_by, outside_means
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    as_written,
    is_a,
    mapped,
    names_in,
    parts_at,
)
from symbounds.manuscript.justification.goals import (
    Goal,
    Move,
)
from symbounds.manuscript.justification.proofs import LinkStep, Rule


def over_all_draws(goal: Goal) -> Iterator[Move]:
    """The rules for samples and signs are for a mean with no subscript."""
    means = goal.atoms(Head.MEAN)
    named = [mean for mean in means if mean.parts[0] != 0]
    has_ghost = any("prime" in each.marks for mean in named for each in mean.free)
    if not (has_ghost or len({mean.parts[0] for mean in means}) > 1) or not _share_a_law(goal):
        return
    totals = {mean: _total(goal, mean) for mean in named}
    if named and None not in totals.values():
        claim = ZeroComparison(mapped(goal.gap, lambda atom: totals.get(atom, atom)), goal.sign)
        yield Move(
            claim, goal.frame, lambda step: LinkStep(Rule.ALL_DRAWS, goal.claim, (step,)), -0.5
        )


def _share_a_law(goal: Goal) -> bool:
    """Whether the samples are not said to come from different laws."""
    means = (atom for atom in all_atoms(goal.gap) if atom.is_a(Head.MEAN))
    of_data = (m for m in means if any(each.letter not in letters.SIGNS for each in drawn_by(m)))
    laws = (mean.parts[0] if mean.bound else mean.parts[0].parts[0] for mean in of_data)
    return len({law.as_base_exp()[0] for law in laws} - {0}) <= 1


def _total(goal: Goal, mean: Atom) -> Atom | None:
    """The mean without its subscripts, if they name all that varies in it."""
    drawn: frozenset[Atom] = frozenset()
    body: Expr = mean
    while is_a(body, Head.MEAN) and body.parts[0] != 0 and body.parts[1] == 1 and not body.label:
        if not _draws_whole_families(body):
            return None
        own = tuple(map(as_written, body.bound))
        drawn |= frozenset(own) or drawn_by(body)
        body = parts_at(body, own)[-1]
    randomness = goal.premises.randomness
    if not _are_draws(goal, drawn, body) or drawn & goal.premises.conventions.learned:
        return None
    for each in _still_varying(body):
        may_vary = randomness.varies(each) or each.letter.lower() in letters.DATA
        if covers(drawn, each):
            if randomness.is_fixed(each, ANY_MEAN):
                return None
        elif may_vary and not randomness.is_of_a_sample(each):
            return None
    return ANY_MEAN.with_body(body)


def _are_draws(goal: Goal, named: frozenset[Atom], body: Expr) -> bool:
    r"""Whether the subscripts are draws of the body. The mu of `E_\mu[R]` names a law instead."""
    randomness, usual = goal.premises.randomness, letters.RANDOM | letters.SIGNS | letters.DATA
    has_a_sample = any(each.letter == "S" for each in named)
    is_shown = any(
        covers(named, each) or (has_a_sample and "hat" in each.marks) for each in names_in(body)
    )
    return is_shown and all(
        each.letter in usual or randomness.has(each, "random") for each in named
    )


def _draws_whole_families(mean: Atom) -> bool:
    r"""`E_{\sigma_1}` averages over one sign, and `E_{z \sim D}` over a point of its own."""
    if mean.bound:
        return all(each.letter == "S" or each.letter in letters.SIGNS for each in mean.bound)
    subscript = mean.parts[0]
    is_listed = is_a(subscript, Head.OPAQUE) and subscript.label == "over"
    return is_listed and all(is_a(part, Head.NAME) for part in subscript.parts[1:])


def _still_varying(body: Expr) -> frozenset[Atom]:
    """Its names, but for those that a mean within it averages over."""
    inner = (a for a in all_atoms(body) if a.is_a(Head.MEAN) and a.parts[:2] != (0, 1))
    left = (each for mean in inner for each in mean.free if not covers(drawn_by(mean), each))
    return outside_means(body) | (names_in(body) & frozenset(left))
