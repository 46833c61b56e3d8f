"""One certified value against SymPy's uncertified one, in a process and as a process."""

import compileall
import resource
import subprocess
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import sympy

import symbounds as sb
from benchmarks.measure import Row, best_time

VALUES = {
    "vc": {"emp_risk": "0.05", "d": "10", "delta": "0.05"},
    "linear_margin_uniform": {
        "emp_risk": "0.05",
        "r": "1",
        "Lambda": "10",
        "rho": "0.3",
        "rho_max": "10",
        "delta": "0.05",
    },
}
ALLOWED_START = 1.6


def in_process(name: str) -> Row:
    """Each call has a new sample size, so that neither side answers from a cache."""
    bound, typed, sizes = sb.theorem(name), VALUES[name], count(50_000)
    point = {sympy.Symbol(key): sympy.Rational(value) for key, value in typed.items()}
    m = sympy.Symbol("m")
    # Short turns, so that a slow spell of the machine falls on both sides.
    turns = [
        (
            best_time(lambda: bound.bound.subs({**point, m: next(sizes)}).evalf(), calls=5),
            best_time(lambda: bound.evaluate(m=next(sizes), **typed), calls=400),
        )
        for _ in range(15)
    ]
    peer, ours = map(min, zip(*turns, strict=True))
    return Row(f"One value of `{name}`, with validation", "`subs().evalf()`", peer, ours, 100)


def process_time(*command: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def as_process(work: str, *arguments: str) -> Row:
    program = str(Path(sys.executable).with_name("symbounds"))
    pairs = [
        (process_time(sys.executable, "-c", "import sympy"), process_time(program, *arguments))
        for _ in range(9)
    ]
    peer, ours = map(min, zip(*pairs, strict=True))
    return Row(work, "`import sympy`", peer, ours, 1 / ALLOWED_START)


def run() -> Iterator[Row]:
    yield from map(in_process, VALUES)
    # An installed package is compiled, and a checkout may not be.
    compileall.compile_dir(Path(sb.__file__).parent, quiet=1)
    values = ["m=50000", *(f"{name}={value}" for name, value in VALUES["vc"].items())]
    for name in ("vc", "binary+massart_growth+sauer_exponential"):
        yield as_process(f"`symbounds eval {name}`", "eval", name, *values)
    yield as_process("`symbounds --help`", "--help")
