"""Lays clues on a frame until the puzzle is as ordered.

Clues are added where the solve is stuck until it ends, and then taken away while it still does. Taking one away makes
the solve harder. As soon as that brings a step of the kind that is wanted, the step is kept: whatever else the
solve then lacks is supplied by clues that do not spoil it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from ..core.errors import PuzzleError
from ..core.puzzle import Puzzle
from ..rating import BANDS
from ..search.solver import GaveUp, Solver
from ..solve.state import State
from .frame import Frame
from .kinds import Clue, Kind
from .layout import with_clues
from .pulse import Pulse
from .room import LINE, Room, room_of
from .trial import Aim, Trial, trial

#: For one new clue: the proposals that are tried for each cell of the grid, and how many true ones are enough.
_PROPOSALS, _CHOICE = 3, 12
#: How many changes are tried to get a solve moving.
_OFFERS = 30
#: How many drafts are made on one solution without progress, and the most clues that are dropped between two.
_DRAFTS, _SHAKEN = 4, 2
#: The work, in conflicts, of a search for a second solution.
PATIENCE = 300
#: The share of the cells that lines may cover.
_MOST_LINED = 0.7


class Draft(NamedTuple):
    clues: Sequence[Clue]
    puzzle: Puzzle
    trial: Trial


class Setter:
    """`report` is told how many clues each draft has, as it is tried."""

    def __init__(
        self, frame: Frame, aim: Aim, images: Sequence[Sequence[int]], pulse: Pulse, report: Callable[[int], None]
    ) -> None:
        self._frame, self._aim, self._images, self._pulse, self._report = frame, aim, images, pulse, report
        self._supply, self._random = frame.supply, frame.supply.random
        self._fixed_room = room_of(frame.puzzle.rules)
        self._swaps = frame.puzzle.grid.size + 3
        #: The rules last built, so that drafts which differ only in givens share their tables.
        self._ruled: tuple[list[Clue], Puzzle] = [], frame.puzzle

    def drafts(self) -> Iterator[Draft]:
        """Drafts that are solved, and from which no clue can go. Each is a small change of the best so far."""
        aim = self._aim
        # Hard steps are dear to look for, so clues are laid without them, unless fixed rules may call for them.
        laying = Aim(aim.ceiling if self._frame.puzzle.rules else min(aim.ceiling, BANDS["medium"]))
        clues: Sequence[Clue] = []
        best, stale, patience = None, 0, _DRAFTS
        while stale < patience:
            draft = self._grow(self._try(clues, laying), laying)
            if not (draft := draft and self._grow(self._try(draft.clues, aim), aim)):
                return
            draft, stale = self._thin(draft), stale + 1
            if self._uses_every_kind(draft):
                yield draft
            # Very hard puzzles are rare, and lie near hard ones. So a hard draft is stayed with, and climbed from.
            if not aim.needs and aim.low > draft.trial.top > max(BANDS["medium"], best.trial.top if best else 0):
                best, stale, patience, laying = draft, 0, _DRAFTS * int(draft.trial.top - 2), aim
            elif not best or draft.trial.top >= best.trial.top or laying is not aim:
                best = draft
            clues = self._random.sample(best.clues, max(0, len(best.clues) - self._random.randint(1, _SHAKEN)))

    def mute_kinds(self) -> Iterator[Kind]:
        """The kinds whose clues, with some of their digits given, were never seen to make a step that is allowed."""
        aim = Aim(self._aim.ceiling)
        for index, kind in enumerate(self._frame.kinds):
            for clue in islice(self._supply.clues(index, kind, _OFFERS**2), _OFFERS):
                givens = Clue(None, tuple(self._random.sample(clue.cells, self._random.randrange(len(clue.cells)))))
                without, with_it = self._try([givens], aim), self._try([givens, clue], aim)
                if without and with_it and with_it.trial.doubt < without.trial.doubt:
                    break
            else:
                yield kind

    def _try(self, clues: Sequence[Clue], aim: Aim, after: State | None = None) -> Draft | None:
        """None if the clues cannot stand together."""
        self._report(len(clues))
        digits, drawn = self._supply.digits, [clue for clue in clues if clue.rules]
        if drawn != self._ruled[0]:
            try:
                ruled = with_clues(self._frame.puzzle, digits, drawn)
                ruled.model()
            except PuzzleError:
                return None
            if not ruled.accepts(digits, self._supply.answer):
                return None
            self._ruled = drawn, ruled
        puzzle = with_clues(self._ruled[1], digits, [clue for clue in clues if not clue.rules])
        if aim.assume_unique or aim.ceiling > BANDS["hard"]:
            # Hard steps cannot finish a draft with two solutions, and some would be wrong in it.
            easy = trial(puzzle, Aim(BANDS["medium"], aim.low, aim.needs), self._pulse.deadline, after)
            has_rival = not easy.solved and self._has_rival(easy.state)
            if easy.solved or has_rival or (has_rival is None and aim.assume_unique):
                return Draft(clues, puzzle, easy)
            after = easy.before or easy.state
        return Draft(clues, puzzle, trial(puzzle, aim, self._pulse.deadline, after))

    def _has_rival(self, state: State) -> bool | None:
        """Whether there is a second solution. None if a short search cannot tell."""
        model = state.model
        if any(rule.objective for rule in model.rules):
            return None
        solver = Solver(model, self._pulse.tick, patience=PATIENCE)
        solver.prefer = self._supply.solution
        try:
            return solver.solve(state.candidates, model.answer_candidates & ~solver.prefer) is not None
        except GaveUp:
            return None

    def _grow(self, draft: Draft | None, aim: Aim) -> Draft | None:
        """The draft with clues added until it is solved; None at a dead end."""
        while draft and not draft.trial.solved:
            draft = next(self._improvements(draft, aim), None)
        return draft

    def _improvements(self, draft: Draft, aim: Aim) -> Iterator[Draft]:
        """Once a draft is on target, it is better only if the wanted step then leads further."""
        old = draft.trial
        for clues in islice(self._changes(draft), _OFFERS):
            adds = all(clue in clues for clue in draft.clues)
            new = self._try(clues, aim, (old.before or old.state) if adds else None)
            if not new or not (adds or new.trial.doubt < old.doubt):
                continue
            if not old.on_target or new.trial.payoff > old.payoff or (new.trial.solved and new.trial.on_target):
                yield new

    def _thin(self, draft: Draft) -> Draft:
        """The draft without the clues that it can spare, but for the last of a kind."""
        waiting = list(draft.clues)
        while waiting:
            # Givens go first, and then the kind that has most above its share.
            crowding = self._crowding(draft.clues)
            self._random.shuffle(waiting)
            waiting.sort(key=lambda clue: (clue.kind is None, crowding[clue.kind]))
            clue = waiting.pop()
            others = [other for other in draft.clues if other is not clue]
            is_last = clue.kind is not None and all(other.kind != clue.kind for other in others)
            if is_last or not (fewer := self._try(others, self._aim)):
                continue
            if fewer.trial.solved and fewer.trial.on_target >= draft.trial.on_target:
                draft = fewer
            elif fewer.trial.on_target > draft.trial.on_target and (mended := self._grow(fewer, self._aim)):
                draft, waiting = mended, list(mended.clues)
        return draft

    def _uses_every_kind(self, draft: Draft) -> bool:
        counts = Counter(clue.kind for clue in draft.clues)
        for kind in (kind for kind in range(len(self._frame.kinds)) if counts[kind] < 2):
            fewer = self._try([clue for clue in draft.clues if clue.kind != kind], self._aim)
            if fewer and fewer.trial.solved:
                return False
        return True

    def _crowding(self, clues: Sequence[Clue]) -> dict[int | None, float]:
        counts = Counter(clue.kind for clue in clues)
        return {None: 0.0} | {index: counts[index] / kind.share for index, kind in enumerate(self._frame.kinds)}

    def _changes(self, draft: Draft) -> Iterator[list[Clue]]:
        """Layouts that may get further: with a clue in free room; with one in place of others; with a given."""
        candidates, clues = draft.trial.candidates(), list(draft.clues)
        cells = [cell for cell, digits in enumerate(candidates) if digits[1:]]
        kinds = sorted(range(len(self._frame.kinds)), key=self._crowding(clues).__getitem__)
        for kind in kinds * 2:
            if clue := self._best(kind, self._room(clues), candidates, cells):
                yield [*clues, clue]
        for kind in islice(cycle(kinds), self._swaps):
            clue = self._best(kind, self._fixed_room, candidates, cells)
            if clue and all((clue.kind, clue.room) != (other.kind, other.room) for other in clues):
                swapped = [clue, *(other for other in clues if other.room.isdisjoint(clue.room))]
                unknown = [self._frame.puzzle.grid.digits] * len(candidates)
                for old in (old for old in clues if old not in swapped):
                    if old.kind is not None and (new := self._best(old.kind, self._room(swapped), unknown, old.cells)):
                        swapped.append(new)
                yield swapped
        # Where swaps have failed they mostly fail again, so fewer are tried from here on.
        self._swaps = max(2, self._swaps * 2 // 3)
        self._random.shuffle(cells)
        for cell in cells:
            yield [*clues, Clue(None, tuple(sorted({cell, *(image[cell] for image in self._images)})))]

    def _room(self, clues: Sequence[Clue]) -> Room:
        """The room that is taken. Once lines crowd the grid, that is all the room for lines."""
        room, cells = self._fixed_room.union(*(clue.room for clue in clues)), self._frame.puzzle.grid.cells
        is_full = sum(layer == LINE for layer, _ in room) > _MOST_LINED * len(cells)
        return room.union((LINE, frozenset([cell])) for cell in cells) if is_full else room

    def _best(self, kind: int, taken: Room, candidates: Sequence[Sequence[int]], starts: Sequence[int]) -> Clue | None:
        """Of a few new clues of about one size, the one that does most. An easy puzzle needs the pick of more."""
        tries = _PROPOSALS * len(candidates)
        found = self._supply.clues(kind, self._frame.kinds[kind], tries, taken, starts, self._images)
        choice = list(islice((clue for clue in found if any(candidates[c][1:] for c in clue.cells)), _CHOICE))
        if not choice:
            return None
        # Lines look best long, and so does a clue that leaves room for no other. Cages say most when small.
        is_grand = any(layer == LINE or not cells for layer, cells in choice[0].room)
        sizes = [len(clue.cells) for clue in choice]
        size = max(sizes[:4]) if is_grand else min(sizes[:2])
        choice.sort(key=lambda clue: abs(len(clue.cells) - size))
        finalists = choice[: 8 if self._aim.ceiling <= BANDS["easy"] else 3]
        bite, best = max(((self._supply.bite(clue, candidates), clue) for clue in finalists), key=lambda pair: pair[0])
        return best if bite else None
