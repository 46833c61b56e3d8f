"""The experiments, written from the definitions and never from a bound."""

from symbounds.experiments.worlds import (
    box_worlds,
    coins,
    cover_worlds,
    frequencies,
    geometry,
    light_tail_worlds,
    martingale_worlds,
    network_worlds,
    sets,
    vector_worlds,
    worst_laws,
)

_MODULES = (
    *(coins, worst_laws, light_tail_worlds, martingale_worlds, frequencies),
    *(sets, box_worlds, geometry, vector_worlds, cover_worlds, network_worlds),
)
EXPERIMENTS = {
    experiment.name: experiment for module in _MODULES for experiment in module.EXPERIMENTS
}
