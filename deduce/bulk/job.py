"""What is asked for each puzzle of a bank, and the answer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from ..core.clock import deadline_after, ticker
from ..core.errors import OutOfTime, PluginError, PuzzleError
from ..core.puzzle import Puzzle
from ..core.registry import blaming_plugins
from ..formats.batch import Entry
from ..formats.plain_text import to_text
from ..rating import Rating
from ..solve.loop import Options
from ..solve.run import solve

#: More seconds than the download of a short link is allowed.
_DOWNLOAD = 30
_TRY_CHECK = ". It may have several solutions: --check counts them"


class Unreadable(NamedTuple):
    """Stands in the stream for a file that could not be read, or read to its end."""

    place: str
    message: str
    title: str = ""

    def load(self, drawn_lines: Sequence[str] = (), fetch: bool = False, strict: bool = False) -> Puzzle:
        raise PuzzleError(self.message)


Item = Entry | Unreadable


class Result(NamedTuple):
    """One line of output. The fields are the keys of its JSON form."""

    source: str
    status: str
    title: str = ""
    score: float | None = None
    at_least: bool = False
    band: str | None = None
    hardest: str | None = None
    effort: float | None = None
    extrapolated: bool = False
    steps: int = 0
    what_ifs: int = 0
    grid: list[list[int]] | None = None
    message: str = ""
    warnings: Sequence[str] = ()
    key: str = ""
    unread: Sequence[str] = ()
    #: It is written only under `--check`.
    solutions: int | None = None
    puzzle: str | None = None
    techniques: Mapping[str, int] = {}
    minutes: tuple[int, int] | None = None
    percentile: int | None = None


class Job(NamedTuple):
    """The settings of a run. Each plugin is a file's name and its content, since a worker may be far away."""

    options: Options
    drawn_lines: tuple[str, ...] = ()
    plugins: tuple[tuple[str, bytes], ...] = ()
    fetch: bool = False
    strict: bool = False
    check: bool = False

    @property
    def longest(self) -> float:
        """The seconds that one puzzle may take. The search has a limit of its own, so that it changes no rating."""
        limit = self.options.time_limit
        return float("inf") if limit is None else limit * (1 + self.check) + _DOWNLOAD * self.fetch

    def key(self, item: Item) -> str:
        """A checksum of the puzzle's text and of the options that decide its rating, for `--resume` to compare."""
        options = self.options._replace(time_limit=None, without=tuple(sorted(set(self.options.without))))
        flags = [flag for flag in ("strict", "check") if getattr(self, flag)]
        return f"k{crc32(ascii((item[1:2], tuple(options), self.drawn_lines, *flags)).encode()):08x}"

    def failure(self, item: Item, message: str, status: str = "error") -> Result:
        return Result(item.place, status, item.title, message=message, key=self.key(item))

    def rate(self, item: Item) -> Result:
        """The item's result, whatever goes wrong with it."""
        try:
            with blaming_plugins():
                return self._rate(item)
        except (PuzzleError, PluginError) as error:
            return self.failure(item, str(error))
        except Exception as error:
            return self.failure(item, f"{item.place}: internal error: {type(error).__name__}: {error}")

    def _rate(self, item: Item) -> Result:
        trace = solve(item.load(self.drawn_lines, self.fetch, self.strict), self.options)
        rating, options = Rating(trace), self.options
        limited = options.max_difficulty is not None or options.no_what_if or options.without
        message = {
            "stuck": f"no {'allowed ' if limited else ''}technique applies{'' if self.check else _TRY_CHECK}",
            "solved": "the grid was full already" * all(trace.puzzle.givens),
            "timeout": f"the time limit of {options.time_limit or 0:g} s passed",
            "contradiction": "the puzzle has no solution",
        }
        return Result(
            source=item.place,
            status=trace.status,
            title=trace.puzzle.title,
            score=rating.score,
            at_least=rating.at_least,
            band=rating.band,
            hardest=rating.hardest,
            effort=rating.effort,
            extrapolated=rating.extrapolated,
            steps=len(trace._moves),
            what_ifs=sum([move.technique.what_if for move in trace._moves]),
            grid=trace.grid,
            message=message[trace.status],
            warnings=trace.warnings,
            key=self.key(item),
            unread=trace.puzzle.unread,
            solutions=_solutions(trace.puzzle, options.time_limit) if self.check else None,
            puzzle=to_text(trace.puzzle),
            techniques=rating.techniques,
            minutes=rating.minutes,
            percentile=rating.percentile,
        )


def _solutions(puzzle: Puzzle, time_limit: float | None) -> int | None:
    """As `check` counts them, without its search for the clues to blame."""
    from ..search.solutions import Solutions

    try:
        found = Solutions(puzzle, ticker(deadline_after(time_limit)))
        return 0 if found.first is None else 1 if found.outside(found.first) is None else 2
    except OutOfTime:
        return None
