"""The relations that cycle rules are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, Unpack

from deduce.plugin import (
    Automaton,
    Fact,
    Relation,
    State,
    Telling,
    Ways,
    Words,
    listed,
)

from .cycles import (
    CYCLE,
    NOUNS,
    OWN,
    UNEVEN,
    Cycles,
    ending,
    lines,
    steps,
)
from .successor_words import concluded, say_link, say_unfit

#: A value of k, then of the shift if it matters, and then of the first cell.
Frame = tuple[int, ...]


def cycle_telling(telling: Telling) -> Telling:
    return {"technique": CYCLE, "difficulty": OWN, "alone": True, **telling}


class Link(Relation):
    """A cell, the successor of its digit, and the next cell."""

    tag, pattern = "link", "cycle link"
    start = (0, 0)

    def __init__(self, cell: int, after: int, successors: Mapping[int, int], **telling: Unpack[Telling]) -> None:
        super().__init__((cell, *successors.values(), after), **cycle_telling(telling))
        self._successors, self.say = successors, partial(say_link, self, successors)

    def ask(self, state: Any) -> int | None:
        stage, digit = state
        return (self.variables[0], self._successors.get(digit), self.variables[-1], None)[stage]

    def tell(self, state: Any, value: int) -> Any:
        stage, digit = state
        return (stage + 1, value) if stage < 2 else (3, 0) if value == digit else None


def links(cycles: Cycles, direction: str) -> Iterator[Fact]:
    successors, name = cycles.successors(direction), cycles.grid.name
    for cell, after in steps(cycles.grid, direction):
        yield Link(cell, after, successors, reason=f"{name(after)} holds the successor of {name(cell)}")


def when_even(
    cycles: Cycles,
    direction: str,
    fits: Callable[[int], bool],
    follow: Mapping[int, Callable[[int], int]] | None = None,
    **telling: Unpack[Telling],
) -> Iterator[Fact]:
    """If the base cycle is even, this direction's step `fits`, and gives each variable of `follow` its value."""
    steering, values = cycles.steering(direction), list((follow or {}).values())

    def read(known: tuple[int, ...], index: int, value: int) -> Any:
        if index >= len(steering):
            return known if value == values[index - len(steering)](known[0]) else None
        if not index and value == UNEVEN:
            return Automaton.DONE
        if index + 1 < len(steering):
            return (value,)
        step = cycles.step(direction, *(*known, value))
        return (step,) if fits(step) else None

    if steering:
        telling = cycle_telling({"tag": "step", "say": partial(say_unfit, cycles, direction, fits), **telling})
        yield Automaton((*steering, *(follow or {})), (), read, **telling)


def stepped_successors(cycles: Cycles, direction: str) -> Iterator[Fact]:
    """The step, if there is one, gives every successor."""
    successors = cycles.successors(direction)
    follow = {unknown: partial(cycles.after, digit) for digit, unknown in successors.items()}

    def say(w: Words, ways: Ways) -> str:
        found, noun = cycles.steps_left(direction, w), NOUNS[direction]
        if ways.support and not w.lost & w.model.scope(cycles.steering(direction)):
            return f"Along a {noun} the step is {cycles.told(found)}, which gives each digit's successor."
        lacking = []
        for step in found:
            lacks = [d for d, unknown in successors.items() if cycles.after(d, step) not in w.values(unknown)]
            lacking += [f"{d}→{cycles.after(d, step)} for a step of {cycles.signed(step)}" for d in lacks[:1]]
        result = f"So {concluded(w, successors)}." if ways.support else "No step is left."
        return f"The {noun} cycle does not have {listed(lacking, 'or')}. {result}"

    reason = "each digit is the last one plus the step"
    return when_even(cycles, direction, lambda step: True, follow, tag="successors", reason=reason, say=say)


