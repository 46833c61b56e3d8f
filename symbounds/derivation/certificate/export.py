"""A derivation as a Coq file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import fill

from symbounds.coq.batch import Lemma
from symbounds.coq.checking import header
from symbounds.coq.scope import Scope
from symbounds.coq.terms import UnprintableError
from symbounds.core.concepts import Lemma as UserLemma
from symbounds.core.statement import Form, Statement
from symbounds.derivation.certificate import replay, settings, unions
from symbounds.derivation.certificate.inequalities import with_tacit_conditions
from symbounds.derivation.certificate.numbers import bits_for, bounds_on_parts, literal
from symbounds.derivation.certificate.script import Fact, Goal
from symbounds.derivation.evaluation import Value
from symbounds.derivation.rules.parameters import specialise
from symbounds.derivation.steps import Step
from symbounds.verification import tie
from symbounds.verification.witness import NO_EXAMPLE, NoWitnessError, nonvacuous

REPLAYS: dict[str, replay.Replay] = {
    "theorem": replay.theorem,
    "lemma": replay.lemma,
    "specialise": replay.specialise,
    "rename": replay.rename,
    "assume": replay.assume,
    "weaken": replay.weaken,
    "substitute": replay.substitute,
    "expectation": replay.expectation,
    "to_tail": replay.to_tail,
    **dict.fromkeys(("rearrange", "complement", "to_confidence", "discharge"), replay.restate),
    **dict.fromkeys(("two_sided", "best_of"), replay.least),
    "other_tail": settings.other_tail,
    "rescale": settings.rescale,
    "drop_labels": settings.drop_labels,
    **dict.fromkeys(settings.CASE_RULES, settings.special_case),
    "union_of_copies": unions.union_of_copies,
    "union_over_class": unions.union_over_class,
    "uniform_over": unions.uniform_over,
    **dict.fromkeys(("excess_risk_direct", "excess_risk_twice"), unions.excess_risk),
}
_REMARKS = {
    "derived": "The derived bound.",
    "enclosure": "The value of its right-hand side.",
    "instance": "The bound at these values.",
    "defined": "Each root, logarithm and divisor is within its domain.",
    "nonvacuous": "The assumptions can hold together.",
}


@dataclass(frozen=True)
class Certificate:
    """A Coq file, which proves nothing until `verify` has accepted it.

    `not_certified` says which parts have no proof in it, so that `verify` will reject it.
    `rests_on` names the user's lemmas, which are premises of its theorems.
    """

    lemmas: tuple[Lemma, ...]
    cited: tuple[str, ...]
    rests_on: tuple[str, ...]
    not_certified: tuple[str, ...]
    remarks: tuple[str, ...]

    @property
    def text(self) -> str:
        theorems = [lemma.name for lemma in self.lemmas if lemma.keyword == "Theorem"]
        notes = [
            "Check it with `symbounds verify`. The words of its statements are defined in the"
            " library's Definitions.v, DefinitionsFamilies.v and CertificateTerms.v.",
            *(f"The unproved lemma {name} is a premise of the theorems." for name in self.rests_on),
        ]
        opening = "\n\n    ".join([header(theorems), *(_wrapped(note) for note in notes)])
        pairs = zip(self.remarks, self.lemmas, strict=True)
        parts = (f"(** {_wrapped(remark)} *)\n{lemma}" for remark, lemma in pairs)
        return "\n".join([f"(** {opening} *)\n", tie.preamble(self.cited, "Certificate"), *parts])

    def __str__(self) -> str:
        return self.text


def export(step: Step, value: Value | None = None) -> Certificate:
    """The certificate of a derivation and, if one is given, of its value."""
    step = _explicit(step, {})
    writer = _Writer()
    names = {part: f"step_{number}" for number, part in enumerate(step.walk(), 1)}
    names[step] = "derived"
    for part in names:
        writer.add_step(part, names)
    writer.add(tie.defined(step.statement, limits=False))
    final = writer.add_value(step, value) if value else step.statement
    writer.add_witness(final)
    cited = (part.arguments["name"] for part in names if part.rule == "theorem")
    concepts = (use.concept for use in step.statement.hypotheses)
    own = (concept.name.split(":")[1] for concept in concepts if isinstance(concept, UserLemma))
    return Certificate(
        tuple(writer.lemmas), tuple(cited), tuple(own), tuple(writer.gaps), tuple(writer.remarks)
    )


def _explicit(step: Step, done: dict[Step, Step]) -> Step:
    """The derivation, with what its conditions take for granted among the conditions."""
    if step not in done:
        conditions = with_tacit_conditions(step.statement.conditions, step.statement.domain)
        premises = tuple(_explicit(premise, done) for premise in step.premises)
        statement = replace(step.statement, conditions=conditions)
        done[step] = replace(step, statement=statement, premises=premises)
    return done[step]


class _Writer:
    def __init__(self) -> None:
        self.lemmas: list[Lemma] = []
        self.remarks: list[str] = []
        self.gaps: list[str] = []

    def add(self, lemma: Lemma, remark: str = "") -> None:
        keyword = "Theorem" if lemma.name in _REMARKS else "Lemma"
        self.lemmas.append(replace(lemma, keyword=keyword))
        self.remarks.append(" ".join(filter(None, [_REMARKS.get(lemma.name), remark])))

    def add_proved_by(
        self, name: str, statement: str, proof: Callable[[], Iterable[str]], remark: str = ""
    ) -> None:
        """A lemma whose proof may turn out not to be one that can be written."""
        try:
            self.add(Lemma(name, statement, list(proof())), remark)
        except (UnprintableError, NoWitnessError) as error:
            self.gaps.append(f"{name}: {error}")
            self.add(Lemma(name, statement, ["fail."]), f"{remark} NOT CERTIFIED.")

    def add_step(self, step: Step, names: dict[Step, str]) -> None:
        goal = Goal(step.statement)
        numbered = enumerate(step.premises, 1)
        facts = [Fact(f"fact_{k}", names[premise], premise.statement) for k, premise in numbered]
        rule = step.arguments["name"] if step.rule == "theorem" else step.rule
        proof = REPLAYS.get(step.rule, _unknown_rule)
        remark = f"By the {'theorem' if step.rule == 'theorem' else 'rule'} [{rule}]."
        self.add_proved_by(names[step], str(goal.claim), lambda: proof(step, goal, facts), remark)

    def add_value(self, step: Step, value: Value) -> Statement:
        """The enclosure, and the bound with its safe end as the right-hand side."""
        values, old = value.values, step.statement
        numbers = Goal(old).scope
        scope = Scope(old, {symbol: numbers.real(number) for symbol, number in values.items()})
        term = scope.real(old.bound).text
        claim = f"{literal(value.lower)}\n  <= {term}\n  <= {literal(value.upper)}"

        def enclosure() -> Iterator[str]:
            yield from bounds_on_parts(old.bound, values, scope.printer, value.digits)
            yield f"number {bits_for(value.digits)}."

        self.add_proved_by("enclosure", claim, enclosure)
        at_values = specialise(step, dict(values))
        form = Form.SURE if old.form is Form.EQUALITY else old.form
        statement = replace(at_values.statement, form=form)
        goal, facts = Goal(statement, literal(value.safe)), [Fact("fact_1", "derived", old)]
        last = Step("specialise", statement, arguments={"values": values})
        finish = "first [ by_enclosure enclosure fact_1 | {} ]"
        level, claim = finish.format("same_level"), finish.format("conclude fact_1")
        proof = replay.specialise(last, goal, facts, f"{claim}.", level=level)
        self.add(Lemma("instance", str(goal.claim), list(proof)))
        return statement

    def add_witness(self, statement: Statement) -> None:
        try:
            self.add(nonvacuous(statement))
        except NoWitnessError as error:
            self.gaps.append(f"nonvacuous: {error}")
            self.add(NO_EXAMPLE, "NOT CERTIFIED.")


def _unknown_rule(step: Step, goal: Goal, facts: Sequence[Fact]) -> Iterable[str]:
    raise UnprintableError(f"the library has no lemma for the rule {step.rule}")


def _wrapped(remark: str) -> str:
    return fill(remark, 76, subsequent_indent="    ")
