"""A term as Coq, LaTeX or plain text, by the templates of its operators.

Each part is printed without a look at its neighbours, so putting a term for a variable and putting
its text for the variable's give the same.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

import gmpy2

from symbounds.terms.sorts import arguments_of, sort_of
from symbounds.terms.substitution import abstract, fresh, opened
from symbounds.terms.tree import (
    CALL,
    FUNCTION,
    Abstraction,
    Application,
    Level,
    Number,
    Operator,
    Term,
    Variable,
)

Language = Literal["coq", "latex", "text"]

_HOLE = re.compile("«([\\w.]+)»")


class _Forms(NamedTuple):
    """How a language writes what has no record."""

    call: str
    abstraction: str
    functions: str
    dependent_functions: str


_FORMS = {
    "coq": _Forms("{} {}", "fun ({} : {}) => {}", "{1} -> {2}", "forall ({} : {}), {}"),
    "latex": _Forms("{}({})", r"{0} \mapsto {2}", r"{1} \to {2}", r"({} : {}) \to {}"),
    "text": _Forms("{}({})", "{0} -> {2}", "{1} -> {2}", "({} : {}) -> {}"),
}


def fill(template: str, holes: Mapping[str, str]) -> str:
    """The template with its holes filled, in one pass, so that a filling is never a template."""
    return _HOLE.sub(lambda hole: holes[hole[1]], template)


@dataclass
class Printer:
    """Prints terms so that different variables get different names. `spell` suggests each."""

    language: Language
    spell: Callable[[Variable], str] = lambda variable: variable.spelling
    names: dict[Variable, str] = field(default_factory=dict)

    def write(self, term: Term, loosest: Level = Level.LOOSEST) -> str:
        """The text, in brackets if it binds more loosely than its place allows."""
        text, level = self._written(term)
        return text if level <= loosest else f"({text})"

    def name(self, variable: Variable) -> str:
        """What a variable is called."""
        if variable not in self.names:
            name = self.spell(variable)
            while name in self.names.values():
                name += "'"
            self.names[variable] = name
        return self.names[variable]

    def _written(self, term: Term) -> tuple[str, Level]:
        forms = _FORMS[self.language]
        if isinstance(term, Variable):
            return self.name(term), Level.ATOM
        if isinstance(term, Number):
            return gmpy2.digits(term.value), Level.ATOM
        if isinstance(term, Abstraction):
            return forms.abstraction.format(*self._binder(term)), Level.LOOSEST
        assert isinstance(term, Application)
        if term.is_a(CALL):
            function = self.write(term.parts[0], Level.APPLICATION)
            argument = self.write(term.parts[1], self._argument_level)
            return forms.call.format(function, argument), Level.APPLICATION
        if term.is_a(FUNCTION):
            form = forms.dependent_functions if term.parts[0].parts[1].reach else forms.functions
            return form.format(*self._binder(term.parts[0])), Level.LOOSEST
        return self._filled(term), _level(term.operator, self.language)

    @property
    def _argument_level(self) -> Level:
        return Level.ATOM if self.language == "coq" else Level.LOOSEST

    def _binder(self, function: Term, loosest: Level = Level.LOOSEST) -> tuple[str, str, str]:
        """The variable of a function, its sort, and the value at it."""
        if not isinstance(function, Abstraction):
            domain = sort_of(function).parts[0].parts[0]
            variable = fresh(Variable("x", domain), function.variables)
            function = abstract(variable, function(variable))
        variable, body = opened(function)
        sort = self.write(variable.sort, Level.CONJUNCTION)
        return self.name(variable), sort, self.write(body, loosest)

    def _filled(self, application: Application) -> str:
        operator, values = application.operator, arguments_of(application)
        levels = dict(zip(operator.parameters, operator.operands, strict=False))
        parameters = {parameter.spelling: parameter for parameter in values}

        @cache
        def binder(parameter: Variable) -> dict[str, str]:
            texts = self._binder(values[parameter], levels.get(parameter, Level.LOOSEST))
            return dict(zip(("variable", "sort", "body"), texts, strict=True))

        def filling(hole: re.Match[str]) -> str:
            name, _, piece = hole[1].partition(".")
            if self.language != "coq" and name not in parameters:
                return name
            parameter = parameters[name]
            if piece == "atom":
                return self.write(values[parameter], Level.ATOM)
            if piece:
                return binder(parameter)[piece]
            return self.write(values[parameter], levels.get(parameter, self._argument_level))

        return _HOLE.sub(filling, _template(operator, self.language))


def _template(operator: Operator, language: Language) -> str:
    template: str = getattr(operator, language)
    if template or language == "coq":
        return template
    name = operator.name if language == "text" else rf"\operatorname{{{operator.name}}}"
    holes = ", ".join(f"«{parameter.spelling}»" for parameter in operator.parameters)
    return f"{name}({holes})" if holes else name


@cache
def _level(operator: Operator, language: Language) -> Level:
    if operator.level is not None or language != "coq":
        return operator.level or Level.ATOM
    outside = _HOLE.sub("x", operator.coq)
    while (shorter := re.sub(r"\([^()]*\)", "x", outside)) != outside:
        outside = shorter
    if not re.fullmatch(r"[\w ]+", outside):
        return Level.LOOSEST
    return Level.APPLICATION if " " in outside else Level.ATOM
