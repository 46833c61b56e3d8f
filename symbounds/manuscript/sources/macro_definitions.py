"""The commands that define macros, and those that compute the name to define."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from symbounds.manuscript.sources.expansion import Action, Expander
from symbounds.manuscript.sources.macros import NO_VALUE, Builtin, Macro, Parameter
from symbounds.manuscript.sources.scanning import DIRECTIVE_MARK
from symbounds.manuscript.sources.spans import Piece, Source, Span
from symbounds.manuscript.sources.stream import TOKEN, InputFrame, Stream, text_of

_PARAMETER_TEXT = re.compile(r"(?:[^{}\\]|\\[\s\S]){0,200}")
_LETTER_RANGE = re.compile(r"([a-zA-Z]),(?:[a-zA-Z],)?\.\.\.,([a-zA-Z])")
_NUMBERED_DEFAULT = re.compile(r"(?:^|,)\s*([1-9])\s*=?(?:\{([^{}]*)\}|([^,]*))")
_ENDS_IN_SPACE = re.compile(r"[a-zA-Z]+ +")
_ROBUST = "@robust"
_STAR_AND_SIZE = (Parameter("flag", "*", numbered=False), Parameter("optional", numbered=False))


def read_body(stream: Stream) -> str:
    return text_of(stream.argument()).replace(DIRECTIVE_MARK, "")


def read_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """The `[count][default]` of `\\newcommand`."""
    count = text_of(stream.optional()).strip()
    parameters = [Parameter()] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if parameters and (default := stream.optional()) is not None:
        parameters[0] = Parameter("optional", default=text_of(default).replace(DIRECTIVE_MARK, ""))
    return tuple(parameters)


def read_signature(stream: Stream, body_end: str = "") -> tuple[Parameter, ...]:
    """The argument specification of `\\NewDocumentCommand`, such as `s O{n} m`."""
    text = read_body(stream)[:1000]
    letters = Stream([])
    letters.frames.append(InputFrame([Piece(text, Span(Source("", text), 0, len(text)))]))
    parameters: list[Parameter] = []
    while letter := text_of(letters.token()):
        parameters += _parameters_for(letter, letters, body_end)
    return tuple(parameters[:9])


def _parameters_for(letter: str, letters: Stream, body_end: str) -> Iterator[Parameter]:
    def default() -> str:
        return read_body(letters) if letter.isupper() else NO_VALUE

    if letter in "mv":
        yield Parameter()
    elif letter in "oO":
        yield Parameter("optional", default=default())
    elif letter in "gG":
        yield Parameter("optional", "{", "}", default())
    elif letter in "dDrR":
        yield Parameter("optional", letters.word() or "[", letters.word() or "]", default())
    elif letter in "st":
        yield Parameter("flag", "*" if letter == "s" else letters.word())
    elif letter in "eE":
        yield from (Parameter("script", token) for token in letters.word().replace(" ", ""))
        default()
    elif letter == "b" and body_end:
        yield Parameter("until", closer=body_end)
    elif letter in ">=":
        letters.argument()


def _new_command(expander: Expander, command: Piece, *, mode: str, xparse: bool = False) -> None:
    stream = expander.stream
    stream.accept("*")
    name = stream.word()
    parameters = read_signature(stream) if xparse else read_parameters(stream)
    macro = Macro(read_body(stream), parameters)
    if mode != "provide" or not expander.meanings.is_defined(name):
        expander.define(name, macro, renews=mode == "renew")
    if mode == "robust":
        expander.define(name + _ROBUST, macro)


def _new_command_x(expander: Expander, command: Piece) -> None:
    """The xargs package numbers its defaults, as in `[3][1=n,3=]`."""
    stream = expander.stream
    stream.accept("*")
    name, parameters = stream.word(), list(read_parameters(stream))
    if parameters and parameters[0].kind == "optional":
        settings, parameters[0] = parameters[0].default, Parameter()
        for number, braced, bare in _NUMBERED_DEFAULT.findall(settings):
            if int(number) <= len(parameters):
                parameters[int(number) - 1] = Parameter("optional", default=braced or bare)
    expander.define(name, Macro(read_body(stream), tuple(parameters)))


def _def(
    expander: Expander, command: Piece, *, lasting: bool = False, expand: bool = False
) -> None:
    stream = expander.stream
    name = text_of(stream.token())
    frame = stream.ahead()
    pattern = _PARAMETER_TEXT.match(frame.text, frame.position)
    if pattern is None or not frame.text.startswith("{", pattern.end()):
        return
    frame.position = pattern.end()
    expander.global_next |= lasting
    body = expander.expanded(stream.argument()) if expand else read_body(stream)
    expander.define(name, Macro(body.replace(DIRECTIVE_MARK, ""), _delimited(pattern[0])))


def _delimited(pattern: str) -> tuple[Parameter, ...]:
    """The parameters in a pattern such as `(#1,#2)`."""
    opening, *closers = (part.strip() for part in re.split(r"#[1-9]", pattern))
    return (
        *(Parameter("flag", token, numbered=False) for token in TOKEN.findall(opening)),
        *(Parameter("until", closer=closer) if closer else Parameter() for closer in closers),
    )


def _let(expander: Expander, command: Piece) -> None:
    name = expander.stream.word()
    expander.stream.accept("=")
    grouped = expander.stream.peek() == "{"
    target = expander.stream.word() if grouped else text_of(expander.stream.token())
    # An author frees a name for a definition that we may not see. It must not then vanish.
    if command.typed and target in (r"\relax", r"\undefined", r"\@undefined"):
        expander.define(name, Builtin(name))
    elif target != DIRECTIVE_MARK:
        expander.define(name, expander.meanings.of(target))


def _undefine(expander: Expander, command: Piece) -> None:
    name = expander.stream.word()
    expander.define(name, Builtin(name))


def _append(expander: Expander, command: Piece) -> None:
    name, more = expander.stream.word(), read_body(expander.stream)
    meaning = expander.meanings.of(name)
    # The hooks of LaTeX itself have a content that we do not know.
    if isinstance(meaning, Macro) or name == r"\input@path":
        known = meaning if isinstance(meaning, Macro) else Macro("")
        expander.global_next = True
        expander.define(name, replace(known, body=f"{known.body} {more}"))


def _operator(expander: Expander, command: Piece) -> None:
    expander.stream.accept("*")
    name = expander.stream.word()
    expander.define(name, Macro(rf"\operatorname{{{read_body(expander.stream)}}}"))


def _paired_delimiter(expander: Expander, command: Piece, *, parts: tuple[str, ...]) -> None:
    stream = expander.stream
    name = stream.word()
    parameters = read_parameters(stream) if "body" in parts else (Parameter(),)
    text = {"before": "", "after": "", "body": "#1"} | {part: read_body(stream) for part in parts}
    left, right = text["left"].strip() or ".", text["right"].strip() or "."
    body = rf"{text['before']}\left{left} {text['body']} \right{right} {text['after']}"
    expander.define(name, Macro(body, (*_STAR_AND_SIZE, *parameters)))


def _global(expander: Expander, command: Piece) -> None:
    expander.global_next = expander.stream.peek() in (r"\def", r"\edef", r"\let", r"\long")


def _csname(expander: Expander, command: Piece) -> None:
    expander.stream.ahead()
    pieces = expander.stream.until(r"\endcsname")
    text = expander.expanded(pieces)
    name = command_named(text)
    if _ENDS_IN_SPACE.fullmatch(text_of(pieces)):
        # LaTeX keeps the meaning of a robust command, such as \rm, under its name and a space.
        robust, name = name, name + _ROBUST
        if name not in expander.meanings.table:
            expander.meanings.define(name, Builtin(robust), local=False)
    expander.push([Piece(name, command.span, False)])


def command_named(text: str) -> str:
    """The command that `\\csname` makes of some text."""
    # A name with other characters would be read back as a shorter name and some text.
    letters = re.sub("[^a-zA-Z@]", lambda other: "@" + _spelled(other[0]), text.replace(" ", ""))
    return "\\" + (letters or "relax")


def _spelled(character: str) -> str:
    return "".join(chr(ord("a") + int(digit)) for digit in str(ord(character)))


def _expand_after(expander: Expander, command: Piece) -> None:
    stream = expander.stream
    held: list[list[Piece]] = [stream.token()]
    while stream.accept(r"\expandafter"):
        held.append(stream.token())
    meaning = expander.meanings.of(stream.peek())
    if isinstance(meaning, Macro) or meaning.name in (r"\csname", r"\else", r"\fi"):
        expander.execute(stream.token()[0])
    expander.push([piece for token in held for piece in token])


def _no_expand(expander: Expander, command: Piece) -> None:
    expander.emit(expander.stream.token())


def _unexpanded(expander: Expander, command: Piece) -> None:
    expander.emit(expander.stream.argument())


def _for_each(expander: Expander, command: Piece) -> None:
    """Run the loops that define `\\cA` to `\\cZ` and the like. Other loops draw pictures."""
    stream = expander.stream
    variable = text_of(stream.token())
    if not (stream.accept("i") and stream.accept("n")):
        return
    items, body = stream.word().replace(" ", ""), stream.argument()
    if r"\csname" not in text_of(body):
        return
    if ends := _LETTER_RANGE.fullmatch(items):
        items = ",".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1)))
    for item in reversed(items.split(",")):
        expander.push([Piece(rf"\def{variable}{{{item}}}", command.span, False), *body])


def _for_csv_list(expander: Expander, command: Piece) -> None:
    handler, items = read_body(expander.stream), read_body(expander.stream)
    for item in reversed(items.split(",")):
        expander.push([Piece(f"{handler}{{{item.strip()}}}", command.span, False)])


def as_fallbacks(expander: Expander) -> dict[str, Macro | Builtin]:
    """The macros defined so far, marked as ones that any definition of the author's replaces."""
    return {
        name: replace(meaning, fallback=True)
        for name, meaning in expander.meanings.table.items()
        if isinstance(meaning, Macro)
    }


