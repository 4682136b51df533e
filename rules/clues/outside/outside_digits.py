"""Digits outside the grid that lie in the first few cells of their line."""

from collections.abc import Iterator
from itertools import groupby

from deduce.plugin import (
    Automaton,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Said,
    Shape,
    Sketch,
    Spec,
    Technique,
    Ways,
    Wording,
    Words,
    capital,
    in_words,
    listed,
)

from ._formulas import WORDINGS, formula
from .edge import CELLS, FIRST, NEAREST, VIEW, EdgeClue, different_digits, digits_shown, random_view, view

OUTSIDE_DIGITS = Technique(
    "outside-digits", 1.0, "A digit outside the grid has only a few places in its line, so it leaves the rest."
)
_WITHIN = f"""({FIRST} #within {CELLS} | #within {FIRST} {CELLS} | #within {CELLS} {VIEW} {NEAREST}
    | ({FIRST} <box=1> | second <box=2>) [@dimensions] box | box {NEAREST} <box=1>
    | {CELLS} ##places | [either] ##a [##b] (or | and) ##c {CELLS})"""


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    notes, digits = said.notes, digits_shown(figure, said.grid)
    positions = [position for key in ("places", "a", "b", "c") for position in notes.get(key, ())]
    if "box" in notes:
        runs = groupby(enumerate(figure.cells, 1), lambda place: said.grid.layout[place[1]])
        boxes = [[position for position, _ in run] for _, run in runs]
        positions = sum(boxes[notes["box"] - 1 : notes["box"]], [])
    positions = positions or list(range(1, min(notes.get("within", 3), said.grid.size) + 1))
    if not 0 < len(digits) <= len(positions):
        return
    if keys := view(figure, said.grid):
        yield {**keys, "digits": digits, "positions": positions}
    elif positions[-1] == len(positions):
        sentence = f"The digits outside the grid lie in the first {in_words(len(positions))} cells of their diagonal."
        yield formula(figure, " and ".join(f"{digit} in d" for digit in digits), sentence, len(positions))


class OutsideDigits(EdgeClue):
    """Seen from `side`, each of the `digits` is at one of the `positions` of the `line`: by default, 1, 2 or 3."""

    type = "outside-digits"
    wordings = (
        Wording(
            "outside pointer",
            says=f"""{_WITHIN} {VIEW} [{NEAREST}] @mention {VIEW}
                | [clue] [show] [some] [placed | inserted | $any_order]* {VIEW}
                [at least once] in [[at least] 1] {_WITHIN} {VIEW} [{NEAREST}] [$any_order]""",
            names="outside sudoku | outside <_noun>",
            also="$any_order | order (not given | unknown)",
            tables=_tables,
        ),
        *WORDINGS,
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.digits = different_digits(spec, "digits")
        positions = sorted(different_digits(spec, "positions")) if spec.has("positions") else [1, 2, 3]
        self._homes = [self.cells[position - 1] for position in positions]
        self.sentence = f"A digit outside the grid lies in cell {listed(positions, 'or')} from its side."

    @property
    def name(self) -> str:
        return Name(listed(self.digits), place=self.place)

    def holds(self, digits: Filled) -> bool:
        return set(self.digits) <= set(digits.at(self._homes))

    def facts(self, model: Model) -> Iterator[Fact]:
        """The line holds each digit somewhere, so it is enough to keep them out of its other cells."""
        yield Automaton(
            [cell for cell in self.cells if cell not in self._homes],
            0,
            lambda state, index, digit: None if digit in self.digits else state,
            technique=OUTSIDE_DIGITS,
            say=self._say,
            difficulty=1.0,
            apart=False,
            alone=True,
        )

    def _say(self, w: Words, ways: Ways) -> str:
        opening = f"{capital(self.name)} must be in {w.names(sorted(self._homes), 'or')}"
        if ways.support:
            return f"{opening}: {w.result()}."
        stray = next(cell for cell in ways.relation.variables if set(w.values(cell)) <= set(self.digits))
        return f"{opening}, but {w.holding(stray)}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        keys, digits = random_view(sketch)
        positions = sorted(sketch.random.sample(range(1, len(digits) + 1), sketch.random.randint(2, 3)))
        chosen = sketch.random.sample(positions, sketch.random.randint(1, 2))
        return {**keys, "digits": [digits[position - 1] for position in chosen], "positions": positions}

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, " ".join(map(str, self.digits)))
