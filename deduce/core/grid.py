"""The shape of a puzzle: its cells, regions and topology. Cells are numbered row by row from 0."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from math import isqrt
from typing import TYPE_CHECKING, NamedTuple

from .name import Name

if TYPE_CHECKING:
    import networkx as nx

DIRECTIONS = {"right": (0, 1), "down": (1, 0), "up-right": (-1, 1), "down-right": (1, 1)}
ORTHOGONAL = ((0, 1), (1, 0), (0, -1), (-1, 0))
NO_REGION = "."


@cache
def box_layout(size: int) -> str:
    """The usual boxes as one letter a cell. A prime size has none."""
    height = max(h for h in range(1, isqrt(size) + 1) if size % h == 0)
    if height == 1:
        return NO_REGION * size**2
    width = size // height
    return "".join(chr(65 + r // height * height + c // width) for r in range(size) for c in range(size))


def house_name(noun: str, which: object) -> Name:
    return Name(noun, place=str(which), article="")


class Grid(NamedTuple):
    """`layout` has one character a cell, naming its region."""

    size: int
    layout: str
    torus: bool = False

    @property
    def cells(self) -> range:
        return range(self.size**2)

    @property
    def digits(self) -> range:
        return range(1, self.size + 1)

    @property
    def house_total(self) -> int:
        """What the digits of a house add up to: 45 on a 9x9."""
        return self.size * (self.size + 1) // 2

    @property
    def has_boxes(self) -> bool:
        return self.layout == box_layout(self.size) and self.layout[0] != NO_REGION

    def cell(self, row: int, column: int) -> int:
        """The cell at a row and column, both counted from 0."""
        return row * self.size + column

    def position(self, cell: int) -> tuple[int, int]:
        """Row and column, both counted from 0."""
        return divmod(cell, self.size)

    def name(self, cell: int) -> str:
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    def names(self, cells: Iterable[int]) -> str:
        return " ".join(map(self.name, cells))

    def row(self, row: int) -> tuple[int, ...]:
        return tuple(range(row * self.size, (row + 1) * self.size))

    def column(self, column: int) -> tuple[int, ...]:
        return tuple(range(column, self.size**2, self.size))

    def regions(self) -> dict[str, tuple[int, ...]]:
        """Each region's cells in reading order, under its name: "box 3" or "region C"."""
        boxes = self.has_boxes
        return {
            house_name("box", ord(letter) - 64) if boxes else house_name("region", letter): tuple(
                cell for cell in self.cells if self.layout[cell] == letter
            )
            for letter in sorted(set(self.layout) - {NO_REGION})
        }

    def sees(self, cell: int, other: int) -> bool:
        """Whether two cells share a row, a column or a region."""
        (row, column), (other_row, other_column) = self.position(cell), self.position(other)
        return row == other_row or column == other_column or self.layout[cell] == self.layout[other] != NO_REGION

    def move(self, cell: int, rows: int, columns: int) -> int | None:
        """The cell so far down and right. It wraps on a torus, and is None off the edge of a plane."""
        row, column = cell // self.size + rows, cell % self.size + columns
        if self.torus or (0 <= row < self.size and 0 <= column < self.size):
            return row % self.size * self.size + column % self.size
        return None

    def neighbours(self, cell: int, moves: Iterable[tuple[int, int]] = ORTHOGONAL) -> list[int]:
        """The other cells that these moves reach; by default, those that share an edge."""
        reached = (self.move(cell, *move) for move in moves)
        return sorted({other for other in reached if other is not None and other != cell})

    def pairs(self, moves: Iterable[tuple[int, int]] = ORTHOGONAL) -> list[tuple[int, int]]:
        """Each pair of cells one such move apart, once, lower cell first."""
        moves = tuple(moves)
        return sorted({(min(a, b), max(a, b)) for a in self.cells for b in self.neighbours(a, moves)})

    def adjacency(self, direction: str) -> nx.DiGraph[int]:
        """The graph with an edge from each cell to the next in a direction."""
        import networkx as nx

        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_nodes_from(self.cells)
        for cell in self.cells:
            graph.add_edges_from((cell, after) for after in self.neighbours(cell, [DIRECTIONS[direction]]))
        return graph

    def lines(self, direction: str) -> list[tuple[int, ...]]:
        """The adjacency graph's cycles on a torus, or its paths on a plane, each in order."""
        import networkx as nx

        graph = self.adjacency(direction)
        if self.torus:
            starts = [min(cycle) for cycle in nx.simple_cycles(graph)]
        else:
            starts = [cell for cell in graph if graph.in_degree(cell) == 0]
        return [tuple(nx.dfs_preorder_nodes(graph, start)) for start in sorted(starts)]
