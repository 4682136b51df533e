"""Digits that a kind of clue uses once."""

from collections.abc import Iterator
from typing import Any

from deduce.plugin import Distinct, Fact, Filled, Model, Name, Proposal, Rule, Sight, Sketch, Spec


class UniqueDigits(Rule):
    """No digit repeats among the cells of the `lines` and `areas`, which are all the clues of the kind that `label`
    names. Nothing is drawn."""

    type = "unique-digits"
    sentence = "No digit repeats among the clues of one kind."

    def read(self, spec: Spec) -> None:
        self.lines, self.areas, self.label = spec.groups("lines"), spec.groups("areas"), spec.text("label", "clue")
        # The clues are drawn by their own rules, so this one has no `cells`.
        self._members = tuple(dict.fromkeys(cell for clue in self.lines + self.areas for cell in clue))
        if not 0 < len(self._members) <= self.grid.size:
            spec.fail(None, f"its `lines` and `areas` have {len(self._members)} cells. Give 1 to {self.grid.size}.")

    @property
    def name(self) -> str:
        return Name("set", label=self.label)

    def holds(self, digits: Filled) -> bool:
        return len(set(digits.at(self._members))) == len(self._members)

    def facts(self, model: Model) -> Iterator[Fact]:
        yield Distinct(self._members)

    def glimpse(self, sight: Sight) -> Iterator[dict[str, Any]]:
        pieces = [*(p for line in self.lines for p in sight.stretches(line)), sight.lit.intersection(self._members)]
        seen = sorted(set[int]().union(*pieces, *(part for area in self.areas for part in sight.parts(area))))
        if seen[1:]:
            yield {"type": self.type, "areas": [self.grid.name(cell) for cell in seen], "label": self.label}

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.path(3, sketch.grid.size, lambda digits: len(set(digits)) == len(digits))
        return {"lines": [sketch.names(cells[:2])], "areas": [sketch.names([cell]) for cell in cells[2:]]}
