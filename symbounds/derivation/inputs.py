"""What users give: names, values, expressions and conditions, checked at the door."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from typing import Any

import sympy
from sympy.core.relational import Relational

from symbounds.core.arguments import is_many, several
from symbounds.core.domain import Domain
from symbounds.core.errors import AssumptionError, InputError, nearest_hint
from symbounds.core.plain import plain
from symbounds.core.powers import HeldPower
from symbounds.core.symbols import c, in_order, m, sum_c2
from symbounds.core.sympy_binders import BINDERS, parts_of
from symbounds.derivation.formula_text import BINDER_CALL, read_text, reading_of, symbol_named
from symbounds.intervals import (
    UndefinedError,
    as_typed,
    build,
    decide,
    exact,
    is_whole,
    power,
    substitute,
)
from symbounds.intervals.functions import BernoulliKL, BinomialInverse, BinomialSum, KLInverse
from symbounds.statements.statement import Statement

Values = dict[sympy.Symbol, sympy.Expr]

_ORDER_SIGN = re.compile(r"([<>]=?|[≤≥]|\\[lg]eq?(?![a-z]))")
_HYPERBOLIC = [sympy.cosh, sympy.sinh, sympy.tanh]
_NODES = (
    *(sympy.Rational, sympy.NumberSymbol, sympy.Symbol, sympy.Add, sympy.Mul, sympy.Pow),
    *(sympy.exp, sympy.log, sympy.Abs, sympy.Min, sympy.Max, sympy.floor, sympy.ceiling),
    *(sympy.binomial, sympy.factorial, HeldPower, BinomialSum, BinomialInverse, KLInverse),
    *(BernoulliKL, *BINDERS, sympy.Tuple),
)


def parameter_names(statement: Statement) -> tuple[str, ...]:
    """The names of the values that an evaluation needs."""
    return tuple("c" if symbol == sum_c2 else symbol.name for symbol in statement.inputs)


def settable(statement: Statement) -> dict[str, sympy.Symbol]:
    """Every symbol that can be given a value."""
    bounded = statement.left.free_symbols & set(statement.meanings)
    closed = (bounded - set(statement.inputs)) | set(statement.given)
    return {symbol.name: symbol for symbol in in_order(statement.symbols - closed)}


def allowed(statement: Statement) -> Domain:
    """The domain, with the signs that Coq's types and a sum of squared widths leave unsaid."""
    signs = list(count_conditions(statement))
    if sum_c2 in statement.given and c in statement.inputs:
        signs.append(sympy.Gt(c, 0, evaluate=False))
    return statement.domain.given(*signs)


def count_conditions(statement: Statement) -> tuple[Relational, ...]:
    """The signs that counts and the sample size have, where the statement does not say."""
    return _unstated_signs(statement.size, statement.inputs, statement.naturals, statement.domain)


@lru_cache(maxsize=1024)
def _unstated_signs(
    size: sympy.Expr,
    inputs: tuple[sympy.Symbol, ...],
    naturals: frozenset[sympy.Symbol],
    domain: Domain,
) -> tuple[Relational, ...]:
    """No count is negative, and a sample has a point unless the statement admits an empty one."""
    orders = (each for each in domain.conditions if each.rel_op not in ("==", "!="))
    bounded = {each.gts for each in orders if each.lts.is_nonnegative}
    counts = in_order(naturals.intersection(inputs) - bounded - {size})
    signs = tuple(sympy.Ge(count, 0, evaluate=False) for count in counts)
    stated = (sympy.Ge(size, least, evaluate=False) for least in (0, 1))
    if size == 0 or size.free_symbols - {*inputs} or any(s in domain.conditions for s in stated):
        return signs
    return (sympy.Ge(size, 1, evaluate=False), *signs)


def find_symbol(statement: Statement, name: object, known: Mapping[str, Any]) -> Any:
    """What `known` has under a name that the user typed."""
    text = name.name if isinstance(name, sympy.Symbol) else str(name)
    if text not in known:
        names = ", ".join(parameter_names(statement)) or "no values"
        hint = nearest_hint(text, known) or f"; it takes {names}"
        raise InputError(f"{statement.name} has no parameter {as_typed(text)}{hint}")
    return known[text]


