"""How hard a puzzle is, and where."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.registry import blaming_plugins
from . import times
from .effort import effort

if TYPE_CHECKING:
    from ..solve.run import Run

#: Each band, with the highest score in it.
BANDS = {"easy": 1.5, "medium": 2.9, "hard": 4.9, "expert": 7.4, "extreme": float("inf")}
#: What stands for the band when the solve did not finish, and when the puzzle has no solution.
UNFINISHED, BROKEN = "unfinished", "broken"
#: A bottleneck is a step within this much of the score.
_NEAR_THE_TOP = 0.5
#: Where the scale begins.
_EASIEST = 1.0
_MOST_BOTTLENECKS, _MOST_CLUES = 5, 12

#: From an index of the trace's steps to the number that a reader sees, or None if the step is not shown.
Numbering = Callable[[int], int | None]


class _Rated(NamedTuple):
    """What a rating needs of a step."""

    technique: str
    difficulty: float
    places_a_digit: bool
    #: Over all of its cases; None unless it is a what-if.
    inferences: int | None


class Rating:
    """How hard a solve was. What a setter asks for is worked out when first read; steps are indexes of `steps`."""

    def __init__(self, trace: Run) -> None:
        # Not the trace itself: without a cycle, a bank's traces are freed as soon as each is done with.
        self._puzzle, self._moves, self._status = trace.puzzle, trace._moves, trace.status
        self._legs = [(leg.view, leg.moves) for leg in trace._legs]
        broken = trace.status == "contradiction"
        hardest = None if broken else max(self._moves, key=lambda move: move.deduction.difficulty, default=None)
        top = round(hardest.deduction.difficulty, 1) if hardest else _with_no_step(trace)
        #: The difficulty of the hardest step. None if the puzzle has no solution.
        self.score = None if broken else top
        #: The name of that step's technique.
        self.hardest = hardest.technique.name if hardest else None
        #: Whether the solve did not finish, so that the score is only a lower bound.
        self.at_least = trace.status in ("stuck", "timeout")
        self.band = BROKEN if broken else UNFINISHED if self.at_least else band_of(top)
        #: The work of the whole solve, in minutes: an app's players', or for a variant a video's. None unless solved.
        self.effort = round(effort(trace.puzzle, self._moves, top), 2) if trace.status == "solved" else None

    @cached_property
    def _steps(self) -> list[_Rated]:
        cells = (1 << self._puzzle.grid.size**3) - 1
        return [
            _Rated(
                technique.name,
                round(deduction.difficulty, 1),
                bool(deduction.placed & cells),
                sum(len(case.steps) for case in deduction.cases) if technique.what_if else None,
            )
            for technique, deduction, _, _ in self._moves
        ]

    def __getstate__(self) -> dict[str, Any]:
        """Moves hold functions, which cannot be pickled, so all that is read from them is worked out first."""
        read = {name: getattr(self, name) for name in ("_steps", "techniques", "uncited_clues")}
        return vars(self) | read | {"_moves": (), "_legs": ()}

    @property
    def extrapolated(self) -> bool:
        """Whether the effort is for a kind of puzzle whose solving times are not known."""
        return self.effort is not None and not times.is_timed(self._puzzle, self.effort)

    @property
    def minutes(self) -> tuple[int, int] | None:
        """The range that holds the real time four times in five, unless it is `extrapolated`."""
        return None if self.effort is None else times.minutes(self._puzzle, self.effort)

    @property
    def percentile(self) -> int | None:
        """For a variant that is not `extrapolated`, how many featured videos in a hundred are shorter."""
        timed = self.effort is not None and self._puzzle.rules and not self.extrapolated
        return times.percentile(self.effort or 0) if timed else None

    @property
    def time_words(self) -> str:
        """The minutes in words that give nothing away. Empty unless there was something to solve, and it was."""
        return times.time_words(self._puzzle, self.effort) if self.effort else ""

    @cached_property
    def break_in(self) -> int | None:
        """The hardest step that is needed before a first digit can be placed. None if none was placed."""
        first = self._first_digit
        return None if first is None else max(range(first + 1), key=lambda index: self._steps[index].difficulty)

    @cached_property
    def _first_digit(self) -> int | None:
        return next((index for index, step in enumerate(self._steps) if step.places_a_digit), None)

    @cached_property
    def bottlenecks(self) -> list[int]:
        """The steps nearly as hard as the hardest, unless they are easy. At each, nothing easier would do."""
        if self.score is None:
            return []
        floor = max(round(self.score - _NEAR_THE_TOP, 1), BANDS["easy"] + 0.1)
        return [index for index, step in enumerate(self._steps) if step.difficulty >= round(floor, 1)]

    @cached_property
    def techniques(self) -> dict[str, int]:
        """How often each technique was used, the one with the hardest step first."""
        moves = sorted(self._moves, key=lambda move: -round(move.deduction.difficulty, 1))
        return dict(Counter([move.technique.name for move in moves]))

    @cached_property
    def longest_what_if(self) -> int | None:
        """The what-if with the most inferences, counted over all of its cases."""
        lengths = {index: step.inferences for index, step in enumerate(self._steps) if step.inferences is not None}
        return max(lengths, key=lengths.__getitem__, default=None)

    @cached_property
    def uncited_clues(self) -> list[str]:
        """The clues that no step rests on. Empty unless solved, since the rest of the solve may need any."""
        if self._status != "solved" or not self._puzzle.rules:
            return []
        from .uncited import uncited_clues

        with blaming_plugins():
            return uncited_clues(self._puzzle, self._legs)

    def to_table(self) -> dict[str, Any]:
        """The rating as a saved trace holds it."""
        keys = ["score", "band", "hardest", "effort", "extrapolated", "at_least"]
        keys += ["break_in", "bottlenecks", "techniques", "longest_what_if", "uncited_clues"]
        table = {key: getattr(self, key) for key in keys}
        return table | {"minutes": self.minutes and list(self.minutes), "percentile": self.percentile}

    def __str__(self) -> str:
        if self.score is None:
            return "none, since the puzzle has no solution"
        hardest = f", hardest step {'so far ' if self.at_least else ''}{self.hardest}" if self.hardest else ""
        if self.at_least:
            why = "stuck" if self._status == "stuck" else "out of time"
            return f"at least {self.score} ({why}{'' if self._steps else ' before a first step'}){hardest}"
        guessed = " (extrapolated)" if self.extrapolated else ""
        return f"{self.score} ({self.band}){hardest}; effort {self.effort:.1f}{guessed}"

    def __repr__(self) -> str:
        return f"<Rating {self}>"

    def lines(self, number: Numbering | None = None) -> list[str]:
        """The rating in words, as lines of "Label: words", numbering the steps from 1 or as `number` does.

        With `number` the lines are for a short walkthrough, and leave out what has nothing to point at. The minutes
        are apart, in `time_words`.
        """
        return [f"{label}: {words}" for label, words in self._parts(number).items() if label != "Time"]

    def _parts(self, number: Numbering | None) -> dict[str, str]:
        """By label, the words of each line."""
        numbering = number or (lambda index: index + 1)
        parts = {"Rating": str(self), "Time": self.time_words}
        if self._steps and self.score is not None:
            parts["Break-in"] = self._break_in_words(numbering)
            parts["Bottlenecks"] = self._bottleneck_words(numbering)
            parts["Techniques"] = ", ".join(f"{name} ({count})" for name, count in self.techniques.items())
            parts["Longest what-if"] = self._what_if_words(numbering)
            if self._status == "solved" and self._puzzle.rules:
                clues = _listed(self.uncited_clues[:_MOST_CLUES], len(self.uncited_clues) - _MOST_CLUES)
                parts["Clues never cited"] = clues or ("" if number else "none")
        return {label: f"{words}." for label, words in parts.items() if words}

    def _step_words(self, index: int, numbering: Numbering) -> str:
        name, difficulty, shown = self._steps[index].technique, self._steps[index].difficulty, numbering(index)
        return f"{name} ({difficulty})" if shown is None else f"step {shown} ({name}, {difficulty})"

    def _break_in_words(self, numbering: Numbering) -> str:
        if self.break_in is None or self._first_digit is None:
            return "not found, since no digit was placed"
        step, first = self._step_words(self.break_in, numbering), numbering(self._first_digit)
        if self.break_in == self._first_digit:
            return f"{step} places the first digit"
        return f"{step}, before the first digit{'' if first is None else f' at step {first}'}"

    def _bottleneck_words(self, numbering: Numbering) -> str:
        """The hardest few that are shown, grouped by kind. Steps that a walkthrough merges are named once."""
        shown: dict[int, _Rated] = {}
        for index in sorted(self.bottlenecks, key=lambda index: -self._steps[index].difficulty):
            if (number := numbering(index)) is not None:
                shown.setdefault(number, self._steps[index])
        kinds: dict[str, list[str]] = {}
        for number in sorted(list(shown)[:_MOST_BOTTLENECKS]):
            kinds.setdefault(f"{shown[number].technique}, {shown[number].difficulty}", []).append(str(number))
        named = [f"step{'s' * (len(steps) > 1)} {', '.join(steps)} ({kind})" for kind, steps in kinds.items()]
        return _listed(named, len(shown) - _MOST_BOTTLENECKS)

    def _what_if_words(self, numbering: Numbering) -> str:
        if self.longest_what_if is None:
            return ""
        count = self._steps[self.longest_what_if].inferences
        length = f", with {count} inference{'' if count == 1 else 's'}" if count else ""
        return self._step_words(self.longest_what_if, numbering) + length


def band_of(score: float) -> str:
    return next(name for name, top in BANDS.items() if score <= top)


def _with_no_step(trace: Run) -> float:
    """The score of a solve that took no step. If it is stuck, any step is beyond all that were looked for."""
    if trace.status == "solved":
        return 0.0
    end = trace._end
    if trace.status != "stuck" or end is None:
        return _EASIEST
    tried = min(end.ceiling, max((technique.difficulty for technique in end.techniques), default=_EASIEST))
    return round(max(_EASIEST, float(tried)), 1)


def _listed(named: Sequence[str], more: int) -> str:
    return ", ".join(named) + (f" and {more} more" if more > 0 else "")
