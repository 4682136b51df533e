"""Holds the few grids that an even cycle and its shift allow against the clues, and fills the last one in."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import Deduction, Model, Relation, State, Words, bits, capital, listed, look_ahead, technique, union

from .cycles import UNEVEN, WHOLE, briefly, cycles_of
from .relations import Frame, Run
from .shift import has_shift
from .trials import MOST_CLUES, Clues, clue_groups, runs_of, settle

_MOST_TOLD = 6
#: On a step or one cell's digit; and on any cell, after the grids that are left have had their say.
_ON_FRAME, _ON_CELLS = WHOLE + 0.03, WHOLE + 0.15


def _failure(w: Words, run: Run, groups: Sequence[Clues], frame: Frame) -> tuple[str, str]:
    """What a grid goes against, and how."""
    model, cells = w.model, run.mask(frame) & w.model.cell_candidates
    wrong = model.variables_in(cells & ~w.candidates)
    if wrong:
        cell = min(wrong, key=lambda cell: len(w.values(cell)))
        return "the digits already known", f"puts {run.digits(frame)[cell]} in {w.name(cell)}, but {w.holding(cell)}"
    live = w.candidates & ~run.scope | run.mask(frame)
    for clues in groups:
        if not settle(w.ways, clues, live):
            shown = listed(dict.fromkeys(_reading(w, c, live) for c in clues if c.scope & model.cell_candidates))
            return clues[-1].name, f"{f'makes {shown},' if shown else 'goes'} against {clues[-1].name}"
    return "", ""


def _reading(w: Words, clue: Relation, live: int) -> str:
    """A clue's cells in a full grid, with the value that they give its unknown."""
    model = w.model
    cells = [variable for variable in clue.variables if variable < model.cell_count]
    group = w.board.shared_group(*cells) if len(cells) == model.size else None
    digits = "-".join(str(model.values_in(live, cell)[0]) for cell in cells)
    ways = w.ways(clue, live | clue.scope & ~model.cell_candidates)
    unknowns = [v for v in clue.variables if v not in cells and ways and ways.support]
    values = listed(w.holding(v, model.values_in(ways.support, v)) for v in unknowns if ways)
    return f"{group.name if group else '-'.join(map(w.name, cells))} {digits}{f' ({values})' if values else ''}"


def _say_grids(run: Run, groups: Sequence[Clues], anchor: int, w: Words) -> str:
    lost, digits = w.lost or w.model.everything, w.values(anchor)
    frames = [f for f in run.frames(w.candidates) if run.digits(f)[anchor] in digits and run.mask(f) & lost]
    failures = {frame: _failure(w, run, groups, frame) for frame in frames}
    opening = f"With a digit for {w.name(anchor)}" if digits[1:] else f"From {w.holding(anchor)}"
    if len(frames) <= _MOST_TOLD:
        text = capital("; ".join(f"{run.told(w, f, anchor) or 'that'} {how}" for f, (_, how) in failures.items()))
    else:
        against = listed(dict.fromkeys(what for what, _ in failures.values()), "or")
        text = f"Each of the {len(frames)} grids{' with another value' if w.lost else ''} goes against {against}"
    ending = f"So {briefly(w)}" if w.lost else "No grid is left"
    return f"{run.cycles.introduction(w)}{opening}, k and m fix the grid. {text}. {ending}."


def _cover(frames: set[Frame], killed: dict[Clues, set[Frame]]) -> list[Clues] | None:
    """A few groups of clues that between them rule out all these grids."""
    chosen: list[Clues] = []
    while frames:
        best = max(killed, key=lambda clues: (len(killed[clues] & frames), -len(clues)), default=None)
        if best is None or not killed[best] & frames or len(chosen) == MOST_CLUES:
            return None
        chosen.append(best)
        frames = frames - killed[best]
    return chosen


def _killed(state: State, run: Run, alive: set[Frame]) -> dict[Clues, set[Frame]]:
    """By group of clues, the grids that break it. What a rule demands of k and m together counts as a clue."""
    demands = [(r,) for r in state.board.relations_at[run.cycles.k] if r.variables == tuple(run.steering)]
    others = state.candidates & ~run.scope
    killed = {
        clues: {frame for frame in alive if not settle(state.ways_within, clues, others | run.mask(frame))}
        for clues in clue_groups(state.model) + demands
    }
    return {clues: frames for clues, frames in killed.items() if frames}


