"""What Coq has proved of a bound."""

from symbounds.catalog import lookup
from symbounds.coq.library import installed_library
from symbounds.coq.statements import proposition
from symbounds.derivation.steps import Step
from symbounds.verification import record


def is_proved(step: Step) -> bool:
    """Whether Coq has accepted this very statement."""
    return step.rule == "theorem" and record.is_proved(lookup(step.arguments["name"]))


def coverage(step: Step) -> list[str]:
    """In sentences, and for a theorem of the catalogue also in Coq."""
    cited = [part for part in step.walk() if part.rule == "theorem"]
    if unproved := [part.statement.name for part in cited if not is_proved(part)]:
        return [f"Not proved: Coq has not accepted {unproved[0]} as it is stated now."]
    if step.rule != "theorem":
        return [
            "Derived from proved theorems. To have Coq check the derivation too, write it out",
            "with `symbounds derive --certificate F.v`, and run `symbounds verify F.v`.",
        ]
    name = step.statement.name
    statement = str(proposition(step.statement)).splitlines()
    return [
        f"Proved as `{name}` in proofs/{installed_library().home(name)}.v, in this form:",
        *(f"  {line}" for line in statement),
    ]
