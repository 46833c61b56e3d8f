"""Rules that make a new bound from proved ones, and the `Bound` that users hold."""
