"""Replays a saved trace from its puzzle, checking each step against its certificate."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..bits import bits
from ..errors import PuzzleError, quoted
from ..puzzle import Puzzle, filled, from_table
from ..registry import blaming_plugins
from .citations import Citations
from .logic import Rejected

MOST_BYTES = 64 * 2**20
_PLAIN = ("clauses", "linear", "local")


class Verdict(NamedTuple):
    """Whether a trace holds. Steps are numbered from 1."""

    valid: bool
    message: str
    #: The first step that does not hold; None if all do, though the ending may still be wrong.
    step: int | None = None
    #: The steps that hold only if the puzzle has one solution.
    assuming_unique: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return self.valid


class Replay:
    """The candidates left, and those placed, after the steps so far."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.model = puzzle, puzzle.model()
        self.citations = Citations(puzzle)
        self.logic = self.citations.logic
        self.placed = sum(1 << self.model.candidate(c, digit) for c, digit in enumerate(puzzle.givens) if digit)
        self.live = self._after(self.model.everything, 0, self.placed)
        self.broken = False

    def take(self, step: Any) -> None:
        if self.broken:
            raise Rejected("it comes after a contradiction")
        self.logic.work = 0
        if (step["proof"]["kind"] in _PLAIN) == step["what_if"]:
            raise Rejected("its what-if flag does not match its proof")
        self.live, placed = self._check(step, self.live, nested=False)
        self.placed |= placed
        self.broken = bool(step.get("contradiction"))

    def _after(self, live: int, removed: int, placed: int) -> int:
        for candidate in bits(placed):
            removed |= self.logic.clashes(candidate)
        return live & ~removed

    def _check(self, step: Any, live: int, nested: bool) -> tuple[int, int]:
        """The candidates left after a step that holds, and those that it places."""
        removed, placed = (
            self.citations.candidates(step["removed"]),
            self.citations.candidates(step["placed"]),
        )
        proof, broken = step["proof"], bool(step.get("contradiction"))
        if placed & ~live:
            raise Rejected(f"it places {self._name(placed & ~live)}, which is already ruled out")
        if proof["kind"] in _PLAIN:
            left = self._plain(proof, live, removed, placed, broken)
        elif nested:
            raise Rejected("it nests a what-if")
        elif proof["kind"] == "what-if":
            left = self._what_if(proof, live)
        elif proof["kind"] == "witness":
            left = self._witness(proof["witness"], live)
        else:
            raise Rejected(f"there is no kind of proof called {quoted(proof['kind'])}")
        if broken and left:
            raise Rejected("its premises lead to no contradiction")
        if left & removed:
            raise Rejected(f"its premises do not rule out {self._name(left & removed)}")
        for candidate in bits(placed):
            if left & self.model.masks[self.model.variable_of[candidate]] & ~(1 << candidate):
                raise Rejected(f"its premises do not force {self._name(1 << candidate)}")
        return self._after(live, removed, placed), placed

    def _plain(self, proof: Any, live: int, removed: int, placed: int, broken: bool) -> int:
        premises = self.citations.premises(proof["cites"], live)
        left = premises.survivors(live, [self.citations.variable(name) for name in proof.get("split", ())])
        if broken:
            return 0 if premises.refutes(left) else left
        for candidate in bits(removed & left):
            if premises.refutes(left & ~self.logic.clashes(candidate)):
                left ^= 1 << candidate
        for candidate in bits(placed):
            others = left & self.model.masks[self.model.variable_of[candidate]] & ~(1 << candidate)
            if others and premises.refutes(left & ~(1 << candidate)):
                left ^= others
        return left

    def _what_if(self, proof: Any, live: int) -> int:
        """A refuted supposition goes. If the cases cover a clause, so does whatever every case loses."""
        supposed = refuted = survivors = 0
        for case in proof["cases"]:
            candidate = self.citations.candidates([case["suppose"]])
            supposed |= candidate
            left = self._after(live, 0, candidate)
            for number, step in enumerate(case["steps"], 1):
                try:
                    left, _ = self._check(step, left, nested=True)
                except Rejected as error:
                    raise Rejected(f"supposing {self._name(candidate)}, at inference {number}: {error}") from None
                if step.get("contradiction"):
                    left = 0
                    refuted |= candidate
            survivors |= left
        clauses = self.citations.premises(proof["cites"], live).clauses
        covered = any(not clause & live & ~supposed for clause in clauses)
        return (survivors if covered else live) & ~refuted

    def _witness(self, digits: Any, live: int) -> int:
        """No solution costs more than a grid that every other rule accepts."""
        objective = next((rule.objective for rule in self.puzzle.rules if rule.objective), None)
        if objective is None:
            raise Rejected("the puzzle has no minimising rule")
        grid = filled(self.puzzle.rules, digits) if self.puzzle.accepts(digits) else None
        if grid is None:
            raise Rejected("its witness breaks a rule")
        cost = self.model.numbers[objective]
        dearer = [value for value in self.model.values[cost] if value > grid.unknowns[objective]]
        return live & ~self.model.only(cost, dearer)

    def _name(self, candidates: int) -> str:
        return "{} = {}".format(*self.model.pair(bits(candidates)[0]))

    def finish(self, status: Any, grid: Any) -> None:
        size = self.model.size
        digits = [0] * size**2
        for candidate in bits(self.placed & self.model.cell_candidates):
            digits[candidate // size] = candidate % size + 1
        if grid != [digits[row * size : (row + 1) * size] for row in range(size)]:
            raise Rejected("the steps do not reach the grid that it records")
        if self.broken:
            reached = ["contradiction"]
        else:
            reached = ["solved"] if self.puzzle.accepts(digits) else ["stuck", "timeout"]
        if status not in reached:
            raise Rejected(f"the steps end {reached[0]!r}, but it records the status {quoted(status)}")


def verify(saved: str | bytes) -> Verdict:
    """Check a trace's JSON text. Raises `PuzzleError` if it is not a trace at all."""
    trace = _read(saved)
    try:
        puzzle = from_table(trace["puzzle"])
    except PuzzleError as error:
        raise PuzzleError(f"the trace's puzzle: {error}") from None
    assuming = []
    with blaming_plugins():
        replay = Replay(puzzle)
    for number, step in enumerate(trace["steps"], 1):
        replay.citations.assumed_unique = False
        try:
            with blaming_plugins():
                replay.take(step)
        except Rejected as error:
            return Verdict(False, f"Step {number} does not hold: {error}.", number)
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
            return Verdict(False, f"Step {number} does not hold: it or its proof is malformed.", number)
        if replay.citations.assumed_unique:
            assuming.append(number)
    try:
        with blaming_plugins():
            replay.finish(trace.get("status"), trace.get("grid"))
    except Rejected as error:
        return Verdict(False, f"The trace fails after its last step, step {len(trace['steps'])}: {error}.")
    message = f"All {len(trace['steps'])} steps hold, and the trace ends {trace['status']!r} as it says."
    if assuming:
        message += f" These steps rest on the assumption that the solution is unique: {str(assuming)[1:-1]}."
    return Verdict(True, message, None, tuple(assuming))


def _read(saved: str | bytes) -> dict[str, Any]:
    import json

    remedy = "Save one with `deduce explain --format json`."
    if len(saved) > MOST_BYTES:
        raise PuzzleError("the trace is larger than 64 MB, the most that is read.")
    try:
        trace = json.loads(saved.removeprefix("\ufeff") if isinstance(saved, str) else saved)
    except RecursionError:
        raise PuzzleError(f"this JSON is nested too deep to be a trace. {remedy}") from None
    except ValueError as error:
        raise PuzzleError(f"this is not JSON ({error}). {remedy}") from None
    if not isinstance(trace, dict) or trace.get("format") != "deduce-trace":
        raise PuzzleError(f'this is not a trace: it lacks "format": "deduce-trace". {remedy}')
    if trace.get("version") != 1:
        raise PuzzleError(f"the trace has version {quoted(trace.get('version'))}; this deduce reads version 1.")
    if not isinstance(trace.get("puzzle"), dict) or not isinstance(trace.get("steps"), list):
        raise PuzzleError(f'the trace needs a "puzzle" table and a list of "steps". {remedy}')
    return trace
