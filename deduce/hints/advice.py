"""The next step from where a player stands."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from time import monotonic

from ..core.bits import union
from ..core.clock import deadline_after, ticker
from ..core.errors import OutOfTime, PuzzleError, quoted
from ..core.proof import Clause
from ..core.puzzle import Puzzle
from ..core.registry import blaming_plugins
from ..core.views import Views
from ..render.text import Text
from ..solve.loop import Move, Options, easiest, next_single, start, words_for
from ..solve.state import State
from ..trace import Step
from ..walkthrough.alike import gathered
from ..walkthrough.insight import insight
from ..walkthrough.passages import Passage, passages
from ..walkthrough.shorten import GRACE, shorten
from ..walkthrough.subjects import named_together, subjects
from ..words import counted
from ..words.typesetting import capital
from .mistakes import BROKEN_PUZZLE, Mistake, checked
from .progress import Progress, Source, read_progress

LEVELS = (1, 2, 3)
_MOST_PLACES, _MOST_MISTAKES = 4, 12


class Hint:
    """`deduce.hint` makes one. `text` says no more than its level allows; `steps` holds the whole reasoning."""

    def __init__(self, level: int) -> None:
        self.level = level
        #: "hint"; "solved" if the grid is complete; "wrong"; or "stuck", "timeout" or "contradiction".
        self.status = "hint"
        self.steps: list[Step] = []
        #: The cells that are known to be wrong, or that take part in a clash.
        self.mistakes: list[str] = []
        self.warnings: list[str] = []
        self._lead, self._bullets = "", list[str]()
        self._passages: list[Passage] = []
        #: The passages whose places its words name.
        self._about: list[Passage] = []
        self._wording: Callable[[Hint], None] | None = None

    def _at(self, level: int) -> Hint:
        """The same hint at another level, with no more solving."""
        other = copy(self)
        other.level = level
        if self._wording:
            other._lead, other._bullets, other._passages = "", [], []
            self._wording(other)
        return other

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_wording": None, "_about": []}

    @property
    def text(self) -> str:
        return self._written(Text(width=10**6))

    def _written(self, style: Text) -> str:
        blocks = [style.paragraph(self._lead), style.bullets(self._bullets), style.passages(self._passages)]
        return "\n\n".join([*filter(None, blocks), *(style.paragraph(w, "Warning") for w in self.warnings)])

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Hint {self.status}: {self._lead}>"


def hint(
    puzzle: Puzzle,
    progress: Source | Progress | None = None,
    *,
    level: int = 1,
    time_limit: float | None = 60.0,
    max_difficulty: float | None = None,
    no_what_if: bool = False,
    assume_unique: bool = False,
    without: Sequence[str] = (),
) -> Hint:
    """Help towards the next digit. Level 1 gives the idea, 2 names the techniques, 3 gives the reasoning.

    `progress` is the player's grid, with or without pencil marks: its text, its file, rows of digits, or a
    mapping from the names of cells to their digits or candidates.
    """
    if not isinstance(puzzle, Puzzle):
        raise TypeError("hint takes a Puzzle. Make one with deduce.load.")
    if level not in LEVELS:
        raise PuzzleError(f"there is no hint level {quoted(level)}. Choose 1, 2 or 3.")
    names = (without,) if isinstance(without, str) else tuple(without)
    result = Hint(level)
    result.warnings = list(puzzle.warnings)
    with blaming_plugins():
        try:
            _advise(result, puzzle, progress, Options(time_limit, max_difficulty, no_what_if, assume_unique, names))
        except OutOfTime:
            result.status, result._lead = "timeout", "Time ran out before a step was found. Try a larger --time-limit."
    return result


def _advise(result: Hint, puzzle: Puzzle, progress: Source | Progress | None, options: Options) -> None:
    deadline = deadline_after(options.time_limit)
    views = Views(puzzle)
    # Under fog, a player's grid is read and faulted only by what anyone can see at the start.
    view = views.at(puzzle._lit_by(()), ticker(deadline))
    readings = [Progress({}, {})] if progress is None else read_progress(view, progress)
    state = start(view, options, fogged=view is not puzzle)
    player, mistakes = checked(puzzle, view, readings, (deadline - monotonic()) / 2)
    if player is not readings[0]:
        right, wrong = ("corner marks", "candidates")[:: 1 if player.corners else -1]
        result.warnings.append(f"Your marks are read as {right}. As {wrong} they would have a mistake.")
    if mistakes == [BROKEN_PUZZLE]:
        result.status, result._lead = "contradiction", BROKEN_PUZZLE.text
        return None
    if mistakes:
        return _report(result, puzzle, mistakes)
    if mistakes is None:
        result.warnings.append("There was not time to check your grid. The hint holds if your entries are right.")
    if puzzle.fog:
        view = _seen_by(views, player)
        state = start(view, options, fogged=view is not puzzle)
        state.deadline = deadline
    model = state.model
    state.change(player.erased(model), sum(1 << model.candidate(cell, digit) for cell, digit in player.digits.items()))
    _catch_up(state, player.done)
    if puzzle.accepts(state.digits()):
        result.status, result._lead = "solved", "The grid is complete, and it is right."
        return None
    first, moves = state.fork(), list[Move]()
    result.status = _advance(state, moves)
    first.deadline = max(first.deadline, monotonic()) + GRACE
    ending = "solved" if result.status == "hint" else result.status
    moves = shorten(moves, first, state, ending)
    del moves[next((index + 1 for index, move in enumerate(moves) if move.deduction.placed), len(moves)) :]
    moves = gathered(state.board, moves)
    result.steps = [Step(puzzle, state.board, move) for move in moves]
    result._wording = partial(_word, state=state, moves=moves, played=any(player))
    result._wording(result)
    if not moves and view is not puzzle:
        result._wording = None
        result._lead = "No technique finds a step from what is lit. `deduce explain` would look under the fog."
    return None


def _seen_by(views: Views, player: Progress) -> Puzzle:
    """The view that the player's digits give. A given that they uncover may light more."""
    puzzle, filled = views.puzzle, {*player.digits, *player.done}
    while more := {cell for cell, digit in enumerate(puzzle._lit_givens(filled)) if digit} - filled:
        filled |= more
    return views.at(puzzle._lit_by(filled))


