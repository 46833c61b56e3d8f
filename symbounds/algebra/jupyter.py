"""How answers show in Jupyter."""

from collections.abc import Iterable, Mapping

import sympy

from symbounds.core.caveats import Caveated
from symbounds.core.symbols import in_order

SIGNS = {"from": r"\ge", "up to": r"\le"}


def displayed(*pieces: str | sympy.Basic, of: Caveated | None = None) -> str:
    """Our own LaTeX and expressions, joined as one formula, with the caveats `of` a result."""
    from symbounds.latex.write import expression_latex, relation_latex
    from symbounds.latex.write.caveat_text import caveat_marks

    def written(piece: str | sympy.Basic) -> str:
        if isinstance(piece, str):
            return piece
        return relation_latex(piece) if piece.is_Relational else expression_latex(piece)

    pieces += tuple(caveat_marks(of) if of else ())
    return rf"$\displaystyle {' '.join(map(written, pieces))}$"


def after(words: str, relations: Iterable[sympy.Basic]) -> list[str | sympy.Basic]:
    """The words and then the relations, or nothing if there are none."""
    pieces = [piece for relation in relations for piece in (r",\ ", relation)]
    return [rf"\quad \text{{{words} }}", *pieces[1:]] if pieces else []


def equations(point: Mapping[sympy.Symbol, sympy.Expr] | None) -> list[sympy.Basic]:
    """A point, as one equation for each symbol."""
    return [sympy.Eq(s, point[s], evaluate=False) for s in in_order(point)] if point else []
