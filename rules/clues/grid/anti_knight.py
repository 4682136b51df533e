"""The anti-knight rule."""

from deduce.plugin import Wording

from .chess import ChessRule, a_move_apart


class AntiKnight(ChessRule):
    """Cells a knight's move apart hold different digits."""

    type = "anti-knight"
    sentence = "Cells a knight's move apart hold different digits."
    moves = ((1, 2), (2, 1), (1, -2), (2, -1))
    wordings = (
        Wording("", a_move_apart("knight"), names="(anti knight | antiknight | knight move) <_noun>"),
        Wording(
            "",
            a_move_apart("knight [move] or [chess] king | king [move] or [chess] knight"),
            tables=lambda figure, said: [{}, {"type": "anti-king"}],
        ),
    )