def _report(result: Hint, puzzle: Puzzle, mistakes: Sequence[Mistake]) -> None:
    result.status = "wrong"
    result.mistakes = [puzzle.grid.name(cell) for cell in sorted({c for mistake in mistakes for c in mistake.cells})]
    texts = [mistake.text for mistake in mistakes]
    if len(texts) == 1:
        result._lead = f"Your grid cannot be finished. {texts[0]}"
    else:
        more = [f"There are {len(texts) - _MOST_MISTAKES} more."] if len(texts) > _MOST_MISTAKES + 1 else []
        result._lead, result._bullets = (
            "Your grid cannot be finished.",
            texts[:_MOST_MISTAKES] + more if more else texts,
        )


def _catch_up(state: State, done: Sequence[int]) -> None:
    """Work out the digits of cells that the player has filled, and keep nothing else of that work."""
    ahead, scope = state.fork(), state.model.scope(done)
    while (ahead.placed & scope).bit_count() < len(done) and (move := easiest(ahead)):
        if move.deduction.contradiction:
            return
        ahead.apply(move.deduction)
    state.change(0, ahead.placed & scope)


def _plainest(state: State) -> Move | None:
    """A single if there is one. The rating's scale puts some patterns first, but a player wants the digit."""
    return next_single(state) or easiest(state)


def _advance(state: State, moves: list[Move]) -> str:
    """Make steps up to the first that places a digit."""
    try:
        while move := _plainest(state):
            moves.append(move)
            if move.deduction.contradiction:
                return "contradiction"
            state.apply(move.deduction)
            if move.deduction.placed:
                return "hint"
    except OutOfTime:
        if not moves:
            raise
        return "timeout"
    return "stuck"


def _word(result: Hint, state: State, moves: Sequence[Move], played: bool) -> None:
    told = passages(state.board, moves, short=True, fold=False)
    if result.status == "contradiction":
        result._lead = "Your grid cannot be finished." if played else "The puzzle has no solution."
        result._passages = told
        return
    if not told:
        result._lead = "No technique finds a step from here. `deduce check` tells whether the solution is unique."
        return
    caveat = ""
    if result.status != "hint":
        why = "Time ran out before a digit was found" if result.status == "timeout" else "No technique finds a digit"
        caveat = f"{why}, but some candidates can go. "
    length = caveat or f"The next digit takes {counted(len(told), 'step')}. " * (len(told) > 1)
    places, result._about = [_where(state, passage) for passage in told], told
    if result.level == 3:
        result._lead, result._passages = length.strip(), told
    elif result.level == 2:
        result._lead = length.strip()
        lines = (f"{p.heading}: look at {place}. {p.lesson}".strip() for p, place in zip(told, places, strict=True))
        result._bullets = list(dict.fromkeys(lines))
    elif len(moves) == 1 and moves[0].technique.single:
        result._lead = f"Look at {places[0]}."
    else:
        # The single that ends the run is what the idea leads to, however it is rated.
        key = max(moves, key=lambda move: (not move.technique.single, move.deduction.difficulty))
        idea = insight(words_for(state.board, key), key)
        result._lead = caveat + (capital(idea) if key in told[0].moves else f"Start with {places[0]}. Then {idea}")
        # A passage may join the key step to others that the words do not name.
        about = [key] if key in told[0].moves else [moves[0], key]
        result._about = [told[0]._replace(by_line=((move,),)) for move in about]


def _where(state: State, passage: Passage) -> str:
    move = passage.moves[0]
    w = words_for(state.board, move)
    about = subjects(w, move.deduction) or [w.name(v) for v in state.model.variables_in(w.lost)]
    if len(about) > _MOST_PLACES:
        about = [*about[: _MOST_PLACES - 1], "what they lead to"]
    # A step is about one digit if all that it cites are places for that digit.
    cites, model = move.deduction.cites, state.model
    cited = union(cite.mask if isinstance(cite, Clause) else model.everything for cite in cites)
    digits = [digit for digit in model.grid.digits if cited and not cited & ~state.board.digit_masks[digit]]
    return "".join(f"the {digit}s in " for digit in digits) + named_together(about)
