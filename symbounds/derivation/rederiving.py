"""A bound that was pickled before the kernel existed, derived again so that it has a theorem.

Such a pickle holds the statement after each of the small steps that a rule once took. One rule of
today may cover several of those, so each is tried on earlier statements too, until the formula is
the stored one.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import chain
from operator import methodcaller
from typing import Any, Generic, TypeVar

import sympy

from symbounds.core.errors import SymboundsError, UnsoundStepError
from symbounds.derivation.chain_text import read_chain
from symbounds.derivation.deriving import Deriving
from symbounds.statements.statement import Statement

B = TypeVar("B", bound=Deriving)
_MOST_STEPS_IN_A_RULE = 8
_WITH_LATER_STEPS = ("sum_to_mean", "uniform_over")
_WITHOUT_A_STEP_OF_THEIR_OWN = ("to_empirical", "isolate", "to_confidence", "to_tail")


def rederived(kind: type[B], state: Mapping[str, Any]) -> B:
    """The bound that a pickle's state describes."""
    if state["chain"]:
        return read_chain(kind, state["chain"])
    if (bound := _Replay(kind).of(state["step"])) is None:
        name = vars(state["step"])["statement"].name
        raise UnsoundStepError(f"the stored bound {name} could not be derived again")
    return bound


class _Replay(Generic[B]):
    def __init__(self, kind: type[B]) -> None:
        self.kind = kind
        self.of: Callable[[Any], B | None] = cache(self._replayed)

    def _replayed(self, step: Any) -> B | None:
        stored = vars(step)
        for attempt in self._attempts(stored):
            with suppress(SymboundsError):
                if bound := _as_stored(attempt(), stored["statement"]):
                    return bound
        return None

    def _attempts(self, stored: Mapping[str, Any]) -> Iterator[Callable[[], B]]:
        statement, premises = stored["statement"], stored["premises"]
        if stored["rule"] == "theorem":
            yield lambda: self.kind.from_theorem(stored["arguments"]["name"])
        elif stored["rule"] == "lemma":
            yield lambda: self._lemma(statement)
        elif stored["rule"] == "best_of":
            parts = list(filter(None, map(self.of, premises)))
            yield from [lambda: self.kind.least_of(parts)] * (len(parts) == len(premises))
        else:
            begun = (vars(step) for step in _before(premises[0]) if step.rule in _WITH_LATER_STEPS)
            rules = chain(
                chain.from_iterable(map(self._rules, (stored, *begun))),
                map(methodcaller, _WITHOUT_A_STEP_OF_THEIR_OWN),
            )
            for rule in rules:
                for earlier in filter(None, map(self.of, _before(premises[0]))):
                    yield lambda rule=rule, earlier=earlier: rule(earlier)  # type: ignore[misc]

    def _lemma(self, statement: Statement) -> B:
        (use,) = statement.hypotheses
        quantity = sympy.Symbol(use.concept.name.split(":")[2])
        return self.kind.from_lemma(
            sympy.Le(quantity, statement.bound, evaluate=False),
            assuming=statement.conditions,
            name=statement.name,
            failure=statement.failure,
        )

    def _rules(self, stored: Mapping[str, Any]) -> Iterator[Callable[[B], B]]:
        """The calls that may end in a stored step."""
        given, statement = stored["arguments"], stored["statement"]
        match stored["rule"]:
            case "substitute" | "discharge":
                for lemma in filter(None, map(self.of, _before(stored["premises"][1]))):
                    if "symbol" in given:
                        yield methodcaller("using", lemma, quantity=given["symbol"].name)
                    yield methodcaller("using", lemma)
            case "specialise":
                yield methodcaller("substitute", **_by_name(given["values"]))
            case "rename":
                yield lambda bound: _renamed(bound, given["symbols"])
            case "assume":
                yield methodcaller("assume", *given["conditions"])
            case "weaken":
                yield methodcaller("weaken", statement.bound)
            case "rearrange":
                yield methodcaller("shift", given["term"])
            case "rescale":
                yield methodcaller("rescale", given["lower"], given["upper"])
            case "to_confidence":
                yield methodcaller("to_confidence")
                yield methodcaller("to_confidence", statement.bound)
            case "uniform_over":
                yield methodcaller("uniform_over", given["symbol"].name, given["top"].name)
            case "union_of_copies" if "series" in given:
                yield methodcaller("union", weights=given["share"])
            case "union_of_copies":
                yield methodcaller("union", 1 / given["share"])
            case "union_over_class":
                yield methodcaller(f"over_{'weighted' if given['weighted'] else 'finite'}_class")
            case "excess_risk_direct" | "excess_risk_twice":
                yield methodcaller("excess_risk", stored["rule"].rpartition("_")[2])
            case rule if rule in self.kind.rule_names():
                yield methodcaller(rule)


def _before(step: Any) -> Iterator[Any]:
    """A stored step, and those that led to it, latest first."""
    for _ in range(_MOST_STEPS_IN_A_RULE):
        yield step
        if not step.premises:
            return
        step = step.premises[0]


def _by_name(values: Mapping[sympy.Symbol, Any]) -> dict[str, Any]:
    return {symbol.name: value for symbol, value in values.items()}


def _renamed(bound: B, names: Mapping[sympy.Symbol, sympy.Symbol]) -> B:
    present = {old: new for old, new in names.items() if old in bound.step.statement.symbols}
    return bound.rename(**_by_name(present)) if present else bound


def _as_stored(bound: B, stored: Statement) -> B | None:
    """The bound, if it has the stored formula or is proved equal to that."""
    ours = bound.step.statement
    # Some quantities on the left have been renamed since.
    is_comparable = ours.left.free_symbols == stored.left.free_symbols
    is_other = is_comparable and ours.left.doit() != stored.left.doit()
    if is_other or (ours.failure, ours.threshold) != (stored.failure, stored.threshold):
        return None
    if ours.bound == stored.bound:
        return bound
    restated = bound.weaken(stored.bound)
    return restated if restated.step.arguments.get("equal") else None
