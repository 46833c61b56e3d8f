"""The commands that open and close a group without braces."""

from symbounds.manuscript.sources.expansion import Action, Expander
from symbounds.manuscript.sources.macros import Builtin
from symbounds.manuscript.sources.spans import Piece
from symbounds.manuscript.sources.stream import text_of


def _open(expander: Expander, command: Piece) -> None:
    brace = Piece("{", command.span, False)
    expander.emit([brace])
    expander.implicit_braces.append((len(expander.output) - 1, brace))


def _close(expander: Expander, command: Piece) -> None:
    del expander.implicit_braces[-1:]
    expander.emit([Piece("}", command.span, False)])


def _after_group(expander: Expander, command: Piece) -> None:
    r"""`\bgroup\left(..\aftergroup\egroup\right)` only changes the space around the brackets."""
    closes = expander.meanings.of(text_of(expander.stream.token())) == Builtin(r"\egroup")
    if closes and expander.implicit_braces:
        index, brace = expander.implicit_braces.pop()
        if expander.output[index : index + 1] == [brace]:
            expander.output[index] = brace._replace(text=" ")


ACTIONS: dict[str, Action] = {
    r"\bgroup": _open,
    r"\egroup": _close,
    r"\aftergroup": _after_group,
    r"\begingroup": lambda expander, _: expander.meanings.open_group(),
    r"\endgroup": lambda expander, _: expander.meanings.close_group(),
}
