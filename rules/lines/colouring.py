"""Lines that run through classes of digits in a fixed order, and the colours that solvers give their cells."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Model,
    Relation,
    Rule,
    Sum,
    Technique,
    Ways,
    Words,
    braces,
    capital,
    counted,
    listed,
)

COLOURING = Technique(
    "line-colouring",
    1.8,
    "The line repeats its classes in a fixed order, so colour its cells in turn: cells of one colour share a class,"
    " and different colours have different classes.",
)


class ColouredLine(Rule):
    """A line on which cells fewer than `period` steps apart are in different classes.

    Any `period` cells in a row then use every class, so cells `period` steps apart share one.
    """

    closed = False
    period: int
    #: The digits of each class that has any, and a word for this way of classing them.
    classes: list[tuple[int, ...]]
    scheme: str

    def lay(self, cells: tuple[int, ...], closed: bool) -> None:
        """Take the line's cells. A line that ends where it began is closed."""
        returns = len(cells) > 2 and cells[0] == cells[-1]
        self.cells, self.closed = cells[:-1] if returns else cells, closed or returns

    @property
    def name(self) -> str:
        return f"the {self.scheme} {'loop' if self.closed else 'line'} from {self.grid.name(self.cells[0])}"

    @property
    def path(self) -> tuple[int, ...]:
        return self.cells + self.cells[:1] * self.closed

    def class_of(self, digit: int) -> int:
        return next(number for number, digits in enumerate(self.classes) if digit in digits)

    def windows(self) -> list[tuple[int, ...]]:
        """Each run of `period` cells, or the whole line if it is shorter."""
        cells, width = self.cells, min(self.period, len(self.cells))
        starts = len(cells) if self.closed and len(cells) > width else len(cells) - width + 1
        return [(cells * 2)[start : start + width] for start in range(starts)]

    def holds(self, digits: Filled) -> bool:
        return all(len({self.class_of(d) for d in digits.at(window)}) == len(window) for window in self.windows())

    def facts(self, model: Model) -> Iterator[Fact]:
        flaw = self._flaw()
        if flaw:
            yield Sum([], 1, tag="flaw", technique=COLOURING, say=lambda w, ways: f"{capital(self.name)} {flaw}.")
            return
        colours = Colours(self, model)
        yield colours
        for colour, cells in colours.cells.items():
            if len(cells) > 1:
                yield self._one_colour(colour, cells)
        for window in self.windows():
            yield self._window(window)

    def _flaw(self) -> str:
        """Why no digits at all can fill the line, if its shape is the reason."""
        length, period = len(self.cells), self.period
        if min(length, period) > len(self.classes):
            return f"needs {min(length, period)} different classes, and the digits have only {len(self.classes)}"
        if self.closed and length > period and length % period:
            return f"repeats its classes every {period} cells, which cannot close up after {length}"
        for index, cell in enumerate(self.cells):
            steps = index - self.cells.index(cell)
            if steps % period:
                return f"comes back to {self.grid.name(cell)} after {counted(steps, 'step')}, in another class"
        return ""

    def _one_colour(self, colour: int, cells: tuple[int, ...]) -> Relation:
        def step(chosen: int, index: int, value: int) -> int | None:
            return value if not index else chosen if value in self.classes[chosen] else None

        reason = f"{listed(map(self.grid.name, cells))} share a colour, and so a class"
        return Automaton((colour, *cells), 0, step, tag="colour", reason=reason, technique=COLOURING, difficulty=2.6)

    def _window(self, cells: tuple[int, ...]) -> Relation:
        def step(used: int, index: int, digit: int) -> int | None:
            mark = 1 << self.class_of(digit)
            return None if used & mark else used | mark

        # The colours make every step that a window alone could. It is here for the digits that it must contain.
        name = f"the stretch {'-'.join(map(self.grid.name, cells))} of {self.name}"
        reason = "its cells are in different classes"
        return Automaton(cells, 0, step, tag="window", name=name, reason=reason, technique=COLOURING, difficulty=2.7)


class Colours(Relation):
    """A whole line, read colour by colour: the colour's class, then its cells.

    A state is (variables read, classes used, this colour's class).
    """

    tag = "colours"
    start = (0, 0, 0)

    def __init__(self, line: ColouredLine, model: Model) -> None:
        self.classes, self._period = line.classes, line.period
        #: By colour, its cells.
        self.cells: dict[int, tuple[int, ...]] = {}
        for first in range(min(line.period, len(line.cells))):
            cells = tuple(dict.fromkeys(line.cells[first :: line.period]))
            name = line.grid.name(cells[0])
            label = partial(_label, line.classes)
            values = range(len(line.classes))
            colour = model.unknown(f"{name} {line.scheme}", values, label, cells, line.name, f"{name}'s colour")
            self.cells[colour] = cells
        order = [variable for colour, cells in self.cells.items() for variable in (colour, *cells)]
        reason = f"cells {line.period} steps apart share a class, and nearer ones do not"
        super().__init__(order, reason=reason, technique=COLOURING, say=self._say, apart=False, difficulty=1.8)

    def ask(self, state: Any) -> int | None:
        return self.variables[state[0]] if state[0] < len(self.variables) else None

    def tell(self, state: Any, value: int) -> Any:
        index, used, chosen = state
        if self.variables[index] in self.cells:
            return None if used >> value & 1 else (index + 1, used | 1 << value, value)
        return (index + 1, used, chosen) if value in self.classes[chosen] else None

    def _say(self, w: Words, ways: Ways) -> str:
        """Each colour's class and the reason for it, with the digits that this places."""
        told, rest = [], []
        for colour in self.cells:
            allowed, causes = self._allowed(w, colour)
            final = w.model.values_in(ways.support, colour)
            concluded = bool(w.lost & w.model.scope((colour, *self.cells[colour])))
            if len(allowed) < len(self.classes):
                told.append((colour, allowed, causes, concluded))
            if final != allowed and concluded:
                rest.append(self._fixed(w, colour, final, [], True))
        # Colours with nothing new matter only as the reason for another's class.
        parts = [self._fixed(w, *entry) for entry in told if entry[3] or rest or not ways.support]
        text = f"On {self.name}, {'; '.join(parts)}."
        if not ways.support:
            return f"{text} That leaves some colour no class of its own."
        text += f" Colours differ, so {listed(rest)}." if rest else ""
        return f"{text} So {w.concluding(0, w.placed).result()}." if w.placed else text

    def _allowed(self, w: Words, colour: int) -> tuple[list[int], list[int]]:
        """The classes that a colour's own cells allow, and the cells that rule out the others."""
        allowed, causes = w.values(colour), []
        for cell in sorted(self.cells[colour], key=lambda cell: len(w.values(cell))):
            kept = [number for number in allowed if set(self.classes[number]) & set(w.values(cell))]
            if kept != allowed:
                allowed = kept
                causes.append(cell)
        return allowed, causes

    def _fixed(self, w: Words, colour: int, allowed: Sequence[int], causes: Sequence[int], whole: bool) -> str:
        classes = w.choice(colour, allowed) if allowed else "in no one class"
        others = [cell for cell in self.cells[colour] if cell not in causes and w.lost & w.model.masks[cell]]
        fixed = f"{w.name(colour)} is {classes}"
        if causes:
            whose = "its" if len(causes) == 1 else "their"
            fixed = f"{listed(map(w.holding, causes))}, so {whose} colour is {classes}"
        return f"{fixed} ({', '.join(map(w.name, others))})" if whole and others else fixed


def _label(classes: Sequence[Sequence[int]], number: int) -> str:
    return braces(classes[number])
