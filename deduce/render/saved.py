"""A trace as JSON, which `deduce.verify` can check. `docs/traces.md` gives the form."""

import json
from typing import Any

from ..core.proof import Grave, Rectangle
from ..core.puzzle import Puzzle
from ..rating import Rating
from ..solve.certificate import certificate
from ..solve.loop import Leg, Move, move_text
from ..solve.run import Run

FORMAT, VERSION = "deduce-trace", 1


def to_json(run: Run, **extras: Any) -> str:
    """Each step has a line to itself."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "puzzle": run.puzzle.to_table(),
        "status": run.status,
        "grid": run.grid,
        **({"answer": run.answer} if run._end and run._end.model.answers else {}),
        "candidates": run.candidates,
        "rating": Rating(run).to_table(),
        "warnings": run.warnings,
        "unread": run.puzzle.unread,
        **extras,
    }
    lines = [f' "{key}": {json.dumps(value)},\n' for key, value in head.items()]
    steps = ",".join(f"\n  {json.dumps(_step(run.puzzle, leg, move))}" for leg in run._legs for move in leg.moves)
    return f'{{\n{"".join(lines)} "steps": [{steps}\n ]\n}}\n'


def _step(puzzle: Puzzle, leg: Leg, move: Move) -> dict[str, Any]:
    board, technique, deduction = leg.end.board, move.technique, move.deduction
    entry = {"technique": technique.name, "difficulty": round(deduction.difficulty, 1), "what_if": technique.what_if}
    if any(isinstance(citation, Rectangle | Grave) for citation in deduction.cites):
        entry["assumes_unique"] = True
    if puzzle.fog:
        entry["peeks"] = bool(leg.under)
    if leg.under:
        entry["under"] = puzzle.grid.names(sorted(leg.under))
    return entry | {"text": move_text(board, move)} | certificate(board.model, deduction)
