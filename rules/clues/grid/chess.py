"""What the rules about chess moves share."""

from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar

from deduce.plugin import Fact, Figure, Filled, Keys, Model, Name, Proposal, Rule, Said, Sketch, Wording, differing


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


def chess_wording(
    piece: str, names: str, tables: Callable[[Figure, Said], Iterable[Keys]] = lambda *_: [{}]
) -> Wording:
    move = f"[join by | in] [either] [single | 1] [chess] ({piece}) $move_apart"
    return Wording(
        "",
        says=f"""[if] [2] [digits in] digits {move} [they] $not_same
            | (same | repeat) digits not [in cells] {move} | (digit not | no digit) repeat [in cells] {move}
            | no [2] digits {move} [share] same [digit] | no [2] same digits [appear] {move}
            | (no digit | digit not) {move} (same digit | itself! | themselves!) | no digit see itself! {move}""",
        names=names and f"({names}) <_noun>",
        also="[not] touch [$each_other] diagonally | 1 cell in each direction" * (piece == "king"),
        tables=tables,
    )
