"""How one statement's symbols, classes and hypotheses are spelled."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import sympy

from symbounds.core.errors import InputError, nearest_hint
from symbounds.core.greek import spelled_out
from symbounds.core.symbols import delta
from symbounds.latex.write.expressions import Notation, expression_latex
from symbounds.latex.write.names_and_numbers import GREEK, name_latex, text_latex
from symbounds.statements.concepts import Assumption, Concept, Lemma, Role, Unproved, Use
from symbounds.statements.statement import Statement
from symbounds.terms.printing import fill

_CLASS_LETTERS = "FGH"
_STYLES = "hat widehat bar overline tilde widetilde mathcal mathfrak mathbb mathbf mathrm mathsf"
_COMMANDS = GREEK | {*_STYLES.split(), "operatorname", "boldsymbol", "star", "max", "min", "Re"}
_MATH = re.compile(r"(?:\\[A-Za-z]+|[A-Za-z0-9 _{}(),'*|]|\^(?!\^))+")
_LONGEST_SPELLING = 200


@dataclass(frozen=True)
class Spelling:
    """A statement in the author's notation, which maps a name, a class or `log` to LaTeX."""

    statement: Statement
    chosen: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        is_table = isinstance(self.chosen, Mapping)
        if not is_table or not all(isinstance(name, str | sympy.Symbol) for name in self.chosen):
            raise InputError('the notation is a dictionary of names, such as {"m": "n"}')
        object.__setattr__(self, "chosen", {str(name): x for name, x in self.chosen.items()})

    @cached_property
    def notation(self) -> Notation:
        """The notation in which to write the statement's expressions."""
        meanings = self.statement.meanings
        quantities = {
            s: self._chosen.get(s.name) or self.text(use) or self._own(s, use)
            for s, use in meanings.items()
        }
        leading = {s for s, use in meanings.items() if use.concept.role is Role.EMPIRICAL}
        failure = self.statement.failure
        return Notation(
            {**self._parameters.symbols, **quantities},
            self._parameters.log,
            quantities=frozenset(s for s, use in meanings.items() if use.concept.latex),
            leading=frozenset(leading),
            trailing=frozenset({delta} if failure is None else failure.free_symbols),
        )

    def write(self, expression: sympy.Expr) -> str:
        """One of the statement's expressions."""
        return expression_latex(expression, self.notation)

    def text(
        self, use: Use[Concept], template: str = "", filled: Mapping[str, str] | None = None
    ) -> str:
        """The LaTeX of a quantity, or the words of a hypothesis, with some holes `filled`."""
        values = {**{p.name: v for p, v in use.values.items()}, "m": self.statement.size}
        for name, formula in [pair for pair in values.items() if isinstance(pair[1], sympy.Lambda)]:
            del values[name]
            values |= {f"{name}.variable": formula.variables[0], f"{name}.body": formula.expr}
        notation = self.notation if isinstance(use.concept, Assumption) else self._parameters
        holes = {name: expression_latex(v, notation) for name, v in values.items()}
        holes |= {f"{name}.atom": _as_atom(holes[name], v) for name, v in values.items()}
        holes |= dict(zip(_CLASS_LETTERS, map(self._family, use.families), strict=False))
        if use.families:
            holes["f"] = self._member(use.families[0])
        if isinstance(use.concept, Lemma):
            holes["quantity"] = fill(use.concept.quantity.latex, holes)
        if isinstance(use.concept, Unproved):
            holes["label"] = text_latex(use.concept.label)
        template = template or use.concept.latex
        for name in (name for name, value in values.items() if value == 1):
            # t^2/2, and not t^2 1^2/2.
            template = re.sub(rf"(?<=\d) «{re.escape(name)}\.atom»\^2", "", template)
        if use.families and use.families[0][0] not in _CLASS_LETTERS:
            template = self._marked(template, use.families[0])
        return fill(template, {**holes, **(filled or {})})

    def _marked(self, template: str, variable: str) -> str:
        """A variable's mark follows its bar and precedes its subscript, and its mean has it too."""
        mark = self._mark(variable)
        if mark and variable not in self._chosen:
            template = template.replace(r"\bar{«F»}", rf"\bar{{{variable[0]}}}{mark}")
            template = template.replace("«F»_", f"{variable[0]}{mark}_")
        return template.replace(r"\mu", rf"\mu{mark}")

    def _indices(self, family: str) -> str:
        """What tells a family from others of its letter: a number, and the index of each union."""
        unions = (copies for copies in self.statement.unions if family in copies.families)
        indices = [expression_latex(copies.index, self._parameters) for copies in unions]
        return ",".join(filter(None, [family[1:], *indices]))

    def _mark(self, variable: str) -> str:
        """A superscript, since a variable's subscript counts its draws."""
        return f"^{{({indices})}}" if (indices := self._indices(variable)) else ""

    def _own(self, symbol: sympy.Symbol, use: Use[Concept]) -> str:
        """A user's quantity goes by its name, and by the index of each union that it varies in."""
        unions = (c for c in self.statement.unions if c.families.intersection(use.families))
        indices = ",".join(expression_latex(copies.index, self._parameters) for copies in unions)
        return (
            f"{{{name_latex(symbol.name)}}}_{{{indices}}}" if indices else name_latex(symbol.name)
        )

    def _family(self, name: str) -> str:
        if name[0] not in _CLASS_LETTERS:
            letter, mark = self._chosen.get(name, name[0]), self._mark(name)
            return f"{{{letter}{mark}}}" if mark and name not in self._chosen else letter
        subscript = self._indices(name)
        letter = self._chosen.get(name, rf"\mathcal{{{name[0]}}}")
        return f"{{{letter}}}_{{{subscript}}}" if subscript else letter

    def _member(self, family: str) -> str:
        letter = family[0].lower()
        return self._chosen.get(letter, letter)

    @cached_property
    def _parameters(self) -> Notation:
        symbols = self.statement.symbols - set(self.statement.meanings)
        spelled = {s: self._chosen.get(s.name) or name_latex(s.name) for s in symbols}
        for symbol, text in spelled.items():
            twins = sorted(s.name for s in symbols if spelled[s] == text)
            if len(twins) > 1 and symbol.name in self._chosen:
                raise InputError(f"{' and '.join(twins)} would both be written {text}")
        for symbol, text in list(spelled.items()):
            unions = (copies for copies in self.statement.unions if symbol in copies.varying)
            if indices := ",".join(spelled.get(c.index, str(c.index)) for c in unions):
                spelled[symbol] = (
                    f"{{{text}}}_{{{indices}}}" if "_" in text else f"{text}_{{{indices}}}"
                )
        return Notation(spelled, self._chosen.get("log", r"\log"))

    @cached_property
    def _chosen(self) -> dict[str, str]:
        return {name: _mathematics(name, text) for name, text in self.chosen.items()}

    def require_known_names(self) -> None:
        """Refuse a choice of notation for something that the statement does not have."""
        families = self.statement.families
        known = {s.name for s in self.statement.symbols} | {"log", *families}
        known |= {name[0].lower() for name in families if name[0] in _CLASS_LETTERS}
        for name in self.chosen.keys() - known:
            hint = nearest_hint(name, known) or f"; it has {', '.join(sorted(known))}"
            raise InputError(f"{self.statement.name} has no {name[:50]!r} to rename{hint}")


