"""A technique as the registry and the rules know it. The state and its steps belong to `deduce.solve`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .model import Model


class Technique(NamedTuple):
    """A named way to make progress. Without `find` it is only a name, for steps that another finds."""

    name: str
    #: The difficulty of its easiest step, on the Sudoku Explainer scale.
    difficulty: float
    #: What it is, in a sentence or two. `deduce techniques` lists it, and a walkthrough teaches it once.
    lesson: str
    title: str = ""
    #: Given the state, yields its deductions.
    find: Callable[[Any], Iterator[Any]] | None = None
    #: Whether a puzzle has anything for it to work on.
    applies: Callable[[Model], bool] | None = None
    what_if: bool = False
    needs_unique: bool = False
    #: Its steps place a clause's last candidate. Effort counts them apart, and a walkthrough folds them into runs.
    single: bool = False
    #: Its steps take one clue alone, and remove just what none of the clue's ways uses.
    one_clue: bool = False
    #: It cannot be left out, since a solve could not end without it.
    essential: bool = False
    #: Given the state, the ways of the sums that it derives, which other techniques then use as clues.
    derives: Callable[[Any], Sequence[Any]] | None = None

    @property
    def heading(self) -> str:
        return self.title or self.name.replace("-", " ").capitalize()


def summary(docstring: str | None) -> str:
    """A docstring's first paragraph, on one line."""
    return " ".join((docstring or "").strip().split("\n\n")[0].split())
