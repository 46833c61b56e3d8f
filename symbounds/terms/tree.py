"""Terms: a variable, a number, an operator applied to terms, or an abstraction.

A sort is a term too, so `sample Z m` can depend on a number. Building never simplifies: `x / x`
stays a quotient, and still asks for `x != 0`. A bound variable is only a position, so terms that
differ in bound names are equal, and nothing can be captured.
"""

from dataclasses import dataclass, field, fields
from enum import IntEnum
from functools import cached_property
from typing import Any, TypeAlias

Operand: TypeAlias = "Term | int"


class Level(IntEnum):
    """How loosely a printed term binds."""

    ATOM = 0
    APPLICATION = 1
    POWER = 2
    PRODUCT = 3
    SUM = 4
    RELATION = 5
    CONJUNCTION = 6
    LOOSEST = 7


@dataclass(frozen=True, eq=False, repr=False)
class Operator:
    """The one record of a function, quantity, hypothesis or sort.

    A variable that stands only in the sort of a parameter is implicit, and is read off the
    arguments. `coq`, `latex` and `text` are templates in which `«x»` stands for the parameter x,
    and `«x.atom»` has brackets if it needs them. For a function f there are also `«f.variable»`,
    `«f.sort»` and `«f.body»`. An infix operator has a `level`, and says in `operands` how loose
    each argument may be without brackets.
    `domain` says where it is defined. `sympy` is the function that computes and encloses it.
    """

    name: str
    parameters: tuple["Variable", ...] = ()
    sort: "Term | None" = None
    coq: str = ""
    latex: str = ""
    text: str = field(default="", kw_only=True)
    level: Level | None = field(default=None, kw_only=True)
    operands: tuple[Level, ...] = field(default=(), kw_only=True)
    domain: tuple["Term", ...] = field(default=(), kw_only=True)
    sympy: Any = field(default=None, kw_only=True)

    def __call__(self, *arguments: Operand) -> "Application":
        pairs = zip(arguments, self.parameters, strict=True)
        return Application(self, tuple(as_sort(term, wanted.sort) for term, wanted in pairs))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Operator) or self.name != other.name:
            return False
        return self is other or self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return self.name

    @property
    def _identity(self) -> tuple[object, ...]:
        """All that bears on its meaning, so that a changed copy is another operator."""
        return self.coq, self.parameters, self.sort, self.domain, self.sympy


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    """Any node. Python's arithmetic and order signs build terms; `==` compares two."""

    @property
    def _key(self) -> tuple[object, ...]:
        raise NotImplementedError

    @property
    def parts(self) -> tuple["Term", ...]:
        """The terms directly below it."""
        return ()

    @cached_property
    def variables(self) -> frozenset["Variable"]:
        """Its free variables, with those that their sorts mention."""
        return frozenset().union(*(part.variables for part in self.parts))

    @cached_property
    def reach(self) -> int:
        """How many binders outside itself it refers to. A term that stands alone has 0."""
        return max((part.reach for part in self.parts), default=0)

    @cached_property
    def size(self) -> int:
        """The number of its nodes."""
        return 1 + sum(part.size for part in self.parts)

    def is_a(self, *operators: Operator) -> bool:
        """Whether it is an application of one of these operators."""
        return isinstance(self, Application) and self.operator in operators

    @cached_property
    def _hash(self) -> int:
        return hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return type(other) is type(self) and self._hash == other._hash and self._key == other._key

    def __reduce__(self) -> tuple[type["Term"], tuple[object, ...]]:
        # The cached hash holds only in this process.
        return type(self), tuple(getattr(self, each.name) for each in fields(self))

    def __repr__(self) -> str:
        return f"({' '.join(map(str, self._key))})"

    def __call__(self, *arguments: "Term") -> "Term":
        """A variable of function sort at its arguments. `substitution.apply` also reduces."""
        term = self
        for argument in arguments:
            term = Application(CALL, (term, argument))
        return term

    def __add__(self, other: Operand) -> "Term":
        return ADD(self, other)

    def __radd__(self, other: Operand) -> "Term":
        return ADD(other, self)

    def __sub__(self, other: Operand) -> "Term":
        return SUBTRACT(self, other)

    def __rsub__(self, other: Operand) -> "Term":
        return SUBTRACT(other, self)

    def __mul__(self, other: Operand) -> "Term":
        return MULTIPLY(self, other)

    def __rmul__(self, other: Operand) -> "Term":
        return MULTIPLY(other, self)

    def __truediv__(self, other: Operand) -> "Term":
        return DIVIDE(self, other)

    def __rtruediv__(self, other: Operand) -> "Term":
        return DIVIDE(other, self)

    def __neg__(self) -> "Term":
        return NEGATE(self)

    def __pow__(self, count: int) -> "Term":
        return POWER(self, Number(count, is_exponent=True))

    def __le__(self, other: Operand) -> "Term":
        return AT_MOST(self, other)

    def __lt__(self, other: Operand) -> "Term":
        return BELOW(self, other)

    def __ge__(self, other: Operand) -> "Term":
        return AT_LEAST(self, other)

    def __gt__(self, other: Operand) -> "Term":
        return ABOVE(self, other)


@dataclass(frozen=True, eq=False, repr=False)
class Variable(Term):
    """A free variable. Those with one `owner` belong together, as a class and its kernel do."""

    name: str
    sort: Term
    owner: str = ""

    @property
    def _key(self) -> tuple[object, ...]:
        return self.name, self.sort, self.owner

    @cached_property
    def variables(self) -> frozenset["Variable"]:
        return self.sort.variables | {self}

    @property
    def spelling(self) -> str:
        """For example `delta`, `H`, or `K_H` for the K that H owns."""
        return "_".join(filter(None, [self.name, self.owner]))

    def __repr__(self) -> str:
        return self.spelling


