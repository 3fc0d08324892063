"""Stop a call that does not end, on every operating system."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# A call that sleeps uses no processor time, so the clock on the wall has a limit too.
WALL_FACTOR = 10


class OutOfTime(BaseException):
    """Not an `Exception`, so that a student's `except Exception` does not swallow it."""


@contextmanager
def deadline(seconds: float | None) -> Iterator[None]:
    """Raise `OutOfTime` inside the block once it has used `seconds` of processor time."""
    if seconds is None:
        yield
        return
    thread = ctypes.c_ulong(threading.get_ident())
    done, lock = threading.Event(), threading.Lock()
    cpu_end, wall_end = time.process_time() + seconds, time.monotonic() + WALL_FACTOR * seconds

    def watch() -> None:
        while not done.wait(0.05):
            if time.process_time() > cpu_end or time.monotonic() > wall_end:
                with lock:
                    if not done.is_set():
                        error = ctypes.py_object(OutOfTime)
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
                done.wait(0.5)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with lock:
            done.set()
