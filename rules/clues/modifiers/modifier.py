"""Doublers, negators, halvers and the like, as one rule with parameters."""

import re
from collections.abc import Callable

from deduce.plugin import Grid, Keys, Modifier, Proposal, Sketch, Spec, quoted

from .phrasings import USUAL, WORDING

_TIMES = {1: "its digit", 2: "twice its digit", 0.5: "half its digit", -1: "minus its digit"}
_MOST = 20


def _box(grid: Grid, cell: int) -> int:
    return next(number for number, cells in enumerate(grid.regions().values(), 1) if cell in cells)


#: Values that a cell takes from its place, whatever its digit.
_PLACES: dict[str, tuple[str, Callable[[Grid, int], int]]] = {
    "box": ("its box's number", _box),
    "row + column": ("its row's number plus its column's", lambda grid, c: c // grid.size + c % grid.size + 2),
    "row * column": ("its row's number times its column's", lambda grid, c: (c // grid.size + 1) * (c % grid.size + 1)),
}


class LinearModifier(Modifier):
    """One cell of each row, column and box is a `name`, such as a doubler: clues count it as its digit, or its
    `place`, `times` a number, `plus` another. With `each_digit`, those cells hold every digit once."""

    type = "modifier"
    wordings = (WORDING,)

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.noun = spec.text("name")
        if not re.fullmatch("[a-z]+( [a-z]+){0,3}", self.noun) or len(self.noun) > 40:
            spec.fail(
                "name", f'{quoted(self.noun)} is not a few small words. Write a name like "doubler" or "hot cell".'
            )
        if self.noun not in USUAL and not any(map(spec.has, ("times", "plus", "place"))):
            spec.fail(None, f"nothing says what {self.label} is worth. Give `times`, `plus` or `place`.")
        self.times = spec.raw("times", USUAL.get(self.noun, 1))
        if self.times != 0.5:
            spec.as_number("times", self.times, -_MOST, _MOST)
        self.plus = spec.number("plus", 0, -_MOST, _MOST)
        self.place = spec.choice("place", _PLACES) if spec.has("place") else ""
        if self.place == "box" and not self.grid.has_boxes:
            spec.fail("place", "only the usual boxes have numbers, and the grid has none. Choose another place.")
        self.effect = self._effect()

    def worth(self, cell: int, digit: int) -> float:
        return float((_PLACES[self.place][1](self.grid, cell) if self.place else digit) * self.times + self.plus)

    def _effect(self) -> str:
        if not self.times:
            return str(self.plus)
        if self.times == -1 and self.plus:
            effect = f"{self.plus} minus its digit"
        else:
            effect = _TIMES.get(self.times, f"{self.times} times its digit")
            effect += f"{' plus' if self.plus > 0 else ' minus'} {abs(self.plus)}" * bool(self.plus)
        return effect.replace("its digit", _PLACES[self.place][0]) if self.place else effect

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        others: list[Keys] = [
            {"name": "hot cell", "plus": 1},
            {"name": "mirror", "times": -1, "plus": sketch.grid.size + 1},
            {"name": "zero", "times": 0},
            {"name": "pseudo cell", "place": "row + column"},
        ]
        usual = [{"name": name} for name in ("doubler", "doubler", "doubler", "halver", "negator")]
        return {**sketch.random.choice([*usual, *others]), "each_digit": sketch.chance(0.7)}
