"""The quantities and structural assumptions that theorems are stated in."""
