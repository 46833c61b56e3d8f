"""Follow the branch that TeX would take. Where that cannot be known, read both."""

import operator
import re
from collections.abc import Callable
from functools import partial

from symbounds.manuscript.sources.expansion import UNKNOWN_CONDITIONAL, Action, Expander
from symbounds.manuscript.sources.macro_definitions import command_named
from symbounds.manuscript.sources.macros import NO_VALUE, TRUE, Builtin, Macro
from symbounds.manuscript.sources.scanning import COMMAND
from symbounds.manuscript.sources.spans import Piece
from symbounds.manuscript.sources.stream import text_of

Test = Callable[[Expander], bool | None]

_COMMAND = re.compile(COMMAND)
_NUMBER = r"\s*(-?[0-9]{1,18}|\\[a-zA-Z@]+)\s*"
_COMPARISON = re.compile(rf"{_NUMBER}([<=>]){_NUMBER}")
_ORDER = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_BASE_CLASSES = ("article", "report", "book", "amsart", "jmlr")
_IF_THEN_TEST = re.compile(r"\\(equal|isempty|boolean)\s*\{(.*?)\}(?:\s*\{(.*)\})?", re.DOTALL)


def _opens_conditional(name: str, following: str) -> bool:
    """Whether a built-in is closed by `\\fi`, unlike `\\iff` or `\\ifthenelse{..}`."""
    unknown = name.startswith(r"\if") and name != r"\iff" and name not in ACTIONS
    return name in _TESTS or (unknown and following != "{")


def _skip_branch(expander: Expander, command: Piece, *, stop_at_else: bool) -> None:
    frames, level = expander.stream.frames, 0
    for index in reversed(range(len(frames))):
        frame = frames[index]
        for found in _COMMAND.finditer(frame.text, frame.position):
            meaning = expander.meanings.of(found[0])
            name = meaning.name if isinstance(meaning, Builtin) else ""
            if level == 0 and (name == r"\fi" or (name == r"\else" and stop_at_else)):
                expander.conditionals += [False] * (name == r"\else")
                frame.position = found.end()
                del frames[index + 1 :]
                return
            level += _opens_conditional(name, frame.text[found.end() : found.end() + 1])
            level -= name == r"\fi"
        expander.stream.total_work -= len(frame.text) - frame.position
        if frame.depth == 0:
            break
    expander.stream.warn(command.span, rf"this {command.text} has no \fi, so nothing is left out")


def _conditional(expander: Expander, command: Piece, *, test: Test) -> None:
    outcome = test(expander)
    if outcome is False:
        _skip_branch(expander, command, stop_at_else=True)
    else:
        expander.conditionals.append(outcome is True)


def _unknown(expander: Expander, command: Piece) -> None:
    frame = expander.stream.frames[-1]
    if _opens_conditional(command.text, frame.text[frame.position : frame.position + 1]):
        expander.conditionals.append(False)
    expander.emit([command])


def _else(expander: Expander, command: Piece) -> None:
    if expander.conditionals[-1:] == [True]:
        expander.conditionals.pop()
        _skip_branch(expander, command, stop_at_else=False)


def _fi(expander: Expander, command: Piece) -> None:
    del expander.conditionals[-1:]


def _unless(expander: Expander) -> bool | None:
    meaning = expander.meanings.of(text_of(expander.stream.token()))
    test = _TESTS.get(meaning.name) if isinstance(meaning, Builtin) else None
    outcome = test(expander) if test else None
    return None if outcome is None else not outcome


def _same_meaning(expander: Expander) -> bool:
    first, second = (text_of(expander.stream.token()) for _ in range(2))
    meanings = expander.meanings
    if {first, second} & {r"\undefined", r"\@undefined", r"\relax"}:
        others = {first, second} - {r"\undefined", r"\@undefined", r"\relax"}
        return all(name[:1] == "\\" and not meanings.is_defined(name) for name in others)
    one, other = meanings.of(first), meanings.of(second)
    if isinstance(one, Macro) and isinstance(other, Macro):
        return (one.body, one.parameters) == (other.body, other.parameters)
    return one == other


def _same_character(expander: Expander) -> bool | None:
    stream = expander.stream
    first = stream.token()
    if text_of(first) == r"\relax" and stream.accept(r"\detokenize"):
        return not stream.word()
    one = expander.expanded(first)
    if len(one) == 2 and "\\" not in one:
        return one[0] == one[1]
    other = expander.expanded(stream.token())
    return None if "\\" in one + other else one[:1] == other[:1]


def _compare_numbers(expander: Expander) -> bool | None:
    frame = expander.stream.ahead()
    found = _COMPARISON.match(frame.text, frame.position)
    if found is None:
        return None
    frame.position = found.end(3)
    sides = [expander.expanded(frame.origin.pieces(*found.span(side))) for side in (1, 3)]
    if not all(re.fullmatch(r"\s*-?[0-9]{1,18}\s*", side) for side in sides):
        return None
    return bool(_ORDER[found[2]](int(sides[0]), int(sides[1])))


