r"""Claims about the mean, over the sample, of a learned member's risk: `E[R(\hat h)] \le \dots`."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import Claim, ClaimShape, atoms_in
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom
from symbounds.manuscript.recognition.symbols.gaps import is_learned, split_gap


def about_an_expected_risk(
    small: sympy.Expr, large: sympy.Expr, setting: Setting
) -> Iterator[Claim]:
    means = [atom for atom in atoms_in(small, setting) if _is_over_the_sample(atom)]
    inside = len(means) == 1 and setting.lowered(means[0].source, means[0].node.parts)
    if not inside or not any("risk" in atom.sorts for atom in atoms_in(inside[0], setting)):
        return
    mean = means[0].symbol
    split = split_gap(
        (small - large).xreplace({mean: inside[0]}), setting.reader.atoms, enclosed=False
    )
    if split is None or split.factor != 1 or split.subject.kind not in ("excess", "risk"):
        return
    subject, value = split.subject, -split.rest
    is_random = any(atom.empiricality > 0 or atom.scale for atom in atoms_in(value, setting))
    is_own = subject.true and inside[0].has(subject.true.symbol) and is_learned(subject.true)
    if is_own and not is_random:
        expr = sympy.expand(subject.expr - inside[0]) + mean
        yield Claim(ClaimShape.SURE, replace(subject, expr=expr), value, left=small)


def _is_over_the_sample(atom: BoundAtom) -> bool:
    scripts = atom.node.below.names()[:1] if atom.node.below else ["S"]
    is_a_mean = atom.node.text == "E" and atom.empiricality < 0 and not atom.letter
    return is_a_mean and set(scripts) <= {"D", *notation.SAMPLES}
