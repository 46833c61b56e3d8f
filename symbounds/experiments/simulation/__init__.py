"""Try to refute a statement by experiment."""

from symbounds.experiments.simulation.results import Counterexample, Result, Simulation
from symbounds.experiments.simulation.running import find_counterexample, simulate

__all__ = ["Counterexample", "Result", "Simulation", "find_counterexample", "simulate"]
