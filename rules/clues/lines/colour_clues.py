"""Where a line's colours meet another clue."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Deduction,
    Model,
    Relation,
    State,
    Sum,
    Ways,
    Words,
    about,
    braces,
    listed,
    technique,
    union,
)

from .colour_meetings import MOST_COLOURS, has_colours, open_lines, verdicts
from .colours import Colours

#: The most ways of a clue that are held against the colours, and the most that a sentence lists.
_MOST_WAYS, _MOST_LISTED = 600, 6


def _meetings(state: State) -> dict[Colours, list[Relation]]:
    """By line, the other rules' clues that share two cells or more with it."""
    board, model, found = state.board, state.model, {}
    for line in model.relations:
        if isinstance(line, Colours) and len(line.cells) <= MOST_COLOURS and len(line.classes) <= MOST_COLOURS:
            state.tick()
            found[line] = [
                clue
                for clue in dict.fromkeys(clue for cell in line.colour_of for clue in board.relations_at[cell])
                if not clue.alone and clue.tag != "window" and not clue.scope & ~model.cell_candidates
                if sum(cell in line.colour_of for cell in clue.variables) > 1
            ]
    return found


def _quiet(state: State) -> dict[tuple[Colours, Relation], int]:
    """By line and clue, the candidates with which they gave nothing."""
    return {}


@technique("colours-meet-clue", 2.2, "Colours meet a clue", applies=has_colours)
def colours_meet_clue(state: State) -> Iterator[Deduction | float]:
    """A dot, cage or other clue on a coloured line must match its cells' colours.

    The solution meets the clue in one of its ways, and gives the cells of one colour one class.
    """
    quiet = state.cache(_quiet)
    meetings = [
        (_load(state, clue), line, clue)
        for line, _ in state.view(open_lines)
        for clue in state.cache(_meetings).get(line, ())
        if quiet.get((line, clue)) != state.candidates & (line.scope | clue.scope) and state.open_count(clue) > 1
    ]
    for difficulty, line, clue in sorted(meetings, key=lambda meeting: meeting[0]):
        yield difficulty
        if step := _meeting(line, clue, state):
            yield step
        else:
            quiet[line, clue] = state.candidates & (line.scope | clue.scope)


def _load(state: State, clue: Relation) -> float:
    return round(1.4 + 0.4 * min(state.open_count(clue), 6), 1)


def _meeting(line: Colours, clue: Relation, state: State) -> Deduction | None:
    colourings, ways = state.ways(line), state.ways(clue)
    if not (colourings and ways and ways.count <= _MOST_WAYS and state.open_count(clue) > 1):
        return None
    kept = _matching(state.model, line, colourings, ways)
    free = union(edge[1] for edge in ways.edges if edge[3] < 0)
    left = colourings.within(union(kept) | ~clue.scope).support if kept and not free else 0
    lost = ways.support & ~union(kept) | colourings.support & ~left if left else 0
    if not lost or not _tellable(Words(state.board, state.candidates, state.placed, lost), line, ways, kept):
        return None
    say, again = partial(_say_meeting, line, ways, kept), partial(_meeting, line, clue)
    idea = partial(_idea, line, clue)
    return Deduction(_load(state, clue), say, (line, ways.relation), *state.outcome(lost), again=again, idea=idea)


def _idea(line: Colours, clue: Relation, w: Words) -> str:
    return f"colour {line.name}: {_pattern(w, line, clue)}. Ask what that leaves for {clue.name}."


def _matching(model: Model, line: Colours, colourings: Ways, ways: Ways) -> list[int]:
    """The ways of a clue that some colouring of the line allows."""
    masks = [model.only(colour, [k]) for colour in line.cells for k in range(len(line.classes))]
    marks = [0] * len(model.value_of)
    for mask in masks:
        marks[mask.bit_length() - 1] = mask
    orders = colourings.collections(marks)
    allowed = [colourings.within(order | model.cell_candidates).support | ~line.scope for order in orders]
    return [way for way in ways.fillings if any(way & some == way for some in allowed)]


def _tellable(w: Words, line: Colours, ways: Ways, kept: Sequence[int]) -> bool:
    return bool(_remainder(w, line, ways.relation, kept) or _survivors(w, ways, kept))


def _open_cells(w: Words, clue: Relation) -> list[int]:
    return [cell for cell in clue.variables if not w.is_placed(cell)]


