"""Arguments about the shift between lines. They need no arithmetic on digits, so they hold for any cycle."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from deduce.plugin import Board, Deduction, Model, State, Words, capital, listed, technique, union

from .cycles import NOUNS, SHIFT, THEOREM, UNEVEN, Cycles, cycles_of, has_cycle, lines, multiple_of_k
from .relations import Copy, Lap

#: Just after the window rule has had its say.
_COMMUTING = THEOREM + 0.01


def has_shift(model: Model) -> bool:
    return has_cycle(model) and cycles_of(model).rigid


def with_theorem(state: State, difficulty: float) -> float:
    """A step that is the first to use the shift must also show that there is one. `commuting-cycles` goes before it."""
    first = len(state.values(cycles_of(state.model).shift)) == state.model.size
    return max(difficulty, _COMMUTING + 0.01) if first else difficulty


def _say_laps(cycles: Cycles, laps: Sequence[Lap], w: Words) -> str:
    left, parts = w.candidates & w.model.masks[cycles.shift], []
    for lap in laps:
        ways = w.ways(lap, left)
        assert ways
        gone, left = w.model.values_in(left & ~ways.support, cycles.shift), ways.support
        if gone:
            demand = f"a {NOUNS[lap.direction]} (step {cycles.step_name(lap.direction)}) {lap.reason}"
            parts.append(f"{demand}, which rules out {w.choice(cycles.shift, gone, 'and')}")
    ending = f"So {w.result()}." if left else "No value of m is left."
    return f"{cycles.introduction(w)}{capital('; '.join(parts))}. {ending}"


@technique("commuting-cycles", _COMMUTING, applies=has_shift)
def commuting_cycles(state: State) -> Iterator[Deduction]:
    """With cycles in two directions, each line is the last one, shifted.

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
        step = Deduction(_COMMUTING, partial(_say_laps, cycles, laps), laps, removed, contradiction=not left)
        middle = len(cycles.grid.cells) // 2
        through = [line for lap in laps for line in lines(cycles.grid, lap.direction) if middle in line]
        yield step._replace(pictured=through)


def _say_clash(cycles: Cycles, shift: int, pair: tuple[int, int], w: Words) -> str:
    (row, column), (far_row, far_column) = map(cycles.grid.position, pair)
    move = f"going from {w.name(pair[0])} to {w.name(pair[1])} adds {cycles.terms(far_row - row, far_column - column)}"
    if cycles.position(pair[0], shift) != cycles.position(pair[1], shift):
        clash = f"not 0, yet both are {w.options(pair[0])}"
    elif group := w.board.shared_group(*pair):
        clash = f"0, and repeats a digit in {group.name}"
    else:
        clash = f"0, yet {listed(map(w.holding, pair))}"
    ending = f"So {w.result()}" if w.removed else "No value of m is left"
    return f"{cycles.introduction(w)}{capital(move)}. With m = {multiple_of_k(shift)} that is {clash}. {ending}."


def _places(cycles: Cycles, shift: int) -> list[list[int]]:
    """The cells at each position in the cycle."""
    places: dict[int, list[int]] = {}
    for cell in cycles.grid.cells:
        places.setdefault(cycles.position(cell, shift), []).append(cell)
    return list(places.values())


def _repeats(board: Board) -> dict[int, tuple[int, int]]:
    """By shift, the nearest two cells that it makes equal though they see each other."""
    cycles, found = cycles_of(board.model), {}

    def distance(pair: tuple[int, int]) -> int:
        gaps = (abs(a - b) for a, b in zip(*map(cycles.grid.position, pair), strict=True))
        return sum(min(gap, board.size - gap) for gap in gaps)

    for shift in range(board.size):
        pairs = [pair for cells in _places(cycles, shift) for pair in combinations(cells, 2) if board.sees(*pair)]
        if pairs:
            found[shift] = min(pairs, key=distance)
    return found


def _misfit(state: State, cycles: Cycles, shift: int) -> tuple[int, int] | None:
    """Two cells that this shift makes equal and that cannot be, or makes different and that are equal."""
    digits = [union(1 << digit for digit in state.values(cell)) for cell in state.model.grid.cells]
    clashes = [
        (a, b) for cells in _places(cycles, shift) for a, b in combinations(cells, 2) if not digits[a] & digits[b]
    ]
    placed = [(cell, digit) for cell, digit in enumerate(state.digits()) if digit]
    clashes += [
        (a, b)
        for (a, digit), (b, other) in combinations(placed, 2)
        if digit == other and cycles.position(a, shift) != cycles.position(b, shift)
    ]
    # Givens need no earlier step.
    return max(clashes, key=lambda pair: (state.givens & state.model.scope(pair)).bit_count(), default=None)


@technique("cycle-shift", SHIFT, applies=has_shift)
def cycle_shift(state: State) -> Iterator[Deduction]:
    """The shift says which cells hold the same digit.

    Cells at one position in the cycle are equal, and cells at different positions differ.
    """
    model, cycles = state.model, cycles_of(state.model)
    shifts, repeats = state.values(cycles.shift), state.board.table(_repeats)
    for shift in sorted(shifts, key=lambda shift: shift not in repeats):
        if pair := repeats.get(shift) or _misfit(state, cycles, shift):
            copies = [c for c in state.board.relations_at[cycles.shift] if isinstance(c, Copy) and c.cell in pair]
            removed = model.only(cycles.shift, [shift]) if shifts[1:] else 0
            say, split = partial(_say_clash, cycles, shift, pair), (cycles.shift, pair[0])
            looks_at = model.scope([cycles.shift] if shift in repeats else [cycles.shift, *pair])
            difficulty = with_theorem(state, SHIFT)
            step = Deduction(difficulty, say, copies, removed, 0, not removed, split=split, looks_at=looks_at)
            group = state.board.shared_group(*pair)
            yield step._replace(pictured=[pair, group.variables] if group else [pair])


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
            step = step._replace(looks_at=model.scope([cycles.shift, *cells]), pictured=[cells])
            steps.append((len(common), step))
    yield from (step for _, step in sorted(steps, key=lambda entry: entry[0]))
