"""Arguments about the shift between lines. They need no arithmetic on digits, so they hold for any cycle."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from deduce.plugin import DIRECTIONS, Deduction, Model, State, Words, capital, listed, technique, union

from .cycles import NOUNS, UNEVEN, WHOLE, Cycles, cycles_of, has_cycle, multiple_of_k
from .relations import Copy, Lap


def has_shift(model: Model) -> bool:
    return has_cycle(model) and cycles_of(model).rigid


def _step_name(cycles: Cycles, direction: str) -> str:
    """A direction's step in terms of k and m: "k − m"."""
    of_k = cycles.moves(*DIRECTIONS[direction], 0)
    of_m = cycles.moves(*DIRECTIONS[direction], 1) - of_k
    signed = [((times + 2) % cycles.size - 2, symbol) for times, symbol in ((of_k, "k"), (of_m, "m"))]
    terms = [f"{'−' if times < 0 else '+'} {abs(times) if abs(times) > 1 else ''}{s}" for times, s in signed if times]
    return " ".join(sorted(terms, key=lambda term: term[0] != "+")).removeprefix("+ ")


def _say_laps(cycles: Cycles, laps: Sequence[Lap], w: Words) -> str:
    left, parts = w.candidates & w.model.masks[cycles.shift], []
    for lap in laps:
        ways = w.ways(lap, left)
        assert ways
        gone, left = w.model.values_in(left & ~ways.support, cycles.shift), ways.support
        if gone:
            demand = f"a {NOUNS[lap.direction]} (step {_step_name(cycles, lap.direction)}) {lap.reason}"
            parts.append(f"{demand}, which rules out {w.choice(cycles.shift, gone, 'and')}")
    ending = f"So {w.result()}." if left else "No value of m is left."
    return f"{cycles.introduction(w)}{capital('; '.join(parts))}. {ending}"


@technique("commuting-cycles", WHOLE + 0.01, applies=has_shift)
def commuting_cycles(state: State) -> Iterator[Deduction]:
    """With cycles in two directions, each line is the last one shifted by a fixed amount, and every direction's
    cycle depends on that shift.

    Moves on a torus commute, so the successor maps do; a map that commutes with a full cycle is a power of it.
    """
    cycles = cycles_of(state.model)
    left, laps = state.candidates & state.model.masks[cycles.shift], []
    for lap in state.board.relations_at[cycles.shift]:
        if isinstance(lap, Lap) and (ways := state.ways(lap)) and left & ~ways.support:
            left &= ways.support
            laps.append(lap)
    if laps:
        removed = state.candidates & state.model.masks[cycles.shift] & ~left if left else 0
        yield Deduction(WHOLE + 0.01, partial(_say_laps, cycles, laps), laps, removed, contradiction=not left)


def _say_clash(cycles: Cycles, shift: int, pair: tuple[int, int], w: Words) -> str:
    group, opening = w.board.shared_group(*pair), f"{cycles.introduction(w)}With m = {multiple_of_k(shift)},"
    if cycles.position(pair[0], shift) != cycles.position(pair[1], shift):
        clash = f"are at different places in the cycle, yet both are {w.options(pair[0])}"
    elif group:
        clash = f"would hold the same digit, which repeats in {group.name}"
    else:
        clash = f"would hold the same digit, but {listed(map(w.holding, pair))}"
    return f"{opening} {w.names(pair)} {clash}. {f'So {w.result()}' if w.removed else 'No value of m is left'}."


def _places(cycles: Cycles, shift: int) -> list[list[int]]:
    """The cells at each position in the cycle."""
    places: dict[int, list[int]] = {}
    for cell in cycles.grid.cells:
        places.setdefault(cycles.position(cell, shift), []).append(cell)
    return list(places.values())


def _clash(state: State, cycles: Cycles, shift: int) -> tuple[int, int] | None:
    """Two cells that this shift makes equal and that cannot be, or makes different and that are equal."""
    pairs = [(a, b) for cells in _places(cycles, shift) for a, b in combinations(cells, 2)]
    digits = [union(1 << digit for digit in state.values(cell)) for cell in state.model.grid.cells]
    clashes = [(a, b) for a, b in pairs if state.board.sees(a, b)] or [
        (a, b) for a, b in pairs if not digits[a] & digits[b]
    ]
    placed = [(cell, digit) for cell, digit in enumerate(state.digits()) if digit]
    clashes += [
        (a, b)
        for (a, digit), (b, other) in combinations(placed, 2)
        if digit == other and cycles.position(a, shift) != cycles.position(b, shift)
    ]
    return clashes[0] if clashes else None


@technique("cycle-shift", WHOLE + 0.02, applies=has_shift)
def cycle_shift(state: State) -> Iterator[Deduction]:
    """The shift says which cells hold the same digit. It cannot repeat a digit in a region, or go against the givens.

    Cells at one position in the cycle are equal, and cells at different positions differ.
    """
    model, cycles = state.model, cycles_of(state.model)
    shifts = state.values(cycles.shift)
    for shift in shifts:
        pair = _clash(state, cycles, shift)
        if pair:
            copies = [c for c in state.board.relations_at[cycles.shift] if isinstance(c, Copy) and c.cell in pair]
            last = len(shifts) == 1
            removed = 0 if last else model.only(cycles.shift, [shift])
            say = partial(_say_clash, cycles, shift, pair)
            yield Deduction(WHOLE + 0.02, say, copies, removed, contradiction=last, split=(cycles.shift, pair[0]))


def _say_copies(cycles: Cycles, cells: Sequence[int], w: Words) -> str:
    opening = f"With m = {w.options(cycles.shift)}, {w.names(cells)} are at one place in the cycle, and so are equal"
    common = set.intersection(*(set(w.values(cell)) for cell in cells))
    if not common:
        return f"{opening}. But no digit suits them all."
    source = min(cells, key=lambda cell: (not w.is_placed(cell), len(w.values(cell))))
    if len(w.values(source)) == len(common):
        return f"{opening}: {w.holding(source)}, and so are the rest."
    return f"{opening}. Only {listed(sorted(common), 'or')} suits them all."


@technique("cycle-copy", 1.15, applies=has_shift)
def cycle_copy(state: State) -> Iterator[Deduction]:
    """Once the shift is known, each line is a copy of the first, so cells at one place in the cycle share candidates.

    They hold one digit, which must be a candidate of each.
    """
    model, cycles = state.model, cycles_of(state.model)
    shifts = state.values(cycles.shift)
    # An even cycle is better argued by its step.
    if len(shifts) != 1 or UNEVEN not in state.values(cycles.k):
        return
    steps = []
    for cells in _places(cycles, shifts[0]):
        common = set.intersection(*(set(state.values(cell)) for cell in cells))
        lost = state.candidates & model.scope(cells) & ~union(model.only(cell, common) for cell in cells)
        if lost:
            copies = [c for c in state.board.relations_at[cycles.shift] if isinstance(c, Copy) and c.cell in cells]
            removed, placed = state.outcome(lost) if common else (0, 0)
            step = Deduction(1.15, partial(_say_copies, cycles, cells), copies, removed, placed, not common)
            steps.append((len(common), step))
    yield from (step for _, step in sorted(steps, key=lambda entry: entry[0]))
