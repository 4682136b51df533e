"""What `check` found, as data and in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..core.puzzle import Puzzle
from ..words import counted, listed
from ..words.answers import answer_lines

if TYPE_CHECKING:
    from ..rating import Rating
    from .suggest import Suggestion

_MOST_NAMED = 20


class Diagnosis:
    """`deduce.check` makes one. `str` gives the report that `deduce check` prints."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        #: 0, 1, or 2 for several. None if time ran out first.
        self.solutions: int | None = None
        #: The solutions found, at most two, each as rows of digits.
        self.grids: list[list[list[int]]] = []
        #: For each of those, by name, the value of every unknown that is part of the answer, such as a cell's role.
        self.answers: list[dict[str, int]] = []
        #: Under a minimising rule, the least cost.
        self.cost: int | None = None
        #: With no solution: clues that cannot all hold, though any fewer can, and the steps that show it, if few do.
        self.conflict: list[str] | None = None
        self.argument: list[str] = []
        #: Whether the argument draws on the whole puzzle, since the conflict alone has no plain one.
        self.argument_uses_more = False
        #: On request: by cell, the digits that it has in some solution.
        self.true_candidates: dict[str, list[int]] | None = None
        #: On request, with one solution: the clues that could each be deleted without changing that.
        self.unneeded: list[str] | None = None
        #: On request: how many solutions were counted, and whether there are no more.
        self.count: int | None = None
        self.counted_all = False
        #: On request: a few smallest additions that leave one solution or, if there is one, an easier solve.
        self.suggestions: list[Suggestion] | None = None
        self._rating: Rating | None = None
        #: The attributes that the time limit cut short. A `conflict` may then be too long, and `unneeded` too short.
        self.unfinished: list[str] = []

    @property
    def differences(self) -> list[str]:
        """The cells in which the two solutions differ; if there are none, the unknowns of the answer that do."""
        flat = [[digit for row in grid for digit in row] for grid in self.grids]
        cells = [self.puzzle.grid.name(c) for c, digits in enumerate(zip(*flat, strict=True)) if len(set(digits)) > 1]
        return cells or [
            name for answer in self.answers[1:] for name in answer if answer[name] != self.answers[0][name]
        ]

    @property
    def warnings(self) -> list[str]:
        """What the source held that was not used, and whether its stored solution disagrees."""
        stored, found = self.puzzle.stored_solution, [digit for grid in self.grids for row in grid for digit in row]
        if self.solutions == 1 and any(stored):
            wrong = any(digit not in (0, true) for digit, true in zip(stored, found, strict=True))
        else:
            wrong = any(stored) and (self.solutions == 0 or (all(stored) and not self.puzzle.accepts(stored)))
        disagreement = "The stored solution is not a solution of the typed rules. It may be stale, or follow others."
        return [*self.puzzle.warnings, *[disagreement] * wrong]

    @property
    def unread(self) -> list[str]:
        """Whatever in the source may be a rule and was not applied."""
        return list(self.puzzle.unread)

    def to_json(self) -> str:
        import json

        keys = ["solutions", "grids", "differences", "cost", "conflict", "argument", "argument_uses_more"]
        keys += ["true_candidates", "unneeded", "unfinished", "warnings", "unread", *["answers"] * any(self.answers)]
        keys += ["count", "counted_all"] * (self.count is not None)
        table: dict[str, Any] = {"format": "deduce-check", "version": 1}
        table |= {key: getattr(self, key) for key in keys}
        if self.suggestions is not None:
            table["suggestions"] = [suggestion._table() for suggestion in self.suggestions]
        return "{\n" + ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in table.items()) + "\n}\n"

    def __repr__(self) -> str:
        return f"<Diagnosis: {self._headline()}>"

    def __str__(self) -> str:
        parts = [[self._headline()], self._grids(), self._answers(), *self._conflict(), *self._requested()]
        parts += self._suggested()
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def _headline(self) -> str:
        cost = "" if self.cost is None else f" The least cost is {self.cost}."
        if self.solutions is None:
            found = " after finding this solution, so there is at least one" if self.grids else ""
            return f"Unknown: the time limit passed{found}.{cost}"
        if self.solutions < 2:
            return f"One solution.{cost}" if self.solutions else "No solution."
        if self.grids[0] == self.grids[1]:
            return f"Several solutions.{cost} These two have the same digits, and differ in the rest of the answer."
        cells = self.differences
        named = f": {listed(cells)}" if len(cells) <= _MOST_NAMED else ""
        return f"Several solutions.{cost} These two differ in {counted(len(cells), 'cell')}, marked *{named}."

    def _grids(self) -> list[str]:
        grid, marked = self.puzzle.grid, set(self.differences)
        blocks = [
            _table([[f"{d}{'*' if grid.name(grid.cell(r, c)) in marked else ' '}" for c, d in enumerate(row)]
                    for r, row in enumerate(rows)])
            for rows in self.grids
        ]  # fmt: skip
        return ["     ".join(lines).rstrip() for lines in zip(*blocks, strict=True)]

    def _answers(self) -> list[str]:
        if not any(self.answers):
            return []
        sides = ["Left: ", "Right: "] if self.answers[1:] else [""]
        told = ("; ".join(answer_lines(self.puzzle.model(), answer)) or "nothing is marked" for answer in self.answers)
        return [f"{side}{text}." for side, text in zip(sides, told, strict=True)]

    def _conflict(self) -> Iterator[list[str]]:
        cut_short = "conflict" in self.unfinished
        if self.conflict is None:
            yield ["Which clues conflict is unknown: the time limit passed."] * cut_short
        elif not self.conflict:
            yield ["No clue is to blame: the rows, columns and regions alone cannot be filled."]
        elif len(self.conflict) == 1 and not cut_short:
            yield [f"One clue cannot be met: {self.conflict[0]}."]
        else:
            minimal = "the time limit passed, so fewer may do" if cut_short else "without any one, the rest can hold"
            yield [f"These {len(self.conflict)} clues conflict ({minimal}):", *_bullets(self.conflict)]
        if self.argument:
            heading = "Why there is no solution, with the help of other clues:" if self.argument_uses_more else "Why:"
            yield [heading, *(f"  {number}. {text}" for number, text in enumerate(self.argument, 1))]

    def _requested(self) -> Iterator[list[str]]:
        size = self.puzzle.grid.size
        if self.count and self.solutions == 2:
            how = "exactly" if self.counted_all else "at least" if "count" in self.unfinished else "more than"
            cut_short = " The time limit passed." * ("count" in self.unfinished)
            yield [f"Counted: {how} {self.count:,} solution{'s' * (self.count > 1)}.{cut_short}"]
        if self.true_candidates is not None:
            cells = [("," if size > 9 else "").join(map(str, digits)) for digits in self.true_candidates.values()]
            rows = _table([cells[row * size : (row + 1) * size] for row in range(size)])
            yield ["True candidates, each the cell's digit in some solution:", *(row.rstrip() for row in rows)]
        elif "true_candidates" in self.unfinished:
            yield ["The true candidates are unknown: the time limit passed."]
        if self.unneeded:
            yield ["Any one of these clues could go, and the solution would stay unique:", *_bullets(self.unneeded)]
        if "unneeded" in self.unfinished:
            yield [f"Whether any {'other ' * bool(self.unneeded)}clue could go is unknown: the time limit passed."]
        elif self.unneeded == []:
            yield ["Every clue is needed."]

    def _suggested(self) -> Iterator[list[str]]:
        if self.suggestions is None or not self.solutions:
            return
        rating, cut_short = self._rating, "suggestions" in self.unfinished
        if rating:
            yield [f"Rating{' without what-ifs' * rating.at_least}: {rating}."]
        if self.suggestions:
            aim = "leave one solution" if self.solutions == 2 else "take away the hardest steps"
            lines = [f"{listed(each.add)}. Rating: {each.rating}." for each in self.suggestions]
            yield [f"To {aim}, add{' one of these' * (len(lines) > 1)}:", *_bullets(lines)]
            yield ["The time limit passed, so fewer clues may do."] * cut_short
        elif rating and rating.band == "easy":
            yield ["The draft is easy already, so there is nothing to suggest."]
        else:
            yield [f"No addition was found{': the time limit passed' * cut_short}."]


def _bullets(names: Sequence[str]) -> list[str]:
    return [f"  - {name}" for name in names]


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + " ".join(map(str.ljust, row, widths)) for row in rows]
