"""Tries the values of k and m against the clues, in cases that can each be told.

A *trial* takes one value of each. A *key*, which is a cell or a clue, then leaves only a few frames: ways to start the
grid or line. Each of those meets an *objection*, or stands.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from deduce.plugin import Automaton, Board, Relation, State, Sum, Ways, lowest, union

from .cycles import OWN, cycles_of
from .relations import Frame, Run

#: The most clues that one step may cite.
MOST_CLUES = 4
_MOST_KEYS = 8
Clues = tuple[Relation, ...]
WaysOf = Callable[[Relation, int], Ways | None]


def clue_groups(board: Board) -> list[Clues]:
    """The other rules' relations: those that share an unknown together, and then each alone."""
    model = board.model
    clues = [relation for relation in model.relations if relation.variables and relation.difficulty != OWN]
    joined: list[Clues] = []
    for clue in clues:
        unknowns = clue.scope & ~model.cell_candidates
        if unknowns:
            met = [group for group in joined if any(other.scope & unknowns for other in group)]
            joined = [group for group in joined if group not in met] + [(*sum(met, ()), clue)]
    return [group for group in joined if 1 < len(group) <= MOST_CLUES] + [(clue,) for clue in clues]


def settle(ways_of: WaysOf, clues: Clues, live: int) -> int:
    """The candidates that these clues leave one another; 0 if one cannot be met."""
    before = -1
    while live and live != before:
        before = live
        for clue in clues:
            ways = ways_of(clue, live)
            if ways:
                live = live & (ways.support | ~clue.scope) if ways.support else 0
    return live


def runs_of(state: State, tag: str) -> list[Run]:
    return [r for r in state.board.relations_at[cycles_of(state.model).k] if isinstance(r, Run) and r.tag == tag]


class Objection(NamedTuple):
    """Why a frame fails: it breaks `clues`, or else it needs the one candidate in `absent`."""

    clues: Clues = ()
    #: The candidates whose absence it rests on.
    absent: int = 0


class Key(NamedTuple):
    """What limits the frames: the candidates of `cell`, a `clue` that begins there, or one `digit` in question."""

    cell: int
    clue: Relation | None = None
    digit: int = 0

    @property
    def cited(self) -> set[Clues]:
        return {(self.clue,)} if self.clue else set()


class Trial(NamedTuple):
    #: A value of k, and of m if it matters.
    steps: Frame
    frames: dict[Frame, Objection | None]
    #: What the reader must hold in mind, counted in looks at one cell or one small clue.
    load: int
    #: What rules out the steps themselves, wherever the grid starts.
    objection: Objection | None = None

    @property
    def standing(self) -> list[Frame]:
        return [frame for frame, objection in self.frames.items() if objection is None]

    @property
    def objections(self) -> list[Objection]:
        return [objection for objection in (self.objection, *self.frames.values()) if objection]


def adds_up(clue: Relation) -> bool:
    """Whether a clue is a plain sum, so that an equation mod the size gives its first digit."""
    return isinstance(clue, Sum) and not clue.modulus and clue.counting is None


def total(clue: Relation, run: Run, frame: Frame) -> int:
    """A sum's cells in a frame, added up, less what they should make."""
    assert isinstance(clue, Sum)
    return sum(weight * run.digit(frame, cell) for cell, weight in clue.weights.items()) - clue.total


def _verdicts(board: Board) -> dict[tuple[Clues, int], bool]:
    """By clues and their candidates, whether they can be met."""
    return {}


