"""Try to refute a statement by experiment."""

from symbounds.experiments.simulation.running import find_counterexample, simulate
from symbounds.experiments.simulation.simulation_results import Counterexample, Result, Simulation

__all__ = ["Counterexample", "Result", "Simulation", "find_counterexample", "simulate"]