_MODES = {"new": "new", "renew": "renew", "provide": "provide", "declare": "new"}
ACTIONS: dict[str, Action] = {
    **{rf"\{mode}command": partial(_new_command, mode=mode) for mode in _MODES.values()},
    **{rf"\{mode}robustcmd": partial(_new_command, mode=mode) for mode in _MODES.values()},
    **{
        rf"\{verb.title()}{kind}Command": partial(_new_command, mode=mode, xparse=True)
        for verb, mode in _MODES.items()
        for kind in ("Document", "ExpandableDocument")
    },
    r"\DeclareRobustCommand": partial(_new_command, mode="robust"),
    **dict.fromkeys([r"\newcommandx", r"\renewcommandx"], _new_command_x),
    r"\def": _def,
    r"\gdef": partial(_def, lasting=True),
    r"\edef": partial(_def, expand=True),
    r"\xdef": partial(_def, lasting=True, expand=True),
    **dict.fromkeys([r"\let", r"\LetLtxMacro", r"\NewCommandCopy", r"\RenewCommandCopy"], _let),
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": partial(_paired_delimiter, parts=("left", "right")),
    r"\DeclarePairedDelimiterX": partial(_paired_delimiter, parts=("left", "right", "body")),
    r"\DeclarePairedDelimiterXPP": partial(
        _paired_delimiter, parts=("before", "left", "right", "after", "body")
    ),
    r"\global": _global,
    r"\csname": _csname,
    r"\expandafter": _expand_after,
    r"\noexpand": _no_expand,
    r"\string": _no_expand,
    r"\unexpanded": _unexpanded,
    r"\foreach": _for_each,
    r"\forcsvlist": _for_csv_list,
    **dict.fromkeys([r"\g@addto@macro", r"\appto", r"\gappto"], _append),
    r"\undef": _undefine,
}
