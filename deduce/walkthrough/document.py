"""The parts of a walkthrough, in the order that they are read."""

from __future__ import annotations

from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ..core.clock import deadline_after
from ..core.registry import blaming_plugins
from ..rating import Rating
from ..solve.loop import Leg, Move
from ..solve.run import Run
from ..words import Words, counted, listed
from ..words.answers import answer_lines
from .code import code_lines, solution_code
from .key_idea import key_idea
from .legs import first_moves, shortened
from .passages import Passage, passages_of
from .preface import clue_lists, rule_sentences
from .shorten import GRACE
from .unknowns import details, puzzles_own, read_off, unknown_lines, with_groups

#: The grid is shown again after this many new digits, or this many passages of candidate work.
_NEW_DIGITS, _LONG_STRETCH = 18, 15
#: From this difficulty on, a step is hard to follow without pencil marks.
_NEEDS_MARKS = 3.0
#: After its last digit, an unfinished solve is told only if it has no more steps and inferences than this.
_LONGEST_TAIL = 30
_POINTERS = ("Break-in", "Bottlenecks", "Longest what-if")


class Controls(NamedTuple):
    """What the reader's means of asking for more are called."""

    full: str = "--full"
    limit: str = "--time-limit"
    check: str = "`deduce check`"


class Walkthrough:
    controls = Controls()

    def __init__(self, trace: Run, full: bool = False, code: str | None = None) -> None:
        self.trace, self.puzzle, self.full = trace, trace.puzzle, full
        self.title = self.puzzle.title or "Sudoku"
        self.rules, self.clues = rule_sentences(self.puzzle), clue_lists(self.puzzle)
        self._code = code
        #: What is known at the end; nothing if time ran out while the rules were being set up.
        self.end = Words(trace._end.board, trace._end.candidates, trace._end.placed) if trace._end else None

    @cached_property
    def legs(self) -> list[Leg]:
        """The moves that are told."""
        trace = self.trace
        legs, status = trace._legs, trace.status
        if self.full or not legs:
            return legs
        if (count := self._worth_telling) < len(trace._moves):
            legs = first_moves(legs, count)
            status = "solved" if count and trace._moves[count - 1].deduction.placed else status
        with blaming_plugins():
            return shortened(legs, status, deadline_after(trace._spare + GRACE))

    @cached_property
    def moves(self) -> list[Move]:
        return [move for leg in self.legs for move in leg.moves]

    @cached_property
    def _worth_telling(self) -> int:
        """How many of the solve's steps to shorten. A long struggle that places no digit is left to --full."""
        moves = self.trace._moves
        if self.full or self.trace.status not in ("stuck", "timeout"):
            return len(moves)
        placing = max((index + 1 for index, move in enumerate(moves) if move.deduction.placed), default=0)
        lengths = accumulate(1 + sum(len(case.steps) for case in move.deduction.cases) for move in moves[placing:])
        fitting = sum(length <= _LONGEST_TAIL for length in lengths)
        return len(moves) if placing + fitting == len(moves) else placing or fitting

    def proof(self) -> Run:
        """The steps that are told, as a trace of their own, whose JSON the checker can replay."""
        return Run._of_legs(self.puzzle, self.trace._options, self.trace.status, self.legs)

    @cached_property
    def passages(self) -> list[Passage]:
        with blaming_plugins():
            return passages_of(self.legs, short=not self.full)

    @property
    def notes(self) -> str:
        """The setter's notes, unless they are the rules, read whole and borne out by a solution."""
        restated = self.puzzle._from_prose and self.trace.status == "solved" and not self.full
        return "" if restated and not (self.puzzle.unread or self.trace.warnings) else self.puzzle.notes.strip()

    @property
    def omissions(self) -> str:
        """A note for the head of the steps, if the solve had more of them."""
        left_out = not self.full and len(self.moves) < len(self.trace._moves)
        return f"Unneeded steps are left out; {self.controls.full} shows them." * left_out

    def before(self, passage: Passage) -> Words:
        """What the reader knows on reaching a passage, with its conclusions."""
        move = passage.moves[0]
        return Words(passage.board, move.candidates, move.known, passage.removed, passage.placed)

    @cached_property
    def crux(self) -> Passage | None:
        """The first of the hardest passages."""
        return max((p for p in self.passages if p.reasoned), key=lambda p: p.difficulty, default=None)

    @cached_property
    def key_idea(self) -> str:
        return key_idea(self)

    @cached_property
    def turning_points(self) -> dict[int, bool]:
        """The passages before which the grid is shown, and whether with pencil marks."""
        points: dict[int, bool] = {}
        digits = stretch = 0
        for passage in self.passages:
            hard = passage.difficulty >= _NEEDS_MARKS and not passage.folded
            if hard and passage.number > 1 and (passage is self.crux or stretch >= _LONG_STRETCH):
                w = self.before(passage)
                # Pencil marks say nothing while nearly every candidate is left.
                if (w.candidates & w.model.cell_candidates).bit_count() * 3 < 2 * w.model.size**3:
                    points[passage.number] = True
            if digits >= _NEW_DIGITS and (not passage.folded or self.crux is None):
                points.setdefault(passage.number, False)
            if passage.number in points:
                digits = stretch = 0
            digits += passage.placed.bit_count()
            stretch += 1
        return points

    @property
    def outcome(self) -> str:
        """The heading of the last part."""
        headings = {"solved": "Solution", "stuck": "Stuck", "timeout": "Out of time", "contradiction": "No solution"}
        return headings[self.trace.status]

    @property
    def verdict(self) -> str:
        """What an unfinished solve means, and what to try next."""
        prose = self.trace.status != "solved" and self.puzzle.notes.strip() and not self.puzzle._from_prose
        return self._meaning() + (" Any rule that is only in the notes was not applied." if prose else "")

    def _meaning(self) -> str:
        status, options = self.trace.status, self.trace._options
        assumed = any(move.technique.needs_unique for move in self.moves)
        if status == "solved":
            return "Some steps assume that the puzzle has only one solution." if assumed else ""
        if status == "contradiction":
            claim = "The puzzle has no solution" + (", or more than one" if assumed else "")
            return f"{claim}. If it should have one, check the clues that these steps use."
        empty = sum(row.count(0) for row in self.trace.grid)
        left = counted(empty, "cell") if empty else "every digit placed but the rest of the answer"
        untold = len(self.trace._moves) - self._worth_telling
        full, limit, check = self.controls
        tail = f"The solve goes on for {counted(untold, 'step')} without a digit; {full} shows how. " * bool(untold)
        if status == "timeout":
            return f"{tail}Time ran out with {left} open. A larger {limit} may get further."
        limited = options.max_difficulty is not None or options.no_what_if or options.without
        return (
            f"{tail}No technique{' that was allowed' if limited else ''} finds another step, with {left} open. "
            f"The puzzle may have several solutions, or none, or need a harder idea: {check} tells which."
        )

    @property
    def unknowns(self) -> list[str]:
        """What the rules' unknowns are, or may still be, at the end."""
        if self.end is None or self.trace.status == "contradiction":
            return []
        end, own = self.end, puzzles_own(self.end.model)
        answer = answer_lines(end.model, self.trace.answer)
        with blaming_plugins():
            if self.trace.status == "solved":
                return answer + unknown_lines(read_off(end), own)
            last = self.legs[-1].end
            untold = (last.candidates if last.board is end.board else -1) & details(end.model)
            return answer + unknown_lines(with_groups(Words(end.board, end.candidates | untold, end.known)), own)

    def _pointers(self) -> dict[str, str]:
        """The rating's lines that point at steps, for the steps that are told. No run of singles is a bottleneck."""
        first = next((passage for passage in self.passages if passage.placed), None)
        numbers = [None if p.folded and p is not first else p.number for p in self.passages for _ in p.moves]
        told = Run(self.puzzle, self.trace._options, "stuck", self.moves, None)
        return Rating(told)._parts(numbers.__getitem__)

    def _peeks(self) -> str:
        numbers = [str(p.number) for p in self.passages if p.under and p.moves[0].deduction.reveals]
        if not numbers:
            return "none. Every step uses only what is lit."
        return f"step{'s' * (len(numbers) > 1)} {listed(numbers)}. A solver may find a way that needs none."

    def _hides(self, rating: Rating) -> bool:
        """Whether no step that is told has the technique and the score which the rating names."""
        told = {(move.technique.name, round(move.deduction.difficulty, 1)) for move in self.moves}
        return rating.hardest is not None and (rating.hardest, rating.score) not in told

    @property
    def closing(self) -> list[tuple[str, str]]:
        """The last lines, each with its label."""
        rating = Rating(self.trace)
        labelled = rating._parts(None if self.full else lambda index: index + 1)
        if not self.full and (pointing := [label for label in _POINTERS if label in labelled]):
            pointers = self._pointers()
            labelled |= {label: pointers.get(label, "") for label in pointing}
        if not self.full and self._hides(rating):
            labelled["Rating"] += f" The hardest step is shown only by {self.controls.full}."
        if not self.full:
            # It counts steps that are not shown.
            labelled.pop("Techniques", None)
        lines = [(label, text) for label, text in labelled.items() if text]
        if self.puzzle.fog and self.passages:
            lines.append(("Peeks", self._peeks()))
        if self._code is not None:
            names = listed(name for name, _ in code_lines(self.puzzle.grid, self._code))
            lines.append((f"Solution code ({names})", solution_code(self.trace, self._code) or "not known."))
        return lines
