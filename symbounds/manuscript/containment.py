"""Keep a fault of ours, or a computation that runs away, from costing more than one claim."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn, TypeVar

CLAIM_SECONDS = 15
"""The last resort, in processor time. Limits of size and budgets of steps come long before it."""
DEBUG_VARIABLE = "SYMBOUNDS_DEBUG"
"""If this is set in the environment, an internal error is raised, with its traceback."""

T = TypeVar("T")


@dataclass(frozen=True)
class Failure:
    """Why a piece of work has no result."""

    reason: str


class OutOfTime(BaseException):
    """Not an `Exception`, so that no library on the way takes it for one of its own."""


def contained(
    work: Callable[[], T], *, timed: bool = True, refusals: tuple[type[Exception], ...] = ()
) -> T | Failure:
    """The result of the work, or the failure that ended it. `refusals` are no fault of ours."""
    try:
        with _processor_time(CLAIM_SECONDS if timed else 0):
            return work()
    except refusals as refusal:
        return Failure(str(refusal))
    except (Exception, OutOfTime) as error:
        if os.environ.get(DEBUG_VARIABLE):
            raise
        return Failure(_reason(error))


def _reason(error: BaseException) -> str:
    match error:
        case OutOfTime():
            return f"it took more than {CLAIM_SECONDS} seconds of processor time"
        case MemoryError():
            return "it ran out of memory"
        case RecursionError():
            return "it is nested too deeply"
    return f"internal error in symbounds ({type(error).__name__}: {str(error)[:200]})"


@contextmanager
def _processor_time(seconds: float) -> Iterator[None]:
    """Interrupt the block after so much time. Only the main thread on Unix gets such signals."""
    is_main = threading.current_thread() is threading.main_thread()
    if not (seconds and is_main and hasattr(signal, "setitimer")):
        yield
        return
    handler = signal.signal(signal.SIGVTALRM, _interrupt)
    timer = signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, *timer)
        signal.signal(signal.SIGVTALRM, handler)


def _interrupt(*_: object) -> NoReturn:
    raise OutOfTime
