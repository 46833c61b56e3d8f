"""Read LaTeX: text to tokens, to a syntax tree with source spans, to SymPy."""

from symbounds.latex.read.expression import ReadExpression, read_expression, read_relation
from symbounds.latex.read.syntax_tree import ReadError

__all__ = ["ReadError", "ReadExpression", "read_expression", "read_relation"]
