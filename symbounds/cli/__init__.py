"""Arguments, terminal and JSON output, and exit codes. The only code that prints."""

import atexit
import gc

from symbounds.cli.interrupts import stopping_on_interrupt

# Loading SymPy makes some 100,000 objects that all stay alive. Searching them for garbage, as they
# are made and again at exit, would cost a short command a third of its time.
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def main() -> None:
    """Run the command line."""
    stopping_on_interrupt(_run)


def _run() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    from symbounds.cli.app import run

    run()
