"""Steps made of trials. One that asks the reader for too many cases is a what-if."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from operator import and_
from typing import NamedTuple

from deduce.plugin import Case, Deduction, State, Words, bits, look_ahead, technique, union

from .cycles import FIT, MOST_CASES, UNEVEN, WHAT_IF, briefly, by_cases, cycles_of
from .relations import Frame, Run
from .shift import has_shift, with_theorem
from .trial_words import left, opening, say_trials, sentences
from .trials import MOST_CLUES, Bench, Key, Trial, runs_of

#: No step on a digit is looked for past this difficulty once every digit left is known to be possible.
_LONG_SEARCHES = 5.4


class Finding(NamedTuple):
    """Trials, and the candidates that no frame left standing in them has."""

    run: Run
    key: Key
    trials: Sequence[Trial]
    lost: int
    #: That of the hardest part that stands by itself.
    load: int

    @property
    def plain(self) -> bool:
        return len(self.trials) == 1 or (self.load <= MOST_CASES and _few_clues(self.key, self.trials))

    def step(self, state: State, difficulty: float) -> Deduction:
        run, key, model = self.run, self.key, state.model
        objections = [objection for trial in self.trials for objection in trial.objections]
        clues = dict.fromkeys([*filter(None, [key.clue]), *(clue for o in objections for clue in o.clues)])
        looks_at = model.scope(run.steering if key.clue or key.digit else [*run.steering, key.cell])
        looks_at |= union(objection.absent for objection in objections)
        broken = any(not state.candidates & model.masks[unknown] & ~self.lost for unknown in run.steering)
        removed, placed = (0, 0) if broken else state.outcome(self.lost)
        say, split = partial(say_trials, run, key, self.trials), (*run.steering, key.cell)
        return Deduction(difficulty, say, (run, *clues), removed, placed, broken, split=split, looks_at=looks_at)


def _load(trials: Sequence[Trial]) -> int:
    return sum(trial.load for trial in trials)


def _few_clues(key: Key, trials: Sequence[Trial]) -> bool:
    objections = (objection for trial in trials for objection in trial.frames.values())
    return len(key.cited | {objection.clues for objection in objections if objection and objection.clues}) <= MOST_CLUES


def _refutations(state: State, run: Run, key: Key, trials: Sequence[Trial]) -> Iterator[Finding]:
    """For k and for m, the value that is the easiest to rule out, with any that are no harder while few are told."""
    doubtful = [index for index, unknown in enumerate(run.steering) if state.values(unknown)[1:]]
    for index in doubtful or [0]:
        unknown = run.steering[index]
        groups = {value: [t for t in trials if t.steps[index] == value] for value in state.values(unknown)}
        loads = {value: _load(group) for value, group in groups.items() if not any(t.standing for t in group)}
        if loads:
            least, lost, told = min(loads.values()), 0, list[Trial]()
            for value in (value for value, load in loads.items() if load == least):
                more = [*told, *groups[value]]
                if not told or (_load(more) <= MOST_CASES and _few_clues(key, more)):
                    lost, told = lost | state.model.only(unknown, [value]), more
            yield Finding(run, key, told, lost, least)


def _sweep(state: State, run: Run, key: Key, trials: Sequence[Trial]) -> Finding:
    """The digits that no standing frame has. If only one stands, one digit is enough for `cycle-fill`."""
    standing = [frame for trial in trials for frame in trial.standing]
    lost = state.candidates & run.scope & ~union(map(run.mask, standing))
    first = lost & state.model.masks[key.cell] if len(standing) == 1 else 0
    return Finding(run, key, trials, first or lost, _load(trials))


def _digit(state: State, bench: Bench, candidate: int) -> Finding:
    """One digit of one cell, and any others that are in the very same frames."""
    run, key = bench.run, Key(state.model.variable_of[candidate], digit=state.model.value_of[candidate])
    trials = bench.trials(key)
    frames = [run.starting(trial.steps, key.cell, key.digit) for trial in trials]
    lost = reduce(and_, map(run.mask, frames), state.candidates & state.model.cell_candidates)
    return Finding(run, key, trials, 0 if any(trial.standing for trial in trials) else lost, _load(trials))


def finding(state: State, run: Run) -> Finding | None:
    """The easiest way to rule out a value of k or m; or else to rule out the digits that no frame has."""
    if UNEVEN in state.values(run.cycles.k):
        return None
    bench = Bench(state, run)
    anchor, *others = bench.keys()
    by_key = {anchor: bench.trials(anchor)}
    if not (lost := _sweep(state, run, anchor, by_key[anchor]).lost):
        return None
    by_key |= {key: bench.trials(key) for key in others}
    found = [each for key, trials in by_key.items() for each in _refutations(state, run, key, trials)]
    if not found:
        found = [_sweep(state, run, key, bench.trials(key, together=True)) for key in by_key]
        if not any(each.plain for each in found) and lost.bit_count() <= MOST_CASES:
            found += [each for candidate in bits(lost) if (each := _digit(state, bench, candidate)).plain]
    useful = (each for each in found if each.lost)
    return min(useful, key=lambda each: (not each.plain, each.load, -each.lost.bit_count()), default=None)


def _on_the_grid(state: State) -> Finding | None:
    return finding(state, *runs_of(state, "grid"))


def accepted(state: State, run: Run, frame: Frame) -> bool:
    """Whether a frame's grid meets the definition of every rule."""
    filled = state.fork()
    filled.change(0, run.mask(frame) & state.model.cell_candidates)
    return look_ahead(filled, [])[0] == "solved"