class Bench:
    """Tries the frames of one run."""

    def __init__(self, state: State, run: Run) -> None:
        self.state, self.run, self._cells = state, run, state.model.cell_candidates
        groups = [(union(clue.scope for clue in clues), clues) for clues in state.board.table(clue_groups)]
        inside = [(scope, clues) for scope, clues in groups if scope & run.scope == scope & self._cells != 0]
        self._groups = sorted(inside, key=lambda group: (group[0] & self._cells).bit_count())
        self._objections: dict[Frame, Objection | None] = {}
        self._verdicts = state.board.table(_verdicts)

    def keys(self) -> Iterator[Key]:
        """The cell that is best known. Unless it is a given, a clue may leave fewer frames."""
        anchor = self.run.anchor(self.state)
        yield Key(anchor)
        if not self.state.givens & self.state.model.masks[anchor]:
            drawn = [clues[0] for scope, clues in self._groups if not scope & ~self._cells]
            drawn.sort(key=lambda clue: not adds_up(clue))
            yield from (Key(clue.variables[0], clue) for clue in drawn[:_MOST_KEYS])

    def trials(self, key: Key, together: bool = False) -> list[Trial]:
        """Each trial cites only a few clues, and if `together` so do they all. Frames that need more are let stand."""
        cited = key.cited
        choices = product(*map(self.state.values, self.run.steering))
        return [self._trial(key, steps, cited if together else key.cited) for steps in choices]

    def _trial(self, key: Key, steps: Frame, cited: set[Clues]) -> Trial:
        state, run, size = self.state, self.run, self.state.model.size
        frames = [run.starting(steps, key.cell, digit) for digit in state.model.grid.digits]
        if objection := self._against_steps(frames[0]):
            return Trial(steps, {}, 1, objection)
        if key.clue is None:
            load, frames = 0, [frames[digit - 1] for digit in ([key.digit] if key.digit else state.values(key.cell))]
        elif adds_up(key.clue):
            load, frames = 1, [frame for frame in frames if not total(key.clue, run, frame) % size]
        else:
            # The clue's pattern is slid along the whole cycle.
            load = min(len(key.clue.variables) + 1, size // 2)
            frames = [frame for frame in frames if self._met((key.clue,), run.mask(frame) & key.clue.scope)]
        objections = {frame: self._objection(frame) for frame in frames}
        for frame, objection in objections.items():
            if objection and objection.clues and len(cited) < MOST_CLUES:
                cited.add(objection.clues)
            elif objection and objection.clues and objection.clues not in cited:
                objections[frame] = None
        return Trial(steps, objections, load + sum(map(self._load, objections.values())))

    def _load(self, objection: Objection | None) -> int:
        """One look, and another for each line's worth of cells that must be written out."""
        cells = union(clue.scope for clue in objection.clues) & self._cells if objection else 0
        return 1 + cells.bit_count() // self.state.model.size**2

    def _met(self, clues: Clues, live: int) -> bool:
        if (clues, live) not in self._verdicts:
            self.state.tick()
            self._verdicts[clues, live] = bool(settle(self.state.ways_within, clues, live))
        return self._verdicts[clues, live]

    def _against_steps(self, frame: Frame) -> Objection | None:
        """What a cycle rule demands of k and m together, or of them and the cost."""
        state, run = self.state, self.run
        live = state.candidates & ~run.scope | run.mask(frame)
        for demand in state.board.relations_at[run.cycles.shift] if run.steering[1:] else ():
            small = isinstance(demand, Automaton) and len(demand.variables) <= 3
            if small and not self._met((demand,), live & demand.scope):
                return Objection((demand,), demand.scope & ~run.scope)
        return None

    def _objection(self, frame: Frame) -> Objection | None:
        if frame not in self._objections:
            self._objections[frame] = next(self._all_objections(self.run.mask(frame)), None)
        return self._objections[frame]

    def _all_objections(self, mask: int) -> Iterator[Objection]:
        """First those that rest on no earlier step."""
        state, model = self.state, self.state.model
        if wrong := state.givens & self.run.scope & ~mask:
            yield Objection(absent=mask & model.masks[model.variable_of[lowest(wrong)]])
        for scope, clues in self._groups:
            if not self._met(clues, scope & (mask | ~self._cells)):
                yield Objection(clues)
        if absent := mask & ~state.candidates:
            absent = absent & model.scope(model.variables_in(state.placed)) or absent
            yield Objection(absent=1 << lowest(absent))
        for scope, clues in self._groups:
            unknowns = scope & ~self._cells
            if unknowns & ~state.candidates and not self._met(clues, scope & mask | unknowns & state.candidates):
                yield Objection(clues, unknowns)
