"""The normal form in which the prover works, and what is known of its atoms."""
