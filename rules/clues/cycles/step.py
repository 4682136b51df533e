"""Holds each value of an even cycle's step against the clues on a few lines."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from deduce.plugin import Deduction, Relation, State, Words, listed, technique, union

from .cycles import NOUNS, STEP, UNEVEN, Cycles, by_cases, cycles_of, has_cycle
from .fit import finding
from .relations import Run
from .trials import Clues, WaysOf, clue_groups, runs_of, settle

_MOST_LINES = 3


def _along(ways_of: WaysOf, run: Run, clue: Relation, k: int, live: int) -> int:
    """The clue's candidates that some line with this step allows."""
    lines = (run.mask((k, start)) for start in run.cycles.grid.digits)
    found = (ways_of(clue, live & ~run.scope | line) for line in lines if line & live == line)
    return union(ways.support if ways else clue.scope for ways in found)


def _with_step(ways_of: WaysOf, homes: dict[Relation, Run], clues: Clues, k: int, live: int) -> int:
    for clue, run in homes.items():
        support = _along(ways_of, run, clue, k, live)
        live = live & (support | ~clue.scope) if support else 0
    return settle(ways_of, tuple(clue for clue in clues if clue not in homes), live)


def _outcome(w: Words, homes: dict[Relation, Run], k: int, live: int) -> str:
    """What one step makes of the clues."""
    model = w.model
    supports = {clue: _along(w.ways, run, clue, k, live) for clue, run in homes.items()}
    if failed := next((clue for clue, support in supports.items() if not support), None):
        return f"no start suits {failed.name}"
    values: dict[str, list[int]] = {}
    for unknown in model.variables_in(union(clue.scope for clue in homes) & ~model.cell_candidates):
        left = (set(model.values_in(s, unknown)) for clue, s in supports.items() if unknown in clue.variables)
        values.setdefault(listed(sorted(set.intersection(*left)), "or") or "nothing", []).append(unknown)
    return listed(f"{w.names(names)} can be {options}" for options, names in values.items())


def _say_lines(cycles: Cycles, homes: dict[Relation, Run], clues: Clues, looks_at: int, w: Words) -> str:
    model, kept = w.model, w.candidates & ~w.removed
    outcomes: dict[str, list[int]] = {}
    for k in w.values(cycles.k):
        outcomes.setdefault(_outcome(w, homes, k, model.everything & (w.candidates | ~looks_at)), []).append(k)
    cases = "; ".join(f"with k = {cycles.shown(steps)}, {outcome}" for outcome, steps in outcomes.items() if outcome)
    known = listed(map(w.holding, model.variables_in(looks_at & ~model.masks[cycles.k] & ~w.candidates)))
    demands = [clue.rule.sentence for clue in clues if clue not in homes and clue.rule]
    results: dict[str, list[int]] = {}
    for unknown in model.variables_in(w.removed & ~model.masks[cycles.k]):
        results.setdefault(listed(model.values_in(kept, unknown), "or"), []).append(unknown)
    parts = [f"{w.names(names)} {'are' if names[1:] else 'is'} {options}" for options, names in results.items()]
    ending = ", and ".join([f"k = {cycles.told(model.values_in(kept, cycles.k))}", *parts])
    opening = f"Write out a {NOUNS[cycles.base]} from each start{f' that has {known}' if known else ''}"
    return " ".join([f"{opening}: {cases}.", *demands, f"So {ending if w.removed else 'no step is left'}."])


def _barren(state: State) -> set[tuple[Clues, int]]:
    """The clues that ruled out no step, each with the candidates that it looked at."""
    return set()


def _on_lines(state: State, homes: dict[Relation, Run], clues: Clues, looks_at: int) -> Deduction | None:
    model, cycles = state.model, cycles_of(state.model)
    steps, live = state.values(cycles.k), model.everything & (state.candidates | ~looks_at)
    if (clues, live) in state.cache(_barren):
        return None
    left = {k: _with_step(state.ways_within, homes, clues, k, live) for k in steps}
    if all(left.values()):
        state.cache(_barren).add((clues, live))
        return None
    kept = union(rest & ~model.masks[cycles.k] | model.only(cycles.k, [k]) for k, rest in left.items() if rest)
    removed = state.candidates & ~kept & ~model.cell_candidates if kept else 0
    lines = list(dict.fromkeys(homes.values()))
    # A step and its opposite give one cycle, read either way. Each is written out, and then read for each line.
    difficulty = by_cases(STEP, len({min(k, cycles.size - k) for k in steps}) + len(lines))
    say, split = partial(_say_lines, cycles, homes, clues, looks_at), [cycles.k, *(run.cells[0] for run in lines)]
    return Deduction(difficulty, say, (*lines, *clues), removed, 0, not kept, split=split, looks_at=looks_at)


def _steps(state: State) -> list[Deduction]:
    model, cycles = state.model, cycles_of(state.model)
    if UNEVEN in state.values(cycles.k):
        return []
    runs, found = runs_of(state, "line"), []
    for clues in state.board.table(clue_groups):
        drawn = [(clue, clue.scope & model.cell_candidates) for clue in clues if clue.scope & model.cell_candidates]
        homes = {clue: run for clue, cells in drawn for run in runs if not cells & ~run.scope}
        if 0 < len(homes) == len(drawn) <= _MOST_LINES:
            step = _on_lines(state, homes, clues, model.masks[cycles.k])
            if step is None and not cycles.rigid:
                anchors = [cell for run in homes.values() if state.placed & model.masks[cell := run.anchor(state)]]
                unknowns = union(clue.scope for clue in clues) & ~model.cell_candidates
                step = _on_lines(state, homes, clues, model.scope([cycles.k, *anchors]) | unknowns)
            found += [step] if step else []
    # With a shift, `cycle-fit` tries all the lines at once.
    for run in () if cycles.rigid else runs:
        if (each := finding(state, run)) and each.plain:
            found.append(each.step(state, by_cases(STEP, each.load)))
    return sorted(found, key=lambda step: step.difficulty)


@technique("cycle-step", STEP, applies=has_cycle)
def cycle_step(state: State) -> Iterator[Deduction]:
    """A step and a first digit fix a line, which must suit its clues.

    The solution's lines are among those written out, and it meets the cited clues with one value of each unknown.
    """
    yield from state.view(_steps)
