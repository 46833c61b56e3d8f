"""What a finding says about a step that is proved, flagged or left open."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from symbounds.latex.read.syntax_tree import written
from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.diagnosis.misprints import Misprint
from symbounds.manuscript.diagnosis.refutation import FailingModel
from symbounds.manuscript.diagnosis.slips import Slip
from symbounds.manuscript.diagnosis.step_edits import Edit
from symbounds.manuscript.diagnosis.witness_words import in_words, witness_of
from symbounds.manuscript.elaboration import reason_cues
from symbounds.manuscript.elaboration.atom_latex import comparison_latex
from symbounds.manuscript.elaboration.comparisons import ZeroComparison
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import Head, all_atoms, is_a, is_event, names_in
from symbounds.manuscript.findings import Evidence, Finding, Verdict
from symbounds.manuscript.justification.frames import Frame
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import LinkStep, Rule
from symbounds.manuscript.outline.links import Link
from symbounds.manuscript.outline.relations import Member
from symbounds.manuscript.sources.spans import Span

_SIGNS = {"<=": r"\le", ">=": r"\ge"}
_MINOR = (Rule.TERMWISE, Rule.EVENTS, Rule.MEMBER, Rule.LINEARITY)


def place_of(span: Span, seen_from: Span) -> str:
    line = span.first[0]
    return f"line {line}" if span.source is seen_from.source else f"{span.source.path}:{line}"


def undecided(old: Finding, message: str) -> Finding:
    return Finding(old.span, Verdict.UNDECIDED, message, written=old.written)


def accepted(
    old: Finding, question: LinkQuestion, proof: LinkStep, unchecked: Sequence[Span]
) -> Finding:
    facts = proof.facts
    uses = _places(facts)
    places = _listed(dict.fromkeys(place_of(span, old.span) for span in unchecked))
    details = [f"rests on {places}, which is not checked"] * bool(unchecked)
    remarks = said(fact for fact in facts if fact.status is Status.ASSERTED and not fact.links)
    details += (f"rests on the remark {each}, which is not checked" for each in remarks)
    message = _reason(question, proof, [place_of(span, old.span) for span in _results(facts)])
    finding = Finding(
        old.span,
        Verdict.MATCHES,
        message,
        read_as=_read_as(question.knowledge.link),
        assumptions=said(facts),
        evidence=Evidence(link=question.proved(proof)),
        details=(
            *details,
            *question.knowledge.link.left.notes,
            *question.knowledge.link.right.notes,
        ),
        guessed=said(fact for fact in facts if fact.status is Status.GUESSED),
        uses=uses,
        written=old.written,
    )
    return _marked_if_vacuous(finding, question)


def _marked_if_vacuous(finding: Finding, question: LinkQuestion) -> Finding:
    if not _is_vacuous(question):
        return finding
    message = f"{finding.message}, but it bounds a probability by 1 or more"
    return replace(finding, verdict=Verdict.WEAKER, message=message, vacuous=True)


def flagged(old: Finding, link: Link, slip: Slip) -> Finding:
    failure, facts = slip.counterexample, slip.proof.facts
    witness = witness_of(failure.model, failure.sides)
    left, right = (failure.model.value(side) for side in failure.sides)
    places = [place_of(span, old.span) for span in _results(facts)]
    attained = f"if the bound of {_listed(places)} is attained, " * failure.is_at_bounds
    reason = _reason(slip.mended, slip.proof, places).replace("true by", "is true by")
    choices = _choices(failure)
    headline = _headline(link, slip.edit, slip.member)
    if slip.member is None and choices and link.sign == "=":
        headline = f"with the choice of {place_of(choices[0], old.span)}, the two sides differ"
    return Finding(
        old.span,
        Verdict.FALSE if failure.is_certain else Verdict.UNSUPPORTED,
        headline,
        read_as=_read_as(link),
        assumptions=said(facts),
        witness=witness,
        suggestion=_suggestion(link, slip.edit, slip.member),
        details=(
            f"as written it fails{', ' * bool(attained) or ' '}{attained}"
            + in_words(witness, (left, right), link.sign),
            f"once mended it {reason}",
        ),
        uses=tuple(dict.fromkeys((*choices, *_places(facts)))),
        written=old.written,
    )


def _headline(link: Link, edit: Edit, member: Member | None) -> str:
    side = "left" if member is link.left else "right"
    return edit.words if member is None else f"on the {side}, {edit.words}"


def with_misprint(old: Finding, misprint: Misprint) -> Finding:
    edit, member, mended, proof, telltale = misprint
    link, facts = mended.knowledge.link, proof.facts
    places = [place_of(span, old.span) for span in _results(facts)]
    reason = _reason(mended, proof, places).replace("true by", "is true by")
    return Finding(
        old.span,
        Verdict.UNSUPPORTED,
        _headline(link, edit, member),
        read_as=_read_as(link),
        assumptions=said(facts),
        suggestion=_suggestion(link, edit, member),
        details=(telltale, f"once mended it {reason}"),
        uses=_places(facts),
        written=old.written,
    )


def with_sides_differing(old: Finding, link: Link, failure: FailingModel) -> Finding:
    """An equation inside a calculation that fails, though no one edit mends it."""
    witness = witness_of(failure.model, failure.sides)
    left, right = (failure.model.value(side) for side in failure.sides)
    return Finding(
        old.span,
        Verdict.FALSE if failure.is_certain else Verdict.UNSUPPORTED,
        "the two sides differ",
        read_as=_read_as(link),
        witness=witness,
        details=(f"it fails {in_words(witness, (left, right), link.sign)}",),
        uses=tuple(dict.fromkeys(_choices(failure))),
        written=old.written,
    )


def _choices(failure: FailingModel) -> list[Span]:
    """Where the text gives a value to a name of the link."""
    names = frozenset().union(*map(names_in, failure.sides))
    chosen = (fact for fact in failure.model.roles.definitions if fact.subject in names)
    return [link.span for fact in chosen for link in fact.links[:1]]


def with_wrong_number(old: Finding, link: Link, edit: Edit, proof: LinkStep) -> Finding:
    facts = proof.facts
    return Finding(
        old.span,
        Verdict.UNSUPPORTED,
        edit.words,
        read_as=_read_as(link),
        assumptions=said(facts),
        suggestion=_suggestion(link, edit, link.right),
        uses=_places(facts),
        written=old.written,
    )


def _places(facts: Iterable[Fact]) -> tuple[Span, ...]:
    return tuple(dict.fromkeys(place for fact in facts for place in fact.places))


def _suggestion(link: Link, edit: Edit, member: Member | None) -> str | None:
    """The link as the author typed it, with the edit made. None if a macro hides the place."""
    span, formula = link.span, link.formula
    if (member and member.source != formula.text) or (
        edit.start < link.token.start and link.position
    ):
        return None
    pieces = formula.origin.pieces(edit.start, edit.end)
    place = formula.origin.span(edit.start, edit.end)
    is_whole = "@" in edit.text and place.text.count("{") == place.text.count("}")
    is_typed = all(piece.typed for piece in pieces) or is_whole
    if not is_typed or place.source is not span.source or not span.start <= place.start < span.end:
        return None
    typed = edit._replace(start=place.start, end=place.end)
    return typed.applied(span.source.text, span.start, span.end)


def _results(facts: Iterable[Fact]) -> list[Span]:
    """The places of the facts that are more than the range of a name."""
    telling = (
        fact
        for fact in facts
        if fact.status is not Status.ASSUMED or len(all_atoms(fact.claim.gap)) > 1
    )
    return list(dict.fromkeys(place for fact in telling for place in fact.places))


def said(facts: Iterable[Fact]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(spoken(comparison_latex(fact.claim)) for fact in facts))


def _listed(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _reason(question: LinkQuestion, proof: LinkStep, places: list[str]) -> str:
    rules = [rule for rule in dict.fromkeys(s.rule for s in proof.walk()) if rule.is_named]
    names = [str(rule) for rule in rules if rule not in _MINOR] or [str(rule) for rule in rules[:1]]
    markov = "Markov's inequality"
    if any(step.rule is Rule.CASES for step in proof.walk()) and _compares_with_a_mean(question):
        is_named = reason_cues.REASONS[markov].search(question.knowledge.reasons)
        names = [markov if is_named else "bounding the event's indicator"]
    elif any(
        step.rule is Rule.CASES and is_event(step.part or step.claim.gap) for step in proof.walk()
    ):
        names = [name for name in names if name != Rule.TERMWISE] or [str(Rule.EVENTS)]
    if not names and any(
        atom.bound or atom.is_a(Head.MEAN) for atom in all_atoms(question.claim.gap)
    ):
        is_defined = any(step.fact and step.fact.is_convention for step in proof.walk())
        names = (
            [] if places else ["the usual definitions" if is_defined else "linearity and algebra"]
        )
    by = f" by {_listed(names)}" * bool(names)
    if places:
        return f"follows from {_listed(dict.fromkeys(places))}{by}"
    return f"follows{by}" if names else "true by algebra"


def _compares_with_a_mean(question: LinkQuestion) -> bool:
    means = [
        [a for a in all_atoms(side) if a.is_a(Head.MEAN, Head.VARIANCE)] for side in question.values
    ]
    kinds = [{is_event(mean.body) for mean in own} for own in means]
    return any(own == {True} for own in kinds) and any(False in own for own in kinds)


def _read_as(link: Link) -> str:
    left, right = (written(m.source, m.node) if m.node else "" for m in (link.left, link.right))
    return f"{left} {_SIGNS.get(link.sign, link.sign)} {right}"


def _is_vacuous(question: LinkQuestion) -> bool:
    """Whether the chain leaves a probability below something that is never under 1."""
    link, meanings = question.knowledge.link, question.knowledge.document.meanings
    first = meanings.side(link.chain[0], link.chain[0].left)
    is_upper = {each.sign for each in link.chain} <= {"<", "<=", "="} and link.sign[0] == "<"
    if not (first and is_upper and is_a(first.value, Head.MEAN) and is_event(first.value.body)):
        return False
    large, small = question.right.value, question.left.value
    if large == 1 or any(atom.is_a(Head.MEAN) for atom in all_atoms(large)):
        return False
    plainly = question.premises.plainly
    was_vacuous = small != first.value and plainly(ZeroComparison(small - 1, ">="), Frame())
    return not was_vacuous and plainly(ZeroComparison(large - 1, ">="), Frame()) is not None
