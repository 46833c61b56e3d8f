"""Claims about a sum of squared standard normal variables, however that is written."""

from dataclasses import replace

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.relations import names_in
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import atoms_in
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.symbols import written_norms
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    SIZE,
    BoundAtom,
    Subject,
    symbol_for,
)
from symbounds.manuscript.recognition.symbols.gaps import coefficient, is_negative
from symbounds.manuscript.recognition.symbols.written_laws import as_normal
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
    if power != atom.symbol and not isinstance(large, sympy.Abs):
        wrapped = _squared(wrapped, atom.symbol)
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


def _squared(slack: sympy.Expr, norm: sympy.Symbol) -> sympy.Expr:
    """The event `slack >= 0` about a norm as one about its square, if the threshold is positive."""
    factor, rest = coefficient(slack, norm), slack.xreplace({norm: 0})
    if factor is None or is_negative(factor) == is_negative(rest):
        return slack
    if is_negative(factor):  # below a negative threshold the event is empty
        return rest**2 - (factor * norm) ** 2
    return (factor * norm) ** 2 - rest**2


def _as_squares(atom: BoundAtom, setting: Setting) -> _Squares | None:
    node = atom.node
    if "squares" in atom.sorts and _is_standard(node.parts[0].parts[0], setting):
        return atom.symbol, atom.hint("m") or SIZE
    if node.is_a(Kind.NAME, "chi") and node.below:
        count = setting.lowered(atom.source, (node.below,))
        return (atom.symbol**2, count[0]) if count else None
    if node.is_a(Kind.CALL, "norm"):
        is_euclidean = node.below is None or node.below.is_a(Kind.NUMBER, "2")
        find = _of_a_vector if node.parts[0].kind is Kind.NAME else _of_a_projection
        return find(atom, setting) if is_euclidean else None
    return _by_its_law(atom, setting)


def _is_standard(term: Node, setting: Setting) -> bool:
    """Whether the text makes the term a standard normal variable."""
    context = setting.context
    sentences = context.in_force(notation.CUES["standard_normal"])
    return term.kind is Kind.NAME and any(term.text in context.letters_in(s) for s in sentences)


def _by_its_law(atom: BoundAtom, setting: Setting) -> _Squares | None:
    stated = setting.reader.names.law(atom.node) if atom.letter else None
    if stated is None or len(names := stated[1].names()) != 2:
        return None
    source, law = stated
    degrees = next(inner for inner in law.walk() if inner.is_a(Kind.NAME, names[1]))
    is_plain = law.spelled().replace("2", "", 1) == f"chi{names[1]}"
    count = setting.lowered(source, (degrees,)) if is_plain else None
    return (atom.symbol, count[0]) if count else None


def _of_a_vector(norm: BoundAtom, setting: Setting) -> _Squares | None:
    vector = norm.node.parts[0]
    law = None if set(vector.marks) - {"bold"} else setting.reader.names.law(vector)
    normal = law and as_normal(law[1])
    if not (law and normal and normal.is_centred and normal.dimension):
        return None
    values = setting.lowered(law[0], (normal.variance, normal.dimension))
    return (norm.symbol**2 / values[0], values[1]) if values else None


def _of_a_projection(norm: BoundAtom, setting: Setting) -> _Squares | None:
    r"""If A has k rows of N(0, v) entries, `\|Ax\|^2 / (v \|x\|^2)` is a sum of k squares."""
    *scales, matrix, point = (Node(Kind.NUMBER, "1"),) * 2 + (*_applied(norm.node.parts[0]),)
    reader = setting.reader
    if matrix.kind is not Kind.NAME or not reader.names.is_fixed(point):
        return None
    described, factors = (
        _rows_and_variance(matrix, setting),
        setting.lowered(norm.source, (*scales,)),
    )
    if described is None or factors is None:
        return None
    (rows, variance), length = described, written_norms.length(reader, norm.source, point)
    return (norm.symbol / (length * sympy.Mul(*factors))) ** 2 / variance, rows


def _applied(image: Node) -> list[Node]:
    """The factors of `c A x`, where `A(x)` is a product too."""
    *others, last = factors_of(image)
    return [*others, *(last.parts if len(last.arguments) == 1 else (last,))]


def _rows_and_variance(matrix: Node, setting: Setting) -> tuple[sympy.Expr, ...] | None:
    """Those of a matrix with centred normal entries, from the clauses that name it."""
    context = setting.context
    naming = context.in_force(notation.CUES["entries"])
    own = [s for s in naming if matrix.text in context.letters_in(s)][:2]
    clauses = (each for sentence in own for each in setting_cues.OWN_CLAUSE.split(sentence.text))
    text = " ".join(
        each for each in clauses if matrix.text in names_in(" ".join(each.split("$")[1::2]))
    )
    facts = [
        f for sentence in own for f in context.read.facts(sentence) if f.source.strip() in text
    ]
    rows = next((fact for fact in facts if fact.key == "rows" and "times" in fact.source), None)
    law = next((fact for fact in facts if fact.key == "law"), None)
    count = rows and setting.lowered(rows.source, rows.nodes)
    if not count or not context.speaks_of("independent"):
        return None
    if law is None:
        is_standard = notation.CUES["standard_normal"].search(text)
        return (*count, sympy.S.One) if is_standard else None
    normal = as_normal(law.nodes[0])
    variance = normal and normal.is_centred and setting.lowered(law.source, (normal.variance,))
    return (*count, *variance) if variance else None
