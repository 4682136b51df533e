"""A house has just so many digits of a class, and a colour takes one for each of its cells there."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import Citation, Deduction, Distinct, State, Words, about, capital, counted, technique, union

from .colour_meetings import has_colours, open_lines, verdicts
from .colours import Colours, placements

DIFFICULTY = 2.9


@technique("colour-count", DIFFICULTY, "Counting a colour", applies=has_colours)
def colour_count(state: State) -> Iterator[Deduction]:
    """A house holds each digit of a class once. A colour cannot have a class if that would give some house too
    many of its digits, or too few.

    If the colour has the class, all of its cells do, and no other cell of the line does.
    """
    model, board, live = state.model, state.board, state.candidates
    for line, ways in state.view(open_lines):
        for house in sorted({house for cell in line.colour_of for house in board.houses_at[cell]}):
            group = board.houses[house]
            others = [cell for cell in group.variables if cell not in line.colour_of]
            for number, digits in enumerate(line.classes):
                kin = live & union(board.digit_masks[digit] for digit in digits)
                able = [cell for cell in others if kin & model.masks[cell]]
                sure = [cell for cell in able if not live & model.masks[cell] & ~kin]
                # Cells that use up the whole class are a naked subset.
                for colour, cells in line.cells.items() if len(sure) < len(digits) else ():
                    option = model.only(colour, [number])
                    own = [cell for cell in cells if cell in group.variables]
                    if not ways.support & option or len(sure) <= len(digits) - len(own) <= len(able):
                        continue
                    cites: list[Citation] = [board.has_digit(house, digit) for digit in digits]
                    say = partial(_say_few, line, group, colour, number, able)
                    if len(sure) + len(own) > len(digits):
                        cites = [board.has_value[cell] for cell in sure]
                        say = partial(_say_many, line, group, colour, number, sure)
                    if left := ways.within(ways.support & ~option).support:
                        yield Deduction(DIFFICULTY, say, [line, *cites], *state.outcome(ways.support & ~left))


def _ending(w: Words, line: Colours, colour: int, number: int) -> str:
    """That the colour lacks the class, and what follows for the line."""
    before = line.classes_in(w, w.candidates, colour)
    others = verdicts(w, line, [other for other in line.cells if other != colour])
    return f"{line.told(w, {colour: before - {number}})}{others and f'. Then {others}'}{placements(w)}"


def _say_many(line: Colours, house: Distinct, colour: int, number: int, sure: Sequence[int], w: Words) -> str:
    own = w.names(cell for cell in line.cells[colour] if cell in house.variables)
    left = counted(len(line.classes[number]) - len(sure), "digit")
    taken = f"{w.names(sure)} {'are' if sure[1:] else 'is'} {line.label(number)}, which leaves {house.name} {left}"
    sharing = about("On", line.name, f"{own} share a colour, so {_ending(w, line, colour, number)}")
    return f"{taken} of that class. {sharing}" if sure else f"{capital(house.name)} has {left} of a class. {sharing}"


def _say_few(line: Colours, house: Distinct, colour: int, number: int, able: Sequence[int], w: Words) -> str:
    label, count = line.label(number), len(line.classes[number])
    needs = f"{capital(house.name)} needs {counted(count, 'cell')} from {label}"
    off = f"{f'Only {w.names(able)}' if able else 'No cell'} can supply one from off {line.name}"
    share = f"the {label} colour has at least {counted(count - len(able), 'cell')} there"
    return f"{needs}. {off}, so {share}: {_ending(w, line, colour, number)}."
