"""Makes a technique of a generator of deductions."""

from collections.abc import Callable, Iterator, Sequence

from ..core.model import Model
from ..core.technique import Technique, summary
from ..tables.ways import Ways
from .deduction import Deduction
from .state import State

#: Yields deductions easiest first. A bare number promises that nothing easier than it remains, which
#: lets easier techniques go first before more work is done.
Finder = Callable[[State], Iterator[Deduction | float]]


def technique(
    name: str,
    difficulty: float,
    title: str = "",
    applies: Callable[[Model], bool] | None = None,
    what_if: bool = False,
    needs_unique: bool = False,
    *,
    single: bool = False,
    one_clue: bool = False,
    essential: bool = False,
    derives: Callable[[State], Sequence[Ways]] | None = None,
) -> Callable[[Finder], Technique]:
    """Make a technique of a generator. Its docstring gives the lesson, then why it is sound."""

    def make(find: Finder) -> Technique:
        flags = what_if, needs_unique, single, one_clue, essential
        return Technique(name, difficulty, summary(find.__doc__), title, find, applies, *flags, derives)

    return make


def has_clues(model: Model) -> bool:
    """For `applies`: whether the puzzle has any relation."""
    return bool(model.relations)
