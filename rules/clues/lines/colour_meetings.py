"""Where a line's colours meet houses."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from deduce.plugin import (
    Deduction,
    HasDigit,
    Model,
    Needs,
    State,
    Ways,
    Words,
    about,
    capital,
    in_words,
    technique,
    union,
)

from .colours import Colours, placements

#: The most colours that are tried in every order.
MOST_COLOURS = 4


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
                if len(sure) > MOST_COLOURS or len(sure) < 2:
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
