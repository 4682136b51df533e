"""What the rules about lines share."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import ClassVar

from deduce.plugin import (
    Automaton,
    Bond,
    Fact,
    Figure,
    Keys,
    Link,
    Model,
    Name,
    Proposal,
    Rule,
    Said,
    Shape,
    Sight,
    Sketch,
    Spec,
    Sum,
    Ways,
    Words,
    capital,
    listed,
)

#: As `Sight.courses` gives them.
Courses = dict[tuple[int, ...], bool]


class Line(Rule):
    """A clue along `path`, which may visit a cell twice. `cells` has each of its cells once."""

    noun: str
    colour: ClassVar[str]
    least_cells: ClassVar[int] = 2
    #: Whether each stretch of the line keeps the rule by itself.
    piecewise: ClassVar[bool] = False
    _name = ""

    def read(self, spec: Spec) -> None:
        # Naming a cell twice running is not a step.
        self.path = tuple(cell for cell, _ in groupby(spec.cells("cells", self.least_cells, repeats=True)))
        if len(self.path) < self.least_cells:
            spec.fail("cells", f"the line stays on {len(self.path)} cell(s). Give at least {self.least_cells}.")
        self.cells = tuple(dict.fromkeys(self.path))

    @property
    def closed(self) -> bool:
        return len(self.path) > 2 and self.path[0] == self.path[-1]

    @property
    def name(self) -> str:
        """Unlike any other line's name in the puzzle, so an unknown may be named after it."""
        return self._name or self._names()[0]

    def _names(self) -> list[Name]:
        """Ways to name the line, shortest first."""
        first, last = self.grid.name(self.cells[0]), self.grid.name(self.path[-1])
        # A line that passes its own ends again is told by a cell that is neither.
        between = [cell for cell in self.path if cell not in (self.cells[0], self.path[-1])]
        through = (
            f"to {last} through {self.grid.name(between[len(between) // 2])}" if between else f"straight to {last}"
        )
        spans = f"to {last}", through
        return [Name(self.noun, "at", first), *(Name(self.noun, "from", first, more=span) for span in spans)]

    def join(self, rules: Sequence[Rule]) -> None:
        if self._name:
            return
        options = {rule: rule._names() for rule in rules if isinstance(rule, Line)}
        uses = Counter(name for names in options.values() for name in names)
        for number, rule in enumerate(rules, 1):
            if isinstance(rule, Line):
                names = options[rule]
                numbered = Name(rule.noun, "at", names[0].place, more=f"(rule {number})")
                rule._name = next((name for name in names if uses[name] == 1), numbered)

    def total_unknown(self, model: Model, totals: Sequence[int]) -> int:
        """An unknown for what the line adds up to."""
        return model.unknown(f"the total of {self.name}", totals, spoken=self.total_name)

    @property
    def total_name(self) -> str:
        """Short enough for an equation, and unlike any other line's: "total(r1c1)"."""
        name = self.name
        return f"total({name.place})" if isinstance(name, Name) and not name.more else f"the total of {name}"

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        for stretch in sight.stretches(self.path):
            is_whole = sight.lit.issuperset([stretch[0], stretch[-1]]) and set(stretch) == set(self.cells)
            yield from [self.table] if is_whole else self.glimpse_of(stretch, sight)

    def glimpse_of(self, stretch: tuple[int, ...], sight: Sight) -> Iterator[Keys]:
        """What holds of a stretch that runs into the fog. Only what is lit may show which way round it is."""
        if self.piecewise:
            yield self.along(min(stretch, stretch[::-1]))

    def along(self, path: Sequence[int]) -> Keys:
        """The same rule on other cells."""
        return self.table | {"cells": self.grid.names(path)}

    def partly(self, path: Sequence[int], holds: str, sentence: str) -> Keys:
        """A formula about some of the line."""
        look = {"draw": "arrow"} if self.noun == "arrow" else {"draw": "line", "label": self.noun.removesuffix(" line")}
        return {"type": "formula", "cells": self.grid.names(path), "holds": holds, "sentence": sentence} | look

    def making(self, piece: Sequence[int], courses: Courses, total: Sequence[tuple[int, int]], name: str) -> Keys:
        """A formula that a piece, however it goes on, adds up to some cells times their weights, called `name`."""
        cells = list(dict.fromkeys([*(cell for cell, _ in total), *piece, *chain(*courses)]))
        goal = " + ".join(f"{weight} * d[{cells.index(cell)}]" for cell, weight in total)
        sums = {course: " + ".join(f"d[{cells.index(cell)}]" for cell in (*piece, *course)) for course in courses}
        holds = " or ".join(f"{sums[course]} {'<=' if is_open else '=='} {goal}" for course, is_open in courses.items())
        made, further = " + ".join(map(self.grid.name, piece)), dict.fromkeys(chain(*courses))
        if further:
            sentence = f"{made} makes {name}, or the line goes on through {listed(map(self.grid.name, further), 'or')}."
        elif courses[()]:
            sentence = f"It may go on in the fog, so {made} is at most {name}."
        else:
            sentence = f"It has nowhere else to go, so {made} makes {name}."
        return self.partly(cells, holds, sentence)

    def impossible(self, why: str) -> Sum:
        """The fact of a line that no digits can fill."""

        def say(w: Words, ways: Ways) -> str:
            return f"{capital(self.name)} {why}."

        return Sum([], 1, tag="impossible", say=say)

    def bonded(self, bond: Bond, reason: str) -> Iterator[Fact]:
        """For `value_facts`: a bond on each step of the path, taken alone, a few at a time, and all together."""

        def step(last: tuple[int, ...], index: int, value: int) -> tuple[int] | None:
            return (value,) if not last or bond.allows(last[0], value) else None

        yield from (Link(self.grid, pair, bond, self.name) for pair in dict.fromkeys(pairwise(self.path)))
        stretches = [self.path[start : start + 4] for start in range(len(self.path) - 3)]
        for number, cells in enumerate(dict.fromkeys([self.path, *stretches]) if self.path[2:] else ()):
            yield Automaton(cells, (), step, reason=reason, tag=f"values {number}")

    def unordered(self, fits: Callable[[int, int], bool], reason: str) -> Iterator[Fact]:
        """For `value_facts`: that every two of the cells fit, wherever they are on the line."""

        def step(held: frozenset[int], index: int, value: int) -> frozenset[int] | None:
            return held | {value} if all(fits(value, other) for other in held) else None

        yield Automaton(self.cells, frozenset(), step, reason=reason, tag="values")

    @classmethod
    def fitting_path(cls, sketch: Sketch, least: int, most: int, fits: Callable[[list[int]], bool]) -> Proposal:
        """For `propose`: a random path, or the longest part of it whose digits fit."""
        cells = sketch.path(most, most + 4)
        parts = (cells[at : at + n] for n in range(most, least - 1, -1) for at in range(len(cells) - n + 1))
        return {"cells": sketch.names(next((part for part in parts if fits(sketch.at(part))), cells[:least]))}

    def draw(self) -> Iterator[Shape]:
        yield Shape("line", self.path, colour=self.colour, size=0.2)

    def draw_with_ends(self, kind: str) -> Iterator[Shape]:
        """A thin line with a circle or a diamond at each end."""
        yield Shape("line", self.path, colour=self.colour, size=0.07)
        for cell in (self.path[0], self.path[-1]):
            yield Shape(
                "diamond" if kind == "diamond" else "circle", (cell,), colour=self.colour, fill="white", size=0.8
            )


