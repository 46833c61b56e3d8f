"""The theorem of one step, by its rule. Each function gives the claim of its step."""
