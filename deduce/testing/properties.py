"""What must hold of every technique in every position, and of every trace."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ..checker import verify
from ..checker.logic import Rejected
from ..checker.replay import Replay
from ..core.bits import bits
from ..core.errors import OutOfTime
from ..core.puzzle import Puzzle, from_table
from ..core.technique import Technique
from ..formats import load
from ..formats.toml_writer import to_toml
from ..render import FORMATS
from ..search.solver import GaveUp, Solver
from ..solve.certificate import certificate
from ..solve.deduction import Deduction
from ..solve.loop import Move, move_text
from ..solve.state import State
from ..trace import Trace, explain
from .cases import Case, Position, candidates_of, installing
from .claims import false_claims, false_in_trace

_FIRST_FEW, _PATIENCE = 4, 60


def assert_sound(
    position: Position, techniques: Sequence[Technique] | None = None, seconds: float = 1.0
) -> Counter[str]:
    """Ask each technique for its first few steps here, easiest or not, and count by name those that it gives.

    Each must make progress, keep every solution, pass the checker and have words whose claims are true. Each
    technique gets `seconds`.
    """
    model, found = position.case.puzzle.model(), Counter[str]()
    replay, lost = Replay(position.case.puzzle), dict[int, str]()
    for technique in position.state().techniques if techniques is None else techniques:
        if technique.needs_unique and not position.case.unique:
            continue
        state = position.state(seconds)
        for deduction in _first_steps(technique, state):
            move = Move(deduction.technique or technique, deduction, position.candidates, position.placed)
            told = _assert_step(position, state, move, replay)
            assert deduction.difficulty >= technique.difficulty, f"it is easier than its technique declares: {told}"
            for candidate in bits((deduction.removed | state.board.struck_by(deduction.placed)) & position.candidates):
                lost.setdefault(candidate, told)
            found[move.technique.name] += 1
        assert (state.candidates, state.placed) == position[1:3], f"{technique.name} changes the state that it reads"
    other = None if position.case.unique or not lost else _solution_with(position, sum(1 << c for c in lost))
    for candidate in bits(other or 0):
        assert candidate not in lost, f"it removes {model.pair(candidate)}, true in another solution: {lost[candidate]}"
    return found


def _first_steps(technique: Technique, state: State) -> list[Deduction]:
    steps: list[Deduction] = []
    if technique.find and (technique.applies is None or technique.applies(state.model)):
        with suppress(OutOfTime):
            for step in islice((f for f in technique.find(state) if isinstance(f, Deduction)), _FIRST_FEW):
                steps.append(step)
    return steps


def _assert_step(position: Position, state: State, move: Move, replay: Replay) -> str:
    """Gives the step in words, for a message."""
    deduction, text = move.deduction, move_text(state.board, move)
    saved = certificate(state.model, deduction)
    told = f"{move.technique.name}: {text} {json.dumps(saved)[:2000]}"
    assert isinstance(text, str) and text.strip(), f"it has no words: {told}"
    assert not deduction.contradiction, f"it finds a contradiction where there is a solution: {told}"
    assert not deduction.removed & position.truth, f"it removes a candidate of the solution: {told}"
    assert not deduction.placed & ~position.truth, f"it places a digit that is not the solution's: {told}"
    assert deduction.removed | deduction.placed, f"it makes no progress: {told}"
    assert not (deduction.removed | deduction.placed) & ~state.open, f"it names a candidate that is not open: {told}"
    replay.live, replay.placed = position.candidates, position.placed
    flags = {"what_if": move.technique.what_if, "assumes_unique": move.technique.needs_unique}
    try:
        replay.take({"technique": move.technique.name, "difficulty": deduction.difficulty, **flags, **saved})
    except Rejected as error:
        raise AssertionError(f"the checker rejects it, as {error}: {told}") from None
    for claim in false_claims(state.board, text, position.candidates, deduction):
        raise AssertionError(f"{claim!r} is not true of the candidates: {told}")
    return told


def _solution_with(position: Position, one_of: int) -> int | None:
    """A solution within the position that holds one of these candidates, if a short search finds one."""
    model, allowed = position.case.puzzle.model(), position.candidates
    for name in filter(None, (rule.objective for rule in model.rules)):
        allowed &= position.truth | ~model.masks[model.numbers[name]]
    with suppress(GaveUp):
        return Solver(model, patience=_PATIENCE).solve(allowed, one_of)
    return None


def assert_traces(case: Case, seconds: float = 2.0) -> Trace:
    """Explain a case for at most so long. The trace must keep the solution, verify, and be told truly."""
    with installing(map(type, case.puzzle.rules)):
        trace = assert_explained(case.puzzle, seconds, assume_unique=case.unique)
    assert trace.status != "contradiction", f"it finds a contradiction where there is a solution: {trace.steps[-1]}"
    truth = candidates_of(case.puzzle, case.solution)
    for step, move in zip(trace.steps, trace._moves, strict=True):
        wrong = move.deduction.removed & truth or move.deduction.placed & case.puzzle.model().cell_candidates & ~truth
        assert not wrong, f"it loses the solution: {step}"
    return trace


def assert_explained(puzzle: Puzzle, seconds: float, assume_unique: bool = False) -> Trace:
    """The part of `assert_traces` that holds of a broken puzzle too."""
    trace = explain(puzzle, time_limit=seconds, assume_unique=assume_unique)
    text = trace.to_json()
    verdict, saved = verify(text), json.loads(text)
    assert verdict, f"{verdict.message} {trace.steps[verdict.step - 1] if verdict.step else ''}"
    assert from_table(saved["puzzle"]).to_table() == saved["puzzle"], "the puzzle does not survive JSON"
    assert load(to_toml(puzzle)).to_table() == saved["puzzle"], f"the puzzle does not survive TOML: {to_toml(puzzle)}"
    assert (saved["status"], saved["grid"]) == (trace.status, trace.grid), "the ending does not survive JSON"
    for step, entry, progress in zip(trace.steps, saved["steps"], _progress(trace), strict=True):
        kept = [entry["technique"], entry["text"], *([tuple(p) for p in entry[key]] for key in ("placed", "removed"))]
        assert kept == [step.technique, step.text, step.placed, step.removed], f"it does not survive JSON: {step}"
        assert progress, f"it makes no progress: {step}"
    for claim in false_in_trace(trace):
        raise AssertionError(claim)
    for name in FORMATS:
        assert name == "json" or trace.render(name), f"the trace is empty as {name}"
    return trace


def _progress(trace: Trace) -> Iterator[bool]:
    for move in trace._moves:
        deduction = move.deduction
        yield deduction.contradiction or bool((deduction.removed | deduction.placed) & move.candidates & ~move.known)
