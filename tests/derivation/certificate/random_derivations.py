"""Derivations composed at random from every rule, with values at which to evaluate them."""

import random

import symbounds as sb
from symbounds.catalog import CATALOG

RULES = [
    *("two_sided", "other_tail", "complement", "to_confidence", "to_tail", "isolate"),
    *("rescale(0, M)", "rescale(-1, 1)", "union(3)", "union(K)", "union(weights=1/(2*j^2))"),
    *("over_finite_class", "over_weighted_class", "expectation", "to_empirical"),
    *("excess_risk", "excess_risk(twice)", "uniform_over(rho)", "sum_to_mean", "to_sum"),
    *("to_largest_gap", "to_binary", "to_zero_one", "to_ramp", "drop_labels"),
    *("specialise(m=1000)", "specialise(m=2*k)", "specialise(delta=delta/3)", "rename(m=size)"),
    *("specialise(delta=0.05)", "specialise(emp_risk=0.1)", "assume(m >= 100)"),
    *("simplify", "simplify(absorb)", "simplify(split_roots)", "simplify(split_logs)"),
    *("lemma(emp_rad <= u/sqrt(m), u > 0)", "lemma(growth <= m^3)"),
]
LEMMAS = [
    name for name, entry in CATALOG.items() if entry.left in entry.meanings and not entry.failure
]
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
    "epsilon": "0.07",
    "rho": "1/3",
    "a": 0,
    "b": "3/2",
    "emp_risk": "0.03",
    "weight": "1/64",
    "rad": "0.02",
    "emp_rad": "0.02",
    "c": "1/100",
}


def random_chain(rng):
    """A theorem, and up to four rules or lemmas that the calculator accepts in turn."""
    chain = rng.choice(list(CATALOG))
    for _ in range(rng.randint(1, 4)):
        links = rng.sample(RULES + LEMMAS, 25)
        chain = next(filter(is_accepted, (f"{chain}+{link}" for link in links)), chain)
    return chain


def is_accepted(chain):
    try:
        sb.theorem(chain)
    except sb.SymboundsError:
        return False
    return True


def random_certificates(seed, count):
    """Certificates by chain. Every other one has a value, where the stock values are allowed."""
    rng, certificates = random.Random(seed), {}
    while len(certificates) < count:
        chain = random_chain(rng)
        bound = sb.theorem(chain)
        values = {name: VALUES.get(name, 2) for name in bound.parameters}
        try:
            certificates[chain] = bound.certificate(**values if len(certificates) % 2 else {})
        except sb.SymboundsError:
            certificates[chain] = bound.certificate()
    return certificates
