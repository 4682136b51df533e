"""Modular lines."""

from collections.abc import Iterator

from deduce.plugin import Figure, Grid, Keys, Proposal, Said, Shape, Sketch, Spec, Wording

from .colouring import ColouredLine
from .line import LISTED_CLASSES, TWO_CELLS_DIFFER, lists_other, one_of_each


def _classes(grid: Grid, modulus: int) -> list[tuple[int, ...]]:
    return [tuple(grid.digits[first::modulus]) for first in range(min(modulus, grid.size))]


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """Only neighbours matter on a parity line, so it alone may fork."""
    keys = {key: value for key, value in said.notes.items() if key != "classes"}
    if (figure.path or keys.get("modulus") == 2) and not lists_other(said, _classes(said.grid, keys.get("modulus", 3))):
        yield from ({"cells": path, **keys} for path in figure.paths)


_MOD = "(mod | modulo | (if | after) divided by) #modulus"
_GROUP = f"(({_MOD} & (group | class | family)) | [{_MOD}] (remainder | residue | residual) [class] [{_MOD}])"
_CLASSES = ("1 4 [and | or] 7 | 147", "2 5 [and | or] 8 | 258", "3 6 [and | or] 9 | 369")
_ONE_OF_EACH = f"{one_of_each(*_CLASSES)} <modulus=3> <_size=9>"
_ODD_EVEN = "([1] odd (and | '/') [1] [other] even | [1] even (and | '/') [1] [other] odd)"


class ModularLine(ColouredLine):
    """Along `cells`, digits fewer than `modulus` (3) steps apart differ mod `modulus`. With `closed`, it is a loop."""

    type = "modular-line"
    wordings = (
        Wording(
            "line",
            says=[
                f"($three_running | alternate | cycle) & {_ONE_OF_EACH}",
                f"$three_running ([3] different | 1 each! | (complete | full) set) ({_GROUP} | {_MOD}) <modulus=3>",
                f"#modulus {LISTED_CLASSES}",
                f"repeat #modulus cell pattern {_GROUP}",
                f"$neighbours ({_ODD_EVEN} | (different | opposite | not same) [{_ODD_EVEN}] parity) <modulus=2>",
                "no $neighbours (both! odd or both! even | both! even or both! odd | same parity) <modulus=2>",
                f"[$neighbours] (alternate [between] & ({_ODD_EVEN} [parity] | odd even | parity)) <modulus=2>",
                "$neighbours (sum to odd digit | not both! (odd or even | even or odd)) <modulus=2>",
            ],
            names="modular | (mod | modulo) #modulus | parity <modulus=2>",
            also=[
                _ONE_OF_EACH,
                f"{_ODD_EVEN} <modulus=2>",
                "odd next to even [and] [vice versa] <modulus=2>",
                f"third digit same {_GROUP} <modulus=3>",
                f"digit not another digit same {_GROUP} within 2 cells [[to] either direction] <modulus=3>",
                f"group # [@plain] ':' ({' | '.join(_CLASSES)}) [mod 3 #] <modulus=3>",
                "(order | sequence) groups repeat may differ [between]",
                f"{TWO_CELLS_DIFFER} <modulus=3>",
                "if [first | 1] odd next even [etc | and so on | and vice versa] <modulus=2>",
                "$may_repeat | $any_order",
            ],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.lay(spec.cells("cells", repeats=True), spec.flag("closed"))
        self.period = spec.number("modulus", 3, 2, 100)
        self.classes = _classes(self.grid, self.period)
        self.scheme = f"mod-{self.period}"
        self.sentence = (
            "On a parity line, neighbours alternate odd and even." if self.period == 2 else self.describe("a")
        )

    def draw(self) -> Iterator[Shape]:
        yield Shape("line", self.path, colour="#2aa198", size=0.22)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        modulus = sketch.random.choice((2, 3, 3, 3, 4))
        cells = sketch.path(
            2, 9, lambda digits: len({d % modulus for d in digits[-modulus:]}) == len(digits[-modulus:])
        )
        return {"cells": sketch.names(cells), "modulus": modulus, "closed": sketch.chance(0.2)}