@technique("cycle-fit", _ON_FRAME, applies=has_shift)
def cycle_fit(state: State) -> Iterator[Deduction | float]:
    """The two steps and one digit give the whole grid. A value goes if each grid with it breaks a given or a clue.

    The solution is one of those grids, and it meets the cited clues.
    """
    model, cycles, candidates = state.model, cycles_of(state.model), state.candidates
    if UNEVEN in state.values(cycles.k):
        return
    (run,) = runs_of(state, "grid")
    alive, anchor = set(run.frames(candidates, fitting=True)), run.anchor(candidates)
    killed = _killed(state, run, alive)
    doomed = candidates & run.scope & ~union(map(run.mask, alive.difference(*killed.values())))
    for targets, difficulty in ((run.steering, _ON_FRAME), ([anchor], _ON_FRAME), (run.cells, _ON_CELLS)):
        yield difficulty
        scope = model.scope(targets)
        covers = (_cover({f for f in alive if run.mask(f) >> mark & 1}, killed) for mark in bits(doomed & scope))
        groups = min((cover for cover in covers if cover is not None), key=len, default=None)
        if groups is not None:
            kept = union(map(run.mask, alive.difference(*(killed[clues] for clues in groups))))
            removed, placed = state.outcome(candidates & scope & ~kept) if kept else (0, 0)
            cites = (run, *dict.fromkeys(sum(groups, ())))
            say, split = partial(_say_grids, run, groups, anchor), (*run.steering, anchor)
            yield Deduction(difficulty, say, cites, removed, placed, not kept, split=split)
            return
    if not doomed:
        # Every digit left is in a grid that meets the clues, so the what-ifs need not look for one to remove.
        state.attain(candidates)


def _minimises(model: Model) -> bool:
    return has_shift(model) and any(rule.objective for rule in model.rules)


def _say_least(run: Run, frame: Frame, cost: int, reached: int, w: Words) -> str:
    choice = run.told(w, frame, run.anchor(w.candidates))
    return (
        f"{run.cycles.introduction(w)}The grid{f' with {choice}' if choice else ''} meets every other rule and costs"
        f" {reached}, so no dearer one counts: {w.result()}."
    )


@technique("least-cycle", WHOLE + 0.08, applies=_minimises, what_if=True)
def least_cycle(state: State) -> Iterator[Deduction]:
    """Write out a grid with the least cost that is left. If it meets every other rule, all dearer costs go.

    The least cost is no more than that of any grid which the other rules accept.
    """
    model, cycles = state.model, cycles_of(state.model)
    rule, name = next((rule, rule.objective) for rule in model.rules if rule.objective)
    cost = model.numbers[name]
    least, *dearer = state.values(cost) or [0]
    if not dearer or UNEVEN in state.values(cycles.k):
        return
    (run,) = runs_of(state, "grid")
    for frame in run.frames(state.candidates, fitting=True):
        if rule.readings(run.digits(frame))[name] == least:
            filled = state.fork()
            filled.change(0, run.mask(frame) & model.cell_candidates)
            if look_ahead(filled, [])[0] == "solved":
                say = partial(_say_least, run, frame, cost, least)
                yield Deduction(WHOLE + 0.08, say, (), model.only(cost, dearer), witness=run.digits(frame))
                return


def _say_fill(run: Run, frame: Frame, w: Words) -> str:
    cycles, size, digits = run.cycles, run.cycles.size, run.digits(frame)
    anchor = min(run.cells, key=lambda cell: (not w.is_placed(cell), len(w.values(cell))))
    right, down = (cycles.signed(cycles.step(direction, *frame[:2])) for direction in ("right", "down"))
    gap = " " if size > 9 else ""
    rows = [gap.join(str(digits[cell]) for cell in cycles.grid.row(row)) for row in range(size)]
    return (
        f"From {w.holding(anchor)}, each move right is {right} and each move down is {down}, mod {size}. The rows are"
        f" {', '.join(rows)}."
    )


@technique("cycle-fill", 1.1, applies=has_shift)
def cycle_fill(state: State) -> Iterator[Deduction]:
    """Once both steps and one digit are known, the cycles fill the grid.

    Each cell is a known number of moves along the cycle from that digit.
    """
    cycles = cycles_of(state.model)
    steps, shifts = state.values(cycles.k), state.values(cycles.shift)
    if len(steps) == len(shifts) == 1 and steps != [UNEVEN] and state.placed & state.model.cell_candidates:
        (run,) = runs_of(state, "grid")
        for frame in run.frames(state.candidates, fitting=True):
            placed = run.mask(frame) & state.model.cell_candidates & ~state.placed
            if placed:
                yield Deduction(1.1, partial(_say_fill, run, frame), (run,), 0, placed)
