"""A formally checked calculator for the bounds of statistical learning theory."""
