"""The relations that cycle rules are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, Unpack

from deduce.plugin import Automaton, Fact, Relation, Telling, Ways, Words, capital, counted, listed

from .cycles import BY_CELL, CYCLE, NOUNS, UNEVEN, Cycles, ending, lines, multiple_of_k, steps
from .successor_words import concluded, say_link, say_tour

_MET = ("met",)
_MOST_LISTED = 4
#: A value of k, then of the shift if it matters, and then of the first cell.
Frame = tuple[int, ...]


def _cycle_telling(telling: Telling) -> Telling:
    return {"technique": CYCLE, "difficulty": BY_CELL, "alone": True, **telling}


class Link(Relation):
    """A cell, the successor of its digit, and the next cell."""

    tag = "link"
    start = (0, 0)

    def __init__(self, cell: int, after: int, successors: Mapping[int, int], **telling: Unpack[Telling]) -> None:
        super().__init__((cell, *successors.values(), after), **_cycle_telling(telling))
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


class Tour(Relation):
    """Follows successors from the lowest digit, which must visit every one of them and return.

    With `k`, it accepts an even cycle's step at once, and otherwise demands an uneven cycle. A subclass judges the
    tour through `first`, `advance` and `close`, keeping what it needs as its memory.
    """

    tag = "tour"

    def __init__(
        self, successors: Mapping[int, int], k: int | None = None, lead: int | None = None, **telling: Unpack[Telling]
    ) -> None:
        self._leads = [variable for variable in (k, lead) if variable is not None]
        super().__init__((*self._leads, *successors.values()), **_cycle_telling(telling))
        self._successors, self._k, self._home = successors, k, min(successors)
        self.say = self.say or partial(say_tour, self, successors, k)
        # (leads read, digit, digits visited, the step so far or UNEVEN, memory)
        self.start = (0, self._home, 1 << self._home, None if k is not None else UNEVEN, self.first(0))

    def first(self, lead: int) -> Any:
        """The memory to start with, given the value of the `lead` unknown."""
        return ()

    def advance(self, memory: Any, digit: int, following: int) -> Any:
        """The memory after one more move, or None to reject."""
        return memory

    def close(self, memory: Any) -> bool:
        return True

    def ask(self, state: Any) -> int | None:
        if state is _MET:
            return None
        return self._leads[state[0]] if state[0] < len(self._leads) else self._successors[state[1]]

    def tell(self, state: Any, value: int) -> Any:
        leads, digit, visited, step, memory = state
        if leads < len(self._leads):
            if self._leads[leads] == self._k:
                return (leads + 1, *state[1:]) if value == UNEVEN else _MET
            return leads + 1, digit, visited, step, self.first(value)
        last = visited.bit_count() == len(self._successors)
        if value != self._home if last else value not in self._successors or visited >> value & 1:
            return None
        memory = self.advance(memory, digit, value)
        if memory is None:
            return None
        this = (value - digit) % len(self._successors)
        step = this if step in (None, this) else UNEVEN
        if last:
            return _MET if step == UNEVEN and self.close(memory) else None
        return leads, value, visited | 1 << value, step, memory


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
        yield Automaton((*steering, *(follow or {})), (), read, **_cycle_telling({"tag": "step", **telling}))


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
        super().__init__((*steering, *cells), **_cycle_telling({"apart": False, "say": self._say, **telling}))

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

    def frames(self, live: int, fitting: bool = False) -> list[Frame]:
        """The frames that the steering has left; if `fitting`, only those that the cells' candidates allow too."""
        model = self.cycles.model
        frames = product(*(model.values_in(live, unknown) for unknown in self.steering), model.grid.digits)
        return [frame for frame in frames if not fitting or not self.mask(frame) & ~live]

    def anchor(self, live: int) -> int:
        """The cell with the fewest candidates, by whose digit a frame is told."""
        return min(self.cells, key=lambda cell: (live & self.cycles.model.masks[cell]).bit_count())

    def told(self, w: Words, frame: Frame, anchor: int) -> str:
        """What a frame chooses that is still open: "k = +2, r1c1 = 4"."""
        choice = zip((*self.steering, anchor), (*frame[:-1], self.digits(frame)[self.cells.index(anchor)]), strict=True)
        return ", ".join(f"{w.name(v)} = {w.choice(v, [value])}" for v, value in choice if w.values(v)[1:])

    def _say(self, w: Words, ways: Ways) -> str:
        """The few frames that are left, each by its steps and one digit."""
        frames = [frame for frame in self.frames(w.candidates, fitting=True) if frame[0] != UNEVEN]
        noun, anchor = "grid" if self.steering[1:] else NOUNS[self.cycles.base], self.anchor(w.candidates)
        opening = f"{listed([*map(w.name, self.steering), f'the digit in {w.name(anchor)}'])} fix the {noun}"
        if UNEVEN in w.values(self.cycles.k):
            opening = f"if the cycle is even, {opening}"
        which = f" ({'; '.join(self.told(w, f, anchor) for f in frames)})" if 1 < len(frames) <= _MOST_LISTED else ""
        fit = f"{'only ' * bool(frames)}{counted(len(frames), f'such {noun}')} {'fit' if frames[1:] else 'fits'}"
        meaning = self.cycles.introduction(w) if self.steering[1:] else ""
        return f"{meaning}{capital(opening)}, and {fit} what is known{which}. {ending(w, ways)}"


class Copy(Relation):
    """A cell holds the digit of the cell at its position in the first base line."""

    tag = "copy"
    start = (0, 0)

    def __init__(self, cycles: Cycles, cell: int) -> None:
        self.cell, self._cycles, self._line = cell, cycles, lines(cycles.grid, cycles.base)[0]
        noun = NOUNS[cycles.base]
        reason = f"each {noun} is the first {noun} shifted, so {cycles.grid.name(cell)} copies one of its cells"
        super().__init__((cycles.shift, *self._line, cell), **_cycle_telling({"reason": reason, "say": self._say}))

    def _say(self, w: Words, ways: Ways) -> str:
        sources = {shift: self._line[self._cycles.position(self.cell, shift)] for shift in w.values(self._cycles.shift)}
        cases = listed((f"{w.name(c)} ({w.options(c)}) if m = {multiple_of_k(m)}" for m, c in sources.items()), "or")
        return f"{w.holding(self.cell)}, and by {self.name} it repeats {cases}. {ending(w, ways)}"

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

        super().__init__([cycles.shift], 0, read, **_cycle_telling({"tag": f"{direction} lap", "reason": reason}))
