"""The colours that solvers give the cells of a line which repeats its classes, and the words for colouring."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from deduce.plugin import Automaton, Model, Relation, Technique, Ways, Words, braces, capital, listed, union

from ..basic.misfit_words import all_differ, misfits

COLOURING = Technique(
    "line-colouring",
    1.8,
    "Colour the line's cells in rotation, one colour for each class: cells of a colour share a class.",
)


class Colours(Relation):
    """A whole line, read colour by colour: the colour's class, then its cells.

    A state is (variables read, classes used, this colour's class).
    """

    tag = "colours"
    start = (0, 0, 0)

    def __init__(
        self, model: Model, path: Sequence[int], period: int, classes: Sequence[Sequence[int]], scheme: str, line: str
    ) -> None:
        self.path, self.period, self.classes, self.scheme = path, period, classes, scheme
        #: By colour, its cells; and by cell, its colour.
        self.cells: dict[int, tuple[int, ...]] = {}
        self.colour_of: dict[int, int] = {}
        for first in range(min(period, len(path))):
            cells = tuple(dict.fromkeys(path[first::period]))
            name = model.grid.name(cells[0])
            colour = model.unknown(f"{name} {scheme}", range(len(classes)), self.label, cells, line, f"{name}'s colour")
            self.cells[colour] = cells
            self.colour_of.update(dict.fromkeys(cells, colour))
        self.class_of = {digit: number for number, digits in enumerate(classes) for digit in digits}
        order = [variable for colour, cells in self.cells.items() for variable in (colour, *cells)]
        reason = f"cells {period} steps apart share a class, and nearer ones do not"
        super().__init__(order, reason=reason, technique=COLOURING, say=self._say, apart=False, difficulty=1.8)

    def ask(self, state: Any) -> int | None:
        return self.variables[state[0]] if state[0] < len(self.variables) else None

    def tell(self, state: Any, value: int) -> Any:
        index, used, chosen = state
        if self.variables[index] in self.cells:
            return None if used >> value & 1 else (index + 1, used | 1 << value, value)
        return (index + 1, used, chosen) if self.class_of[value] == chosen else None

    def one_colour(self, colour: int) -> Relation:
        """That the cells of a colour share its class, with different digits where they see each other."""

        def step(chosen: int, index: int, value: int) -> int | None:
            return value if not index else chosen if self.class_of[value] == chosen else None

        return Automaton(
            (colour, *self.cells[colour]),
            0,
            step,
            tag="colour",
            reason="cells of one colour share a class",
            technique=COLOURING,
            say=partial(self._say_one, colour),
            difficulty=2.6,
        )

    def label(self, number: int) -> str:
        return braces(self.classes[number])

    def labels(self, numbers: Iterable[int]) -> str:
        return listed(map(self.label, sorted(numbers)), "or")

    def classes_in(self, w: Words, candidates: int, variable: int) -> set[int]:
        """The classes that a cell or a colour has among some candidates."""
        values = w.model.values_in(candidates, variable)
        return set(values) if variable in self.cells else {self.class_of[digit] for digit in values}

    def verdict(self, allowed: Collection[int]) -> str:
        """What a colour is, to follow its name: "is {1,4,7}", "is not {3,6,9}"."""
        barred = set(range(len(self.classes))).difference(allowed)
        if not allowed:
            return "has no class left"
        return f"is {self.labels(allowed)}" if len(allowed) <= len(barred) else f"is not {self.labels(barred)}"

    def members(self, w: Words, colour: int, allowed: Collection[int], named: Collection[int] = ()) -> str:
        """The cells of a colour that its verdict tells something new, in brackets."""
        cells = [c for c in self.cells[colour] if c not in named and self.classes_in(w, w.candidates, c) - set(allowed)]
        return f" ({', '.join(map(w.name, cells))})" if cells else ""

    def told(self, w: Words, colour: int, allowed: Collection[int]) -> str:
        """A colour's verdict, naming it by one of its cells: "r1c1's colour (r1c4, r1c7) is {1,4,7}"."""
        first = self.cells[colour][0]
        if len(self.cells[colour]) == 1:
            return f"{w.name(first)} {self.verdict(allowed)}"
        return f"{w.name(colour)}{self.members(w, colour, allowed, [first])} {self.verdict(allowed)}"

    def _say(self, w: Words, ways: Ways) -> str:
        """Each colour's class and the reason for it, with the digits that this places."""
        own = {colour: self._allowed(w, colour) for colour in self.cells}
        allowed = {colour: classes for colour, (classes, _) in own.items()}
        if not ways.support:
            crowd = _fewest(allowed, ())
            facts = listed(self._evidence(w, cause) for colour in crowd for cause in own[colour][1])
            ending = "share a colour, but no class" if len(crowd) == 1 else "leaves the colours too few classes"
            return f"On {self.name}, {facts}. {'They' if len(crowd) == 1 else 'That'} {ending}."
        direct, rest, helpers = [], [], set[int]()
        for colour, cells in self.cells.items():
            barred = set[int]().union(*(self.classes_in(w, w.lost, variable) for variable in (colour, *cells)))
            if barred & allowed[colour]:
                rest.append(colour)
                unaided = not _can_differ([*_others(allowed, colour), barred])
                needed = _fewest({**allowed, colour: barred if unaided else barred & allowed[colour]}, (colour,))
                helpers.update(other for other in needed if other != colour or not unaided)
            elif barred:
                direct.append(colour)
        parts = [self._own(w, colour, *own[colour]) for colour in direct]
        silent = [colour for colour in self.cells if colour in helpers and colour not in direct]
        parts += [listed(self._evidence(w, cause) for colour in silent for cause in own[colour][1])]
        text = "; ".join(filter(None, parts))
        used = {colour: allowed[colour] for colour in helpers}
        verdicts = []
        for colour in rest:
            offered = used.get(colour, range(len(self.classes)))
            verdicts.append(self.told(w, colour, {k for k in offered if _can_differ([*_others(used, colour), {k}])}))
        text += f". Colours differ, so {listed(verdicts)}" if rest else ""
        return f"On {self.name}, {text}{placements(w)}."

    def _allowed(self, w: Words, colour: int) -> tuple[set[int], list[int]]:
        """The classes that a colour may have by itself, and the fewest of its variables that show it."""
        classes = {v: self.classes_in(w, w.candidates, v) for v in (*self.cells[colour], colour)}
        allowed, causes = set(range(len(self.classes))), []
        for variable in sorted(classes, key=lambda v: (len(classes[v]), v == colour, len(w.values(v)))):
            if allowed - classes[variable]:
                allowed &= classes[variable]
                causes.append(variable)
        return allowed, causes

    def _evidence(self, w: Words, variable: int) -> str:
        """What a cell or colour shows of its class."""
        allowed = self.classes_in(w, w.candidates, variable)
        if variable in self.cells or len(allowed) > 1:
            return f"{w.name(variable)} {self.verdict(allowed)}"
        return w.holding(variable)

    def _own(self, w: Words, colour: int, allowed: set[int], causes: Sequence[int]) -> str:
        if causes == [colour]:
            return self.told(w, colour, allowed)
        facts, members = listed(self._evidence(w, cause) for cause in causes), self.members(w, colour, allowed, causes)
        if len(causes) == 1 and " not " in facts:
            return f"{facts}, nor is its colour{members}"
        return f"{facts}, so {'its' if len(causes) == 1 else 'that'} colour{members} {self.verdict(allowed)}"

    def _say_one(self, colour: int, w: Words, ways: Ways) -> str | None:
        """A step that rests on cells of one colour seeing each other."""
        cells = self.cells[colour]
        barred = self.classes_in(w, w.candidates, colour) - self.classes_in(w, ways.support, colour)
        shortages, explained = [], 0
        for number in sorted(barred):
            scope = w.model.only(colour, [number]) | union(w.model.only(c, self.classes[number]) for c in cells)
            if (scope & w.lost or not ways.support) and (shortage := self._shortage(w, cells, number)):
                shortages.append(shortage)
                explained |= scope
        if not ways.support:
            return f"On {self.name}, {w.name(colour)} has no class left: {'; '.join(shortages)}." if shortages else None
        rest = w.lost & ~explained
        reasons = misfits(w.concluding(rest), ways.relation) if rest else []
        if reasons is None:
            return None
        reasons = shortages + reasons
        named = set(re.findall(r"r[0-9]+c[0-9]+", " ".join(reasons)))
        involved = [cell for cell in cells if w.lost & w.model.masks[cell] or w.name(cell) in named]
        opening = f"On {self.name}, {w.names(involved if len(involved) > 1 else cells)} share a colour"
        return f"{opening}. {capital('; '.join(reasons))}. So {w.result()}."

    def _shortage(self, w: Words, cells: Sequence[int], number: int) -> str:
        """Some cells of a colour that see each other, and have too few digits of a class between them."""
        held = {cell: set(w.values(cell)) & set(self.classes[number]) for cell in cells}
        for cell in sorted(cells, key=lambda cell: len(held[cell])):
            if not held[cell]:
                return f"{w.name(cell)} cannot be {self.label(number)}"
            for group in w.board.groups_at[cell]:
                crowd = [other for other in cells if other in group.variables]
                for some in ([other for other in crowd if held[other] <= held[cell]], crowd):
                    digits = sorted(set().union(*(held[other] for other in some)))
                    if len(digits) < len(some) and all_differ(w, some):
                        return f"{w.names(some)} have only {listed(digits)} from {self.label(number)}"
        return ""


def placements(w: Words) -> str:
    """The digits that a step about colours places, to end its sentence."""
    return f": {w.concluding(0, w.placed).result()}" if w.placed else ""


def _others(options: Mapping[int, set[int]], colour: int) -> list[set[int]]:
    return [classes for other, classes in options.items() if other != colour]


def _can_differ(options: Sequence[set[int]]) -> bool:
    """Whether each colour can have a class of its own."""
    owners: dict[int, int] = {}

    def claim(index: int, tried: set[int]) -> bool:
        for number in options[index]:
            if number not in tried:
                tried.add(number)
                if number not in owners or claim(owners[number], tried):
                    owners[number] = index
                    return True
        return False

    return all(claim(index, set()) for index in range(len(options)))


def _fewest(options: Mapping[int, set[int]], kept: Collection[int]) -> list[int]:
    """Of some colours that cannot all have classes of their own, few that still cannot."""
    needed = dict(options)
    for colour in sorted(options, key=lambda colour: -len(options[colour])):
        if colour not in kept and not _can_differ(_others(needed, colour)):
            del needed[colour]
    return list(needed)
