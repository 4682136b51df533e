"""The time limit."""

from collections.abc import Callable
from time import monotonic

from .errors import OutOfTime


def deadline_after(time_limit: float | None) -> float:
    return float("inf") if time_limit is None else monotonic() + time_limit


def ticker(deadline: float) -> Callable[[], None]:
    """A function for long loops to call, which raises `OutOfTime` once the deadline has passed."""

    def tick() -> None:
        if monotonic() > deadline:
            raise OutOfTime

    return tick
