"""BUG+1, which holds only if the puzzle has one solution."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import Deduction, Grave, State, Words, bits, technique

from .rectangles import may_swap, swappable


def _say(cell: int, digit: int, w: Words) -> str:
    return (
        f"Every open cell has two candidates, except that {w.holding(cell)}. Without its {digit}, each digit would "
        f"also have two places in each house, and any solution would have a twin with the other candidate in every "
        f"cell. So {w.result()}."
    )


@technique("bug-plus-one", 5.6, "BUG+1", may_swap, needs_unique=True)
def bug_plus_one(state: State) -> Iterator[Deduction]:
    """Every open cell has two candidates but one, which has three. It holds the digit that has three places in
    its houses; without it a bivalue universal grave is left, which never has exactly one solution.

    In a grave each digit has two places or none in every group, so taking the other candidate in every open
    cell turns one solution into another. No open cell may be under a clue.
    """
    model, board = state.model, state.board
    live, fields = state.open & model.cell_candidates, state.fields()[: model.cell_count]
    odd = [cell for cell, digits in enumerate(fields) if digits.bit_count() not in (0, 2)]
    if len(odd) != 1 or fields[odd[0]].bit_count() != 3 or live & ~swappable(model):
        return
    for extra in bits(live & model.masks[odd[0]]):
        grave = live ^ 1 << extra
        if all((grave & g.scope & digit).bit_count() in (0, 2) for g in model.groups for digit in board.digit_masks):
            say = partial(_say, odd[0], model.value_of[extra])
            yield Deduction(bug_plus_one.difficulty, say, [Grave(1 << extra)], 0, 1 << extra)
