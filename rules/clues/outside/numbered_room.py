"""Numbered rooms."""

from collections.abc import Iterator, Mapping, Sequence

from deduce.plugin import (
    Automaton,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Said,
    Shape,
    Sketch,
    Spec,
    Stages,
    Technique,
    Ways,
    Wording,
    Words,
    capital,
)

from .edge import CELLS, FIRST, LEGEND, NEAREST, VIEW, from_edge, random_view
from .placings import Placing, PlacingClue

NUMBERED_ROOM = Technique(
    "numbered-room",
    1.8,
    "The first digit says which cell holds the clue's digit. So each rules out what the other cannot match.",
)
_N = "(n | x | k)"
_CLUE = "[show | same as | equal [to] | clue | place | placed | copied | which! | you]*"
_NTH = f"((nth | xth | kth | {_N} th) {CELLS} | {CELLS} {_N} | {_N} {CELLS} [away])"
_FIRST_DIGIT = f"{VIEW} ({FIRST} [such] {CELLS} | {CELLS} {NEAREST}) {VIEW} [{NEAREST}]"
_WHERE = f"([where | let] {_N} $equals [show] {_FIRST_DIGIT} | [if | call | let] {_FIRST_DIGIT} $equals {_N}) <first>"
_PLACE = "(position | where | how far [in grid] | which! cell/position)"


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """A sentence of its own may say what N is. If none does, the table is refused."""
    for keys in from_edge("digit")(figure, said):
        yield keys if "first" in said.notes or "nth" not in said.notes else {**keys, "digit": None}


class NumberedRoom(PlacingClue):
    """Seen from `side`, if the first digit of the `line` is N, the Nth is `digit`."""

    type = "numbered-room"
    sentence = "A numbered room clue is the Nth digit from its side, where N is the first."
    technique = NUMBERED_ROOM
    wordings = (
        Wording(
            "outside pointer",
            says=[
                f"({_CLUE} {VIEW} {_NTH} {VIEW} {_CLUE}) & ([{_WHERE}] <nth>)",
                f"{_FIRST_DIGIT} (show | index | point to) ({_PLACE} | cell) {VIEW} [clue] [placed] {VIEW}",
                f"{_CLUE} [repeated] {VIEW} (position | distance) (show | given) {_FIRST_DIGIT}",
            ],
            names="numbered room <first>",
            also=[_WHERE, LEGEND, f"{_N} first <first>"],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.digit = digit = spec.total("digit")
        first = self.cells[0]
        self.demand = f"is in the cell that {self.grid.name(first)} counts to"
        if isinstance(digit, int):
            spec.as_number("digit", digit, 1, self.grid.size)
            rooms = enumerate(self.cells, 1)
            self.placings = [Placing({first: n, room: digit}) for n, room in rooms if (n == 1) == (n == digit)]

    @property
    def name(self) -> str:
        return Name(f"clue {self.digit}" if isinstance(self.digit, str) else str(self.digit), place=self.place)

    def _counted(self, digits: Sequence[int]) -> int:
        return digits[self.cells[digits[self.cells[0]] - 1]]

    def holds(self, digits: Filled) -> bool:
        return self._counted(digits) == digits.value(self.digit)

    def named_unknowns(self) -> Mapping[str, int]:
        return {self.digit: self.grid.size} if isinstance(self.digit, str) else {}

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        return dict.fromkeys(self.named_unknowns(), self._counted(digits))

    def facts(self, model: Model) -> Iterator[Fact]:
        if isinstance(self.digit, int):
            yield from super().facts(model)
            return

        def step(state: tuple[int, int], index: int, value: int) -> tuple[int, int] | None:
            """It reads the clue, and then the line. The state is the clue and the first digit."""
            clue, first = (state[0], value if index == 1 else state[1]) if index else (value, 0)
            return (clue, first) if not index or (value == clue) == (index == first) else None

        variables, reason = [model.numbers[self.digit], *self.cells], f"it {self.demand}"
        yield Automaton(
            variables,
            (0, 0),
            step,
            reason=reason,
            technique=NUMBERED_ROOM,
            say=self._say_unknown,
            difficulty=2.4,
            apart=False,
        )

    def _say_unknown(self, w: Words, ways: Ways) -> str | None:
        clue, first = ways.relation.variables[:2]
        if not ways.support:
            return None
        stages, dead = Stages(w, [("it is a digit", w.model.only(clue, [0]))]), w.model.values_in(w.lost, first)
        if misses := [n for n in dead if n > 1 and set(w.values(clue)).isdisjoint(w.values(self.cells[n - 1]))]:
            reason = f"{w.holding(clue)}, which {w.names(self.cells[n - 1] for n in misses)} cannot match"
            stages.add(reason, w.model.only(first, misses))
        now = stages.now
        counted = [self.cells[n - 1] for n in now.values(first)]
        if counted[3:] and not now.lost & w.model.masks[clue]:
            stages.add(now.holdings([first, clue]))
        stages.add(f"that is {now.names(counted, 'or')}; {now.holdings([*counted, clue])}")
        return f"{capital(self.name)} {self.demand}. {capital(str(stages))}."

    def impossible(self, w: Words) -> Iterator[tuple[int, str]]:
        if isinstance(self.digit, int) and self.digit > 1:
            yield w.model.only(self.cells[0], [1]), "count to itself"
            yield w.model.only(self.cells[0], [self.digit]), f"need a second {self.digit}"

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        keys, digits = random_view(sketch)
        return {**keys, "digit": sketch.total(digits[digits[0] - 1])}

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, f"#{self.digit}")
