"""What the clues that read a row or column from one side share."""

from collections.abc import Callable, Iterator

from deduce.plugin import Figure, Grid, Keys, Rule, Said, Sketch, Spec, with_total

_PLACES = {"left": "left of", "right": "right of", "top": "above", "bottom": "below"}
#: A phrasing of the way that a clue looks, which setters may say several times over, or not at all.
VIEW = """[$from_clue | [looking | reading | going | moving | counting] (in grid | inwards) | viewed | read | counted
    | [attached] line | point | facing | perspective | that! way]*"""
#: What may be said of any clue's value, and of one that is not written.
LEGEND = "$legend | $near_clue | @mention [lines | clue | show | any! | some | positive | whole]* digit"
CELLS = "(digits | positions | squares | spaces)"
FIRST = "(first | 1st | nearest | closest | outermost | initial)"
NEAREST = "(nearest | closest | next | adjacent) [to] [clue | edge | side]"


class EdgeClue(Rule):
    """`cells` are those of the `line`, in the order seen from the `side`."""

    def read(self, spec: Spec) -> None:
        self.line, cells = spec.line("line")
        sides = ("left", "right") if self.line.noun == "row" else ("top", "bottom")
        side = spec.choice("side", sides, sides[0])
        self.cells = cells if side == sides[0] else cells[::-1]
        self.place = f"{_PLACES[side]} {self.line}"


def different_digits(spec: Spec, key: str) -> tuple[int, ...]:
    digits = spec.digits(key)
    if not digits or len(set(digits)) < len(digits):
        spec.fail(key, "it needs one or more numbers, all different.")
    return digits


def random_view(sketch: Sketch) -> tuple[dict[str, str], list[int]]:
    """For a proposal: the keys `line` and `side`, and the digits as seen from there."""
    line, cells = sketch.line()
    far = sketch.chance()
    side = (("left", "right") if cells[1] == cells[0] + 1 else ("top", "bottom"))[far]
    return {"line": line, "side": side}, sketch.at(cells[::-1] if far else cells)


def view(figure: Figure, grid: Grid) -> dict[str, str]:
    """The keys `line` and `side` of a clue outside the grid; none unless it looks along a row or column."""
    if len(figure.cells) == grid.size:
        (row, column), (next_row, next_column) = map(grid.position, figure.cells[:2])
        if row == next_row:
            return {"line": f"r{row + 1}", "side": "left" if column < next_column else "right"}
        if column == next_column:
            return {"line": f"c{column + 1}", "side": "top" if row < next_row else "bottom"}
    return {}


def digits_shown(figure: Figure, grid: Grid) -> list[int]:
    """The different digits that a clue lists; none if it is anything else."""
    words = figure.text.replace(",", " ").split()
    words = words if grid.size > 9 else list("".join(words))
    are_digits = len(set(words)) == len(words) and set(words) <= set(map(str, grid.digits))
    return list(map(int, words)) if are_digits else []


def from_edge(key: str, sided: bool = True) -> Callable[[Figure, Said], Iterator[Keys]]:
    """The tables for a clue outside the grid, whose value goes under `key`."""

    def tables(figure: Figure, said: Said) -> Iterator[Keys]:
        if keys := view(figure, said.grid):
            yield from with_total(keys if sided else {"line": keys["line"]}, figure, said, key)

    return tables
