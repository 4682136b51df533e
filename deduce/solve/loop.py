"""The loop: take the easiest step, and start again."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from time import monotonic
from typing import Literal, NamedTuple

from ..core.clock import deadline_after, ticker
from ..core.errors import OutOfTime, PluginError, PuzzleError, quoted, suggestion
from ..core.puzzle import Puzzle, accepts
from ..core.registry import blaming_plugins, installed
from ..core.rule import Rule
from ..core.technique import Technique
from ..core.views import carried
from ..tables.board import Board, board_of
from ..words import Words
from .deduction import Deduction
from .screen import Screen
from .state import State

Status = Literal["solved", "stuck", "timeout", "contradiction"]
_NEVER = float("inf")


class Options(NamedTuple):
    """The choices that `explain`, `hint` and `rate` share."""

    time_limit: float | None = 60.0
    max_difficulty: float | None = None
    no_what_if: bool = False
    assume_unique: bool = False
    without: tuple[str, ...] = ()


class Move(NamedTuple):
    """A deduction that was made, with the candidates, and the placed ones, that stood before it."""

    technique: Technique
    deduction: Deduction
    candidates: int
    known: int


#: Is shown each move of a solve as it is found.
Watch = Callable[[Move], None]


class Leg(NamedTuple):
    """Moves in a row on one view of the puzzle, and the state after them. With no fog, a solve is one leg."""

    view: Puzzle
    moves: Sequence[Move]
    end: State
    #: The fogged cells that the moves peek at.
    under: frozenset[int] = frozenset()


def words_for(board: Board, move: Move, said: set[str] | None = None) -> Words:
    return Words(board, move.candidates, move.known, move.deduction.removed, move.deduction.placed, said)


def move_text(board: Board, move: Move) -> str:
    with blaming_plugins():
        return move.deduction.say(words_for(board, move))


def start(puzzle: Puzzle, options: Options, fogged: bool = False) -> State:
    """The puzzle's first state, with the techniques that the options allow. May raise `OutOfTime`.

    If it is only a view of a `fogged` one, it need not have one solution.
    """
    options = options._replace(assume_unique=False) if fogged else options
    deadline = deadline_after(options.time_limit)
    registry = installed()
    for name in options.without:
        if name not in registry.techniques:
            raise PuzzleError(f"unknown technique {quoted(name)}. {suggestion(name, registry.techniques)}")
    state = State(board_of(puzzle.model(ticker(deadline))), puzzle.givens, deadline)
    state.ceiling = _NEVER if options.max_difficulty is None else options.max_difficulty
    state.banned = frozenset(name for name in options.without if not registry.techniques[name].essential)
    state.techniques = _usable(registry.ladder_for(classic=not puzzle.rules and puzzle.grid.has_boxes), state, options)
    return state


def _usable_lists(board: Board) -> dict[tuple[frozenset[str], bool, bool], tuple[list[Technique], list[Technique]]]:
    """By what the options allow, a ladder and the usable part of it."""
    return {}


def _usable(ladder: Sequence[Technique], state: State, options: Options) -> list[Technique]:
    """The techniques that apply and are allowed. Classics share a board, so they share this list too."""
    key, lists = (state.banned, options.assume_unique, options.no_what_if), state.board.table(_usable_lists)
    if key not in lists or lists[key][0] != ladder:
        usable = [
            technique
            for technique in ladder
            if technique.name not in state.banned
            and (options.assume_unique or not technique.needs_unique)
            and not (options.no_what_if and technique.what_if)
            and (technique.applies is None or technique.applies(state.model))
        ]
        lists[key] = list(ladder), usable
    return list(lists[key][1])


def easiest(state: State) -> Move | None:
    """The easiest step on offer. Ties go to the technique that is lower on the ladder.

    The techniques' generators are merged lazily, so none does work for a difficulty that is not reached.
    """
    waiting: list[tuple[float, int, Deduction | None, Iterator[Deduction | float]]] = []
    screen = Screen(state) if state.banned else None
    techniques, ceiling = screen.ladder if screen else state.techniques, state.ceiling
    begun, count = 0, len(techniques)
    floor = techniques[0].difficulty if techniques else _NEVER
    while True:
        if waiting and waiting[0][0] <= floor:
            difficulty, order, deduction, finds = heappop(waiting)
            if difficulty > ceiling:
                return None
            if deduction is not None and (not screen or screen.passes(techniques[order], deduction)):
                technique = deduction.technique or techniques[order]
                return Move(technique, deduction, state.candidates, state.placed)
        elif floor > ceiling or floor == _NEVER:
            return None
        else:
            find, order = techniques[begun].find, begun
            assert find is not None
            finds = find(state)
            begun += 1
            floor = techniques[begun].difficulty if begun < count else _NEVER
        if monotonic() > state.deadline:
            raise OutOfTime
        for found in finds:
            if not isinstance(found, Deduction):
                heappush(waiting, (found, order, None, finds))
                break
            if not (waiting or screen) and ceiling >= found.difficulty <= floor:
                return Move(found.technique or techniques[order], found, state.candidates, state.placed)
            heappush(waiting, (found.difficulty, order, found, finds))
            break


def run(state: State, moves: list[Move], watch: Watch | None = None) -> Status:
    """Make steps until none is left, adding each to `moves`. May raise `OutOfTime`."""
    rules = state.model.rules
    while not is_solved(state, rules):
        move = easiest(state)
        if move is None:
            return "stuck"
        moves.append(move)
        if watch:
            watch(move)
        if move.deduction.contradiction:
            return "contradiction"
        make(state, move)
    return "solved"


def is_solved(state: State, rules: Sequence[Rule]) -> bool:
    return state.finished and accepts(state.model.grid, rules, state.digits(), state.answer())


def make(state: State, move: Move) -> None:
    state.change(move.deduction.removed, move.deduction.placed)
    if state.candidates == move.candidates and state.placed == move.known:
        raise PluginError(f"the technique {move.technique.name!r} gave a step that changes nothing")


def carry(old: State, new: State) -> None:
    """Bring what is known in one view of a puzzle into another."""
    new.change(*carried(old.model, new.model, old.model.everything & ~old.candidates, old.placed))


def next_single(state: State, ceiling: float = _NEVER) -> Move | None:
    """The easiest single, whatever other steps are easier."""
    return easiest_by(state, lambda technique: technique.single or technique.essential, ceiling)


def easiest_by(state: State, allowed: Callable[[Technique], bool], ceiling: float = _NEVER) -> Move | None:
    """The easiest step by only some of the state's techniques."""
    ladder, usual = state.techniques, state.ceiling
    state.techniques = list(filter(allowed, ladder))
    state.ceiling = min(ceiling, usual)
    try:
        return easiest(state)
    finally:
        state.techniques, state.ceiling = ladder, usual


def look_ahead(state: State, techniques: Sequence[Technique]) -> tuple[Status, list[Move]]:
    """Run a forked state to its end with these techniques."""
    moves: list[Move] = []
    state.techniques = techniques
    return run(state, moves), moves
