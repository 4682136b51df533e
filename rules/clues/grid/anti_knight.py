"""The anti-knight rule."""

from .chess import ChessRule, chess_wording


class AntiKnight(ChessRule):
    """Cells a knight's move apart hold different digits."""

    type = "anti-knight"
    sentence = "Cells a knight's move apart hold different digits."
    moves = ((1, 2), (2, 1), (1, -2), (2, -1))
    wordings = (
        chess_wording("knight", "anti knight | antiknight | knight move"),
        chess_wording(
            "knight [move] or [chess] king | king [move] or [chess] knight", "", lambda *_: [{}, {"type": "anti-king"}]
        ),
    )
