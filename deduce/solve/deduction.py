"""A step as a technique finds it: its conclusions, its proof and its words."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..core.proof import Citation
from ..core.technique import Technique
from ..words import Words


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
    #: The candidates that the argument looks at, where its citations do not say. A walkthrough first tells whatever
    #: ruled out any of them, and takes no other way to the same conclusion.
    looks_at: int | None = None
    #: Whether it only tells what the fog hid. Such a step is the engine's own, and no technique makes one.
    reveals: bool = False
    #: For drawing: the groups of cells that the text speaks of. They are outlined, and lit in place of cited cells.
    pictured: Sequence[Sequence[int]] = ()
    #: Given another state, what the same argument shows there. A walkthrough can then skip steps that led up to it.
    again: Callable[[Any], Deduction | None] | None = None
    #: Given some of its removals, the step with no more of its argument than those need.
    only: Callable[[int], Deduction] | None = None
    #: The insight as a hint, without the conclusions or a first capital. By default it is made from the citations.
    idea: Callable[[Words], str] | None = None


class Case(NamedTuple):
    """One branch of a what-if: a candidate supposed true, and the plain steps that follow."""

    supposed: int
    steps: tuple[Deduction, ...]
    #: Where it supposes only that one of several candidates is true, the set of the others.
    others: int = 0

    @property
    def options(self) -> int:
        """The candidates of which one is supposed true."""
        return 1 << self.supposed | self.others
