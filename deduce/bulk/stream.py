"""Keeps many puzzles in hand at once, and gives their results in order, in bounded memory."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from threading import Condition, Lock, Thread
from typing import TypeVar

from .serve import Errand
from .workers import Crew

T = TypeVar("T")
R = TypeVar("R")
#: How many results may wait behind a slow puzzle before the other workers pause.
_WINDOW = 5000


def rate_here(items: Iterable[T], job: Errand[T, R], jobs: int) -> Generator[R, None, None]:
    """The items' results, from this many processes. Close the generator to end them."""
    crew = Crew(job)
    try:
        yield from in_order(crew.rate, items, jobs, max(_WINDOW, 2 * jobs))
    finally:
        crew.close()


def in_order(work: Callable[[T], R], tasks: Iterable[T], threads: int, window: int) -> Iterator[R]:
    """`map(work, tasks)` on several threads, never more than `window` tasks ahead of the caller.

    Unlike an executor's `map`, it reads tasks as it goes, and not on the caller's thread: so a result is
    given as soon as it is due, even while the input is waiting for its next line.
    """
    source, reading, changed = iter(tasks), Lock(), Condition()
    done: dict[int, R | BaseException] = {}
    taken = given = 0
    closed = False

    def labour() -> None:
        nonlocal taken
        while not closed:
            outcome: R | BaseException
            try:
                with reading:
                    with changed:
                        while not closed and taken - given >= window:
                            changed.wait()
                    number, taken = taken, taken + 1
                    task = next(source)
                outcome = work(task)
            except BaseException as error:  # It is raised in its turn. The end of the tasks travels so too.
                outcome = error
            with changed:
                done[number] = outcome
                if number == given:
                    changed.notify_all()
            if isinstance(outcome, BaseException):
                return

    try:
        for _ in range(threads):
            Thread(target=labour, daemon=True).start()
        while True:
            with changed:
                # The timeout lets Ctrl-C through where it does not interrupt a wait.
                while given not in done:
                    changed.wait(0.2)
                outcome = done.pop(given)
                given += 1
                changed.notify_all()
            if isinstance(outcome, StopIteration):
                return
            if isinstance(outcome, BaseException):
                raise outcome
            yield outcome
    finally:
        with changed:
            closed = True
            changed.notify_all()
