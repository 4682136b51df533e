"""Counting circles."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Rule,
    Shape,
    Sight,
    Sketch,
    Spec,
    Sum,
    Technique,
    Telling,
    Ways,
    Words,
    bits,
    braces,
    capital,
    counted,
    in_words,
    listed,
)

from .count_wordings import CIRCLES
from .lit_circles import lit_facts

CIRCLE_COUNT = Technique(
    "circle-count", 1.5, "A digit N is in exactly N counting circles, or in none.", "Counting circles"
)
CIRCLE_TOTAL = Technique(
    "circle-total",
    2.0,
    "Each digit in counting circles fills that many of them, so the different digits add up to the number of circles.",
    "Circled digits",
)
_MOST_SETS, _MOST_NAMED = 6, 9


class Count(Sum):
    """The circles that hold a digit are as many as its unknown says: the digit itself, or none."""

    def __init__(self, rule: "CountingCircles", digit: int, unknown: int) -> None:
        super().__init__(
            [(unknown, -digit), *rule.cells],
            0,
            counting=[digit],
            reason=f"{digit} is in exactly {counted(digit, 'circle')} or in none",
            technique=CIRCLE_COUNT,
            say=self._say,
            difficulty=1.5,
            apart=False,
        )
        self.cells, self.digit, self.unknown = rule.cells, digit, unknown

    def _say(self, w: Words, ways: Ways) -> str | None:
        digit, needs = self.digit, f"{self.digit} needs {counted(self.digit, 'circle')}"
        able = [cell for cell in self.cells if digit in w.values(cell)]
        sure = [cell for cell in able if len(w.values(cell)) == 1]
        have = f"{w.names(sure)} {'are' if sure[1:] else 'is'} {digit}"
        only = f"only {w.names(able) if len(able) <= _MOST_NAMED else len(able)} can" if able else "none can"
        if w.values(self.unknown) == [0]:
            why = f"digit {digit} is left out" + f", but {have}" * bool(sure)
        elif len(sure) >= digit:
            why = f"{needs}, and {have}"
        elif len(able) <= digit:
            why = f"{have}. " * (len(sure) > 0 and len(w.values(self.unknown)) > 1) + f"{needs}, and {only} hold it"
        else:
            why = have
        if not ways.support:
            return capital(f"{why}.")
        result, lost = w.result(), w.lost & w.model.cell_candidates
        if lost.bit_count() > _MOST_NAMED // 2 and not lost & ~w.board.digit_masks[digit]:
            result = f"no {'other ' * bool(sure)}circle holds it"
            result += f": {w.concluding(0, w.placed).result()}" if w.placed else ""
        return capital(f"{why}, so {result}.")


class CountingCircles(Rule):
    """A digit N that is in any of the `cells` is in exactly N of them."""

    type = "counting-circles"
    sentence = "A digit in a circle says how many circles hold that digit."
    wordings = (CIRCLES,)
    #: What tells these circles from the puzzle's others.
    which = ""

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells", most=self.grid.size**2)

    def join(self, rules: Sequence[Rule]) -> None:
        kin = [rule for rule in rules if isinstance(rule, CountingCircles)]
        if kin[1:]:
            self.which = f"(set {kin.index(self) + 1})"
            self.sentence = "A digit in a circle says how many circles of its set hold that digit."

    @property
    def name(self) -> str:
        return Name("counting circles", more=self.which)

    def holds(self, digits: Filled) -> bool:
        held = digits.at(self.cells)
        return all(held.count(digit) == digit for digit in held)

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        """Any fogged cell may have another circle."""
        if lit := sorted(sight.lit.intersection(self.cells)):
            fogged = [cell for cell in self.grid.cells if cell not in sight.lit]
            yield {"type": self.type, "cells": self.grid.names(lit), "fogged": fogged}

    def facts(self, model: Model) -> Iterator[Fact]:
        if self.fogged:
            yield from lit_facts(self, CIRCLE_COUNT)
            return
        unknowns = [
            model.unknown(
                f"the count of circled {digit}s {self.which}".strip(),
                (0, digit),
                lambda count: "in the circles" if count else "left out",
                spoken=f"digit {digit} {self.which}".strip(),
            )
            for digit in self.grid.digits
        ]
        for digit, unknown in enumerate(unknowns, 1):
            yield Count(self, digit, unknown)
            if len(self.cells) > 2 * self.grid.size:
                yield from self._by_houses(digit, unknown)
        reason = f"the different circled digits add up to {len(self.cells)}, the number of circles"
        choice = partial(Automaton, start=0, step=self._step, reason=reason, technique=CIRCLE_TOTAL)
        yield choice(unknowns, say=partial(self._say, unknowns, "", ()), difficulty=2.0, ties=True)
        for house, cells in self._crowds():
            say = partial(self._say, unknowns, house, cells)
            yield choice([*unknowns, *cells], say=say, difficulty=3.0, alone=True)

    def _by_houses(self, digit: int, unknown: int) -> Iterator[Fact]:
        """The same count, knowing that each house has the digit once. These only speed up a search of many circles."""
        grid, circles = self.grid, set(self.cells)

        def step(cells: list[int], state: tuple[int, bool], index: int, value: int) -> tuple[int, bool] | None:
            wanted, met = state
            if not index:
                return value, False
            if value == digit:
                if met:
                    return None
                wanted, met = wanted - (cells[index - 1] in circles), True
            is_last = not index % grid.size
            return (wanted, met and not is_last) if wanted >= 0 and (met or not is_last) else None

        lines = ([line(index) for index in range(grid.size)] for line in (grid.row, grid.column))
        for tag, houses in zip(("rows", "columns", "regions"), (*lines, grid.regions().values()), strict=True):
            cells = [cell for house in houses if len(house) == grid.size for cell in house]
            if len(cells) == grid.size**2:
                telling: Telling = {"tag": tag, "difficulty": inf, "apart": False, "alone": True}
                yield Automaton([unknown, *cells], (0, False), partial(step, cells), lambda s: not s[0], **telling)

    def _crowds(self) -> Iterator[tuple[str, list[int]]]:
        """Each group of the grid that has several circles, unless another has them all."""
        grid, seen = self.grid, list[set[int]]()
        groups = grid.regions()
        for index in range(grid.size):
            groups = groups | {f"row {index + 1}": grid.row(index), f"column {index + 1}": grid.column(index)}
        circles = {name: set(cells).intersection(self.cells) for name, cells in groups.items()}
        for name, cells in sorted(circles.items(), key=lambda item: -len(item[1])):
            if len(cells) > 1 and not any(cells <= other for other in seen):
                seen.append(cells)
                yield name, sorted(cells)

    def _step(self, used: int, index: int, value: int) -> int | None:
        """Read which digits are circled, and then some circles."""
        if index >= self.grid.size:
            return used if used >> value & 1 else None
        used |= bool(value) << value
        short = len(self.cells) - sum(bits(used))
        return used if 0 <= short <= sum(self.grid.digits[index + 1 :]) else None

    def _say(self, unknowns: list[int], house: str, cells: Sequence[int], w: Words, ways: Ways) -> str:
        text = f"There are {len(self.cells)} circles, so their different digits add up to {len(self.cells)}."
        if not w.first_time(f"total of {self.name}"):
            text = f"The different circled digits add up to {len(self.cells)}."
        settled = [w.values(unknown) for unknown in unknowns]
        used = [digit for digit, values in enumerate(settled, 1) if values == [digit]]
        unused = [digit for digit, values in enumerate(settled, 1) if values == [0]]
        given = [f"with {listed(used)}"] * bool(used) + [f"without {listed(unused, 'or')}"] * bool(unused)
        opening = f"{listed(given)}, " * bool(given)
        if cells:
            limits = [cell for cell in cells if not set(w.values(cell)).issuperset(w.digits_in(cells))]
            limits = limits if len(w.digits_in(cells)) + len(unused) >= self.grid.size else list(cells)
            text += f" {capital(house)} needs {in_words(len(cells))} of them"
            text += f", and {w.holdings(limits)}." if limits else "."
        scope = w.model.scope(unknowns)
        marks = [(scope >> c & bool(value)) << value for c, value in enumerate(w.model.value_of)]
        sets = sorted(map(bits, ways.collections(marks))) if ways.support else []
        if not sets:
            return f"{text} {capital(f'{opening}no set of digits does that')}."
        found = listed(map(braces, sets), "or") if len(sets) <= _MOST_SETS else f"{len(sets)} sets"
        results = []
        if len(sets) > 1:
            lost = [w.model.values_in(w.lost, unknown) for unknown in unknowns]
            needed = [digit for digit, values in enumerate(lost, 1) if values == [0]]
            spare = [digit for digit, values in enumerate(lost, 1) if values == [digit]]
            results = [f"each has {listed(needed)}"] * bool(needed) + [f"none has {listed(spare, 'or')}"] * bool(spare)
        text += f" {capital(f'{opening}that leaves {found}')}{': ' * bool(results)}{listed(results)}."
        on_cells = w.concluding(w.removed & ~scope, w.placed & ~scope)
        return f"{text} So {on_cells.result()}." if on_cells.lost else text

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        digits = sketch.random.sample(sketch.grid.digits[:5], sketch.random.randint(1, 3))
        places = ([cell for cell in sketch.grid.cells if sketch.digits[cell] == digit] for digit in digits)
        cells = (sketch.random.sample(some, digit) for digit, some in zip(digits, places, strict=True))
        return {"cells": sketch.names(sorted(cell for some in cells for cell in some))}

    def draw(self) -> Iterator[Shape]:
        label = self.which.strip("(set )")
        return (Shape("circle", (cell,), label, colour="#555555", size=0.84) for cell in self.cells)
