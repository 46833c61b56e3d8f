"""Derivations composed at random from every rule, with values at which to evaluate them.

The links are chosen to provoke: they put quantities and bound names where parameters stood.
"""

import random

from sympy import Symbol

import symbounds as sb
from symbounds.catalog import CATALOG
from symbounds.core.plain import plain
from symbounds.terms.substitution import IllFormedError

RULES = [
    *("two_sided", "other_tail", "complement", "to_confidence", "to_tail", "isolate"),
    *("rescale(0, M)", "rescale(-1, 1)", "rescale(0, 1/100)", "union(3)", "union(K)", "union(T)"),
    *("union(weights=1/(2*j^2))", "union(over=m, weights=1/(m*(m+1)))"),
    *("over_finite_class", "over_weighted_class", "expectation", "to_empirical"),
    *("excess_risk", "excess_risk(twice)", "uniform_over(rho)", "sum_to_mean", "to_sum"),
    *("to_largest_gap", "to_binary", "to_zero_one", "to_ramp", "drop_labels", "to_bounded"),
    *("entropy(A^2/u^2)", "entropy(n*log(1 + 2/u))"),
    *("specialise(m=1000)", "specialise(m=2*k)", "specialise(delta=delta/3)", "rename(m=size)"),
    *("specialise(delta=0.05)", "specialise(emp_risk=0.1)", "assume(m >= 100)"),
    *("simplify", "simplify(absorb)", "simplify(split_roots)", "simplify(split_logs)"),
    *("lemma(emp_rad <= u/sqrt(m), u > 0)", "lemma(growth <= m^3)"),
    "lemma(rad <= 1/(m*eta), failure=eta)",
]
LEMMAS = [
    name for name, entry in CATALOG.items() if entry.left in entry.meanings and not entry.failure
]
BOUND_NAMES = ["s", "i", "j", "h", "H", "rho", "risk", "emp_risk", "rad", "growth", "delta", "last"]
VALUES = {
    "m": 5000,
    "size": 5000,
    "k": 700,
    "d": 7,
    "n": 4,
    "N": 12,
    "K": 3,
    "j": 2,
    "growth": 99,
    "errors": 11,
    "delta": "1/30",
    "eta": "1/30",
    "epsilon": "0.07",
    "rho": "1/3",
    "a": 0,
    "b": "3/2",
    "emp_risk": "0.03",
    "weight": "1/64",
    "rad": "0.02",
    "emp_rad": "0.02",
    "c": "1/100",
    **dict.fromkeys(("mu", "gamma", "p", "emp_variance", "C"), "1/8"),
}


def provoking_links(rng, bound):
    """Links about the bound's own symbols, whether parameters, quantities or indices."""
    statement = bound.statement
    names = sorted(symbol.name for symbol in statement.symbols | statement.ranging)
    one, other, third = (rng.choice(names) for _ in range(3))
    return [
        f"specialise({one}={other})",
        f"specialise({one}={rng.choice([f'{other}/2', f'{other}+{third}', f'2*{other}', '2'])})",
        f"rename({one}={rng.choice(BOUND_NAMES)})",
        f"assume({one} <= {rng.choice([other, f'2*{other}', '3'])})",
        f"weaken({plain(statement.bound)} + {rng.choice([f'{one}^2', one, '1/m'])})",
        f"weaken({plain(statement.bound.xreplace({Symbol(one): Symbol(other)}))})",
    ]


def random_chain(rng):
    """A theorem, and up to five rules or lemmas that the calculator accepts in turn."""
    chain = rng.choice(list(CATALOG))
    for _ in range(rng.randint(1, 5)):
        links = rng.sample(RULES + LEMMAS, 25)
        if rng.random() < 0.5:
            links = [*rng.sample(provoking_links(rng, sb.theorem(chain)), 4), *links]
        chain = next(filter(is_accepted, (f"{chain}+{link}" for link in links)), chain)
    return chain


def is_accepted(chain):
    """A refusal in the kernel's words, and not the user's, is a fault."""
    try:
        sb.theorem(chain)
    except IllFormedError as error:
        raise AssertionError(f"{chain}: {error}") from error
    except sb.SymboundsError:
        return False
    return True


def certificate_of(chain, with_value):
    """With a value, if the stock values are allowed."""
    bound = sb.theorem(chain)
    values = {name: VALUES.get(name, 2) for name in bound.parameters}
    try:
        bound.evaluate(**values)
    except sb.SymboundsError:
        return bound.certificate()
    return bound.certificate(**values if with_value else {})


def random_chains(seed, count):
    rng, chains = random.Random(seed), {}
    while len(chains) < count:
        chains[random_chain(rng)] = None
    return list(chains)
