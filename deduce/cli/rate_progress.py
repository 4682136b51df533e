"""What `deduce rate` shows on standard error: a progress bar while it runs, and a histogram when it ends."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread

from ..rating import BANDS
from .common import EXIT_STATUS
from .terminal import tell

_BAR_WIDTH = 40


class Tally:
    """Counts solved puzzles by their band, and the others by their status."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.exit_status = 0

    def add(self, status: str, band: str | None) -> None:
        self.counts[band if band and status == "solved" else status] += 1
        self.exit_status = max(self.exit_status, EXIT_STATUS.get(status, 0))

    def histogram(self) -> str:
        total, most = self.counts.total(), max(self.counts.values())
        rows = [*BANDS, *(status for status in EXIT_STATUS if self.counts[status])]
        names, digits = max(map(len, rows)), len(f"{most:,}")
        lines = [f"{total:,} puzzle{'' if total == 1 else 's'}"]
        for row in rows:
            count = self.counts[row]
            bar = "█" * -(-count * _BAR_WIDTH // most)
            lines.append(f"  {row:<{names}}  {count:>{digits},}  {count / total:4.0%}  {bar}".rstrip())
        return "\n".join(lines)


class Progress:
    """A bar, if standard error is a terminal. `count` finds the total, if it can, while the work goes on."""

    def __init__(self, done: int, count: Callable[[], int | None]) -> None:
        self._bar = None
        if sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(initial=done, unit=" puzzles", leave=False, dynamic_ncols=True, miniters=1, smoothing=0.05)
            Thread(target=self._find_total, args=[count], daemon=True).start()

    def _find_total(self, count: Callable[[], int | None]) -> None:
        assert self._bar is not None
        self._bar.total = count()

    def advance(self) -> None:
        if self._bar is not None:
            self._bar.update()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Take the bar off the screen while something else is written there."""
        if self._bar is not None:
            self._bar.clear()
        yield
        if self._bar is not None:
            self._bar.refresh()

    def warn(self, message: str) -> None:
        with self.aside():
            tell(f"deduce: warning: {message}")

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
