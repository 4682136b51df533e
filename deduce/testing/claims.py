"""Holds what a step's words claim against the candidates."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..checker.logic import Logic, Premises, Rejected
from ..core.bits import bits, union
from ..core.facts import Relation
from ..core.model import Model
from ..core.proof import Citation, Clause
from ..solve.deduction import Case, Deduction
from ..solve.loop import move_text
from ..solve.run import Run
from ..tables.board import Board, board_of
from ..walkthrough.document import Walkthrough
from ..walkthrough.passages import passages
from .reading import Claim, flat_claims


def false_claims(board: Board, text: str, before: int, deduction: Deduction) -> Iterator[str]:
    """The flat claims of a step's text that are not true: a premise before the step, and any other after it."""
    lines, cases = text.split("\n"), deduction.cases
    start = len(lines) - 1 - sum(1 + len(case.steps) for case in cases)
    heads = [start + sum(1 + len(case.steps) for case in cases[:index]) for index in range(len(cases))]
    if cases and start >= 0 and all(lines[head].startswith("Suppose ") for head in heads):
        for head, case in zip(heads, cases, strict=True):
            yield from _in_case(board, lines[head:], before, case)
        text = "\n".join([*lines[:start], lines[-1]])
    yield from _false(board, text, before, _after(board, before, deduction), deduction.cites)


def _in_case(board: Board, lines: list[str], live: int, case: Case) -> Iterator[str]:
    """A case that is told as its supposition and then a line for each inference."""
    live &= ~board.struck_by_all(case.options)
    yield from _false(board, lines[0].removeprefix("Suppose "), live, live)
    for line, step in zip(lines[1:], case.steps, strict=False):
        yield from false_claims(board, line, live, step)
        live = _after(board, live, step)


def _after(board: Board, live: int, deduction: Deduction) -> int:
    return 0 if deduction.contradiction else live & ~deduction.removed & ~board.struck_by(deduction.placed)


def _named(board: Board) -> dict[str, int]:
    """By the name that words give it, each unknown whose values are told as numbers, unless two share the name."""
    names = {variable: unknown.spoken or unknown.name for variable, unknown in board.model.unknowns.items()}
    uses = Counter([*names.values(), *board.model.names[: board.model.cell_count]])
    return {name: v for v, name in names.items() if uses[name] == 1 and board.model.unknowns[v].label is str}


def _false(board: Board, text: str, before: int, after: int, cites: Sequence[Citation] = ()) -> Iterator[str]:
    concluded = False
    for claim in flat_claims(text, list(board.table(_named))):
        if claim.closing and concluded:
            return
        denied = _denied(board, claim)
        if denied is None:
            yield claim.text
        elif denied & before:
            concluded |= not claim.closing
            if claim.premise or not _follows(board.model, cites, before, denied & after):
                yield claim.text


def _denied(board: Board, claim: Claim) -> int | None:
    """The candidates that a claim says are false; None if it names a cell or gives a digit that the grid lacks."""
    model, denied = board.model, 0
    for name in claim.names:
        variable = board.table(_named).get(name, model.numbers.get(name.lower()))
        if variable is None or not (claim.denied or claim.values.intersection(model.values[variable])):
            return None
        denied |= model.only(variable, [v for v in model.values[variable] if (v in claim.values) == claim.denied])
    return denied


def _follows(model: Model, cites: Sequence[Citation], live: int, false: int) -> bool:
    """Whether a step's proof rules these candidates out, as it may on the way to the conclusions that it records."""
    if not false:
        return True
    logic, relations = Logic(model), [(cited, cited.apart) for cited in cites if isinstance(cited, Relation)]
    clauses = [cited.mask for cited in cites if isinstance(cited, Clause)]
    premises = Premises(logic, clauses, relations, [v for relation, _ in relations for v in relation.variables])
    with suppress(Rejected):
        return all(premises.refutes(live & ~logic.clashes(candidate)) for candidate in bits(false))
    return False


def false_in_trace(run: Run) -> Iterator[str]:
    """The same for each step, and for the short walkthrough, which retells them on other candidates."""
    for text, before, deduction in _tellings(run) if run._end else ():
        claims = false_claims(board_of(run.puzzle.model()), text, before, deduction)
        yield from (f"{claim!r} is not true of the candidates: {text}" for claim in claims)


def _tellings(run: Run) -> Iterator[tuple[str, int, Deduction]]:
    board = board_of(run.puzzle.model())
    yield from ((move_text(board, move), move.candidates, move.deduction) for move in run._moves)
    for passage in passages(board, Walkthrough(run).moves, short=True):
        for text, moves in zip([passage.text] if passage.inferences else passage.lines, passage.by_line, strict=True):
            whole = moves[0].deduction._replace(
                removed=union(move.deduction.removed for move in moves),
                placed=union(move.deduction.placed for move in moves),
                cites=[cited for move in moves for cited in move.deduction.cites],
            )
            yield _one_by_one(text) if passage.folded else text, moves[0].candidates, whole


def _one_by_one(singles: str) -> str:
    """A run of singles with a claim for each cell: "r1c1, r2c4 = 5" as "r1c1 = 5; r2c4 = 5"."""
    return re.sub(r"(r\d+c\d+), (?=(?:r\d+c\d+, )*r\d+c\d+ (= \d+))", r"\1 \2; ", singles)
