"""`generate`: puzzles made to order."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from math import inf
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from ..core.errors import PluginError, PuzzleError, quoted
from ..core.puzzle import Puzzle
from ..core.registry import blaming_plugins, installed
from ..formats.plain_text import to_text
from .order import Order, read_order
from .quest import Generated, OrderUnmet, Quest

#: How many puzzles in a row may repeat earlier ones before it is plain that there are few others.
_MOST_REPEATS = 50
MOST_JOBS = 256


def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    size: int | None = None,
    rules: Sequence[str] = (),
    like: Puzzle | None = None,
    band: str | None = None,
    score: tuple[float, float] | None = None,
    needs: str | None = None,
    symmetry: str | None = None,
    time_limit: float | None = 120.0,
    jobs: int = 1,
    progress: Callable[[str], None] | None = None,
) -> Generator[Generated, None, None]:
    """Different puzzles, each made when it is asked for, with one solution that deduce finds without a what-if.

    The keywords are the options of `deduce generate`. A bad order raises `PuzzleError`. The iterator raises
    `OrderUnmet` if a puzzle cannot be found. With one job, `progress` is given a line of news a few times a second.
    """
    for name, number, most in (("count", count, inf), ("number of jobs", jobs, MOST_JOBS)):
        if type(number) is not int or not 1 <= number <= most:
            upto = "up" if most == inf else f"to {most}"
            raise PuzzleError(f"{quoted(number)} is not a {name}. Give a whole number from 1 {upto}.")
    if seed is None:
        seed = SystemRandom().randrange(10**9)
    elif type(seed) is not int:
        raise PuzzleError(f"{quoted(seed)} is not a seed. Give a whole number.")
    order = read_order(size, rules, like, band, score, needs, symmetry)
    return _different(_Errand(order, seed, time_limit), count, jobs, progress)


class _Errand(NamedTuple):
    """The order as `deduce.bulk` sends it to its workers. An item is a puzzle's number."""

    order: Order
    seed: int
    time_limit: float | None
    plugins: tuple[tuple[str, bytes], ...] = ()

    @property
    def longest(self) -> float:
        return inf if self.time_limit is None else 2 * self.time_limit

    def make(self, number: int, progress: Callable[[str], None] | None = None) -> Generated:
        with blaming_plugins():
            return Quest(self.order, self.seed, number, self.time_limit, progress).run()

    def rate(self, item: int) -> Generated | Exception:
        try:
            return self.make(item)
        except (OrderUnmet, PluginError, PuzzleError) as error:
            return error

    def failure(self, item: int, message: str, status: str = "error") -> Generated | Exception:
        return OrderUnmet(f"a puzzle could not be made: {message}.")


def _different(
    errand: _Errand, count: int, jobs: int, progress: Callable[[str], None] | None
) -> Generator[Generated, None, None]:
    seen: set[int] = set()
    asked = repeats = 0
    while len(seen) < count:
        numbers = range(asked + 1, asked + 1 + count - len(seen))
        asked += len(numbers)
        here = (errand.make(number, progress) for number in numbers)
        with closing(here if jobs == 1 else _in_workers(errand, numbers, jobs)) as results:
            for made in results:
                key = hash(to_text(made.puzzle))
                repeats = repeats + 1 if key in seen else 0
                if repeats == _MOST_REPEATS:
                    raise OrderUnmet(f"there seem to be no more different puzzles {errand.order}.")
                if not repeats:
                    seen.add(key)
                    yield made._replace(number=len(seen))


def _in_workers(errand: _Errand, numbers: range, jobs: int) -> Generator[Generated, None, None]:
    from ..bulk.stream import rate_here

    plugins = tuple((file, Path(file).read_bytes()) for file in installed().files)
    with closing(rate_here(numbers, errand._replace(plugins=plugins), min(jobs, len(numbers)))) as results:
        for result in results:
            if isinstance(result, Exception):
                raise result
            yield result
