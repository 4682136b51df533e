"""The anti-king rule."""

from deduce.plugin import Wording

from .chess import ChessRule, a_move_apart

_TOUCHING = """(adjacent | meet | join) [even] diagonally [point | corner] | diagonally (adjacent | join)
    | (touch | meet | share) [even] corner"""


class AntiKing(ChessRule):
    """Cells a king's move apart hold different digits."""

    type = "anti-king"
    sentence = "Cells that touch, even at a corner, hold different digits."
    # Rows and columns see to the king's other moves.
    moves = ((1, 1), (1, -1))
    wordings = (
        Wording(
            "",
            says=[*a_move_apart("king"), f"[2] ({_TOUCHING}) $not_same", f"same digits not ({_TOUCHING})"],
            names="(anti king | antiking | king move) <_noun>",
            also=[f"[not] ({_TOUCHING})", "1 cell in each direction"],
        ),
    )
