"""Holds each value of an even cycle's step against a few clues, and fills the grid once one is left."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

from deduce.plugin import Deduction, Model, Relation, State, Ways, Words, capital, listed, technique, union

from .cycles import CYCLE, NOUNS, UNEVEN, WHOLE, Cycles, cycles_of, has_cycle
from .incongruent_neighbours import INCONGRUENT
from .relations import Run
from .shift import has_shift
from .window_congruence import WINDOW

_MOST_CLUES, _MOST_LINES, _MOST_TOLD = 4, 3, 6
Clues = tuple[Relation, ...]
#: A value of k, of the shift, and of the first cell.
Frame = tuple[int, ...]
WaysOf = Callable[[Relation, int], Ways | None]


def _clue_groups(model: Model) -> list[Clues]:
    """The other rules' relations: those that share an unknown together, and then each alone."""
    clues = [r for r in model.relations if r.variables and r.technique not in (CYCLE, WINDOW, INCONGRUENT)]
    joined: list[Clues] = []
    for clue in clues:
        unknowns = clue.scope & ~model.cell_candidates
        if unknowns:
            met = [group for group in joined if any(other.scope & unknowns for other in group)]
            joined = [group for group in joined if group not in met] + [(*sum(met, ()), clue)]
    return [group for group in joined if 1 < len(group) <= _MOST_CLUES] + [(clue,) for clue in clues]


def _settle(ways_of: WaysOf, clues: Clues, live: int) -> int:
    """The candidates that these clues leave one another; 0 if one cannot be met."""
    before = -1
    while live and live != before:
        before = live
        for clue in clues:
            ways = ways_of(clue, live)
            if ways:
                live = live & (ways.support | ~clue.scope) if ways.support else 0
    return live


def _runs(state: State, tag: str) -> list[Run]:
    return [r for r in state.board.relations_at[cycles_of(state.model).k] if isinstance(r, Run) and r.tag == tag]


def _along(ways_of: WaysOf, run: Run, clue: Relation, k: int, live: int) -> int:
    """The clue's candidates that some line with this step allows."""
    lines = (run.mask((k, start)) for start in run.cycles.grid.digits)
    found = (ways_of(clue, live & ~run.scope | line) for line in lines if line & live == line)
    return union(ways.support if ways else clue.scope for ways in found)


def _with_step(ways_of: WaysOf, homes: dict[Relation, Run], clues: Clues, k: int, live: int) -> int:
    for clue, run in homes.items():
        support = _along(ways_of, run, clue, k, live)
        live = live & (support | ~clue.scope) if support else 0
    return _settle(ways_of, tuple(clue for clue in clues if clue not in homes), live)


def _say_lines(cycles: Cycles, homes: dict[Relation, Run], clues: Clues, known: int, w: Words) -> str:
    """Each step with what it makes of the clues. `known` holds the candidates that the argument ignores."""
    model, live = w.model, w.candidates | known
    unknowns = model.variables_in(union(clue.scope for clue in homes) & ~model.cell_candidates)
    outcomes: dict[str, list[int]] = {}
    for k in w.values(cycles.k):
        supports = {clue: _along(w.ways, run, clue, k, live) for clue, run in homes.items()}
        failed = next((clue for clue, support in supports.items() if not support), None)
        values: dict[str, list[int]] = {}
        for unknown in unknowns:
            left = (set(model.values_in(s, unknown)) for clue, s in supports.items() if unknown in clue.variables)
            values.setdefault(listed(sorted(set.intersection(*left)), "or") or "nothing", []).append(unknown)
        made = listed(f"{w.names(names)} can be {options}" for options, names in values.items())
        outcomes.setdefault(f"no start suits {failed.name}" if failed else made, []).append(k)
    cases = "; ".join(f"with k = {cycles.told(ks)}, {outcome}" for outcome, ks in outcomes.items() if outcome)
    demands = listed(clue.rule.sentence.rstrip(".") for clue in clues if clue not in homes and clue.rule)
    opening = f"Write out a {NOUNS[cycles.base]} with each step{'' if known else ', from the digits that it has'}"
    steps, others = model.values_in(w.candidates & ~w.removed, cycles.k), w.removed & ~model.masks[cycles.k]
    ending = "; ".join(filter(None, [f"k = {cycles.told(steps)}", w.concluding(others).result()]))
    ending = ending if w.removed else "no step is left"
    return f"{opening}: {cases}. {f'But {demands}, so' if demands else 'So'} {ending}."


@technique("cycle-step", WHOLE, applies=has_cycle)
def cycle_step(state: State) -> Iterator[Deduction]:
    """With one step k, a line is fixed by its first digit. A step goes if no such line suits the clues on it.

    The solution's lines are among those written out, and it meets the cited clues with one value of each unknown.
    """
    model, cycles = state.model, cycles_of(state.model)
    steps = state.values(cycles.k)
    if UNEVEN in steps:
        return
    runs = _runs(state, "line")
    for known, clues in product((model.cell_candidates, 0), _clue_groups(model)):
        drawn = [(clue, clue.scope & model.cell_candidates) for clue in clues if clue.scope & model.cell_candidates]
        homes = {clue: run for clue, cells in drawn for run in runs if not cells & ~run.scope}
        if not 0 < len(homes) == len(drawn) <= _MOST_LINES:
            continue
        left = {k: _with_step(state.ways_within, homes, clues, k, state.candidates | known) for k in steps}
        kept = union(live & ~model.masks[cycles.k] | model.only(cycles.k, [k]) for k, live in left.items() if live)
        if not all(left.values()):
            lines = list(dict.fromkeys(homes.values()))
            removed = state.candidates & ~kept & ~model.cell_candidates if kept else 0
            say, split = partial(_say_lines, cycles, homes, clues, known), [cycles.k, *(run.cells[0] for run in lines)]
            yield Deduction(WHOLE, say, (*lines, *clues), removed, contradiction=not kept, split=split)


