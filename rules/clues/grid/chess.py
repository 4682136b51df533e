"""What the rules about chess moves share."""

from collections.abc import Iterator
from typing import ClassVar

from deduce.plugin import Fact, Filled, Model, Name, Proposal, Rule, Sketch, differing


class ChessRule(Rule):
    """Cells one of `moves` apart differ."""

    moves: ClassVar[tuple[tuple[int, int], ...]]

    @property
    def name(self) -> str:
        return Name(f"{self.type} rule")

    def holds(self, digits: Filled) -> bool:
        return all(digits[first] != digits[second] for first, second in self.grid.pairs(self.moves))

    def facts(self, model: Model) -> Iterator[Fact]:
        return differing(self.grid, self.grid.pairs(self.moves))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return {}


def a_move_apart(piece: str) -> list[str]:
    """The phrasings of "digits a knight's move apart differ"."""
    move = f"[[may] join] [either] [single | 1] [chess] ({piece}) [chess] move [chess] [apart | away] [chess]"
    return [
        f"[if] [2] digits {move} ($not_same | not same | not share digit)",
        f"(same | repeat) digits not [2] {move} | (digit not | no digit) repeat {move}",
        f"no [2] digits {move} [share] same | no [2] (same | repeat) digits {move}",
        f"(no digit | digit not) ({move} (same digit | itself!) | see itself! {move})",
    ]
