"""A link of a chain as a claim on a deviation or a quantity."""
