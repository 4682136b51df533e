"""What to add to a draft: to leave it one solution, or to take away its hardest steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple, TypeVar

from ..core.bits import bits
from ..core.errors import OutOfTime, PuzzleError
from ..core.puzzle import Puzzle
from ..formats.toml_writer import to_toml
from ..rating import BANDS, Rating
from ..search.clues import clues_of
from ..search.solutions import Solutions, digits_of
from ..search.solver import Solver
from ..solve.loop import Options
from ..solve.run import solve
from .kinds import Clue, kinds_in
from .layout import with_clues
from .pulse import Pulse
from .room import room_of
from .supply import Supply
from .trial import Aim, Trial, trial

T = TypeVar("T")
_MOST_SUGGESTIONS = 3
#: Of each kind of clue, how many are proposed and how many true ones are kept.
_PROPOSALS, _OFFERS = 600, 60
#: How many sets of clues are sought for a draft with several solutions, and how many solutions one search adds.
_ROUNDS, _RIVALS = 12, 8
#: How many clues are tried with every step that is allowed, once easy steps have ranked them.
_FINALISTS = 6
#: The share of the time that the search may take. The rest is for rating what it found.
_SEARCHING = 0.7


class Suggestion(NamedTuple):
    """Clues to `add`, in words; the draft with them; and its rating."""

    add: list[str]
    puzzle: Puzzle
    rating: Rating

    def _table(self) -> dict[str, Any]:
        keys = ("score", "band", "hardest", "effort", "at_least")
        rating = {key: getattr(self.rating, key) for key in keys}
        return {"add": self.add, "rating": rating, "puzzle": to_toml(self.puzzle)}


class _Addition(NamedTuple):
    clues: Sequence[Clue]
    digits: Sequence[int]


class Adviser:
    """Its choices have a fixed seed, so a draft always gets the same advice, time allowing."""

    def __init__(self, solutions: Solutions, pulse: Pulse) -> None:
        self._solutions, self._pulse, self._random = solutions, pulse, Random(0)
        self._puzzle, self._model = solutions.puzzle, solutions.model
        self._found: list[_Addition] = []
        #: The rating of a draft with one solution, by steps that are no what-ifs.
        self.rating: Rating | None = None
        self.finished = False

    def suggestions(self, known: Sequence[int]) -> list[Suggestion]:
        """`known` is the draft's one solution, or two of several."""
        pulse, deadline = self._pulse, self._pulse.deadline
        pulse.deadline -= max(0.0, min(pulse.seconds_left, 1e9)) * (1 - _SEARCHING)
        with suppress(OutOfTime):
            for addition in self._narrowing(list(known)) if known[1:] else self._easing(known[0]):
                self._keep(addition)
            self.finished = True
        pulse.deadline = deadline
        chosen = _varied(self._found, lambda each: tuple(clue.kind for clue in each.clues))[:_MOST_SUGGESTIONS]
        rated = [self._rated(addition, pulse.seconds_left / (len(chosen) - at)) for at, addition in enumerate(chosen)]
        if self.rating and not self.rating.at_least:
            rated = [each for each in rated if (each.rating.score or 0) < (self.rating.score or 0)]
        return sorted(rated, key=lambda each: (each.rating.at_least, each.rating.score or 0))

    def _keep(self, addition: _Addition) -> None:
        found = [*self._found, addition]
        fewest = min(len(each.clues) for each in found)
        different = {tuple(sorted(self._words(each))): each for each in found if len(each.clues) == fewest}
        self._found = list(different.values())

    def _words(self, addition: _Addition) -> list[str]:
        grid, told = self._puzzle.grid, []
        for clue in addition.clues:
            alone = with_clues(Puzzle(grid, [0] * grid.size**2), addition.digits, [clue])
            is_drawn_out = 1 < len(clue.cells) != grid.size and not clue.is_dot
            cells = f" ({grid.names(clue.cells)})" * is_drawn_out
            told.append(" with ".join(str(part.name) for part in clues_of(alone)) + cells)
        return told

    def _rated(self, addition: _Addition, seconds: float) -> Suggestion:
        puzzle = with_clues(self._puzzle, addition.digits, addition.clues)
        return Suggestion(self._words(addition), puzzle, Rating(solve(puzzle, Options(seconds))))

    def _supply(self, solution: int) -> Supply:
        return Supply(self._model, solution, self._random, self._pulse.tick)

    def _offers(self, supply: Supply, cells: Sequence[int]) -> list[Clue]:
        """Givens in these cells, and clues of the draft's own kinds that begin there and have room."""
        rules, offers = self._puzzle.rules, [Clue(None, (cell,)) for cell in cells]
        for index, kind in enumerate(kinds_in([rule for rule in rules if rule.cells and not rule.named_unknowns()])):
            if workable := supply.workable(kind):
                found = islice(supply.clues(index, workable, _PROPOSALS, room_of(rules), cells), _OFFERS)
                offers += {(clue.room, clue.cells): clue for clue in found}.values()
        self._random.shuffle(offers)
        return offers

    def _with(self, supply: Supply, clues: Sequence[Clue]) -> Puzzle | None:
        """The draft with these clues, unless together they shut the solution out."""
        with suppress(PuzzleError):
            puzzle = with_clues(self._puzzle, supply.digits, clues)
            return puzzle if puzzle.accepts(supply.digits, supply.answer) else None
        return None

    def _narrowing(self, known: list[int]) -> Iterator[_Addition]:
        """Additions that leave one solution. `known` grows with the solutions that are met on the way."""
        stored = self._puzzle.stored_solution
        solver = Solver(self._model, self._pulse.tick, random=self._random)
        self._pulse.say("looking for clues to add")
        meant = None
        if stored and all(stored) and self._puzzle.accepts(stored):
            meant = Solutions(self._puzzle.replace(givens=stored), self._pulse.tick, solver).first
        yield from self._cover(meant or known[0], known, solver, drawn=False)
        possible = meant or self._solutions.true_candidates(known[0] | known[1])
        yield from islice(self._single_givens(possible, known, solver), _MOST_SUGGESTIONS)
        for attempt in range(_ROUNDS):
            self._pulse.say(f"looking for fewer clues to add, try {attempt + 1}")
            target = meant or self._oddest(known)[attempt // 2 % len(known)]
            yield from self._cover(target, known, solver, drawn=not attempt % 2)

    def _oddest(self, known: Sequence[int]) -> list[int]:
        """The solutions, first those with a candidate that few others share, which are the easiest to single out."""
        counts = Counter(candidate for solution in known for candidate in bits(solution))
        return sorted(known, key=lambda solution: sorted(counts[candidate] for candidate in bits(solution)))

    def _single_givens(self, possible: int, known: list[int], solver: Solver) -> Iterator[_Addition]:
        """Each given that is enough by itself: a candidate that is in just one solution."""
        model, once, twice = self._model, 0, 0
        for candidate in bits(possible & model.cell_candidates):
            cell = model.variable_of[candidate]
            if twice >> candidate & 1 or self._puzzle.givens[cell]:
                continue
            solver.prefer, givens = model.everything & ~twice, list(self._puzzle.givens)
            givens[cell] = model.value_of[candidate]
            met = list(islice(self._each(self._puzzle.replace(givens=givens), solver), 2))
            if len(met) == 1:
                yield _Addition([Clue(None, (cell,))], digits_of(model, met[0]))
            known += [solution for solution in met if solution not in known]
            once = twice = 0
            for solution in known:
                once, twice = once | solution, twice | once & solution

    def _each(self, puzzle: Puzzle, solver: Solver) -> Iterator[int]:
        """Solutions, each with a candidate that the earlier ones lack."""
        found = Solutions(puzzle, self._pulse.tick, solver if puzzle.rules is self._puzzle.rules else None)
        solution, seen = found.first, 0
        while solution is not None:
            yield solution
            seen |= solution
            solver.prefer = self._model.everything & ~seen
            solution = found.outside(seen)

    def _cover(self, target: int, known: list[int], solver: Solver, drawn: bool) -> Iterator[_Addition]:
        """Clues that leave only the target, if few enough do. Each is the one that rules out most of its rivals."""
        supply, model = self._supply(target), self._model
        cells = [cell for cell in model.grid.cells if not self._puzzle.givens[cell]]
        offers = self._offers(supply, cells) if drawn else [Clue(None, (cell,)) for cell in cells]
        self._random.shuffle(offers)
        offers.sort(key=lambda clue: clue.kind is None)
        filled: dict[int, tuple[list[int], dict[str, int]]] = {}

        def allows(clue: Clue, rival: int) -> bool:
            if clue.kind is None:
                return bool(rival & target & model.masks[clue.cells[0]])
            if rival not in filled:
                filled[rival] = digits_of(model, rival), model.answer_in(rival)
            return supply.holds(clue.rules, *filled[rival])

        def rivals(clues: Sequence[Clue]) -> list[int] | None:
            """Other solutions that these clues allow. None if they do not allow the target."""
            left = [each for each in known if each != target and all(allows(clue, each) for clue in clues)]
            if left or not (puzzle := self._with(supply, clues)):
                return left or None
            left = [each for each in islice(self._each(puzzle, solver), _RIVALS) if each != target]
            known.extend(each for each in left if each not in known)
            return left

        fewest, chosen = min((len(each.clues) for each in self._found), default=len(cells)), list[Clue]()
        while left := rivals(chosen):
            self._pulse.tick()
            free = [clue for clue in offers if all(clue.room.isdisjoint(other.room) for other in chosen)]
            best = min(free, key=lambda clue: sum(allows(clue, rival) for rival in left), default=None)
            if best is None or len(chosen) >= fewest * 3 // 2 or all(allows(best, rival) for rival in left):
                return
            chosen.append(best)
        if left is not None:
            for clue in chosen[:-1]:
                if rivals(fewer := [other for other in chosen if other is not clue]) == []:
                    chosen = fewer
            yield _Addition(chosen, supply.digits)

    def _easing(self, solution: int) -> Iterator[_Addition]:
        """Additions with which no step is as hard as the draft's bottlenecks."""
        pulse = self._pulse
        pulse.say("rating the draft")
        run = solve(self._puzzle, Options(pulse.seconds_left / 2, no_what_if=True))
        self.rating = rating = Rating(run)
        if rating.band == "easy":
            return
        hardest = max(rating.score or 0, BANDS["medium"] if rating.at_least else 0)
        aim = Aim(min(hardest, BANDS["expert"]) if rating.at_least else max(hardest - 0.6, BANDS["easy"]))
        supply, chosen = self._supply(solution), list[Clue]()
        stuck = trial(self._puzzle, aim, pulse.deadline)
        while not stuck.solved:
            pulse.say(f"looking for clue {len(chosen) + 1} to add")
            ranked = self._ranked(supply, chosen, stuck, Aim(min(aim.ceiling, BANDS["medium"])))
            results = []
            for clue, puzzle, quick in _varied(ranked, lambda entry: entry[0].kind)[:_FINALISTS]:
                results.append((clue, quick if quick.solved else trial(puzzle, aim, pulse.deadline, quick.state)))
                if results[-1][1].solved:
                    yield _Addition([*chosen, clue], supply.digits)
            if not results:
                return
            clue, stuck = min(results, key=lambda result: result[1].doubt)
            chosen.append(clue)

    def _ranked(self, supply: Supply, chosen: list[Clue], stuck: Trial, aim: Aim) -> list[tuple[Clue, Puzzle, Trial]]:
        """Clues that could be added, by how far the solve then gets."""
        candidates = stuck.candidates()
        offers = self._offers(supply, [cell for cell, digits in enumerate(candidates) if digits[1:]])
        drawn = [clue for clue in offers if clue.rules and all(clue.room.isdisjoint(other.room) for other in chosen)]
        drawn.sort(key=lambda clue: -supply.bite(clue, candidates))
        ranked = []
        for clue in [*(clue for clue in offers if not clue.rules), *drawn[: _OFFERS // 3]]:
            self._pulse.tick()
            if puzzle := self._with(supply, [*chosen, clue]):
                ranked.append((clue, puzzle, trial(puzzle, aim, self._pulse.deadline, stuck.state)))
        return sorted(ranked, key=lambda entry: entry[2].doubt)


def _varied(things: Sequence[T], kind: Callable[[T], Hashable]) -> list[T]:
    """The first of each kind, then the second of each, and so on."""
    kinds = [kind(thing) for thing in things]
    return [things[at] for at in sorted(range(len(things)), key=lambda at: kinds[:at].count(kinds[at]))]