@dataclass(frozen=True, eq=False, repr=False)
class Number(Term):
    """A whole number from 0: a real one, or the natural number in an exponent."""

    value: int
    is_exponent: bool = False

    def __post_init__(self) -> None:
        if type(self.value) is not int or self.value < 0:
            raise TypeError("a number in a term is an int from 0; build the others from those")

    @property
    def _key(self) -> tuple[object, ...]:
        return self.value, self.is_exponent


@dataclass(frozen=True, eq=False, repr=False)
class Application(Term):
    """An operator at its arguments."""

    operator: Operator
    arguments: tuple[Term, ...] = ()

    @property
    def _key(self) -> tuple[object, ...]:
        return self.operator, *self.arguments

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.arguments


@dataclass(frozen=True, eq=False, repr=False)
class Abstraction(Term):
    """A function of one variable of this sort. `name` only suggests what to call it."""

    name: str
    sort: Term
    body: Term

    @property
    def _key(self) -> tuple[object, ...]:
        return self.sort, self.body

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.sort, self.body

    @cached_property
    def reach(self) -> int:
        return max(self.sort.reach, self.body.reach - 1)


@dataclass(frozen=True, eq=False, repr=False)
class Position(Term):
    """A bound variable, by the number of binders between it and its own."""

    distance: int

    @property
    def _key(self) -> tuple[object, ...]:
        return (self.distance,)

    @cached_property
    def reach(self) -> int:
        return self.distance + 1


def as_sort(operand: Operand, sort: Term) -> Term:
    """A Python integer as a term, and a natural number as a real one or back, as wanted."""
    if isinstance(operand, int):
        operand = Number(operand) if operand >= 0 else -Number(-operand)
    is_natural = (isinstance(operand, Variable) and operand.sort == NATURAL) or operand.is_a(WHOLE)
    if sort == REAL and is_natural:
        return Application(AS_REAL, (operand,))
    if sort == NATURAL and operand.is_a(AS_REAL):
        return operand.parts[0]
    return operand


# Sorts. That of TYPE is not a TYPE itself, which keeps Russell's paradox out.

LARGE = Application(Operator("large"))
TYPE = Application(Operator("type", (), LARGE, "Type"))
PROPOSITION = Application(Operator("proposition", (), TYPE, "Prop"))
REAL = Application(Operator("real", (), TYPE, "R", r"\mathbb{R}"))
NATURAL = Application(Operator("natural", (), TYPE, "nat", r"\mathbb{N}"))
FUNCTION = Operator("function")
"""The sort of functions. Its argument is an abstraction, which gives the sort of each value."""
CALL = Operator("call")
"""A function, which is no abstraction, at an argument."""

# The operators that Python's signs stand for. `functions` says what SymPy makes of them.

_x, _y, _n = Variable("x", REAL), Variable("y", REAL), Variable("n", NATURAL)


def _infix(name: str, sign: str, latex: str, *levels: Level, **more: Any) -> Operator:
    level, *operands = levels
    sort, text = PROPOSITION if level is Level.RELATION else REAL, f"«x» {sign} «y»"
    more = {"coq": text, "latex": latex, "text": text, **more}
    return Operator(name, (_x, _y), sort, level=level, operands=tuple(operands), **more)


def _relation(name: str, sign: str, latex: str, **more: Any) -> Operator:
    return _infix(name, sign, f"«x» {latex} «y»", Level.RELATION, Level.SUM, Level.SUM, **more)


AT_MOST = _relation("at_most", "<=", r"\le")
BELOW = _relation("below", "<", "<")
AT_LEAST = _relation("at_least", ">=", r"\ge", coq="«y» <= «x»")
ABOVE = _relation("above", ">", ">", coq="«y» < «x»")
DIFFERENT = _relation("different", "!=", r"\ne", coq="«x» <> «y»")
IS_INTEGER = Operator("is_integer", (_x,), PROPOSITION, "is_integer «x»", r"«x» \in \mathbb{Z}")

AS_REAL = Operator("as_real", (_n,), REAL, "INR «n»", "«n»", text="«n»")
WHOLE = Operator(
    "whole",
    (_x,),
    NATURAL,
    "whole «x»",
    "(«x»)",
    text="(«x»)",
    domain=(Application(IS_INTEGER, (_x,)), Application(AT_LEAST, (_x, Number(0)))),
)
ADD = _infix("add", "+", "«x» + «y»", Level.SUM, Level.SUM, Level.PRODUCT)
SUBTRACT = _infix("subtract", "-", "«x» - «y»", Level.SUM, Level.SUM, Level.PRODUCT)
MULTIPLY = _infix("multiply", "*", r"«x» \cdot «y»", Level.PRODUCT, Level.PRODUCT, Level.POWER)
DIVIDE = _infix(
    "divide",
    "/",
    "«x» / «y»",
    *(Level.PRODUCT, Level.PRODUCT, Level.POWER),
    domain=(DIFFERENT(_y, 0),),
)
# Without the brackets Coq would read `- 1` as one numeral, and not as `- x` with 1 for x.
NEGATE = Operator(
    "negate",
    (_x,),
    REAL,
    "- («x»)",
    "-(«x»)",
    text="-(«x»)",
    level=Level.SUM,
    operands=(Level.SUM,),
)
POWER = Operator(
    "power",
    (_x, _n),
    REAL,
    "«x» ^ «n»",
    "«x»^{«n»}",
    text="«x»^«n»",
    level=Level.POWER,
    operands=(Level.APPLICATION, Level.ATOM),
)
