"""The rules that the links of an author's chain use: sums, means, suprema, events and norms."""
