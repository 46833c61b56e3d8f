"""Doubts that come from what the text calls a symbol, as in "let $x$ be the sample median"."""

import re

from symbounds.latex.read.syntax_tree import written
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit


def other_statistic(fit: Fit) -> str | None:
    """The estimate is called something, and that is no mean, share, sum or empirical risk."""
    atom = fit.subject.empirical
    if atom is None or fit.subject.kind != "gap" or "stable" in fit.template.hypotheses:
        return None
    is_marked = "hat" in atom.node.head.marks and not fit.setting.reader.names.definition(atom.node)
    is_guessed = fit.is_of_several_draws if fit.template.scale != "function" else fit.has_a_guess
    words = is_marked and is_guessed and _description(fit, written(atom.source, atom.node.head))
    is_other = words and not setting_cues.A_MEAN.search(words)
    if is_other or fit.is_described(atom.latex, setting_cues.NO_MEAN):
        return f"the theorem is about a mean, and {atom.latex} is not one"
    return None


def member_from_the_sample(fit: Fit) -> str | None:
    is_of_one = fit.template.scale in ("mean", "total") and not fit.mentions("fresh_sample")
    member = fit.member if is_of_one else None
    if member and setting_cues.TRAINED.search(_description(fit, member.latex)):
        return f"the theorem is about a fixed hypothesis, and {member.latex} depends on the sample"
    return None


def vote_of_the_class(fit: Fit) -> str | None:
    """A vote is in neither the finite class nor the support of the posterior that it is made of."""
    member = None if {"finite", "prior"}.isdisjoint(fit.template.hypotheses) else fit.member
    if member and setting_cues.A_VOTE.search(_description(fit, member.latex)):
        return f"the theorem is about the members, and {member.latex} is a vote among them"
    return None


def other_distance(fit: Fit) -> str | None:
    for atom in (each for each in fit.atoms if "divergence" in each.sorts):
        words = _description(fit, atom.latex)
        if words and not setting_cues.KL_DIVERGENCE.search(words):
            return f"the theorem has the KL divergence, and the text calls {atom.latex} otherwise"
    return None


def _description(fit: Fit, latex: str) -> str:
    """What the nearest sentence in force says that the name is, or an empty text."""
    name = re.compile(rf"\$\s*{re.escape(latex)}\s*(\([^$]*\)|\\(not)?in[^$]*)?\$")
    named = (at for sentence in fit.context.in_force(name) for at in name.finditer(sentence.text))
    said = (setting_cues.DESCRIPTION.match(at.string, at.end()) for at in named)
    return next((match["words"] for match in said if match), "")


DOUBTS = (other_statistic, member_from_the_sample, vote_of_the_class, other_distance)
