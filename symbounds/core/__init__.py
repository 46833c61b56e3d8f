"""Symbols, named quantities, assumptions, statements and errors."""
