"""What a technique plugin is: a generator of deductions, each with its proof and its words."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .model import Model
    from .proof import Case, Citation
    from .state import State
    from .words import Words


class Deduction(NamedTuple):
    """One step as a technique finds it. `placed` and `removed` are sets of candidates.

    `say` gives the step's text. It is called only when someone reads it, perhaps with fewer conclusions and
    with more candidates left than the technique saw, so it takes both from its argument. It may rely on
    what the citations show, and on nothing else.
    """

    difficulty: float
    say: Callable[[Words], str]
    cites: Sequence[Citation]
    removed: int = 0
    placed: int = 0
    #: Whether the citations cannot all be met, so that there is no solution.
    contradiction: bool = False
    #: The technique to report, where it is not the one that found the step.
    technique: Technique | None = None
    #: Variables whose values the checker should take one by one before it judges the conclusions.
    split: Sequence[int] = ()
    #: For a what-if, its branches. Unless a single one is refuted, they cover the first citation.
    cases: Sequence[Case] = ()
    #: For the choice of a least cost, a finished grid that has it.
    witness: Sequence[int] = ()
    #: For drawing: sets of candidates joined in turn by strong and weak links, strong first.
    chain: Sequence[int] = ()


#: Yields deductions easiest first. A bare number promises that nothing easier than it remains, which
#: lets easier techniques go first before more work is done.
Finder = Callable[["State"], Iterator[Deduction | float]]


class Technique(NamedTuple):
    """A named way to make progress. Without `find` it is only a name, for steps that another finds."""

    name: str
    #: The difficulty of its easiest step, on the Sudoku Explainer scale.
    difficulty: float
    #: What it is, in a sentence or two. `deduce techniques` lists it, and a walkthrough teaches it once.
    lesson: str
    title: str = ""
    find: Finder | None = None
    #: Whether a puzzle has anything for it to work on.
    applies: Callable[[Model], bool] | None = None
    what_if: bool = False
    needs_unique: bool = False

    @property
    def heading(self) -> str:
        return self.title or self.name.replace("-", " ").capitalize()


def summary(docstring: str | None) -> str:
    """A docstring's first paragraph, on one line."""
    return " ".join((docstring or "").strip().split("\n\n")[0].split())


def technique(
    name: str,
    difficulty: float,
    title: str = "",
    applies: Callable[[Model], bool] | None = None,
    what_if: bool = False,
    needs_unique: bool = False,
) -> Callable[[Finder], Technique]:
    """Make a technique of a generator. Its docstring gives the lesson, then why it is sound."""

    def make(find: Finder) -> Technique:
        return Technique(name, difficulty, summary(find.__doc__), title, find, applies, what_if, needs_unique)

    return make


def has_clues(model: Model) -> bool:
    """For `applies`: whether the puzzle has any relation."""
    return bool(model.relations)
