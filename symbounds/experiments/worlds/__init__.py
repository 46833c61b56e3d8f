"""The experiments, written from the definitions and never from a bound."""

from symbounds.experiments.worlds import (
    coins,
    covers,
    frequencies,
    geometry,
    light_tails,
    martingales,
    networks,
    sets,
    vectors,
    worst_laws,
)

_MODULES = (
    *(coins, worst_laws, light_tails, martingales, frequencies),
    *(sets, geometry, vectors, covers, networks),
)
EXPERIMENTS = {
    experiment.name: experiment for module in _MODULES for experiment in module.EXPERIMENTS
}
