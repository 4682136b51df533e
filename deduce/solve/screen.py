"""Keeps a pattern that was left out from coming back under a harder name.

An X-wing is also two thirds of a swordfish, a skyscraper, and a loop of two links. Easiest first, it is always
taken as an X-wing. Once that is left out, the others must go with it, or nothing would show that one is needed.
"""

from __future__ import annotations

from ..core.bits import union
from ..core.proof import Clause
from ..core.registry import installed
from ..core.technique import Technique
from .deduction import Deduction
from .state import State


class Screen:
    """Is shown one position's steps, easiest first, and passes those that a run may take."""

    def __init__(self, state: State) -> None:
        self._banned, self._board = state.banned, state.board
        self._refused: list[Deduction] = []
        hardest = max((technique.difficulty for technique in state.techniques), default=0)
        left_out = (installed().techniques[name] for name in state.banned)
        patterns = [technique for technique in left_out if _is_pattern(technique) and technique.difficulty <= hardest]
        #: The run's ladder, with the patterns that it leaves out: they are still looked for, to be known again.
        self.ladder = sorted([*state.techniques, *patterns], key=lambda each: (each.difficulty, each.name))

    def passes(self, finder: Technique, step: Deduction) -> bool:
        banned = finder.name in self._banned or (step.technique or finder).name in self._banned
        if not _is_pattern(finder):
            return not banned
        if banned or any(self._pads(step, pattern) or _mirrors(step, pattern) for pattern in self._refused):
            self._refused.append(step)
            return False
        return True

    def _pads(self, step: Deduction, pattern: Deduction) -> bool:
        """Whether a step holds the whole of a pattern, and takes or builds on what the pattern shows."""
        shown = pattern.removed | pattern.placed | self._board.struck_by(pattern.placed)
        used = step.removed | step.placed | union(cited.mask for cited in step.cites if isinstance(cited, Clause))
        return bool(shown & used) and set(pattern.cites) <= set(step.cites)


def _mirrors(step: Deduction, pattern: Deduction) -> bool:
    """Whether a step is a pattern told by all that it leaves, as two rows' X-wing is a fish in the other columns."""
    return len(step.cites) > len(pattern.cites) and not (step.chain or step.placed or step.removed & ~pattern.removed)


def _is_pattern(technique: Technique) -> bool:
    """Whether it is one of deduce's patterns and chains, which need no clue. A plugin's, left out, is never run."""
    built_in = technique.find is not None and technique.find.__module__.startswith("deduce_rules.")
    return built_in and not (technique.applies or technique.single or technique.essential or technique.what_if)
