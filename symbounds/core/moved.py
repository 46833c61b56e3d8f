"""Where classes were once defined. A stored pickle still asks for them there."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_MODULES = {
    "symbounds.core.concepts": "symbounds.statements.old_pickles",
    "symbounds.core.functions": "symbounds.intervals.functions",
    "symbounds.core.statement": "symbounds.statements.old_pickles",
    "symbounds.experiments.data": "symbounds.data",
    "symbounds.experiments.data.table": "symbounds.data.table",
}


class _FormerModules:
    """An import hook that answers to the former names, and to no others."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in _MODULES else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        present = vars(import_module(_MODULES[module.__name__]))
        vars(module).update({name: x for name, x in present.items() if isinstance(x, type)})


def answer_to_former_modules() -> None:
    """Let the former names be imported. The hook is asked last, so it hides no real module."""
    sys.meta_path.append(_FormerModules())


def moved_to(**modules: str) -> Callable[[str], object]:
    """A `__getattr__` for the module that these classes have left."""

    def lookup(name: str) -> object:
        if name not in modules:
            raise AttributeError(name)
        return getattr(import_module(modules[name]), name)

    return lookup
