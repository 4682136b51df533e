"""Numbered rooms."""

from collections.abc import Iterator

from deduce.plugin import Filled, Name, Proposal, Shape, Sketch, Spec, Technique, Wording, Words

from .edge import CELLS, FIRST, NEAREST, VIEW, from_edge, random_view
from .placings import Placing, PlacingClue

NUMBERED_ROOM = Technique(
    "numbered-room",
    1.8,
    "The first digit says which cell holds the clue's digit. So each rules out what the other cannot match.",
)
_N = "(n | x | k)"
_CLUE = "[show | same as | equal [to] | clue | place | placed | copied | which!]*"
_NTH = f"((nth | xth | kth | {_N} th) {CELLS} | {CELLS} {_N} | {_N} {CELLS} [away])"
_FIRST_DIGIT = f"{VIEW} ({FIRST} [such] {CELLS} | {CELLS} {NEAREST}) {VIEW} [{NEAREST}]"
_WHERE = f"([where] {_N} $equals [show] {_FIRST_DIGIT} | [if | call | let] {_FIRST_DIGIT} $equals {_N})"


class NumberedRoom(PlacingClue):
    """Seen from `side`, if the first digit of the `line` is N, the Nth is `digit`."""

    type = "numbered-room"
    sentence = "A numbered room clue is the Nth digit from its side, where N is the first."
    technique = NUMBERED_ROOM
    wordings = (
        Wording(
            "outside pointer",
            says=[
                f"({_CLUE} {VIEW} {_NTH} {VIEW} {_CLUE}) & {_WHERE}",
                f"{_FIRST_DIGIT} (show | index | point to) (position | where | how far) {VIEW} [clue] {VIEW}",
                f"{_CLUE} position show {_FIRST_DIGIT}",
            ],
            names="numbered room",
            also=_WHERE,
            tables=from_edge("digit"),
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.digit = digit = spec.number("digit", None, 1, self.grid.size)
        first = self.cells[0]
        self.demand = f"is in the cell that {self.grid.name(first)} counts to"
        rooms = enumerate(self.cells, 1)
        self.placings = [Placing({first: n, room: digit}) for n, room in rooms if (n == 1) == (n == digit)]

    @property
    def name(self) -> str:
        return Name(str(self.digit), place=self.place)

    def holds(self, digits: Filled) -> bool:
        return digits[self.cells[digits[self.cells[0]] - 1]] == self.digit

    def impossible(self, w: Words) -> Iterator[tuple[int, str]]:
        if self.digit > 1:
            yield w.model.only(self.cells[0], [1]), "count to itself"
            yield w.model.only(self.cells[0], [self.digit]), f"need a second {self.digit}"

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        keys, digits = random_view(sketch)
        return {**keys, "digit": digits[digits[0] - 1]}

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, f"#{self.digit}")