def _frames(run: Run, live: int) -> list[Frame]:
    """Every grid that the steps left allow, whatever the cells' candidates."""
    model = run.cycles.model
    return list(product(*(model.values_in(live, unknown) for unknown in run.steering), model.grid.digits))


def _failure(w: Words, run: Run, groups: Sequence[Clues], frame: Frame) -> tuple[str, str]:
    """What a grid goes against, and how."""
    model, grid = w.model, run.mask(frame) & w.model.cell_candidates
    wrong = model.variables_in(grid & ~w.candidates)
    if wrong:
        cell = min(wrong, key=lambda cell: len(w.values(cell)))
        return "the digits already known", f"puts {run.digit(cell, frame)} in {w.name(cell)}, but {w.holding(cell)}"
    live = w.candidates & ~model.cell_candidates | grid
    for clues in groups:
        if not _settle(w.ways, clues, live):
            shown = [_reading(w, clue, live) for clue in clues if clue.scope & model.cell_candidates]
            return clues[-1].name, f"makes {listed(dict.fromkeys(shown))}, against {clues[-1].name}"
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
    cycles = run.cycles
    lost = w.lost or w.model.everything
    frames = [f for f in _frames(run, w.candidates) if run.digit(anchor, f) in w.values(anchor) and run.mask(f) & lost]
    failures = {frame: _failure(w, run, groups, frame) for frame in frames}
    fixed = len(w.values(anchor)) == 1
    opening = f"{f'From {w.holding(anchor)}' if fixed else f'With a digit for {w.name(anchor)}'}, k and m fix the grid."
    if len(frames) <= _MOST_TOLD:
        cases = []
        for frame, (_, how) in failures.items():
            choice = {cycles.k: frame[0], cycles.shift: frame[1], anchor: run.digit(anchor, frame)}
            open_ones = [f"{w.name(v)} = {w.choice(v, [value])}" for v, value in choice.items() if w.values(v)[1:]]
            cases.append(f"{', '.join(open_ones) or 'that'} {how}")
        text = capital("; ".join(cases))
    else:
        against = listed(dict.fromkeys(what for what, _ in failures.values()), "or")
        text = f"Each of the {len(frames)} grids{' with another value' if w.lost else ''} goes against {against}"
    return f"{opening} {text}. {f'So {w.result()}' if w.lost else 'No grid is left'}."


def _cover(frames: set[Frame], killed: dict[Clues, set[Frame]]) -> list[Clues] | None:
    """A few groups of clues that between them rule out all these grids."""
    chosen: list[Clues] = []
    while frames:
        best = max(killed, key=lambda clues: (len(killed[clues] & frames), -len(clues)), default=None)
        if best is None or not killed[best] & frames or len(chosen) == _MOST_CLUES:
            return None
        chosen.append(best)
        frames = frames - killed[best]
    return chosen


@technique("cycle-fit", WHOLE + 0.03, applies=has_shift)
def cycle_fit(state: State) -> Iterator[Deduction]:
    """The two steps and one digit give the whole grid. A value goes if each grid with it breaks a given or a clue.

    The solution is one of those grids, and it meets the cited clues.
    """
    model, cycles, candidates = state.model, cycles_of(state.model), state.candidates
    if UNEVEN in state.values(cycles.k):
        return
    (run,) = _runs(state, "grid")
    alive = {frame for frame in _frames(run, candidates) if not run.mask(frame) & ~candidates}
    unknowns = candidates & ~model.cell_candidates
    killed = {
        clues: {frame for frame in alive if not _settle(state.ways_within, clues, unknowns | run.mask(frame))}
        for clues in _clue_groups(model)
    }
    anchor = min(model.grid.cells, key=lambda cell: len(state.values(cell)))
    for targets in ((cycles.k, cycles.shift), (anchor,)):
        marks = [model.only(variable, [value]) for variable in targets for value in state.values(variable)]
        covers = (_cover({frame for frame in alive if run.mask(frame) & mark}, killed) for mark in marks)
        groups = min((cover for cover in covers if cover is not None), key=len, default=None)
        if groups is not None:
            kept = union(map(run.mask, alive.difference(*(killed[clues] for clues in groups))))
            removed, placed = state.outcome(candidates & model.scope(targets) & ~kept) if kept else (0, 0)
            cites = (run, *dict.fromkeys(sum(groups, ())))
            say, split = partial(_say_grids, run, groups, anchor), (cycles.k, cycles.shift, anchor)
            yield Deduction(WHOLE + 0.03, say, cites, removed, placed, not kept, split=split)
            return


def _say_fill(run: Run, frame: Frame, w: Words) -> str:
    cycles, size = run.cycles, run.cycles.size
    anchor = min(run.cells, key=lambda cell: (not w.is_placed(cell), len(w.values(cell))))
    right, down = (cycles.signed(cycles.step(direction, *frame[:2])) for direction in ("right", "down"))
    gap = " " if size > 9 else ""
    rows = [gap.join(str(run.digit(cell, frame)) for cell in cycles.grid.row(row)) for row in range(size)]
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
    if len(steps) == len(shifts) == 1 and steps != [UNEVEN] and state.placed:
        (run,) = _runs(state, "grid")
        for frame in _frames(run, state.candidates):
            placed = run.mask(frame) & state.model.cell_candidates & ~state.placed
            if placed and not run.mask(frame) & ~state.candidates:
                yield Deduction(1.1, partial(_say_fill, run, frame), (run,), 0, placed)
