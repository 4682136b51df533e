"""Skyscrapers along any cells, and the other things that a clue may tell of them."""

from collections.abc import Iterator

from deduce.plugin import Figure, Keys, Name, Proposal, Said, Shape, Sketch, Spec, Technique, Wording, with_total

from .edge import FIRST, LEGEND, VIEW
from .scores import ScoreClue, Tally

SIGHT_LINE = Technique(
    "sight-line", 2.2, "A digit is seen if it is taller than all before it. It goes if the view could not fit the clue."
)
_MEASURES = {
    "count": "the number of digits that it sees",
    "sum": "the sum of the digits that it sees",
    "first-hidden": "the first digit that is hidden from it",
}

TOWERS = "(skyscrapers | buildings | towers | digits)"
_SEEN = "(see | seen | visible)"
_HIDDEN = f"(hidden | obscured | blocked | invisible | not {_SEEN})"
_WAY = f"[{VIEW} | diagonal | diagonally | arrow]*"
_TALLER, _ONES = "(taller | greater)", f"({TOWERS} | ones | 1)"
_SHORTER = "([(same | equal) [height] or] (shorter | less) [or (same | equal)] [height])"
_AHEAD = "(before | in front | previous | preceding | earlier | (closer | nearer) [to clue])"
_TOPPING = f"{_TALLER} than [other | {_ONES}]* {_AHEAD} [{_ONES}]"
_IN_VIEW = f"(({TOWERS} {_WAY} [may] & [you [may] | it! may] {_SEEN}) | {TOWERS} {_WAY} {_TOPPING})"
_COVERED = f"[[behind] {_TALLER} [{_ONES}]]"
HOW_MANY = f"[$clue] ([show | count | equal [to]] (how many | number) | count) {_WAY} {_IN_VIEW} {_WAY}"
#: How setters explain what is seen, and the clues.
HEIGHTS = [
    LEGEND,
    f"""[assuming | imagine | treat | consider | think | given that!] [place] [show | occupied]
        ((height/size & {TOWERS}) [{TOWERS}] | digits [show] (skyscrapers | buildings | towers))""",
    f"""[since | because | whereby] [{_TALLER}] {TOWERS} hide/block/obscure [view | sight] ({_SHORTER} & [{_ONES}])
        [behind | from view | from being seen]*""",
    f"({_SHORTER} & {TOWERS}) {_HIDDEN} [from view]",
    f"([{_SHORTER}] & {TOWERS}) {_HIDDEN} [from view] [behind] {_TALLER} [{_ONES}] [{_AHEAD}]",
    f"{TOWERS} [only] {_SEEN} [only] if (no {_TALLER} {TOWERS} {_AHEAD} | {_TOPPING})",
    "(not (including | counting) | excluding) cell itself!",
]


def from_view(figure: Figure, said: Said) -> Iterator[Keys]:
    keys = {"type": "skyline", "gives": said.notes.get("gives", "count")}
    if figure.kind == "spot":
        if figure.shape == "arrow" and figure.path:
            yield {**keys, "cells": figure.path, "clue": figure.cells}
    else:
        yield from with_total({**keys, "cells": figure.cells}, figure, said, "value")


class Skyline(ScoreClue):
    """Along `cells`, a digit is seen if it is greater than all before it. `gives` says what `value` tells of those."""

    type = "skyline"
    technique = SIGHT_LINE
    wordings = (
        Wording("spot", HOW_MANY, also=HEIGHTS, tables=from_view),
        Wording(
            "outside pointer spot",
            says=[
                f"[clue] $gives_sum [heights] {_WAY} {_IN_VIEW} {_WAY} <gives=sum>",
                f"[clue] [show] [height] {FIRST} ({TOWERS} {_WAY} & {_HIDDEN}) {_COVERED} {_WAY} <gives=first-hidden>",
                "(number <gives=count> | sum <gives=sum>) digits it! sees",
            ],
            names="skyline | (sum skyscraper | skyscraper sum) <gives=sum> | hidden skyscraper <gives=first-hidden>",
            also=[*HEIGHTS, "digit seen if greater than before"],
            tables=from_view,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.cells = self.run = spec.cells("cells")
        self.gives = spec.choice("gives", _MEASURES, "count")
        self.total = 0 if spec.has("clue") else spec.total("value")
        if spec.has("clue"):
            self.shown = spec.cell("clue")
            if self.shown in self.run or spec.has("value"):
                spec.fail("clue", "it must be a cell that is not among the 'cells', and takes the place of 'value'.")
            self.cells = (self.shown, *self.run)
        self.most = self.grid.house_total if self.gives == "sum" else self.grid.size
        self.measure = _MEASURES[self.gives]
        self.sentence = f"A skyline clue is {self.measure}. A digit is seen if it is greater than all before it."

    @property
    def name(self) -> str:
        if self.shown is not None:
            return Name("skyline clue", "in", self.grid.name(self.shown))
        return Name("skyline", "from", self.grid.name(self.cells[0]), label=self.total)

    def after(self, tally: Tally, index: int, digit: int) -> Tally:
        """It remembers the tallest digit, for as long as that matters."""
        tallest, score = tally
        if self.gives == "first-hidden":
            return tally if score else (digit, 0) if digit > tallest else (0, digit)
        return (digit, score + (digit if self.gives == "sum" else 1)) if digit > tallest else tally

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells, gives = sketch.path(3, 6), sketch.random.choice(list(_MEASURES))
        keys = {"cells": sketch.names(cells), "gives": gives}
        score = cls(Spec({**keys, "value": 0}, sketch.grid, "")).score(sketch.digits)
        holders = [cell for cell in sketch.grid.cells if sketch.digits[cell] == score and cell not in cells]
        return keys | ({"clue": sketch.names(holders[:1])} if holders and sketch.chance() else {"value": score})

    def draw(self) -> Iterator[Shape]:
        sign = {"count": "▲", "sum": "Σ▲", "first-hidden": "▽"}[self.gives]
        if self.shown is None:
            yield Shape("outside", self.run, f"{sign}{self.total}")
        else:
            yield Shape("circle", (self.shown,), size=0.8)
            yield Shape("outside", self.run, sign)
