"""Accept a theorem and its proof where they still stand word for word as we print them.

The comment in such a theorem names its derivation, which is made again by the kernel. That covers
statements too elaborate to be recognised. After any edit, what follows is judged like other text.
"""

from dataclasses import replace
from functools import lru_cache, partial

from symbounds.derivation.bound import Bound
from symbounds.derivation.chains import theorem
from symbounds.derivation.prose import displays_in_proof
from symbounds.derivation.steps import Step
from symbounds.latex.write.class_formulas import hypothesis_clauses
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.statements import conclusion, display, preamble
from symbounds.manuscript.findings import Evidence, Finding, Verdict
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.scopes import Scope
from symbounds.manuscript.sources.formulas import Formula


def as_printed(outline: Outline, text: str, index: int, finding: Finding) -> Finding:
    """The finding on a display, made an acceptance if all that leads up to it is ours."""
    formula, scope = outline.formulas[index], outline.sentences[index].scope
    if finding.is_checked or not formula.display:
        return finding
    named = _named_in(outline, scope.proves) if scope.proves else formula
    if not (named and named.directive and (chain := named.directive.theorem)):
        return finding
    statement = _statement(chain)
    if not _ends_with(text, named, statement):
        return finding
    for words, step in _displays(chain) if scope.proves else [(statement, theorem(chain).step)]:
        if _ends_with(text, formula, words):
            return _accepted(finding, chain, step, statement + words)
    return finding


def _named_in(outline: Outline, statement: Scope) -> Formula | None:
    formulas = (outline.formulas[at] for each in statement.sentences() for at in each.formulas)
    return next((one for one in formulas if one.directive and one.directive.theorem), None)


@lru_cache(maxsize=64)
def _statement(chain: str) -> str:
    spelling = Spelling(theorem(chain).step.statement, {})
    return _unspaced(preamble(spelling) + conclusion(spelling) + display(spelling))


@lru_cache(maxsize=64)
def _displays(chain: str) -> list[tuple[str, Step]]:
    return [(_unspaced(words), step) for words, step in displays_in_proof(theorem(chain).step)]


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _ends_with(text: str, formula: Formula, words: str) -> bool:
    end = formula.extent[1]
    return _unspaced(text[max(0, end - 10 * len(words)) : end]).endswith(words)


def _accepted(finding: Finding, chain: str, step: Step, stated: str) -> Finding:
    clauses = hypothesis_clauses(Spelling(step.statement, {}), [*step.statement.hypotheses])
    message = "as printed from the derivation that the theorem's comment names"
    if lemmas := step.statement.rests_on:
        message += f", which assumes {', '.join(lemmas)}"
    return replace(
        finding,
        verdict=Verdict.MATCHES,
        message=message,
        theorem=chain,
        details=(),
        assumptions=tuple(clauses),
        guessed=tuple(clause for clause in clauses if _unspaced(clause) not in stated),
        evidence=Evidence(partial(Bound, step)),
    )
