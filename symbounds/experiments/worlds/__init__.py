"""The experiments, written from the definitions and never from a bound."""

from symbounds.experiments.worlds import coins, geometry, sets, vectors

EXPERIMENTS = {
    experiment.name: experiment
    for module in (coins, sets, geometry, vectors)
    for experiment in module.EXPERIMENTS
}
