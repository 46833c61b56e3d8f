"""A verdict on a claim, with the words, witness and correction that go with it."""

import math
from dataclasses import replace

import sympy

from symbounds.algebra import Answer, Refuted
from symbounds.core.errors import SymboundsError
from symbounds.core.plain import plain
from symbounds.core.symbols import MEANINGS
from symbounds.intervals import substitute
from symbounds.manuscript.findings import Finding, Verdict
from symbounds.manuscript.recognition.search.probes import Probe
from symbounds.manuscript.recognition.verdicts.differences import differences
from symbounds.manuscript.recognition.verdicts.evidence import evidence_of
from symbounds.manuscript.recognition.verdicts.instance import Exact, Instance, Proof
from symbounds.manuscript.recognition.verdicts.writing import Writer

_LIKELY_A_SLIP = 3


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers to as few digits as show that they differ."""
    pairs = [(f"{first:.{digits}g}", f"{second:.{digits}g}") for digits in range(3, 13)]
    ours, theirs = next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
    return "almost 0" if first == 0 else ours, theirs


class Wording:
    """The findings that can be made about one instance."""

    def __init__(self, instance: Instance) -> None:
        self.instance, self.writer = instance, Writer(instance)

    def _finding(self, verdict: Verdict, message: str, *added: sympy.Basic) -> Finding:
        instance = self.instance
        return Finding(
            instance.setting.span,
            verdict,
            "; ".join([message, *instance.claim.notes, *self._readings()]),
            theorem="+".join(instance.template.theorems),
            read_as=self.writer.claim,
            assumptions=self.writer.assumptions(*added),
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
        subject = instance.claim.subject
        if subject.kind == "gap" and subject.true is None and subject.empirical:
            notes.append(f"{subject.empirical.latex} is taken to have mean 0")
        return notes

    def _differences(self) -> str:
        instance = self.instance
        return differences(
            self.writer.theorem, instance.claimed, instance.domain, self.writer.write
        )

    def _point(self, point: Exact) -> dict[str, str]:
        return {self.writer.name(symbol): plain(value) for symbol, value in point.items()}

    def _establish(self) -> None:
        conditions = self.instance.binding.template.statement.domain.conditions
        values = self.instance.bound_symbols
        bound = (c for c in conditions if c.free_symbols <= values.keys())
        self.instance.setting.established[:] = [substitute(c, values) for c in bound]

    def matches(self, proof: Proof) -> Finding:
        self._establish()
        finding = self._finding(Verdict.MATCHES, self.writer.title, *proof.added)
        return replace(finding, evidence=evidence_of(self.instance, proof))

    def weaker(self, proof: Proof, probe: Probe) -> Finding:
        self._establish()
        vacuous = probe.claim >= probe.trivial and self.instance.is_vacuous()
        is_far_looser = probe.claim > _LIKELY_A_SLIP * probe.theorem
        message = f"follows from {self.writer.title}, but is looser: {self._differences()}"
        if vacuous:
            message = f"true but useless, since it is never below its trivial value; it {message}"
        elif math.isfinite(probe.claim):
            claimed, proved = _told_apart(probe.claim, probe.theorem)
            message += f"; at typical values it gives {claimed} and the theorem {proved}"
        return replace(
            self._finding(Verdict.WEAKER, message, *proof.added),
            suggestion=self.writer.corrected if vacuous or is_far_looser else None,
            vacuous=vacuous,
            evidence=evidence_of(self.instance, proof),
        )

    def unsupported(self, witness: Exact, probe: Probe) -> Finding:
        if math.isnan(probe.claim):
            there = "at the witness it is undefined"
        else:
            claimed, proved = _told_apart(probe.claim, probe.theorem)
            there = f"at the witness it gives {claimed} and the theorem {proved}"
        message = f"claims more than {self.writer.title}: {self._differences()}; {there}"
        finding = self._finding(Verdict.UNSUPPORTED, message)
        return replace(finding, witness=self._point(witness), suggestion=self.writer.corrected)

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
        message = (
            f"differs from {self.writer.title}: {self._differences()}; at the witness"
            f" {found.finding}, for {found.story}"
        )
        return replace(finding, verdict=Verdict.FALSE, message=message, witness=witness)

    def backwards(self) -> Finding:
        message = f"this is {self.writer.title} with an inequality sign the wrong way round"
        finding = self._finding(Verdict.UNSUPPORTED, message)
        return replace(finding, suggestion=self.writer.corrected)

    def not_uniform(self, symbol: sympy.Symbol) -> Finding:
        name, better = (
            self.writer.name(self.instance.plain(symbol)),
            self.instance.statement.when_tuned,
        )
        message = (
            f"these are the constants of {self.writer.title}, which holds for one {name} that is"
            " fixed in advance, and not for all at once"
        )
        return self._finding(Verdict.UNSUPPORTED, message + (f"; see {better}" if better else ""))

    def undecided(self, why: Answer | str) -> Finding:
        if isinstance(why, Refuted):
            used = self.instance.claimed.free_symbols | self.instance.theorem.free_symbols
            point = self._point({s: value for s, value in why.witness.items() if s in used})
            where = ", ".join(f"{name} = {value}" for name, value in point.items())
            why = f"it is looser at typical values, but claims more at {where}"
        elif not isinstance(why, str):
            why = "it seems to follow, but no proof was found"
        return self._finding(Verdict.UNDECIDED, f"resembles {self.writer.title}; {why}")
