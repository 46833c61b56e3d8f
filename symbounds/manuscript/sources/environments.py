"""The author's own environments, and those whose content is a draft or code."""

import re
from functools import partial

from symbounds.manuscript.sources.delimiters import MATH_ENVIRONMENTS
from symbounds.manuscript.sources.expansion import Action, Expander
from symbounds.manuscript.sources.macro_definitions import (
    read_body,
    read_parameters,
    read_signature,
)
from symbounds.manuscript.sources.macros import Builtin, Macro, Parameter
from symbounds.manuscript.sources.spans import Piece

_HIDDEN = Builtin(r"\comment")
_HIDES = re.compile(r"\\(?:comment|verbatim|Verbatim|iffalse)\b|\\begin\{comment\}")
_SETS_MATHEMATICS = re.compile(
    rf"\$|\\[\[(]|\\left\b|\\(?:begin\{{)?(?:{MATH_ENVIRONMENTS}|array|split|cases|\w*matrix)"
)


def _begin_of(name: str) -> str:
    return rf"\begin{{{name}}}"


def _end_of(name: str) -> str:
    return rf"\end{{{name}}}"


def _read_name(expander: Expander, command: Piece) -> tuple[str, Piece]:
    """The name of an environment, and the command with that name as one piece."""
    pieces = expander.stream.argument()
    name = expander.expanded(pieces).strip()
    span = command.span
    if pieces and pieces[-1].typed and pieces[-1].span.source is span.source:
        span = span._replace(end=max(span.end, min(pieces[-1].span.end + 1, len(span.source.text))))
    return name, Piece("", span, False)


def _begin(expander: Expander, command: Piece) -> None:
    name, whole = _read_name(expander, command)
    whole = whole._replace(text=_begin_of(name))
    meaning = expander.meanings.table.get(whole.text, _HIDDEN if name == "comment" else None)
    if meaning == _HIDDEN:
        if not expander.stream.skip_past(_end_of(name)):
            expander.stream.warn(whole.span, f"this {whole.text} is never closed")
        return
    if name != "document":
        expander.meanings.open_group()
    if not isinstance(meaning, Macro) or not _SETS_MATHEMATICS.search(meaning.body):
        expander.emit([whole])
    if isinstance(meaning, Macro):
        expander.push(expander.replacement(meaning, whole))


def _end(expander: Expander, command: Piece) -> None:
    name, whole = _read_name(expander, command)
    if name == "document":
        expander.stream.end_file()
        return
    closing = expander.meanings.of(_end_of(name))
    if isinstance(closing, Macro):
        expander.push([whole._replace(text=closing.body)])
    else:
        expander.meanings.close_group()
        expander.emit([whole._replace(text=_end_of(name))])


def _define(
    expander: Expander, name: str, parameters: tuple[Parameter, ...], opening: str, closing: str
) -> None:
    if re.fullmatch(rf"(?:{MATH_ENVIRONMENTS})\*?|document", name):
        return
    if _HIDES.search(opening):
        expander.define(_begin_of(name), _HIDDEN)
        return
    # An environment of prose keeps its \begin and \end, which delimit a block.
    kept = "" if _SETS_MATHEMATICS.search(opening) else rf"\noexpand\end{{{name}}}"
    closing += rf"\endgroup{kept} "
    if parameters and parameters[-1].kind == "until":
        opening += closing
    expander.define(_begin_of(name), Macro(opening, parameters))
    expander.define(_end_of(name), Macro(closing))


def _new_environment(expander: Expander, command: Piece, *, xparse: bool = False) -> None:
    stream = expander.stream
    stream.accept("*")
    name = stream.word()
    parameters = read_signature(stream, _end_of(name)) if xparse else read_parameters(stream)
    _define(expander, name, parameters, read_body(stream), read_body(stream))


def _new_environ(expander: Expander, command: Piece) -> None:
    """The environ package hands over the whole content as `\\BODY`."""
    stream = expander.stream
    name = stream.word()
    parameters = (*read_parameters(stream), Parameter("until", closer=_end_of(name)))
    code = re.sub(r"\\BODY(?![a-zA-Z])", f"#{len(parameters)}", read_body(stream))
    _define(expander, name, parameters, code, "")


def _hide(expander: Expander, command: Piece) -> None:
    expander.stream.optional()
    expander.define(_begin_of(expander.stream.word()), _HIDDEN)


def _show(expander: Expander, command: Piece) -> None:
    name = _begin_of(expander.stream.word())
    expander.define(name, Builtin(name))


def _skip_expl3(expander: Expander, command: Piece) -> None:
    """Commands written in expl3 cannot be followed, so they stay undefined."""
    expander.stream.skip_past(r"\ExplSyntaxOff")


ACTIONS: dict[str, Action] = {
    r"\begin": _begin,
    r"\end": _end,
    **dict.fromkeys([r"\newenvironment", r"\renewenvironment"], _new_environment),
    **{
        rf"\{verb}DocumentEnvironment": partial(_new_environment, xparse=True)
        for verb in ("New", "Renew", "Provide", "Declare")
    },
    **dict.fromkeys([r"\NewEnviron", r"\RenewEnviron"], _new_environ),
    **dict.fromkeys([r"\excludecomment", r"\excludeversion", r"\lstnewenvironment"], _hide),
    **dict.fromkeys([r"\DefineVerbatimEnvironment", r"\newtcblisting"], _hide),
    **dict.fromkeys([r"\includecomment", r"\includeversion"], _show),
    r"\ExplSyntaxOn": _skip_expl3,
}
