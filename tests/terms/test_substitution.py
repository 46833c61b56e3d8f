"""Bound names do not matter, nothing is captured, and building never simplifies."""

import pickle
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from symbounds.terms.binders import FORMULA, SUM
from symbounds.terms.definedness import conditions_of
from symbounds.terms.from_sympy import term_of
from symbounds.terms.logic import for_all
from symbounds.terms.printing import Printer
from symbounds.terms.real_functions import LOG, SQRT
from symbounds.terms.sorts import match, sort_of
from symbounds.terms.substitution import IllFormedError, abstract, apply, substitute
from symbounds.terms.sympy_view import View, is_formula
from symbounds.terms.tree import ADD, DIFFERENT, MULTIPLY, REAL, Number, Variable

x, y, z = VARIABLES = [Variable(name, REAL) for name in "xyz"]
f = Variable("f", FORMULA)
seeded = settings(max_examples=100, derandomize=True, database=None, deadline=None)

# A recipe names its bound variables, and so has a meaning of its own to compare with.
names = st.sampled_from(VARIABLES)
recipes = st.recursive(
    names | st.integers(0, 3),
    lambda inner: st.tuples(st.sampled_from("+*"), inner, inner) | st.tuples(names, inner),
    max_leaves=8,
)


def built(recipe):
    if not isinstance(recipe, tuple):
        return Number(recipe) if isinstance(recipe, int) else recipe
    if len(recipe) == 2:
        return SUM(abstract(recipe[0], built(recipe[1])), 1, 2)
    return {"+": ADD, "*": MULTIPLY}[recipe[0]](*map(built, recipe[1:]))


def meaning(recipe, point):
    if not isinstance(recipe, tuple):
        return recipe if isinstance(recipe, int) else point[recipe]
    if len(recipe) == 2:
        return sum(meaning(recipe[1], {**point, recipe[0]: k}) for k in (1, 2))
    left, right = (meaning(part, point) for part in recipe[1:])
    return left + right if recipe[0] == "+" else left * right


@seeded
@given(recipes, recipes, names)
def test_substituting_a_term_is_substituting_its_value(outer, inner, variable):
    point = {x: Fraction(2, 3), y: Fraction(5), z: Fraction(-7, 2)}
    view = View(sees=is_formula)
    symbols = {view.symbol(v): sympy.Rational(value) for v, value in point.items()}
    shown = view.expression(substitute(built(outer), {variable: built(inner)}))
    expected = meaning(outer, {**point, variable: meaning(inner, point)})
    assert shown.subs(symbols).doit() == expected


@seeded
@given(recipes, names)
def test_a_function_at_its_own_variable_is_its_body(recipe, variable):
    term = built(recipe)
    assert apply(abstract(variable, term), variable) == term == pickle.loads(pickle.dumps(term))


def test_terms_that_differ_in_bound_names_are_equal():
    assert for_all([x], x <= z) == for_all([y], y <= z) != for_all([z], z <= z)


def test_a_bound_name_gives_way_when_it_is_printed():
    captured = substitute(for_all([x], x <= y), {y: x + 1})
    assert Printer("text").write(captured) == "for all x_2, x_2 <= x + 1"


def test_a_quotient_of_equals_still_needs_its_divisor():
    assert conditions_of([x / x]) == [DIFFERENT(x, 0)]
    assert conditions_of([SQRT(LOG(x))]) == [x > 0, LOG(x) >= 0]


def test_a_pattern_variable_outside_a_binder_cannot_take_the_bound_variable():
    assert match(for_all([x], x <= y), for_all([x], x <= z + 1))[y] == z + 1
    assert match(for_all([x], x <= y), for_all([x], x <= x + 1)) is None
    assert match(for_all([x], x <= f(x)), for_all([z], z <= z + 1))[f] == abstract(y, y + 1)


def test_a_term_of_the_wrong_sort_is_refused():
    with pytest.raises(IllFormedError):
        sort_of((x <= y) + z)


def test_a_sum_over_a_name_that_also_stands_outside_keeps_the_two_apart():
    i = sympy.Symbol("i")
    term = term_of(sympy.Sum(i**2, (i, 1, i)), lambda symbol: Variable(symbol.name, REAL))
    assert View(sees=is_formula).expression(term).subs(i, 3).doit() == 1 + 4 + 9
