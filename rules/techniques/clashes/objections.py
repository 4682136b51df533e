"""Why some ways of a clue fail: short patterns that each obstacle forbids."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from deduce.plugin import Clause, HasDigit, NumberedWays, Ways, bits, lowest, union

#: Something that the solution must meet as well: a cell's or a house's clause, or another clue.
Obstacle = Clause | Ways


class Objection(NamedTuple):
    """An obstacle forbids the `ways` that use a candidate from each of the `pattern`'s sets.

    With no pattern, it is a house's digit that lies wholly in the clue, and forbids the ways that lack it.
    """

    obstacle: Obstacle
    pattern: tuple[int, ...]
    ways: int


def _defeats(obstacle: Obstacle, live: int) -> bool:
    return not (obstacle.within(live).support if isinstance(obstacle, Ways) else obstacle.mask & live)


def _objection(numbered: NumberedWays, obstacle: Obstacle, barred: int, number: int, live: int) -> Objection:
    """As wide a pattern as can be found that covers one barred way."""
    board, support = numbered.board, numbered.ways.support
    if isinstance(obstacle, HasDigit) and not obstacle.mask & live & ~numbered.ways.relation.scope:
        return Objection(obstacle, (), barred)
    culprits = bits(numbered.filling(number) & live)
    for candidate in culprits.copy():
        if _defeats(obstacle, live & ~union([board.strikes[c] for c in culprits if c != candidate])):
            culprits.remove(candidate)
    pattern = [1 << candidate for candidate in culprits]
    target = (obstacle.support if isinstance(obstacle, Ways) else obstacle.mask) & live
    # Each culprit widens to the candidates that would strike as much: its digit elsewhere, or its cell's others.
    for index, candidate in enumerate(culprits):
        model, struck = board.model, board.strikes[candidate] & target
        kin = board.digit_masks[model.value_of[candidate]] if candidate < board.size**3 else 0
        for family in (kin, model.masks[model.variable_of[candidate]]):
            if pattern[index] == 1 << candidate:
                others = bits(family & support & live)
                pattern[index] |= union([1 << c for c in others if board.strikes[c] & struck == struck])
    ways = numbered.everything
    for members in pattern:
        ways &= numbered.using(members)
    return Objection(obstacle, tuple(pattern), ways)


def objections(
    numbered: NumberedWays, obstacles: Sequence[tuple[Obstacle, int]], wanted: int, live: int, most: int
) -> list[Objection] | None:
    """Objections that cover the wanted ways, given the ways that each obstacle bars; None if it takes too many."""
    found: list[Objection] = []
    for obstacle, barred in obstacles:
        while wanted & barred:
            if len(found) == most:
                return None
            found.append(_objection(numbered, obstacle, barred, lowest(wanted & barred), live))
            wanted &= ~found[-1].ways
    return found
