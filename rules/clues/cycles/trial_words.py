"""Words for trials: a sentence for each, with every frame and what it goes against."""

from collections.abc import Sequence

from deduce.plugin import Relation, Sum, Words, counted, listed

from .cycles import briefly, multiple_of_k
from .relations import Frame, Run
from .trials import Key, Objection, Trial, adds_up, total


def _reading(w: Words, clue: Relation, live: int) -> str:
    """A clue's cells in a frame, with the value that they give its unknown."""
    model = w.model
    cells = [variable for variable in clue.variables if variable < model.cell_count]
    group = w.board.shared_group(*cells) if len(cells) == model.size else None
    digits = "-".join(str(model.values_in(live, cell)[0]) for cell in cells)
    ways = w.ways(clue, live | clue.scope & ~model.cell_candidates)
    unknowns = [v for v in clue.variables if v not in cells and ways and ways.support]
    values = listed(w.holding(v, model.values_in(ways.support, v)) for v in unknowns if ways)
    name = group.name if group and not group.rule else "-".join(map(w.name, cells))
    return f"{name} would be {digits}{f' ({values})' if values else ''}"


def _objection(w: Words, run: Run, frame: Frame, objection: Objection, name_it: bool) -> str:
    model = w.model
    if not objection.clues:
        (cell,) = model.variables_in(objection.absent)
        instead = f"not {w.options(cell)}" if w.is_placed(cell) else "which is ruled out"
        return f"{w.name(cell)} would be {run.digit(frame, cell)}, {instead}"
    drawn = [clue for clue in objection.clues if clue.scope & model.cell_candidates]
    readings = listed(dict.fromkeys(_reading(w, clue, run.mask(frame)) for clue in drawn))
    known = listed(map(w.holding, model.variables_in(objection.absent & ~w.candidates)))
    return readings + f", against {objection.clues[-1].name}" * name_it + f", as {known}" * bool(known)


def _times_x(clue: Relation) -> str:
    assert isinstance(clue, Sum)
    times = sum(clue.weights.values())
    return "x" if times == 1 else f"{times}x".replace("-", "−")


def opening(run: Run, key: Key, w: Words) -> str:
    """What fixes the frame."""
    cycles, name = run.cycles, w.name(key.cell)
    steps = ("k and m" if run.steering[1:] else "k") + (
        " would fix" if key.digit else " fix" if run.steering[1:] else " fixes"
    )
    start = f"From {w.holding(key.cell)}" if len(w.values(key.cell)) == 1 else f"From the digit in {name}"
    if key.clue:
        start = f"From the digit x in {name}"
    elif key.digit:
        start = f"If {name} were {key.digit}"
    text = f"{cycles.introduction(w) if run.steering[1:] else ''}{start}, {steps} {run.noun}."
    if isinstance(key.clue, Sum) and adds_up(key.clue):
        terms = run.terms(key.cell, key.clue.weights, _times_x(key.clue))
        text += f" For {key.clue.name}, {terms} ≡ {key.clue.total} (mod {cycles.size})."
    return text


def _remainder(run: Run, key: Key, trial: Trial) -> int:
    """What the multiple of x must be for a sum to come right."""
    assert key.clue
    return -total(key.clue, run, run.starting(trial.steps, key.cell, run.cycles.size)) % run.cycles.size


def _starts(run: Run, key: Key, clue: Relation, trial: Trial) -> str:
    """What a clue leaves for x."""
    size, digits = run.cycles.size, listed((run.digit(frame, key.cell) for frame in trial.frames), "or")
    if adds_up(clue):
        return f"{_times_x(clue)} ≡ {_remainder(run, key, trial)}, so x is {digits}"
    gaps = (run.digit(run.starting(trial.steps, key.cell, size), cell) % size for cell in clue.variables)
    pattern = ", ".join(f"x+{gap}" if gap else "x" for gap in gaps)
    return f"{clue.name} reads {pattern}, and {f'x must be {digits}' if digits else 'no x suits it'}"


def _outcome(w: Words, run: Run, key: Key, trial: Trial, name_clues: bool) -> str:
    if trial.objection:
        (demand,) = trial.objection.clues
        known = listed(map(w.holding, w.model.variables_in(trial.objection.absent)))
        return f"{demand.name} fails, as {demand.reason}{f' and {known}' if known else ''}"
    name = "x" if key.clue else w.name(key.cell)
    failures = "; ".join(
        f"if {name} = {run.digit(frame, key.cell)}, " * (len(trial.frames) > 1)
        + _objection(w, run, frame, objection, name_clues)
        for frame, objection in trial.frames.items()
        if objection
    )
    return ": ".join(filter(None, (_starts(run, key, key.clue, trial) if key.clue else "", failures)))


def sentences(run: Run, key: Key, trials: Sequence[Trial], w: Words) -> list[str]:
    """A sentence for each trial that rules something out. Values of k that fail alike share one."""
    objections = [objection for trial in trials for objection in trial.objections]
    first = objections[0] if objections else Objection()
    common = first.clues if objections[1:] and not first.absent and set(objections) == {first} else ()
    common = () if any(trial.objection for trial in trials) else common
    alike: dict[tuple[Frame, str | None], list[Trial]] = {}
    for trial in sorted(trials, key=lambda trial: trial.steps[::-1]):
        insoluble = key.clue and adds_up(key.clue) and not trial.frames and not trial.objection
        alike.setdefault((trial.steps[1:], None if insoluble else _outcome(w, run, key, trial, not common)), []).append(
            trial
        )
    told = []
    for (shift, outcome), some in alike.items():
        if key.clue and outcome is None:
            remainders = [_remainder(run, key, trial) for trial in some]
            needed = listed(remainders if len(set(remainders)) > 1 else remainders[:1], "or")
            outcome = f"{_times_x(key.clue)} ≡ {needed}, which no x gives"
        steps = listed((run.cycles.signed(trial.steps[0]) for trial in some), "or")
        choices = [f"k = {steps}", *(f"m = {multiple_of_k(m)}" for m in shift)]
        doubtful = [choice for choice, unknown in zip(choices, run.steering, strict=True) if w.values(unknown)[1:]]
        told += [f"With {listed(doubtful or choices)}, {outcome}."] * bool(outcome)
    return told + [f"Each of these readings goes against {clue.name}." for clue in common[-1:]]


def left(run: Run, key: Key, trials: Sequence[Trial], w: Words) -> str:
    """The frames that stand, by what each chooses."""
    frames = [frame for trial in trials for frame in trial.standing]
    which = "; ".join(run.told(w, frame, key.cell) for frame in frames)
    return f"That leaves {counted(len(frames), 'way')} to fill it{f' ({which})' if frames[1:] and which else ''}."


def say_trials(run: Run, key: Key, trials: Sequence[Trial], w: Words) -> str:
    parts = [opening(run, key, w), *sentences(run, key, trials, w)]
    if any(trial.standing for trial in trials):
        parts.append(left(run, key, trials, w))
    if key.digit and (others := w.lost & ~w.model.masks[key.cell]):
        parts.append(f"The cases are the same if {w.one_of(others)}.")
    return " ".join([*parts, f"So {briefly(w)}." if w.lost else "That leaves no way to fill it."])
