"""Classes by the names that the command line uses."""

from collections.abc import Callable, Mapping
from functools import partial

from symbounds.core.errors import InputError, nearest_hint
from symbounds.experiments import classes, validation
from symbounds.experiments.classes.kernels import KERNEL_PARAMETERS
from symbounds.intervals import as_typed

_BALL = ("Lambda", "B")


def _half_spaces(bias: str = "1") -> classes.HalfSpaces:
    digit = {"true": "1", "false": "0"}.get(bias.lower(), bias)
    return classes.HalfSpaces(bias=bool(validation.whole(digit, "bias", least=0, most=1)))


_CLASSES: dict[str, tuple[Callable[..., classes.HypothesisClass], tuple[str, ...]]] = {
    **{
        kernel: (partial(classes.Kernel, kernel), (*_BALL, *parameters))
        for kernel, parameters in KERNEL_PARAMETERS.items()
    },
    "l1": (classes.L1, _BALL),
    "finite": (classes.Finite, ()),
    "thresholds": (classes.Thresholds, ()),
    "intervals": (classes.Intervals, ()),
    "stumps": (classes.Stumps, ()),
    "halfspaces": (_half_spaces, ("bias",)),
}


def class_named(name: str, values: Mapping[str, str]) -> classes.HypothesisClass:
    """With a value for L, an L-Lipschitz function of the class."""
    if name.lower() not in _CLASSES:
        hint = nearest_hint(name, _CLASSES) or f"; the classes are {', '.join(_CLASSES)}"
        raise InputError(f"no class is called {as_typed(name)}{hint}")
    build, parameters = _CLASSES[name.lower()]
    known = (*parameters, "L", "delta")
    for stray in (key for key in values if key not in known):
        hint = nearest_hint(stray, known) or f"; it takes {', '.join(known)}"
        raise InputError(f"the class {name} has no parameter {as_typed(stray)}{hint}")
    base = build(**{key: value for key, value in values.items() if key in parameters})
    return classes.Lipschitz(base, L=values["L"]) if "L" in values else base
