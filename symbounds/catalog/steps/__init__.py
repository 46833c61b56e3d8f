"""The lemmas that the named rules apply. Coq proves each under its name, as it does an entry."""
