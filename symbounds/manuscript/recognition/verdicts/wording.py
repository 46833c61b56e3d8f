"""A verdict on a claim: a headline, with the details, witness and correction that go with it."""

import math
from dataclasses import replace

import sympy
from sympy.core.relational import Relational

from symbounds.algebra import Answer, Refuted
from symbounds.catalog.cues import USUAL_CHAINS
from symbounds.core.errors import SymboundsError
from symbounds.core.plain import plain
from symbounds.core.symbols import MEANINGS, a, b
from symbounds.manuscript.findings import ACCEPTED, Finding, Verdict
from symbounds.manuscript.recognition.search.typical_points import Probe
from symbounds.manuscript.recognition.verdicts.author_symbols import Writer
from symbounds.manuscript.recognition.verdicts.differences import differences
from symbounds.manuscript.recognition.verdicts.evidence import evidence_of
from symbounds.manuscript.recognition.verdicts.hypothesis_status import Hypotheses, Support
from symbounds.manuscript.recognition.verdicts.instance import Exact, Instance, ProvedRelation
from symbounds.manuscript.recognition.verdicts.repairs import Repair, Repairs

_LIKELY_A_SLIP = 3


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers to as few digits as show that they differ."""
    pairs = [(f"{first:.{digits}g}", f"{second:.{digits}g}") for digits in range(3, 13)]
    ours, theirs = next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
    return "almost 0" if first == 0 else ours, theirs


def _entries(chain: str) -> list[str]:
    """A usual chain goes by the name of its theorem."""
    return chain.split("+")[:1] if chain in USUAL_CHAINS else [chain]


class Wording:
    """The findings that can be made about one instance."""

    def __init__(self, instance: Instance) -> None:
        self.instance, self.writer = instance, Writer(instance)

    def _finding(
        self, verdict: Verdict, message: str, *details: str, added: tuple[Relational, ...] = ()
    ) -> Finding:
        instance, hypotheses = self.instance, Hypotheses(self.writer, added)
        obstacle = hypotheses.obstacle if verdict in ACCEPTED else None
        if obstacle:
            is_unread = obstacle.status is Support.UNREAD
            why = "we cannot read what the text says of" if is_unread else "the text denies"
            verdict, details = Verdict.UNDECIDED, (f"it needs: {obstacle.text}",)
            message = f"resembles {self.writer.title}, but {why} one of its hypotheses"
        guessed = [one.text for one in hypotheses.all if one.status is Support.GUESSED]
        places = [
            place for one in ([obstacle] if obstacle else hypotheses.all) for place in one.places
        ]
        return Finding(
            instance.setting.span,
            verdict,
            message,
            theorem="+".join(
                name for chain in instance.template.theorems for name in _entries(chain)
            ),
            read_as=self.writer.claim,
            assumptions=tuple(one.text for one in hypotheses.all),
            details=(*details, *instance.claim.notes, *self._readings()),
            guessed=(*guessed, *self._guessed_subject()) if verdict in ACCEPTED else (),
            uses=tuple(dict.fromkeys([*places, *instance.definitions])),
        )

    def _readings(self) -> list[str]:
        """The choices that the text left to us."""
        instance, write = self.instance, self.writer.write
        notes = []
        for option in instance.binding.options:
            values = {symbol.name: write(instance.plain(value)) for symbol, value in option.values}
            if option.last_resort:
                notes.append(f"{', '.join(values.values())} is taken as the empirical complexity")
            elif values.keys() == {"a", "b"} and option.cost:
                notes.append(f"the range is taken to be [{values['a']}, {values['b']}]")
            elif (
                option.cost
                and not (option.lost or option.doubt)
                and not option.values[0][1].is_Symbol
            ):
                notes += [
                    f"{MEANINGS.get(name, name)} is taken to be {text}"
                    for name, text in values.items()
                ]
        return notes

    def _guessed_subject(self) -> list[str]:
        claim, context = self.instance.claim, self.instance.setting.context
        subject = claim.subject
        is_lone = subject.kind == "gap" and subject.true is None
        is_lone = is_lone and not subject.is_signed_sum and subject.limit is None
        guesses = [atom.presumes for atom in subject.atoms if atom.presumes]
        guesses += (
            [f"{subject.empirical.latex} has mean 0"] if is_lone and subject.empirical else []
        )
        return [] if context.speaks_of("centred") else guesses

    def _differences(self) -> list[str]:
        instance = self.instance
        return differences(
            self.writer.theorem, instance.claimed, instance.domain, self.writer.write
        )

    def _point(self, point: Exact) -> dict[str, str]:
        return {self.writer.name(symbol): plain(value) for symbol, value in point.items()}

    def _accepted(self, finding: Finding, proof: ProvedRelation) -> Finding:
        if finding.verdict not in ACCEPTED:
            return finding
        values = self.instance.bound_symbols
        if a in values and b in values and self.instance.claim.subject.kind == "gap":
            self.instance.setting.established_range[:] = [(values[a], values[b])]
        return replace(finding, evidence=evidence_of(self.instance, proof))

    def _repair(self, probes: list[Probe]) -> Repair:
        """The smallest edit, or else the theorem in our own writing."""
        difference, source = Repairs(self.writer, probes).smallest() or ("", None)
        return Repair(difference, source or self.writer.corrected)

    def matches(self, proof: ProvedRelation) -> Finding:
        verdict, message = Verdict.MATCHES, self.writer.title
        if self.instance.template.is_loosened:
            verdict, message = Verdict.WEAKER, f"{message}, in a usual looser form"
        finding = self._finding(verdict, message, added=proof.added)
        return self._accepted(finding, proof)

    def weaker(self, proof: ProvedRelation, probes: list[Probe]) -> Finding:
        probe, details = probes[0], self._differences()
        vacuous = probe.claim >= probe.trivial and self.instance.is_vacuous()
        is_a_slip = vacuous or probe.claim > _LIKELY_A_SLIP * probe.theorem
        difference, source = self._repair(probes) if is_a_slip else ("", None)
        message = f"follows from {self.writer.title}, but is looser"
        if vacuous:
            details.insert(0, f"it {message}")
            message = "true but useless, since it is never below its trivial value"
        elif math.isfinite(probe.claim):
            claimed, proved = _told_apart(probe.claim, probe.theorem)
            details.append(f"at typical values it gives {claimed} and the theorem {proved}")
        message += f": {difference}" * bool(difference)
        finding = self._finding(Verdict.WEAKER, message, *details, added=proof.added)
        if finding.verdict is Verdict.WEAKER:
            finding = replace(finding, suggestion=source, vacuous=vacuous)
        return self._accepted(finding, proof)

    def unsupported(self, witness: Exact, probe: Probe, probes: list[Probe]) -> Finding:
        if math.isnan(probe.claim):
            there = "at the witness it is undefined"
        else:
            claimed, proved = _told_apart(probe.claim, probe.theorem)
            there = f"at the witness it gives {claimed} and the theorem {proved}"
        (difference, source), details = self._repair(probes), self._differences()
        message = f"claims more than {self.writer.title}" + f": {difference}" * bool(difference)
        finding = self._finding(Verdict.UNSUPPORTED, message, *details, there)
        return replace(finding, witness=self._point(witness), suggestion=source)

    def refuted(self, finding: Finding) -> Finding:
        """The finding as `false`, if a distribution meets the hypotheses and breaks the claim."""
        from symbounds.experiments.simulation import find_counterexample

        try:
            found = find_counterexample(self.instance.as_claimed())
        except SymboundsError:
            return finding
        if found is None:
            return finding
        witness = self._point({sympy.Symbol(name): value for name, value in found.values.items()})
        kept = (detail for detail in finding.details if not detail.startswith("at the witness"))
        details = (*kept, f"at the witness {found.finding}, for {found.story}")
        return replace(finding, verdict=Verdict.FALSE, details=details, witness=witness)

    def backwards(self) -> Finding:
        claim = self.instance.claim
        if claim.slip:
            return self._finding(
                Verdict.UNSUPPORTED, f"this is {self.writer.title}, but {claim.slip}"
            )
        message = f"this is {self.writer.title} with an inequality sign the wrong way round"
        source = Repairs(self.writer, []).turned(inside=claim.has_event and not claim.outside)
        finding = self._finding(Verdict.UNSUPPORTED, message)
        return replace(finding, suggestion=source or self.writer.corrected)

    def not_equal(self) -> Finding:
        message = f"this is {self.writer.title}, which gives at most and not equal"
        return self._finding(Verdict.UNSUPPORTED, message)

    def not_uniform(self, symbol: sympy.Symbol) -> Finding:
        name = self.writer.name(self.instance.plain(symbol))
        better = self.instance.statement.when_tuned
        return self._finding(
            Verdict.UNSUPPORTED,
            f"{self.writer.title} holds for one {name} fixed in advance, and not for all at once",
            *[f"see {better}"] * bool(better),
        )

    def undecided(self, why: Answer | str) -> Finding:
        if isinstance(why, Refuted):
            used = self.instance.claimed.free_symbols | self.instance.theorem.free_symbols
            point = self._point({s: value for s, value in why.witness.items() if s in used})
            where = ", ".join(f"{name} = {value}" for name, value in point.items())
            why = f"it is looser at typical values, but claims more at {where}"
        elif not isinstance(why, str):
            why = "it seems to follow, but no proof was found"
        return self._finding(Verdict.UNDECIDED, f"resembles {self.writer.title}; {why}")