def _remainder(w: Words, line: Colours, clue: Relation, kept: Sequence[int]) -> str:
    """The argument by remainders, where a sum has cells of every colour equally and one cell more."""
    cells = _open_cells(w, clue)
    if not isinstance(clue, Sum) or set(clue.weights.values()) != {1} or clue.modulus or clue.counting is not None:
        return ""
    groups = [[cell for cell in cells if line.colour_of.get(cell) == colour] for colour in line.cells]
    even = [cell for group in groups for cell in group[: min(map(len, groups))]]
    spare = [cell for cell in cells if cell not in even]
    if line.scheme != "mod-3" or len(groups) < 3 or len(spare) != 1:
        return ""
    total = clue.total - sum(w.values(cell)[0] for cell in clue.variables if cell not in cells)
    number = (total - 1) % 3
    lost = ~w.model.only(spare[0], line.classes[number]) & w.model.masks[spare[0]]
    if w.lost & clue.scope & ~lost:
        return ""
    return (
        f"{w.names(even)} cover the colours equally, so they add up to a multiple of 3. "
        f"To make {total} in {clue.name}, {w.name(spare[0])} is {line.label(number)}"
    )


def _survivors(w: Words, ways: Ways, kept: Sequence[int]) -> str:
    """The ways that are left, or those that go, if either are few: "is {1,2} or {2,4}", "is not {3,6}"."""
    cells = _open_cells(w, ways.relation)

    def rows(fillings: Sequence[int], as_sets: bool) -> list[str]:
        digits = sorted([w.model.values_in(way, cell)[0] for cell in cells] for way in fillings)
        return list(dict.fromkeys(braces(row) if as_sets else "-".join(map(str, row)) for row in digits))

    options = []
    gone = sorted(set(ways.fillings) - set(kept))
    for as_sets in (True, False) if w.all_differ(cells) else (False,):
        stay, leave = rows(kept, as_sets), rows(gone, as_sets)
        if not set(stay) & set(leave):
            order = "" if as_sets else f" in {', '.join(map(w.name, cells))}"
            options += [(len(stay), f"leaves {ways.relation.name} only {listed(stay, 'or')}{order}")]
            options += [(len(leave), f"rules out {listed(leave)}{order} for {ways.relation.name}")] * bool(leave)
    count, text = min(options, key=lambda option: option[0])
    return text if count <= _MOST_LISTED else ""


def _pattern(w: Words, line: Colours, clue: Relation) -> str:
    """How the clue's cells are coloured: "r1c1 and r2c2 share a colour, and r1c2 has another"."""
    groups: dict[int, list[int]] = {}
    for cell in _open_cells(w, clue):
        if cell in line.colour_of:
            groups.setdefault(line.colour_of[cell], []).append(cell)
    shared = [cells for cells in groups.values() if len(cells) > 1]
    alone = [cells[0] for cells in groups.values() if len(cells) == 1]
    if not shared:
        return f"{w.names(alone)} differ in colour"
    parts = [f"{w.names(cells)} share {'another' if index else 'a colour'}" for index, cells in enumerate(shared)]
    parts += [f"{w.names(alone)} {'has another' if len(alone) == 1 else 'have others'}"] * bool(alone)
    return ", and ".join(parts)


def _say_meeting(line: Colours, ways: Ways, kept: Sequence[int], w: Words) -> str:
    clue = ways.relation
    lost = union(way for way in ways.fillings) & ~union(kept)
    reason = _remainder(w.concluding(lost), line, clue, kept)
    reason = reason or f"{_pattern(w, line, clue)}. That {_survivors(w, ways, kept)}"
    colours = [colour for colour in line.cells if w.lost & w.model.masks[colour]]
    told = w.model.scope(cell for colour in colours for cell in (colour, *line.cells[colour]))
    by_class = union(
        w.model.only(cell, line.classes[k]) | w.model.only(colour, [k])
        for colour in colours
        for k in line.classes_in(w, w.lost, colour)
        for cell in line.cells[colour]
    )
    plain = w.concluding(w.removed & ~(told & by_class), w.placed)
    result = f": {plain.barring(clue.scope & ~union(kept)).result()}" if plain.lost else ""
    left = {colour: line.classes_in(w, w.candidates & ~w.lost, colour) for colour in colours}
    touched = [colour for colour in colours if set(line.cells[colour]) & set(clue.variables)]
    names = {c: w.name(next(cell for cell in clue.variables if cell in line.cells[c])) for c in touched}
    own = (f"{names[c]}'s colour{line.members(w, c, left[c], clue.variables)} {line.verdict(left[c])}" for c in touched)
    news = ", and ".join(filter(None, [*own, verdicts(w, line, [c for c in colours if c not in touched])]))
    return about("On", line.name, f"{reason}{news and f', so {news}'}{result}")
