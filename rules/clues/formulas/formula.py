"""A rule of the setter's own, in one line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NoReturn

from deduce.plugin import (
    Fact,
    Filled,
    Grid,
    Keys,
    Model,
    Name,
    Proposal,
    PuzzleError,
    Rule,
    Shape,
    Sight,
    Sketch,
    Spec,
    Technique,
    listed,
)

from .prose import WORDINGS

if TYPE_CHECKING:
    from ._language import Refusal
    from ._study import Allowance

FORMULA = Technique("formula", 1.3, "A digit goes if no way of meeting the setter's rule uses it.", "Setter's rule")
_INK = "#7a3fb0"
#: By picture, what steps call the clue.
_NOUNS = {
    "cage": "cage", "line": "line", "arrow": "arrow", "dot": "dot", "shade": "shaded clue", "outside": "outside clue",
    "none": "formula",
}  # fmt: skip


def _copies(grid: Grid, cells: Sequence[int], turned: bool) -> list[tuple[int, ...]]:
    """A pattern of cells wherever it fits; if `turned`, also rotated and reflected."""
    (top, left), signs = grid.position(cells[0]), (1, -1) if turned else (1,)
    moves = [(row - top, column - left) for row, column in map(grid.position, cells)]
    shapes = [[(r * down, c * right)[::swap] for r, c in moves] for swap in signs for down in signs for right in signs]
    laid = ([grid.move(cell, *move) for move in shape] for shape in shapes for cell in grid.cells)
    return list(dict.fromkeys(tuple(c for c in copy if c is not None) for copy in laid if None not in copy))


def _windows(cells: tuple[int, ...], length: int) -> list[tuple[int, ...]]:
    """Each run of so many cells along a path. Round a loop, they go on past its end."""
    path = cells + cells[1 : length - 1] if cells[2:] and cells[0] == cells[-1] else cells
    return [path[start : start + length] for start in range(len(path) - length + 1)] if length else []


class Formula(Rule):
    """The digits `d` of the `cells` satisfy the expression in `holds`, which `sentence` puts into words."""

    type = "formula"
    wordings = WORDINGS
    _allowance: "Allowance | None" = None
    #: What tells it from another formula of the same name.
    _which = ""
    #: Whether every formula of its kind, such as "red line", has its sentence.
    _is_usual = True

    def read(self, spec: Spec) -> None:
        self._fail = spec.fail
        self._pattern = spec.cells("cells", most=self.grid.size**2 + 1, repeats=True)
        self._text = " ".join(spec.text("holds").strip().splitlines()).replace("\t", " ")
        sentence = " ".join(spec.text("sentence", "").split())
        self._repeat = spec.choice("repeat", ("shifted", "turned")) if spec.has("repeat") else ""
        self._read_copies(spec)
        # The prose reader gives a dot its colour, which the puzzle then checks.
        spec.has("colour")
        is_everywhere = bool(self._repeat) and not self._area
        self._picture = spec.choice("draw", _NOUNS, "none" if is_everywhere else "line" if self._window else "cage")
        self._label = " ".join(spec.text("label", "").split())
        others = f" or any {self._repeat} copy" * bool(self._repeat)
        others += f" within {'a box' if self._is_boxed else spec.table['within']}" if spec.has("within") else ""
        others += f", but for {listed(spec.table['unless'])}" if self._unless else ""
        others += f", {self._window} at a time" * bool(self._window)
        self.sentence = sentence or f"With d as the digits of {spec.table['cells']}{others}, {self._text}."
        self.cells = self._area if self._repeat else tuple(dict.fromkeys(self._pattern))
        if not self._text:
            spec.fail("holds", 'it is empty. Write an expression, such as "sum(d) == 10".')
        for key, text, most in (("sentence", sentence, 1000), ("label", self._label, 20)):
            if len(text) > most:
                spec.fail(key, f"it is too long for steps to quote. Keep to {most:,} characters.")
        if self._area and self._picture not in ("cage", "shade", "none"):
            spec.fail("draw", 'the cells of \'within\' are an area. Choose "cage", "shade" or "none".')
        if is_everywhere and self._picture != "none":
            spec.fail("draw", "a repeated formula holds everywhere, so it is not drawn. Remove this key.")
        if self._picture in ("line", "arrow") and len(self.cells) < 2:
            spec.fail("draw", f'one cell makes no {self._picture}. Choose "cage", "dot" or "shade".')

    def _read_copies(self, spec: Spec) -> None:
        for key in ("within", "unless") * (not self._repeat):
            if spec.has(key):
                spec.fail(key, "it picks among the copies of a repeated formula. Add 'repeat', or remove this key.")
        self._is_boxed = spec.has("within") and spec.raw("within") == "boxes"
        self._area = spec.cells("within", 2) if spec.has("within") and not self._is_boxed else ()
        self._unless = {frozenset(group) for group in spec.groups("unless", *[len(set(self._pattern))] * 2)}
        self._window = spec.number("window", least=1, most=self.grid.size**2) if spec.has("window") else 0
        if self._window and self._repeat:
            spec.fail("window", "a formula moves along its cells or over the grid, but not both. Remove 'repeat'.")
        if any(len(set(run)) < len(run) for run in _windows(self._pattern, self._window)):
            spec.fail("window", "a run of so many cells has one of them twice. Choose a shorter one.")

    def _laid(self) -> list[tuple[int, ...]]:
        """Each list of cells that `d` stands for."""
        if not self._repeat:
            return _windows(self._pattern, self._window) if self._window else [self._pattern]
        areas = self.grid.regions().values() if self._is_boxed else [self._area or self.grid.cells]
        home = {cell: number for number, area in enumerate(areas) for cell in area}
        return [
            copy
            for copy in _copies(self.grid, self._pattern, self._repeat == "turned")
            if all(home.get(cell, -1) == home.get(copy[0]) for cell in copy) and frozenset(copy) not in self._unless
        ]

    def join(self, rules: Sequence[Rule]) -> None:
        """The formula is studied here, since all of a puzzle's formulas share one allowance of work."""
        from ._language import Refusal
        from ._study import Allowance

        allowance = self._allowance or Allowance()
        if not self._allowance:
            formulas = {number: rule for number, rule in enumerate(rules, 1) if isinstance(rule, Formula)}
            uses = Counter(rule.name for rule in formulas.values() if rule.cells and not rule.fogged)
            senses = Counter(kind for kind, _ in {(rule.name.kind, rule.sentence) for rule in formulas.values()})
            for number, rule in formulas.items():
                rule._is_usual = senses[rule.name.kind] == 1
                rule._allowance, rule._which = allowance, f"(rule {number})" * (uses[rule.name] > 1)
        pattern = range(self._window) or self._pattern
        order = list(dict.fromkeys(pattern))
        try:
            self._study = allowance.study(self._text, tuple(map(order.index, pattern)), self.grid.size)
            self._copies = self._laid()
            allowance.spend(len(order) * self.grid.size**2 * bool(self._repeat))
            allowance.spend(len(self._copies) * (len(order) + 5 * len(self._study.parts) + self._study.work // 4))
        except Refusal as refusal:
            raise PuzzleError(f"in 'holds' {refusal.message(self._text)}") from None

    @property
    def name(self) -> Name:
        if not self.cells:
            return Name("rule", label=self._label or "repeated")
        place = "-".join(map(self.grid.name, self.cells[: 1 + (self._picture == "dot" and len(self.cells) == 2)]))
        return Name(_NOUNS[self._picture], "at", place, label=self._label, more=self._which)

    def holds(self, digits: Filled) -> bool:
        from ._language import Refusal

        try:
            return all(self._study.allows(digits.at(cells)) for cells in self._copies)
        except Refusal as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: "Refusal") -> NoReturn:
        self._fail("holds", refusal.message(self._text))

    def facts(self, model: Model) -> Iterator[Fact]:
        from ._facts import facts
        from ._language import Refusal
        from ._words import Voice

        # Clues of one kind are explained once, unless that kind means several things.
        topic = self.name.kind if self._is_usual else self.name
        try:
            yield from facts(model, self._study, self._copies, Voice(self, FORMULA, self.name, topic), self._refuse)
        except Refusal as refusal:
            self._refuse(refusal)

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        """A formula that moves along a line or about a cage holds of each piece that is seen."""
        names = self.grid.names
        if sight.shows(self) and "unless" not in self.table:
            yield self.table
        elif "unless" in self.table and not self._area:
            # The fog may hide a mark wherever it covers all of a copy.
            copies = _copies(self.grid, self._pattern, self._repeat == "turned")
            spared = {tuple(sorted(c)) for c in copies if frozenset(c) in self._unless or not sight.shows_edge(c)}
            yield {**self.table, "unless": [*map(names, sorted(spared))]}
        elif self._window and self._picture in ("line", "arrow") and self._study.is_reversible:
            yield from ({**self.table, "cells": names(piece)} for piece in sight.stretches(self._pattern))
        elif self._area and self._picture == "cage" and "unless" not in self.table:
            yield from ({**self.table, "within": names(part)} for part in sight.parts(self._area) if part[1:])

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        from ._proposals import proposal

        return proposal(sketch)

    def draw(self) -> Iterator[Shape]:
        ink = self.table.get("colour", _INK)
        if self._picture == "dot":
            # A word would not fit, so the colour tells such dots apart.
            text = "" if self._label[2:] and self._label.islower() else self._label
            size = {1: 0.8, 2: 0.3}.get(len(self.cells), 0.45)
            is_filled = not text and (self._label not in ("", "white") or "colour" in self.table)
            yield Shape("circle", self.cells, text, ink, ink if is_filled else "white", size)
        elif self._picture == "shade":
            yield Shape("shade", self.cells, fill="#d9c7ee", size=0.03)
        elif self._picture == "cage":
            yield Shape("cage", self.cells, self._label, colour=ink)
        elif self._picture == "outside":
            yield Shape("outside", self.cells, self._label, colour=ink)
        elif self._picture != "none":
            path = tuple(cell for cell, _ in groupby(self._pattern))
            yield Shape("line" if self._picture == "line" else "arrow", path, colour=ink)
            if self._picture == "arrow":
                yield Shape("circle", path[:1], colour=ink, fill="white", size=0.8)
