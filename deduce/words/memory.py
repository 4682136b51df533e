"""What a walkthrough has said so far."""

from string import ascii_lowercase
from typing import NamedTuple

from ..core.facts import Sum
from ..tables.board import Board

#: After so many steps, a reader would have to turn back to find what was said.
_IN_MIND = 5


class Pair(NamedTuple):
    """A step from one cell of a clue to the other, and the candidates that it left."""

    step: int
    left: int
    clue: str
    source: int
    target: int


class Memory(set[str]):
    """The topics that have been explained, and the derived sums, which go by short names."""

    def __init__(self) -> None:
        super().__init__()
        #: The number of the step that is being worded.
        self.step = 0
        #: By name, each sum with the board whose variables it counts.
        self.sums: dict[str, tuple[Board, Sum]] = {}
        self.last_pair: Pair | None = None
        self._shown: dict[str, int] = {}

    def name_sum(self, board: Board, derived: Sum) -> str:
        """A new sum is named for the step that derives it: S12, and then S12b and S12c."""
        earlier = sum(name.rstrip(ascii_lowercase) == f"S{self.step}" for name in self.sums)
        name = f"S{self.step}" + ascii_lowercase[earlier % 26] * (earlier // 26 + 1) * bool(earlier)
        self.sums[name] = board, derived
        return name

    def has_in_mind(self, text: str) -> bool:
        """Whether this was shown a moment ago. If not, it is about to be."""
        if text in self._shown and self.step - self._shown[text] <= _IN_MIND:
            return True
        self._shown[text] = self.step
        return False
