"""Terms and statements as Coq text. With the operators' templates, this is the trusted printer.

Numbers are exact, and a name is rebuilt from safe characters, so nothing that a user typed becomes
Coq code.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from textwrap import fill

import gmpy2

from symbounds.core.errors import LimitError, SymboundsError
from symbounds.core.symbols import MEANINGS
from symbounds.statements.setting import is_parameter
from symbounds.terms.printing import Printer
from symbounds.terms.substitution import in_dependency_order
from symbounds.terms.tree import NATURAL, TYPE, Level, Number, Term, Variable

MAX_NUMERAL_DIGITS = 20_000

# The catalogue's symbols keep their names, except those that the library has as functions.
_KEPT_NAMES = MEANINGS.keys() - {"emp_risk", "errors", "rad", "emp_rad", "growth", "trace"}
_OBJECT_NAME = re.compile(
    r"(?!(k|t|z|R|S|O)$)([A-Za-z]s?|laws|last|terms|steps|run)\d{0,3}(_\w{1,9}){0,2}"
)


class NotWrittenError(SymboundsError):
    """A proof that cannot be written for Coq. What it was to prove may still be true."""


def identifier(variable: Variable) -> str:
    """A name for a variable that hides nothing which a statement needs."""
    name = variable.spelling
    if is_parameter(variable):
        is_kept = re.sub(r"_[0-9]{1,3}\Z", "", name) in _KEPT_NAMES
    else:
        is_kept = name.isascii() and _OBJECT_NAME.fullmatch(name) is not None
    if is_kept:
        return name
    if re.fullmatch(r"[A-Za-z0-9_]{1,40}", name):
        return f"u_{name}"
    return f"u'{name.encode(errors='surrogatepass').hex()}"


class CoqPrinter(Printer):
    """Prints the parts of one lemma, with one name for each variable throughout."""

    def __init__(self) -> None:
        super().__init__("coq", identifier)

    def write(self, term: Term, loosest: Level = Level.LOOSEST) -> str:
        if isinstance(term, Number) and gmpy2.num_digits(term.value) > MAX_NUMERAL_DIGITS:
            raise LimitError(f"a number of more than {MAX_NUMERAL_DIGITS} digits cannot go to Coq")
        return super().write(term, loosest)

    def argument(self, term: Term) -> str:
        """A term that is fit to follow a function."""
        return self.write(term, Level.ATOM)

    def declared(self, variables: Iterable[Variable]) -> str:
        """For example `(m d : nat) (delta : R)`."""
        groups = groupby(variables, key=lambda variable: variable.sort)
        return " ".join(
            f"({' '.join(map(self.name, group))} : {self.write(sort)})" for sort, group in groups
        )

    def statement(
        self, variables: Sequence[Variable], hypotheses: Iterable[Term], conclusion: Term
    ) -> str:
        """For all values of the variables, the hypotheses imply the conclusion."""
        lines = [f"forall {self.declared(variables)},"] if variables else []
        lines += (f"{self.write(each, Level.CONJUNCTION)} ->" for each in hypotheses)
        lines.append(self.write(conclusion).replace("), forall (", ") ("))
        return "\n  ".join(map(wrapped, lines))


def wrapped(code: str) -> str:
    """Coq text in lines of a comfortable length."""
    return fill(code, 78, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)


def in_reading_order(variables: Iterable[Variable]) -> list[Variable]:
    """Sorts first, then numbers, then the objects whose sorts may mention both."""

    def rank(variable: Variable) -> tuple[int, bool]:
        if is_parameter(variable):
            return 1, variable.sort != NATURAL
        return (0, bool(variable.owner)) if _ends_in_type(variable.sort) else (2, False)

    return sorted(in_dependency_order(variables), key=rank)


def _ends_in_type(sort: Term) -> bool:
    return sort == TYPE or (bool(sort.parts) and _ends_in_type(sort.parts[-1]))


def statement_text(hypotheses: Sequence[Term], conclusion: Term) -> str:
    """A statement, for all values of its variables."""
    variables = conclusion.variables.union(*(each.variables for each in hypotheses))
    return CoqPrinter().statement(in_reading_order(variables), hypotheses, conclusion)
