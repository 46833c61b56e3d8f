"""The values, classes and measuring functions with which a sampler tests a statement."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import sympy
from sympy import Expr, Symbol

from symbounds.catalog.vocabulary import hypotheses as h
from symbounds.core.errors import InputError
from symbounds.core.symbols import fresh, in_order, sum_c2
from symbounds.derivation import inputs
from symbounds.derivation.formula_text import symbol_named
from symbounds.experiments import classes, validation
from symbounds.experiments.simulation.questions import UntestedError, asked
from symbounds.experiments.simulation.sampled.drawing import Sample, Sampler, Statistic, is_function
from symbounds.experiments.simulation.sampled.estimates import Bracket
from symbounds.experiments.simulation.sampled.families import SampledFamily, families_of
from symbounds.experiments.workers import generator
from symbounds.intervals import compiled, exact, substitute
from symbounds.statements.concepts import Concept, Hypothesis, Lemma, Quantity, Use
from symbounds.statements.own import OWN
from symbounds.statements.statement import Statement

OPTIONS = ("quantities", "loss", "size", "holdout", "draws")
MOST_DRAWS = 10**7
# The random streams of a run. What is drawn from one is independent of the others.
FIRST, PILOT, HOLDOUT, TRIALS, SIGNS = range(5)

_SIZE_NAMES = ("m", "n")


@dataclass(frozen=True)
class SamplerSetup:
    """`meanings` also has the quantities that only a lemma speaks of.

    The user measures the `statistics`, and vouches for the `stated` values.
    """

    statement: Statement
    meanings: Mapping[Symbol, Use[Quantity]]
    values: Mapping[Symbol, Expr]
    size: int
    sampler: Sampler
    first: Sample
    families: Mapping[str, SampledFamily]
    statistics: Mapping[Symbol, Statistic]
    stated: Mapping[Symbol, Bracket]
    options: Mapping[str, Any]
    notes: tuple[str, ...]

    def numbers(self, use: Use[Concept]) -> list[float]:
        """The arguments of a concept. One that has no value is NaN, which passes no test."""
        found = (substitute(argument, self.values) for argument in use.arguments)
        return [float(compiled(n).over({}).upper) if n.is_number else math.nan for n in found]

    def assumed(self, family: str, *concepts: Hypothesis) -> Iterator[list[float]]:
        """The arguments of each hypothesis of these kinds about a family."""
        for use in self.statement.hypotheses:
            if use.concept in concepts and use.families[0] == family:
                yield self.numbers(use)

    def option(self, name: str, usual: int) -> int:
        return validation.whole(self.options.get(name, usual), name, least=2, most=MOST_DRAWS)


def setting_of(
    theorem: Statement,
    draw: Any,
    hypotheses: object,
    typed: Mapping[str, Any],
    claim: object,
    drop: Iterable[object],
    seed: int,
) -> SamplerSetup:
    if not callable(draw):
        raise InputError(f"the sampler must be a function draw(rng, size); got {draw!r:.60}")
    if given := [symbol.name for symbol in theorem.given if symbol != sum_c2]:
        raise UntestedError(f"{given[0]} is measured, so simulate before it is given a value")
    names = {symbol.name for symbol in theorem.symbols}
    options = {n: v for n, v in typed.items() if n in OPTIONS and n not in names}
    typed = {n: v for n, v in typed.items() if n not in options} | _named(theorem, options)
    measured = {s.name: typed.pop(s.name) for s in theorem.meanings if _is_measured(s, typed)}
    for name in (name for name, value in typed.items() if is_function(value)):
        raise InputError(f"{name} is no quantity of {theorem.name}, so it takes no function")
    if "m" in typed and "m" not in names and "size" not in options and _is_own(theorem):
        options["size"] = typed.pop("m")
    question = asked(theorem, typed, claim, drop)
    size, notes = _size(theorem, question.fixed, options.get("size"))
    first = Sampler(draw)(generator(seed, FIRST), size)
    families = families_of(question.statement, hypotheses, options.get("loss"), first)
    if supplied := {n: v for n, v in _supplied(theorem, families) if n not in typed}:
        question = asked(theorem, typed | supplied, claim, drop)
        notes += [f"the class gives {name} = {value}" for name, value in supplied.items()]
    statement = question.statement
    values = _complete(statement, question.fixed, question.squared_widths, typed)
    statistics, stated = {}, {}
    for name, value in measured.items():
        concept = statement.meanings[symbol := Symbol(name)].concept
        if is_function(value):
            statistics[symbol] = Statistic(name, value)
        elif concept != OWN and (concept.random or concept.per_member):
            notes.append(f"the sample decides {name}, so your value went unused")
        else:
            stated[symbol] = Bracket.at(float(exact(value, name))).rounded()
    if ranging := in_order(statement.ranging & values.keys()):
        notes.append(f"only one value of {' and '.join(map(str, ranging))} was tried")
    return SamplerSetup(
        statement,
        _with_lemmas(statement),
        values,
        size,
        Sampler(draw, first.layout),
        first,
        families,
        statistics,
        stated,
        options,
        (*question.notes, *notes),
    )


def _is_measured(symbol: Symbol, typed: Mapping[str, Any]) -> bool:
    return symbol.name in typed and symbol != sum_c2


def _is_own(statement: Statement) -> bool:
    """Whether it leaves the size of the sample open."""
    return statement.size == 1 and all(u.concept == OWN for u in statement.meanings.values())


def _named(theorem: Statement, options: Mapping[str, Any]) -> dict[str, Any]:
    quantities = options.get("quantities", {})
    if not isinstance(quantities, Mapping):
        raise InputError('quantities is a dictionary, such as {"A": function_of_the_sample}')
    named = {symbol_named(name).name: value for name, value in quantities.items()}
    known = sorted(symbol.name for symbol in theorem.meanings)
    for name in named.keys() - set(known):
        raise InputError(f"{theorem.name} has no quantity {name}; it has {', '.join(known)}")
    return named


def _size(theorem: Statement, values: Mapping[Symbol, Expr], given: Any) -> tuple[int, list[str]]:
    notes = []
    if not _is_own(theorem):
        if given is not None:
            raise InputError(f"the sample size of {theorem.name} is {theorem.size}, and not size")
        size = theorem.size
    elif given is not None:
        size = inputs.read_expression(given, "size")
    elif len(usual := [s for s in theorem.symbols if s.name in _SIZE_NAMES]) == 1:
        size = usual[0]
        notes.append(f"{size} is taken for the sample size; if it is not, give size=")
    else:
        raise InputError("say how many draws make a sample, as size=100 or size='n'")
    size = substitute(size, values)
    if not size.is_number:
        raise InputError(f"a sampler needs the sample size, so give a value for {size}")
    return validation.whole(size, "the sample size", least=1, most=MOST_DRAWS), notes


def _supplied(
    theorem: Statement, families: Mapping[str, SampledFamily]
) -> Iterator[tuple[str, Any]]:
    """The parameters that a class knows of itself."""
    for use in theorem.hypotheses:
        if not use.families or (family := families.get(use.families[0])) is None:
            continue
        known: dict[str, Any] = {}
        if use.concept in (h.FINITE, h.VC_AT_MOST):
            known = {"N": family.count, "d": family.dimension}
        elif use.concept in (h.LINEAR, h.AFFINE, h.L1_LINEAR, h.KERNEL) and isinstance(
            ball := family.functions, classes.Linear | classes.L1 | classes.Kernel
        ):
            known = {"Lambda": ball.Lambda, "B": ball.B, "n": family.columns}
        for parameter, argument in use.values.items():
            if argument.is_Symbol and known.get(parameter.name) is not None:
                yield argument.name, known[parameter.name]


def _complete(
    statement: Statement,
    fixed: Mapping[Symbol, Expr],
    widths: Expr | None,
    typed: Mapping[str, Any],
) -> dict[Symbol, Expr]:
    """One copy of a union is tested: by default the first."""
    indices = {copies.index: sympy.S.One for copies in statement.unions}
    values = {**{i: v for i, v in indices.items() if i in statement.symbols}, **statement.defaults}
    values |= fixed
    if widths is not None:
        values[sum_c2] = substitute(widths, values)
    needed = statement.symbols - (statement.meanings.keys() - {sum_c2})
    if missing := [s for s in in_order(needed) if s not in values or not values[s].is_number]:
        names = ", ".join("c" if symbol == sum_c2 else symbol.name for symbol in missing)
        raise InputError(f"with a sampler, {statement.name} needs a value for {names}")
    conditions = [*statement.domain.conditions]
    for copies in (each for each in statement.unions if each.index in values):
        conditions.append(sympy.Ge(copies.index, 1, evaluate=False))
        if copies.count is not None:
            conditions.append(sympy.Le(copies.index, copies.count, evaluate=False))
    closed = (each for each in conditions if each.free_symbols <= values.keys())
    inputs.require_met(statement, closed, values, typed)
    return values


def _with_lemmas(statement: Statement) -> dict[Symbol, Use[Quantity]]:
    meanings = {symbol: use for symbol, use in statement.meanings.items() if symbol != sum_c2}
    for use in statement.hypotheses:
        if isinstance(use.concept, Lemma) and quantity_of(use) not in meanings.values():
            name = Symbol(use.concept.quantity.symbol)
            meanings[fresh(name, {*statement.symbols, *meanings})] = quantity_of(use)
    return meanings


def quantity_of(lemma: Use[Any]) -> Use[Quantity]:
    """What a lemma bounds."""
    return replace(lemma, concept=lemma.concept.quantity, arguments=())
