"""A formally checked calculator for the bounds of statistical learning theory.

Each name loads on first use, so that importing the package costs nothing.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

_STUB = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_HOMES = {name: home for home, name in re.findall(r"^from (\S+) import (\w+)", _STUB, re.M)}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = import_module(_HOMES[name], __name__)
    return getattr(home, name) if hasattr(home, name) else import_module(f".{name}", home.__name__)


def __dir__() -> list[str]:
    return __all__
