"""What the clues that read a row or column from one side share."""

from deduce.plugin import Rule, Spec

_PLACES = {"left": "left of", "right": "right of", "top": "above", "bottom": "below"}


class EdgeClue(Rule):
    """`cells` are those of the `line`, in the order seen from the `side`."""

    def read(self, spec: Spec) -> None:
        self.line, cells = spec.line("line")
        sides = ("left", "right") if self.line.startswith("row") else ("top", "bottom")
        side = spec.choice("side", sides, sides[0])
        self.cells = cells if side == sides[0] else cells[::-1]
        self.place = f"{_PLACES[side]} {self.line}"
