"""Ctrl-C ends a command at once, quietly and with one status, wherever it strikes."""

import _thread
import os
import signal
import sys
import time
from collections.abc import Callable

INTERRUPTED = 130

_SECONDS_TO_TIDY_UP = 1


def stopping_on_interrupt(work: Callable[[], None]) -> None:
    """Do the work. The first Ctrl-C gives it a moment to tidy up, and a second does not.

    In the middle of an import, the KeyboardInterrupt may come out as any other error, or be
    swallowed. So it is the signal that counts, and not the exception.
    """
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:  # As for a job in the background.
        return work()
    usual_hook = sys.unraisablehook

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, _leave)
        _thread.start_new_thread(_leave_soon, ())
        raise KeyboardInterrupt

    def unraisable(lost: "sys.UnraisableHookArgs") -> None:
        if lost.exc_type is KeyboardInterrupt:
            _leave()
        usual_hook(lost)

    sys.unraisablehook = unraisable
    signal.signal(signal.SIGINT, interrupt)
    try:
        return work()
    finally:
        was_interrupted = signal.signal(signal.SIGINT, _leave) is not interrupt
        if was_interrupted:
            _leave()


def _leave_soon() -> None:
    time.sleep(_SECONDS_TO_TIDY_UP)
    _leave()


def _leave(*_: object) -> None:
    """Python's own exit would wait for busy threads. All output is flushed as it is written."""
    os._exit(INTERRUPTED)
