"""LaTeX that an author would paste unedited."""

from symbounds.latex.write.expressions import Notation, expression_latex, relation_latex

__all__ = ["Notation", "expression_latex", "relation_latex"]
