"""Figures and tables of bounds against a parameter."""
