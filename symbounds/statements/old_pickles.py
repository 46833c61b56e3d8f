"""Statements as they were pickled before the kernel had terms. Each turns into today's on loading.

The classes keep the names by which those pickles ask for them.
"""

from typing import Any

from symbounds.statements import concepts, statement
from symbounds.statements.concepts import Outputs, Role, Use
from symbounds.statements.shape import Form
from symbounds.statements.statement import Copies
from symbounds.terms.tree import REAL, Variable

__all__ = ["Copies", "Form", "Outputs", "Role", "Use"]

State = dict[str, Any]


class _Stored:
    def __setstate__(self, state: State) -> None:
        present = self.converted(state)
        vars(self).update(vars(present))
        self.__class__ = type(present)

    def converted(self, state: State) -> Any:
        raise NotImplementedError


def _words(state: State) -> State:
    parameters = tuple(Variable(symbol.name, REAL) for symbol in state["parameters"])
    return {"name": state["name"], "parameters": parameters, "latex": state["text"]}


class Hypothesis(_Stored):
    def converted(self, state: State) -> concepts.Hypothesis:
        return concepts.Hypothesis(**_words(state), outputs=state["outputs"])


class Selection(_Stored):
    def converted(self, state: State) -> concepts.Selection:
        return concepts.Selection(**_words(state))


class Lemma(_Stored):
    def converted(self, state: State) -> concepts.Lemma:
        label = state["name"].split(":")[1]
        return concepts.Lemma(**_words(state), quantity=state["quantity"], label=label)


class Quantity(_Stored):
    def converted(self, state: State) -> concepts.Quantity:
        kept = {key: state[key] for key in ("role", "expectation", "definition")}
        quantity = concepts.Quantity(**_words(state), **kept, symbol=state["name"])
        # Today these two are read off the sorts of the parameters, which were not stored.
        vars(quantity).update(random=state["random"], per_member=state["per_member"])
        return quantity


class Statement(_Stored):
    def converted(self, state: State) -> statement.Statement:
        fields = state.keys() & statement.Statement.__dataclass_fields__.keys()
        unions = (state["copies"],) if state["copies"] else ()
        return statement.Statement(**{key: state[key] for key in fields}, unions=unions)