def _as_atom(text: str, value: sympy.Expr) -> str:
    """A value in a form that can take a power or stand in a product."""
    return text if value.is_Symbol or (value.is_Integer and value >= 0) else f"({text})"


def _mathematics(name: str, text: object) -> str:
    """The author's spelling, if it is a symbol and nothing more."""
    if not isinstance(text, str) or not 0 < len(text) <= _LONGEST_SPELLING:
        raise InputError(f"the notation for {name} must be 1 to {_LONGEST_SPELLING} characters")
    if name == "log":
        if text.lstrip("\\") not in ("log", "ln"):
            raise InputError(f"the natural logarithm is written log or ln; got {text!r}")
        return "\\" + text.lstrip("\\")
    if (
        re.fullmatch(r"([A-Za-z]+|[^\x00-\x7f])(_[A-Za-z0-9]+|[0-9]+)?", text)
        and (spelled := spelled_out(text)).isascii()
    ):
        return name_latex(spelled)
    commands = set(re.findall(r"\\([A-Za-z]+)", text))
    if not _MATH.fullmatch(text) or commands - _COMMANDS or not _is_balanced(text):
        raise InputError(
            f"the notation for {name} may hold letters, Greek letters, fonts, accents and"
            f" subscripts, with balanced braces; got {text!r}"
        )
    return text


def _is_balanced(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character == "{") - (character == "}")
        if depth < 0:
            return False
    return depth == 0
