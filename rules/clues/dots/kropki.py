"""Kropki dots."""

from collections.abc import Iterator, Sequence

from deduce.plugin import Bond, Figure, Keys, Name, Proposal, Said, Shape, Sketch, Spec, Technique, Wording, banning

from .pair_rule import Pair, PairRule

DOT = Technique(
    "kropki-dot",
    1.3,
    "Each digit beside a dot needs a partner across it.",
)
MISSING_DOT = Technique(
    "missing-dot",
    1.2,
    "When all dots are given, neighbours without one cannot hold digits that would earn one.",
)

WHITE = Bond("white dot", lambda a, b: abs(a - b) == 1, "is one away from", DOT)
BLACK = Bond("black dot", lambda a, b: a == 2 * b or b == 2 * a, "is double or half", DOT)
_NEITHER = banning(
    "missing dot",
    lambda a, b: not WHITE.allows(a, b) and not BLACK.allows(a, b),
    "double, half or one away from",
    MISSING_DOT,
    gaps="missing dots",
)


def dot(pair: Pair, fill: str, text: str = "") -> Shape:
    return Shape("circle", pair, text, colour="black", fill=fill, size=0.32 if text else 0.22)


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """A dot that is only called a kropki dot goes by its colour."""
    usual = {"#000000": "black", "#FFFFFF": "white", "": "white"}.get(figure.colour)
    if not figure.text and (kind := said.notes.get("dot", usual)):
        yield {kind: [figure.cells]}


def _negative(statements: Sequence[Said]) -> Iterator[Keys]:
    kinds = {said.notes.get("dot") for said in statements}
    alone = "difference" if kinds == {"white"} else "ratio" if kinds == {"black"} else "kropki"
    yield {"type": alone, "negative": True}


_CONSECUTIVE = """(consecutive [pair] | $differ_by 1 | 1 apart | 1 1 (greater | less) than other
    | (are! | contain!) adjacent)"""
_DOUBLE = """(ratio ($one_to_two | 2) | $one_to_two (ratio | relationship) | greater double less | less half greater
    | 1 [2 | pair | join]* (double | half | 2 x) [as large/big as] (other [1] | neighbour) | digit and double
    | $differ_by factor 2 | double relationship)"""


class Kropki(PairRule):
    """Pairs in `white` are consecutive; in `black` one is twice the other. With `negative`, neighbours
    without a dot are neither."""

    type = "kropki"
    takes_values = True
    family = "dots"
    wordings = (
        Wording(
            "dot",
            says=[
                f"[surround] $pair [show $pair] ({_CONSECUTIVE} <dot=white> | {_DOUBLE} <dot=black>) "
                "[in 2 cells touch]",
                f"$pair show ({_CONSECUTIVE} <dot=white> | {_DOUBLE} <dot=black>) join $pair",
            ],
            names="kropki",
            also="[join] 1 (and | '/' | to) 2 [pair] may "
            "[join] [either] (white or black | black or white | either) [dot]",
            tables=_tables,
            negative=_negative,
        ),
        Wording(
            "",
            "(no $touching | $touching not | neighbours without dot neither) "
            f"({_CONSECUTIVE} (or | nor | not) & {_DOUBLE}) <negative>",
        ),
    )

    def read(self, spec: Spec) -> None:
        self.white, self.black = spec.groups("white", 2, 2), spec.groups("black", 2, 2)
        self.negative = spec.flag("negative")
        self.mark(self.white + self.black)
        dots = ["A white dot joins consecutive digits; a black dot joins a digit and its double."]
        gaps = ["Neighbours without a dot are neither consecutive nor in the ratio 1:2."]
        self.sentence = " ".join(dots * (bool(self.marked) or not self.negative) + gaps * self.negative)

    @property
    def name(self) -> str:
        return Name("kropki dots")

    def bonds(self) -> Iterator[tuple[Pair, Bond]]:
        for pairs, bond in ((self.white, WHITE), (self.black, BLACK), (self.unmarked(), _NEITHER)):
            for pair in pairs:
                yield pair, bond

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        negative = sketch.chance(0.3)
        return {
            "white": sketch.pairs(WHITE.allows, negative),
            "black": sketch.pairs(BLACK.allows, negative),
            "negative": negative,
        }

    def draw(self) -> Iterator[Shape]:
        yield from (dot(pair, "white") for pair in self.white)
        yield from (dot(pair, "black") for pair in self.black)
