"""Lookup tables for techniques, derived once from a model: houses, clauses and who sees whom.

The *tally* is a second view of the cell candidates, with one fixed-width field for each clause: first the
cells (a bit for each digit), then each house's digits (a bit for each of its cells). The top bit of each
field is a guard, so that one subtraction counts in every field at once.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from struct import Struct
from threading import Lock
from typing import Any, TypeVar

from ..core.bits import gather, mask_of, union
from ..core.facts import Distinct, Relation
from ..core.model import Model
from ..core.proof import HasDigit, HasValue

T = TypeVar("T")
#: Facts are told apart by identity, so threads must not each build a board of their own.
_BUILDING = Lock()


class Board:
    def __init__(self, model: Model) -> None:
        self.model = model
        size = self.size = model.size
        #: Regions, rows, columns, then the rules' own houses.
        self.houses = list(
            {frozenset(g.variables): g for g in reversed(model.groups) if len(g.variables) == size}.values()
        )
        self.houses.sort(key={group: index for index, group in enumerate(model.groups)}.__getitem__)
        #: By house, its cells as a set.
        self.house_cells = [mask_of(house.variables) for house in self.houses]
        #: By digit, its candidates in every cell. Entry 0 is empty.
        ones = mask_of(range(0, size**3, size))
        self.digit_masks = [0, *(ones << index for index in range(size))]

        #: By cell: the groups that it is in, and the set of cells that it sees.
        self.groups_at: list[list[Distinct]] = [[] for _ in model.grid.cells]
        self.peers = [0] * model.cell_count
        seen = [0] * model.cell_count
        for group in model.groups:
            cells = mask_of(group.variables)
            for cell in group.variables:
                self.groups_at[cell].append(group)
                self.peers[cell] |= cells ^ 1 << cell
                seen[cell] |= group.scope
        #: By candidate, those that placing it strikes: its variable's other values, and its digit in peers.
        self.strikes = [
            (model.masks[variable] | (seen[variable] & self.digit_masks[value] if variable < size**2 else 0))
            ^ 1 << candidate
            for candidate, (variable, value) in enumerate(zip(model.variable_of, model.value_of, strict=True))
        ]

        self.has_value = [HasValue(variable, mask) for variable, mask in enumerate(model.masks)]
        self._has_digit = [
            HasDigit(house, digit, house.scope & self.digit_masks[digit])
            for house in self.houses
            for digit in model.grid.digits
        ]
        #: The clause of each field of the tally.
        self.clauses: list[HasValue | HasDigit] = [*self.has_value[: model.cell_count], *self._has_digit]
        self._lay_out_tally()
        #: Untyped storage for plugins that lasts as long as the board. `table` is the typed way.
        self.memo: dict[Any, Any] = {}
        self._tables: dict[object, Any] = {}

    def table(self, make: Callable[[Board], T]) -> T:
        """`make(board)`, worked out once. Every solve and thread on this board shares it."""
        table: T = self._tables[make] if make in self._tables else self._tables.setdefault(make, make(self))
        return table

    def _lay_out_tally(self) -> None:
        size, cell_count = self.size, self.model.cell_count
        width = self.width = 16 if size < 16 else 32
        self.fields = Struct(f"<{len(self.clauses)}{'H' if width == 16 else 'I'}")
        self.lows = int.from_bytes(self.fields.pack(*[1] * len(self.clauses)), "little")
        self.guards = self.lows << width - 1
        self.full_tally = self.lows * ((1 << size) - 1)
        #: By cell, the numbers of the houses that it is in.
        self.houses_at: list[list[int]] = [[] for _ in range(cell_count)]
        for number, house in enumerate(self.houses):
            for cell in house.variables:
                self.houses_at[cell].append(number)
        #: By cell candidate, its bits in the tally.
        self.spots, self._tallies = _spots(size, width, tuple(house.variables for house in self.houses))
        self._placings: dict[int, tuple[int, int, int]] = {}

    def field(self, house: int, digit: int) -> int:
        """The number of the field, and of the clause, for a digit in the house of that number."""
        return self.model.cell_count + house * self.size + digit - 1

    def has_digit(self, house: int, digit: int) -> HasDigit:
        """The clause for a digit in the house of that number."""
        return self._has_digit[house * self.size + digit - 1]

    def guards_of(self, kind: str) -> int:
        """The guard bits of the cells' fields ("cell"), or of the houses of one kind."""
        if kind == "cell":
            return self.guards & (1 << self.model.cell_count * self.width) - 1
        one = (1 << self.size * self.width) - 1
        numbers = (number for number, house in enumerate(self.houses) if house.kind == kind)
        return self.guards & union(one << self.field(number, 1) * self.width for number in numbers)

    @cached_property
    def cell_guards(self) -> int:
        return self.guards_of("cell")

    @cached_property
    def region_guards(self) -> int:
        return self.guards_of("region")

    def tally_of(self, candidates: int) -> int:
        return gather(self.spots, candidates & self.model.cell_candidates)

    def filled(self, tally: int) -> int:
        """The guard bits of a tally's fields that are not empty."""
        return (tally | self.guards) - self.lows & self.guards

    def members(self, guards: int) -> int:
        """Every candidate of the clauses with these guard bits."""
        clauses, width, found = self.clauses, self.width, 0
        while guards:
            guard = guards.bit_length() - 1
            guards ^= 1 << guard
            found |= clauses[guard // width].mask
        return found

    def placing(self, candidate: int) -> tuple[int, int, int]:
        """What placing a candidate keeps: of the candidates, of the tally, and of the unmet guards."""
        try:
            return self._placings[candidate]
        except KeyError:
            struck = self.strikes[candidate]
            met = self.filled(self.tally_of(1 << candidate))
            kept = (
                self.model.everything ^ struck,
                self.full_tally ^ self._tallies(struck & self.model.cell_candidates),
                self.guards ^ met,
            )
            self._placings[candidate] = kept
            return kept

    def struck_by(self, placed: int) -> int:
        """Everything that placing all of these candidates would strike."""
        return gather(self.strikes, placed)

    def struck_by_all(self, candidates: int) -> int:
        """The candidates that fall whichever of these, at least one, is true."""
        common, strikes = -1, self.strikes
        while candidates and common:
            top = candidates.bit_length() - 1
            common &= strikes[top]
            candidates ^= 1 << top
        return common

    def sees(self, cell: int, other: int) -> bool:
        return bool(self.peers[cell] >> other & 1)

    def shared_group(self, *cells: int) -> Distinct | None:
        """A group that holds all of these cells; the grid's own come first."""
        return next((g for g in self.groups_at[cells[0]] if all(c in g.variables for c in cells)), None)

    @cached_property
    def relations_at(self) -> list[list[Relation]]:
        """By variable, the relations that involve it."""
        found: list[list[Relation]] = [[] for _ in self.model.names]
        for relation in self.model.relations:
            for variable in relation.variables:
                found[variable].append(relation)
        return found


@lru_cache(maxsize=2)
def _spots(size: int, width: int, houses: tuple[tuple[int, ...], ...]) -> tuple[list[int], Callable[[int], int]]:
    """By cell candidate, its bits in the tally, and a function for those of a set. Like boards share them."""
    in_houses = [0] * size**2
    for number, house in enumerate(houses):
        for place, cell in enumerate(house):
            in_houses[cell] |= 1 << (size**2 + number * size) * width + place
    spots = [1 << cell * width + n | own << n * width for cell, own in enumerate(in_houses) for n in range(size)]
    return spots, lru_cache(maxsize=2000)(partial(gather, spots))


def board_of(model: Model) -> Board:
    """The model's board, which lives as long as the model does."""
    if model.board is None:
        with _BUILDING:
            model.board = model.board or Board(model)
    board: Board = model.board
    return board


def digit_marks(board: Board) -> list[int]:
    """By candidate, its digit as a one-member set; empty for an unknown's. For `Ways.always`."""
    return board.table(_digit_marks)


def _digit_marks(board: Board) -> list[int]:
    cells = board.size**3
    return [1 << v if c < cells else 0 for c, v in enumerate(board.model.value_of)]
