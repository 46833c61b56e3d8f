"""Find the deviation in an expression: a true quantity less its estimate, or an excess risk."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

import sympy

from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.symbols.bound_atoms import BoundAtom, Subject, by_name

_OWN_MEAN = 12  # the score of a variable paired with its own expectation
_OBSERVABLE = {"plain", "risk", "weight", "probability", "mean", "gap", "expected_gap", "best"}


@dataclass(frozen=True)
class Split:
    """An expression as `factor * subject + rest`."""

    subject: Subject
    factor: sympy.Expr
    rest: sympy.Expr

    @property
    def is_signed(self) -> bool:
        """Whether the subject is a plain difference, which can be turned around."""
        return self.subject.expr.is_Add or self.subject.true is None

    def turned(self) -> "Split":
        subject = replace(self.subject, expr=-self.subject.expr, side=-self.subject.side)
        return Split(subject, -self.factor, self.rest)


def coefficient(expr: sympy.Expr, symbol: sympy.Symbol) -> sympy.Expr | None:
    """What multiplies the symbol, or None if the expression is not linear in it."""
    if expr == symbol:
        return sympy.S.One
    if not expr.has(symbol):
        return sympy.S.Zero
    inner = [(part, coefficient(part, symbol)) for part in expr.args if part.has(symbol)]
    if any(factor is None for _, factor in inner):
        return None
    if expr.is_Add:
        return sympy.Add(*(factor for _, factor in inner))
    if expr.is_Mul and len(inner) == 1:
        return sympy.Mul(*(part for part in expr.args if part != inner[0][0]), inner[0][1])
    return None


def is_negative(expr: sympy.Expr) -> bool:
    """Whether every term has a minus sign. Symbols in these formulas are positive."""
    return all(term.as_coeff_Mul()[0] < 0 for term in sympy.Add.make_args(expr))


def split_gap(
    expr: sympy.Expr,
    atoms: Mapping[sympy.Symbol, BoundAtom],
    *,
    enclosed: bool,
    excluded: Collection[sympy.Symbol] = (),
) -> Split | None:
    """The likeliest deviation in `expr`. One `enclosed` in an event or in bars needs less sign."""
    present = [atoms[s] for s in by_name(expr.free_symbols) if s in atoms]
    observable = (atom for atom in present if not atom.sorts or _OBSERVABLE & set(atom.sorts))
    seen = [atom for atom in observable if atom.symbol not in excluded]
    if len(seen) > 12:
        return None
    factors = {atom: coefficient(expr, atom.symbol) for atom in seen}
    if split := _with_mean_in_a_root(expr, atoms, factors, enclosed):
        return split
    pairs = [found for pair in combinations(seen, 2) for found in _pair(pair, factors, enclosed)]
    best = max(pairs, key=lambda found: found[0], default=None)
    wrapped = [atom for atom in seen if atom.subject and factors[atom] is not None]
    if (
        len(wrapped) == 1
        and (inner := wrapped[0].subject)
        and (best is None or best[0] < _OWN_MEAN)
    ):
        atom = wrapped[0]
        subject = replace(inner, expr=atom.symbol)
        return Split(subject, factors[atom], expr.xreplace({atom.symbol: 0}))
    if best is not None:
        _, subject, factor = best
        linear = {a.symbol: 0 for a in subject.atoms if _matches(a, subject, factor, factors)}
        rest = expr.xreplace(linear) - factor * subject.expr.xreplace(linear)
        return Split(subject, factor, rest)
    if any(atom.empiricality < -1 and "risk" not in atom.sorts for atom in present):
        return None  # a mean is there, but not as the centre of the deviation
    return _lone(expr, [atom for atom in seen if factors[atom] is not None], factors, enclosed)


def _with_mean_in_a_root(
    expr: sympy.Expr,
    atoms: Mapping[sympy.Symbol, BoundAtom],
    factors: Mapping[BoundAtom, sympy.Expr | None],
    enclosed: bool,
) -> Split | None:
    """The deviation in `estimate - mean + sqrt(mean * x)`."""
    means = [
        atom.symbol for atom, factor in factors.items() if factor is None and atom.empiricality <= 0
    ]
    terms = sympy.Add.make_args(expr)
    means = [mean for mean in means if mean in terms or -mean in terms]
    if len(means) != 1:
        return None
    width = sympy.Add(*(term for term in terms if coefficient(term, means[0]) is None))
    split = split_gap(expr - width, atoms, enclosed=enclosed)
    is_own = split and split.subject.kind == "gap" and split.subject.true == atoms[means[0]]
    return (
        replace(split, rest=split.rest + width)
        if split and is_own and split.subject.empirical
        else None
    )


def around_the_mean(
    expr: sympy.Expr, chance: sympy.Expr, atoms: Mapping[sympy.Symbol, BoundAtom]
) -> Split | None:
    """`expr` as a deviation from a mean that the bound on its `chance` names too.

    That is how `X >= (1 + t) mu` and `X >= y` are read, next to `mu t^2` and `(y - mu)^2`.
    """
    random = [atoms[s] for s in by_name(expr.free_symbols - chance.free_symbols) if s in atoms]
    centres = [atoms[s] for s in by_name(chance.free_symbols) if s in atoms]
    pairs = [(true, each) for each in random for true in centres if _is_mean_of(true, each)]
    if len(pairs) != 1 or (factor := coefficient(expr, pairs[0][1].symbol)) is None:
        return None
    true, estimate = pairs[0]
    size = estimate.hint("m")
    is_of_one = size is not None and estimate.scale == "total" and true.mean_of is None
    is_of_one = is_of_one and (chance.has(size) or true.letter in notation.BIASES)
    centre = true.symbol * (size if is_of_one else 1)
    subject = Subject("gap", centre - estimate.symbol, true, estimate, 1, scale=estimate.scale)
    return Split(subject, -factor, expr.xreplace({estimate.symbol: centre}))


def _is_mean_of(true: BoundAtom, estimate: BoundAtom) -> bool:
    if true.mean_of is not None or estimate.subject:
        return true.mean_of == estimate
    is_random = estimate.empiricality > 0 or (
        estimate.letter.isupper() and estimate.empiricality == 0
    )
    is_namesake = true.letter == estimate.letter and true.empiricality <= 0 < estimate.empiricality
    return bool(true.letter) and is_random and (is_namesake or true.empiricality < 0)


def _matches(
    atom: BoundAtom,
    subject: Subject,
    factor: sympy.Expr,
    factors: Mapping[BoundAtom, sympy.Expr | None],
) -> bool:
    return bool(factors[atom] == factor * coefficient(subject.expr, atom.symbol))


def _pair(
    pair: tuple[BoundAtom, BoundAtom],
    factors: Mapping[BoundAtom, sympy.Expr | None],
    enclosed: bool,
) -> Iterator[tuple[int, Subject, sympy.Expr]]:
    """The two atoms as a deviation, with a score and its factor, if they can be one."""
    true, estimate = sorted(pair, key=_order)
    factor, other = factors[true], factors[estimate]
    if factor is None or factor == 0:
        return
    difference = true.symbol - estimate.symbol
    if other is not None and other == -factor and (excess := _excess(true, estimate)):
        yield 8, excess, factor * coefficient(excess.expr, true.symbol)
    elif score := _affinity(true, estimate, enclosed):
        scale = estimate.scale or true.scale
        side = int(true.empiricality < 0 or estimate.empiricality > 1 or estimate.scale == "risk")
        certain = not _may_be_anything(true, estimate) and "scaled" not in estimate.sorts
        scale = "function" if estimate.subject else scale
        subject = Subject("gap", difference, true, estimate, side, scale=scale, certain=certain)
        if other is not None and other == -factor:
            yield score, subject, factor
        elif (
            other is not None
            and (count := -factor / other).is_Symbol
            and estimate.scale in ("", "total")
        ):
            total = count * true.symbol - estimate.symbol
            yield score - 1, replace(subject, expr=total, scale="total"), -other
        elif score > 4 and factor.is_number and scale in ("risk", "mean"):
            yield score - 2, subject, factor


def _order(atom: BoundAtom) -> tuple[int, bool]:
    return atom.empiricality, atom.hint("rho") is not None


def _excess(first: BoundAtom, second: BoundAtom) -> Subject | None:
    """The risk of a learned member less that of the best one."""
    if max(first.empiricality, second.empiricality) > 0 or not (
        first.scale == second.scale == "risk"
    ):
        return None
    learned, best = sorted((first, second), key=_optimality)
    same_risk = "best" in best.sorts or best.node.head.text == learned.node.head.text
    if not same_risk or _optimality(best) == _optimality(learned) or not learned.node.arguments:
        return None
    if best.node.arguments == learned.node.arguments:
        return None
    certain = _optimality(best) > 0
    return Subject(
        "excess", learned.symbol - best.symbol, learned, best, 1, scale="risk", certain=certain
    )


def is_learned(risk: BoundAtom) -> bool:
    """Whether the marks of its member show that it was chosen on the sample."""
    return _optimality(risk) < 0


def _optimality(atom: BoundAtom) -> int:
    """2 for the best in the class, 0 for any member, -1 for one that was learned."""
    inner = [node for argument in atom.node.arguments for node in argument.walk()]
    is_starred = any("star" in node.marks for node in (atom.node.head, *inner[:1]))
    is_sampled = any(n.below and n.below.is_a(Kind.NAME, "n", "m", "S") for n in inner[:1])
    if "best" in atom.sorts or (is_starred and not is_sampled):
        return 2
    if any("hat" in node.marks or node.text in ("S", "ERM", "erm", "n", "m") for node in inner):
        return -1
    return int(any(node.below or node.marks for node in inner))


def _affinity(true: BoundAtom, estimate: BoundAtom, enclosed: bool) -> int:
    """How surely one atom estimates the other; 0 if it does not."""
    if true.mean_of == estimate or (true.mean_of and true.mean_of.node == estimate.node.head):
        return _OWN_MEAN
    if _order(true) == _order(estimate) or true.empiricality > 0 or estimate.empiricality < 0:
        return 0
    if true.subject or estimate.subject or "best" in true.sorts:
        return 0
    ours, theirs = true.node, estimate.node
    are_measures = true.sorts == estimate.sorts == ("weight",)
    is_of_members = are_measures or true.scale == estimate.scale == "risk"
    is_of_members = is_of_members and len(ours.arguments) == 1
    if is_of_members and len(theirs.arguments) == 1 and ours.arguments != theirs.arguments:
        return 0
    if ours.head.kind is Kind.NAME and ours.head.text == theirs.head.text:
        weak = true.letter and estimate.empiricality < 2
        return 6 if enclosed or not weak else 0
    if true.letter and true.empiricality == 0:
        is_threshold = true.letter in notation.ACCURACIES or true.letter in notation.LEVELS
        return int(enclosed and estimate.empiricality > 1 and not is_threshold)
    if estimate.letter and estimate.empiricality == 0:
        return 2 * (enclosed and not estimate.letter.islower())
    return 5 if estimate.empiricality > 0 else 3 * (enclosed or estimate.scale == "function")


def _may_be_anything(true: BoundAtom, estimate: BoundAtom) -> bool:
    """A distribution function and its estimate, say, which other theorems are about."""
    pointwise = any(node.is_a(Kind.NAME, "x", "t", "z") for node in true.node.arguments)
    return pointwise and true.node.head.text != "E" and true.scale != "risk"


def _lone(
    expr: sympy.Expr,
    seen: list[BoundAtom],
    factors: Mapping[BoundAtom, sympy.Expr | None],
    enclosed: bool,
) -> Split | None:
    """A risk with no estimate beside it, or a variable that is taken to be centred."""
    risks = [atom for atom in seen if "risk" in atom.sorts]
    measured = (atom for atom in seen if atom.empiricality > 0 and atom.scale != "risk")
    variables = [a for a in measured if "bar" in a.node.marks or not a.letter[:1].islower()]
    variables = variables or [a for a in seen if a.is_variable and not a.empiricality]
    if len(risks) == 1 and risks[0].empiricality <= 0:
        atom = risks[0]
        subject = Subject("risk", atom.symbol, atom, scale="risk")
    elif enclosed and not risks and len(variables) == 1:
        atom = variables[0]
        subject = Subject("gap", atom.symbol, None, atom, -1, scale=atom.scale, certain=False)
    else:
        return None
    return Split(subject, factors[atom], expr.xreplace({atom.symbol: 0}))
