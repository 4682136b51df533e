"""Steps that write out one grid: the cheapest that meets the rules, or the only one left."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import Deduction, Model, State, Words, technique

from .cycles import LEAST, MOST_CASES, NOUNS, UNEVEN, WHAT_IF, by_cases, cycles_of, has_cycle
from .fit import accepted
from .relations import Frame, Run
from .shift import has_shift
from .trials import Bench, runs_of

_FILL = 1.1


def _minimises(model: Model) -> bool:
    return has_shift(model) and any(rule.objective for rule in model.rules)


def _rows(run: Run, frame: Frame) -> str:
    cycles, digits = run.cycles, run.digits(frame)
    return ", ".join(cycles.written([digits[cell] for cell in cycles.grid.row(row)]) for row in range(cycles.size))


def _say_least(run: Run, frame: Frame, reached: int, w: Words) -> str:
    return (
        f"The grid with rows {_rows(run, frame)} meets every other rule and costs {reached}, so no dearer one counts:"
        f" {w.result()}."
    )


@technique("least-cycle", LEAST, applies=_minimises, what_if=True)
def least_cycle(state: State) -> Iterator[Deduction]:
    """One grid that meets the other rules at the least cost left rules out all dearer costs.

    The least cost is no more than that of any grid which the other rules accept. The step is rated by how many grids
    must be tried for each that works.
    """
    model, cycles = state.model, cycles_of(state.model)
    rule, name = next((rule, rule.objective) for rule in model.rules if rule.objective)
    cost = model.numbers[name]
    least, *dearer = state.values(cost) or [0]
    if not dearer or UNEVEN in state.values(cycles.k):
        return
    (run,) = runs_of(state, "grid")
    bench = Bench(state, run)
    cheapest = [
        (frame, objection)
        for trial in bench.trials(next(bench.keys()))
        for frame, objection in trial.frames.items()
        if rule.readings(run.digits(frame))[name] == least
    ]
    standing = [frame for frame, objection in cheapest if objection is None]
    if frame := next((frame for frame in standing if accepted(state, run, frame)), None):
        tries = len(cheapest) // len(standing)
        difficulty = by_cases(LEAST, tries) if tries <= MOST_CASES else WHAT_IF
        say = partial(_say_least, run, frame, least)
        yield Deduction(difficulty, say, (), model.only(cost, dearer), witness=run.digits(frame))


def _say_fill(run: Run, frame: Frame, anchor: int, w: Words) -> str:
    cycles = run.cycles
    if not run.steering[1:]:
        line, step = cycles.written(run.digits(frame)), cycles.signed(frame[0])
        return f"From {w.holding(anchor)}, each move along the {NOUNS[cycles.base]} is {step}: {run.noun} is {line}."
    right, down = (
        f"{cycles.step_name(way)} = {cycles.signed(cycles.step(way, *frame[:2]))}" for way in ("right", "down")
    )
    return (
        f"From {w.holding(anchor)}, a move right adds {right} and a move down {down}, mod {cycles.size}. The rows are"
        f" {_rows(run, frame)}."
    )


@technique("cycle-fill", _FILL, applies=has_cycle)
def cycle_fill(state: State) -> Iterator[Deduction]:
    """Known steps give every digit from any one.

    Each cell is a known number of moves along the cycle from that digit.
    """
    model, cycles = state.model, cycles_of(state.model)
    steering = cycles.unknown_steps
    if any(len(state.values(unknown)) != 1 for unknown in steering) or UNEVEN in state.values(cycles.k):
        return
    for run in runs_of(state, "grid" if cycles.rigid else "line"):
        if state.placed & run.scope & model.cell_candidates:
            for frame in run.frames(state.candidates):
                if placed := run.mask(frame) & model.cell_candidates & ~state.placed:
                    anchor = run.anchor(state)
                    say, looks_at = partial(_say_fill, run, frame, anchor), model.scope([*steering, anchor])
                    yield Deduction(_FILL, say, (run,), 0, placed, looks_at=looks_at)
