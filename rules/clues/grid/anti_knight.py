"""The anti-knight rule."""

from .chess import ChessRule


class AntiKnight(ChessRule):
    """Cells a knight's move apart hold different digits."""

    type = "anti-knight"
    sentence = "Cells a knight's move apart hold different digits."
    moves = ((1, 2), (2, 1), (1, -2), (2, -1))
