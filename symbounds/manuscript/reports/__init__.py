"""A result as text for a terminal, for GitHub or for a browser."""
