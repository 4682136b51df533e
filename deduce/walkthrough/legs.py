"""Shortens a solve a leg at a time, so that no step moves to before the reveal that it needs.

The legs are taken last first. Each says which earlier eliminations it rests on, and those are *owed*: the leg that
made them must tell them, though no digit of its own needs them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from time import monotonic

from ..core.views import carried
from ..solve.loop import Leg, Move, carry
from ..solve.state import State
from ..tables.board import Board
from .alike import gathered
from .premises import Premises, lost_by
from .sequels import followed_up
from .shorten import shorten
from .singles import scanned
from .unknowns import details


def first_moves(legs: Sequence[Leg], count: int) -> list[Leg]:
    """The legs as far as that many moves."""
    leg, *later = legs
    if count > len(leg.moves):
        return [leg, *first_moves(later, count - len(leg.moves))]
    end = _before(leg, leg.moves[count]) if count < len(leg.moves) else leg.end
    end.techniques = leg.end.techniques
    return [leg._replace(moves=leg.moves[:count], end=end)]


def shortened(legs: Sequence[Leg], status: str, deadline: float) -> list[Leg]:
    """Fewer moves that reach the same ending, each with the candidates that a reader then has."""

    def cut(leg: Leg, moves: Sequence[Move], first: State, owed: int) -> list[Move]:
        first.deadline = deadline
        reveals = [move for move in moves if move.deduction.reveals]
        return reveals + shorten(moves[len(reveals) :], first, leg.end, status if leg is legs[-1] else "solved", owed)

    drafts: list[tuple[Leg, list[Move], int]] = []
    owed, model = 0, legs[-1].end.model
    if status in ("stuck", "timeout"):
        owed = model.everything & ~details(model)
    for leg in reversed(legs):
        (owed,) = carried(model, leg.end.model, owed) if drafts else (owed,)
        model, first = leg.end.model, _before(leg, leg.moves[0]) if leg.moves else leg.end.fork()
        owed &= ~leg.end.candidates
        drafts.append((leg, moves := cut(leg, leg.moves, first, owed), owed))
        owed = _rested_on(moves, first, owed) if leg is not legs[0] else 0

    told: list[Leg] = []
    for leg, moves, owed in reversed(drafts):
        state = State(leg.end.board, leg.view.givens)
        if told:
            # The reader still has the candidates whose elimination was never told, so the words are chosen again.
            carry(told[-1].end, state)
            moves = cut(leg, list(_made(state.fork(), moves)), state.fork(), owed)
        if moves or not told:
            made = list(_made(state, moves))
            told.append(leg._replace(moves=arranged(state.board, made) if monotonic() < deadline else made, end=state))
    return told


def arranged(board: Board, moves: Sequence[Move]) -> list[Move]:
    """The same conclusions, in an order that lets each reason be given once."""
    return scanned(board, followed_up(board, gathered(board, moves)))


def _made(state: State, moves: Sequence[Move]) -> Iterator[Move]:
    for move in moves:
        yield move._replace(candidates=move.candidates | state.candidates)
        state.apply(move.deduction)


def _before(leg: Leg, move: Move) -> State:
    state = State(leg.end.board, leg.view.givens)
    state.change(state.candidates & ~move.candidates, move.known & ~state.placed)
    return state


def _rested_on(moves: Sequence[Move], first: State, owed: int) -> int:
    """`owed`, with whatever else these moves need of the eliminations that were made before them."""
    board, earlier = first.board, first.model.everything & ~first.candidates
    premises = Premises(board, lambda: None)
    for move in moves:
        deduction, untold = move.deduction, earlier & ~owed & ~board.struck_by(move.known)
        premises.credit([move._replace(deduction=deduction._replace(removed=untold, placed=0))], untold)
        owed |= premises.lacking(deduction, lost_by(board, deduction), move.candidates, move.candidates | untold)
    return owed
