"""Read LaTeX: text to tokens, to a syntax tree with source spans, to SymPy."""

from symbounds.latex.read.expression import Reading, read_expression, read_relation
from symbounds.latex.read.tree import ReadError

__all__ = ["ReadError", "Reading", "read_expression", "read_relation"]
