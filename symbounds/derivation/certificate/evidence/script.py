"""The lines of a Coq proof. Only those that the last one rests on are written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_NAME = re.compile(r"\b(?:line|atom)\d+")


@dataclass(frozen=True)
class _ProofLine:
    tactic: str
    uses: frozenset[str]
    # The suppositions and variables, still open, on which it depends.
    needs: frozenset[str]
    binders: tuple[str, ...] = ()
    last: str = ""


class Script:
    """Each method gives the name of what it adds. A line uses the lines that its text names.

    `is_plain` holds until a step needs more than the ranges that are given outright.
    """

    def __init__(self) -> None:
        self._lines: dict[str, _ProofLine] = {}
        self._known: dict[str, str] = {}
        self.is_plain = True

    def fact(self, statement: str, tactic: str) -> str:
        if statement in self._known:
            return self._known[statement]
        name = self._next("line")
        self._add(name, f"assert ({name} : {statement}) by ({tactic})")
        if not self._lines[name].needs:
            self._known[statement] = name
        return name

    def exact(self, statement: str, proof: str) -> str:
        return self.fact(statement, f"exact {proof}")

    def linear(self, statement: str, *facts: str) -> str:
        return self.fact(statement, f"by_sum {together(*facts)}")

    def posed(self, proof: str) -> str:
        """A name for a proof term, whose statement Coq works out."""
        if proof not in self._known:
            name = self._known[proof] = self._next("line")
            self._add(name, f"pose proof {proof} as {name}")
        return self._known[proof]

    def named(self, value: str) -> str:
        """A variable that equals the value, by the fact `definition(variable)`."""
        if value not in self._known:
            name = self._known[value] = self._next("atom")
            self._add(name, f"destruct (named ({value})) as [{name} {definition(name)}]")
        return self._known[value]

    def binder(self, stem: str = "line") -> str:
        """A supposition, or with the stem `atom` a variable, for `block` to close."""
        name = self._next(stem)
        self._lines[name] = _ProofLine("", frozenset(), frozenset([name]))
        return name

    def block(self, statement: str, binders: tuple[str, ...], last: str) -> str:
        """A statement whose quantifiers and premises are the binders, and whose end is `last`."""
        name = self._next("line")
        self._add(name, f"assert ({name} : {statement})", binders, last)
        return name

    def tactics(self, last: str) -> list[str]:
        """The proof that ends with this term."""
        return list(self._tactics(last, frozenset(), ()))

    def _next(self, stem: str) -> str:
        return f"{stem}{len(self._lines) + 1}"

    def _add(self, name: str, tactic: str, binders: tuple[str, ...] = (), last: str = "") -> None:
        uses = frozenset(_NAME.findall(f"{tactic} {last}")) - {name}
        needs = frozenset[str]().union(*(self._lines[used].needs for used in uses))
        self._lines[name] = _ProofLine(tactic, uses, needs - set(binders), binders, last)

    def _tactics(self, last: str, opened: frozenset[str], new: tuple[str, ...]) -> Iterator[str]:
        used = set(_NAME.findall(last))
        for name, line in reversed(self._lines.items()):
            used |= line.uses if name in used else set()
        for name, line in self._lines.items():
            is_here = line.needs <= opened and (not new or not line.needs.isdisjoint(new))
            if name in used and is_here and line.binders:
                inner = self._tactics(line.last, opened | set(line.binders), line.binders)
                yield f"{line.tactic} by (intros {' '.join(line.binders)}; {'; '.join(inner)})"
            elif name in used and is_here and line.tactic:
                yield line.tactic
        yield f"exact {last}"


def definition(variable: str) -> str:
    return f"{variable}_is"


def together(*facts: str) -> str:
    """One proof of all the facts."""
    first, *rest = dict.fromkeys(facts or ("Logic.I",))
    return f"(conj {first} {together(*rest)})" if rest else first
