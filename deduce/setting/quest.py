"""The making of one puzzle. Every choice comes from its seed, and budgets count work, so it repeats anywhere."""

from __future__ import annotations

import json
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from ..core.clock import deadline_after
from ..core.errors import OutOfTime
from ..core.puzzle import Puzzle
from ..formats.plain_text import to_text
from ..rating import BANDS, Rating
from ..search.solutions import Solutions
from ..search.solver import GaveUp, Solver
from ..solve.loop import Options
from ..solve.run import Run, solve
from .frame import frame_for
from .order import Order
from .pulse import Pulse
from .setter import PATIENCE, Setter
from .symmetry import images
from .trial import ROUNDING, Aim


class Generated(NamedTuple):
    """A new puzzle, with its `stored_solution`, and its rating. It is the `number`th that its `seed` gives."""

    puzzle: Puzzle
    rating: Rating
    seed: int
    number: int

    def to_json(self) -> str:
        """One line, as `deduce generate` writes it."""
        size, digits = self.puzzle.grid.size, self.puzzle.stored_solution
        row: dict[str, Any] = {"puzzle": to_text(self.puzzle)}
        row |= {key: getattr(self.rating, key) for key in ("score", "band", "hardest", "effort", "techniques")}
        grid = [digits[start : start + size] for start in range(0, size**2, size)]
        return json.dumps(row | {"grid": grid, "seed": self.seed, "number": self.number})


class OrderUnmet(Exception):
    """No puzzle was found as ordered. `nearest` is the sound puzzle that came closest, if there was one."""

    def __init__(self, message: str, nearest: Generated | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


def _tries(size: int) -> int:
    """How many grids to try. Small ones have few puzzles to offer, and are given up on sooner."""
    return size**4


class Quest:
    def __init__(
        self, order: Order, seed: int, number: int, time_limit: float | None, progress: Callable[[str], None] | None
    ) -> None:
        self._order, self._seed, self._number, self._time_limit = order, seed, number, time_limit
        self._random = Random(f"{seed} {number}")
        self._pulse = Pulse(deadline_after(time_limit), progress)
        self._nearest: Generated | None = None
        self._grids = self._drafts = 0

    def run(self) -> Generated:
        """Raises `OrderUnmet`."""
        order, pulse, attempt = self._order, self._pulse, 0
        try:
            for attempt in range(_tries(order.size)):
                pulse.say(f"filling grid {attempt + 1}")
                if found := self._attempt(Aim(self._ceiling(attempt), order.low, order.needs, order.assumes_unique)):
                    return found
            spent = f"in {_tries(order.size):,} tries"
        except OutOfTime:
            spent = f"within the time limit of {self._time_limit:g} s, which can be raised"
        if self._nearest:
            found_words = f"Of {self._drafts:,} that were rated, the nearest has {self._nearest.rating}."
        elif self._grids:
            found_words = "No layout was finished, or none in which every rule has a use."
        else:
            found_words = "No grid was filled." + " The rules may not go together at this size." * bool(attempt)
        raise OrderUnmet(f"no puzzle {order} was found {spent}. {found_words}", self._nearest)

    def _ceiling(self, attempt: int) -> float:
        """The hardest step to allow. It stays near what is wanted at first, since hard steps are dear to look for."""
        low, high, rise = self._order.low, self._order.high, 0.2 * attempt
        if self._order.needs:
            # Some techniques seldom score their least.
            least, most = low, low + min(rise, 2.0) * (attempt % 2)
        elif low:
            least, most = low + 0.4, low + 1.5 + rise
        else:
            least, most = BANDS["medium"], BANDS["hard"] + rise
        return round(self._random.uniform(min(least, high), min(most, high)), 1)

    def _attempt(self, aim: Aim) -> Generated | None:
        order = self._order
        frame = frame_for(order, self._random, self._pulse.tick)
        if frame is None:
            return None
        self._grids += 1
        nearest = f"; the nearest so far scores {self._nearest.rating.score}" if self._nearest else ""
        setter = Setter(
            frame,
            aim,
            images(order.size, order.symmetry),
            self._pulse,
            lambda clues: self._pulse.say(f"grid {self._grids}, clues laid: {clues}{nearest}"),
        )
        for draft in setter.drafts():
            run = self._solve(draft.puzzle, aim.ceiling)
            rating = Rating(run)
            # A symmetry, or a rule set that is kept, may call for a clue that the solve passes by.
            if run.status != "solved" or (order.symmetry == "none" and not order.like and rating.uncited_clues):
                continue
            self._drafts += 1
            draft.puzzle.stored_solution = tuple(frame.supply.digits)
            made = Generated(draft.puzzle, rating, self._seed, self._number)
            # A solve by sound steps shows that there is one solution. The search guards against an unsound plugin.
            if self._is_wanted(made) and not self._is_ambiguous(made.puzzle):
                return made
            self._nearest = min(self._nearest or made, made, key=self._distance)
        if not self._drafts and aim.ceiling == order.high and (mute := next(setter.mute_kinds(), None)):
            why = f"No clue of the type {mute.rule.type!r} gave a step that easy, so it would do nothing"
            raise OrderUnmet(f"no puzzle {order} was found. {why}. Allow a higher score, or leave the type out.")
        return None

    def _distance(self, made: Generated) -> float:
        score = made.rating.score or 0.0
        return max(self._order.low - score, score - (self._order.low if self._order.needs else self._order.high), 0)

    def _is_wanted(self, made: Generated) -> bool:
        order, score = self._order, made.rating.score or 0.0
        if not order.low <= score <= order.high or order.needs not in ("", made.rating.hardest):
            return False
        return not order.needs or self._solve(made.puzzle, score, order.needs).status == "stuck"

    def _solve(self, puzzle: Puzzle, ceiling: float, *without: str) -> Run:
        options = Options(self._pulse.seconds_left, ceiling + ROUNDING, True, self._order.assumes_unique, without)
        run = solve(puzzle, options)
        if run.status == "timeout":
            raise OutOfTime
        return run

    def _is_ambiguous(self, puzzle: Puzzle) -> bool:
        """Whether a short search finds other than one solution."""
        tick = self._pulse.tick
        try:
            found = Solutions(puzzle, tick, Solver(puzzle.model(tick), tick, patience=PATIENCE))
            return found.first is None or found.outside(found.first) is not None
        except GaveUp:
            return False
