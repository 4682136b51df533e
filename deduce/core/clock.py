"""The time limit, and time that need not be spent."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from .errors import OutOfTime

#: The new objects between two runs of the garbage collector, where Python has 700 or 2,000.
_PER_COLLECTION = 10_000


def deadline_after(time_limit: float | None) -> float:
    return float("inf") if time_limit is None else monotonic() + time_limit


def ticker(deadline: float) -> Callable[[], None]:
    """A function for long loops to call, which raises `OutOfTime` once the deadline has passed."""

    def tick() -> None:
        if monotonic() > deadline:
            raise OutOfTime

    return tick


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """A solve makes millions of objects and few cycles, and would spend a tenth of its time on the search for those."""
    young, *older = gc.get_threshold()
    if too_often := 0 < young < _PER_COLLECTION:
        gc.set_threshold(_PER_COLLECTION, *older)
    try:
        yield
    finally:
        if too_often:
            gc.set_threshold(young, *older)
