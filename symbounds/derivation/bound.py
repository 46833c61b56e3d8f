"""The bound that users hold: a statement, its derivation, and all that can be done with it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self, overload

import sympy
from sympy.core.relational import Relational

from symbounds.core.arguments import several
from symbounds.core.caveats import Caveated
from symbounds.core.errors import InputError
from symbounds.core.plain import plain
from symbounds.derivation.assumptions import Structural, assumptions
from symbounds.derivation.deriving import Deriving
from symbounds.derivation.evaluation import Evaluator, Value
from symbounds.derivation.formula_text import symbol_named
from symbounds.derivation.inputs import find_symbol, parameter_names, read_expression, settable
from symbounds.derivation.own_symbols import given_back, own_symbols
from symbounds.derivation.proof import Line, lines
from symbounds.latex.write.caveat_text import caveat_comments, caveat_marks
from symbounds.latex.write.spelling import Spelling
from symbounds.latex.write.statements import inequality_latex, theorem_latex
from symbounds.statements.shape import Form
from symbounds.statements.statement import Statement

if TYPE_CHECKING:
    from symbounds.algebra.rates import Rate
    from symbounds.algebra.solving.closed_forms import ClosedForm
    from symbounds.algebra.solving.optimum import Optimum
    from symbounds.algebra.solving.targets import Solution
    from symbounds.derivation.certificate.export import Certificate
    from symbounds.derivation.tuning import Tuning

_EVENTS = {
    (True, False): sympy.Ge,
    (True, True): sympy.Gt,
    (False, False): sympy.Lt,
    (False, True): sympy.Le,
}


@dataclass(frozen=True, repr=False, eq=False)
class Bound(Deriving):
    """A theorem of the catalogue, or anything derived from them."""

    @cached_property
    def statement(self) -> Statement:
        """All that is claimed, with its quantifiers."""
        return given_back(self.step.statement, self.own)

    @property
    def bound(self) -> sympy.Expr:
        """The right-hand side."""
        return self.statement.bound

    @property
    def rhs(self) -> sympy.Expr:
        """The right-hand side, under SymPy's name for it."""
        return self.statement.bound

    @property
    def lhs(self) -> sympy.Expr:
        """What is bounded. In a tail, that is `Pr` of the event."""
        statement = self.statement
        if statement.threshold is None:
            return statement.left
        sign = _EVENTS[statement.form is Form.TAIL, statement.strict]
        return sympy.Function("Pr")(sign(statement.left, statement.threshold, evaluate=False))

    @property
    def free_symbols(self) -> frozenset[sympy.Symbol]:
        """Its parameters and quantities."""
        return self.statement.symbols

    def subs(self, *values: Any) -> Self:
        """As in SymPy: `subs(old, new)`, or a dictionary or list of pairs, all put in at once."""
        pairs: Any = [values] if len(values) == 2 else values[0] if len(values) == 1 else None
        try:
            given = {symbol_named(old).name: new for old, new in dict(pairs).items()}
        except (TypeError, ValueError):
            raise InputError(
                "subs takes a symbol and its value, or a dictionary of those"
            ) from None
        return self.specialise(**given)

    def __add__(self, other: object) -> Self:
        return self.sum_of([self, other]) if isinstance(other, type(self)) else self.shift(other)

    def __radd__(self, other: object) -> Self:
        return self.shift(other)

    def __sub__(self, term: object) -> Self:
        return self.shift(-_operand(term))

    def __mul__(self, factor: object) -> Self:
        return self.scale(_operand(factor))

    __rmul__ = __mul__

    def __truediv__(self, divisor: object) -> Self:
        return self.scale(1 / _operand(divisor))

    def __float__(self) -> float:
        return float(self.evaluate())

    @property
    def parameters(self) -> tuple[str, ...]:
        """The names that `evaluate` takes."""
        return parameter_names(self.step.statement)

    @property
    def assumptions(self) -> tuple[Relational | Structural, ...]:
        """The numeric assumptions as SymPy relations, and then the structural ones."""
        return given_back(assumptions(self.step.statement), self.own)

    @property
    def failure(self) -> sympy.Expr | None:
        """The probability with which a confidence bound may fail."""
        return self.statement.failure

    @property
    def sources(self) -> tuple[str, ...]:
        """Where the theorems that it uses are published."""
        cited = (step.statement.source for step in self.step.walk() if step.rule == "theorem")
        return tuple(dict.fromkeys(cited))

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The user's own lemmas that it assumes."""
        return self.step.statement.rests_on

    @property
    def proved(self) -> bool:
        """Whether Coq has accepted this very statement. For a derived bound, see `certificate`."""
        from symbounds.derivation.coverage import is_proved

        return is_proved(self.step)

    @property
    def unproved(self) -> tuple[str, ...]:
        """The catalogue's entries that it uses, and that Coq has not accepted."""
        return self.basis.unproved

    @cached_property
    def basis(self) -> Caveated:
        """All that it rests on without proof. Every result that is made from it carries this."""
        from symbounds.derivation.coverage import unproved_entries

        return Caveated(unproved=unproved_entries(self.step), rests_on=self.rests_on)

    @property
    def derivation(self) -> tuple[Line, ...]:
        """The lines of its proof."""
        return lines(self.step)

    def evaluate(
        self, *, digits: int = 15, from_data: Iterable[str] = (), **values: object
    ) -> Value:
        """The certified value. `from_data` names the values chosen after seeing the sample."""
        if from_data:
            self._require_choosable(from_data)
        value, basis = self._evaluator.evaluate(values, digits), self.basis
        return value.resting_on(basis) if basis.unproved or basis.rests_on else value

    def _require_choosable(self, names: Iterable[str]) -> None:
        from symbounds.derivation.rules.parameters import chosen_from_data

        for name in several(names):
            symbol = find_symbol(self.step.statement, name, settable(self.step.statement))
            if symbol in self.step.statement.fixed:
                raise chosen_from_data(self.step.statement, symbol)

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator(self.step.statement)

    def solve(
        self, parameter: str, /, *, target: object, digits: int = 15, **values: object
    ) -> "Solution":
        """The value of a parameter from which on, or up to which, the bound meets the target.

        Other values may be formulas in it.
        """
        from symbounds.derivation import queries

        moving = queries.moving_values(self.step.statement, parameter, values)
        statement = self._moved(moving)
        numbers = {name: value for name, value in values.items() if name not in moving}
        return queries.solve(statement, parameter, target, numbers, digits).resting_on(self.basis)

    def _moved(self, moving: Mapping[str, object]) -> Statement:
        """The statement with these values. A width leaves only its square, which hides its sign."""
        moved, width = self.substitute(**moving) if moving else self, moving.get("c")
        if (
            isinstance(width, sympy.Expr)
            and width.free_symbols
            and "sum_c2" in settable(self.step.statement)
        ):
            moved = moved.assume(sympy.Gt(width, 0, evaluate=False))
        return moved.step.statement

    def closed_form(self, parameter: str, /, *, target: object) -> "ClosedForm":
        """A formula for the parameter at which the bound meets the target."""
        from symbounds.derivation import queries

        moving = queries.moving_values(self.step.statement, parameter, {})
        statement = self._moved(moving)
        formula = queries.solve_symbolically(statement, parameter, target).resting_on(self.basis)
        return given_back(formula, own_symbols(target, known=self.own))

    @overload
    def optimize(
        self, parameter: object, /, *, formula: Literal[True], **values: Any
    ) -> "Tuning[Self]": ...
    @overload
    def optimize(self, parameter: object, /, **values: Any) -> "Optimum": ...
    def optimize(
        self,
        parameter: Any,
        /,
        *,
        formula: bool = False,
        candidates: Iterable[object] = (),
        digits: int = 15,
        **values: object,
    ) -> "Optimum | Tuning[Self]":
        """The best value of a parameter. Other values may be formulas in it, or functions.

        With `formula` it is found symbolically, and the result has the bound at that value.
        """
        from symbounds.derivation import queries
        from symbounds.derivation.tuning import tune

        if formula:
            return tune(self, parameter, values).resting_on(self.basis)
        moving = queries.moving_widths(self.step.statement, parameter, values)
        statement = self._moved(moving)
        others = {name: value for name, value in values.items() if name not in moving}
        best = queries.optimize(statement, parameter, others, candidates, digits)
        return best.resting_on(self.basis)

    def rate(self, *varying: str) -> "Rate":
        """The right-hand side in big-O form, as these symbols vary; by default, all of them."""
        from symbounds.derivation import queries

        return given_back(
            queries.rate(self.step.statement, varying).resting_on(self.basis), self.own
        )

    def latex(
        self,
        *,
        theorem: bool = False,
        notation: Mapping[str, str] | None = None,
        title: str | None = None,
        label: str | None = None,
    ) -> str:
        """The inequality, or a theorem environment, in the author's notation."""
        spelling = Spelling(self.step.statement, notation or {})
        spelling.require_known_names()
        if not theorem and title is None and label is None:
            return inequality_latex(spelling)
        # `check` cannot guess every derivation, so a comment tells it. Only names need a space.
        directive = re.sub(r"(?<!\w) | (?!\w)", "", self.name) if self.rests_on else self.typed
        directive = (directive or "".join(self.name.split())) if self.step.premises else ""
        text = theorem_latex(spelling, directive=directive, title=title, label=label)
        # A lemma is among the theorem's own hypotheses.
        return caveat_comments(Caveated(unproved=self.unproved)) + text

    def proof_latex(self, *, notation: Mapping[str, str] | None = None) -> str:
        """The body of a `proof` environment: a sentence for each idea, with its source."""
        from symbounds.derivation.prose import proof_latex

        Spelling(self.step.statement, notation or {}).require_known_names()
        return caveat_comments(self.basis) + proof_latex(self.step, notation or {})

    def certificate(self, *, digits: int = 15, **values: object) -> "Certificate":
        """A Coq proof of the derivation, and of its value too if every value is given."""
        from symbounds.derivation.certificate.export import export

        try:
            self._evaluator.values(values)
        except InputError:
            return export(self.substitute(**values).step)
        return export(self.step, self._evaluator.evaluate(values, digits))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bound) and self.statement == other.statement

    def __hash__(self) -> int:
        return hash(self.statement)

    def __reduce__(self) -> tuple[type["Bound"], tuple[object, ...]]:
        return Bound, tuple(getattr(self, each.name) for each in fields(self))

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        """Only a pickle from before the kernel has a state."""
        from symbounds.derivation.rederiving import rederived

        vars(self).update(vars(rederived(type(self), state)))

    def _latex(self, printer: object = None) -> str:
        """What `sympy.latex` prints."""
        return " ".join([self.latex(), *caveat_marks(self.basis)])

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self._latex()}$"

    def __repr__(self) -> str:
        caveats = "".join(f" ({caveat})" for caveat in self.basis.caveats)
        return f"<Bound {self.step.statement.name}: {plain(self.step.statement.bound)}{caveats}>"


def _operand(given: object) -> sympy.Expr:
    """A number or an expression, still in the user's own symbols."""
    if isinstance(given, Bound):
        raise InputError("two bounds can be added, but not subtracted, multiplied or divided")
    return given if isinstance(given, sympy.Expr) else read_expression(given, "the operand")
