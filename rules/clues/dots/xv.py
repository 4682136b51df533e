"""X and V marks."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Bond,
    Fact,
    Figure,
    Keys,
    Link,
    Name,
    Proposal,
    Said,
    Shape,
    Sketch,
    Spec,
    Sum,
    Technique,
    Wording,
    banning,
    pair_text,
)

from .pair_rule import Pair, PairRule

PAIR = Technique("xv-pair", 1.3, "Each digit beside an X needs the partner that makes 10; beside a V, 5.", "XV pair")
MISSING = Technique(
    "missing-xv", 1.2, "When all X and V are given, neighbours without one make neither 10 nor 5.", "Missing X or V"
)

_X = Bond("X", lambda a, b: a + b == 10, "makes 10 with", PAIR)
_V = Bond("V", lambda a, b: a + b == 5, "makes 5 with", PAIR)
_NEITHER = banning(
    "missing X or V",
    lambda a, b: a + b not in (5, 10),
    "5 or 10 with",
    MISSING,
    verb="make",
    gaps="missing X and V marks",
)


_TOTALS = {"X": 10, "V": 5}


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    letter = figure.text.upper()
    if letter in _TOTALS and said.notes.get("total") in (None, _TOTALS[letter]):
        yield {letter.lower(): [figure.cells]}


def _negative(statements: Sequence[Said]) -> Iterator[Keys]:
    """If only the Xs are all given, neighbours without a mark may still make 5."""
    totals, grid = {said.notes.get("total") for said in statements}, statements[0].grid
    if None in totals or totals == {5, 10}:
        yield {"negative": True}
    else:
        marked = {tuple(sorted(figure.cells)) for said in statements for figure in said.figures}
        pairs = [pair for pair in grid.pairs() if pair not in marked]
        allowed = [[a, b] for a in grid.digits for b in grid.digits if a + b not in totals]
        yield {"type": "allowed-pairs", "label": "unmarked", "pairs": pairs, "allowed": allowed}


class XV(PairRule):
    """Pairs in `x` add up to 10, and pairs in `v` to 5. With `negative`, neighbours without a mark make neither."""

    type = "xv"
    takes_values = True
    family = "xv"
    wordings = (
        Wording(
            "dot",
            says=[
                "([surround] $pair | $pair show $pair) ($sum_to $pair | to | equal | '=' [sum]) "
                "(10 <total=10> | 5 <total=5>)",
                "$pair sum to (10 x or 5 v | 5 v or 10 x)",
                "show sum $pair roman numerals",
            ],
            names="xv | x '/' v <_noun>",
            tables=_tables,
            negative=_negative,
        ),
        Wording(
            "",
            "((no $touching | $touching not) $sum_to [either] | neighbours without x or v sum to neither) "
            "(5 or/nor 10 | 10 or/nor 5) <negative>",
        ),
    )

    def read(self, spec: Spec) -> None:
        self.x, self.v = spec.groups("x", 2, 2), spec.groups("v", 2, 2)
        self.negative = spec.flag("negative")
        self.mark(self.x + self.v)
        marks = ["Digits joined by an X add up to 10, and by a V to 5."]
        gaps = ["Neighbours without an X or V add up to neither 5 nor 10."]
        self.sentence = " ".join(marks * (bool(self.marked) or not self.negative) + gaps * self.negative)

    @property
    def name(self) -> str:
        return Name("X and V marks")

    def bonds(self) -> Iterator[tuple[Pair, Bond]]:
        for pairs, bond in ((self.x, _X), (self.v, _V), (self.unmarked(), _NEITHER)):
            for pair in pairs:
                yield pair, bond

    def fact(self, pair: Pair, bond: Bond) -> Fact:
        link = Link(self.grid, pair, bond)
        if bond is _NEITHER:
            return link
        say = partial(pair_text, link.clue, bond)
        return Sum(pair, 10 if bond is _X else 5, name=link.name, reason=link.reason, technique=PAIR, say=say)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        negative = sketch.chance(0.3)
        return {"x": sketch.pairs(_X.allows, negative), "v": sketch.pairs(_V.allows, negative), "negative": negative}

    def draw(self) -> Iterator[Shape]:
        for pairs, letter in ((self.x, "X"), (self.v, "V")):
            yield from (Shape("text", pair, letter, colour="black", fill="white", size=0.32) for pair in pairs)
