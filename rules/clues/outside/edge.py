"""What the clues that read a row or column from one side share."""

from deduce.plugin import Rule, Sketch, Spec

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
