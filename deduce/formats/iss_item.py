"""One item of an Interactive Sudoku Solver string: a type and its arguments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NoReturn

from ..core.errors import PuzzleError, quoted

CELL = re.compile(r"R([1-9a-g])C([1-9a-g])", re.IGNORECASE | re.ASCII)
_MOST_CELLS = 1024


class Constraint:
    """One item of the string. Its getters take arguments from the front."""

    def __init__(self, number: int, text: str) -> None:
        self.text, self.size = text, 9
        name, *self.arguments = text.split("~")
        self.type = name or "Given"
        #: For an Or, the items of each of its children.
        self.options: list[list[Constraint]] = []
        self.place = f"ISS item {number}, {quoted('.' + text[:40] + '...' * (len(text) > 40))}"

    def fail(self, problem: str) -> NoReturn:
        raise PuzzleError(f"{self.place}: {problem}")

    def take(self, what: str) -> str:
        if not self.arguments:
            self.fail(f"{what} is missing. Add it after a ~.")
        return self.arguments.pop(0)

    def number(self, text: str | None = None) -> int:
        text = self.take("a number") if text is None else text
        if not re.fullmatch(r"-?[0-9]{1,6}", text):
            self.fail(f"{quoted(text)} stands where a whole number should.")
        return int(text)

    def digit(self, text: str) -> int:
        if not 1 <= self.number(text) <= self.size:
            self.fail(f"{text} is not a digit from 1 to {self.size}.")
        return int(text)

    def cell(self, text: str | None = None) -> int:
        text = self.take("a cell") if text is None else text
        found = CELL.fullmatch(text)
        if not found or max(int(found[1], 17), int(found[2], 17)) > self.size:
            last = "123456789abcdefg"[self.size - 1]
            self.fail(f"{quoted(text)} is not a cell. Cells run from R1C1 to R{last}C{last}.")
        return (int(found[1], 17) - 1) * self.size + int(found[2], 17) - 1

    def cells(self, texts: Sequence[str] | None = None) -> list[int]:
        texts = self.arguments if texts is None else texts
        if not 1 <= len(texts) <= _MOST_CELLS:
            self.fail(f"it names {len(texts):,} cells. Give from 1 to {_MOST_CELLS:,}.")
        return [self.cell(text) for text in texts]

    def different_cells(self) -> list[int]:
        cells = self.cells()
        if len(set(cells)) < len(cells):
            self.fail("it names a cell twice, which deduce does not read in this type. List each cell once.")
        return cells

    def line(self) -> str:
        text = self.take("a row or column")
        if not re.fullmatch(r"[RrCc][0-9]{1,2}", text) or not 1 <= int(text[1:]) <= self.size:
            self.fail(f"{quoted(text)} is not a row or column. Write R1 to R{self.size}, or C1 to C{self.size}.")
        return text.lower()

    def bits(self, what: str, most: int) -> int:
        """A set of bits, six to a character and the lowest first. The older types swap the last two characters."""
        alphabet = ascii_uppercase + ascii_lowercase + digits + ("_-" if self.type.startswith("Binary") else "-_")
        text = self.take(f"a {what}")
        if text.strip(alphabet):
            self.fail(f"the {what} {quoted(text)} may hold only letters, digits, - and _.")
        return sum(alphabet.index(character) << 6 * place for place, character in enumerate(text[: most // 6 + 1]))

    def finish(self) -> None:
        """An argument that is left over might be a rule, so it is not ignored."""
        if any(self.arguments):
            self.fail(f"{quoted('~'.join(self.arguments))} is more than this type takes. Remove it.")
