"""Expand the author's macros, and leave every other command as it was typed."""

import re
from collections.abc import Callable, Mapping

from symbounds.core.errors import LimitError
from symbounds.manuscript.sources import size_limits
from symbounds.manuscript.sources.macros import Builtin, Macro, MacroTable, Meaning
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.scanning import COMMAND
from symbounds.manuscript.sources.spans import Piece, Span
from symbounds.manuscript.sources.stream import SPACE, TOKEN, InputFrame, Stream, extend, text_of

Action = Callable[["Expander", Piece], None]

# The action for a conditional that is declared somewhere we cannot see.
UNKNOWN_CONDITIONAL = r"\if?"

_COMMAND_OR_BRACE = re.compile(rf"{COMMAND}|[{{}}]")
_SEAM = re.compile(r"\$|[ \t]*\n")
_ARITY = {
    **dict.fromkeys([r"\frac", r"\dfrac", r"\tfrac", r"\cfrac", r"\nicefrac", r"\sfrac"], 2),
    **dict.fromkeys([r"\binom", r"\dbinom", r"\tbinom", r"\overset", r"\stackrel"], 2),
    **dict.fromkeys([r"\sqrt", r"\hat", r"\widehat", r"\bar", r"\overline", r"\tilde"], 1),
}
# Style files redefine these for looks alone, in ways that hide what they mean.
_KEPT = re.compile(
    r"\\(?:left|right|begin|end|input|include|label|tag|text|item|par|chapter|(?:sub)*section"
    r"|(?:re)?newcommand|small|(?:normal|footnote|script)size|[lL]arge|qed|[\\,;:!])"
)