def _all_possible(state: State) -> bool:
    """Whether every digit left is in a grid that meets all the rules."""
    (run,) = runs_of(state, "grid")
    doubtful = state.candidates & run.scope
    for frame in run.frames(state.candidates):
        if run.mask(frame) & doubtful and accepted(state, run, frame):
            doubtful &= ~run.mask(frame)
    return not doubtful


@technique("cycle-fit", FIT, applies=has_shift)
def cycle_fit(state: State) -> Iterator[Deduction | float]:
    """Both steps and one digit fix the grid, so a few cases can be tried against the clues.

    The solution is one of the cases, and it meets the cited clues.
    """
    found = state.view(_on_the_grid)
    if found and found.plain:
        yield found.step(state, with_theorem(state, by_cases(FIT, found.load)))
    elif not found and UNEVEN not in state.values(cycles_of(state.model).k):
        yield _LONG_SEARCHES
        if _all_possible(state):
            # No step rests on this: it only spares searches that could find nothing.
            state.attain(state.candidates)


def _case(state: State, found: Finding, index: int, value: int) -> tuple[Case, list[Trial]]:
    """Suppose a value of k or m, rule out the other's values one by one, and see what those that stand allow."""
    run, model = found.run, state.model
    supposed, inside = model.candidate(run.steering[index], value), state.fork()
    inside.change(state.board.strikes[supposed], 0)
    trials = [trial for trial in found.trials if trial.steps[index] == value]
    parts = [([t], model.only(run.steering[1 - index], [t.steps[1 - index]])) for t in trials if not t.standing]
    if standing := [trial for trial in trials if trial.standing]:
        parts.append((standing, found.lost))
    steps = []
    for some, lost in parts:
        steps.append(found._replace(trials=some, lost=lost).step(inside, by_cases(FIT, _load(some))))
        inside.apply(steps[-1])
    return Case(supposed, tuple(steps)), trials


def _say_cases(found: Finding, cases: Sequence[tuple[Case, list[Trial]]], w: Words) -> str:
    run, key = found.run, found.key
    lines = [opening(run, key, w)]
    for case, trials in cases:
        inside = Words(w.board, w.candidates & ~w.board.strikes[case.supposed], w.known)
        lines += [f"Suppose {w.one_of(1 << case.supposed)}.", *sentences(run, key, trials, inside)]
        lines += [left(run, key, trials, inside)] * any(trial.standing for trial in trials)
    return "\n".join([*lines, f"So {briefly(w)}."])


@technique("cycle-what-if", WHAT_IF, "Cycle what-if", applies=has_shift, what_if=True)
def cycle_what_if(state: State) -> Iterator[Deduction]:
    """Suppose a step, and try every grid that it gives against the clues.

    A value goes if all of its grids fail, and a digit if it is in none that stands under any value.
    """
    found = state.view(_on_the_grid)
    if found is None or found.plain:
        return
    model, steering = state.model, found.run.steering
    refuted = found.lost & model.scope(steering)
    tried = refuted or next(state.candidates & model.masks[v] for v in steering if state.values(v)[1:])
    unknown = model.variable_of[bits(tried)[0]]
    cases = [_case(state, found, steering.index(unknown), value) for value in model.values_in(tried, unknown)]
    whole = found.step(state, WHAT_IF)
    cites = () if refuted else (state.board.has_value[unknown],)
    yield whole._replace(say=partial(_say_cases, found, cases), cites=cites, split=(), cases=[c for c, _ in cases])
