"""The theorems that a claim may be. Floats guide this search, and it decides nothing."""
