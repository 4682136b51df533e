"""New clues that are true of a solution.

No rule is known here by name. A clue is what its rule's `propose` offers, or a pattern moved to another place. Its
definition says whether it is true, its `sentence` whether it is of the same kind, and its picture where it fits.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import log
from random import Random

from ..core.errors import PuzzleError
from ..core.model import Model
from ..core.modifier import broken, modifiers_in, values_of
from ..core.puzzle import filled
from ..core.registry import installed
from ..core.rule import Rule
from ..search.solutions import digits_of
from .hand import Hand
from .kinds import SOURCES, Clue, Kind, Table, dots_in, elsewhere, plainest, proposed, read
from .room import AREA, LINE, Room, is_stub, is_tidy, moved, room_of

#: The keys that any rule may have. They pass from a pattern to the clues of its kind.
_COMMON = ("colour", "reads")
#: How many proposals, or true ones, show what a source gives; and how many fillings show what a clue rules out.
_PROBES, _SAMPLE, _FILLINGS = 800, 12, 40


class Supply:
    """Makes clues that hold in one solution. The model has the rules that they will stand beside."""

    def __init__(self, model: Model, solution: int, random: Random, tick: Callable[[], None]) -> None:
        self.grid, self.solution, self.random, self._tick = model.grid, solution, random, tick
        digits = self.digits = digits_of(model, solution)
        answer = self.answer = model.answer_in(solution)
        self._modifiers = modifiers_in(model.rules)
        grid_filled = filled(self._modifiers, digits, answer)
        assert grid_filled is not None
        self._values = values_of(self._modifiers, grid_filled)

    def holds(self, rules: Sequence[Rule], digits: Sequence[int], answer: Mapping[str, int] | None = None) -> bool:
        grid = filled(rules, digits, self.answer if answer is None else answer)
        return grid is not None and not any(broken([*self._modifiers, *rules], grid))

    def workable(self, kind: Kind) -> Kind | None:
        """The kind with the first source that gives clues here, if any does. One clue may be luck."""
        for source in SOURCES:
            kind = kind._replace(source=source)
            if source in ("usual", "any") and not self._is_proposed(kind):
                continue
            if len({clue.room for clue in islice(self.clues(0, kind, _PROBES), _SAMPLE)}) > 1:
                return kind
        return None

    def _is_proposed(self, kind: Kind) -> bool:
        """Whether a few proposals, true or not, have one of this kind. That spares a long look for a true one."""
        hand = self._hand(type(kind.rule))
        hand.usual = kind.source == "usual"
        for _ in range(2 * _SAMPLE):
            with suppress(PuzzleError):
                if read(proposed(kind.rule.type, hand), self.grid)[0].sentence == kind.rule.sentence:
                    return True
        return False

    def usual(self, name: str) -> Kind | None:
        """The commonest kind of a type's true clues, when every key that has a default is left to it."""
        hand = self._hand(installed().rules[name])
        for hand.usual in (True, False):
            found = (self._read(proposed(name, hand), hand, plain=True) for _ in range(_PROBES))
            if clues := list(islice(filter(None, found), _SAMPLE)):
                sentences = [rules[0].sentence for rules in clues]
                return Kind([rules for rules in clues if rules[0].sentence == max(sentences, key=sentences.count)])
        return None

    def clues(
        self,
        index: int,
        kind: Kind,
        tries: int,
        taken: Room = frozenset(),
        starts: Sequence[int] = (),
        images: Sequence[Sequence[int]] = (),
    ) -> Iterator[Clue]:
        """Clues that keep out of the room that is `taken`, and tend to begin in `starts`. Some may come twice."""
        hand, layers = self._hand(type(kind.rule)), {layer for layer, _ in room_of(kind.patterns[0])} & {AREA, LINE}
        hand.free = {cell for cell in self.grid.cells if not any((one, frozenset([cell])) in taken for one in layers)}
        hand.starts, hand.images = [cell for cell in starts or self.grid.cells if cell in hand.free], images
        hand.length = len(self.random.choice(kind.patterns)[0].cells) if kind.sized else 0
        for _ in range(tries if hand.starts and (kind.rule.type, frozenset()) not in taken else 0):
            rules = self._one(kind, hand)
            if rules and (room := room_of(rules)).isdisjoint(taken):
                for each in images:
                    if not (mirrored := moved(room_of(rules[: len(kind.patterns[0])]), each)) <= room:
                        twin = self._twin(kind, mirrored) if mirrored.isdisjoint(room | taken) else None
                        if not twin:
                            break
                        rules, room = [*rules, *twin], room | mirrored
                else:
                    cells = tuple(dict.fromkeys(cell for rule in rules for cell in rule.cells))
                    yield Clue(index, cells, tuple(rules), room, hand.loose == 1 and bool(dots_in(rules[0].table)))

    def bite(self, clue: Clue, candidates: Sequence[Sequence[int]]) -> float:
        """Roughly, the share of the doubt about its cells that a clue removes. It is 0 if it is not seen to do any."""
        cells = [cell for cell in clue.cells if candidates[cell][1:]]
        if not cells:
            return 0.0
        digits, true, choice = list(self.digits), 0, self.random.choice
        for _ in range(_FILLINGS):
            for cell in cells:
                digits[cell] = choice(candidates[cell])
            # A definition may take a legal grid for granted, and this is seldom one.
            with suppress(Exception):
                true += self.holds(clue.rules, digits)
        return log((_FILLINGS + 0.5) / (true + 0.5)) / sum(log(len(candidates[cell])) for cell in cells)

    def _hand(self, kind: type[Rule]) -> Hand:
        return Hand(self.grid, self._values if kind.takes_values else self.digits, self.random)

    def _one(self, kind: Kind, hand: Hand) -> Sequence[Rule] | None:
        hand.usual, pattern = kind.source == "usual", kind.rule.table
        if kind.source == "moved":
            tables = elsewhere(self.random.choice(kind.patterns), self.random)
        else:
            tables = proposed(kind.rule.type, hand)
            own = kind.refitted(tables[0]) if kind.source == "refitted" else tables[0]
            tables[0] = own | {key: pattern[key] for key in _COMMON if key in pattern}
        rules = self._read(tables, hand)
        return rules if rules and rules[0].sentence == kind.rule.sentence else None

    def _twin(self, kind: Kind, room: Room) -> Sequence[Rule] | None:
        """A clue that takes up just this room."""
        hand = self._hand(type(kind.rule))
        hand.free = hand.starts = sorted({cell for _, cells in room for cell in cells})
        hand.length = sum(layer in (AREA, LINE) for layer, _ in room)
        found = (self._one(kind, hand) for _ in range(_PROBES // 20))
        return next((rules for rules in found if rules and room_of(rules) == room), None)

    def _read(self, tables: list[Table], hand: Hand, plain: bool = False) -> Sequence[Rule] | None:
        """The rules of a clue, if it is true and looks hand-set."""
        self._tick()
        if self._modifiers:
            tables = [t if installed().rules[t["type"]].takes_values else t | {"reads": "digits"} for t in tables]
        try:
            rules = read([plainest(tables[0], self.grid), *tables[1:]] if plain else tables, self.grid)
        except PuzzleError:
            return None
        if any(unknown for rule in rules for unknown in rule.answer_unknowns()) or not self.holds(rules, self.digits):
            return None
        shapes = [shape for rule in rules for shape in rule.draw()]
        if not any(rule.cells for rule in rules) or not is_tidy(rules) or (hand.loose > 1 and shapes[1:]):
            return None
        if plain and not {cell for shape in shapes for cell in shape.cells}.issuperset(rules[0].cells):
            return None
        may_be_short = hand.length in (1, 2) or dots_in(rules[0].table)
        return rules if may_be_short or not any(map(is_stub, shapes[:1])) else None
