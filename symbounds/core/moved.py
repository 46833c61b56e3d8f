"""Where classes were once defined. A stored pickle still asks for them there."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_MODULES = {
    "symbounds.algebra.results": "symbounds.algebra.prover_answers",
    "symbounds.coq.results": "symbounds.coq.coq_outcomes",
    "symbounds.core.concepts": "symbounds.statements.old_pickles",
    "symbounds.core.functions": "symbounds.intervals.functions",
    "symbounds.core.statement": "symbounds.statements.old_pickles",
    "symbounds.experiments.data": "symbounds.data",
    "symbounds.experiments.data.table": "symbounds.data.table",
    "symbounds.experiments.simulation.results": (
        "symbounds.experiments.simulation.simulation_results"
    ),
    "symbounds.models.results": "symbounds.models.report_parts",
}


class _FormerModules:
    """An import hook that answers to the former names, and to no others."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in _MODULES else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(getattr, import_module(_MODULES[module.__name__]))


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
