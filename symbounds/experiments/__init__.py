"""Hypothesis classes, complexity measured on data, and experiments that test bounds."""
