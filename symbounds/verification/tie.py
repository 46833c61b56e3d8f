"""The Coq lemmas that tie a catalogue entry to its theorem in the library."""

from collections.abc import Iterable, Iterator

from symbounds.coq.batch import Lemma
from symbounds.coq.library import LOGICAL_NAME, installed_library
from symbounds.coq.scope import Scope, symbol_name
from symbounds.coq.statements import Proposition, mentions, proposition, proposition_in
from symbounds.core.statement import Form, Statement
from symbounds.verification.witness import NO_EXAMPLE, NoWitnessError, nonvacuous


def preamble(names: Iterable[str], *modules: str) -> str:
    """Loads the theorems of these names without opening their modules, and opens the others."""
    homes = sorted({home for home in map(installed_library().home, names) if home})
    loads = f"From {LOGICAL_NAME} Require {' '.join(homes)}.\n" if homes else ""
    return f"{loads}From {LOGICAL_NAME} Require Import {' '.join(modules)}.\n"


def lemmas(entry: Statement) -> list[Lemma]:
    """All that Coq must accept for an entry to count as proved."""
    try:
        example = nonvacuous(entry)
    except NoWitnessError:
        example = NO_EXAMPLE
    return [stated(entry), defined(entry), example]


def stated(entry: Statement, name: str = "stated") -> Lemma:
    """The entry, closed with the library's theorem of its name up to equality."""
    claim = proposition(entry)
    theorem = f"{LOGICAL_NAME}.{installed_library().home(entry.name)}.{entry.name}"
    values = "; ".join(f"try specialize theorem with ({v})" for v in _by_name(claim, entry))
    proof = [f"intros. pose proof @{theorem} as theorem.", f"{values or 'idtac'}.", "tie theorem."]
    return Lemma(name, str(claim), proof)


def _by_name(claim: Proposition, entry: Statement) -> Iterator[str]:
    """The library names its numbers as the catalogue does, but may take a count as a real."""
    for binder in (binder for binder in claim.outer.binders if binder.symbol is not None):
        yield f"{binder.name} := {binder.name}"
        if binder.type == "nat" and binder.symbol != entry.size:
            yield f"{binder.name} := INR {binder.name}"
    if entry.form in (Form.SURE, Form.EQUALITY) and mentions(claim.conclusion, "s"):
        yield "s := s"


def defined(statement: Statement, name: str = "defined", *, limits: bool = True) -> Lemma:
    """That each root, logarithm and divisor is in its domain, and each quantity in its limits."""
    scope = Scope(statement)
    ranges = [scope.printer.relation(limit) for limit in statement.limits if limits]
    goals = " /\\\n  ".join([*ranges, *_domain_goals(scope), "True"])
    notes = note_ranges(scope)
    claim = proposition_in(scope)
    inside = claim.inner.for_all(goals, "\n  ")
    if mentions(inside + notes, "s"):
        inside = f"forall s : sample Z {scope.size}, {inside}"
    text = claim.outer.for_all(f"inhabited Z ->\n  {inside}", "\n  ")
    proof = ["intros; open_assumptions.", at_copy(statement), notes, "in_domain."]
    return Lemma(name, text, proof)


def at_copy(statement: Statement) -> str:
    """The tactic that reads the assumptions on every copy at the copy in hand."""
    return f"at_copy {symbol_name(statement.copies.index)}." if statement.copies else ""


def note_ranges(scope: Scope) -> str:
    """The tactics that put the known range of each quantity in the context."""
    meanings = scope.statement.meanings.items()
    limited = (symbol for symbol, use in meanings if (use.lower, use.upper) != (None, None))
    return " ".join(f"try note_range {scope.real(symbol).argument}." for symbol in limited)


def _domain_goals(scope: Scope) -> Iterator[str]:
    statement, printer = scope.statement, scope.printer
    parts = (statement.left, statement.bound, statement.threshold, statement.failure)
    sides = (side for condition in statement.conditions for side in condition.args)
    arguments = (argument for use in statement.uses for argument in use.arguments)
    expressions = (statement.size, *parts, *sides, *arguments, *statement.given.values())
    yield from printer.domain_goals(part for part in expressions if part is not None)
    if not statement.size.is_Symbol:
        yield from printer.whole_goal(statement.size)
    for use in statement.uses:
        for parameter, argument in use.values.items():
            if f"«{parameter}_nat»" in use.concept.coq:
                yield from printer.whole_goal(argument)
