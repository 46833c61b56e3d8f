"""What the names in a formula stand for."""
