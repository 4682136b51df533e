"""The digits that a formula's pairs keep out of cells from the start. Each kind is one fact, and so one step."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations

from deduce.plugin import Automaton, Grid, Relation, Ways, Words, listed

from ._bonds import Pairs
from ._words import Voice

#: By cell, the digits that it cannot hold.
Barred = dict[int, set[int]]


def misfits(grid: Grid, pairs: Mapping[tuple[int, int], Pairs], voice: Voice) -> Iterator[Relation]:
    """A digit with no partner fits nowhere. One with a sole partner cannot pair with two cells that see each other."""
    arms: dict[int, list[tuple[int, dict[int, set[int]]]]] = {}
    for (first, second), allowed in pairs.items():
        for cell, other, way in ((first, second, 1), (second, first, -1)):
            partners: dict[int, set[int]] = {digit: set() for digit in grid.digits}
            for digit, partner in (pair[::way] for pair in allowed):
                partners[digit].add(partner)
            arms.setdefault(cell, []).append((other, partners))
    lonely: Barred = {}
    cornered: Barred = {}
    needs: dict[int, set[int]] = {}
    for cell, found in arms.items():
        for digit in grid.digits:
            if not all(partners[digit] for _, partners in found):
                lonely.setdefault(cell, set()).add(digit)
                continue
            only = [(other, min(partners[digit])) for other, partners in found if len(partners[digit]) == 1]
            for (one, partner), (other, same) in combinations(only, 2):
                if partner == same and grid.sees(one, other):
                    cornered.setdefault(cell, set()).add(digit)
                    needs.setdefault(digit, set()).add(partner)
    if len(lonely) > 2:
        yield _barring(lonely, "unpaired", 1.2, voice, {})
    if cornered:
        yield _barring(cornered, "cornered", 2.0, voice, needs)


def _barring(barred: Barred, tag: str, difficulty: float, voice: Voice, needs: Mapping[int, set[int]]) -> Relation:
    cells = [*barred]

    def step(state: int, index: int, digit: int) -> int | None:
        return None if digit in barred[cells[index]] else state

    say, technique = partial(_say, voice, barred, needs), voice.technique
    return Automaton(
        cells, 0, step, tag=tag, technique=technique, say=say, difficulty=difficulty, alone=True, apart=False
    )


def _say(voice: Voice, barred: Barred, needs: Mapping[int, set[int]], w: Words, ways: Ways) -> str:
    if ways.support:
        digits, result = w.values_of(w.lost), f"so {w.result()}"
    else:
        cell = next(cell for cell in barred if barred[cell].issuperset(w.values(cell)))
        digits, result = w.values(cell), f"but {w.holding(cell)}"
    if not needs:
        return voice.told(w, f"nothing pairs with {listed(digits, 'or')}, {result}")
    partners = listed(f"{digit} pairs only with {listed(sorted(needs[digit]), 'or')}" for digit in digits)
    return voice.told(w, f"{partners}, which cannot be in two cells that see each other, {result}")
