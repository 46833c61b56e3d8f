"""The prover's steps, written out so that Coq follows them without a search."""
