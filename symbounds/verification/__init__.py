"""The tie between the catalogue and the proofs, and the record of what Coq accepted."""
