"""Solve for one parameter, or minimise over it."""