class Run(Relation):
    """Cells that one start digit fixes, once the unknowns in `steering` give an even step.

    A state is how many variables have been read, and the frame so far.
    """

    start = (0, ())

    def __init__(
        self, cycles: Cycles, steering: Sequence[int], cells: Sequence[int], **telling: Unpack[Telling]
    ) -> None:
        self.cycles, self.steering, self.cells = cycles, steering, cells
        self._digits: dict[Frame, list[int]] = {}
        self._masks: dict[Frame, int] = {}
        self._index = {cell: index for index, cell in enumerate(cells)}
        through = f"the {NOUNS[cycles.base]} from {cycles.grid.name(cells[0])}"
        self.noun, self.pattern = ("the grid", "") if steering[1:] else (through, "cycle run")
        super().__init__((*steering, *cells), **cycle_telling({"apart": False, **telling}))

    def ask(self, state: Any) -> int | None:
        return self.variables[state[0]] if state[0] < len(self.variables) else None

    def tell(self, state: Any, value: int) -> Any:
        index, frame = state
        if index >= len(frame) > len(self.steering):
            return (index + 1, frame) if value == self.digits(frame)[index - len(self.steering)] else None
        return (len(self.variables), ()) if not index and value == UNEVEN else (index + 1, (*frame, value))

    def digits(self, frame: Frame) -> list[int]:
        if frame not in self._digits:
            cycles, (k, *shift, first) = self.cycles, frame
            places = [cycles.position(cell, *shift) for cell in self.cells] if shift else range(len(self.cells))
            self._digits[frame] = [cycles.after(first, k * place) for place in places]
        return self._digits[frame]

    def mask(self, frame: Frame) -> int:
        """All the candidates that a frame makes true."""
        if frame not in self._masks:
            values = [*frame[:-1], *self.digits(frame)]
            self._masks[frame] = sum(1 << c for c in map(self.cycles.model.candidate, self.variables, values))
        return self._masks[frame]

    def digit(self, frame: Frame, cell: int) -> int:
        return self.digits(frame)[self._index[cell]]

    def starting(self, steps: Frame, cell: int, digit: int) -> Frame:
        """The frame with these steps that has this digit in this cell."""
        return *steps, self.cycles.after(1, digit - self.digit((*steps, 1), cell))

    def frames(self, live: int) -> list[Frame]:
        """The frames that these candidates allow, once the cycle is known to be even."""
        model = self.cycles.model
        frames = product(*(model.values_in(live, variable) for variable in (*self.steering, self.cells[0])))
        return [frame for frame in frames if not self.mask(frame) & ~live]

    def anchor(self, state: State) -> int:
        """The cell by whose digit a frame is told: a given, or else one with the fewest candidates."""
        masks = state.model.masks
        known = (state.givens & self.scope or state.placed & self.scope) & state.model.cell_candidates
        cells = state.model.variables_in(known) or self.cells
        return min(cells, key=lambda cell: (state.candidates & masks[cell]).bit_count())

    def terms(self, anchor: int, weights: Mapping[int, int], lead: str) -> str:
        """What some cells add up to in terms of k and m, after the `lead` term for the anchor's digit."""
        position = self.cycles.grid.position
        rows, columns = (
            sum(weight * (position(cell)[axis] - position(anchor)[axis]) for cell, weight in weights.items())
            for axis in (0, 1)
        )
        return self.cycles.terms(rows, columns, lead)

    def told(self, w: Words, frame: Frame, anchor: int) -> str:
        """What a frame chooses that is still open: "k = +2, r1c1 = 4"."""
        choice = zip((*self.steering, anchor), (*frame[:-1], self.digit(frame, anchor)), strict=True)
        return ", ".join(f"{w.name(v)} = {w.choice(v, [value])}" for v, value in choice if w.values(v)[1:])


class Copy(Relation):
    """A cell holds the digit of the cell at its position in the first base line."""

    tag = "copy"
    start = (0, 0)

    def __init__(self, cycles: Cycles, cell: int) -> None:
        self.cell, self._cycles, self._line = cell, cycles, lines(cycles.grid, cycles.base)[0]
        noun = NOUNS[cycles.base]
        reason = f"each {noun} is the first {noun} shifted, so {cycles.grid.name(cell)} copies one of its cells"
        super().__init__((cycles.shift, *self._line, cell), **cycle_telling({"reason": reason, "say": self._say}))

    def _sources(self, live: int) -> dict[int, list[int]]:
        """The cells that it may copy, each with the shifts that make it do so."""
        sources: dict[int, list[int]] = {}
        for shift in self._cycles.model.values_in(live, self._cycles.shift):
            sources.setdefault(self._line[self._cycles.position(self.cell, shift)], []).append(shift)
        return sources

    def compared(self, live: int) -> list[int]:
        """The variables that matter, with these candidates left."""
        return [self._cycles.shift, self.cell, *self._sources(live)]

    def _say(self, w: Words, ways: Ways) -> str:
        sources, shift = self._sources(w.candidates).items(), self._cycles.shift
        cases = listed((f"{w.name(c)} ({w.options(c)}) if m = {w.choice(shift, some)}" for c, some in sources), "or")
        reason = f"{w.holding(self.cell)}, and by {self.name} it repeats {cases}"
        return f"{self._cycles.introduction(w)}{reason}. {ending(w, ways)}"

    def ask(self, state: Any) -> int | None:
        stage, memory = state
        if stage == 1:
            return self._line[self._cycles.position(self.cell, memory)]
        return (self._cycles.shift, None, self.cell, None)[stage]

    def tell(self, state: Any, value: int) -> Any:
        stage, memory = state
        return (stage + 1, value) if stage < 2 else (3, 0) if value == memory else None


class Lap(Automaton):
    """Going one way, digits come round after exactly `length` moves. That is a demand on the shift alone."""

    def __init__(self, cycles: Cycles, direction: str, length: int, reason: str) -> None:
        self.direction = direction

        def read(_: int, index: int, shift: int) -> int | None:
            return 0 if len(set(cycles.orbit(cycles.step(direction, 1, shift)))) == length else None

        super().__init__([cycles.shift], 0, read, **cycle_telling({"tag": f"{direction} lap", "reason": reason}))
