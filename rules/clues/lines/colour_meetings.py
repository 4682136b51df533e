"""Where a line's colours meet houses and other clues."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from deduce.plugin import (
    Deduction,
    HasDigit,
    Model,
    Needs,
    Relation,
    State,
    Sum,
    Ways,
    Words,
    about,
    braces,
    capital,
    in_words,
    listed,
    technique,
    union,
)

from .colours import Colours, placements

#: The most ways of a clue that are held against the colours, and the most that a sentence lists.
_MOST_WAYS, _MOST_LISTED = 600, 6
#: The most colours that are tried in every order.
_MOST_COLOURS = 4


def has_colours(model: Model) -> bool:
    return any(isinstance(relation, Colours) for relation in model.relations)


def open_lines(state: State) -> list[tuple[Colours, Ways]]:
    """The coloured lines that are still open, with their ways."""
    lines = ((line, state.ways(line)) for line in state.model.relations if isinstance(line, Colours))
    return [(line, ways) for line, ways in lines if ways and ways.count > 1]


def verdicts(w: Words, line: Colours, colours: Sequence[int]) -> str:
    """What these colours are after the step, where that is news."""
    left = {c: line.classes_in(w, w.candidates & ~w.lost, c) for c in colours if w.lost & w.model.masks[c]}
    taken = {number for classes in left.values() if len(classes) == 1 for number in classes}
    # That the other colours lack a class which one has taken goes without saying.
    news = {c: classes for c, classes in left.items() if len(classes) == 1 or line.classes_in(w, w.lost, c) - taken}
    return line.told(w, news)


@technique("colour-in-house", 2.6, "Colour in a house", applies=has_colours)
def colour_in_house(state: State) -> Iterator[Deduction]:
    """If a house has a digit only on a coloured line, one of those cells' colours has its class.

    The house holds the digit in one of those places, and every cell of a colour has that colour's class.
    """
    model, board = state.model, state.board
    for line, ways in state.view(open_lines):
        for house in sorted({house for cell in line.colour_of for house in board.houses_at[cell]}):
            for digit in model.grid.digits:
                clause = board.has_digit(house, digit)
                places = clause.mask & state.candidates
                if places & ~line.scope or places & state.placed:
                    continue
                homes = {line.colour_of[cell] for cell in model.variables_in(places)}
                own = line.class_of[digit]
                barred = [(c, k) for c in line.cells for k in state.values(c) if (k == own) != (c in homes)]
                barred = [(c, k) for c, k in barred if len(homes) == 1 or c not in homes]
                if barred:
                    left = ways.within(ways.support & ~union(model.only(colour, [k]) for colour, k in barred)).support
                    if left and left != ways.support:
                        removed, placed = state.outcome(ways.support & ~left)
                        yield Deduction(2.6, partial(_say_house, line, clause), (clause, line), removed, placed)
                elif len(homes) > 1:
                    cells = model.variables_in(places)
                    colours = [line.colour_of[cell] for cell in cells]
                    lone = [cell for cell in cells if colours.count(line.colour_of[cell]) == 1]
                    kin = union(model.only(cell, line.classes[own]) for cell in lone) & state.candidates & ~places
                    if kin:
                        yield Deduction(2.6, partial(_say_lone, line, clause), (clause, line), *state.outcome(kin))


def _say_lone(line: Colours, clause: HasDigit, w: Words) -> str:
    """A cell that is its colour's only place for a digit has that digit or none of its class."""
    label = line.label(line.class_of[clause.digit])
    return (
        f"{capital(clause.house.name)} has its {clause.digit} in {w.places(clause.mask)}, all on {line.name}. "
        f"There, {w.supposing(w.lost)} would keep {label} off the other colours, "
        f"and leave the {clause.digit} no place: {w.result()}."
    )


