"""What two cells may have to be to each other, and the words for a step across such a pair."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deduce.plugin import Distinct, Grid, Sum, Table, Technique, Ways, Words, capital, listed

_MOST_LISTED = 4


class Bond(NamedTuple):
    """A relation between two digits, with its words."""

    #: What is drawn, or missing, between the cells: "white dot".
    mark: str
    allows: Callable[[int, int], bool]
    #: What the first cell is to the second: "is one away from".
    phrase: str
    technique: Technique
    #: What the second is to the first, if that differs.
    converse: str = ""
    #: For a negative rule, what neither may be to the other: "be one away from".
    ban: str = ""

    def claim(self, first: str, second: str, backwards: bool = False) -> str:
        return f"{second} {self.converse or self.phrase} {first}" if backwards else f"{first} {self.phrase} {second}"


def banning(mark: str, allows: Callable[[int, int], bool], ban: str, technique: Technique) -> Bond:
    """The bond of a negative rule."""
    return Bond(mark, allows, f"cannot {ban}", technique, ban=ban)


class Link(Table):
    """Two cells under a bond. `clue` names the clue that they belong to; by default they are a clue themselves."""

    def __init__(self, grid: Grid, pair: Sequence[int], bond: Bond, clue: str = "") -> None:
        names = [grid.name(cell) for cell in pair]
        self.bond, self.clue = bond, clue or f"the {bond.mark}"
        super().__init__(
            pair,
            bond.allows,
            name=clue or f"the {bond.mark} at {'-'.join(names)}",
            reason=bond.claim(names[0], names[1]),
            tag=bond.mark,
            technique=bond.technique,
            say=partial(pair_text, self.clue, bond),
        )


def equal(grid: Grid, first: int, second: int, clue: str, technique: Technique) -> Sum:
    """That two cells match, stated as a sum so that it can be added to others."""
    bond = Bond("match", int.__eq__, "matches", technique)
    reason = bond.claim(grid.name(first), grid.name(second))
    return Sum([(first, 1), (second, -1)], 0, reason=reason, technique=technique, say=partial(pair_text, clue, bond))


def differing(grid: Grid, pairs: Iterable[Sequence[int]], name: str = "") -> Iterator[Distinct]:
    """That the cells of each pair differ, where no row, column or region says so already."""
    for first, second in dict.fromkeys((min(pair), max(pair)) for pair in pairs):
        if not grid_sees(grid, first, second):
            yield Distinct((first, second), name)


def grid_sees(grid: Grid, first: int, second: int) -> bool:
    """Whether two cells share a row, a column or a region."""
    (row, column), (other_row, other_column) = grid.position(first), grid.position(second)
    return row == other_row or column == other_column or grid.layout[first] == grid.layout[second] != "."


def pair_text(clue: str, bond: Bond, w: Words, ways: Ways) -> str | None:
    """A step across one pair."""
    cells = ways.relation.variables
    if len(cells) != 2:
        return None
    names, changed = [w.name(cell) for cell in cells], w.model.variables_in(w.lost)
    claim = f"By {clue}, {bond.claim(*names, changed == [cells[1]])}"
    fresh = w.ways(ways.relation, w.model.everything)
    if not ways.support:
        if fresh and not fresh.support:
            return f"{claim}, which {'no two different digits allow' if w.board.sees(*cells) else 'no digits allow'}."
        return f"{claim}, but {listed(map(w.holding, cells))}."
    if fresh and not fresh.support & w.lost:
        return f"{claim}. {capital(_possible(w, fresh, bond))}, so {w.result()}."
    if len(changed) == 1:
        other = cells[cells[0] == changed[0]]
        return f"{claim}, which is {w.options(other)}{_unequal(w, ways)}: {w.result()}."
    if ways.count <= _MOST_LISTED:
        return f"{claim}. Their candidates allow only {_listing(w, ways)}, so {w.result()}."
    return f"{claim}. As {listed(map(w.holding, cells))}{_unequal(w, ways)}, {w.result()}."


def _unequal(w: Words, ways: Ways) -> str:
    """A reminder, where the step rests on the two cells seeing each other."""
    loose = w.ways(ways.relation.loosened)
    return ", and the two must differ" if loose and loose.support & w.lost else ""


def _pairs(w: Words, ways: Ways) -> list[tuple[int, ...]]:
    return sorted(tuple(w.model.values_in(way, cell)[0] for cell in ways.relation.variables) for way in ways.fillings)


def _listing(w: Words, ways: Ways) -> str:
    return listed((f"{a}-{b}" for a, b in _pairs(w, ways)), "or")


def _possible(w: Words, fresh: Ways, bond: Bond) -> str:
    """What the bond allows on an empty grid."""
    pairs = [pair for pair in _pairs(w, fresh) if bond.converse or pair[0] <= pair[1]]
    if len(pairs) <= 2 * _MOST_LISTED:
        return f"only {listed((f'{a}-{b}' for a, b in pairs), 'or')} will do"
    lonely = sorted({value for cell in fresh.relation.variables for value in w.model.values_in(w.lost, cell)})
    return f"{listed(lonely, 'or')} would have no partner"