class Expander:
    """One pass over a manuscript. `actions` carry out the built-in commands that matter."""

    def __init__(self, actions: Mapping[str, Action], macros: Mapping[str, Meaning]) -> None:
        self.problems: list[Problem] = []
        self.stream = Stream(self.problems)
        self.meanings = MacroTable({**{name: Builtin(name) for name in actions}, **macros})
        self.actions = actions
        self.output: list[Piece] = []
        # For each open conditional, whether its first branch is known to be the one in force.
        self.conditionals: list[bool] = []
        self.global_next = False
        # Each \bgroup that is still open: its brace, and where that stands in the output.
        self.implicit_braces: list[tuple[int, Piece]] = []
        # The file names of the classes and packages that were asked for.
        self.loaded: set[str] = set()
        self._depth = 0
        self._nesting = 0
        self._culprit: Piece | None = None

    def run(self, frame: InputFrame) -> list[Piece]:
        """Expand a file. A call that breaks a limit is reported and left unexpanded."""
        outer = self.stream.frames, self.output
        self.stream.frames, self.output = [], []
        self.open(frame)
        while self.stream.frames:
            self._run_one_call()
        output = self.output
        self.stream.frames, self.output = outer
        return output

    def open(self, frame: InputFrame) -> None:
        """Read a file next."""
        self.stream.total_work += size_limits.WORK_PER_CHARACTER * len(frame.text)
        self.stream.frames.append(frame)

    def expanded(self, pieces: list[Piece] | None) -> str:
        """Some text fully expanded on its own, as for a file name."""
        if "\\" not in (text := text_of(pieces)):
            return text
        if self._nesting >= size_limits.NAME_DEPTH:
            raise LimitError(
                f"is recursive, or nests more than {size_limits.NAME_DEPTH} names deep"
            )
        outer = self.stream.frames, self.output, self._depth
        self.stream.spend(len(text))
        self.stream.frames, self.output = [InputFrame(pieces or [])], []
        self._nesting += 1
        try:
            while self.stream.frames:
                self._step()
            return text_of(self.output)
        finally:
            self._nesting -= 1
            self.stream.frames, self.output, self._depth = outer

    def emit(self, pieces: list[Piece]) -> None:
        """Add to the output. A command that vanished makes neither `$$` nor a blank line."""
        if pieces and self.output and (start := _SEAM.match(pieces[0].text)):
            tail = "".join(piece.text[-100:] for piece in self.output[-3:])
            if start[0] == "$" and tail.endswith("$"):
                pieces = [pieces[0].part(0, 1)._replace(text=" ", typed=False), *pieces]
            elif start[0] != "$" and tail.rstrip(" \t").endswith("\n"):
                pieces = [pieces[0].part(start.end(), len(pieces[0].text)), *pieces[1:]]
        extend(self.output, pieces)

    def push(self, pieces: list[Piece]) -> None:
        """Read these pieces next, in the place of the command being carried out."""
        self.stream.push(pieces, self._depth + 1)

    def define(self, name: str, meaning: Meaning, *, renews: bool = False) -> None:
        """Give a name a meaning.

        Only a redefinition ends with its group, since braces around a new definition are more
        often the argument of a command that we do not know than a group.
        """
        local = not self.global_next and (renews or self.meanings.is_defined(name))
        self.global_next = False
        if name.startswith("\\") and not _KEPT.fullmatch(name):
            self.meanings.define(name, meaning, local=local)

    def execute(self, command: Piece) -> None:
        """Carry out one command that has just been read."""
        meaning = self.meanings.of(command.text)
        if isinstance(meaning, Macro):
            self.push(self.replacement(meaning, command))
        elif action := self.actions.get(meaning.name):
            self.stream.spend(0)
            action(self, command)
        elif meaning.name.startswith(r"\if") and meaning.name != r"\iff":
            self.actions[UNKNOWN_CONDITIONAL](self, command)
        else:
            self.emit([Piece(meaning.name, command.span, False)])

    def replacement(self, macro: Macro, command: Piece) -> list[Piece]:
        """Read the arguments of a call, and give the text that stands for the whole call."""
        if not macro.parameters:
            return macro.replacement([], command.span)
        arguments = macro.read_arguments(self.stream)
        if (size := macro.size(arguments)) > self.stream.call_work:
            self.stream.spend(size)
        return macro.replacement(arguments, self.call_span(command.span))

    def call_span(self, command: Span) -> Span:
        """A command together with the arguments that have been read."""
        frame = self.stream.frames[-1]
        end = frame.position
        while end > 1 and frame.text[end - 1].isspace():
            end -= 1
        last = frame.origin.span(end - 1, end) if end else command
        same_file = last.source is command.source
        return command._replace(end=max(command.end, last.end)) if same_file else command

    def _run_one_call(self) -> None:
        """Read on to a command typed in a file, and through everything that it expands to."""
        frames = self.stream.frames
        command = self._advance(frames[-1])
        if command is None:
            return
        self.stream.call_work, self._culprit, done = (
            size_limits.CALL_WORK,
            command,
            len(self.output),
        )
        try:
            self._carry_out(command)
            while frames and frames[-1].depth:
                self._step()
        except LimitError as error:
            del self.output[done:]
            self.emit([command])
            self._give_up(self._culprit, error)

    def _give_up(self, culprit: Piece, error: LimitError) -> None:
        frames = self.stream.frames
        message = f"{culprit.text} {error}; it is left unexpanded"
        if self.stream.total_work < 0:
            message = (
                f"macros expand to more than {size_limits.WORK_PER_CHARACTER} times the size of the"
                " manuscript; nothing after this point is checked"
            )
            frames.clear()
        while frames and frames[-1].depth:
            frames.pop()
        if isinstance(self.meanings.of(culprit.text), Macro):
            self.meanings.define(culprit.text, Builtin(culprit.text), local=False)
        self.problems.append(Problem(culprit.span, message, error=True))

    def _step(self) -> None:
        if command := self._advance(self.stream.frames[-1]):
            self._carry_out(command)

    def _carry_out(self, command: Piece) -> None:
        frame = self.stream.frames[-1]
        self._depth = frame.depth
        meaning = self.meanings.of(command.text)
        if not isinstance(meaning, Macro):
            self.execute(command)
            return
        if command.typed:
            self._culprit = command
        bare = frame.position - len(command.text) in frame.bare_arguments
        pieces = self.replacement(meaning, command)
        if bare:
            pieces = [Piece("{", command.span, False), *pieces, Piece("}", command.span, False)]
        self.push(pieces)

    def _advance(self, frame: InputFrame) -> Piece | None:
        """Copy text up to the next command that needs work, and read it; or finish the frame."""
        for found in _COMMAND_OR_BRACE.finditer(frame.text, frame.position):
            name = found[0]
            if name in _ARITY:
                _note_bare_arguments(frame, found.end(), _ARITY[name])
            if name == "{":
                self.meanings.open_group()
            elif name == "}":
                self.meanings.close_group()
            elif self._needs_work(name):
                self.emit(frame.take(found.start()))
                return frame.take(found.end())[0]._replace(text=name)
        self.emit(frame.take(len(frame.text)))
        self.stream.frames.pop()
        return None

    def _needs_work(self, name: str) -> bool:
        table = self.meanings.table
        meaning = table.get(name)
        if meaning is None:
            return name.startswith(r"\if") and name != r"\iff"
        if isinstance(meaning, Builtin):
            return meaning.name != name or name in self.actions
        # A macro built on LaTeX's internals sets type, and cannot be followed without them.
        return all(internal in table for internal in meaning.internals)


def _note_bare_arguments(frame: InputFrame, position: int, count: int) -> None:
    """TeX takes `\\frac\\a\\b` as two arguments, however much the two macros expand to."""
    for _ in range(count):
        if space := SPACE.match(frame.text, position):
            position = space.end()
        token = TOKEN.match(frame.text, position)
        if token is None:
            return
        if token[0] == "{":
            position = frame.group_ends.get(position, len(frame.text))
        else:
            frame.bare_arguments.add(position)
            position = token.end()
