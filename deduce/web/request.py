"""A request from the page, whose every value is checked as it is taken."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection
from functools import lru_cache
from time import monotonic
from typing import Any, TypeVar

from ..core.errors import PuzzleError, quoted, suggestion
from ..core.puzzle import Puzzle
from ..formats import load
from ..formats.app_link import unpack
from ..formats.draft import not_applied
from ..words import capital

Reply = dict[str, Any]
SECONDS, MOST_SECONDS = 30, 3600
_BETWEEN_NOTES = 0.2
_T = TypeVar("_T")


class Request:
    def __init__(self, text: str, progress: Callable[[str], None], fetch: bool) -> None:
        try:
            self._keys = json.loads(text)
        except (ValueError, RecursionError):
            self._keys = None
        if not isinstance(self._keys, dict):
            raise PuzzleError('a request is a JSON object, such as {"ask": "catalogue"}.')
        self._progress, self._noted, self.fetch = progress, 0.0, fetch

    def __contains__(self, key: str) -> bool:
        return key in self._keys

    def get(self, key: str, kind: type[_T], default: _T | None = None) -> _T:
        value = self._keys.get(key, default)
        if not isinstance(value, kind):
            raise PuzzleError(f"the request's {key!r} is {quoted(value)}. It must be of the type {kind.__name__}.")
        return value

    def choice(self, key: str, choices: Collection[str]) -> str:
        if (word := self.get(key, str)) not in choices:
            raise PuzzleError(f"the request's {key!r} cannot be {quoted(word)}. {suggestion(word, choices)}")
        return word

    @property
    def seconds(self) -> float:
        seconds = self._keys.get("seconds", SECONDS)
        if not isinstance(seconds, int | float) or not 0 <= seconds <= MOST_SECONDS:
            raise PuzzleError(f"the request's 'seconds' is {quoted(seconds)}. Give a number up to {MOST_SECONDS}.")
        return seconds

    @property
    def puzzle(self) -> Puzzle:
        return loaded(unpack(self.get("puzzle", str)))

    def note(self, text: str, *, always: bool = False) -> None:
        """Tell how the work is going, unless that was told a moment ago."""
        if always or monotonic() > self._noted + _BETWEEN_NOTES:
            self._noted = monotonic()
            self._progress(json.dumps({"text": capital(text)}))


@lru_cache(4)
def loaded(text: str) -> Puzzle:
    """The puzzle, without the advice on what was not read, which is for the command line."""
    puzzle = load(text)
    unread = not_applied(puzzle.unread)
    puzzle.warnings = [unread if warning.startswith(unread) else warning for warning in puzzle.warnings]
    return puzzle
