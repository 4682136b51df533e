"""What the writers of links share."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from ..core.puzzle import Puzzle
from ..formats import lzstring

Document = dict[str, Any]


class Site:
    """A puzzle as one site holds it. Clues of the types in `apart` are drawn so that they can be told apart."""

    #: What goes before the data.
    address: ClassVar[str]
    puzzle: Puzzle
    #: The rules' sentences, each under the look of its drawings.
    paragraphs: list[str]
    #: What the site cannot hold.
    warnings: list[str]

    def __init__(self, puzzle: Puzzle, apart: Collection[str] = ()) -> None:
        raise NotImplementedError

    def document(self, rules: str, solution: Sequence[int] = ()) -> Document:
        raise NotImplementedError

    def link(self, rules: str, solution: Sequence[int]) -> str:
        return self.address + lzstring.encode(json.dumps(self.document(rules, solution), separators=(",", ":")))

    def rows(self, cells: list[Any]) -> list[list[Any]]:
        size = self.puzzle.grid.size
        return [cells[start : start + size] for start in range(0, len(cells), size)]
