"""The refusals. Each message names its cause and is fit to show a user."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from symbounds.core.greek import spelled_out


class SymboundsError(Exception):
    """Any refusal."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle would call a subclass with its message alone, whatever arguments it takes."""
        return _blank, (type(self), self.args), vars(self)


def _blank(kind: type[SymboundsError], arguments: tuple[object, ...]) -> SymboundsError:
    return kind.__new__(kind, *arguments)


class InputError(SymboundsError):
    """A name, value or file that cannot be used as given."""


class LimitError(InputError):
    """Input beyond a stated limit of size or nesting."""


class AssumptionError(SymboundsError):
    """Values that violate an assumption of the theorem."""


class UnsoundStepError(SymboundsError):
    """A derivation step that does not follow."""


class MissingToolError(SymboundsError):
    """A program or optional package that is not installed."""


def nearest_hint(typed: str, known: Iterable[str]) -> str:
    """The tail of a message that suggests the known name nearest to a mistyped one."""
    by_lower_case = {name.lower(): name for name in known}
    nearest = get_close_matches(spelled_out(typed[:100]).lower(), by_lower_case, n=1, cutoff=0.6)
    return f"; did you mean {by_lower_case[nearest[0]]}?" if nearest else ""