def share_out(
    statements: Sequence[Statement], values: Mapping[str, object]
) -> list[dict[str, Any]]:
    """For each statement, the values that it takes. One that none takes is refused."""
    names = [{*settable(statement), *parameter_names(statement)} for statement in statements]
    for name in values.keys() - set().union(*names):
        owners = " and ".join(statement.name for statement in statements)
        verb, known = "have" if len(statements) > 1 else "has", set().union(*names)
        hint = nearest_hint(name, known) or f"; the names are {', '.join(sorted(known))}"
        raise InputError(f"{owners} {verb} no parameter {as_typed(name)}{hint}")
    return [{name: value for name, value in values.items() if name in own} for own in names]


def read_values(
    statement: Statement, known: Mapping[str, sympy.Symbol], typed: Mapping[str, object]
) -> Values:
    """Exact numbers for the named symbols, with the widths `c` turned into their sum of squares."""
    has_widths = "c" in typed and "sum_c2" in known
    values, formulas = {}, {}
    for name, value in typed.items():
        if not (has_widths and name == "c"):
            symbol = known[name] if name in known else find_symbol(statement, name, known)
            if type(value) not in (int, float) and _has_binder(value):
                formulas[symbol] = read_expression(value, name)
            else:
                values[symbol] = exact(value, name)
    # The ends of a sum or an integral are often other parameters.
    values |= {s: exact(substitute(formula, values), s.name) for s, formula in formulas.items()}
    for symbol in statement.counts.intersection(values):
        if not is_whole(values[symbol]):
            got = as_typed(typed[symbol.name])
            raise InputError(f"{symbol} must be a whole number; got {symbol} = {got}")
    if has_widths:
        if sum_c2 in values:
            raise InputError("give the widths c or their sum of squares sum_c2, not both")
        values[sum_c2] = _squared_widths(statement, typed, values.get(m, statement.size))
    signs = (each for each in count_conditions(statement) if each.free_symbols <= values.keys())
    require_met(statement, signs, values, typed)
    return values


def _has_binder(value: object) -> bool:
    if isinstance(value, str):
        return "(" in value and BINDER_CALL.search(value) is not None
    return isinstance(value, sympy.Expr) and bool(value.args and value.has(*BINDERS))


def listed_widths(given: Any) -> list[sympy.Expr] | None:
    """The widths of a list such as `0.1,0.2`, or None if one number was given."""
    if isinstance(given, str) and "," in given:
        given = given.strip("[] ").rstrip(",").split(",")
    if isinstance(given, Set | Mapping):
        raise InputError(f"the widths c are a list; a {type(given).__name__} drops equal ones")
    return [exact(item, "c") for item in given] if is_many(given) else None


def _squared_widths(statement: Statement, typed: Mapping[str, object], size: Any) -> sympy.Expr:
    listed = listed_widths(typed["c"])
    is_list = listed is not None
    widths = [exact(typed["c"], "c")] if listed is None else listed
    signs = (decide(sympy.Ge(width, 0, evaluate=False), {}) for width in widths)
    if not all(signs) or not any(widths):
        raise AssumptionError(
            f"{statement.name} needs widths c >= 0, not all 0; got c = {as_typed(typed['c'])}"
        )
    if size.is_number and not decide(sympy.Ge(size, 1, evaluate=False), {}):
        raise AssumptionError(f"{statement.name} needs m >= 1; got m = {plain(size)}")
    if is_list and size.is_number and size != len(widths):
        raise InputError(f"c lists {len(widths)} widths, but m = {plain(size)}")
    squares = build(sympy.Add, *(power(width, sympy.Integer(2)) for width in widths))
    return squares if is_list else build(sympy.Mul, size, squares)


def require_met(
    statement: Statement, relations: Iterable[Relational], values: Values, typed: Mapping[str, Any]
) -> None:
    """Refuse values at which a relation is not certainly true."""
    for relation in relations:
        try:
            truth = decide(relation, values)
        except UndefinedError:
            truth = False
        if not truth:
            raise AssumptionError(_unmet(statement, relation, values, typed, truth is None))


def _unmet(
    statement: Statement,
    relation: Relational,
    values: Values,
    typed: Mapping[str, Any],
    open_: bool,
) -> str:
    symbols = dict.fromkeys(s for side in relation.args for s in in_order(side.free_symbols))
    shown = {s: as_typed(typed.get(s.name, values[s])) for s in symbols}
    notes = {s: " (the default)" * (s.name not in typed and s in statement.defaults) for s in shown}
    got = ", ".join(f"{symbol} = {text}{notes[symbol]}" for symbol, text in shown.items())
    doubt = ", which is too close to decide" * open_
    return f"{statement.name} needs {plain(relation)}{doubt}" + (f"; got {got}" if got else "")


