"""The colours that solvers give the cells of a line which repeats its classes, and the words for colouring."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from deduce.plugin import (
    Automaton,
    Grid,
    Model,
    Relation,
    Stages,
    Technique,
    Ways,
    Words,
    about,
    bits,
    braces,
    can_differ,
    capital,
    listed,
    misfits,
    union,
)

from ._verdicts import Verdict, joined

COLOURING = Technique(
    "line-colouring",
    1.5,
    "Colour the line's cells in rotation. Each colour, shown with its cells in brackets, keeps to one class.",
)
_MOST_CROWDED, _MOST_SEARCHED, _MOST_NAMED = 4, 14, 6
#: The most cells of a colour that are taken in at a glance.
_SHORT = 3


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
        super().__init__(
            order, reason=reason, technique=COLOURING, say=self._say, apart=False, difficulty=COLOURING.difficulty
        )

    def ask(self, state: Any) -> int | None:
        return self.variables[state[0]] if state[0] < len(self.variables) else None

    def tell(self, state: Any, value: int) -> Any:
        index, used, chosen = state
        if self.variables[index] in self.cells:
            return None if used >> value & 1 else (index + 1, used | 1 << value, value)
        return (index + 1, used, chosen) if self.class_of[value] == chosen else None

    def kinships(self, grid: Grid, colour: int) -> Iterator[Relation]:
        """That the cells of a colour share its class, with different digits where they see each other.

        A long colour is also taken a house at a time, which is far easier to see.
        """
        cells = self.cells[colour]
        keys = (lambda cell: grid.position(cell)[0], lambda cell: grid.position(cell)[1], grid.layout.__getitem__)
        crowds = (tuple(c for c in cells if key(c) == key(cell) != ".") for key in keys for cell in cells)
        for crowd in dict.fromkeys(crowds) if len(cells) > _SHORT else ():
            if 1 < len(crowd) < len(cells):
                yield self._kinship(colour, crowd, 2.6, True)
        if len(cells) > 1:
            yield self._kinship(colour, cells, round(2.6 + 0.4 * min(max(len(cells) - _SHORT, 0), 7), 1), False)

    def _kinship(self, colour: int, cells: Sequence[int], difficulty: float, alone: bool) -> Relation:
        def step(chosen: int, index: int, value: int) -> int | None:
            return value if not index else chosen if self.class_of[value] == chosen else None

        return Automaton(
            (colour, *cells),
            0,
            step,
            tag="colour",
            reason="cells of one colour share a class",
            technique=COLOURING,
            say=partial(self._say_one, colour),
            difficulty=difficulty,
            alone=alone,
        )

    def label(self, number: int) -> str:
        return braces(self.classes[number])

    def labels(self, numbers: Iterable[int]) -> str:
        return listed(map(self.label, sorted(numbers)), "or")

    def classes_in(self, w: Words, candidates: int, variable: int) -> set[int]:
        """The classes that a cell or a colour has among some candidates."""
        values = w.model.values_in(candidates, variable)
        return set(values) if variable in self.cells else {self.class_of[digit] for digit in values}

    def verdict(self, allowed: Collection[int]) -> Verdict:
        """What a colour is, to follow its name."""
        barred = set(range(len(self.classes))).difference(allowed)
        if not allowed:
            return Verdict("has", "no class left")
        if self.period == 2 == 2 * len(allowed):
            return Verdict("is", "odd" if 0 in allowed else "even")
        if len(allowed) <= len(barred):
            return Verdict("is", self.labels(allowed))
        return Verdict("is", f"not {self.labels(barred)}", negative=True)

    def _news(self, w: Words, colour: int, allowed: Collection[int], named: Collection[int]) -> list[int]:
        return [c for c in self.cells[colour] if c not in named and self.classes_in(w, w.candidates, c) - set(allowed)]

    def members(self, w: Words, colour: int, allowed: Collection[int], named: Collection[int] = ()) -> str:
        """The cells of a colour that its verdict tells something new, in brackets."""
        cells = self._news(w, colour, allowed, named)
        if len(cells) > _MOST_NAMED:
            return f" ({len(self.cells[colour])} cells)"
        also = "also in " * any(cell in named for cell in self.cells[colour])
        return f" ({also}{', '.join(map(w.name, cells))})" if cells else ""

    def told(self, w: Words, verdicts: Mapping[int, set[int]]) -> str:
        """Some colours' classes, by the cells to which they are news if those are few: "r1c1 and r1c4 are {1,4,7}"."""
        subjects = []
        for colour, allowed in verdicts.items():
            news = [cell for cell in self.cells[colour] if self.classes_in(w, w.candidates, cell) - allowed]
            named = (
                news if 0 < len(news) <= _MOST_CROWDED else [colour] if self.cells[colour][1:] else self.cells[colour]
            )
            subjects += [(w.name(variable), self.verdict(allowed)) for variable in named]
        return joined(subjects)

    def _say(self, w: Words, ways: Ways) -> str:
        """Each colour's class and the reason for it, with the digits that this places."""
        own = {colour: self._allowed(w, colour) for colour in self.cells}
        allowed = {colour: classes for colour, (classes, _) in own.items()}
        if not ways.support:
            crowd = _fewest(allowed, ())
            facts = self._evidence(w, [cause for colour in crowd for cause in own[colour][1]])
            ending = "share a colour, but no class" if len(crowd) == 1 else "leaves the colours too few classes"
            return about("On", self.name, f"{facts}. {'They' if len(crowd) == 1 else 'That'} {ending}")
        direct, rest, helpers = [], [], set[int]()
        for colour, cells in self.cells.items():
            barred = set[int]().union(*(self.classes_in(w, w.lost, variable) for variable in (colour, *cells)))
            if barred & allowed[colour]:
                rest.append(colour)
                unaided = not can_differ([*_others(allowed, colour), barred])
                needed = _fewest({**allowed, colour: barred if unaided else barred & allowed[colour]}, (colour,))
                helpers.update(other for other in needed if other != colour or not unaided)
            elif barred:
                direct.append(colour)
        # A colour whose verdict is news to none of its cells is only evidence, unless there is nothing else to say.
        telling = [c for c in direct if w.lost & w.model.scope(self.cells[c])] or direct * (not rest)
        parts = [self._own(w, colour, *own[colour]) for colour in telling]
        silent = [colour for colour in self.cells if colour in helpers and colour not in telling]
        parts += [self._evidence(w, [cause for colour in silent for cause in own[colour][1]])]
        text = "; ".join(filter(None, parts))
        used = {colour: allowed[colour] for colour in helpers}
        verdicts = {
            colour: {k for k in used.get(colour, range(len(self.classes))) if can_differ([*_others(used, colour), {k}])}
            for colour in rest
        }
        text += f". Colours differ, so {self.told(w, verdicts)}" if rest else ""
        return about("On", self.name, text + placements(w))

    def _allowed(self, w: Words, colour: int) -> tuple[set[int], list[int]]:
        """The classes that a colour may have by itself, and the fewest of its variables that show it."""
        classes = {v: self.classes_in(w, w.candidates, v) for v in (*self.cells[colour], colour)}
        allowed, causes = set(range(len(self.classes))), []
        for variable in sorted(classes, key=lambda v: (len(classes[v]), v == colour, len(w.values(v)))):
            if allowed - classes[variable]:
                allowed &= classes[variable]
                causes.append(variable)
        return allowed, causes

    def _evidence(self, w: Words, variables: Sequence[int]) -> str:
        """What some cells and colours show of their classes."""
        facts = []
        for variable in variables:
            allowed = self.classes_in(w, w.candidates, variable)
            plain = variable not in self.cells and len(allowed) == 1
            held = Verdict("is" if w.values(variable)[1:] else "=", w.options(variable))
            facts.append((w.name(variable), held if plain else self.verdict(allowed)))
        return joined(facts)

    def _own(self, w: Words, colour: int, allowed: set[int], causes: Sequence[int]) -> str:
        if causes == [colour]:
            return f"{w.name(colour)}{self.members(w, colour, allowed)} {self.verdict(allowed)}"
        facts, members = self._evidence(w, causes), self.members(w, colour, allowed, causes)
        if len(causes) > 1:
            shown = listed(f"{w.name(v)} {self._shown(w, v)}" for v in causes if v != colour)
            if colour not in causes:
                others = self._news(w, colour, allowed, causes)
                company = f" with {w.names(others)}" if 0 < len(others) <= _MOST_NAMED else members
                return f"{shown} share a colour{company}, which must be {self.labels(allowed)}"
            return f"{facts}, so that colour{members} {self.verdict(allowed)}"
        if self.verdict(allowed).negative:
            return f"{facts}, nor is its colour{members}"
        return f"{facts}, so its colour{members} {self.verdict(allowed)}"

    def _shown(self, w: Words, cell: int) -> str:
        """A cell's candidates in brief, to follow its name."""
        values = w.values(cell)
        return braces(values) if len(values) < 5 else f"({self.verdict(self.classes_in(w, w.candidates, cell)).rest})"

    def _say_one(self, colour: int, w: Words, ways: Ways) -> str | None:
        """A step that rests on cells of one colour seeing each other."""
        _, *cells = ways.relation.variables
        lost = w.lost if ways.support else w.candidates & ways.relation.scope
        crowds: dict[tuple[int, tuple[int, ...]], int] = {}
        involved, unexplained = set[int](), 0
        for candidate in bits(lost):
            variable, value = w.model.variable_of[candidate], w.model.value_of[candidate]
            number = value if variable == colour else self.class_of[value]
            held = {cell: set(w.values(cell)) & set(self.classes[number]) for cell in cells}
            crowd = _crowd(w, held)
            if not crowd and variable != colour:
                crowd = tuple(cell for cell in _crowd(w, {**held, variable: {value}}) if cell != variable)
            if crowd:
                crowds[number, crowd] = crowds.get((number, crowd), 0) | 1 << candidate
                involved.update(crowd, [variable])
            else:
                unexplained |= 1 << candidate
        sharing = [cell for cell in cells if cell in involved or unexplained]
        repeats = unexplained or any(set(w.digits_in(crowd)) & set(self.classes[k]) for k, crowd in crowds)
        differ = bool(repeats) and len(sharing) > 1 and w.all_differ(sharing)
        whom = w.names(sharing) if len(sharing) <= _MOST_CROWDED else f"the cells of {w.name(colour)}"
        claim = f"{whom} share a {'class' if len(sharing) > _MOST_CROWDED else 'colour'}{' but not a digit' * differ}"
        if not ways.support:
            shortages = ", and ".join(self._shortage(w, [number], crowd) for number, crowd in crowds)
            return None if unexplained else about("On", self.name, f"{claim}. {shortages}, which leaves them no class")
        groups: dict[tuple[int, ...], list[int]] = {}
        for number, crowd in crowds:
            groups.setdefault(crowd, []).append(number)
        stages = Stages(w)
        for crowd, numbers in groups.items():
            stages.add(
                self._shortage(w, numbers, crowd, sharing * (not stages)),
                union(crowds[number, crowd] for number in numbers),
            )
        stages.add(*misfits(stages.now, ways.relation))
        return about("On", self.name, f"{claim}. {capital(str(stages))}") if stages.done else None

    def _shortage(self, w: Words, numbers: Sequence[int], cells: Sequence[int], named: Sequence[int] = ()) -> str:
        """That some cells which see each other have too few digits of each of these classes. Some were just `named`."""
        held = {number: [d for d in w.digits_in(cells) if d in self.classes[number]] for number in numbers}
        parts = (f"{f'only {listed(held[k])}' if held[k] else 'nothing'} from {self.label(k)}" for k in numbers)
        subject = "they" if cells[1:] and list(cells) == list(named) else w.names(cells)
        return f"{subject} {'have' if cells[1:] else 'has'} {listed(parts)}{' between them' * bool(cells[1:])}"


def _crowd(w: Words, held: Mapping[int, set[int]]) -> tuple[int, ...]:
    """The fewest cells that see each other, and have too few digits between them."""
    for count in range(1, _MOST_CROWDED + 1):
        for crowd in combinations([cell for cell in held if len(held[cell]) < count][:_MOST_SEARCHED], count):
            if len(set().union(*(held[cell] for cell in crowd))) < count and w.all_differ(crowd):
                return crowd
    return ()


def placements(w: Words) -> str:
    """The digits that a step about colours places, to end its sentence."""
    return f": {w.concluding(0, w.placed).result()}" if w.placed else ""


def _others(options: Mapping[int, set[int]], colour: int) -> list[set[int]]:
    return [classes for other, classes in options.items() if other != colour]


def _fewest(options: Mapping[int, set[int]], kept: Collection[int]) -> list[int]:
    """Of some colours that cannot all have classes of their own, few that still cannot."""
    needed = dict(options)
    for colour in sorted(options, key=lambda colour: -len(options[colour])):
        if colour not in kept and not can_differ(_others(needed, colour)):
            del needed[colour]
    return list(needed)
