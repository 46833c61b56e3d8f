"""Claims about a sum of squared standard normal variables, however that is written."""

from dataclasses import replace

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import atoms_in
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    SIZE,
    BoundAtom,
    Subject,
    symbol_for,
)
from symbounds.manuscript.recognition.symbols.gaps import coefficient
from symbounds.manuscript.recognition.symbols.written_operators import factors_of

# The sum of the squares in the author's atoms, and their number.
_Squares = tuple[sympy.Expr, sympy.Expr]


def tail_of_squares(
    large: sympy.Expr, small: sympy.Expr, setting: Setting
) -> tuple[Subject, sympy.Expr] | None:
    """For the event `large >= small`: how far a mean of squares is from 1, and on which side."""
    if not setting.context.speaks_of("gaussian_square"):
        return None
    atoms = setting.reader.atoms
    wrapped = large.args[0] if isinstance(large, sympy.Abs) else large - small
    sums = [(atom, _as_squares(atom, setting)) for atom in atoms_in(wrapped, setting)]
    found = [(atom, *each) for atom, each in sums if each]
    if len(found) != 1:
        return None
    atom, total, count = found[0]
    symbol = symbol_for(Node(Kind.CALL, "mean_square", (atom.node,)))
    scale, power = total.as_independent(atom.symbol, as_Add=False)
    linear = sympy.expand(wrapped.subs(power, count * symbol / scale))
    factor = coefficient(linear, symbol)
    if factor is None or factor == 0 or linear.has(atom.symbol):
        return None
    latex = rf"\frac{{{setting.reader.spelled(total)}}}{{{setting.reader.spelled(count)}}}"
    hints = () if count == SIZE else (("m", count),)
    atoms[symbol] = mean = replace(
        atom, symbol=symbol, latex=latex, sorts=("mean_square",), hints=hints
    )
    at_one, side = linear.xreplace({symbol: 1}), 1 if factor.could_extract_minus_sign() else -1
    subject = Subject("mean_square", side * (1 - symbol), mean, side=side, signed=symbol - 1)
    if not isinstance(large, sympy.Abs):
        return subject, sympy.expand(side * at_one / factor)
    both = replace(subject, expr=sympy.Abs(symbol - 1), two_sided=True)
    return (both, sympy.expand(-side * small / factor)) if at_one == 0 else None


def _as_squares(atom: BoundAtom, setting: Setting) -> _Squares | None:
    node = atom.node
    if "squares" in atom.sorts and _is_standard(node.parts[0].parts[0], setting):
        return atom.symbol, atom.hint("m") or SIZE
    if node.is_a(Kind.NAME, "chi") and node.below:
        count = setting.lowered(atom.source, (node.below,))
        return (atom.symbol**2, count[0]) if count else None
    if node.is_a(Kind.CALL, "norm"):
        return _of_a_projection(atom, setting)
    return _by_its_law(atom, setting)


def _is_standard(term: Node, setting: Setting) -> bool:
    """Whether the text makes the term a standard normal variable."""
    context = setting.context
    sentences = context.in_force(notation.CUES["standard_normal"])
    return term.kind is Kind.NAME and any(term.text in context.letters_in(s) for s in sentences)


def _by_its_law(atom: BoundAtom, setting: Setting) -> _Squares | None:
    laws = (law for law in setting.context.facts_in_force("law") if law.about == atom.letter != "")
    law = next(laws, None)
    degrees = law and law.nodes[0].names()[:1] == ["chi"] and law.nodes[0].names()[1:]
    if not law or not degrees or len(degrees) != 1:
        return None
    name = next(inner for inner in law.nodes[0].walk() if inner.is_a(Kind.NAME, degrees[0]))
    is_plain = law.nodes[0].spelled().replace("2", "", 1) == f"chi{degrees[0]}"
    count = setting.lowered(law.source, (name,)) if is_plain else None
    return (atom.symbol, count[0]) if count else None


def _of_a_projection(norm: BoundAtom, setting: Setting) -> _Squares | None:
    r"""If A has k rows of N(0, v) entries, `\|Ax\|^2 / (v \|x\|^2)` is a sum of k squares."""
    *scales, matrix, point = (Node(Kind.NUMBER, "1"),) * 2 + (*_applied(norm.node.parts[0]),)
    is_euclidean = norm.node.below is None or norm.node.below.is_a(Kind.NUMBER, "2")
    is_fixed = point == Node(Kind.NAME, point.text, marks=point.marks) and point.text.islower()
    if not (is_euclidean and is_fixed and matrix.kind is Kind.NAME):
        return None
    described = _rows_and_variance(matrix, setting)
    own = setting.lowered(norm.source, (replace(norm.node, parts=(point,)), *scales))
    if described is None or own is None:
        return None
    (rows, variance), (length, *factors) = described, own
    length = sympy.S.One if _is_a_unit(length, setting) else length
    return (norm.symbol / (length * sympy.Mul(*factors))) ** 2 / variance, rows


def _applied(image: Node) -> list[Node]:
    """The factors of `c A x`, where `A(x)` is a product too."""
    *others, last = factors_of(image)
    return [*others, *(last.parts if len(last.arguments) == 1 else (last,))]


def _is_a_unit(length: sympy.Expr, setting: Setting) -> bool:
    """Whether the claim leaves out the length of a point that the text makes 1."""
    is_said = setting.context.mentions("unit_vector")
    return is_said and length not in setting.reader.met


def _rows_and_variance(matrix: Node, setting: Setting) -> tuple[sympy.Expr, ...] | None:
    """Those of a matrix with centred normal entries, from the sentences that name it."""
    context = setting.context
    naming = context.in_force(notation.CUES["entries"])
    own = [s for s in naming if matrix.text in context.letters_in(s)][:2]
    facts = [fact for sentence in own for fact in context.read.facts(sentence)]
    rows = next((fact for fact in facts if fact.key == "rows" and "times" in fact.source), None)
    law = next((fact for fact in facts if fact.key == "law"), None)
    count = rows and setting.lowered(rows.source, rows.nodes)
    if not count or not context.speaks_of("independent"):
        return None
    if law is None:
        is_standard = any(notation.CUES["standard_normal"].search(s.text) for s in own)
        return (*count, sympy.S.One) if is_standard else None
    is_normal = law.nodes[0].head.is_a(Kind.NAME, "N") and len(law.nodes[0].arguments) == 2
    moments = setting.lowered(law.source, law.nodes[0].arguments) if is_normal else None
    return (*count, moments[1]) if moments and moments[0] == 0 else None
