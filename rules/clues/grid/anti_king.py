"""The anti-king rule."""

from deduce.plugin import Wording

from .chess import ChessRule, chess_wording


class AntiKing(ChessRule):
    """Cells a king's move apart hold different digits."""

    type = "anti-king"
    sentence = "Cells that touch, even at a corner, hold different digits."
    # Rows and columns see to the king's other moves.
    moves = ((1, 1), (1, -1))
    wordings = (
        chess_wording("king", "anti king | antiking | king move"),
        Wording(
            "",
            """(diagonally adjacent digits | digits adjacent diagonally) $not_same
                | same digits not touch [$each_other] [even] diagonally""",
        ),
    )
