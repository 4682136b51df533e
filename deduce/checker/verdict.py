"""`verify`: a saved trace's steps in order, and then its ending."""

from __future__ import annotations

from typing import NamedTuple

from ..core.errors import PuzzleError
from ..core.puzzle import from_table
from ..core.registry import blaming_plugins
from .ending import check_ending
from .logic import Rejected
from .reading import read_trace
from .replay import Replay

#: What JSON of the wrong shape raises when it is read as a step.
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


class Verdict(NamedTuple):
    """Whether a trace holds. Steps are numbered from 1."""

    valid: bool
    message: str
    #: The first step that does not hold; None if all do, though the ending may still be wrong.
    step: int | None = None
    #: The steps whose proofs assume that the puzzle has one solution.
    assuming_unique: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return self.valid


def verify(saved: str | bytes) -> Verdict:
    """Check a trace's JSON text. Raises `PuzzleError` if it is not a trace at all."""
    trace = read_trace(saved)
    try:
        with blaming_plugins():
            replay = Replay(from_table(trace["puzzle"]))
    except PuzzleError as error:
        raise PuzzleError(f"the trace's puzzle: {error}") from None
    steps, assuming, held = trace["steps"], [], 0
    try:
        with blaming_plugins():
            for step in steps:
                if replay.take(step):
                    assuming.append(held + 1)
                held += 1
            check_ending(trace, replay)
    except (Rejected, *_MALFORMED) as error:
        if held < len(steps):
            why = error if isinstance(error, Rejected) else "it or its proof is malformed"
            return Verdict(False, f"Step {held + 1} does not hold: {why}.", held + 1)
        why = error if isinstance(error, Rejected) else "its candidates, rating or code are malformed"
        where = f"after its last step, step {held}" if held else "with no steps"
        return Verdict(False, f"The trace fails {where}: {why}.")
    return Verdict(True, _passed(held, trace["status"], assuming), None, tuple(assuming))


def _passed(count: int, status: str, assuming: list[int]) -> str:
    steps = {0: "There are no steps", 1: "The one step holds"}.get(count, f"All {count} steps hold")
    message = f"{steps}, and the trace ends {status!r} as it says."
    if assuming:
        which = f"Steps {str(assuming)[1:-1]} rest" if len(assuming) > 1 else f"Step {assuming[0]} rests"
        message += f" {which} on the assumption that the solution is unique, and so may those that follow."
    return message
