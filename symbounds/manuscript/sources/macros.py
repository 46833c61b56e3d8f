"""What a macro is, how a call to it is replaced, and how long its definition lasts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from symbounds.manuscript.sources.spans import Piece, Span
from symbounds.manuscript.sources.stream import Stream

NO_VALUE = "-NoValue-"
TRUE, FALSE = r"\BooleanTrue", r"\BooleanFalse"

_PLACEHOLDER = re.compile(r"\\[\\#]|##|#([1-9])")
_INTERNAL = re.compile(
    r"\\(?:[a-zA-Z]*@[a-zA-Z@]+|[a-zA-Z]+@"
    r"|(?:setbox|sbox|mathpalette|qopname|sqrtsign|futurelet|catcode|ooalign)(?![a-zA-Z]))"
)


@dataclass(frozen=True)
class Parameter:
    """One step in reading a call.

    `required` reads a group or a token, `optional` what stands between `opener` and `closer`, and
    `until` what comes before `closer`. `flag` tests for the token `opener`, and `script` reads
    that token and a group. A step that is not `numbered` gives the body no argument.
    """

    kind: Literal["required", "optional", "until", "flag", "script"] = "required"
    opener: str = "["
    closer: str = "]"
    default: str = NO_VALUE
    numbered: bool = True

    def read(self, stream: Stream) -> list[Piece] | str:
        if self.kind == "required":
            return stream.argument()
        if self.kind == "flag":
            return TRUE if stream.accept(self.opener) else FALSE
        if self.kind == "script":
            return stream.argument() if stream.accept(self.opener) else self.default
        if self.kind == "until":
            if self.closer.strip():
                stream.ahead()
            return stream.until(self.closer) or []
        if self.opener == "{":
            return stream.argument() if stream.peek() == "{" else self.default
        found = stream.optional(self.opener, self.closer)
        return self.default if found is None else found


@dataclass(frozen=True)
class Macro:
    """A definition. A `fallback` is ours, and gives way even to `\\providecommand`."""

    body: str
    parameters: tuple[Parameter, ...] = ()
    fallback: bool = False

    @cached_property
    def internals(self) -> frozenset[str]:
        """The commands in the body that have an @ in their name, or that work on boxes."""
        return frozenset(_INTERNAL.findall(self.body))

    @cached_property
    def _parts(self) -> list[str | int]:
        parts: list[str | int] = []
        position = 0
        for mark in _PLACEHOLDER.finditer(self.body):
            if mark[0][0] == "#":
                parts += [self.body[position : mark.start()], int(mark[1]) - 1 if mark[1] else "#"]
                position = mark.end()
        return [*parts, self.body[position:]]

    def read_arguments(self, stream: Stream) -> list[list[Piece] | str]:
        values = [(parameter, parameter.read(stream)) for parameter in self.parameters]
        return [value for parameter, value in values if parameter.numbered]

    def replacement(self, arguments: list[list[Piece] | str], call: Span) -> list[Piece]:
        """The body with the arguments in place. These keep their origin; the rest is the call's."""
        pieces = []
        for part in self._parts:
            if isinstance(part, str):
                pieces.append(Piece(part, call, False))
            elif part < len(arguments):
                value = arguments[part]
                pieces += [Piece(value, call, False)] if isinstance(value, str) else value
        return pieces

    def size(self, arguments: list[list[Piece] | str]) -> int:
        """The length of the replacement, found without building it."""
        sizes = [
            len(value) if isinstance(value, str) else sum(len(piece.text) for piece in value)
            for value in arguments
        ]
        used = (part for part in self._parts if isinstance(part, int) and part < len(sizes))
        return len(self.body) + sum(sizes[part] for part in used)


@dataclass(frozen=True)
class Builtin:
    """The meaning that LaTeX itself gives a name, which `\\let` can pass to another name."""

    name: str


Meaning = Macro | Builtin


class MacroTable:
    """The meaning of each command, with redefinitions undone at the end of their group."""

    def __init__(self, initial: Mapping[str, Meaning]) -> None:
        self.table = dict(initial)
        # How often a name has changed its meaning.
        self.changes = 0
        self._level = 0
        self._replaced: list[tuple[int, str, Meaning | None]] = []

    def of(self, name: str) -> Meaning:
        return self.table.get(name) or Builtin(name)

    def is_defined(self, name: str) -> bool:
        """Whether the author has given the name a meaning."""
        meaning = self.of(name)
        if isinstance(meaning, Macro):
            return not meaning.fallback
        return meaning.name not in (name, r"\relax", r"\undefined", r"\@undefined")

    def define(self, name: str, meaning: Meaning, *, local: bool) -> None:
        if local and self._level:
            self._replaced.append((self._level, name, self.table.get(name)))
        self._set(name, meaning)

    def open_group(self) -> None:
        self._level += 1

    def close_group(self) -> None:
        self._level = max(self._level - 1, 0)
        while self._replaced and self._replaced[-1][0] > self._level:
            _, name, meaning = self._replaced.pop()
            self._set(name, meaning or Builtin(name))

    def _set(self, name: str, meaning: Meaning) -> None:
        self.changes += meaning != self.of(name)
        self.table[name] = meaning