def from_lit_end(stretch: tuple[int, ...], sight: Sight) -> tuple[int, ...]:
    """A stretch from an end that is lit, if it has one. Which way the whole line runs does not show."""
    return min(stretch, stretch[::-1], key=lambda cells: (cells[0] not in sight.lit, cells))


def whole(figure: Figure, said: Said) -> list[Keys]:
    """One table for all the cells of a line, however it forks."""
    fits = said.notes.get("length") in (None, len(figure.cells)) and not figure.text
    return [{"cells": figure.path or figure.cells}] if fits else []


def one_of_each(*classes: str) -> str:
    """The phrasing of "one low, one middle and one high digit", in any order."""
    each = " & ".join(f"[and] [1] [set] ({words})" for words in classes)
    return f"[1] [following | 3 | sets | ':']* ({each})"


#: After a number of cells: "... in a row come from different classes: {1,3} and {2,4}".
LISTED_CLASSES = "digits in row different classes ':' ({classes '(' ##digits ')'} [and])*"


def lists_other(said: Said, classes: Sequence[tuple[int, ...]]) -> bool:
    """Whether the prose lists classes, and they are not these."""
    return sorted(each["digits"] for each in said.notes.get("classes", ())) not in ([], classes)


#: What a line that is too short for one of each holds.
TWO_CELLS_DIFFER = """(length 2 | 2 cell) [need] [2] (different | not [2] same) [low middle or high]
    (entropy | rank | set | band | class)"""