def require_all(statement: Statement, values: Values, *, but: Iterable[sympy.Symbol] = ()) -> None:
    """Refuse values that leave out an input."""
    missing = [s for s in statement.inputs if s not in values and s not in set(but)]
    if missing:
        names = ["c" if symbol == sum_c2 else symbol.name for symbol in missing]
        described = (f"{n} ({text})" if (text := statement.description(n)) else n for n in names)
        raise InputError(f"{statement.name} needs a value for {', '.join(described)}")
    if sum_c2 in values and not values[sum_c2].is_number:
        raise InputError(
            f"{statement.name} needs m beside a single width c; for a list of one, write c=0.1,"
        )


def read_expression(given: object, name: str) -> sympy.Expr:
    """An expression from text, a number or SymPy, over plain symbols and exact numbers."""
    if isinstance(given, str):
        return read_text(given, relation=False)
    if not isinstance(given, sympy.Expr) or (given.is_number and not given.has(*BINDERS)):
        return exact(given, name)
    return _adopted(given, name)


def read_condition(given: object) -> Relational:
    """An inequality or equation from text or SymPy."""
    relation = read_text(given, relation=True) if isinstance(given, str) else given
    if relation is sympy.true or relation is sympy.false:
        raise InputError(
            f"SymPy has already reduced this relation to {relation}; to keep it, give it as text or"
            " build it as Le(left, right, evaluate=False)"
        )
    if not isinstance(relation, Relational):
        raise InputError(f"a condition is a relation such as m >= d; got {as_typed(given)}")
    return relation.func(*(_adopted(side, "a condition") for side in relation.args), evaluate=False)


def read_conditions(given: object) -> tuple[Relational, ...]:
    """One condition or several, where `0 < delta < 1` is two."""
    return tuple(map(read_condition, _single_conditions(given)))


def conditions_of_text(given: object) -> tuple[Relational, ...]:
    """What typed relations need to be defined. SymPy forgets that as it simplifies them."""
    texts = (item for item in _single_conditions(given) if isinstance(item, str))
    needed = (c for text in texts for c in reading_of(text, relation=True).conditions)
    return tuple(dict.fromkeys(condition for condition in needed if condition.free_symbols))


def _single_conditions(given: object) -> list[object]:
    """SymPy decides `x > 0` on the spot if x was declared positive."""
    items = (part for item in several(given) for part in _conjuncts(item))
    return [link for item in items if item is not sympy.true for link in _links(item)]


def _conjuncts(item: object) -> Sequence[object]:
    return re.split(r"\sand\s", item) if isinstance(item, str) else [item]


def _links(item: object) -> list[object]:
    pieces = _ORDER_SIGN.split(item) if isinstance(item, str) else []
    return [" ".join(pieces[at : at + 3]) for at in range(0, len(pieces) - 2, 2)] or [item]


def _adopted(expression: sympy.Expr, name: str) -> sympy.Expr:
    numbers = {part: exact(part, name) for part in expression.atoms(sympy.Float)}
    symbols = {symbol: symbol_named(symbol) for symbol in expression.atoms(sympy.Symbol)}
    adopted = expression.xreplace(numbers | symbols)
    if adopted.has(*_HYPERBOLIC):
        adopted = adopted.rewrite(_HYPERBOLIC, sympy.exp)
    for node in sympy.preorder_traversal(adopted):
        if not isinstance(node, _NODES):
            raise InputError(f"{name} holds {type(node).__name__}, which cannot be evaluated")
    return adopted


def with_powers(value: sympy.Expr) -> sympy.Expr:
    """A value with multiples and powers for its sums and products of equal terms."""
    return value.replace(lambda part: isinstance(part, BINDERS), _written_out)


def _written_out(node: sympy.Expr) -> sympy.Expr:
    body, variable, lower, upper = parts_of(node)
    if body.has_free(variable) or isinstance(node, sympy.Integral) or lower != 1:
        return node
    return body * upper if isinstance(node, sympy.Sum) else power(body, upper)
