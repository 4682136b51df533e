"""The anti-king rule."""

from .chess import ChessRule


class AntiKing(ChessRule):
    """Cells a king's move apart hold different digits."""

    type = "anti-king"
    sentence = "Cells that touch, even at a corner, hold different digits."
    # Rows and columns see to the king's other moves.
    moves = ((1, 1), (1, -1))