def _say_house(line: Colours, clause: HasDigit, w: Words) -> str:
    cells = w.model.variables_in(clause.mask & w.candidates)
    homes = list(dict.fromkeys(line.colour_of[cell] for cell in cells))
    label = line.label(line.class_of[clause.digit])
    opening = f"{capital(clause.house.name)} has its {clause.digit} in {w.names(cells, 'or')}"
    if len(homes) > 1:
        others = verdicts(w, line, list(line.cells))
        others = others and f", and {others}"
        return f"{opening}, so on {line.name} one of their colours is {label}{others}{placements(w)}."
    settled = [c for c in line.cells if c != homes[0] and len(line.classes_in(w, w.candidates & ~w.lost, c)) == 1]
    others = verdicts(w, line, settled)
    rest = others and f", and {others}"
    members = line.members(w, homes[0], [line.class_of[clause.digit]], cells)
    return f"{opening}, one colour on {line.name}. So that colour{members} is {label}{rest}{placements(w)}."


@technique("line-needs-digit", 2.6, "Line needs a digit", applies=has_colours)
def line_needs_digit(state: State) -> Iterator[Deduction]:
    """Three cells in a row hold every class. If they have only one digit of a class, they hold that digit.

    So do any cells of all the colours. Whichever colour has the class, its cell among them holds that digit,
    so a cell that sees them all loses it.
    """
    model, board = state.model, state.board
    for line, ways in state.view(open_lines):
        if len(line.cells) < len(line.classes):
            continue
        for number, digits in enumerate(line.classes):
            kin = ways.support & union(board.digit_masks[digit] for digit in digits)
            for digit in digits:
                # By colour that may have this class, the open cells that would then be this digit.
                marks = kin & board.digit_masks[digit] & state.open
                sure = [
                    [mark for cell in cells if (mark := kin & model.masks[cell]) & marks == mark]
                    for colour, cells in line.cells.items()
                    if ways.support & model.only(colour, [number])
                ]
                if len(sure) > _MOST_COLOURS or len(sure) < 2:
                    continue
                for places in map(union, product(*(some[:4] for some in sure))):
                    if removed := board.struck_by_all(places) & state.candidates & ~line.scope:
                        cells = _one_of_each(line, model.variables_in(places))
                        cites = [Needs(line, places), *(board.has_value[cell] for cell in cells)]
                        yield Deduction(2.6, partial(_say_needs, line, cells, places), cites, removed)


def _one_of_each(line: Colours, cells: Sequence[int]) -> list[int]:
    """These cells and one of each other colour, in the line's order and as close together as may be."""
    spots = [line.path.index(cell) for cell in cells]
    for colour, others in line.cells.items():
        if colour not in map(line.colour_of.get, cells):
            spots.append(min(map(line.path.index, others), key=lambda at: max(abs(at - spot) for spot in spots)))
    return [line.path[spot] for spot in sorted(spots)]


def _say_needs(line: Colours, cells: Sequence[int], places: int, w: Words) -> str:
    digit = w.model.value_of[places.bit_length() - 1]
    in_a_row = line.path.index(cells[-1]) - line.path.index(cells[0]) == len(cells) - 1
    how = f"{in_words(len(cells))} in a row" if in_a_row else "one of each colour"
    sights = w.odd_sights(w.model.variables_in(w.removed), w.model.variables_in(places))
    found = f"That can only be {digit} in {w.places(places)}: {w.result()}{sights}"
    return about("On", line.name, f"{w.names(cells)} are {how}, so one is {line.label(line.class_of[digit])}. {found}")


def _meetings(state: State) -> dict[Colours, list[Relation]]:
    """By line, the other rules' clues that share two cells or more with it."""
    board, model, found = state.board, state.model, {}
    for line in model.relations:
        if isinstance(line, Colours) and len(line.cells) <= _MOST_COLOURS and len(line.classes) <= _MOST_COLOURS:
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
    return Deduction(_load(state, clue), say, (line, ways.relation), *state.outcome(lost), again=again)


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
