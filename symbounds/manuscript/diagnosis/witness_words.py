"""A finite model in words, so that a reader can check it by hand."""

from collections.abc import Iterator

from sympy import Expr

from symbounds.latex.write.spoken import spoken
from symbounds.manuscript.diagnosis.models import Key, Model
from symbounds.manuscript.elaboration.atom_latex import latex_of
from symbounds.manuscript.elaboration.step_atoms import Atom, Head, in_order, names_in


def witness_of(model: Model, sides: tuple[Expr, Expr]) -> dict[str, str]:
    """The values that the sides depend on, by the LaTeX of what has them."""
    model.read = {}
    for side in sides:
        model.value(side)
    keys = list(model.read)
    found = {name: str(model.table[key]) for key in keys if (name := _spelled(key))}
    names = frozenset().union(*map(names_in, sides))
    values = sorted(model.table[key] for key in keys if key[0] == "outcome")
    values += (sign * model.table[key] for key in keys if key[0] == "spread" for sign in (-1, 1))
    for family in in_order(model.roles.random & names):
        own = ["-1", "1"] if model.roles.randomness.is_unit(family) else map(str, values)
        found[latex_of(family)] = " or ".join(own) or "true or false"
    return found


def in_words(witness: dict[str, str], values: tuple[Expr, Expr], sign: str) -> str:
    """For example "where X is 0 or 4 with even odds: 1.41 <= 1"."""
    random = [name for name, value in witness.items() if " or " in value]
    parts = [f"{spoken(name)} = {value}" for name, value in witness.items() if name not in random]
    parts += (f"{spoken(name)} is {witness[name]} with even odds" for name in random)
    left, right = (float(value) for value in values)
    digits = next((at for at in range(3, 15) if f"{left:.{at}g}" != f"{right:.{at}g}"), 15)
    where = f"where {', '.join(parts)}" if parts else "at the text's values"
    return f"{where}: {left:.{digits}g} {sign} {right:.{digits}g}"


def _spelled(key: Key) -> str:
    first, *rest = key
    if first in ("outcome", "spread", "coin"):
        return ""
    if first == "chance":
        return f"{latex_of(rest[0])}(1)"
    component = rest.pop() + 1 if "component" in rest and rest.pop(-2) else 0
    text = latex_of(first) if isinstance(first, Atom) else f"{first}^{{({_shown(rest.pop(0))})}}"
    return text + "".join(_applied(rest)) + f"[{component}]" * bool(component)


def _applied(items: list[object]) -> Iterator[str]:
    starts = [at for at, item in enumerate(items) if isinstance(item, Head)]
    for start, end in zip(starts, [*starts[1:], len(items)], strict=False):
        listed = ", ".join(map(_shown, items[start + 1 : end]))
        yield f"({listed})" if items[start] is Head.CALL else f"_{{{listed}}}"


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    return latex_of(value) if isinstance(value, Expr) else f"{value:.4g}"
