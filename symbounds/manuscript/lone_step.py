"""One claim and its conditions, judged as a manuscript of two sentences."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

import sympy
from sympy import Expr
from sympy.core.relational import Relational

from symbounds.algebra import Answer, Undecided
from symbounds.algebra.prover_answers import ProofStep
from symbounds.core.errors import InputError
from symbounds.derivation.inputs import read_conditions
from symbounds.latex.read.lowering import RELATIONS
from symbounds.latex.write import Notation, expression_latex
from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.answers import ProvedStep
from symbounds.manuscript.containment import Failure, contained
from symbounds.manuscript.counterexample_models import counterexample
from symbounds.manuscript.elaboration.atom_latex import comparison_latex, latex_of
from symbounds.manuscript.elaboration.document import Document
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.knowledge import Knowledge
from symbounds.manuscript.elaboration.step_atoms import (
    AVERAGES,
    BINDERS,
    Head,
    all_atoms,
    atoms_in,
    in_order,
    mapped,
    names_in,
    terms,
)
from symbounds.manuscript.justification.link_questions import LinkQuestion
from symbounds.manuscript.justification.proofs import LinkStep
from symbounds.manuscript.outline.building import outline_of
from symbounds.manuscript.outline.links import Link, links_in
from symbounds.manuscript.sources.collection import Collection

_SIGNS = ("<", "<=", ">", ">=", "=")
_SPELLED = {"==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge"}
_NO_FORMULA = re.compile(r"[$%]|\\[\][()]|\\(input|include|def|newcommand)")
# A manuscript reads these as products of letters.
_PLAIN = re.compile(r"(?<![\\a-zA-Z{])(sqrt|log|ln|exp|abs|min|max|sum|delta|eps\w*)\b|\*\*")


def answer_to(claim: str, assuming: Sequence[object], integers: Sequence[str]) -> Answer:
    """A condition with `$` in it is a clause, such as "$X$ and $Y$ are independent"."""
    clauses = [each for each in assuming if isinstance(each, str) and _is_a_clause(each)]
    formulas = [text for each in assuming if each not in clauses for text in _conditions(each)]
    question, conditions = _posed(_formula(claim), formulas, clauses)
    is_all_read = not clauses and _are_in_force(conditions, question)
    is_all_read = is_all_read and len({link.index for link in conditions}) == len(formulas)
    answer = contained(partial(_answer, question, integers, is_all_read))
    return Undecided(answer.reason) if isinstance(answer, Failure) else answer


def _is_a_clause(text: str) -> bool:
    return "$" in text.strip().strip("$")


def _formula(text: str) -> str:
    text = " ".join(text.strip().strip("$").split())
    if found := _NO_FORMULA.search(text) or _PLAIN.search(text):
        raise InputError(
            f"in {text}: cannot read {found[0]}; with sums, expectations or norms, give one"
            " formula, all in LaTeX"
        )
    return text


def _conditions(given: object) -> list[str]:
    if isinstance(given, str) and ("\\" in given or not re.search(r"[A-Za-z]{2}|\*|!=", given)):
        return [_formula(given)]
    write = partial(expression_latex, notation=Notation({}))
    return [
        f"{write(each.lhs)} {_SPELLED.get(each.rel_op, each.rel_op)} {write(each.rhs)}"
        for each in read_conditions([given])
    ]


def _posed(
    claim: str, formulas: Sequence[str], clauses: Sequence[str]
) -> tuple[LinkQuestion, list[Link]]:
    """The question, and the links of its conditions."""
    supposed = [*clauses, *(f"${each}$" for each in formulas)]
    opening = f"Assume that {', and assume that '.join(supposed)}.\n" * bool(supposed)
    collection = Collection(None, None)
    collection.add_text(f"{opening}Then\n\\[ {claim} \\]\n", "<claim>")
    outline = outline_of(next(iter(collection.manuscripts())))
    links = list(links_in(outline))
    own = [link for link in links if link.formula.display]
    if len(own) != 1 or own[0].sign not in _SIGNS or own[0].formula.fault:
        raise InputError(f"in {claim}: a claim is one inequality or equation")
    link, document = own[0], Document(outline, links)
    text = link.formula.text
    if (text[: link.left.start] + text[link.right.end :]).strip(" .,"):
        raise InputError(f"in {claim}: give the claim alone, and its conditions apart")
    sides = document.meanings.sides(link)
    if sides is None or (link.sign != "=" and any(side.is_array for side in sides)):
        reason = link.left.error or link.right.error or "cannot read both sides as numbers"
        raise InputError(f"in {claim}: {reason}")
    knowledge = Knowledge(document, link, names_in(sides[0].value) | names_in(sides[1].value))
    question = LinkQuestion(knowledge, sides[0], link.sign, sides[1], lambda _: True)
    return question, [each for each in links if each is not link]


def _are_in_force(conditions: Sequence[Link], question: LinkQuestion) -> bool:
    known = {fact.claim for fact in question.facts}
    said = map(question.knowledge.document.statements.facts, conditions)
    return all(facts and all(fact.claim in known for fact in facts) for facts in said)


def _answer(question: LinkQuestion, integers: Sequence[str], is_all_read: bool) -> Answer:
    reason = "the rules for steps give no proof, and no counterexample was found"
    if proof := question.pruned_proof():
        facts = proof.facts
        guesses = [_said(fact) for fact in facts if _is_a_guess(fact, question)]
        if not guesses:
            return _proved(question, proof, facts)
        reason = f"it holds if {' and '.join(dict.fromkeys(guesses))}, which was not given"
    elif not is_all_read:
        reason = "the rules for steps give no proof, and no finite model can check every condition"
    elif (refuted := counterexample(question, integers)) is not None:
        return refuted
    return Undecided(reason)


def _is_a_guess(fact: Fact, question: LinkQuestion) -> bool:
    """What goes without saying in a paper, as that delta is below 1, does not in a question."""
    if fact.status is Status.GUESSED or fact.is_convention:
        return True
    atoms = atoms_in(fact.claim.gap)
    is_habit = fact.status is Status.STANDING and fact not in question.facts and len(atoms) == 1
    return (
        is_habit and atoms[0].is_a(Head.NAME) and atoms[0] not in question.premises.unstated.whole
    )


def _proved(question: LinkQuestion, proof: LinkStep, facts: Sequence[Fact]) -> ProvedStep:
    relation = _relation(question.left.value, question.sign, question.right.value)
    named = [step for step in proof.walk() if step.rule[0] != "("]
    steps = list(dict.fromkeys(map(_written, reversed(named))))
    last = ProofStep("the steps above" if steps else "the definitions and algebra", relation)
    if len(steps) == 1:
        steps, last = [], ProofStep(steps[0].template, relation)
    link = question.knowledge.link
    assumptions = (*map(_said, facts), *_readings(question), *link.left.notes, *link.right.notes)
    return ProvedStep(
        relation, lambda: (*steps, last), tuple(dict.fromkeys(assumptions)), question.proved(proof)
    )


def _readings(question: LinkQuestion) -> Iterator[str]:
    """What the rules take for granted, though no step cites it."""
    inside = [atom for side in question.values for atom in all_atoms(side)]
    randomness = question.premises.randomness
    for mean in (atom for atom in inside if atom.is_a(*AVERAGES)):
        for each in in_order(names_in(mean.body) & mean.free):
            if randomness.is_fixed(each, mean):
                where = f" in {spoken(latex_of(mean))}" * randomness.is_random(each)
                yield f"{spoken(latex_of(each))} is not random{where}"
    yield from (_said(fact) for fact in question.facts if fact.status is Status.STANDING)
    unstated = question.premises.unstated
    for each in in_order(unstated.whole):
        yield f"{spoken(latex_of(each))} is whole" + " and at least 1" * (each in unstated.counts)
    for each in in_order(question.knowledge.traits):
        if traits := question.knowledge.traits[each]:
            yield f"{spoken(latex_of(each))}: {', '.join(sorted(traits))}"
    if any(atom.is_a(*BINDERS) for atom in inside):
        yield "each sum, expectation and supremum exists and is finite"


def _said(fact: Fact) -> str:
    variables = ", ".join(spoken(latex_of(each)) for each in in_order(fact.variables))
    return spoken(comparison_latex(fact.claim)) + f" for each {variables}" * bool(variables)


def _written(step: LinkStep) -> ProofStep:
    gap, sign = step.claim
    small = -sympy.Add(*(term for term in terms(gap) if term.as_coeff_Mul()[0] < 0))
    return ProofStep(str(step.rule), _relation(gap + small, sign, small))


def _relation(left: Expr, sign: str, right: Expr) -> Relational:
    sides = (mapped(side, lambda a: sympy.Symbol(spoken(latex_of(a)))) for side in (left, right))
    return RELATIONS.get(sign, sympy.Ne)(*sides, evaluate=False)
