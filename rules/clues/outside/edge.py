"""What the clues that read a row or column from one side share."""

from collections.abc import Callable, Iterator

from deduce.plugin import Figure, Keys, Rule, Said, Sketch, Spec

_PLACES = {"left": "left of", "right": "right of", "top": "above", "bottom": "below"}


class EdgeClue(Rule):
    """`cells` are those of the `line`, in the order seen from the `side`."""

    def read(self, spec: Spec) -> None:
        self.line, cells = spec.line("line")
        sides = ("left", "right") if self.line.noun == "row" else ("top", "bottom")
        side = spec.choice("side", sides, sides[0])
        self.cells = cells if side == sides[0] else cells[::-1]
        self.place = f"{_PLACES[side]} {self.line}"


def random_view(sketch: Sketch) -> tuple[dict[str, str], list[int]]:
    """For a proposal: the keys `line` and `side`, and the digits as seen from there."""
    line, cells = sketch.line()
    far = sketch.chance()
    side = (("left", "right") if cells[1] == cells[0] + 1 else ("top", "bottom"))[far]
    return {"line": line, "side": side}, sketch.at(cells[::-1] if far else cells)


def from_edge(key: str, sided: bool = True) -> Callable[[Figure, Said], Iterator[Keys]]:
    """The tables for a number outside the grid, which goes under `key`."""

    def tables(figure: Figure, said: Said) -> Iterator[Keys]:
        if figure.number is None or len(figure.cells) != said.grid.size:
            return
        (row, column), (next_row, next_column) = map(said.grid.position, figure.cells[:2])
        if row == next_row:
            line, side = f"r{row + 1}", "left" if column < next_column else "right"
        else:
            line, side = f"c{column + 1}", "top" if row < next_row else "bottom"
        if row == next_row or column == next_column:
            yield {"line": line, **({"side": side} if sided else {}), key: figure.number}

    return tables
