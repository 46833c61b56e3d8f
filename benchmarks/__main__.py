"""`python -m benchmarks [TOPIC...]` prints every ratio beside its baseline."""

import os
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.measure import Row

# One thread for both sides of every comparison. It must be set before NumPy loads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

FILES = sorted(Path(__file__).parent.glob("[a-z]*.py"))
TOPICS = [path.stem for path in FILES if "\ndef run(" in path.read_text(encoding="utf-8")]


def line(row: Row) -> str:
    if row.unit.startswith("correct"):
        return f"| {row.work} | {row.baseline} | {row.peer:g} | {row.ours:g} {row.unit} | | |"
    ratio = row.peer / row.ours
    target = "" if row.target is None else f"{row.target:g}{' MISSED' * (ratio < row.target)}"
    costs = f"{row.peer:.3g} {row.unit} | {row.ours:.3g} {row.unit}"
    return f"| {row.work} | {row.baseline} | {costs} | {ratio:.3g} | {target} |"


if unknown := set(sys.argv[1:]) - set(TOPICS):
    sys.exit(f"no benchmark is called {min(unknown)}; there are {', '.join(TOPICS)}")
for topic in sys.argv[1:] or TOPICS:
    print(f"\n{topic}\n\n| Work | Baseline | Theirs | Ours | Ratio | Target |\n{'|---' * 6}|")
    for result in import_module(f"benchmarks.{topic}").run():
        print(line(result), flush=True)
