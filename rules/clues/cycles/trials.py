"""Holds each value of an even cycle's step against the clues on a few lines."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from deduce.plugin import Deduction, Model, Relation, State, Ways, Words, listed, technique, union

from .cycles import CYCLE, NOUNS, UNEVEN, WHOLE, Cycles, cycles_of, has_cycle
from .incongruent_neighbours import INCONGRUENT
from .relations import Run
from .window_congruence import EQUAL_STEPS, WINDOW

MOST_CLUES, _MOST_LINES = 4, 3
Clues = tuple[Relation, ...]
WaysOf = Callable[[Relation, int], Ways | None]


def clue_groups(model: Model) -> list[Clues]:
    """The other rules' relations: those that share an unknown together, and then each alone."""
    own = (CYCLE, EQUAL_STEPS, WINDOW, INCONGRUENT)
    clues = [relation for relation in model.relations if relation.variables and relation.technique not in own]
    joined: list[Clues] = []
    for clue in clues:
        unknowns = clue.scope & ~model.cell_candidates
        if unknowns:
            met = [group for group in joined if any(other.scope & unknowns for other in group)]
            joined = [group for group in joined if group not in met] + [(*sum(met, ()), clue)]
    return [group for group in joined if 1 < len(group) <= MOST_CLUES] + [(clue,) for clue in clues]


def settle(ways_of: WaysOf, clues: Clues, live: int) -> int:
    """The candidates that these clues leave one another; 0 if one cannot be met."""
    before = -1
    while live and live != before:
        before = live
        for clue in clues:
            ways = ways_of(clue, live)
            if ways:
                live = live & (ways.support | ~clue.scope) if ways.support else 0
    return live


def runs_of(state: State, tag: str) -> list[Run]:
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
    return settle(ways_of, tuple(clue for clue in clues if clue not in homes), live)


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
    opening = f"Write out a {NOUNS[cycles.base]} with each step{'' if known else ', from the digits that it has,'}"
    kinds = dict.fromkeys(clue.rule.type.replace("-", " ") for clue in homes if clue.rule and unknowns)
    opening = f"{opening} and read its {listed(kinds)}" if kinds else opening.rstrip(",")
    kept = w.candidates & ~w.removed
    results: dict[str, list[int]] = {}
    for unknown in model.variables_in(w.removed & ~model.masks[cycles.k]):
        results.setdefault(listed(model.values_in(kept, unknown), "or"), []).append(unknown)
    parts = [f"{w.names(names)} {'are' if names[1:] else 'is'} {options}" for options, names in results.items()]
    ending = ", ".join([f"k = {cycles.told(model.values_in(kept, cycles.k))}", *parts])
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
    runs = runs_of(state, "line")
    for known, clues in product((model.cell_candidates, 0), clue_groups(model)):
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