def _new_if(expander: Expander, command: Piece) -> None:
    name = text_of(expander.stream.token())
    expander.define(name, Builtin(r"\iffalse"))
    for value in ("true", "false"):
        expander.define(rf"\{name[3:]}{value}", Macro(rf"\let{name}\if{value}"))


def _choose(expander: Expander, command: Piece, *, test: Test, branches: str = "TF") -> None:
    """A test followed by its branches as arguments."""
    outcome = test(expander)
    texts = {branch: expander.stream.argument() for branch in branches}
    taken = "TF" if outcome is None else "T" if outcome else "F"
    expander.push([piece for branch in taken for piece in texts.get(branch, [])])


def _if_then_test(expander: Expander) -> bool | None:
    pieces = expander.stream.argument()
    found = _IF_THEN_TEST.fullmatch(text_of(pieces).strip()[:1000])
    if found is None:
        return None
    if found[1] == "boolean":
        return _switch(expander, found[2])
    one, other = (Piece(side or "", pieces[0].span, False) for side in (found[2], found[3]))
    return expander.expanded([one]).strip() == expander.expanded([other]).strip()


def _switch(expander: Expander, name: str) -> bool | None:
    meaning = expander.meanings.of(rf"\if{name}")
    return meaning == Builtin(r"\iftrue") if expander.meanings.is_defined(rf"\if{name}") else None


def _is_undefined(expander: Expander) -> bool:
    return not expander.meanings.is_defined(command_named(expander.stream.word()))


def _is_name_defined(expander: Expander) -> bool:
    expander.stream.ahead()
    name = expander.expanded(expander.stream.until(r"\endcsname"))
    return expander.meanings.is_defined(command_named(name))


def _is_package_loaded(expander: Expander) -> bool | None:
    """An installed class or package may load others that we do not see."""
    return f"{expander.stream.word()}.sty" in expander.loaded or None


def _is_class_loaded(expander: Expander) -> bool | None:
    name = expander.stream.word()
    if f"{name}.cls" in expander.loaded:
        return True
    has_class = any(loaded.endswith(".cls") for loaded in expander.loaded)
    return False if has_class and name not in _BASE_CLASSES else None


def _if_next_character(expander: Expander, command: Piece) -> None:
    stream = expander.stream
    wanted, then, otherwise = text_of(stream.token()), stream.argument(), stream.argument()
    expander.push(then if stream.peek() == wanted else otherwise)


_TESTS: dict[str, Test] = {
    r"\iftrue": lambda _: True,
    r"\iffalse": lambda _: False,
    r"\ifmmode": lambda _: True,
    r"\ifx": _same_meaning,
    r"\if": _same_character,
    r"\ifnum": _compare_numbers,
    r"\ifcsname": _is_name_defined,
    r"\ifdefined": lambda expander: expander.meanings.is_defined(text_of(expander.stream.token())),
}
_XPARSE_TESTS: dict[str, Test] = {
    "Boolean": lambda expander: expander.stream.word() == TRUE,
    "NoValue": lambda expander: expander.stream.word() == NO_VALUE,
    "Value": lambda expander: expander.stream.word() != NO_VALUE,
    "Blank": lambda expander: not expander.stream.word(),
}
_CHOICES: dict[str, Test] = {
    r"\ifthenelse": _if_then_test,
    r"\@ifundefined": _is_undefined,
    r"\ifcsundef": _is_undefined,
    r"\ifcsdef": lambda expander: not _is_undefined(expander),
    r"\ifundef": lambda expander: not expander.meanings.is_defined(expander.stream.word()),
    **dict.fromkeys([r"\@ifclassloaded", r"\IfClassLoadedTF"], _is_class_loaded),
    **dict.fromkeys([r"\@ifpackageloaded", r"\IfPackageLoadedTF"], _is_package_loaded),
    r"\ifdef": lambda expander: expander.meanings.is_defined(expander.stream.word()),
    r"\ifstrequal": lambda expander: expander.stream.word() == expander.stream.word(),
    r"\notblank": lambda expander: bool(expander.stream.word()),
    **dict.fromkeys([r"\ifblank", r"\ifstrempty"], _XPARSE_TESTS["Blank"]),
    **dict.fromkeys(
        [r"\iftoggle", r"\ifbool"], lambda expander: _switch(expander, expander.stream.word())
    ),
}
ACTIONS: dict[str, Action] = {
    **{name: partial(_conditional, test=test) for name, test in _TESTS.items()},
    **{name: partial(_choose, test=test) for name, test in _CHOICES.items()},
    **{
        rf"\If{name}{branches}": partial(_choose, test=test, branches=branches)
        for name, test in _XPARSE_TESTS.items()
        for branches in ("TF", "T", "F")
    },
    UNKNOWN_CONDITIONAL: _unknown,
    r"\unless": partial(_conditional, test=_unless),
    r"\else": _else,
    r"\fi": _fi,
    r"\newif": _new_if,
    r"\@ifnextchar": _if_next_character,
}
